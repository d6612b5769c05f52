"""The attack of an overrun on the IFT (D7.11, D7.12, D7.15, A9.74)."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property

from rules.board.layout import OFF
from rules.board.location import Location
from rules.board.shelter import NO_TEM, hexside_tem
from rules.core.dice import Dice, Roll, merged
from rules.core.lines import Line
from rules.core.modifiers import Modifier
from rules.core.outcomes import OVERRUN, ShotOutcome
from rules.core.refusal import Refusal, impossible
from rules.core.roll_kinds import RollKind
from rules.core.text import bold, halves, series
from rules.crews.armor_leaders import show_leader
from rules.damage.fire_attack import FireAttack, Victim
from rules.damage.ift import Effect, IftAttack, effect_chances
from rules.damage.ift_targets import IftTarget, strike_all, tell
from rules.damage.weapon_loss import loose_weapons_at_risk
from rules.engine.command import Answer
from rules.engine.drm import gather
from rules.engine.game import Game
from rules.engine.overrun import Overrun
from rules.engine.play import Play
from rules.engine.telling import close_shot, lost, with_chances
from rules.fire.effects.harm import has_exposed, ift_target
from rules.fire.ordnance.explaining import column_of, listed
from rules.fortifications.protection import entrenchment_tem
from rules.overruns.drm import OVERRUN_DRM, OverrunContext
from rules.sight.cover import tem
from rules.units.counters import Gun, Infantry, Target, Vehicle, VehicleOrWreck, Weapon, Wreck, is_armored
from rules.units.markers import Marker


class OverrunAttack(FireAttack):
    """An overrun as it would fall now. It comes from within the hex, so it reaches in at an open top (A7.211)."""

    def __init__(self, game: Game, overrun: Overrun) -> None:
        super().__init__(game, Location(overrun.hex), game.side, overrun.hex)
        self.overrun = overrun

    @cached_property
    def vehicle(self) -> VehicleOrWreck | None:
        found = self.game.counters.get(self.overrun.vehicle)
        return found if isinstance(found, VehicleOrWreck) else None

    @property
    def is_halved(self) -> bool:
        """Whether the vehicle has been destroyed or made Immobile since it declared the overrun."""
        return not isinstance(self.vehicle, Vehicle) or bool(self.vehicle.immobile)

    def victims(self) -> list[Victim]:
        """The enemy on foot, unarmored or exposed, and any friends who are in Melee there.

        Where there is nothing else in view to attack, an unarmored wreck may be set alight (D10.1).
        """
        game = self.game
        friends = [
            each for each in game.at(self.location, Infantry) if each.side == self.side and each.has(Marker.MELEE)
        ]
        live = [
            each
            for each in (*super().victims(), *friends)
            if not (isinstance(each, Gun) and not each.holder)
            if not is_armored(each) or (isinstance(each, Vehicle) and has_exposed(self, each))
        ]
        if self.crushed or not all(each.uses_hip for each in live):
            return live
        wrecks = (each for each in game.at(self.location, Wreck) if each.serial != self.overrun.vehicle)
        return [*live, *(each for each in wrecks if not (each.armored or each.has(Marker.BURNING)))]

    @cached_property
    def first(self) -> Victim | None:
        """The victim that the answer is about. Everyone hears it, so it is never about one that is unknown."""
        return next((each for each in self.victims() if not each.hidden), None)

    @property
    def crushed(self) -> list[Gun | Weapon]:
        """The Guns and SW that the tracks of an AFV destroy outright, where there is no Personnel (A9.74)."""
        manned = any(not unit.holder for unit in self.game.at(self.location, Infantry))
        return [each for each in self._loose_weapons if not each.inside] if self._on_tracks and not manned else []

    @property
    def _on_tracks(self) -> bool:
        return bool(self.vehicle and self.vehicle.armored and self.vehicle.figures.drive == "tracked")

    @property
    def _loose_weapons(self) -> list[Gun | Weapon]:
        return [each for each in self.game.stack(self.location) if isinstance(each, Gun | Weapon) and not each.holder]

    def tem(self, victim: Victim | None) -> Modifier:
        """The TEM of the hex, with that of a wreck or AFV there, or of a wall or hedge that the vehicle crossed."""
        game, origin, sheltered = self.public, self.overrun.came_from, self._sheltered(victim)
        if sheltered and (dug := entrenchment_tem(self.game, sheltered, deep=True)):
            return dug
        if origin == OFF or not game.map.adjacent(origin, self.hex):
            return tem(game, sheltered or self.hex, None)
        terrain, on_foot = game.terrain_at(self.hex), not isinstance(victim, Target)
        wall = hexside_tem(game.ground, game.map.point(self.hex), game.map.point(origin)) if on_foot else NO_TEM
        bridge = Modifier(terrain.tem, f"the {terrain}", "D7.15") if terrain.bridge and on_foot else NO_TEM
        return max(tem(game, sheltered or self.hex, origin), wall, bridge, key=lambda each: each.value)

    def ift_attack(self, victim: Victim | None) -> IftAttack:
        joined = (each for each in self.game.numbered(self.overrun.joined_by) if isinstance(each, Infantry))
        actors = [*filter(None, [self.vehicle]), *joined]
        context = OverrunContext(RollKind.IFT, self.game, actors, line=self, victim=victim)
        fp = sum(fp for _, fp in self.overrun.firepower) / 2 ** (
            self.is_halved + (_is_unknown(victim) and not self.crushed)
        )
        return IftAttack("infantry", fp, tuple(gather(OVERRUN_DRM, context)))

    def struck(self, victim: Victim) -> IftTarget:
        return ift_target(self, victim, self.ift_attack(victim))._replace(weapon_drm=-self._on_tracks)

    @cached_property
    def first_reading(self) -> IftAttack:
        return self.struck(self.first).ift_attack if self.first else self.ift_attack(None)

    def refusals(self, *, unseen: bool) -> Iterator[Refusal]:
        """Refuses an overrun that has nothing to attack, unless the enemy may be there `unseen`."""
        if self.victims() or self.crushed:
            self.read_figures()
        elif afv := [each for each in super().victims() if is_armored(each)]:
            yield impossible(f"An AFV cannot be overrun, and nobody in {afv[0]} is exposed.", "D7.12")
        elif not unseen:
            later = "If it finds hidden units there, give the order again."
            yield impossible(f"There is no enemy to overrun in {self.hex}. {later}", "D7.1")

    def read_figures(self) -> None:
        for victim in self.victims():
            self.need_figures(victim)
            self.struck(victim)

    def chances(self) -> dict[str, Fraction]:
        if not self.first:
            return {"eliminated": Fraction(1)} if self.crushed else merged(effect_chances(self.first_reading).items())
        return self.struck(self.first).chances()

    @property
    def sum(self) -> str:
        parts = series(f"{halves(fp)} for {name}" for name, fp in self.overrun.firepower)
        halved = ", all halved for a vehicle that is out of action" if self.is_halved else ""
        unknown = ", all halved for a target not in view" if not (self.first or self.crushed) else ""
        return f"Firepower {bold(halves(self.first_reading.fp))}: {parts}{halved}{unknown}."

    @property
    def figures(self) -> dict[str, float]:
        reading = self.first_reading
        fp = int(reading.fp) if reading.fp == int(reading.fp) else reading.fp
        return {"fp": fp, "column": column_of(reading), "drm": reading.drm}

    def explain(self) -> Answer:
        reading = self.first_reading
        attack = f"It overruns on {bold(column_of(reading))} FP, with a DRM of {bold(f'{reading.drm:+}')}."
        return Answer([Line(f"{self.sum} {attack}", ("D7.11",)), *listed(reading.modifiers)], self.figures)

    def resolve(self, play: Play, dice: Dice) -> Roll:
        firers = (self.vehicle.named,) if self.vehicle else ()
        shot = ShotOutcome(firers, play.game.side, self.first.named if self.first else None, self.hex, OVERRUN, 0)
        who, roll = self.vehicle or "The lost vehicle", dice(RollKind.IFT, 2)
        show_leader(play, filter(None, [self.vehicle]), self.first_reading.modifiers)
        play.announce(f"{who} overruns {self.hex}.", "D7.1", outcome=with_chances(shot, self.chances()))
        play.announce(f"{self.sum} {roll}.", "D7.11", kind="sum")
        lying = (each for each in self._loose_weapons if each not in self.crushed)
        loose = loose_weapons_at_risk(self.game, lying, self._on_the_ground, roll, -self._on_tracks)
        results = strike_all(play, [self.struck(victim) for victim in self.victims()], roll, dice, loose=loose)
        for weapon in (each for each in self.crushed if each in play):
            play.say(weapon, f"{weapon} is crushed.", "A9.74", outcome=lost(weapon, "destroyed"))
            play.remove(weapon)
        self._note_what_tracks_may_crush(play, roll)
        effect = results[self.first.serial] if self.first else self._tell_of_the_unseen(play, roll, dice)
        play.answer |= self.figures | {"effect": effect}
        close_shot(play, effect)
        return roll

    def _tell_of_the_unseen(self, play: Play, roll: Roll, dice: Dice) -> Effect:
        if self.crushed:
            return "eliminated"
        effect = self.first_reading.result(roll, dice)
        if all(each in play and play[each].hidden for each in self.victims()):  # Otherwise it has been told by name.
            tell(play, f"Any Infantry in {self.hex}", None, self.first_reading, roll, effect)
        return effect

    @property
    def _on_the_ground(self) -> IftAttack:
        """The attack as it falls on Infantry, and on the weapons that nobody holds."""
        return self.ift_attack(next((each for each in self.victims() if not isinstance(each, Target)), None))

    def _note_what_tracks_may_crush(self, play: Play, roll: Roll) -> None:
        """Even with no KIA, tracks may go on to crush the weapons that are left (A9.74)."""
        attack = self._on_the_ground
        if not attack.column or attack.on_infantry(roll).kind == "KIA":
            return
        if self._on_tracks and self.vehicle and isinstance(play.get(self.vehicle), Vehicle):
            play.record(self.vehicle, overran_on=attack.column.firepower)


def _is_unknown(victim: Victim | None) -> bool:
    """With no victim, the answer is for whatever may be hidden in the hex (A12.13)."""
    return victim is None or victim.hidden
