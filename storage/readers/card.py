"""The keys of a scenario file that make it a card: areas, armies, groups, batteries and special rules.

docs/cards.md has the format. Whatever depends on the map is read as the card is set out.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import repeat
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rules.board.edges import MapSide
from rules.board.layout import OFF
from rules.card.forming import enlist, so_many, take_from_save
from rules.card.gifts import give_gifts
from rules.core.refusal import Refused, read_choice, unknown
from rules.core.sides import SIDES, Side, enemy_of, read_nation
from rules.core.text import code, fold, quoted, some
from rules.crews.armor_leaders import assign_leader
from rules.engine.card import NOWHERE, Area, Card, Group
from rules.engine.game import Game
from rules.engine.language import Call, named_words
from rules.engine.limits import MAX_COUNTERS
from rules.engine.options import Flag
from rules.engine.play import Play
from rules.engine.scenario import SpecialRule
from rules.scenario.areas import Areas, Written, in_words
from rules.setup.placing import Place
from rules.units.counters import Counter, Gun, Unit, Vehicle, Weapon
from rules.units.weapons import RADIOS, model_of
from storage.readers.script import at_place
from storage.readers.set_up import SetUpStep, area_from, run, step, table_of
from storage.readers.special_rules import WrittenRule, rule_from

MAX_AREAS = MAX_GROUPS = MAX_SPECIAL_RULES = 100
MAX_GROUP_NAME = 16
_DISMANTLED = re.compile(r"(?i)^dm +| +dm\b")
_WITH_FACTORS = re.compile(r"(?i)^([1-3])S (foxhole)s?\b|^([1-3]\+[0-9]\+[0-9])(?: (?:pillbox))?(?=$| )")
_ARMOR_LEADER = re.compile(r"(?i)[0-9]{1,2}[-+][0-3] (?:armou?r leader|al)")
_AREA_NAME = re.compile(r"(?!(?:off|all|in|or|vp)$)[a-z]+(?:[-_][a-z0-9]+)*|[a-z]{3,}[0-9]+")


class CardKeys(Struct):
    sets_up_first: Side | None = None
    defender: Side | None = None
    north: MapSide = "top"
    playable: Any = None
    areas: dict[str, Any] = {}
    armies: dict[str, dict[str, Any]] = {}
    groups: list[Any] = []
    batteries: list[dict[str, Any]] = []
    special_rules: list[Any] = []


class _WrittenGroup(Struct):
    name: str
    side: Side
    counters: str | list[str]
    nation: str = ""
    elr: int | None = None
    setup: Any = None
    hip: float = 0
    hip_vehicles: int = 0
    order: int | None = None
    turn: int | None = None
    enter: Any = None
    one_hex: bool = False
    later: Any = False


@dataclass(frozen=True)
class CardFile:
    keys: CardKeys
    first_by_roll: bool
    areas: dict[str, Written]
    groups: list[_WrittenGroup]
    rules: list[WrittenRule]

    def lay_the_ground(self, play: Play) -> None:
        """Cuts the map down to the playable area. Whatever a save has outside it goes off board."""
        keys = self.keys
        if (self.areas or self.groups or keys.playable is not None) and not play.game.battle:
            raise Refused('Areas and groups are for a battle, so that card needs its ground, like ground = "boards".')
        if keys.playable is None:
            return
        with at_place("playable"):
            playable = self._area(play.game, keys.playable)
            if outside := sorted(set(play.game.marked_hexes) - playable):
                raise Refused(f"The table has terrain or a marker in {outside[0]}, which is outside it.")
        for counter in [each for each in play.game.counters.values() if each.hex not in playable]:
            play.change(counter, hex=OFF, floor=0)
        play.set(playable=playable)

    def swap_terrain(self, play: Play) -> None:
        for number, rule in enumerate(self.rules, 1):
            with at_place(f"special rule {number}"):
                swaps = rule.swaps(Areas(play.game, self.areas, self.keys.north))
            run(play, (step(f"special rule {number}", *each) for each in swaps))

    def form_the_forces(self, play: Play, turns: int | None) -> None:
        reader, areas = Areas(play.game, self.areas, self.keys.north), {}
        for name in self.areas:
            with at_place(f"the area {name}"):
                areas[name] = reader.read(name)
        play.set(card=Card(areas=areas, first_by_roll=self.first_by_roll))
        for side in SIDES:
            self._form_army(play, side)
        made: dict[str, list[Counter]] = {}
        for number, written in enumerate(self.groups, 1):
            with at_place(f"group {number}"):
                group = self._group(play.game, written, turns)
                play.set(card=replace(play.game.card, groups=play.game.card.groups | {group.name: group}))
                made[group.name] = [_make(play, *each) for each in self._placings(written)]
        for name, counters in take_from_save(play, made).items():
            enlist(play, name, counters)
        for number, written in enumerate(self.groups, 1):
            with at_place(f"group {number}"):
                _seat_armor_leaders(play, written)
        if made:
            _tell_of_spares(play)
        setting_up = {group.side for group in play.game.card.groups.values() if group.setup}
        defender = self.keys.defender or (setting_up.pop() if len(setting_up) == 1 else None)
        play.set(card=replace(play.game.card, defender=defender))

    def batteries(self) -> Iterator[SetUpStep]:
        return (step(f"battery {number}", "battery", each) for number, each in enumerate(self.keys.batteries, 1))

    def special_rules(self, play: Play) -> None:
        """Puts the special rules in force, once every counter that they may name is on the table."""
        rules: list[SpecialRule] = []
        for number, rule in enumerate(self.rules, 1):
            with at_place(f"special rule {number}"):
                rules.append(rule.on(play.game, Areas(play.game, north=self.keys.north)))
        assert play.game.scenario
        play.set(scenario=replace(play.game.scenario, special_rules=tuple(rules)))
        with play.quietly():
            give_gifts(play)

    def _area(self, game: Game, value: Any, *, on_the_edge: bool = False) -> Area:
        area = Areas(game, self.areas, self.keys.north).read(written := area_from(value))
        if not (area := frozenset(filter(game.map.on_the_edge, area)) if on_the_edge else area):
            raise Refused(f"There is no hex{' at the edge of the map' if on_the_edge else ''} in {in_words(written)}.")
        return area

    def _form_army(self, play: Play, side: Side) -> None:
        army, where = self.keys.armies.get(side, {}), f"the {side} army"
        if options := {key: value for key, value in army.items() if key not in ("nation", "exit", "friendly_edge")}:
            run(play, [step(where, "army", {"side": side} | options)])
        with at_place(where):
            if "nation" in army:
                read_nation(str(army["nation"]))
            if "exit" in army:
                exit = self._area(play.game, army["exit"], on_the_edge=True)
                play.set(card=replace(play.game.card, exits=play.game.card.exits | {side: exit}))
            if "friendly_edge" in army:
                edges = {side: self._area(play.game, army["friendly_edge"], on_the_edge=True)}
                play.set(card=replace(play.game.card, friendly_edges=play.game.card.friendly_edges | edges))

    def _group(self, game: Game, written: _WrittenGroup, turns: int | None) -> Group:
        _check_group(written, game, turns)
        group = Group(written.name.lower(), written.side, ", ".join(_listed(written)), "", written.elr)
        if written.setup is None:
            enter = self._area(game, written.enter, on_the_edge=True)
            where, later = in_words(area_from(written.enter)), enter if written.later else NOWHERE
            if not isinstance(written.later, bool):
                later = self._area(game, written.later, on_the_edge=True)
                where += f", or in a later turn by {in_words(area_from(written.later))}"
            return replace(
                group, where=where, turn=written.turn or 1, enter=enter, one_hex=written.one_hex, later=later
            )
        area, first = self._area(game, written.setup), self.keys.sets_up_first or enemy_of(game.first)
        whole = (under for hex in area if len(under := game.map.boards_under(game.map.point(hex))) == 1)
        return replace(
            group,
            where=in_words(area_from(written.setup)),
            setup=area,
            boards=tuple(sorted({under[0].name for under in whole})),
            order=written.order or (1 if written.side == first else 2),
            hip=written.hip,
            hip_vehicles=written.hip_vehicles,
        )

    def _placings(self, group: _WrittenGroup) -> Iterator[tuple[Call, bool]]:
        """A `place` for each of the group's counters, off board, and whether that counter is dismantled."""
        nation = group.nation or self.keys.armies.get(group.side, {}).get("nation")
        whose = {"hex": OFF, "side": group.side} | ({"nation": str(nation)} if nation else {})
        for item in _listed(group):
            number, what = so_many(item)
            if _ARMOR_LEADER.fullmatch(what):
                continue
            what, dismantled = _DISMANTLED.subn("", _WITH_FACTORS.sub(_as_placed, what))
            with at_place(quoted(item)):
                if not 0 < number <= MAX_COUNTERS:
                    raise Refused(f"A group has from 1 to {MAX_COUNTERS:,} of a counter.")
                call = Call.of(Place, whose | _type_and_options(what))
            yield from repeat((call, bool(dismantled)), number)


