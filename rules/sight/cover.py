"""D10.3: the cover that wrecks and AFV give, beside that of the ground."""

from typing import Annotated

from rules.board.buildings import across_a_factory
from rules.board.crests import crest_front
from rules.board.geometry import Point
from rules.board.layout import Hex
from rules.board.location import Location
from rules.board.shelter import NO_TEM, along_a_road, entered_by, height_advantage, hex_tem, hexside_tem, overlooked
from rules.board.terrain import TERRAIN
from rules.core.lines import Line
from rules.core.modifiers import Modifier, total
from rules.core.text import bold, code, plural
from rules.engine.command import Answer, Question
from rules.engine.game import Game
from rules.engine.options import CounterOrLocation, Flag, LocationName, Scope
from rules.fortifications.protection import ENTRENCHED, entrenchment_tem, pillbox_tem, strengthened
from rules.sight.asking import on_the_map
from rules.sight.corners import corner_of, crest_of, in_bypass, levels_up, skirting_of
from rules.sight.line import Sight, at_rest
from rules.sight.notices import shot_notices
from rules.sight.walls import corner_fired_at, has_wall_advantage, holds_the_wall
from rules.units.counters import Counter, Gun, Infantry, Placeholder, Unit, VehicleOrWreck, Wreck, is_moving
from rules.units.markers import Marker
from rules.units.places import Locatable, hex_of, location_of

EMPLACEMENT = Modifier(+2, "its emplacement", "C11.2")


def tem(game: Game, target: Locatable, firer: Locatable | None) -> Modifier:
    """The TEM of what is in the hex. A bare hex stands for Infantry there to which no AFV is friendly.

    Residual FP has no `firer`.
    """
    hex, from_ = hex_of(target), location_of(firer) if firer else None
    if pillbox := pillbox_tem(game, target, from_.hex if from_ else None):
        return pillbox
    if game.battle and isinstance(target, VehicleOrWreck | Placeholder) and target.bypass:  # D2.38
        return NO_TEM
    if firer and corner_of(game, target):  # B23.31
        return NO_TEM
    if firer and (way := skirting_of(game, target)):  # A4.34
        return (
            Modifier(TERRAIN["woods"].tem, "the woods", "A4.31")
            if way.in_woods
            else wreck_or_afv_tem(game, target, firer)
        )
    if firer and has_wall_advantage(game, target):  # B9.31
        return EMPLACEMENT if _is_emplaced(game, target) else wreck_or_afv_tem(game, target, firer)
    here, origin = game.map.point(hex), game.map.point(from_.hex) if from_ else None
    on_a_woods_road = isinstance(target, VehicleOrWreck) and not target.off_road and game.terrain_at(hex).woods
    if game.battle and on_a_woods_road and origin and origin != here and along_a_road(game.ground, here, origin):
        return NO_TEM  # B13.31
    origin = origin or _came_through_the_factory(game, target)
    terrain = hex_tem(game.ground, here, origin, _on_foot(target), from_.floor if from_ else 0)
    terrain = strengthened(game, location_of(target), terrain)
    if (dug := _entrenchment_from(game, target, firer)) and dug.value > terrain.value:
        return dug
    if _is_emplaced(game, target) and terrain.value < EMPLACEMENT.value:
        return EMPLACEMENT
    return terrain if terrain.value else wreck_or_afv_tem(game, target, firer)


def _entrenchment_from(game: Game, target: Locatable, firer: Locatable | None) -> Modifier | None:
    """The TEM of a foxhole or trench, which is less to a firer who looks down into it (B9.33)."""
    if not (dug := entrenchment_tem(game, target)) or not firer:
        return dug
    ends = game.map.point(hex_of(target)), game.map.point(hex_of(firer))
    if not (lessened := overlooked(game.ground, *ends, levels_up(game, firer))):
        return dug
    return Modifier(max(dug.value - lessened, 0), f"{dug.why}, from above", "B27.3 B9.33")


