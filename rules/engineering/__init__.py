"""Mines that attack, and the work of digging in and of clearing obstacles."""
