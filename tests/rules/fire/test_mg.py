"""What only a MG does (A9)."""

import pytest


@pytest.fixture
def nest(plain):
    """A German squad with a HMG and a 9-1. It is still set-up."""
    plain("place 4-6-7 A5 id:sq nation:german; place HMG A5 id:hmg holder:sq; place 9-1 A5 id:ldr nation:german")
    return plain


def test_beyond_16_hexes_a_mg_needs_a_leader(nest):
    nest("place 6-2-8 Q5 id:near; place 6-2-8 R5 id:far; start phase:PFPh")
    assert nest("aim hmg near").answer["fp"] == 7
    nest.refuses("aim hmg far", "A9.4")


@pytest.mark.parametrize(
    ("script", "fp"),
    [
        ("place 6-2-8 R5 id:r", 1.75),
        ("place 6-2-8 R5 id:r; mark r broken", 3.5),
        ("place 6-2-8 R5 id:r; mark r berserk", 3.5),
        ("place 6-2-8 R5 id:r" + "; place 6-2-8 R5" * 2, 1.75),
        ("place 6-2-8 R5 id:r" + "; place 6-2-8 R5" * 3, 3.5),
        ("place ZIS-5 R5 id:r", 3.5),
    ],
)
def test_beyond_16_hexes_infantry_counts_as_concealed(nest, script, fp):
    assert nest(f"{script}; start phase:PFPh; aim hmg,ldr r").answer["fp"] == fp


def test_a_leader_who_fires_the_mg_does_not_direct_it(nest):
    nest("give hmg ldr; place 6-2-8 R5 id:far; start phase:PFPh")
    nest.refuses("aim hmg,ldr far", "A9.4")


def test_one_man_has_no_sustained_fire(nest):
    nest("give hmg ldr; place 8-0 A5 id:mate nation:german; place 6-2-8 A7 id:r; start side:allied phase:MPh")
    nest("move r A6; fire hmg,mate r drm:9 dice:4,5; next")
    nest.refuses("aim hmg r", "A9.3")
    assert nest("aim hmg,mate r").answer["fp"] == 7


@pytest.mark.parametrize(("die", "kept"), [(3, True), (4, False)])
def test_rate_of_fire_goes_by_the_coloured_die(nest, die, kept):
    assert nest(f"place 6-2-8 D5 id:r; start phase:PFPh; fire hmg r drm:9 dice:{die},5").answer["rof"] == kept


@pytest.mark.parametrize("script", ["start phase:AFPh", "start phase:PFPh; mark sq pinned"])
def test_no_rate_of_fire_when_pinned_or_advancing(nest, script):
    assert not nest(f"place 6-2-8 D5 id:r; {script}; fire hmg r drm:9 dice:1,5").answer["rof"]


@pytest.fixture
def armor(nest):
    """The HMG has a BU halftrack at range 4, whose Final TK# is 5."""
    nest('place "M3 ht" E5 id:ht vca:w; button ht')
    return nest


def test_a_mg_alone_tries_to_kill(armor):
    answer = armor("start phase:PFPh; aim hmg ht").answer
    assert (answer["to_hit"], answer["kill"]) == (10, 5)
    assert armor("aim hmg,ldr ht").answer["drm"] == answer["drm"] - 1
    assert armor("aim hmg ht tk:9").answer["kill"] == 10
    assert armor("aim hmg ht drm:2").answer["drm"] == answer["drm"] + 2


@pytest.mark.parametrize(("kill", "effect"), [("1,3,1,2", "eliminated"), ("2,3", "stunned"), ("2,4", "none")])
def test_a_mg_stuns_on_its_to_kill_number(armor, kill, effect):
    assert armor(f"start phase:PFPh; fire hmg ht dice:4,2,{kill}").answer["effect"] == effect
    assert armor["hmg"].markers == ["prep-fire"]


def test_a_to_kill_attack_keeps_its_rof_and_its_leader_and_binds_nobody(armor):
    armor("place 6-2-8 E5 id:r; start phase:PFPh")
    answer = armor("fire hmg,ldr ht dice:1,1,5,6").answer
    assert (answer["rof"], answer["critical"]) == (True, False)
    armor("aim hmg,ldr ht; aim sq r")
    assert armor("fire hmg ht dice:6,6").answer["result"] == "malfunction"


def test_an_exposed_crew_draws_the_ift_unless_told(armor):
    armor("expose ht; start phase:PFPh")
    assert "to_hit" not in armor("aim hmg ht").answer
    assert armor("aim hmg ht ammo:ap").answer["kill"] == 5


@pytest.mark.parametrize(
    ("script", "order", "rule"),
    [
        ("start phase:AFPh", "hmg", "A9.61"),
        ("start phase:PFPh; mark sq pinned", "hmg", "A9.61"),
        ("give hmg ldr; start phase:PFPh", "hmg", "A9.61"),
        ("put ht R5; start phase:PFPh", "hmg,ldr", "A9.61"),
        ("start phase:PFPh", "sq,hmg", "A7.307"),
    ],
)
def test_a_mg_tries_to_kill_only_alone_and_unhalved(armor, script, order, rule):
    armor(script)
    armor.refuses(f"aim {order} ht", rule)


@pytest.mark.parametrize("option", ["area", "intensive", "immobilize", "ammo:he", "depletion:5"])
def test_a_to_kill_attack_refuses_idle_options(armor, option):
    armor("start phase:PFPh")
    armor.refuses(f"aim hmg ht {option}", saying=option.partition(":")[0])


@pytest.mark.parametrize(("captured", "numbers"), [(False, (8, 1)), (True, (7, 3))])
def test_a_captured_mg_aims_on_red_numbers(armor, captured, numbers):
    armor(f"put ht N5; {'mark hmg captured; ' * captured}start phase:PFPh")
    answer = armor("aim hmg ht").answer
    assert (answer["to_hit"], answer["drm"]) == numbers


def test_a_mg_that_is_the_ma_has_one_sustained_shot_at_the_next_hex(plain):
    plain('place "SPW 251/1" K2 id:ht vca:se; place 6-2-8 K5 id:r; place 6-2-8 K1 id:near; start side:allied phase:MPh')
    plain("move r K4; fire ht r drm:9 dice:4,5; next")
    plain.refuses("aim ht r", "A9.3")
    assert plain("aim ht near").answer["fp"] == 3
    assert plain("fire ht near dice:4,6").answer["result"] == "malfunction"
    answer = plain("undo; fire ht near drm:9 dice:1,5").answer
    assert (answer["result"], answer["rof"]) == ("none", False)
    plain.refuses("aim ht near", "C2.24")


def test_a_to_kill_dr_also_strikes_an_exposed_crew(armor):
    armor("expose ht; start phase:PFPh; fire hmg ht ammo:ap tk:1 dice:4,2,1,3,5,5")
    assert armor.has("ht", "stunned")


def test_a_mg_with_a_heroic_leaders_own_fire_is_a_fire_group_and_makes_no_to_kill_attack(bare):
    bare("new ground:plain date:7/1944; place 4-6-7 K5 id:sq; place LMG K5 id:lmg holder:sq; place 8-0 K5 id:ldr")
    bare("place T-70 K7 id:t vca:se; mark ldr heroic; start phase:PFPh")
    assert "To Hit" in bare("aim lmg t").text
    assert "To Hit" not in bare.send("aim lmg,ldr t").text
