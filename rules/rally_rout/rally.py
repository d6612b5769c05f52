"""Rally (A10.6)."""

from collections.abc import Iterator
from typing import Annotated, Self

from rules.core.dice import Dice
from rules.core.modifiers import total
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.roll_kinds import RollKind
from rules.core.sides import ALL_SEATS
from rules.core.text import bold, code
from rules.engine.drm import gather
from rules.engine.each_in_turn import EachInTurn
from rules.engine.events import Settled
from rules.engine.game import Game
from rules.engine.judging import allowed
from rules.engine.options import Drm, Flag, Pieces, Scope
from rules.engine.play import Play
from rules.engine.steps import Step
from rules.engine.views import view
from rules.fire.ift.fire_groups import strength_of
from rules.morale.casualties import punish, punishment, reduce
from rules.morale.checks import roll_against_morale
from rules.morale.drm import CheckContext
from rules.morale.heat_of_battle import roll_heat_of_battle
from rules.morale.leader_loss import checking_leader_loss
from rules.morale.leadership import acts_as_commissar, can_reach_to_lead, commissars_over, leader_drm, morale_level
from rules.morale.left_out import commissar_with, leave_to_owner, tell_of_promotion
from rules.morale.promotions import create_leader, roll_for_a_leader
from rules.morale.rally_phase import note_action, other_action
from rules.morale.traits import rallies_itself
from rules.movement.stacking import excess_squads
from rules.rally_rout.drm import RALLY_DRM, good_cover
from rules.sight.lookouts import NEAR, in_good_order, those_who_see, unbroken_enemies
from rules.units.counters import Counter, Infantry
from rules.units.markers import Marker
from rules.units.personnel import MMC
from rules.units.ratings import defined, rated
from rules.units.serial import Serial

WORTH_A_QUESTION_MARK = 5  # A leader gives up his "?" unbidden for a rally that succeeds on this DR.


def _best_leader(game: Game, unit: Infantry, *, even_if_busy: bool = False) -> Infantry | None:
    """The best Good Order leader with the unit. He has one kind of action in a RPh (A3.1).

    A Commissar comes before any other leader, and is himself rallied by nobody (A25.221, A25.222).
    """
    if acts_as_commissar(game, unit):
        return None
    commissars = commissars_over(game, unit)
    fit = (
        each
        for each in commissars or game.at(unit.location, Infantry)
        if can_reach_to_lead(game, each, unit) and leader_drm(each, unit, game.battle) and not each.has(Marker.MELEE)
        if even_if_busy or not any(other_action(game, each, "rally"))
    )
    return min(fit, key=lambda each: (total(leader_drm(each, unit, game.battle)), each.hidden), default=None)


def _under_a_commissar(game: Game, unit: Infantry) -> bool:
    leader = _best_leader(game, unit)
    return leader is not None and acts_as_commissar(game, leader)


def _may_be_promoted(game: Game, unit: Infantry) -> bool:
    """A18.11: whether the unit's try is a Self-Rally, and the first by any MMC of the ATTACKER's."""
    first = unit.type in MMC and unit.side == game.side and not game.army(unit.side).has_tried_a_rally
    return first and not _best_leader(game, unit)


def tell_of_field_promotion(play: Play, event: Settled) -> None:
    game, unit = event.context.game, event.context.actor
    inspired = event.context.kind is RollKind.RALLY and event.roll.total == 2
    if inspired and isinstance(unit, Infantry) and _may_be_promoted(game, unit):
        tell_of_promotion(play, unit, "A18.11")


