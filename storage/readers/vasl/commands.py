"""Unpacking a VASSAL saved game into its commands.

The text holds players' passwords, so none of it may reach a message or an exception.
"""

import binascii
import io
import lzma
import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from rules.core.refusal import Refused
from storage.files import MAX_DEPTH, MAX_UNPACKED, ZIP_FAULTS, check_size, check_unpacked_size, zip_member

ESC = "\x1b"
# Bounds on the work that a file can cause, all well above what a real save needs.
MAX_COMMANDS, MAX_PARTS, MAX_UNWRAPPED = 30_000, 400_000, 3 * MAX_UNPACKED
_XZ = b"\xfd7zXZ\0"
MAX_XZ_MEMORY = 128 << 20


def damaged() -> Refused:
    return Refused("That saved game is damaged or cut off. Save it again in VASL.")


def unpack(blob: bytes) -> str:
    check_size(len(blob))
    if not blob.startswith(b"PK"):
        raise Refused("That is no VASL saved game (.vsav) or log (.vlog).")
    with suppress(lzma.LZMAError, *ZIP_FAULTS), zipfile.ZipFile(io.BytesIO(blob)) as archive:
        if "savedGame" not in archive.namelist():
            raise Refused("That archive is no VASL saved game (.vsav) or log (.vlog).")
        module = zip_member(archive, "moduledata") if "moduledata" in archive.namelist() else b""
        if b"<name>" in module and b"VASL" not in module:
            raise Refused("That game was saved by another VASSAL module than VASL.")
        return _clarify(zip_member(archive, "savedGame")).decode(errors="replace")
    raise damaged()


def _clarify(content: bytes) -> bytes:
    """Undoes VASSAL's obfuscation of a save.

    VASSAL writes hex digits up to 3.7, and XZ from 3.8. Builds on the way to 3.8 wrote the other forms.
    """
    header, rest = content[:5], content[5:]
    if header == b"!VCSK":
        return _unmasked(binascii.unhexlify(rest.strip()))
    if header == b"!VOBS":
        return _unmasked(rest)
    if header == b"!VOXZ":
        return _expanded(_unmasked(rest))
    if content.startswith(_XZ):
        return _expanded(content)
    if header.startswith(b"!") or re.search(rb"[\x00-\x08\x80-\xff]", header):  # Plain text begins with neither.
        raise Refused("That saved game is in a newer format than I know. Save it with VASSAL 3.8 or earlier.")
    return content


def _unmasked(keyed: bytes) -> bytes:
    """Undoes the XOR mask. The first byte is a key, with which the others are XORed."""
    return keyed and keyed[1:].translate(bytes(byte ^ keyed[0] for byte in range(256)))


def _expanded(packed: bytes) -> bytes:
    content = lzma.LZMADecompressor(memlimit=MAX_XZ_MEMORY).decompress(packed, MAX_UNPACKED + 1)
    check_unpacked_size(len(content))
    return content


def is_log(text: str) -> bool:
    return f"{ESC}LOG\t" in text


def position(text: str) -> list[str]:
    """The commands that set up the position. In a log, they come before the first move."""
    found: list[str] = []
    begun, parts = False, 0
    for count, command in enumerate(_commands(text)):
        if command == "end_save" and begun:
            return found
        parts += command.count("\t") + command.count(";") // 10
        if count > MAX_COMMANDS or parts > MAX_PARTS:
            raise _overgrown()
        if begun:
            found.append(command)
        begun = begun or command == "begin_save"
    raise damaged()


def _commands(text: str) -> Iterator[str]:
    """Yields the save's commands one by one. Commands come in groups within groups."""
    groups, unwrapped = [_members(text)], 0
    while groups:
        member = next(groups[-1], None)
        if member is None:
            groups.pop()
        elif ESC not in member and _unquote(member) == member:
            yield member
        elif len(groups) == MAX_DEPTH:
            raise Refused(f"That saved game is nested over the limit of {MAX_DEPTH} deep.")
        elif (unwrapped := unwrapped + len(member)) > MAX_UNWRAPPED:
            raise _overgrown()
        else:
            groups.append(_members(member))


def _members(group: str) -> Iterator[str]:
    start = 0
    for cut in _delimiter(ESC).finditer(group):
        yield _unescape(group[start : cut.start()], ESC)
        start = cut.end()
    yield _unescape(group[start:], ESC)


def _overgrown() -> Refused:
    return Refused("That saved game holds far more than any game of ASL, so I will not read it.")


def split(text: str, delimiter: str, count: int) -> list[str]:
    """The first `count` fields, with blanks for any that are missing."""
    fields = [_unescape(field, delimiter) for field in _delimiter(delimiter).split(text, count)[:count]]
    return fields + [""] * (count - len(fields))


def unchain(text: str) -> list[str]:
    """A piece's traits, or their states, outermost first.

    Each trait wraps all the rest, so the tab after the nth has n - 1 backslashes before it. Counting them
    takes one pass, where unwrapping would take one for each trait.
    """
    traits: list[str] = []
    begun: list[str] = []
    *chunks, last = text.split("\t")
    for chunk in chunks:
        begun.append(bare := chunk.rstrip("\\"))
        if len(chunk) - len(bare) <= len(traits):
            traits.append(_unquote("\t".join(begun)))
            begun = []
    return [*traits, _unquote("\t".join([*begun, last]))]


@cache
def _delimiter(character: str) -> re.Pattern[str]:
    # With the character first, the search skips ahead many times faster.
    return re.compile(rf"{re.escape(character)}(?<!\\.)")


def _unescape(field: str, delimiter: str) -> str:
    return _unquote(field.replace(f"\\{delimiter}", delimiter))


def _unquote(field: str) -> str:
    return field[1:-1] if len(field) > 1 and field[0] == field[-1] == "'" else field
