"""The end of a battle between two sides: who won, what decided it, and what it cost."""

from msgspec.structs import asdict, replace

from rules.core.sides import SIDES, Side
from rules.core.text import bold, code, halves, plural, series, some
from rules.engine.campaign import MOST_DEFEATS, BattleResult, Campaign
from rules.engine.comparison import Comparison
from rules.engine.condition import Condition, CounterSet, conditions_in
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.scenario import Strength, Winner
from rules.engine.views import shows_all
from rules.scenario.company import what_next
from rules.scenario.conditions import amount, counted, hexes_of
from rules.scenario.counts import figure_of, fire_in_a_goals_area
from rules.scenario.forces import members, strengths
from rules.units.counters import Armed, Counter, Wreck
from rules.units.places import whereabouts

_CATEGORY_NAMES = {"afv": "AFV", "infantry": "Infantry", "supplies": "Ammo Supplies", "mmc": "MMC"}
_STRENGTH_NAMES = {"vehicles": "vehicle", "guns": "Gun", "squads": "squad", "leaders": "leader"}


def end_battle(play: Play, winner: Winner, reason: str, conditions: tuple[str, ...] = ()) -> None:
    game, scenario = play.game, play.game.scenario
    assert scenario
    play.set(scenario=replace(scenario, winner=winner, outcome="time" if winner == "draw" else "win"))
    play.binding |= shows_all(play.game)
    if not game.interrupted:
        play.set(
            decisions=(), secret_orders={side: each.standing for side, each in game.secret_orders.items()}
        )  # Nobody is waited for in a battle that is over.
    play.announce(f"{bold(verdict(winner))} {reason}{' It was only practice.' if game.practice else ''}")
    # While a campaign goes on, what is hidden stays so.
    secretive = game.has_secrets if game.later else frozenset()
    told = [each for each in conditions_in(conditions) if not _is_secret(game, each, secretive)]
    if facts := dict.fromkeys(fact for condition in told for fact in facts_of(game, condition)):
        play.announce(" ".join(facts))
    for notice in fire_in_a_goals_area(game):
        play.tell(notice)
    left = strengths(game)
    if losses := [_losses(side, began, left[side]) for side, began in scenario.began.items() if side not in secretive]:
        play.announce(" ".join(losses))
    if game.campaign:
        play.set(
            campaign=replace(game.campaign, results=(*game.campaign.results, BattleResult(scenario.title, winner)))
        )
        _tell_campaign(play)


def verdict(winner: Winner, what: str = "") -> str:
    if winner == "draw":
        return f"{what.capitalize() or 'It'} is a draw."
    return f"The {winner.title()} side wins{f' {what}' if what else ''}."


def _tell_campaign(play: Play) -> None:
    game, campaign = play.game, play.game.campaign
    assert campaign
    if campaign.company:
        _tell_company(play, campaign)
        return
    tally = ", ".join(f"{side.title()} {campaign.wins(side)}" for side in SIDES)
    if game.later:
        play.announce(f"Battles won: {tally}. {code('next')} begins battle {len(campaign.results) + 1}.")
        return
    battles = "; ".join(f"{result.title}: {result.winner.title()}" for result in campaign.results)
    level = campaign.wins("axis") == campaign.wins("allied") and campaign.winner != "draw"
    tie = " The last battle breaks the tie." if level else ""
    play.announce(f"{bold(verdict(campaign.winner, 'the campaign'))} Battles won: {tally}. {battles}.{tie}")


def _tell_company(play: Play, campaign: Campaign) -> None:
    fought = len(campaign.results)
    record = f"{campaign.title} has won {fought - campaign.defeats} of {plural(fought, 'battle')}."
    if campaign.defeats >= MOST_DEFEATS:
        play.set(later=())
        play.announce(f"{record} {bold('It is disbanded.')}")
    elif play.game.later:
        play.announce(f"{record} {what_next(play.game)}")
    else:
        play.announce(f"{record} {bold('It has come through.')}")


def _is_secret(game: Game, condition: Condition | Comparison, secretive: frozenset[Side]) -> bool:
    if isinstance(condition, Comparison):
        return bool(secretive)
    who = condition.who
    if who.side:
        return bool(secretive) if condition.compares else who.side in secretive
    return any(each.hidden and each.side in secretive for each in members(game, who))


def facts_of(game: Game, condition: Condition | Comparison) -> list[str]:
    if isinstance(condition, Comparison):
        return [figure_of(game, count) for count in condition.counts]
    who = condition.who
    if not who.side and condition.form not in ("fired", "hold"):
        return [f"{some([_state(game, id, condition) for id in who.ids])}."]
    if condition.compares:
        return [_figure(game, condition, CounterSet(side=side, category=who.category)) for side in SIDES]
    return [_figure(game, condition, who)]


def _state(game: Game, id: str, condition: Condition) -> str:
    if not (found := game.called(id)):
        return f"{bold(id)} is gone"
    counter = found[0]
    if isinstance(counter, Wreck):
        return f"{counter} is a wreck {whereabouts(counter)}"
    marker = condition.marker and condition.marker.meant_for(counter.kind)
    marked = f", {'with' if marker in counter.all_markers else 'without'} {marker}" if marker else ""
    return f"{counter} is {whereabouts(counter)}{marked}"


def _figure(game: Game, condition: Condition, who: CounterSet) -> str:
    name = (
        f"{who.side.title()} {_CATEGORY_NAMES.get(who.category, who.category)}"
        if who.side
        else series(map(bold, who.ids))
    )
    hexes = some(hexes_of(game, condition))
    in_good_order = f"{name} in Good Order in {hexes}" if condition.hexes else f"{name} in Good Order"
    subject = {
        "in": f"{name} in {hexes}",
        "fit": in_good_order,
        "control": in_good_order,
        "has": f"{name} with {condition.marker}",
        "cover": f"{name} in cover from {hexes}",
        "faces": f"{name} facing {hexes}",
        "fired": f"Rounds fired by {name}",
        "hold": f"Weapons held by {name}" if who.category in ("infantry", "squads") else f"Held by {name}",
    }.get(condition.form, f"{name} left")
    names = [_named(counter, condition) for counter in counted(game, condition, who)]
    return f"{subject}: {halves(amount(game, condition, who))} ({some(names)})." if names else f"{subject}: none."


def _named(counter: Counter, condition: Condition) -> str:
    if condition.form == "fired" and isinstance(counter, Armed):
        return f"{counter.rounds_fired} by {counter}"
    return f"{counter} in {counter.hex}" if condition.hexes else str(counter)


def _losses(side: Side, began: Strength, left: Strength) -> str:
    now = asdict(left)
    lost = [
        f"{halves(had - now[kind])} of {_so_many(had, _STRENGTH_NAMES[kind])}"
        for kind, had in asdict(began).items()
        if had > now[kind]
    ]
    return f"{side.title()} losses: {series(lost)}."


def _so_many(number: float, noun: str) -> str:
    return f"{halves(number)} {noun}s" if number % 1 else plural(int(number), noun)
