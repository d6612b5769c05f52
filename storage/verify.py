"""Checking every roll in an export against its proof."""

from rules.core.dice import MAX_DICE
from rules.core.refusal import Refused
from rules.core.text import plural
from storage.dice_chain import faces_of, hash_of
from storage.export import Export


def verify(export: Export) -> list[str]:
    """Says what was checked, or raises Refused at the first bad roll."""
    number, sealed, table_dice = 1, 0, export.position.table_dice
    for chain in export.chains:
        promised = chain.first_hash
        for draw in chain.draws:
            if draw.sealed:
                if export.position.ended or draw.rolls or draw.sealed < 0:
                    raise _bad(number, "it is withheld as a secret roll, which it cannot be")
                number, sealed = number + draw.sealed, sealed + draw.sealed
            elif not draw.rolls:
                raise _bad(number, "it is missing")
            for roll in draw.rolls:
                if roll.number != number:
                    raise _bad(number, f"it is missing or out of order; roll {roll.number} stands in its place")
                if not 0 < len(roll.faces) <= MAX_DICE or not all(1 <= face <= 6 for face in roll.faces):
                    raise _bad(number, "those are not faces of dice")
                if promised or not table_dice:
                    if hash_of(draw.secret) != promised:
                        raise _bad(number, "its secret is not the one whose hash was published before it")
                    if faces_of(draw.secret, chain.code, number, draw.interaction, len(roll.faces)) != roll.faces:
                        raise _bad(number, "its faces are not those that its secret gives")
                number += 1
            promised = draw.next_hash
        if promised != chain.last_hash:
            raise _bad(number, "it is missing from the end of its chain")
    if number - 1 != export.roll_count:
        raise _bad(min(number, export.roll_count + 1), f"the game had {plural(export.roll_count, 'roll')}")
    if table_dice:
        return [f"{plural(number - 1, 'roll')} in order. They are table dice, typed by the players, and prove nothing."]
    report = [f"{plural(number - 1 - sealed, 'roll')} checked: each follows from a secret promised before it."]
    if sealed:
        report.append(f"{plural(sealed, 'secret roll')} cannot be checked until the game ends.")
    if len(export.chains) > 1:
        report.append("The chain began again after a restore from a backup; rolls made after that backup are not here.")
    if export.chains:
        first, last = export.chains[0].first_hash, export.chains[-1].last_hash
        report.append(f"Compare with the channel: the first hash is {first[:64]}, and the last {last[:64]}.")
    return report


def _bad(number: int, why: str) -> Refused:
    return Refused(f"Roll {number} is bad: {why}.")
