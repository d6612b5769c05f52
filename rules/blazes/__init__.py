"""Terrain fires and the wind that drives them."""
