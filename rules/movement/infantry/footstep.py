"""What a step on foot costs in a battle, and what bars it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from rules.board.buildings import across_a_factory
from rules.board.corner import Skirting
from rules.board.geometry import Point, around
from rules.board.layout import OFF, Hex
from rules.board.location import Location
from rules.board.stand_ins import building_notices, step_notices
from rules.board.terrain import BORDERS, OPEN_GROUND, Terrain, TerrainCost
from rules.core.lines import Line, left_out
from rules.core.modifiers import total
from rules.core.refusal import Refusal, forbidden, not_built
from rules.core.text import code, series
from rules.engine.game import Game
from rules.fortifications.obstacles import foxhole_cost, in_view, known_to
from rules.fortifications.strongpoints import held_against
from rules.fortifications.types import MINEFIELDS, TRENCH, WIRE
from rules.morale.traits import never_pinned
from rules.movement.costs import ablaze, extras_on_foot
from rules.movement.infantry.factories import by_a_wide_entrance
from rules.movement.infantry.rowhouses import between_rowhouses, no_way_round
from rules.movement.stacking import excess_on_entering
from rules.movement.trail_breaks import has_a_trail_from
from rules.sight.corners import corner_of, ways_out_of
from rules.units.counters import Fortification, Infantry, Unit, Vehicle
from rules.units.markers import Marker
from rules.units.personnel import MMC, PERSONNEL, SMC

STAIRS_MF = FACTORY_MF = CORNER_MF = 1.0  # B23.4, B23.742, B23.71


@dataclass(frozen=True)
class Footstep:
    """Infantry or Cavalry entering an adjacent Location in a battle."""

    game: Game
    unit: Infantry
    start: Location
    end: Location
    road: bool | None = None
    stack: Sequence[Infantry] = ()  # Given all who enter together, the step counts the cost of overstacking too.
    into: Fortification | None = None  # The step ends in this fortification, or beneath it.
    from_bypass: Skirting | None = None  # The step begins at the end of this Bypass.
    from_crest: bool = False  # The step begins at a Crest, and so on the level of the bank.
    skirting: Skirting | None = None  # The step ends in this Bypass.
    crest: Hex | None = None  # The step ends in Crest status, facing this hex.
    over_shellholes: bool = False  # The step takes any shellholes as Open Ground (B2.4).
    by_trench: ClassVar[bool] = False

    @property
    def waypoint(self) -> str:
        """The step's name in a path."""
        return str(self.end)

    def remade(self, kind: type["Footstep"], skirting: Skirting | None = None, crest: Hex | None = None) -> "Footstep":
        """The step across the same hexside, but into Bypass or to a Crest."""
        course = self.game, self.unit, self.start, self.end, self.road, self.stack
        return kind(*course, None, self.from_bypass, self.from_crest, skirting, crest)

    @property
    def origin(self) -> Hex:
        return self.start.hex

    @property
    def hex(self) -> Hex:
        return self.end.hex

    @property
    def by_stairs(self) -> bool:
        return self.start.floor != self.end.floor

    @property
    def _upstairs(self) -> bool:
        """Whether either end is on an upper floor, so that the ground outside has no part in the step."""
        return bool(self.start.floor or self.end.floor)

    @cached_property
    def round_a_corner(self) -> bool:
        """Whether the step leads from one rowhouse to the next (B23.71)."""
        return not self._by_bypass and between_rowhouses(self.game, self.origin, self.hex)

    @property
    def _by_bypass(self) -> bool:
        return bool(self.from_bypass or self.skirting)

    @property
    def goes_in(self) -> bool:
        """Whether the step takes the stack in among whoever is in a Location. Bypass does not (A12.151)."""
        return (self.start != self.end or bool(self.from_bypass)) and not self.skirting

    @property
    def corner_mf(self) -> float:
        """The MF that are yet to be paid for going out to a rowhouse's corner. Uphill doubles them (B23.721)."""
        if not self.round_a_corner or (self.start == self.unit.location and corner_of(self.game, self.unit)):
            return 0
        return CORNER_MF * (2 if self.climb > 0 else 1)

    @property
    def _in_a_factory(self) -> bool:
        return not (self._by_bypass or OFF in (self.origin, self.hex)) and across_a_factory(
            self.game.ground, *self._ends
        )

    @cached_property
    def _by_a_wide_entrance(self) -> bool:
        on_foot = self.unit.type != "cavalry" and not (self._upstairs or self.skirting)
        return on_foot and by_a_wide_entrance(self.game, self.unit.side, *self._ends)

    @cached_property
    def _ends(self) -> tuple[Point, Point]:
        """The step's two ends. One beyond the edge of the map is a point there, on a road if there is one."""
        map, ground = self.game.map, self.game.ground
        if OFF not in (self.origin, self.hex):
            return map.point(self.origin), map.point(self.hex)
        edge = map.point(self.hex if self.origin == OFF else self.origin)
        beyond = max(
            (point for point in around(edge) if not map.name(point)), key=lambda point: ground.road(edge, point)
        )
        return (beyond, edge) if self.origin == OFF else (edge, beyond)

    @property
    def by_road(self) -> bool:
        beside_it = self._by_bypass or self.from_crest or self.crest
        return self.road is not False and not (self._upstairs or beside_it) and self.game.ground.road(*self._ends)

    @property
    def terrains(self) -> list[Terrain]:
        ground, (origin, to) = self.game.ground, self._ends
        if self.by_road or self._by_a_wide_entrance:
            return [OPEN_GROUND]
        if self._upstairs:
            return [ground.terrain(to)]
        terrains = ground.underfoot(origin) if self.hex == OFF else ground.underfoot(to, origin)
        if self.over_shellholes:
            terrains = [each for each in terrains if each.name != "shellhole"] or [OPEN_GROUND]
        if self.by_path:
            return [each for each in terrains if not (each.woods or each.name == "brush")] or [OPEN_GROUND]
        return terrains

    @property
    def by_path(self) -> bool:
        """Whether the step follows a path (B13.6)."""
        ground, (origin, to) = self.game.ground, self._ends
        overgrown = any(each.woods or each.name == "brush" for each in ground.terrains(to))
        return overgrown and not self._upstairs and ground.hexside(origin, to).path

    @property
    def border(self) -> Terrain | None:
        if self._upstairs or (self.by_road and not self._blocked):
            return None
        return BORDERS.get(self.game.ground.hexside(*self._ends).border)

    @property
    def _blocked(self) -> bool:
        """Whether a roadblock lies across the way, as a wall with no gap (B29.4)."""
        return bool(self.game.roadblocks) and self.game.ground.hexside(*self._ends).roadblock

    @property
    def climb(self) -> int:
        if OFF in (self.origin, self.hex) or self._upstairs:
            return 0
        if self.from_crest or self.crest:  # B20.91
            origin, to = map(self.game.ground.level, self._ends)
            return to + bool(self.crest) - origin - self.from_crest
        return self.game.ground.climb(*self._ends)

    @property
    def mf(self) -> float:
        return self.mf_for(PERSONNEL[self.unit.type].mf)

    def mf_for(self, allotment: float) -> float:
        """The cost to a unit with so many MF."""
        return self._plain_mf(allotment) * (2 if self.breaks_out else 1)

    def _plain_mf(self, allotment: float) -> float:
        """The cost but for Encirclement. Uphill doubles the hex and its smoke, but not a wall (A4.133, B.2)."""
        if self.by_stairs or self._in_a_factory:
            return (STAIRS_MF if self.by_stairs else FACTORY_MF) + self.smoke + self.crowd
        costs = [cost for terrain in self.terrains if isinstance(cost := self._cost(terrain), float)]
        hex = (allotment if self.takes_all else self._for_the_ground(sum(costs))) + self.smoke  # A4.13
        if self.unit.type == "cavalry":
            hex += self.by_path + foxhole_cost(self.game, self.hex, "cavalry")  # B13.6, B27.43
        up, down = self._levels_between
        between = 2 * up + down  # B10.51
        border = self.border and self._cost(self.border)  # A4.131
        if self.round_a_corner:  # B23.721: uphill doubles only the way round.
            return self.corner_mf + hex + self.crowd
        return hex * (2 if self.climb > 0 else 1) + between + (border if isinstance(border, float) else 0) + self.crowd

    def _for_the_ground(self, mf: float) -> float:
        """The MF for terrain that costs so many to enter. To stop at its Crest is 1 less (B20.91)."""
        return mf - bool(self.crest)

    @property
    def breaks_out(self) -> bool:
        """Whether the step leaves an Encircled Location, which doubles its cost (A7.7)."""
        movers = self.stack or (self.unit,)
        if self.start == self.unit.location:
            return any(each.has(Marker.ENCIRCLED) and not self._is_under_way_upstairs(each) for each in movers)
        hosts = (each for each in self.game.stack(self.start) if each.has(Marker.ENCIRCLED) and not each.hidden)
        joins = any(each.side == self.unit.side and all(each.serial != own.serial for own in movers) for each in hosts)
        return joins and not all(map(never_pinned, movers))

    def _is_under_way_upstairs(self, unit: Infantry) -> bool:
        """Whether a unit that has no way down has paid for its first Location of this MPh already (A7.72)."""
        return unit.cut_off and unit.activity.relocated and self.game.phase == "MPh"

    @property
    def _levels_between(self) -> tuple[int, int]:
        if self.from_crest or self.crest:
            return max(self.climb - 1, 0), max(-self.climb - 1, 0)
        level = self._upstairs or OFF in (self.origin, self.hex)
        return (0, 0) if level else self.game.ground.levels_between(*self._ends)

    @property
    def crowd(self) -> int:
        return excess_on_entering(self.game, self.end, self.stack) if self.stack else 0

    @property
    def takes_all(self) -> bool:
        return "all" in map(self._cost, self.terrains)

    @property
    def smoke(self) -> int:
        return total(extras_on_foot(self.game, self.end))

    @property
    def earns_road_bonus(self) -> bool:
        """Whether the step counts towards the road bonus. B3.4. The road of a graveyard earns none (B18.42)."""
        in_a_graveyard = self.game.ground.terrain(self._ends[1]).name == "graveyard"
        hindered = self.smoke or self._blocked or in_view(self.game, self.hex, WIRE, *MINEFIELDS)
        return self.by_road and not hindered and not in_a_graveyard and self.unit.type != "cavalry"

    @property
    def reasons(self) -> list[tuple[str, str]]:
        named = [each for each in (*self.terrains, self.border) if each and each.name not in ("open", "road")]
        named = [] if self.by_stairs or self._in_a_factory else named
        others = (
            ("stairs", "B23.4", self.by_stairs),
            ("within the factory", "B23.742", self._in_a_factory),
            ("by the factory's wide entrance", "B23.742", self._by_a_wide_entrance),
            ("round the rowhouse wall", "B23.71", self.corner_mf),
            ("shellholes taken as Open Ground", "B2.4", self.over_shellholes),
            ("path", "B13.6", self.by_path),
            ("only as far as the Crest", "B20.91", self.crest),
            ("a level between", "B10.51", any(self._levels_between)),
            ("uphill", "B10.4", self.climb > 0),
            ("smoke", "A24.7", self.smoke),
            ("overstacked", "A5.11", self.crowd),
            ("doubled for being Encircled", "A7.7", self.breaks_out),
        )
        return [(str(each), each.rule) for each in named] + [(why, rule) for why, rule, applies in others if applies]

    def refusals(self) -> Iterator[Refusal]:
        by_hand = f"Settle it yourselves, and {code('put')} {self.unit} there."
        yield from no_way_round(self.game, self.unit, self.start, self.end)
        if self.from_bypass and self.hex not in (ways := ways_out_of(self.game, self.from_bypass)):
            instead = f"It may also go on round, or enter the obstacle in {self.origin}."
            yield forbidden(f"From its Bypass {self.unit} can leave only for {series(ways, 'or')}. {instead}", "A4.31")
        yield from held_against(self.game, self.end, self.unit)
        if self.unit.type == "cavalry" and (wire := known_to(self.game, self.unit.side, self.hex, WIRE)):
            yield forbidden(f"{wire} keeps Cavalry out of {self.hex}.", "B26.42")
        for terrain in self.terrains:
            if self._cost(terrain) == "no" and (really := self.game.ground.plot(self._ends[1]).really):
                yield not_built(
                    f"walking into {really}",
                    f"If the rules allow it, give your own {code('mp:')}.",
                    "B.1",
                    waivable=True,
                )
            elif terrain.bridge:
                yield not_built(
                    "the ground beneath a bridge",
                    f"Only its road leads onto it. {by_hand}",
                    "B6",
                    "B6.4",
                    waivable=True,
                )
            elif self._cost(terrain) == "no" or (terrain.name, self.game.phase) == ("marsh", "APh"):  # B16.4, B21.4
                yield forbidden(f"{self.unit} cannot enter the {terrain} in {self.hex} that way.", terrain.rule)
        if self.border and self._cost(self.border) == "no":
            cliff = f"the cliff from {self.origin} to {self.hex}"
            if self.game.phase == "MPh" and self.unit.type != "cavalry":
                yield not_built(f"Climbing {cliff}", by_hand, "B11", "B11.4", waivable=True)
            else:
                yield forbidden(f"{self.unit} cannot walk across {cliff}.", "B11")
        if not self.by_road and self.game.terrain_at(self.origin).bridge and not self.game.ground.road(*self._ends):
            yield forbidden(f"{self.unit} can leave the bridge in {self.origin} only by the road.", "B6")

    def notices(self) -> Iterator[Line]:
        """The notices of ground rules that the bot leaves out, and that could change this step."""
        ground, (origin, to) = self.game.ground, self._ends
        yield from step_notices(ground, origin, to, driving=False, by_road=self.by_road)
        yield from building_notices(ground, origin, to)
        if not self.by_road and has_a_trail_from(self.game, self.origin, self.hex):
            text = f"Infantry may follow the Trail Break into {self.hex} for 1½ MF, at -1 against First Fire."
            yield left_out(f"{text} Give those with {code('mp:')} and {code('drm:')}.", "B13.4212")
        if self.climb and in_view(self.game, self.hex if self.climb > 0 else self.origin, TRENCH):
            text = "Infantry may pass straight between its own trench and lower ground, with no step in the open."
            yield left_out(f"{text} Give that cost with {code('mp:')}.", "B27.6")

    def _cost(self, terrain: Terrain) -> TerrainCost:
        return cost_on_foot(self.unit, terrain)


