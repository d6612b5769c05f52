"""A vehicle's MG, or a gun's IFE, on the IFT (D3.5, C2.29)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from msgspec import structs

from rules.core.dice import Roll, select_at_random
from rules.core.lines import Line, left_out
from rules.core.refusal import Refusal, forbidden, impossible, not_built
from rules.core.roll_kinds import RollKind
from rules.core.text import code, series
from rules.engine.command import Answer
from rules.engine.play import Play
from rules.fire.firer.breakdown import Mishap
from rules.fire.firer.discharge import Discharge
from rules.fire.firer.limits import pinned, sustains
from rules.fire.firer.usage import is_advancing_fire
from rules.fire.ift.direct import DirectFire, FirepowerShare, for_range
from rules.fire.ift.drm import IftContext
from rules.fire.ift.spraying import not_side_by_side
from rules.fire.line.acquisition import after_turning, lose_acquisition
from rules.fire.line.arcs import bears, in_dead_arc, step_between
from rules.fire.line.area_fire import line_for
from rules.fire.line.bore_sighting import has_sighted
from rules.fire.line.dash import dashers, too_quick_to_turn_for
from rules.fire.line.earlier_shots import noted_in, out_of_turn
from rules.fire.line.elevation import too_steep
from rules.fire.line.fire_options import FireOptions
from rules.fire.line.line_of_fire import LineOfFire, under_way
from rules.fire.line.snap_shots import second_snap_shot
from rules.fire.line.traverse import Traverse
from rules.fire.ordnance.latw_limits import ATR_RANGE
from rules.units.counters import Crewed
from rules.units.markers import GUNS, Mount

NORMAL_RANGE: dict[Mount, int] = {"bmg": 8, "aamg": 8, "cmg": 12, "ma": 16}  # D1.81, D1.82, D1.83; the MA's is for IFE.


def normal_range(firer: Crewed, weapon: Mount) -> int:
    return (weapon == "cmg" and firer.figures.known.cmg_range) or NORMAL_RANGE[weapon]


def halvings(line: LineOfFire, firer: Crewed, *, to_kill: bool = False) -> list[str]:
    """The reasons why all the firer's firepower is halved, once for each (D3.31, D3.53, D2.42).

    The AFPh does not halve a MG that tries `to_kill`.
    """
    game = line.game
    reasons = (
        (line.bounding_first_fire, "Bounding First Fire"),
        (is_advancing_fire(game, firer) and not to_kill, "AFPh"),
        (under_way(firer), "not stopped"),
        (pinned(game, firer), "pinned"),
    )
    return [why for applies, why in reasons if applies]


@dataclass(frozen=True)
class VehicleMgFire:
    line: LineOfFire
    firer: Crewed
    weapons: tuple[Mount, ...]  # The MA stands for its IFE, or for an ATR as small arms.
    order: FireOptions

    @property
    def _atr(self) -> bool:
        return "ma" in self.weapons and self.firer.figures.atr

    def _name(self, weapon: Mount) -> str:
        return weapon.upper() if weapon != "ma" else "ATR" if self._atr else "IFE"

    @cached_property
    def traverse(self) -> Traverse:
        """The least turn for the target, or for both hexes of Spraying Fire."""
        game, firer = self.line.game, self.firer
        hexes = [self.line.bearing, *self.line.hexes[1:]]
        ways = [Traverse.towards(game, firer, self.weapons, hex, by_the_hull=self.order.hull) for hex in hexes]
        return next(filter(self._covers_both, ways), ways[0]) if ways[1:] else ways[0]

    def _covers_both(self, traverse: Traverse) -> bool:
        turned = structs.replace(self.firer, vca=traverse.turn.vca, tca=traverse.turn.tca)
        steps = (step_between(self.line.game, turned.hex, hex) for hex in self.line.hexes)
        return all(bears(turned, self.weapons[0], step) for step in steps)

    @cached_property
    def discharges(self) -> list[Discharge]:
        slowed = self.traverse.rof_lost + ("ma" in self.weapons and not self._atr)
        return [
            self.order.discharge(self.line.game, self.firer, weapon, None, rof_lost=slowed) for weapon in self.weapons
        ]

    @cached_property
    def attack(self) -> DirectFire:
        attack, spray = self._attack_along(self.line), self.order.spray
        second = spray and self._attack_along(line_for(self.line.game, self.firer, spray, self.order))
        return replace(attack, sprayed=second) if second else attack

    def _attack_along(self, line: LineOfFire) -> DirectFire:
        figures = self.firer.figures
        halved = [(0.5, why) for why in (*halvings(line, self.firer), *line.area_fire)]
        shares = []
        for weapon in self.weapons:
            sustained = [(0.5, "Sustained Fire")] if sustains(line.game, self.firer, weapon) else []
            changes = (*for_range(line, normal_range(self.firer, weapon)), *halved, *sustained)
            near_from = self.firer.hex if line.range <= normal_range(self.firer, weapon) else None
            shares.append(
                FirepowerShare(
                    self._name(weapon), figures.firepower(weapon), changes, near_from=near_from, dashers=dashers(line)
                )
            )
        context = IftContext(
            RollKind.IFT,
            line.game,
            [line.game.holder_or_self(self.firer)],  # A Gun's crew may be CX (A4.51).
            line=line,
            weapons=self.weapons,
            turning=self.traverse.case_a,
            sighted=self.weapons == ("ma",)
            and not self.traverse.changes_vca
            and has_sighted([self.firer], line.location),
            own_drm=self.order.drm,
        )
        return DirectFire(context, shares)

    def _opening(self, verb: str) -> Line:
        weapons = series(map(self._name, self.weapons))
        return Line(f"{self.firer} {verb} its {weapons} at {self.line.target}, at range {self.line.range}.", ("D3.5",))

    def refusals(self) -> Iterator[Refusal]:
        yield from (unable := list(self.cannot_fire()))
        if all(each.waivable for each in unable):
            yield from self.attack.refusals()

    def cannot_fire(self) -> Iterator[Refusal]:
        """The refusals of these weapons, whatever else joins the attack."""
        line, firer, order = self.line, self.firer, self.order
        if order.intensive and "ma" in self.weapons and not self._atr:
            yield not_built("Sustained Fire with IFE", f"Resolve that shot with {code('ift')}.", "C2.29", "A9.3")
            return
        if order.ammo or order.area or order.immobilize or order.intensive:
            yield impossible("That fires on the IFT, with no ammo, area, intensive or immobilize.", "D3.5")
            return
        if order.tk or order.depletion is not None:
            yield impossible("That fires on the IFT, with no tk or depletion.", "D3.5")
            return
        if "ma" in self.weapons and not firer.figures.firepower("ma"):
            yield impossible(f"The MA of {firer} has no IFE.", "C2.29")
            return
        firer.figures.need("turret")
        yield from dict.fromkeys(refusal for each in self.discharges for refusal in each.refusals())
        yield from self.traverse.refusals()
        yield from too_quick_to_turn_for(self.line) if self.traverse.turns else ()
        for weapon in self.weapons:
            yield from out_of_turn(line, firer, weapon)
            yield from self._out_of_reach(line, weapon)
        yield from self._cannot_spray()
        yield from second_snap_shot(line, firer)
        if order.snap and self.traverse.turns:
            yield forbidden(f"{firer} would have to turn, so it takes no Snap Shot.", "A8.15")
        if order.snap and "ma" in self.weapons:
            yield forbidden(f"A Snap Shot is for small arms and MG, and not for the {self._name('ma')}.", "A8.15")
        yield from self._should_have_grouped()

    def _out_of_reach(self, line: LineOfFire, weapon: Mount) -> Iterator[Refusal]:
        yield from too_steep(line, self.firer, weapon)
        turned = structs.replace(self.firer, vca=self.traverse.turn.vca)
        if in_dead_arc(turned, weapon, step_between(line.game, turned.hex, line.hex)):
            yield forbidden(f"The AAMG of {self.firer} cannot fire into its VCA.", "D1.83")
        if line.range > 1 and sustains(line.game, self.firer, weapon):
            yield forbidden(
                f"After First Fire, the {self._name(weapon)} reaches only the next hex or its own.", "A8.4", "A9.3"
            )
        if line.range > (reach := ATR_RANGE if self._atr else 2 * normal_range(self.firer, weapon)):
            yield forbidden(f"The {self._name(weapon)} reaches {reach} hexes, and that is {line.range}.", "A7.22")

    def _cannot_spray(self) -> Iterator[Refusal]:
        if not (second := self.attack.sprayed):
            return
        yield from not_side_by_side(self.line, second.line.location)
        if self.weapons != (self.firer.figures.ma,) or self._atr:
            yield forbidden("Only IFE, or a MG that is the MA, sprays from a vehicle.", "A9.5", "C2.29")
        elif not self._covers_both(self.traverse):
            yield forbidden(f"{self.firer} cannot bear on both {series(self.line.hexes)}.", "A9.5", "C3.2")
        yield from self._out_of_reach(second.line, self.weapons[0])

    def _should_have_grouped(self) -> Iterator[Refusal]:
        """Refuses a second attack from one hex on one target (A7.55). A MA's later shots are exempt."""
        line, did, main = self.line, self.firer.activity, self.firer.figures.ma
        if self.weapons == (main,) and (main == "ma" or any(shot.weapon == main for shot in did.shots)):
            return
        now = line.game.phase, line.hex, line.location.floor, did.mp_spent, line.moment
        earlier = (shot for shot in did.shots if (shot.phase, shot.at, shot.floor, shot.mp_spent, shot.moment) == now)
        if other := next((shot.weapon for shot in earlier if shot.weapon not in (*GUNS, *self.weapons)), None):
            text = f"Its {other.upper()} has fired at {line.location}, and MG fire at one target together."
            yield forbidden(f"{text} Next time use {code('weapon:mg')}.", "A7.55")

    def chances(self) -> dict[str, Fraction]:
        return self.traverse.allowing_for_bog(self.attack.chances())

    def explain(self) -> Answer:
        answer = self.attack.explain(self._opening("would fire"))
        notes = [left_out(self._notes, "D3.5")] if self._notes else []
        return Answer([*answer.lines, *self.traverse.explained(), *notes], answer.data)

    @property
    def _notes(self) -> str:
        """What Chapter H says of these weapons, where no figure applies it."""
        known = self.firer.figures.known
        notes = known.ma_notes if "ma" in self.weapons else known.mg_notes
        return f"the notes of {self.firer} ({notes})." if notes else ""

    def resolve(self, play: Play) -> None:
        line, firer, attack = self.line, self.firer, self.attack
        attack.need_figures()
        play.answer["effect"] = "none"
        if not self.traverse.gets_round(play):
            return
        roll = play.dice(firer)(RollKind.IFT, 2)
        self.discharges[0].goes_off(play, roll)
        self.traverse.make(play)
        attack.announce(play, self._opening("fires"), roll, [firer], series(map(self._name, self.weapons)))
        attack.strike(play, roll)
        if self._notes:
            play.leave_to_players(firer, self._notes, "D3.5")
        acquired = play[firer].acquired
        if "ma" in self.weapons or ("cmg" in self.weapons and acquired and acquired.hex != line.hex):
            lose_acquisition(play, firer)  # C6.5, C6.54
        after_turning(play, firer, line.hex)
        self._apply_to_firers(play, roll)

    def _apply_to_firers(self, play: Play, roll: Roll) -> None:
        """Applies the DR to the weapons that fired.

        Among several that reach their B#, Random Selection says which suffer (A9.71).
        """
        at_risk = [each for each in self.discharges if each.numbers.result(roll.total) != "none"]
        selection = select_at_random(at_risk, lambda _: play.dice(self.firer))
        if selection.rolled:
            play.announce(f"Random Selection: {selection.drs(lambda each: each.weapon.upper())}.", "A9.71", kind="idle")
        self.use_up(play, roll, selection.chosen)
        self.attack.leave_residual(play, roll, self.spent_shares(play))

    def use_up(self, play: Play, roll: Roll, unlucky: Sequence[Discharge]) -> None:
        """Records the shot against each weapon. Only the `unlucky` ones suffer what the DR calls for."""
        at_risk = [each for each in self.discharges if each in unlucky]
        play.answer |= {"result": at_risk[0].numbers.result(roll.total) if at_risk else "none", "rof": False}
        for each in self.discharges:
            result: Mishap = each.numbers.result(roll.total) if each in at_risk else "none"
            shot = structs.replace(noted_in(self.line, self.firer, each.shot(roll, result)), snap=self.order.snap)
            each.apply_to_firer(
                play, roll, result, self.traverse.noted_in(shot) if each is self.discharges[0] else shot
            )
            if each.rof:
                each.tell_of_rof(play, shot.kept_rof)
                play.answer["rof"] = shot.kept_rof

    def spent_shares(self, play: Play) -> list[FirepowerShare]:
        """The shares that leave Residual FP: not of a weapon that jammed or kept its ROF, nor of an ATR (C13.24)."""
        firer = play.get(self.firer)
        if self._atr or not isinstance(firer, Crewed):
            return []
        kept = {shot.weapon: shot.kept_rof for shot in firer.activity.shots}
        shares = zip(self.weapons, self.attack.shares, strict=True)
        return [share for weapon, share in shares if not (kept.get(weapon) or firer.fault(weapon))]
