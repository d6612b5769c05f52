"""The rows of a CSV file, however a spreadsheet or a person saved it."""

import csv
import io
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import islice

from rules.core.refusal import Refused
from rules.core.text import fold, quoted, tidy
from rules.engine.limits import MAX_COUNTERS
from storage.files import check_size, decode_text

MAX_TITLE_LINES, MAX_LINES, MAX_WIDTH, MAX_CELL = 100, 100_000, 100, 1000
MAX_ROWS = 2 * MAX_COUNTERS  # A listing repeats its vehicles.
_TOTAL = re.compile(r"((\w+ |sub-?)?totals?( \w+)?|sum|average|mean)( ?[:(].*)?", re.IGNORECASE)
_DECIMAL = re.compile(r"([+-]?[0-9]*)[.,]([0-9]{1,2})")


@dataclass(frozen=True)
class Row:
    line: int
    cells: dict[str, str]  # The cells are by column.


@dataclass(frozen=True)
class CsvTable:
    columns: list[str]  # The file has these of the known columns.
    others: list[str]  # These are the rest of the file's headings.
    rows: list[Row]
    totals: list[int]  # These lines sum up the others.


def too_many_types() -> Refused:
    return Refused(f"That file is over the limit of {MAX_COUNTERS:,} types.")


def read_table(blob: bytes, known: Collection[str]) -> CsvTable:
    """Reads a CSV file. The header is the first line to hold `name` and another known column."""
    check_size(len(blob))
    text = decode_text(blob)
    lines = io.StringIO(text, newline="")
    spellings = {fold(column): column for column in known}
    top, delimiter, headings = _find_header(lines, spellings)
    header = [spellings.get(fold(heading)) for heading in headings]
    columns = [column for column in header if column]
    if twice := next((column for column in columns if columns.count(column) > 1), None):
        raise Refused(f"Line {top} has the column {quoted(twice)} twice.")

    rows, short, totals = [], [], []
    for line, cells in _records(lines, delimiter, top):
        if _TOTAL.fullmatch(next(filter(None, map(tidy, cells)), "")):
            totals.append(line)
            continue
        if "".join(cells[len(header) :]).strip():
            raise Refused(
                f"Line {line} has more cells than the header has columns. "
                f"Put quotes round any cell with {quoted(delimiter)} in it."
            )
        if len(cells) < len(header):
            short.append(line)
            cells += [""] * (len(header) - len(cells))
        row = Row(line, {c: _cell(cell, c, line) for c, cell in zip(header, cells, strict=False) if c})
        if not all(fold(row.cells[column]) == fold(column) for column in columns):
            rows.append(row)
    if not rows:
        raise Refused(f"That file has a header on line {top}, but no types under it.")
    if rows[-1].line in short and not text.endswith(("\n", "\r")) and len(short) <= (len(rows) + 1) // 2:
        raise Refused(f"Line {rows[-1].line} stops short of the last column, so the file looks cut off.")
    others = [heading for heading, column in zip(headings, header, strict=True) if heading and not column]
    return CsvTable(columns, others, rows, totals)


def _find_header(lines: Iterator[str], known: Collection[str]) -> tuple[int, str, list[str]]:
    for number, line in enumerate(islice(lines, MAX_TITLE_LINES), 1):
        for delimiter in ",;\t|":
            cells = next(csv.reader([line[:MAX_CELL]], delimiter=delimiter, skipinitialspace=True))
            headings = [tidy(cell) for cell in cells[:MAX_WIDTH]]
            found = {fold(heading) for heading in headings}.intersection(known)
            if "name" in found and len(found) > 1:
                return number, delimiter, headings
    raise Refused(
        "That file is no list of vehicles or Guns: I find no header line with name and other columns, "
        "such as name,nation,weight."
    )


def _records(lines: Iterator[str], delimiter: str, top: int) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not blank, with the line where it begins."""
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    line, count = top + 1, 0
    try:
        for cells in reader:
            if line > MAX_LINES:
                raise Refused(f"That file is over the limit of {MAX_LINES:,} lines.")
            if "".join(cells).strip():
                if (count := count + 1) > MAX_ROWS:
                    raise too_many_types()
                yield line, cells
            line = top + reader.line_num + 1
    except csv.Error:
        raise Refused(
            f"Line {line} has a quotation mark that is unclosed or out of place, or a cell far too long."
        ) from None


def _cell(text: str, column: str, line: int) -> str:
    """A cell's text. A number is as we write it, whether the spreadsheet had 30,5 or 12.0."""
    if len(text) > MAX_CELL:
        raise Refused(f"Line {line}: {column} is over the limit of {MAX_CELL:,} characters.")
    text = tidy(text)
    if column != "name" and (number := _DECIMAL.fullmatch(text)):
        return f"{number[1] or 0}.{number[2]}".rstrip("0").removesuffix(".")
    return text
