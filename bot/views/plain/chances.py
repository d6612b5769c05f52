"""A shot's chances in plain words."""

from collections.abc import Mapping
from fractions import Fraction

from rules.core.dice import merged
from rules.core.text import bold
from rules.fire.ordnance.explaining import kind_of, percent

_AIMS = {
    **dict.fromkeys(("burn", "eliminated"), "to destroy it"),
    **dict.fromkeys(("immobilized", "shocked", "stunned", "possible-shock"), "to damage it"),
    **dict.fromkeys(("KIA", "K"), "to cause losses"),
    **dict.fromkeys(("MC", "PTC"), "to test its nerve"),
}


def chances_in_plain_words(chances: Mapping[str, Fraction]) -> str:
    aims = merged((_AIMS.get(kind_of(effect)), chance) for effect, chance in chances.items())
    told = [f"{bold(percent(aims[aim]))} {aim}" for aim in dict.fromkeys(_AIMS.values()) if aim in aims]
    return ", ".join(told) or "no chance of harming it"
