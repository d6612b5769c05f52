"""Infantry, SW and Guns from a VASL save, and the lists in which many counters are shown."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from tests.support.saves import (
    Counter,
    game_text,
    gun,
    layer,
    layered,
    marker,
    pack,
    pixel,
    squad,
    vehicle,
    vsav,
    weapon,
)
from tests.support.tables import Table

K5, L5 = pixel("K5"), pixel("L5")
PAK, CREW = "75L AT PaK 40", "2-2-8 Icr"


def bring(t, *stacks):
    Path("a.vsav").write_bytes(vsav(*stacks, boards=["4"]))
    return t("import a.vsav")


def holders(t):
    names = {each.serial: each.name for each in t.game.counters.values()}
    return {each.name: names.get(each.holder) for each in t.game.counters.values() if each.kind in ("weapon", "gun")}


def pictured(name, image):
    return Counter(name, " ", [("conceal;C;qmark;ge", "null;"), layer(1, [image], [""])])


@pytest.mark.parametrize(
    ("piece", "id", "nation", "strength"),
    [
        (squad("ru", shows="4-4-7 1sq"), "sq1", "russian", "4-4-7"),
        (squad(over=["2-4-7 1hs"]), "hs1", "german", "2-4-7"),
        (squad(shows=CREW), "crew1", "german", "2-2-8"),
        (squad(shows="6\\+1"), "ldr1", "german", "6+1"),
        (squad(shows="1-4-9 Hero"), "hero1", "german", "1-4-9"),
        (squad("it", shows="3-4-6 1sq"), "sq1", "italian", "3-4-6"),
        (pictured("4-6-8 SSsq", "ge/ge468Ss"), "sq1", "german", "SS 4-6-8"),
        (pictured("ruLDR", "ru/ruL103"), "ldr1", "russian", "10-3"),
    ],
)
def test_infantry_is_what_its_counter_shows(t, piece, id, nation, strength):
    bring(t, piece)
    assert [(c.name, c.nation, c.strength) for c in t.game.counters.values()] == [(id, nation, strength)]


def test_a_marker_serves_the_fit_units_under_it(t):
    leader = squad(shows="9-1", over=["Wnd +"])
    bring(t, [squad(at=K5, over=["broken +"]), squad(), marker("DM"), marker("Pin"), leader], squad(at=L5))
    assert [t[id].markers for id in ("sq1", "sq2", "ldr1", "sq3")] == [["broken", "dm"], ["pinned"], ["wounded"], []]


def test_weapons_and_guns_come_with_their_state_and_no_crew(t):
    pak = gun(PAK, at=K5, ca=0, over=["Malf +"])
    bring(t, [pak, marker("No APCR")], weapon(".50-cal", "ru", over=["malf +", "dm +"]))
    assert [(c.type, c.markers) for c in t.counters()] == [
        ("7.5cm PaK 40", ["emplaced", "ma-malfunctioned", "no-apcr"]),
        ("Russian .50 HMG", ["dm", "malfunctioned"]),
    ]
    assert t.game.find("gun1").vca == 0


def test_who_holds_what(t):
    leader, crew = squad(shows="9-1"), squad(shows=CREW)
    stack = [squad(at=K5), weapon("MMG"), squad(), leader, weapon("LMG"), weapon("Radio"), weapon("ATR", "ru")]
    bring(t, stack, [squad(at=L5), gun(PAK), crew], weapon("HMG"), squad(at=(200, 200)))
    expected = {"mmg1": "sq1", "lmg1": "sq2", "radio1": "ldr1", "gun1": "crew1", "atr1": None, "hmg1": None}
    assert holders(t) == expected


def test_a_second_import_adds_only_what_is_new(t):
    bring(t, squad(at=K5))
    assert bring(t, [squad(at=K5), weapon("LMG")], squad(at=K5, shows="4-4-7 2sq")).answer == {"added": 2}
    assert holders(t) == {"lmg1": "sq1"}


def test_an_unlisted_gun_takes_its_figures_from_a_later_file(t):
    assert "no figures" in bring(t, gun("57L AT Hornet", "br")).text
    Path("guns.csv").write_text("name,nation,gun_type,gun,rof\nOQF Hornet,british,AT,57L,3\n")
    assert "ROF 3" in t("import guns.csv; examine gun1").text


def test_hidden_infantry_leaves_no_trace(desk, db):
    lmg, own = weapon("LMG", "ru", K5), squad("ru", shows="4-4-7 1sq", concealed=True)
    lurkers = [[gun("76L ART Odd", "ru", L5, hidden=True), squad("ru", shows="3-3-3 1sq", hidden=True)]]
    lurkers += [replace(weapon("Kite", "ru", hidden=True), at=L5), weapon("Radio", "ru", hidden=True)]
    views = []
    for importer, stacks in (("axis", [lmg]), ("axis", [[lmg, own], *lurkers]), ("allied", [[lmg, own], *lurkers])):
        t = Table(desk)
        t(f"new dice:table; as {importer}")
        reply = bring(t, *stacks)
        views.append((reply, t("as axis; look").text, t("log").text))
    assert views[0] == views[1]
    assert views[0][1] == views[2][1]
    assert not [
        word for word in ("Odd", "3-3-3", "4-4-7", "Kite", "Radio", "allied1") if word in json.dumps(views[2][2])
    ]
    assert sorted(holders(t).values(), key=str) == [None, None, "allied1"]


def test_the_save_gives_each_elr_unless_a_player_has(t):
    Path("a.vsav").write_bytes(pack(game_text(squad(), turn="1\t3 \t4\t2\t6")))
    t("army allied elr:4; import a.vsav")
    assert [(t.game.army(side).elr, t.game.army(side).sniper) for side in ("axis", "allied")] == [(3, 4), (4, 0)]


def test_a_large_force_is_listed_briefly_and_set_up_by_stacks(t):
    reply = bring(t, [squad()] * 20, vehicle("PzKw VIE"), [gun(PAK), squad(shows=CREW)], weapon("LMG", at=(9, 9)))
    assert "sq1 to sq20: 20 × 4-6-7 squad" in reply.text
    t("give lmg1 sq2; put lmg1,sq1,sq2,sq3 K5; put crew1,gun1 L5; mark sq20 pinned")
    assert t("look").text.splitlines()[1:8] == [
        "Axis:",
        "• 4K5 · sq1 and sq3: 2 × 4-6-7 squad; sq2: 4-6-7 squad with lmg1",
        "• 4L5 · gun1: 7.5cm PaK 40 (emplaced), manned by crew1, 2-2-8 crew",
        "Axis, off board:",
        "• sq4 to sq19: 16 × 4-6-7 squad",
        "• sq20: 4-6-7 squad (pinned)",
        "• afv1: PzKpfw VIE",
    ]
    t("mark sq4 hidden")
    t.refuses("put sq4,sq5 K6", saying="hidden")


@pytest.mark.parametrize(
    ("nation", "shows", "name", "kind"),
    [
        ("it", "3-4-7 1sq", "3-4-7", "squad"),
        ("ax", "2-2-7 1hs", "2-2-7", "half-squad"),
        ("ax", "2-2-7 cr", "2-2-7", "crew"),
        ("fi", "2-3-8 Ghs", "Green 2-3-8", "half-squad"),
        ("fi", "2-3-8 1hs", "2-3-8", "half-squad"),
    ],
)
def test_infantry_of_the_other_nations_takes_its_row_in_the_chart(t, nation, shows, name, kind):
    assert "My chart has no" not in bring(t, [squad(nation, at=K5, shows=shows)]).text
    (unit,) = t.game.counters.values()
    assert (unit.strength, unit.type) == (name, kind)


@pytest.mark.parametrize(
    ("nation", "name", "type", "said"),
    [
        ("ax", "LMG (g)", "Axis-Minor LMG(g)", "1 weapon"),
        ("fr", "60* MTR", "French MTR", "1 weapon"),
        ("fr", "50mm Mortar", "French 50mm MTR", "1 weapon"),
        ("it", "FT", "Italian FT", "1 weapon"),
        ("fr", ".50 cal", "French .50 HMG", "Russian figures"),
    ],
)
def test_a_weapon_of_the_other_nations_takes_its_row_in_the_chart(t, nation, name, type, said):
    assert said in bring(t, [weapon(name, nation, at=K5)]).text
    assert [each.type for each in t.game.counters.values()] == [type]


def test_encirclement_and_opportunity_fire_come_in(t):
    bring(t, [squad(at=K5), marker("Encircled")], [squad(at=L5), layered("Prep Fire", "MS/FireBnd|Bnd. Fire")])
    assert [t[id].markers for id in ("sq1", "sq2")] == [["encircled"], ["opportunity"]]


@pytest.mark.parametrize("name", ["Berserk", "Fanatic"])
def test_berserk_and_fanatic_come_in_from_a_layer_or_a_counter(t, name):
    bring(t, squad(at=K5, over=[f"{name} +"]), [squad(at=L5), marker(name)])
    assert t["sq1"].markers == t["sq2"].markers == [name.lower()]


def test_a_sniper_and_a_fanatic_come_in_once(t):
    pieces = Counter("RU Sniper", "ru/ruSAN", [layer(1, ["ru/SAN3"], [""])], L5), squad(at=K5, over=["+ Fanatic"])
    bring(t, *pieces)
    t("import a.vsav")
    assert [(each.side, each.hex) for each in t.counters(kind="sniper")] == [("allied", "4L5")]
    assert t["sq1"].markers == ["fanatic"]


@pytest.mark.parametrize(("seat", "kinds"), [("axis", ["infantry", "dummy", "dummy"]), ("allied", [])])
def test_a_battle_brings_in_the_importers_concealed_units_and_dummies(t, seat, kinds):
    def marks(number, at):
        return [Counter("?", "ge/geqmark", [], at)] * number

    stacks = [squad(at=K5, concealed=True), *marks(2, K5)], marks(2, L5)
    Path("a.vsav").write_bytes(vsav(*stacks))
    t(f"ground plain; as {seat}; import a.vsav")
    assert [each.kind for each in t.counters(markers=["concealed"])] == kinds
