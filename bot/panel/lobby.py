"""The screens before play begins: choosing a scenario, and finding an opponent."""

from bot.panel.labels import label_of
from bot.service.screen import PANEL, Choice, Screen
from bot.service.visit import Visit
from rules.core.sides import SIDES, sides_of
from rules.core.text import code
from storage.journal import COMPUTER
from storage.shipped import Listing, listings

BACK = Choice("Back", PANEL, role="link")
REFRESH = Choice("Refresh", PANEL, role="link")


def first_screen(page: str | None) -> Screen:
    for_two = [each for each in listings() if each.second_side]
    if page == "friend":
        choices = [_scenario(each, " play:both") for each in for_two]
        return Screen("Play a friend", ["Choose a battle, and anyone here can ask to join it."], [*choices, BACK])
    if page == "other-side":
        choices = [_scenario(each, f" play:{each.second_side}") for each in for_two]
        return Screen("Play the other side", ["I move first, and you defend against that."], [*choices, BACK])
    links = [
        Choice("Play a friend", f"{PANEL} show:friend", role="link"),
        Choice("Play the other side", f"{PANEL} show:other-side", role="link"),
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


def in_set_up(visit: Visit) -> tuple[list[str], list[Choice]]:
    start = Choice(label_of("start"), "start", role="onward")
    if not visit.game.scenario:
        return [f"Add counters like this, and then start: {code('place Panther K5 id:pz')}"], [start]
    if visit.visitor.in_terminal or (len(sides_of(visit.seats)) == 1 and not ways_to_join(visit)):
        return ["Everything is set up."], [start]
    waiting = "Waiting for a friend to ask for a side, with the buttons under my message in the channel."
    return [waiting], [start._replace(label="Start without one", note="You would play both sides"), REFRESH]
