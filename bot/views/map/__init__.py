"""The map: our own drawing of the hexes around the action."""
