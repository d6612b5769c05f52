"""The DRM of a FT (A22.2) and of a DC (A23.1, A23.6), on the IFT and on the DC Position DR (C7.346)."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.core.modifiers import Modifier
from rules.damage.ift import as_tem
from rules.engine.drm import DrmTable, cx, encircled, own_drm, special_rules, worded
from rules.fire.ift.drm import IftContext, hampered
from rules.fire.line.cases import crowding, exposure, hindrances, on_wire, turning
from rules.fire.line.line_of_fire import under_way
from rules.fire.support_weapons.attack import Afv, named_afv
from rules.fortifications.protection import pillbox_front, pillbox_tem
from rules.units.counters import Vehicle, Wreck
from rules.units.figures import Facing
from rules.units.markers import Marker


def pillbox_walls(shot: IftContext) -> tuple[Modifier, ...]:
    """The one TEM that a FT meets is that of a pillbox's NCA (A22.2, B30.113)."""
    walls = pillbox_tem(shot.game, shot.line.location, None)
    return as_tem(walls) if walls and shot.line.tem(shot.victim) == walls else ()


# These come from the firer, so each +1 of them also lessens Residual FP (A8.26).
FT_FIRERS_DRM: DrmTable[IftContext] = (hampered, cx, on_wire, encircled, turning, special_rules)
FT_DRM: DrmTable[IftContext] = (pillbox_walls, hindrances, exposure, crowding, *FT_FIRERS_DRM, own_drm)


@dataclass(frozen=True, kw_only=True)
class ChargeContext(IftContext):
    thrown: bool = False
    at_the_thrower: bool = False
    hurried: bool = False  # The DC is Thrown in the AFPh, and not as Opportunity Fire.
    winded: bool = False  # Whoever Placed or threw the DC was CX.
    facing: Facing = "side"  # The AFV that is named shows the DC this side of its hull.
    height: int = 0  # The DC comes down from this many levels above its target.

    @property
    def afv(self) -> Afv:
        afv = named_afv(self.line)
        assert afv
        return afv


def tem(charge: ChargeContext) -> tuple[Modifier, ...]:
    line = charge.line
    if not (line.range or charge.at_the_thrower) and (front := pillbox_front(charge.game, line.location)):  # B30.31
        return as_tem(front)
    return as_tem(line.tem(charge.victim, ordnance=False))


def thrown(charge: ChargeContext) -> Iterator[Modifier]:
    if charge.thrown:
        yield Modifier(+3, "the thrower's own", "A23.6") if charge.at_the_thrower else Modifier(+2, "Thrown", "A23.6")
    if charge.hurried:
        yield Modifier(+1, "in the AFPh", "A23.62")


def winded(charge: ChargeContext) -> Iterator[Modifier]:
    if charge.winded:
        yield Modifier(+1, "CX", "A23.4")


DC_FIRERS_DRM: DrmTable[ChargeContext] = (thrown, winded, encircled, special_rules)
DC_DRM: DrmTable[ChargeContext] = (tem, exposure, crowding, *DC_FIRERS_DRM, own_drm)
DC_THROWER_DRM: DrmTable[ChargeContext] = (tem, crowding, thrown, winded)


def elusive_afv(charge: ChargeContext) -> Iterator[Modifier]:
    if under_way(charge.afv):
        yield Modifier(+2, "not stopped")
    elif charge.line.is_unseen(charge.afv):
        yield Modifier(+2, "concealed")


def target_facing(charge: ChargeContext) -> Iterator[Modifier]:
    if charge.facing != "side":
        yield Modifier(+1 if charge.facing == "front" else -1, f"at its {charge.facing}")


def crew_exposed(charge: ChargeContext) -> Iterator[Modifier]:
    if charge.afv.has(Marker.CE):
        yield Modifier(+1, "CE")


def from_above(charge: ChargeContext) -> Iterator[Modifier]:
    if charge.height > 0:
        yield Modifier(-2 if charge.afv.figures.open_top else -1, "from above", "C7.22")


def easy_afv(charge: ChargeContext) -> Iterator[Modifier]:
    afv = charge.afv
    if isinstance(afv, Wreck) or (isinstance(afv, Vehicle) and afv.immobile):
        yield Modifier(-2, "Immobile")
    if afv.figures.open_top:
        yield Modifier(-2, "open-top")
    if afv.bypass and not charge.range:
        yield Modifier(-2, "in Bypass beside it")


DC_POSITION_DRM: DrmTable[ChargeContext] = (
    *(worded(source, rule="C7.346") for source in (elusive_afv, thrown, winded, target_facing, crew_exposed)),
    from_above,
    worded(easy_afv, rule="C7.346"),
    special_rules,
    own_drm,
)
