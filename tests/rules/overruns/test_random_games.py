"""Random games in which vehicles carry, escort, overrun and are taken over."""

import random

import pytest

from storage.readers.position import check_position
from tests.support.random_games import assert_is_sound_and_stored
from tests.support.random_play import dice
from tests.support.tables import Table

POSITION = """
    new ground:plain dice:table date:7/1944; terrain L4 woods; terrain K5 brush;
    place PzIVH K3 id:pz vca:K4/L3; place 4-6-7 K3 id:foot nation:german; place 2-4-7 K3 id:rider nation:german;
    load rider pz rider; place "SPW 251/1" L3 id:ht vca:K4/L4; place 4-6-7 L3 id:sq nation:german;
    place LMG L3 id:lmg holder:sq; place 9-1 L3 id:ldr nation:german; load sq,ldr ht;
    place "Opel 6700" J3 id:truck vca:K4/J4; place 4-4-7 K4 id:ivan nation:russian; mark ivan final-fire;
    place "57mm PTP obr. 43" L4 id:gun vca:L3/K4; place IS-2 J4 id:is vca:J3/K4;
    place T-34/85 K4 id:prize vca:K3/L3; mark prize abandoned; place 6-2-8 K5 id:smg nation:russian;
    mark smg concealed
"""
HEXES = ["K4", "K4", "L4", "J4", "K5", "L3", "K3", "J3", "K4,K5", "K4,L4"]
ORDERS = {
    "axis": [
        *(f"move {who} {{hex}} overrun" for who in ("pz", "pz,rider", "ht", "ht,sq,lmg,ldr", "truck", "pz,foot")),
        *(f"move {who} {{hex}}" for who in ("pz,foot", "ht", "truck", "foot", "sq")),
        *("fire ht,sq,lmg ivan", "fire rider ivan", "stop ht", "unload sq,ldr", "load foot pz rider"),
        "load sq prize crew",
    ],
    "allied": [
        *(f"{verb} {target}" for verb in ("fire gun", "fire is", "fire ivan", "cc ivan") for target in ("pz", "ht")),
        *("cc smg pz", "cc gun-crew ht", "load ivan prize crew", "move prize {hex} overrun", "move is {hex} overrun"),
    ],
}


def an_order(rng, side):
    return f"{rng.choice(ORDERS[side]).format(hex=rng.choice(HEXES))} {dice(rng)}"


@pytest.mark.parametrize("seats", ["one", "two"])
def test_the_game_can_always_go_on(desk, seats, long):
    overruns = 0
    for seed in range(25 if long else 2):
        rng, t = random.Random(seed), Table(desk)
        t(f"{POSITION}; start phase:MPh")
        for _ in range(25):
            side = t.game.waiting_for
            t(f"as {side if seats == 'two' else 'all'}")
            if t.game.interrupted:
                t(f"resume {dice(rng)}")
            elif rng.random() < (0.5 if t.game.decision else 0.9):
                t.send(an_order(rng, side))
            else:
                ways = t("hint").answer["commands"]
                onward = [each for each in ways if each in ("next", "pass", "resume")]
                t(f"{(onward or [each for each in ways if each.startswith('move')])[0]} {dice(rng)}")
            overruns += " overruns " in t.last.text
            assert not t.game.overrun or t.game.decision
            check_position(t.game)
        assert_is_sound_and_stored(t)
    assert overruns


def test_an_overrun_tells_nothing_of_what_stays_under_a_question_mark(desk):
    seen = []
    for strength in ("4-4-7", "6-2-8"):
        t = Table(desk)
        t("new ground:plain dice:table date:7/1944; terrain K4 brush; place PzIVH K3 id:pz vca:K4/L3; as allied")
        t(f"place {strength} K4 id:x nation:russian; mark x concealed; away; as axis; start phase:MPh")
        orders = ("cost pz K4 overrun", "odds move pz K4 overrun", "move pz K4 overrun dice:1,2,6,6,1,2,3", "look")
        seen.append([(t(order), t.reply.public) for order in orders])
    assert seen[0] == seen[1]
