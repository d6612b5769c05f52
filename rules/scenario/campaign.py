"""Going on to a campaign's next battle."""

from msgspec.structs import replace

from rules.core.sides import SIDES, enemy_of
from rules.core.text import bold, series
from rules.engine.campaign import Campaign, Survivor
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.serials import renumbered
from rules.engine.steps import Step
from rules.scenario.company import draw_ammunition, enter_in_the_records
from rules.scenario.director import muster, tell_briefing
from rules.scenario.survivors import belongs_in, described, make_raw, survivors_of, take_places
from rules.units.counters import Counter, Infantry, Vehicle


class NextBattle(Step, frozen=True):
    """Clears the table, and sets the next battle out with its veterans. Play has then to be started."""

    name = "next-battle"

    def resolve(self, play: Play) -> None:
        campaign = play.game.campaign
        assert campaign
        survivors = [*campaign.resting, *survivors_of(play.game)]
        play.game = _following(play.game, survivors)
        assert play.game.scenario
        places: list[Counter] = [c for c in play.game.counters.values() if c.role in play.game.scenario.veterans]
        company, rested = campaign.company, campaign.company and "rest" in campaign.company.jobs
        empty = [place for place in places if not any(belongs_in(place, each.unit) for each in survivors)]
        renewed = [each for each in empty if _is_replaced(campaign, each)]
        veterans = take_places(play, [each for each in places if each not in renewed], survivors, rested=bool(rested))
        for replacement in () if rested else renewed:
            make_raw(play, replacement)
        muster(play)
        tell_briefing(play)
        if company:
            draw_ammunition(play, company)
            enter_in_the_records(play, company, renewed)
        play.events.clear()  # A stand-in that was struck off is no casualty of this battle.
        _tell_what_carried_over(
            play, [play[each] for each in veterans], [each for each in empty if each not in renewed]
        )
        for replacement in renewed:
            play.say(replacement, f"A replacement comes up: {described(play.game, play[replacement])}.")


def _is_replaced(campaign: Campaign, place: Counter) -> bool:
    """Whether a lost veteran's place is filled: for the last battle's loser, or by a company's work."""
    jobs = campaign.company.jobs if campaign.company else ()
    job = (
        "rest" if isinstance(place, Infantry) else "replenish" if isinstance(place, Vehicle) and place.supply else None
    )
    return job in jobs or (campaign.replacements and campaign.results[-1].winner == enemy_of(place.side))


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
        level=game.level,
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
