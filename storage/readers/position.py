"""Checks that a position from a file is one that the rules could have made."""

from collections.abc import Iterator
from typing import Any

from rules.board.buildings import locations_of
from rules.board.ground import HEXSIDE_KINDS
from rules.board.layout import OFF, board_name
from rules.board.location import MOST_FLOORS, Location
from rules.board.sheet import MAX_SHEETS
from rules.board.terrain import HIGHEST, LOWEST, TERRAIN
from rules.core.refusal import Refused
from rules.core.sides import SIDES, Side
from rules.core.text import quoted, tidy
from rules.engine.campaign import MAX_BATTLES, Survivor
from rules.engine.command import Action
from rules.engine.fire_lanes import FireLane
from rules.engine.fires import MOST_FLAMES
from rules.engine.game import Game
from rules.engine.language import parse
from rules.engine.limits import MAX_COUNTERS
from rules.engine.secret_orders import MOST_PLOTTED
from rules.engine.steps import check_shelved
from rules.fortifications.obstacles import roadblocks_in_view
from rules.scenario.survivors import LASTING, Veteran
from rules.units.armor_leaders import GRADES
from rules.units.columns import read_figure, read_type, write_figures
from rules.units.counters import (
    AnyCounter,
    Armed,
    Artillery,
    Battery,
    Counter,
    Dummy,
    Fortification,
    Gun,
    Infantry,
    Portable,
    Prisoner,
    Supply,
    Vehicle,
    VehicleOrWreck,
    Weapon,
    Wreck,
)
from rules.units.ids import ID
from rules.units.markers import Marker
from rules.units.personnel import PERSONNEL
from rules.units.ratings import rating_of
from rules.units.records import HdCounter
from rules.units.vehicle_type import VehicleType
from storage.changes import to_data
from storage.readers.artillery import sound_battery, sound_shell
from storage.readers.boards.checks import has_shape
from storage.readers.boards.description import MOST_COLUMNS, MOST_ROWS
from storage.readers.fortifications import sound_fortification, sound_shelter
from storage.readers.script import check_script
from storage.readers.sound_card import faults_of_the_card

MAX_TEXT, MAX_NUMBER = 4000, 1_000_000


def check_position(game: Game) -> None:
    if len(game.later) >= MAX_BATTLES or any(battle.later or battle.campaign for battle in game.later):
        raise Refused(f"That export is over the limit of one campaign, of {MAX_BATTLES} battles.")
    resting = sum(1 + len(each.weapons) for each in game.campaign.resting) if game.campaign else 0
    if (
        resting + sum(len(each.counters) for each in (game, *game.later)) > 2 * MAX_COUNTERS
        or len(game.types) > MAX_COUNTERS
    ):
        raise Refused(f"That export is over the limit of {MAX_COUNTERS:,} counters and types.")
    try:
        fault = next(_faults(game), None)
    except KeyError as missing:
        fault = f"it refers to {quoted(tidy(str(missing.args[0])))}, which it does not hold"
    if fault:
        raise Refused(f"That export has been altered or damaged: {fault}.")
    check_script(game)
    for battle in game.later:
        check_position(battle)


def _faults(game: Game) -> Iterator[str]:
    if not _sane(to_data(game)):
        yield "it holds text or numbers that no game could"
    if game.saved_at and (game.saved_at[0] < 1 or game.saved_at[2] == "setup"):
        yield "its turn is wrong"
    if not _sound_sheets(game):
        yield "its boards are wrong"
    if not _sound_ground(game):
        yield "its terrain is wrong"
    if not _sound_fires(game):
        yield "its fires are wrong"
    for name, type in game.types.items():
        if name != type.name or not _sound_type(type):
            yield f"the figures of {quoted(name)} are wrong"
    for serial, counter in game.counters.items():
        if serial != counter.serial or not _sound(game, counter):
            yield f"counter {quoted(tidy(counter.name))} is wrong"
        elif any(
            other is not counter and (other.side == counter.side or not other.hidden or not counter.hidden)
            for other in game.called(counter.name)
        ):
            yield f"two of its counters are called {counter.name}"
    yield from faults_of_the_card(game)
    for work in game.work:
        supply, *vehicle = (game.counters[serial] for serial in work.parties)
        receivers = [] if work.job == "offload" else ["vehicle"]
        if not (isinstance(supply, Supply) and supply.supply) or [each.kind for each in vehicle] != receivers:
            yield "one of its clocks is wrong"
    if len(game.decisions) > 2 or not check_shelved(game):
        yield "what it waits for is wrong"
    if game.scenario and game.scenario.winner and not game.scenario.outcome:
        yield "it has a winner, and is not decided"
    if (game.campaign or game.later) and not _sound_campaign(game):
        yield "its campaign is wrong"
    if not _sound_plot(game):
        yield "its plot is wrong"
    for side, orders in game.secret_orders.items():
        for watch in orders.watches.values():
            own = [each for each in game.numbered(watch.firers) if each.side == side]
            if not (own and all(_on_map(game, Location.named(name).hex) for name in watch.hexes)):
                yield "one of its watches is wrong"


