"""The orders by which one counter takes up another: passengers, crews, Guns in tow, weapons and prisoners."""
