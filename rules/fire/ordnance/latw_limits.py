"""Where and when a light anti-tank weapon or a RCL may not be fired (C12.23, C13)."""

from collections.abc import Iterator

from rules.board.buildings import is_factory
from rules.core.refusal import Refusal, forbidden, impossible
from rules.engine.game import Game
from rules.fire.line.fire_options import FireOptions
from rules.fire.line.line_of_fire import LineOfFire
from rules.morale.leadership import leader_drm
from rules.units.counters import Counter, Crewed, Infantry, Weapon
from rules.units.markers import FIRE_MARKERS, Marker
from rules.units.weapons import Launcher

ATR_RANGE = 12


def has_fired_its_last(
    game: Game, user: Infantry, weapon: str = "light anti-tank weapon", rule: str = "C13.31"
) -> Iterator[Refusal]:
    """Refuses a LATW, mortar or FT shot by a unit that is marked Final Fire.

    Such a weapon takes no part in Subsequent First Fire or FPF, and is not fired after them.
    """
    final_firing = game.phase == "DFPh" and any(volley.phase == "DFPh" for volley in user.activity.volleys)
    if user.has(Marker.FINAL_FIRE) and not final_firing:
        yield forbidden(f"{user} is marked Final Fire, so it may fire no {weapon}.", rule, "A8.3")


def cannot_direct_a_sw(game: Game, leader: Infantry, user: Infantry, weapon: Weapon | None) -> Iterator[Refusal]:
    """Refuses a leader who is elsewhere or unfit, or who has had his turn with anything but that weapon (A7.53)."""
    earlier = leader.activity.volleys
    again = bool(weapon and earlier) and all(weapon and each.firers == (weapon.serial,) for each in earlier)
    able = leader.location == user.location and leader_drm(leader, user, game.battle)
    if not able or (leader.has(*FIRE_MARKERS) and not again):
        text = f"To direct it, {leader} must be a leader in its hex, unbroken, unpinned and not yet used."
        yield forbidden(text, "A7.53")


def has_room_behind(game: Game, firer: Counter) -> bool:
    """Whether the firer is in a factory, which is large enough for a backblast (C13.8)."""
    return is_factory(game.ground, game.map.point(firer.hex))


def no_room_to_fire(line: LineOfFire, launcher: Launcher) -> Iterator[Refusal]:
    rise = line.rise
    if not launcher.backblast:
        if line.range <= 1 and rise <= -1:
            yield forbidden(
                f"A PIAT cannot be fired down into its own or an adjacent hex, as at {line.location}.", "C13.61"
            )
        return
    if line.range == 1 and rise >= 2:
        yield forbidden(f"Its backblast bars a {launcher.name} from firing two levels up at range 1.", "C13.8")
    elif line.range == 0 and rise > 0:
        yield forbidden(f"Its backblast bars a {launcher.name} from firing at the floor above.", "C13.8")


def beyond_an_atr(line: LineOfFire, order: FireOptions) -> Iterator[Refusal]:
    """Refuses what an ATR that is a vehicle's MA cannot do."""
    if line.range > ATR_RANGE:
        yield impossible(f"An ATR reaches {ATR_RANGE} hexes, and that is {line.range}.", "C13.22")
    if order.ammo not in (None, "ap"):
        yield impossible("An ATR fires only AP.", "C13.2")
    yield from order.has_no_use_for("An ATR", "area", "intensive", "supply", "depletion")


def no_room_for_backblast(line: LineOfFire, firer: Crewed) -> Iterator[Refusal]:
    terrain = line.game.terrain_at(firer.hex)
    if (
        firer.figures.known.gun_type == "RCL"
        and (terrain.building or terrain.rubble)
        and not has_room_behind(line.game, firer)
    ):
        yield forbidden(f"{firer} is a RCL, and may not fire from the {terrain}.", "C12.23")
