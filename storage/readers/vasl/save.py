"""The vehicles and wrecks in a VASL saved game, or at the start of a log.

Whatever is said of the save as a whole, or of a counter in view, is worked out without the hidden counters.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from rules.board.layout import OFF, Hex
from rules.core.refusal import Refused
from rules.core.text import code, fold, plural, some, tidy
from rules.engine.limits import MAX_COUNTERS
from rules.units.columns import MAX_NAME
from rules.units.figures import VehicleType
from rules.units.markers import Marker
from storage.readers.vasl.board_layout import Boards, Place
from storage.readers.vasl.commands import is_log, position, unpack
from storage.readers.vasl.counters import Counter, Spot, read_counters, whole_number
from storage.readers.vasl.markers import bearer, can_bear, damage, markers_of
from storage.readers.vasl.nations import kin, owner

PLAY_MAPS = ("Main Map", "Map0")
UNTURNED = 2  # VASL draws every vehicle facing this hexspine, which it calls vca3.
MAX_PAIRINGS = 1_000_000  # A pairing is a marker and a counter in the same place.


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


@dataclass(frozen=True)
class Save:
    boards: str
    is_log: bool
    turn: int | None
    pieces: tuple[Piece, ...]
    notes: tuple[str, ...]


def read_save(blob: bytes) -> Save:
    text = unpack(blob)
    commands = position(text)
    boards = Boards(next((c for c in commands if c.startswith("bd\t") and c[3:].strip()), ""))
    counters = [c for c in read_counters(commands) if c.vehicle or c.unit or markers_of(c)]
    in_play = [(c, c.spot) for c in counters if c.spot and c.spot.map in PLAY_MAPS]
    if sum(counter.vehicle and not counter.hidden for counter, _ in in_play) > MAX_COUNTERS:
        raise Refused(f"That saved game is over the limit of {MAX_COUNTERS:,} vehicles and wrecks.")

    places = {spot: boards.place(spot.x, spot.y) for spot in {spot for _, spot in in_play}}
    together: dict[Hex | Spot, list[tuple[Counter, Place]]] = defaultdict(list)
    for counter, spot in in_play:
        together[spot if places[spot].hex == OFF else places[spot].hex].append((counter, places[spot]))
    if sum(len(here) * sum(bool(markers_of(c)) for c, _ in here) for here in together.values()) > MAX_PAIRINGS:
        raise Refused("That saved game has far more counters in one place than any game of ASL.")

    pieces, strays = [], []
    for here in (together[where] for where in sorted(together, key=str)):
        in_view = [(counter, place) for counter, place in here if not counter.hidden]
        seen, stray = _pieces(in_view)
        pieces += seen
        strays += stray
        if len(in_view) < len(here):
            pieces += [piece for piece in _pieces(here)[0] if piece.hidden]
    pieces.sort(key=lambda piece: (piece.hidden, piece.nation or "", piece.name, piece.hex))
    elsewhere = sum(c.vehicle and not c.hidden and c.spot.map not in PLAY_MAPS for c in counters if c.spot)
    notes = (*boards.notes, *_notes(sorted(set(strays)), elsewhere))
    return Save(boards.layout, is_log(text), _turn(commands), tuple(pieces), notes)


def match_type(piece: Piece, catalogue: Iterable[VehicleType]) -> VehicleType | None:
    """The one type that has its name or its image: its own nation's, or else its maker's."""
    name = {fold(piece.name), fold(piece.name.replace("PzKw", "PzKpfw"))}
    image = fold(re.sub(r"(-wreck|[bB])$", "", piece.image) if piece.wreck else piece.image)
    alike = [type for type in catalogue if image in type.folded_names or name.intersection(type.folded_names)]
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
    """The vehicles and wrecks in one place, and the markers there that are on none of them."""
    counters = [counter for counter, _ in here]
    borne, strays = defaultdict(set), []
    for at, (counter, place) in enumerate(here):
        for marker in markers_of(counter):
            if (index := bearer(marker, at, counters)) is not None:
                borne[index].add(marker)
            elif place.hex != OFF:
                strays.append((marker, place.hex))
    pieces = [_piece(c, place, borne[index]) for index, (c, place) in enumerate(here) if c.vehicle]
    return pieces, strays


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


def _turn(commands: Iterable[str]) -> int | None:
    fields = next((command for command in commands if command.startswith("INFO\t")), "").split("\t", 4)
    turn = whole_number(fields[3]) if len(fields) > 3 else None
    return turn if turn and 0 < turn <= 999 else None


def _notes(strays: Sequence[tuple[str, Hex]], elsewhere: int) -> Iterator[str]:
    yield "Infantry, Guns, SW and terrain counters do not come in: add those that matter."
    if elsewhere:
        yield f"Left out {plural(elsewhere, 'vehicle')} in the Casualties bin or another window."
    if hexes := [hex for marker, hex in strays if marker == "burning"]:
        yield f"I cannot tie the Blaze in {some(hexes)} to a wreck. For a terrain Blaze, use {code('blaze')}."
    if hexes := [hex for marker, hex in strays if marker == "ammo-supply"]:
        yield f"I cannot tie the Ammo in {some(hexes)} to a vehicle. For an Ammo Dump, use {code('dump')}."
    if rest := [f"{marker} in {hex}" for marker, hex in strays if marker not in ("burning", "ammo-supply")]:
        yield f"Left out markers that I cannot tie to one vehicle in view: {some(rest)}."
