"""Desperation: firing a PF, PSK or BAZ from indoors, and suffering its backblast (C13.81)."""

from collections.abc import Iterator

from rules.core.dice import Roll
from rules.core.lines import Line
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.text import bold, code, series
from rules.damage.ift import IftAttack
from rules.engine.game import Game
from rules.engine.play import Play
from rules.fire.ordnance.latw_limits import has_room_behind
from rules.morale.results import strike_infantry
from rules.units.counters import Infantry
from rules.units.markers import Marker

BACKBLAST = IftAttack("infantry", 1)
WARNING = Line("The colored die of its To Hit DR then attacks all in its Location on 1 FP.", ("C13.81",))


def _is_confined(game: Game, user: Infantry) -> bool:
    terrain = game.terrain_at(user.hex)
    return user.in_pillbox or bool((terrain.building or terrain.rubble) and not has_room_behind(game, user))


def desperation_refusals(game: Game, user: Infantry, *, backblast: bool, declared: bool) -> Iterator[Refusal]:
    """Refuses Desperation where there is nothing to suffer, and any other shot where the firer cannot step outside."""
    if not (backblast and _is_confined(game, user)):
        if declared:
            yield impossible("Desperation is for a PF, a PSK or a BAZ in a building, rubble or a pillbox.", "C13.81")
    elif not declared and (user.floor or user.in_pillbox or user.has(Marker.PINNED)):
        where = "is upstairs" if user.floor else "is in a pillbox" if user.in_pillbox else "is pinned indoors"
        text = f"{user} {where}, so it fires that only in Desperation, and takes the backblast"
        yield forbidden(f"{text}. Add {code('desperation')}.", "C13.8", "C13.81")


def suffer_backblast(play: Play, user: Infantry, to_hit: Roll) -> None:
    """Attacks all the Infantry in the firer's Location, of either side, with the colored dr of the To Hit DR."""
    assert BACKBLAST.column
    result = BACKBLAST.column.against_infantry(to_hit.faces[0])
    inside = [each for each in play.game.at(user.location, Infantry) if not each.holder]
    if inside:
        seen = [each for each in inside if not each.hidden]
        text = f"The backblast strikes {series(seen) or user.location} with a colored {to_hit.faces[0]} on 1 FP"
        play.say(seen, f"{text}: {'no effect' if result == 'none' else bold(str(result))}.", "C13.81")
        strike_infantry(play, [(each, result) for each in inside], play.dice(user), user.side)
