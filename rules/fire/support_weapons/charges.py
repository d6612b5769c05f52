"""The blast of a Demolition Charge, and throwing one (A23, C7.346)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Literal

import msgspec

from rules.core.dice import Dice, Roll, chances_of, merged
from rules.core.lines import Line
from rules.core.modifiers import Modifier, in_brackets, total
from rules.core.refusal import Refusal, forbidden, not_built
from rules.core.roll_kinds import RollKind
from rules.core.sides import enemy_of
from rules.core.text import bold, code
from rules.damage.fire_attack import Victim
from rules.damage.tables import ToKillNumber, aerial_af, column_for
from rules.engine.command import Answer
from rules.engine.drm import gather
from rules.engine.events import Fired
from rules.engine.play import Play
from rules.engine.telling import became, checked, close_shot
from rules.fire.effects.harm import has_exposed
from rules.fire.effects.kill import facing_of
from rules.fire.effects.telling import shot_along
from rules.fire.effects.terrain_damage import could_be_damaged
from rules.fire.firer.limits import not_its_phase
from rules.fire.firer.usage import cannot_use, is_advancing_fire, record_infantry_shot
from rules.fire.line.arcs import FACINGS
from rules.fire.line.fire_options import FireOptions
from rules.fire.line.line_of_fire import LineOfFire
from rules.fire.ordnance.explaining import listed
from rules.fire.ordnance.hit_drm import armor_factors
from rules.fire.support_weapons.attack import Afv, CloseAttack, KillAttempt, named_afv
from rules.fire.support_weapons.drm import DC_DRM, DC_FIRERS_DRM, DC_POSITION_DRM, DC_THROWER_DRM, ChargeContext
from rules.fire.support_weapons.handling import cannot_handle, is_beside_the_pillbox, is_within_a_throw, x_number
from rules.fortifications.occupancy import wire_under
from rules.sight.concealment import Case, lose_concealment
from rules.units.activity import InfantryShotRecord
from rules.units.counters import Infantry, Vehicle, VehicleOrWreck, Weapon
from rules.units.figures import Facing
from rules.units.markers import Marker
from rules.units.places import footing

FP, BASIC_TK = 30, 16
SAFE_HEIGHT = 2  # From this many levels above, the thrower is out of the blast (A23.6).
Position = Literal["optimal", "good", "poor", "wide"]
# Each position has the highest Final DR that gives it, and its words.
POSITIONS: dict[Position, tuple[int, str]] = {
    "optimal": (5, "It lies on the thinnest armor"),
    "good": (8, "It is well placed"),
    "poor": (11, "It can harm only those who are exposed"),
    "wide": (99, "It falls wide, and has half its FP against any others there"),
}
ROLLS = [Roll("", (coloured, white)) for coloured in range(1, 7) for white in range(1, 7)]


def _aerial_af_of(afv: Afv) -> int:
    worst = min(armor_factors([*afv.figures.hull_af, *afv.figures.turret_af]))
    return aerial_af(worst)


def facings_shown(line: LineOfFire) -> tuple[Facing, Facing]:
    """The sides of its hull and turret that a named AFV shows to a DC, which in its own hex are the rear (A23.5)."""
    if not (afv := named_afv(line)) or not line.range:
        return "rear", "rear"
    turreted = afv.figures.turret != "NT"
    return facing_of(line.game, afv, line.firer.hex), facing_of(line.game, afv, line.firer.hex, turret=turreted)


def not_in_its_own_location(line: LineOfFire, user: Infantry) -> Iterator[Refusal]:
    """Refuses a DC in its user's own Location, and any DC from on top of wire."""
    if wire := wire_under(line.game, user):
        yield forbidden(f"{user} is on {wire}, so it cannot use a DC.", "B26.45")
    in_bypass = isinstance(line.named, VehicleOrWreck) and line.named.bypass
    if line.location == user.location and not (in_bypass or user.nation == "japanese"):
        yield forbidden(f"In its own Location, {user} uses a DC only on a vehicle in Bypass.", "A23.61")


