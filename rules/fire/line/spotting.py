"""Spotters, through whose eyes a mortar fires (C9.3)."""

from collections.abc import Iterator
from functools import cached_property

from rules.board.layout import OFF
from rules.core.refusal import Refusal, forbidden, impossible, not_built
from rules.core.text import code
from rules.engine.game import Game
from rules.engine.play import Play
from rules.fire.firer.usage import cannot_use, record_infantry_shot
from rules.fire.line.line_of_fire import LineOfFire
from rules.sight.line import Sight
from rules.units.activity import InfantryShotRecord
from rules.units.counters import Armed, Infantry, Vehicle, Weapon
from rules.units.markers import Marker
from rules.units.places import Locatable

_UNFIT = (Marker.BERSERK, Marker.UNARMED)


class SpottedLine(LineOfFire):
    """A mortar's fire at what its Spotter sees. The range is the mortar's, and the line of sight is the Spotter's."""

    def __init__(self, game: Game, firer: Armed | Weapon, target: Locatable, spotter: Infantry) -> None:
        super().__init__(game, firer, target, indirect=True)
        self.mortar, self.spotter = firer, spotter

    def towards(self, target: Locatable) -> LineOfFire:
        return SpottedLine(self.game, self.mortar, target, self.spotter)

    @cached_property
    def sight(self) -> Sight:
        return LineOfFire(self.game, self.spotter, self.target).sight

    @property
    def range(self) -> int:
        return self.game.map.range(self.firer.hex, self.hex)

    def mp_in_sight(self, mover: Vehicle, lookout: Locatable) -> float | None:
        return LineOfFire(self.game, self.spotter, self.target).mp_in_sight(mover, self.spotter)

    def refusals(self) -> Iterator[Refusal]:
        if unfit := list(self._cannot_spot()):
            yield from unfit
        elif not self.sight.clear:
            why = self.sight.explained()[-1]
            yield forbidden(f"{self.spotter} has no line of sight to {self.location}. {why.text}", "C9.3", *why.rules)
        else:
            yield from super().refusals()

    def _cannot_spot(self) -> Iterator[Refusal]:
        game, mortar, spotter = self.game, self.mortar, self.spotter
        if spotter.side != mortar.side or spotter.serial == game.holder_or_self(mortar).serial:
            yield impossible(f"A Spotter for {mortar} is a friend who does not fire it, and not {spotter}.", "C9.3")
            return
        if spotter.hex == OFF or game.map.range(spotter.hex, mortar.hex) > 1:
            yield forbidden(f"To spot for {mortar}, {spotter} must be in its hex or the next.", "C9.3")
        if state := spotter.has(*_UNFIT):
            yield forbidden(f"{spotter} is {state}, so it cannot spot.", "C9.3")
        if mortar.spotter not in (None, spotter.serial):
            first = game.counters.get(mortar.spotter or 0) or "its first Spotter"
            text = f"{mortar} keeps {first}. Once that is lost or broken, it may have another from its side's next MPh."
            yield forbidden(text, "C9.3")
        if self._spots_for_another():
            instead = f"If they are in one Location and fire at one target, give this shot by {code('ruling')}."
            yield not_built("one Spotter for several mortars", instead, "C9.3", waivable=True)
        else:
            yield from cannot_use(game, spotter, [mortar.serial])

    def _spots_for_another(self) -> bool:
        used = self.game.numbered(serial for volley in self.spotter.activity.volleys for serial in volley.used)
        others = (each for each in used if isinstance(each, Armed | Weapon) and each.serial != self.mortar.serial)
        return any(each.spotter == self.spotter.serial for each in others)


def line_of_a_mortar(game: Game, mortar: Armed | Weapon, target: Locatable, spotter: Infantry | None) -> LineOfFire:
    """The line by the Spotter that is named. With none, a mortar that cannot see uses the Spotter that it has."""
    if spotter:
        return SpottedLine(game, mortar, target, spotter)
    line, its_own = LineOfFire(game, mortar, target, indirect=True), game.counters.get(mortar.spotter or 0)
    if isinstance(its_own, Infantry) and not line.sight.clear:
        return SpottedLine(game, mortar, target, its_own)
    return line


def spotter_is_pinned(line: LineOfFire) -> bool:
    """Whether the shot has a pinned Spotter, which is as bad as a pinned crew (C9.3)."""
    return isinstance(line, SpottedLine) and bool(line.spotter.has(Marker.PINNED))


def rof_lost_by_spotting(line: LineOfFire, rof: int) -> int:
    """How much of that ROF a Spotter costs (C9.31)."""
    return rof if spotter_is_pinned(line) else int(isinstance(line, SpottedLine))


def take_up_spotting(play: Play, line: LineOfFire) -> None:
    """Makes the shot's Spotter the mortar's own, and marks him as for using a SW. He keeps any "?" (A12.141)."""
    if isinstance(line, SpottedLine):
        spotter, mortar = line.spotter, line.mortar
        if mortar.spotter != spotter.serial:
            play.change(mortar, spotter=spotter.serial)
            play.say([spotter, mortar], f"{spotter} is now the Spotter for {mortar}.", "C9.3")
        record_infantry_shot(play, spotter, InfantryShotRecord(play.game.phase, (mortar.serial,), bars_smoke=False))


def release_lost_spotters(play: Play) -> None:
    """Frees each of the ATTACKER's mortars whose Spotter is gone or broken to have another, as its MPh begins."""
    game = play.game
    for mortar in game.counters.values():
        if isinstance(mortar, Armed | Weapon) and mortar.spotter and mortar.side == game.side:
            spotter = game.counters.get(mortar.spotter)
            if not spotter or spotter.side != mortar.side or spotter.has(Marker.BROKEN, Marker.UNARMED):
                play.say(play.change(mortar, spotter=None), f"{mortar} may have a new Spotter.", "C9.3", kind="ledger")
