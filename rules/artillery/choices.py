"""What is worth asking of a battery now, each choice in a newcomer's words, and which of them is best."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from rules.artillery.limits import BARE, cannot_call, is_unmanned, objections_to
from rules.artillery.missions import farthest_error
from rules.artillery.observing import Observation, observer_of
from rules.board import geometry
from rules.board.geometry import Point
from rules.board.layout import OFF, Hex
from rules.core.lists import only_if
from rules.core.sides import enemy_of
from rules.core.text import some
from rules.engine.blasts import FFE_2, FFE_C, SR, blast_around, blast_of, point_of, shell_of
from rules.engine.game import Game
from rules.engine.secret_orders import Request
from rules.units.activity import IDLE_INFANTRY
from rules.units.counters import Artillery, Battery, Counter, Dummy, Dump, Gun, Placeholder, Unit, is_armored
from rules.units.markers import Marker

MOST_TARGETS, MOST_WEIGHED = 2, 12


class Choice(NamedTuple):
    request: Request
    label: str
    note: str = ""  # The note warns of friends in the blast, or of an extra chit.
    wise: bool = False  # A good player would be glad to give it.


def friends_in(game: Game, battery: Battery, hexes: Sequence[Hex]) -> list[Counter]:
    there = (each for hex in hexes for each in game.in_hex(hex) if each.side == battery.side)
    return [each for each in there if isinstance(each, Unit | Gun | Dump) and not isinstance(each, Dummy)]


def worth_of(seen: Observation, centre: Point) -> float:
    """A rough measure of the harm that a blast there could do to the enemy."""

    def worth(enemy: Unit) -> float:
        size = min(enemy.count, 3) / 2 if isinstance(enemy, Placeholder) else 0.5 if is_armored(enemy) else 1
        terrain = seen.game.terrain_at(enemy.hex)
        return size / (1 + (0 if terrain.woods else terrain.tem) / 2) / (2 if enemy.has(Marker.BROKEN) else 1)

    return sum(map(worth, seen.enemies_near(centre)))


def targets(seen: Observation) -> Iterator[Hex]:
    """The enemy's hexes that the Observer sees, the best first. Those near his own men or in cover come last."""
    game, point = seen.game, seen.game.map.point
    if not seen.eye:
        return
    held = {each.hex for each in seen.enemies} | {hex for hex in seen.battery.registered if worth_of(seen, point(hex))}
    by_worth = sorted(held, key=lambda hex: (-worth_of(seen, point(hex)), point(hex)))
    best = islice(filter(seen.sees_into, by_worth), MOST_WEIGHED)
    yield from sorted(
        best,
        key=lambda hex: (
            bool(friends_in(game, seen.battery, blast_around(game, point(hex)))),
            seen.needs_extra_chit(point(hex)),
            not seen.is_registered(hex),
        ),
    )


def choices(game: Game, battery: Battery) -> list[Choice]:
    """The sensible calls that are allowed now, the best first."""
    if any(cannot_call(game, battery)):
        return []
    seen, shell = Observation(game, battery), shell_of(game, battery)
    if is_unmanned(game, battery):
        ideas = iter([Choice(BARE, "Let the fire fall again", _warning(seen, shell), True)] if shell else [])
    elif shell:
        ideas = _with_a_ffe_2(seen, shell) if shell.type == FFE_2 else _with_a_marker(seen, shell)
    else:
        ideas = _afresh(seen)
    allowed = [each for each in ideas if not any(objections_to(game, battery, each.request))]
    return sorted(allowed, key=lambda each: not each.wise)


def _warning(seen: Observation, shell: Artillery | None) -> str:
    friends = friends_in(seen.game, seen.battery, blast_of(seen.game, shell)) if shell else []
    return f"your own {some(friends)} would be in the blast" if friends and shell and shell.mission != "smoke" else ""


