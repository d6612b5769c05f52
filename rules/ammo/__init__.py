"""Rule E10, Ammo Vehicles."""
