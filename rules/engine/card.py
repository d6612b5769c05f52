"""What a scenario card says of the forces: their groups, where they set up or enter, and where they may leave."""

from msgspec import Struct

from rules.board.layout import Hex
from rules.core.sides import Side
from rules.units.serial import Serial

Area = frozenset[Hex]
NOWHERE: Area = frozenset()


class Group(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Counters that set up in one area (A2.9), or enter together (A2.5)."""

    name: str
    side: Side
    listed: str  # These are the counters as the card lists them.
    where: str  # This is the area, in words.
    elr: int | None = None
    setup: Area = NOWHERE
    boards: tuple[str, ...] = ()  # The group may set up on these boards.
    order: int = 0  # The group sets up in this step.
    hip: float = 0  # This many squads' worth of MMC may set up hidden.
    hip_vehicles: int = 0
    size: int = 0  # The card gives the group this many counters, and this many of them are "?".
    dummies: int = 0
    turn: int = 0  # A group that sets up has no turn.
    enter: Area = NOWHERE
    one_hex: bool = False
    later: Area = NOWHERE  # The group need not come in its turn, and may enter here in any later one.


class Delay(Struct, frozen=True, forbid_unknown_fields=True):
    """What becomes of a unit whose entry is blocked (A2.5)."""

    turn: int  # The unit is now due in this turn.
    wider: int  # It may enter this many hexes from where it should have.


class Card(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    groups: dict[str, Group] = {}
    areas: dict[str, Area] = {}
    exits: dict[Side, Area] = {}
    friendly_edges: dict[Side, Area] = {}  # The card names these (A20.53).
    defender: Side | None = None  # This side is the Scenario Defender.
    first_by_roll: bool = False

    ready: dict[Side, int] = {}  # Each side has finished its set-up as far as this step.
    deployed: dict[str, int] = {}  # A side has Deployed this many squads freely. The key is the side and the turn.
    entered_by: dict[str, Hex] = {}  # The rest of each group must follow its first unit through this hex.
    delays: dict[Serial, Delay] = {}
    earlier: frozenset[str] = frozenset()  # The game was taken up after these groups had come on.

    @property
    def yet_to_set_up(self) -> list[Group]:
        """The groups whose step of set-up is not finished, in their order."""
        waiting = (group for group in self.groups.values() if group.order > self.ready.get(group.side, 0))
        return sorted(waiting, key=lambda group: group.order)

    @property
    def setting_up(self) -> list[Group]:
        """The groups of the present step of set-up."""
        waiting = self.yet_to_set_up
        return [group for group in waiting if group.order == waiting[0].order]


NO_CARD = Card()
