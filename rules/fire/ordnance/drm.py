"""The DRM of a To Hit DR: the firer's Cases (C5), by the kind of weapon, and then the target's (C6)."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.ammo.benefit import bounding
from rules.core.modifiers import Modifier
from rules.core.text import halves
from rules.crews.armor_leaders import leadership
from rules.engine.drm import DrmTable, cx, encircled, own_drm, special_rules, stunned_before
from rules.fire.firer.limits import handicaps, pinned
from rules.fire.firer.mounted import transport_of
from rules.fire.firer.usage import is_advancing_fire
from rules.fire.line.arcs import in_turret
from rules.fire.line.bore_sighting import BORE_SIGHTED
from rules.fire.line.cases import (
    ShotContext,
    case,
    crowding,
    direction,
    exposure,
    heroes,
    hindrances,
    on_wire,
    overstacked_firer,
    turning,
)
from rules.fire.line.dash import dashes_past
from rules.fire.line.line_of_fire import is_moving_target, under_way
from rules.fire.line.spotting import SpottedLine, spotter_is_pinned
from rules.fire.ordnance.latw_limits import has_room_behind
from rules.movement.vehicles.turning import in_rough
from rules.units.counters import Armed, Crewed, Vehicle
from rules.units.markers import Marker
from rules.units.ratings import is_hero


@dataclass(frozen=True, kw_only=True)
class ToHitContext(ShotContext):
    """The actors are a vehicle, a Gun's crew, or those who fire and direct a SW."""

    area: bool = False
    intensive: bool = False
    immobilize: bool = False
    smoke: bool = False
    acquisition: int = 0  # This is the DRM of the firer's acquisition of that hex.
    own_table: bool = False  # It is a LATW with a To Hit table of its own.
    backblast: bool = False
    pierces: bool = False  # The round goes through the target's pillbox, which then gives no TEM (B30.35).
    short_handed: bool = False  # One SMC fires a weapon that takes two.

    @property
    def unseen(self) -> bool:
        return not self.smoke and self.line.is_unseen(self.victim)


# The firer


def _hemmed_in(shot: ToHitContext) -> bool:
    if isinstance(shot.actor, Crewed):
        return in_rough(shot.game, shot.actor)
    terrain = shot.game.terrain_at(shot.actor.hex)
    return bool(terrain.woods or terrain.building or terrain.rubble)


def advancing_or_bounding_fire(shot: ToHitContext) -> Iterator[Modifier]:
    """Case B, or Case C, which includes it."""
    line, firer, weapon = shot.line, shot.actor, shot.weapons[0]
    if isinstance(firer, Vehicle) and (bounding(shot.game, firer) or under_way(firer)):
        mount = 0 if weapon == "aamg" else 2 if in_turret(firer, weapon) else 3
        yield case("C", (3 if _hemmed_in(shot) else 2) + mount, "firing on the move", "C5.3")
        in_sight = line.mp_in_sight(firer, line.location) if line.bounding_first_fire and not shot.area else None
        if in_sight is not None and in_sight <= 3:  # After more MP in sight it is Case C alone (C5.33).
            letter, drm, rule = ("C2", 2, "C5.32") if in_sight <= 2 else ("C1", 1, "C5.31")
            yield case(letter, drm, f"in sight for {halves(in_sight)} MP", rule)
    elif is_advancing_fire(shot.game, firer):
        yield case("B", 3 if _hemmed_in(shot) else 2, "in the AFPh", "C5.2")


def latw_in_the_afph(shot: ToHitContext) -> Iterator[Modifier]:
    if is_advancing_fire(shot.game, shot.actor):
        yield case("C3", +2, "in the AFPh", "C5.34")


def passenger_on_the_move(shot: ToHitContext) -> Iterator[Modifier]:
    """Case C for a passenger's SW. In the AFPh it has Case C3 instead."""
    moving = shot.line.bounding_first_fire or under_way(transport_of(shot.game, shot.actor))
    if moving and shot.game.phase != "AFPh":
        yield case("C", +2, "firing on the move", "C5.3")


