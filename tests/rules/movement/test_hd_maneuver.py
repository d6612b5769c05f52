"""Hull down behind a crest (D4.22)."""

import pytest

HILL = "terrain K4 open level:1"
TANK = "place PzIVH K4 id:pz vca:K5/L4; expose pz"
GUNS = 'place "57mm PTP obr. 43" K7 id:ahead vca:K6/L6; place "57mm PTP obr. 43" K1 id:behind vca:K2/L1'


def hexes(t):
    counter = t.game.find("pz").hd_counter
    return counter.lower if t.has("pz", "hull-down") else ()


@pytest.mark.parametrize(
    ("tank", "dr", "kept"),
    [
        *((TANK, dr, kept) for dr, kept in ((2, 3), (3, 2), (4, 1), (5, 0))),
        ("place PzIVH K4 id:pz vca:K5/L4", 3, 1),
        ("place PzIVH K4 id:pz vca:K5/L4 leader:9-2", 3, 3),
        ("place T-34/85 K4 id:pz vca:K5/L4", 1, 1),
    ],
)
def test_d4_22_the_dr_in_set_up(plain, tank, dr, kept):
    plain(f"{HILL}; {tank}; face pz hull-down:K5,L4,J4 dice:{dr}")
    assert hexes(plain) == ("K5", "L4", "J4")[:kept]
    plain.refuses("face pz hull-down:K5 dice:1", "D4.221")
    plain.refuses("put pz K5", "D4.221")


def test_d4_22_ex_it_costs_2_mp_and_the_stop_and_ends_the_mph(plain):
    plain(f"{HILL}; place PzIVH K3 id:pz vca:K4/L3; expose pz; {GUNS}; start phase:MPh")
    plain("move pz K4 hull-down:K5,L4 dice:3")
    assert (plain["pz"].mp_spent, hexes(plain)) == (1 + 5 + 2 + 1, ("K5",))
    assert [plain(f"aim {gun} pz").answer["hull_down"] for gun in ("ahead", "behind")] == [True, False]
    plain.refuses("move pz K5", "A4.2")


def test_d4_22_in_place_it_takes_a_turn_of_the_hull(plain):
    plain(f"{HILL}; {TANK}; start phase:MPh")
    plain.refuses("spend pz 0 hull-down:K5 dice:1", "D4.22")
    plain("spend pz 1 vca:K5/J4 hull-down:K5 dice:1")
    assert (plain["pz"].mp_spent, hexes(plain)) == (1 + 1 + 2 + 1, ("K5",))


@pytest.mark.parametrize(
    ("ground", "lower"), [("terrain K4 open level:2", "K5"), (HILL, "K5,K3"), ("terrain A1 woods", "K5")]
)
def test_d4_222_only_contiguous_single_crest_lines_serve(plain, ground, lower):
    plain(f"{ground}; {TANK}")
    plain.refuses(f"face pz hull-down:{lower} dice:1", "D4.22")


def test_d4_221_a_firer_on_its_own_level_sees_the_hull(plain):
    plain(f"{HILL}; terrain K7 open level:1; {TANK}; {GUNS}; mark pz hull-down; start phase:DFPh")
    assert "K5" in hexes(plain)
    assert plain("aim ahead pz").answer["hull_down"] is False


@pytest.mark.parametrize(
    ("phase", "order", "stays"),
    [("MPh", "spend pz 1 tca:K5/J4", True), ("MPh", "move pz K5", False), ("PFPh", "face pz vca:K5/J4", False)],
)
def test_d4_221_it_is_lost_by_starting_or_turning_the_hull(plain, phase, order, stays):
    plain(f"{HILL}; {TANK}; face pz hull-down:K5 dice:1; start phase:{phase}; {order}")
    assert plain.has("pz", "hull-down") == stays


@pytest.mark.parametrize("order", ["move pz K4", "move pz K4; spend pz 1 vca:K5/J4"])
def test_a_move_that_ends_in_a_hd_maneuver_has_its_odds(plain, order):
    *before, last = order.split("; ")
    plain("; ".join([HILL, TANK, "put pz K3", "start phase:MPh", *before]))
    assert plain(f"odds {last} hull-down:K5,L4").answer["odds"] == {
        "none": "1/2",
        "2 hexsides": "1/3",
        "1 hexside": "1/6",
    }


def test_a_plain_turn_in_set_up_is_sent_to_put(plain):
    plain(TANK)
    assert "put pz K4 vca:" in plain.send("face pz vca:L3/L4")["text"]
