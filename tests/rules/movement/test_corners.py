"""Naming the corners of a way through rowhouses (B23.71)."""

import pytest


@pytest.fixture
def row(plain):
    plain("; ".join(f"terrain {hex} stone-building floors:1" for hex in ("K4", "K5", "K6")))
    plain("hexside K4 K5 rowhouse; hexside K5 K6 rowhouse")
    plain(
        "place 4-6-7 K4 id:sq nation:german; place 8-0 K4 id:ldr nation:german; place 4-4-7 H4 id:ivan nation:russian"
    )
    return plain


@pytest.mark.parametrize(("third", "seen"), [("J4", True), ("L4", False)])
def test_b23_71_a_corner_is_named_before_a_last_step_upstairs(row, third, seen):
    row("start phase:MPh; as axis")
    assert (f"K4/K5/{third}" in row(f"move sq K5,K5h1 bypass:{third}").text) == seen


def test_b23_71_each_corner_of_a_path_is_named_and_outlasts_a_halt(row):
    row("start phase:MPh; as axis")
    told = row("move sq,ldr K5,K6 bypass:J4,J5").text
    while row["sq"].hex != "K6":
        told += row("as allied; pass").text
    assert "K4/K5/J4" in told
    assert "K5/K6/J5" in told
    assert row["sq"].mp_spent == 6


def test_b23_71_a_hex_that_marks_no_corner_is_refused(row):
    row("start phase:MPh")
    row.refuses("move sq K5 bypass:J5", "B23.71")