class Rally(EachInTurn, verb="rally", rules="A10.6 A10.63", rolls=True):
    """Try to rally broken Infantry, with the best leader in its hex.

    With no leader there, only a leader, a crew, or the ATTACKER's first MMC to try may rally itself. In a battle I
    try every rally that is left as the RPh ends, unless you `skip` it or it is a long shot that would cost a
    leader his "?". A Commissar's cannot be skipped, and a unit
    that fails one is Replaced. `keep-dm` makes no try: it keeps a unit that is out of cover under DM, so that it may
    rout. Rolls: the DR; after a 12 a wound's dr, and after a 2 Heat of Battle or Leader Creation.
    """

    id: Annotated[tuple[Infantry, ...], Pieces("The broken unit; or several, or a hex", own=True, rule="A10.6")]
    skip: Annotated[bool, Flag("It will not try in this RPh")] = False
    keep_dm: Annotated[bool, Flag("If it is still broken as this RPh ends, it keeps its DM")] = False
    drm: Drm = 0

    suggested_in = ("RPh",)

    def refusals_of_one(self, scope: Scope) -> Iterator[Refusal]:
        game, unit = scope.game, self.id[0]
        yield from game.wrong_phase("A unit rallies", None, ("RPh",), "A10.6")
        strength_of(game, unit)
        if not unit.has(Marker.BROKEN):
            yield impossible(f"{unit} is not broken.", "A10.6")
        elif self.keep_dm:
            yield from self._cannot_keep_dm(game)
        elif unit.activity.rally == "tried" or (unit.activity.rally and not _under_a_commissar(game, unit)):
            yield forbidden(f"{unit} has {unit.activity.rally} its rally in this RPh.", "A10.6")
        elif unit.has(Marker.MELEE):
            yield forbidden(f"{unit} is in Melee.", "A10.6")
        elif self.skip and self.drm:
            yield impossible(f"A rally that is skipped has no roll, so it takes no {code('drm')}.", "A10.6")
        elif self.skip and acts_as_commissar(game, unit):
            yield forbidden(f"{unit} is a Commissar, and must try to rally himself.", "A25.221")
        elif self.skip and _under_a_commissar(game, unit):
            yield forbidden(f"{unit} is with a Commissar, who must try to rally it.", "A25.222")
        elif not self.skip and not _best_leader(game, unit):
            yield from self._no_self_rally(game)

    def _cannot_keep_dm(self, game: Game) -> Iterator[Refusal]:
        unit = self.id[0]
        if self.skip or self.drm:
            yield impossible(f"{code('keep-dm')} is an order by itself, and takes no other option.", "A10.62")
        elif not game.battle:
            yield impossible("On an own board I never take DM off as a RPh ends.", "A10.62")
        elif not unit.has(Marker.DM):
            yield impossible(f"{unit} is not under DM.", "A10.62")
        elif (cover := good_cover(game, unit)) and not excess_squads(game, unit.location, unit.side):
            yield forbidden(f"{unit} is in the {cover}, so it may not choose to keep its DM.", "A10.62")

    def _no_self_rally(self, game: Game) -> Iterator[Refusal]:
        unit = self.id[0]
        if busy := _best_leader(game, unit, even_if_busy=True):
            yield forbidden(
                f"{busy} has had his action in this RPh, and with him there {unit} may not rally itself.",
                "A10.63",
            )
        elif unit.has(Marker.DISRUPTED):
            yield forbidden(f"{unit} is Disrupted, and needs a leader to rally it.", "A19.12")
        elif not (rallies_itself(game, unit) or _may_be_promoted(game, self.id[0])):
            text = (
                f"{unit} has no leader with it. A squad or HS rallies itself only as the ATTACKER's first MMC to try."
            )
            yield forbidden(text, "A10.63")

    def _context(self, game: Game) -> CheckContext:
        leader = _best_leader(game, self.id[0])
        return CheckContext(RollKind.RALLY, game, self.id[:1], leaders=[leader] if leader else [], own_drm=self.drm)

    def margin(self, game: Game) -> int:
        """The highest Original DR that rallies the unit."""
        return morale_level(game, self.id[0], strength_of(game, self.id[0])) - total(
            gather(RALLY_DRM, self._context(game))
        )

    def _result(self, game: Game, dr: int) -> str:
        inspired = dr == 2 and _may_be_promoted(game, self.id[0])
        return "reduced" if dr == 12 else "rallied" if dr <= self.margin(game) or inspired else "none"

    def _fate(self, game: Game, dr: int) -> str:
        """The result, with what a Commissar makes of a failure. After Fate's Reduction he deals with what is left."""
        unit, result = self.id[0], self._result(game, dr)
        if result == "rallied" or not _under_a_commissar(game, unit):
            return result
        rating = strength_of(game, unit)
        if result == "none" or unit.type == "leader":
            return punishment(rating)
        half = rated(unit.nation, "half-squad", rating.reduces_to, defined(game.types, unit.nation, rating.reduces_to))
        return "reduced" if half and punishment(half) == "replaced" else "eliminated"

    def resolve_one(self, play: Play) -> None:
        game, unit = play.game, self.id[0]
        if self.keep_dm:
            play.say(play.record(unit, keeps_dm=True), f"Unless it rallies, {unit} will stay under DM.", "A10.62")
            return
        play.record(unit, rally="declined" if self.skip else "tried")
        if self.skip:
            play.say(unit, f"{unit} will not try to rally in this RPh.", "A10.6")
            return
        if game.battle and (leader := _best_leader(game, unit)):
            note_action(play, leader, "rally")
        if unit.type in MMC and not unit.hidden:
            play.change_army(unit.side, has_tried_a_rally=True)
        check = roll_against_morale(play, self._context(game), RALLY_DRM)
        result, play.answer["result"] = self._result(game, check.roll.total), self._fate(game, check.roll.total)
        words = f"It {bold('rallies')}." if result == "rallied" else "It stays broken."
        play.say(
            unit, f"{check.sums} {words}", "A10.6", outcome=check.outcome("rallied" if result == "rallied" else "none")
        )
        play.settle(check.context, check.roll)
        if result == "rallied":
            play.unmark(unit, Marker.BROKEN, Marker.DM, Marker.DISRUPTED)
        elif result == "reduced":
            with checking_leader_loss(play, [unit]):
                reduce(play, unit)  # A10.64
        if check.roll.total == 2:
            _inspire(play, game, unit)
        if result != "rallied" and unit in play and play[unit].has(Marker.BROKEN) and _under_a_commissar(game, unit):
            _punish(play, play[unit])
        if result != "rallied" and (man := commissar_with(play, unit)):
            how = f"It ignores DM and has 1 more morale; if it fails even so, {code('place')} a worse unit instead."
            leave_to_owner(play, unit, f"the rally of {unit} under Commissar {man}", how, "A25.222")

    def outcome(self, scope: Scope, dice: Dice) -> str | None:
        return None if self.skip or self.keep_dm else self._fate(scope.game, dice(RollKind.RALLY, 2).total)

    @classmethod
    def ideas(cls, game: Game, counter: Counter) -> Iterator[Self]:
        if isinstance(counter, Infantry) and counter.has(Marker.BROKEN):
            yield cls((counter,))


