"""Infantry on the ground: its fire, its movement, rally and rout."""
