"""What a Search finds, and what it may cost (A12.152, A12.154)."""

from collections.abc import Sequence

from rules.board.layout import Hex
from rules.board.location import Location
from rules.concealment.drm import SEARCH_CASUALTY_DRM, SEARCH_DRM
from rules.concealment.dummies import remove_dummies
from rules.concealment.review import come_out_of_hiding
from rules.core.modifiers import in_brackets, total
from rules.core.roll_kinds import RollKind
from rules.core.text import bold, series
from rules.engine.blasts import shelled_hexes
from rules.engine.drm import RollContext, gather
from rules.engine.game import Game
from rules.engine.play import Play
from rules.morale.casualties import reduce
from rules.morale.leader_loss import checking_leader_loss
from rules.morale.results import select
from rules.sight.lookouts import in_good_order
from rules.units.counters import Counter, Dummy, Fortification, Infantry, Unit
from rules.units.markers import Marker

HIGHEST_CASUALTY_DR = 1


def within_reach_of_a_search(game: Game, location: Location) -> list[Hex]:
    """The other hexes that are Accessible from the Location, by column and row."""
    around = (each for each in game.locations_around(location) if game.accessible(location, each))
    return list(dict.fromkeys(each.hex for each in game.in_map_order(around) if each.hex != location.hex))


def search(play: Play, stack: Sequence[Infantry], wanted: Sequence[Hex]) -> None:
    """Rolls a Search, which strikes hexes off the end of the list, and shows what is in the others."""
    game, here = play.game, stack[0].location
    hexes = within_reach_of_a_search(game, here)
    hexes = list(dict.fromkeys([*(hex for hex in wanted if hex in hexes), *hexes]))
    modifiers = gather(SEARCH_DRM, RollContext(RollKind.SEARCH, game, stack))
    roll = play.dice(stack[0], about=())(RollKind.SEARCH, 1)
    searched = [here.hex, *hexes[: max(len(hexes) - max(roll.total + total(modifiers), 0), 0)]]
    play.say(
        stack,
        f"Search by {series(stack)}: {roll.modified(total(modifiers))}{in_brackets(modifiers)}. "
        f"That covers {series(searched)}.",
        "A12.152",
        otherwise=f'Search by the "?" in {here}: {roll}. That covers {series(searched)}.',
    )
    play.answer["searched"], play.tested_a_secret = searched, True
    enemies = [each for hex in searched for each in game.in_hex(hex) if each.side != stack[0].side]
    if not _show(play, enemies):
        play.announce("It finds nothing new.", "A12.152")
    if any(is_a_danger(game, each) for each in enemies) or not _under_fire(game).isdisjoint(searched):
        risk_casualties(play, stack, [each for each in enemies if isinstance(each, Infantry) and each.hidden])


def _under_fire(game: Game) -> set[Hex]:
    """The hexes that hold Residual FP, a Fire Lane or the Blast Area of a FFE."""
    lanes = (hex for lane in game.lanes for hex in lane.fp)
    return {*(Location.named(at).hex for at in game.residual), *lanes, *shelled_hexes(game)}


def _show(play: Play, enemies: Sequence[Counter]) -> bool:
    """Strips every "?", and puts the hidden units under one. Returns whether there was anything to find."""
    unknown = [each for each in enemies if each.hidden]
    remove_dummies(play, [each for each in unknown if isinstance(each, Dummy)], "A12.152")
    for counter in (each for each in unknown if not isinstance(each, Dummy)):
        if counter.uses_hip and isinstance(play.game.holder_or_self(counter), Unit):
            come_out_of_hiding(play, counter, "A12.152")
        else:
            play.reveal(counter)
    return bool(unknown)


def is_a_danger(game: Game, enemy: Counter) -> bool:
    if isinstance(enemy, Fortification):
        return enemy.type in ("mines", "at-mines")
    return isinstance(enemy, Unit) and in_good_order(game, enemy) and not enemy.has(Marker.UNARMED)


def risk_casualties(play: Play, stack: Sequence[Infantry], lurking: Sequence[Infantry]) -> None:
    """Rolls the Casualty dr. Its drm would tell what is still under a "?", so they are not given."""
    defenders = [each for each in lurking if not isinstance(each, Dummy)]
    drm = total(gather(SEARCH_CASUALTY_DRM, RollContext(RollKind.SEARCH_CASUALTY, play.game, defenders)))
    dice = play.dice(stack[0], against=True, about=())
    roll = dice(RollKind.SEARCH_CASUALTY, 1)
    harms = roll.total + drm <= HIGHEST_CASUALTY_DR
    verdict = f"It costs a {bold('Casualty Reduction')}." if harms else "Nobody is hurt."
    play.announce(f"Search Casualty {roll}. {verdict}", "A12.154")
    if harms:
        with checking_leader_loss(play, stack):
            for unit in select(play, stack, 1, dice):
                reduce(play, unit)
