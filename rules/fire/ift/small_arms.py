"""An attack by Infantry and its MG (A7, A8, A9)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from rules.board.layout import Hex
from rules.core.dice import Roll
from rules.core.lines import Line
from rules.core.modifiers import Modifier, total
from rules.core.refusal import Refusal, Refused, forbidden, impossible
from rules.core.text import code, halves, series
from rules.engine.command import Answer
from rules.engine.game import Game
from rules.engine.play import Play
from rules.fire.firer.limits import not_its_phase
from rules.fire.firer.usage import cannot_use, note_volley, put_fire_marker
from rules.fire.ift.direct import DirectFire
from rules.fire.ift.fire_groups import Member, are_adjacent, strength_of
from rules.fire.line.line_of_fire import LineOfFire
from rules.fire.line.order import Order
from rules.morale.checks import in_checking_order, inexperienced, leader_drm, morale_check
from rules.morale.leader_loss import minding_leaders
from rules.morale.results import select
from rules.units.activity import Volley
from rules.units.counters import Counter, Infantry, Vehicle, Weapon
from rules.units.markers import FIRE_MARKERS, Marker
from rules.units.personnel import MMC
from rules.units.ratings import rating_of
from rules.units.weapons import firearm_of, model_of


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

    def _cowering(self, user: Infantry) -> int:
        rating = rating_of(user, self.game.battle)
        stoic = rating and user.nation == "british" and rating.quality in ("elite", "1st")
        if self.directors or stoic or user.type not in MMC or user.has(Marker.BERSERK):
            return 0
        return 2 if inexperienced(self.game, user) else 1

    @cached_property
    def attack(self) -> DirectFire:
        tired = any(each.has(Marker.CX) for each in (*self.users, *self.directors))
        drm = [*self._direction(), *([Modifier(+1, "CX", "A4.51")] if tired else []), *self.order.own_drm]
        return DirectFire(self.lines, [each.share for each in self.members], drm, max(map(self._cowering, self.users)))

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
        game, order = self.game, self.order
        if order.ammo or order.area or order.immobilize or order.intensive or order.supply:
            yield impossible("Infantry fires on the IFT, with no ammo, area, intensive, immobilize or supply.", "A7.1")
            return
        if len({each.side for each in self.group}) > 1:
            yield impossible("A fire group is all of one side.", "A7.5")
            return
        yield from not_its_phase(game, self.members[0].counter)
        for user in self.users:
            yield from cannot_use(game, user, self._used_by(user))
        for member in self.members:
            yield from member.refusals()
            yield from self._has_had_its_shots(member)
        yield from self._no_chain()
        yield from self._misdirected()
        yield from self._should_have_grouped()
        yield from self._holds_back()
        yield from self.attack.refusals()

    def _no_chain(self) -> Iterator[Refusal]:
        first, *apart = [line.firer.hex for line in self.lines]
        joined = [first]
        while linked := [hex for hex in apart if any(are_adjacent(self.game, hex, other) for other in joined)]:
            joined, apart = joined + linked, [hex for hex in apart if hex not in linked]
        if apart:
            yield forbidden(
                f"A fire group is a chain of ADJACENT hexes, and {apart[0]} is cut off from {first}.", "A7.5"
            )

    def _misdirected(self) -> Iterator[Refusal]:
        hexes, firers = {user.hex for user in self.users}, {each.counter.serial for each in self.members}
        led = [man.hex for man in self.directors]
        if led and (set(led) != hexes or len(led) > len(hexes)):
            yield forbidden("To be directed, a group needs just one leader in each of its hexes.", "A7.53")
        for man in self.leaders:
            strength_of(self.game, man)
            yield from cannot_use(self.game, man, ())
            earlier = man.activity.volleys
            if man.has(Marker.PINNED):
                yield forbidden(f"{man} is pinned, and directs nothing.", "A7.53")
            elif (earlier or man.has(*FIRE_MARKERS)) and not (
                earlier and not earlier[0].used and firers <= set(earlier[0].firers)
            ):
                yield forbidden(f"{man} has had his turn, and may direct again only those that he did.", "A7.53")

    def _should_have_grouped(self) -> Iterator[Refusal]:
        """A7.55. A MG's later shots are exempt, and so is one unit's fire for a later MF."""
        line = self.lines[0]
        now = self.game.phase, line.hex, line.moment
        for member in self.members:
            if any(member.counter.serial in each.used for each in member.user.activity.volleys):
                continue
            for other in self.game.at(member.user.hex, Infantry):
                if other.side == member.user.side and any(
                    v.firers and (v.phase, v.at, v.moment) == now for v in other.activity.volleys
                ):
                    yield forbidden(
                        f"{line.hex} has been fired at from {other.hex}, and {member.counter} had to join in then.",
                        "A7.55",
                    )
                    return

    def _has_had_its_shots(self, member: Member) -> Iterator[Refusal]:
        line, mover = member.line, member.line.mover
        if line.shots_left(member.user, member.counter.serial) < 1:
            spent = f"{halves(line.spent_here)} {'MP' if isinstance(mover, Vehicle) else 'MF'}"
            yield forbidden(
                f"{mover} has spent {spent} there, and {member.counter} has had its shots for those.", "A8.3", "A9.2"
            )

    def _holds_back(self) -> Iterator[Refusal]:
        for user in self.desperate:
            mgs = (w for w in self.game.weapons_of(user) if firearm_of(w) and model_of(w) != "ATR")
            for mg in mgs:
                usable = not mg.has(Marker.MALFUNCTIONED, Marker.TI) and not any(
                    cannot_use(self.game, user, (*self._used_by(user), mg.serial))
                )
                if usable and mg not in self.group:
                    yield forbidden(
                        f"In Final Protective Fire every MG fires. Add {code(self.game.label(mg))}.", "A8.31"
                    )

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
        return Answer([*answer.lines, *lines], answer.data)

    def resolve(self, play: Play) -> None:
        attack = self.attack
        attack.need_figures()
        for unit in (*self.users, *self.leaders):
            play.reveal(unit)
        dice = play.dice(self.users[0])
        roll = dice("IFT", 2)
        attack.announce(play, self._opening("fire"), roll)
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
        attack.leave_residual(play, roll, [each.share for each in self.members if each not in (*kept, *broken)])
        self._pay_for_desperation(play, roll)

    def _break_down(self, play: Play, roll: Roll) -> list[Member]:
        at_risk = [each for each in self.members if roll.total >= each.mishaps[0] and each.counter in play]
        chosen = select(play, [each.counter for each in at_risk], 1, play.dice(self.users[0]))
        broken = [each for each in at_risk if each.counter in chosen]
        play.answer["result"] = "none"
        for each in broken:
            if roll.total >= each.mishaps[1]:
                play.announce(f"{each.counter} is ruined, and is removed.", "A9.7", "A.11")
                play.remove(each.counter)
            else:
                play.announce(f"{play.mark(each.counter, Marker.MALFUNCTIONED)} malfunctions.", "A9.7")
            play.answer["result"] = "malfunction" if each.counter in play else "disabled"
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
            if unit in (*repeating, *cowards) or (unit in self.leaders and repeating):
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
