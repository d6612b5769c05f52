"""An unbroken leader who goes with a routing unit (A10.711)."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from rules.board.location import Location
from rules.core.modifiers import total
from rules.core.refusal import Refusal, forbidden, impossible
from rules.engine.game import Game
from rules.engine.play import Play
from rules.morale.casualties import kill
from rules.morale.leader_loss import checking_leader_loss
from rules.morale.leadership import acts_as_commissar, leader_drm
from rules.movement.infantry.footstep import Footstep
from rules.movement.portage import WOUNDED_MF
from rules.rally_rout.danger import Danger
from rules.units.counters import Battery, Infantry
from rules.units.markers import Marker
from rules.units.personnel import MMC

Way = Sequence[Location]


def cannot_go_along(game: Game, man: Infantry, unit: Infantry, path: Way) -> Iterator[Refusal]:
    together = (man.side, man.location) == (unit.side, unit.location)
    if man.type != "leader" or man.serial == unit.serial or man.holder or not together:
        yield impossible(f"Only a leader who is on foot with {unit} routs along, and {man} is none.", "A10.711")
    elif state := man.has(Marker.BROKEN, Marker.PINNED, Marker.BERSERK, Marker.MELEE):
        yield forbidden(f"{man} is marked {state}, so he cannot rout along.", "A10.711")
    elif man.activity.rout_from:
        yield forbidden(f"{man} has routed along once, and stays with that unit.", "A10.711")
    elif man.has(Marker.WOUNDED) and _mf_for(game, unit, path) > WOUNDED_MF:
        yield forbidden(
            f"{man} is wounded, and his {WOUNDED_MF} MF will not take him all that way.", "A10.711", "A17.2"
        )


def _mf_for(game: Game, unit: Infantry, path: Way) -> float:
    steps = pairwise((unit.location, *path))
    return sum(Footstep(game, unit, here, there).mf for here, there in steps if there in game.locations_around(here))


def free_to_go_along(game: Game, unit: Infantry, path: Way = ()) -> list[Infantry]:
    """The leaders who could go along, and would not give up a "?" by it."""
    alike = (man for man in game.at(unit.location, Infantry) if man.hidden == unit.hidden)
    return [man for man in alike if not any(cannot_go_along(game, man, unit, path))]


def going_unbidden(game: Game, danger: Danger, path: Way) -> list[Infantry]:
    """The leaders who go along with no order: no unbroken MMC would be left with them, and nobody can Interdict."""
    unit = danger.unit
    if not path or not (leaders := free_to_go_along(game, unit, path)):
        return []
    observers = {each.called_by for each in game.every(Battery) if each.has(Marker.CONTACT)}  # C1.6
    leaders = [man for man in leaders if man.serial not in observers]
    friends = (each for each in game.at(unit.location, Infantry) if each.side == unit.side and not each.holder)
    if any(each.type in MMC and not each.has(Marker.BROKEN) for each in friends):
        return []
    return [] if any(danger.interdicted(there, here) for here, there in pairwise((unit.location, *path))) else leaders


def best_of(game: Game, leaders: Sequence[Infantry], unit: Infantry) -> list[Infantry]:
    """The one whose DRM counts against Interdiction. A Commissar shuts out any other (A25.221)."""

    def rank(man: Infantry) -> tuple[bool, int]:
        return not acts_as_commissar(game, man), total(leader_drm(man, unit, game.battle))

    return sorted(leaders, key=rank)[:1]


def fall_with_it(play: Play, leaders: Sequence[Infantry], unit: Infantry) -> None:
    """Eliminates the leaders of a unit that has failed its Interdiction MC."""
    with checking_leader_loss(play, leaders):
        for man in leaders:
            play.say([man, unit], f"{man} is caught in the open with {unit}.", "A10.711")
            kill(play, man, "A10.711")
