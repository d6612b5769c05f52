"""The worked examples of C.1 to C6, on typed terrain."""

import pytest

SPARE = "1,2,1,2,1,2,1,2"
SQUAD = "place 4-4-7 K8 id:ivan nation:russian"


@pytest.mark.parametrize(("gun", "column"), [("90L", 16), ("100L", 20), ("105", 20)])
def test_c_6_ex_calibre_gives_the_column(plain, gun, column):
    plain(f"define odd like:PzKpfwIVH gun:{gun}; place odd K2 id:a vca:se; {SQUAD}; start phase:PFPh")
    assert plain("aim a ivan").answer["column"] == column


@pytest.mark.parametrize(("gun", "bonus"), [("105", 0), ("120", 1), ("150", 3)])
def test_c_7_ex_a_heavy_critical_hit(plain, gun, bonus):
    plain(f"define odd like:PzKpfwIVH gun:{gun}; place odd K2 id:a vca:se; {SQUAD}; start phase:PFPh")
    reply = plain(f"fire a ivan dice:1,1,6,6,{SPARE}")
    assert reply.answer["column"] == 36
    assert f"ivan: {12 - bonus} " in reply.text


def test_c2_2401_ex_the_drm_of_each_duellist(plain):
    plain("define car like:PSW222 size:0; place car J2 id:car vca:se; terrain J4 woods; terrain K9 woods; expose car")
    plain('place "57mm PTP obr. 43" K9 id:gun vca:e; start phase:MPh; move car K3 mp:0.5')
    reply = plain("aim gun car")
    assert ("+6 turning 1 hexspine" in reply.text, "C2.2401" in reply.rules) == (True, True)
    assert plain("aim car gun").answer["drm"] == 6 + 1 + 2  # The Gun is small, and emplaced.


def test_c2_5_ex_a_gun_that_turns_has_a_lower_rof_for_one_shot(plain):
    plain(f'place "PaK 38" K2 id:gun vca:e; {SQUAD}; start phase:PFPh')
    assert not plain("fire gun ivan dice:3,6").answer["rof"]
    assert plain("undo; fire gun ivan dice:2,6").answer["rof"]
    assert plain("fire gun ivan drm:5 dice:3,6").answer["rof"]


@pytest.mark.parametrize(
    ("hex", "inside"),
    [("E7", True), ("D6", True), ("A8", True), ("C9", True), ("E10", True), ("F6", False), ("D5", False)],
)
def test_c3_2_ex_the_covered_arc(plain, hex, inside):
    plain('place "PaK 40" E6 id:gun vca:D6/E7; start phase:PFPh')
    assert ("C5.1" not in plain(f"aim gun {hex}").rules) == inside


@pytest.mark.parametrize(
    ("dice", "hit"), [("2,4", {"truck", "sq", "car"}), ("3,4", {"truck", "sq"}), ("3,5", {"truck"}), ("4,5", set())]
)
def test_c3_32_ex_one_roll_and_three_targets(plain, dice, hit):
    plain('place "57mm PTP obr. 43" K2 id:gun vca:se; terrain K8 shellhole; place Blitz K8 id:truck')
    plain("place Kfz1 K8 id:car; place 4-6-7 K8 id:sq; start side:allied phase:PFPh")
    text = plain(f"fire gun K8 dice:{dice},6,6").text
    assert {id for id in ("truck", "sq", "car") if f"{id}: 12 on 6 FP" in text} == hit
    assert "A5.132" not in text  # A miss strays to another vehicle only on the Vehicle Target Type.


@pytest.mark.parametrize(
    ("type", "border", "final"),
    [("thin", "wall", 10), ("thin", "hedge", 11), ("Blitz", "wall", 11), ("Blitz", "hedge", 12)],
)
def test_c3_332_ex_area_fire_over_a_wall_or_hedge(plain, type, border, final):
    plain(f"define thin like:PzKpfwIIIN hull_af:3/3/3 turret_af:3/3/3; place {type} K8 id:x vca:ne")
    plain(f'hexside K8 K7 {border}; place "76.2mm P obr. 39" K2 id:gun vca:se; start side:allied phase:PFPh')
    line = next(line for line in plain("fire gun x area dice:2,4,5,6").text.splitlines() if line.startswith("x: "))
    assert line.startswith(f"x: {final} ")
    assert "on 6 FP" in line


@pytest.mark.parametrize("border", ["wall", "hedge"])
def test_c3_332_ex_those_aboard_have_no_tem_for_a_wall_or_hedge(plain, border):
    plain(f"place Blitz K8 id:x vca:ne; place 4-6-7 K8 id:sq; load sq x; hexside K8 K7 {border}")
    plain('place "76.2mm P obr. 39" K2 id:gun vca:se; start side:allied phase:PFPh')
    assert "sq: 11 on 6 FP" in plain("fire gun x area dice:2,4,5,6").text


