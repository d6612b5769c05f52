"""The plain voice: what happened in ordinary words, for someone who does not know ASL."""
