import csv
from pathlib import Path

import pytest

from rules.board.layout import lay_out
from rules.core.refusal import Refused

RANGES = list(csv.DictReader(Path(__file__).with_name("hex-ranges.csv").read_text("utf-8").splitlines()))


@pytest.mark.parametrize("row", RANGES, ids=lambda row: f"{row['boards']} {row['from']} {row['to']}")
def test_known_ranges(bare, row):
    bare(f'new boards:"{row["boards"]}"')
    assert bare(f"range {row['from']} {row['to']}").answer == {"range": int(row["range"])}


@pytest.mark.parametrize("word", ["A0", "AB5", "5K", "3K5", "K", "K201", "Z" * 8 + "1", "K-1", "K５"])
def test_what_is_no_hex(word):
    with pytest.raises(Refused, match="no hex"):
        lay_out().read(word)


def test_an_edge_hex_has_one_name():
    assert lay_out("2/4").read("4b0") == lay_out("2/4").read("2B10") == "2B10"
    assert lay_out("2").read("k5") == "2K5"
    with pytest.raises(Refused, match="2K5 or 4K5"):
        lay_out("2/4").read("K5")


def test_half_boards_are_matched_against_those_in_play():
    map = lay_out("1a,1b/1")
    assert (map.read("1aA5"), map.read("1AA5"), map.range("1aQ20", "1bR20")) == ("1aA5", "1AA5", 1)
    with pytest.raises(Refused, match="Which board"):
        map.read("1aa5")


def test_the_alternate_grain_and_cut_boards():
    assert (lay_out().range("E2", "F1"), lay_out(alternate=True).range("E2", "F1")) == (1, 2)
    assert lay_out("2[a-q],4").range("2Q5", "4A5") == 0


def test_facings_go_with_the_vehicle(t):
    t("place Tiger K5 id:t vca:K4/L4 tca:L4/L5; start phase:MPh; move t K4")
    assert (t["t"].vca, t["t"].tca) == ("K3/L3", "L3/L4")
    t("spend t 1 vca:L3/L4")
    assert t["t"].tca == "K5/L4"
    t.refuses("spend t 1 vca:K3/K5", saying="K3/L3")
