"""Logging a bug without logging anyone's secrets."""

import logging
import traceback

log = logging.getLogger("scrounger")
WENT_WRONG = "Something went wrong on my side, and nothing was changed. Tell the host."


def log_failure(error: BaseException) -> None:
    """Logs where it happened, but not its message, which could hold a hidden counter, a secret or a token."""
    where = "".join(traceback.format_tb(error.__traceback__))
    log.error("Unexpected %s\n%s", type(error).__name__, where.rstrip())
