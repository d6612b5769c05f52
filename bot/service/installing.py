"""Installing boards, and types of vehicle and Gun, for every game of a host."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from bot.service.desk import Desk
from rules.core.refusal import Refused
from rules.core.text import plural
from rules.units.figures import VehicleType
from storage import shipped
from storage.readers.any_file import bytes_at, read_file
from storage.readers.boards.board_file import BoardFile, is_archive
from storage.readers.vehicles.adoption import adopt
from storage.readers.vehicles.listing import Listing


def install_files(desk: Desk, paths: Iterable[Path]) -> list[str]:
    """Gives a report. A bad file that was named stops it all, but one in a folder is only passed over."""
    report, sheets, catalogue = [], [], desk.library()
    changed: dict[str, VehicleType] = {}
    for file, contents in [each for path in paths for each in _contents(path)]:
        if isinstance(contents, Refused):
            report.append(f"{file}: passed over. {contents}")
        elif isinstance(contents, BoardFile):
            sheets.append(contents.sheet)
            report.append(" ".join([f"{file}: board {contents.sheet.survey.name} installed.", *contents.notes]))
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
        if file.is_file() and (is_archive(file.name, b"") or file.suffix.lower() in (".csv", ".zip")):
            try:
                found.append((file, _read(file)))
            except Refused as refused:
                found.append((file, refused))
    if all(isinstance(contents, Refused) for _, contents in found):
        why = "".join(f"\n{file}: {refused}" for file, refused in found)
        raise Refused(f"{path} holds no board archive, such as bd04, or listing that I can use.{why}")
    yield from found


def _read(file: Path) -> BoardFile | Listing:
    contents = read_file(file.name, bytes_at(file))
    if isinstance(contents, Listing) or (isinstance(contents, BoardFile) and not contents.own):
        return contents
    raise Refused("Only VASL's boards and lists of vehicles or Guns can be installed. Import that file into a game.")
