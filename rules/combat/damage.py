"""What a result does to its target, whatever attack it came from."""

from collections.abc import Sequence

from rules.combat.tables import Result, effect_on, random_selection
from rules.core.dice import Dice, Roll
from rules.core.text import series
from rules.crews.harm import stun
from rules.engine.game import Game
from rules.engine.play import Play
from rules.units.counters import Counter
from rules.wrecks.creation import TO_BE_WRECKED, destroy

VERDICTS: dict[Result, str] = {
    "burn": "It burns",
    "eliminated": "Eliminated",
    "immobilized": "Immobilized",
    "shocked": "Shocked",
    "stunned": "Stunned",
    "possible-shock": "Possible shock",
    "none": "No effect",
}


def need_figures(game: Game, target: Counter, *, survival: bool = True) -> None:
    """Asks now for any figure that the worst result would need, in any blast that it could set off too."""
    if target.kind == "wreck":
        target.figures.need("armor", "cs_kind")
    elif target.kind == "vehicle":
        target.figures.need(
            *TO_BE_WRECKED, *["cs"] * (survival and (target.figures.has_crew or bool(game.held_by(target))))
        )
    for supply in game.supplies if target.supply else ():
        for hex in (supply.hex, *game.map.around(supply.hex)):
            for vehicle in game.at(hex, "vehicle"):
                vehicle.figures.need(*TO_BE_WRECKED, "cs", *["rear_af"] * (vehicle.armored and hex == supply.hex))


def inflict(play: Play, target: Counter, result: Result, *, survival: bool = True) -> None:
    target = play[target]
    felt = effect_on(target, result)
    if felt in ("burn", "eliminated"):
        destroy(play, target, burn=felt == "burn", survival=survival)
    elif felt != result and target.kind == "wreck":
        play.say(f"But {target} is a wreck already, and only fire can change it.", "D10.1")
    elif felt != result:
        play.say(f"That does nothing to {target}, a dump.", "E10.6")
    elif felt == "immobilized":
        play.mark(target, "immobilized")
    elif felt != "none" and target.has("abandoned"):
        play.say(f"There is no crew in {target} to feel it.")
    elif felt == "shocked":
        play.mark(target, "shocked")
    elif felt == "stunned":
        stun(play, target)
    elif felt == "possible-shock":
        play.say(f"The crew of {target} takes a task check. If it fails, mark it shocked.", "C7.7")


def select(play: Play, targets: Sequence[Counter], most: int, dice: Dice) -> list[Counter]:
    """The vehicles that one IFT roll affects."""
    chosen, rolls = random_selection(targets, most, dice)
    if rolls:
        each = ", ".join(f"{target} {roll}" for target, roll in zip(targets, rolls, strict=True))
        play.say(f"It can affect {most} of them. Random Selection: {each}; so {series(chosen)}.", "A7.308", "A.9")
    return chosen


def verdict(result: Result, unlikely: Roll | None = None) -> str:
    return f"{f'Unlikely Kill {unlikely}. ' if unlikely else ''}{VERDICTS[result]}."
