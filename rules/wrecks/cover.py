"""D10.3: the cover and Hindrance of wrecks, AFV and smoke."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from rules.board import geometry
from rules.board.layout import OFF, Hex
from rules.board.terrain import TERRAIN
from rules.core.refusal import Refused, impossible
from rules.core.text import bold, series
from rules.engine.command import Answer, Question
from rules.engine.game import Game
from rules.engine.options import CounterOrHex, Flag, HexName, Scope
from rules.engine.play import Line
from rules.units.counters import Counter

BLOCKING_HINDRANCE = 6  # B.10


class Modifier(NamedTuple):
    drm: int
    cause: str
    rules: tuple[str, ...] = ()


def at_rest(game: Game, hulk: Counter) -> bool:
    """Whether a vehicle or wreck is still enough to hide behind (D9.3, D9.4)."""
    did = hulk.activity
    moved = did.was_in_motion or any(stop.hex != hulk.hex for stop in did.trail)
    return not (hulk.has("dug-in", "motion") or (moved and game.phase in ("MPh", "DFPh", "AFPh")))


def terrain_tem(game: Game, hex: Hex, *, infantry: bool) -> int:
    terrain = game.terrain_at(hex)
    return TERRAIN[terrain].tem if infantry or terrain != "shellhole" else 0


def tem(game: Game, target: Counter | Hex, firer: Hex) -> Modifier:
    """A bare hex stands for Infantry there to which no AFV is friendly."""
    unit = target if isinstance(target, Counter) else None
    hex = target.hex if isinstance(target, Counter) else target
    on_foot = not unit or (unit.kind == "infantry" and unit.type != "cavalry" and not unit.holder)
    if drm := terrain_tem(game, hex, infantry=on_foot):
        return Modifier(drm, f"the {game.terrain_at(hex)}", ("D9.3",))
    for hulk in game.at(hex, "vehicle", "wreck") if on_foot and firer != hex else ():
        if hulk.kind == "wreck":
            shields = not hulk.has("burning")
        else:
            shields = hulk.armored and bool(hulk.has("abandoned") or (unit and unit.side == hulk.side))
        if shields and (at_rest(game, hulk) or (unit and unit.activity.left == hulk.id)):
            return Modifier(1, str(hulk), ("D9.3",))
    return Modifier(0, "")


@dataclass(frozen=True)
class Sight:
    """A line of sight, from one hex's centre to another's."""

    game: Game
    firer: Hex
    target: Hex
    fire_lane: bool = False

    @property
    def clear_air(self) -> bool:
        return self.fire_lane or self.game.wind == "heavy"

    def hindrances(self) -> list[Modifier]:
        """The worst at each range (A6.7), nearest first."""
        game, worst = self.game, dict[int, list[Modifier]]()
        for hex in sorted((game.stacks.keys() | game.blazes) - {OFF}):
            at_an_end = hex in (self.firer, self.target)
            if at_an_end or geometry.touches_hex(*self._ends, game.map.point(hex)):
                here = [each for each in (self._smoke(hex), None if at_an_end else self._hulks(hex)) if each]
                range = game.map.range(self.firer, hex)
                worst[range] = max(worst.get(range, []), here, key=total)
        return [modifier for range in sorted(worst) for modifier in worst[range]]

    @property
    def _ends(self) -> tuple[geometry.Point, geometry.Point]:
        return self.game.map.point(self.firer), self.game.map.point(self.target)

    def _smoke(self, hex: Hex) -> Modifier | None:
        fires = sum(bool(wreck.has("burning")) for wreck in self.game.at(hex, "wreck"))
        smoke = min(3, 2 * fires + 3 * (hex in self.game.blazes))
        if not smoke or self.clear_air:
            return None
        if hex == self.firer:
            return Modifier(smoke + 1, f"firing from the smoke in {hex}", ("B25.2",))
        return Modifier(smoke, f"smoke in {hex}", ("B25.2",))

    def _hulks(self, hex: Hex) -> Modifier | None:
        point = self.game.map.point
        hulks = [
            hulk
            for hulk in self.game.at(hex, "vehicle", "wreck")
            if (hulk.kind == "wreck" or hulk.armored)
            and (self.clear_air or not hulk.has("burning"))
            and at_rest(self.game, hulk)
            and (not hulk.bypass or geometry.touches_hexside(*self._ends, point(hex), point(hulk.bypass)))
        ]
        why = ["A9.22" if self.fire_lane else "B25.63"] * any(hulk.has("burning") for hulk in hulks)
        return Modifier(1, f"{series(hulks)} in {hex}", ("D9.4", *why)) if hulks else None


def total(modifiers: list[Modifier]) -> int:
    return sum(modifier.drm for modifier in modifiers)


class Cover(Question, verb="cover", rules="D10.3 D9.3 D9.4 B25.2"):
    """Ask what TEM and Hindrance a shot meets.

    The TEM is the terrain's or a wreck's or AFV's. The Hindrance is that of wrecks, AFV and smoke along the
    line; other terrain, and whether both ends can see them, are yours to judge. For a bare hex no AFV is friendly.
    """

    target: Annotated[Counter | Hex, CounterOrHex("The Infantry fired at, or its hex", ("infantry",))]
    from_: Annotated[Hex, HexName("The firer's hex")]
    fire_lane: Annotated[bool, Flag("It is a Fire Lane")] = False

    def answer(self, scope: Scope) -> Answer:
        game, target = scope.game, self.target
        hex = target.hex if isinstance(target, Counter) else target
        if hex == OFF:
            raise Refused(impossible("The target must be on the map.", "D10.3"))
        cover, hindrances = (
            tem(game, target, self.from_),
            Sight(game, self.from_, hex, self.fire_lane).hindrances(),
        )
        hindrance, blocked = total(hindrances), total(hindrances) >= BLOCKING_HINDRANCE
        headline = f"From {self.from_} at {target}: TEM {bold(f'+{cover.drm}')}, Hindrance {bold(f'+{hindrance}')}."
        lines = [Line(headline, ("D10.3",))]
        lines += [Line(f"+{cover.drm} TEM for {cover.cause}.", cover.rules)] if cover.drm else []
        lines += [Line(f"+{each.drm} for {each.cause}.", each.rules) for each in hindrances]
        lines += [Line(f"+{BLOCKING_HINDRANCE} or more blocks the line of sight.", ("B.10",))] * blocked
        return Answer(lines, {"tem": cover.drm, "hindrance": hindrance, "blocked": blocked})
