"""Boards: VASL's archives and TOML descriptions, both read into sheets."""
