"""Standing orders to fire, for a DEFENDER who will not be there to give them."""

from collections import Counter as Tally
from collections.abc import Iterator, Sequence
from typing import Annotated, get_args

from msgspec.structs import replace

from rules.board.layout import OFF, Hex
from rules.core.lists import only_if
from rules.core.refusal import Refusal, impossible
from rules.core.sides import Side
from rules.core.text import code, series
from rules.engine.command import Action
from rules.engine.events import CounterEvent, Entered
from rules.engine.game import Game
from rules.engine.options import Choice, Flag, HexName, Integer, LocationPath, Piece, Pieces, Scope
from rules.engine.play import Play
from rules.engine.secret_orders import Quarry, Watch
from rules.fire.commands.planning import Firer
from rules.fire.commands.special_weapons import fires_alone
from rules.fire.firer.usage import most_weapons, too_many_weapons
from rules.fire.ift.fire_groups import no_firearm
from rules.fire.ift.grouping import misplaced, no_chain
from rules.fire.ift.laying_lanes import grains, off_the_grain
from rules.fire.ordnance.latw import is_latw
from rules.fire.support_weapons.dispensers import dispensers_of
from rules.first_fire.precautions import USUAL_MOTION_DR
from rules.units.counters import Battery, Counter, Crewed, Infantry, Vehicle, Weapon
from rules.units.ratings import rating_of
from rules.units.weapons import firearm_of, is_mg, lone_family

HIGHEST_DR = 6
_QUARRY = {"any": "any enemy", "afv": "AFV", "vehicles": "vehicles", "infantry": "Infantry"}


