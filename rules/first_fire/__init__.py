"""Defensive First Fire by chat: when the game waits, watches, and holding the plot (A8)."""
