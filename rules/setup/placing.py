"""Putting counters on the table, moving them by hand, and taking them off."""

from collections.abc import Iterator
from typing import Annotated, Any

from msgspec.structs import replace

from rules.board.geometry import HEXSPINES
from rules.board.layout import OFF, Hex
from rules.core.refusal import Refusal, Refused, impossible
from rules.core.sides import BYSTANDER, SIDES, Side, side_of, sides_of
from rules.core.text import code, fold
from rules.engine.command import Action
from rules.engine.game import Game
from rules.engine.options import Choice, Flag, HexName, Nation, NewId, Piece, Scope, Text, TypeName
from rules.engine.play import Play
from rules.engine.views import view
from rules.units.catalogue import find_type
from rules.units.counters import PERSONNEL, PERSONNEL_CALLED, Activity, Counter
from rules.units.figures import MGS, VehicleType

Vca = Annotated[str | None, Text("The hull's facing, as the two hexes ahead: K4/L4")]
Tca = Annotated[str | None, Text("The turret's facing, if it differs from the hull's")]
Bypass = Annotated[Hex | None, HexName("In Bypass: the hex across the hexside")]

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


def turned(game: Game, counter: Counter, hex: Hex, vca: str | None, tca: str | None) -> dict[str, int | None]:
    """Its facings in that hex. The turret turns with the hull unless it is given its own."""
    if (vca or tca) and counter.kind not in ("vehicle", "wreck"):
        raise Refused(f"A {counter.type} has no facing.")
    hull = game.map.read_facing(hex, vca) if vca else counter.vca
    turret = game.map.read_facing(hex, tca) if tca else counter.tca
    if vca and not tca and hull is not None:
        offset = 0 if counter.vca is None or counter.tca is None else counter.tca - counter.vca
        turret = (hull + offset) % len(HEXSPINES)
    return {"vca": hull, "tca": hull if counter.kind == "wreck" else turret}  # D10.1


def check_bypass(game: Game, hex: Hex, bypass: Hex | None) -> None:
    if bypass and not game.map.adjacent(hex, bypass):
        raise Refused(impossible(f"bypass names a hex next to {hex}, and {bypass} is not one.", "D2.3"))


def reveal_enemies(play: Play, counter: Counter, hex: Hex) -> None:
    """A hidden counter is found when an enemy enters its hex."""
    if play.game.hidden and play.game.phase != "setup" and counter.kind in ("vehicle", "infantry"):
        for other in play.game.at(hex):
            if other.side != counter.side and other.hidden:
                play.reveal(other)


def arrive(play: Play, counter: Counter, hidden: bool) -> Counter:
    """Adds a counter whose id is still only the name that is wanted for it."""
    reveal_enemies(play, counter, counter.hex)
    id = play.free_id(counter.id, counter.side if hidden else None)
    if counter.figures.given.get("armor") == "open" and counter.kind == "vehicle":
        counter = replace(counter, markers=counter.markers | {"ce"})  # D5.2
    return play.add(replace(counter, id=id, activity=Activity(arrived=play.game.phase)))


def id_stem(type: VehicleType, wreck: bool) -> str:
    drive = type.given.get("drive", "veh")
    return f"{'wreck' if wreck else _ID_STEMS.get(drive, drive)}#"


def whereabouts(counter: Counter) -> str:
    if counter.hex == OFF:
        return "off board"
    return f"in {counter.hex}" + (f", in Bypass beside {counter.bypass}" if counter.bypass else "")


