"""A bare discord.py bot: /reply only replies, and /commit first commits one row, as durably as Scrounger does.

/floor also commits in a thread and sends five buttons. No bot with those two things can cost less, whatever its rules.
"""

import asyncio
import os
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import discord


class FiveButtons(discord.ui.View):
    def __init__(self):
        super().__init__(timeout=None)
        self.stop()

    def to_components(self):
        buttons = [{"type": 2, "style": 1, "label": f"button {n}", "custom_id": f"0:0:button {n}"} for n in range(5)]
        return [{"type": 1, "components": buttons}]


def main():
    db = sqlite3.connect(sys.argv[1], isolation_level=None, check_same_thread=False)
    db.executescript(
        "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE rows (id INTEGER PRIMARY KEY, text)"
    )
    client = discord.Client(intents=discord.Intents(guilds=True))
    thread = ThreadPoolExecutor(1)
    tree = discord.app_commands.CommandTree(client)

    @tree.command(description="Reply")
    async def reply(interaction: discord.Interaction, text: str):
        await interaction.response.send_message(text)

    @tree.command(description="Commit, and reply")
    async def commit(interaction: discord.Interaction, text: str):
        db.execute("INSERT INTO rows VALUES (?, ?)", (interaction.id, text))
        await interaction.response.send_message(text)

    @tree.command(description="Commit in a thread, and reply with buttons")
    async def floor(interaction: discord.Interaction, text: str):
        insert = partial(db.execute, "INSERT INTO rows VALUES (?, ?)", (interaction.id, text))
        await asyncio.get_running_loop().run_in_executor(thread, insert)
        await interaction.response.send_message(text, view=FiveButtons())

    client.setup_hook = tree.sync
    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
