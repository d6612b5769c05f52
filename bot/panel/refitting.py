"""The panel between two battles of a campaign or a company."""

from bot.panel.to_do import Body
from bot.service.screen import Choice
from rules.engine.campaign import Company, Job
from rules.engine.game import Game
from rules.scenario.company import company_of, open_jobs, time_left, what_it_does


def between_battles(game: Game) -> Body:
    onward = Choice("Begin the next battle", "next", role="onward")
    if not (company := company_of(game)):
        return [], [onward]
    jobs = open_jobs(game)
    texts = [f"There is time for {time_left(game, company)} of these before the next battle."] if jobs else []
    return texts, [
        *(Choice(job.title(), f"refit {job}", what_it_does(game, job)) for job in jobs),
        onward._replace(note=_given_up(company, jobs)),
        Choice("My company", "company", role="link"),
    ]


def _given_up(company: Company, jobs: list[Job]) -> str:
    unused = ["gives up the time that is left"] if jobs else []
    short = ["it will be fought under an Ammunition Shortage"] if "replenish" not in company.jobs else []
    return "; ".join([*unused, *short])