def card_from(data: dict[str, Any], *, first_by_roll: bool) -> CardFile:
    keys = table_of({key: data[key] for key in CardKeys.__struct_fields__ if key in data}, CardKeys)
    if len(keys.areas) > MAX_AREAS or len(keys.groups) > MAX_GROUPS or len(keys.special_rules) > MAX_SPECIAL_RULES:
        raise Refused(f"A card holds at most {MAX_AREAS} each of areas, groups and special rules.")
    if strange := keys.armies.keys() - {*SIDES}:
        raise unknown("side called", min(strange), SIDES)
    areas, groups, rules = {}, [], []
    for name, value in keys.areas.items():
        with at_place(f"the area {name}"):
            if not _AREA_NAME.fullmatch(name):
                raise Refused("An area's name is one word, like summit or east-road, that could not be a hex.")
            areas[name] = area_from(value)
    for number, value in enumerate(keys.groups, 1):
        with at_place(f"group {number}"):
            groups.append(table_of(value, _WrittenGroup))
    if sum(so_many(item)[0] for group in groups for item in _listed(group)) > MAX_COUNTERS:
        raise Refused(f"That card is over the limit of {MAX_COUNTERS:,} counters.")
    for number, value in enumerate(keys.special_rules, 1):
        with at_place(f"special rule {number}"):
            rules.append(rule_from(value))
    return CardFile(keys, first_by_roll, areas, groups, rules)


