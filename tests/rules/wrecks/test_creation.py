import pytest

from rules.damage.tables import IFT, column_for


def test_d10_1_a_kill_leaves_a_wreck(t):
    t("place Tiger K5 id:a; place Tiger K6 id:b; start")
    assert t("eliminate a dice:3,3").answer == {"result": "eliminated"}
    assert (t["a"].kind, t["a"].markers, t["a-crew"].hex) == ("wreck", [], "K5")
    t("eliminate b dice:3,4")
    assert "b-crew" not in t
    t.refuses("eliminate a", "D10.1")


def test_d10_1_a_two_sided_counter_leaves_a_substitute(t):
    reply = t('place "M12 GMC" K5 id:gun; start; eliminate gun no-survivors')
    assert (t["gun"].kind, t["gun"].type) == ("wreck", "M12 GMC")
    assert "use the wreck of a" in reply.text


def test_d10_1_a_wreckless_vehicle_leaves_nothing(t):
    for id, hex in (("a", "K5"), ("b", "K7")):
        t(f'place "Kfz 1" {hex} id:{id}; place hs {hex} id:in-{id}; load in-{id} {id}')
    t("start; eliminate a burn; eliminate b dice:1,1")
    assert list(t.last.state["counters"]) == ["in-b"]
    assert t("cover K5 K1").answer["hindrance"] == 0


def test_d10_1_a_burning_wreck_has_no_survivors(t):
    reply = t('place "SPW 251/1" K5 id:ht; place squad K5 id:sq; load sq ht; start; eliminate ht burn')
    assert (reply.rolls, list(reply.state["counters"]), t["ht"].markers) == ([], ["ht"], ["burning"])


def test_d10_1_a_wreck_can_only_be_set_alight(panther):
    t = panther
    for dice in ("3,3", "4,5", "5,5"):
        assert t(f"tokill pz 9 dice:{dice}").answer["result"] == "none"
    assert t["pz"].markers == []
    assert t("tokill pz 9 dice:2,2").answer["result"] == "burn"
    t("start phase:CCPh")
    for attack in ("tokill pz 9", "cc sq pz", "eliminate pz burn"):
        t.refuses(f"{attack} dice:1,1", "D10.1")


@pytest.mark.parametrize(("type", "drm"), [("Panther", -3), ("SPW 251/1", -4), ("Opel 6700", -4)])
def test_d10_1_a_wreck_in_close_combat(t, type, drm):
    reply = t(f'place "{type}" K5 id:w wreck; place squad K5 id:sq; start phase:CCPh; cc sq w dice:6,6')
    assert reply.answer["drm"] == drm
    assert "PAATC" in reply.text


def test_d10_1_the_turret_swings_to_the_hull(t):
    t("place Tiger K5 id:t vca:L4/K4 tca:K6/L5")
    assert (t["t"].vca, t["t"].tca) == ("K4/L4", "K6/L5")
    t("eliminate t burn")
    assert (t["t"].vca, t["t"].tca) == ("K4/L4", "K4/L4")


@pytest.mark.parametrize(
    ("options", "results"),  # for a DR of 4, 5, 8, 9, 10 and 11 against 9
    [
        ("", "burn eliminated eliminated immobilized possible-shock none"),
        ("weapon:heat turret", "burn eliminated eliminated shocked possible-shock none"),
        ("weapon:he", "burn eliminated eliminated immobilized immobilized none"),
        ("weapon:dc turret", "burn eliminated eliminated shocked shocked none"),
        ("weapon:mg", "burn eliminated eliminated stunned none none"),
        ("weapon:ft", "burn burn burn eliminated none none"),
        ("turret unarmored", "burn eliminated eliminated immobilized none none"),
    ],
)
def test_c7_7_to_kill(t, options, results):
    t("place Tiger K5 id:t")
    for dice, result in zip(("2,2", "2,3", "4,4", "4,5", "5,5", "5,6"), results.split(), strict=True):
        assert t(f"tokill t 9 {options} dice:{dice},6,6").answer["result"] == result
        t("undo")


def test_c7_35_a_twelve_is_a_dud(t):
    assert t("place Tiger K5 id:t; tokill t 30 dice:6,6").answer["result"] == "none"


def test_d5_7_a_red_cs_only_decides_the_burn(t):
    t("place M4 K5 id:a; place M4 K6 id:b")
    assert t("tokill a 9 dice:2,3").answer["result"] == "burn"
    assert t("tokill b 9 dice:4,5").answer["result"] == "immobilized"


