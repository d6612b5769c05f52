"""A battery's Observer: whether he is fit, and what he sees (C1.2, C1.32, C1.6)."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from rules.board import geometry
from rules.board.buildings import locations_of
from rules.board.geometry import Point
from rules.board.layout import OFF, Hex
from rules.board.location import Location
from rules.core.modifiers import Modifier, total
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.sides import BYSTANDER
from rules.core.text import code
from rules.crews.readiness import busy
from rules.engine.blasts import BLAST_HEIGHT, SR, blast_around, blast_of, point_of
from rules.engine.game import Game
from rules.engine.views import view
from rules.morale.prisoners import is_outnumbered
from rules.sight.concealment import is_concealment_terrain
from rules.sight.corners import is_off_centre
from rules.sight.line import Sight
from rules.units.counters import Artillery, Battery, Infantry, Placeholder, Unit, Weapon
from rules.units.markers import NOT_IN_GOOD_ORDER, Marker
from rules.units.nations import national

WP_HEIGHT = 4
REGISTERED_ACCURACY = 4


def radio_of(game: Game, battery: Battery) -> Weapon | None:
    radio = game.counters.get(battery.radio or 0)
    return radio if isinstance(radio, Weapon) else None


def observer_of(game: Game, battery: Battery) -> Infantry | None:
    """The leader of the battery's own side who has its radio."""
    user = game.user_of(radio) if (radio := radio_of(game, battery)) else None
    return user if user and user.type == "leader" and user.side == battery.side else None


def no_observer(game: Game, battery: Battery) -> Iterator[Refusal]:
    """Refuses a call for which the battery has no Observer who is fit (C1.2, C1.6)."""
    if battery.observer:
        return
    radio, man = radio_of(game, battery), observer_of(game, battery)
    if not radio:
        yield impossible(f"{battery} can be reached only by its own radio, which is gone.", "C1.1")
    elif not man:
        yield impossible(f"No leader of its side has {radio}: {code('give')} hands it to one.", "C1.2")
    elif man.hex == OFF:
        yield impossible(f"{man}, who has {radio}, is off board.", "C1.2")
    elif state := man.has(*NOT_IN_GOOD_ORDER):
        yield forbidden(f"{man} is marked {state}, and an Observer must be in Good Order.", "C1.2", "C1.61")
    elif radio.has(Marker.MALFUNCTIONED):
        yield forbidden(f"{radio} has broken down. It may be repaired in a RPh.", "C1.22")
    elif man.rider or is_outnumbered(game, man):
        yield forbidden(f"{man} cannot use a radio {'as a Rider' if man.rider else 'among his prisoners'}.", "C1.2")
    elif man.aboard and not game.vehicle(man.holder).exposed:
        yield forbidden(f"{man} must be CE to observe from an AFV.", "C1.6")


def otherwise_engaged(game: Game, battery: Battery) -> Iterator[Refusal]:
    """Refuses a call by an Observer who has done something else in this phase (C1.6)."""
    if not (man := observer_of(game, battery)):
        return
    yield from busy(game, man)
    if man.has(Marker.OPPORTUNITY) or any(each.phase == game.phase for each in man.activity.volleys):
        yield forbidden(f"{man} has acted in this phase, and one radio takes all of an Observer's time.", "C1.6")