def _inspire(play: Play, game: Game, unit: Infantry) -> None:
    """Follows an Original 2 with Heat of Battle under a leader, or else with Leader Creation (A15.1, A18.11).

    `game` and `unit` are as they were before the DR.
    """
    if _best_leader(game, unit):
        roll_heat_of_battle(play, unit, was_broken=True)
    elif _may_be_promoted(game, unit) and (promotion := roll_for_a_leader(play, game, unit, "A18.11")):
        create_leader(play, promotion)


def _punish(play: Play, unit: Infantry) -> None:
    """Punishes a unit that has failed a Commissar. If it splits, its other half has had its try too."""
    before = set(play.game.counters)
    with checking_leader_loss(play, [unit]):
        punish(play, unit)
    for half in play.game.at(unit.location, Infantry):
        if half.serial not in before:
            play.record(half, rally="tried")


def rallies_left(game: Game) -> list[Step]:
    """The steps for the rallies that have yet to be tried.

    Leaders try first, so that they can then help the others, and Commissars before them (A10.71, A25.221).
    """
    broken = [unit for unit in game.every(Infantry) if unit.has(Marker.BROKEN)]
    broken.sort(key=lambda unit: not acts_as_commissar(game, unit))
    return [*(TryToRally(unit.serial) for unit in broken if unit.type == "leader"), RallyTheRest()]


class RallyTheRest(Step, frozen=True):
    """Tries the rallies that are left.

    Only the ATTACKER's first MMC to try may rally with no leader, so the likeliest such one goes first (A18.11).
    """

    name = "rally-the-rest"

    def resolve(self, play: Play) -> None:
        game = play.game
        broken = [unit for unit in game.every(Infantry) if unit.has(Marker.BROKEN) and unit.type != "leader"]
        alone = (unit for unit in broken if not (_best_leader(game, unit) or rallies_itself(game, unit)))
        able = [unit for unit in alone if allowed(Rally((unit,)), play.scope)]
        # A hidden one uses up nothing, and must not show by the order of the others.
        seen = [unit for unit in able if not unit.hidden]
        best = max(seen, key=lambda unit: (Rally((unit,)).margin(game), unit.type == "squad"), default=None)
        ahead = [*(unit for unit in able if unit.hidden), *filter(None, [best])]
        play.then(*(TryToRally(unit.serial) for unit in (*ahead, *(unit for unit in broken if unit not in ahead))))


class TryToRally(Step, frozen=True):
    name = "try-to-rally"
    serial: Serial

    def resolve(self, play: Play) -> None:
        unit = play.game.counters.get(self.serial)
        if not (isinstance(unit, Infantry) and allowed(Rally((unit,)), Scope(play.game, ALL_SEATS))):
            return
        if leader := leader_to_spare(play.game, unit):
            note_action(play, leader, "lie-low")
            play.say(leader, f"{leader} stays out of sight, for his chance of rallying {unit} is too poor.", "A12.141")
            play.then(self)
        else:
            Rally((unit,)).resolve(play)


def leader_to_spare(game: Game, unit: Infantry) -> Infantry | None:
    """The leader who would rally the unit, if that could cost him a "?" that is worth more than the try (A12.141).

    It is judged from his own side's view, in which any enemy "?" may be real.
    """
    leader = _best_leader(game, unit)
    if not (leader and leader.hidden) or acts_as_commissar(game, leader):
        return None
    seen = view(game, frozenset({unit.side}))
    enemies = (each for each in unbroken_enemies(seen, unit.side) if each.concealed or in_good_order(seen, each))
    if not any(those_who_see(seen, enemies, leader, NEAR)):
        return None
    tries = (Rally((each,)) for each in game.at(unit.location, Infantry) if _best_leader(game, each) == leader)
    margins = (each.margin(game) for each in tries if allowed(each, Scope(game, ALL_SEATS)))
    return None if any(margin >= WORTH_A_QUESTION_MARK for margin in margins) else leader
