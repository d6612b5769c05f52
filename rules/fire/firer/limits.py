"""Who may fire what, and when."""

from collections.abc import Iterator

from rules.ammo.benefit import bounding
from rules.board.layout import OFF
from rules.core.phases import Phase
from rules.core.refusal import Refusal, Refused, forbidden, impossible, not_built
from rules.core.text import code, series
from rules.crews.readiness import busy, unfit
from rules.engine.game import Game
from rules.engine.play import Play
from rules.fire.firer.mounted import fire_phases_aboard, transport_of
from rules.fire.firer.usage import cannot_use, is_advancing_fire, put_fire_marker, record_infantry_shot
from rules.movement.allotment import bogged_just_now, rolling
from rules.movement.vehicles.recall import is_homeward_bound
from rules.units.activity import InfantryShotRecord
from rules.units.counters import Counter, Crewed, Gun, Infantry, Vehicle
from rules.units.figures import calibre
from rules.units.markers import GUNS, Marker, Mount
from rules.units.personnel import SMC
from rules.units.ratings import is_hero, rating_of
from rules.units.weapons import is_medium_mortar

ONE_MANS_CALIBRE = 82  # A hero fires a Gun up to this size freely, and any SMC a mortar.
ONE_MANS_M_NUMBER = 9  # A15.23


def fire_phases(game: Game, firer: Counter) -> tuple[Phase, ...]:
    """The phases of this Player Turn in which the counter may fire (A3.2, A3.3, A3.4, A3.5)."""
    if firer.side != game.side:
        return ("MPh", "DFPh")
    mounted = isinstance(firer, Vehicle) or (game.battle and transport_of(game, firer))
    return ("PFPh", "MPh", "AFPh") if mounted else ("PFPh", "AFPh")


def not_its_phase(game: Game, firer: Counter) -> Iterator[Refusal]:
    role = "ATTACKER" if firer.side == game.side else "DEFENDER"
    yield from game.wrong_phase(f"As the {role}, {firer} may fire", None, fire_phases(game, firer))
    if firer.hex == OFF:
        yield forbidden(f"{firer} is off board.", "A2.52")


def mark_fired(play: Play, firer: Counter) -> None:
    """Marks the firer as having fired, and a Gun's crew with it."""
    game = play.game
    moved = isinstance(firer, Vehicle) and bounding(game, firer)
    put_fire_marker(play, firer, Marker.BOUNDING_FIRE if moved else None)
    if isinstance(firer, Gun) and (crew := game.user_of(play[firer])):
        record_infantry_shot(play, crew, InfantryShotRecord(game.phase, (firer.serial,)))


def handicaps(game: Game, firer: Counter) -> list[str]:
    """The firer's handicaps, such as being captured (A21.11, A21.12, A21.13).

    Each is +2 to hit, and takes 2 off the B# and 1 off the ROF.
    """
    user = game.user_of(firer) if isinstance(firer, Gun) else None
    rating = user and rating_of(user, game.battle)
    untrained = user and (rating.kind if rating else user.type) != "crew"  # That holds for a RCL too (C12.2).
    untrained = untrained or (is_medium_mortar(firer) and game.holder_or_self(firer).type != "crew")
    by_a_hs = isinstance(firer, Vehicle) and firer.crew and firer.crew.type != "crew"  # A21.22
    causes = ("captured", firer.has(Marker.CAPTURED)), ("no Gun crew", untrained), ("a HS as its crew", by_a_hs)
    return [why for why, applies in causes if applies]


def pinned(game: Game, firer: Counter) -> bool:
    """Whether a pin hampers whoever works the firer. A closed-top AFV only buttons up (A7.82)."""
    closed_top = isinstance(firer, Vehicle) and firer.figures.armor == "closed"
    return Marker.PINNED in game.holder_or_self(firer).markers and not closed_top


def slowed_by_turning(firer: Crewed) -> bool:
    """Whether turning lowers the firer's ROF: it is a Gun with no turntable, and no mortar of 76 to 82mm (C2.5)."""
    figures = firer.figures
    if not isinstance(firer, Gun) or figures.turret != "NT":
        return False
    return not (figures.mortar and 76 <= calibre(figures.ordnance) <= 82)


