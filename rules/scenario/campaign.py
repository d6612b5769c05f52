"""Going on to a campaign's next battle."""

from msgspec.structs import replace

from rules.core.sides import SIDES
from rules.core.text import bold, series
from rules.engine.campaign import Survivor
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.serials import renumbered
from rules.engine.steps import Step
from rules.scenario.director import muster, tell_briefing
from rules.scenario.survivors import described, survivors_of, take_places
from rules.units.counters import Counter


class NextBattle(Step, frozen=True):
    """Clears the table, and sets the next battle out with its veterans. Play has then to be started."""

    name = "next-battle"

    def resolve(self, play: Play) -> None:
        assert play.game.campaign
        survivors = [*play.game.campaign.resting, *survivors_of(play.game)]
        play.game = _following(play.game, survivors)
        assert play.game.scenario
        places: list[Counter] = [c for c in play.game.counters.values() if c.role in play.game.scenario.veterans]
        veterans = take_places(play, places, survivors)
        play.events.clear()  # A stand-in that was struck off is no casualty of this battle.
        muster(play)
        tell_briefing(play)
        _tell_what_carried_over(play, veterans, [place for place in places if place not in play])


def _following(game: Game, survivors: list[Survivor]) -> Game:
    """The next battle's position, with what belongs to the whole game and not to one battle."""
    assert game.campaign
    battle, *later = game.later
    # Serials go on from the last battle's, so that the log cannot take a new counter for an old one.
    battle = renumbered(battle, {each.serial: game.placed + each.serial for each in battle.counters.values()})
    on_the_table = {counter.role for counter in battle.counters.values()}
    wanted_later = {role for each in later if each.scenario for role in each.scenario.veterans} - on_the_table
    return replace(
        battle,
        placed=game.placed + battle.placed,
        table_dice=game.table_dice,
        away=game.away,
        secret_orders={side: each.standing for side, each in game.secret_orders.items()},
        practice=game.practice,
        voice=game.voice,
        types=game.types | battle.types,
        has_hidden=game.has_hidden | battle.has_hidden,
        has_fortified=game.has_fortified | battle.has_fortified,
        has_concealed=game.has_concealed | battle.has_concealed,
        campaign=replace(game.campaign, resting=tuple(each for each in survivors if each.unit.role in wanted_later)),
        later=tuple(later),
    )


def _tell_what_carried_over(play: Play, veterans: list[Counter], lost: list[Counter]) -> None:
    for side in SIDES:
        for hidden in (False, True):
            come = [each for each in veterans if (each.side, each.hidden) == (side, hidden)]
            missing = [each for each in lost if (each.side, each.hidden) == (side, hidden)]
            if come:
                names = series(described(play.game, each) for each in come)
                play.say(come, f"{bold(f'{side.title()} veterans')}{', hidden' if hidden else ''}: {names}.")
            if missing:
                play.say(missing, f"The {side.title()} side goes on without {series(missing)}.")
