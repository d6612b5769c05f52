"""Fighting a Gun Duel that the player who is away has ordered ahead (C2.2401, C5.33)."""

import dataclasses
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import product

from msgspec.structs import replace

from rules.core.dice import Roll
from rules.core.refusal import Refused
from rules.core.sides import Side
from rules.core.text import code
from rules.crews.armor_leaders import has_a_secret_leader, leadership, show_leader
from rules.engine.command import Action
from rules.engine.game import Game
from rules.engine.judging import allowed
from rules.engine.language import Call
from rules.engine.play import Play
from rules.engine.secret_orders import Plotted
from rules.engine.steps import Step
from rules.engine.telling import became
from rules.engine.views import without
from rules.fire.commands.duels import (
    DuelShot,
    Place,
    Standoff,
    attackers_among,
    duel_drm,
    duellist_against,
    final_dr,
    first_roll,
    leaders_share,
    line_of,
    replies,
    targets_among,
)
from rules.fire.commands.orders import Fire
from rules.fire.ift.canister import CanisterShot
from rules.fire.ift.vehicle_mg import VehicleMgFire
from rules.fire.ordnance.main_armament import Ordnance
from rules.fire.ordnance.resolving import NO_SHOT
from rules.fire.support_weapons.flamethrowers import VehicleFt
from rules.first_fire.holding import update_plot
from rules.first_fire.plotted import allowed_action, own_serials, plotted, read_order, without_units
from rules.first_fire.watch_fire import best_attack
from rules.units.counters import AnyCounter, Counter, Crewed, Vehicle, Wreck
from rules.units.markers import FIRE_MARKERS, Marker
from rules.units.places import location_of
from rules.units.serial import LastingSerial, Serial


def begin_duel(play: Play, action: Action) -> bool:
    """Turns an order to fire into a Gun Duel, if its target has been ordered to answer it. Returns whether it has."""
    game = play.game
    if not (isinstance(action, Fire) and game.secret_orders and game.battle and game.phase == "MPh"):
        return False
    return _by_the_defender(play, action) if action.id[0].side == game.side else _by_the_attacker(play, action)


def _by_the_attacker(play: Play, fire: Fire) -> bool:
    """Begins the duel with which a moving vehicle answers the DEFENDER's shot."""
    game = play.game
    if not (game.plot.duellists or any(order.verb == Fire.verb for order in game.plot.orders[:1])):
        return False
    if not (mover := duellist_against(game, fire.shot(game), fire.id)):
        return False
    if reply := _plotted_reply(play, mover, fire):
        update_plot(play, orders=game.plot.orders[1:])
    elif mover.serial in game.plot.duellists:
        seen = play.scope_of(game.side).game
        reply = next((Fire((mover,), target) for target, _ in replies(seen, mover, fire.id, "ma")), None)
        _tell_of_a_second_duel(play, mover, fire)
    if reply:
        _fight(play, reply, fire, ordered_by=game.defender)
    return bool(reply)


def _plotted_reply(play: Play, mover: Vehicle, fire: Fire) -> Fire | None:
    """The ATTACKER's next order, if that is a shot from the mover at one of these firers."""
    game, targets = play.game, targets_among(play.game, fire.id)
    for order in (each for each in game.plot.orders[:1] if (each.verb, each.phase) == (Fire.verb, "MPh")):
        with suppress(Refused):
            reply = allowed_action(scope := play.scope_of(game.side), order)
            if isinstance(reply, Fire) and isinstance(reply.shot(scope.game), DuelShot):
                its_own = [each.serial for each in reply.movers(game)] == [mover.serial]
                return reply if its_own and _is_at(game, reply, targets) else None
    return None


def _is_at(game: Game, fire: Fire, targets: list[Counter]) -> bool:
    """Whether the order names one of the targets, or its Location, or the "?" over it."""
    if isinstance(fire.target, Counter) and not fire.target.hidden:
        return any(each.serial == game.gun_or_self(fire.target).serial for each in targets)
    return any(location_of(fire.target) == each.location for each in targets if fire.target)


def _tell_of_a_second_duel(play: Play, mover: Vehicle, fire: Fire) -> None:
    did, hexes = mover.activity, {each.hex for each in fire.id}
    if any(shot.kept_rof and shot.mp_spent == did.mp_spent and shot.at in hexes for shot in did.shots[-1:]):
        text = f"{mover} has kept its ROF, and could declare a second Gun Duel. For that, use {code('ruling')}."
        play.leave_to_players(mover, text, "C2.2401")


