"""Importing this declares every action and question of the rules."""

from rules.ammo import firing, repair, replenishment, supply, transfer
from rules.table import crews, defining, ground, marking, passengers, placing, sequence
from rules.wrecks import attacks, blazes, cover, entry, movement, pushing, scrounging

TOPICS = {
    "The table": (sequence, ground),
    "Counters": (placing, defining, marking, crews, passengers),
    "Wrecks (D10)": (attacks, movement, entry, cover, blazes, pushing, scrounging),
    "Ammunition (E10)": (supply, firing, repair, replenishment, transfer),
}
