"""Where concealment meets rallies, stacking, fire on the ground and Demolition Charges."""

import pytest

from rules.engine.options import Scope
from rules.engine.views import view
from rules.opponent.chores import chore
from rules.opponent.situation import Situation

BROKEN = "place 4-6-7 K2 id:g nation:german; mark g broken; place 8-0 K2 id:boss nation:german concealed"
WATCHER = "place 4-4-7 K9 id:r nation:russian; terrain K2 woods"


@pytest.mark.parametrize(
    ("setting", "tries", "keeps"),
    [
        ("mark g dm", False, True),
        ("mark g dm; put r K10; terrain K5 woods", True, True),
        ("mark g dm; remove r; place dummy K9 side:allied", False, True),
        ("mark g dm; remove boss; place 8-1 K2 id:boss nation:german concealed", True, False),
        ("mark g dm; remove boss; place 9-1 K2 id:boss nation:german concealed; terrain K2 open", False, True),
        ("place 7-0 K2 id:known nation:german", True, True),
        ("mark g dm; place 6+1 K2 id:known nation:german", True, True),
        ("place 6+1 K2 id:known nation:german", True, False),
    ],
)
def test_a12_141_a_leader_gives_up_his_question_mark_only_for_a_fair_chance(plain, setting, tries, keeps):
    plain(f"{BROKEN}; {WATCHER}; {setting}; start phase:RPh")
    reply = plain(f"next {'dice:5,6' * tries}")
    assert (len(reply.rolls), plain.has("boss", "concealed")) == (tries, keeps)


def test_an_ordered_rally_is_tried_whatever_it_costs(plain):
    plain(f"{BROKEN}; {WATCHER}; mark g dm; start phase:RPh; rally g dice:5,6")
    assert not plain.has("boss", "concealed")


@pytest.mark.parametrize(("mover", "spent"), [("4-6-7", "mf_spent"), ("PzIVH", "mp_spent")])
def test_a5_11_concealed_friends_count_for_overstacking(plain, mover, spent):
    plain("place 4-6-7 K3 nation:german concealed; " * 4 + f"place {mover} K2 id:m nation:german; start phase:MPh")
    plain("move m K3")
    assert getattr(plain.game.find("m").activity, spent) == 3


def test_b25_4_a_dummy_that_stays_in_a_blaze_is_removed(plain):
    plain("terrain K2 woods; place dummy K2 id:bluff side:axis; place dummy K4 id:safe side:axis; blaze K2")
    assert "K2 hid a dummy" in plain("start phase:RtPh; next").text
    assert ("bluff" in plain, "safe" in plain) == (False, True)


SAPPER = "terrain K3 woods; place 8-3-8 K2 id:sq nation:german; place DC K2 id:dc holder:sq"


@pytest.mark.parametrize(("option", "dice", "kind"), [("vehicle", "2,3,3,3,6,6", "wreck"), ("", "3,3", "vehicle")])
def test_a23_5_a_dc_is_placed_on_a_concealed_afv_only_if_that_is_named(plain, option, dice, kind):
    plain(f"{SAPPER}; place T-70 K3 id:t vca:K4/L3 concealed; start phase:MPh; fire dc K3 {option}")
    assert plain.has("t", "concealed")
    placement = view(plain.game, frozenset({"axis"})).find("dc").placement
    assert (placement.afv, placement.facings) == (None, ("front", "front"))
    reply = plain(f"next to:AFPh; detonate dc dice:{dice}")
    assert (plain["t"].kind, "+2 concealed" in reply.text) == (kind, bool(option))


@pytest.mark.parametrize(("setting", "advised"), [("look", True), ("mark g dm", False)])
def test_the_computer_weighs_a_leaders_question_mark_alike(plain, setting, advised):
    plain(f"{BROKEN}; {WATCHER}; {setting}; start phase:RPh")
    seats = frozenset({"axis"})
    scope = Scope(view(plain.game, seats), seats)
    assert bool(chore(Situation(scope, "axis"), scope.game.find("g"))) == advised
