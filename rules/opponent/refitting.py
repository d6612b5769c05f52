"""How the computer spends a company's time between battles."""

from rules.engine.campaign import Job
from rules.engine.game import Game
from rules.scenario.company import company_of, open_jobs
from rules.units.counters import Infantry

ENOUGH_SQUADS = 2  # With no more whole squads than this, men come before weapons.


def best_job(game: Game) -> Job | None:
    if not (company := company_of(game)):
        return None
    weak = sum(each.type == "squad" for each in game.every(Infantry, company.side)) <= ENOUGH_SQUADS
    wanted: tuple[Job, ...] = (
        ("replenish", "rest", "recover", "scrounge") if weak else ("replenish", "recover", "scrounge", "rest")
    )
    return next((job for job in wanted if job in open_jobs(game)), None)
