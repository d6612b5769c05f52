"""A FFE as it falls: each hex of its Blast Area takes a DR of its own (C1.5, C1.71)."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from rules.artillery.drm import Shelling, firepower, full_firepower, size_bonus
from rules.artillery.observing import Observation
from rules.blazes.flames import clear_flames, set_flame
from rules.board.layout import Hex
from rules.board.location import Location
from rules.board.terrain import OPEN_GROUND
from rules.core.dice import Roll, select_at_random
from rules.core.lists import only_if
from rules.core.outcomes import ShotOutcome
from rules.core.roll_kinds import RollKind
from rules.core.sides import sides_of
from rules.core.text import bold, series, some
from rules.damage.fire_attack import Victim
from rules.damage.ift import Effect, IftAttack, effect_chances
from rules.damage.ift_targets import IftTarget, put_passengers_under_dm, strike_all, tell
from rules.damage.tables import column_for
from rules.damage.weapon_loss import WeaponAtRisk, loose_weapons_at_risk
from rules.engine.battlefield import SmokeCounter
from rules.engine.blasts import FFE_2, FFE_C, battery_of, blast_of
from rules.engine.events import GroundChanged
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.steps import Step
from rules.engine.telling import became, close_shot, with_chances
from rules.fire.effects.demolition import cave_in_pillbox, churn_up
from rules.fire.effects.terrain_damage import TerrainDamage, could_be_damaged, effect_of_rubble, wp_kindles_on
from rules.fire.ordnance.smoke_rounds import burn_with_wp
from rules.fortifications.obstacles import in_view
from rules.fortifications.types import ENTRENCHMENTS, MINEFIELDS
from rules.morale.results import select
from rules.units.counters import Artillery, Battery, Fortification, Gun, Infantry, Unit, Vehicle, Weapon
from rules.units.records import Mission
from rules.units.serial import LastingSerial, Serial

MISSIONS: dict[Mission, str] = {"he": "HE", "harass": "Harassing Fire", "smoke": "smoke", "wp": "WP"}
CRITICAL, CRATERS_FROM = 2, 150
_CRATERED = (OPEN_GROUND.name, "orchard", "brush", "grain", "shellhole")  # B2.1


def fall(play: Play, ffe: Artillery, *, first: bool) -> None:
    """Lets a new FFE fall and become a FFE:2, or a FFE:2 fall and become a FFE:C."""
    game = play.game
    battery, hexes = battery_of(game, ffe), blast_of(game, ffe)
    seen = Observation(game, battery)
    known = (each.hex for each in seen.enemies if each.hex in hexes and seen.knows(each, through_smoke=True))
    seen_enemy = tuple(dict.fromkeys(known))
    play.change(ffe, type=FFE_2 if first else FFE_C, fell_when=game.clock, seen_enemy=seen_enemy)
    play.answer.setdefault("effects", {})
    where = (
        f"on {ffe.hex} and around it" if ffe.hex in hexes else f"off the map, and reaches {some(hexes) or 'nothing'}"
    )
    shells = ffe.mission in ("he", "harass")
    column = column_for(full_firepower(battery) / (3 if ffe.mission == "harass" else 1)).firepower
    how = f"{MISSIONS[ffe.mission]}{f', at {column} FP' if shells else ''}"
    play.announce(f"{battery} {bold('Fires for Effect')} {where}: {how}.", "C1.5" if ffe.mission == "he" else "C1.7")
    if not shells:
        _lay_smoke(play, ffe, hexes)
    if ffe.mission != "smoke":
        play.then(*(ShellHex(battery.serial, ffe.mission, hex) for hex in hexes))


def too_foul_for_smoke(game: Game) -> bool:
    return game.wind == "heavy" or game.conditions == "mud"


def _lay_smoke(play: Play, ffe: Artillery, hexes: Sequence[Hex]) -> None:
    game, wp = play.game, ffe.mission == "wp"
    dry = [hex for hex in hexes if game.terrain_at(hex).name not in ("water", "marsh") and not too_foul_for_smoke(game)]
    if counters := [SmokeCounter(hex, ffe.side, wp, dispersed=game.phase != "PFPh") for hex in dry]:
        play.set(smoke=(*game.smoke, *counters))
        what = f"{'Dispersed ' if counters[0].dispersed else ''}{MISSIONS[ffe.mission]}"
        play.announce(f"It fills {some(dry)} with {what}: Hindrance +{counters[0].hindrance}.", "C1.71")


class ShellHex(Step, frozen=True):
    name = "shell-hex"
    battery: LastingSerial
    mission: Mission
    hex: Hex

    def resolve(self, play: Play) -> None:
        if isinstance(battery := play.game.counters.get(self.battery), Battery):
            Salvo(play, battery, self.mission, self.hex).resolve()


class Salvo:
    """One DR of a FFE in one hex. Against those who are `entering`, it touches nothing else there (C1.51)."""

    def __init__(
        self, play: Play, battery: Battery, mission: Mission, hex: Hex, entering: Collection[Serial] = ()
    ) -> None:
        self.play, self.battery, self.mission, self.hex, self.entering = play, battery, mission, hex, entering
        game = play.game
        self.lines = {each: Shelling(game, each, battery, mission, entering) for each in game.locations_in(hex)}
        self.victims = sorted((each for line in self.lines.values() for each in line.victims()), key=_serial)
        self.fp, self.dice = firepower(game, battery, mission, hex), play.dice(battery)

    def resolve(self) -> None:
        if not (self.victims if self.entering else self._is_worth_a_roll()):
            return
        if self.mission == "wp":
            self._burn(self.dice(RollKind.FFE, 2))
            return
        for victim in self.victims:
            self.lines[victim.location].need_figures(victim)
        struck = [self.lines[each.location].struck(each) for each in self.victims]
        self._explode(struck, self.dice(RollKind.FFE, 2))

    def _is_worth_a_roll(self) -> bool:
        game, hex = self.play.game, self.hex
        if game.has_hidden or game.has_fortified or any(each.concealed for each in game.in_hex(hex)):
            return True
        if self.mission == "wp":
            there = (each for line in self.lines.values() if line.open_to_wp for each in game.stack(line.location))
            exposed = (each for each in there if isinstance(each, Unit) and not each.hidden)
            unsealed = (each for each in exposed if not (isinstance(each, Vehicle) and each.sealed))
            return any(unsealed) or bool(wp_kindles_on(game, hex))
        best = IftAttack("infantry", self.fp).on_infantry(self._on_the_ground(Roll("", (1, 1))))
        mined = self.mission == "he" and in_view(game, hex, *MINEFIELDS)
        fragile = could_be_damaged(game, hex) or self._could_crater or game.in_hex(hex, Weapon)
        return bool(self.victims or mined or (best.kind == "KIA" and fragile))

    # HE

    def _explode(self, struck: Sequence[IftTarget], roll: Roll) -> None:
        play, known = self.play, [each for each in struck if not each.victim.hidden]
        self._open(known, roll)
        on_the_ground, ground_floor = self._on_the_ground(roll), Location(self.hex)
        damage = TerrainDamage.by_shell(
            ground_floor, self.battery.side, on_the_ground, self.fp, full_fp=full_firepower(self.battery)
        )
        if not self.entering and damage.makes_rubble(play):
            self._report({each.serial: effect_of_rubble(play, each) for each in self.victims})
            return
        buried = [each for each in self.victims if each.in_pillbox]
        struck = self._with_critical_hit(struck) if roll.total == CRITICAL else struck
        self._tell_of_question_marks(roll)
        effects = strike_all(play, struck, roll, self.dice, loose=self._loose_weapons(roll))
        effects |= {each.serial: effect_of_rubble(play, each) for each in buried if each.serial not in effects}
        if known:
            close_shot(play, effects[known[0].victim.serial])
        self._report(effects)
        for victim in self.victims:
            put_passengers_under_dm(play, victim)
        if not self.entering:
            self._scar(damage, on_the_ground)

    def _loose_weapons(self, roll: Roll) -> list[WeaponAtRisk]:
        game, at_risk = self.play.game, []
        for location, line in () if self.entering else self.lines.items():
            if not line.out_of_reach:
                at_risk += loose_weapons_at_risk(game, game.at(location, Weapon), line.attack_on(None), roll)
        return at_risk

    def _open(self, known: Sequence[IftTarget], roll: Roll) -> None:
        """Tells the DR, in words that are the same whether or not anything is hidden in the hex."""
        critical = f", a {bold('Critical Hit')}" if roll.total == CRITICAL else ""
        rules = ["C1.51" if self.entering else "C1.5", *only_if(bool(critical), "C1.53")]
        text = f"The fire of {self.battery} catches those who move in {self.hex}" if self.entering else self.hex
        if not known:
            seen = self.entering or any(each.concealed for each in self.victims)
            unseen = self.entering and all(each.uses_hip for each in self.victims)
            about = self.victims if unseen else ()
            self.play.say(about, f"{text}: {roll}{critical}.", *rules, kind="result" if seen else "idle")
            return
        shot = ShotOutcome((self.battery.named,), self.battery.side, known[0].victim.named, self.hex, MISSIONS["he"])
        chances = {str(effect): each for effect, each in effect_chances(known[0].ift_attack).items()}
        self.play.announce(f"{text}: {roll}{critical}.", *rules, outcome=with_chances(shot, chances))

    def _tell_of_question_marks(self, roll: Roll) -> None:
        for location in dict.fromkeys(Location(self.hex, each.floor) for each in self.victims if each.concealed):
            line = Shelling(self.play.game, location, self.battery, self.mission, self.entering)
            movers = (each for each in self.victims if self.entering and isinstance(each, Infantry) and each.concealed)
            attack = line.attack_on(next(movers, None))  # How a "?" moves is no secret.
            tell(self.play, f'Any Infantry under the "?" in {location}', None, attack, roll, attack.on_infantry(roll))

    def _with_critical_hit(self, struck: Sequence[IftTarget]) -> list[IftTarget]:
        """The attacks once Random Selection has placed the Critical Hit (C3.74), less any in a fallen pillbox."""
        play = self.play
        for victim in (each for each in self.victims if each.uses_hip and self.victims[1:]):
            play.reveal(victim)  # The roll for it would give it away.
        chosen = [
            victim
            for location in self._hit_squarely(self.victims)
            for victim in select(play, [play[each] for each in self.victims if each.location == location], 1, self.dice)
        ]
        if not self.entering and (not chosen or any(each.in_pillbox for each in chosen)):
            cave_in_pillbox(play, self.hex, full_firepower(self.battery))
        serials = set(map(_serial, chosen))
        return [
            self.lines[each.victim.location].struck(each.victim, critical=True)
            if each.victim.serial in serials
            else each
            for each in struck
            if each.victim in play
        ]

    def _hit_squarely(self, victims: Sequence[Victim]) -> list[Location]:
        """The occupied Location in which a Critical Hit lands, or any that tie in the Random Selection (C3.74)."""
        occupied = [location for location in self.lines if any(each.location == location for each in victims)]
        selection = select_at_random(occupied, lambda _: self.dice)
        if selection.rolled:
            text = f"Random Selection: {selection.drs()}; so the Critical Hit is in {series(selection.chosen)}."
            self.play.announce(text, "C3.74", kind="idle")
        return selection.chosen

    def _report(self, effects: dict[int, Effect]) -> None:
        """Puts each effect in the answer, under the name of a Gun's crew too. No hidden enemy is named."""
        play, before = self.play, self.lines[Location(self.hex)].game
        for victim in self.victims:
            for each in (victim, before.holder_or_self(victim)) if isinstance(victim, Gun) else (victim,):
                now = play.last_seen(each.serial)
                if not now.hidden or now.side in sides_of(play.seats):
                    play.answer.setdefault("effects", {})[now.name] = str(effects.get(victim.serial, "none"))

    # The ground

    def _on_the_ground(self, roll: Roll) -> Roll:
        """The DR as terrain reads it, which is after the bonus of a very heavy shell (C.7)."""
        return replace(roll, faces=(roll.total - size_bonus(self.battery, self.fp),))

    @property
    def _could_crater(self) -> bool:
        game = self.play.game
        name = game.terrain_at(self.hex).name
        fresh = name != "shellhole" or in_view(game, self.hex, *ENTRENCHMENTS)
        return self.mission == "he" and self.battery.calibre >= CRATERS_FROM and name in _CRATERED and bool(fresh)

    def _scar(self, damage: TerrainDamage, roll: Roll) -> None:
        play, hex = self.play, self.hex
        if self.mission == "he":
            churn_up(play, hex, roll, self.fp)
        damage.tell_of_bridge(play)
        heavy = self.mission == "he" and self.battery.calibre >= CRATERS_FROM
        if not (heavy and damage.original.kind == "KIA" and play.game.terrain_at(hex).name in _CRATERED):
            damage.roll_for_flame(play)
            return
        clear_flames(play, hex)
        play.set(terrain=play.game.terrain | {hex: "shellhole"}, blazes=play.game.blazes - {hex})
        play.announce(f"An Original {damage.original} leaves {hex} full of {bold('shellholes')}.", "B2.1")
        for fort in (each for each in play.game.in_hex(hex, Fortification) if each.type in ENTRENCHMENTS):
            play.say(fort, f"That is the end of {fort}.", "B2.1", outcome=became(fort, "demolished"))
            play.remove(fort)
        play.emit(GroundChanged(hex))

    # WP

    def _burn(self, roll: Roll) -> None:
        """Applies WP, whose DR says only whether it is a Critical Hit, or sets a Flame (C3.76, A24.32)."""
        play, critical = self.play, roll.total == CRITICAL
        text = f"WP in {self.hex}: {roll}" + (f", a {bold('Critical Hit')}." if critical else ".")
        play.announce(text, "C3.76", kind="result" if critical else "idle")
        exposed = [each for each in self.victims if isinstance(each, Unit) and self.lines[each.location].open_to_wp]
        squarely = self._hit_squarely(exposed) if critical else []
        for line in (each for each in self.lines.values() if each.open_to_wp):
            burn_with_wp(play, line, line.cover, self.dice, critical=line.location in squarely, only=self.entering)
        if not self.entering and (number := wp_kindles_on(play.game, self.hex)) and roll.total >= number:
            set_flame(play, self.hex)
            outcome = became((), "flame", self.hex)
            play.announce(f"That DR sets a {bold('Flame')} in {self.hex}.", "A24.32", outcome=outcome)


def _serial(victim: Victim) -> Serial:
    return victim.serial
