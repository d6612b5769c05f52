"""E10.3: what breaks off Replenishment, and so a transfer or offloading too (E10.4)."""

from rules.ammo.benefit import in_reach, take_place
from rules.ammo.clock import describe
from rules.core.text import plural
from rules.engine.events import (
    AttackedInCc,
    CounterEvent,
    Entered,
    Fired,
    GroundChanged,
    Lost,
    Marked,
    SpentMp,
    SupplyGone,
    Unmarked,
)
from rules.engine.play import Play
from rules.engine.telling import became
from rules.engine.work import RULE_OF, Work
from rules.units.counters import AnyCounter, Supply, Vehicle
from rules.units.markers import HATCHES_SHUT, Marker


def interrupt_work(play: Play, event: CounterEvent | GroundChanged) -> None:
    for work in play.game.work:
        workers = [play.last_seen(serial) for serial in work.parties]
        if isinstance(event, GroundChanged):
            cause = _parted(play, workers) if any(party.hex == event.hex for party in workers) else None
        elif any(party.serial == event.counter.serial for party in workers):
            cause = _disturbance(play, event, work, workers)
        else:
            continue
        if cause:
            _break_off(play, work, workers, cause)


def _disturbance(play: Play, event: CounterEvent, work: Work, workers: list[AnyCounter]) -> str | None:
    who = event.counter
    being_refilled = work.job == "replenish" and who.serial == workers[1].serial
    match event:
        case Lost():
            return f"{who} is lost"
        case SpentMp():
            return f"{who} has spent MP"
        case Marked(marker=Marker.MOTION):
            return f"{who} is in Motion"
        case Fired():
            return f"{who} has fired"
        case AttackedInCc():
            return f"{who} was attacked in CC"
        case Unmarked(marker=Marker.TI):
            return f"{who} is no longer TI"
        case SupplyGone() if who.serial == workers[0].serial:
            return f"{who} has no ammunition left"
        case Entered():
            return _parted(play, workers)
        case Unmarked(marker=Marker.CE) if being_refilled and isinstance(who, Vehicle) and not who.exposed:
            return f"{who} is no longer CE"
        case Marked(marker=marker) if being_refilled and marker in HATCHES_SHUT:
            return f"{who} is no longer CE"
        case Unmarked(marker=Marker.LOW_AMMO) if being_refilled:
            return f"{who} no longer has Low Ammo"
    return None


def _parted(play: Play, workers: list[AnyCounter]) -> str | None:
    return None if in_reach(play.game, workers[0], workers[-1]) else "they are out of reach"


def _break_off(play: Play, work: Work, workers: list[AnyCounter], cause: str) -> None:
    play.set(work=tuple(other for other in play.game.work if other != work))
    freed = [play.unmark(party, Marker.TI) for party in workers if party in play and not play.game.work_of(party)]
    supply, receiver = workers[0], workers[-1]
    kept = 0
    if work.job == "replenish" and isinstance(receiver, Vehicle) and receiver in play:
        kept = play.record(receiver, cut_off=True).turns_replenished
        if isinstance(supply, Supply) and supply in play and supply.supply and in_reach(play.game, receiver, supply):
            take_place(play, receiver, supply)
    elif work.job != "replenish" and isinstance(supply, Supply) and supply in play and supply.supply:
        kept = supply.supply.turns_unloaded
    keeps = f"{plural(kept, 'completed Game Turn')} will still count; the" if kept else "The"
    seen = [party for party in freed if not party.hidden]
    play.say(
        workers,
        f"{describe(work, workers)} is broken off: {cause}. {keeps} Game Turn in progress is lost.",
        RULE_OF[work.job],
        otherwise=f"The work of {seen[0]} is broken off." if seen else "",
        outcome=became(workers, "broken-off"),
    )
