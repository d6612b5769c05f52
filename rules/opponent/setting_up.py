"""Setting up a card's groups: each stack where it has cover, a field of fire and a short way to its work."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from math import ceil

from rules.board.buildings import locations_of
from rules.board.layout import OFF, Hex
from rules.board.location import Location
from rules.card.forming import members_of
from rules.card.put import Put
from rules.card.ready import Ready
from rules.core.sides import enemy_of
from rules.engine.card import Group
from rules.engine.judging import allowed
from rules.fire.line.arcs import nearest_arc, step_between
from rules.fortifications.occupancy import fortified
from rules.fortifications.types import ENTRENCHMENTS, FORTIFIED, PILLBOX, ROADBLOCK
from rules.opponent.fieldworks import shelter_for
from rules.opponent.gunnery import bore_sight
from rules.opponent.situation import Advice, Situation
from rules.sight.concealment import is_concealment_terrain
from rules.units.counters import Armed, Counter, Dummy, Fortification, Gun, Infantry, Vehicle, Weapon
from rules.units.personnel import MMC
from rules.units.ratings import rating_of
from rules.units.weapons import firearm_of

MOST_SITES = 90  # Of a larger area, only this many hexes are weighed, those nearest to the fighting.
MOST_WATCHED = 12
VARIETY = 3  # Sites are worth more than moves, so a whim counts this many times over.
A_HOST = 12  # A group with more squads than this sets up in full stacks, which can move together.
SHELTERED = 3  # A fortification is worth this much TEM in choosing a site.
COVER, SIGHT, NEARNESS, CROWDING, IN_THE_OBJECTIVE = 0.5, 0.12, 0.35, 0.9, 0.8


def set_up(situation: Situation) -> Advice | None:
    """The next order of the side's step of set-up."""
    if put := next(ways_to_set_up(situation), None):
        return Advice(put, f"{put.location} is the best ground that is left for it.")
    its_step = any(group.side == situation.side for group in situation.game.card.setting_up)
    return bore_sight(situation) or Advice(Ready(), "Your groups are all set up.") if its_step else None


def ways_to_set_up(situation: Situation) -> Iterator[Put]:
    """The orders that would set up the side's next stack, the best first."""
    for group in (each for each in situation.game.card.setting_up if each.side == situation.side):
        members = members_of(situation.game, group)
        stacked = situation.skill.plans and sum(each.type == "squad" for each in members) > A_HOST
        for stack in _stacks([each for each in members if each.hex == OFF], stacked=stacked):
            if best := next(orders := _Sites(situation, group).orders_for(stack), None):
                yield best
                yield from orders
                return


def _stacks(left: list[Counter], *, stacked: bool) -> Iterator[Sequence[Counter]]:
    """The stacks that are yet to be set up, in the order in which they choose their ground.

    Shelters come first.
    A Gun goes with a crew. The heaviest weapon goes with a squad and the best leader. Dummies come last.
    """
    men = [each for each in left if isinstance(each, Infantry) and not isinstance(each, Dummy)]
    mmc = sorted((each for each in men if each.type in MMC), key=lambda each: each.type != "squad")
    leaders = sorted((each for each in men if each.type not in MMC), key=_leadership)
    weapons = sorted(
        (each for each in left if isinstance(each, Weapon) and not each.holder), key=_firepower, reverse=True
    )
    yield from ([each] for each in left if _is_a_shelter(each))
    yield from ([gun, *mmc[-1:]] for gun in left if isinstance(gun, Gun))
    yield from ([vehicle] for vehicle in left if isinstance(vehicle, Vehicle))
    if mmc:
        share = ceil(len(weapons) / len(mmc))
        if stacked and mmc[2:]:
            yield [*mmc[:3], *weapons[:share], *leaders[:1]]
        yield [mmc[0], *weapons[:share], *leaders[: 1 if mmc[1:] else len(leaders)]]
    elif leaders or weapons:
        yield [*leaders[:1], *weapons]
    yield from ([each] for each in left if not isinstance(each, Gun | Vehicle | Infantry | Weapon))
    yield from ([each] for each in left if isinstance(each, Dummy))


def _is_a_shelter(counter: Counter) -> bool:
    return isinstance(counter, Fortification) and counter.type in (*ENTRENCHMENTS, PILLBOX, FORTIFIED)


def _leadership(leader: Infantry) -> int:
    rating = rating_of(leader, battle=True)
    return rating.leadership if rating else 0


def _firepower(weapon: Weapon) -> float:
    firearm = firearm_of(weapon)
    return firearm.fp if firearm else 0


