"""How long companies last, with and without salvage: `python -m tests.scripts.benchmark.skirmishes [NUMBER [JOBS]]`."""

import sys
from concurrent.futures import ProcessPoolExecutor
from statistics import mean, stdev
from unittest.mock import patch

from rules.ammo.replenishment import Replenish
from rules.core.sides import SIDES
from rules.opponent import chores
from rules.opponent.refitting import best_job
from rules.scenario.company import Refit, open_jobs
from rules.turn.sequence import Next
from rules.wrecks.scrounging import Scrounge
from tests.scripts.benchmark.opponent import FIRST_SEED, a_desk
from tests.support.matches import SeededDice, match, obeyed
from tests.support.tables import Table


def without_salvage(game):
    return next((job for job in ("recover", "rest") if job in open_jobs(game)), None)


def battles_lasted(seed, salvages):
    """A company that does not salvage never scrounges or Replenishes, in a battle or between two."""
    side, every_chore = SIDES[seed % 2], chores._chores

    def its_chores(situation, counter):
        shunned = () if salvages or situation.side != side else (Scrounge, Replenish)
        return (advice for advice in every_chore(situation, counter) if not isinstance(advice.action, shunned))

    with patch.object(chores, "_chores", its_chores):
        return run_of_battles(seed, side, best_job if salvages else without_salvage)


def run_of_battles(seed, side, choose):
    dice = SeededDice(seed)
    with a_desk() as desk:
        (t := Table(desk))(f"new company seed:{seed} play:{side}")
        game = t.game
    while (game := match(game, 100 * seed + len(game.later)).game).between_battles:
        while job := choose(game):
            game = obeyed(game, side, Refit(job), dice)
        game = obeyed(game, side, Next(), dice)
    return len(game.campaign.results)


def main(companies=30, jobs=None):
    seeds = range(FIRST_SEED, FIRST_SEED + int(companies))
    with ProcessPoolExecutor(jobs and int(jobs)) as pool:
        for salvages in (True, False):
            lasted = list(pool.map(battles_lasted, seeds, [salvages] * len(seeds)))
            error = stdev(lasted) / len(lasted) ** 0.5
            print(f"{'With' if salvages else 'Without'} salvage: {mean(lasted):.1f} ± {error:.1f} battles", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
