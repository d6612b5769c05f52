"""One attack on the Close Combat Table, by Infantry or a vehicle (A11.11, A11.62)."""

from dataclasses import dataclass

from rules.core.dice import Roll
from rules.core.modifiers import Modifier, in_brackets, total
from rules.core.roll_kinds import RollKind
from rules.core.sides import Side
from rules.core.text import bold, halves, series
from rules.engine.events import AttackedInCc
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.telling import became, checked
from rules.melee.forces import (
    attacking_firepower,
    defending_ccv,
    direction,
    firepower,
    forget_targets,
    heroism,
    on_foot,
)
from rules.melee.left_out import tell_of_extremes, tell_of_rearming, tell_of_weapons
from rules.melee.table import Fate, OddsColumn, column_for
from rules.melee.vehicle_mgs import risk_malfunction
from rules.morale.casualties import kill, reduce
from rules.morale.results import select
from rules.movement.stacking import excess_squads
from rules.units.counters import Infantry, Unit, Vehicle
from rules.units.markers import Marker


@dataclass(frozen=True)
class Attack:
    """One CC attack.

    It keeps the position that it was made in, so that those who fall at the same moment still strike.
    """

    game: Game
    units: list[Unit]
    targets: list[Infantry]
    leaving: frozenset[int]  # The units with these serials are withdrawing from Melee.
    ambusher: Side | None = None
    drm: int = 0

    @property
    def by_vehicle(self) -> bool:
        return isinstance(self.units[0], Vehicle)

    @property
    def strengths(self) -> tuple[float, int]:
        game, targets = self.game, self.targets
        defence = defending_ccv(game, targets) if self.by_vehicle else sum(firepower(game, each) for each in targets)
        return sum(attacking_firepower(game, unit) for unit in self.units), defence

    @property
    def column(self) -> OddsColumn:
        return column_for(*self.strengths)

    @property
    def odds(self) -> str:
        attack, defence = self.strengths
        return f"{halves(attack)} to {defence} is {self.column.odds}"

    @property
    def rule(self) -> str:
        return "A11.62" if self.by_vehicle else "A11.11"

    def modifiers(self, target: Infantry) -> list[Modifier]:
        """The DRM against one defender. A DRM against some of the defenders applies only to them (A.5)."""
        friends = on_foot(self.game, target.hex, target.side)
        covering = sum(friend.serial not in self.leaving for friend in friends)
        leaving = target.serial in self.leaving
        causes = (
            (any(unit.has(Marker.CX) for unit in self.units), Modifier(+1, "CX attacker", "A4.51")),
            (any(unit.has(Marker.TI) for unit in self.units), Modifier(+1, "TI attacker", "A4.8")),
            (self.units[0].has(Marker.PAST_STUN), Modifier(+1, "once stunned", "D5.34")),
            (self.ambusher == self.units[0].side, Modifier(-1, "Ambush", "A11.4")),
            (self.ambusher == target.side, Modifier(+1, "Ambushed", "A11.4")),
            (target.has(Marker.CX), Modifier(-1, "CX target", "A4.51")),
            (target.has(Marker.TI), Modifier(-1, "TI target", "A4.8")),
            (target.has(Marker.BROKEN), Modifier(-2, "broken", "A11.16")),
            (leaving, Modifier(-2, "withdrawing", "A11.2")),
            (leaving and covering, Modifier(covering, "covered", "A11.2")),
            (crowd := self._excess(self.units[0]), Modifier(crowd, "overstacked", "A5.12")),
            (crowd := self._excess(target), Modifier(-crowd, "overstacked target", "A5.131")),
            (self.drm, Modifier(self.drm, "yours")),
        )
        own = [*direction(self.game, self.units), *heroism(self.units)]
        return [*own, *(modifier for applies, modifier in causes if applies)]

    def _excess(self, unit: Unit) -> int:
        return excess_squads(self.game, unit.hex, unit.side) if self.game.battle and isinstance(unit, Infantry) else 0

    def fate(self, target: Infantry, roll: Roll) -> Fate:
        return self.column.fate(roll.total + total(self.modifiers(target)))

    def best_fate(self, roll: Roll) -> Fate:
        fates = {self.fate(target, roll) for target in self.targets}
        return "eliminated" if "eliminated" in fates else "reduced" if "reduced" in fates else "none"

    def resolve(self, play: Play) -> list[Infantry]:
        """Rolls and applies the attack. Returns the defenders that suffered Casualty Reduction."""
        dice = play.dice(self.units[0])
        roll = dice(RollKind.CC, 2)
        self._tell(play, roll)
        forget_targets(play, self.units)
        targets = [target for target in self.targets if target in play]
        for target in targets:
            play.emit(AttackedInCc(target))
            if target.has(Marker.BROKEN):
                play.mark(target, Marker.DM)  # A10.62
            if self.fate(target, roll) == "eliminated":
                kill(play, target, "A11.11")
        reduced = select(play, [target for target in targets if self.fate(target, roll) == "reduced"], 1, dice)
        for target in reduced:
            reduce(play, target)
        dropped = [weapon for target in targets if target not in play for weapon in self.game.held_by(target)]
        tell_of_weapons(play, roll, dropped, self.column.kill)
        if isinstance(vehicle := self.units[0], Vehicle):
            risk_malfunction(play, vehicle, roll, dice)
        if any(target not in play and not target.has(Marker.UNARMED) for target in targets):
            tell_of_rearming(play, self.units)
        if not on_foot(play.game, self.targets[0].hex, self.targets[0].side):
            self._calm_down(play)
        tell_of_extremes(play, roll, self.units, targets)
        return reduced

    def _calm_down(self, play: Play) -> None:
        for unit in self.units:
            if unit.has(Marker.BERSERK) and unit in play:
                play.say(play.unmark(unit, Marker.BERSERK), f"With no enemy left, {unit} is berserk no more.", "A15.46")

    def _tell(self, play: Play, roll: Roll) -> None:
        alike: dict[tuple[Modifier, ...], list[Infantry]] = {}
        for target in self.targets:
            alike.setdefault(tuple(self.modifiers(target)), []).append(target)
        where = self.targets[0].hex
        heading = f"{where}: {series(self.units)} against {series(self.targets)}. {self.odds}"
        play.announce(
            f"{heading}, kill number {bold(self.column.kill)}.",
            self.rule,
            outcome=became(self.units, "closed-with", series(each.named for each in self.targets)),
        )
        for modifiers, targets in alike.items():
            whom = f"Against {series(targets)}: " if len(alike) > 1 else ""
            verdict = " No effect." if self.fate(targets[0], roll) == "none" else ""
            rules = dict.fromkeys(rule for modifier in modifiers for rule in modifier.rules)
            needs = self.column.kill - total(modifiers)
            check = checked(RollKind.CC, targets[0], roll, needs, self.fate(targets[0], roll))
            play.announce(
                f"{whom}{roll.modified(total(modifiers))}{in_brackets(modifiers)}.{verdict}", *rules, outcome=check
            )
