"""What can be seen: the ground, smoke, wrecks and AFV together."""