def _sound_plot(game: Game) -> bool:
    orders = game.plot.all_orders
    if game.orders_of(game.defender).plot.all_orders:
        return False
    if len(orders) > MOST_PLOTTED + 2 or (
        game.phase != "MPh" and ((orders and not game.battle) or game.waits_on_a_step)
    ):
        return False
    try:
        commands = [parse(order.command).command for order in orders]
    except Refused:
        return False
    if not all(_on_map(game, hex) for order in orders for hex in order.failed_smoke):
        return False
    faces = {face for order in orders for face in order.faces}
    return all(issubclass(each, Action) and each.can_be_plotted for each in commands) and faces <= set(range(1, 7))


def _sound_campaign(game: Game) -> bool:
    campaign, scenario = game.campaign, game.scenario
    if not campaign or not scenario or not scenario.two_sided or len(campaign.results) + len(game.later) > MAX_BATTLES:
        return False
    last = campaign.results[-1].winner if campaign.results else None
    return (
        (not scenario.outcome or (last is not None and last == scenario.winner))
        and all(map(_yet_to_begin, game.later))
        and all(map(_sound_survivor, campaign.resting))
    )


def _yet_to_begin(battle: Game) -> bool:
    scenario = battle.scenario
    untouched = battle.phase == "setup" and not (battle.decisions or battle.ended or battle.opened)
    if not (untouched and scenario and scenario.two_sided and not scenario.outcome):
        return False
    return all(isinstance(each, Veteran) for each in battle.counters.values() if each.role in scenario.veterans)


def _sound_survivor(survivor: Survivor) -> bool:
    unit, counters = survivor.unit, (survivor.unit, *survivor.weapons)
    everyone = frozenset(SIDES)
    by_serial: dict[int, AnyCounter] = {each.serial: each for each in counters}
    alone = Game(counters=by_serial, placed=len(counters), has_hidden=everyone, has_concealed=everyone)
    held = all(weapon.holder == unit.serial for weapon in survivor.weapons)
    return held and unit.markers <= LASTING and all(each.hex == OFF and _sound(alone, each) for each in counters)


def _sane(value: Any) -> bool:
    if isinstance(value, dict):
        return all(map(_sane, [*value, *value.values()]))
    if isinstance(value, list | tuple):
        return all(map(_sane, value))
    if isinstance(value, str):
        return len(value) <= MAX_TEXT and all(tidy(line) == line for line in value.split("\n"))
    return value is None or abs(value) <= MAX_NUMBER


def _on_map(game: Game, hex: str) -> bool:
    return hex != OFF and game.map.read(hex) == hex


def _sound_sheets(game: Game) -> bool:
    if own := game.sheets.get(""):
        fits = own.survey.columns % 2 and own.survey.columns <= MOST_COLUMNS and own.survey.rows <= MOST_ROWS
        return bool(fits) and len(game.sheets) == 1 and not (game.boards or game.alternate_grain)
    laid = {board.name for board in game.map.boards}
    sheets = game.sheets.items()
    return len(sheets) <= MAX_SHEETS and all(
        name in laid
        and sheet.survey.name == board_name(name)
        and has_shape(name, sheet.survey.columns, sheet.survey.rows)
        for name, sheet in sheets
    )


