"""Light mortars, flamethrowers, Demolition Charges and smoke grenades."""
