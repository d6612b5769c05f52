"""Pushing a Gun by hand (C10.3)."""

import dataclasses
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Self

from msgspec.structs import replace

from rules.board.layout import OFF, Hex
from rules.board.location import Location
from rules.core.dice import Dice
from rules.core.lines import Line
from rules.core.modifiers import Modifier, in_brackets, total
from rules.core.refusal import Refusal, Refused, forbidden, impossible
from rules.core.roll_kinds import RollKind
from rules.core.text import bold, code, halves, series
from rules.crews.readiness import busy
from rules.engine.command import Action, Answer, Halts, never
from rules.engine.drm import DrmTable, cx, gather, own_drm, special_rules
from rules.engine.events import Walked
from rules.engine.game import Game
from rules.engine.limits import hex_is_full
from rules.engine.options import Flag, Integer, LocationPath, Pieces, Scope
from rules.engine.play import Play
from rules.engine.telling import checked
from rules.engineering.labor import LaborContext, labor, note_labor
from rules.engineering.mines import brave_mines
from rules.fortifications.occupancy import fortified, wire_under
from rules.movement.carrying.gun_crews import cannot_serve, has_fired, never_moves, only_in_a_battle
from rules.movement.costs import Road
from rules.movement.entry import cannot_come_on
from rules.movement.infantry.footstep import Footstep
from rules.movement.infantry.marching import March
from rules.movement.infantry.walking import cannot_go
from rules.movement.portage import load_of
from rules.movement.towing import is_ready_to_travel, kept_out_by_the_graves, manhandling_number
from rules.setup.facing import Vca, facing_refusals, facings
from rules.setup.gun_sites import no_site_for
from rules.sight.discovery import step_into_view
from rules.units.counters import Counter, Gun, Infantry, Unit
from rules.units.markers import Marker

MOST_HELP = 4


@dataclass(frozen=True, kw_only=True)
class PushContext(LaborContext):
    gun: Gun
    step: Footstep
    mf: float


def terrain(push: PushContext) -> Iterator[Modifier]:
    """The positive TEM of the hexside that is crossed, and that of the hex."""
    step = push.step
    for each in (step.border, max(step.terrains, key=lambda each: each.tem)):
        if each and each.tem > 0:
            yield Modifier(each.tem, f"the TEM of the {each}")


def effort(push: PushContext) -> Iterator[Modifier]:
    yield Modifier(int(push.mf), "for the MF")


def more_hands(push: PushContext) -> Iterator[Modifier]:
    """-1 for each HS or crew after the first, where a squad is two."""
    if extra := max(sum(2 if unit.type == "squad" else 1 for unit in push.workers) - 1, 0):
        yield Modifier(-min(extra, MOST_HELP), "more hands")


def road(push: PushContext) -> Iterator[Modifier]:
    if push.step.by_road:
        yield Modifier(-2, "by road")


def low_ammo(push: PushContext) -> Iterator[Modifier]:
    if push.gun.has(Marker.LOW_AMMO):
        yield Modifier(-2, "Low Ammo")


MANHANDLING_DRM: DrmTable[PushContext] = (
    terrain,
    effort,
    more_hands,
    road,
    low_ammo,
    labor,
    cx,
    special_rules,
    own_drm,
)


