import pytest

# A road runs north from K9, where the enemy looks along it. The houses in J5 and L5 face each other across K5.
ROAD = "; ".join(f"hexside K{row} K{row + 1} road" for row in range(4, 9))
STREET = f"{ROAD}; terrain J5 stone-building; terrain L5 stone-building; place 4-6-7 J5 id:sq nation:german"
RIFLES = "place 4-4-7 K9 id:ivan nation:russian"
DASH = "start phase:MPh; as axis; move sq K5,L5 dash; as allied"


@pytest.mark.parametrize(("ground", "fp"), [("terrain A1 woods", 2), ("terrain L5 open", 4), ("terrain J5 open", 4)])
def test_a4_63_fire_is_halved_unless_an_end_is_open_ground_to_the_firer(plain, ground, fp):
    answer = plain(f"{STREET}; {RIFLES}; {ground}; {DASH}; aim ivan sq").answer
    assert (plain["sq"].hex, answer["fp"], answer["drm"]) == ("K5", fp, -2)


def test_a4_63_it_ends_beyond_the_road_with_no_more_benefit(plain):
    plain(f"{STREET}; place 4-4-7 L7 id:ivan nation:russian; {DASH}; pass")
    assert (plain["sq"].hex, plain("aim ivan sq").answer["fp"]) == ("L5", 4)
    plain("pass; as axis")
    plain.refuses("move sq M5", "A4.2")


def test_a4_63_a_unit_that_is_pinned_on_the_road_loses_the_benefit(plain):
    plain(f"{STREET}; {RIFLES}; place MMG K9 id:mmg holder:ivan; {DASH}; fire mmg sq dice:1,6,4,3")
    plain("as all")
    assert plain.has("sq", "pinned") and not plain.game.find("sq").activity.dash


def test_a4_63_ordnance_takes_case_j_and_may_not_turn(plain):
    plain(f"{STREET}; place T-34/85 K9 id:t vca:K8/L8; expose t; place T-34/85 K8 id:u vca:K9/L8; put u K2 vca:K1/L1")
    plain(DASH)
    assert plain("aim t sq").answer["drm"] == 2
    plain.refuses("fire u sq", "A4.63")


@pytest.mark.parametrize(
    ("order", "why"),
    [
        ("move sq K5 dash", "two hexes"),
        ("move sq K5,J4 dash", "not across"),
        ("move sq K5,K4 dash", "not across"),
        ("move sq I5,H5 dash", "has none"),
        ("move sq K5,L5 dash assault", "one hex"),
    ],
)
def test_a4_63_what_is_no_dash(plain, order, why):
    plain(f"{STREET}; start phase:MPh")
    plain.refuses(order, saying=why)


def test_a4_63_it_is_the_units_whole_move(plain):
    plain(f"{STREET}; put sq I5; start phase:MPh; move sq J5")
    plain.refuses("move sq K5,L5 dash double", "A4.63", saying="has spent MF")
