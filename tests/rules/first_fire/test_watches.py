"""Standing orders, and being away."""

import pytest


def shots(t, id="t"):
    return [(shot.phase, shot.at) for shot in t.game.find(id).activity.shots]


def test_a_watch_fires_for_a_side_that_is_away_in_its_hexes_only(sentry):
    sentry("watch t hexes:K6; away; as axis")
    assert sentry("move pz K8,K7").rolls == []
    assert "hit" not in sentry("move pz K6").answer
    assert shots(sentry) == [("MPh", "K6")]


@pytest.mark.parametrize(
    ("terms", "hex"),
    [("", "K9"), ("at:afv", "K9"), ("at:vehicles range:6", "K7"), ("at:infantry", None), ("need:12", None)],
)
def test_its_terms(sentry, terms, hex):
    sentry(f"watch t {terms}; away; as axis; move pz K8,K7")
    assert shots(sentry)[:1] == [("MPh", hex)] * bool(hex)


def test_need_is_the_dr_that_would_hit(sentry):
    sentry("as axis; move pz K8; as allied; pass")
    aim = sentry("aim t pz").answer
    highest = aim["to_hit"] - aim["drm"]
    for need, fired in ((highest + 1, []), (highest, [("MPh", "K8")])):
        sentry(f"as all; undo; as allied; watch t hexes:K8 need:{need}; pass")
        assert shots(sentry) == fired


def test_a_watch_never_takes_intensive_fire(sentry):
    sentry("as all; spend pz 1")
    sentry("as all; ruling fire t pz dice:4,6 reason:test; as axis; spend pz 1; as allied; why fire t pz intensive")
    assert sentry.last.answer["allowed"]
    assert sentry("watch t; away; as axis; move pz K8,K7; next to:AFPh").state["phase"] == "AFPh"
    assert len(shots(sentry)) == 1


@pytest.mark.parametrize(("away", "fired"), [("away", [("DFPh", "K9")]), ("look", [])])
def test_in_the_dfph_it_fires_only_for_a_side_that_is_away(sentry, away, fired):
    sentry(f"watch t; {away}; as axis; next to:AFPh")
    assert (shots(sentry), sentry.last.state["phase"]) == (fired, "AFPh" if fired else "DFPh")


def test_going_away_in_the_dfph_fires_the_watches_and_ends_it(sentry):
    sentry("watch t; as axis; next; as allied; away")
    assert (shots(sentry), sentry.last.state["phase"]) == ([("DFPh", "K9")], "AFPh")


def test_infantry_uses_subsequent_first_fire_but_never_final_protective_fire(bare):
    bare("new ground:plain; place 4-4-7 K5 id:r nation:russian; place 4-4-7 K7 id:s nation:russian")
    bare("place 4-6-7 L7 id:a; place 4-6-7 L5 id:b; start phase:MPh; mark r final-fire; mark s first-fire")
    bare("as allied; watch r; watch s range:1; away; as axis")
    assert bare("move b L4").rolls == []
    assert bare("move a L6").rolls
    assert bare.has("s", "final-fire")


def test_with_table_dice_it_makes_the_game_wait_despite_away_or_pass(battle):
    battle("as allied; watch t hexes:K7,K5; away; as axis; move pz K8,K7,K6,K5,K4")
    assert (battle["pz"].hex, battle.last.state["waiting"]) == ("K7", "allied")
    assert battle("as allied; pass all").state["counters"]["pz"]["hex"] == "K5"


@pytest.mark.parametrize(("terms", "fires"), [("range:6", False), ("hexes:K7", True)])
def test_on_an_own_board_only_named_hexes_are_known_to_be_in_sight(bare, terms, fires):
    bare('new date:7/1944; place "T-34 M41" K1 id:t vca:K2/L1; place PzKpfwIVH K9 id:pz vca:K8/L8; start phase:MPh')
    bare(f"as allied; watch t {terms}; away; as axis; move pz K8,K7")
    assert (bool(shots(bare)), bare.last.state["waiting"]) == (fires, "axis" if fires else "allied")


def test_a_watch_lasts_until_unwatch_or_its_unit_moves_or_is_lost(sentry):
    for ending in ("unwatch t", "put t K2", "eliminate t no-survivors"):
        assert "t watches for any enemy" in sentry("watch t; look").text
        sentry(ending)
        assert sentry.game.orders_of("allied").watches == {}
    sentry.refuses("unwatch pz", saying="Axis")


def test_a_watch_is_no_news_and_stands_in_the_way_of_no_undo(sentry):
    sentry("as axis; expose pz; as allied; watch t")
    assert sentry.reply.public == []
    sentry("as axis; undo")
    assert (sentry.has("pz", "ce"), len(sentry.game.orders_of("allied").watches)) == (False, 1)
    assert "watch" not in sentry("look").text + sentry("log").text


def test_what_cannot_watch(sentry):
    sentry("place ZIS-5 A1 id:zis; place 8-0 A1 id:man nation:russian")
    sentry.refuses("watch zis", saying="unarmed")
    sentry.refuses("watch man", "A7.53")
    sentry.refuses("watch t,man", "A7.51")
    sentry.refuses("watch t need:13")
    sentry.refuses("away off", saying="not away")
