"""An attack by Infantry and its MG (A7, A8, A9)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from rules.board.layout import Hex
from rules.core.dice import Roll
from rules.core.lines import Line
from rules.core.modifiers import Modifier, total
from rules.core.refusal import Refusal, Refused, forbidden, impossible, not_built
from rules.core.text import code, series
from rules.engine.command import Answer
from rules.engine.game import Game
from rules.engine.play import Play
from rules.fire.firer.limits import not_its_phase
from rules.fire.firer.usage import cannot_use, most_weapons, note_volley, put_fire_marker
from rules.fire.ift.direct import DirectFire
from rules.fire.ift.fire_groups import UNDIRECTED_RANGE, Member, break_down, strength_of
from rules.fire.ift.grouping import cannot_direct, misplaced, no_chain, should_have_grouped
from rules.fire.ift.notices import field_of_fire
from rules.fire.ift.shortage import RUNS_SHORT_ON, run_short
from rules.fire.line.line_of_fire import LineOfFire
from rules.fire.line.order import Order
from rules.morale.checks import in_checking_order, inexperienced, leader_drm, morale_check
from rules.morale.leader_loss import minding_leaders
from rules.morale.results import select
from rules.units.activity import Volley
from rules.units.counters import Counter, Infantry, Weapon
from rules.units.markers import Marker
from rules.units.personnel import MMC
from rules.units.ratings import rating_of
from rules.units.weapons import firearm_of


@dataclass(frozen=True)
class SmallArms:
    game: Game
    group: Sequence[Infantry | Weapon]
    target: Counter | Hex
    order: Order

    @cached_property
    def members(self) -> list[Member]:
        lines: dict[Hex, LineOfFire] = {}
        members, holders = [], {each.holder for each in self.group if isinstance(each, Weapon)}
        idle = [
            each
            for each in self.group
            if isinstance(each, Infantry) and each.type == "leader" and each.id not in holders
        ]
        idle.sort(key=lambda man: -strength_of(self.game, man).leadership)  # The worst helps, and the best directs.
        for each in self.group:
            if not (user := self.game.user_of(each) if isinstance(each, Weapon) else each):
                raise Refused(impossible(f"Nobody holds {each}.", "A4.43"))
            if each.type != "leader":
                line = lines.setdefault(each.hex, LineOfFire(self.game, user, self.target))
                mates = (man for man in idle if man.hex == user.hex and user.type == "leader")
                helper = next(mates, None)
                idle = [man for man in idle if man is not helper]
                members.append(Member(line, each, user, self.group, helper))
        if not members:
            raise Refused(impossible("A leader has no firepower. Name a unit or weapon for him to direct.", "A7.53"))
        return members

    @cached_property
    def users(self) -> list[Infantry]:
        return list({each.user.serial: each.user for each in self.members}.values())

    @cached_property
    def leaders(self) -> list[Infantry]:
        """Those who are named, and fire nothing themselves."""
        named = (each for each in self.group if isinstance(each, Infantry) and each.type == "leader")
        return [each for each in named if each not in self.users]

    @cached_property
    def directors(self) -> list[Infantry]:
        """A leader who helps another to serve a MG directs nothing (A9.12)."""
        return [each for each in self.leaders if all(each is not member.helper for member in self.members)]

    @property
    def lines(self) -> list[LineOfFire]:
        return list({each.user.hex: each.line for each in self.members}.values())

    def _direction(self) -> list[Modifier]:
        """A7.531: the worst of its leaders' DRM."""
        each = (
            leader_drm(man, user, self.game.battle)
            for man in self.directors
            for user in self.users
            if user.hex == man.hex
        )
        return [drm for drm in max(each, key=total, default=[]) if drm.value]

    def _heroics(self) -> Iterator[Modifier]:
        for each in (member for member in self.members if member.user.type == "hero"):
            if each.line.range <= each.normal_range:
                yield Modifier(-1, f"the hero {each.user}", "A15.24")
            if each.is_a_mg:
                yield Modifier(+1, f"{each.user} alone at a MG", "A15.23")

    def _cowering(self, user: Infantry) -> int:
        """How many columns this unit would cost the attack on doubles (A7.9, A19.33)."""
        rating = rating_of(user, self.game.battle)
        stoic = rating and (
            (user.nation == "british" and rating.quality in ("elite", "1st"))
            or (user.nation == "finnish" and rating.quality != "conscript")
        )
        if self.directors or stoic or user.type not in MMC or user.has(Marker.BERSERK):
            return 0
        return 2 if inexperienced(self.game, user) else 1

    @cached_property
    def attack(self) -> DirectFire:
        tired = any(each.has(Marker.CX) for each in (*self.users, *self.directors))
        drm = [*self._direction(), *self._heroics(), *([Modifier(+1, "CX", "A4.51")] if tired else [])]
        shares, cowers = [each.share for each in self.members], max(map(self._cowering, self.users))
        return DirectFire(self.lines, shares, drm, cowers, self.order.own_drm)

    def _opening(self, verb: str) -> Line:
        firers, several = series(each.counter for each in self.members), len(self.members) > 1
        under = f", under {series(self.directors)}," if self.directors else ""
        verb = verb if verb != "fire" or several else "fires"
        return Line(
            f"{firers}{under} {verb} at {self.target}, at range {max(line.range for line in self.lines)}.", ("A7.1",)
        )

    def _used_by(self, user: Infantry) -> tuple[int, ...]:
        return tuple(each.counter.serial for each in self.members if each.user.serial == user.serial)

    # Whether it may fire

    def refusals(self) -> Iterator[Refusal]:
        game = self.game
        if refusals := list(self._idle_options()):
            yield from refusals
            return
        if len({each.side for each in self.group}) > 1:
            yield impossible("A fire group is all of one side.", "A7.5")
            return
        yield from not_its_phase(game, self.members[0].counter)
        for user in self.users:
            repeat = all(each.repeat for each in self.members if each.user.serial == user.serial)
            yield from cannot_use(game, user, self._used_by(user), repeat=repeat)
        for member in self.members:
            yield from member.refusals()
        yield from no_chain(game, self.users)
        yield from misplaced(self.users, self.directors)
        for man in self.leaders:
            yield from cannot_direct(game, man, {each.counter.serial for each in self.members})
        yield from self._undirected()
        yield from should_have_grouped(game, self.members)
        yield from self._holds_back()
        yield from self.attack.refusals()

    def _idle_options(self) -> Iterator[Refusal]:
        """Refuses each option that could have no effect on the IFT."""
        order = self.order
        if order.ammo in ("smoke", "wp"):
            yield not_built(
                "smoke grenades",
                f"Roll for them with {code('roll')}, and allow for smoke with {code('drm:')}.",
                "A24.1",
            )
        elif order.ammo == "ap":
            yield impossible("Of Infantry's fire only one MG, named alone, takes ammo:ap, and only at an AFV.", "A9.61")
        elif given := [
            name for name, value in order._asdict().items() if name != "drm" and value != Order._field_defaults[name]
        ]:
            yield impossible(f"Infantry fires on the IFT, with no {series(given, 'or')}.", "A7.1")

    def _undirected(self) -> Iterator[Refusal]:
        for member in () if self.directors else self.members:
            if member.needs_direction and member.line.range <= 2 * member.normal_range:
                text = f"Beyond {UNDIRECTED_RANGE} hexes {member.counter} fires only if a leader directs it"
                yield forbidden(f"{text}, and that is {member.line.range}. Name one with it.", "A9.4")

    def _holds_back(self) -> Iterator[Refusal]:
        """A8.31: in Final Protective Fire a unit fires all the MG that it can, even in place of its own firepower."""
        for user in self.desperate:
            firing = [each for each in self.members if each.user.serial == user.serial]
            held = (each for each in self.game.weapons_of(user) if firearm_of(each) and each not in self.group)
            for mg in held if sum(each.is_a_mg for each in firing) < most_weapons(user) else ():
                member = Member(firing[0].line, mg, user, [*self.group, mg])
                if member.is_a_mg and not any(member.refusals()):
                    room = "" if len(firing) < most_weapons(user) else ", in place of its own firepower"
                    text = f"In Final Protective Fire every MG fires. Add {code(self.game.label(mg))}{room}."
                    yield forbidden(text, "A8.31")

    @property
    def desperate(self) -> list[Infantry]:
        """Those that use Final Protective Fire."""
        return list(
            {each.user.serial: each.user for each in self.members if each.repeat == "Final Protective Fire"}.values()
        )

    # The attack

    def chances(self) -> dict[str, Fraction]:
        return self.attack.chances()

    def explain(self) -> Answer:
        answer = self.attack.explain(self._opening("would fire"))
        notes = [
            f"{each.counter} has ROF {each.rof}, and breaks on {each.mishaps[0]}."
            for each in self.members
            if each.firearm
        ]
        lines = [Line(" ".join(notes), ("A9.2",))] if notes else []
        if self.desperate:
            lines.append(Line(f"The same DR is a morale check for {series(self.desperate)}.", ("A8.31",)))
        if short := [each.user for each in self.members if each.may_run_short]:
            lines.append(
                Line(f"On an Original {RUNS_SHORT_ON}, ammunition runs short for {series(short, 'or')}.", ("A19.131",))
            )
        return Answer([*answer.lines, *lines, *self._notices()], answer.data)

    def _notices(self) -> Iterator[Line]:
        for each in self.members:
            if isinstance(each.counter, Weapon) and each.firearm and each.firearm.heavy:
                yield from field_of_fire(each.line, each.counter, each.user)

    def resolve(self, play: Play) -> None:
        attack = self.attack
        attack.need_figures()
        for unit in (*self.users, *self.leaders):
            play.reveal(unit)
        dice = play.dice(self.users[0])
        roll = dice("IFT", 2)
        attack.announce(play, self._opening("fire"), roll)
        for notice in self._notices():
            play.tell(notice)
        cowards = []
        if attack.cowers and roll.faces[0] == roll.faces[1]:
            cowards = select(play, [user for user in self.users if self._cowering(user)], 1, dice)
            play.announce(f"Doubles: {series(cowards)} will not stand up to fire, which weakens the attack.", "A7.9")
        attack.strike(play, roll)
        broken = self._break_down(play, roll)
        kept = [m for m in self.members if m not in broken and m.user not in cowards and roll.faces[0] <= m.rof]
        self._mark(play, kept, cowards)
        play.answer |= {"benefit": False, "fired": True, "rof": bool(kept)}
        if kept:
            play.announce(f"Keeping its rate of fire: {series(each.counter for each in kept)}.", "A9.2")
        short = [each for each in self.members if each.may_run_short and roll.total == RUNS_SHORT_ON]
        # A8.221, A8.23. An ATR leaves no Residual FP either (C13.24).
        spent = [m for m in self.members if m not in (*kept, *broken, *short) and (m.is_a_mg or not m.firearm)]
        attack.leave_residual(play, roll, [each.share for each in spent])
        self._pay_for_desperation(play, roll)
        run_short(play, [each.user for each in short])

    def _break_down(self, play: Play, roll: Roll) -> list[Member]:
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
            note_volley(play, unit, Volley(self.game.phase, self._used_by(unit), line.hex, line.moment, firers))
            # A7.9, A8.3. In the DFPh a repeat shot ends the fire of only those who take it (A8.4).
            if unit in cowards or (self.game.phase == "MPh" and repeating and unit in (*repeating, *self.leaders)):
                for each in (unit, *play.game.held_by(play[unit])):
                    put_fire_marker(play, each, spent)

    def _pay_for_desperation(self, play: Play, roll: Roll) -> None:
        """A8.31: the Original DR is a NMC for the firers. Their leader checks first, and may be no help after it."""
        desperate = [user for user in self.desperate if rating_of(user, self.game.battle)]
        leaders = [man for man in self.directors if any(man.hex == user.hex for user in desperate)]
        with minding_leaders(play, leaders):
            for unit in in_checking_order(play, [*leaders, *desperate]):
                helpers = (
                    play[man] for man in leaders if man in play and man.hex == unit.hex and man.serial != unit.serial
                )
                drm = [each for man in helpers for each in leader_drm(man, unit, self.game.battle) if each.value]
                morale_check(play, unit, "Final Protective Fire check", drm, "A8.31", roll)
