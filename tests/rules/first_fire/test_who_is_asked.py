"""The game waits for the DEFENDER exactly when he has something to do."""

import random
from contextlib import suppress
from itertools import combinations, product

import pytest

from rules.core.refusal import Refused
from rules.engine.options import Scope
from rules.fire.commands.orders import Fire
from rules.first_fire.chances import defenders_chances
from rules.units.counters import Crewed, Infantry, Weapon
from tests.support.tables import Table

DEFENDERS = (
    "place 4-4-7 {hex} id:{id} nation:russian",
    "place 5-2-7 {hex} id:{id} nation:russian; place MMG {hex} holder:{id}",
    "place 4-4-7 {hex} id:{id} nation:russian; place HMG {hex} holder:{id}; place 8-0 {hex} nation:russian",
    "place 2-3-7 {hex} id:{id} nation:russian; place LMG {hex} holder:{id}",
    "place 2-3-7 {hex} id:{id} nation:russian; place ATR {hex} holder:{id}",
    "place 9-1 {hex} id:{id} nation:russian; place LMG {hex} holder:{id}",
    "place T-70 {hex} id:{id} vca:e",
    "place T-70 {hex} id:{id} vca:w; mark {id} ma-malfunctioned",
    'place "45mm PTP obr. 32" {hex} id:{id} vca:e',
)
MOVERS = ("4-6-7", "Panther", '"SPW 251/1"', "Blitz", "PzIVH")
WEAPONS = ("ma", "mg", "bmg", "cmg", "aamg", "ife", "pf")
ROUNDS = (None, "ap", "he", "apcr", "heat")


def every_order(game, target):
    """Every `fire` that could be typed, by brute force."""
    own = [each for each in game.counters.values() if each.side == "allied"]
    on_foot = [each for each in own if isinstance(each, Infantry | Weapon)]
    for size in range(1, len(on_foot) + 1):
        yield from (Fire(group, target) for group in combinations(on_foot, size))
    for firer in (each for each in own if isinstance(each, Crewed)):
        for weapon, ammo, area, immobilize in product(WEAPONS, ROUNDS, (False, True), (False, True)):
            yield Fire((firer,), target, (weapon,), ammo, area, immobilize=immobilize)


def chances(game, mover="mover"):
    for fire in every_order(game, game.find(mover)):
        with suppress(Refused):
            if not any((shot := fire.shot(game)).refusals()):
                yield 1 - shot.chances().get("none", 0)


def could_harm(game, ask):
    return any(chance and chance * 100 >= ask for chance in chances(game))


def test_the_game_waits_exactly_when_some_order_comes_up_to_his_figure(desk):
    waits = []
    for seed in range(60):
        rng, t = random.Random(seed), Table(desk)
        column, mover = rng.choice("EGJLNQUX"), rng.choice(MOVERS)
        t(f"new ground:plain dice:table date:7/1944; terrain {column}4 {rng.choice(['open', 'stone-building'])}")
        for id, hex in (("a", "C5"), ("b", rng.choice(["C5", "C6", "B8"]))):
            t(rng.choice(DEFENDERS).format(id=id, hex=hex))
        on_foot = mover == "4-6-7"
        t(f"place {mover} {column}5 id:mover {'' if on_foot else 'vca:w'}; start phase:MPh")
        ask = rng.choice([0, 5, 5, 20, 50])
        t(f"as allied; ask {ask}; as axis")
        t(f"move mover {column}4" if on_foot else "spend mover 1 dice:3,3")
        waits.append(t.game.waits_on_a_step)
        assert waits[-1] == could_harm(t.game, ask), seed
        t("as allied; pass all; as axis; next dice:3,3")
        if as_he_passes := t.game.phase == "MPh":
            t("as allied; pass all")
        assert (t.game.waiting_for == "allied") == could_harm(t.game, 0 if as_he_passes else ask), seed
    assert 10 < sum(waits) < 50


@pytest.mark.parametrize(("hex", "waits"), [("W5", True), ("X5", False)])
def test_a_mg_that_alone_has_the_range_is_offered(plain, hex, waits):
    plain("place 4-4-7 C5 id:a nation:russian; place MMG C5 id:m holder:a; place 8-1 C5 id:boss nation:russian")
    plain(f"place 4-6-7 {hex} id:g; start phase:MPh; as axis; move g {hex[0]}4")
    assert ("fire m,boss g" in plain.last.text) == waits


def test_a_watch_fires_with_those_of_its_group_that_have_the_range(bare):
    bare("new ground:plain; place 4-4-7 C5 id:a nation:russian; place MMG C5 id:m holder:a; place 4-6-7 N5 id:g")
    assert "m fires at g" in bare("start phase:MPh; as allied; watch a,m; as axis; move g M5").text


@pytest.mark.parametrize(("dropped", "phase"), [("give mg", "RPh"), ("look", "PFPh")])
def test_a4_44_the_rph_waits_for_a_defender_who_could_pick_a_weapon_up(plain, dropped, phase):
    plain(f"place 4-6-7 K8; place 4-4-7 K2 id:ivan nation:russian; place MMG K2 id:mg holder:ivan; {dropped}")
    assert plain("start; as axis; next").state["phase"] == phase


@pytest.mark.parametrize(
    ("group", "rule"),
    [("sq,hmg,mmg", "A7.35"), ("sq,far", "A7.5"), ("sq,psk", "A7.51"), ("loose", "A4.43"), ("sq,boss", "A7.53")],
)
def test_a_watch_by_a_group_that_could_never_fire_is_refused(plain, group, rule):
    plain("place 4-6-7 K2 id:sq; place HMG K2 id:hmg holder:sq; place MMG K2 id:mmg holder:sq; place 4-6-7 K6 id:far")
    plain("place PSK K2 id:psk holder:sq; place LMG K2 id:loose; place 8-1 K9 id:boss; start side:allied; as axis")
    assert any(each.startswith(rule) for each in plain.refuses(f"watch {group}").rules)
    plain("watch hmg,mmg; watch psk")


@pytest.mark.parametrize(("command", "firer"), [("mark gun malfunctioned", "men"), ("look", "gun")])
def test_a_crews_small_arms_count_and_are_offered_if_its_gun_is_not(plain, command, firer):
    plain('place "45mm PTP obr. 32" K5 id:gun vca:K6/L5; rename gun-crew men; place 4-6-7 K8 id:g')
    text = plain(f"{command}; start phase:MPh; as axis; move g K7").text
    assert (f"`fire {firer} g" in text, "`fire men" in text) == (True, firer == "men")
    assert f": {firer} could fire" in plain("next; as allied; pass").text


def test_an_atr_that_could_only_immobilize_counts(plain):
    plain("place 2-3-7 K5 id:men nation:russian; place ATR K5 id:atr holder:men; place PzIVH K8 id:pz vca:K7/L7")
    assert "`fire atr pz immobilize`" in plain("start phase:MPh; as axis; spend pz 1").text


def test_a_group_counts_without_an_atr_that_would_make_it_illegal(plain):
    plain("place 4-4-7 K5 id:a nation:russian; place 4-4-7 K5 id:b nation:russian; place ATR K5 holder:b")
    plain("place PzIVH K8 id:pz vca:K7/L7; expose pz; start phase:MPh; as axis; spend pz 1")
    best = max(defenders_chances(Scope(plain.game, frozenset({"allied"}), ())))
    assert best >= max(chances(plain.game, "pz"))
