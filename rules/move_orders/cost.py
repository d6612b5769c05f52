"""Asking what a hex would cost."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from msgspec.structs import replace

from rules.board.layout import OFF, Hex
from rules.board.location import Location
from rules.core.lines import Line
from rules.core.lists import only_if
from rules.core.modifiers import Modifier, total
from rules.core.refusal import Refusal, Refused, impossible
from rules.core.text import bold, code, halves, series
from rules.engine.blasts import ffes_over
from rules.engine.command import Answer, Question
from rules.engine.game import Game
from rules.engine.options import Flag, LocationPath, Path, Piece, Pieces, Scope
from rules.fortifications.obstacles import mines_met
from rules.move_orders.manhandling import Manhandle
from rules.move_orders.naming import names_a_gun, with_passengers_apart
from rules.movement.costs import Entering, Reverse, Road, ablaze, extras_on_foot
from rules.movement.infantry.footstep import Footstep
from rules.movement.infantry.last_steps import steps_of_a_move
from rules.movement.infantry.shellholes import Open, cannot_keep_to_the_open, enters_shellholes, in_the_open
from rules.movement.infantry.sheltering import spot_of
from rules.movement.infantry.walking import not_on_foot, not_on_wheels
from rules.movement.infantry.within_a_hex import goes_down
from rules.movement.vehicles.crossing import Crossing, DriveOptions
from rules.movement.vehicles.legs import legs_to
from rules.movement.vehicles.notices import left_out_of
from rules.movement.vehicles.radios import check_ahead
from rules.movement.vehicles.riders import cannot_ride
from rules.overruns.declaring import OverrunOrder, overrun_mp
from rules.setup.buildings import not_upstairs
from rules.setup.crests import Crest
from rules.setup.facing import bypass_refusals
from rules.units.counters import Gun, Infantry, Unit, Vehicle, Weapon


class Cost(Question, verb="cost", rules="D10.2 D2.14"):
    """Ask what wrecks, vehicles and smoke add to the cost of entering a hex.

    You may ask in any phase, and from any distance. In a battle, for an adjacent hex, I give the whole cost too,
    without Start or turning, and any Bog Check. With `overrun` I add its MP, firepower and DRM. For a Gun
    I give the MF to push it, and the DR that does.
    """

    id: Annotated[Unit | Gun, Piece("Who would enter", rule="D10.2")]
    path: Annotated[tuple[str, ...], LocationPath("The hex, K5h1 for upstairs, or a fortification", name="hex")]
    road: Road = None
    sides: Annotated[
        tuple[Hex, ...], Path("In Bypass: the hex across the hexside, or for Infantry each in turn", name="bypass")
    ] = ()
    crest: Crest = None
    reverse: Reverse = False
    open: Open = False
    overrun: Annotated[bool, Flag("The vehicle overruns the hex")] = False
    with_: Annotated[
        tuple[Infantry | Weapon, ...], Pieces("Those aboard who join the overrun, and LMG", rule="D7.11")
    ] = ()

    @property
    def bypass(self) -> Hex | None:
        return self.sides[0] if self.sides else None

    @property
    def location(self) -> Location:
        return Location.named(self.path[-1])

    @property
    def hex(self) -> Hex:
        return self.location.hex

    @classmethod
    def spelled_out(cls, words: Mapping[str, str], scope: Scope) -> dict[str, str]:
        first, _, helpers = words.get("id", "").partition(",")
        if helpers and names_a_gun({"id": first}, scope.game, ["id"]):
            return super().spelled_out({**words, "id": first, "with": helpers}, scope)
        return with_passengers_apart(super().spelled_out(words, scope), scope)

    def answer(self, scope: Scope) -> Answer:
        if isinstance(unit := self.id, Gun):
            names_a_gun(self.words(scope.game), scope.game, ("id", "hex", "road", "with"))
            helpers = (each for each in self.with_ if isinstance(each, Infantry))
            return Manhandle((unit, *helpers), self.path[-1:], road=self.road).cost(scope.game)
        return self._with_overrun(scope) if self.overrun or self.with_ else self._entering(scope, unit)

    def _with_overrun(self, scope: Scope) -> Answer:
        game, vehicle = scope.game, self.id
        if not (
            self.overrun and game.battle and isinstance(vehicle, Vehicle) and game.map.adjacent(vehicle.hex, self.hex)
        ):
            raise Refused(
                impossible("I work out an overrun in a battle, for a vehicle that is next to the hex.", "D7.1")
            )
        order = OverrunOrder(game, vehicle, self.hex, vehicle.hex, self.with_)
        entry, mp = self._entering(scope, vehicle), overrun_mp(vehicle)
        barred = list(order.refusals(reverse=self.reverse, bypass=bool(self.bypass)))
        legs = legs_to(game, vehicle, self.hex, DriveOptions(self.road, self.reverse, self.bypass))
        barred += cannot_ride(game, legs[:1], self.with_)
        if firm := [each for each in barred if not each.waivable]:
            raise Refused(*firm)
        if entry.data["total"] is None:
            return entry
        attack, whole = order.attack.explain(), entry.data["total"] + mp
        lines = [*entry.lines, Line(f"The overrun adds {mp} MP, which makes {bold(halves(whole))}.", ("D7.1",))]
        lines += [*attack.lines, *(Line(f"But it may not: {each.text}", each.rules) for each in barred)]
        return Answer(
            lines, entry.data | attack.data | {"total": whole, "blocked": entry.data["blocked"] or bool(barred)}
        )

    def _entering(self, scope: Scope, unit: Unit) -> Answer:
        game = scope.game
        if self.path[1:] or self.hex == OFF:
            raise Refused("hex must be one hex on the map.")
        if refusals := [*not_upstairs(unit, self.location), *bypass_refusals(game, self.hex, self.bypass)]:
            raise Refused(*refusals)
        wrong = (
            not_on_foot(game, self.words(game)) if isinstance(unit, Infantry) else not_on_wheels(self.sides, self.crest)
        )
        if refusals := [*wrong, *(cannot_keep_to_the_open(game, [unit]) if self.open else ())]:
            raise Refused(*refusals)
        sheltered = isinstance(unit, Infantry) and (
            spot_of(game, unit).is_apart or self.path[0] != self.hex or bool(self.crest)
        )
        within_its_hex = unit.hex == self.hex and (unit.floor != self.location.floor or sheltered)
        if game.battle and (game.map.adjacent(unit.hex, self.hex) or within_its_hex):
            return self._on_foot(game, unit) if isinstance(unit, Infantry) else self._driving(game, unit)
        if isinstance(unit, Vehicle):
            entering = Entering(game, unit, self.hex, bool(self.road), self.bypass, self.reverse)
            extras, blocks = entering.extras, list(entering.refusals())
        else:
            extras, blocks = extras_on_foot(game, self.location), list(ablaze(game, self.location))
        extra = f"{bold(halves(total(extras)))} {self._points}" if extras else "nothing"
        return _answer([Line(f"{unit} pays {extra} extra to enter {self.location}.", ("D10.2",))], extras, blocks)

    @property
    def _points(self) -> str:
        return "MP" if isinstance(self.id, Vehicle) and self.id.figures.drive != "wagon" else "MF"

    def _driving(self, game: Game, vehicle: Vehicle) -> Answer:
        ends = game.map.point(vehicle.hex), game.map.point(self.hex)
        crossing = Crossing(game, vehicle, *ends, DriveOptions(self.road, self.reverse, self.bypass))
        legs = legs_to(game, vehicle, self.hex, crossing.manner) if vehicle.bypass or self.bypass else []
        astray = [leg.astray for leg in legs]
        blocks = [*filter(None, astray), *crossing.all_refusals()]
        if blocks != list(crossing.entering.refusals()):  # What only a counter or a fire bars still has a price.
            return _answer([], crossing.extras, blocks, total=None)
        mp = crossing.mp + crossing.mp_to_leave
        leaving = [("leaving the road", "B13")] if crossing.mp_to_leave else []
        lines = [self._whole_cost(mp, [*leaving, *crossing.reasons]), *check_ahead(vehicle)]
        for check in filter(None, [*crossing.checks_to_leave, crossing.check_to_enter]):
            is_known = not vehicle.figures.lacks("ground_pressure")
            least = f", and bogs on {check.least_dr(game, vehicle)} or more" if is_known else ""
            lines.append(Line(f"It takes a Bog Check for {check.why}{least}.", ("D8.21", check.rule)))
        return _answer(
            [*lines, *left_out_of(crossing), *_attacks_ahead(game, vehicle, self.hex)],
            crossing.extras,
            blocks,
            total=mp,
        )

    def _on_foot(self, game: Game, unit: Infantry) -> Answer:
        there, steps = self.location, steps_of_a_move(game, [unit], self.path, self.road, self.sides, self.crest)
        steps = in_the_open(steps) if self.open else steps
        way = [step.end for step in steps if step.start != step.end and not (step.start.pillbox or step.end.pillbox)]
        extras, blazes = extras_on_foot(game, there), list(ablaze(game, there))
        if barred := [refusal for step in steps for refusal in step.refusals()]:
            return _answer([], extras, [*barred, *blazes], total=None)
        mf, reasons = sum(step.mf for step in steps), list(dict.fromkeys(why for step in steps for why in step.reasons))
        by = [Line(f"The way is by {series(way[:-1])}.", ("B23.4",))] if way[1:] else []
        lines = [self._whole_cost(mf, reasons), *by, *(notice for step in steps for notice in step.notices())]
        if game.phase != "APh" and any(map(enters_shellholes, steps)):
            lines.append(Line(f"With {code('open')} the shellholes cost 1 MF less, and give no cover.", ("B2.4",)))
        return _answer([*lines, *_attacks_ahead(game, unit, self.hex, steps)], extras, blazes, total=mf)

    def _whole_cost(self, cost: float, reasons: list[tuple[str, str]]) -> Line:
        why = f": {series(why for why, _ in reasons)}" if reasons else ""
        text = f"{self.id} pays {bold(halves(cost))} {self._points} in all to enter {self.location}{why}."
        return Line(text, ("D10.2", *(rule for _, rule in reasons)))


def _attacks_ahead(game: Game, unit: Unit, hex: Hex, steps: Sequence[Footstep] = ()) -> list[Line]:
    ends = [(unit.hex, hex), (hex, unit.hex)] if hex != unit.hex else []
    if steps and steps[-1].crest:  # A step to a Crest leaves any mines there, or else keeps out of them (B20.97).
        ends = [*ends[:1], *only_if(steps[-1].origin == hex, (hex, hex))]
    if steps and goes_down(steps[0]):
        unit, ends = replace(unit, crest=None), [(unit.hex, unit.hex), *ends]
    fields = list({mines.serial: mines for end in ends for mines in mines_met(game, unit, *end)}.values())
    mined = [Line(f"{series(fields)} would attack it, unless it keeps to a trench.", ("B28.41",))] if fields else []
    ffes = ffes_over(game, hex) if hex != unit.hex else []
    return [*(Line(f"{hex} is in the blast of {ffe}, which would attack it.", ("C1.51",)) for ffe in ffes), *mined]


def _answer(lines: list[Line], extras: list[Modifier], blocks: list[Refusal], **more: float | None) -> Answer:
    may_not = "But it may not: " if lines else ""
    if lines:
        lines += [Line(f"{each.value} {'of that is ' if more else ''}for {each.why}.", each.rules) for each in extras]
    lines += [Line(f"{may_not}{block.text}", block.rules) for block in blocks]
    figures = {name: int(cost) if cost and cost == int(cost) else cost for name, cost in more.items()}
    return Answer(lines, {"extra": total(extras), "blocked": bool(blocks), **figures})
