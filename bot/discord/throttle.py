"""The limit on how fast one user may give commands."""

from collections import OrderedDict, deque

PER_MINUTE = 120


class Throttle:
    def __init__(self) -> None:
        self._recent: OrderedDict[int, deque[float]] = OrderedDict()  # The user idle longest comes first.

    def admits(self, user: int, now: float) -> bool:
        while self._recent and next(iter(self._recent.values()))[-1] <= now - 60:
            self._recent.popitem(last=False)
        times = self._recent.setdefault(user, deque(maxlen=PER_MINUTE))
        if len(times) == PER_MINUTE and times[0] > now - 60:
            return False
        times.append(now)
        self._recent.move_to_end(user)
        return True