def mounted(firer: Crewed, weapon: Mount) -> Mount:
    """The weapon under the name that its markers use."""
    weapons = firer.figures.weapons
    weapon = firer.figures.ma if weapon == "ma" or weapon == firer.figures.gun else weapon
    if weapon not in weapons:
        has = f"It has {series(name.upper() for name in weapons)}." if weapons else "It is unarmed."
        raise Refused(impossible(f"{firer} has no {weapon.upper()}. {has}", "D3.7"))
    return weapon


def cannot_fire(game: Game, firer: Crewed, weapon: Mount, intensive: bool) -> Iterator[Refusal]:
    yield from not_its_phase(game, firer)
    if isinstance(firer, Gun):
        crew = game.user_of(firer)
        yield from cannot_use(game, crew, [firer.serial]) if crew else [impossible(f"Nobody mans {firer}.", "C2.1")]
        yield from _short_handed(game, firer)
        yield from _travelling(game, firer)
    else:
        yield from unfit(firer, "D3.7")
    yield from busy(game, firer, work_too=False)
    if isinstance(firer, Gun) and firer.activity.departures:
        yield forbidden(f"{firer} has been moved in this Player Turn, so it cannot fire.", "C2.8")
    if firer.activity.turned_instead:
        yield forbidden(f"{firer} gave up its fire in order to turn.", "C3.22")
    if fault := firer.fault(weapon):
        hope = " It may be repaired in a RPh." if fault == "malfunctioned" else ""
        yield forbidden(f"The {weapon.upper()} of {firer} is {fault}.{hope}", "D3.7")
    if game.phase == "PFPh" and firer.has(Marker.MOTION):
        yield forbidden(f"{firer} is in Motion, so it cannot Prep Fire.", "D2.4")
    if isinstance(firer, Vehicle):
        if game.phase == "PFPh" and is_homeward_bound(game, firer) and not firer.has(Marker.PREP_FIRE, Marker.MOTION):
            yield forbidden(f"{firer} is Recalled and must move, so it cannot Prep Fire.", "D5.341")
        yield from wrong_hatches(firer, weapon)
        yield from _mph_is_over(game, firer)
    yield from _other_phase(game, firer, weapon)
    if intensive or not done(firer, weapon):
        yield from _no_mp_since(game, firer, weapon)
    yield from (_no_intensive_fire(game, firer, weapon) if intensive else _out_of_shots(game, firer, weapon))


def _travelling(game: Game, gun: Gun) -> Iterator[Refusal]:
    """Refuses fire by a Gun that is in tow or limbered (C10.1, C10.21)."""
    if gun.tow:
        yield impossible(f"{gun} is in tow: {code(f'unhook {game.label(gun)}')} in its MPh.", "C10.1")
    elif gun.has(Marker.LIMBERED) and gun.figures.known.limbered_fire:
        how = f"Fire by {code('ruling')}, and allow for the figures of its limbered side yourselves."
        yield not_built("fire by a limbered Gun", how, "C10.24", waivable=True)
    elif gun.has(Marker.LIMBERED):
        yield forbidden(f"{gun} is limbered: {code(f'unlimber {game.label(gun)}')} in a fire phase.", "C10.21")


def _short_handed(game: Game, gun: Gun) -> Iterator[Refusal]:
    """Refuses what a lone SMC cannot do with a Gun (A21.13, A15.23). Two SMC serve one as an untrained MMC does."""
    if not (user := _lone_gunner(game, gun)):
        return
    heavy = bool(gun.figures.ordnance) and calibre(gun.figures.ordnance) > ONE_MANS_CALIBRE
    if not is_hero(user) and (heavy or not gun.figures.mortar):
        yield forbidden(f"{user} cannot fire {gun} alone. That takes a hero, a second SMC or a MMC.", "A21.13")
    elif heavy and (gun.side == game.side or gun.activity.shots):
        text = f"A hero fires a Gun as heavy as {gun} only once in a Game Turn, and only as the DEFENDER."
        yield forbidden(text, "A15.23")


