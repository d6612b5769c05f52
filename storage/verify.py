"""Checking every roll in an export against its proof."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.core.dice import MAX_DICE
from rules.core.refusal import Refused
from rules.core.text import plural
from storage.dice_chain import UNDISCLOSED, SealedRoll, faces_of, hash_of, next_seal, small_print, start_chain
from storage.export import FIRST_SEALED, Export, ExportedDraw


class Verified(NamedTuple):
    draw: ExportedDraw
    seal: str

    def __str__(self) -> str:
        return small_print(self.draw.rolls[0].number, self.draw.rolls[-1].number, self.seal)


def verify(export: Export, roll: int | None = None) -> list[str]:
    """Says what was checked, with the seal after that roll or the last; or raises Refused at the first bad roll."""
    checked = list(_checked_draws(export))
    if roll is not None and not 0 < roll <= export.roll_count:
        raise Refused(f"There is no roll {roll}: the game had {plural(export.roll_count, 'roll')}.")
    report = list(_findings(export, [each.draw for each in checked]))
    if export.version < FIRST_SEALED and not export.position.table_dice:
        report.append(
            "This export is of version 1, which has no seals. It is consistent with itself, but rolls may have been "
            "changed or dropped. To trust one, compare its secret with the small print of its own message."
        )
    elif checked and export.version >= FIRST_SEALED:
        wanted = next(each for each in checked if each.draw.rolls[-1].number >= (roll or export.roll_count))
        if interaction := wanted.draw.interaction:  # A `do` shows one seal for all its commands.
            wanted = [each for each in checked if each.draw.interaction == interaction][-1]
        if not export.position.table_dice:
            report.append(
                "The log's own words are not checked. The rolls are true up to this seal, if a reply shows it:"
            )
        report.append(str(wanted))
    return report


def _findings(export: Export, draws: list[ExportedDraw]) -> Iterator[str]:
    rolls = [roll for draw in draws for roll in draw.rolls]
    if export.position.table_dice:
        yield f"{plural(len(rolls), 'roll')} in order. They are table dice, typed by the players, and prove nothing."
        return
    withheld, typed = sum(_withheld(roll) for roll in rolls), sum(roll.typed for roll in rolls)
    yield f"{plural(len(rolls) - withheld - typed, 'roll')} checked: each follows from a secret promised before it."
    if typed:
        yield f"The faces of {plural(typed, 'roll')} were typed in a ruling, and prove nothing."
    if withheld:
        yield f"{plural(withheld, 'secret roll')} cannot be checked until the game's secrets are opened."
    if len(export.chains) > 1:
        yield "The chain began again after a restore from a backup; rolls made after that backup are not here."
    if export.version >= FIRST_SEALED and (early := sum(len(draw.rolls) for draw in draws if draw.unshown)):
        yield f"The first {plural(early, 'roll')} came before replies showed seals, and are pinned only by later ones."


def _checked_draws(export: Export) -> Iterator[Verified]:
    number, seal = 1, ""
    for chain in export.chains:
        promised = chain.first_hash
        if chain.code or promised or not export.position.table_dice:
            seal = start_chain(seal, chain.code, promised).seal
        for draw in chain.draws:
            if not draw.rolls:
                raise _bad(number, "it is missing")
            for roll in draw.rolls:
                _check_form(export, roll, number)
                if _withheld(roll) and draw.secret:
                    raise _bad(number, "it is withheld as a secret roll, which it cannot be")
                if not _withheld(roll) and (promised or not export.position.table_dice):
                    _check_faces(roll, draw, chain.code, promised)
                number += 1
            seal, promised = next_seal(seal, draw.rolls, draw.interaction, draw.next_hash), draw.next_hash
            if export.version >= FIRST_SEALED and draw.seal != seal:
                raise _bad(draw.rolls[0].number, "its seal does not follow from the rolls up to it")
            yield Verified(draw, seal)
        if promised != chain.last_hash:
            raise _bad(number, "it is missing from the end of its chain")
    if number - 1 != export.roll_count:
        raise _bad(min(number, export.roll_count + 1), f"the game had {plural(export.roll_count, 'roll')}")


def _withheld(roll: SealedRoll) -> bool:
    return roll.secret and not roll.salt


def _check_form(export: Export, roll: SealedRoll, number: int) -> None:
    if roll.number != number:
        raise _bad(number, f"it is missing or out of order; roll {roll.number} stands in its place")
    if roll.veil or _withheld(roll):
        shows_more = (
            roll.salt or roll.side or roll.purpose != UNDISCLOSED or (roll.secret and (roll.faces or roll.typed))
        )
        if export.whole or export.position.opened or shows_more or not roll.veil:
            raise _bad(number, "it is withheld as a secret, which it cannot be")
    if not _withheld(roll) and not (0 < len(roll.faces) <= MAX_DICE and all(1 <= face <= 6 for face in roll.faces)):
        raise _bad(number, "those are not faces of dice")


def _check_faces(roll: SealedRoll, draw: ExportedDraw, code: str, promised: str) -> None:
    if hash_of(draw.secret) != promised:
        raise _bad(roll.number, "its secret is not the one whose hash was published before it")
    if not roll.typed and faces_of(draw.secret, code, roll.number, draw.interaction, len(roll.faces)) != roll.faces:
        raise _bad(roll.number, "its faces are not those that its secret gives")


def _bad(number: int, why: str) -> Refused:
    return Refused(f"Roll {number} is bad: {why}.")
