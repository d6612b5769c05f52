import pytest

from rules.engine.command import COMMANDS
from rules.engine.language import Call


@pytest.fixture
def players(bare):
    """Users 1 and 2 play Axis and Allied, and 9 is watching."""
    axis, allied = bare.user("1"), bare.user("2")
    axis("new dice:table; seat 2 allied; place Tiger K5 id:t")
    allied("place M4 K9 id:m")
    return axis, allied, bare.user("9")


def test_each_seat_has_its_own_rights(players):
    axis, allied, watcher = players
    axis("start phase:MPh")
    allied.refuses("move t K6", saying="Axis")
    allied.refuses("next", saying="Axis")
    allied.refuses("mark t hidden")
    allied.refuses("place Tiger A1 hidden")
    assert "Reported by the Allied side" in allied("mark t bogged").text
    watcher("look; examine t; roll dice:1,2")
    for command in ("terrain K5 woods", "mark t pinned", "undo", "end", "seat 9 axis", "as axis"):
        watcher.refuses(command)
        assert not watcher.reply.public


def test_next_stops_and_pings_once_where_the_defender_can_act(players):
    axis, allied, _ = players
    axis("start")
    assert axis("next to:CCPh").state["phase"] == "DFPh"
    assert axis.reply.pings == ["2"]
    allied("fire m dice:3,3")
    assert allied.reply.pings == []
    assert allied("next to:CCPh").state["phase"] == "AFPh"
    assert allied.reply.pings == ["1"]
    allied.refuses("next")
    assert (axis("next to:MPh").state["phase"], axis.reply.pings) == ("RPh", ["2"])


def test_next_waits_for_a_repair_and_for_whatever_may_be_hidden(players):
    axis, allied, _ = players
    allied("mark m ma-malfunctioned; place M4 A1 hidden; start")
    assert axis("next to:CCPh").state["phase"] == "RPh"
    allied("repair m dice:3; next")
    assert axis("next to:CCPh").state["phase"] == "DFPh"


def test_undo_is_free_only_before_dice_are_seen(players):
    axis, allied, watcher = players
    axis("start phase:PFPh; put t K6; undo; put t K4")
    allied.refuses("undo", saying="waits for the Axis side")
    axis("decline; fire t dice:5,6")
    axis.refuses("undo")
    watcher.refuses("agree")
    axis.refuses("agree")
    allied("agree")
    assert allied["t"].markers == []
    axis.refuses("undo")  # the put came before dice that were seen
    assert "later undone: t fires its 88L: DR 5+6" in watcher("log").text


def test_a_request_lapses_when_the_game_moves_on(players):
    axis, allied, _ = players
    axis("start")
    axis.refuses('ruling move t K6 reason:"forgot"')
    axis("next")
    allied.refuses("agree", saying="moved on")


def test_a_ruling_shows_its_reason_and_what_it_waived(players):
    axis, allied, _ = players
    axis("start")
    axis.refuses('ruling move t K6 reason:"we forgot it"')
    assert "we forgot it" in allied("look").text
    reply = allied("agree")
    assert "we forgot it" in reply.text
    assert "Waived: t may spend MP only in the Axis MPh" in reply.text
    assert allied["t"].hex == "K6"
    axis.refuses("ruling push t m reason:x", "D10.42")


def test_joining_and_changing_seats(bare):
    one, two, three = (bare.user(id) for id in "123")
    one("new")
    two.refuses("join allied")
    three.refuses("agree")
    one("agree")
    assert bare.record.seats == {"axis": "1", "allied": "2"}
    one.refuses("seat 1 referee")
    two("decline")
    three.refuses("join referee")
    one("agree")
    assert "referee" not in bare.record.seats
    two("agree")
    three.refuses("seat 4 axis")
    two("leave")
    two.refuses("join allied")
    one.refuses("seat 1 allied")
    one("seat 4 allied")
    assert bare.record.seats == {"axis": "1", "allied": "4", "referee": "3"}


def test_a_referee_seats_both_and_overrules(bare):
    referee = bare.user("3")
    referee("new referee; seat 1 axis; seat <@2> allied; place Tiger K5 id:t; start")
    referee("ruling move t K6 reason:SSR; undo; end")
    assert bare.record.seats == {"referee": "3", "axis": "1", "allied": "2"}


def test_ending_erasing_and_forgetting(bare, db):
    one, two = bare.user("111222333444"), bare.user("555666777888")
    one("new dice:table; seat 555666777888 allied; roll note:aardvark dice:1,2")
    two.refuses("end")
    two("forget-me")
    stored = lambda: b"".join(file.read_bytes() for file in db.parent.glob("games.db*"))  # noqa: E731
    assert b"555666777888" not in stored()
    one.refuses("erase", saying="still on")
    assert bare.user("9", manager=True)("end").state is None
    assert b"aardvark" in stored()
    one("erase")
    assert b"aardvark" not in stored()
    assert b"111222333444" not in stored()
    one.refuses("log", saying="No game")


def test_a_ruling_asks_its_author_for_table_dice_and_keeps_a_phones_quotes(players):
    axis, allied, _ = players
    axis("start")
    call = Call.of(COMMANDS["ruling"], {"command": "fire t", "reason": "the “x” rule"})
    axis.refuses(call, saying="firing DR")
    axis.refuses(axis.reply.buttons[2], saying="dice:3,?")
    axis.refuses(axis.reply.buttons[3], saying="waits for")
    assert allied("hint").answer["commands"][0].startswith("agree")
    assert 'the "x" rule' in allied("agree").text
    assert allied.last.rolls == [{"for": "firing", "faces": [3, 4]}]


def test_agreeing_after_another_command_shows_each_roll_once(players):
    axis, allied, _ = players
    axis.refuses("end")
    reply = allied('do "roll dice:1,2; agree"')
    assert [roll["faces"] for roll in allied.last.rolls] == [[1, 2]]
    assert reply.text.count("Agreed.") == 1
