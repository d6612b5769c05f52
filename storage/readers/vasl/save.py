"""The counters in a VASL saved game, or at the start of a log.

Whatever is said of the save as a whole, or of a counter in view, is worked out without the hidden counters.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from rules.board.layout import OFF, Hex
from rules.core.refusal import Refused
from rules.core.sides import SIDES, Seats, side_of
from rules.core.text import fold, tidy
from rules.engine.limits import MAX_COUNTERS
from rules.units.catalogue import guns_labelled
from rules.units.columns import MAX_NAME
from rules.units.markers import KINDS, Kind, Marker
from rules.units.printed import UNIT_KINDS
from rules.units.vehicle_type import VehicleType
from storage.readers.vasl.armor_leaders import with_armor_leaders
from storage.readers.vasl.artillery import SavedShell, shell_shown
from storage.readers.vasl.board_layout import SavedBoards, SavedPlace
from storage.readers.vasl.commands import is_log, position, unpack
from storage.readers.vasl.counters import ScreenSpot, VaslCounter, read_counters
from storage.readers.vasl.dummies import SavedDummy, dummies_among
from storage.readers.vasl.fortifications import SavedFortification, fortification_of
from storage.readers.vasl.left_out import in_part, other_windows, stray_markers, unused_counters
from storage.readers.vasl.levels import only_shows_a_level, with_floors
from storage.readers.vasl.markers import NOT_EMPLACED, bearers, can_bear, damage, markers_of, on_troops
from storage.readers.vasl.nations import kin, owner
from storage.readers.vasl.prisoners import SavedPrisoner, is_a_prisoner, prisoners_among
from storage.readers.vasl.residual import SavedLane, SavedResidual, residual_of
from storage.readers.vasl.situation import SavedSituation, read_situation, tells_the_situation
from storage.readers.vasl.smoke_and_rubble import SavedRubble, SavedSmoke, rubble_of, smoke_of
from storage.readers.vasl.troops import Troop, gun_picture, holders, is_limbered, troop_of

PLAY_MAPS = ("Main Map", "Map0")
UNTURNED = 2  # VASL draws every vehicle facing this hexspine, which it calls vca3.
MAX_PAIRINGS = 1_000_000  # A pairing is a marker or a weapon, and a counter in the same place.


@dataclass(frozen=True)
class SavedPiece:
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
    troop: Troop | None = None  # A vehicle or a wreck has no troop.
    holds: tuple["SavedPiece", ...] = ()
    key: str = field(default="", compare=False)  # The key is the same in every save that has this piece in this hex.
    stacked_on: str = field(default="", compare=False)  # This is the key of the vehicle under a unit or a Gun.
    concealed: bool = False  # The piece is hidden only by a "?".
    limbered: bool = False
    in_the_open: bool = False  # A counter says that the Gun is not Emplaced.
    floor: int = 0
    leader: str | None = None

    @property
    def kind(self) -> Kind:
        return self.troop.kind if self.troop else "wreck" if self.wreck else "vehicle"


@dataclass(frozen=True)
class Save:
    boards: str
    is_log: bool
    situation: SavedSituation
    pieces: tuple[SavedPiece, ...]
    notes: tuple[str, ...]
    secret_notes: tuple[tuple[Seats, str], ...]  # Each note is only for someone who holds all those seats.
    snipers: tuple[tuple[str, Hex], ...] = ()  # Each is a Sniper counter's nation and hex.
    fortifications: tuple[SavedFortification, ...] = ()
    dummies: tuple[SavedDummy, ...] = ()
    smoke_and_rubble: tuple[SavedSmoke | SavedRubble, ...] = ()
    residual: tuple[SavedResidual | SavedLane, ...] = ()
    shells: tuple[SavedShell, ...] = ()
    prisoners: tuple[SavedPrisoner, ...] = ()


def read_save(blob: bytes) -> Save:
    text = unpack(blob)
    commands = position(text)
    boards = SavedBoards(next((c for c in commands if c.startswith("bd\t") and c[3:].strip()), ""))
    counters = with_armor_leaders(with_floors(read_counters(commands)))
    on_the_map = [(c, c.spot) for c in counters if c.spot and c.spot.map in PLAY_MAPS]
    pieces, strays = _all_pieces([(c, spot) for c, spot in on_the_map if c.vehicle or c.unit or markers_of(c)], boards)
    in_view = [(counter, boards.place(spot.x, spot.y).hex) for counter, spot in on_the_map if not counter.hidden]
    on_board = [(counter, hex) for counter, hex in in_view if hex != OFF]
    unused = [(c, hex) for c, hex in in_view if not (_comes_in(c) or (hex != OFF and _comes_in_on_board(c)))]
    elsewhere = [c for c in counters if c.spot and c.spot.map not in PLAY_MAPS and not c.hidden]
    left_out = (*unused_counters(unused), *in_part(on_board), *other_windows(elsewhere), *stray_markers(strays))
    snipers = ((nation, hex) for counter, hex in in_view if (nation := _snipes_for(counter)))
    return Save(
        boards=boards.layout,
        is_log=is_log(text),
        situation=read_situation(commands, [counter for counter, _ in in_view]),
        pieces=tuple(pieces),
        notes=(*boards.notes, *left_out),
        secret_notes=tuple(_secret_notes(on_the_map, boards)),
        snipers=tuple(sorted(snipers)),
        fortifications=tuple(_fortifications(on_the_map, boards)),
        dummies=tuple(_dummies(on_the_map, boards)),
        smoke_and_rubble=tuple(each._replace(hex=hex) for c, hex in on_board if (each := smoke_of(c) or rubble_of(c))),
        residual=tuple(fp._replace(hex=hex) for c, hex in on_board if (fp := residual_of(c))),
        shells=tuple(shell._replace(hex=hex) for c, hex in on_board if (shell := shell_shown(c))),
        prisoners=tuple(prisoners_among(on_board)),
    )


def _all_pieces(
    in_play: Sequence[tuple[VaslCounter, ScreenSpot]], boards: SavedBoards
) -> tuple[list[SavedPiece], list[tuple[str, Hex]]]:
    """The save's pieces, and the markers in view that are on none of them, each in order."""
    if sum((counter.vehicle or counter.unit) and not counter.hidden for counter, _ in in_play) > MAX_COUNTERS:
        raise Refused(f"That saved game is over the limit of {MAX_COUNTERS:,} counters.")

    places = {spot: boards.place(spot.x, spot.y) for spot in {spot for _, spot in in_play}}
    together: dict[Hex | ScreenSpot, list[tuple[VaslCounter, SavedPlace]]] = defaultdict(list)
    for counter, spot in in_play:
        together[spot if places[spot].hex == OFF else places[spot].hex].append((counter, places[spot]))
    if sum(len(here) * sum(not c.vehicle for c, _ in here) for here in together.values()) > MAX_PAIRINGS:
        raise Refused("That saved game has far more counters in one place than any game of ASL.")

    pieces, strays = [], []
    for here in (together[where] for where in sorted(together, key=str)):
        visible = [(counter, place) for counter, place in here if not counter.hidden]
        seen, stray = _pieces(visible)
        pieces += seen
        strays += stray
        if len(visible) < len(here):
            pieces += [piece for piece in _pieces(here)[0] if piece.hidden]
    return sorted(pieces, key=_order), sorted(set(strays))


