"""The Discord client: logging in, syncing commands, and shutting down."""

import asyncio
import gc
import logging
import signal
import sys
from contextlib import suppress
from pathlib import Path

import aiohttp
import discord
from discord import app_commands

from bot.discord.delivery import FAILURES, Delivery, describe
from bot.discord.host import Host
from bot.discord.tree import essence, slash_commands
from bot.service.desk import log_failure
from bot.service.reply import Reply
from rules.core.refusal import Refused

log = logging.getLogger("scrounger")
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)
OVERDUE_EVERY = 20  # seconds


class Scrounger(discord.AutoShardedClient):
    def __init__(self, host: Host) -> None:
        intents, mentions = discord.Intents(guilds=True), discord.AllowedMentions.none()
        super().__init__(intents=intents, allowed_mentions=mentions, max_messages=None)
        self.host = host
        self.tree = app_commands.CommandTree(self)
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
        gc.freeze()  # what start-up made is never garbage, so spare the collector the search
        self._overdue = asyncio.create_task(self._keep_posting())

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            await self.host.press(interaction)

    async def _on_command_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
        """Mostly a command from before an upgrade, which the player's Discord still shows."""
        log_failure(error.__cause__ or error)
        if not interaction.response.is_done():
            text = "I could not follow that command. Reload Discord, and check /log before you try again."
            await Delivery(interaction).deliver(Reply.private(text, ok=False), [])

    async def _keep_posting(self) -> None:
        while True:
            await self.host.post_overdue(self)
            await asyncio.sleep(OVERDUE_EVERY)


def serve(token: str, db: Path) -> None:
    """Runs until SIGINT or SIGTERM. Raises Refused, with one line for the host, if it cannot."""
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    log.setLevel(logging.INFO)
    logging.getLogger("discord.client").addFilter(lambda record: "voice" not in str(record.msg))
    sys.setswitchinterval(0.001)  # so that a thread busy with a file soon gives way to other channels
    host = Host(db)
    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(_run(host, token))
    except (discord.LoginFailure, ValueError):  # the latter for a token that no header can hold
        raise Refused("Discord rejected the token. Check DISCORD_TOKEN, or reset it in the developer portal.") from None
    except (aiohttp.ClientError, OSError):
        raise Refused("I cannot reach Discord. Check this machine's network connection.") from None
    except (*FAILURES, discord.DiscordException) as failure:
        raise Refused(f"Discord would not let me start ({describe(failure)}). Try again later.") from None
    finally:
        host.close()
    log.info("Stopped.")


async def _run(host: Host, token: str) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # Windows has only KeyboardInterrupt
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with Scrounger(host) as client:
        running, stopping = asyncio.create_task(client.start(token)), asyncio.create_task(stop.wait())
        await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
        if running.done():
            running.result()
        await host.finish()
