"""How the computer spends a company's time between battles."""

from rules.engine.campaign import Job
from rules.engine.game import Game
from rules.scenario.company import company_of, open_jobs
from rules.units.counters import Counter, Infantry, Weapon

FULL_STRENGTH = 4  # A company has this many squads.


def best_job(game: Game) -> Job | None:
    """The most pressing job. One battle under a Shortage can be borne, but a second would leave the guns empty."""
    if not (company := company_of(game)) or not (jobs := open_jobs(game)):
        return None
    own = game.every(Counter, company.side)
    squads = sum(isinstance(each, Infantry) and each.type == "squad" for each in own)
    weapons = sum(isinstance(each, Weapon) and bool(each.holder) for each in own)
    worth: dict[Job, float] = {
        "replenish": 5 if company.short else 1,
        "rest": 2 * (FULL_STRENGTH - squads),
        "recover": 3,
        "scrounge": (squads - weapons) / 2,
    }
    return max(jobs, key=worth.__getitem__)