@dataclass(frozen=True)
class Blast:
    """A DC as it goes off in its target's Location."""

    context: ChargeContext
    fails_on: int
    facings: tuple[Facing, Facing]

    @property
    def line(self) -> LineOfFire:
        return self.context.line

    @cached_property
    def afv(self) -> Afv | None:
        return named_afv(self.line)

    @cached_property
    def attack(self) -> CloseAttack:
        return CloseAttack(
            self.context, DC_DRM, FP, charge="thrown" if self.context.thrown else "placed", encircles=True
        )

    @cached_property
    def position_drm(self) -> list[Modifier]:
        return gather(DC_POSITION_DRM, replace(self.context, kind=RollKind.DC_POSITION, facing=self.facings[0]))

    def _position(self, roll: Roll) -> Position:
        return next(name for name, (most, _) in POSITIONS.items() if roll.total + total(self.position_drm) <= most)

    def _kill_attempt(self, position: Position, *, turret: bool) -> KillAttempt | None:
        if not (afv := self.afv) or position not in ("optimal", "good"):
            return None
        facing = self.facings[turret]
        armor = (afv.figures.turret_af if turret else afv.figures.hull_af)[FACINGS.index(facing)]
        if armor == "none":
            number = column_for(FP).vehicle_line
            return KillAttempt(afv, ToKillNumber.on(afv, "dc", number, turret=turret, soft=True), "with no armor")
        armor, where = (_aerial_af_of(afv), "Aerial") if position == "optimal" else (armor, facing)
        rear = facing == "rear"  # C7.21
        how = f"{BASIC_TK} basic,{' +1 from the rear,' if rear else ''} -{armor} {where} armor"
        return KillAttempt(afv, ToKillNumber.on(afv, "dc", BASIC_TK + rear - armor, turret=turret), how)

    def need_figures(self) -> None:
        self.attack.need_figures()
        if self.afv:
            self.afv.figures.need("hull_af", "turret_af", "turret")

    def chances(self) -> dict[str, Fraction]:
        if self.afv:
            live = [roll for roll in ROLLS if roll.total < self.fails_on]
            places = merged(((self._position(roll), roll.hits_turret), Fraction(1, 36)) for roll in ROLLS)
            attempts = [
                (self._kill_attempt(position, turret=turret), each) for (position, turret), each in places.items()
            ]
            harm = [(kill.effect(roll), each / 36) for kill, each in attempts if kill for roll in live]
            return merged([*harm, ("none", 1 - sum((chance for _, chance in harm), Fraction()))])
        return chances_of(self._effect)

    def _effect(self, dice: Dice) -> str:
        roll = dice(RollKind.IFT, 2)
        return self.attack.effect(roll, dice) if roll.total < self.fails_on else "none"

    def explain(self, opening: Line) -> Answer:
        lines, data = [opening], self.attack.figures
        if kill := self._kill_attempt("good", turret=False):
            drm = total(self.position_drm)
            data |= {"drm": drm, "kill": kill.to_kill.number, "facing": self.facings[0]}
            lines += [
                Line(f"Its Position DR has a DRM of {bold(f'{drm:+}')}, and must come to 8 or less.", ("C7.346",)),
                *listed(self.position_drm),
                Line(f"To Kill on the hull {bold(data['kill'])} ({kill.sum}).", ("A23.5",)),
                Line(f"On 5 or less it meets only the Aerial AF of {_aerial_af_of(kill.afv)}.", ("C7.12",)),
            ]
        if self.attack.first or not self.afv:
            lines += self.attack.explained("It attacks the others there" if self.afv else "It attacks")
        return Answer([*lines, Line(f"On {self.fails_on} or more it is a dud.", ("A23.4",))], data)

    def resolve(self, play: Play, charge: Weapon, opening: str, rule: str) -> bool:
        """Sets the DC off, and takes it off the table. Returns False if it is a dud."""
        line, dice = self.line, play.dice(charge)
        if named := self.afv or line.named:
            play.reveal(named)
        shot = shot_along(play, line, self.context.actors, self.afv or self.attack.first, "DC", self.chances)
        play.announce(opening, rule, outcome=shot)
        play.remove(charge)
        play.answer |= {"result": "none", "benefit": False, "fired": True, "rof": False, "effect": "none"}
        position, turret = self._roll_for_position(play, self.afv, dice) if self.afv else ("good", False)
        attack = replace(self.attack, fp=FP / 2) if position == "wide" else self.attack
        play.answer["column"] = attack.figures["column"]
        if not self._could_harm(position):
            play.announce(f"The blast finds nothing in {line.location} that it could harm.", "A23.1")
            close_shot(play, "none")
            return True
        kill = self._kill_attempt(position, turret=turret)
        roll = dice(RollKind.TO_KILL if kill else RollKind.IFT, 2)
        if roll.total >= self.fails_on:
            play.answer["result"] = "disabled"
            play.announce(f"{roll}: {charge} is a dud, and is lost.", "A23.4", outcome=became(charge, "dc-dud"))
            close_shot(play, "none")
            return False
        if not kill:
            play.announce(f"Effect: {roll}.", "A23.1", kind="sum")
        effect = play.answer["effect"] = attack.strike(play, roll, dice, kill, crew=position != "wide")
        close_shot(play, effect)
        attack.leave_residual(play, roll, gather(DC_FIRERS_DRM, self.context))
        return True

    def _roll_for_position(self, play: Play, afv: Afv, dice: Dice) -> tuple[Position, bool]:
        """Rolls the DC Position DR, whose dice also say whether the DC lies on the turret."""
        roll, drm = dice(RollKind.DC_POSITION, 2), total(self.position_drm)
        position = self._position(roll)
        where = f", on the {'turret' if roll.hits_turret else 'hull'}" if position in ("optimal", "good") else ""
        text = f"DC Position: {roll.modified(drm)}{in_brackets(self.position_drm)}. {POSITIONS[position][1]}{where}."
        check = checked(RollKind.DC_POSITION, afv, roll, POSITIONS["good"][0] - drm, position)
        play.announce(text, "C7.346", outcome=check)
        return position, roll.hits_turret

    def _could_harm(self, position: Position) -> bool:
        """Whether the blast's DR could do anything. Where a counter could be hidden, it is always rolled."""
        line, afv = self.line, self.afv
        unseen = enemy_of(line.firer.side) in line.game.has_hidden
        if self.attack.victims or unseen or any(each.hidden for each in line.game.stack(line.location)):
            return True
        if not afv:
            return could_be_damaged(line.game, line.hex)
        exposed = isinstance(afv, Vehicle) and has_exposed(line, afv)
        return position in ("optimal", "good") or (position == "poor" and exposed)


