"""Fire from and at upper floors and factories, and the near miss among vehicles."""

import pytest

from tests.support.boards import described

STREET = """stone = ["G3 G4 G5", "K3 K4", "O3 O4 O5", "S3 S4"]
stairwells = "G3"
rowhouses = "K3-K4"
factories = "O3"
"""
RUSSIAN = "nation:russian"


@pytest.fixture
def street(bare):
    return described(bare, STREET)


def figures(t, order):
    answer = t(f"aim {order}").answer
    return answer["fp"], answer["drm"]


def test_b23_26_fire_up_a_stairwell_is_point_blank_and_reaches_one_floor(street):
    street(f"place 4-6-7 G3 id:sq; place 4-4-7 G3h1 id:near {RUSSIAN}; place 4-4-7 G3h2 id:far {RUSSIAN}")
    street("start phase:PFPh")
    assert figures(street, "sq near") == figures(street, "sq G3h1") == (8, 3)
    street.refuses("aim sq far", "B23.26")
    assert street("targets sq").answer["commands"] == ["fire sq near"]


@pytest.mark.parametrize(("firer", "target", "fp"), [("G2", "G3h1", 8), ("G2", "G3h2", 4), ("G3h2", "G2", 8)])
def test_a7_21_point_blank_fire_reaches_one_floor_up_and_any_way_down(street, firer, target, fp):
    street(f"place 4-6-7 {firer} id:sq; place 4-4-7 {target} id:ivan {RUSSIAN}; start phase:PFPh")
    assert figures(street, "sq ivan")[0] == fp


def test_fire_harms_one_floor_and_each_floor_is_a_target_of_its_own(street):
    street(f"place 4-6-7 G1 id:a; place 4-6-7 G1 id:b; place 4-4-7 G3 id:low {RUSSIAN}")
    street(f"place 4-4-7 G3h1 id:high {RUSSIAN}; start phase:PFPh; fire a G3h1 drm:-6 dice:1,2")
    assert ("high" in street, "low" in street) == (False, True)
    street.refuses("aim b G3h1", "A7.55")
    assert street("aim b low").ok


def test_a7_5_a_fire_group_is_chained_by_stairs_but_not_through_a_rowhouse_wall(street):
    street("place 4-6-7 G3 id:a; place 4-6-7 G3h1 id:b; place 4-6-7 G3h2 id:c; place 9-2 G3 id:ldr")
    street("place 4-6-7 K3 id:d; place 4-6-7 K4 id:e; place 4-6-7 L3 id:f; start phase:PFPh")
    assert figures(street, "a,b,c G1") == (12, 0)
    street.refuses("aim a,c G1", "A7.5")
    street.refuses("aim a,b,ldr G1", "A7.531")
    street.refuses("aim d,e M4", "A7.5")
    assert figures(street, "d,e,f M4")[0] == 16


def test_a9_5_spraying_fire_falls_on_a_floor_and_the_one_above_or_beside_it(street):
    street(f"place 4-6-7 U3 id:sq; place MMG U3 id:mg holder:sq; place 4-4-7 S3h1 id:ivan {RUSSIAN}; start phase:PFPh")
    street.refuses("aim mg S3h1 spray:S4", "A9.5")
    assert "The same DR attacks S4h1" in street("aim mg S3h1 spray:S4h1").text
    street("fire mg S3 spray:S3h1 drm:-6 dice:2,1")
    assert "ivan" not in street


def test_a_watch_may_keep_to_one_floor(bare):
    bare("new ground:plain; terrain S3 stone-building floors:1; place 4-6-7 S2 id:sq")
    bare(f"place 4-4-7 U3 id:ivan {RUSSIAN}; watch ivan hexes:S3h1; start phase:MPh")
    assert [bool(bare(f"move sq {to}").rolls) for to in ("S3", "S3h1")] == [False, True]


def test_a6_4_the_second_floor_looks_over_woods_but_for_a_blind_hex(plain):
    plain("terrain K3 woods; terrain K1 stone-building floors:2 stairwell")
    lines = ("K1h2 K4", "K1h2 K5", "K5 K1h2", "K1h1 K8")
    assert [plain(f"los {ends}").answer["clear"] for ends in lines] == [False, True, True, False]


