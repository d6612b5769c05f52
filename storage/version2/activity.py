"""What a unit has done in this Player Turn, where today's rules keep a record that version 2 did not.

Each record is worked out from those that version 2 did keep.
"""

from collections.abc import Iterator

from storage.old_journal import Data

_STUCK = {"bogged", "mired", "immobilized"}


def implied_activity(position: Data) -> Iterator[tuple[str, Data]]:
    """The id of each counter whose activity gains a field, and that field."""
    counters, phase, battle = position.get("counters", {}), position.get("phase"), position.get("sheets")
    by_serial = {each.get("serial", 0): each for each in counters.values()} if phase == "RPh" else {}
    for id, counter in counters.items():
        if not (did := counter.get("activity")):
            continue
        if did.get("tried") and phase == "RPh":
            yield id, {"rph_action": _rph_action(id, by_serial.get(did["tried"][-1]))}
        elif did.get("tried") and phase == "MPh" and (did.get("mf_spent") or not battle):
            yield id, {"recovered_in": "MPh"}  # In a battle, a try in the MPh has cost 1 MF (A4.44).
        elif did.get("mp_spent") and battle and _STUCK.intersection(counter.get("markers", ())):
            yield id, {"stuck_in": "MPh"}


def carried_weapons(position: Data) -> Iterator[str]:
    """The id of each SW whose holder has moved in this Player Turn's MPh (A4.41)."""
    counters = position.get("counters", {})
    for id, counter in counters.items():
        if counter["kind"] == "weapon" and counters.get(counter.get("holder"), {}).get("activity", {}).get("path"):
            yield id


def _rph_action(unit: str, weapon: Data | None) -> str:
    """Version 2 noted only the weapon. One that is gone, or in the unit's hands and malfunctioned, was under repair."""
    repaired = not weapon or (weapon.get("holder") == unit and "malfunctioned" in weapon.get("markers", ()))
    return "repair" if repaired else "recover"
