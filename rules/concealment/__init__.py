"""Concealment (A12): dummies, gaining a "?", detection and Searching."""
