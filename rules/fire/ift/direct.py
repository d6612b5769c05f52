"""Fire that goes straight to the IFT, with no To Hit DR: small arms, MG and IFE."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from rules.core.dice import Roll, merged
from rules.core.lines import Line
from rules.core.modifiers import Modifier, total
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.text import bold, halves, series
from rules.engine.command import Answer
from rules.engine.play import Play
from rules.fire.effects.harm import Struck, as_tem, gunshield, has_exposed, strike_all, struck_by, tell
from rules.fire.effects.ift_results import Reading, effect_chances
from rules.fire.effects.residual import leave_residual
from rules.fire.line.cases import exposure, hampered, hindrances
from rules.fire.line.line_of_fire import LineOfFire, Victim
from rules.fire.ordnance.telling import column_of, listed
from rules.morale.snipers import tell_of_sniper
from rules.units.counters import Gun, Infantry, Vehicle, is_armored


class Share(NamedTuple):
    """What one unit or weapon adds to an attack."""

    name: str
    printed: int
    changes: tuple[tuple[float, str], ...]  # Each is a multiplier, and its reason.
    assault_fire: bool = False

    def fp(self, unseen: bool = False) -> float:
        fp = self.printed / (2 if unseen else 1)
        for multiplier, _ in self.changes:
            fp *= multiplier
        return -((-fp - 1) // 1) if self.assault_fire else fp  # A7.36

    def __str__(self) -> str:
        changes = [f"×{halves(multiplier)} {why}" for multiplier, why in self.changes] + [
            "+1 Assault Fire"
        ] * self.assault_fire
        return f"{self.name} {self.printed}{f' ({series(changes)})' if changes else ''}"


def for_range(line: LineOfFire, normal_range: int) -> list[tuple[float, str]]:
    """A7.21, A7.22"""
    ground, point = line.game.ground, line.game.map.point
    if line.range == 0:
        return [(3, "in its own hex")]
    if line.range == 1 and ground.level(point(line.hex)) - ground.level(point(line.firer.hex)) < 2:
        return [(2, "Point Blank")]
    return [(0.5, "long range")] if line.range > normal_range else []


@dataclass(frozen=True)
class DirectFire:
    lines: Sequence[LineOfFire]  # There is one from each hex that fires.
    shares: Sequence[Share]
    firers_drm: Sequence[Modifier]
    cowers: int = 0  # On doubles it moves this many columns left (A7.9).

    @property
    def line(self) -> LineOfFire:
        return self.lines[0]

    @cached_property
    def victims(self) -> list[Victim]:
        line = self.line
        return [v for v in line.victims() if not is_armored(v) or (isinstance(v, Vehicle) and has_exposed(line, v))]

    @cached_property
    def first(self) -> Victim | None:
        """The answer is about this one."""
        return next((victim for victim in self.victims if not victim.hidden or victim is self.line.named), None)

    def _drm_along(self, line: LineOfFire, victim: Victim | None) -> list[Modifier]:
        tem = line.tem(victim, ordnance=False)
        modifiers = [*hampered(line), *as_tem(tem), *hindrances(line, victim, cases=False)]
        if isinstance(victim, Infantry):
            modifiers += exposure(line, victim, cases=False)
        if isinstance(victim, Gun) and (shield := gunshield(line, victim, tem.value)):
            modifiers.append(Modifier(shield, "gunshield", "C11.5"))
        return modifiers

    def reading(self, victim: Victim | None) -> Reading:
        """A7.52: a group takes the worst DRM of any member."""
        worst = max((self._drm_along(line, victim) for line in self.lines), key=total)
        fp = sum(share.fp(self.line.is_unseen(victim)) for share in self.shares)
        return Reading("infantry", fp, (*worst, *self.firers_drm), cowers=self.cowers)

    def struck(self, victim: Victim) -> Struck:
        return struck_by(self.line, victim, self.reading(victim))

    @cached_property
    def first_reading(self) -> Reading:
        return self.struck(self.first).reading if self.first else self.reading(None)

    def refusals(self) -> Iterator[Refusal]:
        yield from dict.fromkeys(refusal for line in self.lines for refusal in line.refusals())
        if (named := self.line.named) and named not in self.victims:
            yield impossible(f"That cannot harm the armor of {named}, and nobody in it is exposed.", "D3.54")
        elif not self.first_reading.column:
            yield forbidden(f"That is {halves(self.first_reading.fp)} FP, and the IFT takes 1.", "A7.3")
        self.need_figures()

    def need_figures(self) -> None:
        for victim in self.victims:
            self.line.need_figures(victim)
            self.struck(victim)

    def chances(self) -> dict[str, Fraction]:
        felt = self.struck(self.first).felt if self.first else str
        return merged((felt(result), chance) for result, chance in effect_chances(self.first_reading).items())

    @property
    def sum(self) -> str:
        unseen = ", all halved for a target not in view" if self.line.is_unseen(self.first) else ""
        return f"Firepower {bold(halves(self.first_reading.fp))}: {series(self.shares)}{unseen}."

    def explain(self, opening: Line) -> Answer:
        reading = self.first_reading
        attack = f"It attacks on {bold(column_of(reading))} FP, with a DRM of {bold(f'{reading.drm:+}')}."
        lines = [opening, Line(f"{self.sum} {attack}", ("A7.3",)), *listed(reading.modifiers)]
        lines += [Line("On doubles it cowers.", ("A7.9",))] if self.cowers else []
        fp, range = (
            int(reading.fp) if reading.fp == int(reading.fp) else reading.fp,
            max(line.range for line in self.lines),
        )
        return Answer(lines, {"range": range, "drm": reading.drm, "fp": fp, "column": column_of(reading)})

    def announce(self, play: Play, opening: Line, roll: Roll) -> None:
        if self.line.named:
            play.reveal(self.line.named)
        play.announce(opening.text, *opening.rules)
        play.announce(f"{self.sum} {roll}.")
        tell_of_sniper(play, roll, self.line.firer.side)

    def strike(self, play: Play, roll: Roll) -> None:
        line, reading, dice = self.line, self.first_reading, play.dice(self.line.firer)
        play.answer["column"] = column_of(reading.after(roll))
        if not self.first:
            play.answer["effect"] = reading.result(roll, dice)
            tell(play, f"Any Infantry in {line.hex}", [], reading, roll, play.answer["effect"])
        results = strike_all(play, [self.struck(victim) for victim in self.victims], roll, dice)
        if self.first:
            play.answer["effect"] = results[self.first.serial]

    def leave_residual(self, play: Play, roll: Roll, spent: Sequence[Share]) -> None:
        """`spent` are the shares of all but the MG that malfunctioned or kept their ROF."""
        reading = self.reading(self.first)._replace(fp=sum(share.fp() for share in spent)).after(roll)
        outside = total(each for each in self.firers_drm if each.value > 0 and each.rule in ("A4.51", "A10.7"))
        leave_residual(play, self.lines, self.first, column_of(reading), outside)
