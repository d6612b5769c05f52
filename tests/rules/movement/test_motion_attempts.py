import pytest

CORNER = "terrain J7 woods; terrain J8 woods; place PzIVH J9 id:pz vca:J8/K9"


@pytest.fixture
def corner(plain):
    """Woods hide J9 from K1."""
    plain(f"{CORNER}; place T-34/85 K1 id:t vca:K2/L1")
    return plain


@pytest.mark.parametrize(("dr", "moves"), [(3, True), (4, False)])
def test_d2_401_the_dr_must_not_pass_the_mp_spent_in_sight(corner, dr, moves):
    corner("start phase:MPh; move pz K9,K8,K7")
    assert corner("odds motion t").answer["odds"] == {"motion": "1/2", "none": "1/2"}
    assert corner(f"motion t vca:L0/L1 tca:K2/L1 dice:{dr}").answer["need"] == 3
    assert (corner.has("t", "motion"), corner["t"].vca, corner["t"].tca) == (
        moves,
        "L0/L1" if moves else "K2/L1",
        "K2/L1",
    )
    corner.refuses("motion t dice:1", "D2.401", saying="its one")


def test_a_mover_that_began_in_sight_allows_no_attempt(corner):
    corner("put pz K9; start phase:MPh")
    corner.refuses("motion t dice:1", saying="nobody is moving")
    corner("move pz K8,K7")
    corner.refuses("motion t dice:1", saying="out of the sight")


@pytest.mark.parametrize("hide", ["", "; mark sq concealed"])
def test_infantry_counts_its_mf_in_sight(corner, hide):
    corner(f"terrain K9 brush; place 4-6-7 I9 id:sq nation:german{hide}; start phase:MPh; move sq J9,K9; as allied")
    assert corner("motion t dice:6").answer["need"] == 2


@pytest.mark.parametrize(("dice", "allowed"), [("1,6", True), ("5,6", False)])
def test_first_fire_bars_the_attempt_once_the_rof_is_gone(corner, dice, allowed):
    corner(f"start phase:MPh; move pz K9,K8; fire t pz drm:9 dice:{dice}")
    assert corner.send("motion t dice:1").ok == allowed


def test_an_immobile_vehicle_and_the_attacker_make_no_attempt(corner):
    corner("mark t immobilized; start phase:MPh; move pz K9,K8")
    corner.refuses("motion t dice:1", "D.7")
    corner.refuses("motion pz dice:1", saying="Allied MPh")


def test_red_mp_and_woods_can_undo_a_success(corner):
    corner('place "T-34 M41" K1 id:red vca:K2/L1; terrain K1 woods; start phase:MPh; move pz K9,K8')
    corner("motion red vca:L0/L1 dice:1,6,6")
    assert (corner["red"].markers, corner["red"].vca) == (["immobilized"], "K2/L1")
    corner("motion t vca:L0/L1 dice:1,6,6")
    assert (corner["t"].markers, corner["t"].vca) == (["bogged"], "K2/L1")


def test_d14_211_a_radioless_afv_adds_1_and_a_platoon_1_for_each(corner):
    corner("mark t radioless; place T-70 L1 id:a vca:se; place T-70 M1 id:b vca:se; start phase:MPh; move pz K9,K8,K7")
    assert corner("motion t dice:6").answer["need"] == 2
    assert corner("motion a,b dice:1").answer["need"] == 1
    assert corner.has("a", "motion") and corner.has("b", "motion")


def test_a_failure_keeps_the_question_mark(corner):
    corner("terrain K1 woods; mark t concealed; start phase:MPh; move pz K9,K8; motion t dice:6")
    assert corner.has("t", "concealed")
    corner("undo; motion t dice:1")
    assert not corner.has("t", "concealed")


def test_a_watch_tries_once_its_dr_would_do_and_turns_to_the_mover(bare):
    bare(f"new ground:plain; {CORNER}; place GAZ-MM K1 id:truck vca:L0/L1; start phase:MPh")
    bare("as allied; watch truck motion need:6; as axis; move pz K9,K8,K7,K6,K5")
    assert not bare.has("truck", "motion")
    bare("move pz K4")
    assert (bare["truck"].markers, bare["truck"].vca, bare.game.waiting_for) == (["motion"], "K2/L1", "axis")


def test_with_table_dice_the_watch_waits(plain):
    plain(f"{CORNER}; place GAZ-MM K1 id:truck vca:se; start phase:MPh; as allied; watch truck motion; as axis")
    plain("move pz K9,K8,K7,K6,K5")
    assert (plain["pz"].hex, plain.game.waiting_for) == ("K6", "allied")
    plain("as allied; motion truck dice:4; pass")
    assert (plain["pz"].hex, plain["truck"].markers) == ("K5", ["motion"])


def test_an_own_board_keeps_no_growing_record_of_infantrys_steps(bare):
    bare("new; place squad C3 id:sq nation:german; start phase:MPh; move sq C4; move sq C5")
    assert bare.game.counters[1].activity.departures == ()
