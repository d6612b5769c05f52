"""The plain voice, the bare `why`, and the debrief."""

from fractions import Fraction

import pytest

from bot.views.plain.telling import in_plain_words
from rules.core.lines import Line
from rules.core.outcomes import CheckOutcome, Loss, Named, ShotOutcome
from rules.core.roll_kinds import RollKind
from rules.core.sides import BYSTANDER
from tests.support.tables import Table, entries

DUEL = "place Panther K9 id:pz vca:K8/L8; place T-34/85 K5 id:ivan vca:K6/L5; start phase:PFPh"
RIFLES = "place 4-6-7 K7 id:hans nation:german; place 4-4-7 K5 id:ivan nation:russian; start phase:PFPh"
NEW = "new ground:plain dice:table date:7/1944"
WIN = """title = "A duel"
turns = 3
date = "7/1944"
ground = "plain"
[[counters]]
type = "Panther"
hex = "K9"
id = "pz"
vca = "K8/L8"
[[counters]]
type = "T-34/85"
hex = "K5"
id = "ivan"
vca = "K6/L5"
[[goals]]
text = "The T-34 is dead."
winner = "axis"
when = ["not ivan alive"]
"""


@pytest.mark.parametrize(
    ("beginning", "voice"),
    [
        ("new crossroads", "plain"),
        ("new tutorial", "plain"),
        ("new ground:plain play:axis", "plain"),
        ("new crossroads play:both", "full"),
        ("new battery", "full"),
        ("new", "full"),
    ],
)
def test_the_voice_that_a_game_begins_with(bare, beginning, voice):
    assert bare(f"{beginning}; voice").answer == {"voice": voice}


def test_an_undo_leaves_the_voice_alone_and_a_bystander_cannot_change_it(plain):
    assert plain("place 4-6-7 K5; voice plain; undo; voice").answer == {"voice": "plain"}
    plain.user("7").refuses("voice full")


def test_a_shot_is_told_with_each_roll_and_its_number_and_a_loss_as_an_event(plain):
    shot, loss = plain(f"{DUEL}; voice plain; fire pz ivan dice:5,3,5,5,6,6").text.split("\n")[:2]
    assert shot == (
        "pz fires at ivan, 4 hexes off. It needs 9 or less to hit, and rolls 8: a hit on the hull. "
        "It needs 11 or less to kill, and rolls 10: a kill."
    )
    assert loss.startswith("The Allied T-34/85 ivan is knocked out in K5. The crew of ivan needs ")


@pytest.mark.parametrize(("dice", "ending"), [("5,4,6,6", "rolls 9: a hit on the hull."), ("5,5", "rolls 10: a miss.")])
def test_the_number_to_hit_is_the_boundary(plain, dice, ending):
    assert f"needs 9 or less to hit, and {ending}" in plain(f"{DUEL}; voice plain; fire pz ivan dice:{dice}").text


@pytest.mark.parametrize(("dice", "ending"), [("3,4,2,3", "7: the fire comes near."), ("3,5", "8: no harm done.")])
def test_the_number_to_do_harm_is_the_boundary(plain, dice, ending):
    assert (
        f"needs 7 or less to do harm, and rolls {ending}"
        in plain(f"{RIFLES}; voice plain; fire hans ivan dice:{dice}").text
    )


def test_the_log_the_rules_and_the_rolls_are_the_same_in_both_voices(desk):
    script = ["fire hans ivan dice:2,3,5,4", "next", "move hans K8", "log 3", "rule A7.3"]
    tables = [Table(desk), Table(desk)]
    for table, voice in zip(tables, ("plain", "full"), strict=True):
        table(f"{NEW}; voice {voice}; {RIFLES}; as all")
    plain, full = ([table.send(command) for command in script] for table in tables)
    assert [(each.ok, each.rules, each.rolls) for each in plain] == [(each.ok, each.rules, each.rolls) for each in full]
    assert [each.text for each in plain[-2:]] == [each.text for each in full[-2:]]
    assert "A7.3" in plain[0].rules
    assert ["A7.3" in each[0].text for each in (plain, full)] == [False, True]


def test_a_bare_why_gives_the_sums_of_the_last_result(plain):
    assert "Nothing has happened" in plain("why").text
    plain(f"{DUEL}; voice plain; fire pz ivan dice:5,5; next")
    assert "To Hit 10, with +1 BU [I]: DR 5+5 = 10, +1 makes 11. A miss. (C3.3" in plain("why").text


