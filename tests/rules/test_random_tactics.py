"""Random games in small positions, where each nation's traits and Infantry's tactics come up."""

import random

import pytest

from bot.service.reply import narrate
from tests.support.random_games import assert_is_sound_and_stored, give
from tests.support.random_play import dice, random_command
from tests.support.tables import Table, entries

LINE = "; ".join(
    f"place 4-4-7 {hex} id:{id} nation:russian"
    for id, hex in zip("abcdef", ("K8", "K8", "J7", "J7", "L7", "L7"), strict=True)
)
STREET = "hexside K4 K5 road; hexside K5 K6 road; terrain J5 stone-building; terrain L4 wooden-building"
# Each position has the orders that it is there for. The Axis side's secrets never come into play.
POSITIONS = {
    "wave": (
        f"""{LINE}; place 9-0 L7 id:com nation:russian; place 3-4-6 K3 id:it nation:italian; place MMG K3 holder:it;
        place 3-4-7 L3 nation:romanian; start side:allied phase:MPh""",
        ["move a,b,c,d,e,f,com K3 wave", "fire it a", "fire it e"],
    ),
    "street": (
        f"""{STREET}; place 4-5-7 J5 id:a nation:french; place 4-5-7 L4 id:b nation:polish; place 8-1 J5 id:ldr
        nation:french; place PzIVH K5 id:pz vca:K4/L4; place 6-4-8 K6 id:finn nation:finnish;
        start side:allied phase:APh""",
        ["move a,ldr K5", "move b K5", "cc a,ldr pz", "cc b pz stay", "cc a infiltrate:J4", "move a K5,L4 dash"],
    ),
    "guns": (
        """terrain K5 open level:1; place "PaK 38" K3 id:gun; place "SPW 251/1" K3 id:ht vca:K4/L3;
        place "2cm FlaK 38" L3 id:flak; place PzIVH K4 id:pz vca:K5/L4 leader:9-1; boresight flak L6;
        place "M3A1 37mm AT Gun" K8 id:us vca:K7/L7; place 4-4-7 L7 id:ivan nation:russian; start phase:PFPh""",
        [
            *("limber flak", "unlimber flak", "move flak L4", "move gun K4,K5", "hook gun ht", "unhook gun"),
            *("move ht J4", "move pz K5 hull-down:K6", "fire us K5 ammo:canister", "fire ivan gun-crew", "move us K7"),
        ],
    ),
    "house": (
        """terrain K5 stone-building floors:1; terrain K6 stone-building; terrain L5 shellhole; place 4-6-7 K5 id:a;
        place PSK K5 id:psk holder:a; place 4-6-7 K5 id:b; place 4-4-7 K5h1 id:ivan nation:russian; mark ivan broken;
        place T-70 K3 id:t vca:K4/L3; start phase:PFPh""",
        ["mop b", "fire psk t desperation", "move b L5 open", "move a L5,M5 open", "fire t b", "rout ivan open"],
    ),
    "halves": (
        """terrain K8 woods; place 6-4-8 K5 id:finn nation:finnish; place 9-1 K5 id:ldr nation:finnish;
        place 4-4-7 K5 id:it nation:italian; mark it broken; place 3-3-7 K2 nation:partisan;
        place 3-3-7 L2 nation:chinese; start""",
        ["deploy finn", "recombine finn,finn-2", "rout it with:ldr", "rout finn"],
    ),
}
SECRETS = ("place 6-4-8 EE1 nation:finnish hidden", "place 3-4-6 EE2 nation:italian hidden")


def lay(desk, position, secret=""):
    t = Table(desk)
    position = position.replace("\n", " ")
    t(f"new ground:plain dice:table date:7/1942; terrain EE1 woods; terrain EE2 woods; {secret}; {position}")
    return t


def an_order(t, rng, wanted):
    chance = rng.random()
    if chance < 0.35:
        return rng.choice(wanted)
    command = (
        rng.choice(t("hint").answer["commands"]) if chance < 0.85 else random_command(rng, t.last.state["counters"])
    )
    return "look" if command.startswith(("ruling", "undo")) else command


@pytest.mark.parametrize("name", POSITIONS)
def test_the_awaited_side_can_always_move_the_game_on(desk, name, long):
    position, wanted = POSITIONS[name]
    for seed in range(10 if long else 1):
        t, rng = lay(desk, position), random.Random(f"{name}{seed}")
        for _ in range(25 if long else 12):
            for side in (t.game.waiting_for, rng.choice(["axis", "allied"])):
                t(f"as {side}")
                give(t, an_order(t, rng, wanted), dice(rng))
            if t.game.interrupted:
                t("as all; undo")
            elif rng.random() < 0.5:
                hints = t(f"as {t.game.waiting_for}; hint").answer["commands"]
                t(f"{next(each for each in hints if each in ('next', 'pass', 'resume'))} {dice(rng)}")
        assert_is_sound_and_stored(t)
        assert entries(t)


@pytest.mark.parametrize("name", POSITIONS)
def test_games_that_differ_only_in_hidden_counters_look_alike(desk, name):
    position, wanted = POSITIONS[name]
    twins, rng = [lay(desk, position, secret) for secret in SECRETS], random.Random(name)
    for _ in range(15):
        side = twins[0].game.waiting_for
        for t in twins:
            t("as allied")
        order = f"{an_order(twins[0], rng, wanted) if side == 'allied' else 'pass'} {dice(rng)}"
        seen = [(t(f"as {side}") and t.send(order).ok, narrate(t.reply.public), t("as allied; look")) for t in twins]
        assert seen[0] == seen[1], order
