"""The migration from version 2 of the database and the export. No other code knows that format."""
