"""The Infantry, MG and leaders that an order names: whether they can fire, and what the shot costs them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from msgspec.structs import replace

from rules.board.location import Location
from rules.core.dice import Roll
from rules.core.lines import Line
from rules.core.lists import only_if
from rules.core.refusal import Refusal, Refused, impossible
from rules.core.text import series
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.telling import became
from rules.fire.firer.breakdown import break_down
from rules.fire.firer.limits import not_its_phase
from rules.fire.firer.usage import cannot_use, put_fire_marker, record_infantry_shot
from rules.fire.ift.fire_groups import Member, strength_of
from rules.fire.ift.grouping import cannot_direct, misplaced, no_chain
from rules.fire.ift.laying_lanes import explain_lanes, lay_lanes, layers, no_lane
from rules.fire.ift.mounted_groups import cannot_group, out_of_reach
from rules.fire.ift.notices import field_of_fire
from rules.fire.line.area_fire import line_for
from rules.fire.line.cases import FiringHero
from rules.fire.line.fire_options import FireOptions
from rules.fire.line.line_of_fire import LineOfFire
from rules.morale.results import select
from rules.sight.concealment import Case, lose_concealment
from rules.units.activity import InfantryShotRecord
from rules.units.counters import Counter, Infantry, Weapon
from rules.units.markers import Marker
from rules.units.places import Locatable, hex_of
from rules.units.ratings import is_hero, leadership_of


@dataclass(frozen=True)
class Firers:
    on_the_ift: ClassVar[bool] = True  # Only an attack on the IFT must be shared with the rest of its hex (A7.55).

    game: Game
    group: Sequence[Infantry | Weapon]
    target: Locatable
    order: FireOptions

    @cached_property
    def members(self) -> list[Member]:
        lines: dict[Location, LineOfFire] = {}
        members, holders = [], {each.holder for each in self.group if isinstance(each, Weapon)}
        idle = [
            each
            for each in self.group
            if isinstance(each, Infantry) and each.type == "leader" and each.serial not in holders
            if not self._fires_as_a_hero(each)
        ]
        idle.sort(key=lambda man: -strength_of(self.game, man).leadership)  # The worst helps, and the best directs.
        for each in self.group:
            if not (user := self.game.user_of(each) if isinstance(each, Weapon) else each):
                raise Refused(impossible(f"Nobody holds {each}.", "A4.43"))
            if each.type != "leader" or self._fires_as_a_hero(user):
                line = lines.setdefault(each.location, line_for(self.game, user, self.target, self.order))
                mates = (man for man in idle if man.location == user.location and user.type == "leader")
                helper = next(mates, None)
                idle = [man for man in idle if man is not helper]
                members.append(Member(line, each, user, self.group, helper))
        if not members:
            raise Refused(impossible("A leader has no firepower. Name a unit or weapon for him to direct.", "A7.53"))
        return members

    def _fires_as_a_hero(self, man: Infantry) -> bool:
        """Whether a heroic leader uses his own FP. With others, one who has a good DRM directs instead (A15.21)."""
        if not man.has(Marker.HEROIC):
            return False
        others = [each for each in self.group if each.serial != man.serial]
        if any(isinstance(each, Weapon) and each.holder == man.serial for each in others):
            return False
        in_range = self.game.map.range(man.hex, hex_of(self.target)) <= (rating := strength_of(self.game, man)).range
        return not others or (in_range and leadership_of(man, rating) >= 0)

    @cached_property
    def users(self) -> list[Infantry]:
        return list({each.user.serial: each.user for each in self.members}.values())

    @cached_property
    def leaders(self) -> list[Infantry]:
        """The leaders who are named, and fire nothing themselves."""
        named = (each for each in self.group if isinstance(each, Infantry) and each.type == "leader")
        return [each for each in named if each not in self.users]

    @cached_property
    def directors(self) -> list[Infantry]:
        """The leaders who direct the attack. A leader who helps another to serve a MG directs nothing (A9.12)."""
        return [each for each in self.leaders if all(each is not member.helper for member in self.members)]

    @property
    def lines(self) -> list[LineOfFire]:
        return list({each.user.location: each.line for each in self.members}.values())

    def _used_by(self, user: Infantry) -> tuple[int, ...]:
        return tuple(each.counter.serial for each in self.members if each.user.serial == user.serial)

    @property
    def _actors(self) -> list[Infantry]:
        return [*self.users, *self.directors]

    @property
    def _chain(self) -> Sequence[Counter]:
        """Those whose Locations must be a chain."""
        return self.users

    @property
    def _directed(self) -> list[tuple[Infantry, Infantry]]:
        return [(man, user) for man in self.directors for user in self.users if user.location == man.location]

    @property
    def _heroes(self) -> list[FiringHero]:
        firing = (each for each in self.members if is_hero(each.user))
        return [FiringHero(each.user, each.line.range <= each.normal_range, each.is_a_mg) for each in firing]

    def _unable(self) -> Iterator[Refusal]:
        game = self.game
        if len({each.side for each in self.group}) > 1:
            yield impossible("A fire group is all of one side.", "A7.5")
            return
        yield from not_its_phase(game, self.members[0].counter)
        for user in self.users:
            repeat = all(each.repeat for each in self.members if each.user.serial == user.serial)
            yield from cannot_use(game, user, self._used_by(user), repeat=repeat)
        for member in self.members:
            yield from member.refusals()
        if self.order.lane:
            yield from no_lane(self.members, self.order.lane)
        yield from no_chain(game, self._chain)
        yield from cannot_group(game, self.users)
        yield from out_of_reach(game, self._directed)
        yield from misplaced(self.users, self.directors)
        for man in self.leaders:
            yield from cannot_direct(game, man, {each.counter.serial for each in self.members})

    def _explain_weapons(self) -> list[Line]:
        mgs = (each for each in self.members if each.firearm)
        notes = " ".join(f"{each.counter} has ROF {each.rof}, and breaks on {each.mishaps[0]}." for each in mgs)
        lanes = explain_lanes(self.members, self.order.lane) if self.order.lane else []
        traded = only_if(
            self.order.residual, Line("Each MG would give up its ROF, and so leave Residual FP.", ("A8.23",))
        )
        return [Line(notes, ("A9.2",)), *lanes, *traded, *self._notices()] if notes else []

    def _notices(self) -> Iterator[Line]:
        for each in self.members:
            if isinstance(each.counter, Weapon):
                yield from field_of_fire(each.line, each.counter)

    def _reveal(self, play: Play) -> None:
        for unit in (*self.users, *self.leaders):
            lose_concealment(play, unit, Case.B)

    def _apply_to_firers(self, play: Play, roll: Roll, cowards: Sequence[Infantry] = ()) -> list[Member]:
        """Settles breakdown, rate of fire and the markers.

        Returns the members that did not break down, keep their ROF or lay a Fire Lane.
        """
        broken = self._break_down(play, roll)
        steady = [each for each in self.members if each not in broken and each.user not in cowards]
        laying = layers(steady, self.order.lane)
        free = [each for each in steady if each not in laying and not (self.order.residual and each.is_a_mg)]  # A8.23
        kept = [each for each in free if roll.faces[0] <= each.rof]
        self._mark(play, kept, cowards)
        play.answer |= {"benefit": False, "fired": True, "rof": bool(kept)}
        if kept:
            play.announce(
                f"Keeping its rate of fire: {series(each.counter for each in kept)}.",
                "A9.2",
                outcome=became([each.counter for each in kept], "kept-rof"),
            )
        for notice in self._notices():
            play.tell(notice)
        if self.order.lane:
            lay_lanes(play, laying, self.order.lane)
        return [each for each in self.members if each not in (*kept, *broken, *laying)]

    def _break_down(self, play: Play, roll: Roll) -> list[Member]:
        """Breaks down the weapons that reach their B#. Among several, Random Selection says which suffer (A9.71)."""
        at_risk = [each for each in self.members if roll.total >= each.mishaps[0] and each.counter in play]
        chosen = select(play, [each.counter for each in at_risk], 1, play.dice(self.users[0]))
        broken = [each for each in at_risk if each.counter in chosen]
        play.answer["result"] = "none"
        for each in broken:
            break_down(play, each.counter, for_good=roll.total >= each.mishaps[1])
        return broken

    def _mark(self, play: Play, kept: Sequence[Member], cowards: Sequence[Infantry]) -> None:
        line, firers = self.lines[0], tuple(each.counter.serial for each in self.members)
        repeating = [each.user for each in self.members if each.repeat]
        spent = Marker.PREP_FIRE if line.firer.side == self.game.side else Marker.FINAL_FIRE
        for member in self.members:
            if member.firearm and member not in kept and member.counter in play:
                put_fire_marker(play, member.counter)
        for unit in (each for each in (*self.users, *self.leaders) if each in play):
            group = firers if self.on_the_ift or unit in self.leaders else ()
            volley = InfantryShotRecord(
                self.game.phase, self._used_by(unit), line.hex, line.moment, group, floor=line.location.floor
            )
            sprayed = str(self.order.spray) if self.order.spray else None
            record_infantry_shot(play, unit, replace(volley, sprayed=sprayed, snap=self.order.snap))
            # A7.9, A8.3. In the DFPh a repeat shot ends the fire of only those who take it (A8.4).
            if unit in cowards or (self.game.phase == "MPh" and repeating and unit in (*repeating, *self.leaders)):
                for each in (unit, *play.game.held_by(play[unit])):
                    put_fire_marker(play, each, spent)
