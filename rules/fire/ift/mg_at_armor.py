"""An Infantry MG's attempt to kill an AFV (A9.6, A9.61)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from rules.core.modifiers import Modifier
from rules.core.refusal import Refusal, forbidden
from rules.core.roll_kinds import RollKind
from rules.core.text import series
from rules.engine.command import Answer
from rules.engine.play import Play
from rules.fire.effects.charts import basic_to_hit, mg_round
from rules.fire.effects.harm import has_exposed
from rules.fire.effects.hit import ToHitNumber
from rules.fire.firer.usage import suffers_capture
from rules.fire.ift.firers import Firers
from rules.fire.line.bore_sighting import has_sighted
from rules.fire.line.fire_options import FireOptions
from rules.fire.line.line_of_fire import LineOfFire
from rules.fire.ordnance.aimed import AimedShot
from rules.fire.ordnance.drm import INFANTRY_MG_DRM, ToHitContext
from rules.fire.ordnance.explaining import explain
from rules.fire.ordnance.residual import leave_residual_of_hit
from rules.fire.ordnance.resolving import NO_SHOT, land
from rules.units.counters import Infantry, Vehicle, Weapon, is_armored
from rules.units.weapons import firearm_of, model_of

HEAVY_CALIBRE_TK = 5  # This is the Basic TK# of a .50 calibre MG.


def tries_to_kill(line: LineOfFire, group: Sequence[Infantry | Weapon], order: FireOptions) -> bool:
    """Whether the order is for one MG against armor: it says `ammo:ap`, or nobody in the AFV is exposed."""
    firers, target = [each for each in group if each.type != "leader"], line.named
    one_mg = len(firers) == 1 and isinstance(firers[0], Weapon) and firearm_of(firers[0])
    if line.area_fire or not (one_mg and target and is_armored(target)):
        return False
    return order.ammo == "ap" or not (isinstance(target, Vehicle) and has_exposed(line, target))


@dataclass(frozen=True)
class MgAtArmor(Firers):
    on_the_ift = False

    @cached_property
    def aimed(self) -> AimedShot:
        (mg,), line = self.members, self.lines[0]
        assert isinstance(mg.counter, Weapon)
        red = suffers_capture(self.game, mg.counter, mg.user)
        basic, round = basic_to_hit("vehicle", line.range, red), mg_round(mg.share.printed)
        tk = self.order.tk or (HEAVY_CALIBRE_TK if model_of(mg.counter) == ".50 HMG" else round.basic_tk)
        line = LineOfFire(self.game, mg.counter, self.target)
        context = ToHitContext(
            RollKind.TO_HIT,
            self.game,
            self._actors,
            line=line,
            directed=self._directed,
            heroes=self._heroes,
            sighted=has_sighted([mg.counter], line.location),
            own_drm=self.order.drm,
        )
        return AimedShot(
            context,
            INFANTRY_MG_DRM,
            round._replace(basic_tk=tk, name="AP"),
            ToHitNumber("vehicle", basic, 0, may_be_critical=False),
            [Modifier(basic, f"Vehicle, {'red' if red else 'black'}", "A9.6")],
        )

    def refusals(self) -> Iterator[Refusal]:
        (mg,), order = self.members, self.order
        idle = ["area", "intensive", "immobilize", "supply", "depletion", *(() if order.ammo == "ap" else ["ammo"])]
        yield from order.has_no_use_for("A MG's To Kill attack", *idle)
        yield from self._unable()
        if halvings := [why for multiplier, why in mg.share.changes if multiplier < 1]:
            text = f"Against armor a MG must fire unhalved, and {mg.counter} is halved: {series(halvings)}."
            yield forbidden(text, "A9.61")
        yield from self.aimed.line.refusals()
        yield from self.aimed.refusals()

    def chances(self) -> dict[str, Fraction]:
        return self.aimed.chances()

    def explain(self) -> Answer:
        answer = explain(self.aimed)
        return Answer([*answer.lines, *self._explain_weapons()], answer.data)

    def resolve(self, play: Play) -> None:
        self.aimed.need_figures()
        self._reveal(play)
        play.answer |= NO_SHOT
        roll = play.dice(self.users[0])(RollKind.TO_HIT, 2)
        landing = land(play, self.aimed, roll)
        if self._apply_to_firers(play, roll) and landing.went_off:
            leave_residual_of_hit(play, self.aimed, self.order)
