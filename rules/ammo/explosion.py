"""E10.5: a burning supply explodes, as a Goliath does."""

from rules.board.layout import OFF, Hex
from rules.combat.damage import inflict, select, verdict
from rules.combat.tables import Column, Result, column_for, soft_kill, to_kill, unlikely_kill
from rules.core.dice import Dice, Roll
from rules.core.sides import BYSTANDER
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.views import view
from rules.units.counters import Counter
from rules.wrecks.cover import tem

IN_THE_HEX, NEXT_DOOR = column_for(36), column_for(16)
DC_TO_KILL = 17  # at the rear, before armor
EXPOSED_CREW_DRM = 2


def explode_all(play: Play) -> None:
    """Every supply that has burned, and then each that those set off."""
    while play.blasts:
        supply = play.blasts.pop(0)
        rules = ("E10.5", *["E10.6"] * (supply.kind == "dump"))
        if supply.hex == OFF:
            play.say(f"{supply} burns and blows up, off board.", *rules)
        else:
            roll = play.dice(supply)("explosion", 2)
            play.say(f"{supply} burns and blows up in {supply.hex}, leaving no wreck. Effects {roll}.", *rules)
            Blast(play, supply.hex, roll, play.dice(supply)).strike()


def _hatches_open(afv: Counter) -> bool:
    """An earlier blast of the same chain may have shocked it, and so shut them (D5.33)."""
    return bool(afv.has("ce")) and not afv.has("shocked")


class Blast:
    def __init__(self, play: Play, centre: Hex, roll: Roll, dice: Dice) -> None:
        self.play, self.centre, self.roll, self.dice = play, centre, roll, dice
        self.hexes = [centre, *play.game.map.around(centre)]
        for counter in self._in_the_way(play.game):
            play.reveal(counter)
        self.before = view(play.game, BYSTANDER)  # TEM is taken as it stood

    def strike(self) -> None:
        victims = self._in_the_way(self.before)
        spared = self._spared(victims)
        for victim in victims:
            if victim.kind == "infantry":
                self._announce(victim, str(victim), tem(self.before, victim, self.centre).drm)
                continue
            result = self._attack(victim) if victim.id not in spared else "none"
            if _hatches_open(victim) and result not in ("burn", "eliminated", "shocked"):
                self._announce(victim, f"The exposed crew of {victim}", EXPOSED_CREW_DRM)
        by_hex = {hex: self._on_infantry(hex, tem(self.before, hex, self.centre).drm) for hex in self.hexes}
        self.play.answer.setdefault("blast", {})
        self.play.answer.setdefault("hexes", by_hex)
        results = ", ".join(f"{hex} {result}" for hex, result in by_hex.items())
        self.play.say(f"For Infantry that I was not told of: {results}.", "E10.5")

    def _in_the_way(self, game: Game) -> list[Counter]:
        """In the order they were placed. Passengers share their vehicle's fate, and wrecks are left alone."""
        near = [c for hex in self.hexes for c in game.at(hex, "vehicle", "infantry", "dump") if not c.holder]
        safe = [c.id for c in near if c.armored and c.hex != self.centre and not _hatches_open(c)]
        return sorted((counter for counter in near if counter.id not in safe), key=lambda counter: counter.order)

    def _column(self, hex: Hex) -> Column:
        return IN_THE_HEX if hex == self.centre else NEXT_DOOR

    def _on_vehicle_line(self, victim: Counter) -> bool:
        if victim.kind == "infantry":
            return False
        return not victim.armored or (victim.hex == self.centre and victim.figures.rear_af is None)

    def _final(self, victim: Counter) -> int:
        return self.roll.total + tem(self.before, victim, self.centre).drm

    def _spared(self, victims: list[Counter]) -> set[str]:
        """Those past the number of vehicles that one roll can affect in a hex."""
        spared = set()
        for hex in self.hexes:
            column = self._column(hex)
            soft = [victim for victim in victims if victim.hex == hex and self._on_vehicle_line(victim)]
            if soft and self._final(soft[0]) <= column.vehicle_line:
                chosen = select(self.play, soft, column.most_vehicles, self.dice)
                spared |= {victim.id for victim in soft if victim not in chosen}
        return spared

    def _attack(self, victim: Counter) -> Result:
        play, roll, column = self.play, self.roll, self._column(victim.hex)
        if self._on_vehicle_line(victim):
            final = self._final(victim)
            result, unlikely = unlikely_kill(soft_kill(final, column.vehicle_line), roll, self.dice)
            numbers = f"{column.firepower} FP, {final} against {column.vehicle_line}"
            play.say(f"{victim}: {numbers}. {verdict(result, unlikely)}", "E10.5", "A7.308")
        elif victim.hex == self.centre:
            number = DC_TO_KILL - (victim.figures.rear_af or 0)
            result = to_kill(victim, roll.total, number, "dc", turret=roll.hits_turret)
            words = "A dud." if roll.total == 12 else verdict(result)
            play.say(f"{victim}: as a DC at its rear, {roll.total} against {number}. {words}", "E10.5", "C7.7")
        else:
            return "none"
        inflict(play, victim, result)
        return result

    def _on_infantry(self, hex: Hex, drm: int) -> str:
        return self._column(hex).against_infantry(self.roll.total + drm)

    def _announce(self, victim: Counter, who: str, drm: int) -> None:
        result = self._on_infantry(victim.hex, drm)
        self.play.answer.setdefault("blast", {}).setdefault(victim.name, result)
        attack = f"{self._column(victim.hex).firepower} FP{f' at {drm:+}' if drm else ''}"
        self.play.say(f"{who}: {attack}. {'No effect.' if result == 'none' else f'Take a {result}.'}", "E10.5")
