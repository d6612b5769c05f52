"""B25.4: what becomes of the counters in a terrain Blaze. Infantry's way out is a rout."""

from rules.board.location import Location
from rules.damage.damage import destroy
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.steps import Step
from rules.units.counters import Counter, Dump, Gun, Infantry, Supply, Unit, Weapon, holder_of


def warn_those_caught(play: Play, location: Location) -> None:
    for each in _on_that_floor(play.game, location):
        if not isinstance(each, Unit | Dump) or holder_of(each):
            continue
        next_mph = f"the next {each.side.title()} MPh"
        if not play.game.battle:
            play.say(each, f"{each} is caught in it. If it cannot get out, report that with eliminate.", "B25.4")
        elif isinstance(each, Dump):
            play.say(each, f"{each} is caught in it, and will blow up as {next_mph} ends.", "B25.4", "E10.6")
        else:
            deadline = next_mph if _has_until_its_mph(each) else "the next RtPh"
            play.say(each, f"{each} must leave by the end of {deadline}, or be lost.", "B25.4")


def _on_that_floor(game: Game, location: Location) -> list[Counter]:
    """The counters that a Blaze reaches. On the ground they include those in a pillbox."""
    return [each for each in game.in_hex(location.hex) if each.floor == location.floor]


def burn_loose_weapons(play: Play) -> None:
    game = play.game
    if not game.battle:
        return
    for location in game.in_map_order(map(Location.named, game.blazes)):
        for each in _on_that_floor(game, location):
            if isinstance(each, Weapon | Gun) and not each.holder:
                play.remove(each)
                play.say(each, f"The Blaze in {location} destroys {each}, which nobody holds.", "B25.4")


class BurnThoseWhoStay(Step, frozen=True):
    """Burns the counters that stay in a Blaze as their MPh ends.

    They go one at a time, so that a supply's blast is over before the next.
    """

    name = "burn-those-who-stay"

    def resolve(self, play: Play) -> None:
        if not (victim := _first_to_burn(play.game)):
            return
        play.say(victim, f"{victim} is still in the Blaze in {victim.hex}, and is lost.", "B25.4")
        if isinstance(victim, Supply):
            destroy(play, victim, burn=True)
        else:
            play.remove(victim)
        play.then(self)


def _has_until_its_mph(counter: Counter) -> bool:
    """Whether a counter in a Blaze has until its MPh to get out.

    A dump counts as a vehicle that cannot move (E10.6).
    """
    return isinstance(counter, Supply) or (isinstance(counter, Infantry) and counter.type == "cavalry")


def _first_to_burn(game: Game) -> Counter | None:
    """The next counter to burn, if any. A counter that is caught during its own MPh has until the next."""
    blazes = {hex for hex in game.blazes if game.fires.new_blazes.get(hex) != "MPh"}
    caught = (each for each in game.every(Counter, game.side) if each.hex in blazes and not holder_of(each))
    return next(filter(_has_until_its_mph, caught), None)
