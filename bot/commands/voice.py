"""Short orders, as in a text adventure. Each turns into an ordinary command, which takes the ordinary path."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Annotated, TypeVar

from bot.commands.subject import Actor, subject_of
from bot.service.reply import Reply
from bot.service.short_orders import ShortOrder, Which, in_full, last_entry, voice_of
from bot.service.visit import TableCommand, Visit
from bot.views.compass import POINTS, exits, read_direction
from rules.board.layout import OFF, Hex
from rules.board.location import Location
from rules.core.refusal import Refused
from rules.core.text import code, quoted
from rules.engine.command import Action
from rules.engine.game import Game
from rules.engine.language import Call, parse
from rules.engine.options import CounterOrLocation, Piece, Scope, Text, read_location
from rules.fire.commands.orders import Fire, ranked
from rules.fire.commands.planning import Firer
from rules.fire.ordnance.latw import is_latw
from rules.move_orders.move import Move
from rules.movement.carrying.manning import Give
from rules.movement.costs import Reverse, Road
from rules.movement.vehicles.driving import OwnMp
from rules.scenario.lessons import lesson_buttons
from rules.turn import hints
from rules.turn.foresight import foreseen
from rules.units.counters import Counter, Gun, Infantry, VehicleOrWreck, Weapon, Wreck, is_armored
from rules.units.markers import Ammo, Marker
from rules.units.places import floor_of
from rules.wrecks.scrounging import Scrounge

C = TypeVar("C", bound=Counter)
Who = Annotated[Actor | None, Piece("Who, if not the unit that you last looked through", own=True)]


def setting_out_from(visit: Visit, unit: Actor) -> Location:
    """The Location from which a direction is reckoned: where the unit is, or where its side's plot will leave it."""
    return floor_of(foreseen(visit.scope).game.counters.get(unit.serial, unit))


class _Way(Text):
    def offers(self, scope: Scope) -> Iterable[str]:
        return POINTS.values()


class Go(ShortOrder, verb="go", rolls=True):
    """Move your unit in a direction, or to a hex or a counter.

    It is `move`, for the unit that you last looked through with `look`. South is the next higher row. No hex lies
    due east or west, so those follow a road, or else ask. Several steps are written `n,ne,K5`.
    """

    where: Annotated[str, _Way("north, ne, se, south, sw or nw; or a hex, or a counter")]
    id: Who = None
    mp: Annotated[OwnMp, Move.options()["mp"].kind] = None
    road: Road = None
    reverse: Reverse = False

    def in_full(self, visit: Visit, call: Call) -> Call:
        game, unit = visit.scope.game, self.id or subject_of(visit)
        path = [setting_out_from(visit, unit)]
        for word in self.where.replace(",", " ").split():
            if direction := read_direction(word):
                path.append(_on_that_floor(game, path[-1], _hex_towards(game, unit, path, direction)))
            else:
                path.append(_place_called(visit.scope, word))
        return Call.of(Move, {**_without(call, "where"), "id": game.label(unit), "hex": ",".join(map(str, path[1:]))})

    def to_repeat(self, visit: Visit, call: Call) -> str:
        return str(Call(Go, {**call.words, "id": visit.scope.game.label(self.id or subject_of(visit))}))


def _on_that_floor(game: Game, start: Location, hex: Hex) -> Location:
    """The next hex on the same floor, if that floor runs on into it, or else on the ground."""
    level = Location(hex, start.floor)
    return level if start.floor and level in game.locations_around(start) else Location(hex)


def _hex_towards(game: Game, unit: Actor, path: list[Location], direction: str) -> Hex:
    start = path[-1].hex
    if start == OFF:
        raise Refused(f"{unit} is off board, where there are no directions. Name the hex at which it comes on.")
    ways = {way: hex for way, hex in exits(game.map, start).items() if way.endswith(direction)}
    if not ways:
        raise Refused(f"The map ends to the {direction} of {start}. {code('go off')} leaves it.")
    by_road = [hex for hex in ways.values() if game.ground.road(game.map.point(start), game.map.point(hex))]
    for hexes in (list(ways.values()), by_road):
        if len(hexes) == 1:
            return hexes[0]
    choices = [f"go {way} id:{game.label(unit)}" for way in ways]
    question = f"No hex lies due {direction} of {start}, and no one road leads that way."
    raise Which(question, choices) if len(path) == 1 else Refused(question)