def _dummies(counters: Sequence[tuple[VaslCounter, ScreenSpot]], boards: SavedBoards) -> Iterable[SavedDummy]:
    marked = {counter.stack for counter, _ in counters if counter.face.name.startswith("?")}
    return dummies_among((c, boards.place(spot.x, spot.y).hex) for c, spot in counters if c.stack in marked)


def _fortifications(
    counters: Sequence[tuple[VaslCounter, ScreenSpot]], boards: SavedBoards
) -> Iterator[SavedFortification]:
    beneath: dict[str, list[VaslCounter]] = defaultdict(list)
    for counter, spot in counters:
        if (fort := fortification_of(counter)) and (hex := boards.place(spot.x, spot.y).hex) != OFF:
            over = tuple(each.key_in(hex) for each in beneath.pop(counter.stack, ()))
            yield fort._replace(hex=hex, key=counter.key_in(hex), over=over)
        else:
            beneath[counter.stack].append(counter)


def _snipes_for(counter: VaslCounter) -> str | None:
    """The nation of a Sniper counter."""
    return counter.painted if counter.face.name.endswith("Sniper") else None


def _secret_notes(
    counters: Sequence[tuple[VaslCounter, ScreenSpot]], boards: SavedBoards
) -> Iterator[tuple[Seats, str]]:
    """The notes on hidden counters.

    Hidden counters that do not come in are named to their side, or to both if they show no nation.
    """
    by_owner: dict[Seats, list[tuple[VaslCounter, Hex]]] = defaultdict(list)
    for counter, spot in counters:
        if counter.hidden and not _comes_in(counter):
            nation = counter.painted or owner(counter.maker, counter.colours)
            seats = frozenset([side_of(nation)] if nation else SIDES)
            by_owner[seats].append((counter, boards.place(spot.x, spot.y).hex))
    return ((seats, note) for seats, unused in by_owner.items() for note in unused_counters(unused))


def _comes_in(counter: VaslCounter) -> bool:
    return bool(
        counter.vehicle
        or troop_of(counter)
        or markers_of(counter)
        or only_shows_a_level(counter)
        or _snipes_for(counter)
        or tells_the_situation(counter)
    )


def _comes_in_on_board(counter: VaslCounter) -> bool:
    readers = fortification_of, smoke_of, rubble_of, residual_of, shell_shown, is_a_prisoner
    return any(read(counter) for read in readers)


