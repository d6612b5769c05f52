"""D10.3: the cover and Hindrance of wrecks, AFV and smoke."""

from dataclasses import dataclass
from typing import Annotated

from rules.board import geometry
from rules.board.layout import OFF, Hex, hexside
from rules.board.terrain import TERRAIN
from rules.core.lines import Line
from rules.core.modifiers import Modifier, total
from rules.core.refusal import Refused, impossible
from rules.core.text import bold, code, series
from rules.engine.command import Answer, Question
from rules.engine.game import Game
from rules.engine.options import CounterOrHex, Flag, HexName, Scope
from rules.movement.trail import path_of
from rules.units.counters import Counter, Hulk, Infantry, Wreck
from rules.units.markers import Marker

BLOCKING_HINDRANCE = 6  # B.10
NO_TEM = Modifier(0, "")


def at_rest(game: Game, hulk: Hulk) -> bool:
    """Whether a vehicle or wreck is still enough to hide behind (D9.3, D9.4)."""
    did = hulk.activity
    moved = did.was_in_motion or any(stop.hex != hulk.hex for stop in did.trail)
    return not (hulk.has(Marker.DUG_IN, Marker.MOTION) or (moved and game.phase in ("MPh", "DFPh", "AFPh")))


def tem(game: Game, target: Counter | Hex, firer: Hex) -> Modifier:
    """A bare hex stands for Infantry there to which no AFV is friendly."""
    hex = target.hex if isinstance(target, Counter) else target
    unit = target if isinstance(target, Infantry) else None
    on_foot = isinstance(target, str) or bool(unit and unit.type != "cavalry" and not unit.holder)
    if (terrain := _terrain_tem(game, hex, firer, on_foot=on_foot)).value:
        return terrain
    for hulk in game.at(hex, Hulk) if on_foot and firer != hex else ():
        if not _shields(hulk, unit):
            continue
        if at_rest(game, hulk) or (unit and unit.activity.left == hulk.id):
            return Modifier(+1, str(hulk), "D9.3")
        if unit and _moved_with(unit, hulk):
            return Modifier(+1, f"{hulk}, with which it moved", "D9.3 D9.31")
    return NO_TEM


def _terrain_tem(game: Game, hex: Hex, firer: Hex, *, on_foot: bool) -> Modifier:
    name = game.terrain_at(hex)
    if TERRAIN[name].bridge:
        return NO_TEM if _along_the_road(game, hex, firer) else Modifier(TERRAIN[name].tem, f"the {name}", "B6.31")
    return Modifier(TERRAIN[name].tem, f"the {name}", "D9.3") if on_foot or name != "shellhole" else NO_TEM


def _road_hexsides(game: Game, hex: Hex) -> list[Hex]:
    return [other for other in game.map.around(hex) if hexside(hex, other) in game.roads]


def _along_the_road(game: Game, hex: Hex, firer: Hex) -> bool:
    """Whether the fire comes from the bridge itself, or enters its hex across a road hexside (B6.31)."""
    point = game.map.point
    return firer == hex or any(
        geometry.touches_hexside(point(firer), point(hex), point(hex), point(other))
        for other in _road_hexsides(game, hex)
    )


def _shields(hulk: Hulk, unit: Infantry | None) -> bool:
    if isinstance(hulk, Wreck):
        return not hulk.has(Marker.BURNING)
    return hulk.armored and bool(hulk.has(Marker.ABANDONED) or (unit and unit.side == hulk.side))


def _moved_with(unit: Infantry, afv: Hulk) -> bool:
    """D9.31: it began its MPh with the AFV, and has kept to the AFV's path."""
    walked, driven = unit.activity.path, path_of(afv)
    together = bool(walked) and walked[0] == driven[0] and set(walked) <= set(driven)
    return together and afv.armored and unit.side == afv.side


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
        fires = sum(bool(wreck.has(Marker.BURNING)) for wreck in self.game.at(hex, Wreck))
        smoke = min(3, 2 * fires + (3 if hex in self.game.blazes else 0))
        if not smoke or self.clear_air:
            return None
        if hex == self.firer:
            return Modifier(smoke + 1, f"firing from the smoke in {hex}", "B25.2")
        return Modifier(smoke, f"smoke in {hex}", "B25.2")

    def _hulks(self, hex: Hex) -> Modifier | None:
        point = self.game.map.point
        hulks = [
            hulk
            for hulk in self.game.at(hex, Hulk)
            if (isinstance(hulk, Wreck) or hulk.armored)
            and (self.clear_air or not hulk.has(Marker.BURNING))
            and at_rest(self.game, hulk)
            and (not hulk.bypass or geometry.touches_hexside(*self._ends, point(hex), point(hulk.bypass)))
        ]
        if not hulks:
            return None
        rule = "D9.4"
        if any(hulk.has(Marker.BURNING) for hulk in hulks):
            rule += " A9.22" if self.fire_lane else " B25.63"
        return Modifier(+1, f"{series(hulks)} in {hex}", rule)


class Cover(Question, verb="cover", rules="D10.3 D9.3 D9.4 B25.2"):
    """Ask what TEM and Hindrance a shot meets.

    The TEM is the terrain's or a wreck's or AFV's. The Hindrance is that of wrecks, AFV and smoke along the
    line; other terrain, and whether both ends can see them, are yours to judge. For a bare hex no AFV is friendly.
    """

    target: Annotated[Infantry | Hex, CounterOrHex("The Infantry fired at, or its hex")]
    from_: Annotated[Hex, HexName("The firer's hex")]
    fire_lane: Annotated[bool, Flag("It is a Fire Lane")] = False

    def answer(self, scope: Scope) -> Answer:
        game, target = scope.game, self.target
        hex = target.hex if isinstance(target, Counter) else target
        if hex == OFF:
            raise Refused(impossible("The target must be on the map.", "D10.3"))
        cover, hindrances = tem(game, target, self.from_), Sight(game, self.from_, hex, self.fire_lane).hindrances()
        hindrance, blocked = total(hindrances), total(hindrances) >= BLOCKING_HINDRANCE
        headline = f"From {self.from_} at {target}: TEM {bold(f'+{cover.value}')}, Hindrance {bold(f'+{hindrance}')}."
        lines = [Line(headline, ("D10.3",))]
        if cover.value:
            lines.append(Line(f"+{cover.value} TEM for {cover.why}.", cover.rules))
        if "B6.31" in cover.rules and not _road_hexsides(game, hex):
            ask = (
                f"Fire along its road meets no TEM. Tell me where that runs, with {code(f'hexside {hex} <hex> road')}."
            )
            lines.append(Line(ask))
        lines += [Line(f"+{each.value} for {each.why}.", each.rules) for each in hindrances]
        if blocked:
            lines.append(Line(f"+{BLOCKING_HINDRANCE} or more blocks the line of sight.", ("B.10",)))
        return Answer(lines, {"tem": cover.value, "hindrance": hindrance, "blocked": blocked})
