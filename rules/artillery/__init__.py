"""Offboard artillery (C1)."""
