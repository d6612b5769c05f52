"""B25.65: the Wind Change DR, and Gusts."""

from msgspec.structs import replace

from rules.blazes.collapse import collapse
from rules.blazes.selection import select_fires
from rules.board.location import Location
from rules.core.dice import Roll
from rules.core.lines import EVERYONE
from rules.core.roll_kinds import RollKind
from rules.core.text import code
from rules.engine.play import Play
from rules.engine.steps import Step
from rules.engine.telling import became
from rules.setup.weather import COMPASS, set_wind, wind_in_words
from rules.sight.smoke import blow_away

CHANGE, GUSTS = 2, 12
TURNS = {1: +1, 2: +2, 3: -1, 4: -2}  # The wind turns clockwise by this many hexsides.
STRONGER = 5
RUBBLE_OF = {"wooden-building": "wooden-rubble", "stone-building": "stone-rubble"}


class WindChange(Step, frozen=True):
    name = "wind-change"

    def resolve(self, play: Play) -> None:
        roll = _roll(play, RollKind.WIND_CHANGE, 2)
        if roll.total == CHANGE:
            _change(play, roll)
        elif roll.total == GUSTS:
            _gust(play, roll)
        else:
            play.announce(f"Wind Change {roll}: none.", "B25.65", routine=True, kind="idle")


def roll_direction(play: Play) -> int:
    """Rolls the wind's direction (B25.64, B.8). A 1 is up the map, and the rest follow clockwise."""
    roll = _roll(play, RollKind.WIND_DIRECTION, 1)
    way = COMPASS[roll.total - 1]
    play.announce(f"Wind Direction {roll}: toward the {way}.", "B25.64", outcome=became((), "wind-toward", way))
    return roll.total - 1


def _roll(play: Play, kind: RollKind, number: int) -> Roll:
    return play.roll_freely(kind, number, play.game.side, EVERYONE)


def _change(play: Play, first: Roll) -> None:
    was, roll = play.game, _roll(play, RollKind.WIND_CHANGE, 1)
    force, toward = was.wind, was.wind_toward
    if roll.total not in TURNS:
        # A step either way from either end is a Mild Breeze.
        force = "breeze" if force != "breeze" else "heavy" if roll.total == STRONGER else "none"
    elif toward is not None:
        toward = (toward + TURNS[roll.total]) % 6
    else:
        text = f"Wind Change {first}, then {roll}: the wind has no direction to change."
        play.announce(text, "B25.65", outcome=became((), "same-wind"))
        return
    set_wind(play, force, None if force == "none" else toward)
    now = wind_in_words(play.game) or "still air"
    play.announce(f"Wind Change {first}, then {roll}. Now: {now}.", "B25.65", outcome=became((), "wind", now.lower()))
    if force != "none" and toward is None:
        set_wind(play, force, roll_direction(play))
    if was.drifting:
        play.announce("The drifting smoke clears.", "A24.61")


def _gust(play: Play, roll: Roll) -> None:
    game = play.game
    text = f"Wind Change {roll}: Gusts. In this Player Turn fires spread downwind with no roll."
    play.announce(text, "B25.651", outcome=became((), "gusts"))
    toward = roll_direction(play) if game.wind_toward is None else game.wind_toward
    play.set(fires=replace(game.fires, gusts_toward=toward), wind_toward=None if game.wind == "none" else toward)
    blow_away(play)
    _bring_one_down(play)


def _bring_one_down(play: Play) -> None:
    game = play.game
    blazes = game.in_map_order(map(Location.named, game.blazes))
    buildings = [str(each) for each in blazes if game.terrain_at(each.hex).name in RUBBLE_OF]
    falling = select_fires(play, buildings, "of the burning building that falls")
    locations = [Location.named(name) for name in falling]
    for hex in dict.fromkeys(each.hex for each in locations):
        play.announce(f"The building in {hex} collapses into burning rubble.", "B25.66")
        if (lowest := min(each for each in locations if each.hex == hex)).floor:
            text = f"only {lowest} and the floors above it should fall, and those below come to no harm."
            play.leave_to_players((), f"{text} To spare them, {code('place')} them again.", "B25.66")
        collapse(play, hex, RUBBLE_OF[game.terrain_at(hex).name])
