"""How a FFE falls on one Location: its firepower, and the DRM of each target (C1.52, C1.55, C3.71)."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from rules.board.buildings import is_interior, locations_of
from rules.board.layout import Hex
from rules.board.location import Location
from rules.board.shelter import NO_TEM
from rules.core.modifiers import Cause, Modifier, total
from rules.core.roll_kinds import RollKind
from rules.damage.fire_attack import FireAttack, Victim
from rules.damage.guns import GUNSHIELD, has_gunshield
from rules.damage.ift import IftAttack, as_tem, behind_armor
from rules.damage.ift_targets import IftTarget
from rules.damage.tables import IFT
from rules.engine.drm import DrmTable, gather, special_rules
from rules.engine.game import Game
from rules.fire.effects.charts import he_round
from rules.fire.effects.harm import ift_target
from rules.fire.line.cases import AttackContext, crowding, exposure
from rules.fire.ordnance.hit_drm import armor_against_shells
from rules.fire.ordnance.indirect import indirect_tem, open_to_air_bursts
from rules.sight.cover import tem, tem_from_above
from rules.units.counters import Battery, Gun, Infantry, Placeholder, Vehicle, VehicleOrWreck, Wreck, is_armored
from rules.units.markers import Marker
from rules.units.records import Mission
from rules.units.serial import Serial

HEAVY_FROM, HEAVY_STEP = 200, 50  # C.7


def full_firepower(battery: Battery) -> int:
    return he_round(str(battery.calibre)).fp


def firepower(game: Game, battery: Battery, mission: Mission, hex: Hex) -> float:
    """The FP in that hex: a third for Harassing Fire (C1.72), and half in a marsh (B16.31)."""
    return full_firepower(battery) / (3 if mission == "harass" else 1) / (1 + (game.terrain_at(hex).name == "marsh"))


def size_bonus(battery: Battery, fp: float) -> int:
    """How much a very heavy shell takes off the DR. Less than its full firepower has as much less of that (C.7)."""
    return int(max(battery.calibre - HEAVY_FROM, 0) // HEAVY_STEP * min(fp / full_firepower(battery), 1))


class Shelling(FireAttack):
    """A FFE's attack on one Location. It strikes both sides, or only those who are `entering` (C1.51).

    A "?" does not halve its firepower (C1.56).
    """

    indirect = True

    def __init__(
        self, game: Game, location: Location, battery: Battery, mission: Mission, entering: Collection[Serial] = ()
    ) -> None:
        super().__init__(game, location, side=None)
        self.battery, self.mission, self.entering = battery, mission, entering

    @property
    def fp(self) -> float:
        return firepower(self.game, self.battery, self.mission, self.hex)

    @property
    def first_fire(self) -> bool:
        return bool(self.entering) and self.game.phase == "MPh"

    @property
    def hindered(self) -> bool:
        return False

    @property
    def out_of_reach(self) -> bool:
        """Whether the Location is below the top floor of an Interior Building Hex (B23.32)."""
        floors = locations_of(self.game.ground, self.hex)
        return self.location.floor < floors[-1].floor and is_interior(self.game.ground, self.game.map.point(self.hex))

    @property
    def open_to_wp(self) -> bool:
        """Whether WP from above reaches the Location. It never gets into a pillbox (B30.34)."""
        return not (self.out_of_reach or self.location.pillbox)

    def victims(self) -> list[Victim]:
        """The units, Guns and dumps there, and the wrecks that could still be set alight (D10.1, E10.6)."""
        there = () if self.out_of_reach else self.game.stack(self.location)
        return [
            each
            for each in there
            if self.game.stands_alone(each) or (isinstance(each, Wreck) and not each.has(Marker.BURNING))
            if not isinstance(each, Placeholder) and (not self.entering or self._enters(each))
        ]

    def _enters(self, victim: Victim) -> bool:
        return victim.serial in self.entering or (isinstance(victim, Gun) and victim.holder in self.entering)

    def cover(self, victim: Victim | None, *, aboard: bool = False) -> tuple[Modifier, ...]:
        """The victim's TEM, with any Air Bursts. Infantry that climbs aboard has only what it will have there."""
        if isinstance(victim, Infantry) and victim.boarding:
            vehicle = self.game.vehicle(victim.holder)
            cover = self.cover(vehicle, aboard=True)
            enclosed = vehicle.armored and not victim.rider
            return behind_armor(IftAttack("infantry", self.fp, cover)).modifiers if enclosed else cover
        return indirect_tem(self, victim, aboard=aboard, deep=True)

    def tem(self, victim: Victim | None) -> Modifier:
        return next(iter(self.cover(victim)), NO_TEM)

    def attack_on(self, victim: Victim | None, *, critical: bool = False) -> IftAttack:
        """The attack as the victim reads it. No victim stands for any Infantry there."""
        fp = 2 * full_firepower(self.battery) if critical else self.fp  # C3.75
        lies_open = open_to_air_bursts(self, victim)
        on_armor = bool(victim and is_armored(victim)) and not lies_open
        context = ShellContext(
            RollKind.FFE,
            self.game,
            [self.battery],
            line=self,
            victim=victim,
            fp=fp,
            critical=critical,
            on_armor=on_armor,
        )
        modifiers = tuple(gather(FFE_DRM, context))
        if on_armor or lies_open:
            return IftAttack("afv" if on_armor else "vehicle-line", fp, modifiers)
        shielded = isinstance(victim, Gun) and not critical and has_gunshield(self.game, victim)
        sheltered = any(each.cause is Cause.TEM and each.value > 0 for each in modifiers)
        return IftAttack("infantry", fp, modifiers, GUNSHIELD - 1 if shielded and not sheltered else 0)  # C11.4

    def struck(self, victim: Victim, *, critical: bool = False) -> IftTarget:
        """The victim with its attack. Those aboard a vehicle take an ordinary hit (C3.74)."""
        attack = self.attack_on(victim, critical=critical)
        if not isinstance(victim, Vehicle):
            return ift_target(self, victim, attack)._replace(shell="critical" if critical else "he")
        aboard = IftAttack("infantry", self.fp, (*self.cover(victim, aboard=True), *_heavy(self.battery, self.fp)))
        struck = ift_target(self, victim, attack, aboard)
        return struck._replace(aboard=behind_armor(aboard), soft=True) if open_to_air_bursts(self, victim) else struck


