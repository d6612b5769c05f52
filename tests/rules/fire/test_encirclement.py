"""Encirclement (A7.7, A7.71)."""

import pytest

MISS = "dice:6,5"


def ring(t, *hexes):
    """A Russian squad in K5, and a German one in each of these hexes, named after it."""
    t("place 4-4-7 K5 id:r nation:russian")
    t("; ".join(f"place 4-6-7 {hex} id:{hex.lower()} nation:german" for hex in hexes))
    return t


@pytest.mark.parametrize(
    ("hexes", "encircled"),
    [
        (["K3", "K7"], True),
        (["I5", "M5"], True),
        (["K3", "M6", "I6"], True),
        (["M5", "I4", "I6"], True),  # A hexspine, and both hexsides of the opposite one (EX).
        (["M5", "I4"], False),
        (["K3", "M6"], False),
        (["K3", "M4", "M6"], False),
    ],
)
def test_fire_from_all_round_encircles(plain, hexes, encircled):
    ring(plain, *hexes)("start phase:PFPh")
    for hex in hexes[:-1]:
        plain(f"fire {hex.lower()} r {MISS}")
    assert not plain.has("r", "encircled")
    assert ("A7.7" in plain(f"aim {hexes[-1].lower()} r").rules) == encircled
    plain(f"fire {hexes[-1].lower()} r {MISS}")
    assert plain.has("r", "encircled") == encircled


def test_a7_71_ex_one_group_can_encircle(plain):
    ring(plain, "K4", "L4", "L5", "K6")("start phase:PFPh")
    assert "A7.7" not in plain("aim k4,l4,l5 r").rules
    plain("fire k4,l4,l5,k6 r drm:9 dice:6,5")
    assert plain.has("r", "encircled")


@pytest.mark.parametrize(
    "script",
    [
        f"fire k3 r {MISS}; fire m5 M9 {MISS}",
        f"fire k3 r drm:9 {MISS}",
        f"put k3 C1; fire k3 r {MISS}; put k7 M6",
        f"fire k3 r {MISS}; next to:AFPh",
    ],
    ids=["another target", "too weak", "long range", "another phase"],
)
def test_only_valid_fire_in_a_row_counts(plain, script):
    ring(plain, "K3", "K7", "M5")(f"start phase:PFPh; {script}; fire k7 r {MISS}")
    assert not plain.has("r", "encircled")


def test_first_fire_does_not_encircle(plain):
    ring(plain, "K3", "K7")(f"put r J5; start side:allied phase:MPh; move r K5; fire k3 r {MISS}; fire k7 r {MISS}")
    assert not plain.has("r", "encircled")


@pytest.mark.parametrize(("dice", "encircled"), [("6,5", False), ("4,3,6,5,1,2", True)])
def test_a_shell_encircles_only_if_it_hits(plain, dice, encircled):
    ring(plain, "K3")(f"place PzIVH K8 id:pz vca:K7/L7; start phase:PFPh; fire k3 r {MISS}; fire pz r dice:{dice}")
    assert plain.has("r", "encircled") == encircled


def test_the_sealing_attack_meets_the_lower_morale(plain):
    ring(plain, "K3", "K7")(f"start phase:PFPh; fire k3 r {MISS}; fire k7 r dice:2,4,3,4")
    assert plain.has("r", "broken")


@pytest.fixture
def trapped(plain):
    return ring(plain, "K2")("mark r encircled") and plain


def test_a_rally_is_at_the_usual_morale(trapped):
    trapped("place 8-0 K5 id:ldr nation:russian; mark r broken; start side:allied phase:RPh; rally r dice:3,4")
    assert not trapped.has("r", "broken")


def test_encircled_fire_takes_1(trapped):
    assert trapped("start side:allied phase:PFPh; aim r k2").answer["drm"] == 1


