"""Fortifications as they stand: their types, their sites, who is in them, and what they do to cover and movement."""