@dataclass(frozen=True)
class ThrownCharge:
    line: LineOfFire
    weapon: Weapon
    user: Infantry
    order: FireOptions

    @cached_property
    def blast(self) -> Blast:
        line, game, user = self.line, self.line.game, self.user
        context = ChargeContext(
            RollKind.IFT,
            game,
            [user],
            line=line,
            own_drm=self.order.drm,
            thrown=True,
            hurried=is_advancing_fire(game, user),
            winded=bool(user.has(Marker.CX)),
            height=-line.rise,
        )
        return Blast(context, x_number(game, self.weapon, user), facings_shown(line))

    def _at_the_thrower(self, line: LineOfFire) -> CloseAttack:
        """The attack on all in the thrower's Location. It comes from the target's, and so may meet a wall."""
        game, user = line.game, self.user
        foes = (each for each in line.public.at(line.location, Infantry) if each.side != user.side)
        where = {**footing(line.location), "side": enemy_of(user.side)}
        back = _Backwards(game, next(foes, msgspec.structs.replace(self.weapon, **where)), user)
        context = replace(self.blast.context, game=game, line=back, at_the_thrower=True)
        return CloseAttack(context, DC_THROWER_DRM, FP, friends_too=True)

    def refusals(self) -> Iterator[Refusal]:
        line, game, weapon, user = self.line, self.line.game, self.weapon, self.user
        if unusable := list(self.order.has_no_use_but("A DC", "drm", "vehicle")):
            yield from unusable
            return
        if user.holder:
            instead = f"Roll its attacks with {code('ift')} or {code('tokill')}."
            yield not_built("a DC that is thrown from a vehicle", instead, "A23.6")
            return
        yield from not_its_phase(game, weapon)
        yield from cannot_use(game, user, [weapon.serial])
        yield from cannot_handle(weapon, user, "A23.6")
        fired_in_the_mph = any(each.phase == "MPh" for each in user.activity.volleys)
        if user.has(Marker.FIRST_FIRE) or (user.has(Marker.FINAL_FIRE) and fired_in_the_mph):
            yield forbidden(f"{user} has used its First Fire, so it may not throw a DC.", "A23.63")
        yield from not_in_its_own_location(line, user)
        if line.location != user.location and not (is_within_a_throw(line) or is_beside_the_pillbox(line)):
            yield forbidden(f"A DC is thrown only into an ADJACENT Location, and {line.location} is not.", "A23.6")
            return
        if line.rise > 0:
            yield forbidden(f"A DC cannot be thrown up a level, as to {line.location}.", "A23.6")
        yield from line.refusals()
        self._need_figures()

    def _need_figures(self) -> None:
        self.blast.need_figures()
        self._at_the_thrower(self.line).need_figures()

    def chances(self) -> dict[str, Fraction]:
        return self.blast.chances()

    @property
    def harms_the_thrower(self) -> bool:
        return self.line.rise > -SAFE_HEIGHT

    def explain(self) -> Answer:
        answer = self.blast.explain(Line(f"{self.user} would throw {self.weapon} at {self.line.target}.", ("A23.6",)))
        own = self._at_the_thrower(self.line).explained(f"A second DR attacks {self.user} and all with it")
        return Answer([*answer.lines, *(own if self.harms_the_thrower else ())], answer.data)

    def resolve(self, play: Play) -> None:
        line, weapon = self.line, self.weapon
        self._need_figures()
        user = play.record(lose_concealment(play, self.user, Case.B), used_ft_or_dc=True)
        record_infantry_shot(play, user, InfantryShotRecord(play.game.phase, (weapon.serial,), line.hex, line.moment))
        play.emit(Fired(user))
        went_off = self.blast.resolve(play, weapon, f"{user} throws {weapon} at {line.target}.", "A23.6")
        if went_off and self.harms_the_thrower and user in play:
            dice = play.dice(user)
            roll = dice(RollKind.IFT, 2)
            text = f"The blast comes back on {user.location}: {roll}."
            play.announce(text, "A23.6", outcome=became(user, "own-blast", str(roll.total)))
            self._at_the_thrower(LineOfFire(play.game, play[user], line.location)).strike(play, roll, dice)


class _Backwards(LineOfFire):
    """The line from a Thrown DC to its thrower. It strikes those who stand still too, and "?" are no help."""

    @property
    def first_fire(self) -> bool:
        return False

    def is_unseen(self, victim: Victim | None) -> bool:
        return False
