"""Who may use Spraying Fire, and at which hexes (A7.34, A9.5, A9.51, A9.52)."""

from collections.abc import Iterator, Sequence

from rules.board.layout import Hex
from rules.core.refusal import Refusal, forbidden, impossible, not_built
from rules.core.text import code
from rules.fire.ift.fire_groups import Member, strength_of
from rules.fire.line.line_of_fire import LineOfFire

SQUADS_RANGE = 3  # A7.34


def not_side_by_side(line: LineOfFire, second: Hex) -> Iterator[Refusal]:
    if line.location.floor:
        instead = f"{code('aim')} at each Location, halve its FP, and resolve both with {code('ift')}, on one DR."
        yield not_built("Spraying Fire at an upper floor", instead, "A9.5")
    elif not line.game.map.adjacent(line.hex, second):
        yield impossible(f"Spraying Fire is at two hexes that share a hexside, unlike {line.hex} and {second}.", "A9.5")


def cannot_spray(members: Sequence[Member]) -> Iterator[Refusal]:
    """Refuses each member that is neither a MG nor a squad with an underlined range that is near enough."""
    for member in members:
        counter, line = member.counter, member.line
        if member.is_a_mg:
            continue
        if member.firearm or not strength_of(member.game, member.user).spraying_fire:
            yield forbidden(
                f"{counter} has no Spraying Fire, and every member of the group needs it.", "A7.34", "A9.52"
            )
        elif line.range > SQUADS_RANGE:
            text = f"{counter} sprays no farther than {SQUADS_RANGE} hexes, and {line.hex} is at {line.range}."
            yield forbidden(text, "A7.34")
