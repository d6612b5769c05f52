"""Fire Lanes (A9.22 to A9.223)."""

import pytest

MISS = "drm:9 dice:1,5"


@pytest.fixture
def nest(plain):
    """A HMG in K1, and two Russian squads beside the row that runs south from it. It is still set-up."""
    plain("place 4-6-7 K1 id:sq nation:german; place HMG K1 id:mg holder:sq")
    plain("place 4-4-7 J4 id:a nation:russian; place 4-4-7 J8 id:b nation:russian")
    return plain


def lay(t, script="", order=f"fire mg a lane:K10 {MISS}"):
    return t(f"{script and script + '; '}start side:allied phase:MPh; move a K4; {order}")


def fp(t, *hexes):
    return [t(f"look {hex}").answer["lane"] for hex in hexes]


@pytest.mark.parametrize(
    ("mg", "lane"),
    [
        ("LMG nation:russian", 1),
        ("LMG", 1),
        ("MMG nation:russian", 2),
        ("MMG", 2),
        ("HMG", 4),
        ('".50 HMG" nation:american', 6),
    ],
)
def test_a_lane_has_the_next_column_to_the_left_doubled_next_door(nest, mg, lane):
    name, _, nation = mg.partition(" nation:")
    lay(nest, f"remove mg; place {name} K1 id:mg holder:sq {nation and 'nation:' + nation}".strip())
    assert fp(nest, "K1", "K2", "K3", "J4") == [0, 2 * lane, lane, 0]


def test_a9_222_ex_the_mg_gives_up_its_rof_and_only_its_squad_leaves_residual_fp(nest):
    assert not lay(nest, order=f"fire sq,mg a lane:K6 {MISS}").answer["rof"]
    assert nest.has("mg", "first-fire")
    assert (nest("look K4").answer["residual"], fp(nest, "K6", "K7")) == (2, [4, 0])


def test_it_skips_hexes_out_of_sight_out_of_range_or_on_another_level(nest):
    lay(nest, "terrain K3 open level:-1; terrain K6 woods")
    assert fp(nest, "K3", "K5", "K6", "K7") == [0, 4, 4, 0]
    nest("undo; undo; undo; terrain K6 open; remove mg; place LMG K1 id:mg holder:sq")
    lay(nest)
    assert fp(nest, "K9", "K10") == [1, 0]


@pytest.mark.parametrize(
    ("target", "has", "lacks"),
    [("L5", "N5", "N4"), ("L4", "N4", "N5"), ("M5", "N4", "N5")],
    ids=["right", "left", "both"],
)
def test_a9_221_an_alternate_hex_grain_takes_the_targets_side(nest, target, has, lacks):
    start = {"L5": "L6", "L4": "L3", "M5": "M4"}[target]
    nest(f"put sq K5; put a {start}; start side:allied phase:MPh; move a {target}; fire mg a lane:O5 {MISS}")
    assert fp(nest, has, lacks, "O5") == [4, 0, 4]


@pytest.mark.parametrize(
    ("script", "order"),
    [
        ("", "mg a lane:L9"),
        ("", "mg a lane:K3"),
        ("", "mg a lane:K1"),
        ("", "sq a lane:K9"),
        ("mark sq pinned", "mg a lane:K9"),
        ("mark mg first-fire", "mg a lane:K9"),
        ("terrain K4 open level:1", "mg a lane:K9"),
    ],
)
def test_a_wrong_lane_is_refused(nest, script, order):
    lay(nest, script, "look")
    nest.refuses(f"fire {order}", "A9.22")


@pytest.mark.parametrize("dice", ["5,5", "6,6"], ids=["cowered", "malfunctioned"])
def test_no_lane_follows_a_mishap(nest, dice):
    lay(nest, order=f"fire mg a lane:K10 drm:9 dice:{dice}")
    assert fp(nest, "K5") == [0]


@pytest.mark.parametrize(
    ("script", "sums"),
    [
        ("", "(-1 not Assault Moving, -1 moving in the open)"),
        ("terrain K6 grain", "(-1 not Assault Moving)"),
        ("terrain K6 orchard", "(+1 orchard in K6, -1 not Assault Moving)"),
        ("hexside K7 K8 wall", "(+2 the wall, -1 not Assault Moving)"),
        ("place Panther K6 id:w wreck; mark w burning", "(+1 w in K6, -1 not Assault Moving)"),
        ("mark sq cx", "(-1 not Assault Moving, -1 moving in the open)"),
    ],
)
def test_d10_3_the_drm_of_a_lanes_attack(nest, script, sums):
    lay(nest, script)
    assert sums in nest("move b K8 dice:6,5").text


def test_residual_fp_attacks_first_and_then_each_lane(nest):
    lay(nest, "place LMG K1 id:lmg holder:sq; place 4-6-7 K1 id:s2 nation:german", f"fire s2,lmg,mg a lane:K10 {MISS}")
    text = nest("put b J4; move b K4 dice:6,5,6,5,6,5").text
    assert text.index("Residual FP in K4") < text.index("Lane of lmg") < text.index("Lane of mg")


def test_a9_223_a_lanes_dr_can_malfunction_the_mg(nest):
    lay(nest)
    nest("move b K8 dice:6,6")
    assert nest.has("mg", "malfunctioned")
    assert fp(nest, "K8") == [0]


@pytest.mark.parametrize("script", ["mark sq pinned", "mark sq broken", "remove sq", "next", "put b K1"])
def test_a9_223_what_ends_a_lane(nest, script):
    lay(nest)
    nest(script)
    assert fp(nest, "K8") == [0]


def test_the_mg_and_its_squad_fire_no_more_until_the_dfph(nest):
    lay(nest, "put b J1", f"fire sq,mg a lane:K10 {MISS}")
    nest("move b J2")
    nest.refuses("aim mg b", "A9.22")
    nest.refuses("aim sq b", "A9.223")
    nest("put b J1; next; aim sq,mg b")


def test_a_closed_afv_draws_no_attack(nest):
    lay(nest, 'place "T-34 M43" J6 id:t vca:e')
    assert nest("move t K6").rolls == []


def test_a_far_move_goes_round_a_lane(nest):
    lay(nest, "put b J7", f"fire mg a lane:K7 {MISS}")
    assert nest("move b L7").rolls == []


def test_a_watch_waits_for_infantry_in_its_lane_and_lays_it(bare):
    bare("new ground:plain date:7/1944; place 8-1 K1 id:ldr nation:german; place 4-6-7 K1 id:sq nation:german")
    bare("place HMG K1 id:mg holder:sq; place 4-4-7 I6 id:a nation:russian; start side:allied phase:MPh; as axis")
    bare.refuses("watch mg lane:L9", "A9.22")
    bare.refuses("watch sq lane:K9", "A9.22")
    bare("watch mg,ldr lane:K10; away; as allied")
    assert bare("move a J6").rolls == []
    bare("move a K7")
    assert bare.has("mg", "malfunctioned") or fp(bare, "K10") == [4]


def test_a8_22_a_lane_attacks_once_in_each_hex(nest):
    lay(nest, "place LMG K8 id:loose nation:russian")
    nest("move b K8 dice:6,5")
    assert len(nest("give loose b dice:1").rolls) == 1
    assert len(nest("move b K9 dice:6,5").rolls) == 1


def test_a_lane_attacks_a_concealed_mover_in_full(nest):
    lay(nest, "terrain K8 brush; mark b concealed")
    assert "4 FP" in nest("move b K8 assault dice:6,5").text
    assert nest.has("b", "concealed")
