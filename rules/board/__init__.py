"""Hexes, their names, and the terrain in them."""
