"""Fire groups, repeat shots, options and notices of Infantry fire (A7, A8)."""

import pytest

MISS = "drm:9 dice:4,5"


@pytest.fixture
def post(plain):
    """A German squad with a MMG, and a Russian squad three hexes south. It is still set-up."""
    plain("place 4-6-7 K2 id:sq nation:german; place MMG K2 id:mmg holder:sq; place 6-2-8 K5 id:r")
    return plain


@pytest.mark.parametrize(("hex", "fp"), [("K3", 8), ("K4", 4), ("K8", 4), ("K9", 2), ("W2", 2), ("X2", None)])
def test_each_band_of_range(post, hex, fp):
    post(f"put r {hex}; start phase:PFPh")
    if fp:
        assert post("aim sq r").answer["fp"] == fp
    else:
        post.refuses("aim sq r", "A7.22")


@pytest.mark.parametrize(("level", "fp"), [(1, 8), (2, 4)])
def test_point_blank_fire_reaches_one_level_up(post, level, fp):
    assert post(f"terrain K3 open level:{level}; put r K3; start phase:PFPh; aim sq r").answer["fp"] == fp


@pytest.mark.parametrize(("hex", "fp"), [("K6", 4), ("K7", 1.25)])
def test_assault_fire_ends_at_normal_range(post, hex, fp):
    assert post(f"place 5-4-8 K2 id:para; put r {hex}; start phase:AFPh; aim para r").answer["fp"] == fp


def test_a_group_takes_the_worst_cover_and_the_worst_hindrance(plain):
    plain("place 4-6-7 K2 id:a nation:german; place 4-6-7 L2 id:b nation:german; place 6-2-8 K5 id:r")
    plain("terrain K3 grain; place 4-6-7 M3 id:c nation:german; place 4-6-7 M4 id:d nation:german")
    plain("hexside K5 L4 wall; start phase:PFPh")
    assert [plain(f"aim {group} r").answer["drm"] for group in ("a", "d", "a,b,c,d")] == [1, 2, 3]


def test_a_berserk_unit_fires_from_its_own_hex_alone_and_never_preps(post):
    post("place 4-6-7 K1 id:near nation:german; place 8-1 K2 id:ldr nation:german; mark sq berserk; start phase:PFPh")
    post.refuses("aim sq r", "A15.432")
    post("unmark sq berserk; next to:AFPh; mark sq berserk")
    post.refuses("aim sq,near r", "A7.54")
    post("aim sq,mmg r; unmark sq berserk; mark ldr berserk")
    post.refuses("aim sq,ldr r", "A7.53")


def test_a_pinned_leader_directs_nothing(post):
    post("place 8-1 K2 id:ldr nation:german; start phase:PFPh; aim sq,ldr r; mark ldr pinned")
    post.refuses("aim sq,ldr r", "A7.831")


def test_a_group_in_two_hexes_takes_its_worse_leader(post):
    post("place 9-2 K2 id:a nation:german; place 4-6-7 K1 id:near nation:german; place 8-1 K1 id:b nation:german")
    assert post("start phase:PFPh; aim sq,near,a,b r").answer["drm"] == -1
    post.refuses("aim sq,near,a r", "A7.531")


@pytest.mark.parametrize(
    ("group", "hex", "sums"), [("sq,hero", "K6", (5, -1)), ("sq,hero", "K7", (4.5, 0)), ("mmg", "K6", (5, 0))]
)
def test_a_hero_helps_within_his_range(post, group, hex, sums):
    answer = post(
        f"place hero K2 id:hero nation:german; give mmg hero; put r {hex}; start phase:PFPh; aim {group} r"
    ).answer
    assert (answer["fp"], answer["drm"]) == sums


def test_final_fire_from_one_hex_is_one_attack(post):
    post("place 4-6-7 K2 id:b nation:german; start side:allied phase:MPh")
    post(f"move r K4; fire sq,b r {MISS}; move r K3; next; fire sq r {MISS}")
    post.refuses("aim b r", "A7.55")


def test_a_later_shot_by_a_mg_binds_nobody(post):
    post("place 6-2-8 L5 id:s; start phase:PFPh; fire mmg r drm:9 dice:1,5; fire mmg s drm:9 dice:1,5; aim sq s")
    post.refuses("aim sq r", "A7.55")


def test_final_fire_by_a_squad_leaves_its_mg_free(post):
    post("place 6-2-8 K9 id:far; start side:allied phase:MPh")
    post(f"move r K4; fire sq,mmg r drm:9 dice:1,5; move r K3; next; fire sq r {MISS}")
    assert (post["sq"].markers, post["mmg"].markers) == (["final-fire"], [])
    assert post("aim mmg far").answer["fp"] == 5


