"""Infantry's Bypass, and fire to and from a corner (A4.3, D2.3)."""

import pytest

from tests.support.boards import described

RUSSIAN = "nation:russian"
COUNT = 'score "axis hexes D4"'
ROUND = "move sq D4 bypass:C4,C5"


@pytest.fixture
def house(plain):
    """A squad north of a house, which has a wall on its south side."""
    plain("terrain D4 wooden-building; hexside D4 D5 wall; place 4-6-7 D3 id:sq")
    return plain


def where(t, id="sq"):
    return t[id].hex, t[id].bypass, t[id].mp_spent


def test_a4_31_ex_two_hexsides_cost_1_mf_and_any_more_double_that(house):
    assert house("start phase:MPh; cost sq D4 bypass:C4,C5,D5").answer["total"] == 2
    for order, after in [
        ("bypass:C4", ("D4", "C4", 1)),
        ("bypass:C5", ("D4", "C5", 1)),
        ("bypass:D5", ("D4", "D5", 2)),
        ("bypass:E5", ("D4", "E5", 2)),
        ("", ("D4", None, 4)),
    ]:
        house(f"move sq D4 {order}")
        assert where(house) == after


def test_a4_31_ex_it_leaves_only_by_the_corner_that_it_has_come_to(house):
    house(f"start phase:MPh; {ROUND}")
    assert [house(f"cost sq {hex}").answer["total"] for hex in ("C5", "D5", "D4", "E5", "C4")] == [1, 2, 2, None, None]
    house.refuses("move sq E5", "A4.31", saying="C5 or D5")
    house("move sq C6")
    assert where(house) == ("C6", None, 3)


@pytest.mark.parametrize("sides", ["C5", "D3", "C4,D5", "C4,E4", "K9"])
def test_a4_31_the_hexsides_follow_one_another_from_the_hex_that_it_left(house, sides):
    house("start phase:MPh")
    house.refuses(f"move sq D4 bypass:{sides}")


def test_a4_31_uphill_doubles_bypass_and_a_wall_adds_to_it(plain):
    plain("terrain D4 woods level:1; place 4-6-7 D3 id:sq")
    assert [plain(f"cost sq D4 bypass:{sides}").answer["total"] for sides in ("C4", "C4,C5,D5")] == [2, 4]
    assert plain("hexside D3 D4 hedge; cost sq D4 bypass:C4").answer["total"] == 3


def test_a4_3_one_bypass_leads_into_the_next_and_a_far_one_is_found(house):
    house(f"terrain C5 woods; place 4-6-7 D1 id:far; start phase:MPh; {ROUND}; move sq C5 bypass:D5,C6; move sq C6")
    assert where(house) == ("C6", None, 3)
    house("move far D4 bypass:E4,E5")
    assert where(house, "far") == ("D4", "E5", 3)


@pytest.mark.parametrize(
    ("set_up", "rule"),
    [
        ("terrain C4 wooden-building", "A4.3"),
        ("terrain D4 stone-rubble", "A4.3"),
        ("place wire C4 side:axis", "B26.44"),
        (f"place 4-4-7 D4 {RUSSIAN}", "A4.3"),
    ],
)
def test_a4_3_there_is_no_bypass_where_something_is_in_the_way(house, set_up, rule):
    house(f"{set_up}; start phase:MPh")
    house.refuses("move sq D4 bypass:C4", rule)


def test_d2_3_no_vehicle_or_squad_bypasses_a_side_that_the_picture_crosses(bare):
    t = described(bare, 'stone = ["K5 L4"]\nwoods = "O5 P4"')
    t("place PzKpfwIVH K4 id:pz vca:se; place 4-6-7 O4 id:sq; start phase:MPh")
    t.refuses("move pz K5 bypass:L4", "D2.3", saying="touches")
    t.refuses("place Tiger K5 wreck bypass:L4", "D2.3", saying="touches")
    t.refuses("move pz K5 bypass:J4,J5", "D2.3", saying="one hexside at a time")
    t.refuses("move sq O5 bypass:P4", "A4.3", saying="touches")
    t("move pz K5 bypass:J4; move sq O5 bypass:N4")


@pytest.mark.parametrize("ending", ["next", "move other K8"])
def test_a4_32_it_pays_for_the_obstacle_as_its_mph_ends(house, ending):
    house(f"place 4-6-7 K9 id:other; start phase:MPh; {ROUND}; {ending}")
    assert where(house) == ("D4", None, 3)


