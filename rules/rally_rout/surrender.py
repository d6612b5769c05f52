"""Surrender by the broken (A15.5, A19.12, A20.21), and No Quarter (A20.3)."""

from collections.abc import Iterator

from rules.board.location import Location
from rules.core.refusal import Refusal, forbidden
from rules.core.text import bold
from rules.engine.events import LostHeart
from rules.engine.play import Play
from rules.engine.telling import became, lost
from rules.morale.prisoners import best_guard, relieve_guards, take_prisoner
from rules.morale.rearming import rearm
from rules.morale.traits import never_surrenders
from rules.rally_rout.danger import Danger
from rules.rally_rout.routes import Route, Routes
from rules.units.counters import Infantry
from rules.units.markers import Marker


class _FreeRoutes(Routes):
    """The routes on which no enemy could Interdict."""

    def objections(self, route: Route, location: Location) -> Iterator[Refusal]:
        yield from super().objections(route, location)
        if self.danger.interdicted(location, route.path[-1]) and not self.is_covered(route, location):
            yield forbidden(f"{location} is Interdicted.", "A10.53")


def _has_a_free_way_out(danger: Danger) -> bool:
    legal = Routes(danger)
    paths = (route.flight for route in _FreeRoutes(danger).every if not danger.threatening(route.path[-1]))
    return any(not any(legal.refusals(path, crawl=False)) for path in paths)


def _captors(danger: Danger) -> list[Infantry]:
    """The ADJACENT Good Order Infantry that could take the unit's surrender (A20.2, A20.21)."""
    enemies = (each for each in danger.threatening(danger.unit.location) if isinstance(each, Infantry))
    return [each for each in enemies if not each.has(Marker.BERSERK)]


def captor_of(danger: Danger, *, in_its_location: bool = False) -> Infantry | None:
    """The Infantry to which the unit must surrender instead of routing, if there is any."""
    unit = danger.unit
    captors = [each for each in _captors(danger) if each.location == unit.location or not in_its_location]
    if not captors or unit.has(Marker.MELEE) or never_surrenders(danger.game, unit):
        return None
    if not unit.has(Marker.DISRUPTED, Marker.ENCIRCLED) and _has_a_free_way_out(danger):
        return None
    return best_guard(danger.game, captors, unit) or captors[0]


def why_it_surrenders(unit: Infantry) -> str:
    if state := unit.has(Marker.DISRUPTED, Marker.ENCIRCLED):
        return f"{unit} is {state.title()}"
    return f"{unit} has no way out that is free of Interdiction"


def surrender(play: Play, unit: Infantry, captor: Infantry) -> None:
    """Has a unit surrender, with the rest of its stack that must. Their weapons stay where they are (A20.24).

    The captor accepts or rejects the stack as a whole (A20.21).
    """
    if unit not in play:
        return
    stack = [(play[unit], captor), *_also_surrendering(play, play[unit])]
    if play.game.army(captor.side).no_quarter == "next":
        _reject(play, [each for each, _ in stack], captor)
        return
    for each, its_captor in stack:
        able = [its_captor] if each is stack[0][0] else _captors(Danger(play.game, each))
        _accept(play, each, its_captor, best_guard(play.game, able, each))
    _hand_over_arms(play, [each for each, _ in stack])


def give_up(play: Play, unit: Infantry, captors: list[Infantry], why: str, rule: str) -> None:
    """Has a unit surrender to the best Guard among these, however far off they are."""
    _accept(play, unit, captors[0], best_guard(play.game, captors, unit), (why, rule))
    _hand_over_arms(play, [unit])


def _hand_over_arms(play: Play, stack: list[Infantry]) -> None:
    """Rearms the unarmed enemies, freed prisoners among them, where the stack has just surrendered (A20.551)."""
    relieve_guards(play)
    there = (each for each in play.game.at(stack[0].location, Infantry) if each.side != stack[0].side)
    rearm(play, [each for each in there if not each.has(Marker.PRISONER)], stack)


def _also_surrendering(play: Play, first: Infantry) -> Iterator[tuple[Infantry, Infantry]]:
    """The others in the Location that must surrender in this RtPh, each with its captor."""
    game = play.game
    for unit in game.at(first.location, Infantry) if game.phase == "RtPh" else ():
        yet_to_rout = unit.has(Marker.BROKEN) and not (
            unit.holder or unit.activity.rout_from or unit.has(Marker.PINNED)
        )
        if yet_to_rout and unit.side == first.side and unit != first and (captor := captor_of(Danger(game, unit))):
            yield unit, captor


def _rule(unit: Infantry) -> str:
    return "A19.12" if unit.has(Marker.DISRUPTED) else "A20.21"


def _accept(
    play: Play, unit: Infantry, captor: Infantry, guard: Infantry | None, cause: tuple[str, str] | None = None
) -> None:
    why, rule = cause or (why_it_surrenders(unit), _rule(unit))
    text = f"{why}, so it {bold('surrenders')} to {guard or captor}."
    play.say(unit, text, rule, outcome=lost(unit, "surrendered"))
    prisoner = take_prisoner(play, unit, guard)
    if guard:
        text = f"{guard} guards it, as {prisoner}."
        play.say(guard, text, "A20.5", outcome=became([guard, prisoner], "guarding"))
    else:
        text = f"Nobody can guard more prisoners, so it goes free, unarmed, as {prisoner}."
        play.announce(text, "A20.21", "A20.51", outcome=became(prisoner, "freed"))


def _reject(play: Play, stack: list[Infantry], captor: Infantry) -> None:
    play.change_army(captor.side, no_quarter="in-force")
    for unit in stack:
        text = f"{why_it_surrenders(unit)}, but {captor} rejects its surrender, and it is eliminated."
        play.say(unit, text, _rule(unit), "A20.3", outcome=lost(unit, "eliminated"))
        play.remove(unit)
    play.announce(f"{bold('No Quarter')} is in force: no more {stack[0].side.title()} units will surrender.", "A20.3")


def surrender_in_the_heat(play: Play, event: LostHeart) -> None:
    """Has a unit that the Heat of Battle has Disrupted surrender to any ADJACENT Good Order Infantry (A15.5)."""
    if isinstance(unit := play.get(event.counter), Infantry) and (captor := captor_of(Danger(play.game, unit))):
        surrender(play, unit, captor)