def _place_called(scope: Scope, word: str) -> Location:
    if scope.game.called(word):
        return floor_of(scope.game.find(word))
    if word.isalpha() and word.lower() != OFF:
        raise Refused(f"{quoted(word)} is no direction, hex or counter. The directions are n, ne, se, s, sw and nw.")
    return read_location(scope.game, word)


class Shoot(ShortOrder, verb="shoot", rolls=True):
    """Have your unit fire at a target.

    It is `fire`, for the unit that you last looked through with `look`. A crew fires its Gun, and other Infantry
    takes the best shot that it has with the weapons that it holds.
    """

    target: Annotated[Counter | Location, CounterOrLocation("What it fires at: a counter or a hex")]
    id: Who = None
    weapon: Annotated[tuple[str, ...] | None, Fire.options()["weapon"].kind] = None
    ammo: Annotated[Ammo | None, Fire.options()["ammo"].kind] = None

    def in_full(self, visit: Visit, call: Call) -> Call:
        game, unit = visit.scope.game, self.id or subject_of(visit)
        firers = self._best_arms(visit.scope, unit) if isinstance(unit, Infantry) and not self.weapon else (unit,)
        return Call.of(Fire, {**call.words, "id": ",".join(map(game.label, firers))})

    def _best_arms(self, scope: Scope, unit: Infantry) -> tuple[Firer, ...]:
        if gun := scope.game.gun_of(unit):
            return (gun,)
        held = scope.game.weapons_of(unit)
        mgs = [each for each in held if not is_latw(each)]
        at_armor = isinstance(self.target, Counter) and is_armored(self.target)
        groups: list[tuple[Firer, ...]] = [(unit,), *((unit, mg) for mg in mgs), (unit, *mgs), tuple(mgs)]
        groups += [(each,) for each in (held if at_armor else mgs)]
        shots = ranked(scope, [Fire(group, self.target) for group in dict.fromkeys(groups) if group]) if held else []
        return shots[0][0].id if shots else (unit,)


class Search(ShortOrder, verb="search", rolls=True):
    """Have your unit search a wreck in its hex for weapons.

    It is `scrounge`, for the unit that you last looked through with `look`.
    """

    wreck: Annotated[VehicleOrWreck | None, Piece("The wreck, if there are several", rule="D10.5")] = None
    id: Who = None

    def in_full(self, visit: Visit, call: Call) -> Call:
        game, unit = visit.scope.game, self.id or subject_of(visit)
        here = [
            each
            for each in game.at(unit.location, VehicleOrWreck)
            if isinstance(each, Wreck) or each.has(Marker.ABANDONED)
        ]
        untouched = [each for each in here if not each.has(Marker.BURNING, Marker.SCROUNGED)]
        wreck = self.wreck or _the_one(game, call, unit, untouched or here, f"There is no wreck where {unit} is.")
        return Call.of(Scrounge, {"unit": game.label(unit), "target": game.label(wreck)})


class Take(ShortOrder, verb="take", rolls=True):
    """Have your unit pick a weapon up, or take it from a friend.

    It is `give`, for the unit that you last looked through with `look`.
    """

    weapon: Annotated[Weapon | Gun | None, Piece("The weapon or Gun, if there are several", rule="A4.43")] = None
    id: Who = None

    def in_full(self, visit: Visit, call: Call) -> Call:
        game, unit = visit.scope.game, _on_foot(self.id or subject_of(visit))
        loose = [
            each
            for each in game.stack(setting_out_from(visit, unit))
            if isinstance(each, Weapon | Gun) and not each.holder
        ]
        weapon = self.weapon or _the_one(game, call, unit, loose, f"No weapon is lying where {unit} is.")
        return Call.of(Give, {"weapon": game.label(weapon), "unit": game.label(unit)})


