"""The threads in which commands run. Slow work takes turns in queues of its own, so quick work never waits for it."""

import asyncio
import threading
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

T = TypeVar("T")
QUICK = 0.02  # A command is slow once it has had this many seconds of the processor.
LARGE_GAME = 300  # With more counters than this, even a single order may be slow.
FEW = 8  # With more jobs than this under way, one with several orders queues before it has proved slow.
QUICK_THREADS = 32
AT_ONCE, ROOM = 2, 64  # A queue runs this many jobs at a time, and holds this many in all.


class Crowded(BaseException):
    """A queue is full or closed. No command may catch this error, so that its draft is dropped whole."""


class SlowQueue:
    """Threads wait here for a turn, and the one with the lowest rank gets the next."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._waiting: dict[int, float] = {}  # These are the ranks, by thread.
        self._running: set[int] = set()
        self._closed = False

    def wait_for_a_turn(self, rank: float) -> None:
        """Waits until this thread has a turn. A thread that has a turn gives it up first."""
        thread = threading.get_ident()
        with self._changed:
            self._running.discard(thread)
            if len(self._waiting) + len(self._running) >= ROOM:
                raise Crowded
            self._waiting[thread] = rank
            if not self._is_next(thread):
                self._changed.notify_all()
            self._changed.wait_for(lambda: self._closed or self._is_next(thread))
            if self._closed:
                raise Crowded
            del self._waiting[thread]
            self._running.add(thread)
            if len(self._running) < AT_ONCE:
                self._changed.notify_all()

    def leave(self) -> None:
        thread = threading.get_ident()
        with self._changed:
            if thread in self._running or thread in self._waiting:
                self._running.discard(thread)
                self._waiting.pop(thread, None)
                self._changed.notify_all()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def _is_next(self, thread: int) -> bool:
        return len(self._running) < AT_ONCE and thread == min(self._waiting, key=self._waiting.__getitem__)


class Workers:
    def __init__(self) -> None:
        self._commands, self._files = SlowQueue(), SlowQueue()
        self._threads = ThreadPoolExecutor(QUICK_THREADS + 2 * ROOM, "desk")
        self._job = threading.local()
        self._under_way: set[int] = set()  # These threads have a job.

    def run(self, function: Callable[..., T], *arguments: Any) -> Awaitable[T]:
        """Starts the job at once. It raises Crowded if the job turns out slow, and its queue is full."""
        return asyncio.get_running_loop().run_in_executor(self._threads, self._run, function, arguments)

    def run_on_a_file(self, function: Callable[..., T], *arguments: Any) -> Awaitable[T]:
        """Runs a job that reads or makes a file.

        Reading or making a file is slow and cannot pause, so such jobs queue apart, in the order of arrival.
        """

        def in_turn() -> T:
            self._files.wait_for_a_turn(time.monotonic())
            return function(*arguments)

        return self.run(in_turn)

    def give_way(self, counters: int) -> None:
        """Lets quicker jobs go first.

        A job calls this before each order, with the size of its game. The slow job with least time goes first.
        """
        used = time.thread_time() - self._job.began
        self._job.orders += 1
        if counters > LARGE_GAME or (self._job.orders > 1 and (used > QUICK or len(self._under_way) > FEW)):
            self._files.leave()
            self._commands.wait_for_a_turn(used)

    def close(self) -> None:
        self._commands.close()
        self._files.close()
        self._threads.shutdown(cancel_futures=True)

    def _run(self, function: Callable[..., T], arguments: tuple[Any, ...]) -> T:
        self._job.began, self._job.orders = time.thread_time(), 0
        self._under_way.add(threading.get_ident())
        try:
            return function(*arguments)
        finally:
            self._under_way.remove(threading.get_ident())
            self._commands.leave()
            self._files.leave()
