"""What is a player's to do now: the body of the panel's top screen."""

from collections.abc import Iterator

from bot.panel.labels import PHASES_IN_WORDS, label_of
from bot.panel.lobby import REFRESH
from bot.panel.orders import deed_choice, shot_choice
from bot.panel.prospects import Prospects
from bot.service.catching_up import news_of_orders
from bot.service.plotting import last_plotted
from bot.service.screen import PANEL, Choice
from bot.service.visit import Visit
from bot.views.counters import what_it_is
from rules.artillery.choices import choices as choices_of
from rules.artillery.standing import where_it_stands
from rules.core.sides import Side
from rules.core.text import bold, series, some
from rules.engine.blasts import shell_of
from rules.engine.game import Game
from rules.engine.judging import allowed
from rules.engine.options import Scope
from rules.engine.secret_orders import Plotted
from rules.first_fire.chances import first_fire, reaction_fire
from rules.first_fire.plotted import as_call
from rules.first_fire.waiting import targets_of_first_fire
from rules.scenario.lessons import current_lesson, lesson_buttons
from rules.turn import hints
from rules.turn.foresight import foreseen, has_ended, is_plotting
from rules.turn.passing import Pass
from rules.turn.sequence import Next
from rules.units.counters import Battery, Counter
from rules.units.places import floor_of, whereabouts

Body = tuple[list[str], list[Choice]]
END_TURN = "next to:RPh"
MOST_SHOTS = 6


def to_do(visit: Visit) -> Body:
    """In a tutorial the lesson's own steps come first, and no choice skips it by ending a phase."""
    game = visit.scope.game
    texts, choices = _as_things_stand(visit)
    if not (game.scenario and (lesson := current_lesson(game))):
        return texts, choices
    say = f"{bold(f'Step {game.scenario.lesson + 1} of {len(game.scenario.lessons)}.')} {lesson.say}"
    if game.waits_on_a_step or game.interrupted:
        return [say, *texts], choices
    steps = [Choice(label_of(command), command) for command in lesson_buttons(game)]
    return [say], [*steps, *(each._replace(role="link", note="") for each in choices if each.role == "item")]


def _as_things_stand(visit: Visit) -> Body:
    scope = visit.scope
    game, sides = scope.game, hints.commanded(scope)
    if game.interrupted:
        prompt = game.interrupted.prompt.heard_by(scope.seats)
        buttons = game.interrupted.buttons if game.interrupted.side in sides else []
        return [prompt.text] if prompt else [], [*map(_onward, buttons), REFRESH]
    if game.waits_on_a_step and game.defender in sides:
        return _first_fire(scope)
    if is_plotting(scope):
        return _plotting(visit)
    prospects = Prospects(scope)
    units, onward = list(_units(prospects)), list(_ways_on(prospects))
    texts = [*news_of_orders(game), *_held(game), _prompt(scope, can_act=bool(units), can_go_on=bool(onward))]
    texts[-1:-1] = [where_it_stands(game, each) for each in game.every(Battery) if _is_news(game, each, sides)]
    if units and not onward and game.phase == "RPh" and allowed(Pass(), scope):
        onward = [Choice("Done with this phase", "pass", "so that it need not come back to you", "onward"), REFRESH]
    return texts, [*units, *(onward or [REFRESH])]


def _is_news(game: Game, battery: Battery, sides: tuple[Side, ...]) -> bool:
    """Whether the battery has something on the map, or is the player's to call now."""
    return bool(shell_of(game, battery) or (battery.side in sides and choices_of(game, battery)))


def _onward(command: str, note: str = "") -> Choice:
    return Choice(label_of(command), command, note, "onward")


def _prompt(scope: Scope, *, can_act: bool, can_go_on: bool) -> str:
    game = scope.game
    if not can_go_on:
        waiting = f"Waiting for the {(game.waiting_for or game.side).title()} side."
        return f"{waiting} Meanwhile these could act." if can_act else waiting
    return "Choose a unit." if can_act else "None of your units has anything to do in this phase."


