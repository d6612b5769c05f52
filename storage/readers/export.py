"""Reading an export of any version."""

from functools import cache

import msgspec
from msgspec.structs import replace

from rules.board.sheet import MAX_SHEETS
from rules.core.refusal import Refused
from rules.core.text import tidy
from storage.changes import in_order, sheet_hook
from storage.export import FIRST_SEALED, FORMAT, VERSION, Export
from storage.export_parts import LOG_FORMAT
from storage.files import GZIP, check_size, decode_text, gunzip
from storage.readers.boards.checks import read_sheet
from storage.version1.export import convert_export
from storage.version2.export import from_version_2


class _Header(msgspec.Struct, frozen=True):
    format: str = ""
    version: int = 0


class _Boards(msgspec.Struct, frozen=True):
    boards: dict[str, bytes] = {}


def read_export(blob: bytes) -> Export:
    text = decode_text(gunzip(blob) if blob.startswith(GZIP) else blob)
    try:
        header = msgspec.json.decode(text, type=_Header)
        if header.format == LOG_FORMAT:
            raise Refused("That part of the export holds only log. Part 1 has the position and the rolls, so use that.")
        if header.format != FORMAT:
            raise Refused("That JSON file is not a Scrounger export.")
        if header.version > VERSION:
            raise Refused("A newer release of Scrounger wrote that export. The host must upgrade to read it.")
        if header.version < FIRST_SEALED and blob.startswith(GZIP):
            check_size(len(text))  # It is slower to read, and was never written packed.
        export = _decoded(text, header.version) if header.version >= FIRST_SEALED else convert_export(text)
    except RecursionError:
        raise Refused("That file is nested too deeply to be an export.") from None
    except msgspec.MsgspecError as error:
        raise Refused(f"That is not a whole Scrounger export: {tidy(str(error))[:200]}.") from None
    return replace(export, position=in_order(export.position))


def _decoded(text: str, version: int) -> Export:
    boards = msgspec.json.decode(text, type=_Boards).boards
    if len(boards) > MAX_SHEETS:
        raise Refused(f"That export is over the limit of {MAX_SHEETS} boards.")
    find = cache(lambda digest: read_sheet(boards.get(digest, b"")))
    if version == 2:
        text = from_version_2(text)
    return msgspec.json.decode(text, type=Export, dec_hook=sheet_hook(find))
