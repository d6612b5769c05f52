"""Work on ammunition that takes several turns: Replenishing, transferring and offloading (E10.3, E10.4)."""

from typing import Literal

from msgspec import Struct

from rules.units.serial import Serial

Job = Literal["replenish", "transfer", "offload"]
RULE_OF: dict[Job, str] = {"replenish": "E10.3", "transfer": "E10.4", "offload": "E10.4"}


class Work(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A running clock (E10.3, E10.4)."""

    job: Job
    supply: Serial
    vehicle: Serial | None = None  # This vehicle receives the ammunition. Offloading has none.
    # These Player Turns count towards the Game Turn in progress. The count is -1 until the next RPh.
    player_turns: int = 0

    @property
    def parties(self) -> tuple[Serial, ...]:
        return (self.supply, self.vehicle) if self.vehicle else (self.supply,)
