"""The limits on every outside file, and turning one into text."""

import gzip
import io
import zipfile
import zlib

from rules.core.refusal import Refused

MIB = 1024 * 1024
MAX_FILE = 10 * MIB
MAX_UNPACKED = 32 * MIB
MAX_DEPTH = 32
GZIP, ZIP = b"\x1f\x8b", b"PK\x03\x04"
ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, OverflowError, RuntimeError, ValueError)


def check_size(size: int, limit: int = MAX_FILE) -> None:
    if size > limit:
        raise Refused(f"That file is over the limit of {limit // MIB} MiB.")


def check_unpacked_size(size: int, limit: int = MAX_UNPACKED) -> None:
    if size > limit:
        raise Refused(f"That file is over the limit of {limit // MIB} MiB unpacked.")


def zip_member(archive: zipfile.ZipFile, name: str, limit: int = MAX_UNPACKED) -> bytes:
    entry = archive.getinfo(name)
    check_unpacked_size(entry.file_size, limit)
    # zipfile cannot bound what the other methods expand to, and VASL never uses them.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Refused("That archive is not packed as VASL packs its files. Use the file just as VASL wrote it.")
    with archive.open(entry) as member:
        return member.read(limit + 1)


def gunzip(blob: bytes) -> bytes:
    try:
        unpacked = gzip.GzipFile(fileobj=io.BytesIO(blob)).read(MAX_UNPACKED + 1)
    except (OSError, EOFError, zlib.error):
        raise Refused("That file is damaged or cut off: it does not unpack.") from None
    check_unpacked_size(len(unpacked))
    return unpacked


def decode_text(blob: bytes) -> str:
    try:
        text = blob.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise _not_text(error.object.count(b"\n", 0, error.start) + 1) from None
    if (nul := text.find("\0")) >= 0:
        raise _not_text(text.count("\n", 0, nul) + 1)
    return text


def _not_text(line: int) -> Refused:
    return Refused(
        f"Line {line} of that file is not UTF-8 text. If it is the right file, save it again as UTF-8 "
        "(in a spreadsheet, as “CSV UTF-8”)."
    )
