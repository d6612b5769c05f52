"""E10.5: a burning supply explodes, as a Goliath does."""

from rules.ammo.supply import cited
from rules.board.layout import OFF, Hex
from rules.core.dice import Roll
from rules.core.sides import BYSTANDER
from rules.crews.harm import need_stun_figures
from rules.damage.damage import figures_to_kill, inflict, select
from rules.damage.tables import DUD, Blow, Column, Result, column_for, soft_kill, unlikely_kill, verdict
from rules.engine.events import Burned
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.steps import Step
from rules.engine.views import view
from rules.morale.crews import strike_crew
from rules.morale.results import strike_infantry
from rules.sight.cover import tem
from rules.units.counters import Counter, Dump, Infantry, Supply, Unit, Vehicle, holder_of
from rules.units.markers import Marker
from rules.units.ratings import rating_of

IN_THE_HEX, NEXT_DOOR = column_for(36), column_for(16)
DC_TO_KILL = 17  # This is the number at the rear, before armor.
EXPOSED_CREW_DRM = 2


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
            play.reveal(victim)
        roll = play.dice(supply)("explosion", 2)
        play.announce(f"{supply} burns and blows up in {supply.hex}, leaving no wreck. Effects {roll}.", *rules)
        Blast(play, supply, roll).strike()


def in_the_way(game: Game, centre: Hex) -> list[Unit | Dump]:
    """Its victims, in the order they were placed. Passengers share their vehicle's fate, and wrecks are left alone."""
    near = [each for hex in (centre, *game.map.around(centre)) for each in game.stack(hex) if not holder_of(each)]
    victims = [each for each in near if isinstance(each, Unit | Dump) and not _is_safe(each, centre)]
    return sorted(victims, key=lambda victim: victim.serial)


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
    """One Effects DR, applied to everything in seven hexes. All of that is in view by now."""

    def __init__(self, play: Play, supply: Supply, roll: Roll) -> None:
        self.play, self.supply, self.roll, self.centre = play, supply, roll, supply.hex
        self.hexes = [self.centre, *play.game.map.around(self.centre)]
        self.before = view(play.game, BYSTANDER)  # TEM is taken as it stood.

    def strike(self) -> None:
        victims = in_the_way(self.before, self.centre)
        spared = self._spared(victims)
        for victim in victims:
            if isinstance(victim, Infantry):
                self._announce(victim, str(victim), self._tem(victim))
                continue
            result = self._attack(victim) if victim.id not in spared else "none"
            if victim.has(Marker.CE) and result not in ("burn", "eliminated", "shocked"):
                on_crew = self._announce(victim, f"The exposed crew of {victim}", EXPOSED_CREW_DRM)
                if self.before.battle and isinstance(victim, Vehicle) and not self.play[victim].has(Marker.ABANDONED):
                    strike_crew(self.play, victim, on_crew, as_infantry=False)
        for hex in (self.centre, *sorted(self.hexes[1:], key=self.before.map.point)):
            here = [unit for unit in victims if isinstance(unit, Infantry) and unit.hex == hex]
            results = [
                (unit, self._on_infantry(hex, self._tem(unit))) for unit in here if rating_of(unit, self.before.battle)
            ]
            strike_infantry(self.play, results, self.play.dice(self.supply))
        by_hex = {hex: self._on_infantry(hex, self._tem(hex)) for hex in self.hexes}
        self.play.answer.setdefault("blast", {})
        self.play.answer.setdefault("hexes", by_hex)
        listed = ", ".join(f"{hex} {result}" for hex, result in by_hex.items())
        self.play.announce(f"Any other Infantry in these hexes takes: {listed}.", "E10.5")

    def _column(self, hex: Hex) -> Column:
        return IN_THE_HEX if hex == self.centre else NEXT_DOOR

    def _tem(self, target: Counter | Hex) -> int:
        return tem(self.before, target, self.centre).value

    def _rear_armor(self, victim: Supply) -> int | None:
        """The armor that meets the blast. With none, the victim is attacked on the Vehicle line."""
        if isinstance(victim, Dump) or not victim.armored:
            return None
        return None if victim.figures.rear_af == "none" else victim.figures.rear_af

    def _on_vehicle_line(self, victim: Supply) -> bool:
        if isinstance(victim, Vehicle) and victim.armored and victim.hex != self.centre:
            return False
        return self._rear_armor(victim) is None

    def _spared(self, victims: list[Unit | Dump]) -> set[str]:
        """Those past the number of vehicles that one roll can affect in a hex."""
        spared = set()
        for hex in self.hexes:
            column = self._column(hex)
            soft = [v for v in victims if v.hex == hex and isinstance(v, Supply) and self._on_vehicle_line(v)]
            if soft and self.roll.total + self._tem(soft[0]) <= column.vehicle_line:
                chosen = select(self.play, soft, column.most_vehicles, self.supply, against=False)
                spared |= {victim.id for victim in soft} - {victim.id for victim in chosen}
        return spared

    def _attack(self, victim: Supply) -> Result:
        play, roll, column = self.play, self.roll, self._column(victim.hex)
        if self._on_vehicle_line(victim):
            final = roll.total + self._tem(victim)
            result, unlikely = unlikely_kill(soft_kill(final, column.vehicle_line), roll, play.dice(self.supply))
            numbers = f"{column.firepower} FP, {final} against {column.vehicle_line}"
            play.announce(f"{victim}: {numbers}. {verdict(result, unlikely)}", "E10.5", "A7.308")
        elif victim.hex == self.centre:
            number = DC_TO_KILL - (self._rear_armor(victim) or 0)
            result = Blow.on(victim, "dc", number, turret=roll.hits_turret).result(roll.total)
            words = "A dud." if roll.total == DUD else verdict(result)
            play.announce(f"{victim}: as a DC at its rear, {roll.total} against {number}. {words}", "E10.5", "C7.7")
        else:
            return "none"
        inflict(play, victim, result, checks=play.game.battle)
        return result

    def _on_infantry(self, hex: Hex, drm: int) -> str:
        return self._column(hex).against_infantry(self.roll.total + drm)

    def _announce(self, victim: Counter, who: str, drm: int) -> str:
        result = self._on_infantry(victim.hex, drm)
        self.play.answer.setdefault("blast", {}).setdefault(victim.name, result)
        attack = f"{self._column(victim.hex).firepower} FP{f' at {drm:+}' if drm else ''}"
        self.play.announce(f"{who}: {attack}. {'No effect.' if result == 'none' else f'Take a {result}.'}", "E10.5")
        return result
