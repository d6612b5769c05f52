"""Infantry moving by MF in a battle (A4)."""

import dataclasses
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from msgspec.structs import replace

from rules.board.layout import OFF, Hex
from rules.board.location import Location
from rules.concealment.detection import detect, turn_back
from rules.core.outcomes import Gait
from rules.core.refusal import Refusal, Refused, forbidden, impossible
from rules.core.text import code, halves, series
from rules.engine.command import Halts
from rules.engine.events import Walked
from rules.engine.game import Game
from rules.engine.play import Play
from rules.movement.allotment import walked
from rules.movement.footstep import Footstep, enemies_barring, find_footpath, kept_out
from rules.movement.portage import SMC_CARRIES, allotments, conveyed, load_of, mf_left, too_bulky
from rules.movement.rowhouses import no_such_corner, safest_corner
from rules.movement.walking import carry_into
from rules.sight.discovery import enter, step_into_view
from rules.units.counters import Infantry, Unit
from rules.units.markers import Marker
from rules.units.personnel import MMC, SMC


def cannot_set_out(game: Game, stack: Sequence[Infantry]) -> Iterator[Refusal]:
    first = stack[0]
    for unit in stack:
        if (unit.location, unit.side) != (first.location, first.side):
            yield impossible(f"A stack moves from one Location, and {unit} is not with {first}.", "A4.2")
        if state := unit.has(Marker.BROKEN, Marker.PINNED, Marker.MELEE):
            yield forbidden(f"{unit} is marked {state}, so it stays where it is.", "A4.1")
        yield from too_bulky(game, unit)
        if unit.type in SMC and load_of(game, unit) > SMC_CARRIES:
            yield forbidden(
                f"{unit} cannot carry more than {SMC_CARRIES} PP. {code('give')} hands over or drops a weapon.", "A4.42"
            )


def no_road(road: bool | None, steps: Sequence[Footstep]) -> Iterator[Refusal]:
    if road and not any(step.by_road for step in steps):
        yield forbidden(f"No road leads {steps[0].unit} that way, so leave {code('road')} out.", "A4.132")


def goes(stack: Sequence[Unit], verb: str) -> str:
    return f"{series(stack)} {verb}{'' if len(stack) > 1 else 's'}"


def step_into(play: Play, stack: Sequence[Infantry], to: Location) -> None:
    for unit in stack:
        carry_into(play, unit, to)
    for unit in stack:
        enter(play, play[unit], to)
        step_into_view(play, unit)


