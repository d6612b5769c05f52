"""Setting fortifications up, by hand and from a card."""

import pytest

from tests.support.cards import card, group, lay

FORTS = {
    "foxhole": "",
    "trench": "",
    "wire": "",
    "mines": "factors:6",
    "at-mines": "factors:2",
    "pillbox": "factors:1+3+5 vca:K4/L4",
    "fortified": "",
}
ALLOWED = {
    "woods": "foxhole trench wire mines at-mines pillbox",
    "stone-building": "mines at-mines fortified",
    "marsh": "",
    "crag": "wire",
    "stone-rubble": "",
}


@pytest.mark.parametrize("terrain", ALLOWED)
def test_each_fortification_has_its_own_ground(plain, terrain):
    plain(f"terrain K5 {terrain}")
    placed = []
    for type, words in FORTS.items():
        if plain.send(f"place {type} K5 id:it side:axis {words}").ok:
            placed.append(type)
            plain("remove it")
    assert placed == ALLOWED[terrain].split()


def test_a_fortification_needs_its_figures_and_goes_down_only_in_set_up(plain):
    for words in ("mines K5 factors:7", "pillbox K5 factors:1+3+5", "roadblock K5 across:K6", "foxhole K5 factors:4"):
        assert not plain.send(f"place {words} side:axis").ok
    plain("place foxhole K5 side:axis")
    plain.refuses("place trench K5 side:axis", saying="there already")
    plain("place 4-6-7 K5 nation:german; place 4-4-7 K9 nation:russian; start")
    plain.refuses("place foxhole K4 side:axis", saying="entrench")


def test_a_hidden_fortification_is_found_by_sight_and_mines_are_not(plain):
    plain("terrain K6 woods; terrain L6 woods; terrain J6 woods; place 4-6-7 K7 id:sq nation:german")
    plain("place wire K5 id:coil side:allied hidden; place mines K4 id:field side:allied factors:6")
    plain("place 4-4-7 A1 nation:russian; start phase:MPh")
    assert plain.game.called("coil")[0].hidden
    plain("move sq K6")
    assert not plain.game.called("coil")[0].hidden
    assert plain.game.called("field")[0].hidden


def test_a_card_deals_fortifications_for_put(bare):
    counters = "4-6-7, foxhole, pillbox factors:1+3+5, mines factors:8"
    guard = group("guard", "axis", counters, setup='"Q0-GG10"')
    raid = group("raid", "allied", "4-4-7", setup='"A0-H10"')
    lay(bare, card('turns = 3\nfirst = "allied"\notherwise = "axis"', guard, raid))
    names = {each.type: each.name for each in bare.game.counters.values() if each.side == "axis"}
    bare.refuses(f"put {names['pillbox']} R5", "B30.1")
    bare(f"put {names['pillbox']} R5 vca:w; put {names['squad']} R5 inside:{names['pillbox']}")
    assert bare[names["squad"]].inside == names["pillbox"]
    assert not bare.send(f"put {names['mines']} B5").ok
