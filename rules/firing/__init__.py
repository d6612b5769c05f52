"""What a shot does to its firer: who may fire, breakdown, ammunition and repair."""