def test_a_line_or_an_outcome_that_has_no_plain_words_is_still_shown():
    unit = Named(1, "sq", "axis", "infantry", "squad")
    unknown = CheckOutcome(RollKind.AMBUSH, unit, (3,), 2, "some new result")
    lines = [Line("A new rule applies.", ("Z1",)), Line("Its own words.", ("Z2",), outcome=unknown)]
    assert in_plain_words(lines, None) == [Line("A new rule applies."), Line("Its own words.")]


def test_the_seal_comes_once_a_player_turn_and_covers_every_roll(bare):
    bare(f"new ground:plain date:7/1944; voice plain; {RIFLES}")
    assert "seal" not in bare("fire hans ivan").text
    for _ in range(9):
        if (reply := bare("next")).state["side"] == "allied":
            break
        assert "seal" not in reply.text
    assert "Wind Change" not in reply.text
    assert f"[rolls 1-{bare.record.tally.rolled} · seal {bare.record.seal[:32]}]" in reply.text
    assert "Wind Change" in bare("log").text


def test_go_tells_the_scene_from_the_new_place(plain):
    plain(f"{RIFLES}; next; look hans")
    assert "You are hans, a 4-6-7 squad, in the open in K8" in plain("go south").text
    assert "You are" not in plain("move hans K9").text


def test_a_shot_keeps_its_chances_its_rolls_and_its_result(plain):
    odds = plain(f"{DUEL}; aim pz ivan").answer["odds"]
    plain("fire pz ivan dice:5,3,5,5,6,6")
    shot, loss, survival = entries(plain)[-1].outcomes_for(BYSTANDER)
    assert (type(shot), shot.who[0].name, shot.target.name, shot.weapon, shot.result) == (
        ShotOutcome,
        "pz",
        "ivan",
        "AP",
        "eliminated",
    )
    assert [(each.kind, each.total, each.needs) for each in shot.rolls] == [
        (RollKind.TO_HIT, 8, 9),
        (RollKind.TO_KILL, 10, 11),
    ]
    assert dict(shot.chances) == pytest.approx(
        {result: float(Fraction(chance)) for result, chance in odds.items()}, abs=1e-4
    )
    assert (loss, survival.result) == (Loss(shot.target, "K5", "wrecked"), "lost")


def test_fire_at_a_hex_keeps_nothing_public_of_a_hidden_unit_that_it_spares(desk):
    told = []
    for hidden in ("place 4-4-7 K5 id:ivan nation:russian hidden", "place 4-4-7 A1 id:ivan nation:russian hidden"):
        table = Table(desk)
        table(f"{NEW}; voice plain; place 4-6-7 K7 id:hans nation:german; {hidden}; start phase:PFPh; as axis")
        told.append((table("fire hans K5 dice:5,6").text, entries(table)[-1].outcomes_for(BYSTANDER)))
    assert told[0] == told[1]


def test_an_ending_has_a_debrief_without_what_was_undone(bare, tmp_path):
    (path := tmp_path / "duel.toml").write_text(WIN)
    bare(f"new dice:table; import {path}; start phase:PFPh; fire pz ivan dice:5,5; undo")
    text = bare("fire pz ivan dice:5,3,5,5,6,6").text
    assert (
        "• Turn 1: pz knocked out ivan in K5. It had an 81% chance of any effect, and rolled 8 to hit and 10 to kill."
        in text
    )
    assert "Axis luck was about even: 1 of 1 shot had an effect, against 0.8 with average dice." in text
    assert "Debrief" not in bare("look").text


def test_a_truck_has_no_turret_to_be_hit_on(plain):
    plain("place Panther K9 id:pz vca:K8/L8; place ZIS-5 K5 id:zis; start phase:PFPh; voice plain")
    assert "rolls 5: a hit. " in plain("fire pz zis dice:2,3,6,6").text


def test_the_debrief_tells_what_was_salvaged(bare, tmp_path):
    (path := tmp_path / "duel.toml").write_text(WIN)
    bare(f"new dice:table; import {path}; place 4-6-7 A1 id:sq nation:german; place PzIVH A1 id:hulk wreck; start")
    text = bare("scrounge sq hulk dice:1; next; fire pz ivan dice:5,3,5,5,6,6").text
    assert "Axis salvage: a German LMG for sq." in text