def _by_the_defender(play: Play, fire: Fire) -> bool:
    """Begins the duel with which a watch answers a vehicle that fires before it has spent any MP (C5.33)."""
    game, vehicle = play.game, next(iter(fire.movers(play.game)), None)
    if not (isinstance(vehicle, Vehicle) and not vehicle.activity.mp_spent and isinstance(fire.shot(game), DuelShot)):
        return False
    for watch in game.orders_of(game.defender).watches.values():
        if watch.motion or watch.smoke or not _is_at(game, fire, attackers_among(game, game.numbered(watch.firers))):
            continue
        play.record(vehicle, moving=True)
        scope, reply = play.scope_of(game.defender), None
        with suppress(Refused):
            reply = best_attack(scope, watch)
        if isinstance(reply, Fire) and isinstance(reply.shot(scope.game), DuelShot):
            play.then(EndDuelAtRest(vehicle.serial))
            _fight(play, fire, reply, ordered_by=game.side)
            return True
        play.game = game
    return False


class EndDuelAtRest(Step, frozen=True):
    """Leaves a vehicle that has spent no MP as no target for any other First Fire."""

    name = "end-duel-at-rest"
    vehicle: LastingSerial

    def resolve(self, play: Play) -> None:
        if isinstance(vehicle := play.game.counters.get(self.vehicle), Vehicle):
            play.record(vehicle, moving=False)


def _fight(play: Play, attack: Fire, defence: Fire, *, ordered_by: Side) -> None:
    game = play.game
    attack, defence = (each.with_counters(play.__getitem__) for each in (attack, defence))
    shots = [_shot(game, attack), _shot(game, defence)]
    waived = [frozenset(each.rules for each in shot.refusals()) for shot in shots]  # A ruling has allowed these.
    who, place = attack.id[0], _compare(play, [attack, defence], shots)
    play.answer["duel"] = place
    attackers, defenders = (
        FireInDuel(replace(plotted(Call(Fire, fire.words(game)), game), waived=excused), side, side == ordered_by)
        for fire, excused, side in zip((attack, defence), waived, (game.side, game.defender), strict=True)
    )
    if place != "tie":
        play.then(*((defenders, attackers) if place == "first" else (attackers, defenders)))
        return
    rolls = [play.dice(fire.id[0])(first_roll(shot), 2) for fire, shot in zip((attack, defence), shots, strict=True)]
    ours, theirs = map(final_dr, shots, rolls)
    attackers, defenders = replace(attackers, roll=rolls[0]), replace(defenders, roll=rolls[1])
    first = "they fire together" if ours == theirs else f"{who if ours < theirs else defence.id[0]} fires first"
    play.say([who, defence.id[0]], f"The Final DR are {ours} and {theirs}, so {first}.", "C2.2401", kind="sum")
    if theirs < ours:
        play.then(defenders, attackers)
    else:
        play.then(FireAsHeTurns(attackers, defenders, together=ours == theirs))


def _compare(play: Play, fires: list[Fire], shots: list[DuelShot]) -> Place:
    """Says who fires first. A secret armor leader stays out of the sums, unless he changes that order (D3.41)."""
    pair, drm = [fire.id[0] for fire in fires], [duel_drm(shot) for shot in shots]
    firers = [line_of(shot).firer for shot in shots]
    secret = [leaders_share(shot) * has_a_secret_leader(each) for shot, each in zip(shots, firers, strict=True)]
    place = Standoff(*drm).defenders_place
    for hides in product((True, False), repeat=2):
        told = Standoff(*(whole - share * hide for whole, share, hide in zip(drm, secret, hides, strict=True)))
        if told.defenders_place == place:
            break
    for firer, share, hide in zip(firers, secret, hides, strict=True):
        if share and not hide:
            show_leader(play, [firer])
            play.say(firer, f"{firer} counts {next(leadership(firer)).why}, at {share:+}.", "D3.41")
    first = {"first": pair[1], "second": pair[0], "tie": None}[place]
    text = f"Gun Duel: {pair[0]} at {told.attacker:+} against {pair[1]} at {told.defender:+}, so"
    text += f" {first} fires first." if first else " the dice decide."
    unnamed = f"Gun Duel: the {first.side.title()} side fires first." if first else "Gun Duel: the dice decide."
    play.say(pair, text, "C2.2401", otherwise=unnamed, outcome=became(pair, "duel"))
    return place


def _shot(game: Game, fire: Fire) -> DuelShot:
    shot = fire.shot(game)
    assert isinstance(shot, DuelShot)
    return shot


