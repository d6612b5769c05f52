"""Splitting a squad into half-squads, and joining two into a squad (A1.31, A1.32)."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Self

from rules.board.layout import OFF
from rules.core.dice import Dice
from rules.core.modifiers import Modifier, total
from rules.core.refusal import Refusal, Refused, forbidden, impossible
from rules.core.roll_kinds import RollKind
from rules.core.text import bold, code, series
from rules.crews.readiness import busy
from rules.engine.command import Action
from rules.engine.drm import DrmTable, gather
from rules.engine.events import LoadLeft
from rules.engine.game import Game
from rules.engine.options import Piece, Pieces, Scope
from rules.engine.play import Play
from rules.engine.telling import became
from rules.fire.ift.fire_groups import strength_of
from rules.morale.casualties import split_squad
from rules.morale.checks import roll_against_morale
from rules.morale.drm import CHECK_DRM, CheckContext
from rules.morale.leadership import can_reach_to_lead, leader_drm, morale_level
from rules.morale.prisoners import prisoners_of
from rules.morale.rally_phase import note_action, other_action
from rules.morale.traits import deploys
from rules.rally_rout.free_deployment import deploys_freely, no_free_deployment, note_free_deployment
from rules.sight.concealment import lose_concealment
from rules.units.activity import RallyPhaseAction
from rules.units.counters import Counter, Infantry, Weapon
from rules.units.markers import NOT_IN_GOOD_ORDER, Marker
from rules.units.ratings import Rating, defined, squads_that_reduce_to


def _in_a_battle(game: Game, what: str, rule: str) -> None:
    if not game.battle:
        how = f"On an own board, {code('remove')} and {code('place')} the counters yourself"
        raise Refused(impossible(f"I handle {what} only in a battle. {how}.", rule))


def _unfree(game: Game, unit: Infantry, action: RallyPhaseAction, rule: str) -> Iterator[Refusal]:
    """Refuses a unit or a leader that cannot give this RPh to the action."""
    if state := unit.has(*NOT_IN_GOOD_ORDER):
        yield forbidden(f"{unit} is marked {state}, and this takes Good Order.", rule)
    yield from busy(game, unit, rule)
    yield from other_action(game, unit, action, rule)
    if action == unit.activity.rph_action == "deploy":
        yield forbidden(f"{unit} has had one try at a Deployment in this RPh.", rule)


def _leaders_with(game: Game, unit: Infantry) -> list[Infantry]:
    """The leaders who could direct the unit, the best first. Those off board wait together (A2.52)."""
    there = game.every(Infantry, unit.side) if unit.hex == OFF else game.at(unit.location, Infantry)
    leaders = (man for man in there if man.hex == unit.hex and leader_drm(man, unit, game.battle))
    able = [man for man in leaders if can_reach_to_lead(game, man, unit)]
    return sorted(able, key=lambda man: total(leader_drm(man, unit, game.battle)))


def _free_leaders(game: Game, unit: Infantry, action: RallyPhaseAction) -> list[Infantry]:
    return [man for man in _leaders_with(game, unit) if not any(_unfree(game, man, action, "A1.3"))]


def _is_exempt(game: Game, unit: Infantry) -> bool:
    """Whether the unit is unarmed or a Guard, to whom neither its nation nor a leader matters (A20.5)."""
    return bool(unit.has(Marker.UNARMED) or prisoners_of(game, unit))


def _is_an_unbroken_guard(game: Game, squad: Infantry) -> bool:
    """Whether the squad may Deploy at any time, and with no roll (A20.5)."""
    return bool(prisoners_of(game, squad)) and not squad.has(Marker.BROKEN)


def _needs_no_leader(game: Game, unit: Infantry) -> bool:
    return unit.nation == "finnish" or _is_exempt(game, unit)


def _no_leader(game: Game, unit: Infantry, action: RallyPhaseAction, rule: str) -> Iterator[Refusal]:
    if _needs_no_leader(game, unit) or _free_leaders(game, unit, action):
        return
    if leaders := _leaders_with(game, unit):
        yield from _unfree(game, leaders[0], action, rule)
    else:
        yield forbidden(f"That takes a leader in Good Order, and {unit} has none with it.", rule)


def leaderless_finns(check: CheckContext) -> Iterator[Modifier]:
    if check.unit.nation == "finnish" and not check.leaders:
        yield Modifier(+1, "no leader", "A25.71")


DEPLOYMENT_DRM: DrmTable[CheckContext] = (*CHECK_DRM, leaderless_finns)


class Deploy(Action, verb="deploy", rules="A1.31", rolls=True):
    """Try to split a squad into two half-squads, in its own RPh.

    It takes a NTC under the best leader who is free, and is the one action of both. Finns need no leader, but then
    add 1. The first half-squad keeps the name and the weapons, but for any that you name with `give`, now or
    later in that RPh.
    In set-up, and before they enter, a tenth of a side's squads need no leader and no roll, and nor does a Guard at any
    time. Rolls: the NTC.
    """

    id: Annotated[Infantry, Piece("The squad", own=True, rule="A1.31")]
    leader: Annotated[Infantry | None, Piece("Its leader, if not the best", own=True, positional=True)] = None
    give: Annotated[tuple[Weapon, ...], Pieces("The weapons that the second half-squad takes", rule="A1.31")] = ()

    suggested_in = ("RPh",)
    keeps_concealment = True  # A "?" comes off only once the leader has been found.

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        game, squad = scope.game, self.id
        _in_a_battle(game, "Deployment", "A1.31")
        if squad.type != "squad":
            raise Refused(impossible(f"Only a squad Deploys, and {squad} is a {squad.type}.", "A1.31"))
        strength_of(game, squad)
        if not (deploys(game, squad) or _is_exempt(game, squad)):
            yield forbidden(f"Squads of the nation and class of {squad} may not Deploy.", "A1.31", "A25")
        for weapon in (each for each in self.give if each.holder != squad.serial):
            yield impossible(f"{squad} does not hold {weapon}.", "A1.31")
        if game.phase == "setup":
            yield from no_free_deployment(game, squad)
        elif not (deploys_freely(game, squad) or _is_an_unbroken_guard(game, squad)):
            yield from self._cannot_try(game, squad)

    def _cannot_try(self, game: Game, squad: Infantry) -> Iterator[Refusal]:
        yield from game.wrong_phase(f"{squad} may Deploy", squad.side, ("RPh",), "A1.31")
        yield from _unfree(game, squad, "deploy", "A1.31")
        if not self.leader:
            yield from _no_leader(game, squad, "deploy", "A1.31")
        elif self.leader in _leaders_with(game, squad):
            yield from _unfree(game, self.leader, "deploy", "A1.31")
        else:
            yield impossible(f"{self.leader} is not a leader in Good Order who is with {squad}.", "A1.31")

    def _check(self, game: Game) -> CheckContext:
        leaders = [self.leader] if self.leader else _free_leaders(game, self.id, "deploy")[:1]
        return CheckContext(RollKind.DEPLOYMENT, game, [self.id], leaders=leaders)

    def resolve(self, play: Play) -> None:
        if play.game.phase != "setup" and _is_an_unbroken_guard(play.game, self.id):
            play.answer["result"] = "deployed"
            play.change(self._split(play), activity=self.id.activity)
            play.emit(LoadLeft(play[self.id]))  # A HS may be too small to guard them all.
            return
        if play.game.phase == "setup" or deploys_freely(play.game, self.id):
            note_free_deployment(play, self.id)
            play.answer["result"] = "deployed"
            self._split(play)
            return
        squad, context = self.id, self._check(play.game)
        for unit in (squad, *(context.leaders or ())):
            note_action(play, lose_concealment(play, unit), "deploy")
        check = roll_against_morale(play, context, DEPLOYMENT_DRM)
        result = play.answer["result"] = "none" if check.over > 0 else "deployed"
        words = "It stays whole." if check.over > 0 else f"It {bold('Deploys')}."
        play.say(squad, f"{check.sums} {words}", "A1.31", outcome=check.outcome(result))
        play.settle(check.context, check.roll)
        if check.over <= 0:
            self._split(play)

    def _split(self, play: Play) -> Infantry:
        """Splits the squad, and gives the second half-squad."""
        halves = first, second = split_squad(play, self.id)
        note_action(play, second, "deploy")
        if play.game.phase == "RPh":
            play.record(second, other_half=first.serial)
        for weapon in self.give:
            play.change(weapon, holder=second.serial)
        takes = f" {second} takes {series(self.give)}." if self.give else ""
        text = f"{first} and {second} are {first.strength} half-squads.{takes}"
        play.say(halves, text, "A1.3", outcome=became(halves, "deployed", takes))
        return second

    def outcome(self, scope: Scope, dice: Dice) -> str | None:
        game = scope.game
        if deploys_freely(game, self.id) or _is_an_unbroken_guard(game, self.id):
            return None
        final = dice(RollKind.DEPLOYMENT, 2).total + total(gather(DEPLOYMENT_DRM, self._check(game)))
        return "deployed" if final <= morale_level(game, self.id, strength_of(game, self.id)) else "none"

    @classmethod
    def ideas(cls, game: Game, counter: Counter) -> Iterator[Self]:
        """A squad that holds several weapons has a use for two halves, and so has one of several in a stack."""
        if game.battle and isinstance(counter, Infantry) and counter.type == "squad" and not counter.holder:
            squads = [each for each in game.at(counter.location, Infantry) if each.type == "squad"]
            if spare := tuple(game.weapons_of(counter)[1:2]):
                yield cls(counter, give=spare)
            elif squads[1:] and counter == squads[-1]:
                yield cls(counter)


class Recombine(Action, verb="recombine", rules="A1.32"):
    """Join two like half-squads into a squad, in either side's RPh.

    It takes a leader, unless they are Finns, and is the one action of all three. He may join several pairs. The squad
    has the first one's name, and all the weapons. If two types of squad fit, it is the weaker.
    """

    id: Annotated[tuple[Infantry, ...], Pieces("The two half-squads: a,b", own=True, rule="A1.32")]
    other: Annotated[Infantry | None, Piece("The second, if it is named apart", own=True, positional=True)] = None

    suggested_in = ("RPh",)
    keeps_concealment = True  # A "?" comes off only once the leader has been found.

    @property
    def _halves(self) -> tuple[Infantry, ...]:
        return self.id if not self.other or self.other in self.id else (*self.id, self.other)

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        game = scope.game
        _in_a_battle(game, "Recombining", "A1.32")
        if len(self._halves) != 2 or any(unit.type != "half-squad" for unit in self._halves):
            raise Refused(impossible(f"Name two half-squads, like {code('recombine a,b')}.", "A1.32"))
        first, second = self._halves
        yield from game.wrong_phase("Half-squads Recombine", None, ("RPh",), "A1.32")
        if first.location != second.location or first.holder != second.holder or first.hex == OFF:
            yield impossible(f"{first} and {second} must be together on the map.", "A1.32")
        elif first.inside != second.inside:
            yield impossible(f"{first} and {second} are not in the same shelter.", "A1.32")
        if first.uses_hip != second.uses_hip:
            yield impossible(f"Only one of {series(self._halves)} is hidden.", "A1.32")
        if _make_of(game, first) != _make_of(game, second):
            yield impossible(f"{first} and {second} are not of one nation, strength and class.", "A1.32")
        elif not self._squad(game):
            how = f"{code('define')} one with {code('half-squad:')}"
            yield impossible(f"I know of no squad that {first} is a half of: {how}.", "A1.32")
        for unit in self._halves:
            yield from _unfree(game, unit, "recombine", "A1.32")
        if self._need_a_leader(game):
            yield from _no_leader(game, first, "recombine", "A1.32")

    def _need_a_leader(self, game: Game) -> bool:
        return not any(_needs_no_leader(game, unit) for unit in self._halves)

    def _squad(self, game: Game) -> Rating | None:
        squads = squads_that_reduce_to(game.types, self._halves[0].nation, strength_of(game, self._halves[0]))
        return min(squads, key=lambda squad: (squad.firepower, squad.range, squad.morale), default=None)

    def resolve(self, play: Play) -> None:
        game, (first, second), rating = play.game, self._halves, self._squad(play.game)
        assert rating
        leaders = _free_leaders(game, first, "recombine") if self._need_a_leader(game) else []
        # A leader who has begun at this goes on, and otherwise the worst is spared for it.
        leaders = sorted(leaders, key=lambda man: bool(man.activity.rph_action))[-1:]
        for unit in (first, second, *leaders):
            note_action(play, lose_concealment(play, unit), "recombine")
        if not all(play[unit].hidden for unit in self._halves):  # Half a squad cannot keep a "?".
            for unit in self._halves:
                play.reveal(unit)
        first, second = play[first], play[second]
        for load in (*game.held_by(second), *prisoners_of(game, second)):
            play.change(load, holder=first.serial)
        play.remove(second, eliminated=False)
        printed = defined(game.types, first.nation, rating.name)
        play.change(first, type="squad", strength=rating.name, printed=printed, markers=_joint_markers([first, second]))
        text = f"{first} and {second} Recombine, and {first} is a {rating.name} squad."
        play.say([first, second], text, "A1.32", outcome=became([first, second], "recombined"))

    @classmethod
    def ideas(cls, game: Game, counter: Counter) -> Iterator[Self]:
        if game.battle and isinstance(counter, Infantry) and counter.type == "half-squad":
            later = (each for each in game.at(counter.location, Infantry) if each.serial > counter.serial)
            yield from (cls((counter, each)) for each in later if each.type == "half-squad")


def _make_of(game: Game, unit: Infantry) -> tuple[object, ...]:
    """What two half-squads must have in common."""
    return unit.side, unit.nation, strength_of(game, unit), unit.has(Marker.UNARMED)


def _joint_markers(halves: Sequence[Infantry]) -> frozenset[Marker]:
    """A squad has the failings of either half, but a gift only if both have it."""
    first, second = (each.markers for each in halves)
    return (first & second) | ((first | second) & {Marker.CX, Marker.LAX, Marker.GREEN})