class Drop(ShortOrder, verb="drop"):
    """Have your unit put a weapon down.

    It is `give`, for the unit that you last looked through with `look`.
    """

    weapon: Annotated[Weapon | Gun | None, Piece("The weapon or Gun, if it has several", own=True, rule="A4.43")] = None
    id: Who = None

    def in_full(self, visit: Visit, call: Call) -> Call:
        game, unit = visit.scope.game, _on_foot(self.id or subject_of(visit))
        held: Sequence[Counter] = game.held_by(unit)
        weapon = self.weapon or _the_one(game, call, unit, held, f"{unit} holds no weapon that it could drop.")
        if weapon not in held:
            raise Refused(f"{unit} does not hold {weapon}.")
        return Call.of(Give, {"weapon": game.label(weapon)})


def _on_foot(unit: Actor) -> Infantry:
    if not isinstance(unit, Infantry):
        raise Refused(f"{unit} is {unit.noun}, and only Infantry takes or drops a weapon.")
    return unit


def _the_one(game: Game, call: Call, unit: Actor, found: Sequence[C], if_none: str) -> C:
    if not found:
        raise Refused(if_none)
    if len(found) > 1:
        raise Which("Which one?", [f"{call.command.verb} {game.label(each)} id:{game.label(unit)}" for each in found])
    return found[0]


def _without(call: Call, option: str) -> dict[str, str]:
    return {name: word for name, word in call.words.items() if name != option}


class Wait(ShortOrder, verb="wait", rolls=True):
    """Do nothing, and let the game move on."""

    def in_full(self, visit: Visit, call: Call) -> Call:
        game = visit.scope.game
        lessons_way = [each for each in lesson_buttons(game)[:1] if each.startswith("next")]
        if onward := hints.onward(visit.scope):
            return parse([*lessons_way, *onward][0])
        if game.scenario and game.scenario.winner:
            raise Refused(f"This battle is decided. {code('end')} clears the table.")
        if game.interrupted and (prompt := game.interrupted.prompt.heard_by(visit.seats)):
            raise Refused(prompt.text)
        raise Refused(f"You are waiting already: the {(game.waiting_for or game.side).title()} side must move on.")

    def to_repeat(self, visit: Visit, call: Call) -> str:
        return self.verb


class Again(ShortOrder, verb="again", rolls=True):
    """Repeat your side's last order, with new dice.

    After `go north` the same unit goes north again. A short order that was refused is tried again. Questions,
    and other commands that were refused, do not count.
    """

    def in_full(self, visit: Visit, call: Call) -> Call:
        return in_full(visit, self._last(visit))

    def to_repeat(self, visit: Visit, call: Call) -> str:
        last = self._last(visit)
        return str(last) if issubclass(last.command, ShortOrder) else ""

    def _last(self, visit: Visit) -> Call:
        entry, voice = last_entry(visit), voice_of(visit)
        if voice.said and voice.entry == (entry.tally.seq if entry else 0):
            last = parse(voice.said)
        elif entry:
            last = parse(entry.command)
        else:
            raise Refused("You have given no order yet, so there is none to repeat.")
        if not issubclass(last.command, Action | ShortOrder):
            raise Refused(f"Your last order was {code(last.command.verb)}, which I do not repeat. Give it in full.")
        return replace(last, dice=None)


class Quit(TableCommand, verb="quit"):
    """Stop playing for now. The game is saved, and nothing in it changes."""

    needs_game = writes = False

    def run(self, visit: Visit, call: Call) -> Reply:
        if visit.visitor.in_terminal:
            text = "Your game is saved, and will be here when you come back." if visit.playing else "Goodbye."
            return Reply.private(text, answer={"quit": True})
        if not visit.playing or not visit.seats:
            return Reply.private("You have no seat at a game here, so there is nothing to quit.")
        return Reply.private(
            "The game is saved after every command, so you can just walk away. "
            f"{code('leave')} gives up your seat, and {code('end')} ends the game.",
            buttons=["look", "leave", "end"],
        )
