"""Installing boards, and types of vehicle and Gun, for every game of a host."""

import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from bot.service.desk import Desk
from rules.core.refusal import Refused
from rules.core.text import plural
from rules.units.vehicle_type import VehicleType
from storage import shipped
from storage.files import ZIP
from storage.readers.any_file import bytes_at, read_file
from storage.readers.boards.board_file import BoardFile
from storage.readers.vehicles.adoption import adopt
from storage.readers.vehicles.listing import Listing


def install_files(desk: Desk, paths: Iterable[Path]) -> list[str]:
    """Gives a report. A bad file that was named stops it all, but one in a folder is only passed over."""
    report, sheets, catalogue = [], [], desk.library()
    sources: dict[str, Path] = {}
    changed: dict[str, VehicleType] = {}
    for file, contents in [each for path in paths for each in _contents(path)]:
        if isinstance(contents, Refused):
            report.append(f"{file}: passed over. {contents}")
        elif isinstance(contents, BoardFile):
            sheets.append(contents.sheet)
            name = contents.sheet.survey.name
            twin = f", in place of {sources[name]}, which has the same name" if name in sources else ""
            sources[name] = file
            report.append(" ".join([f"{file}: board {name} installed{twin}.", *contents.notes]))
        else:
            adoption = adopt(contents, catalogue, shipped.vehicle_types())
            changed |= {type.name: type for type in (*adoption.added, *adoption.filled)}
            catalogue = [*(type for type in catalogue if type.name not in changed), *changed.values()]
            report.append(f"{file}: {plural(len(adoption.added), 'type')} added, {len(adoption.known)} known already.")
            if adoption.filled:
                report.append(
                    f"Filled in missing figures for {plural(len(adoption.filled), 'type')}. "
                    "A game gives them to counters that it has already when it imports this file."
                )
            report += [*contents.notes, *adoption.differences]
            report += [f"† {name}: {', '.join(columns)}" for name, columns in adoption.daggers.items()]
    desk.store.install(changed.values())
    desk.store.boards.install(sheets)
    return report


def _contents(path: Path) -> Iterator[tuple[Path, BoardFile | Listing | Refused]]:
    if not path.is_dir():
        try:
            yield path, _read(path)
        except Refused as refused:
            raise Refused(f"{path}: {refused}") from None
        return
    found: list[tuple[Path, BoardFile | Listing | Refused]] = []
    for file in sorted(path.glob("*")):
        if file.name.startswith("."):
            continue
        try:
            _check_worth_reading(file)
            found.append((file, _read(file)))
        except Refused as refused:
            found.append((file, refused))
    if all(isinstance(contents, Refused) for _, contents in found):
        why = "".join(f"\n{file}: {refused}" for file, refused in found)
        raise Refused(f"{path} holds no board archive, such as bd04, or listing that I can use.{why}")
    yield from found


def _check_worth_reading(file: Path) -> None:
    if file.is_dir():
        raise Refused("It is a folder. Name it to install what it holds.")
    named = file.name.lower().startswith("bd") or file.suffix.lower() in (".csv", ".zip")
    if not (file.is_file() and (named or zipfile.is_zipfile(file))):
        raise Refused("It is no board archive or listing.")


def _read(file: Path) -> BoardFile | Listing:
    from storage.readers.boards.archive import read_archive  # Pillow loads only if there is something to install.

    blob = bytes_at(file)
    # An old board may have any name and no mark of its own, and would be taken for a save.
    old_board = blob.startswith(ZIP) and file.suffix.lower() not in (".vsav", ".vlog", ".xlsx", ".ods")
    contents = read_archive(blob) if old_board else read_file(file.name, blob)
    if isinstance(contents, Listing) or (isinstance(contents, BoardFile) and not contents.described):
        return contents
    raise Refused("Only VASL's boards and lists of vehicles or Guns can be installed. Import that file into a game.")