@pytest.mark.parametrize(("floors", "clear"), [(0, True), (1, False)])
def test_b23_22_a_house_with_an_upper_floor_blocks_a_line_between_first_floors(plain, floors, clear):
    plain("terrain K1 stone-building floors:1; terrain K7 stone-building floors:1")
    assert plain(f"terrain K4 wooden-building floors:{floors}; los K1h1 K7h1").answer["clear"] == clear


def test_a6_7_ex_a_line_from_upstairs_is_above_grain_and_wrecks(plain):
    plain("terrain K1 stone-building floors:2; terrain K2 grain; place PzIVH K3 wreck")
    assert [plain(f"los {end} K5").answer["hindrance"] for end in ("K1", "K1h1")] == [2, 0]


@pytest.mark.parametrize(("firer", "tem"), [("K1", 2), ("K1h1", 2), ("K1h2", 1), ("K1h3", 0)])
def test_b9_33_a_high_floor_looks_over_a_wall(plain, firer, tem):
    assert plain(f"terrain K1 stone-building floors:3; hexside K1 K2 wall; cover K2 {firer}").answer["tem"] == tem


def test_b10_31_a_hill_has_no_height_advantage_over_a_floor_as_high(plain):
    plain("terrain K1 stone-building floors:1; terrain K4 open level:1")
    assert [plain(f"cover K4 {firer}").answer["tem"] for firer in ("K1", "K1h1")] == [1, 0]


def test_b23_741_a_factory_gives_1_from_within_and_each_hex_hinders(street):
    street(f"place 4-6-7 O3 id:within; place 4-6-7 O7 id:without; place 4-4-7 O5 id:ivan {RUSSIAN}; start phase:PFPh")
    assert [figures(street, f"{firer} ivan")[1] for firer in ("within", "without")] == [2, 3]
    assert not street("los O2 O4").answer["clear"]


def test_a7_212_ex_a_squad_upstairs_must_fire_at_the_halftrack_below(street):
    street(f"place 4-4-7 S3h1 id:ivan {RUSSIAN}; place SPW251/1 S3 id:ht bypass:S2; start side:allied phase:PFPh")
    street.refuses("aim ivan S1", "A7.212")
    assert figures(street, "ivan ht")[0] == 12


def test_c2_6_a_gun_reaches_one_floor_up_for_each_hex(street):
    street(f"place PzIVH G2 id:near vca:se; place PzIVH G1 id:far vca:se; place 4-4-7 G3h2 id:ivan {RUSSIAN}")
    street("start phase:PFPh").ok and street.refuses("aim near ivan", "C2.6")
    assert street("aim far ivan").ok


def test_c13_8_backblast_needs_the_ground_floor_or_a_factory(street):
    street("place 4-6-7 S3h1 id:up; place 4-6-7 S3 id:down; place 4-6-7 O3 id:works")
    street("place T-34/85 S1 id:a vca:se; place T-34/85 O1 id:b vca:se; start phase:PFPh")
    street.refuses("aim up a weapon:pf", "C13.8")
    drm = [street(f"aim {order} weapon:pf").answer["drm"] for order in ("down a", "works b")]
    assert drm[0] == drm[1] + 2


def test_c6_57_ex_acquisition_is_of_one_floor_unless_by_area_fire(street):
    street(f"place PzIVH G1 id:pz vca:se; place 4-4-7 G3h1 id:a {RUSSIAN}; place 4-4-7 G3h2 id:b {RUSSIAN}")
    street("start phase:PFPh; fire pz a dice:1,6")
    assert street("aim pz a").answer["drm"] == street("aim pz b").answer["drm"] - 1


def test_c3_33_area_fire_reaches_each_floor_in_sight(plain):
    plain("terrain K8 stone-building floors:2; terrain K7 woods; place PzIVH K1 id:pz vca:se")
    plain("terrain K1 open level:2; " + "; ".join(f"place 4-4-7 K8{at} id:on{at} {RUSSIAN}" for at in ("", "h1", "h2")))
    assert "The same roll can hit onh2 (+1)." in plain("start phase:PFPh; aim pz onh1 area").text


