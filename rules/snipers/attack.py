"""A sniper's attack (A14.2, A14.3)."""

from rules.board import geometry
from rules.board.location import Location
from rules.concealment.dummies import remove_dummies
from rules.core.dice import Roll
from rules.core.roll_kinds import RollKind
from rules.core.sides import Side
from rules.core.text import bold, code, plural
from rules.crews.harm import immobilize, need_stun_figures, recall, stun
from rules.engine.play import Play
from rules.engine.steps import Step
from rules.engine.telling import became
from rules.morale.casualties import break_outright, kill, wound
from rules.morale.crews import break_crew
from rules.morale.japanese import left_to_chapter_g
from rules.morale.leader_loss import checking_leader_loss
from rules.morale.left_out import has_a_player
from rules.morale.results import select
from rules.morale.traits import never_pinned
from rules.movement.vehicles.riders import bail_out_if_shaken
from rules.setup.weather import COMPASS
from rules.sight.concealment import Case, lose_concealment
from rules.snipers.counter import eliminate_sniper, pin_sniper, sniper_of
from rules.snipers.targets import (
    SniperTarget,
    best_first,
    candidates,
    crew_is_vulnerable,
    eligible,
    has_a_bare_side,
    target_location,
)
from rules.units.counters import Dummy, Infantry, Placeholder, Sniper, Vehicle
from rules.units.markers import Marker
from rules.units.personnel import SMC
from rules.units.ratings import rating_of

_EFFECTIVE = (1, 2)


class SniperAttack(Step, frozen=True):
    name = "sniper-attack"
    side: Side

    def resolve(self, play: Play) -> None:
        game = play.game
        if not (sniper := sniper_of(game, self.side)) or sniper.has(Marker.PINNED):
            return
        for vehicle in game.every(Vehicle):
            if vehicle.side != self.side and not vehicle.hidden and crew_is_vulnerable(vehicle):
                need_stun_figures(vehicle)
        roll = play.dice(sniper)(RollKind.SNIPER, 1)
        woken = f"The {game.army(self.side).sniper} wakes the {self.side.title()} sniper: {roll}"
        if roll.total not in _EFFECTIVE:
            play.announce(f"{woken}, so he holds his fire.", "A14.1", "A14.2", kind="idle")
            return
        play.announce(f"{woken}.", "A14.1", kind="idle")
        if location := _take_aim(play, sniper, roll.total):
            _fire(play, play[sniper], location, roll.total)


def _take_aim(play: Play, sniper: Sniper, dr: int) -> Location | None:
    """Moves the sniper by a Random Location DR, and on to the nearest target if there is one (A14.2, A14.21)."""
    game, roll = play.game, play.dice(sniper)(RollKind.SNIPER_LOCATION, 2)
    (direction, hexes), (x, y) = roll.faces, game.map.point(sniper.hex)
    across, down = geometry.STEPS[direction - 1]
    landed = x + hexes * across, y + hexes * down
    hex, location = game.map.name(landed), target_location(game, sniper.side, landed, dr)
    way = f"{hexes} {COMPASS[direction - 1]}, {f'to {hex}' if hex else 'off the map'}"
    play.announce(f"Random Location {roll}: {way}.", "A14.2", kind="idle")
    if not location:
        play.change(sniper, hex=hex or sniper.hex)
        play.announce(f"{sniper} has nobody to fire at.", "A14.22", kind="idle")
        if has_a_player(play, sniper.side):
            play.leave_to_players(sniper, f"he could have forfeited that attack to move. {code('put')} him.", "A14.2")
        return None
    earlier = sniper.attacked if sniper.attacked_when == game.clock else ()
    play.change(sniper, hex=location.hex, attacked_when=game.clock, attacked=(*earlier, location))
    play.announce(
        f"{sniper} fires into {bold(location)}{'' if location.hex == hex else ', which has the nearest target'}.",
        "A14.2" if location.hex == hex else "A14.21",
        outcome=became(sniper, "sniped", str(location)),
    )
    return location


