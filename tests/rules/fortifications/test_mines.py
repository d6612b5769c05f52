"""Minefields (B28)."""

import pytest

from rules.damage.tables import aerial_af


@pytest.fixture
def mined(plain):
    plain("place 4-6-7 K4 id:sq nation:german; place 4-4-7 A1 id:ivan nation:russian")
    plain("place mines K5 id:field side:allied factors:6")
    return plain


def test_mines_attack_on_the_way_in_and_on_the_way_out(mined):
    mined("terrain K5 woods; start phase:MPh")
    assert "field" not in mined("as axis; look").text
    assert len(mined("move sq K5 dice:5,6").rolls) == 1
    assert mined.game.called("field")[0].secret_strength
    mined("move sq K6 dice:1,5,5,6")
    assert (mined["sq"].hex, mined.has("sq", "broken"), mined.game.called("field")[0].secret_strength) == (
        "K5",
        True,
        False,
    )


def test_mines_spare_no_friend(mined):
    mined("put ivan K6; start phase:MPh side:allied")
    assert len(mined("move ivan K5 dice:5,6").rolls) == 1


def test_mines_attack_an_advance(mined):
    mined("start phase:APh; move sq K5 dice:1,5,5,6")
    assert mined.has("sq", "broken")


def test_mines_attack_a_rout(mined):
    mined("terrain K6 woods; put ivan K3; mark sq broken; mark sq dm; hexside K4 K5 wall; start phase:RtPh")
    assert len(mined("rout sq K5,K6 dice:5,6,5,6").rolls) == 2
    assert mined["sq"].hex == "K6"


@pytest.mark.parametrize(("dice", "stopped"), [("1,1", True), ("1,2", False)])
def test_a_p_mines_stop_a_tank_only_on_a_kia(mined, dice, stopped):
    mined(f"place PzIVH K4 id:pz vca:K5/L4; start phase:MPh; move pz K5 dice:{dice}{',1,2' * stopped}")
    assert mined.has("pz", "immobilized") == stopped


@pytest.mark.parametrize(
    ("dice", "kind", "stopped"),
    [("3", "vehicle", False), ("2,6,6,1,2", "vehicle", True), ("2,1,1,6,6", "wreck", False)],
)
def test_a_t_mines_go_off_on_a_dr_up_to_their_factors(plain, dice, kind, stopped):
    plain("place PzIVH K4 id:pz vca:K5/L4; place 4-6-7 K4 id:sq nation:german; place at-mines K5 side:allied factors:2")
    plain(f"place 4-4-7 A1 nation:russian; start phase:MPh; move sq K5; move pz K5 dice:{dice}")
    assert plain["pz"].kind == kind
    assert kind == "wreck" or plain.has("pz", "immobilized") == stopped


def test_the_aerial_af_follows_the_thinnest_hull_armor():
    assert [aerial_af(af) for af in (0, 1, 2, 3, 4, 6, 8, 11, 14)] == [0, 0, 1, 2, 3, 3, 4, 4, 4]


def test_a_way_goes_round_known_mines(mined):
    mined("put sq A9; put ivan K6; start phase:MPh side:allied")
    assert not mined("move ivan K4").rolls
    assert (mined["ivan"].hex, mined["ivan"].mp_spent) == ("K4", 3)


def test_mines_in_a_building_spare_those_who_come_through_it(mined):
    mined("terrain K4 stone-building; terrain K5 stone-building; start phase:MPh")
    assert not mined("move sq K5").rolls


def test_a_t_mines_on_a_bridge_lie_in_view_and_can_be_lifted(plain):
    plain("terrain K5 bridge; place at-mines K5 id:row side:allied factors:2; place 4-6-7 K5 id:sq nation:german")
    plain("start phase:MPh; as axis")
    assert plain["row"].factors is None
    plain("clear sq row; next")
    assert "row" not in plain


