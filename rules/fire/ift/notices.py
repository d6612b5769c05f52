"""The rules of fire that are left to the players, each told when it could change an attack."""

from collections.abc import Iterator

from rules.core.lines import Line, left_out
from rules.core.text import code, series
from rules.engine.events import CounterEvent
from rules.engine.play import Play
from rules.fire.line.arcs import in_arc, step_between
from rules.fire.line.line_of_fire import LineOfFire
from rules.units.counters import Infantry, Weapon
from rules.units.markers import Marker
from rules.units.personnel import MMC


def field_of_fire(line: LineOfFire, mg: Weapon, user: Infantry) -> Iterator[Line]:
    """The notice that a MMG or HMG in cover swings outside the arc of its earlier shots (A9.21)."""
    game, terrain = line.game, line.game.terrain_at(user.hex)
    if not (terrain.woods or terrain.building or terrain.rubble):
        return
    pinned = user.has(Marker.PINNED)
    earlier = (each for each in user.activity.volleys if mg.serial in each.used)
    hexes = [each.at for each in earlier if each.at and (each.phase == game.phase or pinned)]
    steps = [step_between(game, user.hex, hex) for hex in (*hexes, line.hex)]
    if not any(all(in_arc(arc, step) for step in steps) for arc in range(6)):
        yield left_out(
            f"In the {terrain}, {mg} keeps the Covered Arc of its first shot, and {line.hex} lies outside it. "
            f"By the rules it holds its fire; {code('undo')} takes a shot back.",
            "A9.21",
        )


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
