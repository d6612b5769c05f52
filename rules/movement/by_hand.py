"""What `move` answers when it is asked for a way of moving that the players must settle themselves."""

from rules.core.refusal import impossible, not_built
from rules.core.text import code

OWN_BOARD_OVERRUN = not_built(
    "overruns on an own board",
    f"Add a quarter of its MP to the hex's cost with {code('mp:')}, and attack with {code('ift')}.",
    "D7.1",
)
INFANTRY_OVERRUN = not_built(
    "an Infantry OVR, which is only of a lone SMC,",
    f"After a NTC with {code('check')}, enter his hex by {code('ruling')}. Any other overrun is a vehicle's.",
    "A4.15",
    "D7.1",
)

# Each goes by the start of the word that a player would try.
WAYS_OF_MOVING = {
    "mop": impossible(f"Mopping Up is an order of its own in the PFPh, like {code('mop sq')}.", "A12.153"),
    "smoke": impossible(f"Smoke grenades are a step of their own, like {code('smoke sq K6')}.", "A24.1"),
    "hulldown": impossible(f"Name the lower hexes to hide from, like {code('hull-down:K4,L4')}.", "D4.22"),
}
