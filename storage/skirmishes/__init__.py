"""Battles that are made from a seed: one skirmish, or a company's run of them."""
