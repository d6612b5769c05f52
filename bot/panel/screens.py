"""Putting a screen of the panel together."""

import math
from collections import Counter as Tally
from collections.abc import Callable, Mapping
from dataclasses import replace

from bot.panel import lobby
from bot.panel.labels import label_of
from bot.panel.lobby import BACK, REFRESH
from bot.panel.orders import Offer, Orders
from bot.panel.prospects import Prospects
from bot.panel.refitting import between_battles
from bot.panel.standing import heading, own_side_of, score_line
from bot.panel.to_do import Body, skipping, to_do, where_it_is
from bot.panel.watching import WATCHES, standing_orders
from bot.service.dispatch import read, refusals_of
from bot.service.last_moves import before_the_last_moves
from bot.service.reply import Reply
from bot.service.requests import Awaits, answers_to, put_to, unanswered
from bot.service.screen import PANEL, Choice, Screen
from bot.service.visit import Visit
from bot.views.counters import notes_on
from rules.board.layout import OFF, Hex
from rules.core.lists import only_if
from rules.core.sides import SIDES, sides_of
from rules.core.text import bold
from rules.engine.language import parse
from rules.scenario.director import decided
from rules.turn.foresight import foreseen, has_ended, is_plotting
from rules.units.counters import Counter

UNIT_PAGES = (
    *("hexes", "shots", "double", "assault", "dash", "bypass", "crest", "armored", "wave", "alone", "smoke"),
    *("reverse", "turn"),
)
PAGES = (*UNIT_PAGES, "briefing", "more", "watches", "skip", "friend", "other-side", *lobby.LEVELS)
MOST_ITEMS = 100  # A longer list goes on in another part.


def screen_for(visit: Visit, unit: Counter | None, page: str | None, part: int = 1) -> Screen:
    if not visit.playing:
        screen = lobby.first_screen(page)
    elif unit and _takes_orders(visit) and (ahead := foreseen(visit.scope).game.counters.get(unit.serial)):
        screen = _of_a_unit(visit, ahead, page)
    else:
        screen = _of_the_game(visit, page)
    words = [PANEL, visit.scope.game.label(unit) if unit else "", f"show:{page}" if page else ""]
    return _in_parts(screen, " ".join(filter(None, words)), part)


def choices_after(reply: Reply, screen: Screen) -> list[Choice]:
    """The choices that the reply itself puts, such as the answers to a question back, and then the screen's."""
    offered = {choice.command for choice in screen.choices} | {PANEL}
    own = dict.fromkeys(reply.own_buttons or reply.buttons) if reply.puts_choices else {}
    labels = {command: label_of(command) for command in own if command not in offered}
    uses = Tally(labels.values())  # Choices with the same label are told apart by their commands.
    return [*(Choice(label, each, each * (uses[label] > 1)) for each, label in labels.items()), *screen.choices]


def _takes_orders(visit: Visit) -> bool:
    game = visit.scope.game
    held_up = game.phase == "setup" or decided(game) or game.interrupted or any(unanswered(visit))
    return not (held_up or (is_plotting(visit.scope) and has_ended(visit.scope)))


def _takes_watches(visit: Visit) -> bool:
    game = visit.scope.game
    return game.battle and bool(sides_of(visit.seats)) and not (game.phase == "setup" or decided(game))


def _of_the_game(visit: Visit, page: str | None) -> Screen:
    scope = visit.scope
    if page == "briefing":
        more = [Choice("The score", "score", role="link"), Choice("The whole card", "card", role="link")]
        return Screen("How to win", _briefing(visit), [*more * bool(scope.game.card.groups), BACK], _picture(visit))
    if page == "more":
        return Screen(heading(scope), [], [*_rarer_choices(visit), BACK])
    if page == "watches" and _takes_watches(visit):
        texts, choices = standing_orders(scope)
        return Screen(heading(scope), texts, [*choices, BACK], is_a_list=True)
    if page == "skip" and _takes_orders(visit):
        texts, choices = skipping(Prospects(foreseen(scope)))
        return Screen(heading(scope), texts, [*choices, BACK])
    texts, choices, numbered = _body(visit)
    links = [Choice("How to win", f"{PANEL} show:briefing", role="link")] if scope.game.scenario else []
    links += [Choice("More", f"{PANEL} show:more", role="link")] if visit.seats else []
    texts = [*filter(None, [score_line(scope)]), *texts]
    return Screen(heading(scope), texts, [*choices, *links], _picture(visit, numbered))


