import pytest


@pytest.mark.parametrize(
    "burn",
    ["eliminate v burn dice:6,6", "tokill v 9 dice:1,2,6,6", "ift v 8 dice:1,2,6,6", "cc foe v dice:1,3,6,6"],
)
@pytest.mark.parametrize("type", ["ZIS-5", "GAZ-67B", "M3 ht"])
def test_e10_5_any_burn_sets_it_off(battery, type, burn):
    t = battery
    t(f'place "{type}" A5 id:v; supply v su ssr; place squad A5 id:foe nation:german; start phase:CCPh')
    burn = f'ruling {burn} reason:"an unarmored facing"' if type == "M3 ht" and burn.startswith("ift") else burn
    assert t(burn).answer["blast"] == {"foe": "1MC"}
    assert "v" not in t
    assert t("cover A7 A3").answer["hindrance"] == 0


def test_e10_5_the_blast(battery):
    t = battery
    t("terrain K7 stone-building; place squad K7 id:inside; place squad L6 id:behind; place Tiger L6 id:w wreck")
    t("place squad K6 id:here; place squad K8 id:far; place Blitz J5 id:opel; place hs J5 id:aboard nation:german")
    t("load aboard opel; place Tiger L5 id:shut; terrain J6 woods; place Blitz J6 id:sheltered; start")
    reply = t("eliminate truck burn dice:4,4,6,6")
    assert reply.answer["blast"] == {"su": "NMC", "inside": "PTC", "behind": "1MC", "here": "4MC"}
    assert reply.answer["hexes"]["J6"] == "1MC"
    assert (t["opel"].kind, "aboard" in t, t["shut"].markers, t["w"].markers) == ("wreck", False, [], [])
    assert "Immobilized" in reply.text  # the truck in the woods: 8, and +1


@pytest.mark.parametrize(
    ("type", "dice", "markers", "crew"),
    [
        ("SU-152", "2,3", ["burning"], None),
        ("SU-152", "5,6", ["shocked"], None),
        ("SU-152", "6,5", ["ce", "immobilized"], "1MC"),
        ("SU-152", "6,6", ["ce"], "NMC"),
        ("Wespe", "6,6,6,6", [], None),  # an unarmored rear, so no dud
    ],
)
def test_e10_5_an_afv_in_the_hex(battery, type, dice, markers, crew):
    reply = battery(f"remove su; place {type} K6 id:afv; expose afv; start; eliminate truck burn dice:{dice}")
    assert (battery["afv"].markers, reply.answer["blast"].get("afv")) == (markers, crew)


def test_e10_5_a_chain_of_explosions(battery):
    t = battery
    t("dump K7 su id:pile; place squad K7 id:both; place squad K8 id:beyond; start")
    reply = t("eliminate truck burn dice:1,3,5,5")
    assert [roll["for"] for roll in reply.rolls] == ["explosion", "explosion"]
    assert reply.answer["blast"] == {"su": "2MC", "both": "K/3", "beyond": "NMC"}
    assert "pile" not in t


def test_e10_4_killed_without_burning_it_only_loses_its_load(battery):
    reply = battery("start; eliminate truck")
    assert (battery["truck"].kind, battery["truck"].markers, reply.rolls) == ("wreck", [], [])
    assert battery("eliminate truck burn").rolls == []


def test_e10_5_a_crew_shocked_by_one_blast_is_shut_in_for_the_next(t):
    t("place ISU-152 K5 id:su; expose su; place ZIS-5 K5 id:a; place ZIS-5 K5 id:b; supply a su; supply b su")
    assert t("start; eliminate a burn dice:2,4,4,5").answer["blast"] == {}
