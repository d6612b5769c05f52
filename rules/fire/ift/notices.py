"""The rules of fire that are left to the players, each told when it could change an attack."""

from collections.abc import Iterator

from rules.core.lines import Line, left_out
from rules.core.text import code, series
from rules.engine.events import CounterEvent
from rules.engine.play import Play
from rules.fire.ift.fixed_arc import out_of_arc
from rules.fire.line.line_of_fire import LineOfFire
from rules.units.counters import Infantry, Weapon
from rules.units.markers import Marker
from rules.units.personnel import MMC


def field_of_fire(line: LineOfFire, mg: Weapon) -> Iterator[Line]:
    """The notice that a MG on an own board swings outside its fixed arc (A9.21). In a battle that is refused."""
    for refusal in () if line.game.battle else out_of_arc(line.game, mg, line.hexes):
        yield left_out(f"{refusal.text} By the rules it holds its fire; {code('undo')} takes a shot back.", "A9.21")


def tell_of_compulsory_fire(play: Play, event: CounterEvent) -> None:
    """Tells the players that armed Infantry must fire at a MMC that comes into its hex in the MPh (A8.312)."""
    game, mover = play.game, play.get(event.counter)
    if not (isinstance(mover, Infantry) and mover.type in MMC and game.phase == "MPh" and game.battle):
        return
    hosts = (each for each in game.at(mover.location, Infantry) if each.side != mover.side and not each.hidden)
    fit = (each for each in hosts if not (each.holder or each.has(Marker.BROKEN, Marker.MELEE, Marker.UNARMED)))
    if firers := [each for each in fit if each.type != "leader"]:
        text = f"{series(firers)} must {code('fire')} at {mover} now, even if that takes Final Protective Fire."
        play.leave_to_players([mover, *firers], text, "A8.312")