def _sound_ground(game: Game) -> bool:
    sides = [*(tuple(name.split("-")) for name in game.hexsides), *game.barriers]
    return (
        all(_on_map(game, hex) for hex in (*game.marked_hexes, *game.levels, *game.drifting))
        and all(_on_map(game, Location.named(name).hex) for name in game.residual)
        and all(_sound_lane(game, lane) for lane in game.lanes)
        and all(0 <= place < 12 for places in game.encircling.values() for place in places)
        and all(0 <= typed.floors <= MOST_FLOORS for typed in game.buildings.values())
        and all(len(side) == 2 and game.map.adjacent(*side) for side in sides)
        and game.roadblocks == roadblocks_in_view(game)
        and set(game.terrain.values()) <= set(TERRAIN)
        and set(game.hexsides.values()) <= set(HEXSIDE_KINDS)
        and all(LOWEST - 1 <= level <= HIGHEST + 1 for level in game.levels.values())
        and game.wind_toward in (None, *range(6))
    )


def _sound_lane(game: Game, lane: FireLane) -> bool:
    mg = game.counters.get(lane.mg)
    manned = isinstance(mg, Weapon) and mg.holder == lane.user and mg.hex != OFF and not mg.hidden
    return manned and all(_on_map(game, hex) and 0 < fp <= 36 for hex, fp in lane.fp.items())


def _sound_fires(game: Game) -> bool:
    fires = game.fires
    return (
        all(0 < number <= MOST_FLAMES for number in fires.flames.values())
        and all(0 < number <= fires.flames.get(hex, 0) for hex, number in fires.new_flames.items())
        and game.blazes.isdisjoint(fires.flames)
        and game.blazes.issuperset(fires.new_blazes)
        and fires.gusts_toward in (None, *range(6))
    )


def _sound_type(type: VehicleType) -> bool:
    again = read_type(type.name, write_figures(type.known))
    return again.name == type.name and type.known.given.items() <= again.known.given.items()


def _sound(game: Game, counter: Counter) -> bool:
    return all(
        (
            ID.fullmatch(counter.name),
            not counter.hidden or counter.side in _secretive(game, counter),
            not isinstance(counter, Fortification) or sound_fortification(game, counter),
            sound_shelter(game, counter),
            not isinstance(counter, Battery) or sound_battery(game, counter),
            not isinstance(counter, Artillery) or sound_shell(game, counter),
            isinstance(counter, Dummy) == (counter.type == "dummy") and (counter.concealed or counter.type != "dummy"),
            not counter.role or ID.fullmatch(counter.role),
            0 < counter.serial <= game.placed,
            "\n" not in counter.type + counter.nation,
            all(counter.kind in marker.bearers for marker in counter.markers),
            not counter.has(Marker.HIDDEN, Marker.CONCEALED, Marker.AMMO_SUPPLY),
            counter.hex == OFF or _on_map(game, counter.hex),
            counter.floor == 0 or _has_that_floor(game, counter),
            not isinstance(counter, Armed) or _sound_armed(game, counter),
            _sound_part_of_the_hex(game, counter),
            not isinstance(counter, Weapon) or _sound_weapon(game, counter),
            not isinstance(counter, Portable | Gun) or _sound_load(game, counter),
            not isinstance(counter, Supply) or not counter.supply or _is_gun(counter.supply.gun),
        )
    )


def _secretive(game: Game, counter: Counter) -> frozenset[Side]:
    """The sides that may have such a counter out of the enemy's sight."""
    if isinstance(counter, Fortification):
        return game.has_fortified
    return game.has_concealed if counter.concealed else game.has_hidden


def _has_that_floor(game: Game, counter: Counter) -> bool:
    """Whether the counter's floor exists. One from a saved game may be waiting for its board."""
    waiting = game.phase == "setup" and not game.battle and counter.hex != OFF and 0 < counter.floor <= MOST_FLOORS
    grounded = isinstance(counter, Armed) and not isinstance(counter, Gun)  # B23.93
    return not grounded and (waiting or counter.location in locations_of(game.ground, counter.hex))


