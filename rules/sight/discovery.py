"""How hidden counters come to be found."""

from rules.board.layout import OFF, Hex
from rules.board.location import Location
from rules.board.terrain import OPEN_GROUND
from rules.core.sides import sides_of
from rules.core.text import code, series
from rules.engine.events import CounterEvent, Event
from rules.engine.play import Play
from rules.sight.line import Sight
from rules.units.counters import Counter, Dump, Gun, Infantry, Unit, Vehicle
from rules.units.markers import SHAKEN, Marker

_FARTHEST = 16  # A12.14
_UNWATCHFUL = (*SHAKEN, Marker.BERSERK, Marker.MELEE)
_BY_HAND = f'I have no "?" counters, so allow for it with {code("drm:")} or {code("ift")}.'


def enter(play: Play, unit: Counter, location: Location) -> None:
    """Reveals a unit that has entered a Location and any enemy there, to each other."""
    if not play.game.hidden or play.game.phase == "setup" or not isinstance(unit, Unit):
        return
    enemies = [
        other for other in play.game.stack(location) if other.side != unit.side and other.kind != "fortification"
    ]
    if met := [other for other in enemies if other.hidden or isinstance(other, Unit | Dump)]:
        lurking = [other for other in (*met, unit) if other.hidden and isinstance(other, Infantry)]
        for counter in (*met, unit):
            play.reveal(counter)
        if lurking and play.game.battle:
            tell_of_concealment(play, unit, [play[each] for each in lurking])


def tell_of_concealment(play: Play, mover: Unit, found: list[Infantry]) -> None:
    """Tells the players that the rules would put some of those who were found under a "?", which the bot does not
    have.
    """
    if play.game.phase in ("APh", "CCPh"):
        text, rule = "is concealed in this CC: -2 on an Ambush dr in any terrain, and half FP against it", "A11.19"
    elif isinstance(mover, Vehicle):
        text, rule = "stays concealed if it passes a PAATC, or if the vehicle only uses Bypass", "A12.41 A12.42"
    elif len(found) > 1:
        text, rule = "stays concealed, but for one unit by Random Selection", "A12.15"
    else:
        return
    play.leave_to_players(found, f"the force of {series(found)} {text}. {_BY_HAND}", *rule.split())


def step_into_view(play: Play, unit: Unit | Gun) -> None:
    """Reveals a hidden unit that makes a step in an enemy's line of sight, in a battle (A12.14)."""
    game, unit = play.game, play[unit]
    if not (unit.hidden and game.battle) or unit.hex == OFF:
        return
    enemies = (other for other in game.counters.values() if other.side != unit.side and isinstance(other, Unit))
    lookouts = [other for other in enemies if other.hex != OFF and not other.has(Marker.ABANDONED)]
    seen_from = {hex for hex in {other.hex for other in lookouts} if Sight(game, hex, unit.hex).clear}
    if not seen_from:
        text = f'{unit} has moved, so the rules want it under a "?". I keep it hidden: tell your opponent where.'
        play.leave_to_players(unit, text, "A12.32")
        return
    unit = play.reveal(unit)
    # A hidden lookout would give itself away by making a difference to the notice.
    watchful = (each for each in lookouts if each.hex in seen_from and not (each.hidden or each.has(*_UNWATCHFUL)))
    near = any(game.map.range(each.hex, unit.hex) <= _FARTHEST for each in watchful)
    careful = isinstance(unit, Infantry) and (unit.activity.assault or game.phase == "APh")
    if not near or (careful and game.terrain_at(unit.hex) != OPEN_GROUND):
        play.leave_to_players(unit, f"{unit} may still be concealed after that step. {_BY_HAND}", "A12.14")


def tell_of_concealed_gun(play: Play, event: CounterEvent) -> None:
    gun = event.counter
    if play.game.battle and gun.has(Marker.EMPLACED) and gun.serial in play.revealed:
        text = f"{gun} stays concealed if its coloured dr was 4 or less, or 5 beyond {_FARTHEST} hexes. {_BY_HAND}"
        play.leave_to_players(gun, text, "A12.34")


def reveal_fires(play: Play, event: CounterEvent) -> None:
    """Reveals each burning wreck, for its smoke hinders both sides alike (B25.2)."""
    if event.counter.hidden and event.counter in play and play[event.counter].has(Marker.BURNING):
        play.reveal(event.counter)


def tell_of_passengers(play: Play, carrier: Counter, origin: Hex, how: str = "") -> None:
    """Logs a hidden carrier's move for its passengers.

    One of them may be revealed without the carrier, and the log must then show how it came there.
    """
    if play[carrier].hidden and play.game.phase != "setup" and play[carrier].hex != origin:
        for unit in play.game.passengers(play[carrier]):
            play.say(unit, f"{unit} is carried from {origin} to {unit.hex}{how}.")


def note_search(play: Play, event: Event) -> None:
    """Records that an action could have found a hidden enemy.

    That tells its author something, even where it finds none.
    """
    if play.game.phase != "setup" and play.game.has_hidden.difference(sides_of(play.seats)):
        play.tested_a_secret = True
