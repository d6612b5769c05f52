"""Dice that can be checked. docs/dice.md sets the scheme out for anyone who would write a verifier."""

import hashlib
import hmac
import json
import secrets
from collections.abc import Iterable, Sequence
from itertools import count

from msgspec import Struct, field

from rules.core.dice import Faces, Roll
from rules.core.sides import Side

SEAL_DIGITS = 32  # A reply shows this many hex digits of a seal, which is 128 bits.


class Chain(Struct, frozen=True, forbid_unknown_fields=True):
    """The start of a run of draws."""

    code: str
    first_hash: str
    seal: str


class Draw(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The proof of one command's rolls. A secret serves one command. Table dice have none."""

    seal: str
    secret: str = ""
    interaction: str = ""
    next_hash: str = ""
    salts: tuple[str, ...] = ()  # There is one salt for each roll, blank for a public one; or none if all are public.
    unshown: bool = False  # The draw was rolled before replies showed seals.


class SealedRoll(Struct, frozen=True, omit_defaults=True):
    """A roll as the seal covers it, and as an export holds it.

    What is not public goes into the seal under a veil, a salted hash. So anyone can check the seal, and nobody
    can work back from it. Whoever may know the roll gets its salt, and others get only its veil.
    """

    number: int
    purpose: str = field(name="for")
    faces: Faces
    side: Side | None = None
    typed: bool = False
    secret: bool = False  # A secret roll's veil covers its faces too.
    salt: str = ""
    veil: str = ""

    @property
    def current_veil(self) -> str:
        if not self.salt:
            return self.veil
        covered = (self.purpose, self.side, self.faces, self.typed) if self.secret else (self.purpose, self.side)
        return _digest(self.salt, *covered)

    @property
    def token(self) -> tuple[object, ...]:
        if not (veil := self.current_veil):
            return self.number, self.purpose, self.side, self.faces, self.typed
        return (self.number, veil) if self.secret else (self.number, veil, self.faces, self.typed)

    def veiled(self) -> "SealedRoll":
        """The roll for those who may not know what it was for."""
        faces, typed = ((), False) if self.secret else (self.faces, self.typed)
        return SealedRoll(self.number, UNDISCLOSED, faces, None, typed, self.secret, veil=self.current_veil)


UNDISCLOSED = "undisclosed"


def new_secret() -> str:
    return secrets.token_hex(16)


def new_code() -> str:
    return secrets.token_hex(4)


def hash_of(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def faces_of(secret: str, code: str, number: int, interaction: str, dice: int) -> Faces:
    faces: list[int] = []
    blocks = count()
    while len(faces) < dice:
        block = hmac.digest(secret.encode(), f"{code}:{number}:{interaction}:{next(blocks)}".encode(), "sha256")
        faces += [byte % 6 + 1 for byte in block if byte < 252]  # 252 is 6 * 42, so no face is favoured.
    return tuple(faces[:dice])


def start_chain(seal: str, code: str, first_hash: str) -> Chain:
    return Chain(code, first_hash, _digest(seal, code, first_hash))


def salts_for(rolls: Sequence[Roll]) -> tuple[str, ...]:
    if all(roll.audience.public for roll in rolls):
        return ()
    return tuple("" if roll.audience.public else new_secret() for roll in rolls)


def numbered(rolls: Sequence[Roll], first: int, salts: Sequence[str]) -> list[SealedRoll]:
    return [
        SealedRoll(number, roll.purpose, roll.faces, roll.side, roll.typed, roll.secret, salt)
        for number, roll, salt in zip(count(first), rolls, salts or [""] * len(rolls))
    ]


def next_seal(seal: str, rolls: Iterable[SealedRoll], interaction: str, next_hash: str) -> str:
    """A running hash over every roll so far, and the commitment to the next."""
    return _digest(seal, [roll.token for roll in rolls], interaction, next_hash)


def draw_after(seal: str, rolls: Sequence[Roll], first: int, secret: str, interaction: str, next_hash: str) -> Draw:
    salts = salts_for(rolls)
    seal = next_seal(seal, numbered(rolls, first, salts), interaction, next_hash)
    return Draw(seal, secret, interaction, next_hash, salts)


def small_print(first: int, last: int, seal: str) -> str:
    """The one line under a rolling reply. With no rolls, it is the commitment to the first."""
    rolls = "no rolls yet" if last < first else f"roll {first}" if first == last else f"rolls {first}-{last}"
    return f"{rolls} · seal {seal[:SEAL_DIGITS]}"


def _digest(*parts: object) -> str:
    return hash_of(json.dumps(parts, separators=(",", ":")))
