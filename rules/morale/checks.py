"""Infantry's morale checks and Pin Task Checks (A7.8, A10)."""

from collections.abc import Iterable, Sequence

from rules.core.dice import Roll
from rules.core.modifiers import Modifier, in_brackets, total
from rules.core.text import bold
from rules.engine.game import Game
from rules.engine.play import Play
from rules.morale.casualties import kill, rating, reduce, replace_with_worse, wound
from rules.morale.snipers import tell_of_sniper
from rules.units.counters import Infantry, Vehicle
from rules.units.markers import Marker
from rules.units.personnel import MMC
from rules.units.ratings import leadership_of, morale_of, rating_of

UNDERLINED_ELR = 5


def leader_drm(leader: Infantry, unit: Infantry, battle: bool) -> list[Modifier]:
    """A10.7: he must be unbroken and unpinned, and does 1 worse for another nation's troops."""
    strength = rating_of(leader, battle)
    if leader.type != "leader" or not strength or leader.has(Marker.BROKEN, Marker.PINNED):
        return []
    drm = leadership_of(leader, strength) + (leader.nation != unit.nation)
    return [Modifier(drm, str(leader), "A10.7")]


def best_leader(game: Game, unit: Infantry) -> list[Modifier]:
    """A10.22: a leader is helped only by one of higher morale. A hidden one cannot help without being named."""

    def morale(man: Infantry) -> int:
        strength = rating_of(man, game.battle)
        return morale_of(man, strength) if strength else 0

    first_fire = game.phase == "MPh" and unit.activity.moving
    helpers = [
        other
        for other in game.at(unit.hex, Infantry)
        if (other.side, other.holder, other.hidden) == (unit.side, unit.holder, unit.hidden)
        and other.serial != unit.serial
        and (unit.type != "leader" or morale(other) > morale(unit))
        and (not first_fire or other.activity.moving)
    ]
    best = min(
        (leader_drm(each, unit, game.battle) for each in helpers), key=lambda drm: (not drm, total(drm)), default=[]
    )
    return [each for each in best if each.value]


def inexperienced(game: Game, unit: Infantry, among: Sequence[Infantry] = ()) -> bool:
    """A19.3. While it moves, only a leader `among` those who move with it counts."""
    rating = rating_of(unit, game.battle)
    quality = "green" if unit.has(Marker.GREEN) else rating and rating.quality
    leaders = (
        each
        for each in among or game.at(unit.hex, Infantry)
        if each.type == "leader" and each.side == unit.side and each.hidden <= unit.hidden
    )
    unarmed = unit.type in MMC and unit.has(Marker.UNARMED)
    return (
        bool(unarmed)
        or quality == "conscript"
        or (quality == "green" and all(each.has(Marker.BROKEN) for each in leaders))
    )


def in_checking_order(play: Play, units: Iterable[Infantry]) -> list[Infantry]:
    """Leaders check first, the best first, and then the rest as they were placed (A10.2)."""

    def order(unit: Infantry) -> tuple[int, ...]:
        strength = rating(play, unit)
        best = (-morale_of(unit, strength), leadership_of(unit, strength))
        return (0, *best, unit.serial) if unit.type == "leader" else (1, unit.serial)

    return sorted((play[unit] for unit in units if unit in play), key=order)


def roll_against_morale(
    play: Play, unit: Infantry, name: str, modifiers: list[Modifier], roll: Roll | None = None
) -> tuple[Roll, int, str]:
    """Gives the DR, by how much it is above the unit's morale, and the sum in words."""
    roll, morale = roll or play.dice(unit)(name, 2), morale_of(play[unit], rating(play, unit))
    sums = f"{name} for {unit}: {roll.modified(total(modifiers))}{in_brackets(modifiers)}, against {morale}."
    return roll, roll.total + total(modifiers) - morale, sums


def morale_check(
    play: Play, unit: Infantry, name: str, modifiers: list[Modifier], rule: str = "A10.1", rolled: Roll | None = None
) -> bool:
    """Gives whether it passed. `rolled` is a DR that has been made already, for something else."""
    unit, strength = play[unit], rating(play, unit)
    roll, over, sums = roll_against_morale(play, unit, name, modifiers, rolled)
    broken, fails = unit.has(Marker.BROKEN), over > 0 or roll.total == 12
    steady = unit.type == "hero" or unit.has(Marker.BERSERK)  # Neither ever breaks or is pinned (A15).
    pins = over == 0 and not (broken or steady or fails)
    words = "It fails." if broken or steady else f"It {bold('breaks')}."
    play.say(unit, f"{sums} {words if fails else f'It is {bold(Marker.PINNED)}.' if pins else 'It holds.'}", rule)
    if not rolled:
        tell_of_sniper(play, roll, unit.side)
    if roll.total == 2 and unit.type not in ("crew", "hero") and not (unit.holder or steady):
        play.say(unit, "An Original 2 calls for Heat of Battle, which is yours to roll.", "A15.1")
    if pins:
        play.mark(unit, Marker.PINNED)
    elif fails and unit.type == "hero":
        wound(play, unit)
    elif fails and broken and roll.total == 12:
        kill(play, unit, "A10.31")
    elif fails and (broken or steady):
        reduce(play, unit)
    elif fails:
        play.mark(unit, Marker.BROKEN)
        if roll.total == 12:
            reduce(play, unit)
        if unit in play and over > (UNDERLINED_ELR if strength.underlined else play.game.army(unit.side).elr):
            replace_with_worse(play, unit)
    return not fails


def pin_check(play: Play, unit: Infantry, name: str, modifiers: list[Modifier], rule: str = "A7.8") -> bool:
    """Gives whether it passed, or had no need to."""
    if play[unit].has(Marker.BROKEN, Marker.PINNED, Marker.BERSERK) or unit.type == "hero":
        return True
    roll, over, sums = roll_against_morale(play, unit, name, modifiers)
    play.say(unit, f"{sums} {f'It is {bold(Marker.PINNED)}.' if over > 0 else 'It holds.'}", rule)
    tell_of_sniper(play, roll, unit.side)
    if over > 0:
        play.mark(unit, Marker.PINNED)
    return over <= 0


def needs_paatc(game: Game, unit: Infantry, vehicle: Vehicle) -> bool:
    """A11.6: only a MMC takes one, and only once for each manned AFV."""
    manned_afv = vehicle.armored and vehicle.side != unit.side and not vehicle.has(Marker.ABANDONED)
    bold_enough = unit.type not in MMC or unit.has(Marker.BERSERK) or vehicle.serial in unit.activity.passed_paatc
    return manned_afv and not bold_enough and bool(rating_of(unit, game.battle))


def passes_paatc(play: Play, unit: Infantry, vehicles: Sequence[Vehicle]) -> bool:
    """One that fails is pinned."""
    raw = [Modifier(+1, "Inexperienced")] if inexperienced(play.game, play[unit]) else []
    roll, over, sums = roll_against_morale(play, unit, "PAATC", [*best_leader(play.game, play[unit]), *raw])
    play.say(unit, f"{sums} {f'It is {bold(Marker.PINNED)}, and stays.' if over > 0 else 'It goes in.'}", "A11.6")
    tell_of_sniper(play, roll, unit.side)
    if over > 0:
        play.mark(unit, Marker.PINNED)
    else:
        play.record(unit, passed_paatc=(*play[unit].activity.passed_paatc, *(each.serial for each in vehicles)))
    return over <= 0
