"""Fire of every kind, from the order to its last effect."""