class SetWatch(Action, verb="watch", rules="A8.1"):
    """Leave a secret standing order to First Fire, or to try for Motion or smoke.

    It fires once a step while it may, but never Intensive or Final Protective Fire, and lasts until `unwatch` or
    until its unit moves. If you are `away` it fires in the DFPh too. With table dice, or on an own board with no
    `hexes`, the game waits for you instead. With `motion` a vehicle does not fire, but makes a Motion attempt once a dr
    of `need` would do, 4 by default, and turns its front to the mover. With `smoke` it makes smoke when an enemy whose
    MA could kill it steps in its sight.
    """

    id: Annotated[tuple[Firer, ...], Pieces("Who watches: a unit, or a fire group like sq,lmg", own=True, rule="A8.1")]
    at: Annotated[Quarry, Choice("What it fires at; any by default", get_args(Quarry), noun="kind of target")] = "any"
    range: Annotated[int | None, Integer("The farthest that it fires")] = None
    hexes: Annotated[tuple[str, ...], LocationPath("The only hexes or floors that it fires into: K5,K6h1")] = ()
    need: Annotated[int | None, Integer("It holds its fire unless this Original DR would do", 1, 12)] = None
    snap: Annotated[bool, Flag("It takes a Snap Shot if that is its best or only shot")] = False
    lane: Annotated[Hex | None, HexName("It waits for Infantry in a Fire Lane to this hex, and then lays that")] = None
    motion: Annotated[bool, Flag("The vehicle tries for Motion, and does not fire")] = False
    smoke: Annotated[bool, Flag("The vehicle tries for smoke, and does not fire")] = False

    secret = True

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        if OFF in self.hexes:
            yield impossible("hexes must be on the map.")
        if self.need == 1 and not (self.motion or self.smoke):
            yield impossible("need is a DR, so it must be from 2 to 12.")
        yield from self._no_precaution(scope.game) if self.motion or self.smoke else self._no_fire(scope.game)

    def _no_precaution(self, game: Game) -> Iterator[Refusal]:
        vehicle, rule = self.id[0], "D2.401" if self.motion else "D13.2"
        if not (game.battle and isinstance(vehicle, Vehicle)) or self.id[1:]:
            yield impossible("A watch for Motion or smoke is for one vehicle, in a battle.", rule)
        elif self.snap or self.lane:
            yield impossible("A watch for Motion or smoke does not fire, so it has no Snap Shot or Fire Lane.", rule)
        elif self.motion and (self.need or 0) > HIGHEST_DR:
            yield impossible(f"A Motion attempt is one die, so need is at most {HIGHEST_DR}.", rule)
        elif self.smoke and not (dispensers_of(game, vehicle) or vehicle.figures.gun):
            yield impossible(f"{vehicle} has no smoke dispenser, and no grenades.", "D13.1", "D13.35")

    def _no_fire(self, game: Game) -> Iterator[Refusal]:
        group = self._group(game)
        if len({each.side for each in group}) > 1:
            yield impossible("A fire group is all of one side.", "A7.5")
        if group[1:] and (crewed := next((each for each in group if isinstance(each, Crewed)), None)):
            yield impossible(f"{crewed} fires by itself. Give each its own watch.", "A7.51")
        for each in group:
            if isinstance(each, Infantry) and not rating_of(each, game.battle):
                yield impossible(f"{each} has no strength here, so I cannot fire for it.", "A7.1")
            elif isinstance(each, Crewed) and not each.figures.weapons:
                yield impossible(f"{each} is unarmed.", "D3.7")
        if all(each.type == "leader" for each in group):
            yield impossible("A leader has no firepower. Name a unit or weapon for him to direct.", "A7.53")
        if not any(isinstance(each, Crewed) for each in group):
            yield from _could_never_fire(game, [each for each in group if isinstance(each, Infantry | Weapon)])
        if (self.snap or self.lane) and not game.battle:
            yield impossible(
                "Snap Shots and Fire Lanes are only for a battle, where I know the ground.", "A8.15", "A9.22"
            )
        elif self.lane:
            yield from self._no_lane(game, group, self.lane)

    def _no_lane(self, game: Game, group: Sequence[Firer], end: Hex) -> Iterator[Refusal]:
        mgs = [each for each in group if isinstance(each, Weapon) and is_mg(each) and each.hex != OFF]
        if self.snap or self.at in ("afv", "vehicles"):
            yield impossible(
                "A watch with a Fire Lane waits for Infantry in that lane, and takes no other shot.", "A9.22"
            )
        if not mgs:
            yield impossible("A Fire Lane takes a MG that Infantry holds on the map. Name one.", "A9.22")
        elif not any(grains(game, mg.hex, end) for mg in mgs):
            yield from off_the_grain(game, mgs[0].hex, end)

    def resolve(self, play: Play) -> None:
        group = self._group(play.game)
        side = group[0].side
        watch = Watch(
            tuple(each.serial for each in group),
            self.at,
            self.range,
            self.hexes,
            self.need,
            self.snap,
            self.lane,
            self.motion,
            self.smoke,
        )
        for each in group:
            _end_watch(play, each)
        play.change_orders(side, watches=play.game.orders_of(side).watches | {group[0].serial: watch})
        play.whisper(side, in_words(play.game, watch), "A8.1")
        if play.game.waits_on_a_step:
            play.whisper(side, "It begins with the next step. At this one, give the order yourself.")
        if not fires_by_itself(play.game, watch):
            why = "you roll your own dice" if play.game.table_dice else f"with no {code('hexes')} I cannot tell its LOS"
            play.whisper(
                side,
                f"The game will wait for you to {'roll' if self.motion or self.smoke else 'take the shot'}, for {why}.",
            )

    def _group(self, game: Game) -> list[Firer]:
        """The counters that are to watch. A crew watches with its Gun."""
        group = (game.gun_or_self(each) for each in self.id)
        return list({each.serial: each for each in group}.values())


class Unwatch(Action, verb="unwatch", rules="A8.1"):
    """Take back a standing order to fire, or a battery's call for later."""

    id: Annotated[Firer | Battery, Piece("The unit, any of its fire group, or a battery", own=True, rule="A8.1")]

    secret = True

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        if isinstance(self.id, Battery):
            if self.id.serial not in scope.game.orders_of(self.id.side).calls:
                yield impossible(f"{self.id} has no call for later.", "C1.2")
        elif not _has_a_watch(scope.game, scope.game.gun_or_self(self.id)):
            yield impossible(f"{self.id} has no watch.", "A8.1")

    def resolve(self, play: Play) -> None:
        if isinstance(self.id, Battery):
            calls = play.game.orders_of(self.id.side).calls.items()
            play.change_orders(self.id.side, calls={key: each for key, each in calls if key != self.id.serial})
            play.whisper(self.id.side, f"Your call for later to {self.id} is taken back.", "C1.2")
            return
        _end_watch(play, play.game.gun_or_self(self.id))
        play.whisper(self.id.side, f"{self.id} stands down, and will fire only when you say.", "A8.1")


