"""The DRM of the IFT DR that follows a hit. A DRM counts either To Hit or here (C.3), but for a Critical Hit."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.core.modifiers import Modifier
from rules.damage.fire_attack import Victim
from rules.damage.ift import as_tem
from rules.damage.tables import IFT
from rules.engine.drm import DrmTable
from rules.fire.line.cases import ShotContext, exposure
from rules.fire.line.line_of_fire import LineOfFire
from rules.fire.ordnance.indirect import indirect_tem
from rules.fortifications.protection import pillbox_tem
from rules.units.counters import VehicleOrWreck


@dataclass(frozen=True, kw_only=True)
class HitContext(ShotContext):
    fp: float
    critical: bool
    area: bool
    mortar: bool
    pierces: bool
    on_armor: bool  # It is an Area hit on an AFV (C1.55).


def tem_against_a_shell(line: LineOfFire, victim: Victim | None, *, mortar: bool) -> tuple[Modifier, ...]:
    return indirect_tem(line, victim) if mortar else as_tem(line.tem(victim))


def tem_of_an_area_hit(hit: HitContext) -> tuple[Modifier, ...]:
    """C3.332"""
    return tem_against_a_shell(hit.line, hit.victim, mortar=hit.mortar) if hit.area and not hit.critical else ()


def critical_hit(hit: HitContext) -> Iterator[Modifier]:
    """C3.71, C9.5: cover turns against the target, and what was against it stays so. Armor takes neither (C3.72)."""
    if hit.critical and not hit.on_armor:
        walls = pillbox_tem(hit.game, hit.line.location, None)  # B30.113: a NCA TEM counts as 0 here.
        through = walls and (hit.pierces or hit.mortar or hit.line.tem(hit.victim) == walls)
        for each in () if through else tem_against_a_shell(hit.line, hit.victim, mortar=hit.mortar):
            yield each._replace(value=-abs(each.value))
        yield from exposure(hit)


def heavy_payload(hit: HitContext) -> Iterator[Modifier]:
    if heavy := int(max(hit.fp - IFT[-1].firepower, 0) // 8):
        yield Modifier(-heavy, "heavy payload", "C.7")


def armor(hit: HitContext) -> Iterator[Modifier]:
    if hit.on_armor and isinstance(hit.victim, VehicleOrWreck):
        yield from armor_against_shells(hit.victim)


def armor_against_shells(afv: VehicleOrWreck) -> Iterator[Modifier]:
    factors = armor_factors([*afv.figures.hull_af, *afv.figures.turret_af])
    if afv.figures.open_top:
        yield Modifier(-1, "open-top", "C1.55")
    if max(factors) <= 4:
        yield Modifier(-1, "thin armor", "C1.55")
    elif min(factors) >= 8:
        yield Modifier(+1, "thick armor", "C1.55")


def armor_factors(armoring: Sequence[int | str]) -> list[int]:
    return [factor if isinstance(factor, int) else 0 for factor in armoring]


HIT_DRM: DrmTable[HitContext] = (
    tem_of_an_area_hit,
    critical_hit,
    heavy_payload,
    armor,
)
