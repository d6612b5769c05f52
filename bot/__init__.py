"""The one path that every command takes, and the Discord and terminal fronts on it."""