@dataclass(frozen=True, kw_only=True)
class Pushing(March):
    """A march with a Gun: at twice the MF, with no road bonus or Minimum Move, and with a DR for each hex."""

    gun: Gun
    drm: int = 0

    @property
    def costs(self) -> list[float]:
        return [2 * mf for mf in super().costs]

    @property
    def minimum_move(self) -> list[Infantry]:
        return []

    def allotment(self, *, doubled: bool = True, steps: int | None = None) -> dict[int, int]:
        off_road = [replace(unit, activity=replace(unit.activity, off_road=True)) for unit in self.stack]
        return March.allotment(dataclasses.replace(self, stack=off_road), doubled=doubled, steps=steps)

    def context(self, game: Game, stack: Sequence[Infantry], step: Footstep, mf: float) -> PushContext:
        return PushContext(
            RollKind.MANHANDLING, game, stack, task="gun", gun=self.gun, step=step, mf=mf, own_drm=self.drm
        )

    @property
    def first_drm(self) -> list[Modifier]:
        return gather(MANHANDLING_DRM, self.context(self.game, self.as_it_sets_out, self.steps[0], self.costs[0]))

    def may_not(self, unit: Infantry) -> Iterator[Refusal]:
        return super().may_not(replace(unit, activity=replace(unit.activity, pushing=None)))

    def no_way_for_the_gun(self) -> Iterator[Refusal]:
        game, gun = self.game, self.gun
        for step in self.steps:
            if step.into or step.end != Location(step.hex) or step.origin == step.hex or step.round_a_corner:
                yield impossible(f"{gun} is pushed only over the ground, and from hex to hex.", "C10.3")
            elif step.hex != OFF and fortified(game, step.end):
                yield forbidden(f"{gun} cannot be pushed into the Fortified Location in {step.hex}.", "B23.93")
            elif step.hex != OFF:
                yield from no_site_for(game, gun, step.hex)
                yield from kept_out_by_the_graves(step.terrains, by_road=step.by_road)

    def _take(self, play: Play, stack: Sequence[Infantry], step: Footstep, mf: float) -> bool:
        """Rolls for one hex. A failure spends the MF where the Gun is."""
        stack, gun = [play[unit] for unit in stack], play.get(self.gun)
        if not isinstance(gun, Gun) or all(unit.serial != gun.holder for unit in stack):  # Mines have stopped its crew.
            return False
        push = self.context(play.game, stack, step, mf)
        margin = _roll(play, push)
        for unit in stack:  # The hazard lasts into Final Fire (A4.62, C11.3).
            play.record(unit, hazardous="DFPh", pushing="going" if margin > 0 else "stopped")
        moved = margin >= 0 and super()._take(play, stack, step, mf)
        for unit in stack if margin < 0 else ():
            did = play[unit].activity
            play.record(unit, mf_spent=did.mf_spent + mf, mf_here=mf, by_road=False)
            step_into_view(play, unit)
        if margin < 0:
            play.emit(Walked(play[stack[0]]))
        if not moved or margin == 0 or self._has_no_more_mf(play, stack):
            for each in (*(play.record(unit, move_over=True) for unit in stack), gun):
                play.mark(each, Marker.TI)
        return moved

    def _has_no_more_mf(self, play: Play, stack: Sequence[Infantry]) -> bool:
        """Whether the stack could not afford even Open Ground, for all the Double Time that is still open to it."""
        allotment = self.allotment()
        return any(allotment[unit.serial] - play[unit].activity.mf_spent + (not self.double) < 2 for unit in stack)


def _roll(play: Play, push: PushContext) -> int:
    """Makes the Manhandling DR, and returns by how much it is below the M#."""
    gun, modifiers = push.gun, gather(MANHANDLING_DRM, push)
    roll, number = play.dice(gun, about=[gun, *push.party])(RollKind.MANHANDLING, 2), manhandling_number(gun)
    margin = number - roll.total - total(modifiers)
    result = _result(margin)
    words = {"moves": "It moves.", "stops": "It moves, but no farther.", "fails": f"It {bold('does not budge')}."}
    sums = f"{roll.modified(total(modifiers))}{in_brackets(modifiers)}, against M{number}"
    text = f"Pushing {gun}: {sums}. {words[result]}{note_labor(play, push, done=margin >= 0)}"
    check = checked(RollKind.MANHANDLING, gun, roll, number - total(modifiers), result)
    play.say([gun, *push.party], text, "C10.3", outcome=check)
    return margin


def _result(margin: int) -> str:
    return "moves" if margin > 0 else "fails" if margin else "stops"


