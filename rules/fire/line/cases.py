"""The DRM that fire takes both To Hit and on the IFT. To Hit, most of them are lettered Cases (C5, C6).

The tables are in `ordnance/drm.py`, `ift/drm.py` and `effects/drm.py`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.board.layout import Hex
from rules.board.shelter import along_a_road, height_advantage, hexside_tem, indirect_hexside_tem, up_the_stream
from rules.core.modifiers import Modifier, total
from rules.core.phases import PHASES
from rules.core.roll_kinds import RollKind
from rules.core.text import series
from rules.damage.fire_attack import FireAttack, Victim
from rules.engine.drm import RollContext
from rules.engine.game import Game
from rules.fire.line.line_of_fire import LineOfFire
from rules.fortifications.occupancy import wire_under
from rules.morale.leadership import leader_drm
from rules.movement.stacking import attack_penalty, overstacked_target_drm
from rules.sight.corners import corner_of, skirting_of
from rules.sight.cover import tem
from rules.sight.walls import has_wall_advantage
from rules.units.counters import Counter, Gun, Infantry, VehicleOrWreck, Wreck, is_moving
from rules.units.markers import Marker, Mount


class FiringHero(NamedTuple):
    man: Infantry
    in_normal_range: bool
    at_a_mg: bool


@dataclass(frozen=True, kw_only=True)
class AttackContext(RollContext):
    """Fire that falls on one victim. With none, it falls on Infantry that may be hidden in the hex."""

    line: FireAttack
    victim: Victim | None = None


@dataclass(frozen=True, kw_only=True)
class ShotContext(AttackContext):
    """An attack that a counter fires."""

    line: LineOfFire
    weapons: tuple[Mount, ...] = ()  # A vehicle or a Gun fires these.
    turning: Sequence[Modifier] = ()  # This is Case A, which `traverse.py` works out.
    directed: Sequence[tuple[Infantry, Infantry]] = ()  # Each is a leader, and a unit whose fire he directs.
    heroes: Sequence[FiringHero] = ()
    sighted: bool = False  # All that fires has Bore Sighted the target's Location (C6.4).

    @property
    def actor(self) -> Counter:
        return self.line.firer

    @property
    def range(self) -> int:
        return self.line.range


def case(letter: str, drm: int, why: str, rule: str) -> Modifier:
    return Modifier(drm, f"{why} [{letter}]" if letter else why, rule)


def turning(shot: ShotContext) -> Sequence[Modifier]:
    """Case A, which a vehicle's MG takes too (D3.52)."""
    return () if shot.line.reaction_fire else shot.turning  # D7.22


def direction(shot: ShotContext) -> list[Modifier]:
    """A7.531: the worst of the leaders' DRM."""
    offers = (leader_drm(leader, unit, shot.game.battle) for leader, unit in shot.directed)
    return [each for each in max(offers, key=total, default=[]) if each.value]


def heroes(shot: ShotContext) -> Iterator[Modifier]:
    for hero in shot.heroes:
        if hero.in_normal_range:
            yield Modifier(-1, f"the hero {hero.man}", "A15.24")
        if hero.at_a_mg:
            yield Modifier(+1, f"{hero.man} alone at a MG", "A15.23")


def overstacked_firer(shot: ShotContext) -> Iterator[Modifier]:
    if crowd := attack_penalty(shot.line.public, shot.line.firer):
        yield Modifier(crowd, "overstacked", "A5.12")


def on_wire(shot: ShotContext) -> Iterator[Modifier]:
    firers = (shot.game.holder_or_self(each) for each in (*shot.actors, shot.actor))
    if any(wire_under(shot.line.public, each) for each in firers):
        yield Modifier(+1, "on wire", "B26.31")


def hindrances(shot: ShotContext) -> Iterator[Modifier]:
    """The Hindrance DRM of Case R (C6.9)."""
    line, victim, cases = shot.line, shot.victim, shot.kind is RollKind.TO_HIT
    yield from (case("R" if cases else "", each.value, each.why, each.rule) for each in line.sight.hindrances)
    ends = line.firer.serial, victim.serial if victim else None
    others = (
        (each for each in line.public.at(line.location, VehicleOrWreck) if each.serial not in ends)
        if line.range == 0
        else ()
    )
    if vehicles := [
        each for each in others if (isinstance(each, Wreck) or each.armored) and not each.has(Marker.BURNING)
    ]:
        yield case("R" if cases else "", +1, f"{series(vehicles)} in the hex", "C5.5")


