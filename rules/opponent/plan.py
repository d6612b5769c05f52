"""The side's plan: which hex or building each unit is to take or hold."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from rules.board.layout import OFF, Hex
from rules.core.sides import Side
from rules.engine.game import Game
from rules.scenario.conditions import all_hold
from rules.units.counters import Counter, Infantry, Placeholder, Vehicle
from rules.units.markers import OUT_OF_ACTION
from rules.units.personnel import MMC
from rules.units.serial import Serial

Post = tuple[Hex, ...]  # A post is one hex, or the hexes of one building, whose Control counts.

ON_FOOT, IN_A_RUSH, MOUNTED = 4.5, 7, 8  # These are hexes in a Player Turn.
TO_TAKE, TO_HOLD, OUT_OF_DANGER = 1.0, 0.9, 0.05  # A post is worth this much to the first unit that is sent.
PRESSED = 1.2  # This is for holding one with the enemy close by.
FOR_EACH_TURN, TOO_LATE = 0.3, 2
THREATENS = 5  # An enemy within this range of a post calls for a larger guard.
WORTH_A_VEHICLE = 0.25


@dataclass(frozen=True)
class Planner:
    game: Game
    side: Side
    posts: dict[Post, Side | None]  # Each has the side that Controls it.
    enemies: Sequence[Counter]
    moves: int  # The side has this many MPh to come, with any in the present Player Turn.
    enemy_moves: int
    ahead: bool

    def orders(self, parties: Sequence[Sequence[Counter]]) -> dict[Serial, Post]:
        """A post for each party. Those nearest to one choose first, and a vehicle takes only what Infantry leaves."""
        sent = dict.fromkeys(self.posts, 0)
        orders: dict[Serial, Post] = {}
        for party in sorted(parties, key=self._precedence) if self.posts else ():
            first = party[0]
            worth, post = max((self._worth(first, post, sent[post]), post) for post in self.posts)
            if isinstance(first, Infantry) or worth > WORTH_A_VEHICLE:
                sent[post] += len(party)
                orders |= {each.serial: post for each in party}
        return orders

    def _precedence(self, party: Sequence[Counter]) -> tuple[bool, int]:
        return isinstance(party[0], Vehicle), min(self._range(party[0], post) for post in self.posts)

    def _worth(self, unit: Counter, post: Post, sent: int) -> float:
        (garrison, nearby, in_danger), range = self._enemy_at[post], self._range(unit, post)
        mounted = isinstance(unit, Vehicle)
        if mounted and (garrison or post[1:] or self.game.terrain_at(post[0]).roofed):  # A26.12
            return 0
        if garrison:
            worth, wanted = TO_TAKE / (1 + 0.3 * garrison) * (0.4 if self.ahead else 1), 1 + 2 * garrison
        elif self.posts[post] != self.side:
            worth, wanted = TO_TAKE, 1 + nearby / 3
        else:
            worth, wanted = (PRESSED if nearby else TO_HOLD) if in_danger else OUT_OF_DANGER, 1 + nearby / 2
        sent = 0 if mounted and self.moves == 1 else sent  # No small arms can drive it out in the time that is left.
        share = 1 if not sent else 0.7 if sent + 1 <= wanted else 0.3 * wanted / (sent + 1)
        late = range > self.moves * (2 * MOUNTED if mounted else IN_A_RUSH)
        turns = range / (2 * MOUNTED if mounted else ON_FOOT) * (1 if self.moves > 1 else 0.5)
        return worth * share - FOR_EACH_TURN * turns - TOO_LATE * late

    @cached_property
    def _enemy_at(self) -> dict[Post, tuple[float, float, bool]]:
        """For each post: the enemy's squads in it, those near it, and whether any enemy could reach it in time."""
        found = {}
        coming = any(each.side != self.side and each.turn >= self.game.turn for each in self.game.card.groups.values())
        for post in self.posts:
            ranges = [(self._range(each, post), each) for each in self.enemies]
            reaches = (far <= self.enemy_moves * IN_A_RUSH * (1 + isinstance(each, Vehicle)) for far, each in ranges)
            found[post] = (
                sum(strength(each) for far, each in ranges if not far),
                sum(strength(each) for far, each in ranges if far <= THREATENS),
                bool(self.enemy_moves) and (coming or any(reaches)),
            )
        return found

    def _range(self, unit: Counter, post: Post) -> int:
        return 0 if unit.hex == OFF else min(self.game.map.range(unit.hex, hex) for hex in post)


def strength(counter: Counter) -> float:
    """About how many squads the counter is worth in holding ground."""
    if counter.has(*OUT_OF_ACTION):
        return 0
    if isinstance(counter, Placeholder):
        return min(counter.count, 4) * 0.6
    if isinstance(counter, Infantry):
        return 1 if counter.type == "squad" else 0.5 if counter.type in MMC else 0.1
    return 1 if not isinstance(counter, Vehicle) or counter.armored else 0


def is_ahead(game: Game, side: Side) -> bool:
    """Whether the side would win if the battle ended now, so far as it can tell."""
    if not (scenario := game.scenario):
        return False
    met = (goal.won_by(scenario.player) for goal in scenario.goals if goal.at_end and all_hold(game, goal.when))
    return next(met, scenario.otherwise) == side
