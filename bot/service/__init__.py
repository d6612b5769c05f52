"""The path that every command takes, from either front to the database and back."""