class Manhandle(Action, verb="manhandle", rules="C10.3", rolls=True):
    """Have a Gun's crew push it, with any others who are named. `move <gun> <hex>` does the same.

    The Gun must be QSU or limbered. Each hex costs twice its MF and a DR, which must be below the M# to go on, and no
    higher to move at all. It is Hazardous Movement, and leaves the Gun and those who push TI.
    Rolls: for each hex, any mines that are left, the Manhandling DR, and any Residual FP.
    """

    id: Annotated[tuple[Gun | Infantry, ...], Pieces("The Gun, with any who help: gun,sq", own=True, rule="C10.3")]
    hex: Annotated[tuple[str, ...], LocationPath("The hex, or a path: K5,K6", off=True)]
    vca: Vca = None
    road: Road = None
    double: Annotated[bool, Flag("They use Double Time")] = False
    drm: Annotated[int, Integer("Your own DRM, as for mud or deep snow", -9, 9)] = 0

    keeps_concealment = True
    suggested_in = ("MPh",)

    @property
    def gun(self) -> Gun:
        guns = [each for each in self.id if isinstance(each, Gun)]
        if len(guns) != 1:
            raise Refused(impossible("Name one Gun, and any Infantry that helps its crew.", "C10.3"))
        return guns[0]

    def _stack(self, game: Game) -> list[Infantry]:
        units = (game.user_of(self.gun), *self.id)
        return list({each.serial: each for each in units if isinstance(each, Infantry)}.values())

    def pushing(self, game: Game) -> Pushing:
        return Pushing(game, self._stack(game), self.hex, self.road, double=self.double, gun=self.gun, drm=self.drm)

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        game, gun = scope.game, self.gun
        yield from (unable := list(self._cannot_begin(game)))
        if not all(each.waivable for each in unable) or game.phase != "MPh":
            return
        pushing, last = self.pushing(game), Location.named(self.hex[-1]).hex
        yield from facing_refusals(game, gun, last, self.vca)
        yield from hex_is_full(game, last)
        yield from cannot_come_on(game, pushing.stack, self.hex[0]) if gun.hex == OFF else ()
        yield from pushing.no_way_for_the_gun()
        yield from pushing.refusals()
        manhandling_number(gun)

    def _cannot_begin(self, game: Game) -> Iterator[Refusal]:
        gun = self.gun
        if not game.battle:
            yield from only_in_a_battle(game, "pushing a Gun")
            return
        if gun.tow:
            yield impossible(f"{gun} is in tow, and goes with {game.counters[gun.tow]}.", "C10.1")
            return
        yield from game.wrong_phase(f"{gun} is pushed", gun.side, ("MPh",), "C10.3")
        yield from cannot_serve(gun, game.user_of(gun))
        yield from never_moves(game, gun)
        yield from busy(game, gun, "C10.3")
        if has_fired(gun):
            yield forbidden(f"{gun} has fired in this Player Turn, so it stays where it is.", "A4.1")
        if not is_ready_to_travel(gun):
            yield forbidden(f"{gun} is not QSU: {code(f'limber {game.label(gun)}')} in a fire phase first.", "C10.2")
        for unit in self._stack(game):
            yield from cannot_go(game, unit) if game.phase == "MPh" else ()
            if load_of(game, unit):
                yield forbidden(f"{unit} cannot push while it carries {series(game.weapons_of(unit))}.", "C10.3")
            if wire := wire_under(game, unit):
                yield forbidden(f"{unit} cannot take a Gun beneath {wire}.", "C10.3")
            if unit.activity.assault:
                yield forbidden(f"{unit} is Assault Moving, so it does not push.", "C10.3")
            if unit.serial != gun.holder and (other := game.gun_of(unit)):
                yield impossible(f"{unit} mans {other}.", "C10.3")

    def movers(self, game: Game) -> Sequence[Unit]:
        return self._stack(game)

    def hexes_entered(self, game: Game) -> Sequence[Hex]:
        return [step.hex for step in self.pushing(game).steps] if game.user_of(self.gun) else []

    def resolve(self, play: Play) -> None:
        self.go(play, never)

    def go(self, play: Play, halts: Halts) -> Self | None:
        gun = self.gun
        if ahead := self.pushing(play.game).go(play, halts, brave_mines):
            return dataclasses.replace(self.with_counters(play.__getitem__), hex=ahead)
        if gun in play and play[gun].hex == Location.named(self.hex[-1]).hex:
            play.change(gun, **facings(play.game, gun, play[gun].hex, self.vca, None))
        return None

    def outcome(self, scope: Scope, dice: Dice) -> str:
        drm = total(self.pushing(scope.game).first_drm)
        return _result(manhandling_number(self.gun) - dice(RollKind.MANHANDLING, 2).total - drm)

    def cost(self, game: Game) -> Answer:
        """The MF for one adjacent hex, and the highest Original DR that moves the Gun."""
        gun = self.gun
        if not (game.battle and game.user_of(gun) and not gun.tow and game.map.adjacent(gun.hex, self.hex[0])):
            raise Refused(impossible("I work that out in a battle, for a manned Gun and the next hex.", "C10.3"))
        pushing = self.pushing(game)
        if barred := [*pushing.no_way_for_the_gun(), *pushing.steps[0].refusals()]:
            lines = [Line(each.text, each.rules) for each in barred]
            return Answer(lines, {"extra": 0, "blocked": True, "total": None, "need": None})
        mf, modifiers, number = pushing.costs[0], pushing.first_drm, manhandling_number(gun)
        need = number - total(modifiers)
        text = f"{gun} takes {bold(halves(mf))} MF to push into {self.hex[0]}, and a DR of {bold(need)} or less:"
        line = Line(f"{text} M{number}{in_brackets(modifiers)}.", ("C10.3",))
        return Answer([line], {"extra": 2 * pushing.steps[0].smoke, "blocked": False, "total": int(mf), "need": need})

    @classmethod
    def ideas(cls, game: Game, counter: Counter) -> Iterator[Self]:
        """Suggests pushing a Gun that has no Emplacement to lose, or that has been limbered."""
        if not (game.battle and isinstance(counter, Gun) and counter.side == game.side and counter.hex != OFF):
            return
        if counter.holder and not counter.tow and (counter.has(Marker.LIMBERED) or not counter.has(Marker.EMPLACED)):
            yield from (cls((counter,), (hex,)) for hex in game.map.around(counter.hex))
