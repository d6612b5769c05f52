"""VASL's saved games and logs."""