def _body(visit: Visit) -> Offer:
    if not visit.seats:
        return Offer(*lobby.while_watching(visit), {})
    if requests := put_to(visit):
        answers = [Choice(label_of(command), command, role="onward") for command in answers_to(requests[-1])]
        return Offer([f"{requests[-1].text} Do you agree?"], answers, {})
    return lobby.in_set_up(visit) if visit.scope.game.phase == "setup" else Offer(*_after_set_up(visit), {})


def _after_set_up(visit: Visit) -> Body:
    game = visit.scope.game
    if game.between_battles:
        return between_battles(game)
    if not decided(game):
        return to_do(visit)
    if any(request.seats & visit.seats for request in visit.record.consent.requests):
        return ["Waiting for the other side to agree."], [REFRESH]
    again = [Choice("Play it again", "rematch", role="onward"), Choice("Change sides", "rematch swap", role="onward")]
    again = [choice for choice in again if _may_be_asked_for(visit, choice.command)]
    return [], [*again, Choice("Clear the table", "end", "for another game", "onward")]


def _briefing(visit: Visit) -> list[str]:
    if not (scenario := visit.scope.game.scenario):
        return ["This game has no scenario, so who wins is for you to judge."]
    own = own_side_of(visit.scope)
    mission = scenario.missions.get(own, "") if own else ""
    return [text for text in (bold(scenario.title), scenario.briefing, scenario.victory, mission) if text]


def _rarer_choices(visit: Visit) -> list[Choice]:
    has_the_go = visit.scope.game.waiting_for in sides_of(visit.seats)
    choices = [
        *only_if(has_the_go, Choice("Play for me", "auto", "I give your orders, until it is someone else's go")),
        *only_if(_takes_watches(visit), Choice("Keep watch", WATCHES, "orders to fire in the enemy's turn, unasked")),
        Choice("Take back", "undo", "the last order"),
        Choice("What happened", "log", "the latest of the log, with its dice"),
        Choice("End the game", "end", "with no winner unless it is decided", "onward"),
    ]
    return [choice for choice in choices if _may_be_asked_for(visit, choice.command)]


def _may_be_asked_for(visit: Visit, command: str) -> bool:
    """Whether nothing stands against the command but the lack of another player's consent."""
    call = parse(command)
    return all(isinstance(refusal, Awaits) for refusal in refusals_of(visit, read(visit, call), call))


def _of_a_unit(visit: Visit, unit: Counter, page: str | None) -> Screen:
    orders = Orders(Prospects(foreseen(visit.scope)), unit)
    game, is_further = orders.game, page in UNIT_PAGES
    texts, choices, numbered = orders.further(page or "") if is_further else orders.first()
    back = BACK._replace(command=f"{PANEL} {game.label(unit)}") if is_further else BACK
    state = [f"Its state: {', '.join(notes)}."] if (notes := notes_on(game, unit)) else []
    return Screen(
        f"{unit.name}: {where_it_is(game, unit)}",
        [*state, *texts, *([] if choices or texts else ["There is nothing to choose here."])],
        [*choices, back],
        _picture(visit, numbered, around=unit.hex if is_further and not numbered and unit.hex != OFF else None),
        is_a_list=page in ("hexes", "double", "alone"),
    )


def _picture(visit: Visit, numbered: Mapping[Hex, int] | None = None, around: Hex | None = None) -> Callable[[], bytes]:
    def draw() -> bytes:
        from bot.views.map.picture import draw_map  # Pillow loads only if someone wants a map.

        game, seats = visit.scope.game, visit.seats
        earlier = before_the_last_moves(visit, seats)
        return draw_map(game, around, sides=sides_of(seats) or SIDES, numbered=numbered or {}, earlier=earlier)

    return draw


def _in_parts(screen: Screen, command: str, part: int) -> Screen:
    """The screen with one part of its items, and a link to the next. After the last part comes the first."""
    items = [each for each in screen.choices if each.role == "item"]
    if len(items) <= MOST_ITEMS:
        return replace(screen, command=command)
    parts = math.ceil(len(items) / MOST_ITEMS)
    part = min(part, parts)
    link = Choice(f"Part {part % parts + 1} of {parts}", f"{command} part:{part % parts + 1}", role="link")
    rest = (each for each in screen.choices if each.role != "item")
    choices = [*items[(part - 1) * MOST_ITEMS : part * MOST_ITEMS], link, *rest]
    return replace(screen, choices=choices, command=f"{command} part:{part}")
