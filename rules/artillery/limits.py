"""When a battery may be called, and what may be asked of it with each counter on the map (C1.33, C1.34, C1.4)."""

from collections.abc import Iterator

from rules.artillery.falling import MISSIONS, too_foul_for_smoke
from rules.artillery.observing import Observation, no_observer, otherwise_engaged
from rules.board import geometry
from rules.board.layout import OFF, Hex
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.text import code
from rules.engine.blasts import FFE_2, FFE_C, SR, calling_side, point_of, shell_of, yet_to_fall
from rules.engine.game import Game
from rules.engine.secret_orders import Request
from rules.units.counters import Artillery, Battery
from rules.units.markers import Marker

LONGEST_CORRECTION = {SR: 18, FFE_C: 18, FFE_2: 3}
BARE = Request()


def as_command(game: Game, battery: Battery, request: Request = BARE) -> str:
    cancel = "cancel" if request.cancel else ""
    words = ["call", game.label(battery), request.hex, request.ffe and f"ffe:{request.ffe}", cancel]
    return " ".join(filter(None, words))


def must_fall(game: Game, battery: Battery) -> bool:
    return any(each.battery == battery.serial for each in yet_to_fall(game, battery.side))


def cannot_call(game: Game, battery: Battery) -> Iterator[Refusal]:
    """Refuses any call now. A FFE:2 that has yet to fall may always be let fall."""
    if game.phase == "setup":
        yield from game.wrong_phase(f"{battery} may be called", None, ("PFPh", "DFPh"), "C1.2")
    elif calling_side(game) != battery.side:
        when = "your own PFPh, and in the DFPh of the enemy's turn"
        later = f" Add {code('later')} to leave an order for that DFPh."
        yield forbidden(
            f"{battery} is called only in {when}; this is the {game.side.title()} {game.phase}.{later}", "C1.2"
        )
    elif battery.called_when == game.clock:
        yield forbidden(f"{battery} has been called in this phase already.", "C1.2", "C1.322")
    elif battery.too_late_when == game.clock and not must_fall(game, battery):
        yield forbidden("A battery is called before any other attack, and your side has fired.", "C1.2")


def cannot_ask_for(battery: Battery, request: Request) -> Iterator[Refusal]:
    """Refuses what the battery could never do."""
    if battery.has(Marker.SPENT):
        yield forbidden(f"{battery} has drawn its second red chit, and fires no more in this battle.", "C1.21")
    if request.ffe in ("smoke", "wp") and request.ffe not in battery.ammo:
        yield forbidden(f"{battery} has no {MISSIONS[request.ffe]}.", "C1.71")
    if request.hex == OFF:
        yield impossible("A battery is aimed at a hex on the map.", "C1.3")


def is_unmanned(game: Game, battery: Battery) -> bool:
    return any(no_observer(game, battery)) or any(otherwise_engaged(game, battery))


def objections_to(game: Game, battery: Battery, request: Request) -> Iterator[Refusal]:
    """Refuses a request that could not be obeyed even with luck."""
    shell = shell_of(game, battery)
    if never := list(cannot_ask_for(battery, request)):
        yield from never
        return
    if unfit := [*no_observer(game, battery), *otherwise_engaged(game, battery)]:
        lets_it_fall = shell and shell.type == FFE_2 and request in (BARE, Request(ffe=shell.mission))
        yield from () if lets_it_fall else unfit
        return
    if (not shell or shell.type == FFE_C) and not battery.black + battery.red:
        yield impossible(f"{battery} has no chit left to draw.", "C1.21")
    if request.ffe in ("smoke", "wp") and too_foul_for_smoke(game) and not (shell and shell.type == FFE_2):
        yield forbidden("No smoke can be laid in mud or in a heavy wind.", "C1.71")
    seen = Observation(game, battery)
    if request.hex and not seen.sees_into(request.hex):
        yield forbidden(f"The Observer of {battery} cannot see {request.hex}.", "C1.3", "C1.6")
    if shell and request.cancel:
        yield from _cancelling(seen, shell, request)
    elif not shell:
        yield from _afresh(seen, request)
        if request.cancel:
            yield impossible(f"{battery} has nothing on the map to cancel.", "C1.35")
    else:
        yield from {SR: _with_a_sr, FFE_2: _with_a_ffe_2, FFE_C: _with_a_ffe_c}[shell.type](seen, shell, request)


