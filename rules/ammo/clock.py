"""The clock that Replenishment, transfer and offloading share (E10.3, E10.4)."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules.ammo.supply import cited
from rules.core.refusal import Refusal, forbidden
from rules.core.sides import Side, enemy_of
from rules.core.text import plural, series
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.steps import Step
from rules.engine.telling import became
from rules.engine.work import RULE_OF, Job, Work
from rules.movement.allotment import come_to_rest, will_stop
from rules.units.counters import Counter, Supply, Vehicle
from rules.units.markers import Marker

TURNS_TO_MOVE_A_SUPPLY = 4


def turns_to_replenish(circled_b: int) -> int:
    """The Game Turns that Replenishment takes.

    E10.3's table gives 1 Game Turn for a circled B# of 9 or less, 2 for 10 and 3 for 11.
    """
    return max(1, circled_b - 8)


def turns_completed(game: Game, work: Work) -> int:
    if work.job == "replenish":
        return game.vehicle(work.vehicle).turns_replenished
    load = game.supply(work.supply).supply
    return load.turns_unloaded if load else 0


def turns_needed(game: Game, work: Work) -> int:
    """The Game Turns still to run, counting the one in progress."""
    replenishing = work.job == "replenish"
    whole = turns_to_replenish(game.vehicle(work.vehicle).circled_b or 0) if replenishing else TURNS_TO_MOVE_A_SUPPLY
    return max(1, whole - turns_completed(game, work))


def last_player_turn(game: Game, work: Work) -> tuple[int, Side]:
    player_turns = 2 * turns_needed(game, work) - work.player_turns - 1 + (game.side != game.first)
    side = enemy_of(game.first) if player_turns % 2 else game.first
    return game.turn + player_turns // 2, side


def ends(game: Game, work: Work) -> str:
    turn, side = last_player_turn(game, work)
    return f"the end of turn {turn}'s {side.title()} CCPh"


def parties(game: Game, work: Work) -> list[Counter]:
    return [game.counters[serial] for serial in work.parties]


def describe(work: Work, parties: Sequence[Counter]) -> str:
    supply, *vehicle = parties
    if work.job == "replenish":
        return f"{supply} Replenishing {vehicle[0]}"
    return f"{supply} transferring its ammunition to {vehicle[0]}" if vehicle else f"{supply} offloading"


def cannot_begin(game: Game, job: Job, supply: Supply, vehicle: Vehicle | None = None) -> Iterator[Refusal]:
    """The refusals that Replenishment, transfer and offloading share."""
    rule = RULE_OF[job]
    if game.phase == "setup":
        yield from game.wrong_phase("That work starts", None, (), rule)
    for party in (supply, vehicle) if vehicle else (supply,):
        at_work = game.work_of(party)
        if party.has(Marker.TI) and not at_work:
            yield forbidden(f"{party} is TI with something else until the Player Turn ends.", rule, "A4.8")
        for work in at_work:
            if not (job == work.job == "replenish" and party is supply and work.supply == party.serial):
                text = f"{party} is busy already: {describe(work, parties(game, work))}."
                yield Refusal(text, (rule, RULE_OF[work.job]))
        if isinstance(party, Vehicle) and not will_stop(party):
            yield forbidden(f"{party} is in Motion.", rule, "D2.4")


def begin(play: Play, job: Job, supply: Supply, vehicle: Vehicle | None = None) -> None:
    for party in (supply, vehicle):
        if isinstance(party, Vehicle):
            come_to_rest(play, party)
    player_turns = 0 if play.game.phase == "RPh" else -1
    play.then(StartClock(Work(job, supply.serial, vehicle.serial if vehicle else None, player_turns)))


class StartClock(Step, frozen=True):
    """Starts the clock.

    This is a step of its own, so that the MP paid to stop for the work do not break the work off.
    """

    name = "start-clock"
    work: Work

    def resolve(self, play: Play) -> None:
        work = self.work
        workers = [play.mark(party, Marker.TI) for party in parties(play.game, work)]
        play.set(work=(*play.game.work, work))
        turns = play.answer["turns"] = turns_needed(play.game, work)
        late = "" if play.game.phase == "RPh" else ", counted from the next RPh"
        seen = [party for party in workers if not party.hidden]
        turn, side = last_player_turn(play.game, work)
        until = f"the {side.title()} side has played turn {turn}"
        play.say(
            workers,
            f"Work begins: {describe(work, workers)}. {series(workers)} must stay TI for "
            f"{plural(turns, 'Game Turn')}{late}, until {ends(play.game, work)}.",
            *cited(workers[0], RULE_OF[work.job]) if len(seen) == len(workers) else [RULE_OF[work.job]],
            otherwise=f"{seen[0]} is TI, handling ammunition." if seen else "",
            outcome=became(workers, "replenishing" if work.job == "replenish" else "shifting-ammo", until),
        )


def tick(play: Play) -> list[Work]:
    """Counts the Player Turn that is ending. Stops and returns the work that is now complete."""
    finished, running = [], []
    for work in play.game.work:
        if work.player_turns < 1:
            running.append(replace(work, player_turns=work.player_turns + 1))
        elif turns_needed(play.game, work) == 1:
            finished.append(work)
        else:
            running.append(replace(work, player_turns=0))
            _count_game_turn(play, work)
    play.set(work=tuple(running))
    return finished


def _count_game_turn(play: Play, work: Work) -> None:
    turns, supply = turns_completed(play.game, work) + 1, play.game.supply(work.supply)
    if work.job == "replenish":
        play.change(play.game.vehicle(work.vehicle), turns_replenished=turns)
    elif supply.supply:
        play.change(supply, supply=replace(supply.supply, turns_unloaded=turns))
