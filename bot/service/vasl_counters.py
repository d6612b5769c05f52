"""The counter that a piece in a VASL save stands for. Its name is still only the one that is wanted for it."""

import re
from typing import Any, get_args

from rules.core.sides import UNKNOWN_NATION, Side, side_of
from rules.setup.counters import id_stem, infantry_stem, weapon_stem
from rules.units.catalogue import Catalogue
from rules.units.columns import read_type
from rules.units.counters import Armed, Counter, Gun, Infantry, Vehicle, Weapon, Wreck
from rules.units.figures import GunType
from rules.units.markers import Marker
from rules.units.printed import Printed
from rules.units.ratings import Types, charted_as, defined
from rules.units.vehicle_type import VehicleType
from storage.readers.vasl.save import SavedPiece, match_type


def counter_for(piece: SavedPiece, catalogue: Catalogue, types: Types, importer: Side) -> Counter:
    if piece.troop and piece.troop.printed:
        return _infantry(piece, piece.troop.printed, types, importer)
    if piece.kind == "weapon":
        maker = (piece.troop and piece.troop.lender) or piece.nation
        type = f"{maker.title()} {piece.name}" if maker else piece.name
        return Weapon(name=weapon_stem(piece.name), type=type, **_common(piece, piece.nation, importer))
    return _armed(piece, match_type(piece, catalogue) or _unlisted(piece), importer)


def _common(piece: SavedPiece, nation: str | None, importer: Side) -> dict[str, Any]:
    return {
        "side": side_of(nation) if nation else importer,
        "nation": nation or UNKNOWN_NATION,
        "hex": piece.hex,
        "floor": piece.floor,
        "saved_as": piece.key,
        "markers": frozenset(each for each in piece.markers - {Marker.AMMO_SUPPLY} if piece.kind in each.bearers),
    }


def _infantry(piece: SavedPiece, printed: Printed, types: Types, importer: Side) -> Infantry:
    nation, type, plain = piece.nation or UNKNOWN_NATION, printed.kind or "squad", piece.name.removeprefix("SS ")
    listed = charted_as(nation, piece.name, printed) or charted_as(nation, plain, printed)
    given = defined(types, nation, plain)
    given = given if given and given.kind == type else None
    return Infantry(
        name=infantry_stem(type),
        type=type,
        strength=listed.name if listed else plain,
        printed=given if listed else given.filled_from(printed) if given else printed,
        **_common(piece, piece.nation, importer),
    )


def gun_type_of(piece: SavedPiece) -> str | None:
    found = re.search(f"(?<![A-Z])({'|'.join(get_args(GunType))})(?![A-Z])", f"{piece.name} {piece.image}")
    return found[1] if found else None


def _unlisted(piece: SavedPiece) -> VehicleType:
    figures = {"nation": piece.nation} if piece.nation else {}
    if piece.kind == "gun":
        figures["gun_type"] = gun_type_of(piece) or "ART"
        if calibre := re.match(r"(?:RCL )?([0-9]{2,3}(?:\*|LL|L)?)(?: |$)", piece.name):
            figures["gun"] = calibre[1]
    return read_type(piece.name, figures)


def _armed(piece: SavedPiece, type: VehicleType, importer: Side) -> Armed:
    fields = _common(piece, piece.nation or type.known.nation, importer)
    if type.known.circled is False:  # D3.71
        fields["markers"] -= {Marker.LOW_AMMO}
    if piece.kind != "gun":
        fields["tca"] = piece.vca if piece.wreck or piece.tca is None else piece.tca
    kind = Gun if piece.kind == "gun" else Wreck if piece.wreck else Vehicle
    return kind(name=id_stem(type, piece.wreck), type=type.name, figures=type, vca=piece.vca, **fields)
