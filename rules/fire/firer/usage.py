"""How much one Infantry unit can fire in a Player Turn (A7.35)."""

from collections.abc import Iterable, Iterator, Sequence

from rules.core.refusal import Refusal, forbidden
from rules.crews.readiness import busy
from rules.engine.game import Game
from rules.engine.play import Play
from rules.fire.firer.mounted import cannot_fire_from_aboard, mark_transport, transport_of
from rules.morale.prisoners import is_outnumbered
from rules.morale.traits import inexperienced
from rules.units.activity import InfantryShotRecord
from rules.units.counters import Armed, Counter, Gun, Infantry, Weapon
from rules.units.markers import Marker
from rules.units.weapons import family_of, is_mg, maker_of, model_of


def most_weapons(unit: Infantry) -> int:
    """How many weapons the unit can fire at once, where its own firepower counts as one (A7.351, A7.352, A9.11)."""
    return 2 if unit.type == "squad" else 1


def too_many_weapons(unit: Infantry) -> Refusal:
    most = "two SW, or one and its own firepower" if unit.type == "squad" else "one SW, or its own firepower"
    return forbidden(f"In a Player Turn {unit} may fire only {most}.", "A7.35")


def _room(unit: Infantry, volleys: Iterable[InfantryShotRecord], more: Sequence[int] = ()) -> int:
    """How many more weapons the unit could fire, after these attacks and the weapons with these serials."""
    return most_weapons(unit) - len({each for volley in volleys for each in volley.used}.union(more))


def _in_the_dfph(unit: Infantry) -> list[InfantryShotRecord]:
    return [each for each in unit.activity.volleys if each.phase == "DFPh"]


def cannot_use(game: Game, unit: Infantry, used: Sequence[int], *, repeat: bool = False) -> Iterator[Refusal]:
    """Refuses fire by the weapons with the serials `used`, where the unit's own serial stands for its own firepower.

    What a unit used in First Fire does not count against a `repeat`, which is a shot at half after it (A7.353).
    """
    if state := unit.has(Marker.BROKEN, Marker.MELEE):
        yield forbidden(
            f"{unit} is marked {state}, so it cannot fire.", "A7.1", *(["A1.4"] if state is Marker.BROKEN else [])
        )
    if is_outnumbered(game, unit):
        yield forbidden(f"{unit} is smaller than the prisoners that it guards, so it cannot fire.", "A20.52")
    if game.phase == "PFPh" and unit.has(Marker.BERSERK):
        yield forbidden(f"{unit} is berserk, and does not Prep Fire.", "A15.432")
    if game.phase == "PFPh" and unit.has(Marker.OPPORTUNITY):
        yield forbidden(f"{unit} is an Opportunity Firer, and holds its fire until the AFPh.", "A7.25")
    if unit.activity.limbered:
        yield forbidden(f"{unit} has limbered or unlimbered a Gun, so it does not fire in this Player Turn.", "C10.21")
    if unit.holder:
        yield from cannot_fire_from_aboard(game, unit, used)
    yield from busy(game, unit)
    if _room(unit, _in_the_dfph(unit) if repeat else unit.activity.volleys, used) < 0:
        yield too_many_weapons(unit)
    elif unit.has(Marker.PREP_FIRE) and not any(each.phase == game.phase for each in unit.activity.volleys):
        yield forbidden(f"{unit} is marked Prep Fire, so it fires no more this turn.", "A7.1")


def is_advancing_fire(game: Game, firer: Counter) -> bool:
    """Whether the firer has the penalties of the AFPh, which an Opportunity Firer is spared (A7.24, A7.25)."""
    user = firer if isinstance(firer, Infantry) else game.holder_or_self(firer)
    return game.phase == "AFPh" and not user.has(Marker.OPPORTUNITY)


def suffers_capture(game: Game, weapon: Counter, user: Infantry) -> bool:
    """Whether the unit has the penalties for a captured weapon (A21.11). Finns and Russians share most MG (A25.75)."""
    if not (isinstance(weapon, Weapon) and weapon.has(Marker.CAPTURED)):
        return False
    model, hands = model_of(weapon), (user.nation, maker_of(weapon))
    if hands == ("finnish", "russian") and is_mg(weapon):
        in_1939 = game.month is not None and game.month[0] == 1939
        return model == ".50 HMG" or (in_1939 and family_of(model) == "LMG")
    return not (hands == ("russian", "finnish") and is_mg(weapon) and model.endswith("(r)"))


def lowered_by(game: Game, weapon: Weapon, user: Infantry) -> int:
    """How far capture, Inexperience and an Ammunition Shortage lower a SW's B# or X# (A21.11, A19.32, A19.131)."""
    supply = 2 if suffers_capture(game, weapon, user) else int(weapon.shortage or user.shortage)
    return supply + inexperienced(game, user)


def fire_marker(game: Game, counter: Counter) -> Marker:
    if counter.side == game.side:
        return Marker.BOUNDING_FIRE if game.phase == "MPh" and transport_of(game, counter) else Marker.PREP_FIRE
    return Marker.FIRST_FIRE if game.phase == "MPh" and not counter.has(Marker.FINAL_FIRE) else Marker.FINAL_FIRE


def put_fire_marker(play: Play, counter: Counter, marker: Marker | None = None) -> None:
    marker = marker or fire_marker(play.game, play[counter])
    play.mark(counter if marker is Marker.FIRST_FIRE else play.unmark(counter, Marker.FIRST_FIRE), marker)


def record_infantry_shot(play: Play, unit: Infantry, volley: InfantryShotRecord) -> None:
    """Records the attack, and marks the unit, unless it is a defending squad that still has its own firepower.

    A SW has a marker of its own, so it may still fire at another target (A7.33).
    """
    unit = play.record(unit, volleys=(*play[unit].activity.volleys, volley))
    mark_transport(play, unit)
    for weapon in play.game.held_by(unit):
        if isinstance(weapon, Weapon | Gun) and weapon.acquired and weapon.serial not in volley.used:  # C6.5
            play.change(weapon, acquired=None)
    if unit.serial in volley.used and unit.type == "squad":
        _stop_watching_the_fall_of_shot(play, unit)
    final_fire_to_come = volley.phase == "DFPh" and unit.has(Marker.FIRST_FIRE)  # A7.353
    spent = _room(unit, _in_the_dfph(unit) if final_fire_to_come else unit.activity.volleys) <= 0
    if unit.side == play.game.side or unit.serial in volley.used or spent or not volley.used:
        put_fire_marker(play, unit)


def _stop_watching_the_fall_of_shot(play: Play, spotter: Infantry) -> None:
    """Takes the acquisition from any mortar that the unit spots for, as it uses its own firepower (C9.31)."""
    game = play.game
    for hex in (spotter.hex, *game.map.around(spotter.hex)):
        for mortar in game.in_hex(hex):
            if isinstance(mortar, Armed | Weapon) and mortar.spotter == spotter.serial and mortar.acquired:
                play.change(mortar, acquired=None)
