"""Flamethrowers, Infantry's (A22) and vehicles' (D3.6)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from rules.board import geometry
from rules.core.dice import Roll, chances_of
from rules.core.lines import Line, left_out
from rules.core.lists import only_if
from rules.core.modifiers import Modifier, total
from rules.core.refusal import Refusal, forbidden
from rules.core.roll_kinds import RollKind
from rules.core.text import bold, halves, series
from rules.crews.harm import disable
from rules.damage.tables import ToKillNumber
from rules.engine.command import Answer
from rules.engine.drm import gather
from rules.engine.events import Fired
from rules.engine.play import Play
from rules.engine.telling import became, close_shot
from rules.fire.effects.kill import facing_of
from rules.fire.effects.telling import shot_along
from rules.fire.firer.limits import cannot_fire, handicaps, mark_fired, not_its_phase, pinned
from rules.fire.firer.usage import cannot_use, put_fire_marker, record_infantry_shot
from rules.fire.ift.drm import IftContext
from rules.fire.line.acquisition import after_turning
from rules.fire.line.arcs import step_between
from rules.fire.line.dash import too_quick_to_turn_for
from rules.fire.line.earlier_shots import noted_in, out_of_turn
from rules.fire.line.fire_options import FireOptions
from rules.fire.line.line_of_fire import LineOfFire, under_way
from rules.fire.line.traverse import Traverse
from rules.fire.ordnance.explaining import column_of
from rules.fire.ordnance.latw_limits import cannot_direct_a_sw, has_fired_its_last
from rules.fire.support_weapons.attack import Afv, CloseAttack, KillAttempt, named_afv
from rules.fire.support_weapons.drm import FT_DRM, FT_FIRERS_DRM
from rules.fire.support_weapons.handling import cannot_handle, wet_footing, x_number
from rules.morale.traits import cowers, inexperienced
from rules.sight.concealment import Case, lose_concealment
from rules.units.activity import InfantryShotRecord, ShotRecord
from rules.units.counters import Counter, Infantry, Vehicle, Weapon
from rules.units.markers import Marker, Mount
from rules.units.vehicle_type import VehicleType

BASIC_TK = 8
MOST_LEVELS = 2  # A FT reaches no farther up or down than this (A22.32).


class FtFigures(NamedTuple):
    fp: int = 24
    range: int = 1
    x: int = 10


def ft_figures(type: VehicleType) -> FtFigures:
    """The figures of a vehicle's flamethrower. Any that it lacks are those of Infantry's."""
    known, usual = type.known, FtFigures()
    return FtFigures(known.ft_fp or usual.fp, known.ft_range or usual.range, known.ft_x or usual.x)


@dataclass(frozen=True)
class Flamethrower:
    """The attack itself. A subclass says who makes it."""

    line: LineOfFire
    order: FireOptions

    @property
    def figures(self) -> FtFigures:
        """The FT's figures, with its X# as it is in those hands."""
        raise NotImplementedError

    def _context(self) -> IftContext:
        raise NotImplementedError

    def _cannot_fire(self) -> Iterator[Refusal]:
        raise NotImplementedError

    def _firers_halvings(self) -> Sequence[str]:
        raise NotImplementedError

    def _apply_to_firer(self, play: Play, roll: Roll) -> None:
        raise NotImplementedError

    @property
    def _cowers(self) -> int:
        return 0

    @property
    def _long_range(self) -> bool:
        return self.line.range > self.figures.range

    @property
    def _halvings(self) -> list[str]:
        steep = abs(self.line.rise) == MOST_LEVELS
        return [
            *only_if(self._long_range, "long range"),
            *only_if(steep, "two levels off"),
            *self.line.area_fire,
            *only_if(self.line.behind_the_crest(self.line.firer), "away from its Crest's front"),
            *self._firers_halvings(),
        ]

    @cached_property
    def attack(self) -> CloseAttack:
        fp = self.figures.fp / 2 ** len(self._halvings)
        return CloseAttack(self._context(), FT_DRM, fp, flame=True, cowers=self._cowers, encircles=not self._long_range)

    def _kill_attempt(self, afv: Afv) -> KillAttempt:
        """The attempt on an AFV, whose armor counts for nothing (C7.344). Its own hex is to its rear (D3.2)."""
        line = self.line
        facing = facing_of(line.game, afv, line.firer.hex) if line.range else "rear"
        basic = BASIC_TK // 2 if self._long_range else BASIC_TK
        cases = ((facing == "rear", 1, "from the rear"), (afv.has(Marker.CE), 1, "CE"), (afv.figures.open_top, 2, "OT"))
        changes = [Modifier(change, why) for applies, change, why in cases if applies]
        how = ", ".join([f"{basic} {'at long range' if self._long_range else 'basic'}", *map(str, changes)])
        return KillAttempt(afv, ToKillNumber.on(afv, "ft", basic + total(changes), turret=False), how)

    def refusals(self) -> Iterator[Refusal]:
        if unusable := list(self.order.has_no_use_but("A flamethrower", "drm", "vehicle")):
            yield from unusable
            return
        yield from self._cannot_fire()
        yield from self._out_of_reach()
        yield from self.line.refusals()
        self._need_figures()

    def _need_figures(self) -> None:
        self.attack.need_figures()
        if afv := named_afv(self.line):
            self._kill_attempt(afv)

    def _out_of_reach(self) -> Iterator[Refusal]:
        line, game, reach = self.line, self.line.game, self.figures.range + 1
        if line.range > reach:
            yield forbidden(f"That flamethrower reaches {reach} hexes, and that is {line.range}.", "A22.1")
        elif self._long_range and game.wind == "heavy" and not self._with_the_wind:
            yield forbidden("In Heavy Winds a flamethrower has Long Range only straight downwind.", "B25.63")
        if abs(line.rise) > MOST_LEVELS:
            yield forbidden(f"A flamethrower reaches no more than {MOST_LEVELS} levels up or down.", "A22.32")

    @property
    def _with_the_wind(self) -> bool:
        line, toward = self.line, self.line.game.wind_toward
        downwind = None if toward is None else tuple(line.range * each for each in geometry.STEPS[toward])
        return step_between(line.game, line.firer.hex, line.hex) == downwind

    def chances(self) -> dict[str, Fraction]:
        if not (afv := named_afv(self.line)):
            return self.attack.chances()
        return chances_of(lambda dice: self._kill_attempt(afv).effect(dice(RollKind.TO_KILL, 2)))

    def has_effect_on(self, roll: Roll) -> bool:
        if afv := named_afv(self.line):
            return self._kill_attempt(afv).effect(roll) != "none"
        return self.attack.first_reading.has_effect_on(roll)

    def _opening(self, verb: str) -> str:
        line = self.line
        whose = " its flamethrower" if isinstance(line.firer, Vehicle) else ""
        return f"{line.firer} {verb}{whose} at {line.target}, at range {line.range}."

    @property
    def _sum(self) -> str:
        halved = f" ({self.figures.fp}, halved for {series(self._halvings)})" if self._halvings else ""
        return f"Firepower {bold(halves(self.attack.fp))}{halved}, which no TEM lessens."

    def explain(self) -> Answer:
        attack, afv = self.attack, named_afv(self.line)
        lines, data = [Line(self._opening("would fire"), ("A22.1",))], attack.figures
        if afv:
            kill = self._kill_attempt(afv)
            data["kill"] = kill.to_kill.number
            text = f"To Kill {bold(kill.to_kill.number)} ({kill.sum}). Any lower DR burns it."
            lines.append(Line(text, ("A22.34", "C7.344")))
        if attack.first or not afv:
            whom = "The same DR attacks the others there" if afv else "It attacks"
            lines += [Line(self._sum, ("A22.2",)), *attack.explained(whom)]
            lines += [Line("On doubles it cowers.", ("A7.9",))] if attack.cowers else []
        return Answer([*lines, Line(f"On {self.figures.x} or more it runs out of fuel.", ("A22.5",))], data)

    def resolve(self, play: Play) -> None:
        line, attack, afv = self.line, self.attack, named_afv(self.line)
        self._need_figures()
        firer, dice = lose_concealment(play, line.firer, Case.B), play.dice(line.firer)
        if named := afv or line.named:
            play.reveal(named)
        roll = dice(RollKind.TO_KILL if afv else RollKind.IFT, 2)
        play.emit(Fired(firer))
        weapon = "its flamethrower" if isinstance(firer, Vehicle) else ""
        shot = shot_along(play, line, [firer], afv or attack.first, weapon, self.chances)
        play.announce(self._opening("fires"), "A22.1", outcome=shot)
        if attack.first or not afv:
            use = "The To Kill DR attacks the others there too" if afv else roll
            play.announce(f"{self._sum} {use}.", "A22.2", kind="sum")
        empty = roll.total >= self.figures.x
        play.answer |= {"result": "disabled" if empty else "none", "benefit": False, "fired": True, "rof": False}
        play.answer["column"] = column_of(attack.first_reading.after(roll))
        effect = play.answer["effect"] = attack.strike(play, roll, dice, self._kill_attempt(afv) if afv else None)
        close_shot(play, effect)
        self._apply_to_firer(play, roll)
        if not empty:  # A8.221
            attack.leave_residual(play, roll, gather(FT_FIRERS_DRM, attack.context))

    def _tell_of_no_fuel(self, play: Play, firer: Counter, mount: str = "") -> None:
        what = f"The flamethrower of {firer}" if mount else firer
        play.announce(f"{what} is out of fuel for good.", "A22.5", outcome=became(firer, "out-of-fuel", mount))


