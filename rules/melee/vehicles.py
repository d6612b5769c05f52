"""Infantry's attack on a vehicle, wreck or dump, in the CCPh or as Reaction Fire (A11.5, D7.21, D10.1)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import msgspec

from rules.board.layout import OFF
from rules.board.location import Location
from rules.core.dice import Dice, Roll
from rules.core.modifiers import Modifier, in_brackets, total
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.roll_kinds import RollKind
from rules.core.text import bold, series
from rules.crews.readiness import busy
from rules.damage.damage import inflict, unassailable
from rules.damage.tables import VehicleResult, effect_on, soft_kill, unlikely_kill, verdict
from rules.engine.drm import gather
from rules.engine.events import AttackedInCc
from rules.engine.fights import Declaration
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.telling import became, checked
from rules.fire.firer.limits import mark_fired
from rules.fire.firer.usage import put_fire_marker
from rules.fire.line.line_of_fire import LineOfFire
from rules.fire.line.reaction import too_soon
from rules.melee.atmm import PINNED_ON, check_for_atmm, finds_atmm, no_atmm, who_checks
from rules.melee.concealed import by_strength
from rules.melee.declaring import spent
from rules.melee.drm import CC_AT_VEHICLE_DRM, CcAtVehicle
from rules.melee.final_protective_fire import check_morale, is_compelled, risking_themselves
from rules.melee.forces import ccv_penalties, forget_targets, has_strength, is_smc, serials
from rules.melee.infiltration import infiltrate
from rules.melee.left_out import tell_of_romanian_atmm
from rules.melee.promotion import for_armor, join_the_fight, promotion_after
from rules.melee.street_fighting import cannot_sally, cross_to, is_street_fighting, meets_fire
from rules.melee.withdrawal import leaving_melee
from rules.morale.berserk import calm_the_victors
from rules.morale.casualties import reduce
from rules.morale.checks import needs_paatc, passes_paatc
from rules.morale.results import select
from rules.units.activity import InfantryShotRecord
from rules.units.counters import Dump, Infantry, Target, Vehicle, Wreck, is_moving
from rules.units.markers import HATCHES_SHUT, Marker
from rules.units.personnel import MMC, PERSONNEL, SMC

_CASUALTY_REDUCTION = {
    **dict.fromkeys(("squad", "cavalry"), "replace it with a half-squad"),
    **dict.fromkeys(("half-squad", "crew"), "eliminate it"),
    **dict.fromkeys(SMC, "he is wounded"),
}


def escorts(game: Game, location: Location, attacker: Infantry) -> list[Infantry]:
    """The vehicle's escorts: the enemy's MMC that are fit to fight, and neither BU nor withdrawing (A11.51)."""
    leaving = leaving_melee(game, location) if game.phase == "CCPh" else {}
    return [
        unit
        for unit in game.at(location, Infantry)
        if unit.side != attacker.side
        and unit.type in MMC
        and not unit.has(Marker.BROKEN, Marker.PINNED, Marker.UNARMED)
        and unit.serial not in leaving
        and (not unit.holder or unit.rider or game.vehicle(unit.holder).exposed)
    ]


def _mark_weapons(play: Play, unit: Infantry) -> None:
    """Gives a unit's weapons the marker of its Reaction Fire (D7.21)."""
    marker = unit.has(Marker.FINAL_FIRE) or Marker.FIRST_FIRE
    for weapon in play.game.held_by(unit):
        if not weapon.has(Marker.FINAL_FIRE):
            put_fire_marker(play, weapon, marker)


