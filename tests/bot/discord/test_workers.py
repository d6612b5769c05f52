"""Slow work keeps to its own bounded queues."""

import asyncio
import threading
import time

import pytest

from bot.discord.workers import AT_ONCE, LARGE_GAME, QUICK, ROOM, Crowded, Workers
from tests.support.fake_discord.process import until


@pytest.fixture
def workers():
    workers = Workers()
    yield workers
    workers.close()


def work_for(seconds):
    end = time.thread_time() + seconds
    while time.thread_time() < end:
        pass


async def test_a_full_queue_of_files_refuses_the_next_and_holds_up_no_command(workers):
    release, begun = threading.Event(), []

    def slow():
        begun.append(True)
        release.wait(20)

    jobs = [workers.run_on_a_file(slow) for _ in range(ROOM + 1)]
    try:
        await until(lambda: any(job.done() for job in jobs) and len(begun) == AT_ONCE)
        assert await asyncio.wait_for(workers.run(str, 7), 5) == "7"
        assert len(begun) == AT_ONCE
    finally:
        release.set()
    outcomes = await asyncio.gather(*jobs, return_exceptions=True)
    assert (sum(isinstance(each, Crowded) for each in outcomes), len(begun)) == (1, ROOM)


async def test_a_short_command_passes_the_long_ones_which_run_two_at_a_time(workers):
    stop, running, most, slow = threading.Event(), set(), [], set()

    def long(number):
        workers.give_way(10)
        work_for(4 * QUICK)
        slow.add(number)
        while not stop.is_set():
            workers.give_way(10)
            running.add(number)
            most.append(len(running))
            work_for(0.001)
            running.remove(number)

    def short():
        for _ in range(4):
            workers.give_way(10)
            work_for(QUICK / 2)
        return "done"

    jobs = [workers.run(long, number) for number in range(6)]
    try:
        await until(lambda: len(slow) == len(jobs) and most, 20)
        assert await asyncio.wait_for(workers.run(short), 20) == "done"
    finally:
        stop.set()
    await asyncio.gather(*jobs)
    assert max(most) <= AT_ONCE


async def test_single_orders_queue_only_in_a_large_game(workers):
    release, begun = threading.Event(), []

    def order(counters):
        workers.give_way(counters)
        begun.append(counters)
        release.wait(20)

    jobs = [workers.run(order, counters) for counters in (LARGE_GAME + 1, LARGE_GAME) for _ in range(5)]
    try:
        await until(lambda: len(begun) >= 5 + AT_ONCE)
        assert (begun.count(LARGE_GAME), len(begun)) == (5, 5 + AT_ONCE)
    finally:
        release.set()
    await asyncio.gather(*jobs)