class FireInDuel(Step, frozen=True):
    """Fires one side's shot, unless the other's has made it void."""

    name = "fire-in-duel"
    order: Plotted
    side: Side
    answers: bool  # The shot's figures are the answer to the command.
    roll: Roll | None = None  # In a tie, the shot's first DR has been made.
    facing: tuple[int | None, int | None] | None = None  # The firer has turned from this VCA and TCA to take the shot.

    def resolve(self, play: Play) -> None:
        turned = play.game
        for firer in play.game.numbered(own_serials(self.order)) if self.facing else ():
            if self.facing and isinstance(firer, Crewed):
                play.change(firer, vca=self.facing[0], tca=self.facing[1])
        if fire := self._what_is_left(play):
            self.fire(play, fire, _shot(play.game, fire))
            return
        play.game = turned
        play.announce(f"The {self.side.title()} side has lost its shot.", "C2.2401")
        if self.answers:
            play.answer |= NO_SHOT | {"fired": False}

    def _what_is_left(self, play: Play) -> Fire | None:
        """The order, less any of its group that have been put out of action, if it may still be carried out."""
        game, serials = play.game, own_serials(self.order)
        fit = {each.serial for each in game.numbered(serials) if not game.holder_or_self(each).has(Marker.BROKEN)}
        for order in filter(None, [self.order, without_units(self.order, serials - fit)]):
            with suppress(Refused):
                fire = allowed_action(play.scope_of(self.side), order).with_counters(play.__getitem__)
                if isinstance(fire, Fire) and not isinstance(fire.target, Wreck):
                    return fire
        return self._at_what_is_revealed(play)

    def _at_what_is_revealed(self, play: Play) -> Fire | None:
        """An order to fire at a "?", turned on the vehicle that has come out from under it to fire first."""
        scope = play.scope_of(self.side)
        with suppress(Refused):
            fire = read_order(scope, self.order)
            if isinstance(fire, Fire) and fire.target and not isinstance(fire.target, Counter):
                there = (each for each in scope.game.at(location_of(fire.target), Vehicle) if each.side != self.side)
                named = (dataclasses.replace(fire, target=each, vehicle=False) for each in there)
                return next((each.with_counters(play.__getitem__) for each in named if allowed(each, scope)), None)
        return None

    def read(self, play: Play) -> Fire:
        fire = read_order(play.scope_of(self.side), self.order).with_counters(play.__getitem__)
        assert isinstance(fire, Fire)
        return fire

    def fire(self, play: Play, fire: Fire, shot: DuelShot) -> None:
        answer = play.answer
        play.answer = answer if self.answers else {}
        play.rolled_ahead = {(self.side, first_roll(shot)): self.roll} if self.roll else {}
        try:
            fire.carry_through(play, shot)
        finally:
            play.answer, play.rolled_ahead = answer, {}


class FireAsHeTurns(Step, frozen=True):
    """Fires the ATTACKER's shot in a tie, at a DEFENDER who has by then turned for his own."""

    name = "fire-as-he-turns"
    attackers: FireInDuel
    defenders: FireInDuel
    together: bool  # The Final DR are equal, so neither shot can make the other void.

    def resolve(self, play: Play) -> None:
        before, defence = play.game, self.defenders.read(play)
        reply, defenders = _shot(before, defence), self.defenders
        if isinstance(reply, Ordnance | CanisterShot | VehicleMgFire | VehicleFt) and reply.traverse.turns:
            play.change(reply.firer, vca=reply.traverse.turn.vca, tca=reply.traverse.turn.tca)
            defenders = replace(defenders, facing=(reply.firer.vca, reply.firer.tca))
        attack = self.attackers.read(play)
        if not self.together:
            play.then(defenders)
        self.attackers.fire(play, attack, _shot(play.game, attack))
        if self.together:
            with _as_they_stood(play, before, defenders.side):
                defenders.fire(play, defence, reply)


@contextmanager
def _as_they_stood(play: Play, before: Game, side: Side) -> Iterator[None]:
    """Puts a side's counters back as they were before a shot, and afterwards applies that shot's harm again."""
    harmed = play.game.counters
    changed: dict[Serial, AnyCounter] = {
        serial: each for serial, each in before.counters.items() if each.side == side and harmed.get(serial) != each
    }
    play.set(counters=dict(sorted((harmed | changed).items())))
    yield
    play.game = without(play.game, changed.keys() - harmed.keys())
    for now in play.game.numbered(changed):
        was, hit = changed[now.serial], harmed[now.serial]
        hit = replace(hit, markers=hit.markers | (now.markers - was.markers))
        if isinstance(hit, Wreck):
            play.swap(replace(hit, markers=hit.markers.difference(FIRE_MARKERS)))
        else:
            fired = {
                name: getattr(now, name) for name in ("activity", "acquired", "rounds_fired") if hasattr(now, name)
            }
            play.swap(replace(hit, **fired))
