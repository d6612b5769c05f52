"""The clock that Replenishment, transfer and offloading share (E10.3, E10.4), and all that stops it."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.ammo.benefit import in_reach, take_place
from rules.core.refusal import Refusal, forbidden
from rules.core.sides import enemy_of
from rules.core.text import plural, series
from rules.engine.game import RULE_OF, Game, Job, Work
from rules.engine.play import Play
from rules.movement.orders import come_to_rest, will_stop
from rules.units.counters import Counter

TURNS_TO_MOVE_A_SUPPLY = 4


def turns_needed(game: Game, work: Work) -> int:
    """Game Turns still to run, counting the one in progress."""
    if work.job != "replenish":
        return max(1, TURNS_TO_MOVE_A_SUPPLY - game.counters[work.supply].turns_unloaded)
    vehicle = game.counters[work.parties[1]]
    return max(1, max(1, (vehicle.circled_b or 0) - 8) - vehicle.turns_replenished)


def ends(game: Game, work: Work) -> str:
    player_turns = 2 * turns_needed(game, work) - work.player_turns - 1 + (game.side != game.first)
    side = enemy_of(game.first) if player_turns % 2 else game.first
    return f"the end of turn {game.turn + player_turns // 2}'s {side.title()} CCPh"


def describe(game: Game, work: Work) -> str:
    supply, *vehicle = (game.counters[id] for id in work.parties)
    if work.job == "replenish":
        return f"{supply} Replenishing {vehicle[0]}"
    return f"{supply} transferring its ammunition to {vehicle[0]}" if vehicle else f"{supply} offloading"


def cannot_begin(game: Game, parties: list[Counter], job: Job) -> Iterator[Refusal]:
    """What bars any of the three jobs. The supply is the first party."""
    rule = RULE_OF[job]
    if game.phase == "setup":
        yield from game.wrong_phase("That work starts", None, (), rule)
    for party in parties:
        at_work = game.work_of(party)
        if party.has("ti") and not at_work:
            yield forbidden(f"{party} is TI with something else until the Player Turn ends.", rule, "A4.8")
        for work in at_work:
            if not (job == work.job == "replenish" and party is parties[0] and work.supply == party.id):
                yield Refusal(f"{party} is busy already: {describe(game, work)}.", (rule, RULE_OF[work.job]))
        if party.kind == "vehicle" and not will_stop(party):
            yield forbidden(f"{party} is in Motion.", rule, "D2.4")


def begin(play: Play, job: Job, supply: Counter, vehicle: Counter | None = None) -> None:
    work = Work(job, supply.id, vehicle.id if vehicle else None, 0 if play.game.phase == "RPh" else -1)
    for id in work.parties:
        come_to_rest(play, play[id])
        play.mark(play[id], "ti")
    play.set(work=(*play.game.work, work))
    turns = play.answer["turns"] = turns_needed(play.game, work)
    late = "" if play.game.phase == "RPh" else ", counted from the next RPh"
    play.say(
        f"Work begins: {describe(play.game, work)}. {series(play[id] for id in work.parties)} must stay TI for "
        f"{plural(turns, 'Game Turn')}{late}, until {ends(play.game, work)}.",
        RULE_OF[work.job],
        *["E10.6"] * (supply.kind == "dump"),
    )


def tick(play: Play) -> list[Work]:
    """Counts the Player Turn that is ending, and gives the work that it completes, now stopped."""
    finished, running = [], []
    for work in play.game.work:
        if work.player_turns < 1:
            running.append(replace(work, player_turns=work.player_turns + 1))
        elif turns_needed(play.game, work) == 1:
            finished.append(work)
        else:
            running.append(replace(work, player_turns=0))
            if work.job == "replenish":
                vehicle = play[work.parties[1]]
                play.change(vehicle, turns_replenished=vehicle.turns_replenished + 1)
            else:
                play.change(play[work.supply], turns_unloaded=play[work.supply].turns_unloaded + 1)
    play.set(work=tuple(running))
    return finished


def interrupt(play: Play) -> None:
    """Breaks off any work that what has just happened disturbs.

    It compares the position with the one before, so no action needs to know that work exists.
    """
    before = play.settled
    for work in [work for work in play.game.work if work.parties in [old.parties for old in before.work]]:
        if cause := next(_disturbances(before, play.game, work), None):
            _break_off(play, work, f"{describe(before, work)} is broken off: {cause}.")


def _disturbances(before: Game, game: Game, work: Work) -> Iterator[str]:
    was = [before.counters[id] for id in work.parties]
    for old in was:
        new = game.counters.get(old.id)
        if not new or (new.kind, new.side) != (old.kind, old.side):
            yield f"{old} is lost"
            return
        if new.activity.mp_spent > old.activity.mp_spent or (new.in_motion and not old.in_motion):
            yield f"{new} has spent MP"
        if len(new.activity.shots) > len(old.activity.shots):
            yield f"{new} has fired"
        if new.activity.cc_attacks > old.activity.cc_attacks:
            yield f"{new} was attacked in CC"
        if not new.has("ti"):
            yield f"{new} is no longer TI"
    now = [game.counters[id] for id in work.parties]
    if not now[0].supply:
        yield f"{now[0]} has no ammunition left"
    if in_reach(before, was[0], was[-1]) and not in_reach(game, now[0], now[-1]):
        yield "they are out of reach"
    if work.job == "replenish" and was[1].exposed and not now[1].exposed:
        yield f"{now[1]} is no longer CE"
    if work.job == "replenish" and was[1].has("low-ammo") and not now[1].has("low-ammo"):
        yield f"{now[1]} no longer has Low Ammo"


def _break_off(play: Play, work: Work, text: str) -> None:
    play.set(work=tuple(other for other in play.game.work if other != work))
    left = [play[id] for id in work.parties if id in play]
    for party in left:
        if not play.game.work_of(party):
            play.unmark(party, "ti")
    kept = 0
    if work.job == "replenish" and work.parties[1] in play:
        vehicle = play.note(play[work.parties[1]], cut_off=True)
        kept = vehicle.turns_replenished
        if work.supply in play and vehicle.kind == "vehicle":
            take_place(play, vehicle, play[work.supply])
    elif work.job != "replenish" and work.supply in play:
        kept = play[work.supply].turns_unloaded
    keeps = f"{plural(kept, 'completed Game Turn')} will still count; the" if kept else "The"
    play.say(f"{text} {keeps} Game Turn in progress is lost.", RULE_OF[work.job])