@dataclass(frozen=True)
class InfantryFt(Flamethrower):
    weapon: Weapon
    user: Infantry
    leader: Infantry | None  # His direction only keeps the unit from cowering (A7.9).

    @property
    def figures(self) -> FtFigures:
        return FtFigures(x=x_number(self.line.game, self.weapon, self.user))

    def _context(self) -> IftContext:
        actors = [self.user, self.leader] if self.leader else [self.user]
        return IftContext(RollKind.IFT, self.line.game, actors, line=self.line, own_drm=self.order.drm)

    def _firers_halvings(self) -> Sequence[str]:
        return wet_footing(self.line)

    @property
    def _cowers(self) -> int:
        game = self.line.game
        return 0 if self.leader or not cowers(game, self.user) else 1 + inexperienced(game, self.user)

    def _cannot_fire(self) -> Iterator[Refusal]:
        game, weapon, user = self.line.game, self.weapon, self.user
        yield from not_its_phase(game, weapon)
        yield from cannot_use(game, user, [weapon.serial])
        yield from has_fired_its_last(game, user, "flamethrower", "A22.3")
        yield from cannot_handle(weapon, user, "A22.33")
        if self.leader:
            yield from cannot_direct_a_sw(game, self.leader, user, weapon)

    def _apply_to_firer(self, play: Play, roll: Roll) -> None:
        line, weapon, user = self.line, self.weapon, self.user
        if self.leader and self.leader in play:
            put_fire_marker(play, lose_concealment(play, self.leader, Case.B))
        cowered = user in play and self._cowers and roll.faces[0] == roll.faces[1]
        if user in play:  # A unit that cowers forfeits its own firepower too.
            used = (weapon.serial, user.serial) if cowered else (weapon.serial,)
            shot = InfantryShotRecord(play.game.phase, used, line.hex, line.moment)
            record_infantry_shot(play, play.record(user, used_ft_or_dc=True), shot)
        if cowered:
            play.announce(f"Doubles: {user} cowers.", "A7.9", outcome=became(user, "cowered"))
            for each in (user, *play.game.held_by(play[user])):
                put_fire_marker(play, each, Marker.PREP_FIRE if user.side == play.game.side else Marker.FINAL_FIRE)
        if weapon in play and roll.total >= self.figures.x:
            self._tell_of_no_fuel(play, weapon)
            play.remove(weapon)
        elif weapon in play:
            put_fire_marker(play, weapon)


