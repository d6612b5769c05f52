"""What is kept of how each seat speaks. It is no part of the position, the journal or an export."""

from msgspec import Struct


class Voice(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    subject: int | None = None  # This is a counter's serial, so it outlasts a change of id.
    said: str = ""  # This is its last short order. The journal has only the command that it turned into.
    entry: int = 0  # That order made the entry with this number.
