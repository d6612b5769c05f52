"""The position: everything that the rules know of one game. It is never changed in place."""

from collections.abc import Iterator
from functools import cached_property
from typing import Literal

from msgspec import Struct

from rules.board.layout import OFF, Hex, Map, lay_out
from rules.core.dates import Month
from rules.core.phases import Phase
from rules.core.refusal import Refusal, Refused, forbidden, impossible, unknown
from rules.core.sides import Side, enemy_of
from rules.core.text import code, quoted, series
from rules.engine.scenario import Scenario
from rules.units.counters import Counter, Kind
from rules.units.figures import VehicleType

Job = Literal["replenish", "transfer", "offload"]
RULE_OF: dict[Job, str] = {"replenish": "E10.3", "transfer": "E10.4", "offload": "E10.4"}


class Work(Struct, frozen=True, omit_defaults=True):
    """A running clock (E10.3, E10.4)."""

    job: Job
    supply: str
    vehicle: str | None = None  # the one that receives; none when offloading
    player_turns: int = 0  # whole ones towards the Game Turn in progress; -1 until the next RPh

    @property
    def parties(self) -> tuple[str, ...]:
        return (self.supply, self.vehicle) if self.vehicle else (self.supply,)


class Game(Struct, frozen=True, omit_defaults=True, dict=True):
    first: Side = "axis"
    table_dice: bool = False
    date: Month | None = None
    boards: str = ""
    alternate_grain: bool = False
    turn: int = 1
    side: Side = "axis"  # the ATTACKER
    phase: Phase = "setup"
    paused: bool = False  # the phase waits for the DEFENDER
    ended: bool = False
    wind: Literal["none", "breeze", "heavy"] = "none"
    terrain: dict[Hex, str] = {}
    barriers: frozenset[tuple[Hex, Hex]] = frozenset()
    blazes: frozenset[Hex] = frozenset()
    types: dict[str, VehicleType] = {}
    counters: dict[str, Counter] = {}
    work: tuple[Work, ...] = ()  # in the order it began
    scenario: Scenario | None = None

    @property
    def map(self) -> Map:
        return lay_out(self.boards, self.alternate_grain)

    @property
    def defender(self) -> Side:
        return enemy_of(self.side)

    @property
    def waiting_for(self) -> Side | None:
        if self.phase == "setup" or self.ended:
            return None
        return self.defender if self.paused else self.side

    @property
    def clock(self) -> str:
        return "Set-up" if self.phase == "setup" else f"Turn {self.turn}, {self.side.title()} {self.phase}"

    @cached_property
    def stacks(self) -> dict[Hex, list[Counter]]:
        stacks: dict[Hex, list[Counter]] = {}
        for counter in self.counters.values():
            stacks.setdefault(counter.hex, []).append(counter)
        return stacks

    @cached_property
    def hidden(self) -> list[str]:
        return [id for id in self.counters if "/" in id]

    @cached_property
    def supplies(self) -> list[Counter]:
        return [counter for counter in self.counters.values() if counter.supply]

    def at(self, hex: Hex, *kinds: Kind) -> list[Counter]:
        """The counters of these kinds in a hex. Those off board share no Location."""
        return [] if hex == OFF else [c for c in self.stacks.get(hex, ()) if not kinds or c.kind in kinds]

    def of(self, side: Side, kind: Kind) -> list[Counter]:
        return [c for c in self.counters.values() if c.side == side and c.kind == kind]

    def held_by(self, holder: Counter) -> list[Counter]:
        """A vehicle's passengers as they were loaded, or a unit's weapons."""
        return sorted((c for c in self.counters.values() if c.holder == holder.id), key=lambda c: c.seat)

    def terrain_at(self, hex: Hex) -> str:
        return self.terrain.get(hex, "open")

    def barred(self, hex: Hex, other: Hex) -> bool:
        return hexside(hex, other) in self.barriers

    def work_of(self, counter: Counter) -> list[Work]:
        return [work for work in self.work if counter.id in work.parties]

    def find(self, word: str) -> Counter:
        name = word.lower()
        found = [self.counters[id] for id in (name, f"axis/{name}", f"allied/{name}") if id in self.counters]
        if len(found) == 1:
            return found[0]
        if found:
            raise Refused(f"{quoted(word)} could be {series((code(c.id) for c in found), 'or')}. Which?")
        names = (counter.name for counter in self.counters.values())
        raise unknown("counter", word, names, f"{code('look')} shows what is on the table.")

    def label(self, counter: Counter) -> str:
        """The shortest word for which `find` gives this counter."""
        return counter.id if f"{enemy_of(counter.side)}/{counter.name}" in self.counters else counter.name

    def wrong_phase(self, what: str, side: Side | None, phases: tuple[Phase, ...], *rules: str) -> Iterator[Refusal]:
        """Refuses `what` outside these phases of that side's Player Turn (or of either's)."""
        if self.phase == "setup":
            yield impossible(f"{what} only once play has begun: {code('start')} ends set-up.", *rules, "A3")
        elif self.phase not in phases or side not in (None, self.side):
            when = f"the {side.title() + ' ' if side else ''}{series(phases, 'or')}"
            yield forbidden(f"{what} only in {when}; this is the {self.side.title()} {self.phase}.", *rules, "A3")


def hexside(hex: Hex, other: Hex) -> tuple[Hex, Hex]:
    return (hex, other) if hex < other else (other, hex)
