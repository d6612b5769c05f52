"""Rout and Interdiction (A10.5)."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Self

from rules.artillery.entering import brave_blast
from rules.board.layout import OFF
from rules.concealment.detection import detect
from rules.core.lists import only_if
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.roll_kinds import RollKind
from rules.core.text import code, series
from rules.engine.each_in_turn import EachInTurn
from rules.engine.events import LeftBehind
from rules.engine.game import Game
from rules.engine.options import Flag, LocationPath, Pieces, Scope
from rules.engine.play import Play
from rules.fire.line.acquisition import lose_acquisition
from rules.morale.checks import morale_check
from rules.morale.drm import CheckContext
from rules.morale.traits import faces_no_quarter, never_breaks
from rules.movement.allotment import walked
from rules.movement.infantry.footstep import Footstep, enemies_barring
from rules.movement.infantry.shellholes import Open, cannot_keep_to_the_open, in_the_open
from rules.movement.infantry.sheltering import is_wire_exit, settle, spot_of, tell_of_shelter
from rules.movement.infantry.walking import cannot_walk, walk
from rules.movement.portage import WOUNDED_MF
from rules.rally_rout.danger import Danger
from rules.rally_rout.ducking import (
    Flight,
    flight_through,
    gets_beneath,
    is_entrenched_by,
    steps_in_flight,
    survives_mines,
)
from rules.rally_rout.excess_portage import drop_the_excess
from rules.rally_rout.routes import ROUT_MF, Routes
from rules.rally_rout.routing_along import best_of, cannot_go_along, fall_with_it, free_to_go_along, going_unbidden
from rules.rally_rout.surrender import captor_of, surrender, why_it_surrenders
from rules.sight.concealment import lose_concealment
from rules.sight.discovery import enter, step_into_view
from rules.units.counters import Counter, Infantry
from rules.units.markers import Marker
from rules.units.ratings import rating_of


def on_their_feet(game: Game) -> list[Infantry]:
    """The Infantry whose rout the bot can judge, the ATTACKER's first."""
    units = (
        unit for unit in game.every(Infantry) if unit.hex != OFF and not unit.holder and rating_of(unit, game.battle)
    )
    return sorted(units, key=lambda unit: unit.side != game.side)


def has_to_rout(game: Game, unit: Infantry) -> bool:
    free = unit.has(Marker.BROKEN) and not (unit.has(Marker.MELEE, Marker.PINNED) or unit.activity.rout_from)
    return bool(free) and Danger(game, unit).must_rout()


