"""Moving vehicles, Infantry and passengers, and what that costs."""
