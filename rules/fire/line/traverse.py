"""Turning a vehicle, a turret or a Gun in order to fire, and the Case A DRM for that (C3.2, C5.1)."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from rules.board.layout import Hex
from rules.core.dice import chance_of_at_most, merged
from rules.core.lines import Line, LineKind
from rules.core.modifiers import Modifier
from rules.core.refusal import Refusal, forbidden
from rules.core.text import code, plural
from rules.engine.game import Game
from rules.engine.play import Play
from rules.fire.firer.limits import pinned, slowed_by_turning, too_heavy_for_a_hero
from rules.fire.line.arcs import (
    arc_of,
    in_turret,
    nearest_arc,
    quarter_of,
    quarters_between,
    step_between,
    swivels,
    turret_quarter,
)
from rules.movement.allotment import rolling
from rules.movement.vehicles.bog import BogCheck
from rules.movement.vehicles.one_lane import no_room_to_turn
from rules.movement.vehicles.turning import hexspines_between, in_rough
from rules.units.activity import ShotRecord
from rules.units.counters import Crewed, Gun, Vehicle
from rules.units.markers import Mount

_FIRST_HEXSPINE = {"T": 1, "ST": 2, "RST": 2, "1MT": 2, "NT": 3}


class ArcChange(NamedTuple):
    vca: int | None
    tca: int | None
    hull: int = 0  # The turns of the hull and the turret are counted in hexspines.
    turret: int = 0


@dataclass(frozen=True)
class Traverse:
    """The least turn that brings these weapons to bear. One with no facing takes what it needs for nothing."""

    game: Game
    firer: Crewed
    weapons: Sequence[Mount]
    turn: ArcChange
    beside: Hex | None = None  # A firer in Bypass aims at this hex, which lies to one side (D2.321).

    @classmethod
    def towards(
        cls, game: Game, firer: Crewed, weapons: Sequence[Mount], hex: Hex, *, by_the_hull: bool = False
    ) -> "Traverse":
        """With `by_the_hull`, the hull faces the hex first, and carries the turret round with it (C5.11)."""
        step, vca, tca = step_between(game, firer.hex, hex), firer.vca, firer.tca
        turreted = [in_turret(firer, weapon) for weapon in weapons if not swivels(firer, weapon)]
        hull = turret = 0
        by_the_hull |= not all(turreted)
        if turreted and step != (0, 0) and (quarter := quarter_of(game, firer, hex)) is not None:
            hull = quarters_between(quarter, 0) if by_the_hull else 0  # D2.35
            turret = quarters_between(quarter, turret_quarter(firer)) if any(turreted) else 0
            tca = ((vca or 0) + (0, 1, 3, 5)[quarter]) % 6 if turret else tca
            return cls(game, firer, weapons, ArcChange(vca, tca, hull, turret), hex if quarter % 2 else None)
        if turreted and step != (0, 0):
            vca = nearest_arc(tca, step) if vca is None else vca
            tca = vca if tca is None else tca
            if by_the_hull:
                new = nearest_arc(vca, step)
                hull, vca, tca = hexspines_between(vca, new), new, (tca + new - vca) % 6
            if any(turreted):
                new = nearest_arc(tca, step)
                turret, tca = hexspines_between(tca, new), new
        return cls(game, firer, weapons, ArcChange(vca, None if isinstance(firer, Gun) else tca, hull, turret))

    @property
    def turns(self) -> bool:
        return bool(self.turn.hull or self.turn.turret)

    @property
    def rof_lost(self) -> int:
        """How much the turn lowers the ROF (C2.5)."""
        return int(self.turns and slowed_by_turning(self.firer))

    @property
    def in_own_mph(self) -> bool:
        return self.game.phase == "MPh" and self.firer.side == self.game.side

    def refusals(self) -> Iterator[Refusal]:
        game, firer = self.game, self.firer
        if not self.turns:
            return
        stuck = isinstance(firer, Vehicle) and (firer.immobile or (firer.bypass and "in Bypass"))
        if self.turn.hull and stuck:
            yield forbidden(f"{firer} is {stuck}, so it cannot turn its hull to fire.", "C3.2", "D.7", "D2.35")
        elif self.in_own_mph:
            part = "vca" if self.turn.hull else "tca"
            arc = game.map.facing(firer.hex, (self.turn.vca if self.turn.hull else self.turn.tca) or 0)
            hexspines = self.turn.hull or hexspines_between(arc_of(firer, "cmg") or 0, self.turn.tca or 0)
            mp = hexspines * (2 if in_rough(game, firer) else 1)
            spend = code(f"spend {game.label(firer)} {mp} {part}:{arc}")
            if game.battle and isinstance(firer, Vehicle) and rolling(firer) and part == "tca":  # D2.17
                stop = f"stop {game.label(firer)}"
                spend = code(f"{stop} tca:{arc}") if mp == 1 else f"{code(stop)}, then {spend}"
            yield forbidden(
                f"That is outside the arc of {firer}, which in its own MPh turns only by MP: {spend}.",
                "C3.21",
                "C5.13",
                "D3.12",
            )
        elif in_rough(game, firer) and any(self._fixes_the_arc()):
            yield forbidden(
                f"{firer} has fired from the {game.terrain_at(firer.hex)}, and keeps its arc for this phase.", "C5.11"
            )
        if isinstance(firer, Vehicle) and self.turn.hull and not stuck:
            yield from no_room_to_turn(game, firer, self.turn.vca)
        if isinstance(firer, Vehicle) and game.battle and not self.in_own_mph and any(self._turned_for_nobody()):
            yield forbidden(f"{firer} has turned to fire at no Known enemy, and turns no more in this phase.", "D3.51")
        if isinstance(firer, Gun) and pinned(game, firer):
            yield forbidden(f"The crew of {firer} is pinned, and cannot turn it.", "A7.81")
        if isinstance(firer, Gun):
            yield from too_heavy_for_a_hero(game, firer)
        if self.bog_check:
            firer.figures.need("ground_pressure", "drive")

    def _turned_for_nobody(self) -> Iterator[bool]:
        if self.weapons:
            for shot in self.firer.activity.shots:
                yield shot.phase == self.game.phase and shot.at_nobody and bool(shot.hull_turned or shot.turret_turned)

    def _fixes_the_arc(self) -> Iterator[bool]:
        """Yields, for each earlier shot, whether it fixes the Covered Arc.

        The arc of a pinned firer stays fixed from the MPh into the DFPh.
        """
        figures, lasts = self.firer.figures, self.game.phase == "DFPh" and pinned(self.game, self.firer)
        for shot in self.firer.activity.shots:
            yield (shot.phase == self.game.phase or lasts) and shot.weapon == figures.ma and not figures.mortar

    @property
    def bog_check(self) -> BogCheck | None:
        """The Bog Check that each hexspine of the hull's turn calls for, if any (C5.11, D8.2)."""
        if self.turn.hull and isinstance(self.firer, Vehicle) and in_rough(self.game, self.firer):
            return BogCheck(f"turning in the {self.game.terrain_at(self.firer.hex)}", "C5.11")
        return None

    @property
    def changes_vca(self) -> bool:
        """Whether a vehicle turns its hull, which a Gun never does."""
        return isinstance(self.firer, Vehicle) and bool(self.turn.hull)

    @property
    def case_a(self) -> list[Modifier]:
        """The Case A DRM, which is the worst of the weapons'.

        Each weapon pays for this phase's turns since it last fired (C5.12, D3.51).
        """
        if self.in_own_mph:
            return []
        drm, hexspines = max(
            (self._owed(each) for each in self.weapons if not swivels(self.firer, each)), default=(0, 0)
        )
        rough = in_rough(self.game, self.firer)
        why = f"turning {plural(hexspines, 'hexspine')}{', hemmed in' if rough else ''} [A]"
        turning = [Modifier(drm * (2 if rough else 1), why, "C5.11" if rough else "C5.1")] if drm else []
        return [*turning, *self._sideways(hexspines)]

    def _sideways(self, quarters: int) -> list[Modifier]:
        """The DRM for firing to a side from Bypass (D2.321).

        A turret in Bypass pays to turn to or through a side, and for each new target on that side.
        """
        firer = self.firer
        if quarter_of(self.game, firer, firer.hex) is None or not any(in_turret(firer, w) for w in self.weapons):
            return []
        if quarters:
            return [Modifier(+1, "to or through a side in Bypass [A]", "D2.321")] if self.beside or quarters > 1 else []
        last = next((shot.at for shot in reversed(firer.activity.shots) if shot.weapon == "cmg"), None)
        held = (firer.acquired and firer.acquired.hex, last if "cmg" in self.weapons else None)
        if not self.beside or self.beside in held:
            return []
        return [Modifier(_FIRST_HEXSPINE[firer.figures.turret], "a new target to the side in Bypass [A]", "D2.321")]

    def _in_this_fire_phase(self, shot: ShotRecord) -> bool:
        """Whether the shot was fired in this fire phase (A.15).

        A turn for First Fire is still owed by the other weapons in the DFPh.
        """
        return shot.phase == self.game.phase or (shot.phase, self.game.phase) == ("MPh", "DFPh")

    def _owed(self, weapon: Mount) -> tuple[int, int]:
        hull, turret = self.turn.hull, self.turn.turret
        for shot in reversed(self.firer.activity.shots):
            if not self._in_this_fire_phase(shot) or shot.weapon == weapon:
                break
            hull, turret = hull + shot.hull_turned, turret + shot.turret_turned
        else:  # The weapon has not fired since any turn for a smoke mortar (D13.32).
            for_smoke = self.firer.activity.turned_for_smoke
            hull, turret = hull + for_smoke[0], turret + for_smoke[1]
        turret *= in_turret(self.firer, weapon)
        mount = _FIRST_HEXSPINE[self.firer.figures.turret] if turret or (hull and isinstance(self.firer, Gun)) else 0
        # A Gun on a 360° mount turns as a fast turret does (C2.3).
        first_of_hull = mount if isinstance(self.firer, Gun) else _FIRST_HEXSPINE["NT"]
        return (hull and first_of_hull + hull - 1) + (turret and mount + turret - 1), hull + turret

    def allowing_for_bog(self, chances: Mapping[str, Fraction]) -> dict[str, Fraction]:
        check, firer = self.bog_check, self.firer
        least = check.least_dr(self.game, firer) if check and isinstance(firer, Vehicle) else 13
        passes = chance_of_at_most(least - 1) ** self.turn.hull
        return merged([*((effect, chance * passes) for effect, chance in chances.items()), ("none", 1 - passes)])

    def explained(self) -> list[Line]:
        if (check := self.bog_check) and isinstance(self.firer, Vehicle):
            checks = "a Bog Check" if self.turn.hull == 1 else f"{self.turn.hull} Bog Checks, one for each hexspine"
            least = check.least_dr(self.game, self.firer)
            return [Line(f"First it takes {checks}, and on {least} or more loses the shot.", ("C5.11", "D8.2"))]
        return []

    def gets_round(self, play: Play) -> bool:
        """Makes any Bog Checks, and returns whether the firer can turn. One that fails any neither turns nor fires."""
        check, firer = self.bog_check, self.firer
        if not (check and isinstance(firer, Vehicle)) or all(
            check.passed_by(play, firer) for _ in range(self.turn.hull)
        ):
            return True
        play.answer |= {"result": "none", "benefit": False, "fired": False, "rof": True}
        return False

    def noted_in(self, shot: ShotRecord) -> ShotRecord:
        return replace(shot, hull_turned=self.turn.hull, turret_turned=self.turn.turret)

    def make(self, play: Play, kind: LineKind = "ledger") -> None:
        play.change(self.firer, vca=self.turn.vca, tca=self.turn.tca)
        if self.turns:
            part = "its turret " if not self.turn.hull else ""
            arc = (self.turn.vca if self.turn.hull else self.turn.tca) or 0
            play.say(
                self.firer,
                f"{self.firer} swings {part}to {self.game.map.facing(self.firer.hex, arc)}.",
                "C3.22",
                kind=kind,
            )
