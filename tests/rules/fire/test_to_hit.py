"""Arcs, the Cases, acquisition and the hit."""

import pytest

from rules.engine.command import COMMANDS

SPARE = "6,5,6,5,6,5"


def drm(t, shot):
    return t(f"aim {shot}").answer["drm"]


@pytest.mark.parametrize(
    ("hex", "facing"),
    [("K1", "front"), ("J3", "front"), ("M5", "front"), ("I5", "side"), ("L6", "side"), ("K8", "rear"), ("I7", "rear")],
)
def test_target_facings(plain, hex, facing):
    plain(f"place Tiger K5 id:tiger vca:K4/L4; place T-34/85 {hex} id:t; start side:allied phase:PFPh")
    assert plain("aim t tiger").answer["facing"] == facing


def test_a_turret_hit_goes_by_the_turrets_facing(duel):
    duel("put t34 K9 tca:J9/K10; start phase:PFPh")
    answer = duel("aim pz t34").answer
    assert (answer["facing"], answer["kill"], answer["kill_turret"]) == ("front", 6, 10)


def test_in_one_hex_the_coloured_die_picks_the_facing(duel):
    duel("put t34 K2; start phase:PFPh")
    assert drm(duel, "pz t34") == 3
    assert "-6 rear armor" in duel(f"fire pz t34 dice:2,1,{SPARE}").text


@pytest.mark.parametrize(
    ("type", "vca", "case_a"),
    [
        *(("PzKpfwIVH", vca, drm) for vca, drm in (("se", 0), ("sw", 0), ("e", 1), ("ne", 2))),
        ("Tiger", "ne", 3),
        ("StuGIIIG", "ne", 4),
        ('"PaK 40"', "w", 3),
        ('"PaK 43"', "w", 1),
    ],
)
def test_case_a(plain, type, vca, case_a):
    plain(f"place {type} K2 id:a vca:{vca}; place T-34/85 K9 id:b vca:ne")
    plain.send("expose a")
    plain("start phase:PFPh")
    assert drm(plain, "a b") == case_a


def test_each_weapon_pays_once_for_a_turn(duel):
    duel("put pz K2 vca:e; place 6-2-8 K6 id:sq; expose pz; start phase:PFPh")
    duel(f"fire pz sq dice:1,6,{SPARE}")
    assert [drm(duel, f"pz sq weapon:{weapon}") for weapon in ("ma", "cmg", "bmg")] == [-1, 1, 3]
    assert (duel["pz"].tca, duel["pz"].vca) == ("K3/L2", "L1/L2")


def test_turning_a_hull_in_woods(plain):
    plain("place StuGIIIG K2 id:a vca:e; terrain K2 woods; place T-34/85 K9 id:b vca:ne; place M4 Q2 id:c vca:w")
    plain("expose a; start phase:PFPh")
    assert drm(plain, "a b") == 6
    assert not plain("fire a b dice:6,5").answer["fired"]
    assert (plain.has("a", "bogged"), plain["a"].vca) == (True, "L1/L2")
    plain(f"undo; fire a b dice:3,3,1,6,{SPARE}")
    plain.refuses("aim a c", "C5.11")


def test_who_may_not_turn(duel):
    duel('place "PaK 40" G2 id:gun vca:nw; mark gun-crew pinned; mark pz immobilized; put pz K2 vca:nw')
    duel("place 6-2-8 K6 id:sq; start phase:PFPh")
    duel.refuses("aim gun t34", "A7.81")
    duel.refuses("aim pz sq weapon:bmg", "D.7")
    duel("aim pz t34; next; unmark pz immobilized")
    duel.refuses("aim pz t34", "D3.12", saying="spend pz 2 tca:")


def test_facing_about_gives_up_fire_and_movement(duel):
    duel("start phase:PFPh; face pz tca:ne")
    assert (duel["pz"].tca, duel["pz"].vca) == ("K1/L1", "K3/L2")
    duel.refuses("fire pz t34", "C3.22")
    duel("next")
    duel.refuses("move pz K3", "D.3")


def test_cases_b_and_c(duel):
    duel("place StuGIIIG O2 id:stug vca:sw; place PzKpfwIVH G2 id:still vca:se; terrain G2 woods; expose stug")
    duel("expose pz; expose still; start phase:MPh; move pz K3; move stug O3; next to:AFPh")
    assert [drm(duel, f"{id} t34") for id in ("still", "pz", "stug")] == [3, 4, 5]


