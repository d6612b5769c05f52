"""A mortar that is a SW: a light one (C9.2), or one that was scrounged from a vehicle (D10.51)."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from rules.core.dice import Roll
from rules.core.lines import Line
from rules.core.modifiers import Modifier, total
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.roll_kinds import RollKind
from rules.engine.command import Answer
from rules.engine.events import Fired
from rules.engine.play import Play
from rules.engine.telling import became
from rules.fire.effects.charts import basic_to_hit, mortar_round, to_hit_modifications
from rules.fire.effects.hit import ToHitNumber
from rules.fire.firer.ammunition import SMOKE_PHASES
from rules.fire.firer.breakdown import break_down
from rules.fire.firer.limits import handicaps, not_its_phase
from rules.fire.firer.usage import cannot_use, is_advancing_fire, lowered_by, put_fire_marker, record_infantry_shot
from rules.fire.line.acquisition import acquire_with_a_sw
from rules.fire.line.bore_sighting import has_sighted
from rules.fire.line.fire_options import FireOptions
from rules.fire.line.line_of_fire import LineOfFire
from rules.fire.line.spotting import rof_lost_by_spotting, take_up_spotting
from rules.fire.ordnance.aimed import AimedShot
from rules.fire.ordnance.drm import LIGHT_MORTAR_DRM, ToHitContext
from rules.fire.ordnance.explaining import explain
from rules.fire.ordnance.latw_limits import cannot_direct_a_sw, has_fired_its_last
from rules.fire.ordnance.residual import leave_residual_of_hit
from rules.fire.ordnance.resolving import NO_SHOT, land
from rules.fire.ordnance.smoke_rounds import lay_smoke
from rules.fire.support_weapons.mortar_smoke import MortarSmoke
from rules.sight.concealment import Case, lose_concealment
from rules.units.activity import InfantryShotRecord
from rules.units.counters import Infantry, Weapon
from rules.units.figures import Mortar
from rules.units.markers import FIRE_MARKERS, Marker
from rules.units.personnel import SMC
from rules.units.ratings import is_hero
from rules.units.weapons import NEVER


@dataclass(frozen=True)
class LightMortar:
    line: LineOfFire
    weapon: Weapon
    figures: Mortar
    user: Infantry
    helper: Infantry | None  # The helper is a leader who directs, or the second of two SMC who share the mortar.
    order: FireOptions

    @property
    def _shared(self) -> bool:
        return bool(self.helper) and self.user.type in SMC

    @property
    def _alone(self) -> bool:
        return self.user.type in SMC and not self.helper

    @cached_property
    def _smoke(self) -> MortarSmoke | None:
        if not (ammo := self.order.ammo) or ammo not in SMOKE_PHASES:
            return None
        return MortarSmoke(self.line.game, self.weapon, self.figures, ammo, self.order.depletion)

    @cached_property
    def aimed(self) -> AimedShot:
        line, user, helper, acquired = self.line, self.user, self.helper, self.weapon.acquired
        to_hit = [Modifier(basic_to_hit("area", line.range, red=True), "Area", "C3.3")]
        smoke, gun = self._smoke, self.figures.gun
        to_hit += to_hit_modifications(gun, smoke.ammo if smoke else "he", line.range)
        context = ToHitContext(
            RollKind.TO_HIT,
            line.game,
            [user, helper] if helper else [user],
            line=line,
            weapons=("ma",),
            directed=[(helper, user)] if helper and not self._shared else [],
            area=True,
            smoke=bool(smoke),
            sighted=has_sighted([self.weapon], line.location),
            acquisition=acquired.drm if acquired and acquired.hex == line.hex else 0,
            short_handed=self._alone and is_hero(user),
            own_drm=self.order.drm,
        )
        highest = min(smoke.limit, 12) if smoke else 12
        need = ToHitNumber("area", total(to_hit), 0, may_be_critical=self.order.ammo != "smoke", highest_dr=highest)
        round = mortar_round(gun, smoke.ammo if smoke else "he")
        return AimedShot(context, LIGHT_MORTAR_DRM, round, need, to_hit, mortar=True)

    @property
    def rof(self) -> int:
        game, rof = self.line.game, self.figures.rof
        if self._alone or self.user.has(Marker.PINNED) or is_advancing_fire(game, self.weapon):
            return 0
        return max(rof - len(handicaps(game, self.weapon)) - rof_lost_by_spotting(self.line, rof), 0)

    @property
    def _mishaps(self) -> tuple[int, int]:
        """The lowest Original DR that malfunctions the mortar, and the lowest that destroys it (A.11, A21.13)."""
        game, weapon, b = self.line.game, self.weapon, self.figures.b
        untrained = len(handicaps(game, weapon)) - bool(weapon.has(Marker.CAPTURED))
        lowered = lowered_by(game, weapon, self.user) + 2 * untrained
        return b - lowered, b if lowered else NEVER

    def refusals(self) -> Iterator[Refusal]:
        line, game, used = self.line, self.line.game, [self.weapon.serial]
        if unusable := list(self._idle_options()):
            yield from unusable
            return
        yield from not_its_phase(game, self.weapon)
        yield from cannot_use(game, self.user, used)
        yield from has_fired_its_last(game, self.user, "mortar", "C9.2")
        yield from self._not_ready()
        if self.helper and self._shared:
            yield from cannot_use(game, self.helper, used)
            if self.helper.location != self.user.location:
                yield forbidden(f"To share {self.weapon}, {self.helper} must be with {self.user}.", "C9.2")
        elif self.helper:
            yield from cannot_direct_a_sw(game, self.helper, self.user, self.weapon)
        yield from self._out_of_range()
        yield from self._smoke.refusals() if self._smoke else ()
        yield from line.refusals()
        yield from self.aimed.refusals()

    def _idle_options(self) -> Iterator[Refusal]:
        order = self.order
        if order.ammo not in (None, "he", *SMOKE_PHASES):
            yield impossible(f"{self.weapon} fires only HE, and perhaps smoke or WP.", "C9.1")
        useful = ("ammo", "area", "drm", "spotter", *(["depletion"] if self._smoke else []))
        yield from order.has_no_use_but("A mortar that is a SW", *useful)

    def _not_ready(self) -> Iterator[Refusal]:
        line, weapon = self.line, self.weapon
        if weapon.has(Marker.DISMANTLED):
            yield impossible(f"{weapon} is dismantled, and must be assembled before it fires.", "A9.8")
        elif state := weapon.has(Marker.MALFUNCTIONED, Marker.TI, *FIRE_MARKERS):
            yield forbidden(f"{weapon} is marked {state}.", "A9.7" if state is Marker.MALFUNCTIONED else "A7.1")
        elif line.shots_left(self.user, weapon.serial) < 1:
            yield forbidden(f"{weapon} has had its shots for what {line.mover} has spent there.", "C6.17")
        if line.game.phase == "AFPh" and weapon.portage:
            yield forbidden(f"{weapon} has been carried in this Player Turn, so it cannot fire.", "A4.41")

    def _out_of_range(self) -> Iterator[Refusal]:
        range, least, most = self.line.range, self.figures.min_range, self.figures.max_range
        if range < least:
            yield forbidden(f"{self.weapon} fires no nearer than {least} hexes, and that is {range}.", "C9.4")
        elif most and range > most:
            yield forbidden(f"{self.weapon} reaches {most} hexes, and that is {range}.", "C9.4")

    def chances(self) -> dict[str, Fraction]:
        return self.aimed.chances()

    def explain(self) -> Answer:
        answer = explain(self.aimed)
        facts = f"{f'ROF {self.rof}' if self.rof else 'No ROF'}. It breaks on {self._mishaps[0]}."
        facts += f" Depletion Number {self._smoke.limit}." if self._smoke else ""
        return Answer([*answer.lines, Line(facts, ("C9.2", "A9.7"))], answer.data)

    def resolve(self, play: Play) -> None:
        line, aimed, weapon = self.line, self.aimed, self.weapon
        aimed.need_figures()
        play.answer |= NO_SHOT | {"result": "none", "benefit": False, "fired": True}
        smoke, roll = self._smoke, play.dice(self.user)(RollKind.TO_HIT, 2)
        if smoke and smoke.limit < roll.total < self._mishaps[0]:
            smoke.find_none(play, roll)
            return
        self._record(play)
        play.emit(Fired(play[weapon]))
        if smoke:  # C6.56
            play.change(weapon, acquired=None)
        else:
            acquire_with_a_sw(play, weapon, line.hex)
        landing = land(play, aimed, roll)
        if smoke and landing.on_target:
            lay_smoke(play, aimed, wp=smoke.ammo == "wp", critical=landing.critical)
        if self._is_spent(play, roll) and landing.went_off:  # A8.23
            leave_residual_of_hit(play, aimed, self.order)
        if smoke:
            smoke.use_up(play, roll)

    def _record(self, play: Play) -> None:
        line, used = self.line, (self.weapon.serial,)
        record_infantry_shot(
            play,
            lose_concealment(play, self.user, Case.B),
            InfantryShotRecord(play.game.phase, used, line.hex, line.moment, bars_smoke=not self._smoke),
        )
        if self.helper:
            part = InfantryShotRecord(
                play.game.phase, used if self._shared else (), firers=() if self._shared else used, bars_smoke=False
            )
            record_infantry_shot(play, lose_concealment(play, self.helper, Case.B), part)
        take_up_spotting(play, line)

    def _is_spent(self, play: Play, roll: Roll) -> bool:
        """Applies the DR to the mortar. Returns whether it has neither broken down nor kept its ROF."""
        weapon, (malfunction, removal) = self.weapon, self._mishaps
        kept = play.answer["rof"] = roll.faces[0] <= self.rof and roll.total < malfunction
        if kept:
            play.announce(f"{weapon} keeps its rate of fire.", "C9.2", outcome=became(play[weapon], "kept-rof"))
            return False
        put_fire_marker(play, weapon)
        if roll.total >= malfunction:
            break_down(play, weapon, for_good=roll.total >= removal)
        return roll.total < malfunction
