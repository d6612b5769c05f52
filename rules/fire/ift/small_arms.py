"""An attack by Infantry and its MG (A7, A8, A9)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from rules.core.dice import Roll
from rules.core.lines import Line
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.roll_kinds import RollKind
from rules.core.text import code, series
from rules.engine.command import Answer
from rules.engine.play import Play
from rules.engine.telling import became
from rules.fire.firer.usage import most_weapons
from rules.fire.ift.direct import DirectFire
from rules.fire.ift.drm import IftContext
from rules.fire.ift.fire_groups import UNDIRECTED_RANGE, Member
from rules.fire.ift.firers import Firers
from rules.fire.ift.grouping import should_have_grouped
from rules.fire.ift.shortage import RUNS_SHORT_ON, run_short
from rules.fire.ift.spraying import cannot_spray, not_side_by_side
from rules.fire.line.bore_sighting import has_sighted
from rules.morale.checks import in_checking_order, inexperienced, morale_check
from rules.morale.drm import CheckContext
from rules.morale.heat_of_battle import rolls_for_heat
from rules.morale.leader_loss import checking_leader_loss
from rules.morale.results import select
from rules.morale.traits import cowers
from rules.units.counters import Infantry
from rules.units.ratings import rating_of
from rules.units.weapons import firearm_of


@dataclass(frozen=True)
class SmallArms(Firers):
    def _cowering(self, user: Infantry) -> int:
        """How many columns this unit would cost the attack on doubles (A7.9, A19.33, A25.45, A25.7)."""
        if self.directors or not cowers(self.game, user):
            return 0
        return 2 if inexperienced(self.game, user) else 1

    @cached_property
    def attack(self) -> DirectFire:
        shares, columns = [each.share for each in self.members], max(map(self._cowering, self.users))
        line, *others = self.lines
        context = IftContext(
            RollKind.IFT,
            self.game,
            self._actors,
            line=line,
            other_lines=others,
            directed=self._directed,
            heroes=self._heroes,
            sighted=has_sighted([each.counter for each in self.members], line.location),
            own_drm=self.order.drm,
        )
        return DirectFire(context, shares, columns, self._second.attack if self._second else None)

    @cached_property
    def _second(self) -> "SmallArms | None":
        """The same Infantry's attack on the second hex of Spraying Fire."""
        spray = self.order.spray
        return SmallArms(self.game, self.group, spray, self.order) if spray and spray != self.target else None

    def _opening(self, verb: str) -> Line:
        firers, several = series(each.counter for each in self.members), len(self.members) > 1
        under = f", under {series(self.directors)}," if self.directors else ""
        verb = verb if verb != "fire" or several else "fires"
        return Line(
            f"{firers}{under} {verb} at {self.target}, at range {max(line.range for line in self.lines)}.", ("A7.1",)
        )

    # Whether it may fire

    def refusals(self) -> Iterator[Refusal]:
        game = self.game
        if refusals := list(self._idle_options()):
            yield from refusals
            return
        yield from self._unable()
        yield from self._undirected()
        yield from should_have_grouped(game, self.members)
        yield from self._holds_back()
        yield from dict.fromkeys(self._cannot_spray())
        yield from self.attack.refusals()

    def _cannot_spray(self) -> Iterator[Refusal]:
        if not self.order.spray:
            return
        yield from not_side_by_side(self.lines[0], self.order.spray)
        yield from cannot_spray(self.members)
        if second := self._second:
            yield from cannot_spray(second.members)
            yield from (refusal for member in second.members for refusal in member.refusals())
            yield from second._undirected()
            yield from should_have_grouped(self.game, second.members)

    def _idle_options(self) -> Iterator[Refusal]:
        """Refuses each option that could have no effect on the IFT."""
        order = self.order
        if order.ammo in ("smoke", "wp"):
            yield impossible("A MG fires no smoke. For grenades, name the squad alone.", "A24.1")
        elif order.ammo == "ap":
            yield impossible("Of Infantry's fire only one MG, named alone, takes ammo:ap, and only at an AFV.", "A9.61")
        elif order.residual and (order.snap or order.lane or not self._could_trade_its_rof):
            text = f"{code('residual')} is for a MG that could keep its ROF, in First Fire that leaves Residual FP."
            yield impossible(text, "A8.23")
        else:
            yield from order.has_no_use_but("Fire on the IFT", "drm", "spray", "snap", "lane", "residual")

    @property
    def _could_trade_its_rof(self) -> bool:
        return self.lines[0].first_fire and any(each.is_a_mg and each.rof for each in self.members)

    def _undirected(self) -> Iterator[Refusal]:
        for member in () if self.directors else self.members:
            if member.needs_direction and member.line.range <= 2 * member.normal_range:
                text = f"Beyond {UNDIRECTED_RANGE} hexes {member.counter} fires only if a leader directs it"
                yield forbidden(f"{text}, and that is {member.line.range}. Name one with it.", "A9.4")

    def _holds_back(self) -> Iterator[Refusal]:
        """Refuses Final Protective Fire that leaves a MG out (A8.31).

        In Final Protective Fire a unit fires all the MG that it can, even in place of its own firepower.

        A Gun is no MG, so its crew fires its own (A8.311).
        """
        for user in self.fpf_firers:
            firing = [each for each in self.members if each.user.serial == user.serial]
            held = (each for each in self.game.weapons_of(user) if firearm_of(each) and each not in self.group)
            if sum(each.is_a_mg for each in firing) < most_weapons(user):
                for mg in held:
                    member = Member(firing[0].line, mg, user, [*self.group, mg])
                    if member.is_a_mg and not any(member.refusals()):
                        room = "" if len(firing) < most_weapons(user) else ", in place of its own firepower"
                        text = f"In Final Protective Fire every MG fires. Add {code(self.game.label(mg))}{room}."
                        yield forbidden(text, "A8.31")

    @property
    def fpf_firers(self) -> list[Infantry]:
        """The units that use Final Protective Fire."""
        return list(
            {each.user.serial: each.user for each in self.members if each.repeat == "Final Protective Fire"}.values()
        )

    # The attack

    def chances(self) -> dict[str, Fraction]:
        return self.attack.chances()

    def explain(self) -> Answer:
        answer = self.attack.explain(self._opening("would fire"))
        lines = self._explain_weapons()
        if self.fpf_firers:
            lines.append(Line(f"The same DR is a morale check for {series(self.fpf_firers)}.", ("A8.31",)))
        if short := [each.user for each in self.members if each.may_run_short]:
            lines.append(
                Line(f"On an Original {RUNS_SHORT_ON}, ammunition runs short for {series(short, 'or')}.", ("A19.131",))
            )
        return Answer([*answer.lines, *lines], answer.data)

    def resolve(self, play: Play) -> None:
        attack = self.attack
        attack.need_figures()
        self._reveal(play)
        dice = play.dice(self.users[0])
        roll = dice(RollKind.IFT, 2)
        attack.announce(play, self._opening("fire"), roll, [each.counter for each in self.members])
        cowards = []
        if attack.cowers and roll.faces[0] == roll.faces[1]:
            cowards = select(play, [user for user in self.users if self._cowering(user)], 1, dice)
            play.announce(
                f"Doubles: {series(cowards)} will not stand up to fire, which weakens the attack.",
                "A7.9",
                outcome=became(cowards, "cowered"),
            )
        attack.strike(play, roll)
        spent = self._apply_to_firers(play, roll, cowards)
        short = [each for each in self.members if each.may_run_short and roll.total == RUNS_SHORT_ON]
        # A8.221, A8.23. An ATR leaves no Residual FP either (C13.24).
        spent = [m for m in spent if m not in short and (m.is_a_mg or not m.firearm)]
        self._leave_residual(play, roll, spent)
        self._check_morale_for_fpf(play, roll)
        run_short(play, [each.user for each in short])

    def _leave_residual(self, play: Play, roll: Roll, spent: Sequence[Member]) -> None:
        self.attack.leave_residual(play, roll, [each.share for each in spent])

    def _check_morale_for_fpf(self, play: Play, roll: Roll) -> None:
        """Applies the Original DR of Final Protective Fire to its firers as a NMC (A8.31).

        Their leader checks first, and may be no help after it.
        """
        fpf_firers = [user for user in self.fpf_firers if rating_of(user, self.game.battle)]
        leaders = [man for man in self.directors if any(man.location == user.location for user in fpf_firers)]
        units = in_checking_order(play, [*leaders, *fpf_firers])
        liable = {12: units, 2: [unit for unit in units if rolls_for_heat(play.game, unit)]}.get(roll.total, [])
        singled_out = select(play, liable, 1, play.dice(self.users[0]))
        if roll.total == 2 and units[1:] and not play.game.battle:
            play.leave_to_players(units, "Random Selection says which of the firers has Heat of Battle.", "A8.31")
        with checking_leader_loss(play, leaders):
            for unit in units:
                helpers = [
                    play[man]
                    for man in leaders
                    if man in play and man.location == unit.location and man.serial != unit.serial
                ]
                check = CheckContext(RollKind.FPF_CHECK, play.game, [play[unit]], leaders=helpers)
                morale_check(play, check, "A8.31", roll, spared=unit not in singled_out)
