"""Turning without firing (C3.22), and where a Gun may stand (C2.7)."""

import pytest


@pytest.fixture
def both(duel):
    duel('put pz K2 vca:e; place "PaK 40" I1 id:gun vca:e; expose pz; place 4-4-7 O2 id:sq nation:russian')
    duel("start phase:PFPh")
    return duel


@pytest.mark.parametrize("id", ["pz", "gun"])
def test_what_only_turned_in_the_pfph_fires_in_the_afph(both, id):
    both(f"face {id} vca:se")
    both.refuses(f"aim {id} t34", "C3.22")
    both("next")
    assert not both.send("move pz K3" if id == "pz" else "move gun-crew H1").ok
    assert both(f"next to:AFPh; aim {id} t34").answer["drm"] == 2  # It takes Case B, and no Case A.


@pytest.mark.parametrize("id", ["pz", "gun"])
def test_what_fired_and_then_turned_is_done(both, id):
    both(f"fire {id} sq drm:9 dice:1,6; face {id} vca:se; next to:AFPh")
    both.refuses(f"aim {id} t34", "C3.22")


def test_a_turn_in_the_afph_ends_its_fire(both):
    both("next to:AFPh; face pz tca:se")
    both.refuses("aim pz t34", "C3.22")


def test_a_turret_turns_only_while_a_weapon_in_it_could_fire(both):
    both("fire pz sq dice:6,5; fire pz sq weapon:cmg dice:6,5")
    both.refuses("face pz tca:se", "C2.24")
    assert both("face pz vca:se").state["counters"]["pz"]["vca"] == "K3/L2"


def test_a_gun_has_one_facing(both):
    both.refuses("face gun vca:se tca:sw", saying="one facing")


def test_a_pinned_firer_keeps_its_arc_in_woods_into_the_dfph(duel):
    duel("remove pz; place PSW222 K2 id:pz vca:se; expose pz; terrain K2 woods; place M4 O2 id:m4 vca:w")
    duel("start side:allied phase:MPh; spend t34 1; fire pz t34 drm:9 dice:1,6; next; aim pz m4; mark pz pinned")
    duel.refuses("aim pz m4", "C5.11")


def test_a_new_crew_has_no_acquisition(duel):
    duel('place "PaK 40" K1 id:gun vca:se; place 4-6-7 K1 id:sq; start phase:PFPh; fire gun t34 dice:6,5')
    assert duel.game.find("gun").acquired
    duel("ruling give gun sq reason:test")
    assert not duel.game.find("gun").acquired


@pytest.mark.parametrize(
    ("type", "terrain", "allowed"),
    [
        ("PaK 43", "stone-building", True),
        ("FlaK 38", "stone-building", True),
        ("M1 40mm AA Gun", "stone-building", False),
        ("sIG 33", "wooden-rubble", False),
        ("PaK 40", "marsh", False),
        ("PaK 40", "water", False),
        ("PaK 40", "crag", False),
        ("mortar", "crag", True),
    ],
)
def test_where_a_gun_may_stand(plain, type, terrain, allowed):
    plain(f'define mortar like:"PaK 40" gun_type:MTR; terrain K5 {terrain}')
    reply = plain.send(f'place "{type}" K5')
    assert (reply.ok, "C2.7" in reply.rules) == (allowed, not allowed)
    plain(f'place "{type}" A1 id:other')
    assert plain.send("put other K5").ok == allowed


@pytest.mark.parametrize(("options", "case_a", "vca"), [("", 1, "L4/L5"), ("hull", 3, "K4/L4")])
def test_c5_11_a_tank_may_turn_its_hull_to_fire(plain, options, case_a, vca):
    plain('place "PzKpfw IVH" K5 id:pz vca:e; place T-34/85 K1 id:t vca:e; start phase:PFPh')
    assert f"+{case_a} turning 1 hexspine" in plain(f"fire pz t {options} dice:6,5").text
    assert (plain["pz"].vca, plain["pz"].tca) == (vca, "K4/L4")


@pytest.mark.parametrize(
    ("state", "firer", "rule"),
    [("put pz K5 vca:ne", "pz", "C5.11"), ("mark pz immobilized", "pz", "D.7"), ("look", "sq", "C5.11")],
)
def test_c5_11_a_hull_that_need_not_or_cannot_turn(plain, state, firer, rule):
    plain('place "PzKpfw IVH" K5 id:pz vca:e; place 4-6-7 K5 id:sq; place 4-4-7 K1 id:r nation:russian')
    plain(f"{state}; start phase:PFPh")
    plain.refuses(f"aim {firer} r hull", rule)


def test_d1_82_fire_by_a_rear_mg_is_refused_by_name(plain):
    plain('place "PzKpfw IVH" K5 id:pz; place 4-4-7 K1 id:r nation:russian; start phase:PFPh')
    plain.refuses("fire pz r weapon:rmg", "D1.81", "D1.82", saying="rear MG")
