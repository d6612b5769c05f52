"""The rolls as an AFPh ends: Flames grow or go out (B25.151), and then fires spread (B25.6)."""

from rules.blazes.blazes import set_ablaze
from rules.blazes.drm import FLAME_DRM, FireContext
from rules.blazes.flames import clear_flames, put_out_flame, set_flame
from rules.blazes.fuel import fuel, spread_number
from rules.blazes.selection import select_fires
from rules.blazes.threats import Threat, beside, can_catch, leaps, spreading_blazes, worst_threats
from rules.blazes.wind import roll_direction
from rules.board.location import Location
from rules.board.terrain import Terrain
from rules.core.lines import EVERYONE
from rules.core.modifiers import Modifier, in_brackets, total
from rules.core.roll_kinds import RollKind
from rules.engine.drm import gather
from rules.engine.play import Play
from rules.engine.steps import Step
from rules.setup.weather import set_wind

GOES_OUT = 2


class GrowFlames(Step, frozen=True):
    name = "grow-flames"

    def resolve(self, play: Play) -> None:
        game = play.game
        for location in game.in_map_order(map(Location.named, game.fires.flames)):
            if not (terrain := fuel(game, location.hex)):
                clear_flames(play, location)
                play.announce(f"The fire in {location} has nothing to burn, and goes out.", "B25.15")
                continue
            for _ in range(game.fires.old_flames(location)):
                if str(location) not in play.game.blazes:
                    _roll_for_flame(play, location, terrain)


class SpreadFires(Step, frozen=True):
    name = "spread-fires"

    def resolve(self, play: Play) -> None:
        _give_heavy_winds_a_direction(play)
        game = play.game
        for threat in worst_threats(game):
            _spread(play, threat)
        far = leaps(play.game)
        chosen = select_fires(play, [threat.source for threat in far], "of the fire that the Gusts carry farther")
        for threat in far:
            if threat.source in chosen:
                _spread(play, threat)


def _roll_for_flame(play: Play, location: Location, terrain: Terrain) -> None:
    modifiers = gather(FLAME_DRM, FireContext(RollKind.FLAME, play.game, (), hex=location.hex, floor=location.floor))
    final, shown = _roll(play, RollKind.FLAME, terrain, modifiers)
    grows, dies = final >= spread_number(terrain), final <= GOES_OUT
    outcome = "It grows" if grows else "It goes out" if dies else "It burns on"
    play.announce(f"Flame in {location}: {shown}. {outcome}.", "B25.151", *(each.rule for each in modifiers))
    if grows:
        set_ablaze(play, location)
    elif dies:
        put_out_flame(play, location)


def _spread(play: Play, threat: Threat) -> None:
    terrain = fuel(play.game, threat.location.hex)
    assert terrain
    way = f"from {threat.source} to the {terrain} in {threat.location}"
    if threat.carried_by:
        rule = "B25.651" if threat.carried_by == "Gusts" else "B25.63"
        play.announce(f"{threat.carried_by} carry the fire {way}: a Flame.", rule)
        set_flame(play, threat.location)
        return
    modifiers = list(threat.modifiers)
    final, shown = _roll(play, RollKind.SPREADING_FIRE, terrain, modifiers)
    catches = final >= spread_number(terrain)
    outcome = "A Flame" if catches else "It does not catch"
    play.announce(f"Fire {way}: {shown}. {outcome}.", *dict.fromkeys(["B25.6", *(each.rule for each in modifiers)]))
    if catches:
        set_flame(play, threat.location)


def _roll(play: Play, kind: RollKind, terrain: Terrain, modifiers: list[Modifier]) -> tuple[int, str]:
    """Makes a DR for a fire, and returns the Final DR and the sum in words."""
    roll, drm = play.roll_freely(kind, 2, play.game.side, EVERYONE), total(modifiers)
    return roll.total + drm, f"{roll.modified(drm)}{in_brackets(modifiers)}, against {terrain.spread}"


def _give_heavy_winds_a_direction(play: Play) -> None:
    """Settles the direction of Heavy Winds if the players left it out.

    That matters only once a Blaze has somewhere to go (B25.64).
    """
    game = play.game
    if game.wind != "heavy" or game.wind_toward is not None:
        return
    if any(can_catch(game, each) for blaze in spreading_blazes(game) for each in beside(game, blaze)):
        set_wind(play, "heavy", roll_direction(play))
