"""Reading an export of any version."""

import msgspec
from msgspec.structs import replace

from rules.core.refusal import Refused
from rules.core.text import tidy
from storage.changes import in_order
from storage.export import FORMAT, VERSION, Export
from storage.files import GZIP, check_size, decode_text, gunzip
from storage.version1.export import convert_export


class _Header(msgspec.Struct, frozen=True):
    format: str = ""
    version: int = 0


def read_export(blob: bytes) -> Export:
    text = decode_text(gunzip(blob) if blob.startswith(GZIP) else blob)
    try:
        header = msgspec.json.decode(text, type=_Header)
        if header.format != FORMAT:
            raise Refused("That JSON file is not a Scrounger export.")
        if header.version > VERSION:
            raise Refused("A newer release of Scrounger wrote that export. The host must upgrade to read it.")
        if header.version < VERSION and blob.startswith(GZIP):
            check_size(len(text))  # It is slower to read, and was never written packed.
        export = msgspec.json.decode(text, type=Export) if header.version == VERSION else convert_export(text)
    except RecursionError:
        raise Refused("That file is nested too deeply to be an export.") from None
    except msgspec.MsgspecError as error:
        raise Refused(f"That is not a whole Scrounger export: {tidy(str(error))[:200]}.") from None
    return replace(export, position=in_order(export.position))
