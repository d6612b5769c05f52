"""Overruns (D7): declaring one, its attack, and the attacks that it compels."""
