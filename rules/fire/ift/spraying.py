"""Who may use Spraying Fire, and at which Locations (A7.34, A9.5, A9.51, A9.52)."""

from collections.abc import Iterator, Sequence

from rules.board.buildings import level_of
from rules.board.location import Location
from rules.core.refusal import Refusal, forbidden, impossible
from rules.fire.ift.fire_groups import Member, strength_of
from rules.fire.line.line_of_fire import LineOfFire

SQUADS_RANGE = 3  # A7.34


def not_side_by_side(line: LineOfFire, second: Location) -> Iterator[Refusal]:
    """Refuses two Locations that share no hexside or ceiling, unless they are a pillbox and the rest of its hex."""
    game, first = line.game, line.location
    if first.hex == second.hex and first.pillbox != second.pillbox:  # A8.22
        return
    upstairs = first.floor or second.floor
    rise = abs(level_of(game.ground, first) - level_of(game.ground, second)) if upstairs else 0
    if not (rise == 1 if first.hex == second.hex else game.map.adjacent(first.hex, second.hex) and not rise):
        places = "Locations that share a hexside or a ceiling" if upstairs else "hexes that share a hexside"
        yield impossible(f"Spraying Fire is at two {places}, unlike {first} and {second}.", "A9.5")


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