def tem_from_above(game: Game, target: Locatable) -> Modifier | None:
    """The TEM of a building against Indirect Fire, with +1 for each floor overhead (B23.32, B23.741).

    Out of doors there is none.
    """
    location = location_of(target)
    if not (game.battle and game.terrain_at(location.hex).roofed) or corner_of(game, target):
        return None
    cover = NO_TEM if in_bypass(game, target) or has_wall_advantage(game, target) else tem(game, location, None)
    if not (above := game.ground.upper_floors(game.map.point(location.hex)) - location.floor) or not cover.value:
        return cover
    return Modifier(cover.value + above, f"{cover.why}, with {plural(above, 'floor')} overhead", "B23.32")


def _is_emplaced(game: Game, target: Locatable) -> bool:
    """Whether the target is an Emplaced Gun, or whoever mans one. A squad is too many for the pit (C11.2)."""
    gun = game.gun_of(target) if isinstance(target, Infantry) else target
    return isinstance(gun, Gun) and bool(gun.has(Marker.EMPLACED)) and game.holder_or_self(gun).type != "squad"


def wreck_or_afv_tem(game: Game, target: Locatable, firer: Locatable | None) -> Modifier:
    """The TEM that Infantry has from a wreck or an AFV in its hex (D9.3)."""
    unit = target if isinstance(target, Infantry) else None
    if _on_foot(target) and not (firer and hex_of(firer) == hex_of(target)):
        for vehicle in game.at(location_of(target), VehicleOrWreck):
            if not _shields(vehicle, unit) or (
                has_wall_advantage(game, unit) and not has_wall_advantage(game, vehicle)
            ):
                continue
            if at_rest(game, vehicle) or (unit and unit.activity.left == vehicle.serial):
                return Modifier(+1, str(vehicle), "D9.3")
            if unit and _moved_with(game, unit, vehicle):
                return Modifier(+1, f"{vehicle}, with which it moved", "D9.3 D9.31")
    return NO_TEM


def tem_against_fire(game: Game, target: Locatable, firer: Locatable) -> Modifier:
    """The best of the hex's TEM, a wall's or hedge's, a Crest's and Height Advantage. None of them adds to another."""
    if location_of(target).floor or location_of(target).pillbox:
        return tem(game, target, firer)
    ends = game.map.point(hex_of(target)), game.map.point(hex_of(firer))
    above = levels_up(game, firer) - levels_up(game, target)
    height = height_advantage(game.ground, *ends, _came_from(game, target), above) if ends[0] != ends[1] else NO_TEM
    covers = tem(game, target, firer), wall_tem(game, target, firer), _crest_tem(game, target, firer), height
    return max(covers, key=lambda each: each.value)


def wall_tem(game: Game, target: Locatable, firer: Locatable) -> Modifier:
    """The TEM of a wall or hedge. Passengers have none, nor has anyone against Wall Advantage (B9.3, B9.31)."""
    if (isinstance(target, Infantry) and target.aboard) or holds_the_wall(game, firer, target):
        return NO_TEM
    ends, moving = (game.map.point(hex_of(target)), game.map.point(hex_of(firer))), bool(_came_from(game, target))
    return hexside_tem(game.ground, *ends, moving, levels_up(game, firer), corner_fired_at(game, firer, target))


def in_front_of_the_crest(game: Game, unit: Locatable, hex: Hex) -> bool:
    """Whether a line between a unit in Crest status and a hex crosses one of its protected hexsides (B20.91)."""
    if not (faced := crest_of(game, unit)):
        return False
    point = game.map.point
    front = crest_front(game.ground, point(hex_of(unit)), point(faced))
    return any(each in front for each in entered_by(point(hex_of(unit)), point(hex)))


def _crest_tem(game: Game, target: Locatable, firer: Locatable) -> Modifier:
    """The TEM of Crest status, against fire from its front by those who cannot see into the depression (B20.92)."""
    if not isinstance(target, Infantry) or not target.crest or target.activity.leaving_crest:
        return NO_TEM
    covered = in_front_of_the_crest(game, target, hex_of(firer)) and Sight(game, firer, target.location).block
    return Modifier(ENTRENCHED, "the Crest", "B20.92") if covered else NO_TEM