def enemies_barring(game: Game, location: Location, unit: Infantry) -> list[Unit]:
    """The enemies that keep Infantry out of the hex in the MPh (A4.14).

    Prisoners, the Disrupted and empty vehicles do not.
    """
    return [
        each
        for each in game.stack(location)
        if isinstance(each, Unit) and each.side != unit.side
        if not each.has(Marker.ABANDONED, Marker.UNARMED, Marker.DISRUPTED)
        if not (isinstance(each, Vehicle) and each.figures.known.cs_kind == "passengers" and not game.passengers(each))
    ]


def kept_out(step: Footstep, *, terrain: bool = True) -> Iterator[Refusal]:
    """Every reason against a step in the MPh that both sides can see."""
    yield from ablaze(step.game, step.end)
    yield from step.refusals() if terrain else ()
    seen = [each for each in enemies_barring(step.game, step.end, step.unit) if not each.hidden]
    if not seen or (step.start == step.end and not step.from_bypass) or step.end.pillbox:  # B27.44, B30.44
        return
    if step.unit.has(Marker.BERSERK):  # A15.432
        return
    if step.skirting:
        yield forbidden(f"{step.end} holds {series(seen)}, so its obstacle cannot be Bypassed.", "A4.3")
    elif not seen[1:] and seen[0].type in SMC and any(unit.type in MMC for unit in step.stack):
        instead = f"Roll its NTC with {code('check <id> tc')}, and give this move by {code('ruling')} at twice the MF."
        yield not_built(f"Infantry OVR, as of {seen[0]},", instead, "A4.14", "A4.15", waivable=True)
    else:
        yield forbidden(f"{step.end} holds {series(seen)}. Infantry enters an enemy's hex only by advancing.", "A4.14")


def cost_on_foot(unit: Infantry, terrain: Terrain) -> TerrainCost:
    """The chart's cost of the terrain for the unit. Cavalry has a column of its own (A13.3)."""
    return terrain.costs["cavalry" if unit.type == "cavalry" else "infantry"]
