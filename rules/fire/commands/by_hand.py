"""What `fire` answers when it is asked for a way of firing that the players must settle themselves."""

from rules.core.refusal import not_built
from rules.core.text import code

SPRAYING_FIRE = not_built(
    "Spraying Fire at two hexes",
    f"{code('aim')} at each hex, halve its FP, and resolve both with {code('ift')}, on one DR.",
    "A7.34",
    "A9.5",
)
_FIRE_LANE = not_built("Fire Lanes", f"Make the first attack as usual, and the lane's with {code('ift')}.", "A9.22")

# Each goes by the start of the word that a player would try.
WAYS_OF_FIRING = {
    "spray": SPRAYING_FIRE,
    "snap": not_built("Snap Shots", f"Use {code('ift')}, at half FP and with no DRM for moving.", "A8.15"),
    "lane": _FIRE_LANE,
    "firelane": _FIRE_LANE,
    "opportunity": not_built("Opportunity Fire", f"Hold the unit still, and use {code('ift')} in the AFPh.", "A7.25"),
    "bore": not_built("Bore Sighting", f"Give {code('drm:-2')}, less any Acquisition that I count.", "C6.4"),
    "spot": not_built("spotted fire", f"Fire that shot by {code('ruling')}, with {code('drm:2')}.", "C9.3"),
}
