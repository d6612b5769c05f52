"""The ids by which players name counters."""

import re

from rules.units.counters import Counter

MAX_ID = 32
ID = re.compile(r"[a-z0-9][a-z0-9_-]*")


def name_after(parent: Counter, role: str) -> str:
    """The name that is wanted for a counter which comes of another, with room for a number."""
    return f"{parent.name[: MAX_ID - len(role) - 4]}-{role}"
