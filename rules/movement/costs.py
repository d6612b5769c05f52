"""D10.2: what wrecks, vehicles and smoke do to whoever enters their hex."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from rules.board.layout import Hex
from rules.board.terrain import TERRAIN
from rules.core.refusal import Refusal, Refused, forbidden, impossible
from rules.core.sides import SIDES
from rules.core.text import bold, halves, series
from rules.engine.command import Answer, Question
from rules.engine.game import Game, hexside
from rules.engine.options import Flag, HexName, Piece, Scope
from rules.engine.play import Line
from rules.setup.placing import Bypass, check_bypass
from rules.units.counters import PERSONNEL, Counter

OPEN_GROUND = {"tracked": 1, "halftrack": 1, "armored-car": 3, "truck": 4, "motorcycle": 3, "wagon": 1}
REVERSE = {"tracked": 4, "halftrack": 4, "truck": 3, "armored-car": 2}  # D2.21

Road = Annotated[bool, Flag("It goes by road")]
Reverse = Annotated[bool, Flag("It goes in Reverse")]


@dataclass(frozen=True)
class Entry:
    """One counter entering one hex."""

    game: Game
    mover: Counter
    hex: Hex
    road: bool = False
    bypass: Hex | None = None
    reverse: bool = False

    @property
    def terrain(self) -> str:
        return self.game.terrain_at(self.hex)

    @property
    def on_road(self) -> bool:
        return not self.bypass and (self.road or TERRAIN[self.terrain].narrow)

    @property
    def multiplier(self) -> int:
        if self.mover.kind != "vehicle":
            return 1
        drive = self.mover.figures.drive
        if self.reverse and drive not in REVERSE:
            raise Refused(impossible(f"{self.mover} is a {drive}, and has no Reverse.", "D2.21"))
        return (2 if self.bypass else 1) * (REVERSE[drive] if self.reverse else 1)

    @property
    def rate(self) -> float | None:
        """The vehicle's cost for the terrain itself, where the bot knows it."""
        mover = self.mover
        if self.on_road:
            slow = mover.figures.drive == "wagon" or (mover.armored and not mover.exposed)  # D2.16
            return (1 if slow else 0.5) * self.multiplier
        if self.bypass or self.terrain in ("open", "orchard"):
            return OPEN_GROUND[mover.figures.drive] * self.multiplier
        return None

    @property
    def obstacles(self) -> list[Counter]:
        """The wrecks and vehicles that this mover must reckon with (D2.14)."""
        if self.mover.kind != "vehicle" or self.mover.figures.drive == "motorcycle":
            return []
        return [
            other
            for other in self.game.at(self.hex, "vehicle", "wreck")
            if other.id != self.mover.id and (other.kind == "wreck" or other.figures.drive != "motorcycle")
        ]

    @property
    def charges(self) -> list[tuple[int, str, tuple[str, ...]]]:
        """Each extra cost, with what it is for and its rules."""
        charges: list[tuple[int, str, tuple[str, ...]]] = []
        # Paying for its own side's hidden counter would give that away.
        if paid := [other for other in self.obstacles if self.mover.hidden or not other.hidden]:
            charges.append((len(paid) * self._each * self.multiplier, series(paid), ("D10.2", "D2.14")))
        burning = (w for w in self.game.at(self.hex, "wreck") if self.mover.hidden or not w.hidden)
        if self.game.wind != "heavy" and any(wreck.has("burning") for wreck in burning):
            charges.append((self.multiplier, "smoke", ("D10.2", "B25.141")))
        return charges

    @property
    def extra(self) -> int:
        return sum(cost for cost, _, _ in self.charges)

    def blocks(self, *, to_push: bool = False) -> Iterator[Refusal]:
        game, mover, hex = self.game, self.mover, self.hex
        if hex in game.blazes:
            yield forbidden(f"{hex} is a terrain Blaze, which nothing may enter.", "B25.4", "D10.41")
        if mover.kind != "vehicle":
            return
        if self.bypass:
            for other in (*game.at(hex), *game.at(self.bypass)):
                if other.id != mover.id and hexside(other.hex, other.bypass or "") == hexside(hex, self.bypass):
                    yield forbidden(f"{other} fills the Bypass along {hex}/{self.bypass}.", "D10.2", "D2.31")
        rule = TERRAIN[self.terrain].closed_by
        if rule and self.obstacles and not (to_push and rule == "B6.431") and int(mover.figures["size"]) < 2:
            way_out = " A tracked AFV can push a wreck off it." if rule == "B6.431" else ""
            text = f"The {self.terrain.replace('-', ' ').replace('one lane', 'one-lane')} in {hex} is closed by"
            yield forbidden(f"{text} {series(self.obstacles)}.{way_out}", "D10.2", rule)

    @property
    def _each(self) -> int:
        woods = self.terrain in ("woods", "woods-road")
        if self.bypass:
            return 1
        if TERRAIN[self.terrain].narrow or (woods and self.road):
            return 4
        return 2 if woods or self.road else 1


def overstacked(game: Game, hex: Hex) -> bool:
    """A5.1, A5.2. Wrecks do not count (D10.2)."""
    for side in SIDES:
        own = [counter for counter in game.at(hex) if counter.side == side and not counter.holder]
        squads = sum(PERSONNEL[unit.type].squads for unit in own if unit.kind == "infantry")
        if squads > 3 or sum(counter.kind == "vehicle" for counter in own) > 1:
            return True
    return False


class Cost(Question, verb="cost", rules="D10.2 D2.14"):
    """Ask what wrecks, vehicles and smoke add to the cost of entering a hex.

    In any phase, and from any distance.
    """

    id: Annotated[Counter, Piece("Who would enter", ("vehicle", "infantry"), rule="D10.2")]
    hex: Annotated[Hex, HexName("The hex")]
    road: Road = False
    bypass: Bypass = None
    reverse: Reverse = False

    def answer(self, scope: Scope) -> Answer:
        check_bypass(scope.game, self.hex, self.bypass)
        entry = Entry(scope.game, self.id, self.hex, self.road, self.bypass, self.reverse)
        points = "MP" if self.id.kind == "vehicle" and self.id.figures.drive != "wagon" else "MF"
        extra = f"{bold(halves(entry.extra))} {points}" if entry.extra else "nothing"
        lines = [Line(f"{self.id} pays {extra} extra to enter {self.hex}.", ("D10.2",))]
        lines += [Line(f"{cost} for {what}.", rules) for cost, what, rules in entry.charges]
        blocks = [Line(f"But it may not: {block.text}", block.rules) for block in entry.blocks()]
        return Answer(lines + blocks, {"extra": entry.extra, "blocked": bool(blocks)})
