"""Shots that need a To Hit DR: Guns, a vehicle's MA, and LATW (C3, C13)."""