def _check_group(group: _WrittenGroup, game: Game, turns: int | None) -> None:
    name = group.name.lower()
    if not (name.isascii() and name.isalpha()) or len(name) > MAX_GROUP_NAME or name in SIDES:
        raise Refused(f"A group's name is up to {MAX_GROUP_NAME} letters, and is no side's; {quoted(name)} won't do.")
    if name in game.card.groups:
        raise Refused(f"Two groups are called {name}.")
    if not _listed(group):
        raise Refused('It needs counters, like counters = "8 x 4-6-7, 8-1, 2 x LMG".')
    if (group.setup is None) == (group.enter is None):
        raise Refused("Give it either setup, or turn and enter.")
    if group.setup is not None and (group.turn or group.one_hex or group.later):
        raise Refused("turn, one_hex and later are for a group that enters, and this one sets up.")
    if group.enter is not None and (group.hip or group.hip_vehicles or group.order):
        raise Refused("hip and order are for a group that sets up, and this one enters.")
    if group.turn is not None and not 1 <= group.turn <= (turns or group.turn):
        raise Refused(f"The scenario has no turn {group.turn}.")
    if not 0 <= group.hip <= MAX_COUNTERS or not 1 <= (1 if group.order is None else group.order) <= MAX_GROUPS:
        raise Refused("hip is a number of squads, and order a step from 1 on.")
    if not 0 <= group.hip_vehicles <= MAX_COUNTERS:
        raise Refused("hip_vehicles is a number of vehicles.")
    if group.elr is not None:
        read_choice(str(group.elr), "ELR of", map(str, range(6)))


def _tell_of_spares(play: Play) -> None:
    """Names the forces of a save that no group has taken. A radio is left for its battery."""
    saved = (each for each in play.game.counters.values() if each.saved_as and not each.group)
    forces = (each for each in saved if isinstance(each, Unit | Gun | Weapon))
    if spare := [each for each in forces if not (isinstance(each, Weapon) and model_of(each) in RADIOS)]:
        play.say(spare, f"No group takes the save's {some(spare, 12)}. {code('remove')} any that should not play.")


def _listed(group: _WrittenGroup) -> list[str]:
    text = group.counters if isinstance(group.counters, str) else ",".join(group.counters)
    return [item.strip() for item in text.split(",") if item.strip()]


def _as_placed(found: re.Match[str]) -> str:
    """The words of `place` for a card's `1S Foxhole` or `1+3+5 Pillbox`."""
    return f"foxhole factors:{found[1]}" if found[1] else f"pillbox factors:{found[3]}"


def _seat_armor_leaders(play: Play, group: _WrittenGroup) -> None:
    """Puts each armor leader that the group lists by himself into its first AFV that has none."""
    for number, what in map(so_many, _listed(group)):
        for _ in range(number) if _ARMOR_LEADER.fullmatch(what) else ():
            own = (each for each in play.game.every(Vehicle) if each.group == group.name.lower())
            if not (afv := next((each for each in own if each.armored and not each.leader), None)):
                raise Refused(f"There is no AFV left for the {what}.")
            with play.quietly():
                assign_leader(play, afv, Place.options()["leader"].kind.read(what.split()[0], "leader", play.scope))


def _type_and_options(text: str) -> dict[str, str]:
    """The words of a `place`. The type may have spaces, and ends at the first option."""
    words, options = text.split(), Place.options()
    flags = {fold(name) for name, option in options.items() if isinstance(option.kind, Flag)}
    length = next((at for at, word in enumerate(words) if at and (":" in word or fold(word) in flags)), len(words))
    type = " ".join(words[:length]).strip('"')
    given = named_words(Place, " ".join(["type", OFF, *words[length:]]))
    return given | {"type": "dummy" if type == "?" else type}


def _make(play: Play, call: Call, dismantled: bool) -> Counter:
    """Places one of a group's counters. A Gun brings no crew."""
    serial = play.game.placed + 1
    run(play, [(quoted(call.words["type"]), call)])
    counter = play.game.counters[serial]
    if dismantled:
        run(play, [step(quoted(call.words["type"]), "dismantle", {"id": play.game.label(counter)})])
    if isinstance(counter, Gun) and (crew := play.game.user_of(counter)):
        play.remove(crew, eliminated=False)
    return play[counter]
