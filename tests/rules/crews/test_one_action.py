"""One kind of action in a RPh (A3.1), and how much a unit can repair (A9.72)."""

from itertools import permutations

import pytest

ACTIONS = {
    "repair": "repair lmg dice:3",
    "recover": "give loose sq dice:6",
    "transfer": "give mmg sq",
    "scrounge": "scrounge sq w dice:6",
}


@pytest.fixture
def yard(plain):
    """A squad with a jammed LMG, a friend with a MMG, a loose LMG and a wreck. It is still set-up."""
    plain("place T-34/85 K5 id:w wreck; place 4-6-7 K5 id:sq nation:german; place LMG K5 id:lmg holder:sq")
    plain("place 4-6-7 K5 id:mate nation:german; place MMG K5 id:mmg holder:mate; place LMG K5 id:loose nation:german")
    plain("mark lmg malfunctioned")
    return plain


@pytest.mark.parametrize(("first", "second"), list(permutations(ACTIONS, 2)))
def test_a3_1_one_kind_of_action_bars_every_other(yard, first, second):
    yard(f"start phase:RPh; {ACTIONS[first]}")
    yard.refuses(ACTIONS[second], "A3.1")


@pytest.mark.parametrize("action", ACTIONS.values())
def test_a3_1_ex_a_squad_that_rallies_does_nothing_else(yard, action):
    yard("mark sq broken; start phase:RPh; rally sq dice:1,2")
    yard.refuses(action, "A3.1")


def test_a3_1_the_next_rph_is_a_fresh_one(yard):
    yard(f"start phase:RPh; {ACTIONS['transfer']}; next to:RPh dice:3,4; {ACTIONS['repair']}")
    assert yard.last.answer["result"] == "none"


@pytest.mark.parametrize(("unit", "tries"), [("4-6-7", 2), ("2-4-7", 1)])
def test_a9_72_a_unit_repairs_as_many_weapons_as_it_could_fire(plain, unit, tries):
    plain(f"place {unit} K5 id:u nation:german")
    for id in "abc":
        plain(f"place LMG K5 id:{id} holder:u; mark {id} malfunctioned")
    plain("start phase:RPh")
    for id in "abc"[:tries]:
        plain(f"repair {id} dice:3")
    plain.refuses("repair c dice:3", "A9.72")


def test_a9_72_only_a_crew_repairs_a_gun(plain):
    plain('place "PaK 38" K5 id:gun vca:ne; mark gun ma-malfunctioned; place 4-6-7 K5 id:sq nation:german')
    plain("give gun sq; start phase:RPh")
    plain.refuses("repair gun dice:1", "A9.72", saying="Only a crew")


def test_a3_1_a_leader_either_rallies_or_repairs(plain):
    plain("place 4-6-7 K5 id:sq nation:german; place 9-1 K5 id:ldr nation:german; place LMG K5 id:lmg holder:ldr")
    plain("mark lmg malfunctioned; mark sq broken; start phase:RPh; rally sq dice:5,6")
    plain.refuses("repair lmg dice:3", "A3.1")
    plain("undo; repair lmg dice:3")
    plain.refuses("rally sq dice:1,2", saying="has had his action")
