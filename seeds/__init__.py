"""What a new game grows from: the vehicle catalogue and the scenarios."""
