"""Infantry moving by MF in a battle (A4)."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from msgspec.structs import replace

from rules.board.layout import OFF, Hex
from rules.board.location import Location
from rules.concealment.detection import detect
from rules.core.outcomes import Gait, Outcome
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.text import code, halves, series
from rules.engine.command import Halts
from rules.engine.events import Crossed, Shifted, Walked
from rules.engine.game import Game
from rules.engine.play import Play
from rules.fortifications.obstacles import Leaving, leave_mines_to_players
from rules.fortifications.strongpoints import those_who_hold
from rules.movement.allotment import walked
from rules.movement.infantry.footstep import Footstep, enemies_barring, kept_out
from rules.movement.infantry.last_steps import leads_on, names_corners, steps_of_a_move, third_hex
from rules.movement.infantry.obstructed import cross_wire, get_clear_of_mines, haste_on_wire
from rules.movement.infantry.rowhouses import by_corners, no_such_corner, safest_corner
from rules.movement.infantry.shellholes import enters_shellholes, in_the_open
from rules.movement.infantry.sheltering import is_secret, is_wire_exit, settle, spot_after, tell_of_shelter
from rules.movement.infantry.turned_back import come_back
from rules.movement.infantry.walking import carry_into, leaders_needed
from rules.movement.infantry.within_a_hex import take_up_place, tell_of_place
from rules.movement.portage import SMC_CARRIES, allotments, conveyed, could_be_carried, load_of, too_bulky
from rules.sight.corners import corner_of
from rules.sight.discovery import enter, step_into_view
from rules.units.activity import InfantryActivity
from rules.units.counters import Fortification, Infantry, Unit
from rules.units.markers import Marker
from rules.units.personnel import SMC


def cannot_set_out(game: Game, stack: Sequence[Infantry]) -> Iterator[Refusal]:
    first = stack[0]
    for unit in stack:
        if (unit.location, unit.side) != (first.location, first.side):
            yield impossible(f"A stack moves from one Location, and {unit} is not with {first}.", "A4.2")
        elif (unit.crest, unit.activity.bypass) != (first.crest, first.activity.bypass):
            yield impossible(f"{unit} and {first} are in different parts of {first.hex}, so they move apart.", "A4.2")
        elif unit.inside != first.inside:
            yield impossible(
                f"{unit} and {first} are not on the same side of a foxhole, a trench or wire.", "A4.2", "B27.4"
            )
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


def step_into(play: Play, stack: Sequence[Infantry], to: Location, into: Fortification | None = None) -> None:
    if play.game.ffes:
        play.emit(Shifted(tuple(play[unit] for unit in stack)))
    for unit in stack:
        carry_into(play, unit, to)
        settle(play, unit, into)
    for unit in stack:
        enter(play, play[unit], to)
        step_into_view(play, unit)


def _kept_together(one: InfantryActivity, other: InfantryActivity) -> bool:
    """Whether two units have moved as a stack. Wire costs each its own MF, and they then wait for the slowest."""
    return (one.path, one.stack) == (other.path, other.stack) and (one.mf_spent == other.mf_spent or one.tried_wire)


@dataclass(frozen=True)
class March:
    game: Game
    stack: Sequence[Infantry]
    waypoints: tuple[str, ...]  # These name Locations and fortifications.
    road: bool | None = None
    assault: bool = False
    double: bool = False
    own_mf: float | None = None  # This is the player's own total for the terrain.
    spared: Sequence[Infantry] = ()  # These units do not Double Time with the rest (A4.52).
    # These are the sides that the last hex is Bypassed along, or the third hexes of corners between rowhouses (B23.71).
    bypass: tuple[Hex, ...] = ()
    crest: Hex | None = None
    over_shellholes: bool = False

    @cached_property
    def steps(self) -> list[Footstep]:
        steps = steps_of_a_move(self.game, self.stack, self.waypoints, self.road, self.bypass, self.crest)
        return in_the_open(steps) if self.over_shellholes else steps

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

    @property
    def as_it_sets_out(self) -> list[Infantry]:
        """The stack, with CX on those who use Double Time."""
        return [replace(it, markers=it.markers | {Marker.CX}) if self.double_time(it) else it for it in self.stack]

    def allotment(self, *, doubled: bool = True, steps: int | None = None) -> dict[int, int]:
        by_road = all(step.earns_road_bonus for step in self.steps[:steps])  # B3.4
        plain = allotments(self.game, self.as_it_sets_out)
        return {
            unit.serial: plain[unit.serial]
            + (by_road and not (unit.activity.off_road or conveyed(unit)))
            + (self.double_time(unit) if doubled else 0)
            for unit in self.stack
        }

    @cached_property
    def minimum_move(self) -> list[Infantry]:
        """The units that make the step only as a Minimum Move (A4.134)."""
        allotment = self.allotment()
        if (
            self.spent
            or self.steps[1:]
            or self._assault
            or self.steps[0].skirting
            or is_wire_exit(self.steps[0])
            or min(allotment.values()) < 1
        ):
            return []
        cost = self.steps[0].mf_for if self.own_mf is None else lambda _: self.costs[0]
        return [unit for unit in self.stack if cost(allotment[unit.serial]) > allotment[unit.serial]]

    def refusals(self) -> Iterator[Refusal]:
        yield from cannot_set_out(self.game, self.stack)
        for unit in self.stack:
            yield from self.may_not(unit)
        yield from leaders_needed(self.game, self.stack)
        yield from no_road(self.road, self.steps)
        yield from haste_on_wire([unit for unit in self.stack if self.double_time(unit)], self.steps)
        if self.bypass and self.steps[-1].round_a_corner and not names_corners(self.steps, self.bypass):
            yield from no_such_corner(self.game, self.steps[-1].origin, self.steps[-1].hex, self.bypass[0])
        barred = [refusal for step in self.steps for refusal in kept_out(step, terrain=self.own_mf is None)]
        yield from barred
        if not (barred or self.minimum_move):
            yield from self._cannot_pay()

    def _cannot_pay(self) -> Iterator[Refusal]:
        """Refuses a way that takes more MF than the stack has, or than Assault Movement or a Bypass lets it spend."""
        allotment = self.allotment()
        slowest = min(self.stack, key=lambda unit: allotment[unit.serial])
        if sum(self.costs) > (left := allotment[slowest.serial] - self.spent):
            may_double = not (self.double_time(slowest) or self._no_double(slowest))
            more = f" Double Time would give more: add {code('double')}." if may_double else ""
            if any(map(enters_shellholes, self.steps)):
                more += f" Shellholes cost 1 MF less with {code('open')}, and then give no cover."
            yield forbidden(
                f"That takes {halves(sum(self.costs))} MF, and {slowest} has {halves(max(left, 0))} left.{more}",
                "A4.11",
            )
            yield from could_be_carried(self.game, self.stack, allotment, self.spent + sum(self.costs))
        elif self._assault and self.double:
            yield forbidden("A unit that Double Times does not use Assault Movement.", "A4.61")
        elif self._assault and (
            not (self._setting_out or self.stack[0].activity.assault)
            or self._relocations > 1
            or self.spent + sum(self.costs) >= min(self.allotment(doubled=False).values())
        ):
            yield forbidden("Assault Movement is a unit's whole move: one hex, with some MF left over.", "A4.61")
        elif self.steps[-1].skirting and not self._leads_on(left - sum(self.costs)):
            yield forbidden(
                f"A move cannot end in Bypass, and {slowest} could pay neither to go in nor to go on.", "A4.32"
            )

    def _leads_on(self, mf: float) -> bool:
        """Whether the Bypass leads on with these MF. Assault Movement must stay in the hex, and leave some over."""
        to_spend = mf - 0.5 if self._assault else mf
        return leads_on(self.game, self.stack, spot_after(self.steps[-1]), to_spend, in_this_hex=self._assault)

    @property
    def _assault(self) -> bool:
        """Whether the move is by Assault Movement, which may go on into a foxhole or beneath wire (B26.4, B27.4)."""
        return self.assault or self.stack[0].activity.assault

    @property
    def _relocations(self) -> int:
        return sum(step.start != step.end for step in self.steps)

    def may_not(self, unit: Infantry) -> Iterator[Refusal]:
        did, first = unit.activity, self.stack[0].activity
        if (did.assault and did.relocated and self._relocations) or did.minimum_move:
            yield forbidden(f"{unit} has had its one hex.", "A4.61" if did.assault else "A4.134")
        elif did.pushing:
            yield forbidden(f"{unit} has pushed a Gun in this MPh, and goes on only with that.", "C10.3")
        elif did.wave:
            yield forbidden(f"{unit} has joined a Human Wave, and moves only with that.", "A25.232")
        elif did.move_over:
            yield forbidden(f"The MPh of {unit} is over.", "A4.2")
        elif not self._setting_out and not _kept_together(did, first):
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

    def go(self, play: Play, halts: Halts, leaving: Leaving = leave_mines_to_players) -> tuple[str, ...]:
        """Marches along the path, and returns the names of the Locations that are yet to be entered."""
        stack, done, stopped = self.stack, 0, False
        for unit in stack:
            play.record(
                unit,
                assault=self._assault,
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
            if done and not is_secret(self.steps[done - 1]) and halts():
                break
            if (paid := self._out_to_the_corner(play, step)) and halts():
                break
            if stopped := not self._affords(play, mf - paid):
                break
            going = get_clear_of_mines(play, stack, step, leaving)
            made = bool(going) and self._take(play, going, step, mf - paid)
            done += made
            going_on = [unit for unit in going if made and not play[unit].activity.move_over]
            stopped = not going_on
            if len(going_on) < len(stack):  # Wire or mines have held some back, and the rest go on by themselves.
                break
        self._tell(play, opening, done)
        over = stopped or (done < len(self.steps) and not self._affords(play, self.costs[done], quietly=True))
        return () if over else tuple(step.waypoint for step in self.steps[done:])

    def bypass_for(self, ahead: int) -> tuple[Hex, ...]:
        """The `bypass` for so many last steps of the march, which lacks the corners that are behind it."""
        if self.steps[-1].skirting:
            return self.bypass
        return tuple(filter(None, (third_hex(step, self.bypass) for step in self.steps[-ahead:])))

    def _affords(self, play: Play, mf: float, *, quietly: bool = False) -> bool:
        """Whether each unit still has these MF. Wire may have cost more than the order counted on."""
        allotment, stack = self.allotment(), [play[unit] for unit in self.stack if unit in play]
        through = (unit for unit in stack if unit.activity.tried_wire and not unit.activity.move_over)
        short = [unit for unit in through if unit.activity.mf_spent + mf > allotment[unit.serial]]
        if short and not quietly:
            play.say(stack, f"The wire has left {series(short)} too few MF for the rest of the order.", "B26.4")
        return not short

    def _tell(self, play: Play, opening: Callable[[str, Outcome], None], done: int) -> None:
        made, stack = self.steps[:done], [play[unit] for unit in self.stack if unit in play]
        tell_of_shelter(play, [unit for unit in stack if made and unit.location == made[-1].end], made)
        if not stack or (made and all(map(is_secret, made))):
            return
        here = max(stack, key=lambda unit: unit.activity.mf_spent)
        stack = [unit for unit in stack if unit.location == here.location]
        manner = (" by Assault Movement" if self._assault else "") + (" at the double" if self.double else "")
        manner += " in a Dash" if here.activity.dash else ""
        places = (self.steps[0].start, *(step.end for step in made))
        path = tuple(name for name, _ in groupby(str(each._replace(pillbox=False)) for each in places))
        path = by_corners(path, corner_of(self.game, self.stack[0]), corner := here.activity.corner)
        arrives = f"{goes(stack, 'move')} {'to' if path[1:] else 'within'} {path[-1]}"
        arrives = goes(stack, "leave") + " the map" if here.hex == OFF else arrives
        by = f" by {', '.join(path[1:-1])}" if path[2:] else ""
        # The road bonus is shown for as long as it could be earned, or the tally would tell where the path leads.
        allotment = self.allotment(steps=done or 1)
        tally = f"{halves(here.activity.mf_spent)} of {min(allotment.values())} MF spent"
        text = (
            f"{arrives}{by}{manner}: {tally}." if done or corner else f"{goes(stack, 'make')} for {self.steps[0].end}."
        )
        gait: Gait = "assault" if self._assault else "double" if here.activity.double_time else "walk"
        gait = "dash" if here.activity.dash else gait
        opening(text, walked(stack, path, gait, here.activity.mf_spent, min(allotment.values()), stepped=bool(done)))
        self._tell_why(play, done)
        tell_of_place(play, stack, made)
        if corner:
            play.say(stack, "That is in the open, on the way round the rowhouse wall.", "B23.71", kind="ledger")

    def _out_to_the_corner(self, play: Play, step: Footstep) -> float:
        """Takes the stack out to the corner of a rowhouse, as a step of its own. Returns the MF that it paid there."""
        third = third_hex(step, self.bypass) if step.corner_mf and not self.steps[-1].skirting else None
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

    def _take(self, play: Play, stack: Sequence[Infantry], step: Footstep, mf: float) -> bool:
        if is_wire_exit(step):
            return cross_wire(play, stack, step, self.allotment())
        if is_secret(step):
            step_into(play, stack, step.end, step.into)
            return True
        relocates = step.start != step.end
        charges = step.unit.has(Marker.BERSERK) and not those_who_hold(play.game, step.end, step.unit)
        barring = () if charges else enemies_barring(play.game, step.end, step.unit)
        turned_back = step.goes_in and bool(play.game.hidden) and detect(play, stack, step.end, barring)
        turned_back |= step.goes_in and bool(those_who_hold(play.game, step.end, step.unit))
        for unit in stack:
            did = play[unit].activity
            path = did.path if turned_back else tuple(dict.fromkeys((*did.path, step.origin, step.hex)))
            spent = {
                "mf_spent": did.mf_spent + mf,
                "mf_here": mf if relocates else mf or did.mf_here,
                "corner": None,
                "by_trench": step.by_trench and not turned_back,
                "over_shellholes": step.over_shellholes or turned_back,  # A12.15
            }
            spent |= {"residual_met": 0, "relocated": True} if relocates else {}
            roads = {"by_road": step.by_road, "off_road": did.off_road or not step.earns_road_bonus}
            play.record(unit, path=path, move_over=turned_back or step.hex == OFF, **spent, **roads)
        if turned_back:
            come_back(play, stack, step)
            return False
        step_into(play, stack, step.end, step.into)
        take_up_place(play, stack, step)
        play.emit(Walked(play[stack[0]]))
        if step.origin != step.hex and not step.by_trench:
            play.emit(Crossed(tuple(play[unit] for unit in stack), step.origin, bool(step.from_bypass)))
        play.answer["extra"] += step.smoke
        return True

    def _tell_why(self, play: Play, done: int) -> None:
        dear = [
            (step, mf)
            for step, mf in zip(self.steps[:done], self.costs, strict=False)
            if step.reasons and self.own_mf is None and not is_wire_exit(step)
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
