"""The `scrounger` program."""

import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TextIO

import click
from dotenv import dotenv_values
from platformdirs import user_data_path

from bot.service.desk import Desk
from bot.terminal.script import Terminal
from rules.core.refusal import Refused
from rules.core.text import plain, plural
from storage.backup import back_up
from storage.export import read_export
from storage.readers.any_file import bytes_at
from storage.readers.vehicles.adoption import adopt
from storage.readers.vehicles.catalogue_csv import read_vehicles
from storage.schema import StorageFault
from storage.verify import verify as verify_export

FILE = click.Path(dir_okay=False, path_type=Path)
database = click.option(
    "--db",
    type=FILE,
    envvar="SCROUNGER_DB",
    default=lambda: user_data_path("scrounger", appauthor=False) / "games.db",
    help="The database. By default games.db in your data folder, or $SCROUNGER_DB.",
)


@contextmanager
def plain_errors() -> Iterator[None]:
    """One clear line and exit status 1, in place of a traceback."""
    try:
        yield
    except (Refused, StorageFault) as error:
        raise click.ClickException(plain(str(error))) from None


@click.group()
@click.version_option(package_name="scrounger")
def main() -> None:
    """An unofficial referee for Advanced Squad Leader's wrecks (D10) and Ammo Vehicles (E10)."""


@main.command()
@database
def run(db: Path) -> None:
    """Run the Discord bot. It reads DISCORD_TOKEN from the environment, or from .env in this folder."""
    token = (
        os.environ.get("DISCORD_TOKEN") or dotenv_values(".env", encoding="utf-8-sig").get("DISCORD_TOKEN") or ""
    ).strip()
    if not token:
        raise click.ClickException(
            "There is no DISCORD_TOKEN in the environment or in .env. `scrounger play` needs none."
        )
    from bot.discord.client import serve  # discord.py is slow to load, and the terminal does without it

    with plain_errors():
        serve(token, db)


@main.command()
@click.argument("script", type=click.File(encoding="utf-8-sig", errors="replace"), default="-")
@database
@click.option("--table", default="main", help="The terminal's channel: each table has its own game.")
@click.option("--json", "as_json", is_flag=True, help="Answer each command with one line of JSON.")
def play(script: TextIO, db: Path, table: str, as_json: bool) -> None:
    """Play in the terminal, with no token. It reads SCRIPT or piped input if given, and otherwise prompts."""
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    with plain_errors(), closing(Desk(db)) as desk:
        terminal = Terminal(desk, table)
        if script.isatty() and not as_json:
            from bot.terminal.prompt import play_at_prompt  # nor does a script need prompt_toolkit

            play_at_prompt(terminal, db.with_suffix(".history"))
        else:
            terminal.run_script(script, as_json=as_json)


@main.command()
@click.argument("file", type=FILE)
def verify(file: Path) -> None:
    """Check every roll in an exported game. It exits 1 and names the first bad one."""
    try:
        click.echo("\n".join(verify_export(read_export(bytes_at(file)))))
    except Refused as refused:
        click.echo(plain(str(refused)))
        sys.exit(1)


@main.command()
@click.argument("file", type=FILE)
@database
def backup(file: Path, db: Path) -> None:
    """Copy the database to a new FILE, consistently, also while the bot runs."""
    with plain_errors():
        click.echo(f"{plural(back_up(db, file), 'game')} backed up to {file}.")


@main.command()
@click.argument("files", type=FILE, nargs=-1, required=True)
@database
def install(files: tuple[Path, ...], db: Path) -> None:
    """Add VASL vehicle listings, or your own CSV, to the catalogue of every game."""
    report = []
    with plain_errors(), closing(Desk(db)) as desk:
        listings = {file: read_vehicles(file.name, bytes_at(file)) for file in files}
        with desk.store.transaction(writes=True):
            for file, listing in listings.items():
                adoption = adopt(listing, desk.library)
                desk.store.install(adoption.added)
                report.append(
                    f"{file}: {plural(len(adoption.added), 'type')} added, {len(adoption.known)} known already."
                )
                report += [*listing.notes, *adoption.differences]
                report += [f"† {name}: {', '.join(columns)}" for name, columns in adoption.daggers.items()]
    click.echo(plain("\n".join(report)))
