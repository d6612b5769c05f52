"""The position, what each seat sees of it, and the commands and events that change it."""
