"""What the bot lacks of buildings and fortifications is refused by name, or announced."""

import pytest


@pytest.fixture
def house(plain):
    plain("terrain K5 stone-building floors:1; place 4-6-7 K5 id:sq nation:german")
    return plain


@pytest.mark.parametrize(
    ("order", "rule"),
    [
        ("place at-ditch K4", "B27.56"),
        ('place "anti-tank ditch" K4', "B27.56"),
        ("place known-mines K4", "B28.45"),
        ("place dummy-minefield K4", "B28.47"),
        ("place daisy-chain K4", "B28.531"),
        ("place booby-traps K4", "B28.9"),
        ("place breach K5", "B23.711"),
        ("place 4-6-7 K5roof", "B23.8"),
        ("terrain K4 sewer", "B8"),
        ("move sq sewer", "B8"),
        ("move sq K4 flail", "B28.7"),
        ("sq climb onto the roof", "B23.8"),
        ("sq go into the cellar", "B23.41"),
        ("sq scale the building", "B23.424"),
        ("clear sq rubble", "B24.71"),
        ("place PzIVH K4 schuerzen", "D11.2"),
        ("mark sq gyro", "D11.1"),
    ],
)
def test_what_is_left_out_is_refused_by_name(house, order, rule):
    house("start phase:MPh")
    house.refuses(order, rule, saying="I do not handle")


def test_such_a_word_still_serves_as_an_id_and_in_the_glossary(house):
    house("place 4-6-7 K4 id:roof nation:german; start phase:MPh; move roof K3")
    assert "I do not handle" not in house.refuses("move roof A1").text
    assert "hole" in house("what is a breach").text


def test_b30_7_a_pillboxs_first_unit_in_view_is_announced(plain):
    plain("place pillbox K5 id:box factors:2+3+5 vca:K4/L4")
    assert "B30.7" not in plain("place 8-0 K5 nation:german inside:box concealed").rules
    assert "B30.7" in plain("place 4-6-7 K5 nation:german inside:box").rules
    assert "B30.7" not in plain("place 4-6-7 K5 nation:german inside:box").rules


@pytest.mark.parametrize(("effect", "told"), [("1,1,6,1,1", True), ("6,6", False)])
def test_b23_9221_a_kia_of_he_names_the_breach(house, effect, told):
    house("place fortified K5; place T-34/85 K4 id:t34 vca:K5/L4; start side:allied phase:PFPh")
    assert ("B23.9221" in house(f"fire t34 K5 ammo:he dice:2,3,{effect}").rules) == told