class Rout(EachInTurn, verb="rout", rules="A10.5 A10.51 A10.52 A10.53", rolls=True):
    """Rout broken Infantry, by a path that you give or one that I find.

    A leader who goes `with` it helps against Interdiction, but dies if it fails. An unbroken unit under the enemy's
    guns breaks in order to, if none of its side's broken has routed yet. In a battle I check each step and roll for
    Interdiction, and as the RtPh ends I rout whoever must and has not. A unit with no free way from ADJACENT
    Infantry surrenders instead. On an own board it goes on trust.
    A hex and the id of its foxhole, trench or pillbox are one step, with no Interdiction.
    Rolls: in each hex, any Wire Exit dr, any mines, and Interdiction in the open.
    """

    id: Annotated[tuple[Infantry, ...], Pieces("Who routs; or several, or a hex", own=True, rule="A10.5")]
    hex: Annotated[
        tuple[str, ...], LocationPath("The hex, or a path: K5,K6,L6. K5h1 is upstairs", positional=True)
    ] = ()
    crawl: Annotated[bool, Flag("Low Crawl: one hex, and no Interdiction")] = False
    open: Open = False
    with_: Annotated[tuple[Infantry, ...], Pieces("An unbroken leader who goes along", own=True, rule="A10.711")] = ()

    suggested_in = ("RtPh",)

    @property
    def _flight(self) -> Flight:
        return flight_through(self.id[0].location, self.hex)

    def _danger(self, game: Game, unit: Infantry) -> Danger:
        return Danger(game, unit, over_shellholes=self.open)

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        game, unit = scope.game, self.id[0]
        yield from cannot_keep_to_the_open(game, self.id) if self.open else ()
        yield from (barred := list(super().refusals(scope)))
        if barred or not self.with_:
            return
        if not game.battle:
            yield impossible(f"On an own board, {code('put')} a leader where he routs along to.", "A10.711")
        elif self.id[1:]:
            yield impossible("A leader routs along with one unit. Give that rout by itself.", "A10.711")
        else:
            path = self._flight.path or Routes(self._danger(game, unit)).best().path
            yield from (refusal for man in self.with_ for refusal in cannot_go_along(game, man, unit, path))

    def refusals_of_one(self, scope: Scope) -> Iterator[Refusal]:
        game, unit = scope.game, self.id[0]
        yield from game.wrong_phase("A unit routs", None, ("RtPh",), "A10.5")
        if unit.holder:
            order = code(f"unload {game.label(unit)}")
            yield impossible(f"{unit} is a passenger. It may stay aboard, or get out with {order}.", "D6.1")
        elif unit.hex == OFF:
            yield impossible(f"{unit} is not on the map.", "A10.5")
        elif not (self.hex or game.battle) or (self.crawl and len(self._flight.path) != 1):
            yield impossible(
                f"Name its {'one hex' if self.crawl else 'path'}, like {code(f'rout {game.label(unit)} K5')}.", "A10.5"
            )
        elif not game.battle:
            yield from cannot_walk(game, unit, self.hex)
        elif barred := list(self._may_not(game, danger := self._danger(game, unit))):
            yield from barred
        elif captor := captor_of(danger):
            if self.hex:
                order = code(f"rout {game.label(unit)}")
                yield forbidden(f"{why_it_surrenders(unit)}, so it must surrender to {captor}: {order}.", "A20.21")
        elif self.hex:
            yield from Routes(danger).refusals(self._flight, crawl=self.crawl)
        elif Routes(danger).hemmed_in:
            yield impossible(f"{unit} has nowhere that it may rout to.", "A10.51")

    def _may_not(self, game: Game, danger: Danger) -> Iterator[Refusal]:
        unit = self.id[0]
        if not rating_of(unit, game.battle):
            yield impossible(f"I don't know the morale of {unit}. Move it with {code('put')}.", "A10.5")
        elif unit.has(Marker.MELEE) or unit.activity.rout_from:
            yield forbidden(f"{unit} {'has routed already' if unit.activity.rout_from else 'is in Melee'}.", "A10.5")
        elif not unit.has(Marker.BROKEN) and (not danger.may_break() or never_breaks(unit)):
            yield forbidden(f"{unit} is not broken, and may not break by choice.", "A10.41")
        elif not unit.has(Marker.BROKEN) and game.army(unit.side).has_routed:
            yield forbidden(f"It is too late for {unit} to break by choice, for its side's routs have begun.", "A10.41")
        elif unit.has(Marker.BROKEN) and not (unit.has(Marker.DM) or danger.must_rout()):
            yield forbidden(f"{unit} is in no danger and has no DM, so it stays.", "A10.5")
        elif unit.has(Marker.DISRUPTED) and not danger.must_rout():
            yield forbidden(f"{unit} is Disrupted, so it routs only if it must.", "A19.12")
        attackers = (each for each in game.every(Infantry, game.side) if each.has(Marker.DM) and not each.hidden)
        waiting = (each for each in attackers if each.hex != OFF and not each.holder and has_to_rout(game, each))
        if unit.side != game.side and (first := next(waiting, None)):
            yield forbidden(f"The ATTACKER's units rout first, and {first} has yet to.", "A10.5")
        if self.crawl and not self._may_crawl(game, danger):
            text = "There is no Low Crawl for the Disrupted, out of an enemy's hex, or into marsh or water."
            yield forbidden(text, "A10.52")

    def _may_crawl(self, game: Game, danger: Danger) -> bool:
        unit = self.id[0]
        disrupted = unit.has(Marker.DISRUPTED) and not faces_no_quarter(game, unit)
        wet = self.hex and game.terrain_at(self._flight.path[0].hex).name in ("marsh", "water", "stream")
        return not (disrupted or wet or any(each.location == unit.location for each in danger.enemies))

    def resolve(self, play: Play) -> None:
        """Every break by choice is declared before the first of the routs (A10.41)."""
        for unit in self.id:
            if play.game.battle and not unit.has(Marker.BROKEN):
                break_by_choice(play, unit, "in order to rout")
        super().resolve(play)

    def resolve_one(self, play: Play) -> None:
        unit = self.id[0]
        if not play.game.battle:
            walk(play, [unit], self.hex)
            return
        danger = self._danger(play.game, play[unit])
        if self.hex:
            flee(play, danger, self._flight, self.with_, crawl=self.crawl)
        else:
            rout_or_surrender(play, danger, self.with_)

    @classmethod
    def ideas(cls, game: Game, counter: Counter) -> Iterator[Self]:
        if game.battle and isinstance(counter, Infantry) and counter.has(Marker.BROKEN) and counter.has(Marker.DM):
            yield cls((counter,))
            yield from (
                cls((counter,), with_=(man,)) for man in best_of(game, free_to_go_along(game, counter), counter)
            )


def break_by_choice(play: Play, unit: Infantry, why: str, *rules: str) -> None:
    """Breaks a unit voluntarily. Any pin comes off at once, or it would stop the rout."""
    play.record(unit, broke_by_choice=True)
    play.say(play.unmark(play.mark(unit, Marker.BROKEN), Marker.PINNED), f"{unit} breaks, {why}.", "A10.41", *rules)


def rout_or_surrender(play: Play, danger: Danger, leaders: Sequence[Infantry] | None = None) -> None:
    """Routs a broken unit that has been given no path, or has it surrender. With None, the bot picks its leaders."""
    if captor := captor_of(danger):
        surrender(play, danger.unit, captor)
    else:
        flight = Routes(danger).best()
        flee(play, danger, flight, going_unbidden(play.game, danger, flight.path) if leaders is None else leaders)


