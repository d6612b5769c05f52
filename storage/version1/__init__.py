"""The migration from version 1 of the database and the export. No other code knows that format."""
