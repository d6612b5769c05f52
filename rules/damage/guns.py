"""Guns as targets: Direct Hits, Near Misses and gunshields (C11)."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from rules.core.dice import Dice
from rules.core.sides import Side
from rules.core.text import bold
from rules.engine.game import Game
from rules.engine.play import Play
from rules.morale.casualties import destroy_gun
from rules.morale.ift_result import IftResult
from rules.morale.results import Dropped, select, strike_infantry
from rules.units.counters import Counter, Gun, Infantry, is_moving
from rules.units.markers import NOT_IN_GOOD_ORDER, Marker
from rules.units.ratings import rating_of

GUNSHIELD = 2
Shell = Literal["critical", "ap", "he"]  # HEAT and a blast count as HE (C11.51).


class GunHit(NamedTuple):
    """What a shell or a blast would do to one Gun."""

    gun: Gun
    shell: Shell
    result: IftResult
    near_miss: IftResult  # The crew takes this if Random Selection gives a K to someone else.


def has_its_crew(game: Game, gun: Gun) -> bool:
    """Whether a crew counter mans the Gun, and not some other Infantry."""
    user = game.user_of(gun)
    rating = user and rating_of(user, game.battle)
    return bool(user and (rating.kind if rating else user.type) == "crew")


def settle_emplacements(play: Play) -> None:
    """Takes Emplacement, as a battle begins, from a RCL and from a Gun that no crew mans (C11.2, C11.3)."""
    game = play.game
    if game.battle and game.turn == 1:
        for gun in game.every(Gun):
            if gun.has(Marker.EMPLACED) and (gun.figures.known.gun_type == "RCL" or not has_its_crew(game, gun)):
                play.say(play.unmark(gun, Marker.EMPLACED), f"{gun} cannot begin Emplaced.", "C11.3")


def has_gunshield(game: Game, gun: Gun) -> bool:
    """Whether a gunshield protects whoever mans the Gun: only a Good Order crew that is not moving (C11.5)."""
    crew, known = game.user_of(gun), gun.figures.known
    if known.gun_type not in ("AT", "INF") or known.no_gunshield or not crew or not has_its_crew(game, gun):
        return False
    return not (crew.has(*NOT_IN_GOOD_ORDER) or (game.phase == "MPh" and is_moving(crew)))


def gun_at_risk(game: Game, victim: Counter | None) -> Gun | None:
    """The Gun on which a shell at this victim could be a Direct Hit: the victim itself, or one that it is pushing.

    A Gun that is being hooked up or unhooked is lost only with its vehicle (C11.6).
    """
    if isinstance(victim, Infantry):
        return game.gun_of(victim) if victim.activity.pushing else None
    return victim if isinstance(victim, Gun) else None


def strike_on_foot(
    play: Play, results: Sequence[tuple[Infantry, IftResult]], hits: Sequence[GunHit], dice: Dice, attacker: Side | None
) -> Dropped:
    """Applies one DR to the Infantry and the Guns of a hex. A Gun and its crew are one in Random Selection (C11.4)."""
    for hit in hits:
        if hit.shell == "critical":
            destroy_gun(play, hit.gun, "C11.4")
    hits = [hit for hit in hits if hit.shell != "critical"]
    manned_by = {hit.gun.serial: play.game.holder_or_self(play[hit.gun]) for hit in hits}
    picked: dict[int, bool] = {}
    for result in dict.fromkeys(hit.result for hit in hits if hit.result.casualties):
        rivals = [manned_by[hit.gun.serial] for hit in hits if hit.result is result]
        rivals += [unit for unit, own in results if own is result]
        rivals.sort(key=lambda rival: rival.serial)
        chosen = select(play, rivals, result.casualties, dice)
        picked |= {rival.serial: rival in chosen for rival in rivals}
    everyone = list(results)
    for hit in hits:
        crew, result = manned_by[hit.gun.serial], hit.result
        if picked.get(crew.serial):
            _direct_hit(play, hit)
        elif result.kind == "K" and hit.near_miss is not result:
            result = hit.near_miss
            play.say(
                [hit.gun, crew], f"It is a Near Miss on {hit.gun}, whose gunshield makes it {bold(result)}.", "C11.5"
            )
        if isinstance(crew, Infantry) and crew in play:
            everyone.append((crew, result))
    return strike_infantry(play, everyone, dice, attacker, picked)


def _direct_hit(play: Play, hit: GunHit) -> None:
    if hit.result.kind == "KIA":
        destroy_gun(play, hit.gun, "C11.4")
    elif hit.shell == "ap":
        destroy_gun(play, hit.gun, "C11.52")
    elif not hit.gun.fault("ma"):
        play.mark(hit.gun, Marker.MA_MALFUNCTIONED)
        play.say(hit.gun, f"The hit knocks {hit.gun} out of action: it malfunctions.", "C11.4")
