"""Broken Infantry: rally and rout (A10.5, A10.6)."""
