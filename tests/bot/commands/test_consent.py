"""Nobody gets a seat or a secret without the consent that docs/refereeing.md names."""

import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.service.reply import narrate
from storage.files import GZIP, MAX_FILE
from tests.support.tables import Table

DAY = 24 * 3600
AMBUSH = "place SU-152 Q7 id:ambush hidden; roll note:ambush secret"


@pytest.fixture
def axis(bare):
    axis = bare.user("1", at=DAY)
    axis("new; seat 2 allied; place Tiger K5 id:t")
    bare.user("2")(f"place M4 K9 id:m; {AMBUSH}")
    axis("start; tokill t 0")
    return axis


@pytest.fixture
def allied(bare, axis):
    return bare.user("2", at=DAY)


@pytest.fixture
def referee(bare, axis, allied):
    axis.refuses("seat 3 referee")
    allied("agree")
    return bare.user("3")


def test_a_bare_agree_does_not_answer_an_older_request(axis, allied):
    axis.refuses("end")
    axis.refuses("undo")
    axis("mark t bogged")
    allied.refuses("agree", saying="Say which")
    assert allied(allied.reply.buttons[0]).state is None


def test_a_bare_agree_does_not_answer_a_later_request(axis, allied):
    axis.refuses("undo")
    axis.refuses("join referee")
    assert "agree request:2" in allied.refuses("agree", saying="Say which").text
    assert "Taken back" in allied("agree request:1").text
    assert "referee" not in allied.record.seats


def test_a_bare_agree_is_not_caught_by_a_request_that_was_swapped(axis, allied):
    axis.refuses("undo")
    axis("decline")
    axis.refuses("end")
    allied.refuses("agree", saying="Say which")


def test_a_request_pings_once_and_must_be_answered_before_acting(axis, allied):
    axis.refuses("undo")
    assert axis.reply.pings == ["2"]
    axis.refuses("undo")
    assert axis.reply.pings == []
    allied.refuses("mark m bogged", saying="Answer that first")
    assert allied.reply.buttons == ["agree request:1", "decline request:1", "look"]
    allied("look; decline; mark m bogged")


def test_a_bystanders_request_holds_nobody_up(bare, axis, allied):
    bare.user("9").refuses("join referee")
    allied("mark m bogged")


def test_a_request_to_both_sides_says_and(bare, axis):
    assert "the Axis side and the Allied side" in bare.user("9").refuses("join referee").text


def test_one_side_alone_cannot_replace_the_referee(axis, allied, referee):
    allied("leave")
    axis.refuses("seat 7 referee", saying="waits for the referee")
    axis.refuses("agree")
    referee("agree")
    assert axis.record.seats == {"axis": "1", "referee": "7"}


def test_one_side_alone_cannot_make_a_referee(axis, allied):
    allied("leave")
    axis.refuses("seat 7 referee", saying="both sides")


def test_a_seated_manager_has_a_players_rights_only(bare, axis):
    manager = bare.user("1", manager=True)
    assert "ambush (" not in manager.send('do "end; x ambush; erase"').text
    assert not manager.game.ended


def test_a_managers_end_opens_no_secret(bare, axis, allied):
    manager = bare.user("9", manager=True)
    manager("end")
    assert "ambush" not in everything_seen(manager) + everything_seen(axis)
    assert "ambush" in everything_seen(allied)


def test_an_agreed_end_opens_the_secrets(axis, allied):
    axis.refuses("end")
    allied("agree")
    assert "ambush" in everything_seen(axis)


def test_the_referee_and_the_other_side_replace_a_vanished_player(axis, referee):
    axis.refuses("seat 7 allied", saying="the referee")
    referee("agree")
    assert axis.record.seats["allied"] == "7"


def test_with_no_referee_the_other_side_may_after_14_days_and_never_with_itself(bare, axis):
    axis("next to:DFPh")
    bare.user("1", at=14 * DAY).refuses("seat 7 allied", saying="waits for the Allied side")
    later = bare.user("1", at=15 * DAY)
    later.refuses("seat 1 allied")
    later.refuses("join allied")
    later("seat 7 allied")
    assert later.record.seats == {"axis": "1", "allied": "7"}


def test_a_game_that_waits_for_the_asker_gives_him_no_such_right(bare, axis):
    bare.user("1", at=99 * DAY).refuses("seat 7 allied")


def test_a_player_whose_own_request_is_ignored_has_not_vanished(bare, axis, allied):
    axis("next to:DFPh")
    allied.refuses("undo")
    bare.user("1", at=99 * DAY).refuses("seat 7 allied", saying="waits for")


def test_a_side_that_was_left_with_secrets_is_the_referees_to_fill(axis, allied, referee):
    allied("leave")
    axis.refuses("seat 7 allied", saying="waits for the referee")


@pytest.mark.parametrize("leave", ["leave", "forget-me"])
def test_a_manager_cannot_leave_his_seat_to_erase_the_game(bare, axis, allied, leave):
    assert bare.user("1", manager=True)(f'do "{leave}; end; erase"').answer["stopped"] == "erase"
    allied("export; erase")


def everything_seen(t):
    seen = ""
    for command in ("look", "log 99", "stats", "hint", "inventory", "proof 1", "export"):
        seen += json.dumps(t.send(command)) + " ".join([*t.reply.buttons, *t.reply.own_buttons])
        for blob in (file.make(MAX_FILE) for file in t.reply.files):
            seen += (gzip.decompress(blob) if blob.startswith(GZIP) else blob).decode()
    return seen


PLOTTERS = {"1": False, "7": False, "8": True}  # These are the Axis player, his friend, and a manager.
SEAT = st.sampled_from(["axis", "allied", "referee"])
PLOY = st.one_of(
    st.builds("seat {} {}".format, st.sampled_from(list(PLOTTERS)), SEAT),
    st.builds("join {}".format, SEAT),
    st.builds("agree request:{}".format, st.integers(1, 4)),
    st.sampled_from(["agree", "decline", "leave", "forget-me", "end", "erase", "undo", "next", "as allied", "new"]),
    st.sampled_from(["ruling unmark allied/ambush hidden reason:x", "x allied/ambush", "why remove allied1"]),
)


@given(
    st.lists(st.tuples(st.sampled_from(list(PLOTTERS)), st.lists(PLOY, min_size=1, max_size=3)), max_size=12),
    st.booleans(),
    st.booleans(),
)
def test_no_plot_wins_a_secret_or_a_seat_that_is_not_the_plotters_to_give(desk, plot, refereed, axis_manages):
    """The Allied player and the referee agree to nothing, and it is all over within 14 days."""
    t = Table(desk)
    t.user("3" if refereed else "1")(f"new {'referee; seat 1 axis' if refereed else ''}; seat 2 allied")
    t.user("2")(f"{AMBUSH}; start")
    game, kept = t.record, {seat: user for seat, user in t.record.seats.items() if seat != "axis"}
    users = {id: t.user(id, manager=manages or (id == "1" and axis_manages)) for id, manages in PLOTTERS.items()}
    for id, ploys in plot:
        reply = users[id].send(f'do "{"; ".join(ploys)}"')
        said = reply.text + narrate(users[id].reply.public) + json.dumps(reply.state)
        assert "Q7" not in said
        if record := desk.store.load(game.id):
            assert {seat: user for seat, user in record.seats.items() if seat != "axis"} == kept
            assert not record.game.opened
    for user in users.values():
        assert "Q7" not in everything_seen(user)
        user.send(f"export game:{game.code}")
        assert not any(b"Q7" in file.make(MAX_FILE) for file in user.reply.files)