def _units(prospects: Prospects) -> Iterator[Choice]:
    """The units that can act. A leader comes after the squads, since he goes along with the one in his hex."""
    game = prospects.scope.game
    for unit in sorted(prospects.units, key=lambda each: (not prospects.has_yet_to_act(each), each.type == "leader")):
        if could := prospects.could(unit):
            yield Choice(
                unit.name, f"{PANEL} {game.label(unit)}", f"{where_it_is(game, unit)}; can {series(could, 'or')}"
            )


def where_it_is(game: Game, unit: Counter) -> str:
    return f"{what_it_is(game, unit)} {whereabouts(unit)}"


def _ways_on(prospects: Prospects) -> Iterator[Choice]:
    scope = prospects.scope
    game, commands = scope.game, hints.onward(scope)
    if "resume" in commands:
        yield Choice("Go on with my plot", "resume", role="onward")
    if not commands or not allowed(Next(), scope):
        return
    if prospects.calls_the_phases:
        yield from _ways_through_the_turn(prospects)
    elif game.decision:
        label = "Done firing" if game.phase == "DFPh" else "Done with this phase"
        yield Choice(label, "next", prospects.given_up(None), "onward")
    else:  # A scenario's script has the turn.
        yield _onward(commands[0], prospects.given_up(None))


def _ways_through_the_turn(prospects: Prospects) -> Iterator[Choice]:
    """The next phase that has something to do, and the end of the turn."""
    game = prospects.scope.game
    if stop := prospects.next_stop():
        yield Choice(f"On to {PHASES_IN_WORDS[stop]}", f"next to:{stop}", prospects.given_up(stop), "onward")
    lost = prospects.given_up(None)
    if lost and game.phase == "RPh":  # One tap must not throw a whole turn away.
        yield Choice("Skip my turn…", f"{PANEL} show:skip", role="link")
    else:
        yield Choice("End my turn", END_TURN, lost, "onward")


def skipping(prospects: Prospects) -> Body:
    if not prospects.calls_the_phases:
        return ["This is not your turn."], []
    choice = Choice("End my turn", END_TURN, prospects.given_up(None), "onward")
    return ["Do you want to give up the rest of this turn?"], [choice]


def _first_fire(scope: Scope) -> Body:
    game = scope.game
    ask = game.orders_of(game.defender).ask if game.battle else 0
    shots = [shot_choice(fire, chances, game) for fire, chances in first_fire(scope, ask)[:MOST_SHOTS]]
    shots += [deed_choice(attack, game) for attack in reaction_fire(scope, ask)]
    movers = targets_of_first_fire(game)
    hexes = series(dict.fromkeys(map(floor_of, movers)))
    who = f"{series(movers)} ({what_it_is(game, movers[0])}) {'are' if movers[1:] else 'is'} in {hexes}."
    passes = [
        Choice("Hold fire", "pass", role="onward"),
        Choice("Wait for its last hex", "pass until:move", "gives up the shots on its way", "onward"),
        Choice("Let them all move", "pass until:all", "gives up all shots at the moves that are ordered", "onward"),
    ]
    if not shots:
        return [*news_of_orders(game), f"{who} You have no shot at it that is worth taking."], passes[:1]
    return [*news_of_orders(game), f"{who} You may fire at it as it moves."], [*shots, *passes]


def _plotting(visit: Visit) -> Body:
    scope = visit.scope
    game = scope.game
    texts = [*news_of_orders(game), f"Waiting for the {game.defender.title()} side."]
    if game.plot.orders:
        texts.append(f"Your secret plot: {_in_words(game, game.plot.orders)}.")
    take_back = [Choice("Take back the last", "undo", role="link")] if last_plotted(visit) else []
    if has_ended(scope):
        return texts, [*take_back, REFRESH]
    texts.append("You need not wait. Your further orders are kept secret, and run as he lets them.")
    prospects = Prospects(foreseen(scope))
    onward = _ways_through_the_turn(prospects) if prospects.calls_the_phases else ()
    return texts, [*_units(prospects), *onward, *take_back, REFRESH]


def _held(game: Game) -> list[str]:
    waiting = (*game.plot.aside, *game.plot.held)
    return [f"Your plot is held, with this to go: {_in_words(game, waiting)}."] if waiting else []


def _in_words(game: Game, orders: tuple[Plotted, ...]) -> str:
    labels = [label_of(str(as_call(order, game))) for order in orders]
    return some([label[0].lower() + label[1:] for label in labels])