def _cannot_watch_with(game: Game, weapon: Weapon, *, alone: bool) -> Iterator[Refusal]:
    family = lone_family(weapon)
    if family and not (alone and game.battle):
        yield fires_alone(game, weapon)
    elif family == "DC":
        yield impossible(f"A watch never throws a DC, which could harm its thrower. Throw {weapon} yourself.", "A23.6")
    elif not (alone and (family or is_latw(weapon))):
        yield no_firearm(weapon)


def _could_never_fire(game: Game, group: Sequence[Infantry | Weapon]) -> Iterator[Refusal]:
    """Refuses a fire group whose make-up or whereabouts would bar every shot."""
    arms = [each for each in group if each.type != "leader"]
    users: dict[int, Infantry] = {}
    used = Tally[int]()
    for arm in arms:
        if not (user := game.user_of(arm) if isinstance(arm, Weapon) else arm):
            yield impossible(f"Nobody holds {arm}.", "A4.43")
            continue
        users[user.serial] = user
        used[user.serial] += 1
        if isinstance(arm, Weapon) and not firearm_of(arm):
            yield from _cannot_watch_with(game, arm, alone=not arms[1:])
    yield from (too_many_weapons(user) for user in users.values() if used[user.serial] > most_weapons(user))
    leaders = [
        each for each in group if isinstance(each, Infantry) and each.type == "leader" and each.serial not in users
    ]
    if users and all(each.hex != OFF for each in group):
        yield from no_chain(game, list(users.values()))
        yield from misplaced(list(users.values()), leaders)


def fires_by_itself(game: Game, watch: Watch) -> bool:
    """Whether the bot fires the watch without asking.

    On an own board, naming hexes is the player's word that they are in its line of sight.
    """
    return not game.table_dice and (game.battle or bool(watch.hexes))


def in_words(game: Game, watch: Watch) -> str:
    firers = game.numbered(watch.firers)
    terms = [
        f"{series(firers)} {'watch' if firers[1:] else 'watches'} for {_QUARRY['infantry' if watch.lane else watch.at]}"
    ]
    if watch.range is not None:
        terms.append(f"within {watch.range} {'hex' if watch.range == 1 else 'hexes'}")
    if watch.hexes:
        terms.append(f"in {series(watch.hexes, 'or')}")
    if watch.lane:
        terms.append(f"along a Fire Lane to {watch.lane}")
    if watch.snap:
        terms.append("even with a Snap Shot")
    if watch.motion or watch.smoke:
        dr = f"for Motion once a dr of {watch.need or USUAL_MOTION_DR} would do"
        smoke = f"for smoke if a roll of {watch.need} would do" if watch.need and not watch.motion else "for smoke"
        return f"{' '.join(terms)}, to try {series([*only_if(watch.smoke, smoke), *only_if(watch.motion, dr)])}."
    holding = f", holding fire unless a DR of {watch.need} would do" if watch.need else ""
    return f"{' '.join(terms)}{holding}."


def end_watch_on_moving(play: Play, event: Entered) -> None:
    """Ends a watch when any of its units moves. Another seat's correction of the board is no move."""
    if not play.game.secret_orders or event.counter not in play:
        return
    for each in (event.counter, *play.carried(event.counter)):
        if not _has_a_watch(play.game, each):
            continue
        if event.by_hand and each.side not in play.seats:
            play.leave_word(each.side, f"{each} has been put in {each.hex} by hand, and watches on from there.")
        else:
            _end_watch(play, each)
            play.leave_word(each.side, f"{each} has moved, so its watch has ended.")


def drop_lost_watchers(play: Play, event: CounterEvent) -> None:
    """Takes lost units out of a watch. A fire group watches on with those that its side still has."""
    for side, orders in play.game.secret_orders.items():
        left = ((key, still_watching(play.game, side, watch)) for key, watch in orders.watches.items())
        play.change_orders(side, watches={key: watch for key, watch in left if watch.firers})


def still_watching(game: Game, side: Side, watch: Watch) -> Watch:
    left = {each.serial for each in game.numbered(watch.firers) if isinstance(each, Firer) and each.side == side}
    return replace(watch, firers=tuple(serial for serial in watch.firers if serial in left))


def _has_a_watch(game: Game, firer: Counter) -> bool:
    return any(firer.serial in watch.firers for watch in game.orders_of(firer.side).watches.values())


def _end_watch(play: Play, firer: Counter) -> None:
    watches = play.game.orders_of(firer.side).watches.items()
    play.change_orders(firer.side, watches={key: each for key, each in watches if firer.serial not in each.firers})
