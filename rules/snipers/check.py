"""The Sniper Check (A14.4)."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Self

from rules.core.dice import Dice
from rules.core.modifiers import Modifier, in_brackets, total
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.roll_kinds import RollKind
from rules.core.sides import enemy_of
from rules.core.text import series
from rules.engine.command import Action
from rules.engine.drm import DrmTable, RollContext, gather, own_drm, special_rules
from rules.engine.game import Game
from rules.engine.options import Drm, Pieces, Scope
from rules.engine.play import Play
from rules.engine.telling import checked
from rules.morale.leadership import leader_drm
from rules.snipers.counter import eliminate_sniper, pin_sniper, sniper_of
from rules.units.counters import Counter, Infantry, Sniper
from rules.units.markers import FIRE_MARKERS, PINNED_OR_NOT_IN_GOOD_ORDER, Marker
from rules.units.personnel import MMC
from rules.units.ratings import is_hero

_PINS_ON = 3
_UNFIT = (*PINNED_OR_NOT_IN_GOOD_ORDER, Marker.TI, Marker.UNARMED)


def _director(check: RollContext) -> tuple[Infantry | None, list[Modifier]]:
    """The best leader who directs another unit, with his DRM. A poor leader leaves the direction alone."""
    units = [each for each in check.actors if isinstance(each, Infantry)]
    offers = [
        (man, max((leader_drm(man, unit, check.game.battle) for unit in units if unit is not man), key=total))
        for man in (units if units[1:] else ())
    ]
    return min((each for each in offers if total(each[1]) < 0), key=lambda each: total(each[1]), default=(None, []))


def _leadership(check: RollContext) -> list[Modifier]:
    return _director(check)[1]


def _numbers(check: RollContext) -> Iterator[Modifier]:
    director = _director(check)[0]
    for unit in check.actors:
        if unit.type in MMC:
            yield Modifier(-2 if unit.type == "squad" else -1, str(unit))
        elif is_hero(unit) and unit is not director:  # A15.21
            yield Modifier(-1, f"the hero {unit}")


SNIPER_CHECK_DRM: DrmTable[RollContext] = (_leadership, _numbers, own_drm, special_rules)


def _attacker_of(game: Game, unit: Counter) -> Sniper | None:
    """The sniper who has attacked the unit's Location in this phase, and has not been looked for since."""
    sniper = sniper_of(game, enemy_of(unit.side))
    return sniper if sniper and sniper.attacked_when == game.clock and unit.location in sniper.attacked else None


def _unfit(unit: Infantry) -> str | None:
    if state := unit.has(*_UNFIT):
        return f"is marked {state}"
    if unit.holder:
        return "is aboard a vehicle"
    if unit.has(*FIRE_MARKERS) or unit.activity.volleys:
        return "has fired in this Player Turn"
    return "has moved in this Player Turn" if unit.activity.mf_spent or unit.activity.path else None


class SniperCheck(Action, verb="hunt", rules="A14.4", rolls=True):
    """Make a Sniper Check, from a Location that the enemy's sniper has attacked in this phase.

    It is the same as `check <ids> kind:sniper`. Those who make it must be in Good Order, and not have fired or moved,
    and all become TI. A Final DR of 2 or less lowers his side's sniper number, and a 3 pins him. Rolls: the DR.
    """

    id: Annotated[tuple[Infantry, ...], Pieces("Who hunts him, like sq,ldr; or a hex", own=True, rule="A14.4")]
    drm: Drm = 0

    suggested_in = ("PFPh", "MPh", "DFPh", "AFPh")
    can_be_plotted = False

    @classmethod
    def meant_by_a_hex(cls, there: list[Counter], words: Mapping[str, str], scope: Scope) -> Sequence[Counter]:
        return [each for each in there if isinstance(each, Infantry) and not _unfit(each)] or there

    @classmethod
    def ideas(cls, game: Game, counter: Counter) -> Iterator[Self]:
        if isinstance(counter, Infantry) and not _unfit(counter) and _attacker_of(game, counter):
            friends = (each for each in game.at(counter.location, Infantry) if each.side == counter.side)
            yield cls(tuple(each for each in friends if not _unfit(each)))

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        first = self.id[0]
        if any((each.side, each.location) != (first.side, first.location) for each in self.id):
            yield impossible("A Sniper Check is made by friends in one Location.", "A14.4")
        elif not sniper_of(scope.game, enemy_of(first.side)):
            yield impossible(f"The {enemy_of(first.side).title()} side has no sniper on the map.", "A14.4")
        elif not _attacker_of(scope.game, first):
            text = f"One Sniper Check follows each attack, in the same phase, and none is due in {first.location}."
            yield forbidden(text, "A14.4")
        for unit in self.id:
            if why := _unfit(unit):
                yield forbidden(f"{unit} {why}, so it takes no part in a Sniper Check.", "A14.4")

    def _modifiers(self, game: Game) -> list[Modifier]:
        return gather(SNIPER_CHECK_DRM, RollContext(RollKind.SNIPER_CHECK, game, self.id, own_drm=self.drm))

    def _result(self, game: Game, dr: int) -> str:
        final = dr + total(self._modifiers(game))
        return "killed" if final < _PINS_ON else "pinned" if final == _PINS_ON else "none"

    def outcome(self, scope: Scope, dice: Dice) -> str:
        return self._result(scope.game, dice(RollKind.SNIPER_CHECK, 2).total)

    def resolve(self, play: Play) -> None:
        first, modifiers = self.id[0], self._modifiers(play.game)
        sniper, drm = sniper_of(play.game, enemy_of(first.side)), total(modifiers)
        assert sniper
        if first.location in (attacked := list(sniper.attacked)):
            attacked.remove(first.location)
        play.change(sniper, attacked=tuple(attacked))
        roll = play.dice(first, about=self.id)(RollKind.SNIPER_CHECK, 2)
        result = play.answer["result"] = self._result(play.game, roll.total)
        for unit in self.id:
            play.mark(unit, Marker.TI)
        sums = f"Sniper Check by {series(self.id)}, now TI: {roll.modified(drm)}{in_brackets(modifiers)}."
        check = checked(RollKind.SNIPER_CHECK, first, roll, _PINS_ON - drm, result)
        play.say(self.id, f"{sums} He is not found." if result == "none" else sums, "A14.4", outcome=check)
        if result != "none":
            (eliminate_sniper if result == "killed" else pin_sniper)(play, sniper)
