"""How old an interaction is, by Discord's own time. The host's clock may be wrong."""

import time
from contextlib import suppress
from email.utils import parsedate_to_datetime

import aiohttp


class DiscordClock:
    def __init__(self) -> None:
        self._offset = time.time() - time.monotonic()  # This stands until Discord has told the time.
        self._told = False

    def age(self, sent_at: float) -> float:
        """The seconds since then. Nothing comes from the future, so anything that seems to corrects the clock."""
        now = time.monotonic()
        self._offset = max(self._offset, sent_at - now)
        return now + self._offset - sent_at

    def was_fresh(self, sent_at: float, arrived: float) -> None:
        """Discord has accepted an answer to something that seemed too old, so the clock was ahead."""
        self._offset = sent_at - arrived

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
