import pytest


def finds(t, type, options="", dice="3", nation="german"):
    t(f'place "{type}" K5 id:w wreck {options}; place squad K5 id:sq nation:{nation} side:axis; start')
    t(f"scrounge sq w dice:{dice}")
    return sorted(weapon.type for weapon in t.counters(kind="weapon"))


def test_d10_5_who_may_scrounge(panther):
    t = panther
    t("place hero K5 id:smc; place cavalry K5 id:horse; place squad K6 id:far; place hs K5 id:foe nation:russian")
    t("place Blitz K5 id:truck; place hs K5 id:aboard nation:german; load aboard truck; start")
    for unit in ("smc", "horse", "far", "foe", "aboard", "truck"):
        t.refuses(f"scrounge {unit} pz dice:1", "D10.5")
    for marker in ("broken", "berserk", "melee", "ti"):
        t(f"mark sq {marker}")
        t.refuses("scrounge sq pz dice:1", "D10.5")
        t(f"unmark sq {marker}")
    t("scrounge sq pz dice:1")


def test_d10_5_what_may_be_scrounged(panther):
    t = panther
    t("mark pz burning; place Tiger K5 id:bare wreck; mark bare disabled; place Panther K5 id:left")
    t("mark left bmg-malfunctioned; start; abandon left")
    t.refuses("scrounge sq pz dice:1", "D10.5")
    t.refuses("scrounge sq bare dice:1", "D10.5", "D6.631")
    t("scrounge sq left dice:3")
    assert (len(t.counters(kind="weapon")), t["left"].kind) == (1, "vehicle")


def test_d10_5_the_scrounger_and_its_finds_are_ti(panther):
    t = panther
    t("start phase:PFPh")
    t.refuses("scrounge sq pz dice:2", "D10.5", "A3")
    t("next to:RPh")
    t.refuses("scrounge sq pz dice:2", "D10.5", "A3")
    t("next to:RPh; scrounge sq pz dice:2; next to:APh")
    assert [(w.holder, w.markers) for w in t.counters(kind="weapon")] == [("sq", ["ti"])] * 2
    t.refuses("move sq K6", "A4.8")
    t("next to:RtPh; move sq K6")
    assert [(w.hex, w.markers) for w in t.counters(kind="weapon")] == [("K6", [])] * 2


@pytest.mark.parametrize(("hulk", "dr", "armed"), [("Tiger", 3, True), ("Tiger", 4, False), ("Blitz", 1, False)])
@pytest.mark.parametrize("unit", ["leader", "crew", "half-squad"])
def test_d10_5_small_arms_rearm_one_unit(t, hulk, dr, armed, unit):
    t(f"place {hulk} K5 id:w wreck; place hs K5 id:hs; place {unit} K5 id:u; mark u unarmed; mark hs unarmed")
    t(f"start; scrounge hs w rearm:u dice:{dr}")
    assert t["u"].markers == (["unarmed"] if not armed else ["green"] if unit == "half-squad" else [])
    assert t.has("hs", "unarmed")


def test_d10_5_small_arms_split_a_squad(panther):
    t = panther
    t("mark sq unarmed; start; scrounge sq pz dice:1")
    assert "sq" not in t
    assert (t["sq-a"].markers, t["sq-b"].markers) == (["green", "ti"], ["ti", "unarmed"])
    assert [weapon.holder for weapon in t.counters(kind="weapon")] == ["sq-a"]


def test_d10_5_a_manned_afv_gives_nothing(t):
    t("place Tiger K5 id:t; place hs K5 id:hs; mark hs unarmed; start")
    t.refuses("scrounge hs t dice:1", "D10.5", saying="manned")


@pytest.mark.parametrize(
    ("dice", "found"),
    [
        ("1,5,2", ["81mm mortar"]),
        ("1,2,5", ["German LMG"]),
        ("1,4,4,3,3,1,2", ["German LMG"]),
        ("2", ["81mm mortar", "German LMG"]),
    ],
)
def test_d10_5_weapons_are_chosen_at_random(t, dice, found):
    assert finds(t, "SPW 251/2", dice=dice) == found
    assert len(t.last.rolls) == len(dice.split(","))


def test_d10_5_a_failure_still_uses_up_the_wreck(panther):
    t = panther
    t("place squad K5 id:other; start; scrounge sq pz dice:4")
    assert (t["pz"].markers, t["sq"].markers) == (["aamg-disabled", "bmg-disabled", "scrounged"], ["ti"])
    t.refuses("scrounge other pz dice:1", "D10.5")


@pytest.mark.parametrize(
    ("type", "options", "found"),
    [
        ("IS-2", "", []),
        ("SPW 251/1", "", []),
        ("PzKpfw IVH", "", ["German LMG"]),
        ("PzKpfw IVH", "aamg", ["German LMG"] * 2),
        ("SPW 251/10", "", ["German LMG", "PSK"]),
    ],
)
def test_d10_51_what_comes_out(t, type, options, found):
    assert finds(t, type, options) == found


def test_d10_51_a_cmg_that_can_be_an_aamg(t):
    assert finds(t, "SPW 250/sMG") == ["German LMG"] * 2


def test_d10_51_the_date_is_asked_for_when_it_matters(bare):
    bare('new dice:table; place "SPW 251/10" K5 id:w wreck; place squad K5 id:sq; start')
    bare.refuses("scrounge sq w dice:2", saying="date")
    bare("date 8/1943; scrounge sq w dice:2")
    assert len(bare.counters(type="ATR")) == 1


@pytest.mark.parametrize(
    ("hulk", "side", "weapon"),
    [
        ("M4", "allied", ("British LMG", "american", ["ti"])),
        ("M4", "axis", ("British LMG", "american", ["captured", "ti"])),
        ("T-34 M43", "allied", ("Russian LMG", "russian", ["ti"])),
    ],
)
def test_d10_52_nationality(t, hulk, side, weapon):
    t(f'place "{hulk}" K5 id:w wreck; place squad K5 id:sq side:{side}; start side:{side}; scrounge sq w dice:1')
    assert [(w.type, w.nation, w.markers) for w in t.counters(kind="weapon")] == [weapon]


def test_d10_52_a_mortar_is_dismantled(t):
    finds(t, "SPW 251/2")
    assert {w.type: "dm" in w.markers for w in t.counters(kind="weapon")} == {
        "81mm mortar": True,
        "German LMG": False,
    }
