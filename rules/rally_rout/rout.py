"""Rout and Interdiction (A10.5)."""

from collections.abc import Iterator
from typing import Annotated, Self

from rules.board.layout import OFF, Hex
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.text import bold, code, series
from rules.engine.command import Action
from rules.engine.game import Game
from rules.engine.options import Flag, Path, Piece, Scope
from rules.engine.play import Play
from rules.morale.casualties import kill, reduce
from rules.morale.checks import roll_against_morale
from rules.movement.portage import WOUNDED_MF, free_load, load_of
from rules.movement.walking import Footstep, cannot_walk, walk
from rules.rally_rout.danger import Danger
from rules.rally_rout.routes import Routes
from rules.sight.discovery import enter, step_into_view
from rules.units.counters import Counter, Infantry, Vehicle
from rules.units.markers import Marker
from rules.units.ratings import rating_of
from rules.units.weapons import portage_of


def on_their_feet(game: Game) -> list[Infantry]:
    """The Infantry whose rout I can judge, the ATTACKER's first."""
    units = (
        unit for unit in game.every(Infantry) if unit.hex != OFF and not unit.holder and rating_of(unit, game.battle)
    )
    return sorted(units, key=lambda unit: unit.side != game.side)


def has_to_rout(game: Game, unit: Infantry) -> bool:
    free = unit.has(Marker.BROKEN) and not (unit.has(Marker.MELEE, Marker.PINNED) or unit.activity.rout_from)
    return bool(free) and Danger(game, unit).must_rout()


class Rout(Action, verb="rout", rules="A10.5 A10.51 A10.52 A10.53", rolls=True):
    """Rout broken Infantry, by a path that you give or one that I find.

    An unbroken unit under the enemy's guns breaks in order to. In a battle I check each step and roll for
    Interdiction, and as the RtPh ends I rout whoever must and has not. On an own board it goes on trust.
    Rolls: Interdiction, in each open hex.
    """

    id: Annotated[Infantry, Piece("Who routs", own=True, rule="A10.5")]
    hex: Annotated[tuple[Hex, ...], Path("The hex, or a path: K5,K6,L6", positional=True)] = ()
    crawl: Annotated[bool, Flag("Low Crawl: one hex, and no Interdiction")] = False

    suggested_in = ("RtPh",)

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        game, unit = scope.game, self.id
        yield from game.wrong_phase("A unit routs", None, ("RtPh",), "A10.5")
        if unit.holder or unit.hex == OFF:
            yield impossible(f"{unit} is not on foot on the map.", "A10.5")
        elif not (self.hex or game.battle) or (self.crawl and len(self.hex) != 1):
            yield impossible(
                f"Name its {'one hex' if self.crawl else 'path'}, like {code(f'rout {game.label(unit)} K5')}.", "A10.5"
            )
        elif not game.battle:
            yield from cannot_walk(game, unit, self.hex)
        elif barred := list(self._may_not(game, danger := Danger(game, unit))):
            yield from barred
        elif self.hex:
            yield from Routes(danger).refusals(self.hex, crawl=self.crawl)
        elif Routes(danger).hemmed_in:
            yield impossible(f"{unit} has nowhere that it may rout to.", "A10.51")

    def _may_not(self, game: Game, danger: Danger) -> Iterator[Refusal]:
        unit = self.id
        if not rating_of(unit, game.battle):
            yield impossible(f"I don't know the morale of {unit}. Move it with {code('put')}.", "A10.5")
        elif unit.has(Marker.MELEE) or unit.activity.rout_from:
            yield forbidden(f"{unit} {'has routed already' if unit.activity.rout_from else 'is in Melee'}.", "A10.5")
        elif not unit.has(Marker.BROKEN) and (
            not danger.may_break() or unit.type == "hero" or unit.has(Marker.BERSERK)
        ):
            yield forbidden(f"{unit} is not broken, and may not break by choice.", "A10.41")
        elif unit.has(Marker.BROKEN) and not (unit.has(Marker.DM) or danger.must_rout()):
            yield forbidden(f"{unit} is in no danger and has no DM, so it stays.", "A10.5")
        attackers = (each for each in game.every(Infantry, game.side) if each.has(Marker.DM) and not each.hidden)
        waiting = (each for each in attackers if each.hex != OFF and not each.holder and has_to_rout(game, each))
        if unit.side != game.side and (first := next(waiting, None)):
            yield forbidden(f"The ATTACKER's units rout first, and {first} has yet to.", "A10.5")
        wet = self.hex and game.terrain_at(self.hex[0]).name in ("marsh", "water", "stream")
        if self.crawl and (unit.has(Marker.DISRUPTED) or wet or any(each.hex == unit.hex for each in danger.enemies)):
            yield forbidden(
                "There is no Low Crawl for the Disrupted, out of an enemy's hex, or into marsh or water.", "A10.52"
            )

    def resolve(self, play: Play) -> None:
        unit = self.id
        if not play.game.battle:
            walk(play, [unit], self.hex)
            return
        if not unit.has(Marker.BROKEN):
            play.say(play.mark(unit, Marker.BROKEN), f"{unit} breaks, in order to rout.", "A10.41")
        danger = Danger(play.game, play[unit])
        flee(play, danger, self.hex or Routes(danger).best(), crawl=self.crawl)

    @classmethod
    def ideas(cls, game: Game, counter: Counter) -> Iterator[Self]:
        if game.battle and isinstance(counter, Infantry) and counter.has(Marker.BROKEN) and counter.has(Marker.DM):
            yield cls(counter)


