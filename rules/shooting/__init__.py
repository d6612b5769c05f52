"""The orders to fire, for every kind of firer, and the choice of a target."""