def _sound_part_of_the_hex(game: Game, counter: Counter) -> bool:
    """Whether only Infantry has a Crest, and that and any Bypass on foot are along sides of the hex."""
    if not isinstance(counter, Infantry):
        return not counter.crest
    way = counter.activity.bypass
    if way and not (way.sides and all(_are_neighbours(game, way.hex, each) for each in way.sides)):
        return False
    return not counter.crest or _are_neighbours(game, counter.hex, counter.crest)


def _are_neighbours(game: Game, hex: str, other: str) -> bool:
    return _on_map(game, hex) and _on_map(game, other) and game.map.adjacent(hex, other)


def _sound_armed(game: Game, armed: Armed) -> bool:
    did = armed.activity
    return (
        _sound_type(armed.figures)
        and isinstance(armed, Gun) == armed.figures.towed
        and (not armed.acquired or _on_map(game, armed.acquired.hex))
        and all(isinstance(game.counters[serial], Wreck) for serial in did.pushing)
        and all(game.counters[serial] for serial in did.supplies)
        and all(each.hex == OFF or _on_map(game, each.hex) for each in did.departures)
        and _sound_tow(game, armed)
        and (not isinstance(armed, Vehicle) or armed.leader in (None, *GRADES))
        and all(_on_map(game, each.hex) for each in (armed.sa_acquired, armed.sighted) if each)
        and (not isinstance(armed, VehicleOrWreck) or not armed.hd_counter or _sound_hd_counter(game, armed.hd_counter))
        and {armed.vca, armed.tca} <= {None, *range(6)}
        and not (isinstance(armed, VehicleOrWreck) and armed.bypass and not game.map.adjacent(armed.hex, armed.bypass))
    )


def _sound_tow(game: Game, armed: Armed) -> bool:
    """Whether a Gun in tow and its vehicle name each other, and are together."""
    if isinstance(armed, Gun) and armed.tow:
        vehicle = game.counters[armed.tow]
        return game.towed_by(vehicle) == armed and (vehicle.hex, vehicle.hidden) == (armed.hex, armed.hidden)
    gun = game.towed_by(armed)
    return not (isinstance(armed, Vehicle) and armed.towing) or bool(gun and gun.tow == armed.serial)


def _sound_hd_counter(game: Game, hd_counter: HdCounter) -> bool:
    return all(_on_map(game, hex) for hex in (hd_counter.hex, *hd_counter.lower))


def _sound_prisoner(game: Game, prisoner: Prisoner) -> bool:
    guard = game.counters[prisoner.holder or 0]
    guarded = isinstance(guard, Infantry) and guard.side != prisoner.side and guard.location == prisoner.location
    return guarded and prisoner.type in PERSONNEL and bool(rating_of(prisoner, game.battle) or not prisoner.strength)


def _sound_weapon(game: Game, weapon: Weapon) -> bool:
    hexes = [each.hex for each in (weapon.acquired, weapon.placement, weapon.sighted) if each]
    return (
        all(_on_map(game, hex) for hex in hexes)
        and not (weapon.placement and (weapon.holder or weapon.hex == OFF))
        and (not weapon.mortar or _is_gun(weapon.mortar.gun))
    )


def _sound_load(game: Game, load: Portable | Gun) -> bool:
    if isinstance(load, Prisoner):
        return _sound_prisoner(game, load)
    if isinstance(load, Infantry) and load.charging and not _on_map(game, load.charging.hex):
        return False
    if isinstance(load, Infantry) and not (
        load.type in PERSONNEL and (load.activity.left or load.serial) in game.counters
    ):
        return False
    if isinstance(load, Infantry) and load.strength and not rating_of(load, game.battle):
        return False
    if isinstance(load, Infantry) and load.leader not in (None, *GRADES):
        return False
    if not load.holder:
        return True
    holder = game.counters[load.holder]
    fit = isinstance(holder, Vehicle if isinstance(load, Infantry) else Infantry)
    in_tow = isinstance(load, Gun) and bool(load.tow)  # It shares the "?" of its vehicle, and not of its crew.
    return fit and holder.side == load.side and (in_tow or holder.hidden == load.hidden)


def _is_gun(word: str) -> bool:
    return word[:1].isdigit() and read_figure("gun", word) == word