def test_a_lane_through_mines_is_left_to_the_players(mined):
    mined("place PzIVH K4 id:pz vca:K5/L4; start phase:MPh")
    assert "B28.61" in mined("move pz K5,K6 dice:5,6,5,6").rules
    mined.refuses("clear sq field", "B24.74")


@pytest.mark.parametrize(("dice", "harmed"), [("1,2", False), ("1,1", True)])
def test_those_aboard_suffer_only_if_mines_stop_their_vehicle(mined, dice, harmed):
    mined("place PzIVH K4 id:pz vca:K5/L4; load sq pz rider; start phase:MPh")
    assert ("sq:" in mined(f"move pz K5 dice:{dice}{',1,2' * 4}").text) == harmed


def test_mines_attack_a_crew_that_climbs_out(mined):
    mined("place PzIVH K5 id:pz; start phase:MPh")
    assert len(mined("abandon pz dice:5,6").rolls) == 1


@pytest.fixture
def mined_gully(mined):
    mined("terrain K5 gully")
    return mined


def test_b20_97_mines_in_a_gully_spare_its_crest(mined_gully):
    mined_gully("start phase:MPh")
    assert "field" not in mined_gully("cost sq K5 crest:K4").text
    assert not mined_gully("move sq K5 crest:K4").rolls
    assert "field" in mined_gully("cost sq K5").text
    assert not mined_gully("move sq K4").rolls


@pytest.mark.parametrize("phase", ["MPh", "APh"])
@pytest.mark.parametrize(("start", "order"), [("K5 crest:K4", "K5"), ("K5", "K5 crest:K4")])
def test_b20_97_mines_attack_between_the_crest_and_the_bottom(mined_gully, phase, start, order):
    mined_gully(f"put sq {start}; start phase:{phase}; move sq {order} dice:1,5,5,6")
    assert (mined_gully["sq"].crest, mined_gully.has("sq", "broken")) == (None, True)


@pytest.mark.parametrize("phase", ["MPh", "APh"])
def test_b20_93_the_way_to_the_far_bank_enters_the_mines_and_leaves_them(mined_gully, phase):
    mined_gully(f"terrain J5 gully; terrain L5 gully; put sq K5 crest:K4; start phase:{phase}")
    assert len(mined_gully("move sq K6 dice:5,6,5,6").rolls) == 2
    assert mined_gully["sq"].hex == "K6"


def test_b28_44_mines_attack_bypass_once_each_way(mined):
    mined("terrain K5 woods; start phase:MPh")
    assert len(mined("move sq K5 bypass:J4 dice:5,6").rolls) == 1
    assert not mined("move sq K5 bypass:J5").rolls
    assert len(mined("move sq K6 dice:5,6").rolls) == 1


@pytest.mark.parametrize(("order", "rolls"), [("K6", 0), ("K6 bypass:J5 dice:5,6", 1)])
def test_b28_44_a_building_is_left_past_its_mines_only_for_bypass(mined, order, rolls):
    mined("terrain K5 stone-building; terrain K6 stone-building; put sq K5; start phase:MPh")
    assert len(mined(f"move sq {order}").rolls) == rolls


def test_b28_44_mines_attack_whoever_comes_in_from_bypass_of_the_same_building(mined):
    mined("terrain K4 stone-building; terrain K5 stone-building; put sq K3; start phase:MPh")
    mined("move sq K4 bypass:J3,J4")
    assert len(mined("move sq K5 dice:5,6").rolls) == 1


def test_b28_7_a_flail_is_named_when_mines_attack_its_tank(mined):
    mined('define "Sherman Crab" like:PzIVH; place "Sherman Crab" K4 id:crab vca:K5/L4; place PzIVH K4 id:pz vca:K5/L4')
    mined("start phase:MPh")
    assert "B28.7" in mined("move crab K5 dice:5,6").rules
    assert "B28.7" not in mined("move pz K5 dice:5,6").rules
