"""A vehicle's crew: its hatches, and what puts it out of action (D5)."""
