"""What a shot asks of its firer: who may fire, breakdown, ammunition and repair."""
