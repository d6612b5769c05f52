"""Counters, their markers and figures, and the catalogue of types."""