def test_bounding_first_fire(duel):
    duel("put pz J2 vca:J3/K3; terrain J4 woods; expose pz; start phase:MPh; move pz K3")
    assert duel(f"fire pz t34 dice:1,3,{SPARE}").answer["hit"] == "miss"  # It is 4, +6, and 1 again for the lower die.
    duel.refuses("fire pz t34", "C2.24")
    assert [duel(f"{order}; aim pz t34").answer["drm"] for order in ("stop pz", "spend pz 1", "spend pz 1")] == [
        6,
        5,
        4,
    ]
    duel(f"fire pz t34 dice:1,6,{SPARE}; spend pz 1")
    assert drm(duel, "pz t34") == 3
    duel("place 6-2-8 K7 id:sq; move pz K4")
    duel.refuses("aim pz sq weapon:cmg", "D3.51")


def test_first_fire_goes_by_the_mp_in_sight(duel):
    duel("put pz J2 vca:J3/K3; terrain J4 woods; expose t34; start phase:MPh")
    duel.refuses("aim t34 pz", "A8.1")
    assert [duel(f"{order}; aim t34 pz").answer["drm"] for order in ("move pz K3", "stop pz", "spend pz 2")] == [
        4,
        3,
        2,
    ]
    duel("fire t34 pz dice:1,6,6,6")
    duel.refuses("aim t34 pz", "C6.17")
    duel(f"spend pz 1; fire t34 pz dice:6,5,{SPARE}; next")
    duel.refuses("aim t34 pz intensive", "A8.41")


def test_captured_and_badly_manned(duel):
    duel('place "PaK 40" K1 id:gun vca:se; remove pz; start phase:PFPh; mark gun captured')
    assert (duel("aim gun t34").answer["to_hit"], drm(duel, "gun t34")) == (8, 2)
    duel("place 4-6-8 K1 id:sq; ruling give gun sq reason:test")
    assert drm(duel, "gun t34") == 4
    assert duel("fire gun t34 dice:4,4").answer["result"] == "malfunction"


def test_acquisition_follows_its_target_while_in_sight(duel):
    duel("expose pz; terrain M7 woods; terrain L7 woods; terrain L8 woods; start phase:PFPh")
    for expected in (-1, -2, -2):
        assert duel(f"fire pz t34 dice:1,6,{SPARE}; aim pz t34").answer["drm"] == expected
    duel("put t34 K8")
    assert drm(duel, "pz t34") == -2
    duel("put t34 M9; put t34 K9; place M4 K8 id:m4 vca:ne")
    assert (drm(duel, "pz t34"), drm(duel, "pz m4")) == (1, -3)


@pytest.mark.parametrize(
    "order", ["put pz K1", "mark pz stunned", "mark pz ma-malfunctioned", f"fire pz sq weapon:cmg dice:{SPARE}"]
)
def test_acquisition_is_lost(duel, order):
    duel(f"place 6-2-8 L5 id:sq; start phase:PFPh; fire pz t34 dice:1,6,{SPARE}")
    assert duel.game.find("pz").acquired
    duel(order)
    assert not duel.game.find("pz").acquired


@pytest.mark.parametrize(
    ("own_drm", "dice", "hit", "critical", "rolls"),
    [
        (0, "1,1", "hull", True, 0),
        (6, "1,1,1", "hull", True, 1),
        (6, "1,1,2", "hull", False, 1),
        (7, "1,1,1", "hull", True, 1),
        (7, "1,1,2", "turret", False, 1),
        (7, "1,1,3", "hull", False, 1),
        (7, "1,1,4", "miss", False, 1),
    ],
)
def test_critical_and_improbable_hits(duel, own_drm, dice, hit, critical, rolls):
    reply = duel(f"start phase:PFPh; fire pz t34 drm:{own_drm} dice:{dice},6,6")
    assert (reply.answer["hit"], reply.answer["critical"]) == (hit, critical)
    assert sum(len(roll["faces"]) == 1 for roll in reply.rolls) == rolls


def test_hull_down(duel):
    duel("hexside K9 K8 wall; start phase:PFPh")
    assert drm(duel, "pz t34") == 1
    hits = [duel(f"fire pz t34 dice:{dice},6,6").answer["hit"] for dice in ("1,2", "1,1", "2,1")]
    assert hits == ["turret", "turret", "miss"]


def test_whoever_reached_the_wall_first_holds_it(duel):
    duel("hexside K9 K8 wall; put pz K8; put t34 K10; start phase:PFPh; put t34 K9")
    assert "hull down" not in duel("aim pz t34").text
    duel("put pz K7; put pz K8")
    assert "hull down" in duel("aim pz t34").text


