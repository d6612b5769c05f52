"""The commands `fire`, `aim`, `targets` and `face`, for every kind of firer."""
