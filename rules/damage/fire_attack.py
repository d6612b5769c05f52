"""Fire that falls on a Location, whether or not a counter fired it: whom it strikes, and what cover they have."""

from functools import cached_property

from rules.board.layout import Hex
from rules.board.location import Location
from rules.board.roadside import sees_the_road
from rules.board.shelter import NO_TEM, along_a_road, hex_tem
from rules.core.modifiers import Modifier
from rules.core.sides import BYSTANDER, Side
from rules.crews.harm import need_stun_figures
from rules.damage.damage import unassailable
from rules.damage.ift import IftAttack, as_tem
from rules.engine.game import Game
from rules.engine.views import view
from rules.fortifications.protection import entrenchment_tem, pillbox_tem
from rules.sight.cover import tem
from rules.sight.smoke import smoke_at
from rules.units.counters import Dump, Gun, Infantry, Placeholder, Unit, Vehicle, Wreck, is_moving
from rules.units.markers import Marker
from rules.units.weapons import model_of

Victim = Vehicle | Wreck | Dump | Infantry | Gun  # A Gun stands for whoever mans it too.


def with_fuel_tanks(game: Game, victim: Victim | None, attack: IftAttack) -> IftAttack:
    """The attack as it falls on a victim that may possess flamethrowers, each of which is -1 (A22.4)."""
    unit = game.user_of(victim) if isinstance(victim, Gun) else victim
    held = game.weapons_of(unit) if game.battle and isinstance(unit, Infantry) else ()
    tanks = tuple(Modifier(-1, "its flamethrower", "A22.4") for each in held if model_of(each) == "FT")
    return attack._replace(modifiers=attack.modifiers + tanks) if tanks else attack


class FireAttack:
    """An attack on one Location. Residual FP and a blast are no more than this, and `LineOfFire` adds a firer.

    An attack by no `side` strikes both sides. One with no `origin` comes from no direction.
    """

    origin_floor = 0
    indirect = False  # Indirect Fire, such as a mortar shell, comes down from above (C9.1).
    catches_movers = True  # FFNAM and FFMO apply, as they do not to a Snap Shot (A8.15).

    def __init__(self, game: Game, location: Location, side: Side | None, origin: Hex | None = None) -> None:
        self.game, self.location, self.hex, self.side, self.origin = game, location, location.hex, side, origin

    @cached_property
    def public(self) -> Game:
        """The position as both sides see it. Cover and Hindrance go by that, for the reply names them."""
        return view(self.game, BYSTANDER)

    @property
    def range(self) -> int:
        return self.game.map.range(self.origin, self.hex) if self.origin else 0

    @property
    def first_fire(self) -> bool:
        return self.game.phase == "MPh" and self.side == self.game.defender

    # Who is struck

    def victims(self) -> list[Victim]:
        """The counters there that the attack can harm. First Fire harms only the units that are moving (A8.1)."""
        others = [each for each in self.game.stack(self.location) if each.side != self.side]
        if self.first_fire:
            return [each for each in others if isinstance(each, Unit) and is_moving(each)]
        return [each for each in others if self.game.stands_alone(each)]

    def need_figures(self, victim: Victim) -> None:
        """Asks for whatever the worst result would need, before any roll."""
        list(unassailable(self.game, victim))
        if isinstance(victim, Vehicle) and victim.figures.has_crew:
            need_stun_figures(victim)

    def on_the_ift(self, victim: Victim | None, fp: float, *modifiers: Modifier) -> IftAttack:
        """The attack at that firepower, with the victim's TEM. No victim stands for any Infantry there."""
        return IftAttack("infantry", fp, (*as_tem(self.tem(victim)), *modifiers))

    # Cover

    @property
    def hindered(self) -> bool:
        return bool(smoke_at(self.game, self.location))

    def hull_down(self, victim: Victim) -> bool:
        """Only a firer's line can cross a wall."""
        return False

    def tem(self, victim: Victim | None) -> Modifier:
        """The victim's TEM. That of a hidden entrenchment or pillbox is claimed, and the attack reveals it (A12.33)."""
        if pillbox := pillbox_tem(self.game, self.location, None if self.indirect else self.origin):
            return pillbox
        cover = self._best_cover(victim)
        if victim and (dug := entrenchment_tem(self.game, victim)) and dug.value > cover.value:
            return dug
        if self.catches_over_shellholes(victim) and cover == self._shellholes:
            return NO_TEM
        return NO_TEM if self._lost_on_the_road(victim, cover) else cover

    def catches_over_shellholes(self, victim: Victim | None) -> bool:
        """Whether the victim is moving through shellholes as Open Ground. A pin puts it into them (B2.4)."""
        if not (isinstance(victim, Infantry) and victim.activity.over_shellholes and is_moving(victim)):
            return False
        among_them = self.game.terrain_at(self.hex).name == "shellhole"
        return among_them and self.game.phase == "MPh" and not victim.has(Marker.PINNED)

    @property
    def _shellholes(self) -> Modifier:
        return hex_tem(self.game.ground, self.game.map.point(self.hex), None, on_foot=True)

    def _best_cover(self, victim: Victim | None) -> Modifier:
        """The TEM within the Location."""
        return tem(self._shelters(victim), self._sheltered(victim) or self.location, self.origin)

    def _shelters(self, victim: Victim | None) -> Game:
        """The position that gives the victim its cover. Under a "?" that includes an AFV that shares it (A12.2)."""
        return self.game if victim and victim.concealed and not isinstance(victim, Placeholder) else self.public

    def _sheltered(self, victim: Victim | None) -> Victim | None:
        """A manned Gun has the cover of its crew."""
        return (self.game.user_of(victim) if isinstance(victim, Gun) else None) or victim

    def _lost_on_the_road(self, victim: Victim | None, cover: Modifier) -> bool:
        """Whether the victim is caught on a road (A4.132).

        Infantry on a road has no cover from its hex, unless woods, a building or a bridge's side is in the way
        (B6.31). Residual FP follows no line along the road, so it meets every TEM but that of shellholes
        that the unit passes by (A8.2, B2.4).
        """
        if not (self.first_fire and isinstance(victim, Infantry) and is_moving(victim) and victim.activity.by_road):
            return False
        ground, point = self.game.ground, self.game.map.point
        if not self.origin:
            unentered = self.game.terrain_at(self.hex).name == "shellhole"
            return unentered and cover == hex_tem(ground, point(self.hex), None, on_foot=True)
        ends = point(self.hex), point(self.origin)
        terrain, path = self.game.terrain_at(self.hex), victim.path
        if self.game.battle and (terrain.kind == "woods" or terrain.building):
            came_from = point(path[-2]) if len(path) > 1 and self.game.map.adjacent(path[-2], self.hex) else None
            screened = not sees_the_road(ground, *ends, came_from)
        else:
            screened = terrain.kind in ("woods", "bridge") and not along_a_road(ground, *ends)
        return not screened and cover == hex_tem(ground, *ends, on_foot=True)