@dataclass(frozen=True)
class VehicleFt(Flamethrower):
    firer: Vehicle
    mount: Mount

    @property
    def figures(self) -> FtFigures:
        printed = ft_figures(self.firer.figures)
        lowered = 2 * len(handicaps(self.line.game, self.firer)) or int(self.firer.shortage)
        return printed._replace(x=printed.x - lowered)

    @cached_property
    def traverse(self) -> Traverse:
        return Traverse.towards(self.line.game, self.firer, [self.mount], self.line.bearing)

    def _context(self) -> IftContext:
        return IftContext(
            RollKind.IFT,
            self.line.game,
            [self.firer],
            line=self.line,
            weapons=(self.mount,),
            turning=self.traverse.case_a,
            own_drm=self.order.drm,
        )

    def _firers_halvings(self) -> Sequence[str]:
        """A FT is not halved for Bounding Fire, as a MG is (D3.31), but only for being under way (D2.42)."""
        return [
            *only_if(under_way(self.firer), "not being stopped"),
            *only_if(pinned(self.line.game, self.firer), "a pin"),
        ]

    def _cannot_fire(self) -> Iterator[Refusal]:
        self.firer.figures.need("turret", "pp", "cs_kind")
        yield from cannot_fire(self.line.game, self.firer, self.mount, intensive=False)
        yield from out_of_turn(self.line, self.firer, self.mount)
        yield from self.traverse.refusals()
        yield from too_quick_to_turn_for(self.line) if self.traverse.turns else ()

    def chances(self) -> dict[str, Fraction]:
        return self.traverse.allowing_for_bog(super().chances())

    def explain(self) -> Answer:
        answer = super().explain()
        return Answer([*answer.lines, *self.traverse.explained(), *self._notes], answer.data)

    @property
    def _notes(self) -> list[Line]:
        notes = self.firer.figures.known.ma_notes if self.mount == "ma" else ""
        return [left_out(f"the notes of {self.firer} ({notes}).", "D3.6")] if notes else []

    def resolve(self, play: Play) -> None:
        self._need_figures()
        play.answer["effect"] = "none"
        if self.traverse.gets_round(play):
            self.traverse.make(play)
            super().resolve(play)
            for note in self._notes:
                play.give_notice(self.firer, note)

    def _apply_to_firer(self, play: Play, roll: Roll) -> None:
        firer, did = self.firer, self.firer.activity
        shot = noted_in(self.line, firer, ShotRecord(self.mount, play.game.phase, mp_spent=did.mp_spent))
        after_turning(play, firer, self.line.hex)
        mark_fired(play, play[firer])
        play.record(firer, shots=(*did.shots, self.traverse.noted_in(shot)))
        if roll.total >= self.figures.x:
            self._tell_of_no_fuel(play, firer, "ft")
            disable(play, play[firer], self.mount)