def flee(play: Play, danger: Danger, path: tuple[Hex, ...], *, crawl: bool = False) -> None:
    unit = play.record(danger.unit, rout_from=danger.unit.hex)
    if unit.has(Marker.BROKEN) and (captors := danger.captors()):
        if unit.has(Marker.DISRUPTED):
            play.say(
                unit,
                f"{unit} is Disrupted, and surrenders to {captors[0]}. Any prisoners are yours to track.",
                "A19.12",
            )
            play.remove(unit)
            return
        if crawl or not path or any(map(danger.interdicted, path)):
            play.say(
                unit, f"With no free way out, {unit} may have to surrender instead. That is yours to settle.", "A20.21"
            )
    if not path:
        return
    play.say(
        unit,
        f"{unit} {'crawls' if crawl else 'routs'} for {path[-1]}{f' by {series(path[:-1])}' if path[1:] else ''}.",
        "A10.52" if crawl else "A10.5",
    )
    _drop_the_excess(play, unit)
    spent = 0.0
    for hex in path:
        here = play[unit].hex
        spent += Footstep(play.game, unit, here, hex).mf if play.game.map.adjacent(here, hex) else 0
        if spent > WOUNDED_MF and play[unit].has(Marker.WOUNDED) and not unit.has(Marker.WOUNDED):
            return
        if any(
            each.side != unit.side and each.hidden and isinstance(each, Infantry | Vehicle)
            for each in play.game.stack(hex)
        ):
            enter(play, unit, hex)  # A10.533
            play.say(play[unit], f"{unit} is turned back from {hex}.", "A10.5")
            return
        enter(play, play.shift(unit, hex), hex)
        step_into_view(play, unit)
        if not crawl and danger.interdicted(hex) and not _runs_the_gauntlet(play, play[unit]):
            return


def _drop_the_excess(play: Play, unit: Infantry) -> None:
    """A10.4: it keeps as much as it can carry free."""
    weapons = sorted(play.game.weapons_of(unit), key=portage_of, reverse=True)
    room = free_load(unit)
    for weapon in weapons if load_of(play.game, unit) > room else ():
        if portage_of(weapon) <= room:
            room -= portage_of(weapon)
        else:
            play.say(play.change(weapon, holder=None), f"It drops {weapon} in {unit.hex}.", "A10.4")


def _runs_the_gauntlet(play: Play, unit: Infantry) -> bool:
    """Gives whether it goes on."""
    roll, over, sums = roll_against_morale(play, unit, f"Interdiction in {unit.hex}", [])
    fails = over > 0 or roll.total == 12
    play.say(
        unit,
        f"{sums} {'It is hit.' if fails else f'It is {bold(Marker.PINNED)} there.' if over == 0 else 'It runs on.'}",
        "A10.53",
    )
    if roll.total == 12:
        kill(play, unit, "A10.31")
    elif fails:
        reduce(play, unit)
    elif over == 0:
        play.mark(unit, Marker.PINNED)
    return unit in play and over != 0
