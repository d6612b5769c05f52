"""Which reader a user's file goes to."""

import re
from pathlib import Path

from rules.core.refusal import Refused
from storage.export import Export
from storage.files import GZIP, MAX_FILE, ZIP, check_size
from storage.readers.boards.board_file import BoardFile, is_archive
from storage.readers.boards.described import described_board
from storage.readers.campaign import CampaignFile, scenario_or_campaign
from storage.readers.export import read_export
from storage.readers.position import check_position
from storage.readers.scenario import ScenarioFile, is_scenario
from storage.readers.templates import TemplatesFile, is_from_templates, read_templates
from storage.readers.toml_text import read_toml
from storage.readers.vasl.save import Save, read_save
from storage.readers.vehicles.catalogue_csv import read_vehicles
from storage.readers.vehicles.listing import Listing

Contents = Save | Listing | Export | ScenarioFile | CampaignFile | BoardFile | TemplatesFile


def bytes_at(path: Path, limit: int = MAX_FILE) -> bytes:
    try:
        with path.open("rb") as file:
            blob = file.read(limit + 1)
    except OSError as error:
        raise Refused(f"I cannot read {path}: {error.strerror}.") from None
    check_size(len(blob), limit)
    return blob


def read_file(name: str, blob: bytes) -> Contents:
    suffixes = Path(name.lower()).suffixes
    if {".xlsx", ".xls", ".ods"} & set(suffixes):
        raise Refused("That is a spreadsheet's own format. Save it as CSV, and import that.")
    if is_archive(name, blob):
        from storage.readers.boards.archive import read_archive  # Pillow loads only if there is a board to read.

        return read_archive(blob)
    if {".vsav", ".vlog"} & set(suffixes) or blob.startswith(ZIP):
        return read_save(blob)
    if ".toml" in suffixes or re.search(rb'(?mi)^ *(name|title) *= *"', blob[:4096]):
        data = read_toml(blob)
        return scenario_or_campaign(data) if is_scenario(data) else BoardFile(described_board(data), described=True)
    if ".json" in suffixes or blob.startswith((b"{", GZIP)):
        if is_from_templates(blob):
            return read_templates(blob)
        export = read_export(blob)
        check_position(export.position)
        return export
    if b"\0" in blob[:1024] and not {".csv", ".tsv", ".txt"} & set(suffixes):
        raise Refused(
            "I cannot read that kind of file. I take VASL's boards, .vsav, .vlog, .csv, .toml and exported .json files."
        )
    return read_vehicles(name, blob)