@pytest.mark.parametrize(("dr", "hit"), [(3, "hit"), (4, "miss")])
def test_c3_6_ex_an_improbable_hit_at_long_range(plain, dr, hit):
    plain("place PzKpfwIVH A5 id:a vca:e; place 4-4-7 GG5 id:ivan nation:russian; terrain GG5 wooden-building")
    reply = plain("start phase:PFPh; aim a ivan")
    assert (reply.answer["to_hit"], reply.answer["drm"]) == (4, 3)  # As in the example, it would take a DR of 1.
    assert plain(f"fire a ivan dice:1,1,{dr},6,6").answer["hit"] == hit


@pytest.mark.parametrize(("earlier", "highest"), [(0, "1,1"), (1, "1,2"), (2, "1,3")])
def test_c3_7_ex_acquisition_widens_the_critical_hit(plain, earlier, highest):
    plain(f"place PzKpfwIVH K6 id:a vca:se; expose a; {SQUAD}; terrain K8 wooden-building; start phase:PFPh")
    for _ in range(earlier):
        plain("fire a ivan drm:9 dice:1,6")
    assert plain(f"fire a ivan dice:{highest},6,6,{SPARE}").answer["critical"]
    assert not plain(f"undo; fire a ivan dice:1,{int(highest[-1]) + 1},6,6,{SPARE}").answer["critical"]


def test_c3_71_ex_a_mortars_critical_hit_on_a_runner_in_woods(plain):
    plain('define light like:"PaK 38" gun_type:MTR gun:50*; place light K2 id:mtr vca:se; terrain K7 woods')
    plain(f"{SQUAD}; start side:allied phase:MPh; move ivan K7")
    reply = plain(f"fire mtr ivan dice:1,1,6,6,{SPARE}")
    assert reply.answer["column"] == 12
    assert "ivan: 10 (" in reply.text


def test_c4_5_ex_a_squeeze_bore_at_25_hexes(plain):
    plain('define lepak like:"PaK 38" gun:40LL; place lepak A5 id:gun vca:e; place T-34/85 Z5 id:t vca:w')
    assert plain("start phase:PFPh; aim gun t").answer["to_hit"] == 3


@pytest.mark.parametrize(("type", "case_c"), [("PzKpfwIVH", 4), ("PSW222", 4), ("StuGIIIG", 5)])
def test_c5_3_ex_bounding_fire_by_mount(plain, type, case_c):
    plain(f"place {type} K2 id:a vca:se; expose a; {SQUAD}; start phase:MPh; move a K3; next to:AFPh")
    assert plain("aim a ivan").answer["drm"] == case_c


def test_c5_35_ex_the_lower_die_counts_twice(plain):
    plain("define car like:PSW222 gun:50L; place car J2 id:car vca:se; expose car; terrain J4 woods")
    plain('place "T-34 M41" K9 id:t vca:ne; start phase:MPh; move car K3 mp:3.5')
    reply = plain("aim car t")
    assert (reply.answer["to_hit"], reply.answer["drm"]) == (10, 4)
    assert "It hits 22% " in reply.text  # That is 8 rolls of 36.
    hits = [plain("fire car t dice:1,4,6,6").answer["hit"] != "miss"]
    hits += [plain(f"undo; fire car t dice:{dice},6,6").answer["hit"] != "miss" for dice in ("2,2", "2,3", "1,5")]
    assert hits == [True, True, False, False]


def test_c6_17_ex_five_mp_give_two_shots_at_case_j(plain):
    plain("define tank like:PzKpfwIVH size:0; place tank J2 id:a vca:se; terrain J4 woods")
    plain('place "57mm PTP obr. 43" K9 id:gun vca:ne; start phase:MPh; move a K3 mp:5')
    assert plain("aim gun a").answer["drm"] == 2
    plain("fire gun a drm:5 dice:1,6; fire gun a drm:5 dice:1,6")
    plain.refuses("aim gun a", "C6.17")


def test_c6_57_ex_acquisition_stays_in_the_last_hex_seen(plain):
    plain(f"place PzKpfwIVH K2 id:a vca:se; expose a; {SQUAD}; terrain J7 woods; start side:allied phase:MPh")
    plain("move ivan K7; fire a ivan drm:9 dice:1,6; move ivan K8; move ivan J8; next")
    assert (plain("aim a K7").answer["drm"], plain("aim a K8").answer["drm"]) == (0, -1)


def test_c6_58_ex_area_acquisition_passes_to_the_infantry_target_type(plain):
    plain(f"place Panther K2 id:a vca:se; expose a; {SQUAD}; start phase:PFPh; fire a ivan area dice:6,5")
    assert plain("next to:RPh dice:3,4; next to:DFPh; aim a ivan area").answer["drm"] == -1
    assert plain("fire a ivan area dice:6,5; next to:RPh dice:3,4; next to:PFPh; aim a ivan").answer["drm"] == -2
