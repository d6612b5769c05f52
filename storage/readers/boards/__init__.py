"""Boards: VASL's archives and our own descriptions, both read into sheets."""
