"""The DRM of a To Hit DR, Case by Case (C5, C6). Case A is with the arcs, and Case N with acquisition."""

from collections.abc import Iterator

from rules.ammo.benefit import bounding
from rules.board.layout import Hex
from rules.board.shelter import along_a_road, height_advantage, hexside_tem, indirect_hexside_tem, up_the_stream
from rules.core.modifiers import Modifier
from rules.core.text import halves, series
from rules.damage.fire_attack import FireAttack, Victim
from rules.engine.game import Game
from rules.fire.firer.limits import handicaps, pinned
from rules.fire.line.arcs import in_turret
from rules.fire.line.line_of_fire import LineOfFire, is_moving_target, under_way
from rules.movement.stacking import excess_squads
from rules.movement.turning import in_rough
from rules.sight.cover import tem
from rules.units.counters import Armed, Crewed, Gun, Infantry, Vehicle, VehicleOrWreck, Wreck, is_moving
from rules.units.markers import Marker, Mount


def case(letter: str, drm: int, why: str, rule: str) -> Modifier:
    return Modifier(drm, f"{why} [{letter}]" if letter else why, rule)


def crews_cases(line: LineOfFire, firer: Crewed, weapon: Mount, *, area: bool) -> Iterator[Modifier]:
    """The firer's DRM of Cases B to E, and I."""
    game, rough = line.game, in_rough(line.game, firer)
    standing = 3 if rough else 2
    if isinstance(firer, Vehicle) and (bounding(game, firer) or under_way(firer)):
        mount = 0 if weapon == "aamg" else 2 if in_turret(firer, weapon) else 3
        yield case("C", standing + mount, "firing on the move", "C5.3")
        in_sight = line.mp_in_sight(firer, line.hex) if line.bounding_first_fire and not area else None
        if in_sight is not None and in_sight <= 3:  # After more MP in sight it is Case C alone (C5.33).
            letter, drm, rule = ("C2", 2, "C5.32") if in_sight <= 2 else ("C1", 1, "C5.31")
            yield case(letter, drm, f"in sight for {halves(in_sight)} MP", rule)
    elif game.phase == "AFPh":
        yield case("B", standing, "in the AFPh", "C5.2")
    if pinned(game, firer):
        yield case("D", +2, "pinned", "C5.4")
    if isinstance(firer, Gun) and game.holder_or_self(firer).has(Marker.CX):
        yield Modifier(+1, "CX", "A4.51")
    if line.range == 0:
        yield case("E", 4 if rough else 2, "in its own hex", "C5.5")
    if isinstance(firer, Vehicle) and firer.sealed:
        yield case("I", +1, "BU", "C5.9")


def any_firers_cases(line: LineOfFire) -> Iterator[Modifier]:
    """The DRM of Case H, and of whatever else hampers all the firer's fire."""
    yield from (case("H", +2, why, "C5.8") for why in handicaps(line.game, line.firer))
    terrain = line.game.terrain_at(line.firer.hex)
    if not isinstance(line.firer, Crewed) and terrain.name in ("marsh", "stream"):  # It would be Area Fire.
        yield case("D", +2, f"firing from the {terrain}", "C5.4 C.4")
    yield from hampered(line)


def hampered(line: LineOfFire) -> Iterator[Modifier]:
    firer, game = line.firer, line.public
    if firer.has(Marker.PAST_STUN):
        yield Modifier(+1, "stunned before", "D5.34")
    if isinstance(firer, Vehicle):
        crowd = sum(
            each.side == firer.side and each.serial != firer.serial for each in game.at(firer.location, Vehicle)
        )
    else:
        crowd = excess_squads(game, firer.hex, firer.side)
    if crowd > 0:
        yield Modifier(crowd, "overstacked", "A5.12")


def targets_cases(
    line: LineOfFire, victim: Victim | None, *, area: bool, point_blank: bool, unseen: bool
) -> Iterator[Modifier]:
    """The target's DRM of Cases J to L, and O to R.

    With no victim, they are for Infantry that may be hidden there. The Area Target Type takes neither Case L nor Case Q
    (C3.331).
    """
    yield from _movement(line, victim)
    if unseen:
        yield case("K", +2, "not in view", "C6.2")
    if point_blank and not area and line.range in (1, 2) and not (under_way(line.firer) or under_way(victim)):
        yield case("L", line.range - 3, "point blank", "C6.3")
    if isinstance(victim, Armed):  # C2.271
        size = max(victim.figures.size, 1) if victim.has(Marker.DUG_IN) else victim.figures.size
        yield from [case("P", size, "its size", "C6.7")] if size else []  # D1.7
    if not area and (cover := line.tem(victim)).value:
        yield case("Q", cover.value, cover.why, "C6.8")
    yield from hindrances(line, victim)


