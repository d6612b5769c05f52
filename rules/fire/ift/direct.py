"""Fire that goes straight to the IFT, with no To Hit DR: small arms, MG and IFE."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from rules.board.layout import Hex
from rules.core.dice import Roll, merged
from rules.core.lines import Line
from rules.core.modifiers import Cause, total
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.text import bold, halves, series
from rules.crews.armor_leaders import show_leader
from rules.damage.fire_attack import Victim
from rules.damage.ift import Effect, IftAttack, as_tem, effect_chances
from rules.damage.ift_targets import IftTarget, broken_inside, put_passengers_under_dm, strike_all, tell
from rules.engine.command import Answer
from rules.engine.drm import gather
from rules.engine.play import Play
from rules.engine.telling import close_shot
from rules.fire.effects.harm import has_exposed, ift_target
from rules.fire.effects.residual import leave_residual
from rules.fire.effects.telling import anyone_there, felt_under_it, shot_along
from rules.fire.ift.drm import FIRERS_DRM, IFT_DRM, IftContext, hampered
from rules.fire.line.encirclement import encircle, foresee_encirclement, keep_to_one_target
from rules.fire.line.line_of_fire import LineOfFire
from rules.fire.line.notices import vehicles_on_the_ift
from rules.fire.line.pillboxes import proof_against_small_arms
from rules.fire.ordnance.explaining import column_of, listed
from rules.movement.stacking import excess_squads
from rules.sight.cover import tem_against_fire
from rules.units.counters import Counter, Gun, Infantry, Vehicle, is_armored
from rules.units.markers import Marker
from rules.units.serial import Serial


class FirepowerShare(NamedTuple):
    """What one unit or weapon adds to an attack."""

    name: str
    printed: int
    changes: tuple[tuple[float, str], ...]  # Each change is a multiplier, and its reason.
    assault_fire: bool = False
    distant: bool = False  # The weapon is a MG that fires so far that most Infantry counts as concealed (A9.4).
    near_from: Hex | None = None  # The fire comes from this hex, and is within its Normal Range (A7.7).
    dashers: frozenset[Serial] = frozenset()  # Against these units the share is Area Fire (A4.63).

    def fp(self, unseen: bool = False) -> float:
        fp = self.printed / (2 if unseen else 1)  # A7.23
        for multiplier, _ in self.changes:
            fp *= multiplier
        return math.ceil(fp + 1) if self.assault_fire else fp  # A7.36

    def misses_a_dash(self, victim: Victim | None) -> bool:
        return victim is not None and victim.serial in self.dashers

    def __str__(self) -> str:
        changes = [f"×{halves(multiplier)} {why}" for multiplier, why in self.changes]
        if self.assault_fire:
            changes.append("+1 Assault Fire")
        return f"{self.name} {self.printed}{f' ({series(changes)})' if changes else ''}"


def for_range(line: LineOfFire, normal_range: int) -> list[tuple[float, str]]:
    """What range does to firepower (A1.22, A7.21, A7.22)."""
    from_above = line.firer.floor and isinstance(line.named, Vehicle)  # A7.211
    if line.range == 0 and (line.location == line.firer.location or from_above):
        return [(3, "in its own hex")]
    if line.range <= 1 and line.rise < 2:
        return [(2, "Point Blank")]
    return [(0.5, "long range")] if line.range > normal_range else []


@dataclass(frozen=True)
class DirectFire:
    context: IftContext
    shares: Sequence[FirepowerShare]
    cowers: int = 0  # On doubles the attack moves this many columns left (A7.9).
    sprayed: "DirectFire | None" = None  # The same DR makes this attack on the second hex of Spraying Fire (A9.5).

    @property
    def line(self) -> LineOfFire:
        return self.context.line

    @property
    def lines(self) -> list[LineOfFire]:
        """The line from each hex that fires."""
        return [self.line, *self.context.other_lines]

    @cached_property
    def victims(self) -> list[Victim]:
        line = self.line
        return [v for v in line.victims() if not is_armored(v) or (isinstance(v, Vehicle) and has_exposed(line, v))]

    @cached_property
    def _closed_on_the_broken(self) -> list[Victim]:
        """The AFV in which nobody is exposed, but whose broken passengers the fire can put under DM (D6.66)."""
        return [v for v in self.line.victims() if v not in self.victims and broken_inside(self.line.game, v)]

    @cached_property
    def first(self) -> Victim | None:
        """The victim that the answer is about."""
        return next((victim for victim in self.victims if not victim.hidden or victim is self.line.named), None)

    def _fp(self, shares: Sequence[FirepowerShare], victim: Victim | None) -> float:
        unseen = self.line.is_unseen(victim)
        return sum(
            share.fp(unseen or (share.distant and self._is_hard_to_see(victim)))
            / (2 if share.misses_a_dash(victim or self.line.question_mark) else 1)
            for share in shares
        )

    def _is_hard_to_see(self, victim: Victim | None) -> bool:
        """Whether the victim counts as concealed from a distant MG (A9.4).

        Far off, Infantry counts as concealed unless it is broken, berserk or overstacked.
        """
        game = self.line.public
        unit = self.line.game.user_of(victim) if isinstance(victim, Gun) else victim
        if not isinstance(unit, Infantry):
            return victim is None
        return not unit.has(Marker.BROKEN, Marker.BERSERK) and not excess_squads(game, unit.location, unit.side)

    def ift_attack(self, victim: Victim | None) -> IftAttack:
        """The attack as it falls on this victim."""
        if (key := victim.serial if victim else None) not in self._ift_attacks:
            modifiers = tuple(gather(IFT_DRM, replace(self.context, victim=victim or self.line.question_mark)))
            self._ift_attacks[key] = IftAttack("infantry", self._fp(self.shares, victim), modifiers, cowers=self.cowers)
        return self._ift_attacks[key]

    @cached_property
    def _ift_attacks(self) -> dict[Serial | None, IftAttack]:
        """The refusals, the odds and the words all ask for the same victims."""
        return {}

    def struck(self, victim: Victim) -> IftTarget:
        return ift_target(self.line, victim, self.ift_attack(victim), self._on_those_aboard(victim))

    def _on_those_aboard(self, vehicle: Victim) -> IftAttack | None:
        """The attack on a vehicle's passengers and Riders, who have no TEM from a wall or hedge (B9.3)."""
        if not (isinstance(vehicle, Vehicle) and (aboard := self.line.game.passengers(vehicle))):
            return None
        attack = self.ift_attack(vehicle)
        covers = (tem_against_fire(line.public, aboard[0], line.firer) for line in self.lines)
        cover = max(covers, key=lambda each: each.value)
        others = tuple(each for each in attack.modifiers if each.cause is not Cause.TEM)
        return (
            attack._replace(modifiers=(*as_tem(cover), *others)) if cover.value < attack.drm - total(others) else None
        )

    @cached_property
    def first_reading(self) -> IftAttack:
        return self.struck(self.first).ift_attack if self.first else self.ift_attack(None)

    def refusals(self) -> Iterator[Refusal]:
        yield from dict.fromkeys(refusal for line in self.lines for refusal in line.refusals())
        for line in (*self.lines, *(self.sprayed.lines if self.sprayed else ())):
            yield from proof_against_small_arms(line.game, line.firer, line.location)
        if (named := self.line.named) and named not in (*self.victims, *self._closed_on_the_broken):
            residual = " To leave Residual FP there, fire at its hex." if self.line.first_fire else ""
            text = f"Fire on the IFT does nothing to armor, and nobody in {named} is exposed."
            yield impossible(
                f"{text} A MG may try To Kill, but alone, unhalved and within Normal Range.{residual}",
                "A7.307",
                "A9.61",
                "D3.54",
            )
        elif not self.first_reading.column:
            yield forbidden(f"That is {halves(self.first_reading.fp)} FP, and the IFT takes 1.", "A7.3")
        for line in self.sprayed.lines if self.sprayed else ():
            yield from line.refusals()
        self.need_figures()

    def need_figures(self) -> None:
        for victim in self.victims:
            self.line.need_figures(victim)
            self.struck(victim)
        if self.sprayed:
            self.sprayed.need_figures()

    def chances(self) -> dict[str, Fraction]:
        return self.struck(self.first).chances() if self.first else merged(effect_chances(self.first_reading).items())

    @property
    def sum(self) -> str:
        unseen = ", all halved for a target that is not Known" if self.line.is_unseen(self.first) else ""
        if not unseen and any(share.distant for share in self.shares) and self._is_hard_to_see(self.first):
            unseen = ", with MG halved again for Infantry so far off"
        if late := [share.name for share in self.shares if share.misses_a_dash(self.first)]:
            unseen += f", with {series(late)} halved for a Dash"
        return f"Firepower {bold(halves(self.first_reading.fp))}: {series(self.shares)}{unseen}."

    def _notices(self) -> list[Line]:
        return list(dict.fromkeys(notice for line in self.lines for notice in vehicles_on_the_ift(line)))

    @property
    def _encircles_from(self) -> set[Hex]:
        """The hexes whose fire counts towards Encirclement (A7.7, A7.71)."""
        counts = self.line.game.phase != "MPh" and self.first_reading.could_call_for_a_check
        return {share.near_from for share in self.shares if share.near_from and counts}

    def explain(self, opening: Line) -> Answer:
        ift_attack = self.first_reading
        attack = f"It attacks on {bold(column_of(ift_attack))} FP, with a DRM of {bold(f'{ift_attack.drm:+}')}."
        lines = [opening, Line(f"{self.sum} {attack}", ("A7.3",)), *listed(ift_attack.modifiers)]
        lines += [Line("On doubles it cowers.", ("A7.9",))] if self.cowers else []
        if second := self.sprayed:
            there = f"{bold(column_of(second.first_reading))} FP, with a DRM of {second.first_reading.drm:+}"
            lines.append(Line(f"The same DR attacks {second.line.location} on {there}.", ("A9.5",)))
        lines += [*foresee_encirclement(self.line, self._encircles_from), *self._notices()]
        fp = int(ift_attack.fp) if ift_attack.fp == int(ift_attack.fp) else ift_attack.fp
        range = max(line.range for line in self.lines)
        return Answer(lines, {"range": range, "drm": ift_attack.drm, "fp": fp, "column": column_of(ift_attack)})

    def announce(self, play: Play, opening: Line, roll: Roll, firers: Sequence[Counter], weapon: str = "") -> None:
        if self.line.named:
            play.reveal(self.line.named)
        show_leader(play, [line.firer for line in self.lines], self.first_reading.modifiers)
        shot = shot_along(play, self.line, firers, self.first, weapon, self.chances)
        play.announce(opening.text, *opening.rules, outcome=shot)
        play.announce(f"{self.sum} {roll}.", kind="sum")
        for notice in self._notices():
            play.tell(notice)

    def strike(self, play: Play, roll: Roll) -> None:
        keep_to_one_target(play, [each.line.location for each in (self, self.sprayed) if each])
        self._strike_one_hex(play, roll)
        if self.sprayed:
            self._spray(play, self.sprayed, roll)

    def _strike_one_hex(self, play: Play, roll: Roll) -> None:
        line, ift_attack, dice = self.line, self.first_reading, play.dice(self.line.firer)
        play.answer["column"] = column_of(ift_attack.after(roll))
        encircle(play, line, self._encircles_from)
        effect: Effect = "none"
        if not self.first:
            effect = ift_attack.result(roll, dice)
            tell(play, anyone_there(line), None, ift_attack, roll, effect)
        results = strike_all(play, [self.struck(victim) for victim in self.victims], roll, dice)
        effect = play.answer["effect"] = (
            results[self.first.serial] if self.first else felt_under_it(play, line, effect, results)
        )
        for vehicle in self._closed_on_the_broken:
            if self.struck(vehicle).ift_attack.could_call_for_a_check:
                put_passengers_under_dm(play, vehicle)
        close_shot(play, effect)

    def _spray(self, play: Play, second: "DirectFire", roll: Roll) -> None:
        """Strikes the second hex of Spraying Fire. The answer stays that of the first."""
        line, answer, play.answer = second.line, play.answer, {}
        if second.first or line.question_mark or not line.first_fire:
            firers = [each.firer for each in second.lines if each.firer in play]
            second.announce(play, Line(f"The Spraying Fire falls on {line.location} too.", ("A9.5",)), roll, firers)
            second._strike_one_hex(play, roll)
        play.answer = answer

    def leave_residual(self, play: Play, roll: Roll, spent: Sequence[FirepowerShare]) -> None:
        """Leaves the Residual FP of the shares that are `spent`: not of a MG that jammed or kept its ROF (A8.23)."""
        if self.line.first_fire and self.line.leaves_residual:
            fp = self._fp(spent, self.first)
            column = column_of(self.ift_attack(self.first)._replace(fp=fp).after(roll))
            leave_residual(play, self.lines, self.first, column, gather((hampered, *FIRERS_DRM), self.context))
        if second := self.sprayed:  # A8.24
            pairs = zip(self.shares, second.shares, strict=True)
            second.leave_residual(play, roll, [there for here, there in pairs if here in spent])
