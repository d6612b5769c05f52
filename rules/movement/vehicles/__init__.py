"""Driving, and what else a vehicle spends its MP on."""
