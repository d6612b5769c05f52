"""The screens of one unit's orders."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from bot.panel.destinations import Destinations
from bot.panel.labels import PHASES_IN_WORDS, label_of, odds_in_words
from bot.panel.prospects import ADVANCE, FIRE, LEAVE, MOVE, MOVE_ON, Prospects
from bot.panel.tactics import tactics
from bot.service.screen import PANEL, Choice
from rules.artillery.calls import CallBattery
from rules.artillery.choices import choices as calls_of
from rules.artillery.observing import observer_of
from rules.artillery.standing import standing
from rules.board.layout import OFF, Hex
from rules.board.location import Location
from rules.core.phases import Phase
from rules.core.text import series
from rules.engine.blasts import calling_side
from rules.engine.command import Action
from rules.engine.game import Game
from rules.engine.judging import allowed, odds
from rules.engine.language import written
from rules.fire.commands.orders import Chances, Fire, enemies_of
from rules.fire.commands.targets import is_final_protective_fire
from rules.move_orders.move import Move
from rules.movement.movers import stack_of
from rules.units.counters import Battery, Counter, Unit

BEST_SHOTS = 3
MOST_SCREENED = 6  # Smoke is offered against this many enemies, the nearest.
_WEAPONS = {"ma": "", "sa": "its second gun", "mg": "machine guns", "pf": "a Panzerfaust"}


class Offer(NamedTuple):
    texts: list[str]
    choices: list[Choice]
    numbered: dict[Hex, int]  # The map shows these numbers.


def shot_choice(fire: Fire, chances: Chances, game: Game) -> Choice:
    how = [_WEAPONS.get(each, each.upper()) for each in fire.weapon]
    how += [
        f"{fire.ammo.upper()} shell" if fire.ammo else "",
        "at the whole hex" if fire.area else "",
        "at its tracks" if fire.immobilize else "",
        "Intensive Fire, which may break the gun" if fire.intensive else "",
    ]
    is_fpf = game.phase in ("MPh", "DFPh") and is_final_protective_fire(fire.shot(game))
    risk = "may break its own firers" if is_fpf else ""
    work = "stops the work on its shells" if any(game.work_of(firer) for firer in fire.id) else ""
    who = ", ".join(filter(None, [f"by {series(each.name for each in fire.id)}", *how]))
    command = written(fire, game)
    return Choice(label_of(command), command, "; ".join(filter(None, [who, odds_in_words(chances), risk, work])))


def deed_choice(deed: Action, game: Game) -> Choice:
    command = written(deed, game)
    if isinstance(deed, CallBattery):
        now = game if calling_side(game) == deed.id.side else replace(game, phase="PFPh")
        for each in (each for each in calls_of(now, deed.id) if each.request == deed.request):
            return Choice(each.label, command, each.note)
    return Choice(label_of(command), command, deed.summary().rstrip("."))


@dataclass(frozen=True)
class Orders:
    prospects: Prospects
    unit: Counter

    @property
    def game(self) -> Game:
        return self.prospects.scope.game

    def first(self) -> Offer:
        """A few destinations, the best shots, its other orders, and links to the rest."""
        moves = self._numbered(self._destinations.few() if self._destinations else [], self._destinations)
        choices = [*self._shots[:BEST_SHOTS], *self._overruns(), *moves.choices, *self._deeds(), *self._links()]
        texts = [*self._company(), *self._costs()] if choices else [f"{self.unit} has nothing that it can do now."]
        if isinstance(self.unit, Battery):
            texts = standing(self.game, self.unit)[:1]
        return Offer(texts, choices, moves.numbered)

    def further(self, page: str) -> Offer:
        """The orders that are a tap further."""
        if page in ("shots", "smoke"):
            return Offer([], [*self._shots, *self._tactics] if page == "shots" else list(self._smoke()), {})
        if not (places := self._destinations):
            return Offer([], [], {})
        if page == "assault":
            why = "Assault Movement: one hex, carefully, so that fire at the mover is less likely to harm it."
            return self._numbered(places.by_assault_movement(), places)._replace(texts=[why])
        if page == "double":
            why = "Double Time goes further, but leaves the mover exhausted, and worse at fighting, for a turn."
            return Offer([why], [self._move(move, places) for move in places.by_double_time()], {})
        if page == "dash":
            why = "A Dash runs straight across a road, and most fire at the mover there is halved."
            return self._numbered(places.by_dash(), places)._replace(texts=[why])
        if page == "bypass":
            why = "Bypass goes round woods or a building: it is quicker, but the mover is in the open."
            return Offer([why], [self._move(move, places) for move in places.by_bypass()], {})
        if page == "reverse":
            why = "In reverse a vehicle keeps its front to the enemy, but each hex costs far more."
            return self._numbered(places.in_reverse(), places)._replace(texts=[why])
        if page == "turn":
            return Offer([], [self._in(places.game.phase, choice) for choice in places.in_place()], {})
        if page == "crest":
            why = "At the Crest of a gully, Infantry sees out, and is entrenched against fire from its front."
            return Offer([why], [self._move(move, places) for move in places.by_crest()], {})
        if page == "armored":
            why = "Armored Assault: the AFV shields the Infantry, and goes no farther than it could."
            return Offer([why], [self._move(move, places) for move in places.by_armored_assault()], {})
        if page == "wave":
            why = "A Human Wave: the whole line charges. It cannot be pinned, and cannot be called back."
            return Offer([why], [self._wave(move, places) for move in places.by_human_wave()], {})
        if page == "alone" and isinstance(self.unit, Unit):
            places = Destinations(places.scope, (self.unit,))
        return Offer([], [self._move(move, places) for move in places.every()], {})

    @cached_property
    def _destinations(self) -> Destinations | None:
        if not (
            isinstance(self.unit, Unit)
            and (phase := self.prospects.phase_for(self.unit, MOVE, MOVE_ON, ADVANCE, LEAVE))
        ):
            return None
        scope = self.prospects.scope_in(phase)
        return Destinations(scope, stack_of(scope.game, self.unit))

    def _numbered(self, moves: Iterable[Move], places: Destinations | None) -> Offer:
        choices, numbered = [], {}
        for number, move in enumerate(moves, 1):
            assert places
            choice = self._move(move, places)
            choices.append(choice._replace(label=f"{number}. {choice.label}"))
            if move.hex[-1] != OFF:
                numbered[Location.named(move.hex[-1]).hex] = number
        return Offer([], choices, numbered)

    def _move(self, move: Move, places: Destinations) -> Choice:
        label = "Leave" if move.hex[-1] == OFF else f"Go to {move.hex[-1]}"
        label = label_of(written(move, places.game)) if move.bypass or move.crest or move.reverse else label
        return self._in(places.game.phase, Choice(label, written(move, places.game), places.describe(move)))

    def _overruns(self) -> Iterator[Choice]:
        places = self._destinations
        for move in islice(places.by_overrun(), BEST_SHOTS) if places else ():
            assert places
            command, chances = written(move, places.game), odds(move, places.scope)
            yield self._in(places.game.phase, Choice(label_of(command), command, odds_in_words(chances)))

    def _wave(self, move: Move, places: Destinations) -> Choice:
        choice = Choice(f"Charge at {move.hex[0]}", written(move, places.game), f"with {len(move.id)} units")
        return self._in(places.game.phase, choice)

    @cached_property
    def _shots(self) -> list[Choice]:
        if not (phase := self.prospects.phase_for(self.unit, FIRE)):
            return []
        game = self.prospects.scope_in(phase).game
        return [self._in(phase, shot_choice(*shot, game)) for shot in self.prospects.shots(self.unit)]

    @cached_property
    def _tactics(self) -> list[Choice]:
        if not (self._shots and (phase := self.prospects.phase_for(self.unit, FIRE))):
            return []
        scope, shots = self.prospects.scope_in(phase), (fire for fire, _ in self.prospects.shots(self.unit))
        commands = ((written(fire, scope.game), note) for fire, note in tactics(scope, self.unit, shots))
        return [self._in(phase, Choice(label_of(command), command, note)) for command, note in commands]

    def _smoke(self) -> Iterator[Choice]:
        for phase in (each for each in self.prospects.on_offer if each in ("PFPh", "DFPh") and self.game.battle):
            scope = self.prospects.scope_in(phase)
            for firer in self.prospects.firers(self.unit, phase):
                for enemy in {each.hex: each for each in enemies_of(scope.game, firer)[:MOST_SCREENED]}.values():
                    rounds = (Fire((firer,), enemy.hex, ammo="smoke"), Fire((firer,), enemy.hex, ammo="wp"))
                    for fire in islice((each for each in rounds if allowed(each, scope)), 1):
                        choice = Choice(f"Smoke on {enemy.hex}", written(fire, scope.game), f"to blind {enemy.name}")
                        yield self._in(phase, choice)

    def _deeds(self) -> list[Choice]:
        choices: dict[str, Choice] = {}
        for phase in self.prospects.on_offer:
            for deed in self.prospects.deeds(self.unit, phase):
                choice = deed_choice(deed, self.game)
                choices.setdefault(choice.command, self._in(phase, choice))
        return list(choices.values())

    def _links(self) -> Iterator[Choice]:
        places = self._destinations
        for page, label, has_any in (
            ("shots", "Other shots", self._shots[BEST_SHOTS:] or self._tactics),
            ("hexes", "Another hex", places and places.reaches_far),
            ("double", "Double Time", places and any(places.by_double_time())),
            ("assault", "Assault Movement", places and any(places.by_assault_movement())),
            ("dash", "Dash across the road", places and any(places.by_dash())),
            ("bypass", "Bypass", places and any(places.by_bypass())),
            ("reverse", "Reverse", places and any(places.in_reverse())),
            ("turn", "Turn, or hatches", places and any(places.in_place())),
            ("crest", "Crest", places and any(places.by_crest())),
            ("armored", "Armored Assault", places and any(places.by_armored_assault())),
            ("wave", "Human Wave", places and any(places.by_human_wave())),
            ("alone", "Go alone", places and places.movers[1:]),
            ("smoke", "Fire smoke", any(self._smoke())),
        ):
            if has_any:
                yield Choice(label, f"{PANEL} {self.game.label(self.unit)} show:{page}", role="link")
        for battery in self.game.every(Battery, self.unit.side):
            if observer_of(self.game, battery) == self.unit and calls_of(self.game, battery):
                yield Choice(f"Call {battery} by radio", f"{PANEL} {self.game.label(battery)}", role="link")

    def _in(self, phase: Phase, choice: Choice) -> Choice:
        """The choice, after ending the phases before its own. It then says if that gives something up."""
        if phase == self.game.phase:
            return choice
        cost = f"; skips {self._skipped(phase)}" if self.prospects.given_up(phase) else ""
        return choice._replace(command=f"do next to:{phase}; {choice.command}", note=choice.note + cost)

    def _skipped(self, until: Phase) -> str:
        phases = self.prospects.on_offer
        losing = (each for each in phases[: phases.index(until)] if self.prospects.given_up(until, only=each))
        return series(PHASES_IN_WORDS[each] for each in losing)

    def _company(self) -> Iterator[str]:
        if self._destinations and self._destinations.movers[1:]:
            yield f"{series(self._destinations.movers)} move together."

    def _costs(self) -> Iterator[str]:
        if self.prospects.phase_for(self.unit, FIRE) == "PFPh" and self._destinations:
            yield "If it fires now, it cannot move in this turn."
        if self._destinations and (lost := self.prospects.given_up(self._destinations.game.phase)):
            yield f"Once anyone moves, it is too late for this: {lost}."
