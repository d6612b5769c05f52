"""TOML as people really write it, for scenarios and boards alike."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec

from rules.core.refusal import Refused
from rules.core.text import quoted, tidy
from storage.files import MAX_DEPTH, MIB, check_size, decode_text

_DEEP_KEY = re.compile(rf"""(?:\.[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+){{{MAX_DEPTH}}}""")


@contextmanager
def reading(what: str) -> Iterator[None]:
    """Turns whatever the parser or the checks of types find into a refusal."""
    try:
        yield
    except RecursionError:
        raise Refused(f"That {what} is nested more than {MAX_DEPTH} deep.") from None
    except (ValueError, msgspec.ValidationError) as error:
        raise Refused(f"That {what} cannot be read: {tidy(str(error))[:200].replace('$.', '')}.") from None


def read_toml(blob: bytes) -> dict[str, Any]:
    """Parses TOML, with its outermost keys in lower case."""
    check_size(len(blob), MIB)
    text = "\n".join(decode_text(blob).replace("\u00a0", " ").splitlines())  # Web pages paste such spaces.
    with reading("TOML file"):
        if _DEEP_KEY.search(text):
            raise RecursionError
        try:
            return lower_keys(tomllib.loads(text))
        except tomllib.TOMLDecodeError as error:
            if "```" in text or re.search("= *[“”]", text):
                raise ValueError(f"{error}. It takes straight quotation marks, and no ``` lines") from None
            raise


def lower_keys(table: dict[str, Any]) -> dict[str, Any]:
    lowered: dict[str, Any] = {}
    for key, value in table.items():
        if (name := tidy(key).lower()) in lowered:
            raise Refused(f"That file gives {quoted(name)} twice.")
        lowered[name] = value
    return lowered


def words_in(value: list[str] | str) -> list[str]:
    """The words in a value. Hexes may be written as a list, or in one text with spaces or commas between."""
    return " ".join([value] if isinstance(value, str) else value).replace(",", " ").split()
