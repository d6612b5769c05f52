"""The screens before play begins: choosing a scenario, and finding an opponent."""

from collections.abc import Sequence
from itertools import islice

from bot.panel.labels import label_of
from bot.panel.orders import Offer
from bot.service.screen import PANEL, Choice, Screen
from bot.service.visit import Visit
from rules.card.by_the_count import in_numbers
from rules.card.put import Put
from rules.core.sides import SIDES, sides_of
from rules.core.text import code
from rules.engine.game import Game
from rules.engine.language import written
from rules.engine.options import Scope
from rules.fortifications.types import FORTIFIED
from rules.opponent.setting_up import ways_to_set_up
from rules.opponent.situation import Situation
from rules.turn import hints
from rules.units.counters import Counter
from storage.journal import COMPUTER
from storage.shipped import GENERATED, Listing, listings

MOST_PLACES = 6
LEVELS = {
    "easy": ("An easier opponent", "I move one unit at a time, and with no plan."),
    "hard": ("A harder opponent", "I race for the objective and take more care, but I see no more than you do."),
}
_UNCLEAR_TYPES = {"?": 'a dummy "?"', FORTIFIED: "a Fortified Location"}
BACK = Choice("Back", PANEL, role="link")
REFRESH = Choice("Refresh", PANEL, role="link")


def first_screen(page: str | None) -> Screen:
    for_two = [each for each in listings() if each.second_side]
    if page == "friend":
        choices = [_scenario(each, " play:both") for each in listings() if each in for_two or each.name == "skirmish"]
        return Screen("Play a friend", ["Choose a battle, and anyone here can ask to join it."], [*choices, BACK])
    if page == "other-side":
        choices = [_scenario(each, f" play:{each.second_side}") for each in for_two]
        return Screen("Play the other side", ["I move first, and you defend against that."], [*choices, BACK])
    if page in LEVELS:
        label, how = LEVELS[page]
        choices = [
            _scenario(each, f" level:{page}") for each in listings() if each in for_two or each.name in GENERATED
        ]
        return Screen(label, [how], [*choices, BACK])
    links = [
        Choice("Play a friend", f"{PANEL} show:friend", role="link"),
        Choice("Play the other side", f"{PANEL} show:other-side", role="link"),
        *(Choice(label, f"{PANEL} show:{level}", role="link") for level, (label, _) in LEVELS.items()),
    ]
    texts = ["I referee Advanced Squad Leader, and can play against you. If you are new to it, begin with the first."]
    return Screen("Choose a game", texts, [*map(_scenario, listings()), *links])


def _scenario(listing: Listing, options: str = "") -> Choice:
    note = f"{listing.about}. About {listing.minutes} minutes; {listing.difficulty}."
    return Choice(listing.title, f"new scenario:{listing.name}{options}", note)


def ways_to_join(visit: Visit) -> list[str]:
    """A `join` for each side that is empty, or whose player has the other side too."""
    holders = visit.record.seats
    is_shared = holders.get("axis") == holders.get("allied") != COMPUTER
    if visit.game.scenario and visit.game.scenario.player:
        return []
    return [f"join {side}" for side in SIDES if side not in holders or is_shared]


def while_watching(visit: Visit) -> tuple[list[str], list[Choice]]:
    if any(request.user == visit.visitor.user for request in visit.record.consent.requests):
        return ["You have asked to join. Once that is agreed, Refresh shows your side."], [REFRESH]
    choices = [Choice(label_of(command), command, role="onward") for command in ways_to_join(visit)]
    return ["You are watching, and may ask for a side." if choices else "You are watching."], [*choices, REFRESH]


def in_set_up(visit: Visit) -> Offer:
    start = Choice(label_of("start"), "start", role="onward")
    if not visit.game.scenario:
        return Offer([f"Add counters like this, and then start: {code('place Panther K5 id:pz')}"], [start], {})
    if visit.scope.game.card.setting_up and (visit.visitor.in_terminal or not ways_to_join(visit)):
        return _in_a_cards_set_up(visit.scope)
    if visit.visitor.in_terminal or (len(sides_of(visit.seats)) == 1 and not ways_to_join(visit)):
        return Offer(["Everything is set up."], [start], {})
    waiting = "Waiting for a friend to ask for a side, with the buttons under my message in the channel."
    alone = start._replace(label="Start without one", note="You would play both sides")
    return Offer([waiting], [alone, REFRESH], {})


def _in_a_cards_set_up(scope: Scope) -> Offer:
    """The next stack, with the best few places for it. The floors of a hex share its number."""
    game, sides = scope.game, sides_of(scope.seats)
    if not (side := next((group.side for group in game.card.setting_up if group.side in sides), None)):
        return Offer([f"Waiting for the {(game.waiting_for or '').title()} side to set up."], [REFRESH], {})
    puts = list(islice(ways_to_set_up(Situation(scope, side)), MOST_PLACES))
    numbered = {hex: number for number, hex in enumerate(dict.fromkeys(put.location.hex for put in puts), 1)}
    places = [
        Choice(f"{numbered[put.location.hex]}. Put it in {put.location}", written(put, game), _about(game, put))
        for put in sorted(puts, key=lambda put: numbered[put.location.hex])
    ]
    onward = [Choice("Set up the rest for me", "auto", role="onward")] if puts else []
    onward += [Choice(label_of(each), each, role="onward") for each in hints.onward(scope) if each != "card"]
    if not puts:
        return Offer(["Your groups are all set up."], onward, {})
    typed = code(f"put {','.join(map(game.label, puts[0].id))} <hex>")
    text = f"Choose a place for {_stack(puts[0].id)}. For any other, type {typed}."
    return Offer([text], [*places, *onward], numbered)


def _stack(counters: Sequence[Counter]) -> str:
    listed = in_numbers(counters)
    return _UNCLEAR_TYPES.get(listed, listed)


def _about(game: Game, put: Put) -> str:
    secrecy = "hidden" if put.hidden else 'under a "?"' if put.concealed else ""
    floor = "upstairs" if put.location.floor else ""
    return ", ".join(filter(None, [floor, str(game.terrain_at(put.location.hex)), secrecy]))
