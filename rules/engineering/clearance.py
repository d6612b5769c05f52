"""Clearance of wire, a roadblock or a Flame (B24.7), and the lifting of A-T mines from a road (B28.53)."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Literal, Self

from rules.blazes.flames import hamper_flame, put_out_flame
from rules.core.dice import Dice
from rules.core.lists import only_if
from rules.core.modifiers import Modifier, in_brackets, total
from rules.core.refusal import Refusal, Refused, forbidden, impossible, not_built
from rules.core.roll_kinds import RollKind
from rules.core.text import code, series
from rules.crews.readiness import busy
from rules.engine.command import Action
from rules.engine.drm import DrmTable, cx, gather, special_rules
from rules.engine.game import Game
from rules.engine.options import Piece, Pieces, Scope
from rules.engine.play import Play
from rules.engine.steps import Step
from rules.engine.telling import became, checked
from rules.engineering.labor import LaborContext, cannot_work, foreman, labor, not_fresh, note_labor
from rules.engineering.lifting import cannot_lift, lift
from rules.fortifications.occupancy import squad_equivalents, wire_under
from rules.fortifications.sites import hard_surface
from rules.fortifications.types import AT_MINES, MINEFIELDS, ROADBLOCK, WIRE
from rules.setup.weather import FIRE_DRM
from rules.sight.discovery import step_into_view
from rules.units.counters import Counter, Fortification, Infantry, Unit
from rules.units.markers import Marker
from rules.units.personnel import MMC
from rules.units.records import Task
from rules.units.serial import Serial

CLEARS_ON, HAMPERS_ON = 2, 6  # B24.7, B24.721
_RULES = {"wire": "B24.73", "roadblock": "B24.76", "flame": "B24.72"}


def hands(work: LaborContext) -> Iterator[Modifier]:
    """Each half-squad's worth beyond the first gives -1."""
    if more := round(2 * squad_equivalents(work.workers)) - 1:
        yield Modifier(-more, series(work.workers), "B24.7")


def heroes(work: LaborContext) -> list[Modifier]:
    return [Modifier(-1, f"the hero {man}", "B24.7") for man in work.party if (man.type, work.task) == ("hero", WIRE)]


def conditions(work: LaborContext) -> Iterator[Modifier]:
    if work.task == "flame" and (drm := FIRE_DRM[work.game.conditions]):
        yield Modifier(drm, work.game.conditions.replace("-", " "), "B25.5")


CLEARANCE_DRM: DrmTable[LaborContext] = (labor, foreman, cx, hands, conditions, heroes, special_rules)


class _Obstacle(Piece):
    def read(self, word: str, name: str, scope: Scope) -> Any:
        if word.lower() in ("flame", "flames", "fire") and not scope.game.called(word):
            return "flame"
        if word.lower() == "rubble" and not scope.game.called(word):
            instead = f"{code('roll')} for it, and give a move along the cleared way its {code('mp:')}."
            raise Refused(not_built("the Clearance of rubble", instead, "B24.71"))
        return super().read(word, name, scope)


class Clear(Action, verb="clear", rules="B24.7 B24.8 B28.53", rolls=True):
    """Clear wire, a roadblock or a Flame, or lift A-T mines from a paved road.

    Units that have neither moved nor fired begin in their own MPh, or in the DFPh as the DEFENDER, and become TI.
    They need a Final DR of 2 or less: as the CCPh ends for wire or a roadblock, and at once for a Flame, which up to
    6 hampers. Work on a roadblock or a Flame is Hazardous Movement. Mines that lie on a road take 1 MF, and no roll.
    Rolls: the Clearance DR of each Flame.
    """

    id: Annotated[tuple[Infantry, ...], Pieces("Who works, with any leader: sq,ldr", own=True, rule="B24.7")]
    what: Annotated[Fortification | Literal["flame"], _Obstacle("The wire, roadblock or mines, or flame", rule="B24.7")]

    suggested_in = ("MPh", "DFPh")

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        game, first, what = scope.game, self.id[0], self.what
        yield from cannot_work(game, self.id, "B24.7")
        yield from (refusal for unit in self.id for refusal in busy(game, unit, "B24.7"))
        if what == "flame":
            yield from _no_flame(game, first)
        elif what.type == AT_MINES and hard_surface(game, what.hex):
            yield from cannot_lift(game, self.id, what)
            return
        else:
            yield from _out_of_reach(game, self.id, what)
        yield from game.wrong_phase(
            f"{first} may begin Clearance", None, ("MPh" if first.side == game.side else "DFPh",), "B24.7"
        )
        yield from not_fresh(self.id, "B24.7")

    def movers(self, game: Game) -> Sequence[Unit]:
        return self.id if self.what != "flame" and self.what.type == AT_MINES else ()

    def resolve(self, play: Play) -> None:
        what = self.what
        if what != "flame" and what.type == AT_MINES:
            lift(play, self.id, what)
            return
        for unit in self.id:
            step_into_view(play, play.mark(unit, Marker.TI))
            if what == "flame" or what.type == ROADBLOCK:
                play.record(unit, hazardous="CCPh")
            play.record(unit, **({"fought_flame": True} if what == "flame" else {"clearing": what.serial}))
        party = [play[unit] for unit in self.id]
        if what == "flame":
            _fight_flames(play, party)
            return
        hazard = ", and in Hazardous Movement" if what.type == ROADBLOCK else ""
        text = f"Clearance of {what} begins, with {series(party)} TI{hazard}. The DR comes as the CCPh ends."
        play.say([*party, what], text, _RULES[what.type], outcome=became(party, "clearing", str(what)))

    def outcome(self, scope: Scope, dice: Dice) -> str | None:
        if self.what != "flame" and self.what.type == AT_MINES:
            return None
        work = _work(scope.game, self.id, self.what)
        return _result(work, dice(RollKind.CLEARANCE, 2).total + total(gather(CLEARANCE_DRM, work)))

    @classmethod
    def ideas(cls, game: Game, counter: Counter) -> Iterator[Self]:
        if not (game.battle and isinstance(counter, Infantry) and counter.type in MMC):
            return
        if str(counter.location) in game.fires.flames:
            yield cls((counter,), "flame")
        for fort in game.every(Fortification):
            near = counter.hex in (fort.hex, fort.across)
            if near and fort.side != counter.side and fort.type in (WIRE, ROADBLOCK, AT_MINES):
                yield cls((counter,), fort)


