"""A scenario card in play: its groups, their set-up and entry, and what its special rules give."""
