"""The tactics of fire in plain words, on the panel, and in random games."""

import random

import pytest

from storage.readers.position import check_position
from tests.support.random_play import dice
from tests.support.tables import Table

FIELD = """
    terrain K2 woods; terrain J5 wooden-building; hexside K5 K6 wall; place 5-4-8 K2 id:hans nation:german;
    place MMG K2 id:spandau holder:hans; place 4-6-7 K8 id:karl nation:german; place LMG K8 id:lmg holder:karl;
    place 6-2-8 J4 id:ivan; place 4-4-7 K5 id:yuri nation:russian; place LMG K5 id:dp holder:yuri
"""


@pytest.mark.parametrize(
    ("script", "phrase", "command"),
    [
        ("start phase:PFPh", "declare opportunity fire for hans", "fire hans opportunity"),
        ("start phase:PFPh", "take apart spandau", "dismantle spandau"),
        ("start phase:PFPh", "spray K4 and K5 with spandau", "fire spandau K4 spray:K5"),
        ("start side:allied phase:MPh; move ivan K4", "snap shot at ivan with hans", "fire hans ivan snap"),
        (
            "start side:allied phase:MPh; move ivan K4",
            "lay a fire lane to K7 at ivan with spandau",
            "fire spandau ivan lane:K7",
        ),
    ],
)
def test_plain_words_reach_them(bare, script, phrase, command):
    bare(f"new ground:plain date:7/1944; {FIELD}; {script}")
    assert bare(phrase).answer["understood"] == [command]


@pytest.mark.parametrize(
    ("script", "option"),
    [("start phase:PFPh", "opportunity"), ("start side:allied phase:MPh; as allied; move ivan K4", "lane:K10")],
)
def test_the_panel_offers_them_among_the_other_shots(plain, script, option):
    plain(f"{FIELD}; {script}; as axis")
    plain("panel hans show:shots")
    assert any(option in choice.command for choice in plain.reply.screen.choices)


def order(rng, game):
    hexes, units = ["K3", "K4", "K5", "K6", "K7", "J4", "J5", "L4", "L5"], ["hans", "karl", "ivan", "yuri"]
    mover = next((each.name for each in game.movers), rng.choice(units))
    group = rng.choice([*units, "hans,spandau", "spandau", "karl,lmg", "yuri,dp"])
    hex, weapon = rng.choice(hexes), rng.choice(["spandau", "lmg", "dp"])
    return rng.choice(
        [
            *[f"move {rng.choice(units)} {hex}"] * 3,
            *(f"fire {group} {mover} {option}" for option in ("", "snap", f"spray:{hex}", "lane:K9", "lane:K1")),
            f"fire {group} opportunity",
            f"{rng.choice(['dismantle', 'assemble'])} {weapon}",
            "next",
        ]
    )


@pytest.mark.parametrize("seed", range(3))
def test_random_games_go_on_and_look_alike_whatever_is_hidden(desk, seed):
    rng, twins = random.Random(seed), [Table(desk), Table(desk)]
    for t, hex in zip(twins, ("A1", "A9"), strict=True):
        t(f"new ground:plain dice:table date:7/1944; {FIELD}; place 6-2-8 {hex} id:lurker hidden")
        t("start side:allied phase:MPh; move ivan K4; fire spandau ivan lane:K7 drm:9 dice:4,5")
    for _ in range(50):
        command = f"{order(rng, twins[0].game)} {dice(rng)}"
        assert len({t.send(command).text for t in twins}) == 1, command
    t = twins[0]
    check_position(t.game)
    assert t.desk.store.load(t.record.id) == t.record
    t(f"next to:RPh {dice(rng)}")
