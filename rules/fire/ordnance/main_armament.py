"""A shot by a vehicle's MA or by a Gun."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from rules.core.dice import Roll
from rules.core.lines import Line, left_out
from rules.core.modifiers import Modifier, total
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.roll_kinds import RollKind
from rules.crews.armor_leaders import show_leader
from rules.engine.command import Answer
from rules.engine.play import Play
from rules.fire.effects.charts import (
    Round,
    TargetType,
    atr_round,
    basic_to_hit,
    gun_round,
    mg_round,
    to_hit_modifications,
)
from rules.fire.effects.hit import ToHitNumber
from rules.fire.firer.ammunition import SMOKE_PHASES, has_rounds, reach_of
from rules.fire.firer.discharge import Discharge
from rules.fire.firer.limits import handicaps
from rules.fire.line.acquisition import acquire, held_on, lose_acquisition
from rules.fire.line.bore_sighting import has_sighted
from rules.fire.line.dash import too_quick_to_turn_for
from rules.fire.line.earlier_shots import noted_in, out_of_turn
from rules.fire.line.elevation import too_steep
from rules.fire.line.fire_options import FireOptions, idle_options
from rules.fire.line.line_of_fire import LineOfFire, is_moving_target, under_way
from rules.fire.line.spotting import rof_lost_by_spotting, take_up_spotting
from rules.fire.line.traverse import Traverse
from rules.fire.ordnance.aimed import AimedShot
from rules.fire.ordnance.drm import GUN_DRM, ToHitContext
from rules.fire.ordnance.explaining import explain
from rules.fire.ordnance.indirect import too_close
from rules.fire.ordnance.latw_limits import beyond_an_atr, no_room_for_backblast
from rules.fire.ordnance.notices import Notice, left_to_the_players
from rules.fire.ordnance.residual import leave_residual_of_hit
from rules.fire.ordnance.resolving import NO_SHOT, Landing, land
from rules.fire.ordnance.smoke_rounds import lay_smoke
from rules.fire.ordnance.weapon_notices import weapon_notices
from rules.sight.concealment import lose_concealment
from rules.units.counters import Crewed, Dummy, is_armored
from rules.units.figures import calibre
from rules.units.markers import DEPLETED, GUNS, Ammo, Marker, Mount
from rules.units.nations import fires_on_red


@dataclass(frozen=True)
class Ordnance:
    """A shot by a Gun or a MA. A MG that is the MA fires this way too, to kill an AFV (A9.61)."""

    line: LineOfFire
    firer: Crewed
    order: FireOptions

    @property
    def weapon(self) -> Mount:
        return self.firer.figures.ma

    @property
    def is_a_mg(self) -> bool:
        return self.weapon not in GUNS

    @property
    def is_a_gun(self) -> bool:
        """Whether the weapon has a calibre, as a MG and an ATR have not."""
        return bool(self.firer.figures.ordnance)

    @cached_property
    def ammo(self) -> Ammo:
        """The round to fire: by default AP at armor and otherwise HE, or failing that whatever the gun has (C2.21)."""
        if self.order.ammo or not self.is_a_gun:
            return self.order.ammo or "ap"
        at_armor = is_armored(self.line.named) if self.line.named else self.line.at_a_vehicle
        wanted: tuple[Ammo, ...] = ("he",) if self._area else ("ap", "heat", "he") if at_armor else ("he", "ap")
        carried = (ammo for ammo in wanted if has_rounds(self.line.game, self.firer, ammo))
        return next(filter(self._reaches, carried), wanted[0])

    def _reaches(self, ammo: Ammo) -> bool:
        return not 0 < reach_of(self.line.game, self.firer, ammo) < self.line.range

    @property
    def _area(self) -> bool:
        return self.order.area or self.order.ammo in SMOKE_PHASES or self.firer.figures.mortar

    @property
    def target_type(self) -> TargetType:
        """The shot's Target Type (C.9).

        Unless Area fire is declared, a vehicle that is named takes the Vehicle Target Type.
        """
        return "area" if self._area else "vehicle" if self.line.at_a_vehicle else "infantry"

    @cached_property
    def traverse(self) -> Traverse:
        return Traverse.towards(
            self.line.game, self.firer, [self.weapon], self.line.bearing, by_the_hull=self.order.hull
        )

    @property
    def _may_acquire(self) -> bool:
        """Whether the shot can gain acquisition. Only a gun acquires, and a RCL never a moving vehicle (C12.24)."""
        moving = self.line.named and is_moving_target(self.line.named)
        return self.is_a_gun and not (self.firer.figures.known.gun_type == "RCL" and moving)

    @cached_property
    def discharge(self) -> Discharge:
        firer, order = self.firer, self.order
        ammo = self.ammo if self.is_a_gun else order.ammo
        rof_lost = self.traverse.rof_lost + rof_lost_by_spotting(self.line, firer.figures.known.rof or 0)
        return order.discharge(self.line.game, firer, self.weapon, ammo, rof_lost=rof_lost)

    @cached_property
    def aimed(self) -> AimedShot:
        line, firer, order, area = self.line, self.firer, self.order, self.target_type == "area"
        red = (
            bool(firer.has(Marker.CAPTURED))
            if not self.is_a_gun  # C13.2
            else not area and (bool(handicaps(line.game, firer)) or fires_on_red(firer, line.game.month))
        )
        numbers = "Area" if area else f"{self.target_type.title()}, {'red' if red else 'black'}"
        to_hit = [Modifier(basic_to_hit(self.target_type, line.range, red), numbers, "C3.3")]
        if self.is_a_gun:
            to_hit += to_hit_modifications(firer.figures.ordnance, self.ammo, line.range)
        need = ToHitNumber(
            self.target_type,
            total(to_hit),
            0,
            lower_die_twice=under_way(firer),
            may_be_critical=not (self.is_a_mg or order.immobilize or self.ammo == "smoke"),
            may_be_multiple=not order.immobilize and self._fires_bursts,
            highest_dr=min(self.discharge.limit or 12, 12),
        )
        figures = firer.figures
        return AimedShot(self._context, GUN_DRM, self._round, need, to_hit, mortar=figures.mortar, only_one=figures.atr)

    @property
    def _context(self) -> ToHitContext:
        line, firer, order = self.line, self.firer, self.order
        held = (
            held_on(line.game, firer, line.location, area=order.area or firer.figures.mortar, weapon=self.weapon)
            if self._may_acquire
            else None
        )
        return ToHitContext(
            RollKind.TO_HIT,
            line.game,
            [line.game.holder_or_self(firer)],
            line=line,
            weapons=(self.weapon,),
            turning=self.traverse.case_a,
            area=self.target_type == "area",
            intensive=order.intensive,
            immobilize=order.immobilize,
            smoke=self.ammo in SMOKE_PHASES,
            sighted=self.weapon == "ma" and not self.traverse.changes_vca and has_sighted([firer], line.location),
            acquisition=held.drm if held else 0,
            own_drm=order.drm,
        )

    @property
    def _round(self) -> Round:
        figures = self.firer.figures
        if self.is_a_mg:
            round = mg_round(figures.firepower(self.weapon))
        else:
            round = gun_round(figures, self.ammo) if self.is_a_gun else atr_round(self.firer.nation)
        return round._replace(basic_tk=self.order.tk) if self.order.tk else round

    @property
    def _fires_bursts(self) -> bool:
        figures = self.firer.figures
        return self.is_a_gun and (15 <= calibre(figures.ordnance) <= 40 or bool(figures.known.multiple_hits))

    def refusals(self) -> Iterator[Refusal]:
        line, firer = self.line, self.firer
        firer.figures.need("turret", *(("mg_fp",) if self.is_a_mg else ()))
        if firer.figures.atr and (unusable := list(beyond_an_atr(line, self.order))):
            yield from unusable
            return
        yield from self.discharge.refusals()
        yield from idle_options(self.discharge, self.order)
        yield from self._idle_tk()
        yield from self._no_such_round()
        yield from line.refusals()
        yield from out_of_turn(line, firer, self.weapon, self.order.intensive)
        yield from self.traverse.refusals()
        yield from too_quick_to_turn_for(self.line) if self.traverse.turns else ()
        yield from too_steep(line, firer, self.weapon)
        yield from self._out_of_range()
        yield from too_close(line, firer)
        yield from no_room_for_backblast(line, firer)
        yield from self._no_area_fire()
        yield from self.aimed.refusals()

    def _idle_tk(self) -> Iterator[Refusal]:
        line = self.line
        if not (self.target_type == "vehicle" and line.named and is_armored(line.named)):
            yield from self.order.has_no_use_for("A shot that is not on the To Kill table against armor", "tk")

    def _no_such_round(self) -> Iterator[Refusal]:
        line, firer = self.line, self.firer
        if self.ammo in ("ap", "he") and not (
            not self.is_a_gun or firer.has(DEPLETED[self.ammo]) or has_rounds(line.game, firer, self.ammo)
        ):
            yield forbidden(f"{firer} carries no {self.discharge.round}.", "C2.21")

    def _out_of_range(self) -> Iterator[Refusal]:
        line, firer = self.line, self.firer
        if (reach := firer.figures.known.max_range) and line.range > reach:
            yield forbidden(f"{firer} reaches {reach} hexes, and that is {line.range}.", "C2.25", "C3.52")
        if not self._reaches(self.ammo):
            reach = reach_of(line.game, firer, self.ammo)
            yield forbidden(f"Its {self.discharge.round} reaches {reach} hexes, and that is {line.range}.", "C2.25")

    def _no_area_fire(self) -> Iterator[Refusal]:
        if self.target_type != "area":
            return
        line, firer = self.line, self.firer
        if self.ammo not in ("he", *SMOKE_PHASES):
            yield impossible(f"Area fire takes HE, smoke or WP, and not {self.discharge.round}.", "C3.33")
        if line.range == 0:
            yield impossible(f"{firer} may not use Area fire in its own hex.", "C3.33")
        if line.bounding_first_fire or under_way(firer):
            yield forbidden("There is no Area fire in Bounding First Fire or in Motion.", "C3.33")
        if not firer.figures.mortar and any(shot.weapon == self.weapon for shot in firer.activity.shots):
            yield forbidden(f"Area fire takes all the rate of fire of {firer}, so it must be its first shot.", "C3.33")

    def _notices(self) -> list[Notice]:
        return [*left_to_the_players(self.aimed), *weapon_notices(self.line, self.firer)]

    def chances(self) -> dict[str, Fraction]:
        return self.traverse.allowing_for_bog(self.aimed.chances())

    def explain(self) -> Answer:
        answer, discharge = explain(self.aimed), self.discharge
        facts = [f"ROF {discharge.rof}" if discharge.rof else "No ROF", str(discharge.numbers)]
        facts += [f"Depletion Number {discharge.limit}"] if discharge.limit is not None else []
        facts += [f"{discharge.supply} hands up the rounds"] if discharge.supply else []
        rules = ("C2.24", discharge.numbers.rule, *(["E10.2"] if discharge.supply else []))
        lines = [*answer.lines, *self.traverse.explained(), Line(f"{'. '.join(facts)}.", rules)]
        return Answer([*lines, *(left_out(text, rule) for _, text, rule in self._notices())], answer.data)

    def _land(self, play: Play, roll: Roll) -> Landing:
        return land(play, self.aimed, roll)

    def resolve(self, play: Play) -> None:
        line, firer, discharge, aimed = self.line, self.firer, self.discharge, self.aimed
        aimed.need_figures_of_all()
        result_of = discharge.numbers.result
        play.answer |= NO_SHOT
        if not self.traverse.gets_round(play):
            return
        roll = play.dice(firer)(RollKind.TO_HIT, 2)
        if not discharge.goes_off(play, roll, to_hit_afar=line.range > 0):
            return
        show_leader(play, [firer] if self.weapon == firer.figures.ma else [])
        self.traverse.make(play)
        if self.traverse.turns:
            lose_concealment(play, firer)  # A12.121 Case D
        take_up_spotting(play, line)
        landing = self._land(play, roll)
        if landing.on_target and aimed.smoke:
            lay_smoke(play, aimed, wp=self.ammo == "wp", critical=landing.critical)
        for about, text, rule in self._notices():
            play.leave_to_players(about, text, rule)
        if aimed.smoke:  # C6.56
            lose_acquisition(play, firer, self.weapon)
        elif self._may_acquire:
            victims = [mark.victim for mark in aimed.shot_targets if mark.victim and not isinstance(mark.victim, Dummy)]
            acquire(play, line.game, firer, line.location, victims, area=aimed.area, weapon=self.weapon)
        result = result_of(roll.total)
        if result != "none" or firer.circled_b:
            discharge.tell_numbers(play)
        shot = noted_in(line, firer, self.traverse.noted_in(discharge.shot(roll, result)))
        discharge.apply_to_firer(play, roll, result, shot)
        discharge.tell_of_rof(play, shot.kept_rof)
        if landing.went_off and not shot.kept_rof and result in ("none", "low-ammo"):  # A8.23
            leave_residual_of_hit(play, aimed, self.order)
