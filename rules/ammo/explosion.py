"""E10.5: a burning supply explodes, as a Goliath does."""

from collections.abc import Sequence

from rules.ammo.supply import cited
from rules.board.geometry import STEPS, minus
from rules.board.layout import OFF, Hex
from rules.board.location import Location
from rules.core.dice import Roll
from rules.core.outcomes import State
from rules.core.roll_kinds import RollKind
from rules.crews.harm import need_stun_figures
from rules.damage.damage import figures_to_kill, inflict
from rules.damage.fire_attack import FireAttack, Victim, with_fuel_tanks
from rules.damage.guns import GUNSHIELD, GunHit, has_gunshield, strike_on_foot
from rules.damage.ift import CE, IftAttack
from rules.damage.ift_targets import IftTarget, spare_vehicles, unseat_riders
from rules.damage.tables import DUD, ToKillNumber, VehicleResult, column_for, verdict
from rules.damage.weapon_loss import WeaponAtRisk, roll_for_weapons
from rules.engine.events import Burned
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.steps import Step
from rules.engine.telling import became
from rules.engine.views import without
from rules.morale.crews import strike_crew
from rules.morale.ift_result import IftResult
from rules.sight.concealment import Case, lose_concealment
from rules.units.counters import Counter, Dummy, Dump, Gun, Infantry, Supply, Unit, Vehicle
from rules.units.markers import Marker
from rules.units.ratings import rating_of

FP_IN_THE_HEX, FP_NEXT_DOOR = 36, 16
DC_TO_KILL = 17  # This is the TK# at the rear, before armor.


def explode(play: Play, event: Burned) -> None:
    play.queue(Explosion(event.counter))


class Explosion(Step, frozen=True):
    name = "explode"
    supply: Vehicle | Dump

    def resolve(self, play: Play) -> None:
        supply, rules = self.supply, cited(self.supply, "E10.5")
        if supply.hex == OFF:
            play.announce(f"{supply} burns and blows up, off board.", *rules)
            return
        for victim in in_the_way(play.game, supply.hex):
            _need_figures(play.game, victim, supply.hex)
            if not victim.concealed:  # A "?" stays, unless the blast does something to it.
                play.reveal(victim)
        roll = play.dice(supply)(RollKind.EXPLOSION, 2)
        text = f"{supply} burns and blows up in {supply.hex}, leaving no wreck. Effects {roll}."
        play.announce(text, *rules, outcome=became(supply, "exploded", str(roll.total)))
        Blast(play, supply, roll).strike()


def in_the_way(game: Game, centre: Hex) -> list[Unit | Dump | Gun]:
    """The victims of a blast, in the order they were placed.

    Riders are among them, but passengers share their vehicle's fate. Wrecks are left alone.
    """
    locations = (each for hex in (centre, *game.map.around(centre)) for each in game.locations_in(hex))
    near: list[Counter] = [each for place in locations for each in _blast_in(game, place, centre).victims()]
    near += [unit for each in near for unit in game.passengers(each) if unit.rider and game.battle]
    victims = [each for each in near if isinstance(each, Unit | Dump | Gun) and not _is_safe(each, centre)]
    return sorted(victims, key=lambda victim: victim.serial)


def _blast_in(game: Game, location: Location, centre: Hex) -> FireAttack:
    """The blast is no side's attack, and so strikes both. It meets a pillbox's NCA, whichever way that faces."""
    return FireAttack(game, location, side=None, origin=None if location.pillbox else centre)


def _is_safe(counter: Counter, centre: Hex) -> bool:
    return isinstance(counter, Vehicle) and counter.armored and counter.hex != centre and not counter.has(Marker.CE)


def _need_figures(game: Game, victim: Counter, centre: Hex) -> None:
    if not isinstance(victim, Vehicle):
        return
    if game.battle and victim.has(Marker.CE):
        need_stun_figures(victim)
    if not victim.armored:
        victim.figures.need(*figures_to_kill(game, victim))
    elif victim.hex == centre:
        victim.figures.need(*figures_to_kill(game, victim), "rear_af")