def _fire(play: Play, sniper: Sniper, location: Location, dr: int) -> None:
    """Attacks one target with the dr. Each other that Random Selection ties with it has a dr of its own (A14.2)."""
    dice = play.dice(sniper)
    tied = best_first(play.game, select(play, candidates(play.game, location, sniper.side, dr), 1, dice))
    chosen = [each for target in tied for each in _under(play, sniper, target, dr)]
    infantry = [each for each in chosen if isinstance(each, Infantry) and rating_of(each, play.game.battle)]
    for unit in play.game.at(location, Infantry):
        if unit.side != sniper.side and unit.has(Marker.BROKEN):
            play.mark(unit, Marker.DM)  # A14.3
    with checking_leader_loss(play, infantry):
        for target in chosen[:1]:
            _strike(play, target, dr)
        for target in chosen[1:]:
            _strike_too(play, target, dice(RollKind.SNIPER, 1))
    bail_out_if_shaken(play, infantry)


def _under(play: Play, sniper: Sniper, target: SniperTarget, dr: int) -> list[SniperTarget]:
    """The target itself, or whom Random Selection finds under a "?". A dummy stands for a stack of them (A14.23)."""
    if not isinstance(target, Placeholder):
        return [target]
    play.tested_a_secret = True
    stack = [each for each in eligible(play.game, target.location, sniper.side, dr) if each.concealed]
    if not (real := [each for each in stack if not isinstance(each, Dummy)]):
        if not stack:
            play.announce(f'Nothing under the "?" in {target.location} is open to a sniper.', "A14.23")
        return stack[:1]
    play.announce(f'The "?" in {target.location} covers {plural(len(real), "target")}.', "A14.23", kind="idle")
    return best_first(play.game, select(play, real, 1, play.dice(sniper)))


def _strike_too(play: Play, target: SniperTarget, roll: Roll) -> None:
    effective = roll.total in _EFFECTIVE
    text = f"has a sniper dr of its own: {roll}{'' if effective else ', for no effect'}."
    play.say(target, f"{target} {text}", "A14.2", kind="idle", otherwise=f'A target under the "?" {text}')
    if effective:
        _strike(play, target, roll.total)


def _strike(play: Play, target: SniperTarget, dr: int) -> None:
    if isinstance(target, Sniper):
        (eliminate_sniper if dr == 1 else pin_sniper)(play, target)
    elif isinstance(target, Dummy):
        remove_dummies(
            play, [each for each in play.game.at(target.location, Dummy) if each.side == target.side], "A14.3"
        )
    elif isinstance(target, Vehicle):
        _strike_vehicle(play, lose_concealment(play, target, Case.E), dr)
    elif not rating_of(target, play.game.battle):
        play.leave_to_players(target, f"the sniper's {dr} on {target}, which has no strength here.", "A14.3")
    else:
        _strike_infantry(play, lose_concealment(play, target, Case.E), dr)


def _strike_infantry(play: Play, unit: Infantry, dr: int) -> None:
    if unit.type in SMC and dr == 1:
        kill(play, unit, "A14.3")
    elif unit.type in SMC:
        wound(play, unit)
    elif dr == 1:
        break_outright(play, unit, "A14.3")
    elif never_pinned(unit) or not left_to_chapter_g(play, unit, "any pin"):
        _pin(play, unit, str(unit))


def _strike_vehicle(play: Play, vehicle: Vehicle, dr: int) -> None:
    if not crew_is_vulnerable(vehicle) and dr != 1:
        return
    if not crew_is_vulnerable(vehicle):
        play.say(vehicle, f"{vehicle} is {bold('immobilized')}.", "A14.33")
        immobilize(play, vehicle, remind=False)
    elif has_a_bare_side(vehicle) and dr == 1:
        break_crew(play, vehicle)
    elif has_a_bare_side(vehicle):
        _pin(play, vehicle, f"The crew of {vehicle}")
    elif dr == 1:
        recall(play, vehicle, "has lost its commander to the sniper", "A14.3")
    else:
        stun(play, vehicle)


def _pin(play: Play, unit: Infantry | Vehicle, who: str) -> None:
    if unit.has(Marker.BROKEN) or never_pinned(unit):
        play.say(unit, f"{who} cannot be pinned, and comes to no harm.", "A14.3")
    else:
        text, unseen = (f"{each} is {bold('pinned')}." for each in (who, 'A unit under the "?"'))
        play.say(play.mark(unit, Marker.PINNED), text, "A14.3", otherwise=unseen, outcome=became(unit, "pinned"))
