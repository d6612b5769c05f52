"""What is kept of requests for consent, and of how long a game has waited for each side."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from rules.core.sides import Seats


class Request(Struct, frozen=True, forbid_unknown_fields=True):
    """A command that waits for someone's consent."""

    number: int
    command: str
    user: str
    seats: Seats  # These are the asker's.
    awaiting: Seats  # Any of these can answer.
    agreed: Seats
    version: int | None  # It lapses when the game moves on from this.
    text: str


class Consent(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    asked: int = 0  # This is the number of the last request.
    requests: tuple[Request, ...] = ()
    put_to: dict[str, tuple[int, ...]] = {}  # These are the requests put to each seat since it last answered or acted.
    waiting_since: dict[str, int] = {}  # The game has waited for each of these sides since that Unix time.

    def with_request(self, request: Request) -> "Consent":
        """Adds a request, or replaces the one with its number."""
        put_to = dict(self.put_to)
        for seat in request.awaiting:
            put_to[seat] = tuple(dict.fromkeys((*put_to.get(seat, ()), request.number)))[-2:]  # Two are too many.
        others = self.without(lambda other: other.number == request.number).requests
        return replace(self, asked=max(self.asked, request.number), requests=(*others, request), put_to=put_to)

    def without(self, unwanted: Callable[[Request], object]) -> "Consent":
        return replace(self, requests=tuple(request for request in self.requests if not unwanted(request)))

    def heard_from(self, seats: Seats) -> "Consent":
        """These seats have answered or acted."""
        return replace(self, put_to={seat: numbers for seat, numbers in self.put_to.items() if seat not in seats})
