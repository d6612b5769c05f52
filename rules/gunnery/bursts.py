"""A vehicle's MG, or a gun's IFE, on the IFT (D3.5, C2.29)."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from rules.core.dice import Roll, merged
from rules.core.lines import Line
from rules.core.modifiers import Modifier
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.sides import enemy_of
from rules.core.text import bold, code, halves, series
from rules.engine.command import Answer
from rules.engine.play import Play
from rules.firing.breakdown import Mishap
from rules.firing.discharge import Discharge
from rules.firing.limits import pinned
from rules.gunnery.acquisition import after_mg_fire, lose_acquisition
from rules.gunnery.arcs import Traverse
from rules.gunnery.cases import exposure, hampered, hindrances
from rules.gunnery.harm import Struck, as_tem, behind_armor, gunshield, has_exposed, strike_all, tell
from rules.gunnery.line_of_fire import LineOfFire, Victim, is_moving, is_moving_target, under_way
from rules.gunnery.order import Order
from rules.gunnery.readings import Reading, effect_chances
from rules.gunnery.telling import column_of, listed
from rules.gunnery.walls import hull_down
from rules.morale.snipers import tell_of_sniper
from rules.units.counters import Crewed, Gun, Infantry, Target, Vehicle, is_armored
from rules.units.markers import Mount

NORMAL_RANGE: dict[Mount, int] = {"bmg": 8, "aamg": 8, "cmg": 12, "ma": 16}  # That of the MA is for its IFE.


def halvings(line: LineOfFire, firer: Crewed) -> list[str]:
    """Why all its firepower is halved, once for each."""
    game = line.game
    reasons = (
        (line.bounding_first_fire, "Bounding First Fire"),
        (game.phase == "AFPh", "the AFPh"),
        (under_way(firer), "not being stopped"),
        (pinned(game, firer), "being pinned"),
    )
    return [why for applies, why in reasons if applies]


def bmg_is_masked(line: LineOfFire, firer: Crewed) -> bool:
    """D4.223: it is hull down in that direction."""
    return isinstance(firer, Vehicle) and line.range > 0 and hull_down(line.game, firer, line.named or line.hex)


@dataclass(frozen=True)
class Burst:
    line: LineOfFire
    firer: Crewed
    weapons: tuple[Mount, ...]  # The MA stands for its IFE.
    order: Order

    @cached_property
    def traverse(self) -> Traverse:
        return Traverse.towards(self.line.game, self.firer, self.weapons, self.line.bearing)

    @cached_property
    def discharges(self) -> list[Discharge]:
        slowed = isinstance(self.firer, Gun) and self.traverse.turns and self.firer.figures.turret == "NT"
        return [
            self.order.discharge(self.line.game, self.firer, weapon, None, rof_lost=(weapon == "ma") + slowed)
            for weapon in self.weapons
        ]

    @property
    def name(self) -> str:
        return series("IFE" if weapon == "ma" else weapon.upper() for weapon in self.weapons)

    @cached_property
    def victims(self) -> list[Victim]:
        """The first is the one that the answer is about, unless it is hidden and was not named."""
        line = self.line
        soft = (v for v in line.victims() if not is_armored(v) or (isinstance(v, Vehicle) and has_exposed(line, v)))
        return sorted(soft, key=lambda victim: victim.hidden and victim is not line.named)

    @property
    def first(self) -> Victim | None:
        return next((victim for victim in self.victims if not victim.hidden or victim is self.line.named), None)

    def firepower(self, victim: Victim | None) -> tuple[float, list[str]]:
        """The total, and each step of the sum in words."""
        line, fp, steps = self.line, 0.0, []
        for weapon in self.weapons:
            far, printed = line.range > NORMAL_RANGE[weapon], self.firer.figures.firepower(weapon)
            fp += printed / (2 if far else 1)
            steps.append(
                f"{'IFE' if weapon == 'ma' else weapon.upper()} {printed}{' halved for long range' if far else ''}"
            )
        ground, point = line.game.ground, line.game.map.point
        if line.range == 0 or (
            line.range == 1 and ground.level(point(line.hex)) - ground.level(point(self.firer.hex)) < 2
        ):
            fp *= 2 if line.range else 3
            steps.append("doubled at Point Blank" if line.range else "tripled in its own hex")
        unseen = victim.hidden if victim else enemy_of(self.firer.side) in line.game.has_hidden
        halved = [*halvings(line, self.firer), *(["a target not in view"] if unseen else [])]
        return fp / 2 ** len(halved), steps + [f"halved for {why}" for why in halved]

    def reading(self, victim: Victim | None) -> Reading:
        line, tem = self.line, self.line.tem(victim)
        modifiers = [*self.traverse.case_a, *hampered(line), *as_tem(tem), *hindrances(line, victim, cases=False)]
        if isinstance(victim, Infantry):
            modifiers += exposure(line, victim, cases=False)
        moving = victim and ((line.first_fire and is_moving(victim)) or is_moving_target(victim))
        if moving and "bmg" in self.weapons and self.firer.figures.known.fixed_bmg:
            modifiers.append(Modifier(+1, "fixed BMG", "D1.81"))
        if isinstance(victim, Gun) and (shield := gunshield(line, victim, tem.value)):
            modifiers.append(Modifier(shield, "gunshield", "C11.5"))
        return Reading("infantry", self.firepower(victim)[0], (*modifiers, *self.order.own_drm))

    def struck(self, victim: Victim) -> Struck:
        reading = self.reading(victim)
        aboard = reading if isinstance(victim, Vehicle) else None
        if is_armored(victim):
            return Struck(victim, behind_armor(reading), aboard)
        return Struck(victim, reading._replace(table="vehicle-line") if isinstance(victim, Target) else reading, aboard)

    @property
    def first_reading(self) -> Reading:
        return self.struck(self.first).reading if self.first else self.reading(None)

    def refusals(self) -> Iterator[Refusal]:
        line, firer, order = self.line, self.firer, self.order
        if order.ammo or order.area or order.immobilize or order.intensive:
            yield impossible(f"The {self.name} fires on the IFT, with no ammo, area, intensive or immobilize.", "D3.5")
            return
        if "ma" in self.weapons and not firer.figures.ife:
            yield impossible(f"The MA of {firer} has no IFE.", "C2.29")
            return
        firer.figures.need("turret")
        yield from dict.fromkeys(refusal for each in self.discharges for refusal in each.refusals())
        yield from line.refusals()
        yield from self.traverse.refusals()
        for weapon in self.weapons:
            yield from line.out_of_turn(weapon)
            if line.range > 2 * NORMAL_RANGE[weapon]:
                yield forbidden(
                    f"The {weapon.upper()} reaches {2 * NORMAL_RANGE[weapon]} hexes, and that is {line.range}.", "A7.22"
                )
        if "bmg" in self.weapons and bmg_is_masked(line, firer):
            yield forbidden(f"{firer} is hull down that way, so its BMG cannot fire.", "D4.223")
        yield from self._should_have_grouped()
        if line.named and line.named not in self.victims:
            yield impossible(
                f"The {self.name} cannot harm the armor of {line.named}, and nobody in it is exposed.", "D3.54"
            )
        elif not self.first_reading.column:
            yield forbidden(f"That is {halves(self.first_reading.fp)} FP, and the IFT takes 1.", "A7.3")
        self._need_figures()

    def _should_have_grouped(self) -> Iterator[Refusal]:
        line, did = self.line, self.firer.activity
        for shot in did.shots if "ma" not in self.weapons else ():
            together = (shot.phase, shot.at, shot.mp_spent) == (line.game.phase, line.hex, did.mp_spent)
            same_moment = (
                not (line.first_fire and isinstance(line.named, Vehicle))
                or shot.seen_mp == line.named.activity.mp_spent
            )
            if (
                together
                and same_moment
                and shot.weapon not in ("ma", *self.weapons)
                and self.weapons != (self.firer.figures.ma,)
            ):
                text = f"Its {shot.weapon.upper()} has fired at {line.hex}, and MG fire at one target together."
                yield forbidden(f"{text} Next time use {code('weapon:mg')}.", "A7.55")
                return

    def _need_figures(self) -> None:
        for victim in self.victims:
            self.line.need_figures(victim)
            self.struck(victim)

    def chances(self) -> dict[str, Fraction]:
        felt = self.struck(self.first).felt if self.first else str
        chances = merged((felt(result), chance) for result, chance in effect_chances(self.first_reading).items())
        return self.traverse.allowing_for_bog(chances)

    def explain(self) -> Answer:
        line, reading = self.line, self.first_reading
        lines = [
            Line(f"{self.firer} would fire its {self.name} at {line.target}, at range {line.range}.", ("D3.5",)),
            Line(
                f"{self._sum} It attacks on {bold(column_of(reading))} FP, with a DRM of {bold(f'{reading.drm:+}')}.",
                ("A7.3",),
            ),
            *listed(reading.modifiers),
            *self.traverse.explained(),
        ]
        fp = int(reading.fp) if reading.fp == int(reading.fp) else reading.fp
        return Answer(lines, {"range": line.range, "drm": reading.drm, "fp": fp, "column": column_of(reading)})

    @property
    def _sum(self) -> str:
        fp, steps = self.firepower(self.first)
        return f"Firepower {halves(fp)}: {', '.join(steps)}."

    def resolve(self, play: Play) -> None:
        line, firer, reading = self.line, self.firer, self.first_reading
        self._need_figures()
        play.answer |= {"effect": "none", "column": column_of(reading)}
        if not self.traverse.gets_round(play):
            return
        roll = play.dice(firer)("IFT", 2)
        self.discharges[0].goes_off(play, roll)
        self.traverse.make(play)
        if line.named:
            play.reveal(line.named)
        play.announce(
            f"{firer} fires its {self.name} at {line.target}, at range {line.range}. {self._sum} {roll}.", "D3.5"
        )
        tell_of_sniper(play, roll, firer.side)
        if not self.first:
            play.answer["effect"] = reading.result(roll, play.dice(firer))
            tell(play, f"Any Infantry in {line.hex}", [], reading, roll, play.answer["effect"])
        results = strike_all(play, line, [self.struck(victim) for victim in self.victims], roll)
        if self.first:
            play.answer["effect"] = results[self.first.serial]
        if "ma" in self.weapons:
            lose_acquisition(play, firer)
        else:
            after_mg_fire(play, firer, line.hex, coaxial="cmg" in self.weapons)
        self._take_toll(play, roll)

    def _take_toll(self, play: Play, roll: Roll) -> None:
        """A9.71: of several that reach their B#, Random Selection says which suffer."""
        at_risk = [each for each in self.discharges if each.numbers.result(roll.total) != "none"]
        if len(at_risk) > 1:
            rolled = [(each, play.dice(self.firer)("Random Selection", 1)) for each in at_risk]
            play.announce(f"Random Selection: {series(f'{each.weapon.upper()} {dr}' for each, dr in rolled)}.", "A9.71")
            at_risk = [each for each, dr in rolled if dr.total == max(other.total for _, other in rolled)]
        play.answer |= {"result": at_risk[0].numbers.result(roll.total) if at_risk else "none", "rof": False}
        for each in self.discharges:
            result: Mishap = each.numbers.result(roll.total) if each in at_risk else "none"
            shot = self.line.noted_in(each.shot(roll, result))
            each.take_toll(play, roll, result, self.traverse.noted_in(shot) if each is self.discharges[0] else shot)
            if each.rof:
                each.tell_of_rof(play, shot.kept_rof)
                play.answer["rof"] = shot.kept_rof
