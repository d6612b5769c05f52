import pytest

DICE = {5: "2,3", 6: "3,3", 7: "3,4", 8: "4,4", 9: "4,5", 10: "5,5", 11: "5,6", 12: "6,6"}
LETTERS = {"none": "-", "low-ammo": "L", "malfunction": "M", "disabled": "D"}


@pytest.mark.parametrize(
    ("set_up", "shot", "results"),  # for a DR of 6 to 12
    [
        ("define g like:SU-152 no_if:no", "supply:none", "----LLM"),
        ("define g like:SU-152 no_if:no", "supply:none intensive", "--LLDDD"),
        ("define g like:SU-152 no_if:no", "intensive", "----MMD"),
        ("define g like:SU-152 no_if:no", "", "------M"),
        ("define g like:SU-152 no_if:no circled:no b:11", "", "-----MM"),
        ("define g like:SU-152 no_if:no circled:no b:11", "intensive", "---MMDD"),
    ],
)
def test_d3_71_breakdown_numbers(battery, set_up, shot, results):
    assert breakdowns(battery, f"{set_up}; place g K5 id:g; expose g", shot) == results


@pytest.mark.parametrize(("shot", "results"), [("supply:none", "---MDDD"), ("supply:none intensive", "-MMMDDD")])
def test_d3_71_with_low_ammo(battery, shot, results):
    set_up = "define g like:SU-152 no_if:no; place g K5 id:g; expose g; mark g low-ammo"
    assert breakdowns(battery, set_up, shot) == results


def breakdowns(t, set_up, shot):
    t(f"{set_up}; start phase:PFPh{'; fire g supply:none dice:2,3' * ('intensive' in shot)}")
    results = ""
    for dr in range(6, 13):
        results += LETTERS[t(f"fire g {shot} dice:{DICE[dr]}").answer["result"]]
        t("undo")
    return results


def test_a19_131_ammunition_shortage(t):
    t("place Tiger K5 id:t shortage; place Wespe K6 id:w shortage; start phase:PFPh")
    assert t.has("w", "low-ammo")
    assert "circled B11" in t("examine t").text
    assert not t("fire t ammo:apcr dice:2,2").answer["fired"]  # 4, less 1
    assert t("fire t dice:5,6").answer["result"] == "low-ammo"


@pytest.mark.parametrize(
    ("options", "dr", "fired", "gone"),
    [
        ("", 6, True, False),
        ("", 7, True, True),
        ("", 8, False, True),
        ("elite", 8, True, True),
        ("", 11, True, True),
    ],
)
def test_c8_9_depletion(t, options, dr, fired, gone):
    reply = t(f'place "StuIG 33B" K5 id:g {options}; start phase:PFPh; fire g ammo:heat dice:{DICE[dr]}')
    assert (reply.answer["fired"], t.has("g", "prep-fire"), t.has("g", "no-heat")) == (fired, fired, gone)


def test_c8_9_ammunition_by_date(bare):
    t = bare
    t("new dice:table first:allied; place M4 K5 id:m; start phase:PFPh")
    t.refuses("fire m ammo:wp dice:1,2", "C8.9", saying="date")
    t("date 5/1944")
    t.refuses("fire m ammo:wp dice:1,2", "C8.9")
    t.refuses("fire m ammo:heat dice:1,2", "C8.9")
    assert not t("date 6/44; fire m ammo:wp dice:1,2").answer["rof"]


def test_c8_9_a_number_that_the_figures_lack_is_asked_for(t):
    t('define g like:Tiger ammo:"apcr6@1942 apcr?@1943.."; place g K5 id:g; start phase:PFPh')
    t.refuses("fire g ammo:apcr dice:2,3", "C8.9", saying="depletion:")
    assert not t("fire g ammo:apcr depletion:4 dice:2,3").answer["fired"]


def test_c2_24_rate_of_fire(t):
    t('place Tiger K5 id:t; place "SPW 251/2" K6 id:mortar; place "PSW 222" K7 id:pinned; mark pinned pinned')
    t("start phase:PFPh")
    shots = ("mortar ammo:smoke", "pinned", "t", "t weapon:bmg", "t area")
    assert [t(f"fire {shot} dice:1,2").answer["rof"] for shot in shots] == [True, False, True, False, False]
    t.refuses("fire t dice:1,2", "C2.24")
    t("fire t intensive dice:1,2")
    t.refuses("fire t intensive dice:1,2", "C5.6")


def test_d3_5_one_phase_of_fire(t):
    t("place Tiger A1 id:prep; place Tiger A2 id:kept; place Tiger A3 id:both; place M4 A9 id:foe; start phase:PFPh")
    t.refuses("fire foe dice:1,2", "A3")
    t("fire prep dice:1,2; next; fire kept dice:1,2; fire both dice:1,2; fire both weapon:cmg dice:1,2")
    t.refuses("fire prep dice:1,2", "D.3")
    t("fire foe dice:1,2")
    assert (t["kept"].markers, t["foe"].markers) == (["bounding-fire"], ["first-fire"])
    t("next; fire foe dice:3,3")
    t.refuses("fire foe intensive dice:1,2", "C5.6")
    t("next; fire kept dice:1,2")
    for id in ("kept", "both", "prep"):
        t.refuses(f"fire {id} dice:1,2")
    t("next")
    assert [counter.markers for counter in t.counters()] == [[]] * 4


def test_d5_3_hatches_and_weapons(t):
    t("place Wespe K5 id:open; button open; place Panther K6 id:shut; place BT-42(r) K7 id:rst; expose rst")
    t("start phase:PFPh")
    t.refuses("fire open dice:1,2", "D5.3")
    t.refuses("fire shut weapon:aamg dice:1,2", "D5.3")
    t.refuses("fire rst dice:1,2", "D1.321")
    t.refuses("expose shut", "D5.33", "A3")
    t("fire shut dice:3,3; next")
    t.refuses("expose shut", "D5.33")
    t("next to:APh; expose shut")
    t.refuses("button shut", "D5.33")


def test_d3_7_repair_and_recall(t):
    t('place Tiger K5 id:t; place "SPW 251/1" K6 id:ht; mark t ma-malfunctioned; mark ht ma-malfunctioned; start')
    t("repair t dice:3; repair ht dice:6")
    t.refuses("repair t dice:1", "D3.7")
    assert t["ht"].markers == ["aamg-disabled", "ce"]
    t("next to:RPh; repair t dice:1")
    assert t["t"].markers == []
    t("undo; repair t dice:6")
    assert t.has("t", "ma-disabled", "recalled", "stunned")


def test_c3_9_hit_location(t):
    t("place Tiger K5 id:t; start phase:PFPh")
    assert "turret hit" in t("fire t need:7 dice:1,2").text
    assert "hull hit" in t("fire t need:7 dice:1,1").text
    assert "miss" in t("fire t need:7 dice:4,4").text
