"""The part of a position that is its ground and its weather."""

from collections.abc import Iterable
from functools import cached_property
from typing import Literal
from weakref import WeakValueDictionary

from msgspec import Struct

from rules.board.ground import Ground
from rules.board.layout import OFF, Hex, Map, hexside, lay_out, single_board
from rules.board.location import Location, TypedBuilding
from rules.board.sheet import Sheet
from rules.board.terrain import OPEN_GROUND, USUAL_DATE, Season, Terrain
from rules.core.dates import Month
from rules.core.sides import Side
from rules.engine.fires import Fires

Conditions = Literal["snow", "mud", "wet", "moist", "moderate", "dry", "very-dry"]

# Positions with the same ground share one Ground, so that what has been worked out of it outlasts each change.
_GROUNDS: WeakValueDictionary[object, Ground] = WeakValueDictionary()


class SmokeCounter(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    hex: Hex
    side: Side
    wp: bool = False
    dispersed: bool = False
    grenade: bool = False  # The smoke lasts only for this MPh, and is as thin as Dispersed smoke (A24.11).
    floor: int = 0  # Only a grenade's smoke can begin upstairs.

    @property
    def hindrance(self) -> int:
        """The smoke's Hindrance DRM (A24.5)."""
        return 3 - self.wp - (self.dispersed or self.grenade)


class Battlefield(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, dict=True):
    date: Month | None = None
    boards: str = ""
    alternate_grain: bool = False
    playable: frozenset[Hex] = frozenset()  # If a card lists any hexes here, all the others are off the map.
    wind: Literal["none", "breeze", "heavy"] = "none"
    wind_toward: int | None = None  # The wind blows towards this hexside.
    conditions: Conditions = "moderate"
    # The sheets are keyed by board. Each is stored by its digest, apart from the position.
    sheets: dict[str, Sheet] = {}
    terrain: dict[Hex, str] = {}  # The players have typed this field and the next three. See `Ground`.
    levels: dict[Hex, int] = {}
    hexsides: dict[str, str] = {}
    buildings: dict[Hex, TypedBuilding] = {}
    barriers: frozenset[tuple[Hex, Hex]] = frozenset()
    roadblocks: frozenset[str] = frozenset()  # These hexsides have a roadblock that is in view, and so a wall (B29.2).
    trail_breaks: dict[Hex, tuple[tuple[Hex, Hex], ...]] = {}  # Each has the two hexes that it joins (B13.421).
    blazes: frozenset[str] = frozenset()  # A terrain Blaze is kept by the name of its Location.
    drifting: frozenset[Hex] = frozenset()  # The smoke of the fires here has drifted downwind.
    fires: Fires = Fires()
    smoke: tuple[SmokeCounter, ...] = ()

    @cached_property
    def map(self) -> Map:
        if own := self.sheets.get(""):
            return single_board(own.survey.columns, own.survey.rows).cut_to(self.playable)
        return lay_out(self.boards, self.alternate_grain).cut_to(self.playable)

    @cached_property
    def battle(self) -> bool:
        """Whether the bot knows the ground of every board.

        If not, the game is on an own board, and the players answer for the ground.
        """
        return bool(self.sheets) and all(board.name in self.sheets for board in self.map.boards)

    @property
    def month(self) -> Month | None:
        """The date that the rules go by. A battle that has been given none takes the usual one."""
        return self.date or (USUAL_DATE if self.battle else None)

    @cached_property
    def ground(self) -> Ground:
        sheets, season = self.sheets if self.battle else {}, Season((self.date or USUAL_DATE)[1])
        parts = sheets, self.terrain, self.levels, self.hexsides, self.buildings
        key = self.map, season, self.roadblocks, *(tuple(each.items()) for each in parts)
        return _GROUNDS.get(key) or _GROUNDS.setdefault(key, Ground(self.map, *parts, season, self.roadblocks))

    @property
    def marked_hexes(self) -> list[Hex]:
        """The hexes of which the players have said something."""
        sides = [*(name.split("-") for name in self.hexsides), *sorted(self.barriers)]
        return [
            *self.terrain,
            *self.buildings,
            *(Location.named(name).hex for name in (*sorted(self.blazes), *self.fires.flames)),
            *(each.hex for each in self.smoke),
            *(hex for side in sides for hex in side),
        ]

    def terrain_at(self, hex: Hex) -> Terrain:
        return OPEN_GROUND if hex == OFF else self.ground.terrain(self.map.point(hex))

    def barred(self, hex: Hex, other: Hex) -> bool:
        """Whether Infantry cannot advance across the side that two hexes share."""
        if OFF in (hex, other) or not self.map.adjacent(hex, other):
            return False
        ends = self.map.point(hex), self.map.point(other)
        wet = any(each.bridge or each.name in ("water", "marsh") for each in map(self.ground.terrain, ends))
        if self.battle and wet and not self.ground.road(*ends):
            return True
        return hexside(hex, other) in self.barriers or self.ground.hexside(*ends).border == "cliff"

    def in_map_order(self, locations: Iterable[Location]) -> list[Location]:
        """The Locations by column, row and floor."""
        return sorted(locations, key=lambda location: (self.map.point(location.hex), location))
