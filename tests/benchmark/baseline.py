"""A bare discord.py bot: /reply only replies, and /commit first commits one row, as durably as Scrounger does."""

import os
import sqlite3
import sys

import discord


def main():
    db = sqlite3.connect(sys.argv[1], isolation_level=None)
    db.executescript(
        "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE rows (id INTEGER PRIMARY KEY, text)"
    )
    client = discord.Client(intents=discord.Intents(guilds=True))
    tree = discord.app_commands.CommandTree(client)

    @tree.command(description="Reply")
    async def reply(interaction: discord.Interaction, text: str):
        await interaction.response.send_message(text)

    @tree.command(description="Commit, and reply")
    async def commit(interaction: discord.Interaction, text: str):
        db.execute("INSERT INTO rows VALUES (?, ?)", (interaction.id, text))
        await interaction.response.send_message(text)

    client.setup_hook = tree.sync
    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
