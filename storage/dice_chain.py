"""Dice that can be checked. docs/dice.md sets the scheme out for anyone who would write a verifier."""

import hashlib
import hmac
import secrets
from itertools import count

from msgspec import Struct

from rules.core.dice import Faces


class Draw(Struct, frozen=True, omit_defaults=True):
    """The proof of one command's rolls. A secret serves one command, and is published with it."""

    secret: str
    interaction: str
    next_hash: str


class Chain(Struct, frozen=True):
    """The start of a run of draws."""

    code: str
    first_hash: str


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
        faces += [byte % 6 + 1 for byte in block if byte < 252]  # 252 is 6 * 42, so no face is favoured
    return tuple(faces[:dice])
