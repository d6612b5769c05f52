"""Vehicle types from CSV files: VASL's listings and referees' own."""
