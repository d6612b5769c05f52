"""Scenarios and campaigns: goals, standing orders, lessons and endings."""
