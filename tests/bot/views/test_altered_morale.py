"""What the plain voice says of a unit whose morale is not the printed one."""

import pytest


@pytest.mark.parametrize(
    ("strength", "marker", "words"),
    [
        ("4-6-7", "berserk", "and morale 10. The berserk charge"),
        ("4-6-8", "fanatic", "and morale 9."),
        ("4-3-6", "broken", "and morale 5."),
        ("9-2", "wounded", "His morale is 8, and he helps the rolls of those with him by 1."),
        ("9-2", "berserk", "His morale is 10, and he changes no rolls."),
    ],
)
def test_examine_gives_the_morale_that_a_unit_has_now(plain, strength, marker, words):
    plain(f"place {strength} K5 id:x nation:german; mark x {marker}; voice plain")
    assert words in plain("examine x").text
