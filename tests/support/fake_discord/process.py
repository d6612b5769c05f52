"""Running a bot as a child process, pointed at the stand-in."""

import asyncio
import contextlib
import os
import signal
import sys
import time
from pathlib import Path

TOKEN = "offline-fake-token"


class BotProcess:
    def __init__(self, process):
        self.process, self.output, self.startup = process, [], None

    async def drain(self):
        async for line in self.process.stdout:
            self.output.append(line.decode(errors="replace"))

    def rss_mib(self):  # Linux only
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split("VmRSS:")[1].split()[0]) / 1024


async def until(condition, timeout=5.0):
    async with asyncio.timeout(timeout):
        while not condition():
            await asyncio.sleep(0.002)


@contextlib.asynccontextmanager
async def run_bot(fake, entry, *args, env=None, cwd=None, python=sys.executable, token_var="DISCORD_TOKEN"):
    """Start the bot with a bare environment (no real token or proxy); yield once READY is sent."""
    fake.ready, fake.launches = False, fake.launches + 1
    test = os.environ.get("PYTEST_CURRENT_TEST", "").rpartition("::")[2]
    dice = {"DICE_SEED": f"{test} {fake.launches}"} if test else {}  # A test has the same dice on every run.
    search_path = {name: os.environ[name] for name in ("PYTHONPATH",) if name in os.environ}
    started = time.perf_counter()
    process = await asyncio.create_subprocess_exec(
        python,
        "-P",
        str(Path(__file__).with_name("launch.py")),
        str(fake.port),
        entry,
        *args,
        cwd=cwd,
        env={"PATH": os.defpath, "PYTHONUNBUFFERED": "1", **search_path, **dice, **(env or {}), token_var: TOKEN},
        stdin=asyncio.subprocess.DEVNULL,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    bot = BotProcess(process)
    drain = asyncio.create_task(bot.drain())
    try:
        await until(lambda: fake.ready or drain.done(), 20)
        if not fake.ready:
            raise RuntimeError(f"bot exited before READY {fake.sync_problems}:\n" + "".join(bot.output))
        bot.startup = time.perf_counter() - started
        yield bot
    finally:
        with contextlib.suppress(ProcessLookupError):
            process.send_signal(signal.SIGINT)
        try:
            await asyncio.wait_for(process.wait(), 5)
        except TimeoutError:
            process.kill()
            await process.wait()
        await drain
    refused = [line for line in bot.output if "WIRE-GUARD" in line]
    assert not refused and not fake.unhandled, (refused, fake.unhandled)