def _order(seen: Observation, request: Request, hex: str = "") -> str:
    return code(as_command(seen.game, seen.battery, Request(hex or request.hex, request.ffe, request.cancel)))


def _afresh(seen: Observation, request: Request) -> Iterator[Refusal]:
    if request.ffe and not (request.hex and seen.is_registered(request.hex)):
        first = _order(seen, Request(request.hex or "<hex>"))
        text = f"Fire for Effect needs a Spotting Round first, unless the hex is Pre-Registered. {first} asks for one."
        yield forbidden(text, "C1.3", "C1.731")


def _cancelling(seen: Observation, shell: Artillery, request: Request) -> Iterator[Refusal]:
    if shell.type == FFE_2 and (request.hex or request.ffe):
        yield forbidden("Once Fire for Effect is cancelled, nothing more can be asked for in that phase.", "C1.35")
    else:
        yield from _afresh(seen, request)


def _correcting(seen: Observation, shell: Artillery, request: Request, hex: Hex) -> Iterator[Refusal]:
    far, most = geometry.distance(point_of(seen.game, shell), seen.game.map.point(hex)), LONGEST_CORRECTION[shell.type]
    if not far:
        yield forbidden(
            f"{shell} is in {hex} already. Leave the hex out: {_order(seen, Request(ffe=request.ffe))}.", "C1.4"
        )
    elif far > most:
        afresh = "" if shell.type == FFE_2 else f" {_order(seen, Request(hex, cancel=True))} asks afresh."
        yield forbidden(f"{shell} can be Corrected by {most} hexes at most, and {hex} is {far} away.{afresh}", "C1.4")


def _out_of_sight(seen: Observation, shell: Artillery, why: str, rule: str) -> Refusal:
    move, cancel = _order(seen, BARE, "<hex>"), _order(seen, Request(cancel=True))
    return forbidden(
        f"The Observer {why}. {move} Corrects {shell} to a hex that he sees, and {cancel} cancels it.", rule
    )


def _cannot_convert(seen: Observation, shell: Artillery, rule: str) -> Iterator[Refusal]:
    if not seen.may_convert(shell):
        why = "must see the ground there, or else the burst and an enemy beside it, to Fire for Effect"
        yield _out_of_sight(seen, shell, why, rule)


def _with_a_sr(seen: Observation, shell: Artillery, request: Request) -> Iterator[Refusal]:
    if request.hex:
        yield from _correcting(seen, shell, request, request.hex)
    if not seen.sees_burst(shell) and (request.ffe or not request.hex):
        yield _out_of_sight(
            seen, shell, "cannot see the Spotting Round, so it can neither stay nor become fire", "C1.335"
        )
    elif request.ffe and not request.hex:
        yield from _cannot_convert(seen, shell, "C1.333")


def _with_a_ffe_2(seen: Observation, shell: Artillery, request: Request) -> Iterator[Refusal]:
    if request.ffe not in (None, shell.mission):
        yield forbidden(f"This Fire Mission is of {MISSIONS[shell.mission]}, and cannot change.", "C1.7")
    if request.hex:
        yield from _correcting(seen, shell, request, request.hex)
    elif not seen.may_stay(shell):
        yield _out_of_sight(seen, shell, "sees too little of the fire to let it fall there again", "C1.334")


def _with_a_ffe_c(seen: Observation, shell: Artillery, request: Request) -> Iterator[Refusal]:
    if request.ffe and request.hex == shell.hex and not seen.is_registered(shell.hex):
        yield from _correcting(seen, shell, request, shell.hex)
    elif request.ffe and request.hex:
        yield from _afresh(seen, request)
    elif request.ffe:
        yield from _cannot_convert(seen, shell, "C1.342")
    elif request.hex and seen.sees_burst(shell):
        yield from _correcting(seen, shell, request, request.hex)
