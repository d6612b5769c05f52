"""A shot at a target, from the arc and the To Hit DR to its effect."""
