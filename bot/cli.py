"""The `scrounger` program."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TextIO

import click
from dotenv import dotenv_values
from platformdirs import user_data_path

from bot.service.desk import Desk
from bot.service.installing import install_files
from bot.terminal.script import Terminal
from rules.core.refusal import Refused
from rules.core.text import plain, plural
from storage.backup import back_up
from storage.database import connect, opening
from storage.erasing import erase_games, forget_user, games_to_erase
from storage.faults import StorageFault
from storage.files import MAX_UNPACKED
from storage.readers.any_file import bytes_at
from storage.readers.export import read_export
from storage.schema import VERSION, stored_version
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
    """Turns a failure into one clear line and exit status 1, in place of a traceback."""
    try:
        yield
    except (Refused, StorageFault) as error:
        raise click.ClickException(plain(str(error))) from None


@click.group()
@click.version_option(package_name="scrounger")
def main() -> None:
    """An unofficial referee and opponent for Advanced Squad Leader."""


@main.command()
@database
def run(db: Path) -> None:
    """Run the Discord bot. It reads DISCORD_TOKEN from the environment, or from .env in this folder."""
    token = (os.environ.get("DISCORD_TOKEN") or _token_in_dotenv()).strip()
    if not token:
        raise click.ClickException(
            "There is no DISCORD_TOKEN in the environment or in .env. `scrounger play` needs none."
        )
    from bot.discord.client import serve  # discord.py is slow to load, and the terminal does without it.

    with plain_errors():
        serve(token, db)


def _token_in_dotenv() -> str:
    try:
        return dotenv_values(".env", encoding="utf-8-sig").get("DISCORD_TOKEN") or ""
    except UnicodeDecodeError:
        raise click.ClickException(".env is not UTF-8 text; it may be UTF-16. Save it again as UTF-8.") from None
    except OSError as error:
        raise click.ClickException(f"Cannot read .env: {error.strerror}.") from None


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
            from bot.terminal.prompt import play_at_prompt  # A script does without prompt_toolkit.

            play_at_prompt(terminal, db.with_suffix(".history"))
        else:
            terminal.run_script(script, as_json=as_json)


@main.command()
@click.argument("file", type=FILE)
@click.option("--roll", type=int, help="Print the seal that this roll's reply showed, and not the last one.")
def verify(file: Path, roll: int | None) -> None:
    """Check every roll in an exported game, and print its last seal. It exits 1 and names the first bad one."""
    try:
        click.echo("\n".join(verify_export(read_export(bytes_at(file, MAX_UNPACKED)), roll)))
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
@click.argument("files", type=click.Path(path_type=Path), nargs=-1, required=True)
@database
def install(files: tuple[Path, ...], db: Path) -> None:
    """Add VASL's boards, its listings or your own CSV, for every game. Give files, or folders of them."""
    with plain_errors(), closing(Desk(db)) as desk:
        click.echo(plain("\n".join(install_files(desk, files))))


@main.command()
@database
@click.option("--channel", help="Erase the games of this channel or thread, by its id; or of terminal:<table>.")
@click.option(
    "--older-than", type=click.IntRange(1, 36500), metavar="DAYS", help="Erase the games idle for this many days."
)
@click.option("--user", help="Erase this user's id from every game, as forget-me does. The games stay.")
@click.option("--dry-run", is_flag=True, help="Only count the games.")
def erase(db: Path, channel: str | None, older_than: int | None, user: str | None, dry_run: bool) -> None:
    """Delete games, ended or not, or a user's id, for good. It works while the bot runs."""
    if bool(user) == bool(channel or older_than) or (user and dry_run):
        raise click.UsageError("Give --channel, --older-than or both; or give --user by itself.")
    if not db.is_file():
        raise click.ClickException(f"There is no database at {db}.")
    if user and not (user := user.strip("<@!>")).isdigit():
        raise click.UsageError("--user takes a user's id, which is a number.")
    with plain_errors(), opening(db), closing(connect(db)) as connection:
        if stored_version(connection) < VERSION:
            raise click.ClickException("That database is from an earlier release. Start the bot once, to migrate it.")
    with plain_errors(), closing(Desk(db)) as desk:
        if user:
            forget_user(desk.store.database, user)
            click.echo("That id is erased from every game.")
            return
        idle_since = int(time.time()) - older_than * 24 * 3600 if older_than else None
        games = games_to_erase(desk.store.database, channel=channel, idle_since=idle_since)
        if not dry_run:
            erase_games(desk.store.database, games)
        click.echo(f"{plural(len(games), 'game')} {'would be erased' if dry_run else 'erased'}.")
