"""Infantry that is eliminated, Reduced, wounded, broken or Replaced."""

from typing import Any

from rules.core.modifiers import total
from rules.core.roll_kinds import RollKind
from rules.engine.drm import gather
from rules.engine.events import Marked, Reduced
from rules.engine.play import Play
from rules.engine.telling import became, checked, lost
from rules.morale.drm import WOUND_DRM, WoundContext
from rules.morale.japanese import left_to_chapter_g
from rules.morale.traits import never_breaks, never_gives_up
from rules.sight.concealment import reveal_casualty
from rules.units.counters import Gun, Infantry
from rules.units.markers import Marker
from rules.units.personnel import SMC
from rules.units.ratings import Rating, defined, rating_of

KILLING_WOUND = 5
_WOUNDED_MF = 3


def rating(play: Play, unit: Infantry) -> Rating:
    """The rating of a unit that is known to have a strength."""
    found = rating_of(play[unit], play.game.battle)
    assert found
    return found


def kill(play: Play, unit: Infantry, rule: str) -> None:
    unit = reveal_casualty(play, unit)
    play.say(unit, f"{unit} is eliminated.", rule, outcome=lost(unit, "eliminated"))
    play.remove(unit)


def reduce(play: Play, unit: Infantry) -> None:
    """Applies Casualty Reduction (A7.302). A squad becomes the half-squad of its own type (A1.3)."""
    unit = reveal_casualty(play, unit)
    if left_to_chapter_g(play, unit, "a Casualty Reduction"):
        return
    if unit.type in SMC:
        wound(play, unit)
    elif half := rating(play, unit).reduces_to:
        play.emit(Reduced(become(play, unit, "half-squad", half)))
        play.say(unit, f"{unit} is Reduced to a {half} half-squad.", "A7.302", outcome=lost(unit, "reduced"))
    else:
        kill(play, unit, "A7.302")


def break_outright(play: Play, unit: Infantry, rule: str) -> None:
    """Breaks a unit with no check. One that is broken, or never breaks, suffers Casualty Reduction."""
    if play[unit].has(Marker.BROKEN) or never_breaks(play[unit]):
        reduce(play, unit)
    elif not left_to_chapter_g(play, unit, "what takes the place of breaking"):
        play.say(play.mark(unit, Marker.BROKEN), f"{unit} breaks.", rule, outcome=became(unit, "broken"))


def wound(play: Play, man: Infantry, *, grave: bool = False) -> None:
    """Wounds a SMC (A17.1). A `grave` wound is rolled for as a second one is (A10.31)."""
    man = reveal_casualty(play, man)
    drm = total(gather(WOUND_DRM, WoundContext(RollKind.WOUND, play.game, [play[man]], grave=grave)))
    roll = play.dice(man)(RollKind.WOUND, 1)
    dies = roll.total + drm >= KILLING_WOUND
    check = checked(RollKind.WOUND, man, roll, KILLING_WOUND - 1 - drm, "killed" if dies else "wounded")
    play.say(
        man,
        f"{man} is hit: {roll.modified(drm)}. {'It kills him' if dies else 'He is wounded'}.",
        "A17.11",
        outcome=check,
    )
    if dies:
        play.remove(man)
        return
    man = play.mark(man, Marker.WOUNDED)
    overtaxed = play.game.phase == "MPh" and man.activity.mf_spent > _WOUNDED_MF
    if overtaxed and not (man.holder or man.has(Marker.BROKEN, Marker.PINNED)):
        play.say(play.mark(man, Marker.PINNED), f"He has spent over {_WOUNDED_MF} MF, so he is pinned.", "A17.2")


def replace_with_worse(play: Play, unit: Infantry, why: str = "That is past its ELR", rule: str = "A19.13") -> None:
    """Replaces a unit by the next worse one, which is broken only if the unit was (A19.13)."""
    was = rating(play, unit)
    if was.replaced_by == "disrupted":
        if unit.holder or never_gives_up(play.game, unit):  # A19.12
            return
        play.mark(unit, Marker.DISRUPTED)
        play.say(unit, f"That is past its ELR, so {unit} is Disrupted.", "A19.12", outcome=became(unit, "disrupted"))
    elif was.replaced_by == "split":
        _, other = split_squad(play, unit)
        play.say(unit, f"{why}, so {unit} splits into two half-squads, with {other}.", rule)
    elif was.replaced_by:
        become(play, unit, was.type, was.replaced_by)
        play.say(unit, f"{why}, so {unit} is Replaced by a {was.replaced_by}.", rule, outcome=became(unit, "replaced"))


def split_squad(play: Play, squad: Infantry) -> tuple[Infantry, Infantry]:
    """Turns a squad into its two half-squads (A1.3). The first keeps the squad's name and weapons."""
    half = become(play, squad, "half-squad", rating(play, squad).reduces_to)
    fields: dict[str, Any] = {"type": half.type, "strength": half.strength, "printed": half.printed}
    fields |= {"markers": half.markers | ({Marker.DM} if half.has(Marker.BROKEN) else set())}
    return half, play.spawn(half, Infantry, half.name, holder=half.holder, seat=half.seat, rider=half.rider, **fields)


def punishment(rating: Rating) -> str:
    """What becomes of a unit that fails to rally under a Commissar (A25.222)."""
    if rating.replaced_by not in ("", "disrupted"):
        return "replaced"
    return "reduced" if rating.type == "squad" else "eliminated"


def punish(play: Play, unit: Infantry) -> None:
    why, fate = "It has failed a Commissar", punishment(rating(play, unit))
    if fate == "replaced":
        replace_with_worse(play, unit, why, "A25.222")
        return
    play.say(unit, f"{why}, and there is no worse unit to take its place.", "A25.222")
    if fate == "reduced":
        reduce(play, unit)
    else:
        kill(play, unit, "A25.222")


def become(play: Play, unit: Infantry, type: str, strength: str) -> Infantry:
    return play.change(unit, type=type, strength=strength, printed=defined(play.game.types, unit.nation, strength))


def mark_dm_on_breaking(play: Play, event: Marked) -> None:
    """Puts DM on a unit that breaks (A10.62)."""
    unit = play.get(event.counter)
    in_play = event.marker is Marker.BROKEN and play.game.phase != "setup"
    if in_play and isinstance(unit, Infantry) and rating_of(unit, play.game.battle):
        play.mark(unit, Marker.DM)


def destroy_gun(play: Play, gun: Gun, rule: str) -> None:
    """Destroys the Gun, and its crew with it."""
    crew = play.game.user_of(gun := reveal_casualty(play, gun))
    play.say(gun, f"{gun} is destroyed{f', and {crew} with it' if crew else ''}.", rule, outcome=lost(gun, "destroyed"))
    for counter in filter(None, [gun, crew]):
        play.remove(counter)
