"""The counter that a type's name stands for."""

from dataclasses import dataclass

from msgspec.structs import replace

from rules.board.layout import Hex
from rules.board.left_out import left_out_in
from rules.core.refusal import Refused, impossible
from rules.core.sides import BYSTANDER, NATIONS, Side, side_of, sides_of
from rules.core.text import code, fold, one, series
from rules.engine.options import Scope
from rules.engine.views import view
from rules.fortifications.types import TYPES, type_called
from rules.units.catalogue import find_type, types_called
from rules.units.counters import Armed, Counter, Dummy, Fortification, Gun, Infantry, Sniper, Vehicle, Weapon, Wreck
from rules.units.markers import Marker
from rules.units.personnel import PERSONNEL, PERSONNEL_CALLED
from rules.units.printed import Printed, UnitKind, is_strength, suits
from rules.units.ratings import charted, defined, likely_kind, ratings_called
from rules.units.records import Knowledge
from rules.units.vehicle_type import VehicleType
from rules.units.weapons import (
    MAKERS,
    SW_CALLED,
    captured_in_friendly_hands,
    family_of,
    has_model,
    mortar_called,
    nations_with,
)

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


def id_stem(type: VehicleType, wreck: bool) -> str:
    drive = "gun" if type.towed else type.known.drive or "veh"
    return f"{'wreck' if wreck else _ID_STEMS.get(drive, drive)}#"


def infantry_stem(type: str) -> str:
    return f"{_ID_STEMS.get(type, type)}#"


def weapon_stem(model: str) -> str:
    """The stem of a weapon's name, which is its family or its first word of letters alone. A .50 HMG is a `hmg`."""
    named = family_of(model) if nations_with(model) else model
    words = (word for word in named.lower().split() if word.isascii() and word.isalpha())
    return f"{next(words, 'sw')[:8]}#"