def test_deliberate_immobilization(duel):
    duel("start phase:PFPh")
    duel.refuses("aim pz t34 immobilize", "C5.71")
    duel("put pz K4; fire pz t34 immobilize dice:1,2")
    assert (drm(duel, "pz t34 immobilize"), duel.has("t34", "immobilized")) == (6, False)
    duel("fire pz t34 immobilize dice:2,1,5,4")
    assert duel.has("t34", "immobilized", "abandoned")
    assert (duel["t34-crew"].strength, drm(duel, "pz t34-crew intensive")) == ("1-2-7", 0)


def test_area_fire_is_a_first_shot_from_a_halt(duel):
    duel(f"start phase:PFPh; fire pz t34 dice:1,6,{SPARE}")
    duel.refuses("aim pz t34 area", "C3.33", saying="first shot")
    duel("undo; next")
    duel.refuses("aim pz t34 area", "C3.33", saying="Bounding")


def test_refusals(duel):
    duel('place "StuH 42" G7 id:stuh vca:se; place M4 O2 id:lost; terrain K6 woods; start phase:PFPh')
    duel.refuses("fire pz", saying="At what?")
    duel.refuses("fire pz t34", "A6.1")
    duel.refuses("fire stuh t34 ammo:ap", "C2.21")
    duel.refuses("fire pz lost", "D3.2", saying="put lost O2 vca:")
    duel.refuses("fire pz stuh", "A7.4")
    duel.refuses("fire pz off", saying="on the map")
    duel("place 6-2-8 G7 id:sq")
    duel.refuses("fire stuh t34", "A7.212")


def test_a_missing_figure_is_asked_for_before_any_roll(duel):
    duel("define odd nation:russian armor:closed size:0 cs:5 turret:T; place odd K5 id:x vca:ne; start phase:PFPh")
    duel.refuses("fire pz x dice:2,1,1,1", saying="hull_af")
    assert duel("define odd hull_af:8/3 turret_af:6; aim pz x").answer["kill_turret"] == 11


def test_a_gun_that_the_chart_lacks(duel):
    duel("define odd like:PzKpfwIVH gun:66L; place odd K4 id:x vca:se; start phase:PFPh")
    duel.refuses("aim x t34", saying="tk:")
    assert duel("aim x t34 tk:15").answer["kill"] == 4


def test_on_an_own_board_a_firer_takes_its_facing(t):
    t("place PzKpfwIVH K5 id:pz; place T-34/85 Q5 id:t34 vca:w; start phase:PFPh")
    assert t(f"fire pz t34 dice:4,2,{SPARE}").answer["hit"] == "hull"
    assert t["pz"].tca == t["pz"].vca == "L4/L5"


def test_a_shot_takes_two_taps(duel):
    duel("place ZIS-5 L5 id:truck; terrain M4 woods; place M4 O5 id:masked vca:w; start phase:PFPh")
    assert "targets pz" in duel.reply.buttons
    assert not [button for button in duel.reply.buttons if button.startswith("fire")]
    duel("targets pz")
    assert duel.reply.buttons == ["fire pz truck", "fire pz truck weapon:mg", "fire pz t34"]
    duel(f"fire pz t34 dice:1,6,{SPARE}")
    assert duel.reply.buttons[0] == "fire pz t34"


def test_shots_at_a_mover_go_by_its_mp_in_that_hex_and_facing(duel):
    duel("place 6-2-8 K8; start side:allied phase:MPh; move t34 K8; fire pz t34 dice:1,6,6,6")
    duel.refuses("fire pz K8", "C6.17")
    duel("stop t34; spend t34 2; spend t34 1 vca:e; fire pz t34 dice:1,6,6,6")
    duel.refuses("fire pz t34", "C6.17")


def test_a_turn_after_a_shot_keeps_its_acquisition(duel):
    duel(f"start phase:PFPh; fire pz t34 dice:1,6,{SPARE}; face pz tca:sw")
    assert duel.game.find("pz").acquired


def test_an_export_keeps_what_a_gun_has_acquired(duel):
    duel("place 6-2-8 A1 hidden; place M4 K6 id:m4 vca:ne; start phase:PFPh; fire pz m4 dice:1,6,6,6; as axis")
    duel("export side.json; as all; end; new dice:table; place M4 A1 id:x; remove x; import side.json; put m4 K5")
    assert duel.game.find("pz").acquired.hex == "K5"


def test_completion_offers_the_targets_that_can_be_hit_best_first(desk, duel):
    duel("terrain M4 woods; place M4 O5 id:masked vca:w; place ZIS-5 L5 id:truck; start phase:PFPh")
    for verb in ("fire", "aim"):
        words = desk.complete(duel.terminal.visitor, COMMANDS[verb], "target", {"id": "pz", "target": ""})
        assert words[:2] == ["truck", "t34"]
    assert desk.complete(duel.terminal.visitor, COMMANDS["fire"], "id", {"id": ""})[0] == "pz"
