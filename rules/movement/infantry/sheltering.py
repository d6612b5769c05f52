"""Steps on foot into and out of entrenchments and pillboxes, along trenches, and beneath wire (B26.4, B27.4, B30.4)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.board.corner import Skirting
from rules.board.layout import OFF, Hex
from rules.board.location import Location
from rules.board.terrain import OPEN_GROUND, Terrain
from rules.core.refusal import Refusal, Refused, forbidden, impossible
from rules.core.text import series
from rules.engine.game import Game
from rules.engine.options import waypoint_of
from rules.engine.play import Play
from rules.engine.telling import became
from rules.fortifications.obstacles import in_view, known_to
from rules.fortifications.occupancy import no_room, put_inside, shelter_of
from rules.fortifications.pillboxes import cannot_pass_the_door
from rules.fortifications.types import ENTRENCHMENTS, PILLBOX, SHELTERS, TRENCH, TYPES, WIRE
from rules.movement.infantry.bypassing import into_the_obstacle
from rules.movement.infantry.cresting import down_from_the_crest, is_on_its_bank, up_from_the_crest
from rules.movement.infantry.footstep import Footstep
from rules.sight.corners import crest_of, skirting_of
from rules.units.counters import Fortification, Infantry


class Spot(NamedTuple):
    """A Location, and the entrenchment or pillbox that a unit is in there, or else the wire that it is beneath."""

    location: Location
    shelter: Fortification | None = None
    skirting: Skirting | None = None  # The unit is in Bypass there.
    crest: Hex | None = None  # The unit is in Crest status there, and faces this hex.

    @property
    def is_sheltered(self) -> bool:
        return bool(self.shelter and self.shelter.type != WIRE)

    @property
    def is_apart(self) -> bool:
        """Whether it takes a step from here to be in the plain Location."""
        return self.is_sheltered or bool(self.skirting or self.crest)


def spot_of(game: Game, unit: Infantry) -> Spot:
    return Spot(unit.location, shelter_of(game, unit), skirting_of(game, unit), crest_of(game, unit))


def spot_after(step: Footstep) -> Spot:
    return Spot(step.end, step.into, step.skirting, step.crest)


@dataclass(frozen=True, kw_only=True)
class ShelterStep(Footstep):
    """A step within a hex: into a fortification, or out of one. A hidden one costs nothing (A12.33).

    Each is a step of its own, so the enemy may fire at a unit that is still in the open (B27.42, B30.33).
    """

    fort: Fortification

    @property
    def entering(self) -> bool:
        return bool(self.into and self.into.serial == self.fort.serial)

    @property
    def waypoint(self) -> str:
        return waypoint_of(self.fort) if self.entering else self.hex

    @property
    def by_road(self) -> bool:
        return False

    @property
    def takes_all(self) -> bool:
        return False

    @property
    def smoke(self) -> int:
        return super().smoke if self.start.pillbox else 0

    def mf_for(self, allotment: float) -> float:
        """The step's MF. Wire is judged at its lowest dr."""
        return (not self.fort.hidden) + self.smoke + (self.crowd if self.start.pillbox else 0)

    @property
    def reasons(self) -> list[tuple[str, str]]:
        if self.fort.type == WIRE:
            return [("a dr to get beneath the wire", "B26.4")]
        way = f"{'into' if self.entering else 'out of'} the {TYPES[self.fort.type].title}"
        return [] if self.fort.hidden else [(way, "B30.4" if self.fort.type == PILLBOX else "B27.4")]

    def refusals(self) -> Iterator[Refusal]:
        game, unit, fort = self.game, self.unit, self.fort
        if unit.type == "cavalry" and self.entering:
            yield impossible(f"Cavalry does not go into {fort}.", TYPES[fort.type].rule)
        if self.entering:
            yield from no_room(game, fort, self.stack or [unit])
        if fort.type == PILLBOX:
            yield from cannot_pass_the_door(game, unit, fort, entering=self.entering)
        if fort.type == WIRE and game.phase not in ("MPh", "RtPh"):
            yield forbidden(f"{unit} is on {fort}, and can get off it only by moving or routing.", "B26.4")


class TrenchStep(Footstep):
    """A step from one trench into the next. Of the ground, only its height and its smoke count (B27.54)."""

    by_trench = True

    @property
    def by_road(self) -> bool:
        return False

    @property
    def terrains(self) -> list[Terrain]:
        return [OPEN_GROUND]

    @property
    def border(self) -> None:
        return None

    @property
    def reasons(self) -> list[tuple[str, str]]:
        return [("along the trench", "B27.54"), *super().reasons]

    def refusals(self) -> Iterator[Refusal]:
        assert self.into
        yield from no_room(self.game, self.into, self.stack or [self.unit])


def is_wire_exit(step: Footstep) -> bool:
    return isinstance(step, ShelterStep) and step.fort.type == WIRE


def is_secret(step: Footstep) -> bool:
    """Whether the step is into or out of a hidden fortification, so that the enemy learns nothing of it."""
    return isinstance(step, ShelterStep) and step.fort.hidden