def exposure(shot: AttackContext) -> Iterator[Modifier]:
    """The DRM against infantry caught moving (A4.6, A4.62).

    These are Cases on a To Hit DR, and plain DRM on the IFT.

    Those aboard a vehicle never take them (D.6).
    """
    attack, unit, cases = shot.line, shot.victim, shot.kind is RollKind.TO_HIT
    if _is_in_hazardous_movement(attack.game, attack.game.user_of(unit) if isinstance(unit, Gun) else unit):
        yield case("O" if cases else "", -2, "Hazardous Movement", "C6.6" if cases else "A4.62")
    elif (
        isinstance(unit, Infantry)
        and attack.first_fire
        and attack.catches_movers
        and not unit.activity.by_trench  # B27.54
        and is_moving(unit)
        and not unit.has(Marker.PINNED)
        and (attack.range or not cases)
    ):
        if not unit.activity.assault:
            yield case("J3" if cases else "", -1, "not Assault Moving", "C6.13" if cases else "A4.6")
        if allows_ffmo(attack, unit) and not unit.boarding:  # D6.5
            yield case("J4" if cases else "", -1, "moving in the open", "C6.14" if cases else "A4.6")


def _is_in_hazardous_movement(game: Game, unit: Counter | None) -> bool:
    if not (isinstance(unit, Infantry) and (until := unit.activity.hazardous)) or unit.has(Marker.PINNED):
        return False
    return game.phase in PHASES[: PHASES.index(until) + 1]


def allows_ffmo(attack: FireAttack, unit: Infantry) -> bool:
    """Whether the unit is in Open Ground to this fire, with no TEM and no Hindrance (A10.531)."""
    return _is_bare(attack, unit) and not (_has_cover(attack, unit) or attack.hindered)


def _has_cover(attack: FireAttack, unit: Infantry) -> bool:
    """Whether a TEM spares the mover FFMO.

    Against a mortar Height Advantage does not (B10.31), but a hedge that the shot crosses does (B9.34), and so does a
    bridge (B6.32).
    """
    cover, game = attack.tem(unit), attack.public
    if not (attack.indirect and attack.origin):
        return bool(cover.value)
    if game.terrain_at(attack.hex).bridge:
        return True
    ends = game.map.point(attack.hex), game.map.point(attack.origin)
    others = tem(game, unit, attack.origin), hexside_tem(game.ground, *ends)
    only_height = cover == height_advantage(game.ground, *ends) and not any(each.value for each in others)
    return bool((cover.value and not only_height) or indirect_hexside_tem(game.ground, ends[0]).value)


def _is_bare(attack: FireAttack, unit: Infantry) -> bool:
    """Whether the mover's hex, or the road that it came by (B3.3), is Open Ground to this fire."""
    game = attack.game
    if is_open_ground(game, attack.hex) or (attack.origin and corner_of(game, unit)):  # B23.71
        return True
    if attack.catches_over_shellholes(unit):
        return True
    if attack.origin and (way := skirting_of(game, unit)):  # A4.34
        return not way.in_woods
    if attack.origin and has_wall_advantage(game, unit) and game.terrain_at(attack.hex).tem:  # B9.321
        return True
    ends = game.map.point(attack.hex), game.map.point(attack.origin or attack.hex)
    if unit.activity.by_road:  # B14.6: an orchard screens its road from the side.
        return game.terrain_at(attack.hex).name != "orchard" or along_a_road(game.ground, *ends)
    return game.terrain_at(attack.hex).name == "stream" and up_the_stream(game.ground, *ends)


def crowding(shot: AttackContext) -> Iterator[Modifier]:
    """The DRM against an overstacked target (A5.131). In a MPh it applies only to those who are moving (A5.13)."""
    attack = shot.line
    unit = attack.game.user_of(shot.victim) if isinstance(shot.victim, Gun) else shot.victim
    if not isinstance(unit, Infantry):
        return
    if attack.game.battle and not unit.aboard and (attack.game.phase != "MPh" or is_moving(unit)):
        yield from overstacked_target_drm(attack.public, unit)


def is_open_ground(game: Game, hex: Hex) -> bool:
    """Whether the hex's terrain allows FFMO, provided that it gives no TEM."""
    return game.ground.is_open(game.map.point(hex))
