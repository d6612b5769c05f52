"""A shot whose effect is the players' to settle. The bot rules only on what it does to the firer."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from rules.core.dice import chances_of
from rules.core.refusal import Refusal, Refused, impossible
from rules.core.roll_kinds import RollKind
from rules.core.text import code
from rules.engine.command import Answer
from rules.engine.play import Play
from rules.fire.firer.ammunition import SMOKE_PHASES
from rules.fire.firer.discharge import Discharge
from rules.fire.line.acquisition import lose_acquisition
from rules.fire.line.fire_options import FireOptions, idle_options


@dataclass(frozen=True)
class UntargetedShot:
    discharge: Discharge
    order: FireOptions
    need: int | None = None  # The player says that this Original DR hits.

    def refusals(self) -> Iterator[Refusal]:
        discharge, order = self.discharge, self.order
        yield from discharge.refusals()
        yield from order.has_no_use_for("I work out no effect for that shot, so it", "immobilize", "drm", "tk")
        yield from idle_options(discharge, order)
        if order.area and order.ammo not in (None, "he", *SMOKE_PHASES):
            yield impossible(f"Area fire takes HE, smoke or WP, and not {discharge.round}.", "C3.33")

    def chances(self) -> dict[str, Fraction]:
        return chances_of(lambda dice: self.discharge.numbers.result(dice(RollKind.BLIND_FIRE, 2).total))

    def explain(self) -> Answer:
        raise Refused(f"I work out no effect for that shot. {code('odds')} gives its risk to the weapon.")

    def resolve(self, play: Play) -> None:
        discharge = self.discharge
        numbers, _ = discharge.numbers, discharge.limit  # Both read figures, which must come before the roll.
        roll = play.dice(discharge.firer)(RollKind.BLIND_FIRE, 2)
        if not discharge.goes_off(play, roll):
            return
        fires = f"{play[discharge.firer]} fires {discharge.round}: {roll}."
        if self.need is None:
            play.announce(fires)
        else:
            hit = f"a {'turret' if roll.hits_turret else 'hull'} hit" if roll.total <= self.need else "a miss"
            play.announce(f"{fires} It needed {self.need}: {hit}.", "C3.9")
        if discharge.ammo == "canister":
            lose_acquisition(play, discharge.firer)
            text = f"the arc, reach and effect of canister. Apply that DR with {code('ift')} or {code('check')}."
            play.leave_to_players([], text, "C8.4")
        discharge.tell_numbers(play)
        shot = discharge.shot(roll, result := numbers.result(roll.total))
        discharge.apply_to_firer(play, roll, result, shot)
        discharge.tell_of_rof(play, shot.kept_rof)