def _notes(seen: Observation, centre: Point, reach: int | None) -> tuple[str, bool]:
    """The warnings for a request at that point, and whether it is safe for friends.

    Fire that falls at once may stray by `reach` hexes. A Spotting Round has None, for it harms nobody.
    """
    game, battery = seen.game, seen.battery
    own = friends_in(game, battery, [hex for hex in game.stacks if hex != OFF])
    ranges = [(each, geometry.distance(centre, game.map.point(each.hex))) for each in own]
    under = [each for each, far in ranges if far <= 1]
    near = [each for each, far in ranges if far <= 1 + (reach or 0)]
    notes = only_if(seen.needs_extra_chit(centre), "it takes an extra chit")
    if under:
        notes.append(f"your own {some(under)} would be in the blast")
    elif near:
        notes.append(f"it could stray onto your own {some(near)}")
    return "; ".join(notes), not near


def _ask(seen: Observation, request: Request, label: str, reach: int | None = None) -> Choice:
    note, safe = _notes(seen, seen.game.map.point(request.hex or OFF), reach)
    return Choice(request, label, note, safe)


def _afresh(seen: Observation, *, cancel: bool = False) -> Iterator[Choice]:
    for hex in islice(targets(seen), MOST_TARGETS):
        if seen.is_registered(hex):
            label = f"Fire at once on {hex}, which is Pre-Registered"
            yield _ask(seen, Request(hex, "he", cancel), label, farthest_error(seen, None, hex))
        yield _ask(seen, Request(hex, cancel=cancel), f"Ask for a {'new ' if cancel else ''}Spotting Round on {hex}")


def _with_a_marker(seen: Observation, shell: Artillery) -> Iterator[Choice]:
    """The choices with a SR or a FFE:C."""
    centre, where = point_of(seen.game, shell), shell.hex if shell.hex != OFF else "the edge"
    note, safe = _notes(seen, centre, 0)
    yield Choice(Request(ffe="he"), f"Fire for Effect on {where}", note, safe and bool(seen.enemies_near(centre)))
    if not seen.sees_burst(shell):
        yield from _afresh(seen, cancel=shell.type == SR)
    else:
        others = (hex for hex in targets(seen) if hex != shell.hex)
        for hex in islice(others, MOST_TARGETS):
            far = farthest_error(seen, shell, hex)
            fires = _ask(seen, Request(hex, "he"), f"Correct to {hex}, and Fire for Effect", far)
            yield fires._replace(wise=fires.wise and (far <= 1 or seen.is_registered(hex)))
            yield _ask(seen, Request(hex), f"Correct to {hex}, and hold fire")
        keeps = "Leave the Spotting Round where it is" if shell.type == SR else "Keep a Spotting Round there"
        yield Choice(BARE, keeps, wise=shell.type == SR)
    if "smoke" in seen.battery.ammo:
        yield Choice(Request(ffe="smoke"), f"Lay smoke on {where}")
    if shell.type != FFE_C:
        yield Choice(Request(cancel=True), "Cancel the Spotting Round")


def _with_a_ffe_2(seen: Observation, ffe: Artillery) -> Iterator[Choice]:
    warning, worth = _warning(seen, ffe), worth_of(seen, point_of(seen.game, ffe))
    stays = Choice(BARE, "Let the fire fall again", warning, not warning)
    if worth or ffe.mission == "smoke":
        yield stays
    near = (hex for hex in targets(seen) if not any(objections_to(seen.game, seen.battery, Request(hex))))
    for hex in islice(near, MOST_TARGETS):
        reach = farthest_error(seen, ffe, hex) + (ffe.mission == "harass")
        yield _ask(seen, Request(hex), f"Move the fire to {hex}", reach)
    if not worth and ffe.mission != "smoke":
        yield stays
    yield Choice(Request(cancel=True), "Cancel the fire", wise=True)


def choices_for_later(game: Game, battery: Battery) -> list[Choice]:
    """The calls that would be sensible in the side's next DFPh, if nothing moved until then."""
    coming = replace(game, side=enemy_of(battery.side), phase="DFPh", turn=game.turn + 1)
    idle = replace(man, activity=IDLE_INFANTRY) if (man := observer_of(game, battery)) else None
    return choices(replace(coming, counters=game.counters | {idle.serial: idle}) if idle else coming, battery)


def best_choice(game: Game, battery: Battery) -> Choice | None:
    """The call that a good player would give, if any."""
    return next((each for each in choices(game, battery) if each.wise), None)