def backblast(shot: ToHitContext) -> Iterator[Modifier]:
    terrain = shot.game.terrain_at(shot.actor.hex)
    unhurried = shot.actors[0].has(Marker.OPPORTUNITY)  # An Opportunity Firer has had time to find room (C13.8).
    if (
        shot.backblast
        and (terrain.building or terrain.rubble)
        and not (unhurried or has_room_behind(shot.game, shot.actor))
    ):
        yield case("C3", +2, "backblast", "C13.8")


def pinned_firer(shot: ToHitContext) -> Iterator[Modifier]:
    firer = shot.actor
    is_pinned = pinned(shot.game, firer) if isinstance(firer, Crewed) else shot.actors[0].has(Marker.PINNED)
    if is_pinned or spotter_is_pinned(shot.line):
        yield case("D", +2, "pinned" if is_pinned else "its Spotter is pinned", "C5.4")


def spotted(shot: ToHitContext) -> Iterator[Modifier]:
    if isinstance(shot.line, SpottedLine):
        yield Modifier(+2, "Spotted Fire", "C9.31")


def sw_in_water(shot: ToHitContext) -> Iterator[Modifier]:
    """Fire on the IFT would be Area Fire from there."""
    terrain = shot.game.terrain_at(shot.actor.hex)
    if not isinstance(shot.actor, Crewed) and terrain.name in ("marsh", "stream") and not shot.actors[0].crest:
        yield case("D", +2, f"firing from the {terrain}", "C5.4 C.4")


def behind_its_crest(shot: ToHitContext) -> Iterator[Modifier]:
    """Fire on the IFT would be Area Fire that way (B20.94)."""
    if shot.line.behind_the_crest(shot.actor):
        yield case("D", +2, "away from its Crest's front", "B20.94 C.4")


def own_hex(shot: ToHitContext) -> Iterator[Modifier]:
    if shot.range == 0 and not shot.line.reaction_fire:  # D7.22
        yield case("E", 4 if _hemmed_in(shot) else 2, "in its own hex", "C5.5")


def intensive_fire(shot: ToHitContext) -> Iterator[Modifier]:
    if shot.intensive:
        yield case("F", +2, "Intensive Fire", "C5.6 C5.61")


def unfamiliar_weapon(shot: ToHitContext) -> list[Modifier]:
    return [case("H", +2, why, "C5.8") for why in handicaps(shot.game, shot.actor)]


def buttoned_up(shot: ToHitContext) -> Iterator[Modifier]:
    if isinstance(shot.actor, Vehicle) and shot.actor.sealed:
        yield case("I", +1, "BU", "C5.9")


def leader_at_the_ma(shot: ToHitContext) -> Iterator[Modifier]:
    if "sa" not in shot.weapons:
        yield from leadership(shot.actor)


def short_handed(shot: ToHitContext) -> Iterator[Modifier]:
    if shot.short_handed:
        yield Modifier(+1, "alone at the weapon", "A15.23")


def hero_at_a_latw(shot: ToHitContext) -> Iterator[Modifier]:
    if any(is_hero(man) for man in shot.actors):
        yield Modifier(-1, "a hero", "A15.24")


ANY_FIRERS_DRM: DrmTable[ToHitContext] = (
    unfamiliar_weapon,
    sw_in_water,
    behind_its_crest,
    stunned_before,
    on_wire,
    encircled,
    overstacked_firer,
    special_rules,
    own_drm,
)
GUN_DRM: DrmTable[ToHitContext] = (
    turning,
    advancing_or_bounding_fire,
    pinned_firer,
    cx,
    own_hex,
    buttoned_up,
    intensive_fire,
    leader_at_the_ma,
    spotted,
    *ANY_FIRERS_DRM,
)
LATW_DRM: DrmTable[ToHitContext] = (
    latw_in_the_afph,
    passenger_on_the_move,
    backblast,
    pinned_firer,
    cx,
    short_handed,
    hero_at_a_latw,
    direction,
    *ANY_FIRERS_DRM,
)
LIGHT_MORTAR_DRM: DrmTable[ToHitContext] = (
    advancing_or_bounding_fire,
    pinned_firer,
    cx,
    short_handed,
    hero_at_a_latw,
    direction,
    spotted,
    *ANY_FIRERS_DRM,
)
INFANTRY_MG_DRM: DrmTable[ToHitContext] = (
    own_hex,
    direction,
    heroes,
    cx,
    *ANY_FIRERS_DRM,
)


