"""Whether a vehicle may overrun, and with what firepower (D7.1, D7.11, D7.13, D7.14)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil

from rules.board.layout import OFF, Hex
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.text import series
from rules.engine.events import Entered
from rules.engine.game import Game
from rules.engine.overrun import Overrun
from rules.engine.play import Play
from rules.fire.firer.limits import pinned, wrong_hatches
from rules.fire.firer.mounted import is_buttoned_up, uses_mounted_fire
from rules.fire.firer.usage import cannot_use, put_fire_marker, record_infantry_shot
from rules.fire.ift.fire_groups import no_firearm, strength_of
from rules.fire.support_weapons.flamethrowers import ft_figures
from rules.overruns.attack import OverrunAttack
from rules.units.activity import InfantryShotRecord
from rules.units.counters import Infantry, Unit, Vehicle, Weapon
from rules.units.markers import MGS, Marker, Mount
from rules.units.weapons import firearm_of

TRIPLED_AND_HALVED = 1.5  # An overrun is TPBF, and Bounding First Fire.


def overrun_mp(vehicle: Vehicle) -> int:
    """A quarter of the printed allotment, rounded up (D7.1)."""
    return ceil(vehicle.figures.mp / 4)


@dataclass(frozen=True)
class OverrunOrder:
    """An overrun that is yet to be declared."""

    game: Game
    vehicle: Vehicle
    hex: Hex
    came_from: Hex
    joined_by: Sequence[Infantry | Weapon] = ()

    @cached_property
    def _manned(self) -> list[Mount]:
        vehicle = self.vehicle
        return [
            each for each in vehicle.figures.weapons if not (vehicle.fault(each) or any(wrong_hatches(vehicle, each)))
        ]

    @property
    def _has_a_gun(self) -> bool:
        """Whether the vehicle is an AFV with a MA that raises the base to 4 FP."""
        figures = self.vehicle.figures
        return (
            figures.armored and "ma" in self._manned and bool(figures.ordnance) and not (figures.mortar or figures.ife)
        )

    @property
    def _fts(self) -> list[Mount]:
        """The flamethrower that takes part, be it the MA or in the bow."""
        return [each for each in self._manned if each == "ft" or (each == "ma" and self.vehicle.figures.gun == "ft")]

    @property
    def _mgs(self) -> list[Mount]:
        """The MG that take part, and the MA if it has IFE."""
        return [each for each in self._manned if each in MGS or (each == "ma" and self.vehicle.figures.ife)]

    def _firepower(self) -> Iterator[tuple[str, float]]:
        vehicle = self.vehicle
        yield ("its gun", 4) if self._has_a_gun else ("an AFV", 2) if vehicle.armored else ("a vehicle", 1)
        for mg in self._mgs:
            fp = vehicle.figures.firepower(mg) * TRIPLED_AND_HALVED / (2 if pinned(self.game, vehicle) else 1)
            yield f"its {'IFE' if mg == 'ma' else mg.upper()}", fp
        if self._fts:
            yield "its FT", ft_figures(vehicle.figures).fp
        for each in self.joined_by:
            if fp := self._printed(each) * TRIPLED_AND_HALVED:
                yield each.name, fp / 2 if uses_mounted_fire(self._user(each), vehicle) else fp

    def _user(self, counter: Infantry | Weapon) -> Infantry:
        user = self.game.user_of(counter) if isinstance(counter, Weapon) else counter
        assert user
        return user

    def _printed(self, counter: Infantry | Weapon) -> float:
        if isinstance(counter, Infantry):
            return 0 if counter.type == "leader" else strength_of(self.game, counter).firepower
        firearm = firearm_of(counter)
        return firearm.fp / (2 if self._user(counter).type == "leader" else 1) if firearm else 0  # A9.12

    @cached_property
    def overrun(self) -> Overrun:
        gun: list[Mount] = ["ma"] if self._has_a_gun else []
        joined = tuple(each.serial for each in self.joined_by)
        return Overrun(
            self.vehicle.serial,
            self.hex,
            self.came_from,
            tuple(self._firepower()),
            (*gun, *self._fts, *self._mgs),
            joined,
        )

    @cached_property
    def attack(self) -> OverrunAttack:
        return OverrunAttack(self.game, self.overrun)

    def refusals(self, *, reverse: bool, bypass: bool) -> Iterator[Refusal]:
        vehicle = self.vehicle
        if vehicle.figures.drive == "wagon" or self.hex == OFF:
            yield impossible("A wagon does not overrun." if self.hex != OFF else "Nobody is overrun off board.", "D7.1")
            return
        if reverse:
            yield forbidden("There is no overrun in Reverse.", "D7.13")
        if bypass:
            yield forbidden("A vehicle in Bypass cannot overrun those in the obstacle.", "D7.13")
        if self._has_fired():
            yield forbidden(f"{vehicle} is marked Bounding Fire, so it does not overrun.", "D7.1", "D7.13")
        yield from (unable := list(self._cannot_join()))
        if not unable:
            yield from self.attack.refusals(
                unseen=self.hex == vehicle.hex and self.game.defender in self.game.has_hidden
            )

    def _has_fired(self) -> bool:
        """Whether the vehicle or anyone aboard has fired, but in an overrun (D7.14) or keeping its ROF (D3.32)."""
        vehicle, did = self.vehicle, self.vehicle.activity
        volleys = (volley for unit in self.game.passengers(vehicle) for volley in unit.activity.volleys)
        by_hand = vehicle.has(Marker.BOUNDING_FIRE) and not did.shots and did.overran_at is None
        spent = any(not (shot.overrun or shot.kept_rof) for shot in did.shots)
        return bool(by_hand) or spent or any(not volley.moment for volley in volleys)

    def _cannot_join(self) -> Iterator[Refusal]:
        game, vehicle = self.game, self.vehicle
        aboard = {each.serial for unit in game.passengers(vehicle) for each in (unit, *game.weapons_of(unit))}
        if ashore := [each for each in self.joined_by if each.serial not in aboard]:
            yield impossible(
                f"Only those aboard {vehicle} join its overrun, which rules out {series(ashore)}.", "D7.11"
            )
            return
        for unit, used in self._uses().items():
            yield from cannot_use(game, unit, used)
            if is_buttoned_up(unit, vehicle):
                yield forbidden(f"{unit} is BU, and must be CE to join an overrun.", "D6.62", "D7.11")
        for each in self.joined_by:
            if isinstance(each, Weapon) and not firearm_of(each):
                yield no_firearm(each)
            elif state := each.has(Marker.MALFUNCTIONED, Marker.UNARMED):
                yield forbidden(f"{each} is {state}.", "D7.11")

    def _uses(self) -> dict[Infantry, tuple[int, ...]]:
        """Each unit that takes part, with the serials of what it fires. A leader who only directs fires nothing."""
        users = {self._user(each).serial: self._user(each) for each in self.joined_by}
        firing = [each for each in self.joined_by if each.type != "leader"]
        return {
            user: tuple(each.serial for each in firing if self._user(each).serial == serial)
            for serial, user in users.items()
        }

    def declare(self, play: Play) -> None:
        """Declares the overrun, as the vehicle enters the hex. The DEFENDER may fire before it is rolled."""
        vehicle = play.mark(play.reveal(self.vehicle), Marker.BOUNDING_FIRE)
        play.set(overrun=self.overrun)
        moment = vehicle.serial, vehicle.activity.mp_spent
        for unit, used in self._uses().items():
            record_infantry_shot(play, unit, InfantryShotRecord("MPh", used, self.hex, moment))
        for weapon in (each for each in self.joined_by if isinstance(each, Weapon)):
            put_fire_marker(play, weapon)
        play.say(vehicle, f"{vehicle} declares an overrun in {self.hex}.", "D7.1")


def note_no_known_enemy(play: Play, event: Entered) -> None:
    """Records that a vehicle has entered a hex with no Known enemy, where it may yet overrun unknown ones (D7.1).

    That is recorded whether or not there are any, so that it tells nothing.
    """
    game, vehicle = play.game, play.get(event.counter)
    driven = isinstance(vehicle, Vehicle) and game.phase == "MPh" and not (event.by_hand or game.overrun)
    if not (driven and isinstance(vehicle, Vehicle) and game.battle and game.defender in game.has_secrets):
        return
    enemies = (each for each in game.stack(vehicle.location) if isinstance(each, Unit) and each.side != vehicle.side)
    if all(each.hidden or each.serial in play.revealed for each in enemies):
        play.record(vehicle, found_enemy_at=vehicle.activity.mp_spent)


def may_overrun_in_place(vehicle: Vehicle) -> bool:
    return vehicle.activity.found_enemy_at == vehicle.activity.mp_spent


def overruns_in_reach(game: Game, vehicle: Vehicle) -> list[Hex]:
    """The hexes with enemies that the vehicle might overrun with its next step."""
    if not game.battle or vehicle.hex == OFF:
        return []
    hexes = [vehicle.hex] if may_overrun_in_place(vehicle) else []
    return [hex for hex in (*hexes, *game.map.around(vehicle.hex)) if hex in game.live_targets[game.defender]]
