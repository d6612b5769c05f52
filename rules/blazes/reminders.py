"""On an own board the players roll for fires, and are reminded to as the AFPh ends."""

from rules.blazes.fuel import conditions_drm, fuel, spread_number
from rules.blazes.threats import spreading_wrecks
from rules.board.location import Location
from rules.core.modifiers import total
from rules.core.text import code, some
from rules.engine.play import Play


def remind_of_flames(play: Play) -> None:
    game = play.game
    if hexes := game.in_map_order(filter(game.fires.old_flames, map(Location.named, game.fires.flames))):
        play.announce(f"Roll for each Flame in {some(hexes)}, and report any change with {code('blaze')}.", "B25.151")


def remind_of_spreading(play: Play) -> None:
    """Reminds the players to roll for their fires (B25.14).

    A burning wreck may set a Flame, which may later grow to a Blaze.
    """
    for wreck in spreading_wrecks(play.game):
        if not (terrain := fuel(play.game, wreck.hex)):
            continue
        if play.game.wind == "heavy":
            flame = f"In Heavy Winds the fire of {wreck} sets a Flame in the {terrain}, with no roll."
        else:
            needs = spread_number(terrain) - total(conditions_drm(play.game, terrain))
            flame = f"Roll for the fire of {wreck} to set a Flame in the {terrain}, on a DR of {needs} or more."
        later = f"If a Flame there grows to a Blaze in a later AFPh, report {code(f'blaze {wreck.hex}')}."
        play.say(wreck, f"{flame} {later}", "B25.14")
