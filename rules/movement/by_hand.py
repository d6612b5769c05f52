"""What `move` answers when it is asked for a way of moving that the players must settle themselves."""

from rules.core.refusal import not_built
from rules.core.text import code

_OVERRUN = not_built(
    "overruns", f"Add a quarter of its MP to the hex's cost with {code('mp:')}, and attack with {code('ift')}.", "D7.1"
)

# Each goes by the start of the word that a player would try.
WAYS_OF_MOVING = {
    "overrun": _OVERRUN,
    "ovr": _OVERRUN,
    "smoke": not_built(
        "smoke grenades", f"{code('roll')} for them, and give shots through the smoke a {code('drm:')}.", "A24.1"
    ),
    "hulldown": not_built("a HD Maneuver", f"{code('spend')} its 2 MP, and {code('roll')} the dr.", "D4.22"),
}
