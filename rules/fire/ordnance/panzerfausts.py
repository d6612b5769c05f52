"""Whether German Infantry has a PF to hand, and what it risks (C13.3)."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from rules.core.dice import Roll
from rules.core.lines import Line
from rules.core.modifiers import Modifier, in_brackets, total
from rules.core.refusal import Refusal, forbidden, not_built
from rules.core.roll_kinds import RollKind
from rules.core.sides import SIDES, Side
from rules.core.text import bold, code
from rules.engine.drm import gather
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.telling import checked
from rules.fire.line.cases import ShotContext
from rules.fire.line.line_of_fire import LineOfFire
from rules.fire.ordnance.pf_drm import PF_CHECK_DRM
from rules.morale.casualties import break_outright, reduce
from rules.morale.checks import inexperienced
from rules.units.counters import Infantry
from rules.units.markers import Marker
from rules.units.ratings import rating_of

HIGHEST_FIND = 3
GERMANYS_ALLIES = ("finnish", "romanian", "hungarian")  # These nations have PF too (A25.76, A25.85).


def _squads(game: Game, side: Side, *, hidden_too: bool) -> float:
    """The side's German squad-equivalents. A crew counts only at its Gun, for one that left a vehicle was in no OB."""
    units = (unit for unit in game.every(Infantry, side) if unit.nation == "german" and (hidden_too or not unit.hidden))
    worth = {"squad": 1, "half-squad": 0.5, "crew": 0.5}
    return sum(worth.get(unit.type, 0) for unit in units if unit.type != "crew" or game.gun_of(unit))


def count_squads(play: Play) -> None:
    """Records the most squads that each side has had. The allowance of PF goes by that, so losses must not lower it."""
    for side in SIDES:
        if (squads := _squads(play.game, side, hidden_too=False)) > play.game.army(side).squads:
            play.change_army(side, squads=squads)


@dataclass(frozen=True)
class Panzerfaust:
    line: LineOfFire
    user: Infantry

    @property
    def _year(self) -> int:
        return self.line.game.month[0] if self.line.game.month else 1944

    @property
    def modifiers(self) -> list[Modifier]:
        return gather(PF_CHECK_DRM, ShotContext(RollKind.PF_CHECK, self.line.game, [self.user], line=self.line))

    @property
    def chance(self) -> Fraction:
        return Fraction(min(max(HIGHEST_FIND - total(self.modifiers), 0), 6), 6)

    @property
    def misfires_on(self) -> int:
        return 11 if inexperienced(self.line.game, self.user) else 12

    def refusals(self) -> Iterator[Refusal]:
        game, user = self.line.game, self.user
        army = game.army(user.side)
        squads = max(army.squads, _squads(game, user.side, hidden_too=True))
        allowance = int(squads * {1943: 1, 1944: 1.5}.get(self._year, 2))
        if user.nation in GERMANYS_ALLIES and self._year >= 1944:
            instead = f"Roll for it with {code('roll')}, and report a hit with {code('tokill')}."
            yield not_built(f"{user.nation.title()} PF", instead, "C13.3", waivable=True)
        elif user.nation != "german" or user.has(Marker.UNARMED):
            yield forbidden(f"Only armed German Infantry has PF, and {user} is not that.", "C13.31")
        elif army.panzerfausts >= allowance:
            yield forbidden(
                f"Its side's squads allow it {allowance} PF, and it has fired {army.panzerfausts}.", "C13.31"
            )

    def explained(self) -> Line:
        needs = f"a dr of {HIGHEST_FIND - total(self.modifiers)} or less{in_brackets(self.modifiers)}"
        return Line(f"First it needs {needs} to have one. A 6 pins it.", ("C13.31",))

    def is_found(self, play: Play) -> bool:
        user, drm = self.user, total(self.modifiers)
        roll = play.dice(user)(RollKind.PF_CHECK, 1)
        found = roll.total + drm <= HIGHEST_FIND
        words = "It has one." if found else "It has none to hand."
        pins = roll.total == 6 and not user.has(Marker.PINNED)
        if pins:
            words += f" It is {bold('pinned')}."
            play.mark(user, Marker.PINNED)
        result = "found" if found else "pinned" if pins else "none"
        check = checked(RollKind.PF_CHECK, user, roll, HIGHEST_FIND - drm, result)
        play.say(
            user,
            f"{user} looks for a PF: {roll.modified(drm)}{in_brackets(self.modifiers)}. {words}",
            "C13.31",
            outcome=check,
        )
        if roll.total == 6 and not pins:
            break_outright(play, user, "C13.31")
        return found

    def apply_to_firer(self, play: Play, roll: Roll) -> None:
        user, army = self.user, play.game.army(self.user.side)
        play.change_army(user.side, panzerfausts=army.panzerfausts + 1)
        if roll.total >= self.misfires_on:
            play.say(user, f"It misfires, and {user} suffers Casualty Reduction.", "C13.36")
            if rating_of(user, play.game.battle):
                reduce(play, user)
            else:
                play.leave_to_players(user, f"{user} has no strength here, so Reduce it yourselves.", "C13.36")
