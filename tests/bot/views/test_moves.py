"""A move is data, and is told in one line wherever it paused."""

from bot.views.moves import with_moves_joined
from rules.core.outcomes import Moved
from rules.core.sides import BYSTANDER
from rules.core.text import plain as bare_text
from tests.support.tables import Table, entries

SET_UP = (
    "new ground:plain dice:table date:7/1944; place PzIVH K9 id:pz vca:K8/L8; place 4-6-7 M9 id:sq nation:german; "
    "place 4-4-7 K2 id:ivan nation:russian; start phase:MPh"
)


def told(table, seats=BYSTANDER):
    moves = [line for entry in entries(table) for line in entry.lines_for(seats) if isinstance(line.outcome, Moved)]
    return [bare_text(line.text) for line in with_moves_joined(moves)]


def test_a_move_in_pieces_reads_as_one_made_whole(desk):
    whole, pieces = Table(desk), Table(desk)
    whole(f"{SET_UP}; move pz K8,K7,K6; move sq M8,M7 double")
    pieces(f"{SET_UP}; move pz K8; move pz K7,K6; move sq M8 double; move sq M7")
    assert told(whole) == told(pieces)
    assert told(whole) == [
        "pz drives from K9 to K6 by K8, K7, and stops, facing K5/L5: 5 of 13 MP spent.",
        "sq moves from M9 to M7 by M8 at the double: 2 of 6 MF spent.",
    ]


def test_an_outcome_keeps_the_name_that_the_mover_had(bare):
    bare(f"{SET_UP}; move sq M8; rename sq hans; remove hans")
    assert told(bare) == ["sq moves from M9 to M8: 1 of 4 MF spent."]


def test_the_move_of_a_hidden_unit_is_known_only_to_its_side(t):
    t("place squad K5 id:sq nation:german hidden; start phase:MPh; move sq K6")
    assert told(t) == []
    assert told(t, frozenset({"axis"})) == ["sq moves from K5 to K6."]


def test_a_shot_stays_between_the_parts_of_a_move(bare):
    bare(f"{SET_UP}; move sq M8; fire ivan sq dice:5,6; move sq M7")
    texts = [bare_text(line.text) for line in with_moves_joined([line for e in entries(bare)[-3:] for line in e.lines])]
    assert texts[0].startswith("sq moves from M9 to M8")
    assert texts[1].startswith("ivan fires at sq")
    assert texts[-1].startswith("sq moves from M8 to M7")
