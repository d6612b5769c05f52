"""Games in SQLite, exports, backups, and readers of outside files."""