def _no_flame(game: Game, unit: Infantry) -> Iterator[Refusal]:
    if str(unit.location) not in game.fires.flames:
        yield impossible(f"There is no Flame in {unit.location}.", "B24.72")
    elif any(each.activity.fought_flame and each.side == unit.side for each in game.at(unit.location, Infantry)):
        yield forbidden(f"All who fight a Flame share one DR, and that in {unit.location} is made.", "B24.7")


def _out_of_reach(game: Game, party: Sequence[Infantry], fort: Fortification) -> Iterator[Refusal]:
    if fort.type in MINEFIELDS:
        raise Refused(not_built("a lane through mines", f"Roll it yourselves, and {code('remove')} {fort}.", "B24.74"))
    if fort.type not in _RULES:
        raise Refused(impossible(f"Clearance is for wire, a roadblock or a Flame, and not for {fort}.", "B24.7"))
    first = party[0]
    if first.hex not in (fort.hex, fort.across) or first.floor or first.in_pillbox:
        yield impossible(f"{first} is not at {fort}.", _RULES[fort.type])
    elif fort.type == WIRE and (caught := [unit for unit in party if wire_under(game, unit)]):
        yield forbidden(f"Wire is cleared from beneath, and that rules out {series(caught)}.", "B24.73")


def _work(game: Game, party: Sequence[Infantry], what: Fortification | Literal["flame"]) -> LaborContext:
    task: Task = "flame" if what == "flame" else "wire" if what.type == WIRE else "roadblock"
    return LaborContext(RollKind.CLEARANCE, game, party, task=task)


def _result(work: LaborContext, final: int) -> str:
    return "cleared" if final <= CLEARS_ON else "hampered" if work.task == "flame" and final <= HAMPERS_ON else "none"


def _roll(play: Play, work: LaborContext, what: str) -> str:
    """Makes a Clearance DR, tells it, and gives its result."""
    party, modifiers = work.party, gather(CLEARANCE_DRM, work)
    roll = play.dice(party[0], about=party)(RollKind.CLEARANCE, 2)
    result = _result(work, roll.total + total(modifiers))
    words = {"cleared": "It is gone.", "hampered": "It cannot grow in this Player Turn.", "none": "It stays."}[result]
    sums = f"{roll.modified(total(modifiers))}{in_brackets(modifiers)}, against {CLEARS_ON}"
    check = checked(RollKind.CLEARANCE, party[0], roll, CLEARS_ON - total(modifiers), result, what)
    again = note_labor(play, work, done=result == "cleared")
    rules = [_RULES[work.task], *only_if(result == "hampered", "B24.721")]
    play.say(party, f"Clearance of {what} by {series(party)}: {sums}. {words}{again}", *rules, outcome=check)
    return result


def _fight_flames(play: Play, party: Sequence[Infantry]) -> None:
    where, work = str(party[0].location), _work(play.game, party, "flame")
    for _ in range(play.game.fires.flames.get(where, 0)):
        result = _roll(play, work, f"the Flame in {where}")
        if result == "cleared":
            put_out_flame(play, where)
        elif result == "hampered":
            hamper_flame(play, where)


def finish_clearing(play: Play) -> list[Step]:
    """The steps that roll for each party's Clearance. Those in one Location share a DR (B24.7, B29.5)."""
    at_work = (unit for unit in play.game.every(Infantry) if unit.activity.clearing and unit.has(Marker.TI))
    parties: dict[object, list[Serial]] = {}
    for unit in at_work:
        parties.setdefault((unit.activity.clearing, unit.location, unit.side), []).append(unit.serial)
    return [ClearanceDr(tuple(party)) for party in parties.values()]


class ClearanceDr(Step, frozen=True):
    name = "clearance-dr"
    party: tuple[Serial, ...]

    def resolve(self, play: Play) -> None:
        game = play.game
        units = (each for each in game.numbered(self.party) if isinstance(each, Infantry))
        party = [unit for unit in units if not any(cannot_work(game, [unit], "B24.7"))]
        if not any(unit.type in MMC for unit in party):
            return
        fort = game.counters.get(party[0].activity.clearing or 0)
        if not isinstance(fort, Fortification) or party[0].hex not in (fort.hex, fort.across):
            return
        fort = fort if all(unit.hidden for unit in party) else play.reveal(fort)
        if _roll(play, _work(game, party, fort), str(fort)) == "cleared":
            play.remove(fort)
