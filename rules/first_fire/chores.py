"""What the bot does in a RPh for a DEFENDER whose own turn has ended without him, so that it need not wait for him."""

from rules.engine.command import Action
from rules.engine.judging import allowed_ideas
from rules.engine.play import Play
from rules.engine.steps import Step
from rules.fire.firer.repair import Repair
from rules.movement.carrying.manning import Give
from rules.units.counters import Infantry, Weapon
from rules.units.markers import Marker


def see_to_chores(play: Play) -> None:
    """Queues the chores as a RPh begins, if another player's command has ended the DEFENDER's Player Turn."""
    game = play.game
    absent = game.defender not in play.present and game.defender not in play.seating.computer
    if game.battle and absent and game.side in play.present and not (play.seating.one_player or game.table_dice):
        play.then(DoChores())


class DoChores(Step, frozen=True):
    """Tries each repair of a SW, and then each Recovery of one, by the DEFENDER's units that are in view."""

    name = "do-chores"

    def resolve(self, play: Play) -> None:
        scope = play.scope_of(play.game.defender)
        own = [each for each in scope.game.every(Infantry, play.game.defender) if not each.hidden]
        with_nobody_to_rally = [
            unit
            for unit in own
            if unit.type != "leader"
            or not any(each.has(Marker.BROKEN) for each in own if each.location == unit.location)
        ]
        held = (weapon for unit in with_nobody_to_rally for weapon in scope.game.weapons_of(unit))
        repairs = (idea for weapon in held for idea in allowed_ideas(scope, [Repair], weapon))
        finders = sorted(with_nobody_to_rally, key=lambda unit: unit.type == "leader")
        finds = (idea for unit in finders for idea in allowed_ideas(scope, [Give], unit) if _is_for_a_sw(idea))
        if chore := next(repairs, None) or next(finds, None):
            play.answer = {}  # Its figures are no part of the answer to the command.
            play.then(chore, self)


def _is_for_a_sw(order: Action) -> bool:
    return isinstance(order, Give) and isinstance(order.weapon, Weapon)
