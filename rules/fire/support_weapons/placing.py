"""Placing a Demolition Charge in the MPh, and setting it off in the AFPh (A23.3, A23.4)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from msgspec.structs import replace

from rules.board.location import Location
from rules.core.lines import Line
from rules.core.modifiers import Modifier
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.roll_kinds import RollKind
from rules.core.text import code, halves
from rules.damage.fire_attack import FireAttack, Victim
from rules.engine.command import Answer
from rules.engine.events import CounterEvent, LoadLeft
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.steps import Step
from rules.engine.telling import became
from rules.fire.line.fire_options import FireOptions
from rules.fire.line.line_of_fire import LineOfFire
from rules.fire.support_weapons.attack import named_afv
from rules.fire.support_weapons.charges import Blast, facings_shown, not_in_its_own_location
from rules.fire.support_weapons.drm import ChargeContext
from rules.fire.support_weapons.handling import cannot_handle, is_beside_the_pillbox, is_next_door, x_number
from rules.fire.support_weapons.spending import cannot_spend, spend
from rules.fortifications.occupancy import entrenchment_of
from rules.morale.checks import needs_paatc, passes_paatc
from rules.movement.infantry.footstep import Footstep
from rules.movement.infantry.sheltering import spot_of, steps_to
from rules.movement.portage import allotments
from rules.sight.concealment import Case, lose_concealment
from rules.units.activity import InfantryShotRecord
from rules.units.counters import Armed, Counter, Infantry, Vehicle, VehicleOrWreck, Weapon
from rules.units.markers import Marker
from rules.units.places import footing
from rules.units.records import Placement
from rules.units.serial import Serial


class PlacedLine(LineOfFire):
    """The attack of a Placed DC. It comes from where its placer stood, but meets no wall or hedge (A23.1)."""

    def __init__(self, game: Game, charge: Weapon, placement: Placement, target: Counter | None) -> None:
        afv = game.counters.get(placement.afv or 0)
        if afv and afv.location == charge.location and not afv.has(Marker.BURNING):
            target = afv
        origin = replace(charge, **footing(Location(placement.hex, placement.floor)))
        super().__init__(game, origin, target or charge.location)

    def _best_cover(self, victim: Victim | None) -> Modifier:
        return FireAttack._best_cover(self, victim)

    def hull_down(self, victim: Victim) -> bool:
        return False

    def is_unseen(self, victim: Victim | None) -> bool:
        """Whether the victim was concealed when the DC was Placed, or until then is so now."""
        if self.game.phase == "AFPh" and isinstance(victim, Armed | Infantry):
            return self.firer.serial in victim.activity.concealed_from
        return super().is_unseen(victim)


def blast_of_a_charge(game: Game, charge: Weapon, placement: Placement, target: Counter | None = None) -> Blast:
    """The blast of a Placed DC. An answer about it is about the `target`, if that is no AFV."""
    line = PlacedLine(game, charge, placement, target)
    context = ChargeContext(
        RollKind.IFT, game, [charge], line=line, own_drm=placement.own_drm, winded=placement.cx, height=-line.rise
    )
    return Blast(context, placement.fails_on, placement.facings)


@dataclass(frozen=True)
class Placing:
    line: LineOfFire
    weapon: Weapon
    stack: Sequence[Infantry]  # The placer is first.
    order: FireOptions

    @property
    def user(self) -> Infantry:
        return self.stack[0]

    @cached_property
    def mf(self) -> float:
        """What it would cost the placer to walk in, or 1 MF in its own Location (A23.61)."""
        game, user, there = self.line.game, self.user, self.line.location
        if there == user.location:
            return 1
        step = Footstep(game, user, user.location, there)
        if entrenchment_of(game, user):
            way = steps_to(game, [user], spot_of(game, user), there)
            step = next((each for each in way if each.by_trench), step)
        return step.mf_for(allotments(game, self.stack)[user.serial])

    @cached_property
    def placement(self) -> Placement:
        line, user, afv = self.line, self.user, named_afv(self.line)
        vehicle = afv or line.named
        return Placement(
            user.serial,
            user.hex,
            user.floor,
            user.activity.mf_spent + self.mf,
            x_number(line.game, self.weapon, user),
            cx=bool(user.has(Marker.CX)),
            own_drm=self.order.drm,
            afv=vehicle.serial if isinstance(vehicle, VehicleOrWreck) else None,
            facings=facings_shown(line) if afv else ("front", "front"),
        )

    @cached_property
    def blast(self) -> Blast:
        line = self.line
        lying = replace(self.weapon, **footing(line.location))
        return blast_of_a_charge(line.game, lying, self.placement, line.named)

    def _guards(self) -> list[Vehicle]:
        """The Known AFV there for which the placer must take a PAATC."""
        there = self.line.public.at(self.line.location, Vehicle)
        return [
            each for each in there if not self.line.is_unseen(each) and needs_paatc(self.line.game, self.user, each)
        ]

    def refusals(self) -> Iterator[Refusal]:
        line, game, user = self.line, self.line.game, self.user
        if unusable := list(self.order.has_no_use_but("A DC", "drm", "assault", "vehicle")):
            yield from unusable
            return
        yield from not_in_its_own_location(line, user)
        if user.in_pillbox and not line.location.pillbox:
            yield forbidden(f"{user} is in a pillbox, and no DC is Placed from within one.", "B30.31")
            return
        if line.location != user.location and not (is_next_door(line) or is_beside_the_pillbox(line)):
            yield forbidden(f"A DC is Placed only in an ADJACENT Location, and {line.location} is not.", "A23.3")
            return
        yield from cannot_handle(self.weapon, user, "A23.3")
        yield from cannot_spend(game, self.stack, self.mf, "A23.3", assault=self.order.assault)
        yield from line.refusals()
        self.blast.need_figures()

    def chances(self) -> dict[str, Fraction]:
        return self.blast.chances()

    def explain(self) -> Answer:
        text = f"{self.user} would place {self.weapon} on {self.line.target} for {halves(self.mf)} MF."
        answer = self.blast.explain(
            Line(f"{text} If it is not pinned or broken there, that goes off in the AFPh.", ("A23.3",))
        )
        paatc = [Line("First it must pass a PAATC.", ("A11.6",))] if self._guards() else []
        return Answer([*answer.lines, *paatc], answer.data | {"mf": self.mf})

    def resolve(self, play: Play) -> None:
        line, weapon, placement = self.line, self.weapon, self.placement
        user = lose_concealment(play, self.user, Case.B)
        play.answer["placed"] = not (guards := self._guards()) or passes_paatc(play, user, guards)
        if not play.answer["placed"]:
            return
        spend(play, self.stack, self.mf, assault=self.order.assault)
        used = InfantryShotRecord("MPh", (weapon.serial,))
        play.record(user, used_ft_or_dc=True, volleys=(*user.activity.volleys, used))
        play.change(weapon, holder=None, placement=placement, **footing(line.location))
        play.emit(LoadLeft(play[user]))
        for each in play.game.stack(line.location):
            if isinstance(each, Armed | Infantry) and line.is_unseen(each):
                play.record(each, concealed_from=(*each.activity.concealed_from, weapon.serial))
        text = f"{user} places {weapon} in {line.location} for {halves(self.mf)} MF, to go off in the AFPh."
        play.announce(text, "A23.3", outcome=became([user, play[weapon]], "dc-placed", str(line.location)))


def take_back_charge(play: Play, event: CounterEvent) -> None:
    """Gives a DC back to a placer who is broken, pinned or lost on the step that Placed it (A23.3)."""
    placer, now = event.counter, play.get(event.counter)
    if not (isinstance(placer, Infantry) and placer.activity.used_ft_or_dc and play.game.phase == "MPh"):
        return
    if not placer.activity.moving or (now and not now.has(Marker.BROKEN, Marker.PINNED)):
        return
    for charge, placement in _placed(play.game):
        if (placement.placer, placement.mf_spent) == (placer.serial, placer.activity.mf_spent):
            play.change(charge, holder=now and now.serial, placement=None, **footing(placer.location, placer.inside))
            if now:
                volleys = tuple(each for each in placer.activity.volleys if charge.serial not in each.used)
                play.record(placer, volleys=volleys)
            text = f"{charge} is not operably Placed, and stays in {placer.location}."
            play.say(charge, text, "A23.3", outcome=became(charge, "dc-not-placed"))


def _placed(game: Game) -> list[tuple[Weapon, Placement]]:
    return [(each, each.placement) for each in game.every(Weapon) if each.placement]


@dataclass(frozen=True)
class Detonation:
    game: Game
    charge: Weapon
    placement: Placement
    order: FireOptions
    target: Counter | None = None  # The order names this counter in the DC's Location.

    @cached_property
    def blast(self) -> Blast:
        placement = replace(self.placement, own_drm=self.placement.own_drm + self.order.drm)
        return blast_of_a_charge(self.game, self.charge, placement, self.target)

    def refusals(self) -> Iterator[Refusal]:
        yield from self.order.has_no_use_but("A DC", "drm")
        yield from self.game.wrong_phase(f"{self.charge} is Placed, and goes off", self.charge.side, ("AFPh",), "A23.4")
        if (afv := named_afv(self.blast.line)) and afv.serial != self.placement.afv:
            order = code(f"fire {self.game.label(self.charge)}")
            yield impossible(f"{self.charge} was not Placed on {afv}. {order} sets it off.", "A23.5")
        self.blast.need_figures()

    def chances(self) -> dict[str, Fraction]:
        return self.blast.chances()

    def explain(self) -> Answer:
        return self.blast.explain(Line(f"{self.charge} would go off in {self.charge.location}.", ("A23.4",)))

    def resolve(self, play: Play) -> None:
        self.blast.need_figures()
        self.blast.resolve(play, self.charge, f"{self.charge} is set off in {self.charge.location}.", "A23.4")


class Detonate(Step, frozen=True):
    name = "detonate"
    charge: Serial

    def resolve(self, play: Play) -> None:
        if isinstance(charge := play.game.counters.get(self.charge), Weapon) and charge.placement:
            Detonation(play.game, charge, charge.placement, FireOptions()).resolve(play)


def set_off_charges(play: Play) -> list[Step]:
    """The steps that set off each DC that is still lying Placed as the AFPh ends."""
    return [Detonate(charge.serial) for charge, _ in _placed(play.game)]