class Blast:
    """One Effects DR, applied to everything in seven hexes. All of that is in view by now, or under a "?"."""

    def __init__(self, play: Play, supply: Supply, roll: Roll) -> None:
        self.play, self.supply, self.roll, self.centre = play, supply, roll, supply.hex
        self.hexes = [self.centre, *play.game.map.around(self.centre)]
        self.dropped: list[WeaponAtRisk] = []
        self.before = without(
            play.game, {each.serial for each in play.game.hidden if each.uses_hip}
        )  # TEM is taken as it stood.

    def strike(self) -> None:
        victims = in_the_way(self.before, self.centre)
        soft = [IftTarget(v, self._reading(v)) for v in victims if isinstance(v, Supply) and self._on_vehicle_line(v)]
        results = {each.victim.serial: each.ift_attack.plain_result(self.roll) for each in soft}
        spared = spare_vehicles(self.play, soft, results, self.supply, against=False)
        riders = [each for each in victims if isinstance(each, Infantry) and each.aboard]
        victims = [each for each in victims if each not in riders]
        for victim in victims:
            if isinstance(victim, Infantry | Gun):
                struck = self.before.holder_or_self(victim)
                self._announce(struck, str(struck), self._reading(victim))
                continue
            result = self._attack(victim) if victim.serial not in spared else "none"
            if victim.has(Marker.CE) and result not in ("burn", "eliminated", "shocked"):
                exposed = IftAttack("infantry", self._fp(victim.hex), (CE,))
                on_crew = self._announce(victim, f"The exposed crew of {victim}", exposed)
                if self.before.battle and isinstance(victim, Vehicle) and not self.play[victim].has(Marker.ABANDONED):
                    strike_crew(self.play, victim, on_crew, as_infantry=False)
        # The Riders of a vehicle that is lost have rolled to survive instead (D9.2).
        riding = [unit for unit in riders if unit in self.play and self.play[unit].aboard]
        on_riders = [(unit, self._announce(unit, str(unit), self._reading(unit))) for unit in riding]
        victims = sorted([*victims, *riding], key=lambda victim: victim.serial)
        for hex in (self.centre, *sorted(self.hexes[1:], key=self.before.map.point)):
            for location in self.before.locations_in(hex):
                self._strike_on_foot([victim for victim in victims if victim.location == location])
        unseat_riders(self.play, on_riders)
        roll_for_weapons(self.play, self.dropped, self.play.dice(self.supply))
        by_hex = {hex: self._reading(hex).on_infantry(self.roll) for hex in self.hexes}
        self.play.answer.setdefault("blast", {})
        self.play.answer.setdefault("hexes", by_hex)
        listed = ", ".join(f"{hex} {result}" for hex, result in by_hex.items())
        self.play.announce(
            f"Any other Infantry in these hexes takes: {listed}.", "E10.5", outcome=became((), "blast-around")
        )

    def _strike_on_foot(self, victims: Sequence[Counter]) -> None:
        roll = self.roll
        units = [unit for unit in victims if isinstance(unit, Infantry)]
        units = [unit for unit in units if isinstance(unit, Dummy) or rating_of(unit, self.before.battle)]
        guns = [(gun, self._reading(gun)) for gun in victims if isinstance(gun, Gun)]
        dropped = strike_on_foot(
            self.play,
            [(unit, self._reading(unit).on_infantry(roll)) for unit in units],
            [GunHit(gun, "he", ift_attack.on_infantry(roll), ift_attack.near_miss(roll)) for gun, ift_attack in guns],
            self.play.dice(self.supply),
            attacker=None,
        )
        columns = ((weapon, self._reading(unit).column) for unit, weapon in dropped)
        self.dropped += [WeaponAtRisk(weapon, column) for weapon, column in columns if column]

    def _fp(self, hex: Hex) -> int:
        return FP_IN_THE_HEX if hex == self.centre else FP_NEXT_DOOR

    def _reading(self, target: Victim | Hex) -> IftAttack:
        """The blast as a victim takes it. A bare hex stands for any Infantry on the ground there."""
        victim, location = (None, Location(target)) if isinstance(target, str) else (target, target.location)
        attack = _blast_in(self.before, location, self.centre).on_the_ift(victim, self._fp(location.hex))
        attack = with_fuel_tanks(self.before, victim, attack)
        if isinstance(victim, Gun) and self._meets_gunshield(victim):  # It is never on top of a TEM (C11.5).
            return attack._replace(gunshield=max(GUNSHIELD - attack.drm, 0))
        return attack._replace(table="vehicle-line") if isinstance(victim, Supply) else attack

    def _meets_gunshield(self, gun: Gun) -> bool:
        """Whether the blast is in one of the two hexes that name the Gun's Covered Arc (C11.5)."""
        if gun.vca is None or not has_gunshield(self.before, gun):
            return False
        point = self.before.map.point
        return minus(point(self.centre), point(gun.hex)) in (STEPS[gun.vca], STEPS[(gun.vca + 1) % 6])

    def _rear_armor(self, victim: Supply) -> int | None:
        """The armor that meets the blast. With none, the victim is attacked on the Vehicle line."""
        if isinstance(victim, Dump) or not victim.armored:
            return None
        return None if victim.figures.rear_af == "none" else victim.figures.rear_af

    def _on_vehicle_line(self, victim: Supply) -> bool:
        if isinstance(victim, Vehicle) and victim.armored and victim.hex != self.centre:
            return False
        return self._rear_armor(victim) is None

    def _attack(self, victim: Supply) -> VehicleResult:
        play, roll = self.play, self.roll
        if self._on_vehicle_line(victim):
            ift_attack = self._reading(victim)
            result, unlikely = ift_attack.on_vehicle_line(roll, play.dice(self.supply))
            numbers = (
                f"{ift_attack.fp} FP, {roll.total + ift_attack.drm} against {column_for(ift_attack.fp).vehicle_line}"
            )
            text = f"{victim}: {numbers}. {verdict(result, unlikely)}"
            play.announce(text, "E10.5", "A7.308", outcome=became(victim, "blasted", result))
        elif victim.hex == self.centre:
            number = DC_TO_KILL - (self._rear_armor(victim) or 0)
            result = ToKillNumber.on(victim, "dc", number, turret=roll.hits_turret).result(roll.total)
            words = "A dud." if roll.total == DUD else verdict(result)
            text = f"{victim}: as a DC at its rear, {roll.total} against {number}. {words}"
            play.announce(text, "E10.5", "C7.7", outcome=became(victim, "blasted", result))
        else:
            return "none"
        inflict(play, victim, result, checks=play.game.battle)
        return result

    def _announce(self, victim: Counter, who: str, ift_attack: IftAttack) -> IftResult:
        result = ift_attack.on_infantry(self.roll)
        if result != "none":
            lose_concealment(self.play, victim, Case.E)
        if not self.play[victim].hidden:
            self.play.answer.setdefault("blast", {}).setdefault(victim.name, result)
        drm = ift_attack.drm + ift_attack.gunshield * ift_attack.shielded(self.roll)
        attack = f"{ift_attack.fp} FP{f' at {drm:+}' if drm else ''}"
        text = f"{who}: {attack}. {'No effect.' if result == 'none' else f'Take a {result}.'}"
        state: State = "crew-blasted" if isinstance(victim, Vehicle) else "blasted"
        self.play.announce(text, "E10.5", outcome=became(victim, state, str(result)))
        return result
