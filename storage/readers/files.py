"""The limits on every outside file, and turning one into text."""

from rules.core.refusal import Refused

MIB = 1024 * 1024
MAX_FILE = 10 * MIB
MAX_UNPACKED = 32 * MIB
MAX_DEPTH = 32


def check_size(size: int) -> None:
    if size > MAX_FILE:
        raise Refused(f"That file is over the limit of {MAX_FILE // MIB} MiB.")


def decode_text(blob: bytes) -> str:
    check_size(len(blob))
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
