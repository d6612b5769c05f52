"""Mortars: their least range, and the cover that a target has from Indirect Fire (C9.1, C1.52)."""

from collections.abc import Iterator

from rules.board.shelter import NO_TEM, indirect_hexside_tem
from rules.core.modifiers import Cause, Modifier
from rules.core.refusal import Refusal, forbidden
from rules.damage.fire_attack import FireAttack, Victim
from rules.damage.ift import as_tem
from rules.fire.line.line_of_fire import LineOfFire
from rules.fortifications.protection import entrenchment_tem, pillbox_tem
from rules.sight.corners import in_bypass
from rules.sight.cover import EMPLACEMENT, tem, tem_from_above, wreck_or_afv_tem
from rules.sight.walls import has_wall_advantage
from rules.units.counters import Crewed, Gun, VehicleOrWreck, is_armored
from rules.units.weapons import LEAST_RANGE

AIR_BURSTS = Modifier(-1, "Air Bursts", "B13.3", Cause.TEM)
ON_A_BRIDGE = Modifier(+1, "the bridge", "B6.32")


def too_close(line: LineOfFire, firer: Crewed) -> Iterator[Refusal]:
    least = firer.figures.known.min_range or (LEAST_RANGE if firer.figures.mortar else 0)
    if line.range < least:
        yield forbidden(f"{firer} fires no nearer than {least} hexes, and that is {line.range}.", "C9.4")


def indirect_tem(
    line: FireAttack, victim: Victim | None, *, aboard: bool = False, deep: bool = False
) -> tuple[Modifier, ...]:
    """The best TEM of the hex and its walls, with any Air Bursts. Height Advantage counts for nothing.

    With `aboard` it is for those whom the vehicle carries, who have nothing from a wall. A FFE meets the `deep` TEM of
    an entrenchment (B27.3).
    """
    if pillbox := pillbox_tem(line.game, victim or line.location, None):  # B30.3
        return as_tem(pillbox)
    game, origin = line.public, line.origin
    sheltered = line.game.holder_or_self(victim) if isinstance(victim, Gun) else victim or line.location
    covers = [tem(game, each, origin) for each in (victim or line.location, sheltered)]
    if under_a_roof := tem_from_above(game, victim or line.location):
        covers = [each for each in covers if each == EMPLACEMENT] + [under_a_roof]
    in_woods = _in_woods(line, victim)  # The woods themselves are no cover.
    if in_woods or (not origin and victim and (in_bypass(game, victim) or has_wall_advantage(game, victim))):
        covers = [EMPLACEMENT if EMPLACEMENT in covers else wreck_or_afv_tem(game, sheltered, origin)]
    wall = NO_TEM if aboard else indirect_hexside_tem(game.ground, game.map.point(line.hex))
    dug = entrenchment_tem(line.game, sheltered, deep=deep) or NO_TEM  # B27.3
    bridge = ON_A_BRIDGE if game.terrain_at(line.hex).bridge else NO_TEM
    best = max([bridge, *covers, wall, dug], key=lambda each: each.value)
    bursts = in_woods and (aboard or not (victim and is_armored(victim)))
    return (*as_tem(best), *([AIR_BURSTS] if bursts else []))


def open_to_air_bursts(line: FireAttack, victim: Victim | None) -> bool:
    """Whether the victim is an open-top AFV in woods, which Indirect Fire treats as unarmored (D5.311)."""
    return isinstance(victim, VehicleOrWreck) and victim.figures.open_top and _in_woods(line, victim)


def _in_woods(line: FireAttack, victim: Victim | None) -> bool:
    return line.game.terrain_at(line.hex).woods and not in_bypass(line.game, victim)