@dataclass(frozen=True)
class Observation:
    """What a battery's Observer sees. It goes only by what his side knows."""

    position: Game
    battery: Battery

    @cached_property
    def game(self) -> Game:
        return view(self.position, frozenset({self.battery.side}))

    @cached_property
    def eye(self) -> Infantry | Location | None:
        """The Observer, or the place that an Offboard Observer looks from (C1.63)."""
        if self.battery.observer:
            hex, level = self.battery.observer
            return Location(hex, level - self.game.ground.level(self.game.map.point(hex)))
        man = observer_of(self.game, self.battery)
        return man if man and man.hex != OFF else None

    def _sight(self, there: Location | Unit) -> Sight | None:
        return Sight(view(self.position, BYSTANDER), self.eye, there) if self.eye else None

    def sees(self, there: Location | Unit, *, through_smoke: bool = False) -> bool:
        sight = self._sight(there)
        return bool(sight and (not sight.block if through_smoke else sight.clear))

    def sees_into(self, hex: Hex) -> bool:
        """Whether he sees any Location of the hex, as he must to ask for fire there (C1.3)."""
        return any(map(self.sees, self._places_in(hex)))

    def _places_in(self, hex: Hex) -> list[Location | Unit]:
        """The hex's Locations, and any unit that is seen apart from them, as one at a Crest or in Bypass is."""
        apart = (each for each in self.game.in_hex(hex) if isinstance(each, Unit) and is_off_centre(self.game, each))
        return [*locations_of(self.game.ground, hex), *apart]

    def sees_burst(self, shell: Artillery) -> bool:
        """Whether he sees the Blast Height of the SR, or that of any hex of the FFE (C1.32)."""
        hexes = [shell.hex] if shell.type == SR else blast_of(self.game, shell)
        height = WP_HEIGHT if shell.mission == "wp" else BLAST_HEIGHT
        return any(self._sees_above(hex, height) for hex in hexes if hex != OFF)

    def _sees_above(self, hex: Hex, height: int) -> bool:
        return any(self.sees(Location(hex, level), through_smoke=True) for level in range(height, -1, -1))

    # The enemy

    @cached_property
    def enemies(self) -> list[Unit]:
        """The enemy's units on the map that are not hidden. Each "?" counts as one."""
        units = (each for each in self.game.counters.values() if isinstance(each, Unit) and each.hex != OFF)
        return [each for each in units if each.side != self.battery.side and not each.has(Marker.ABANDONED)]

    def enemies_near(self, centre: Point) -> list[Unit]:
        near = blast_around(self.game, centre)
        return [each for each in self.enemies if each.hex in near]

    def knows(self, enemy: Unit, *, through_smoke: bool = False) -> bool:
        """Whether the enemy is Known to him, as a "?" is where the terrain could conceal nothing (C1.6)."""
        masked = isinstance(enemy, Placeholder) and is_concealment_terrain(self.game, enemy.location)
        return not masked and self.sees(enemy, through_smoke=through_smoke)

    def needs_extra_chit(self, centre: Point) -> bool:
        """Whether enemies are in or next to the hex, and none of them is Known to him (C1.21)."""
        near = self.enemies_near(centre)
        return bool(near) and not any(map(self.knows, near))

    # What he may do

    def may_convert(self, shell: Artillery) -> bool:
        """Whether he may turn a SR or a FFE:C into a new FFE where it is (C1.333, C1.342)."""
        if shell.hex != OFF and self.sees(Location(shell.hex)):
            return True
        return self.sees_burst(shell) and any(map(self.knows, self.enemies_near(point_of(self.game, shell))))

    def may_stay(self, ffe: Artillery) -> bool:
        """Whether he may let a FFE:2 fall where it is (C1.334)."""
        if ffe.hex != OFF and self.sees(Location(ffe.hex), through_smoke=True):
            return True
        centre = point_of(self.game, ffe)
        earlier = (hex for hex in blast_around(self.game, centre) if hex in ffe.seen_enemy)
        now = (each for each in self.enemies_near(centre) if self.knows(each, through_smoke=True))
        return self.sees_burst(ffe) and (any(map(self.sees_into, earlier)) or any(now))

    def is_registered(self, hex: Hex) -> bool:
        """Whether the hex is Pre-Registered for this Observer (C1.733)."""
        man = observer_of(self.game, self.battery)
        return hex in self.battery.registered and self.battery.registered_by == (man and man.serial)

    def hindrances(self, hex: Hex) -> list[Modifier]:
        """The Hindrances to whichever Location of the hex he sees best (C1.62)."""
        sights = filter(None, map(self._sight, self._places_in(hex)))
        return min((each.hindrances for each in sights if each.clear), key=total, default=[])

    def accuracy(self, hex: Hex, converting_from: Point | None = None) -> tuple[int, list[Modifier]]:
        """The highest Original dr that lands a round in the hex, and what has lowered that (C1.3, C1.732)."""
        if self.is_registered(hex):
            return REGISTERED_ACCURACY, []
        best = 1 if self.battery.observer else int(national(self.battery.nation, "accuracy") or 1)
        far = geometry.distance(converting_from, self.game.map.point(hex)) if converting_from else 0
        long_way = [Modifier((far - 1) // 6, f"a Correction of {far} hexes", "C1.3")] if far > 6 else []
        drm = [*self.hindrances(hex), *long_way]
        return max(best - total(drm), 0), drm