def hindrances(line: LineOfFire, victim: Victim | None, *, cases: bool = True) -> Iterator[Modifier]:
    """The Hindrance DRM of Case R (C6.9)."""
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


def _movement(line: LineOfFire, victim: Victim | None) -> Iterator[Modifier]:
    if isinstance(victim, Infantry):
        yield from exposure(line, victim, cases=True)
        yield from crowding(line, victim)
    elif isinstance(victim, Vehicle) and is_moving_target(victim):
        in_sight = line.mp_in_sight(victim, line.firer.hex) if line.first_fire else None
        if in_sight is None or in_sight > 3:  # With None, it has been in sight since its MPh began (C6.15).
            yield case("J", +2, "a moving target", "C6.1")
        else:
            letter, drm, rule = ("J2", 4, "C6.12") if in_sight <= 1 else ("J1", 3, "C6.11")
            yield case(letter, drm, f"in sight for {halves(in_sight)} MP", rule)
        if isinstance(line.firer, Armed) and (own := line.firer.figures.known.moving_drm):
            yield Modifier(own, "its own DRM at a moving target", "C6.1")


def exposure(attack: FireAttack, unit: Infantry, *, cases: bool) -> Iterator[Modifier]:
    """The DRM against infantry caught moving (A4.6, A4.62).

    These are Cases on a To Hit DR, and plain DRM on the IFT.

    Those aboard a vehicle never take them (D.6).
    """
    if unit.activity.hazardous == attack.game.phase and not unit.has(Marker.PINNED):
        yield case("O" if cases else "", -2, "Hazardous Movement", "C6.6" if cases else "A4.62")
    elif attack.first_fire and is_moving(unit) and not unit.has(Marker.PINNED) and (attack.range or not cases):
        if not unit.activity.assault:
            yield case("J3" if cases else "", -1, "not Assault Moving", "C6.13" if cases else "A4.6")
        in_the_open = _is_bare(attack, unit) and not unit.boarding  # D6.5
        if in_the_open and not (_has_cover(attack, unit) or attack.hindered):
            yield case("J4" if cases else "", -1, "moving in the open", "C6.14" if cases else "A4.6")


def _has_cover(attack: FireAttack, unit: Infantry) -> bool:
    """Whether a TEM spares the mover FFMO.

    Against a mortar Height Advantage does not (B10.31), but a hedge that the shot crosses does (B9.34).
    """
    cover, game = attack.tem(unit), attack.public
    if not (attack.indirect and attack.origin):
        return bool(cover.value)
    ends = game.map.point(attack.hex), game.map.point(attack.origin)
    others = tem(game, unit, attack.origin), hexside_tem(game.ground, *ends)
    only_height = cover == height_advantage(game.ground, *ends) and not any(each.value for each in others)
    return bool((cover.value and not only_height) or indirect_hexside_tem(game.ground, ends[0]).value)


def _is_bare(attack: FireAttack, unit: Infantry) -> bool:
    """Whether the mover's hex, or the road that it came by (B3.3), is Open Ground to this fire."""
    game = attack.game
    if is_open_ground(game, attack.hex):
        return True
    ends = game.map.point(attack.hex), game.map.point(attack.origin or attack.hex)
    if unit.activity.by_road:  # B14.6: an orchard screens its road from the side.
        return game.terrain_at(attack.hex).name != "orchard" or along_a_road(game.ground, *ends)
    return game.terrain_at(attack.hex).name == "stream" and up_the_stream(game.ground, *ends)


def crowding(attack: FireAttack, unit: Infantry) -> Iterator[Modifier]:
    """The DRM against an overstacked target (A5.131). In a MPh it applies only to those who are moving (A5.13)."""
    caught = attack.game.battle and not unit.aboard and (attack.game.phase != "MPh" or is_moving(unit))
    if caught and (excess := excess_squads(attack.public, unit.hex, unit.side)):
        yield Modifier(-excess, "the target is overstacked", "A5.131")


def is_open_ground(game: Game, hex: Hex) -> bool:
    """Whether the hex's terrain allows FFMO, provided that it gives no TEM."""
    return game.ground.is_open(game.map.point(hex))