@dataclass(frozen=True, kw_only=True)
class ShellContext(AttackContext):
    line: Shelling
    fp: float
    critical: bool
    on_armor: bool


def cover(shell: ShellContext) -> tuple[Modifier, ...]:
    return () if shell.critical else shell.line.cover(shell.victim)


def critical_hit(shell: ShellContext) -> Iterator[Modifier]:
    """C3.71: cover turns against the target, but for a pillbox and the floors overhead. Armor has none (C3.72)."""
    line = shell.line
    if not shell.critical or shell.on_armor or line.location.pillbox:
        return
    roof = tem_from_above(line.public, shell.victim or line.location)
    if roof and roof.value and (overhead := roof.value - (walls := tem(line.public, line.location, None)).value):
        yield from as_tem(walls._replace(value=-walls.value))
        yield Modifier(overhead, "the floors overhead", "B23.32")
    else:
        yield from (each._replace(value=-abs(each.value)) for each in line.cover(shell.victim))


def _heavy(battery: Battery, fp: float) -> list[Modifier]:
    bonus = size_bonus(battery, fp) + int(max(fp - IFT[-1].firepower, 0) // 8)
    return [Modifier(-bonus, "heavy payload", "C.7")] if bonus else []


def heavy_payload(shell: ShellContext) -> list[Modifier]:
    return _heavy(shell.line.battery, shell.fp)


def armor(shell: ShellContext) -> Iterator[Modifier]:
    if shell.on_armor and isinstance(shell.victim, VehicleOrWreck):
        yield from armor_against_shells(shell.victim)


FFE_DRM: DrmTable[ShellContext] = (
    cover,
    critical_hit,
    exposure,
    crowding,
    heavy_payload,
    armor,
    special_rules,
)


def cover_from_shells(game: Game, unit: Victim, battery: Battery) -> int:
    """The unit's TEM where it stands, for telling whether a step has made it more vulnerable (C1.51)."""
    return total(Shelling(game, unit.location, battery, "he").cover(unit))
