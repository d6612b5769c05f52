"""A version 2 export, rewritten as today's."""

import msgspec

from rules.core.refusal import Refused
from storage.old_journal import DAMAGE, Data
from storage.version2.position import convert_position


def from_version_2(text: str) -> str:
    """Converts an export. Only the position has changed its form."""
    parts = msgspec.json.decode(text, type=dict[str, msgspec.Raw])
    try:
        position = convert_position(msgspec.json.decode(parts["position"], type=Data))
    except DAMAGE:
        raise Refused("That export has been altered or damaged: its position is not whole.") from None
    return msgspec.json.encode({**parts, "position": position}).decode()
