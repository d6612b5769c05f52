"""`aim`, `odds` and `fire` must tell one story."""

import random
from fractions import Fraction

import pytest
from hypothesis import settings

from rules.core.dice import Throw, chances_of
from rules.core.roll_kinds import RollKind
from rules.core.sides import ALL_SEATS
from rules.engine.language import parse
from rules.engine.options import Scope
from rules.engine.play import Play
from tests.support.tables import Table

HEXES = ["K2", "K3", "L3", "J4", "K5", "L5", "K6", "M7", "K9", "Y5"]
FACINGS = ["ne", "e", "se", "sw", "w", "nw"]
AXIS = ["PzKpfwIVH", '"PSW 222"', '"SPW 251/1"', '"SPW 251/2"', '"sIG IB"', '"PaK 38"', '"FlaK 38"', "4-6-8"]
ALLIED = ["T-34/85", "M4", "A9", '"M12 GMC"', "ZIS-5", '"45mm PTP obr. 32"', "6-2-8", "6-2-8", '"M3 ht"']
OPTIONS = ["", "", "", "area", "ammo:he", "ammo:apcr", "weapon:mg", "weapon:cmg", "weapon:ife", "immobilize", "drm:4"]
GROUND = ["terrain K5 woods", "terrain K6 wooden-building", "hexside K9 K8 wall", "terrain K3 brush", "expose b0"]


def every_fire(t, command):
    """The chance of each effect, from really firing with every face of the dice that come before any check."""
    game, call = t.game, parse(command)
    fire = call.command.read(call.words, Scope(game, ALL_SEATS))
    deciding = ("Bog Check", "PF", "To Hit", "Improbable Hit", "Critical Hit", "To Kill", "IFT", "Unlikely Kill")

    def effect(dice):
        past_the_effect = False

        def source(purpose, number, audience):
            nonlocal past_the_effect
            decides = purpose in deciding or (purpose == "Random Selection" and not past_the_effect)
            past_the_effect |= purpose == "IFT"
            return Throw(dice(RollKind(purpose), number).faces if decides else (3,) * number)

        fire.resolve(play := Play(game, source, ALL_SEATS, ()))
        return play.answer["effect"]

    return {result: str(chance) for result, chance in chances_of(effect).items()}


def random_shot(desk, rng):
    """A table, and the words of a shot that is allowed on it."""
    while True:
        t = Table(desk)
        t(f"new {rng.choice(['ground:plain', ''])} dice:table date:7/1944")
        for prefix, types in (("a", AXIS), ("b", ALLIED)):
            for number in range(3):
                type = rng.choice(types)
                facing = "" if type[1] == "-" and type[0].isdigit() else f"vca:{rng.choice(FACINGS)}"
                t(f"place {type} {rng.choice(HEXES)} id:{prefix}{number} {facing}")
        for command in rng.sample(GROUND, 2):
            t.send(command)
        t(rng.choice(["start phase:PFPh", "start phase:AFPh", "start side:allied phase:DFPh", "start phase:MPh"]))
        for _ in range(20):
            firer = f"a{rng.randrange(3)}"
            options = rng.choice(["weapon:pf", ""]) if t[firer].kind == "infantry" else rng.choice(OPTIONS)
            if t.send(f"aim {(words := f'{firer} b{rng.randrange(3)} {options}')}").ok:
                return t, words


@pytest.mark.parametrize("seed", range(settings().max_examples // 2))
def test_aim_odds_and_fire_agree(desk, seed):
    t, words = random_shot(desk, rng := random.Random(seed))
    aim, odds = t(f"aim {words}").answer, t(f"odds fire {words}").answer["odds"]
    assert aim["odds"] == odds
    assert sum(map(Fraction, odds.values())) == 1
    fired = t(f"fire {words} dice:{','.join(rng.choices('1123456', k=60))}")
    assert fired.answer["effect"] in odds
    to_hit = next((roll["faces"] for roll in fired.rolls if roll["for"] == "To Hit"), None)
    if to_hit and fired.answer["fired"]:
        final = sum(to_hit) + aim["drm"] + (min(to_hit) if "C5.35" in fired.rules else 0)
        assert f"To Hit {aim['to_hit']}" in fired.text
        assert final == sum(to_hit) or f"makes {final}." in fired.text
    if "kill" in aim and aim["range"] and fired.answer["hit"] != "miss" and not fired.answer["critical"]:
        assert f" {aim['kill' if fired.answer['hit'] == 'hull' else 'kill_turret']} (" in fired.text


@pytest.mark.parametrize("seed", range(settings().max_examples // 25))
def test_the_odds_of_a_random_shot_are_those_of_firing_it_every_way(desk, seed):
    t, words = random_shot(desk, random.Random(seed))
    assert t(f"odds fire {words}").answer["odds"] == every_fire(t, f"fire {words}")


@pytest.mark.parametrize(
    ("script", "shot"),
    [
        ('place "PaK 38" K2 id:a vca:se; place M4 K9 id:b vca:ne; hexside K9 K8 wall', "a b ammo:apcr drm:5"),
        ("place Tiger K2 id:a vca:se; place 6-2-8 K3 id:b; place 6-2-8 K3 id:c", "a b drm:4"),
        ("place 4-6-8 K2 id:a; place M4 K2 id:b vca:se", "a b weapon:pf drm:7"),
        ("place StuGIIIG K2 id:a vca:e; terrain K2 woods; place ZIS-5 K5 id:b; expose a", "a b weapon:aamg"),
    ],
)
def test_the_odds_of_awkward_shots(plain, script, shot):
    plain(f"{script}; start phase:PFPh")
    assert plain(f"odds fire {shot}").answer["odds"] == every_fire(plain, f"fire {shot}")
