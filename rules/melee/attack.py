"""One attack on the Close Combat Table, by Infantry or a vehicle (A11.11, A11.62)."""

from dataclasses import dataclass

from rules.core.dice import Roll
from rules.core.modifiers import Modifier, in_brackets, total
from rules.core.roll_kinds import RollKind
from rules.core.sides import Side
from rules.core.text import bold, halves, series
from rules.engine.drm import gather
from rules.engine.events import AttackedInCc
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.telling import became, checked
from rules.melee.concealed import any_concealed, by_strength, reveal_all
from rules.melee.drm import CC_AT_INFANTRY_DRM, CcAtInfantry
from rules.melee.forces import attacking_firepower, defending_ccv, firepower, forget_targets
from rules.melee.infiltration import infiltrate
from rules.melee.table import CcResult, OddsColumn, column_for
from rules.melee.vehicle_mgs import risk_malfunction
from rules.melee.weapon_loss import risk_weapons
from rules.morale.berserk import calm_the_victors
from rules.morale.casualties import kill, reduce
from rules.morale.rearming import rearm
from rules.morale.results import select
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
        attack = sum(attacking_firepower(game, unit) for unit in self.units)
        return attack / 2 if any_concealed(targets) else attack, defence  # A11.19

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

    def _context(self, defenders: list[Infantry]) -> CcAtInfantry:
        return CcAtInfantry(
            RollKind.CC,
            self.game,
            self.units,
            defenders=defenders,
            leaving=self.leaving,
            ambusher=self.ambusher,
            own_drm=self.drm,
        )

    def modifiers(self, target: Infantry) -> list[Modifier]:
        return gather(CC_AT_INFANTRY_DRM, self._context([target]))

    def fate(self, target: Infantry, roll: Roll) -> CcResult:
        return self.column.fate(roll.total + total(self.modifiers(target)))

    def best_fate(self, roll: Roll) -> CcResult:
        fates = {self.fate(target, roll) for target in self.targets}
        return "eliminated" if "eliminated" in fates else "reduced" if "reduced" in fates else "none"

    def roll(self, play: Play) -> Roll:
        return play.dice(self.units[0], about=())(RollKind.CC, 2)

    def resolve(self, play: Play, roll: Roll) -> list[Infantry]:
        """Applies the attack's DR. Returns the defenders that suffered Casualty Reduction."""
        dice = play.dice(self.units[0], about=())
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
        risk_weapons(play, dropped, roll, self.column.kill, dice)
        if isinstance(vehicle := self.units[0], Vehicle):
            risk_malfunction(play, vehicle, roll, dice)
        rearm(play, self.units, [target for target in targets if target not in play])
        if any(target not in play for target in targets):
            calm_the_victors(play, self.units)
        if any(target in play for target in targets):  # Only an Ambush that kills all its targets keeps a "?" (A11.4).
            reveal_all(play, self.units)
        play.settle(self._context(targets), roll)
        infiltrate(play, roll, self.units, targets)
        return reduced

    def _tell(self, play: Play, roll: Roll) -> None:
        alike: dict[tuple[Modifier, ...], list[Infantry]] = {}
        for target in self.targets:
            alike.setdefault(tuple(self.modifiers(target)), []).append(target)
        where = self.targets[0].location
        closing = became(self.units, "closed-with", series(each.named for each in self.targets))
        heading = f"{where}: {series(self.units)} against {series(self.targets)}. {self.odds}"
        play.announce(
            by_strength(self.game, f"{heading}, kill number {bold(self.column.kill)}."),
            self.rule,
            outcome=None if any_concealed((*self.units, *self.targets)) else closing,
        )
        for told, (modifiers, targets) in enumerate(alike.items()):
            whom = f"Against {series(targets)}: " if len(alike) > 1 else ""
            verdict = " No effect." if self.fate(targets[0], roll) == "none" else ""
            rules = dict.fromkeys(rule for modifier in modifiers for rule in modifier.rules)
            needs = self.column.kill - total(modifiers)
            check = checked(
                RollKind.CC, None if targets[0].concealed else targets[0], roll, needs, self.fate(targets[0], roll)
            )
            final = (roll.again if told else roll.modified)(total(modifiers))
            text = f"{whom}{final}{in_brackets(modifiers)}.{verdict}"
            play.announce(by_strength(self.game, text), *rules, outcome=check)