@dataclass(frozen=True)
class March:
    game: Game
    stack: Sequence[Infantry]
    waypoints: tuple[str, ...]  # These are the names of Locations.
    road: bool | None = None
    assault: bool = False
    double: bool = False
    own_mf: float | None = None  # This is the player's own total for the terrain.
    spared: Sequence[Infantry] = ()  # These units do not Double Time with the rest (A4.52).
    corner: Hex | None = None  # This is the third hex of the corner, if the last step is between rowhouses (B23.71).

    @cached_property
    def steps(self) -> list[Footstep]:
        game, unit, path = self.game, self.stack[0], [self.stack[0].location]
        for goal in map(Location.named, self.waypoints):
            here = path[-1]
            if goal == here:
                raise Refused(impossible(f"{unit} is in {goal} already."))
            if OFF in (goal.hex, here.hex):
                edge = here if goal.hex == OFF else goal
                if not game.map.on_the_edge(edge.hex) or edge.floor or Location(OFF) in path[1:]:
                    raise Refused(
                        impossible(f"{unit} comes on or leaves only at the edge of the map, and not by {edge}.", "A2.6")
                    )
                path.append(goal)
            elif goal in game.locations_around(here):
                path.append(goal)
            else:
                path += find_footpath(game, self.stack, here, goal, self.road)
        return [Footstep(game, unit, start, end, self.road, self.stack) for start, end in pairwise(path)]

    @property
    def costs(self) -> list[float]:
        if self.own_mf is None:
            return [step.mf_for(max(min(self.allotment().values()), 1)) for step in self.steps]
        return [self.own_mf, *[0] * len(self.steps[1:])]

    @property
    def spent(self) -> float:
        """The MF that the stack has spent.

        Those who set out together have waited for whoever spent MF in their hex (A4.2).
        """
        return max(unit.activity.mf_spent for unit in self.stack)

    @property
    def _setting_out(self) -> bool:
        """Whether all are on foot in the hex where they began the MPh."""
        return not any(unit.activity.path or conveyed(unit) for unit in self.stack)

    def double_time(self, unit: Infantry) -> int:
        """The MF that Double Time gives the unit (A4.5)."""
        return unit.activity.double_time or (0 if not self._doubles(unit) else 1 if self.spent else 2)

    def _doubles(self, unit: Infantry) -> bool:
        return self.double and all(unit.serial != each.serial for each in self.spared)

    def allotment(self, *, doubled: bool = True) -> dict[int, int]:
        by_road = all(step.earns_road_bonus for step in self.steps)  # B3.4
        tired = [
            replace(unit, markers=unit.markers | {Marker.CX}) if self.double_time(unit) else unit for unit in self.stack
        ]
        plain = allotments(self.game, tired)
        return {
            unit.serial: plain[unit.serial]
            + (by_road and not (unit.activity.off_road or conveyed(unit)))
            + doubled * self.double_time(unit)
            for unit in self.stack
        }

    @cached_property
    def minimum_move(self) -> list[Infantry]:
        """The units that make the step only as a Minimum Move (A4.134)."""
        allotment = self.allotment()
        if self.spent or self.steps[1:] or self.assault or min(allotment.values()) < 1:
            return []
        cost = self.steps[0].mf_for if self.own_mf is None else lambda _: self.costs[0]
        return [unit for unit in self.stack if cost(allotment[unit.serial]) > allotment[unit.serial]]

    def refusals(self) -> Iterator[Refusal]:
        yield from cannot_set_out(self.game, self.stack)
        for unit in self.stack:
            yield from self.may_not(unit)
        yield from self._leaders_needed()
        yield from no_road(self.road, self.steps)
        if self.corner:
            yield from no_such_corner(self.game, self.steps[-1].origin, self.steps[-1].hex, self.corner)
        barred = [refusal for step in self.steps for refusal in kept_out(step, terrain=self.own_mf is None)]
        yield from barred
        if barred or self.minimum_move:
            return
        allotment = self.allotment()
        slowest = min(self.stack, key=lambda unit: allotment[unit.serial])
        if sum(self.costs) > (left := allotment[slowest.serial] - self.spent):
            more = (
                f" Double Time would give more: add {code('double')}."
                if not (self.double_time(slowest) or self._no_double(slowest))
                else ""
            )
            yield forbidden(
                f"That takes {halves(sum(self.costs))} MF, and {slowest} has {halves(max(left, 0))} left.{more}",
                "A4.11",
            )
        elif self.assault and self.double:
            yield forbidden("A unit that Double Times does not use Assault Movement.", "A4.61")
        elif self.assault and (
            not self._setting_out
            or self.steps[1:]
            or self.spent + sum(self.costs) >= min(self.allotment(doubled=False).values())
        ):
            yield forbidden("Assault Movement is a unit's whole move: one hex, with some MF left over.", "A4.61")

    def may_not(self, unit: Infantry) -> Iterator[Refusal]:
        did, first = unit.activity, self.stack[0].activity
        if did.assault or did.minimum_move:
            yield forbidden(f"{unit} has had its one hex.", "A4.61" if did.assault else "A4.134")
        elif did.wave:
            yield forbidden(f"{unit} has joined a Human Wave, and moves only with that.", "A25.232")
        elif did.move_over:
            yield forbidden(f"The MPh of {unit} is over.", "A4.2")
        elif not self._setting_out and (did.path, did.mf_spent, did.stack) != (first.path, first.mf_spent, first.stack):
            yield forbidden(f"{unit} and {self.stack[0]} have not kept together, so they move apart.", "A4.2")
        for weapon in (each for each in self.game.weapons_of(unit) if each.portage == "set-down"):
            drop = code(f"give {self.game.label(weapon)}")
            yield forbidden(f"{weapon} has been carried in this MPh, and goes no farther. {drop} drops it.", "A4.4")
        if unit.has(Marker.BERSERK) and self.assault:
            yield forbidden(f"{unit} is berserk, so it does not use Assault Movement.", "A4.61", "A15.431")
        if unit.has(Marker.PREP_FIRE):
            yield forbidden(f"{unit} is marked Prep Fire, so it does not move.", "A4.1")
        if unit.has(Marker.OPPORTUNITY):
            yield forbidden(f"{unit} is an Opportunity Firer, so it does not move in the MPh.", "A7.25")
        if self._doubles(unit) and not did.double_time and (why := self._no_double(unit)):
            yield forbidden(f"{unit} {why}, so it may not Double Time.", "A4.5")

    def _no_double(self, unit: Infantry) -> str | None:
        if state := unit.has(Marker.WOUNDED, Marker.CX, Marker.BERSERK):
            return f"is marked {state}"
        if conveyed(unit):
            return "has been aboard a vehicle in this Player Turn"
        return "was CX as this MPh began" if unit.activity.winded else None

    def _leaders_needed(self) -> Iterator[Refusal]:
        """Refuses a move that leaves a needed leader behind (A4.12).

        A MMC that has spent its leader's bonus must end its MPh with him.
        """
        first, going = self.stack[0], {unit.serial for unit in self.stack}
        if first.activity.stack is None or not any(unit.type == "leader" for unit in self.stack):
            return
        with_them = (
            each for each in self.game.at(first.location, Infantry) if each.activity.stack == first.activity.stack
        )
        able = (each for each in with_them if not (each.holder or each.has(Marker.BROKEN, Marker.PINNED)))
        staying = [each for each in able if each.serial not in going]
        left = mf_left(self.game, staying)
        for unit in staying:
            if unit.type in MMC and left[unit.serial] + (not unit.activity.off_road) < 0:
                yield forbidden(f"{unit} has used its leader's MF, so he stays with it to the end of its MPh.", "A4.12")

    def go(self, play: Play, halts: Halts) -> tuple[str, ...]:
        """Marches along the path, and returns the names of the Locations that are yet to be entered."""
        stack, done = self.stack, 0
        for unit in stack:
            play.record(
                unit,
                assault=self.assault,
                minimum_move=unit in self.minimum_move,
                double_time=self.double_time(unit),
                moving=True,
                mf_spent=self.spent,
                stack=min(each.serial for each in stack),
                portaged=max(load_of(self.game, unit), unit.activity.portaged),
            )
            if self._doubles(unit):
                play.mark(unit, Marker.CX)
        opening, play.answer["extra"] = play.say_later(stack), 0
        for step, mf in zip(self.steps, self.costs, strict=True):
            if done and halts():
                break
            if (paid := self._out_to_the_corner(play, step)) and halts():
                break
            if not self._take(play, step, mf - paid):
                break
            done += 1
        here = play[stack[0]]
        manner = (" by Assault Movement" if self.assault else "") + (" at the double" if self.double else "")
        manner += " in a Dash" if here.activity.dash else ""
        arrives = goes(stack, "leave") + " the map" if here.hex == OFF else f"{goes(stack, 'move')} to {here.location}"
        names = tuple(str(step.end) for step in self.steps)
        by = f" by {', '.join(names[: done - 1])}" if done > 1 else ""
        # The road bonus is shown for as long as it could be earned, or the tally would tell where the path leads.
        allotment = dataclasses.replace(self, waypoints=names[: done or 1]).allotment()
        tally = f"{halves(here.activity.mf_spent)} of {min(allotment.values())} MF spent"
        text = f"{arrives}{by}{manner}: {tally}." if done else f"{goes(stack, 'make')} for {names[0]}."
        path = (str(stack[0].location), *names[:done])
        gait: Gait = "assault" if self.assault else "double" if here.activity.double_time else "walk"
        gait = "dash" if here.activity.dash else gait
        opening(
            text, walked([play[unit] for unit in stack], path, gait, here.activity.mf_spent, min(allotment.values()))
        )
        self._tell_why(play, done)
        if corner := here.activity.corner:
            play.say(stack, f"{goes(stack, 'step')} out to {corner}, in the open, to go round the wall.", "B23.71")
        return () if here.activity.move_over else names[done:]

    def _out_to_the_corner(self, play: Play, step: Footstep) -> float:
        """Takes the stack out to the corner of a rowhouse, as a step of its own. Returns the MF that it paid there."""
        third = self.corner if step is self.steps[-1] else None
        if not step.corner_mf or not (corner := safest_corner(play.game, step.unit, step.origin, step.hex, third)):
            return 0
        paid = step.corner_mf
        for unit in self.stack:
            did = play[unit].activity
            spent = {"mf_spent": did.mf_spent + paid, "mf_here": paid, "residual_met": 0}
            play.record(unit, corner=corner, path=did.path or (step.origin,), by_road=False, off_road=True, **spent)
            step_into_view(play, unit)
        play.emit(Walked(play[self.stack[0]]))
        return paid

    def _take(self, play: Play, step: Footstep, mf: float) -> bool:
        barring = () if step.unit.has(Marker.BERSERK) else enemies_barring(play.game, step.end, step.unit)
        turned_back = bool(play.game.hidden) and detect(play, self.stack, step.end, barring)
        for unit in self.stack:
            did = play[unit].activity
            path = did.path if turned_back else tuple(dict.fromkeys((*did.path, step.origin, step.hex)))
            spent = {"mf_spent": did.mf_spent + mf, "mf_here": mf, "residual_met": 0, "corner": None}
            roads = {"by_road": step.by_road, "off_road": did.off_road or not step.earns_road_bonus}
            play.record(unit, path=path, move_over=turned_back or step.hex == OFF, **spent, **roads)
        if turned_back:
            turn_back(play, self.stack, step.end)
            play.emit(Walked(play[self.stack[0]]))
            return False
        step_into(play, self.stack, step.end)
        play.emit(Walked(play[self.stack[0]]))
        play.answer["extra"] += step.smoke
        return True

    def _tell_why(self, play: Play, done: int) -> None:
        dear = [
            (step, mf)
            for step, mf in zip(self.steps[:done], self.costs, strict=False)
            if step.reasons and self.own_mf is None
        ]
        if dear:
            items = (f"{halves(mf)} for {step.end} ({', '.join(why for why, _ in step.reasons)})" for step, mf in dear)
            play.say(
                self.stack,
                f"That is {series(items)}.",
                *dict.fromkeys(rule for step, _ in dear for _, rule in step.reasons),
                kind="ledger",
            )
        if self.minimum_move:
            after = f"After any First Fire it leaves {series(self.minimum_move)} pinned and CX."
            play.say(self.stack, f"That is a Minimum Move. {after}", "A4.134")
        elif self.double:
            play.say(
                self.stack,
                f"Double Time makes {series(unit for unit in self.stack if self._doubles(unit))} CX.",
                "A4.5",
                kind="ledger",
            )
