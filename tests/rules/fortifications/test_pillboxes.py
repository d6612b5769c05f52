"""Pillboxes (B30)."""

import pytest

from storage.readers.position import check_position


@pytest.fixture
def manned(plain):
    plain("place pillbox K5 id:box side:allied factors:1+3+5 vca:K6/L5")
    plain("place 4-4-7 K5 id:ivan nation:russian inside:box")
    plain("place 4-6-7 K7 id:front nation:german; place 4-6-7 K4 id:rear nation:german")
    return plain


def test_a_pillbox_has_two_tem_and_sees_only_its_arc(manned):
    assert [manned(f"cover ivan {hex}").answer["tem"] for hex in ("K7", "K4")] == [3, 5]
    manned("start phase:PFPh side:allied; aim ivan front")
    manned.refuses("fire ivan rear", "B30.2")


def test_a_pillbox_is_entered_for_1_mf_and_holds_its_squads(manned):
    manned("place 4-4-7 K5 id:late nation:russian; start phase:MPh side:allied")
    manned.refuses("move late box", "B30.111")
    manned("move ivan K5; move late box")
    assert (manned["late"].inside, manned["late"].mp_spent) == ("box", 1)


def test_the_enemy_may_walk_by_a_pillbox_but_not_into_it(manned):
    manned("start phase:MPh; move rear K5")
    manned.refuses("move rear box", "B30.44")


def test_close_combat_with_a_pillbox_is_from_outside_and_holds_nobody_in_melee(manned):
    manned("start phase:APh; move rear K5; next")
    manned(f"cc rear ivan; next dice:{'3,3' + ',5,6' * 2}")
    assert not manned.has("rear", "melee")


def test_a_broken_unit_in_a_pillbox_need_not_rout(manned):
    manned("put front K6; mark ivan broken; mark ivan dm; start phase:RtPh; next")
    assert manned["ivan"].inside == "box"


@pytest.mark.parametrize(("dice", "stays"), [("1,1", False), ("5,6", True)])
def test_a_placed_dc_destroys_a_pillbox_on_a_high_enough_kia(manned, dice, stays):
    manned("put front K6; place DC K6 id:dc holder:front; start phase:MPh; fire dc ivan; next to:AFPh")
    manned.send(f"fire dc ivan dice:{dice}{',1,2' * stays}")
    assert [bool(manned.game.called(name)) for name in ("box", "ivan")] == [stays, stays]


def test_ap_of_a_big_gun_ignores_the_front_of_a_pillbox(manned):
    manned("place Panther K8 id:pz vca:K7/J7; start phase:PFPh")
    he, ap = (manned(f"aim pz ivan ammo:{ammo}").answer["drm"] for ammo in ("HE", "AP"))
    assert he - ap == 3


@pytest.mark.parametrize(("target", "struck"), [("box area", 2), ("K5 area", 2), ("box", 1), ("K5", 1)])
@pytest.mark.parametrize("firer", ["K8 vca:K7/J7", "K2 vca:K3/L2"])
def test_only_area_fire_strikes_both_inside_and_outside(manned, firer, target, struck):
    manned(f"place 4-4-7 K5 id:out nation:russian; place PzIVH {firer} id:pz; expose pz; start phase:PFPh")
    lines = manned(f"fire pz {target} ammo:HE dice:1,2,5,6,1,2").text.splitlines()
    assert sum(line.startswith(("ivan", "out")) for line in lines) == struck, lines


def test_small_arms_cannot_fire_at_the_back_of_a_pillbox(manned):
    manned("start phase:PFPh; aim front ivan")
    manned.refuses("fire rear ivan", "B30.113")


def test_a_prisoner_joins_its_guard_in_a_pillbox(manned):
    manned("remove rear; put front K6; mark front broken; mark front disrupted; start phase:RtPh; next")
    assert manned["front-prisoner"].inside == "box"
    check_position(manned.game)


def test_an_enemy_outside_shuts_a_pillbox(manned):
    manned("put rear K5; start phase:MPh side:allied")
    manned.refuses("move ivan K5", "B30.6")


def test_a_rout_ends_in_a_pillbox_without_interdiction(manned):
    manned("remove rear; put ivan K4; put front K2; mark ivan broken; mark ivan dm; start phase:RtPh side:allied")
    assert not manned("rout ivan").rolls
    assert manned["ivan"].inside == "box"


def test_a_hidden_pillbox_hides_its_garrison(plain):
    plain("place pillbox K5 id:box side:axis factors:1+3+5 vca:se hidden; place 4-6-7 K5 id:sq inside:box; as allied")
    assert not plain.counters()


def test_b30_31_a_dc_is_not_placed_from_inside(manned):
    manned("place DC K5 id:dc holder:ivan; start side:allied phase:MPh")
    manned.refuses("fire dc K5", "B30.31")


def test_b30_34_spraying_fire_strikes_inside_and_outside_but_only_from_the_front(manned):
    manned("place 4-4-7 K5 id:outside nation:russian; start phase:PFPh")
    manned.refuses("fire rear outside spray:K5-pillbox", "B30.113")
    assert manned("aim front ivan spray:K5").answer["drm"] == 3
    manned("fire front ivan spray:K5 dice:2,3,5,4")
    assert (manned.has("ivan", "broken"), manned.has("outside", "broken")) == (False, True)


@pytest.mark.parametrize(("hex", "told"), [("K6", True), ("J4", False)])
def test_b30_34_a_wp_grenade_falls_outside_and_its_critical_hit_is_announced(plain, hex, told):
    plain("place pillbox K5 id:box side:axis factors:1+3+5 vca:K6/L5; place 4-6-7 K5 id:hans nation:german inside:box")
    plain(f"place 6-6-6 {hex} id:sq nation:american; start side:allied phase:MPh")
    reply = plain("fire sq hans ammo:wp dice:1")
    assert ("B30.34" in reply.rules, len(reply.rolls)) == (told, 1)
    assert plain("look K5").answer["smoke"] == 1
