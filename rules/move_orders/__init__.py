"""`move` and `cost`. A move can attack, so these come after the rules of fire."""
