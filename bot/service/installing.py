"""Installing boards and vehicle types for every game of a host."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from bot.service.desk import Desk
from rules.core.refusal import Refused
from rules.core.text import plural
from storage.readers.any_file import bytes_at, read_file
from storage.readers.boards.board_file import BoardFile, is_archive
from storage.readers.vehicles.adoption import adopt
from storage.readers.vehicles.catalogue_csv import read_vehicles
from storage.readers.vehicles.listing import Listing


def install_files(desk: Desk, paths: Iterable[Path]) -> list[str]:
    """Gives a report. A bad file that was named stops it all, but one in a folder is only passed over."""
    report, sheets, catalogue = [], [], list(desk.library())
    known = len(catalogue)
    for file, contents in [each for path in paths for each in _contents(path)]:
        if isinstance(contents, Refused):
            report.append(f"{file}: passed over. {contents}")
        elif isinstance(contents, BoardFile):
            sheets.append(contents.sheet)
            report.append(" ".join([f"{file}: board {contents.sheet.survey.name} installed.", *contents.notes]))
        else:
            adoption = adopt(contents, catalogue)
            catalogue += adoption.added
            report.append(f"{file}: {plural(len(adoption.added), 'type')} added, {len(adoption.known)} known already.")
            report += [*contents.notes, *adoption.differences]
            report += [f"† {name}: {', '.join(columns)}" for name, columns in adoption.daggers.items()]
    desk.store.install(catalogue[known:])
    desk.store.boards.install(sheets)
    return report


def _contents(path: Path) -> Iterator[tuple[Path, BoardFile | Listing | Refused]]:
    if not path.is_dir():
        try:
            yield path, _read(path)
        except Refused as refused:
            raise Refused(f"{path}: {refused}") from None
        return
    files = [file for file in sorted(path.glob("*")) if file.is_file()]
    wanted = [file for file in files if is_archive(file.name, b"") or file.suffix.lower() == ".csv"]
    if not wanted:
        raise Refused(f"{path} holds no board archive, such as bd04, and no CSV file.")
    for file in wanted:
        try:
            yield file, _read(file)
        except Refused as refused:
            yield file, refused


def _read(file: Path) -> BoardFile | Listing:
    blob = bytes_at(file)
    if is_archive(file.name, blob) and isinstance(board := read_file(file.name, blob), BoardFile):
        return board
    return read_vehicles(file.name, blob)