@dataclass(frozen=True)
class NewCounter:
    """What a player has said of a counter that is yet to be placed. Its name is still only the one that is wanted."""

    scope: Scope
    type: str
    hex: Hex
    id: str | None
    nation: str | None
    side: Side | None
    hidden: bool
    kind: UnitKind | None = None

    def make(self, wreck: bool, holder: Infantry | None) -> Counter:
        if unit := self._by_strength():
            return unit
        if self.kind:
            raise Refused(f"kind is for Infantry that goes by its strength, like {code('place 3-4-7')}.")
        if type := type_called(self.type):
            side, nation = self._allegiance(self.nation)
            id = self.id or f"{TYPES[type].stem}#"
            return Fortification(name=id, type=type, side=side, nation=nation, hex=self.hex)
        if fold(self.type) in PERSONNEL_CALLED:
            return self._infantry(PERSONNEL_CALLED[fold(self.type)], self.nation)
        if fold(self.type) == "sniper":
            return self._sniper()
        if fold(self.type) in ("pf", "panzerfaust"):
            raise Refused(f"A PF has no counter. German Infantry fires one with {code('weapon:pf')}.")
        if (model := self._model(holder)) and not types_called(self.type, self.scope.game.types.values()):
            return self._weapon(model, holder)
        known = (*self.scope.game.types.values(), *self.scope.library)
        if (refusal := left_out_in(self.type)) and not types_called(self.type, known):
            raise Refused(refusal)
        return self._armed(wreck)

    def _model(self, holder: Infantry | None) -> str | None:
        """The SW that the type names, if any. A light mortar may go by its calibre."""
        _, nation = self._allegiance(self.nation or (holder.nation if holder else None))
        return mortar_called(self.type, nation) or SW_CALLED.get(fold(self.type))

    def _on_the_table(self) -> list[Counter]:
        """The counters that may settle whose this one is. What is public must not depend on what is hidden."""
        game = self.scope.game if self.hidden else view(self.scope.game, BYSTANDER)
        return [each for each in game.counters.values() if not isinstance(each, Dummy)]

    def _allegiance(self, nation: str | None) -> tuple[Side, str]:
        """The counter's side and nation. With no nation given, it takes that of its side's first counter."""
        sides = sides_of(self.scope.seats)
        known = self._on_the_table()
        present = {counter.side for counter in known}
        usual = sides[0] if len(sides) == 1 else present.pop() if len(present) == 1 else self.scope.game.side
        side = self.side or (side_of(nation) if nation else usual)
        return side, nation or next((counter.nation for counter in known if counter.side == side), side)

    def _infantry(self, type: str, nation: str | None, strength: str | None = None) -> Infantry:
        side, nation = self._allegiance(nation)
        id = self.id or infantry_stem(type)
        if type == "dummy":
            return Dummy(name=id, type=type, side=side, nation=side, hex=self.hex, knowledge=Knowledge.CONCEALED)
        return Infantry(name=id, type=type, side=side, nation=nation, hex=self.hex, strength=strength)

    def _sniper(self) -> Sniper:
        game, (side, nation) = self.scope.game, self._allegiance(self.nation)
        if not game.battle:
            raise Refused(impossible("On an own board the Sniper counter is yours to keep.", "A14.2"))
        if self.hidden:
            raise Refused(impossible("A Sniper counter is always in plain view.", "A14.2"))
        if other := next(iter(game.every(Sniper, side)), None):
            raise Refused(impossible(f"The {side.title()} side has {other} already: {code('put')} moves him.", "A14.2"))
        return Sniper(name=self.id or f"{side}-sniper", type="sniper", side=side, nation=nation, hex=self.hex)

    def _by_strength(self) -> Infantry | None:
        types, strength, nation = self.scope.game.types, self.type, self.nation
        if named := next((t for t in types.values() if t.infantry and t.name.lower() == strength.lower()), None):
            strength, nation = named.name.rpartition(" ")[2], nation or named.known.nation
        rows = ratings_called(strength)
        if not rows and (not is_strength(strength) or types_called(strength, self.scope.catalogue)):
            return None
        strength = rows[0].strength if rows else strength
        side, nation = self._allegiance(nation or self._only_nation(strength))
        printed = defined(types, nation, strength)
        kind: str | None = self.kind or (printed.kind if printed else None)
        row = charted(nation, self.type, kind) or charted(nation, strength, kind)
        kind = kind or (row.type if row else likely_kind(strength))
        if not suits(strength, kind):
            raise Refused(f"A {strength} cannot be {one(kind)}: a leader is like 9-1, and any other unit like 3-4-7.")
        unit = replace(self._infantry(kind, nation, row.name if row else strength), side=side)
        return replace(unit, printed=printed or (Printed(self.kind) if self.kind else None))

    def _only_nation(self, strength: str) -> str | None:
        """The one nation that has this strength. A usual leader or a hero may be anybody's.

        The main armies, and those for which it is defined, come before the others.
        """
        rows = ratings_called(self.type)
        nations = [each.nation for each in rows if each.standard]
        nations += [nation for nation in NATIONS if defined(self.scope.game.types, nation, strength)]
        if rows and not nations:
            having = (each.nation for each in self._on_the_table() if charted(each.nation, self.type))
            nations = [nation for nation in having if self.side in (None, side_of(nation))]
            nations = nations or [each.nation for each in rows]
        if "any" in nations or (not nations and likely_kind(strength) == "leader"):
            return None
        if not nations:
            raise Refused(f"Whose is the {strength}? Add its nation, like {code('nation:italian')}.")
        nations = list(dict.fromkeys([nation for nation in nations if side_of(nation) == self.side] or nations))
        if len(nations) > 1:
            armies, example = series(nation.title() for nation in nations), code(f"nation:{nations[0]}")
            raise Refused(f"The {armies} armies have a {strength}. Add its nation, like {example}.")
        return nations[0]

    def _weapon(self, model: str, holder: Infantry | None) -> Weapon:
        maker = MAKERS.get(model.split()[0])
        owners = holder.nation if holder and not (maker and self._is_captured(maker, holder)) else maker
        side, nation = self._allegiance(self.nation or owners)
        if (having := nations_with(model)) and not (has_model(nation, model) or "russian" in having):
            if self.nation or holder or len(having) > 1:
                armies = series((each.title() for each in having), "or")
                text = f"My chart has no {nation.title()} {model}. For the {armies} one, add its nation"
                raise Refused(f"{text}, like {code(f'nation:{having[0]}')}.")
            side, nation = self._allegiance(having[0])
        weapon = Weapon(
            name=self.id or weapon_stem(model),
            type=f"{nation.title()} {model}",
            side=holder.side if holder else side,
            nation=nation,
            hex=self.hex,
            holder=holder.serial if holder else None,
        )
        if not (holder and self.scope.game.battle):
            return weapon
        captured = self._is_captured(nation, holder) or captured_in_friendly_hands(weapon, holder.nation)
        return replace(weapon, markers=frozenset({Marker.CAPTURED})) if captured else weapon

    def _is_captured(self, nation: str, holder: Infantry) -> bool:
        """Whether a weapon is captured, as in a battle one of the other side's make is (A21.1)."""
        return self.scope.game.battle and nation != holder.nation and side_of(nation) != holder.side

    def _armed(self, wreck: bool) -> Armed:
        type = find_type(self.type, self.scope.catalogue, self.nation, also=tuple(PERSONNEL))
        nation = self.nation or type.known.nation or self.side
        if not nation:
            raise Refused(f"Whose is the {type.name}? Add its nation, like {code('nation:german')}.")
        return (Gun if type.towed else Wreck if wreck else Vehicle)(
            name=self.id or id_stem(type, wreck),
            type=type.name,
            side=self.side or side_of(nation),
            nation=nation,
            hex=self.hex,
            figures=type,
        )
