"""What is kept of requests for consent, and of how long a game has waited for each side."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from rules.core.sides import Seats

MOST_REMINDERS = 3


class Request(Struct, frozen=True, forbid_unknown_fields=True):
    """A command that waits for someone's consent."""

    number: int
    command: str
    user: str
    seats: Seats  # These seats are the asker's.
    awaiting: Seats  # Any of these can answer.
    agreed: Seats
    version: int | None  # The request lapses when the game moves on from this version.
    text: str


class Consent(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    asked: int = 0  # This is the number of the last request.
    requests: tuple[Request, ...] = ()
    put_to: dict[str, tuple[int, ...]] = {}  # These are the requests put to each seat since it last answered or acted.
    waiting_since: dict[str, int] = {}  # The game has waited for each of these sides since that Unix time.
    remind_after: int = 2 * 24 * 3600  # The interval is in seconds, and 0 for never.
    reminders: int = 0  # This many reminders have been given in the present wait, the last at that Unix time.
    reminded_at: int = 0

    def with_request(self, request: Request) -> "Consent":
        """Adds a request, or replaces the one with its number."""
        put_to = dict(self.put_to)
        for seat in request.awaiting:
            put_to[seat] = tuple(dict.fromkeys((*put_to.get(seat, ()), request.number)))[-2:]  # Two are too many.
        others = self.without(lambda other: other.number == request.number).requests
        return replace(self, asked=max(self.asked, request.number), requests=(*others, request), put_to=put_to)

    def waiting(self, since: dict[str, int]) -> "Consent":
        """The record with these waits. A new wait has had no reminders."""
        return self if since == self.waiting_since else replace(self, waiting_since=since, reminders=0, reminded_at=0)

    def without(self, unwanted: Callable[[Request], object]) -> "Consent":
        return replace(self, requests=tuple(request for request in self.requests if not unwanted(request)))

    def heard_from(self, seats: Seats) -> "Consent":
        """The record once these seats have answered or acted."""
        return replace(self, put_to={seat: numbers for seat, numbers in self.put_to.items() if seat not in seats})