@dataclass(frozen=True)
class Assault:
    """Infantry's CC attack on one vehicle, wreck or dump.

    For Infantry that has no strength, escorts, leaders and the PAATC are the players' to add.
    """

    game: Game
    units: list[Infantry]  # The main attacker comes first, and any SMC after it.
    target: Target
    own_ccv: int | None
    drm: int
    atmm: bool = False  # An attacker has yet to make the ATMM Check.
    has_atmm: bool = False

    @property
    def unit(self) -> Infantry:
        return self.units[0]

    @property
    def rated(self) -> bool:
        return has_strength(self.game, self.unit)

    @property
    def reacting(self) -> bool:
        return self.game.phase == "MPh" and self.unit.side == self.game.defender

    @property
    def declaration(self) -> Declaration:
        units, target = serials(self.units), self.target
        return Declaration(units, (target.serial,), None, self.drm, target.kind, self.own_ccv, self.atmm)

    @classmethod
    def as_it_stands(cls, game: Game, declared: Declaration, location: Location) -> "Assault | None":
        """The declared attack, unless its maker or its target is gone. It goes on without a SMC who has fallen."""
        here = {each.serial: each for each in game.stack(location)}
        named = (here.get(serial) for serial in declared.units)
        units = [each for each in named if isinstance(each, Infantry) and not each.has(Marker.BROKEN)]
        target = here.get(declared.targets[0])
        if serials(units[:1]) != declared.units[:1] or not isinstance(target, Target):
            return None
        assault = cls(game, units, target, declared.ccv, declared.drm, declared.atmm)
        return assault if target.kind == declared.target_kind else None

    def refusals(self) -> Iterator[Refusal]:
        game, target, location = self.game, self.target, self.target.location
        if not self.reacting:
            yield from game.wrong_phase("Close Combat is fought", None, ("CCPh",), "D10.1", "A11.5")
        if len(self.units) > 2 or not all(map(is_smc, self.units[1:])):
            yield forbidden("One unit attacks a vehicle at a time, with at most one SMC.", "A11.5")
        for unit in self.units:
            if (
                location != unit.location == self.unit.location
                and game.battle
                and self.reacting
                and isinstance(target, Vehicle)
            ):
                yield from cannot_sally(game, unit, target)
            elif unit.location != location or location.hex == OFF:
                yield forbidden(
                    f"{unit} is in {unit.location}, and must be with {target} in {location}.", "D10.1", "A11.5"
                )
            if unit.holder == target.serial:
                yield impossible(f"{unit} is aboard {target}.", "A11.5")
            elif unit.holder and self.rated:
                yield forbidden(f"{unit} is a passenger, and only Infantry on foot attacks a vehicle.", "A11.5")
            if unit.side != self.unit.side:
                yield impossible(f"{unit} and {self.unit} are enemies.", "A11.5")
            if unit.has(Marker.BROKEN):
                yield forbidden(f"{unit} is broken.", "A11.5")
            if unit.has(Marker.UNARMED) and self.rated:
                yield forbidden(f"{unit} is unarmed, and can fight only Infantry.", "A20.5")
            if self.rated:
                yield from self._cannot_react(unit) if self.reacting else spent(game, unit)
        if self.atmm:
            yield from no_atmm(game, who_checks(game, self.units, target), target)
        yield from unassailable(game, target, survival=False)
        if not isinstance(target, Dump) and target.figures.armor == "closed":
            target.figures.need("rear_af")

    @property
    def street_fighting(self) -> bool:
        return all(is_street_fighting(self.game, unit, self.target) for unit in self.units)

    @property
    def fpf_attackers(self) -> list[Infantry]:
        return risking_themselves(self.game, self.units) if self.reacting and isinstance(self.target, Vehicle) else []

    def _cannot_react(self, unit: Infantry) -> Iterator[Refusal]:
        yield from too_soon(self.game, unit, self.target.location)
        if state := unit.has(Marker.MELEE) if is_compelled(self.game, unit) else unit.has(Marker.PINNED, Marker.MELEE):
            yield forbidden(f"{unit} is marked {state}, so it cannot use Reaction Fire.", "D7.21", "D7.213")
        yield from busy(self.game, unit, "D7.21")
        target = self.target
        if not isinstance(target, Vehicle):
            yield from [forbidden(f"{unit} has fired already.", "D7.21")] if unit.activity.volleys else ()
        elif not is_moving(target):
            yield forbidden(
                f"Reaction Fire is only at the vehicle that is moving, and {target} is not.", "D7.21", "A8.1"
            )
        elif (line := LineOfFire(self.game, unit, target)).shots_left(unit, unit.serial) < 1:
            yield forbidden(f"{unit} has had its shots for the MP that {line.mover} has spent there.", "D7.21", "A8.3")

    @property
    def ccv_changes(self) -> list[Modifier]:
        changes = [Modifier(+1, f"with {smc}") for smc in self.units[1:2]]
        if not self.rated:
            return [*changes, Modifier(-1, "pinned")] if self.unit.has(Marker.PINNED) else changes
        if self.reacting and self.unit.has(Marker.FIRST_FIRE, Marker.FINAL_FIRE):
            changes.append(Modifier(-1, "has fired"))
        return [*changes, *ccv_penalties(self.game, self.unit)]

    @property
    def ccv(self) -> int:
        return PERSONNEL[self.unit.type].ccv + total(self.ccv_changes) if self.own_ccv is None else self.own_ccv

    @property
    def escorts(self) -> list[Infantry]:
        return escorts(self.game, self.target.location, self.unit) if self.rated else []

    @property
    def _context(self) -> CcAtVehicle:
        return CcAtVehicle(
            RollKind.CC,
            self.game,
            self.units,
            target=self.target,
            escorts=self.escorts,
            street_fighting=self.street_fighting,
            own_drm=self.drm,
        )

    def modifiers(self, roll: Roll | None = None) -> list[Modifier]:
        """The attack's DRM. An ATMM fails on an Original 12 (C13.74)."""
        has_atmm = self.has_atmm and not (roll and roll.total == 12)
        return gather(CC_AT_VEHICLE_DRM, replace(self._context, has_atmm=has_atmm))

    @property
    def _atmm_check(self) -> CcAtVehicle | None:
        """The ATMM Check that is still to be made, if an attacker is fit to make it."""
        unit = who_checks(self.game, self.units, self.target) if self.atmm else None
        return replace(self._context, actors=[unit]) if unit and not unit.has(Marker.PINNED) else None

    def _after(self, check: CcAtVehicle, roll: Roll) -> "Assault":
        pin = {Marker.PINNED} if roll.total == PINNED_ON else set()
        units = [
            msgspec.structs.replace(each, markers=each.markers | pin) if each is check.actor else each
            for each in self.units
        ]
        return replace(self, units=units, atmm=False, has_atmm=finds_atmm(check, roll))

    def roll(self, dice: Dice, rolled: Roll | None = None) -> tuple[Roll, VehicleResult, Roll | None]:
        if check := self._atmm_check:
            return self._after(check, dice(RollKind.ATMM_CHECK, 1)).roll(dice)
        roll = rolled or dice(RollKind.CC, 2)
        drm = total(self.modifiers(roll))
        return roll, *unlikely_kill(soft_kill(roll.total + drm, self.ccv), roll, dice)

    def resolve(self, play: Play) -> None:
        play.answer["result"] = "none"
        if self.rated and self.reacting and not self._dares(play):
            if is_compelled(self.game, self.unit):  # D7.212: it attacks all the same, pinned.
                replace(self, game=play.game, units=[play[unit] for unit in self.units])._attack(play)
            return
        if meets_fire(self.game, self.unit, self.target.location):
            self._attack_through_fire(play)
        else:
            self._attack(play)

    def _attack_through_fire(self, play: Play) -> None:
        """Street Fighting in the MPh, with Residual FP on the way out or back (D7.211)."""
        able = cross_to(play, self.units, self.target.location)
        if able:  # Their DRM go by where they set out from.
            fit = [msgspec.structs.replace(unit, hex=self.unit.hex) for unit in able]
            replace(self, units=fit)._attack(play)
        cross_to(play, [unit for unit in able if unit in play], self.unit.location)

    def _attack(self, play: Play) -> None:
        """Rolls the DR. A leader whom it creates against a vehicle takes part in the attack (A18.12)."""
        if check := self._atmm_check:
            self._after(check, check_for_atmm(play, check))._attack(play)
            return
        roll = play.dice(self.unit, about=[*self.units, self.target])(RollKind.CC, 2)
        attackers = self.units if isinstance(self.target, Vehicle) else ()
        if promotion := promotion_after(play, self.game, roll, attackers, for_armor(self.target)):
            replace(self, units=[*self.units, join_the_fight(play, promotion)])._apply(play, roll)
        else:
            self._apply(play, roll)

    def _apply(self, play: Play, rolled: Roll) -> None:
        units, target, modifiers = self.units, self.target, self.modifiers(rolled)
        everyone = [*units, target]
        for escort in (each for each in self.escorts if each.uses_hip):
            play.reveal(escort)
        dice = play.dice(self.unit, about=everyone)
        roll, result, unlikely = self.roll(dice, rolled)
        rules = (rule for modifier in modifiers for rule in modifier.rules if self.rated)
        closing = f"{series(units)} {'close' if units[1:] else 'closes'} with {target}{in_brackets(modifiers)}."
        play.say(
            everyone,
            by_strength(self.game, closing),
            *dict.fromkeys(("A11.5", *rules)),
            outcome=became(units, "closed-with", bold(target.name)),
        )
        if isinstance(target, Wreck):
            play.say(everyone, "A wreck calls for no PAATC, and cannot be Ambushed.", "D10.1")
        words = f"{roll.modified(total(modifiers))}, against CCV {self.ccv}{self._why_ccv}. {verdict(result, unlikely)}"
        check = checked(
            RollKind.CC, target, roll, self.ccv - total(modifiers), result, further=filter(None, [unlikely])
        )
        play.say(everyone, words, "D10.1", "A11.501" if unlikely else "A11.5", outcome=check)
        # A player who gave a `drm` has thought of the modifiers already.
        if self.rated and self.game.battle and isinstance(target, Vehicle) and result != "burn" and not self.drm:
            tell_of_romanian_atmm(play, self.unit, target)
        self._use_up(play)
        forget_targets(play, units)
        if roll.total == 12:
            self._crew_fights_back(play, dice)
        play.emit(AttackedInCc(target))
        inflict(play, target, result, in_cc=True)
        if isinstance(target, Vehicle) and not isinstance(play.get(target), Vehicle):
            calm_the_victors(play, units)
        elif self.rated and self.reacting and isinstance(target, Vehicle):
            for unit in (each for each in units if each in play):
                play.record(unit, cc_counter=True)
        play.settle(self._context, roll)
        check_morale(play, self.fpf_attackers, roll)
        infiltrate(play, roll, units, ())
        play.answer |= {"result": effect_on(target, result), "drm": total(modifiers)}

    @property
    def _why_ccv(self) -> str:
        if self.own_ccv is not None:
            return " (yours)" if self.rated else ""
        if self.rated or self.units[1:]:
            return in_brackets(self.ccv_changes)
        return " (1 less, for it is pinned)" if self.ccv_changes else ""

    def _dares(self, play: Play) -> bool:
        if self.unit.has(Marker.PINNED):  # It is compelled to attack, and a PAATC could only pin it.
            return True
        if isinstance(self.target, Vehicle) and needs_paatc(self.game, self.unit, self.target):
            return passes_paatc(play, self.unit, [self.target])
        return True

    def _use_up(self, play: Play) -> None:
        """Records the attack against its units.

        Reaction Fire counts as a shot, and leaves the unit its attack in the CCPh (D7.21).
        """
        for unit in self.units:
            if not (self.rated and self.reacting):
                play.record(unit, fought=True)
                continue
            volley = InfantryShotRecord(
                "MPh", (unit.serial,), self.target.hex, LineOfFire(self.game, unit, self.target.hex).moment
            )
            play.record(unit, volleys=(*unit.activity.volleys, volley))
            if unit.has(Marker.FIRST_FIRE, Marker.FINAL_FIRE):
                play.mark(play.unmark(unit, Marker.FIRST_FIRE), Marker.FINAL_FIRE)
            else:
                mark_fired(play, unit)
            if self.game.battle:
                _mark_weapons(play, play[unit])

    def _crew_fights_back(self, play: Play, dice: Dice) -> None:
        target = self.target
        if not isinstance(target, Vehicle) or not target.figures.has_crew or target.has(*HATCHES_SHUT):
            return
        for unit in select(play, self.units, 1, dice) if self.rated else self.units[:1]:
            text = f"The crew fights back, and {unit} suffers Casualty Reduction"
            if has_strength(self.game, unit):
                play.say(unit, f"{text}.", "A11.621")
                reduce(play, unit)
            else:
                play.say(unit, f"{text}: {_CASUALTY_REDUCTION[unit.type]}.", "A11.621")
