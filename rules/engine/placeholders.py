"""The "?" that stands for a side's concealed counters in its enemy's view (A12.11)."""

from collections.abc import Iterable, Sequence

from rules.board.geometry import side_towards
from rules.board.layout import OFF
from rules.board.location import Location
from rules.core.sides import SIDES, Side
from rules.engine.game import Game
from rules.units.activity import IDLE_INFANTRY, InfantryActivity
from rules.units.counters import (
    Counter,
    Fortification,
    Infantry,
    Placeholder,
    Prisoner,
    Vehicle,
    VehicleOrWreck,
    holder_of,
    is_moving,
)
from rules.units.markers import Marker
from rules.units.records import Knowledge


def placeholders(game: Game, concealed: Iterable[Counter]) -> list[Placeholder]:
    """One placeholder for each side in each Location, by Location. Their serials are negative, and tell nothing."""
    stacks: dict[tuple[Location, Side], list[Counter]] = {}
    for counter in concealed:
        stacks.setdefault((counter.location, counter.side), []).append(counter)
    on_board = game.in_map_order({location for location, _ in stacks if location.hex != OFF})
    made: list[Placeholder] = []
    for location in (*on_board, Location(OFF)):
        for side in (side for side in SIDES if (location, side) in stacks):
            shared = made and made[-1].location == location  # Only a bystander sees a "?" of each side.
            boxes = [each.name for each in game.at(location, Fortification) if location.pillbox]
            name = f"?{next(iter(boxes), location)}{f'-{side}' if shared else ''}"
            made.append(_placeholder(game, stacks[location, side], name, -1 - len(made)))
    return made


def _placeholder(game: Game, stack: Sequence[Counter], name: str, serial: int) -> Placeholder:
    first = stack[0]
    shelter = game.counters.get(first.inside or 0)
    together = shelter and not shelter.hidden and all(each.inside == first.inside for each in stack)
    guards = {each.serial for each in stack}
    guarded = sum(each.holder in guards for each in game.at(first.location, Prisoner))
    straddler = _in_bypass(stack)
    return Placeholder(
        name=name,
        type="dummy",
        side=first.side,
        nation=first.side,
        hex=first.hex,
        floor=first.floor,
        in_pillbox=first.in_pillbox,
        inside=first.inside if together else None,
        crest=next((each.crest for each in stack if each.crest), None),
        bypass=straddler.bypass if straddler else None,
        clockwise=not straddler or faces_clockwise(game, straddler),
        markers=_seen_at_the_wall(game, stack),
        serial=serial,
        knowledge=Knowledge.CONCEALED,
        activity=_seen_to_do(game, stack),
        count=sum(each.count if isinstance(each, Placeholder) else 1 for each in stack) + guarded,
    )


def _in_bypass(stack: Sequence[Counter]) -> Vehicle | Placeholder | None:
    """The vehicle in Bypass, if the stack is only that and what it carries."""
    bearers = [each for each in stack if not holder_of(each)]
    return (
        bearers[0]
        if len(bearers) == 1 and isinstance(bearers[0], Vehicle | Placeholder) and bearers[0].bypass
        else None
    )


def faces_clockwise(game: Game, vehicle: VehicleOrWreck | Placeholder) -> bool:
    """Whether a vehicle in Bypass faces the clockwise end of its hexside (D2.32)."""
    if isinstance(vehicle, Placeholder):
        return vehicle.clockwise
    if vehicle.vca is None or not (vehicle.bypass and game.map.adjacent(vehicle.hex, vehicle.bypass)):
        return True
    return (vehicle.vca - side_towards(game.map.point(vehicle.hex), game.map.point(vehicle.bypass))) % 6 < 3


def _seen_at_the_wall(game: Game, stack: Sequence[Counter]) -> frozenset[Marker]:
    """The stack's Wall Advantage, where that matters. Elsewhere the lack of it would tell of a hidden foxhole."""
    if not (holder := next((each for each in stack if each.has(Marker.WALL_ADVANTAGE)), None)):
        return frozenset()
    near = (each for hex in game.map.around(holder.hex) for each in game.in_hex(hex) if not each.uses_hip)
    matters = game.terrain_at(holder.hex).tem or any(each.side != holder.side for each in near)
    return frozenset({Marker.WALL_ADVANTAGE} if matters else ())


def _seen_to_do(game: Game, stack: Sequence[Counter]) -> InfantryActivity:
    """What anyone can see of the step that the stack has just made, which is all that First Fire goes by."""
    mover = next(filter(is_moving, stack), None) if game.phase == "MPh" else None
    if isinstance(mover, Vehicle):
        return InfantryActivity(
            path=tuple(mover.path),
            departures=mover.activity.departures,
            mf_spent=mover.activity.mp_spent,
            moving=True,
            stack=mover.serial,
            crossed=mover.activity.crossed,
        )
    if not isinstance(mover, Infantry):
        advanced = any(isinstance(each, Infantry) and each.activity.advanced for each in stack)
        return InfantryActivity(advanced=True) if advanced else IDLE_INFANTRY
    did = mover.activity
    return InfantryActivity(
        path=did.path,
        departures=did.departures,
        mf_spent=did.mf_spent,
        mf_here=did.mf_here,
        moving=True,
        stack=did.stack,
        by_road=did.by_road,
        over_shellholes=did.over_shellholes,
        by_trench=did.by_trench,
        assault=did.assault,
        corner=did.corner,
        bypass=did.bypass,
        leaving_crest=did.leaving_crest,
        crossed=did.crossed,
        dash=did.dash,
        hazardous=did.hazardous,
    )
