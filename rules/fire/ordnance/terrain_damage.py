"""What shells may do to the ground itself, which the bot leaves to the players."""

from rules.blazes.fuel import conditions_drm, fuel
from rules.board.layout import Hex
from rules.board.terrain import Terrain
from rules.core.modifiers import total
from rules.core.text import code
from rules.engine.play import Play
from rules.fire.effects.charts import Round

RUBBLES_FROM = 12  # This is the firepower of 70mm HE, the least that can bring a building down (B24.11).
WP_DRM = {"dry": -1, "very-dry": 0}


def tell_of_kia(play: Play, hex: Hex, round: Round, result: str) -> None:
    """Names what an HE or HEAT hit may do to its hex, given the IFT result of its Original DR."""
    game = play.game
    if not (game.battle and round.projectile in ("he", "heat") and result.endswith("KIA")):
        return
    heavy = round.projectile == "heat" or round.fp >= RUBBLES_FROM
    terrain = game.terrain_at(hex)
    if terrain.building and heavy and (most := int(result[0]) - (terrain.name == "stone-building")):
        how = f"Type it with {code('terrain')}, and {code('eliminate')} the unarmored there."
        play.leave_to_players((), f"a dr of {most} or less makes rubble of {hex}. {how}", "B24.11")
    if terrain.bridge:
        how = f"If that is still a KIA, it falls with all on it: use {code('terrain')} and {code('eliminate')}."
        play.leave_to_players((), f"that DR attacks the bridge in {hex} too, at +3, or +2 if wooden. {how}", "B6.33")
    if burnable := fuel(game, hex):
        _tell_of_flame(play, hex, burnable, total(conditions_drm(game, burnable)), "B25.13")


def tell_of_wp(play: Play, hex: Hex) -> None:
    game = play.game
    if game.battle and game.conditions in WP_DRM and (burnable := fuel(game, hex)):
        _tell_of_flame(play, hex, burnable, WP_DRM[game.conditions] - 2 * burnable.roofed, "A24.32")


def _tell_of_flame(play: Play, hex: Hex, terrain: Terrain, drm: int, rule: str) -> None:
    if terrain.kindle and (least := terrain.kindle - drm) <= 12 and hex not in play.game.blazes:
        text = f"a DR of {least} or more sets a Flame in {hex}. Report it with {code(f'blaze {hex} flame')}."
        play.leave_to_players((), text, rule)
