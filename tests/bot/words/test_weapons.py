"""Plain words for grenades, mortars, flamethrowers and DC."""

import pytest

from rules.engine.language import parse

SCENE = (
    "new ground:plain date:7/1944; place 8-3-8 K2 id:hans nation:german; place FT K2 id:f1 holder:hans;"
    "place DC K2 id:d1 holder:hans; place 2-4-7 H2 id:otto nation:german; place MTR H2 id:m1 holder:otto;"
    "place 2-4-7 H3 id:eyes nation:german; place 4-4-7 K3 id:ivan nation:russian"
)


@pytest.mark.parametrize(
    ("start", "phrase", "meant"),
    [
        ("MPh", "throw smoke into L2", "smoke hans L2"),
        ("MPh", "pop smoke", "smoke hans"),
        ("MPh", "plant the satchel charge on ivan", "fire d1 ivan"),
        ("MPh; fire d1 K3; next to:AFPh", "detonate the explosives", "detonate d1"),
        ("PFPh", "throw the demolition charge at ivan", "fire d1 ivan"),
        ("PFPh", "torch ivan", "fire f1 ivan"),
        ("PFPh", "shoot ivan with the flamethrower", "fire f1 ivan"),
        ("PFPh", "fire the mortar at ivan", "fire m1 ivan"),
        ("PFPh", "fire the mortar at ivan spotted by eyes", "fire m1 ivan spotter:eyes"),
    ],
)
def test_a_phrase_becomes_its_command(bare, start, phrase, meant):
    bare(f"{SCENE}; start phase:{start}; look hans")
    assert bare(phrase).answer["understood"] == [str(parse(meant))]