def too_heavy_for_a_hero(game: Game, gun: Gun) -> Iterator[Refusal]:
    """Refuses a lone hero the turning of a Gun that has a low M# and no turntable (A15.23)."""
    user = _lone_gunner(game, gun)
    if user and is_hero(user) and gun.figures.known.turret == "NT":
        gun.figures.need("manhandling")
        if (number := gun.figures.known.manhandling or 0) < ONE_MANS_M_NUMBER:
            text = f"A hero turns a Gun only if its M# is {ONE_MANS_M_NUMBER} or more, and that of {gun} is {number}."
            yield forbidden(text, "A15.23")


def _lone_gunner(game: Game, gun: Gun) -> Infantry | None:
    """The SMC who mans the Gun in a battle, if no second one could help him."""
    user = game.user_of(gun)
    if not (game.battle and user and user.type in SMC):
        return None
    men = sum(each.type in SMC and _could_serve(each, user) for each in game.at(gun.location, Infantry))
    return None if men > 1 else user


def _could_serve(man: Infantry, gunner: Infantry) -> bool:
    idle = not (man.holder or man.hidden or man.has(Marker.BROKEN, Marker.TI) or man.activity.volleys)
    return man.serial == gunner.serial or (man.side == gunner.side and idle)


def done(firer: Crewed, weapon: Mount) -> bool:
    """Whether the weapon has lost its rate of fire (C2.24)."""
    return any(shot.weapon == weapon and not shot.kept_rof for shot in firer.activity.shots)


def is_marked_as_fired(gun: Gun) -> bool:
    """Whether the rules would have a First or Final Fire counter on the Gun, as they do once its ROF is gone."""
    return done(gun, "ma") or (not gun.activity.shots and bool(gun.has(Marker.FIRST_FIRE, Marker.FINAL_FIRE)))


def sustains(game: Game, firer: Crewed, weapon: Mount) -> bool:
    """Whether the shot would be Sustained Fire: by a MG that is the MA, in the DFPh, after First Fire (A9.3, A8.41)."""
    shots = [shot for shot in firer.activity.shots if shot.weapon == weapon]
    after_first_fire = game.phase == "DFPh" and done(firer, weapon) and all(shot.phase == "MPh" for shot in shots)
    return after_first_fire and weapon == firer.figures.ma != "ma"


def _bow_weapons(vehicle: Vehicle) -> tuple[Mount, ...]:
    """The weapons that an open-top AFV can fire while it is BU (D5.3)."""
    known = vehicle.figures.known
    return ("bmg", "ft", "ma") if (known.gun, known.turret) == ("ft", "NT") else ("bmg", "ft")


def wrong_hatches(vehicle: Vehicle, weapon: Mount) -> Iterator[Refusal]:
    if not vehicle.armored:
        return
    open_top = vehicle.figures.open_top
    if weapon == "aamg" and vehicle.figures.known.aamg_mount == "remote":
        if vehicle.exposed:
            yield forbidden(f"The AAMG of {vehicle} is worked from inside, so it must be BU to fire it.", "D1.83")
    elif not vehicle.exposed and (weapon == "aamg" or (open_top and weapon not in _bow_weapons(vehicle))):
        yield forbidden(f"{vehicle} must be CE to fire its {weapon.upper()}.", "D5.3")
    if vehicle.exposed and weapon in ("ma", "cmg") and not open_top and vehicle.figures.restricted_turret:
        yield forbidden(f"{vehicle} has a restricted turret, and must be BU to fire its {weapon.upper()}.", "D1.321")


def _mph_is_over(game: Game, vehicle: Vehicle) -> Iterator[Refusal]:
    """Refuses fire by a vehicle whose MPh is over (D3.3). Bounding First Fire is a part of the vehicle's own MPh."""
    if game.phase == "MPh" and vehicle.side == game.side:
        yield from bogged_just_now(game, vehicle)
        if vehicle.activity.move_over:
            yield forbidden(f"The MPh of {vehicle} is over, so it fires no more until the AFPh.", "D3.3", "A4.2")


