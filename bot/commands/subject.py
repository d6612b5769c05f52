"""The unit that a seat's short orders are about, and looking through its eyes."""

from itertools import islice

from msgspec.structs import replace

from bot.service.reply import Reply
from bot.service.short_orders import Which, keep_voice, voice_of
from bot.service.visit import Visit
from bot.views.compass import exits
from bot.views.scene import scene
from rules.board.layout import OFF
from rules.core.lines import Line
from rules.core.refusal import Refused
from rules.engine.judging import allowed_ideas
from rules.engine.options import Scope
from rules.move_orders.move import Move
from rules.scenario.lessons import current_lesson, lesson_buttons
from rules.turn import hints
from rules.turn.foresight import foreseen, has_ended
from rules.units.counters import Gun, Infantry, Vehicle, Weapon

Actor = Vehicle | Infantry | Gun
MOST_DEEDS = 4


def subject_of(visit: Visit) -> Actor:
    """The unit that the seat last looked through, or its only one. If that unit is lost, no other takes its orders."""
    game, serial = visit.scope.game, voice_of(visit).subject
    own = [each for each in hints.own_counters(visit.scope) if isinstance(each, Actor)]
    if subject := next((each for each in own if each.serial == serial), None):
        return subject
    units = [each for each in own if not (isinstance(each, Infantry) and game.gun_of(each))]
    if not units:
        raise Refused("You have no unit to give that order to.")
    if serial is None and len(units) == 1:
        return units[0]
    question = "Which unit? Look through its eyes first." if serial is None else "Your unit is lost. Take another."
    raise Which(question, [f"look {game.label(unit)}" for unit in units])


def look_through(visit: Visit, unit: Actor) -> Reply:
    scope = visit.scope
    lines = scene(scope.game, unit)
    if unit.side not in hints.commanded(scope) or not visit.playing:
        aside = Line(f"You give {unit} no orders, but you can picture what it sees.")
        return Reply([aside, *lines], answer={"subject": None})
    keep_voice(visit, replace(voice_of(visit), subject=unit.serial))
    label = scope.game.label(unit)
    ahead = foreseen(scope)
    plotted = ahead.game.counters.get(unit.serial)
    orders = _likely_orders(ahead, plotted) if isinstance(plotted, Actor) and not has_ended(scope) else []
    buttons = [*orders, *hints.onward(scope)[:1], f"examine {label}", f"map around:{label}"]
    if current_lesson(scope.game):
        choices = [each for each in lesson_buttons(scope.game) if each != f"look {label}"]
        buttons = [f"examine {label}", *choices, *buttons]
    return Reply(lines, answer={"subject": label}, buttons=list(dict.fromkeys(buttons)))


def _likely_orders(scope: Scope, unit: Actor) -> list[str]:
    """The unit's likeliest orders. Each names the unit, for a button outlasts a change of subject."""
    game, label = scope.game, scope.game.label(unit)
    orders = list(islice(hints.deeds(scope, [unit]), MOST_DEEDS))
    if unit.hex == OFF:
        return orders
    if isinstance(unit, Infantry) and game.phase in ("RPh", "MPh"):
        loose = (weapon for weapon in game.at(unit.location, Weapon) if not weapon.holder)
        orders += (f"take {game.label(weapon)} id:{label}" for weapon in islice(loose, MOST_DEEDS))
    ways = {hex: direction for direction, hex in exits(game.map, unit.hex).items()}
    for move in allowed_ideas(scope, [Move], unit):
        if isinstance(move, Move):
            orders.append(f"go {ways.get(move.hex[0], move.hex[0])} id:{label}{' road' if move.road else ''}")
    return orders
