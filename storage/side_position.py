"""The position as one side's export holds it: enough to play on from, with no trace of the enemy's secrets."""

from itertools import count, islice

from msgspec.structs import replace

from rules.core.sides import Seats, sides_of
from rules.engine.condition import ids_in
from rules.engine.decisions import Interruption
from rules.engine.game import Game
from rules.engine.scenario import Goal, Scenario
from rules.engine.serials import renumbered
from rules.engine.views import view
from rules.units.activity import IDLE_INFANTRY
from rules.units.counters import Dummy, Placeholder


def one_sides_position(whole: Game, seats: Seats) -> Game:
    game, sides, campaign = _with_dummies(view(whole, seats)), sides_of(seats), whole.campaign
    # Gaps among the serials would show where hidden counters were.
    game = renumbered(game, {counter.serial: serial for serial, counter in enumerate(game.counters.values(), 1)})
    if campaign:
        resting = (each for each in campaign.resting if each.unit.side in sides or not each.unit.hidden)
        campaign = replace(campaign, resting=tuple(resting))
    return replace(
        game,
        placed=len(game.counters),
        has_hidden=game.has_hidden.intersection(sides),
        has_fortified=game.has_fortified.intersection(sides),
        # An unfinished action may name hidden counters.
        decisions=tuple(decision for decision in game.decisions if not isinstance(decision, Interruption)),
        scenario=game.scenario and _known_of(game.scenario, game, seats),
        score=replace(game.score, control=game.score.control.in_order()),
        campaign=campaign,
        later=tuple(one_sides_position(battle, seats) for battle in game.later),
    )


def _with_dummies(seen: Game) -> Game:
    """The view with a nameless dummy for each counter under an enemy's "?". The first keeps its serial."""
    counters = {serial: each for serial, each in seen.counters.items() if not isinstance(each, Placeholder)}
    names = (name for number in count(1) if not seen.called(name := f"dummy{number}"))
    serials = count(seen.placed + 1)
    for stack in seen.every(Placeholder):
        dummy = Dummy(**{name: getattr(stack, name) for name in Dummy.__struct_fields__})
        if stack.activity.moving and not seen.waits_on_a_step:  # What it has spent would tell a vehicle from Infantry.
            dummy = replace(dummy, activity=IDLE_INFANTRY)
        for serial in (stack.serial, *islice(serials, stack.count - 1)):
            counters[serial] = replace(dummy, name=next(names), serial=serial)
    return replace(seen, counters=counters)


def _known_of(scenario: Scenario, seen: Game, seats: Seats) -> Scenario:
    """The scenario as these seats know it.

    Of its script, only the victory conditions stay, and only those that could name nothing hidden.
    """
    sides = sides_of(seats)
    secretive = (seen.has_secrets | seen.has_fortified).difference(sides)

    def is_open(goal: Goal) -> bool:
        unseen = any(not seen.called(id) for id in ids_in(goal.when))
        return bool(goal.winner) and not (unseen and (secretive or scenario.orders))

    return replace(
        scenario,
        missions={side: text for side, text in scenario.missions.items() if side in sides},
        goals=tuple(filter(is_open, scenario.goals)),
        otherwise=scenario.otherwise or ("draw" if scenario.two_sided else None),
        orders=(),
        lessons=(),
        met=(),
        began={side: strength for side, strength in scenario.began.items() if side not in secretive},
        veterans=scenario.veterans.intersection(counter.role for counter in seen.counters.values()),
    )