class Place(Action, verb="place", rules="D10.1"):
    """Put a vehicle, a wreck or Infantry on the table.

    Also for reinforcements. Enter only the counters that matter. The side follows the nation, and Infantry
    with no nation takes that of its side's first counter.
    """

    type: Annotated[str, TypeName("A vehicle type, or " + ", ".join(PERSONNEL), tuple(PERSONNEL))]
    hex: Annotated[Hex, HexName("Its hex, or off", off=True)]
    id: Annotated[str | None, NewId("A short name for it; I make one if you don't")] = None
    nation: Annotated[str | None, Nation("Its nation, if not its type's")] = None
    side: Annotated[Side | None, Choice("Its side, if not its nation's", SIDES)] = None
    vca: Vca = None
    tca: Tca = None
    bypass: Bypass = None
    wreck: Annotated[bool, Flag("It is a wreck already")] = False
    aamg: Annotated[bool, Flag("Fit its optional AAMG")] = False
    bmg: Annotated[bool, Flag("Fit its optional BMG")] = False
    cmg: Annotated[bool, Flag("Fit its optional CMG")] = False
    elite: Annotated[bool, Flag("Its Depletion Numbers are 1 higher (C8.2)")] = False
    shortage: Annotated[bool, Flag("It suffers Ammunition Shortage (A19.131)")] = False
    hidden: Annotated[bool, Flag("Only its side and the referee know of it")] = False

    @property
    def conceals(self) -> bool:
        return self.hidden

    def orders(self, scope: Scope) -> list[Side]:
        return [self._counter(scope).side] if self.hidden else []

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        counter = self._counter(scope)
        if self.wreck and counter.figures.given.get("leaves") == "none":
            yield Refusal(f"The {counter.type} has no wreck side, so it leaves no wreck.", ("D10.1",), True)

    def resolve(self, play: Play) -> None:
        scope = Scope(view(play.game, play.seats), play.seats, play.library)
        counter = arrive(play, self._counter(scope), self.hidden)
        what = f"{counter.type} wreck" if self.wreck else counter.type
        play.say(f"{counter}: {counter.side.title()} {what}, {'hidden ' * self.hidden}{whereabouts(counter)}.")
        if counter.has("low-ammo"):
            play.say(f"With an Ammunition Shortage, {counter} starts with Low Ammo.", "A19.131")

    def _counter(self, scope: Scope) -> Counter:
        counter = self._infantry(scope) if fold(self.type) in PERSONNEL_CALLED else self._vehicle(scope)
        check_bypass(scope.game, self.hex, self.bypass)
        return replace(counter, **turned(scope.game, counter, self.hex, self.vca, self.tca))

    def _infantry(self, scope: Scope) -> Counter:
        type, sides = PERSONNEL_CALLED[fold(self.type)], sides_of(scope.seats)
        for option in ("bypass", "wreck", *MGS):
            if getattr(self, option):
                raise Refused(f"{option} is for vehicles, not for a {type}.")
        # What is public must not depend on what is hidden.
        known = (scope.game if self.hidden else view(scope.game, BYSTANDER)).counters.values()
        present = {counter.side for counter in known}
        usual = sides[0] if len(sides) == 1 else present.pop() if len(present) == 1 else scope.game.side
        side = self.side or (side_of(self.nation) if self.nation else usual)
        nation = self.nation or next((counter.nation for counter in known if counter.side == side), side)
        return Counter(self.id or f"{_ID_STEMS.get(type, type)}#", "infantry", type, side, nation, self.hex)

    def _vehicle(self, scope: Scope) -> Counter:
        type = find_type(self.type, scope.catalogue, self.nation, also=tuple(PERSONNEL))
        for mg in MGS:
            if getattr(self, mg):
                if mg not in type["mgs"]:
                    raise Refused(f"The {type.name} has no {mg.upper()} to fit.")
                type = type.updated(mgs=type["mgs"].replace(f"{mg}?", mg))
        nation = self.nation or type.given.get("nation") or self.side
        if not nation:
            raise Refused(f"Whose is the {type.name}? Add its nation, like {code('nation:german')}.")
        low = self.shortage and not self.wreck and type["circled"]
        return Counter(
            self.id or id_stem(type, self.wreck),
            "wreck" if self.wreck else "vehicle",
            type.name,
            self.side or side_of(nation),
            nation,
            self.hex,
            markers=frozenset({"low-ammo"} if low else ()),
            figures=type,
            bypass=self.bypass,
            elite=self.elite,
            shortage=self.shortage,
        )


class Put(Action, verb="put"):
    """Move a counter by hand, to match your own board.

    In any phase, with no MP. The reply says that it was done by hand.
    """

    id: Annotated[Counter, Piece("The counter")]
    hex: Annotated[Hex, HexName("Its hex, or off", off=True)]
    side: Annotated[Side | None, Choice("Its new side, if it was captured", SIDES)] = None
    vca: Vca = None
    tca: Tca = None

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        turned(scope.game, self.id, self.hex, self.vca, self.tca)
        if self.id.hidden and self.side not in (None, self.id.side):
            yield impossible(f"Reveal {self.id} before it changes sides.")

    def resolve(self, play: Play) -> None:
        counter, changes = self.id, dict[str, Any](turned(play.game, self.id, self.hex, self.vca, self.tca))
        defects = self.side not in (None, counter.side)
        if self.hex != counter.hex or defects:
            changes |= {"holder": None, "seat": 0, "rider": False}
        if self.hex != counter.hex:
            changes["bypass"] = None
        if defects:
            for load in (counter, *play.carried(counter)):
                play.change(load, side=self.side)
        counter = play.shift(counter, self.hex, **changes)
        play.say(f"By hand: {counter} is now {f'{counter.side.title()}, ' * defects}{whereabouts(counter)}.")
        reveal_enemies(play, counter, self.hex)


class Remove(Action, verb="remove"):
    """Take a counter off the table by hand.

    It is no kill: no wreck, no survivors, no explosion. What it carried stays in the hex.
    """

    id: Annotated[Counter, Piece("The counter")]

    def resolve(self, play: Play) -> None:
        play.remove(self.id)
        play.say(f"By hand: {self.id} is removed from play.")
