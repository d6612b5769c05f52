"""The scene, and the counters in it."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from bot.commands.subject import Actor, look_through
from bot.service import suggestions
from bot.service.catching_up import lately, waiting
from bot.service.reply import Reply
from bot.service.visit import NO_GAME, TableCommand, Visit
from bot.views.card import off_board
from bot.views.counters import pending, portrait, sketch
from bot.views.hexes import figures_of, survey
from bot.views.roster import SHORT_LIST, alike, entry, roster
from bot.views.traits import figures_as_data
from rules.artillery.standing import where_it_stands
from rules.board.layout import OFF
from rules.board.location import Location
from rules.core.dates import month_name
from rules.core.lines import Line
from rules.core.phases import PHASE_NAMES
from rules.core.refusal import Refusal, impossible
from rules.core.sides import SEATS, SIDES, Side, sides_of
from rules.core.text import bold, code, halves, mention, plural, series, some
from rules.engine.command import Answer, Question
from rules.engine.game import Game
from rules.engine.language import Call
from rules.engine.options import CounterOrLocation, Piece, Scope
from rules.movement.stacking import overstacked
from rules.scenario.endings import verdict
from rules.setup.weather import wind_in_words
from rules.units.counters import Battery, Counter, Gunfire, Wreck
from rules.units.markers import Marker
from rules.units.places import location_of
from storage.journal import COMPUTER


class Look(TableCommand, verb="look"):
    """See where things stand; or look into one hex, or through one unit's eyes.

    A unit of your own becomes the subject of `go`, `shoot`, `search`, `take` and `drop`. Nobody else is told.
    """

    hex: Annotated[Counter | Location | None, CounterOrLocation("One hex, a floor like K5h1, or a unit")] = None
    id: Annotated[Counter | None, Piece("The unit to look through", own=True)] = None
    needs_game = writes = False

    def refusals(self, visit: Visit) -> Iterator[Refusal]:
        if self.hex and self.id:
            yield impossible("Look at one thing at a time: a hex, or a unit.")

    def run(self, visit: Visit, call: Call) -> Reply:
        game = visit.scope.game
        if not visit.current:
            return Reply.private("An empty table.", NO_GAME)
        wanted = self.id or self.hex
        if not wanted:
            scene = [
                *_heading(visit),
                *_forces(game, sides_of(visit.seats)),
                *pending(game),
                *lately(visit),
                *waiting(visit),
            ]
            return Reply(scene, buttons=[*suggestions.answers(visit), *suggestions.buttons(visit, public=False)])
        if isinstance(wanted, Actor):
            return look_through(visit, wanted)
        location = location_of(wanted)
        lines = survey(game, location)
        lines += map(Line, [*(_stack(game, location) or ["Nobody is there."]), *_other_floors(game, location)])
        if crowded := overstacked(game, location):
            lines.append(Line("It is overstacked, even though wrecks do not count.", ("D10.2", "A5.1", "A5.2")))
        return Reply(lines, answer={"overstacked": crowded, **figures_of(game, location)})


def _other_floors(game: Game, location: Location) -> list[str]:
    floors = (each for each in game.locations_in(location.hex) if each.floor != location.floor)
    return [f"In {each}: {some(stack)}." for each in floors if (stack := [str(one) for one in game.stack(each)])]


def _stack(game: Game, location: Location) -> list[str]:
    stack = [each for each in game.stacks.get(location.hex, []) if each.floor == location.floor]
    if len(stack) > SHORT_LIST:
        return [entry(game, group) for group in alike(game, stack)]
    return [sketch(game, counter, placed=False) for counter in stack]


def _heading(visit: Visit) -> list[Line]:
    game = visit.game
    facts = [
        bold(f"Ended at: {game.clock}" if game.ended else game.clock),
        PHASE_NAMES.get(game.phase),
        month_name(game.date) if game.date else None,
        f"boards {game.boards}" if game.boards else None,
        game.sheets[""].survey.name if "" in game.sheets else None,
        "a battle" if game.battle else None,
        wind_in_words(game),
        None if game.conditions == "moderate" else game.conditions,
        "table dice" if game.table_dice else None,
    ]
    texts = [" · ".join(filter(None, facts))]
    if not visit.visitor.in_terminal:
        holders = visit.record.seats
        named = {seat: user if user == COMPUTER else mention(user) for seat, user in holders.items()}
        texts.append(
            ", ".join(f"{seat.title()}: {named.get(seat, 'empty')}" for seat in SEATS if seat in (*SIDES, *holders))
        )
    if scenario := game.scenario:
        outcome = {"win": "Won.", "loss": "Lost.", "time": "Time is up.", None: ""}[scenario.outcome]
        outcome = verdict(scenario.winner) if scenario.winner else outcome
        turns = f", {halves(scenario.length)} turns" if scenario.length else ""
        texts.append(f"{bold(scenario.title)}{turns}. {outcome}".strip())
        if scenario.briefing and not scenario.lessons:
            texts.append(scenario.briefing)
        texts += [text for side, text in scenario.missions.items() if sides_of(visit.seats) == (side,)]
    return [Line(text) for text in texts]


def _forces(game: Game, sides: Sequence[Side]) -> list[Line]:
    groups: dict[str, list[Counter]] = {"Axis": [], "Allied": [], "Wrecks": []}
    for counter in game.counters.values():
        if isinstance(counter, Gunfire):
            continue
        if counter.group and counter.hex == OFF and not counter.has(Marker.EXITED):
            continue
        groups["Wrecks" if isinstance(counter, Wreck) else counter.side.title()].append(counter)
    texts = []
    for name, counters in groups.items():
        waiting = sum(each.hex == OFF for each in counters) if game.battle and game.phase != "setup" else 0
        if listed := [each for each in counters if not waiting or each.hex != OFF]:
            texts += roster(game, name, listed)
        if waiting:
            texts.append(f"{name}, off board: {plural(waiting, 'counter')}, which {code('look off')} lists.")
    texts += off_board(game, sides)
    texts += [f"{each.side.title()} artillery: {where_it_stands(game, each)}" for each in game.every(Battery)]
    if game.blazes:
        texts.append(f"Ablaze: {series(game.in_map_order(map(Location.named, game.blazes)))}.")
    if game.fires.flames:
        texts.append(f"Flames: {series(game.in_map_order(map(Location.named, game.fires.flames)))}.")
    if game.smoke:
        texts.append(f"Smoke: {series(dict.fromkeys(each.hex for each in game.smoke))}.")
    return [Line(text) for text in texts or ["No counters are on the table."]]


class Examine(Question, verb="examine"):
    """See all that is known of one counter."""

    id: Annotated[Counter, Piece("The counter")]

    def answer(self, scope: Scope) -> Answer:
        markers = [str(marker) for marker in self.id.all_markers]
        return Answer(portrait(scope.game, self.id), {"markers": markers, **figures_as_data(scope.game, self.id)})


class Inventory(Question, verb="inventory"):
    """List your own counters, and what they carry."""

    def answer(self, scope: Scope) -> Answer:
        game, sides = scope.game, sides_of(scope.seats)
        own = [
            counter for counter in game.counters.values() if counter.side in sides and not isinstance(counter, Wreck)
        ]
        texts = roster(game, "You have", own) if own else ["You have no counters here."]
        return Answer([Line(text) for text in texts], {"ids": [counter.name for counter in own]})
