"""The table and its counters: what D10 and E10 lean on."""
