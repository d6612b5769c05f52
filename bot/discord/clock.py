"""How old an interaction is, by Discord's own time. The host's clock may be wrong."""

import math
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime

import aiohttp

SLACK = 2  # The Date of an answer may be this many seconds behind.


class DiscordClock:
    def __init__(self) -> None:
        self._offset = time.time() - time.monotonic()  # This stands until Discord has told the time.
        self._told = self._in_doubt = False
        self._wall = self._offset

    def now(self) -> float:
        return time.monotonic() + self._offset

    def age(self, sent_at: float) -> float:
        """The seconds since `sent_at`.

        After the host has slept the clock cannot tell, and gives infinity until it is set again.
        """
        now, wall = time.monotonic(), time.time() - time.monotonic()
        age = now + self._offset - sent_at
        self._in_doubt |= age < -SLACK or abs(wall - self._wall) > SLACK
        self._wall = wall
        self._offset -= min(age, 0)  # Nothing comes from the future.
        return math.inf if self._in_doubt else max(age, 0)

    def was_fresh(self, sent_at: float, arrived: float) -> None:
        """Corrects the clock, once Discord has accepted an answer to something that seemed too old."""
        self._offset, self._in_doubt = sent_at - arrived, False

    def trace(self) -> aiohttp.TraceConfig:
        """Sets the clock from the Date of Discord's first answer, which comes before any interaction."""

        async def read_date(session: object, context: object, ended: aiohttp.TraceRequestEndParams) -> None:
            if not self._told:
                with suppress(KeyError, ValueError):
                    self._offset = parsedate_to_datetime(ended.response.headers["Date"]).timestamp() - time.monotonic()
                    self._told = True

        config = aiohttp.TraceConfig()
        config.on_request_end.append(read_date)
        return config
