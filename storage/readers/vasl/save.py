"""The counters in a VASL saved game, or at the start of a log.

Whatever is said of the save as a whole, or of a counter in view, is worked out without the hidden counters.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from rules.board.layout import OFF, Hex
from rules.core.refusal import Refused
from rules.core.sides import Side
from rules.core.text import code, fold, plural, some, tidy
from rules.engine.game import Army
from rules.engine.limits import MAX_COUNTERS
from rules.units.catalogue import guns_labelled
from rules.units.columns import MAX_NAME
from rules.units.figures import VehicleType
from rules.units.markers import KINDS, Kind, Marker
from rules.units.printed import UNIT_KINDS
from storage.readers.vasl.board_layout import Boards, Place
from storage.readers.vasl.commands import is_log, position, unpack
from storage.readers.vasl.counters import Counter, Spot, read_counters, whole_number
from storage.readers.vasl.markers import bearers, can_bear, damage, markers_of
from storage.readers.vasl.nations import kin, owner
from storage.readers.vasl.troops import Troop, holders, troop_of

PLAY_MAPS = ("Main Map", "Map0")
UNTURNED = 2  # VASL draws every vehicle facing this hexspine, which it calls vca3.
MAX_PAIRINGS = 1_000_000  # A pairing is a marker or a weapon, and a counter in the same place.


@dataclass(frozen=True)
class Piece:
    name: str
    image: str
    nation: str | None
    wreck: bool
    hex: Hex
    vca: int | None
    tca: int | None
    ce: bool | None
    markers: frozenset[Marker]
    hidden: bool
    note: str
    maker: str | None = None  # A lent vehicle is in its maker's listing.
    troop: Troop | None = None  # A vehicle or a wreck has none.
    holds: tuple["Piece", ...] = ()

    @property
    def kind(self) -> Kind:
        return self.troop.kind if self.troop else "wreck" if self.wreck else "vehicle"


@dataclass(frozen=True)
class Save:
    boards: str
    is_log: bool
    turn: int | None
    pieces: tuple[Piece, ...]
    notes: tuple[str, ...]
    armies: tuple[tuple[Side, Army], ...] = ()


def read_save(blob: bytes) -> Save:
    text = unpack(blob)
    commands = position(text)
    boards = Boards(next((c for c in commands if c.startswith("bd\t") and c[3:].strip()), ""))
    counters = [c for c in read_counters(commands) if c.vehicle or c.unit or markers_of(c)]
    in_play = [(c, c.spot) for c in counters if c.spot and c.spot.map in PLAY_MAPS]
    if sum((counter.vehicle or counter.unit) and not counter.hidden for counter, _ in in_play) > MAX_COUNTERS:
        raise Refused(f"That saved game is over the limit of {MAX_COUNTERS:,} counters.")

    places = {spot: boards.place(spot.x, spot.y) for spot in {spot for _, spot in in_play}}
    together: dict[Hex | Spot, list[tuple[Counter, Place]]] = defaultdict(list)
    for counter, spot in in_play:
        together[spot if places[spot].hex == OFF else places[spot].hex].append((counter, places[spot]))
    if sum(len(here) * sum(not c.vehicle for c, _ in here) for here in together.values()) > MAX_PAIRINGS:
        raise Refused("That saved game has far more counters in one place than any game of ASL.")

    pieces, strays = [], []
    for here in (together[where] for where in sorted(together, key=str)):
        in_view = [(counter, place) for counter, place in here if not counter.hidden]
        seen, stray = _pieces(in_view)
        pieces += seen
        strays += stray
        if len(in_view) < len(here):
            pieces += [piece for piece in _pieces(here)[0] if piece.hidden]
    pieces.sort(key=_order)
    elsewhere = [c for c in counters if c.spot and c.spot.map not in PLAY_MAPS and not c.hidden]
    unknown = {c.face.name[:MAX_NAME] for c, _ in in_play if c.unit and not (c.hidden or c.vehicle or troop_of(c))}
    notes = (*boards.notes, *_notes(sorted(set(strays)), elsewhere, sorted(filter(None, unknown))))
    info = next((command for command in commands if command.startswith("INFO\t")), "").split("\t", 8)
    return Save(boards.layout, is_log(text), _number(info, 3, 1, 999), tuple(pieces), notes, tuple(_armies(info)))


def _order(piece: Piece) -> tuple[object, ...]:
    """Ids are numbered in this order, so alike counters get a run of them, and the best leader the first."""
    kind = piece.troop and piece.troop.unit_kind
    rank = UNIT_KINDS.index(kind) if kind else len(UNIT_KINDS) + (KINDS.index(piece.kind) if piece.troop else 0)
    grade = [-int(number) for number in re.findall("[0-9]+", piece.name)] if kind == "leader" else []
    return piece.hidden, piece.nation or "", rank, grade, piece.name, piece.hex


def match_type(piece: Piece, catalogue: Iterable[VehicleType]) -> VehicleType | None:
    """The one type that has its name or its image: its own nation's, or else its maker's."""
    name = {fold(piece.name), fold(piece.name.replace("PzKw", "PzKpfw"))}
    image = fold(re.sub(r"(-wreck|[bB])$", "", piece.image) if piece.wreck else piece.image)
    catalogue = [type for type in catalogue if type.towed == (piece.kind == "gun") and not type.infantry]
    alike = [type for type in catalogue if image in type.folded_names or name.intersection(type.folded_names)]
    if piece.kind == "gun":
        alike = alike or guns_labelled(piece.name, catalogue)
    if piece.nation:
        listings = ((piece.nation, None), kin(piece.nation), (piece.maker,))
        alike = next(filter(None, ([t for t in alike if t.known.nation in nations] for nations in listings)), [])
    # A variant's counter may bear the plain name, and then only its image tells.
    variants = [t for t in alike if image in t.folded_names and t.folded_names[0].startswith(tuple(name))]
    alike = variants or [type for type in alike if name.intersection(type.folded_names)] or alike
    alike = [type for type in alike if image in type.folded_names] or alike
    if piece.nation:
        alike = [type for type in alike if type.folded_names[0] in name] or alike
    return alike[0] if len(alike) == 1 else None


def _pieces(here: Sequence[tuple[Counter, Place]]) -> tuple[list[Piece], list[tuple[str, Hex]]]:
    """The pieces in one place, and the markers there that are on none of them."""
    counters = [counter for counter, _ in here]
    troops = [troop_of(counter) for counter in counters]
    borne: dict[int, set[str]] = defaultdict(set)
    strays = []
    for at, (counter, place) in enumerate(here):
        for marker in markers_of(counter):
            for index in (found := bearers(marker, at, counters, troops)):
                borne[index].add(marker)
            if not found and place.hex != OFF:
                strays.append((marker, place.hex))
    pieces = {
        index: _troop(counter, troop, place, borne[index]) if troop else _piece(counter, place, borne[index])
        for index, ((counter, place), troop) in enumerate(zip(here, troops, strict=True))
        if troop or counter.vehicle
    }
    for load, holder in holders(counters, troops).items():
        pieces[holder] = replace(pieces[holder], holds=(*pieces[holder].holds, pieces.pop(load)))
    return list(pieces.values()), strays


def _troop(counter: Counter, troop: Troop, place: Place, markers: set[str]) -> Piece:
    shown = " ".join(layer.name for layer in counter.layers)
    facing = (UNTURNED + counter.turns) % 6 if counter.turns else _hexspine("ca", shown, UNTURNED)
    return Piece(
        name=troop.name,
        image=counter.image,
        nation=troop.nation,
        maker=counter.maker,
        wreck=False,
        hex=place.hex,
        vca=facing if troop.kind == "gun" else None,
        tca=None,
        ce=None,
        markers=frozenset(map(Marker, markers | troop.markers)),
        hidden=counter.hidden,
        note=place.note,
        troop=troop,
    )


def _piece(counter: Counter, place: Place, markers: set[str]) -> Piece:
    name = tidy(re.sub(r'Wreck[0-9]*|"', "", counter.face.name))[:MAX_NAME].strip()
    shown = " ".join(layer.name for layer in counter.layers)
    vca = (UNTURNED + counter.turns) % 6 if counter.turns else _hexspine("vca", shown, UNTURNED)
    hatch = re.search(r"\b(ce|bu)\b", " ".join([*sorted(markers), shown.lower()]))  # A counter beats a layer.
    markers = markers - {"ce", "bu"} | {marker for marker in damage(counter) if can_bear(counter, marker)}
    if counter.wreck and fold(name) in ("burntout", "burnedout"):
        name, markers = "", markers | {"scrounged"}  # The fire has left nothing to find.
    return Piece(
        name=name if fold(name) else "Unnamed vehicle",
        image=counter.image,
        nation=owner(counter.maker, counter.colours),
        maker=counter.maker,
        wreck=counter.wreck,
        hex=place.hex,
        vca=vca,
        tca=vca if counter.wreck else _hexspine("tca", shown, None),  # D10.1
        ce=hatch[1] == "ce" if hatch and not counter.wreck else None,
        markers=frozenset(map(Marker, markers)),
        hidden=counter.hidden,
        note=place.note,
    )


def _hexspine(arc: str, shown: str, otherwise: int | None) -> int | None:
    """VASL counts from 1, clockwise from the upper right of the screen."""
    match = re.search(rf"\b{arc}([1-6])\b", shown)
    return int(match[1]) - 1 if match else otherwise


def _number(info: Sequence[str], field: int, low: int, high: int) -> int | None:
    number = whole_number(info[field]) if len(info) > field else None
    return number if number is not None and low <= number <= high else None


def _armies(info: Sequence[str]) -> Iterator[tuple[Side, Army]]:
    fields: dict[Side, int] = {"axis": 4, "allied": 6}
    for side, field in fields.items():
        elr, sniper = _number(info, field, 0, 5), _number(info, field + 1, 2, 7)
        if elr is not None or sniper:
            yield side, Army(elr=Army().elr if elr is None else elr, sniper=sniper or 0)


def _notes(strays: Sequence[tuple[str, Hex]], elsewhere: Sequence[Counter], unknown: Sequence[str]) -> Iterator[str]:
    yield "Terrain, fortification and fire counters do not come in: add those that matter."
    if unknown:
        yield f"Left out counters that I do not know: {some(unknown)}."
    vehicles, others = sum(each.vehicle for each in elsewhere), sum(bool(troop_of(each)) for each in elsewhere)
    if left := [plural(number, noun) for number, noun in ((vehicles, "vehicle"), (others, "other counter")) if number]:
        yield f"Left out {' and '.join(left)} in the Casualties bin or another window."
    if hexes := [hex for marker, hex in strays if marker == "burning"]:
        yield f"I cannot tie the Blaze in {some(hexes)} to a wreck. For a terrain Blaze, use {code('blaze')}."
    if hexes := [hex for marker, hex in strays if marker == "ammo-supply"]:
        yield f"I cannot tie the Ammo in {some(hexes)} to a vehicle. For an Ammo Dump, use {code('dump')}."
    if rest := [f"{marker} in {hex}" for marker, hex in strays if marker not in ("burning", "ammo-supply")]:
        yield f"Left out markers that I cannot tie to one counter in view: {some(rest)}."
