"""Types of vehicle and Gun from CSV files: VASL's listings and referees' own."""
