"""Wire (B26) and roadblocks (B29)."""

import pytest


@pytest.fixture
def wired(plain):
    plain("place 4-6-7 K4 id:sq nation:german; place 4-4-7 K9 id:ivan nation:russian")
    plain("place wire K5 id:coil side:allied")
    return plain


@pytest.mark.parametrize(("dr", "through"), [(3, True), (4, False)])
def test_a_unit_gets_beneath_wire_only_if_it_has_the_mf(wired, dr, through):
    wired(f"start phase:MPh; move sq K5; move sq coil dice:{dr}")
    assert bool(wired["sq"].inside) == through


def test_the_rest_of_a_stack_go_on_when_one_is_hung_up(wired):
    wired("place 4-6-7 K4 id:other nation:german; start phase:MPh")
    wired("move sq,other K5,K6 dice:5,1")
    assert (wired["sq"].hex, wired["other"].hex) == ("K5", "K6")


def test_a_leader_stays_with_his_squad_on_the_wire(wired):
    wired("place 8-0 K4 id:ldr nation:german; start phase:MPh; move sq,ldr K5,K6 dice:6,1")
    assert (wired["sq"].hex, wired["ldr"].hex) == ("K5", "K5")


@pytest.mark.parametrize("more", ["", "search:K8"])
@pytest.mark.parametrize("dice", ["3,4,4,5,1,2,6", "1,2,6,1,6,6,1,2,6"])
def test_the_rest_of_a_stack_go_on_from_mines_that_break_or_kill_one(plain, dice, more):
    plain("place 4-6-7 K5 id:a nation:german; place 4-6-7 K5 id:b nation:german; place mines K5 side:allied factors:6")
    plain(f"start phase:MPh; as axis; move a,b K6,K7 {more} dice:{dice}")
    assert (plain["b"].hex, plain.has("b", "ti")) == ("K7", bool(more))


def test_no_unit_advances_off_the_top_of_wire(wired):
    wired("start phase:MPh; move sq K5; next to:APh")
    wired.refuses("move sq K6", "B26.4")


def test_double_time_and_wire_do_not_mix(wired):
    wired("start phase:MPh; move sq K5 double")
    wired.refuses("move sq coil", "B26.46")


def test_a_unit_on_wire_fires_at_plus_1(wired):
    wired("place 4-6-7 K5 id:under nation:german; start phase:MPh; move sq K5; next to:AFPh")
    assert [wired(f"aim {unit} ivan").answer["drm"] for unit in ("sq", "under")] == [1, 0]


@pytest.mark.parametrize(("dice", "bogs", "stays"), [("1,6", False, False), ("2,6", False, True), ("4,5", True, True)])
def test_a_tank_may_bog_in_wire_or_flatten_it(wired, dice, bogs, stays):
    wired(f"place PzIVH K4 id:pz vca:K5/L4; start phase:MPh; move pz K5 dice:{dice}")
    assert (wired.has("pz", "bogged"), bool(wired.game.called("coil"))) == (bogs, stays)


def test_a_rout_pays_a_dr_to_get_through_wire(wired):
    wired("terrain K4 woods; start phase:MPh; move sq K5; mark sq broken; mark sq dm; next to:RtPh")
    assert wired("rout sq K4 dice:2,1,2").rolls[0]["faces"] == [2]
    assert wired["sq"].hex == "K4"


@pytest.mark.parametrize(("dice", "stays"), [("1,2", False), ("5,6", True)])
def test_a_placed_dc_blows_wire_on_an_original_kia(wired, dice, stays):
    wired("place DC K4 id:dc holder:sq; start phase:MPh; fire dc K5; next to:AFPh")
    wired(f"fire dc K5 dice:{dice}")
    assert bool(wired.game.called("coil")) == stays


def test_a_roadblock_stops_a_vehicle_and_is_a_wall_to_infantry(plain):
    plain("terrain K4 road; terrain K5 road; hexside K4 K5 road; place roadblock K5 id:logs across:K4 side:allied")
    plain("place 4-6-7 K4 id:sq nation:german; place 4-4-7 K5 id:ivan nation:russian")
    plain("place PzIVH K4 id:pz vca:K5/L4; start phase:MPh")
    assert plain("cover ivan K2").answer["tem"] == 2
    plain("remove ivan")
    plain.refuses("move pz K5", "B29.4")
    assert plain("cost sq K5").answer["total"] == 2


@pytest.mark.parametrize(("beside", "told"), [("woods", True), ("brush", False)])
def test_a_roadblocks_extension_is_left_to_the_players(plain, beside, told):
    plain(f"terrain K4 road; terrain K5 road; hexside K4 K5 road; terrain J4 {beside}")
    assert ("extends into J4" in plain("place roadblock K5 across:K4 side:allied").text) == told


def test_cavalry_keeps_out_of_wire(wired):
    wired("place cavalry K4 id:horse nation:german; start phase:MPh")
    wired.refuses("move horse K5", "B26.42")


def test_a_unit_on_wire_cannot_use_a_dc(wired):
    wired("place DC K4 id:dc holder:sq; start phase:MPh; move sq K5")
    wired.refuses("fire dc K6", "B26.45")


@pytest.mark.parametrize(("dice", "stays"), [("1,1", False), ("3,3", True)])
def test_he_blows_a_roadblock_on_a_kia(plain, dice, stays):
    plain("terrain K4 road; terrain K5 road; hexside K4 K5 road; place roadblock K5 id:logs across:K4 side:allied")
    plain(f"place SU-152 K2 id:su vca:K3/L2; start phase:PFPh side:allied; fire su K5 ammo:HE dice:1,3,{dice},3,4")
    assert ("logs" in plain) == stays
