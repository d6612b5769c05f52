"""Nothing in a VASL save is lost in silence: it comes in, or the reply names it."""

import lzma
from pathlib import Path

import pytest

from rules.units.weapons import firearm_of
from tests.support.listings import ordnance
from tests.support.saves import Counter, game_text, gun, layer, marker, pack, pixel, squad, vehicle, vsav, weapon

K5, K7 = pixel("K5"), pixel("K7")


def imported(t, *stacks, **options):
    Path("a.vsav").write_bytes(vsav(*stacks, boards=["4"], **options))
    return t("import a.vsav").text


def masked(blob):
    return b"\x5a" + bytes(byte ^ 0x5A for byte in blob)


def showing(name, *words):
    return Counter(name, " ", [layer(1, [""], [each]) for each in words])


@pytest.mark.parametrize("header", [b"!VOBS", b"!VOXZ"])
def test_the_forms_of_vassals_builds_before_3_8(t, header):
    text = game_text(vehicle("PzKw VIE", at=K5), boards=["4"]).encode()
    content = header + masked(lzma.compress(text) if header == b"!VOXZ" else text)
    Path("a.vsav").write_bytes(pack(content, obfuscated=False))
    assert t("import a.vsav").answer == {"added": 1}


@pytest.mark.parametrize(
    ("content", "saying"),
    [(b"!VNEW123456", "newer format"), (b"\x28\xb5\x2f\xfd1234", "newer format"), (b"!VOXZ\x01rubbish", "damaged")],
)
def test_an_unknown_header_is_a_newer_format(t, content, saying):
    Path("a.vsav").write_bytes(pack(content, obfuscated=False))
    t.refuses("import a.vsav", saying=saying)


@pytest.mark.parametrize(
    ("label", "nation", "type"),
    [
        ("40L AT OQF 2pdr", "br", "OQF 2-Pounder"),
        ("57L AT OQF 6pdr 7cwt", "br", "OQF 6-Pounder 7-cwt"),
        ("76LL AT OQF 17pdr", "br", "OQF 17-Pounder"),
        ("76LL AT OQF 17/25pdr", "br", "76LL AT OQF 17/25pdr"),
        ("40L AA OQF", "br", "OQF 40mm AA"),
        ("37L AT M3A1", "am", "M3A1 37mm AT Gun"),
        ("57L AT M1", "am", "M1 57mm AT Gun"),
        ("40L AA M1", "am", "M1 40mm AA Gun"),
        ("76L ART obr. 39", "ru", "76.2mm P obr. 39"),
        ("37L AA FlaK 36/37", "ge", "3.7cm FlaK 36 o. 37"),
        ("88LL AT PaK 43", "ge", "8.8cm PaK 43"),
        ("88LL AT PaK 43/41", "ge", "8.8cm PaK 43/41"),
    ],
)
def test_a_gun_is_known_by_its_counters_name(t, label, nation, type):
    rows = ({"name": name, "caliber": "88LL", "piece": "geAT88"} for name in ("8.8cm PaK 43", "8.8cm PaK 43/41"))
    Path("guns.csv").write_bytes(ordnance(*rows))
    t("import guns.csv")
    imported(t, gun(label, nation, K5))
    assert t["gun1"].type == type


@pytest.mark.parametrize(("image", "side", "type"), [("geAR105-l", "Lmbd +", "Short"), ("geAR105L", "", "Long")])
def test_a_limbered_gun_is_not_the_long_one_and_is_not_emplaced(t, image, side, type):
    Path("guns.csv").write_bytes(ordnance({"name": "Short", "piece": "geAR105"}, {"name": "Long", "piece": "geAR105L"}))
    t("import guns.csv")
    imported(t, Counter("105 ART", " ", [*gun("105 ART").traits, layer(1, [f"ge/gun/{image}"], [side])], K5))
    assert (t["gun1"].type, t.has("gun1", "emplaced"), t.has("gun1", "limbered")) == (type, not side, bool(side))


@pytest.mark.parametrize(("name", "fp"), [("LMG (r)", 2), ("LMG(r)", 2), ("LMG", 3)])
def test_a_lent_mg_has_its_makers_figures(t, name, fp):
    imported(t, [squad(at=K5), weapon(name)])
    assert (t["lmg1"].nation, firearm_of(t.game.find("lmg1")).fp) == ("german", fp)


