"""Pushing a Gun (C10.3)."""

import pytest

GUN = 'place "PaK 38" K3 id:gun vca:K4/L3'
SQUAD = "place 4-6-7 K3 id:{} nation:german"


@pytest.mark.parametrize(
    ("more", "who", "mf", "need"),
    [
        ("terrain A1 woods", "gun", 2, 8),
        ("hexside K3 K4 road", "gun", 2, 10),
        ("terrain K4 woods", "gun", 4, 5),
        ("hexside K3 K4 wall", "gun", 4, 4),
        ("mark gun low-ammo", "gun", 2, 10),
        (SQUAD.format("a"), "gun,a", 2, 10),
        ("; ".join(map(SQUAD.format, "ab")), "gun,a,b", 2, 12),
    ],
)
def test_c10_3_the_manhandling_drm(plain, more, who, mf, need):
    plain(f"{GUN}; {more}; start phase:MPh")
    answer = plain(f"cost {who} K4").answer
    assert (answer["total"], answer["need"]) == (mf, need)


def test_c10_3_ex_a_37l_goes_into_a_stone_building_on_a_5(plain):
    plain('terrain K4 stone-building; place "PaK 36" K3 id:gun; start phase:MPh')
    assert plain("cost gun K4").answer["need"] == 5


@pytest.mark.parametrize(("dice", "hex"), [("3,4,3,4", "K5"), ("4,4", "K4"), ("4,5", "K3")])
def test_c10_3_below_the_m_number_it_goes_on_and_at_it_stops(plain, dice, hex):
    plain(f"{GUN}; start phase:MPh; move gun K4,K5 dice:{dice}")
    assert (plain["gun"].hex, plain["gun-crew"].hex, plain["gun"].holder) == (hex, hex, "gun-crew")
    assert plain.has("gun", "ti") and plain.has("gun-crew", "ti")
    assert plain.has("gun", "emplaced") == (hex == "K3")


def test_c10_3_a_failure_earns_labor(plain):
    plain(f"{GUN}; start phase:MPh; move gun K4 dice:6,6")
    assert plain("cost gun K4").answer["need"] == 9


def test_c10_3_it_is_hazardous_and_the_crew_stays_with_the_gun(plain):
    plain(f"{GUN}; place 4-4-7 K7 id:ivan nation:russian; start phase:MPh; move gun K4 vca:K3/L3 dice:1,2")
    assert plain["gun"].vca == "K3/L3"
    assert [plain(f"aim ivan {target}").answer["drm"] for target in ("gun", "gun-crew", "K4")] == [-2, -2, -2]
    plain.refuses("move gun-crew K5", "C10.3")
    plain("next")
    assert plain.has("gun", "ti")


def test_c10_3_no_load_and_no_road_bonus(plain):
    plain(f"{GUN}; hexside K3 K4 road; hexside K4 K5 road; hexside K5 K6 road; {SQUAD.format('sq')}")
    plain("place LMG K3 holder:sq; start phase:MPh")
    plain.refuses("move gun,sq K4 dice:1,2", "C10.3")
    plain.refuses("move gun K4,K5,K6 dice:1,2,1,2,1,2", "A4.11")
    plain("move gun K4,K5,K6 double dice:1,2,1,2,1,2")
    assert plain["gun"].hex == "K6"


@pytest.mark.parametrize(("dice", "hooks"), [("3,4", True), ("4,4", False)])
def test_c10_31_it_is_hooked_up_only_if_it_could_be_pushed_on(plain, dice, hooks):
    plain(f'{GUN}; place "SPW 251/1" K4 id:ht vca:K5/L4; start phase:MPh; move gun K4 dice:{dice}')
    assert plain.send("hook gun ht").ok == hooks


def test_a8_1_those_who_push_are_offered_to_the_defender(plain):
    plain(f"{GUN}; place 4-4-7 K6 id:ivan nation:russian; start phase:MPh; move gun K4 dice:1,2")
    assert "fire ivan gun-crew" in plain("targets ivan").answer["commands"]


@pytest.mark.parametrize(
    ("shot", "gun", "crew"),
    [
        ("t gun dice:3,4,1,1", None, None),
        ("t K3 dice:3,4,1,1", None, None),
        ("t gun dice:1,2,6,5", None, None),
        ("t gun dice:3,4,2,2", ["ma-malfunctioned"], None),
        ("t gun dice:3,4,3,3,1,2", [], "K3"),
        ("t gun weapon:mg dice:1,2,6", [], None),
    ],
)
def test_c11_4_a_shell_can_be_a_direct_hit_on_a_gun_that_is_pushed(plain, shot, gun, crew):
    plain("place PaK-36 K2 id:gun vca:se; place T-34/85 K7 id:t vca:K6/L6; start phase:MPh; move gun K3 dice:2,3")
    plain(f"fire {shot}")
    left = plain.last.state["counters"]
    assert ([each for each in left["gun"]["markers"] if each != "ti"] if "gun" in left else None) == gun
    assert left.get("gun-crew", {}).get("hex") == crew


def test_c11_3_ex_a_gun_just_pushed_into_woods_is_fired_on_at_0_in_the_dfph(plain):
    plain('place "57mm PTP obr. 43" K2 id:gun vca:se; terrain K3 woods; place PzIVH K9 id:pz vca:K8/L8; expose pz')
    plain("start side:allied phase:MPh; move gun K3 dice:1,2; next")
    assert plain("aim pz gun").answer["drm"] == 0
    assert plain("next to:RPh dice:3,4; next; aim pz gun").answer["drm"] == 2


@pytest.mark.parametrize(("dice", "hex"), [("3,4", "K4"), ("4,4", "K3")])
def test_a4_51_a_crew_that_double_times_pushes_at_plus_1(plain, dice, hex):
    plain(f"{GUN}; start phase:MPh")
    assert "moves: 5/12" in plain("odds move gun K4 double").text
    plain(f"move gun K4 double dice:{dice}")
    assert plain["gun"].hex == hex
