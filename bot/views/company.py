"""A company in words."""

from collections.abc import Iterator

from rules.core.text import bold, plural, series
from rules.engine.campaign import MOST_DEFEATS, Campaign, Company, ServiceRecord
from rules.engine.game import Game
from rules.scenario.company import what_next
from rules.scenario.director import decided
from rules.scenario.survivors import Veteran, described


def company_in_words(game: Game, campaign: Campaign, company: Company) -> Iterator[str]:
    outcomes = (f"{each.title} ({'won' if each.winner == company.side else 'lost'})" for each in campaign.results)
    yield f"{bold(campaign.title)}. Battles so far: {series(outcomes)}."
    if game.later:
        ahead = plural(len(game.later), "more battle")
        yield f"It has {ahead} ahead, and has lost {campaign.defeats} of the {MOST_DEFEATS} that would end it."
    for unit in game.counters.values():
        if isinstance(unit, Veteran) and unit.role and unit.side == company.side:
            record = company.records.get(unit.role, ServiceRecord())
            battles = plural(record.battles + decided(game), "battle")
            yield f"• {described(game, unit)}: {battles}, {plural(record.kills, 'kill')}."
    if game.between_battles:
        yield what_next(game)