def _other_phase(game: Game, firer: Crewed, weapon: Mount) -> Iterator[Refusal]:
    """Refuses fire by a vehicle that has fired in another phase (D3.5).

    All of a vehicle's weapons fire in one phase. The DEFENDER's two count as one.
    """
    shots = firer.activity.shots
    if firer.side != game.side or game.phase not in ("MPh", "AFPh"):
        return
    earlier = [shot for shot in shots if shot.phase != game.phase]
    if firer.has(Marker.PREP_FIRE) and (earlier or not shots) and not any(s.phase == "MPh" for s in earlier):
        yield forbidden(f"{firer} is marked Prep Fire, so it fires no more this turn.", "D.3", "D3.5")
    elif game.phase == "AFPh" and "MPh" in fire_phases_aboard(game, firer):
        yield forbidden(f"Those aboard {firer} fired in the MPh, so it does not fire in the AFPh.", "D3.31", "D3.32")
    elif earlier and not (weapon == firer.figures.ma and all(s.weapon == weapon and s.kept_rof for s in earlier)):
        text = f"{firer} fired in the {earlier[0].phase}. Only a MA that alone fired, and kept its ROF, fires now."
        yield forbidden(text, "D3.5", "D3.32")


def _no_mp_since(game: Game, firer: Crewed, weapon: Mount) -> Iterator[Refusal]:
    """Refuses a second shot with no MP spent since the first (C2.24).

    A weapon's shots in Bounding First Fire are at least 1 MP apart.
    """
    if firer.side != game.side or game.phase != "MPh":
        return
    did = firer.activity
    if any(shot.weapon == weapon and shot.phase == "MPh" and did.mp_spent - shot.mp_spent < 1 for shot in did.shots):
        under_way = isinstance(firer, Vehicle) and game.battle and rolling(firer)
        order = code(f"stop {game.label(firer)}" if under_way else f"spend {game.label(firer)} 1")
        yield forbidden(f"{firer} must spend 1 MP between its shots, as with {order}.", "C2.24", "D3.3")


def _out_of_shots(game: Game, firer: Crewed, weapon: Mount) -> Iterator[Refusal]:
    if done(firer, weapon) and not sustains(game, firer, weapon):
        risk = not any(cannot_fire(game, firer, weapon, intensive=True))
        offer = f" It could risk one more with {code('intensive')}." if risk else ""
        yield forbidden(f"The {weapon.upper()} of {firer} has had its shots for this Player Turn.{offer}", "C2.24")


def _no_intensive_fire(game: Game, firer: Crewed, weapon: Mount) -> Iterator[Refusal]:
    if weapon not in GUNS or firer.figures.no_if or firer.figures.gun == "ft":
        yield forbidden(f"The {weapon.upper()} of {firer} may not use Intensive Fire.", "C5.6", "C5.63")
    overrun = game.overrun if isinstance(firer, Gun) and game.overrun and game.overrun.hex == firer.hex else None
    if not (done(firer, weapon) or (overrun and isinstance(firer, Gun) and is_marked_as_fired(firer))):
        yield forbidden(f"Intensive Fire comes only after {firer} has lost its rate of fire.", "C5.6")
    one_more = overrun and not overrun.rolled  # C5.64
    if not one_more and any(shot.intensive and shot.weapon == weapon for shot in firer.activity.shots):
        yield forbidden(f"{firer} has taken its one Intensive Fire shot.", "C5.6")
    if marker := Marker.PINNED if pinned(game, firer) else None if one_more else firer.has(Marker.FINAL_FIRE):
        yield forbidden(f"{firer} is marked {marker}, which bars Intensive Fire.", "C5.6")
    if slowed_by_turning(firer) and not firer.figures.rof and any(shot.hull_turned for shot in firer.activity.shots):
        yield forbidden(f"{firer} has no ROF, and has turned, which costs it its Intensive Fire.", "C2.5")
    if is_advancing_fire(game, firer):
        yield forbidden("There is no Intensive Fire in the AFPh, but for an Opportunity Firer.", "C5.6", "A7.25")
