"""Moving counters by hand, which is also how a card's groups are set up (A2.9)."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import Annotated

from msgspec.structs import replace

from rules.board.layout import OFF
from rules.board.location import Location
from rules.card.by_the_count import by_name, in_numbers
from rules.card.forming import members_of, share_out
from rules.card.ready import whose_step
from rules.card.set_up_limits import faults_in_set_up, unspent_dummies
from rules.core.dice import TypedDice
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.sides import SIDES, Side, sides_of
from rules.core.text import code, series
from rules.crews.armor_leaders import NO_LEADER, Leader, assign_leader, cannot_be_led
from rules.engine.card import Group
from rules.engine.command import Action, Command
from rules.engine.game import Game
from rules.engine.limits import hex_is_full
from rules.engine.options import Choice, Flag, LocationName, Nation, Pieces, Scope, read_location
from rules.engine.play import Play
from rules.fortifications.occupancy import no_room
from rules.fortifications.sites import cannot_set_up_in
from rules.fortifications.types import ROADBLOCK, SHELTERS
from rules.movement.entry import arriving_with
from rules.setup.crests import Crest, no_crest
from rules.setup.facing import Bypass, Tca, Vca, bypass_refusals, no_room_to_stand
from rules.setup.fortifying import Across, Inside, cannot_resite, resite, resited, set_up_inside
from rules.setup.putting import Correction
from rules.units.armor_leaders import INEXPERIENCED
from rules.units.counters import (
    Armed,
    Counter,
    Dummy,
    Fortification,
    Infantry,
    Vehicle,
    VehicleOrWreck,
    Weapon,
    holder_of,
)
from rules.units.markers import Marker
from rules.units.places import whereabouts
from rules.units.records import Knowledge


class Put(Action, verb="put", rules="A2.9"):
    """Set up a card's counters; or move a counter by hand, or correct it, to match your own board.

    In a card's set-up, counters may go by their number and type, like `put 3 x 4-4-7 K5`, and their weapons are handed
    out. A hex stands for its stack. Otherwise it works in any phase and costs no MP, and the reply says that it was
    done by hand. A Gun takes its crew along, and is emplaced if it comes on board in set-up. A fortification
    is put only in set-up, and `inside` puts the counters into one.
    """

    id: Annotated[tuple[Counter, ...], Pieces("The counters, like sq1,ldr1 or 2 x 4-6-7, LMG; or a hex", greedy=True)]
    location: Annotated[Location, LocationName("Its hex, K5h1 for upstairs, or off", name="hex", off=True)]
    side: Annotated[Side | None, Choice("Its new side, if it was captured", SIDES)] = None
    nation: Annotated[str | None, Nation("Its right nation; its side follows, unless it was captured")] = None
    shortage: Annotated[bool | None, Flag("Whether it suffers Ammunition Shortage (A19.131)")] = None
    leader: Leader = None
    vca: Vca = None
    tca: Tca = None
    bypass: Bypass = None
    crest: Crest = None
    inside: Inside = None
    across: Across = None
    hidden: Annotated[bool | None, Flag("In set-up: only its side and the referee know of it")] = None
    concealed: Annotated[bool | None, Flag('In set-up: it is under one of its group\'s "?"')] = None

    @classmethod
    def respell(cls, words: dict[str, str]) -> tuple[type[Command], dict[str, str]]:
        counters, _, last = words.get("id", "").rpartition(" ")
        return cls, words | ({"id": counters, "hex": last} if counters and "hex" not in words else {})

    @classmethod
    def spelled_out(cls, words: Mapping[str, str], scope: Scope) -> dict[str, str]:
        if scope.game.card.groups and "hex" in words:
            words = {**words, "id": by_name(scope, words["id"], read_location(scope.game, words["hex"]))}
        return super().spelled_out(words, scope)

    @classmethod
    def meant_by_a_hex(cls, there: list[Counter], words: Mapping[str, str], scope: Scope) -> Sequence[Counter]:
        """In a card's set-up, a hex stands only for the player's own stack."""
        own = [each for each in there if each.group and each.side in sides_of(scope.seats)]
        there = own if own and scope.game.phase == "setup" else there
        return [each for each in there if not isinstance(each, Fortification)] or there

    def orders(self, scope: Scope) -> list[Side]:
        return [
            each.side
            for each in self.id
            if self._sets_up(scope.game) or self.hidden is not None or self.concealed is not None or self.leader
        ]

    @property
    def confides(self) -> bool:
        return bool(self.leader)

    def _sets_up(self, game: Game) -> bool:
        return game.phase == "setup" and any(counter.group for counter in self.id)

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        game, hex = scope.game, self.location.hex
        if len({counter.side if counter.hidden else None for counter in self.id}) > 1 and not self._sets_up(game):
            yield impossible("Put a side's hidden counters by themselves, for that command is secret.")
        if arriving := sum(counter.hex != hex for counter in self.id):
            yield from hex_is_full(game, hex, arriving)
        yield from (
            wrong := [
                *self._wrong_options(game),
                *(refusal for each in self.id for refusal in self._refusals_for(scope, each)),
            ]
        )
        if game.phase != "setup":
            yield from self._not_in_play(game)
        elif self._sets_up(game) and not wrong:
            yield from self._against_the_card(scope)

    def _refusals_for(self, scope: Scope, counter: Counter) -> Iterator[Refusal]:
        if isinstance(counter, Fortification):
            yield from cannot_resite(scope.game, counter, self._resited(scope.game, counter))
            return
        yield from self._correction(counter).refusals(scope)
        if self.inside:
            yield from cannot_set_up_in(scope.game, replace(counter, hex=self.location.hex), self.inside)

    def _resited(self, game: Game, fort: Fortification) -> Fortification:
        return resited(game, fort, self.location, self.vca, self.across)

    def _wrong_options(self, game: Game) -> Iterator[Refusal]:
        if self.across and not any(each.type == ROADBLOCK for each in self.id):
            yield impossible("across is for a roadblock.", "B29.1")
        men = [each for each in self.id if isinstance(each, Infantry)]
        if men[1:] and self.inside and self.inside.type in SHELTERS:
            yield from no_room(game, self.inside, men)
        yield from bypass_refusals(game, self.location.hex, self.bypass)
        yield from no_room_to_stand(game, self.location.hex, self.bypass)
        if self.bypass and not any(isinstance(each, VehicleOrWreck) for each in self.id):
            yield impossible("bypass is for vehicles.", "D2.3")
        if self.crest:  # Weapons go to the Crest with their holders.
            for counter in [each for each in self.id if not isinstance(each, Weapon)] or self.id:
                yield from no_crest(game, counter, self.location.hex, self.crest, self.inside)
        if (self.hidden, self.concealed) != (None, None) and game.phase != "setup":
            yield impossible(f"hidden and concealed are for set-up. In play, use {code('mark')}.", "A12.12")
        if self.leader:
            yield from self._no_place_for_a_leader(game, self.leader)
        if self.hidden and self.concealed:
            yield impossible("A stack is either hidden or concealed.", "A12.3")

    def _no_place_for_a_leader(self, game: Game, grade: str) -> Iterator[Refusal]:
        vehicles = [each for each in self.id if isinstance(each, Vehicle)] or self.id[:1]
        if vehicles[1:]:
            yield impossible(f"leader is for one vehicle, and that names {series(vehicles)}.", "D3.41")
        if game.phase != "setup" and not arriving_with(game, vehicles[0]):
            yield forbidden("An armor leader is given his vehicle in set-up, or before it enters.", "D3.41")
        yield from cannot_be_led(game, vehicles[0], grade)

    def _not_in_play(self, game: Game) -> Iterator[Refusal]:
        for counter in self.id if self.location.hex != OFF else ():
            if counter.has(Marker.EXITED):
                yield forbidden(f"{counter} has left the map, and cannot return.", "A2.6")
            elif (group := arriving_with(game, counter)) and group.name not in game.card.earlier:
                yield forbidden(
                    f"{counter} comes on by {code('move')}, in turn {group.turn}, by {group.where}.", "A2.5"
                )

    def _against_the_card(self, scope: Scope) -> Iterator[Refusal]:
        game = scope.game
        groups = [game.card.groups[each.group] for each in self.id if each.group]
        if len(sides_of(scope.seats)) == 1 and any(each.setup and each not in game.card.setting_up for each in groups):
            yield forbidden(f"This is not that group's step. {whose_step(game)}", "A2.9")
            return
        trial = Play(game, TypedDice(()), scope.seats, scope.library)
        self.resolve(trial)
        left_behind = (each for counter in self.id for each in trial.game.stack(counter.location))
        yield from faults_in_set_up(trial.game, [*trial.game.in_hex(self.location.hex), *left_behind])

    def resolve(self, play: Play) -> None:
        for vehicle in self.id:
            if self.leader and isinstance(vehicle, Vehicle):
                _give_leader(play, vehicle, self.leader)
        if not self._sets_up(play.game):
            self._shift(play)
            self._cover(play)
            return
        with play.quietly():
            self._shift(play)
            there = [each for each in play.game.stack(self.location) if each.side == self.id[0].side]
            share_out(play, self.id, [*self.id, *there])
            self._cover(play)
        self._tell(play)
        for name in {counter.group for counter in self.id if counter.group}:
            _count_out_dummies(play, play.game.card.groups[name])

    def _shift(self, play: Play) -> None:
        # Whatever takes others along goes first, so that nothing is dropped on the way.
        for counter in sorted(
            self.id, key=lambda each: [not isinstance(each, kind) for kind in (Vehicle, Armed, Infantry)]
        ):
            if isinstance(counter, Fortification):
                resite(play, self._resited(play.game, play[counter]))
                continue
            self._correction(play[counter]).resolve(play)
            if self.inside:
                set_up_inside(play, counter, self.inside)
            if self.bypass and isinstance(counter, VehicleOrWreck):
                play.change(counter, bypass=self.bypass)
            if isinstance(counter, Infantry) and play[counter].crest != self.crest:
                where = whereabouts(play.change(counter, crest=self.crest))
                play.say(counter, f"{counter} is {where}.", "B20.91")

    def _cover(self, play: Play) -> None:
        """Hides or conceals the counters, or takes that back."""
        for counter in (play.game.holder_or_self(play[each]) for each in self.id if not isinstance(each, Dummy)):
            if self.hidden:
                play.hide(counter)
            elif self.concealed:
                play.conceal(counter)
            elif (counter.uses_hip and self.hidden is False) or (counter.concealed and self.concealed is False):
                play.reveal(counter)

    def _tell(self, play: Play) -> None:
        game, counters = play.game, [play[each] for each in self.id]
        held = [
            f"{game.counters[holder]} has {each}"
            for each in counters
            if (holder := holder_of(each)) and not isinstance(each, Infantry)
        ]
        state = ", hidden" if self.hidden else ', under a "?"' if self.concealed else ""
        where = "Off board" if self.location.hex == OFF else f"In {self.location}"
        play.say(counters, f"{where}{state}: {series(counters)}.{f' {series(held)}.' if held else ''}", "A2.9")
        groups = [game.card.groups[name] for name in dict.fromkeys(each.group for each in counters) if name]
        if left := [each for group in groups if group.setup for each in members_of(game, group) if each.hex == OFF]:
            play.say(
                left, f"Still to set up in {series(group.name for group in groups)}: {in_numbers(left)}.", kind="ledger"
            )

    def _correction(self, counter: Counter) -> Correction:
        faces = isinstance(counter, Armed) or not any(isinstance(each, Armed | Fortification) for each in self.id)
        vca, tca = (self.vca, self.tca) if faces else (None, None)
        return Correction(counter, self.location, self.side, self.nation, self.shortage, vca, tca)


def _give_leader(play: Play, vehicle: Vehicle, grade: str) -> None:
    """Gives a vehicle its leader. One whom the card gave to another vehicle of the group changes places."""
    mates = (each for each in play.game.every(Vehicle, vehicle.side) if vehicle.group and each.group == vehicle.group)
    first = next((each for each in mates if each.leader == grade != INEXPERIENCED), None)
    if first and vehicle.leader != grade:
        assign_leader(play, first, vehicle.leader or NO_LEADER)
    assign_leader(play, vehicle, grade)


def _count_out_dummies(play: Play, group: Group) -> None:
    """Leaves the group as many dummies off board as it has "?" to spend (A12.12)."""
    spare = [each for each in members_of(play.game, group) if isinstance(each, Dummy) and each.hex == OFF]
    owed = max(unspent_dummies(play.game, group), 0)
    for dummy in spare[owed:]:
        play.remove(dummy, eliminated=False)
    for _ in range(owed - len(spare)):
        nation = members_of(play.game, group)[0].nation
        name = next(each for number in count(1) if not play.game.called(each := f"{group.name}-dummy{number}"))
        play.add(
            Dummy(
                name=name,
                type="dummy",
                side=group.side,
                nation=nation,
                hex=OFF,
                group=group.name,
                knowledge=Knowledge.CONCEALED,
            )
        )
