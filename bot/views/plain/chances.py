"""A shot's chances in plain words."""

from collections.abc import Mapping
from fractions import Fraction

from rules.core.dice import merged
from rules.core.text import bold
from rules.engine.game import Game
from rules.fire.commands.orders import Fire
from rules.fire.commands.special_weapons import harms_its_thrower
from rules.fire.commands.targets import is_final_protective_fire
from rules.fire.ordnance.explaining import kind_of, percent

_AIMS = {
    **dict.fromkeys(("burn", "eliminated"), "to destroy it"),
    **dict.fromkeys(("immobilized", "shocked", "stunned", "possible-shock"), "to damage it"),
    **dict.fromkeys(("KIA", "K"), "to cause losses"),
    **dict.fromkeys(("MC", "PTC"), "to test its nerve"),
    "placed": "to lay the smoke there",
}


def chances_in_plain_words(chances: Mapping[str, Fraction]) -> str:
    aims = merged((_AIMS.get(kind_of(effect)), chance) for effect, chance in chances.items())
    told = [f"{bold(percent(aims[aim]))} {aim}" for aim in dict.fromkeys(_AIMS.values()) if aim in aims]
    return ", ".join(told) or "no chance of harming it"


def risks_in_plain_words(fire: Fire, game: Game) -> str:
    """What the shot could cost its firers, with a semicolon before each risk."""
    shot = fire.shot(game)
    risks = {
        "the blast may harm its thrower": harms_its_thrower(shot),
        "it may break its firers": game.phase in ("MPh", "DFPh") and is_final_protective_fire(shot),
        "it stops the work on its shells": any(game.work_of(firer) for firer in fire.id),
    }
    return "".join(f"; {risk}" for risk, is_run in risks.items() if is_run)