def flee(play: Play, danger: Danger, flight: Flight, leaders: Sequence[Infantry] = (), *, crawl: bool = False) -> None:
    unit = play.record(danger.unit, rout_from=danger.unit.hex)
    if not (path := flight.path):
        return
    if unit.has(Marker.BROKEN) and not (unit.activity.broke_by_choice or unit.hidden):
        play.change_army(unit.side, has_routed=True)
    leaders = [play.record(man if unit.hidden else lose_concealment(play, man), rout_from=man.hex) for man in leaders]
    opening = play.say_later([unit, *leaders], "A10.52" if crawl else "A10.5", *only_if(bool(leaders), "A10.711"))
    play.emit(LeftBehind(unit, tuple(play.game.held_by(unit))))
    drop_the_excess(play, unit, "A10.4")
    entered = list(_run(play, danger, unit, flight, leaders, crawl=crawl))
    along = f", and {series(leaders)} along with it" if leaders else ""
    by = f" by {series(path[:-1])}" if path[1:] else ""
    opening(
        f"{unit} {'crawls' if crawl else 'routs'} for {path[-1]}{by}{along}.",
        walked([unit, *leaders], (str(unit.location), *entered), "crawl" if crawl else "rout"),
    )


def _run(
    play: Play, danger: Danger, unit: Infantry, flight: Flight, leaders: Sequence[Infantry], *, crawl: bool
) -> Iterator[str]:
    """Takes the unit along the path until something stops it, and names each Location that it enters."""
    spent, path, party = 0.0, flight.path, [unit, *leaders]
    for index, there in enumerate(path):
        here = play[unit].location
        steps = steps_in_flight(play.game, play[unit], spot_of(play.game, play[unit]), there, flight.ducks)
        for step in in_the_open(steps) if danger.over_shellholes else steps:
            paid = _pay(play, party, step, spent, crawl=crawl)
            if paid is None or not _step(play, danger, party, step, crawl=crawl):
                if unit in play and play[unit].location == there != here:
                    yield str(there)
                return
            spent += paid
        if there != here:
            yield str(there)
        if not path[index + 1 :]:
            tell_of_shelter(play, party, steps)
        at_the_door = path[index + 1 :] and (here.pillbox or path[index + 1].pillbox)  # B30.41
        if not (crawl or at_the_door or is_entrenched_by(steps)) and danger.interdicted(there, here):
            if (gun := danger.gun_that_loses_acquisition(there, here)) and play[gun].acquired:
                lose_acquisition(play, gun)
                play.say([gun, unit], f"{gun} gives up its Acquisition to Interdict {unit}.", "C6.5")
            if not _survives_interdiction(play, play[unit], leaders, f"in {there}"):
                return


def _pay(play: Play, party: Sequence[Infantry], step: Footstep, spent: float, *, crawl: bool) -> float | None:
    """The MF that a step takes, or None if wire or a new wound has left the unit too few."""
    unit, now = party[0], play[party[0]]
    left = (WOUNDED_MF if now.has(Marker.WOUNDED) else ROUT_MF) - spent
    if is_wire_exit(step) and step.into:
        return gets_beneath(play, party, step.into, left)
    mf = step.mf if step.origin == step.hex or play.game.map.adjacent(step.origin, step.hex) else 0
    slowed = now.activity.tried_wire or (now.has(Marker.WOUNDED) and not unit.has(Marker.WOUNDED))
    return None if slowed and mf > left and not (crawl and left > 0) else mf


def _step(play: Play, danger: Danger, party: Sequence[Infantry], step: Footstep, *, crawl: bool) -> bool:
    """Takes the routing unit and its leaders one step, and gives whether the unit goes on."""
    (unit, *leaders), there = party, step.end
    if step.start != there:
        corner = None if crawl else danger.interdicted_corner(step.start, there)
        if corner and not _survives_interdiction(play, play[unit], leaders, f"at {corner}"):
            return False
        if not survives_mines(play, party, step, "leave"):
            return False
        if play.game.hidden and detect(play, [play[unit]], there, enemies_barring(play.game, there, unit)):
            play.say(play[unit], f"{unit} is turned back from {there}.", "A10.533")
            return False
        for notice in step.notices() if there in play.game.locations_around(step.start) else ():
            play.give_notice(unit, notice)
    before = [play[each] for each in party if each in play]
    for each in before:
        play.shift(each, there)
        settle(play, each, step.into)
        step_into_view(play, each)
    enter(play, play[unit], there)
    brave_blast(play, before)
    return survives_mines(play, party, step, "enter")


def _survives_interdiction(play: Play, unit: Infantry, leaders: Sequence[Infantry], where: str) -> bool:
    """Rolls for Interdiction, and gives whether the unit goes on."""
    leaders = [play[man] for man in leaders if man in play]
    check = CheckContext(RollKind.INTERDICTION, play.game, [unit], leaders=best_of(play.game, leaders, unit))
    if not morale_check(play, check, "A10.53", name=f"Interdiction {where}", routing=True):
        fall_with_it(play, leaders, unit)
    if unit not in play or (unit.has(Marker.BROKEN) and not play[unit].has(Marker.BROKEN)):  # A15.3, A15.4
        return False
    return not play[unit].has(Marker.PINNED)