def _order(piece: SavedPiece) -> tuple[object, ...]:
    """The sort key by which names are numbered, so that alike counters get a run of them, and the best leader the
    first.
    """
    kind = piece.troop and piece.troop.unit_kind
    rank = UNIT_KINDS.index(kind) if kind else len(UNIT_KINDS) + (KINDS.index(piece.kind) if piece.troop else 0)
    grade = [-int(number) for number in re.findall("[0-9]+", piece.name)] if kind == "leader" else []
    return piece.hidden, piece.nation or "", rank, grade, piece.name, piece.hex


def match_type(piece: SavedPiece, catalogue: Iterable[VehicleType]) -> VehicleType | None:
    """The one type that has the piece's name or image: its own nation's, or else its maker's."""
    name = {fold(piece.name), fold(piece.name.replace("PzKw", "PzKpfw"))}
    image = fold(re.sub(r"(-wreck|[bB])$", "", piece.image) if piece.wreck else piece.image)
    catalogue = [type for type in catalogue if type.towed == (piece.kind == "gun") and not type.infantry]
    alike = [type for type in catalogue if image in type.folded_names or name.intersection(type.folded_names)]
    if piece.kind == "gun":
        alike += [type for type in guns_labelled(piece.name, catalogue) if type not in alike]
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


def _pieces(here: Sequence[tuple[VaslCounter, SavedPlace]]) -> tuple[list[SavedPiece], list[tuple[str, Hex]]]:
    """The pieces in one place, and the markers there that are on none of them."""
    counters = [counter for counter, _ in here]
    troops = [troop_of(counter) for counter in counters]
    borne: dict[int, set[str]] = defaultdict(set)
    strays = []
    for at, (counter, place) in enumerate(here):
        for marker in markers_of(counter):
            for index in (found := bearers(marker, at, counters, troops)):
                borne[index].add(on_troops(marker) if troops[index] else marker)
            if not found and place.hex != OFF:
                strays.append((marker, place.hex))
    pieces = {
        index: _troop(counter, troop, place, borne[index]) if troop else _piece(counter, place, borne[index])
        for index, ((counter, place), troop) in enumerate(zip(here, troops, strict=True))
        if troop or counter.vehicle
    }
    vehicles: dict[tuple[str, bool], str] = {}  # Each is the key of the topmost vehicle so far in a stack.
    for index, piece in pieces.items():
        counter = counters[index]
        key = counter.key_in(piece.hex)
        under = vehicles.get((counter.stack, counter.hidden), "") if piece.kind in ("infantry", "gun") else ""
        pieces[index] = replace(piece, key=key, concealed=counter.concealed, stacked_on=under)
        if piece.kind == "vehicle":
            vehicles[counter.stack, counter.hidden] = key
    for load, holder in holders(counters, troops).items():
        pieces[holder] = replace(pieces[holder], holds=(*pieces[holder].holds, pieces.pop(load)))
    return list(pieces.values()), strays


def _troop(counter: VaslCounter, troop: Troop, place: SavedPlace, markers: set[str]) -> SavedPiece:
    shown = " ".join(layer.name for layer in counter.layers)
    facing = (UNTURNED + counter.turns) % 6 if counter.turns else _hexspine("ca", shown, UNTURNED)
    return SavedPiece(
        name=troop.name,
        image=gun_picture(counter) if troop.kind == "gun" else counter.image,
        nation=troop.nation,
        maker=counter.maker,
        wreck=False,
        hex=place.hex,
        vca=facing if troop.kind == "gun" else None,
        tca=None,
        ce=None,
        markers=frozenset(map(Marker, markers - {NOT_EMPLACED} | troop.markers)),
        limbered=is_limbered(counter) or Marker.LIMBERED in markers,
        in_the_open=NOT_EMPLACED in markers,
        hidden=counter.hidden,
        note=place.note,
        troop=troop,
        floor=0 if troop.kind == "gun" or place.hex == OFF else counter.floor,
    )


def _piece(counter: VaslCounter, place: SavedPlace, markers: set[str]) -> SavedPiece:
    name = tidy(re.sub(r'Wreck[0-9]*|"', "", counter.face.name))[:MAX_NAME].strip()
    shown = " ".join(layer.name for layer in counter.layers)
    vca = (UNTURNED + counter.turns) % 6 if counter.turns else _hexspine("vca", shown, UNTURNED)
    turret = {marker for marker in markers if re.fullmatch("ce|bu|tca[1-6]", marker)}
    shown = " ".join([*sorted(turret), shown.lower()])  # A counter beats a layer.
    hatch = re.search(r"\b(ce|bu)\b", shown)
    markers = markers - turret | {marker for marker in damage(counter) if can_bear(counter, marker)}
    if counter.wreck and fold(name) in ("burntout", "burnedout"):
        name, markers = "", markers | {"scrounged"}  # The fire has left nothing to find.
    return SavedPiece(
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
        leader=counter.leader,
    )


def _hexspine(arc: str, shown: str, otherwise: int | None) -> int | None:
    """Our hexspine for a facing in VASL. VASL counts from 1, clockwise from the upper right of the screen."""
    match = re.search(rf"\b{arc}([1-6])\b", shown)
    return int(match[1]) - 1 if match else otherwise
