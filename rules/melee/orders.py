"""The `cc` command: an attack on a vehicle, a declared attack on Infantry, or a withdrawal (A11)."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Annotated, Self

from rules.board.layout import OFF
from rules.board.location import Location
from rules.core.dice import Dice
from rules.core.modifiers import in_brackets, total
from rules.core.refusal import Refusal, Refused, forbidden, impossible, not_built
from rules.core.roll_kinds import RollKind
from rules.core.sides import enemy_of
from rules.core.text import code, series
from rules.damage.tables import effect_on
from rules.engine.command import Action
from rules.engine.drm import RollContext
from rules.engine.fights import Declaration
from rules.engine.game import Game
from rules.engine.options import Drm, Flag, Integer, LocationName, Pieces, Scope
from rules.engine.play import Play
from rules.melee.ambush import ambush_possible, roll_for_ambush
from rules.melee.atmm import no_atmm
from rules.melee.attack import Attack
from rules.melee.concealed import by_strength, reveal_all
from rules.melee.declaring import (
    all_with_all,
    as_it_stands,
    cannot_declare,
    from_the_truck,
    not_a_fighter,
    spent,
    with_stacked_smc,
)
from rules.melee.drm import direction
from rules.melee.forces import fighters, has_strength, is_smc, serials
from rules.melee.infiltration import cannot_infiltrate
from rules.melee.pillboxes import no_cc_with_a_vehicle
from rules.melee.progress import ambusher_in, note_fight
from rules.melee.turns import attacks_at_once
from rules.melee.vehicles import Assault
from rules.melee.withdrawal import cannot_withdraw, declared_withdrawals, leaving_melee, ways_to_withdraw
from rules.movement.infantry.streets import lines_the_street
from rules.movement.stacking import on_foot
from rules.units.counters import Counter, Infantry, Placeholder, Target, Unit, Vehicle
from rules.units.markers import Marker

_CAPTURE = not_built(
    "capture in CC",
    f"Declare the attack with {code('drm:1')}, or {code('drm:-1')} against the Inexperienced. Whoever falls is a"
    f" prisoner. If the targets need different DRM, {code('roll')} it, and {code('remove')} them.",
    "A20.22",
)


class CloseCombat(Action, verb="cc", rules="D10.1 A11.5 A11.11 A11.2 D7.21", rolls=True):
    """Attack in Close Combat, or withdraw from Melee.

    An attack on a vehicle, wreck or dump is rolled at once, in the CCPh or by the DEFENDER in the MPh; `sq,ldr` adds
    one SMC. In a battle it is only declared if an enemy attack must come first. An attack on Infantry, as
    `cc sq,ldr a,b`, or a withdrawal is declared, and resolved as the CCPh ends.
    To try for prisoners, give `drm:1`, or `drm:-1` against the Inexperienced.
    Rolls: any Ambush drs, or a PAATC; any ATMM dr; the DR; an Unlikely Kill dr if it could do better.
    Nobody survives CC.
    """

    unit: Annotated[tuple[Unit, ...], Pieces("The attacker, or several: sq,ldr", own=True, rule="A11.5")]
    target: Annotated[
        tuple[Target | Infantry, ...],
        Pieces("What it attacks; of Infantry, several: a,b", rule="A11.5", positional=True),
    ] = ()
    withdraw: Annotated[Location | None, LocationName("The hex, or floor, that it withdraws to")] = None
    ccv: Annotated[int | None, Integer("Its Close Combat Value against a vehicle, if not the usual")] = None
    drm: Drm = 0
    stay: Annotated[bool, Flag("After Street Fighting it does not go back to its building")] = False
    infiltrate: Annotated[
        Location | None, LocationName("The hex that it leaves for, if an Original 2 or 12 lets it")
    ] = None
    atmm: Annotated[bool, Flag("Against a vehicle: German Infantry first rolls for an ATMM, from 1944")] = False

    suggested_in = ("CCPh", "MPh")
    keeps_concealment = True
    by_hand = dict.fromkeys(("capture", "prisoner"), _CAPTURE)

    @classmethod
    def spelled_out(cls, words: Mapping[str, str], scope: Scope) -> dict[str, str]:
        """As a target, a Location stands for the enemy's counters there, and for his "?"."""
        spelled, game = super().spelled_out(words, scope), scope.game
        if spelled.get("target") != words.get("target") and (first := game.called(spelled["unit"].split(",")[0])):
            own = {game.label(each) for each in game.stack(first[0].location) if each.side == first[0].side}
            spelled["target"] = (
                ",".join(each for each in spelled["target"].split(",") if each not in own) or spelled["target"]
            )
        return spelled

    def refusals_for_dummies(self) -> Iterator[Refusal]:
        return replace(self, target=()).refusals_for_dummies() if self.target else super().refusals_for_dummies()

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        game = scope.game
        yield from self._cannot_leave_word(game)
        if (self.stay or self.infiltrate) and not (self.target or self.withdraw):
            return
        if bool(self.target) == bool(self.withdraw):
            raise Refused(
                f"Name either a target or a hex to withdraw to: {code('cc sq foe')}, {code('cc sq withdraw:K6')}."
            )
        yield from no_cc_with_a_vehicle(game, (*self.unit, *self.target))
        if assault := self.assault(game):
            yield from assault.refusals()
            return
        if len(self._defenders) < len(self.target):
            raise Refused(impossible("A vehicle, wreck or dump is attacked by itself, and only by Infantry.", "A11.5"))
        if self.ccv is not None or self.atmm:
            yield impossible(f"{code('atmm' if self.atmm else 'ccv')} is only for an attack on a vehicle.", "A11.5")
        if self.withdraw and self.drm:
            yield impossible(f"A withdrawal has no roll, so it takes no {code('drm')}.", "A11.2")
        yield from game.wrong_phase("Close Combat is declared", None, ("CCPh",), "A11.12")
        if self.withdraw:
            yield from self._cannot_withdraw(game, self.withdraw)
        else:
            yield from cannot_declare(game, self.unit, self._defenders)

    def _cannot_leave_word(self, game: Game) -> Iterator[Refusal]:
        """Refuses `stay` and `infiltrate`, which say what a unit does after an attack."""
        if self.stay or self.infiltrate:
            yield from game.wrong_phase("That is said", None, ("CCPh",), "A11.8" if self.stay else "A11.22")
        for unit in self.unit:
            if self.stay and not (isinstance(unit, Infantry) and unit.activity.street_from):
                yield impossible(f"{unit} has not advanced to Street Fight, so it has no way back to give up.", "A11.8")
            if self.infiltrate:
                yield from cannot_infiltrate(game, unit, self.infiltrate)

    def refusals_of_dice(self, scope: Scope) -> Iterator[Refusal]:
        game, location = scope.game, self.unit[0].location
        if self.assault(game) and self._waits_its_turn(game) and not ambush_possible(game, location):
            text = "The enemy attacks before this, so it is rolled only as the CCPh ends."
            yield impossible(f"{text} Declare it without {code('dice:')}.", "A11.31")

    def _waits_its_turn(self, game: Game) -> bool:
        first = self.unit[0]
        return game.battle and game.phase == "CCPh" and not attacks_at_once(game, first.location, first.side)

    def _cannot_withdraw(self, game: Game, location: Location) -> Iterator[Refusal]:
        for unit in self.unit:
            if not isinstance(unit, Infantry):
                yield impossible(f"{unit} is never held in Melee. It may drive off in its MPh.", "A11.7")
                continue
            yield from not_a_fighter(game, unit)
            yield from cannot_withdraw(game, unit, location)
            if unit.serial in declared_withdrawals(game):
                yield forbidden(f"{unit} has declared its withdrawal already.", "A11.2")
            elif unit.has(Marker.MELEE):
                yield from spent(game, unit)

    def resolve(self, play: Play) -> None:
        for counter in (*self.unit, *self._defenders):
            if counter.uses_hip:
                play.reveal(counter)
        self._leave_word(play)
        if self.assault(play.game):
            self._close_in(play)
        elif self.target or self.withdraw:
            self._declare(play)

    def _leave_word(self, play: Play) -> None:
        units = [unit for unit in self.unit if isinstance(unit, Infantry)]
        if self.stay:
            staying = [play.record(unit, stays_in_street=True) for unit in units]
            play.say(staying, f"{series(staying)} will stay in the street.", "A11.8")
        if self.infiltrate:
            going = [play.record(unit, infiltrates_to=str(self.infiltrate)) for unit in units]
            play.say(going, f"{series(going)} will leave for {self.infiltrate}, if a 2 or a 12 allows it.", "A11.22")

    def _close_in(self, play: Play) -> None:
        """Rolls an attack on a vehicle, wreck or dump, or declares it if it must wait its turn (A11.31)."""
        location, in_order = self.target[0].location, play.game.battle and play.game.phase == "CCPh"
        if in_order:
            roll_for_ambush(play, location)
        reveal_all(play, self.unit)
        assault = self.with_counters(play.__getitem__).assault(play.game)
        assert assault
        if not self._waits_its_turn(play.game):
            if in_order and play.game.at(location, Vehicle):
                note_fight(play, location, last=assault.unit.side)
            assault.resolve(play)
            return
        sums = f"CCV {assault.ccv}{in_brackets(assault.modifiers())}"
        text = f"Declared: {series(assault.units)} against {assault.target}, with {sums} as things stand."
        play.say(
            [*assault.units, assault.target], f"{text} It waits for the enemy's attack, as the CCPh ends.", "A11.31"
        )
        play.set(declared=(*play.game.declared, assault.declaration))
        play.answer["result"] = "declared"

    def _declare(self, play: Play) -> None:
        order, units = self._unmasked(play.game).with_counters(play.__getitem__), [play[unit] for unit in self.unit]
        if attack := order._attack(play.game):
            for target in (each for each in attack.targets if each.uses_hip):
                play.reveal(target)
            text = f"Declared: {series(units)} against {series(attack.targets)}. {attack.odds}."
            play.announce(by_strength(play.game, text, but_for=units[0].side), attack.rule)
            play.answer |= {"odds": attack.column.odds, "kill": attack.column.kill}
        elif all(unit.has(Marker.MELEE) for unit in units):
            play.announce(f"Declared: {series(units)} will try to withdraw to {self.withdraw}.", "A11.2")
        else:
            play.announce(f"Declared: {series(units)} will withdraw to {self.withdraw}, given an Ambush.", "A11.41")
        play.set(declared=(*play.game.declared, order._declaration))

    def _unmasked(self, game: Game) -> Self:
        """The order with the units under a "?" in the place of their placeholder."""
        targets: list[Target | Infantry] = []
        for target in self.target:
            under = (each for each in on_foot(game, target.location, target.side) if each.concealed)
            targets += under if isinstance(target, Placeholder) else [target]
        return replace(self, target=tuple(targets))

    def outcome(self, scope: Scope, dice: Dice) -> str | None:
        if assault := self.assault(scope.game):
            return effect_on(assault.target, assault.roll(dice)[1])
        attack = self._attack(scope.game)
        return attack.best_fate(dice(RollKind.CC, 2)) if attack else None

    @classmethod
    def ideas(cls, game: Game, counter: Counter) -> Iterator[Self]:
        if not isinstance(counter, Unit) or counter.hex == OFF:
            return
        if isinstance(counter, Infantry) and not counter.holder and not counter.activity.fought:
            yield from cls._assaults(game, counter)
        if game.phase != "CCPh":
            return
        enemies = fighters(game, counter.location, enemy_of(counter.side))
        if enemies:
            place, side = counter.location, counter.side
            for attack in (*all_with_all(game, place, side), *from_the_truck(game, place, side)):
                if attack.units[0] == counter.serial:
                    units = (each for each in game.stack(counter.location) if each.serial in attack.units)
                    yield cls(tuple(each for each in units if isinstance(each, Unit)), tuple(enemies))
        elif stacks := [each for each in game.at(counter.location, Placeholder) if each.side != counter.side]:
            free = [each for each in fighters(game, counter.location, counter.side) if not any(spent(game, each))]
            if counter in free[:1]:
                yield cls(tuple(free), tuple(stacks))
        if isinstance(counter, Infantry) and counter.has(Marker.MELEE):
            yield from (cls((counter,), withdraw=way) for way in ways_to_withdraw(game, counter)[:1])

    @classmethod
    def _assaults(cls, game: Game, unit: Infantry) -> Iterator[Self]:
        """An attack on each vehicle within the unit's reach, with the best leader who is free, and without him."""
        rated = has_strength(game, unit)
        targets = [each for each in game.stack(unit.location) if isinstance(each, Target) and each.side != unit.side]
        if game.battle and game.phase == "MPh" and unit.side == game.defender:
            driving = (each for each in game.movers if isinstance(each, Vehicle))
            targets += [each for each in driving if lines_the_street(game, unit.location, each.hex)]
        if not targets or (game.phase == "MPh" and not rated):
            return
        smcs = [
            each for each in fighters(game, unit.location, unit.side) if is_smc(each) and not any(spent(game, each))
        ]
        best = sorted(smcs, key=lambda smc: total(direction(RollContext(RollKind.CC, game, [unit, smc]))))[:1]
        for target in targets:
            yield from (cls((unit, smc), (target,)) for smc in best if rated and not is_smc(unit))
            yield cls((unit,), (target,))
            if game.battle and game.month and not any(no_atmm(game, unit, target)):
                yield cls((unit,), (target,), atmm=True)

    @property
    def _defenders(self) -> list[Infantry]:
        return [target for target in self.target if isinstance(target, Infantry)]

    @property
    def _declaration(self) -> Declaration:
        return Declaration(
            serials(self.unit), serials(self.target), str(self.withdraw) if self.withdraw else None, self.drm
        )

    def assault(self, game: Game) -> Assault | None:
        """The attack, if it is by Infantry on one vehicle, wreck or dump."""
        units = sorted((unit for unit in self.unit if isinstance(unit, Infantry)), key=is_smc)
        if len(units) < len(self.unit) or len(self.target) != 1 or isinstance(self.target[0], Infantry):
            return None
        return Assault(game, units, self.target[0], self.ccv, self.drm, self.atmm)

    def _attack(self, game: Game) -> Attack | None:
        """The attack on Infantry as it stands now, before any Ambush that is yet to be rolled for."""
        location = self.unit[0].location
        declared = with_stacked_smc(game, self._declaration, location)
        return as_it_stands(
            game, declared, location, frozenset(leaving_melee(game, location)), ambusher_in(game, location)
        )
