"""Close Combat, ambush and Melee."""
