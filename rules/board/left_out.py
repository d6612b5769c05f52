"""The parts of buildings, fortifications and fittings that the bot lacks, by the words that a player would try."""

import re

from rules.core.refusal import Refusal, not_built
from rules.core.text import code

_PUT, _ROLL = code("put"), code("roll")
_LEFT_OUT = {
    r"roof(top)?s?": not_built("rooftops", f"Use the top floor, and correct a shot with {code('drm:')}.", "B23.8"),
    r"sewers?|manholes?|tunnels?": not_built(
        "sewers and tunnels", f"Keep the unit {code('off')}, and {_PUT} it back.", "B8"
    ),
    r"cellars?|basements?": not_built("cellars", f"If an AFV falls into one, {code('remove')} it.", "B23.41"),
    r"scal(e|es|ing)": not_built("Scaling", f"{_PUT} the climber one floor up or down in each Game Turn.", "B23.424"),
    r"breach(es)?": not_built(
        "Breaches", f"{_ROLL} for the DC, and {_PUT} units through the hole.", "B23.711", "B23.9221"
    ),
    r"(a-?t|anti-?tank)[- ]?ditch(es)?": not_built(
        "A-T ditches", f"Place a {code('trench')}, and keep every vehicle out.", "B27.56"
    ),
    r"known[- ]?mine(field)?s?": not_built(
        "Known minefields", f"Place {code('mines')}, and name their hex to your opponent.", "B28.45"
    ),
    r"dummy[- ]?mine(field)?s?": not_built(
        "Dummy minefields", "Name the hex to your opponent, and place nothing.", "B28.47"
    ),
    r"daisy([- ]?chains?)?": not_built(
        "daisy chains of mines", f"{_ROLL} the attack, and report what it does.", "B28.531"
    ),
    r"booby([- ]?traps?)?": not_built(
        "booby traps", "Watch the task checks for them, and report any casualty.", "B28.9"
    ),
    r"flail(s|ing)?": not_built("flails", f"{_PUT} the tank in the minefield, and {_ROLL} for its Clearance.", "B28.7"),
    r"gyro(stabili[sz]ers?|s)?": not_built(
        "gyrostabilizers", f"Correct each shot on the move with {code('drm:')}.", "D11.1"
    ),
    r"sch(ue?|ü)rzen": not_built("Schuerzen", f"Report a hit on them by HEAT with {code('tokill')}.", "D11.2"),
}
# A word may follow a hex's name at once, as in `K5roof`.
_WORDS = {
    re.compile(rf"(?<![a-z])(?:{pattern})(?![a-z0-9])", re.IGNORECASE): refusal
    for pattern, refusal in _LEFT_OUT.items()
}


def left_out_in(words: str) -> Refusal | None:
    """The refusal of the first such thing that the words name."""
    return next((refusal for pattern, refusal in _WORDS.items() if pattern.search(words)), None)