# The target. The Area Target Type takes neither Case L nor Case Q (C3.331), and smoke has no victim.


def deliberate_immobilization(shot: ToHitContext) -> Iterator[Modifier]:
    if shot.immobilize:
        yield case("G", +5, "to immobilize", "C5.7")


def moving_infantry(shot: ToHitContext) -> Iterator[Modifier]:
    """Against a Dash, Case J takes the place of Cases J3 and J4 (A4.63)."""
    if dashes_past(shot.line, shot.victim):
        yield case("J", +2, "a Dash", "A4.63")
    else:
        yield from exposure(shot)


def moving_vehicle(shot: ToHitContext) -> Iterator[Modifier]:
    line, victim = shot.line, shot.victim
    if not (isinstance(victim, Vehicle) and is_moving_target(victim)):
        return
    in_sight = line.mp_in_sight(victim, line.firer) if line.first_fire else None
    if in_sight is None or in_sight > 3:  # With None, it has been in sight since its MPh began (C6.15).
        yield case("J", +2, "a moving target", "C6.1")
    else:
        letter, drm, rule = ("J2", 4, "C6.12") if in_sight <= 1 else ("J1", 3, "C6.11")
        yield case(letter, drm, f"in sight for {halves(in_sight)} MP", rule)
    if isinstance(line.firer, Armed) and (own := line.firer.figures.known.moving_drm):
        yield Modifier(own, "its own DRM at a moving target", "C6.1")


def unseen_target(shot: ToHitContext) -> Iterator[Modifier]:
    if shot.unseen:
        yield case("K", +2, "not in view", "C6.2")


def point_blank(shot: ToHitContext) -> Iterator[Modifier]:
    near = shot.range in (1, 2) and not (shot.own_table or shot.area)
    if near and not (under_way(shot.actor) or under_way(shot.victim)):
        yield case("L", shot.range - 3, "point blank", "C6.3")


def target_size(shot: ToHitContext) -> Iterator[Modifier]:
    """C2.271, D1.7"""
    victim = shot.victim and shot.game.gun_or_self(shot.victim)
    if isinstance(victim, Armed) and not victim.in_pillbox:  # B30.32
        size = max(victim.figures.size, 1) if victim.has(Marker.DUG_IN) else victim.figures.size
        if size:
            yield case("P", size, "its size", "C6.7")


def tem(shot: ToHitContext) -> Iterator[Modifier]:
    if not (shot.area or shot.pierces) and (cover := shot.line.tem(shot.victim)).value:
        yield case("Q", cover.value, cover.why, "C6.8")


def acquired(shot: ToHitContext) -> Iterator[Modifier]:
    """Case N. Only Area acquisition serves against a hidden unit (C6.52)."""
    if shot.acquisition and not shot.immobilize and (shot.area or not shot.unseen):
        yield case("N", shot.acquisition, "acquired", "C6.5")


def sighted_or_acquired(shot: ToHitContext) -> Iterator[Modifier]:
    """Case M or Case N, of which M is never the worse."""
    yield from [case("M", BORE_SIGHTED, "Bore Sighted", "C6.4")] if shot.sighted else acquired(shot)


TARGETS_DRM: DrmTable[ToHitContext] = (
    deliberate_immobilization,
    moving_infantry,
    crowding,
    moving_vehicle,
    unseen_target,
    point_blank,
    target_size,
    tem,
    hindrances,
    sighted_or_acquired,
)