@dataclass(frozen=True)
class _Sites:
    """Weighs the Locations of one group's area."""

    situation: Situation
    group: Group

    def orders_for(self, stack: Sequence[Counter]) -> Iterator[Put]:
        for site in sorted(self._sites(stack[0]), key=lambda site: -self._worth(stack, site)):
            yield from islice((each for each in self._orders(stack, site) if allowed(each, self.situation.scope)), 1)

    @cached_property
    def _enemy_ground(self) -> list[Hex]:
        """A few hexes from which the enemy will come."""
        game, enemy = self.situation.game, enemy_of(self.situation.side)
        groups = [each for each in game.card.groups.values() if each.side == enemy]
        first = min((each.turn for each in groups), default=0)
        areas = (hex for each in groups if each.turn == first for hex in each.setup or each.enter)
        hexes = {each.hex for each in self.situation.enemies} or set(areas) or set(self.situation.land.edge)
        return _spread(sorted(hexes, key=game.map.point), MOST_WATCHED)

    @cached_property
    def _work(self) -> list[Hex]:
        """The hexes that the side must take or hold, or else the enemy's."""
        return _spread(self.situation.objective, 2 * MOST_WATCHED) or self._enemy_ground

    @cached_property
    def _held(self) -> set[Hex]:
        """The hexes of the objective that the side Controls already. Men who are elsewhere have a walk before them."""
        places = self.situation.objectives.places
        return {hex for post in places if places[post] == self.situation.side for hex in post if hex in self._work}

    @cached_property
    def _watched(self) -> list[Hex]:
        """Hexes that the enemy will be in, or must cross on the way to the work."""
        map = self.situation.game.map
        ways = (
            self._half_way(hex, min(self._work, key=lambda goal: map.range(hex, goal))) for hex in self._enemy_ground
        )
        return list(dict.fromkeys([*self._enemy_ground[::2], *ways]))

    def _half_way(self, start: Hex, goal: Hex) -> Hex:
        map = self.situation.game.map
        for _ in range(map.range(start, goal) * 2 // 3):
            start = min(map.around(start), key=lambda hex: map.range(hex, goal))
        return start

    def _distance(self, hex: Hex) -> int:
        return min(self.situation.game.map.range(hex, goal) for goal in self._work)

    def _sites(self, first: Counter) -> Iterator[Location]:
        game = self.situation.game
        hexes = sorted(self.group.setup, key=lambda hex: (self._distance(hex), game.map.point(hex)))
        for hex in hexes[: max(MOST_SITES, 2 * self.group.size)]:
            yield from locations_of(game.ground, hex)[: None if isinstance(first, Infantry) else 1]

    def _worth(self, stack: Sequence[Counter], site: Location) -> float:
        game, land, first = self.situation.game, self.situation.land, stack[0]
        friends = [each for each in game.stack(site) if isinstance(each, Infantry | Vehicle | Gun)]
        if isinstance(first, Infantry | Weapon) and first.type not in (*MMC, "dummy"):
            return len(friends) - self._distance(site.hex) / MOST_SITES  # A leader or a weapon joins the men.
        if isinstance(first, Fortification) and not _is_a_shelter(first):  # An obstacle goes before the men.
            crowd = len(game.in_hex(site.hex))
            return -min(game.map.range(site.hex, hex) for hex in self._watched) - MOST_SITES * crowd
        reach = 2 if any(isinstance(each, Armed | Weapon) for each in stack) else 1
        seen = sum(land.hindrance(site.hex, hex) is not None for hex in self._watched)
        stairs = site.floor * (0.1 if reach > 1 and site.hex in self._work else -0.4 if site.hex in self._held else -1)
        cover = game.terrain_at(site.hex).tem * (0.3 if isinstance(first, Vehicle) else 1)
        if isinstance(first, Fortification):
            cover = -len(game.in_hex(site.hex))
        elif shelter_for(game, stack, site, self._threat_to(site)) or fortified(game, site):
            cover += SHELTERED
        return (
            COVER * cover
            + SIGHT * reach * seen
            - NEARNESS * self._distance(site.hex)
            - CROWDING * len([each for each in friends if each.type != "leader"])
            + IN_THE_OBJECTIVE * (site.hex in self._work and not friends)
            + stairs
            + VARIETY * self.situation.fancy(first, site)
        )

    def _threat_to(self, site: Location) -> Hex:
        return min(self._enemy_ground, key=lambda hex: self.situation.game.map.range(site.hex, hex))

    def _orders(self, stack: Sequence[Counter], site: Location) -> Iterator[Put]:
        """The ways to put the stack there, the least seen first."""
        game, counters, vca = self.situation.game, tuple(stack), None
        threat = self._threat_to(site)
        if (isinstance(stack[0], Armed) or stack[0].type == PILLBOX) and threat != site.hex:
            vca = game.map.facing(site.hex, nearest_arc(0, step_between(game, site.hex, threat)))
        if isinstance(stack[0], Fortification):
            roads = (
                hex for hex in game.map.around(site.hex) if game.ground.road(*map(game.map.point, (site.hex, hex)))
            )
            sides = sorted(roads, key=lambda hex: game.map.range(hex, threat)) if stack[0].type == ROADBLOCK else [None]
            hidden = stack[0].type == FORTIFIED or None  # A building does not show that it is Fortified (B23.9).
            yield from (Put(counters, site, vca=vca, across=across, hidden=hidden) for across in sides)
            return
        if shelter := shelter_for(game, stack, site, threat):
            yield Put(counters, site, vca=vca, inside=shelter)
        under_cover = is_concealment_terrain(game, site) and not isinstance(stack[0], Dummy)
        if isinstance(stack[0], Gun) or (under_cover and self.group.hip):
            yield Put(counters, site, vca=vca, hidden=True)
        if under_cover and self.group.dummies:
            yield Put(counters, site, vca=vca, concealed=True)
        yield Put(counters, site, vca=vca)


def _spread(hexes: list[Hex], most: int) -> list[Hex]:
    return hexes[:: len(hexes) // (most + 1) + 1]
