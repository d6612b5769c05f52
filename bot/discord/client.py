"""The Discord client: logging in, syncing commands, and shutting down."""

import asyncio
import ctypes
import gc
import logging
import platform
import re
import signal
import ssl
import sys
from contextlib import suppress
from pathlib import Path

import aiohttp
import discord
from discord import app_commands

from bot.discord.delivery import Delivery
from bot.discord.host import Host
from bot.discord.messages import FAILURES, describe
from bot.discord.tree import essence, slash_commands
from bot.service.failures import log, log_failure
from bot.service.reply import Reply
from rules.core.refusal import Refused

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)
_PRIVATE = re.compile(r"[0-9]{15,20}|https?://\S+")  # These are ids, and URLs that can hold a token.

M_MMAP_THRESHOLD = -3  # This is from glibc's malloc.h.


class Scrounger(discord.AutoShardedClient):
    def __init__(self, host: Host) -> None:
        intents, mentions = discord.Intents(guilds=True, dm_messages=True), discord.AllowedMentions.none()
        super().__init__(intents=intents, allowed_mentions=mentions, max_messages=None, http_trace=host.clock.trace())
        self.host = host
        self.tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=False),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
        )
        self.tree.error(self._on_command_error)
        for command in slash_commands(host.command, host.complete):
            self.tree.add_command(command)

    async def setup_hook(self) -> None:
        application = self.application_id or 0
        log.info("Invite link: %s", discord.utils.oauth_url(application, permissions=PERMISSIONS))
        ours = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        if essence(await self.http.get_global_commands(application)) == essence(ours):
            log.info("The slash commands are up to date.")
        else:
            log.info("Synced %d slash commands.", len(await self.tree.sync()))
        gc.freeze()  # What start-up made is never garbage, so the collector need not search it.
        self._posting = asyncio.create_task(self.host.postman.run(self))
        self._reminding = asyncio.create_task(self.host.remind())

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            await self.host.press(interaction)

    async def on_message(self, message: discord.Message) -> None:
        """The bot asks Discord for no server's messages, so only those of its own DMs come here."""
        typed = message.type in (discord.MessageType.default, discord.MessageType.reply)
        if typed and isinstance(message.channel, discord.DMChannel) and not message.author.bot:
            await self.host.message(self, message)

    async def _on_command_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
        """Answers a command that cannot be run.

        That is mostly one from before an upgrade, which the player's Discord still shows.
        """
        log_failure(error.__cause__ or error)
        if not interaction.response.is_done():
            text = "I could not follow that command. Reload Discord, and check /log before you try again."
            await Delivery(interaction, self.host.postman).deliver(Reply.private(text, ok=False))


def _fit_for_the_log(record: logging.LogRecord) -> bool:
    """Takes users' ids and tokens out of what the libraries log, tracebacks and all."""
    if record.name != log.name:
        cause = f" ({record.exc_info[0].__name__})" if record.exc_info and record.exc_info[0] else ""
        record.msg, record.args = _PRIVATE.sub("…", record.getMessage()) + cause, None
        record.exc_info = record.exc_text = None
    return "voice" not in str(record.msg)  # discord.py warns of the libraries that it lacks for that.


def serve(token: str, db: Path) -> None:
    """Runs until SIGINT or SIGTERM. Raises Refused, with one line for the host, if it cannot."""
    if not (token.isascii() and token.isprintable()):
        raise Refused("DISCORD_TOKEN holds characters that no token has. Copy it again from the developer portal.")
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    log.setLevel(logging.INFO)
    for handler in logging.root.handlers:
        handler.addFilter(_fit_for_the_log)
    sys.setswitchinterval(0.001)  # A thread that is busy for one channel soon gives way to the others.
    _give_large_blocks_back()
    host = Host(db)
    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(_run(host, token))
    except (aiohttp.ClientSSLError, ssl.SSLError):
        cure = "Check this machine's root certificates, its clock and any proxy."
        raise Refused(f"I cannot verify Discord's TLS certificate. {cure}") from None
    except discord.LoginFailure:
        raise Refused("Discord rejected the token. Check DISCORD_TOKEN, or reset it in the developer portal.") from None
    except app_commands.CommandSyncFailure as failure:  # Its text holds only our commands and Discord's objections.
        raise Refused(f"Discord rejected my slash commands. {' '.join(str(failure).split())}") from None
    except (aiohttp.ClientError, OSError):
        raise Refused("I cannot reach Discord. Check this machine's network connection.") from None
    except (*FAILURES, discord.DiscordException) as failure:
        raise Refused(f"Discord would not let me start ({describe(failure)}). Try again later.") from None
    finally:
        host.close()
    log.info("Stopped.")


def _give_large_blocks_back() -> None:
    """Has glibc give large blocks of memory back.

    By itself, glibc keeps the memory of the largest map that each thread has ever drawn.
    """
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_MMAP_THRESHOLD, 256 << 10)


async def _run(host: Host, token: str) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # Windows has only KeyboardInterrupt.
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with Scrounger(host) as client:
        running, stopping = asyncio.create_task(client.start(token)), asyncio.create_task(stop.wait())
        await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
        if running.done():
            running.result()
        await host.finish()
