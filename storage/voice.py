"""What is kept of how each seat speaks. It is no part of the position, the journal or an export."""

from msgspec import Struct


class Voice(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    subject: int | None = None  # The subject is a counter's serial, so it outlasts a change of name.
    said: str = ""  # This is the seat's last short order. The journal has only the command that it turned into.
    entry: int = 0  # That order made the entry with this number.
    it: int | None = None  # The counter with this serial was the last to be spoken of.
    asked: tuple[str, ...] = ()  # The seat was asked which of these commands it meant.
    asked_at: int = 0  # The question lapses when the game leaves this version.