def test_each_kind_of_counter_that_is_left_out_is_named_once_with_its_hexes(t):
    names = ("RU Sniper", "?", "?", "9-1 AL", "Acq", "Foxhole", "Wire", "User-Labeled")
    said = imported(t, *(marker(name, K5) for name in names), marker("Foxhole", K7))
    for words in (
        "snipers of no nation that I know (4K5)",
        "dummies (4K5)",
        "Armor Leaders that are on no vehicle (4K5)",
        "Acquisition (4K5)",
    ):
        assert said.count(words) == 1
    assert "foxhole and wire (4K5 and 4K7)" in said
    assert "Label" not in said


def test_a_save_with_nothing_left_out_says_so_of_nothing(t):
    assert "Left" not in imported(t, vehicle("PzKw VIE", at=K5))


def test_a_question_is_asked_once_for_all_its_counters(t):
    said = imported(t, *([vehicle("Opel 6700", at=at), marker("Ammo")] for at in (K5, K7)))
    assert said.count("does not say for what gun") == 1


@pytest.mark.parametrize(("start", "clock"), [("start", (4, "allied", "AFPh")), ("start turn:1", (1, "axis", "RPh"))])
def test_the_game_is_taken_up_where_the_phase_track_stands(t, start, clock):
    imported(t, showing("Phase Track Axis 1st", "Allied +", "+- AFPh", "Turn 4"), turn=2)
    t(start)
    assert (t.game.turn, t.game.side, t.game.phase) == clock


def test_the_first_side_and_the_weather_come_in(t):
    track = showing("Phase Track Allied 1st", "Allied +", "+- RPh", "Turn 1")
    said = imported(t, track, showing("EC", "+: +2 Very Dry"), showing("Wind", "Heavy Wind"))
    t("start")
    assert (t.game.first, t.game.side, t.game.conditions, t.game.wind) == ("allied", "allied", "very-dry", "heavy")
    assert "Left out" not in said


def test_a_fire_marker_goes_on_all_that_is_under_it(t):
    imported(t, [squad(at=K5), weapon("LMG"), marker("Prep Fire"), squad(shows="5-4-8 Esq")])
    assert [t.has(id, "prep-fire") for id in ("sq1", "lmg1", "sq2")] == [True, True, False]


def test_infantry_stacked_on_a_vehicle_is_aboard_as_far_as_it_fits(t):
    under, first, second = (squad(at=K5, shows=f"{each} Esq") for each in ("4-4-7", "4-6-7", "4-6-8"))
    said = imported(t, [under, vehicle("SPW 251/1"), first, weapon("LMG"), second, squad(shows="5-4-8 Esq")])
    carrier = "ht1"
    assert [t[id].holder for id in ("sq1", "sq2", "lmg1", "sq4")] == [None, carrier, "sq2", None]
    assert "comes in on foot" in said


def test_infantry_on_a_tank_rides_and_an_enemy_does_not(t):
    imported(t, [vehicle("T-34 M43", "ru", K5), squad("ru", shows="4-4-7 1sq"), squad()])
    assert [(t.game.find(id).rider, bool(t[id].holder)) for id in ("sq1", "sq2")] == [(False, False), (True, True)]


def test_a_look_alike_comes_in_and_no_piece_comes_in_twice(bare):
    bare("new boards:4; place 4-6-7 4K5 id:mine nation:german")
    imported(bare, squad(at=K5))
    bare("put sq1 4K7")
    assert "left out 1 counter" in imported(bare, squad(at=K5), squad(at=K5))
    assert [(each.name, each.hex) for each in bare.game.counters.values()] == [
        ("mine", "4K5"),
        ("sq1", "4K7"),
        ("sq2", "4K5"),
    ]


@pytest.mark.parametrize(
    ("seat", "named"), [("all", [True, True]), ("axis", [False, True]), ("allied", [False, False])]
)
def test_a_hidden_counter_that_is_left_out_is_named_only_to_whoever_may_know(t, seat, named):
    t(f"as {seat}")
    said = imported(t, marker("Mines", K7, hidden=True), weapon("9-1 AL", at=K5, hidden=True))
    assert ["Mines" in said, "Armor Leaders" in said] == named
    assert not any(word in t("as allied; log").text for word in ("Mines", "Armor Leaders"))


@pytest.mark.parametrize(("name", "said"), [("PzKw IVH", True), ("PzKw VIE", False)])
def test_the_reply_says_that_an_optional_mg_is_not_fitted(t, name, said):
    assert ("optional MG" in imported(t, vehicle(name, at=K5))) == said
