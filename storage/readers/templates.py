"""A scenario that vasl-templates has saved as JSON: its name, date, armies and texts."""

import re
from dataclasses import dataclass
from html.parser import HTMLParser

import msgspec
from msgspec import Struct

from rules.core.dates import Month, read_month
from rules.core.refusal import Refused, read_number
from rules.core.sides import Side, read_nation, side_of
from rules.core.text import quoted, tidy
from storage.files import MIB, check_size, decode_text
from storage.readers.card import MAX_SPECIAL_RULES
from storage.readers.scenario import MAX_PROSE, read_turns
from storage.readers.script import at_place
from storage.readers.toml_text import reading

_ITS_KEYS = re.compile(rb'[{,]\s*"(?:SCENARIO_NAME|PLAYER_1|VICTORY_CONDITIONS)"\s*:')
_NATIONS = {"free-french": "french"}
_BREAKS = ("br", "p", "div", "li", "ul", "ol", "tr", "td")
Figure = str | float | None


@dataclass(frozen=True)
class TemplatesFile:
    title: str
    date: Month | None
    turns: float | None
    armies: dict[Side, dict[str, int]]  # Each army has those of `elr` and `sniper` that the file gives.
    victory: str
    special_rules: list[str]


class _TurnTrack(Struct, rename="upper"):
    nturns: Figure = None


class _Saved(Struct, rename="upper"):
    scenario_name: str | None = None
    scenario_date: str | None = None
    player_1: str | None = None
    player_1_elr: Figure = None
    player_1_san: Figure = None
    player_2: str | None = None
    player_2_elr: Figure = None
    player_2_san: Figure = None
    victory_conditions: str | None = None
    ssr: list[str] | None = None
    turn_track: _TurnTrack | None = None


def is_from_templates(blob: bytes) -> bool:
    return bool(_ITS_KEYS.search(blob))


def read_templates(blob: bytes) -> TemplatesFile:
    check_size(len(blob), MIB)
    with reading("vasl-templates file"):
        saved = msgspec.json.decode(decode_text(blob), type=_Saved)
    if len(saved.ssr or ()) > MAX_SPECIAL_RULES:
        raise Refused(f"A card holds at most {MAX_SPECIAL_RULES} special rules.")
    turns = saved.turn_track and saved.turn_track.nturns
    return TemplatesFile(
        _without_html(saved.scenario_name or "") or "A scenario",
        _date(tidy(saved.scenario_date or "")),
        read_turns(turns) if turns else None,
        _armies(saved),
        _without_html(saved.victory_conditions or ""),
        [text for each in saved.ssr or () if (text := _without_html(each))],
    )


def _date(text: str) -> Month | None:
    with at_place("the date"):
        found = re.fullmatch(r"([0-9]{4})-([0-9]{1,2})-[0-9]{1,2}", text)
        return read_month(f"{found[2]}/{found[1]}" if found else text) if text else None


def _armies(saved: _Saved) -> dict[Side, dict[str, int]]:
    players = (
        (saved.player_1, saved.player_1_elr, saved.player_1_san),
        (saved.player_2, saved.player_2_elr, saved.player_2_san),
    )
    armies: dict[Side, dict[str, int]] = {}
    for number, (nation, elr, san) in enumerate(players, 1):
        if not (nation := tidy(nation or "").partition("~")[0]):  # An army's variant follows the ~.
            continue
        with at_place(f"player {number}"):
            if (side := side_of(read_nation(_NATIONS.get(nation, nation)))) in armies:
                raise Refused(f"{quoted(nation)} is on the other player's side. Type the card, and give its sides.")
            given = (("elr", "The ELR", elr, 5), ("sniper", "The SAN", san, 7))
            armies[side] = {
                key: int(read_number(str(figure).strip(), what, 0, most))
                for key, what, figure, most in given
                if figure not in (None, "")
            }
    return armies


class _Text(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []

    def handle_data(self, data: str) -> None:
        self.parts.append(data)

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.handle_endtag(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag in _BREAKS:
            self.parts.append(" ")


def _without_html(html: str) -> str:
    parser = _Text()
    parser.feed(html)
    parser.close()
    if len(text := tidy("".join(parser.parts))) > MAX_PROSE:
        raise Refused(f"A text in that file is over the limit of {MAX_PROSE:,} characters.")
    return text
