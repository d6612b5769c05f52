"""Games that differ only in one side's secrets look alike to the other side, and to the channel."""

import pytest

from storage.files import MAX_FILE
from tests.support.tables import Table

FIELD = """new ground:plain dice:table date:7/1944; place 4-4-7 K3 id:r nation:russian;
    place 4-6-7 K8 id:a; place 4-6-7 M8 id:b; place 4-6-7 K9 id:c; start phase:MPh"""
QUESTIONS = ("look", "log 99", "hint", "plot", "stats", "why resume", "why next")
SHOT = "fire r a dice:6,5"


def seen_by(desk, side, secrets, goes_on):
    """All that the channel hears of the other side's commands, and all that this side then hears of its own."""
    t, story = Table(desk), []
    t(FIELD)
    for command in secrets.split(";"):
        if t(command) and t.reply.public and not command.strip().startswith("as "):
            story.append((t.reply.public, t.reply.buttons))
    t(f"as {side}")
    for command in goes_on.split(";"):
        for each in (command, *QUESTIONS):
            story.append((each, t.send(each), t.reply.public, t.reply.buttons, t.reply.discreet))
    return [*story, t("export") and t.reply.files[0].make(MAX_FILE).replace(t.record.code.encode(), b"")]


def assert_alike(desk, side, secrets, goes_on):
    first, *twins = (seen_by(desk, side, each, goes_on) for each in secrets)
    for twin in twins:
        for one, other in zip(first, twin, strict=True):
            assert one == other


def test_the_defender_cannot_tell_why_a_plot_has_come_back(desk):
    plots = (
        "move b M7",
        "move b M7; hold; move c J9; next",
        "move c K8,K7; move b M7; next to:APh; move b M6",
        "move c K8,K7; move b M7; hold; next",
        "move c J9; move b M7; next; plot drop:3; plot drop:c",
        "plot careful; move b M7; move c J9; undo",
    )
    assert_alike(desk, "allied", [f"as axis; move a K7; {each}" for each in plots], f"{SHOT}; pass all; undo; decline")


def test_nor_what_is_ordered_for_after_his_dfph(desk):
    plots = ("next", "next; fire b r dice:6,5; next to:APh; move b M7", "next to:RPh dice:3,4", "next; hold")
    assert_alike(desk, "allied", [f"as axis; move a K7; {each}" for each in plots], "pass all; undo; decline")


def test_the_attacker_cannot_tell_the_figure_of_a_defender_who_is_asked(desk):
    orders = ("look", "ask 0", "ask 60", "ask 100; ask 20; watch r hexes:A1")
    assert_alike(desk, "axis", [f"as allied; {each}" for each in orders], "move a K7,K6; move b M7; next; plot drop:1")


def test_nor_whether_his_figure_or_a_watch_stops_the_dfph(desk):
    orders = ("look", "ask 99; watch r")
    assert_alike(desk, "axis", [f"as allied; {each}" for each in orders], "next; undo; decline")


@pytest.mark.parametrize("plot", ["next", "move c K8,K7; next", "hold; next"])
def test_nor_where_he_paused(desk, plot):
    passes = ("pass all", "pass step; pass step; pass all", "ask 99; pass", "pass move; pass all")
    start = f"as axis; move a K7,K6; move b M7,M6; {plot}; as allied; {SHOT}"
    assert_alike(desk, "axis", [f"{start}; {each}" for each in passes], "look")
