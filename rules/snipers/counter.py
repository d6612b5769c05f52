"""A side's Sniper counter: where it is placed, and what harm to it does (A14.1, A14.2, A14.31)."""

from rules.board import geometry
from rules.board.geometry import Point
from rules.board.layout import OFF, Hex
from rules.core.sides import BYSTANDER, Side, enemy_of
from rules.core.text import bold
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.telling import became
from rules.engine.views import view
from rules.units.counters import Prisoner, Sniper, Weapon, Wreck
from rules.units.markers import Marker

LOWEST_SAN = 2
_REACH = _ENOUGH = 6  # He is placed within six hexes of six of the enemy's, if he can be.


def sniper_of(game: Game, side: Side) -> Sniper | None:
    """The side's sniper, if he is on the map."""
    return next((each for each in game.every(Sniper, side) if each.hex != OFF), None)


def place_missing_snipers(play: Play) -> None:
    """Places a counter for each side that has a SAN and no sniper, the DEFENDER's first (A14.2)."""
    game = play.game
    for side in (enemy_of(game.first), game.first) if game.battle else ():
        if game.army(side).sniper and not game.every(Sniper, side) and (hex := _best_place(game, side)):
            public = view(game, BYSTANDER).counters.values()
            nation = next((each.nation for each in public if each.side == side and each.nation), side)
            sniper = play.add(Sniper(name=f"{side}-sniper", type="sniper", side=side, nation=nation, hex=hex))
            play.announce(f"The {side.title()} sniper, {sniper}, lies up in {hex}.", "A14.2")


def _best_place(game: Game, side: Side) -> Hex | None:
    """Of the empty hexes near enough to the enemy's, the one at the least total range from them all."""
    present = (each for each in view(game, BYSTANDER).counters.values() if each.hex != OFF)
    units = [each for each in present if not isinstance(each, Sniper | Wreck | Weapon | Prisoner)]
    enemy = {game.map.point(each.hex) for each in units if each.side != side}
    occupied, everywhere = {game.map.point(each.hex) for each in units}, _every_point(game)
    middle = tuple((min(axis) + max(axis)) / 2 for axis in zip(*everywhere, strict=True))

    def rank(point: Point) -> tuple[float, ...]:
        if not enemy:
            return abs(point[0] - middle[0]), abs(point[1] - middle[1])
        ranges = [geometry.distance(point, each) for each in enemy]
        return -min(sum(each <= _REACH for each in ranges), _ENOUGH), sum(ranges)

    best = min((point for point in everywhere if point not in occupied), key=rank, default=None)
    return best and game.map.name(best)


def _every_point(game: Game) -> list[Point]:
    """The map's hexes, by column and row."""
    boards = game.map.boards
    width = max(each.left + each.last - each.first for each in boards)
    points = ((x, y) for x in range(width + 1) for y in range(max(each.bottom for each in boards) + 1))
    return [point for point in points if sum(point) % 2 and game.map.name(point)]


def pin_sniper(play: Play, sniper: Sniper) -> None:
    text = f"{sniper} is {bold('pinned')}, and makes no more attacks in this Player Turn."
    play.say(play.mark(sniper, Marker.PINNED), text, "A14.31", outcome=became(sniper, "pinned"))


def eliminate_sniper(play: Play, sniper: Sniper) -> None:
    """Lowers the side's SAN by one. The counter stays for as long as the side has a SAN (A14.4)."""
    san, side = play.game.army(sniper.side).sniper - 1, sniper.side.title()
    if san < LOWEST_SAN:
        play.remove(sniper)
    play.change_army(sniper.side, sniper=san if san >= LOWEST_SAN else 0)
    news = f"the {side} sniper number falls to {san}" if san >= LOWEST_SAN else f"the {side} side has none left"
    text = f"A sniper is {bold('eliminated')}, so {news}."
    play.announce(text, "A14.4", outcome=became(sniper, "sniper-lost", news))