def _came_from(game: Game, target: Locatable) -> Point | None:
    """The hex that a target of First Fire has just left."""
    if game.phase != "MPh" or not isinstance(target, Unit) or not is_moving(target):
        return None
    path = target.path
    return game.map.point(path[-2]) if len(path) > 1 and game.map.adjacent(path[-2], target.hex) else None


def _came_through_the_factory(game: Game, target: Locatable) -> Point | None:
    """The target's hex, if it has just entered that from within a factory. Residual FP is then at +1 (B23.741)."""
    left, here = _came_from(game, target), game.map.point(hex_of(target))
    return here if left and across_a_factory(game.ground, left, here) else None


def sight_for_cover(game: Game, firer: Locatable, target: Locatable, fire_lane: bool = False) -> Sight:
    """The line of sight that cover is judged along.

    On an own board the players add the terrain along the line themselves.
    """
    return Sight(game, firer, target, fire_lane, counts_terrain=game.battle)


def _on_foot(target: Locatable) -> bool:
    if not isinstance(target, Counter):
        return True
    return isinstance(target, Infantry) and target.type != "cavalry" and not target.aboard


def _shields(vehicle: VehicleOrWreck, unit: Infantry | None) -> bool:
    if isinstance(vehicle, Wreck):
        return not vehicle.has(Marker.BURNING)
    return vehicle.armored and bool(vehicle.has(Marker.ABANDONED) or (unit and unit.side == vehicle.side))


def _moved_with(game: Game, unit: Infantry, afv: VehicleOrWreck) -> bool:
    """Whether the unit began its MPh with the AFV, and has kept to the AFV's path (D9.31).

    In a battle they must have entered the hex as one stack, and after the MPh the AFV must be Stopped.
    """
    if game.battle:
        escort, stopped = afv.activity.escort, game.phase == "MPh" or not afv.has(Marker.MOTION)
        return bool(escort and unit.serial in escort.units and escort.hex == unit.hex) and stopped
    walked, driven = unit.activity.path, afv.path
    together = bool(walked) and walked[0] == driven[0] and set(walked) <= set(driven)
    return together and afv.armored and unit.side == afv.side


class Cover(Question, verb="cover", rules="D10.3 D9.3 D9.4 B25.2"):
    """Ask what TEM and Hindrance a shot meets.

    The TEM is the best of the terrain's, a wall's, a wreck's or AFV's, and Height Advantage. For a bare hex no AFV
    is friendly. In a battle the Hindrance is all that `los` finds. On an own board it is that of wrecks, AFV and
    smoke; other terrain, and whether both ends can see them, are yours to judge.
    """

    target: Annotated[Infantry | Location, CounterOrLocation("The Infantry fired at, or its hex")]
    from_: Annotated[Location, LocationName("The firer's hex; K5h1 is upstairs")]
    fire_lane: Annotated[bool, Flag("It is a Fire Lane")] = False

    def answer(self, scope: Scope) -> Answer:
        game, target = scope.game, self.target
        sight = sight_for_cover(game, self.from_, on_the_map(target, "D10.3"), self.fire_lane)
        cover, hindrance = tem_against_fire(game, target, self.from_), total(sight.hindrances)
        figures = f"TEM {bold(f'+{cover.value}')}, Hindrance {bold(f'+{hindrance}')}"
        lines = [
            Line(f"From {self.from_} at {target}: {bold('no line of sight') if sight.block else figures}.", ("D10.3",))
        ]
        if cover.value and not sight.block:
            lines += [Line(f"+{cover.value} TEM for {cover.why}.", cover.rules), *self._provisos(sight)]
        return Answer(
            [*lines, *sight.explained(), *shot_notices(sight)],
            {"tem": cover.value, "hindrance": hindrance, "blocked": not sight.clear},
        )

    def _provisos(self, sight: Sight) -> list[Line]:
        game, hex = sight.game, sight.target
        point = game.map.point(hex)
        if game.terrain_at(hex).bridge and not game.ground.roads_from(point):
            tell = code(f"hexside {hex} <hex> road")
            return [Line(f"Fire along its road meets no TEM. Tell me where that runs, with {tell}.")]
        return []
