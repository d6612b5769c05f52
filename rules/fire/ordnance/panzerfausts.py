"""Whether Infantry has a PF to hand, and what it risks (C13.3, A25.76, A25.85)."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from rules.core.dates import Month, month_name, read_month
from rules.core.dice import Roll
from rules.core.lines import Line
from rules.core.modifiers import Modifier, in_brackets, total
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.roll_kinds import RollKind
from rules.core.sides import Side
from rules.core.text import bold
from rules.engine.army import Army
from rules.engine.drm import gather
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.telling import checked
from rules.fire.line.cases import ShotContext
from rules.fire.line.line_of_fire import LineOfFire
from rules.fire.ordnance.pf_drm import PF_CHECK_DRM
from rules.morale.casualties import break_outright, reduce
from rules.morale.checks import inexperienced
from rules.morale.traits import class_of
from rules.units.counters import Infantry
from rules.units.markers import Marker
from rules.units.nations import national
from rules.units.personnel import MMC
from rules.units.ratings import rating_of

HIGHEST_FIND, HIGHEST_FIND_OF_AN_ALLY = 3, 2


def may_have_pf(game: Game, unit: Infantry) -> bool:
    """Whether the unit is of a nation, kind and class that has PF at some date (C13.31, A25.76, A25.85)."""
    if unit.nation == "finnish":
        return unit.type in MMC and class_of(game, unit) in ("elite", "1st")
    return unit.nation == "german" or (
        bool(national(unit.nation, "panzerfaust")) and unit.type in ("squad", "half-squad")
    )


def first_month_of_pf(nation: str) -> Month:
    return read_month(national(nation, "panzerfaust").removesuffix(".."))


def _squads(game: Game, side: Side, nation: str, *, hidden_too: bool) -> float:
    """The side's squad-equivalents of that nation, but of Finns only those that have PF (A25.76).

    A crew counts only at its Gun, for one that left a vehicle was in no OB.
    """
    units = (unit for unit in game.every(Infantry, side) if unit.nation == nation and (hidden_too or not unit.hidden))
    units = (unit for unit in units if nation != "finnish" or may_have_pf(game, unit))
    worth = {"squad": 1, "half-squad": 0.5, "crew": 0.5}
    return sum(worth.get(unit.type, 0) for unit in units if unit.type != "crew" or game.gun_of(unit))


def _counted(army: Army, nation: str) -> tuple[float, int]:
    """The most squads of that nation that the side has had, and the PF that they have fired."""
    if nation == "german":
        return army.squads, army.panzerfausts
    return army.squads_of.get(nation, 0), army.panzerfausts_of.get(nation, 0)


def _count(play: Play, side: Side, nation: str, squads: float, fired: int) -> None:
    army = play.game.army(side)
    if nation == "german":
        play.change_army(side, squads=squads, panzerfausts=fired)
    else:
        squads_of, fired_of = army.squads_of | {nation: squads}, army.panzerfausts_of | {nation: fired}
        play.change_army(side, squads_of=squads_of, panzerfausts_of=fired_of)


def count_squads(play: Play) -> None:
    """Records the most squads that each side has had. The allowance of PF goes by that, so losses must not lower it."""
    armed = {(unit.side, unit.nation) for unit in play.game.every(Infantry) if national(unit.nation, "panzerfaust")}
    for side, nation in sorted(armed):
        most, fired = _counted(play.game.army(side), nation)
        if (squads := _squads(play.game, side, nation, hidden_too=False)) > most:
            _count(play, side, nation, squads, fired)


@dataclass(frozen=True)
class Panzerfaust:
    line: LineOfFire
    user: Infantry

    @property
    def _year(self) -> int:
        return self.line.game.month[0] if self.line.game.month else 1944

    @property
    def _highest_find(self) -> int:
        return HIGHEST_FIND if self.user.nation == "german" else HIGHEST_FIND_OF_AN_ALLY

    @property
    def _for_each_squad(self) -> float:
        """How many PF a squad-equivalent may fire in a scenario (C13.31, A25.76, A25.85)."""
        if self.user.nation == "german":
            return {1943: 1, 1944: 1.5}.get(self._year, 2)
        return 1.5 if self.user.nation == "finnish" or (self.user.nation, self._year) == ("romanian", 1944) else 1

    @property
    def modifiers(self) -> list[Modifier]:
        return gather(PF_CHECK_DRM, ShotContext(RollKind.PF_CHECK, self.line.game, [self.user], line=self.line))

    @property
    def chance(self) -> Fraction:
        return Fraction(min(max(self._highest_find - total(self.modifiers), 0), 6), 6)

    @property
    def misfires_on(self) -> int:
        return 11 if inexperienced(self.line.game, self.user) else 12

    def refusals(self) -> Iterator[Refusal]:
        game, user = self.line.game, self.user
        most, fired = _counted(game.army(user.side), user.nation)
        allowance = int(max(most, _squads(game, user.side, user.nation, hidden_too=True)) * self._for_each_squad)
        if not national(user.nation, "panzerfaust") or user.has(Marker.UNARMED):
            text = f"Only armed Germans, Finns, Romanians and Hungarians have PF, and {user} is none of them."
            yield forbidden(text, "C13.31")
        elif user.nation != "german" and (refusals := list(self._beyond_an_ally())):
            yield from refusals
        elif fired >= allowance:
            yield forbidden(f"Its side's squads allow it {allowance} PF, and it has fired {fired}.", "C13.31")

    def _beyond_an_ally(self) -> Iterator[Refusal]:
        """Refuses what Germany's allies cannot do with a PF. A German's dates and ranges limit them too."""
        game, user, whose = self.line.game, self.user, self.user.nation.title()
        finn, first = user.nation == "finnish", first_month_of_pf(user.nation)
        rule, reach = ("A25.76", 1) if finn else ("A25.85", 2)
        if not may_have_pf(game, user):
            who = "elite and 1st Line MMC" if finn else "squads and HS"
            yield forbidden(f"Of {whose} troops only {who} have PF, and {user} is not that.", rule)
        elif game.month and game.month < first:
            yield forbidden(f"There is no {whose} PF before {month_name(first)}.", rule)
        elif self.line.range > reach:
            yield impossible(f"A {whose} PF has a range of {reach}, and that is {self.line.range}.", rule)

    def explained(self) -> Line:
        needs = f"a dr of {self._highest_find - total(self.modifiers)} or less{in_brackets(self.modifiers)}"
        return Line(f"First it needs {needs} to have one. A 6 pins it.", ("C13.31",))

    def is_found(self, play: Play) -> bool:
        user, drm = self.user, total(self.modifiers)
        roll = play.dice(user)(RollKind.PF_CHECK, 1)
        found = roll.total + drm <= self._highest_find
        words = "It has one." if found else "It has none to hand."
        pins = roll.total == 6 and not user.has(Marker.PINNED)
        if pins:
            words += f" It is {bold('pinned')}."
            play.mark(user, Marker.PINNED)
        result = "found" if found else "pinned" if pins else "none"
        check = checked(RollKind.PF_CHECK, user, roll, self._highest_find - drm, result)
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
        user = self.user
        squads, fired = _counted(play.game.army(user.side), user.nation)
        _count(play, user.side, user.nation, squads, fired + 1)
        if roll.total >= self.misfires_on:
            play.say(user, f"It misfires, and {user} suffers Casualty Reduction.", "C13.36")
            if rating_of(user, play.game.battle):
                reduce(play, user)
            else:
                play.leave_to_players(user, f"{user} has no strength here, so Reduce it yourselves.", "C13.36")
