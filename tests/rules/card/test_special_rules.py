import pytest

from tests.support.cards import card, group, lay

SQUADS = group("a", "axis", "2 x 4-6-7, 9-1, Panther", setup='"A0-Z9"'), group("b", "allied", "4-4-7", setup='"A0-Z9"')


def under(table, rule, put="put a1 K5; put a2 K7; put b1 K1", start="start phase:PFPh"):
    lay(table, card(f'special_rules = [{{ {rule}, text = "So it is." }}]', *SQUADS))(f"{put}; {start}")
    return table


@pytest.mark.parametrize(
    ("narrowed", "drms"),
    [
        ("range = 4", (1, 1)),
        ("range = 5", (0, 1)),
        ('who = "allied"', (0, 0)),
        ('who = "axis squads"', (1, 1)),
        ('who = "axis leaders"', (0, 0)),
        ('who = "a"', (1, 1)),
        ('who = "a2"', (0, 1)),
        ('in = "K0-K5"', (1, 0)),
        ("turns = 1", (1, 1)),
        ("turns = [2, 3]", (0, 0)),
    ],
)
def test_a_drm_holds_for_whom_where_and_when_it_says(bare, narrowed, drms):
    under(bare, f'drm = 1, roll = "ift", {narrowed}')
    assert tuple(bare(f"aim {id} b1").answer["drm"] for id in ("a1", "a2")) == drms


def test_a_drm_on_morale_is_for_a_mc_and_no_task_check(bare):
    under(bare, 'drm = 2, roll = "morale"')
    assert bare("check a1 tc dice:3,3").answer["passed"] and not bare("check a1 dice:3,3").answer["passed"]


def test_a_gift_in_an_area_lasts_while_the_unit_is_there(bare):
    under(bare, 'gives = "fanatic", who = "axis", in = "K5-K6"', start="start phase:MPh")
    assert bare.has("a1", "fanatic") and not bare.has("a2", "fanatic")
    bare("move a1 K4; move a2 K6")
    assert bare.has("a2", "fanatic") and not bare.has("a1", "fanatic")


def test_a_gift_for_some_turns_comes_and_goes_with_them(bare):
    under(bare, 'gives = "stealthy", who = "a1", turns = 2', start="start side:allied phase:CCPh")
    assert not bare.has("a1", "stealthy")
    bare("next dice:3,4,3,4,3,4")
    assert bare.has("a1", "stealthy")


@pytest.mark.parametrize(("who", "column"), [("a1", 4), ("a2", 2)])
def test_no_cower(bare, who, column):
    assert under(bare, f'gives = "no-cower", who = "{who}"')("fire a1 b1 dice:5,5").answer["column"] == column


@pytest.mark.parametrize(("who", "fp"), [("a1", 3), ("a2", 2)])
def test_assault_fire(bare, who, fp):
    assert (
        under(bare, f'gives = "assault-fire", who = "{who}"', start="start phase:AFPh")("aim a1 b1").answer["fp"] == fp
    )


def test_the_inexperienced_have_3_mf(bare):
    under(bare, 'gives = "inexperienced", who = "a1"', start="start phase:MPh").refuses("move a1 L5,M5,N5,O5")
    bare("move a2 L7,M7,N7,O7")


@pytest.mark.parametrize(("morale", "passed"), [(6, False), (7, True)])
def test_a_crews_morale(bare, morale, passed):
    under(bare, f"crew_morale = {morale}", "put a-afv1 K5")
    assert bare("check a-afv1 tc dice:3,4").answer["passed"] == passed


def test_a_forbidden_move_goes_by_the_hexes_entered(bare):
    under(bare, 'forbid = "move", who = "a1", in = "K6"', start="start phase:MPh").refuses(
        "move a1 K6,L6", saying="So it is."
    )
    bare("move a2 K6; move a1 K4")


def test_an_option_can_be_forbidden(bare):
    under(bare, 'forbid = "double"', start="start phase:MPh").refuses("move a1 K6 double", saying="Special rule 1")
    bare("move a1 K6")


def test_a_task_check_before_play_gives_only_its_marker_and_the_enemy_hears_only_of_failure(bare):
    put = "put a1,a-91 K5; put a2 K7; put a-afv1 C1; put b1 K1"
    under(bare, 'check = "tc", who = "axis", fail = "broken"', put, "start dice:1,3,5,3,6,6")
    assert (bare["a1"].markers.count("broken"), bare["a2"].markers, bare["a2"].strength) == (0, ["broken"], "4-6-7")
    heard = bare("as allied; log").text
    assert "a2 will begin broken" in heard and "Task check for" not in heard


def test_a_leader_who_fails_the_check_helps_nobody(bare):
    under(
        bare,
        'check = "tc", who = "axis", fail = "cx"',
        "put a1,a2,a-91 K5; put a-afv1 C1; put b1 K1",
        "start dice:5,5,5,3,4,3",
    )
    assert [bare.has(id, "cx") for id in ("a-91", "a1", "a2")] == [True, True, False]


def test_card_says_which_rules_are_the_players(bare):
    text = lay(bare, card('special_rules = ["No fires.", { forbid = "scrounge", text = "No loot." }]'))("card").text
    assert "No fires. This one is yours" in text and text.count("yours to apply") == 1