def test_b23_32_ex_a_mortar_hits_every_floor_at_1_more_for_each_above(street):
    street('define mortar like:"PaK 38" gun_type:MTR gun:81*; place mortar G1 id:m vca:se')
    street("; ".join(f"place 4-4-7 G3{at} id:on{at} {RUSSIAN}" for at in ("h2", "h1", "")) + "; start phase:PFPh")
    texts = [street(f"aim m on{at}").text for at in ("", "h1", "h2")]
    assert [f"+{tem} the stone building" in text for tem, text in zip((5, 4, 3), texts, strict=True)] == [True] * 3
    # On 8 FP a 3 is a NMC on the ground floor, and a 1MC above. The lowest checks first.
    street("fire m onh1 dice:6,1,1,2,5,5,1,2,1,2")
    assert [street[f"on{at}"].markers for at in ("", "h1", "h2")] == [["broken", "dm"], [], []]


def test_a8_2_residual_fp_stays_on_its_floor(street):
    street(f"place 4-6-7 G3 id:a; place 4-6-7 G2 id:b; place 4-4-7 G3h2 id:ivan {RUSSIAN}; start phase:MPh")
    street("move a G3h1; fire ivan a dice:6,5")
    assert street.has("ivan", "encircled")  # His way down is cut, and that +1 costs the Residual FP a column (A8.26).
    assert [street(f"look {each}").answer["residual"] for each in ("G3", "G3h1")] == [0, 2]
    assert not street("move b G3").rolls
    assert street("move b G3h1 dice:6,5").rolls


def test_e10_5_a_blast_reaches_every_floor(street):
    street('place "PzA III/IV" A1 id:hummel; place "SdKfz 7" G2 id:truck; supply truck hummel ssr')
    street(f"place 4-4-7 G3h2 id:ivan {RUSSIAN}; start phase:PFPh")
    assert "ivan" in street("eliminate truck burn dice:6,5").answer["blast"]


@pytest.fixture
def crowd(plain):
    plain('place PzIVH K2 id:pz vca:se; place "SdKfz 7" K2 id:truck vca:se; place T-34/85 K8 id:t vca:ne; expose t')
    return plain


@pytest.mark.parametrize(("dice", "rolls", "kind"), [("5,6,1,3,5", 3, "wreck"), ("5,6,2", 2, "vehicle")])
def test_a5_132_a_near_miss_hits_another_vehicle_on_a_low_dr(crowd, dice, rolls, kind):
    assert len(crowd(f"start side:allied phase:PFPh; fire t pz ammo:ap dice:{dice}").rolls) == rolls
    assert (crowd["truck"].kind, crowd["pz"].kind) == (kind, "vehicle")


def test_a5_132_a_miss_by_as_many_as_there_are_vehicles_is_no_near_miss(crowd):
    assert len(crowd("start side:allied phase:PFPh; fire t pz ammo:ap drm:1 dice:5,6").rolls) == 1


def test_a5_132_random_selection_favours_the_larger_vehicle_and_breaks_ties(crowd):
    crowd('place "Kfz 1" K2 id:car vca:se; start side:allied phase:PFPh')
    sizes = crowd.game.find("car").figures.size - crowd.game.find("truck").figures.size
    crowd(f"fire t pz ammo:ap dice:5,6,2,1,{1 + sizes},2,3,3,5")
    assert sizes > 0 and crowd["truck"].kind == "vehicle" and ("car" not in crowd or crowd["car"].kind == "wreck")


def test_the_computer_fires_at_an_upper_floor_that_is_all_it_can_see(bare):
    bare("new ground:plain play:allied; terrain K8 wooden-building floors:2; terrain K5 woods")
    bare(f"place 4-6-7 K2 id:sq; place 4-4-7 K8h2 id:ivan {RUSSIAN}; start side:allied phase:MPh; next")
    assert "sq fires at ivan" in bare("log").text
