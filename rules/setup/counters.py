"""The counter that a type's name stands for."""

from dataclasses import dataclass

from rules.board.layout import Hex
from rules.core.refusal import Refused
from rules.core.sides import BYSTANDER, Side, side_of, sides_of
from rules.core.text import code, fold, series
from rules.engine.options import Scope
from rules.engine.views import view
from rules.units.catalogue import find_type
from rules.units.counters import Armed, Counter, Gun, Infantry, Vehicle, Weapon, Wreck
from rules.units.figures import VehicleType
from rules.units.personnel import PERSONNEL, PERSONNEL_CALLED
from rules.units.ratings import Rating, ratings_called
from rules.units.weapons import SW_CALLED

_ID_STEMS = {
    "squad": "sq",
    "half-squad": "hs",
    "leader": "ldr",
    "cavalry": "cav",
    "tracked": "afv",
    "halftrack": "ht",
    "armored-car": "car",
    "motorcycle": "bike",
}
_MAKERS = {"PSK": "german", "PIAT": "british", "BAZ": "american"}


def id_stem(type: VehicleType, wreck: bool) -> str:
    drive = "gun" if type.towed else type.known.drive or "veh"
    return f"{'wreck' if wreck else _ID_STEMS.get(drive, drive)}#"


@dataclass(frozen=True)
class NewCounter:
    """What a player has said of it. Its id is still only the name that is wanted for it."""

    scope: Scope
    type: str
    hex: Hex
    id: str | None
    nation: str | None
    side: Side | None
    hidden: bool

    def make(self, wreck: bool, holder: Infantry | None) -> Counter:
        if fold(self.type) in PERSONNEL_CALLED:
            return self._infantry(PERSONNEL_CALLED[fold(self.type)], self.nation)
        if ratings := ratings_called(self.type, self.nation):
            return self._rated(ratings)
        if fold(self.type) in SW_CALLED:
            return self._weapon(SW_CALLED[fold(self.type)], holder)
        return self._armed(wreck)

    def _allegiance(self, nation: str | None) -> tuple[Side, str]:
        """With no nation it takes that of its side's first counter."""
        sides = sides_of(self.scope.seats)
        # What is public must not depend on what is hidden.
        known = (self.scope.game if self.hidden else view(self.scope.game, BYSTANDER)).counters.values()
        present = {counter.side for counter in known}
        usual = sides[0] if len(sides) == 1 else present.pop() if len(present) == 1 else self.scope.game.side
        side = self.side or (side_of(nation) if nation else usual)
        return side, nation or next((counter.nation for counter in known if counter.side == side), side)

    def _infantry(self, type: str, nation: str | None, strength: str | None = None) -> Infantry:
        side, nation = self._allegiance(nation)
        id = self.id or f"{_ID_STEMS.get(type, type)}#"
        return Infantry(id=id, type=type, side=side, nation=nation, hex=self.hex, strength=strength)

    def _rated(self, ratings: list[Rating]) -> Infantry:
        if not self.nation and len(ratings) > 1:
            ratings = [each for each in ratings if side_of(each.nation) == self.side] or ratings
        if not self.nation and len(ratings) > 1:
            nations = series(each.nation.title() for each in ratings)
            raise Refused(
                f"The {nations} armies have a {ratings[0].name}. Add its nation, like {code('nation:german')}."
            )
        rating = ratings[0]
        return self._infantry(
            rating.type, self.nation or (None if rating.nation == "any" else rating.nation), rating.name
        )

    def _weapon(self, model: str, holder: Infantry | None) -> Weapon:
        side, nation = self._allegiance(self.nation or (holder.nation if holder else _MAKERS.get(model.split()[0])))
        return Weapon(
            id=self.id or f"{fold(model.split()[-1] if model.startswith('.') else model.split()[0])}#",
            type=f"{nation.title()} {model}",
            side=holder.side if holder else side,
            nation=nation,
            hex=self.hex,
            holder=holder.id if holder else None,
        )

    def _armed(self, wreck: bool) -> Armed:
        type = find_type(self.type, self.scope.catalogue, self.nation, also=tuple(PERSONNEL))
        nation = self.nation or type.known.nation or self.side
        if not nation:
            raise Refused(f"Whose is the {type.name}? Add its nation, like {code('nation:german')}.")
        return (Gun if type.towed else Wreck if wreck else Vehicle)(
            id=self.id or id_stem(type, wreck),
            type=type.name,
            side=self.side or side_of(nation),
            nation=nation,
            hex=self.hex,
            figures=type,
        )
