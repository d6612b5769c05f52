"""What a player's panel says and offers. It is made from his own view, and knows nothing of either front."""
