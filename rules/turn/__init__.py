"""The sequence of play, scenarios, and the referee who ties the other rules together."""