def steps_to(
    game: Game, stack: Sequence[Infantry], here: Spot, to: Location, road: bool | None = None
) -> list[Footstep]:
    """The steps into the next Location, with those that are implied: out of a shelter, or beneath wire."""
    unit, start = stack[0], here.location
    if to.pillbox and (box := known_to(game, unit.side, to.hex, PILLBOX)):
        return steps_into(game, stack, here, box)
    if here.shelter and here.shelter.type == TRENCH and (trench := _connecting(game, unit, start, to)):
        return [TrenchStep(game, unit, start, to, road, stack, trench)]
    bypass = here.skirting if to.hex != start.hex and not to.floor else None
    on_the_bank = here.crest and is_on_its_bank(game, start.hex, here.crest, to.hex)
    out = [] if bypass or on_the_bank else steps_out(game, stack, here)
    if here.crest and on_the_bank and not unit.activity.leaving_crest:
        out = [up_from_the_crest(game, stack, start, here.crest)]
    if start.pillbox and to.hex == start.hex:
        return out
    # Its own side slips beneath hidden wire for nothing.
    wire = known_to(game, unit.side, to.hex, WIRE)
    beneath = wire if wire and wire.hidden else None
    return [
        *out,
        Footstep(game, unit, out[-1].end if out else start, to, road, stack, beneath, bypass, bool(on_the_bank)),
    ]


def _connecting(game: Game, unit: Infantry, start: Location, to: Location) -> Fortification | None:
    if to.hex == OFF or game.ground.hexside(game.map.point(start.hex), game.map.point(to.hex)).border == "cliff":
        return None
    return known_to(game, unit.side, to.hex, TRENCH)


def steps_out(game: Game, stack: Sequence[Infantry], here: Spot) -> list[Footstep]:
    """The step, if one is needed, that leaves a unit free to go on: out of its shelter, or beneath its wire.

    From Bypass it is into the obstacle, and from a Crest it is down.
    """
    location, fort = here.location, here.shelter
    if here.skirting:
        return [into_the_obstacle(game, stack, here.skirting)]
    if here.crest:
        return [down_from_the_crest(game, stack, location), *steps_out(game, stack, Spot(location, fort))]
    if fort and fort.type == WIRE:
        return []
    if fort:
        wire = known_to(game, stack[0].side, location.hex, WIRE)
        return [ShelterStep(game, stack[0], location, Location(location.hex), None, stack, wire, fort=fort)]
    wire = in_view(game, location.hex, WIRE)
    return [ShelterStep(game, stack[0], location, location, None, stack, wire, fort=wire)] if wire else []


def steps_into(game: Game, stack: Sequence[Infantry], here: Spot, fort: Fortification) -> list[Footstep]:
    """The steps into a fortification in the unit's own hex, or beneath wire there."""
    if here.shelter and here.shelter.serial == fort.serial:
        return []
    out = steps_out(game, stack, here)
    if fort.type == WIRE:
        return out
    return [*out, ShelterStep(game, stack[0], Location(fort.hex), fort.location, None, stack, fort, fort=fort)]


def shelter_named(game: Game, unit: Infantry, waypoint: str) -> Fortification | None:
    """The fortification that a waypoint names, if it names one."""
    hex, _, type = waypoint.partition("-")
    if not type:
        return None
    if not (fort := known_to(game, unit.side, hex, type)):
        raise Refused(impossible(f"There is no {type} in {hex} now."))
    if type not in SHELTERS:
        raise Refused(impossible(f"Nothing goes inside {fort}. Name its hex, {hex}.", TYPES[type].rule))
    return fort


def settle(play: Play, unit: Infantry, into: Fortification | None) -> None:
    """Puts a unit that has made a step in whatever entrenchment that ends in, or beneath whatever wire."""
    into = into if into and into.type in (*ENTRENCHMENTS, WIRE) else None
    if into or play[unit].inside:
        put_inside(play, unit, into)


def tell_of_shelter(play: Play, stack: Sequence[Infantry], steps: Sequence[Footstep]) -> None:
    """Says what the last of the steps that were made has put the stack into, or brought it out of."""
    last = steps[-1] if steps else None
    fort = last.fort if isinstance(last, ShelterStep) else last.into if last and last.by_trench else None
    if not (last and fort) or fort.type == WIRE or not (stack := [play[unit] for unit in stack if unit in play]):
        return
    inside = last.by_trench or (isinstance(last, ShelterStep) and last.entering)
    if not inside and stack[0].inside == fort.serial:  # The stack has been turned back into it (A12.15).
        return
    text = f"{series(stack)} {'are' if stack[1:] else 'is'} {'in' if inside else 'out of'} {fort}."
    outcome = became(stack, "sheltered" if inside else "unsheltered", f"the {TYPES[fort.type].title}")
    play.say([*stack, fort], text, "B30.4" if fort.type == PILLBOX else "B27.4", outcome=outcome)
