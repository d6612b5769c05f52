"""How well and how fast the computer plays. `python -m tests.scripts.benchmark.opponent --help` has the options."""

import argparse
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

from bot.service.desk import Desk
from rules.core.sides import SIDES, enemy_of
from rules.engine.language import Call
from rules.opponent.player import Opponent
from tests.support.matches import match
from tests.support.self_play import against_random_hints, seeded_dice
from tests.support.tables import Table

BATTLES = ("skirmish", "crossroads", "salvage", "barrage")
FIRST_SEED = 1000  # Nothing was tuned on these.
CONTESTS = ("hard-easy", "hard-normal", "normal-easy", "normal-normal", "normal-random")
FEW_SQUADS = 10


@contextmanager
def a_desk():
    with tempfile.TemporaryDirectory() as folder, closing(Desk(Path(folder) / "games.db")) as desk:
        desk.store.database.writer.execute("PRAGMA synchronous=OFF")
        yield desk


def one_game(battle, contest, number):
    """The first level takes each side of a seed in turn. Against itself, every game has a seed of its own."""
    (level, other), side = contest.split("-"), SIDES[number % 2]
    seed = FIRST_SEED + (number if level == other else number // 2)
    name = f"skirmish seed:{seed}" if battle == "skirmish" else battle
    with a_desk() as desk:
        if other == "random":
            winner, refused, _ = against_random_hints(desk, name, side, seed)
        else:
            (t := Table(desk))(f"new {name} play:both")
            played = match(t.game, seed, **{side: level, enemy_of(side): other})
            winner, refused = played.game.winner, len(played.refusals)
    return Counter({winner: 1, "won": winner == side, "refused": refused})


def results(options):
    print(
        "| Battle | Contest | Games | The first level won | Axis, Allied, drawn | Refusals |\n|---|---|--:|--:|--:|--:|"
    )
    numbers = range(options.start, options.start + options.games)
    with ProcessPoolExecutor(options.jobs) as pool:
        for battle in options.battles:
            for contest in options.contests:
                games = [pool.submit(one_game, battle, contest, number) for number in numbers]
                tally = sum((game.result() for game in games), Counter())
                shares = ", ".join(str(tally[winner]) for winner in (*SIDES, "draw"))
                print(
                    f"| `{battle}` | {contest} | {len(games)} | {tally['won']} | {shares} | {tally['refused']} |",
                    flush=True,
                )


def timed(desk, visitor, command):
    start = time.process_time()
    reply = desk.handle(visitor, command)
    for file in reply.files:
        file.make(10 << 20)
    assert reply.ok and not reply.answer.get("refused"), (command, reply.lines[:1])
    return time.process_time() - start


def computers_turns(t, turns):
    """The seconds of each of the computer's Player Turns. The person plays as `easy`, and holds his First Fire."""
    desk, visitor, seconds = t.desk, t.terminal.visitor, Counter()
    (side,) = desk._visit(visitor).seats
    person = Opponent(side, "easy")
    while (game := t.game).turn <= turns and not game.winner:
        if game.side != side and game.phase not in ("RtPh", "CCPh"):
            command = "pass all" if game.waits_on_a_step else "pass"
        else:
            scope = desk._visit(visitor).scope
            action = person.next_order(scope).action
            command = Call(type(action), action.words(scope.game))
        took = timed(desk, visitor, command)
        if game.side != side:
            seconds[game.turn] += took
        elif (t.game.side, t.game.turn) != (game.side, game.turn):
            seconds[game.turn + (game.first != side)] += took
    return seconds


def slowest_turn(script, turns):
    with a_desk() as desk, seeded_dice(FIRST_SEED):
        (t := Table(desk))(script)
        while t.game.phase == "setup":
            t("auto" if t.game.card.setting_up else "start")
        first, again = (timed(desk, t.terminal.visitor, "map whole") for _ in range(2))
        slowest = max(computers_turns(t, turns).values())
    print(f"The slowest turn: {slowest:.2f} s. `map whole`: {first:.2f} s, and {again:.2f} s to draw it again.")


def opening_turn(squads):
    """The seconds that the computer takes to bring that many squads forward against a tenth as many."""
    hexes = [f"{column}{row}" for column in "CDEFGHIJKLM" for row in range(1, 10)]
    with a_desk() as desk, seeded_dice(FIRST_SEED):
        (t := Table(desk))("new ground:plain date:7/1944 play:axis first:allied")
        for number in range(squads):
            t(f"place 4-4-7 {hexes[number // 2]} nation:russian")
        for row in range(1, squads // FEW_SQUADS + 1):
            t(f"place 4-6-7 EE{row}")
        return timed(desk, t.terminal.visitor, "start") + computers_turns(t, 1)[1]


def speed(options):
    slowest_turn(options.set_up, options.turns)
    _, few, many = (opening_turn(squads) for squads in (FEW_SQUADS, FEW_SQUADS, 10 * FEW_SQUADS))
    print(f"A turn of {FEW_SQUADS} squads: {few:.2f} s. Of ten times as many: {many:.2f} s, or {many / few:.1f} times.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=("results", "speed"), default="results")
    parser.add_argument("--battles", nargs="+", default=BATTLES)
    parser.add_argument("--contests", nargs="+", choices=CONTESTS, default=CONTESTS)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--start", type=int, default=0, help="the number of the first game")
    parser.add_argument("--jobs", type=int, help="how many processes; one for each core by default")
    parser.add_argument("--set-up", default="new market play:axis", help="for speed: the commands that begin the game")
    parser.add_argument("--turns", type=int, default=10, help="for speed: how many turns of it to play")
    options = parser.parse_args()
    (speed if options.part == "speed" else results)(options)


if __name__ == "__main__":
    main()