def test_only_the_first_location_costs_double_and_the_marker_is_left_behind(trapped):
    trapped("place 8-0 K5 id:ldr nation:russian; mark ldr encircled; terrain K6 woods; start side:allied phase:MPh")
    assert trapped("cost r K6").answer["total"] == 4
    trapped("move r,ldr K6,K7")
    assert (trapped["r"].mp_spent, trapped["r"].markers, trapped["ldr"].markers) == (5, [], [])


def test_a_friend_who_joins_is_encircled_but_not_a_hero(trapped):
    trapped("place 4-4-7 K6 id:s nation:russian; place hero K6 id:h nation:russian; start side:allied phase:MPh")
    trapped("move s,h K5")
    assert (trapped["s"].markers, trapped["h"].markers) == (["encircled"], [])
    trapped("mark s berserk")
    assert not trapped.has("s", "encircled")


@pytest.mark.parametrize("encircled", [True, False])
def test_an_encircled_enemy_does_not_interdict(trapped, encircled):
    trapped(
        f"{'' if encircled else 'unmark r encircled; '}put k2 K3; terrain K1 woods; mark k2 broken; start phase:RtPh"
    )
    assert trapped.send("rout k2 K2,K1").ok == encircled  # Interdiction would need dice.


def test_the_crew_of_an_immobile_vehicle_is_encircled(plain):
    ring(plain, "K3", "K7")('place "T-34 M43" K5 id:t vca:ne; place "T-34 M43" K5 id:mobile vca:ne')
    plain(f"expose t; expose mobile; mark t immobilized; start phase:PFPh; fire k3 r {MISS}; fire k7 r {MISS}")
    assert (plain.has("t", "encircled"), plain.has("mobile", "encircled")) == (True, False)


def test_on_an_own_board_it_is_left_to_the_players(t):
    ring(t, "K3", "K7")(f"start phase:PFPh; fire k3 r {MISS}")
    assert "Left to you" in t(f"fire k7 r {MISS}").text
    assert t["r"].markers == []


def test_a_flamethrower_counts(plain):
    ring(plain, "K3", "K6")(f"place FT K6 id:ft holder:k6; start phase:PFPh; fire k3 r {MISS}; fire ft r dice:6,5,1,2")
    assert plain.has("r", "encircled")


def test_a7_72_a_unit_upstairs_is_encircled_while_it_has_no_way_down(plain):
    plain("terrain K5 stone-building floors:1; place 4-4-7 K5h1 id:r nation:russian; place 4-6-7 K4 id:g nation:german")
    assert "A7.72" in plain("start phase:MPh; move g K5").rules
    for order, encircled in (("look", True), ("mark g broken", False), ("unmark g broken", True), ("put g K4", False)):
        plain(order)
        assert plain.has("r", "encircled") == encircled, order


def test_a7_72_a_way_down_does_not_end_encirclement_by_fire(plain):
    plain("terrain K5 stone-building floors:1; place 4-4-7 K5h1 id:r nation:russian; place 4-6-7 K4 id:g nation:german")
    plain("mark r encircled; start phase:MPh; move g K5; put g K4")
    assert plain.has("r", "encircled")


UPSTAIRS = "terrain K5 stone-building floors:1; place 4-4-7 K5h1 id:r nation:russian"


@pytest.mark.parametrize(
    ("below", "encircled"),
    [
        ("place 4-6-7 K5", True),
        ("place Panther K5", True),
        ("place Panther K5 id:pz; mark pz abandoned", False),
        ("place Panther K5 wreck", False),
        ("place Blitz K5", False),
        ("place 4-6-7 K5 concealed", False),
        ("place 4-6-7 K5; mark r berserk", False),
    ],
)
def test_a7_72_who_bars_the_way_down_as_play_starts(plain, below, encircled):
    plain(f"{UPSTAIRS}; {below}; start phase:PFPh")
    assert plain.has("r", "encircled") == encircled


def test_a7_72_a_blaze_on_the_stairs_encircles_at_once(plain):
    plain(f"{UPSTAIRS}; start phase:PFPh; blaze K5")
    assert plain.has("r", "encircled")
