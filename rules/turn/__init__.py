"""The sequence of play, and the referee who ties the other rules together."""