def test_a_mg_in_the_dfph_leaves_its_squad_its_final_fire(post):
    post("place 6-2-8 K9 id:far; start side:allied phase:MPh")
    post(f"move r K4; fire sq r {MISS}; move r K3; next; fire mmg far {MISS}")
    assert post("aim sq r").answer["fp"] == 4


def test_a_squad_that_fired_two_mg_has_half_its_own_firepower_in_final_fire(post):
    post("place LMG K2 id:lmg holder:sq; start side:allied phase:MPh")
    post(f"move r K4; fire mmg,lmg r {MISS}; move r K3; next")
    assert post("aim sq,mmg r").answer["fp"] == 9
    post.refuses("aim sq,mmg,lmg r", "A7.35")


@pytest.mark.parametrize(("other", "allowed"), [("N2", True), ("M2", False)])
def test_subsequent_first_fire_is_at_the_nearest_enemy(post, other, allowed):
    post(f"place 6-2-8 {other}; put r K7; start side:allied phase:MPh; move r K6; fire sq r {MISS}; move r K5")
    assert post.send("aim sq r").ok == allowed


@pytest.mark.parametrize("option", ["area", "intensive", "immobilize", "supply:none", "ammo:he", "depletion:0", "tk:5"])
def test_an_option_that_could_do_nothing_is_refused(post, option):
    post("start phase:PFPh")
    post.refuses(f"fire sq,mmg r {option}", saying=option.partition(":")[0])


@pytest.mark.parametrize(
    ("order", "saying"),
    [
        ("sq r ammo:smoke", "throws grenades only in the Axis MPh"),
        ("sq r ammo:ap", "only one MG"),
        ("sq r ammo:canister", "canister"),
        ("sq r weapon:cmg", "Name Infantry's weapons"),
        ("sq r weapon:pf,mg", "Name Infantry's weapons"),
        ("psk r weapon:cmg", "Name Infantry's weapons"),
        ("psk r weapon:pf", "A PF is fired by a unit"),
        ("sq r need:5", "drm:"),
        ("mmg,psk r", "never in a group"),
    ],
)
def test_a_refusal_names_its_cause(post, order, saying):
    post("place PSK K2 id:psk holder:sq; start phase:PFPh")
    post.refuses(f"fire {order}", saying=saying)


@pytest.fixture
def carrier(plain):
    """A BU halftrack with a squad aboard, and a Russian squad next door. It is still set-up."""
    plain('place "SPW 251/1" K3 id:ht vca:ne; place 4-6-7 K3 id:sq nation:german; load sq ht; button ht')
    plain("place 4-4-7 K2 id:r nation:russian")
    return plain


@pytest.mark.parametrize(("level", "aboard"), [(2, "9 (+1 CE) on 8 FP"), (3, "8 on 8 FP")])
def test_fire_from_above_comes_in_at_an_open_top(carrier, level, aboard):
    carrier(f"terrain K2 open level:{level}; start side:allied phase:PFPh")
    assert "eliminated" in carrier("aim r ht").answer["odds"]
    assert f"sq: {aboard}" in carrier("fire r ht dice:3,5,1,2,1,2").text


def test_fire_from_no_higher_than_the_range_does_nothing_to_armor(carrier):
    carrier("terrain K2 open level:1; start side:allied phase:PFPh")
    carrier.refuses("fire r ht", "A7.307")


def test_a_broken_passenger_despairs_of_fire_that_cannot_reach_it(carrier):
    carrier("expose ht; mark sq broken; start side:allied phase:PFPh; fire r ht dice:6,5")
    assert carrier.has("sq", "dm")


def test_a_12_in_final_protective_fire_reduces_only_one_firer(plain):
    plain("place 4-6-7 K2 id:a nation:german; place 4-6-7 K2 id:b nation:german; place 6-2-8 K4 id:r")
    plain("mark a final-fire; mark b final-fire; start side:allied phase:MPh; move r K3")
    plain("fire a,b r drm:9 dice:6,6,1,2,2,5")
    assert [(plain[id].type, plain.has(id, "broken")) for id in "ab"] == [("squad", True), ("half-squad", True)]


def test_pinned_passengers_of_a_halftrack_are_out_of_reach(carrier):
    carrier("expose ht; start side:allied phase:PFPh")
    assert "sq:" in carrier("fire r ht dice:6,5").text
    assert "sq:" not in carrier("undo; mark sq pinned; fire r ht dice:6,5").text


@pytest.mark.parametrize("loaded", [False, True])
def test_only_an_empty_truck_in_its_hex_leaves_a_unit_free_to_fire_out(post, loaded):
    post("place ZIS-5 K2 id:truck" + "; place 2-3-7 K2 id:hs nation:russian; load hs truck" * loaded)
    post("start phase:PFPh")
    assert ("A7.212" in post.send("aim sq r").rules) == loaded