def test_d5_6_survival_modifiers_and_order(t):
    t('place "SPW 251/1" K5 id:ht; place hs K5 id:a; place hs K5 id:b; load b ht; load a ht; mark b broken')
    t("start; mark ht stunned; next to:RPh")
    t.refuses("eliminate ht dice:2,3,2,3", saying="survival DR")
    t("eliminate ht dice:2,3,2,3,2,3")  # CS 5: the old stun fails the crew, and being broken fails b
    assert [c.holder for c in t.counters(kind="infantry")] == [None]
    assert "a" in t


def test_d5_341_a_second_stun_recalls_and_bogging_then_abandons(t):
    t("place Tiger K5 id:t; expose t; start; mark t stunned")
    assert not t.has("t", "ce")
    t("next to:RPh; tokill t 7 weapon:mg dice:3,4")
    assert t.has("t", "recalled", "stunned")
    t("mark t bogged")
    assert t.has("t", "abandoned")
    assert "t-crew" in t


def test_a7_308_the_vehicle_line(t):
    t("place Blitz K5 id:a; place Blitz K5 id:b; place Blitz K5 id:c; place Tiger K6 id:t")
    t.refuses("ift t 8 dice:1,1", "A7.308")
    assert t("ift a 11 drm:1 dice:3,4").answer["result"] == "none"
    reply = t("ift a,b,c 2 dice:1,2,6,1,4")  # the 2 FP column affects two
    assert reply.answer["results"] == {"a": "eliminated", "b": "none", "c": "eliminated"}


@pytest.mark.parametrize(("dr", "result"), [(1, "burn"), (2, "eliminated"), (3, "immobilized"), (4, "none")])
def test_a7_309_unlikely_kill(t, dr, result):
    assert t(f"place Blitz K5 id:a; ift a 1 drm:5 dice:1,1,{dr}").answer["result"] == result


def test_a7_309_no_dr_when_it_burns_already(t):
    assert len(t("place Blitz K5 id:a; ift a 8 dice:1,1").rolls) == 1


def test_the_infantry_fire_table():
    assert [column.vehicle_line for column in IFT] == list(range(3, 14))
    assert [column.against_infantry(7) for column in IFT] == [
        *("none", "none", "PTC", "NMC", "1MC", "1MC", "2MC", "2MC", "3MC", "4MC", "K/4")
    ]
    assert [column_for(99).against_infantry(dr) for dr in (-3, 15, 19)] == ["7KIA", "PTC", "PTC"]


def test_d8_1_an_immobilized_truck_is_a_wreck_once_empty(t):
    t("place Blitz K5 id:a; place hs K5 id:hs; load hs a; start; mark a immobilized")
    assert t["a"].kind == "vehicle"
    t("unload hs")
    assert t["a"].kind == "wreck"


@pytest.mark.parametrize(
    ("type", "markers", "drm"),
    [
        ("Tiger", "", 0),
        ("Tiger", "ce", -1),
        ("Tiger", "bogged", -1),
        ("Tiger", "motion", 2),
        ("Tiger", "ti", -1),
        ("Tiger", "bmg-disabled cmg-malfunctioned", -1),
        ("StuG IIIG", "", -1),  # its only MG is an AAMG, and it is BU
        ("StuG IIIG", "ce", -1),
        ("SPW 251/1", "", -2),
        ("Opel 6700", "", -4),
    ],
)
def test_a11_5_modifiers(t, type, markers, drm):
    t(f'place "{type}" K5 id:v; place squad K5 id:sq nation:russian')
    for marker in markers.split():
        t(f"mark v {marker}")
    assert t("start phase:CCPh; cc sq v dice:6,6").answer["drm"] == drm


def test_a11_5_nobody_survives_and_only_the_defender_reacts(t):
    t("place Tiger K4 id:t; place crew K5 id:foe nation:russian; place squad K4 id:own nation:german")
    t("start phase:MPh")
    t.refuses("cc own t dice:1,2", "A11.5", "A3")
    t.refuses("cc foe t dice:1,2", "A11.5")
    assert t("move t K5; cc foe t dice:1,2").answer == {"result": "eliminated", "drm": 0}
    assert "t-crew" not in t


def test_defensive_fire_stops_what_would_have_come_after(t):
    t('place "SPW 251/1" K3 id:ht; place hs K3 id:hs; load hs ht; place GAZ-MM K5 id:w wreck; start phase:MPh')
    t("as axis; move ht K4,K5; unload hs; push ht w; as allied; pass; tokill ht 7 dice:3,4; pass all")
    assert (t["ht"].hex, t["ht"].mp_spent, t["hs"].hex, t["hs"].holder) == ("K4", 2, "K4", "ht")
    t("as axis; unmark ht immobilized; next")
    assert "w" in t