def test_a4_32_one_that_cannot_pay_for_the_obstacle_must_go_on(house):
    house(f"put sq D1; place 4-6-7 K9 id:other; start phase:MPh; move sq D3; {ROUND}")
    house.refuses("next", "A4.32")
    house.refuses("move other K8", "A4.32")
    assert "move sq C5" in house("hint").answer["commands"]
    house("move sq C5; next")


def test_a4_32_it_may_not_bypass_with_no_way_on(house):
    house("put sq C1; start phase:MPh; move sq C2,D2,D3")
    house.refuses(ROUND, "A4.32")
    house(f"{ROUND} double")


@pytest.mark.parametrize("mishap", ["mark sq pinned", "mark sq broken", "terrain C5 marsh"])
def test_a4_33_one_that_has_lost_its_way_on_enters_for_nothing(house, mishap):
    house(f"put sq D1; place 4-4-7 C7 id:ivan {RUSSIAN}; start phase:MPh; move sq D3; {ROUND}; {mishap}")
    assert house("cover sq C7").answer["tem"] == 0
    assert house("next; aim ivan sq").answer["drm"] == 2
    assert where(house) == ("D4", None, 3)


@pytest.mark.parametrize(
    ("sides", "firer", "drm"),
    [("C4,C5", "C7", -2), ("E4,E5", "C7", 1), ("E4,E5", "C5", 1), ("E4,E5", "H4", -2), ("E4", "B5", None)],
)
def test_a4_34_ex_fire_goes_to_the_best_corner(house, sides, firer, drm):
    house(f"place 4-4-7 {firer} id:ivan {RUSSIAN}; start phase:MPh; move sq D4 bypass:{sides}")
    assert house("los ivan sq").answer["clear"] == (drm is not None)
    for target in ("sq", "D4") if drm else ():
        assert house(f"aim ivan {target}").answer["drm"] == drm


def test_a4_32_the_step_into_the_obstacle_waits_for_first_fire(house):
    house(f"place 4-4-7 D6 id:ivan {RUSSIAN}; start phase:MPh; as axis; {ROUND}; as allied; pass; as axis; next")
    assert (house.last.state["phase"], house.last.state["waiting"], where(house)) == ("MPh", "allied", ("D4", None, 3))


def test_the_panel_and_plain_words_offer_each_way_round(house):
    ways = [ROUND, "move sq D4 bypass:E4,E5"]
    house("start phase:MPh; panel sq show:bypass")
    assert [each.command for each in house.terminal.choices(house.reply)][:2] == ways
    assert all(way in house.send("bypass D4 with sq").text for way in ways)


def test_d9_31_infantry_follows_its_afv_round_the_obstacle(plain):
    plain("terrain K5 woods; place PzKpfwIVH K4 id:pz vca:se; place 4-6-7 K4 id:sq; start phase:MPh")
    plain("move pz,sq K5 bypass:L4")
    assert where(plain) == ("K5", "L4", 1)
    plain("move pz,sq K5 bypass:L5")
    assert where(plain) == ("K5", "L5", 1)
    plain("move pz,sq K6")
    assert where(plain) == ("K6", None, 2)


def test_a12_151_the_concealed_are_found_only_if_it_stays(house):
    house(f"place 4-4-7 D4 id:ivan {RUSSIAN} concealed; start phase:MPh; as axis; {ROUND}; as all")
    assert house.has("ivan", "concealed")
    house("mark sq pinned; next")
    assert not house.has("ivan", "concealed")


def test_a26_11_control_is_not_gained_in_bypass(house):
    house(f"start phase:MPh; {ROUND}")
    assert house(COUNT).answer["value"] == 0
    house("move sq D4")
    assert house(COUNT).answer["value"] == 1


@pytest.mark.parametrize("wreck", ["", "wreck"])
def test_d2_37_a_vehicle_or_wreck_in_bypass_is_seen_at_the_corner_that_it_faces(plain, wreck):
    plain(f"terrain K5 woods; place PzKpfwIVH K5 id:pz bypass:L4 vca:nw {wreck}")
    assert [plain(f"los {ends}").answer["clear"] for ends in ("K8 pz", "pz K8", "K8 K5", "K1 pz")] == [0, 0, 1, 1]


def test_d2_37_fire_at_the_obstacle_misses_a_vehicle_behind_it(plain):
    plain("terrain K5 woods; place Blitz K5 id:truck bypass:L4 vca:nw; place 4-6-7 K5 id:sq")
    plain(f"place 4-4-7 K8 id:ivan {RUSSIAN}")
    assert "truck" not in plain("start side:allied phase:PFPh; fire ivan K5 dice:6,5").text
