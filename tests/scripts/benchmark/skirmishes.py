"""How skirmishes and companies turn out. `python -m tests.scripts.benchmark.skirmishes [SKIRMISHES [COMPANIES]]`."""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from statistics import mean, stdev

from tests.scripts.benchmark.opponent import FIRST_SEED, a_desk
from tests.support.self_play import against_itself, seeded_dice
from tests.support.tables import Table


def skirmish(seed):
    with a_desk() as desk:
        outcome = against_itself(desk, f"skirmish seed:{seed}", seed)
        first = "first side" if outcome.winner == outcome.table.game.first else "second side"
        return Counter({outcome.winner: 1, first: 1, "refused": outcome.refused})


def battles_lasted(seed, salvages):
    """A company that does not salvage spends its time between battles only on recovering and resting."""
    with a_desk() as desk, seeded_dice(f"company {seed}"):
        t = Table(desk)
        t(f"new company seed:{seed} play:{('axis', 'allied')[seed % 2]}")
        while not t.last.state["winner"]:
            if t.game.between_battles and not salvages:
                t.send("refit recover")
                t("refit rest; next")
            else:
                t("auto")
        return len(t.game.campaign.results)


def main(skirmishes=100, companies=30):
    with ProcessPoolExecutor() as pool:
        results = sum(pool.map(skirmish, range(FIRST_SEED, FIRST_SEED + int(skirmishes))), Counter())
        print(f"Of {skirmishes} skirmishes: {dict(results)}", flush=True)
        seeds = range(FIRST_SEED, FIRST_SEED + int(companies))
        for salvages in (True, False) if seeds else ():
            lasted = list(pool.map(battles_lasted, seeds, [salvages] * len(seeds)))
            error = stdev(lasted) / len(lasted) ** 0.5
            print(
                f"A company that {'does' if salvages else 'does not'} salvage: {mean(lasted):.1f} ± {error:.1f} battles"
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
