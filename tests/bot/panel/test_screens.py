"""What the panel says and offers, through the terminal's path."""

import json
import random

import pytest

from bot.panel import screens
from bot.panel.labels import label_of
from rules.core.sides import enemy_of
from rules.engine.command import COMMANDS
from rules.scenario.lessons import current_lesson
from storage import shipped
from tests.support.cards import card, group, lay
from tests.support.tables import Table, choice, choices, tap

FIELD = "new ground:plain date:7/1944"
TANKS = f"{FIELD}; place PzKpfwIVH K9 id:pz vca:K8/L8; place T-34/85 K1 id:t vca:K2/L1"
SQUADS = f"{FIELD}; place 4-6-7 K9 id:sq nation:german; place 4-4-7 K3 id:ivan nation:russian"


def test_the_first_screen_gives_each_scenarios_length_and_difficulty(bare):
    bare("panel")
    offered = {each.command.removeprefix("new scenario:"): each for each in choices(bare) if each.role == "item"}
    assert set(offered) == {*shipped.scenario_names(), "skirmish", "company"}
    assert str(offered["crossroads"]) == "The Crossroads: Four tanks a side. About 20 minutes; easy."
    for listing in (each for each in shipped.listings() if each.name in shipped.scenario_names()):
        game = Table(bare.desk)
        game(f"new {listing.name}")
        assert listing.title == (game.game.campaign or game.game.scenario).title
        assert listing.second_side == (enemy_of(game.game.first) if game.game.scenario.two_sided else "")


def test_no_tap_or_button_throws_a_whole_turn_away(bare):
    bare("new crossroads")
    assert "next to:RPh" not in [*bare.reply.buttons, *(each.command for each in choices(bare))]
    tap(bare, "Skip my turn")
    assert "boris, grom, ivan and misha could still move" in choice(bare, "End my turn").note
    assert bare.game.clock == "Turn 1, Allied RPh"


def test_a_move_takes_two_taps_and_ends_the_phases_before_it(bare):
    bare("new crossroads")
    tap(bare, "boris")
    places = [each for each in choices(bare) if "Go to" in each.label]
    assert [each.label[0] for each in places] == ["1", "2", "3", "4"]
    assert any(each.note.endswith("?E6 can see it") for each in places)
    tap(bare, "1. ")
    assert (bare.game.phase, bare["boris"].hex) == ("MPh", places[0].label.split()[-1])


def test_the_destinations_are_numbered_on_the_map(bare, monkeypatch):
    drawn = {}
    monkeypatch.setattr("bot.views.map.picture.draw_map", lambda *_, numbered, **__: drawn.update(numbered))
    bare("new crossroads; panel boris")
    bare.reply.screen.picture()
    assert [f"{number}. Go to {hex}" for hex, number in drawn.items()] == [each.label for each in choices(bare)[:4]]


def test_a_shot_takes_two_taps_and_shows_its_odds(bare):
    bare(f"{TANKS}; start; as axis; panel")
    tap(bare, "pz")
    assert "% to kill" in choice(bare, "Fire at t").note
    assert "If it fires now, it cannot move" in bare.last.text
    assert "To Hit" in [roll["for"] for roll in tap(bare, "Fire at t").rolls]


def test_a_move_says_first_that_it_gives_up_prep_fire(bare):
    bare(f"{TANKS}; start; as axis; panel pz")
    assert choice(bare, "1. ").note.endswith("skips opening fire")
    assert "pz could still fire" in bare.last.text
    bare("next to:MPh; panel pz")
    assert "skips" not in choice(bare, "1. ").note


def test_ending_the_turn_takes_one_tap_and_says_what_is_left(bare):
    bare("new crossroads")
    tap(bare, "boris", "Push t34")
    assert choice(bare, "End my turn").note == "grom, ivan and misha could still move"
    tap(bare, "End my turn")
    assert bare.game.clock != "Turn 1, Allied MPh"


def test_going_on_skips_the_phases_with_nothing_to_do(bare):
    bare(f"{FIELD}; place 4-6-7 A9 id:sq nation:german; place 4-4-7 GG3 nation:russian; start phase:MPh; as axis")
    tap(bare, "On to advancing")
    assert bare.game.phase == "APh"
    assert choice(bare, "On to") is None


@pytest.mark.parametrize(("link", "flag"), [("Double Time", "double"), ("Assault Movement", "assault")])
def test_the_other_ways_to_move_are_a_tap_further(bare, link, flag):
    bare(f"{SQUADS}; start phase:MPh; as axis; away side:axis; panel sq")
    tap(bare, link)
    first = choices(bare)[0]
    assert first.command.endswith(flag)
    assert bare(first.command).ok


def test_smoke_is_a_tap_further(bare):
    bare(f"{FIELD}; place StuGIIIG K9 id:stug vca:K8/L8; place T-34/85 K3 id:t vca:K4/L3; start phase:PFPh; panel stug")
    tap(bare, "Fire smoke")
    assert choice(bare, "Smoke on K3").command == "fire stug K3 ammo:smoke"


def test_a_units_other_orders_come_from_the_actions_ideas(bare):
    bare(f"{SQUADS}; place Panther K9 id:pz wreck; start; as axis; panel sq")
    assert choice(bare, "Search pz").command == "scrounge sq pz"
    assert "sq could still search a wreck" in bare.last.text


def test_a_verb_with_no_wording_still_gets_a_label():
    assert label_of("abandon pz") == "Abandon pz"


def test_the_defender_fires_with_one_tap_while_the_attacker_plots(bare):
    bare(f"{SQUADS}; place 4-6-7 M9 id:two nation:german; start phase:MPh; as axis; move sq K8; panel")
    assert "You need not wait" in bare.last.text
    tap(bare, "two", "1. ")
    assert "Your secret plot: move two to" in bare("panel").text
    tap(bare, "Take back")
    assert not bare.game.plot.orders
    assert "sq (4-6-7 squad) is in K8" in bare("as allied; panel").text.replace("German ", "")
    assert choice(bare, "Hold fire").command == "pass"
    assert tap(bare, "Fire at sq").rolls


def test_the_rarer_choices_are_offered_only_if_they_would_be_taken(bare):
    bare("new crossroads; panel show:more")
    assert (choice(bare, "Take back"), choice(bare, "Play for me").command) == (None, "auto")
    bare("next; panel show:more")
    assert tap(bare, "Take back").state["phase"] == "RPh"


def test_the_defender_can_be_done_with_a_rph_before_it_comes_to_him(bare):
    bare(f"{TANKS}; mark t ma-malfunctioned; start; as allied; panel")
    assert "can repair" in choice(bare, "t").note
    tap(bare, "Done with this phase")
    assert bare("as axis; next").state["phase"] == "PFPh"


def test_the_tutorial_can_be_finished_by_taps(bare):
    bare("new tutorial; panel")
    for _ in range(80):
        if not (lesson := current_lesson(bare.game)):
            break
        offered = [each.command for each in bare("panel") and choices(bare)]
        bare(lesson.command if lesson.command in offered else offered[0])
    assert "You have won" in bare("panel").text


def test_an_enemys_unit_has_no_screen(bare):
    bare("new crossroads")
    bare.refuses("panel ?F7", saying="does not take your orders")


def test_a_long_list_comes_in_parts(bare, monkeypatch):
    monkeypatch.setattr(screens, "MOST_ITEMS", 3)
    bare("new crossroads; panel")
    assert choice(bare, "misha") is None
    tap(bare, "Part 2 of 2", "misha")


def test_json_gives_the_choices_after_each_reply(bare, capsys):
    bare.terminal.run_script(["new crossroads", "panel grom", "nonsense"], as_json=True)
    top, unit, refusal = (json.loads(line)["choices"] for line in capsys.readouterr().out.splitlines())
    assert {"label": "grom: T-34/85 in Q8; can move", "command": "panel grom"} in top
    assert unit[0]["command"].startswith("do next to:MPh; move grom ")
    assert refusal[-len(top) :] == top


def test_a_question_back_outlasts_the_showing_of_its_choices(bare):
    bare(f"{TANKS}; place T-70 M1 id:boris vca:M2/L1; start phase:PFPh; as axis")
    bare.refuses("attack the tank", saying="Which do you mean")
    assert {each.label for each in choices(bare)[:2]} == {"Fire at t with pz", "Fire at boris with pz"}
    assert bare("the T-70").answer["understood"] == ["fire pz boris"]


def test_a_typed_command_does_not_pay_for_the_panel(bare, monkeypatch):
    monkeypatch.setattr("bot.commands.panel.screen_for", None)
    assert bare("new crossroads; next; look; hint").ok


def _tap_at_random(t, rng):
    t("panel")
    while True:
        offered = [each for each in choices(t) if each.command not in ("panel show:more", "undo", "end")]
        assert all(each.label.split()[0] not in COMMANDS and ":" not in each.label[-1] for each in offered)
        command = rng.choice(offered).command
        reply = t.send(command)
        assert reply.ok, f"{command}: {reply.text}"
        # A wind change or a rally on the way can rule an order out, but not in these few turns.
        assert "stopped" not in reply.answer, f"{command}: {reply.text}"
        if not command.startswith("panel") or command == "panel":
            return


@pytest.mark.parametrize("name", shipped.scenario_names())
def test_every_choice_is_accepted(bare, name, long):
    rng = random.Random(name)
    bare(f"new {name}")
    for _ in range(400 if long else 25):
        if not bare.game.winner:
            _tap_at_random(bare, rng)


@pytest.mark.parametrize("unit", ["late-afv1", "late1"])
@pytest.mark.parametrize("phase", ["RPh", "MPh"])
def test_a_reinforcement_is_brought_on_by_a_tap(bare, unit, phase):
    late = group("late", "axis", "PzKpfw IVH, 4-6-7", turn=1, enter='"A3-A5"')
    lay(bare, card(late, group("ivan", "allied", "4-4-7", setup='"Q5"')))
    bare(f"put ivan1 Q5; start{'; next to:MPh' * (phase == 'MPh')}; panel {unit}")
    bare(next(each.command for each in choices(bare) if "Go to" in each.label))
    assert bare("look").state["counters"][unit]["hex"] in ("A3", "A4", "A5")


@pytest.mark.parametrize("name", ["crossroads", "salvage"])
def test_every_choice_is_accepted_between_two_players(bare, name, long):
    rng = random.Random(name)
    bare(f"new {name} play:both; start")
    for _ in range(400 if long else 40):
        if not bare.game.winner:
            bare(f"as {rng.choice([bare.game.side, bare.game.waiting_for])}")
            _tap_at_random(bare, rng)


def test_battles_that_differ_only_in_hidden_counters_have_the_same_panel(desk):
    twins = [Table(desk), Table(desk)]
    for t, hidden in zip(twins, ("SU-152 K7 id:lurk vca:K8/L7", "4-4-7 A1 id:other nation:russian"), strict=True):
        t(f"{TANKS}; terrain K7 brush; place 4-6-7 J8 id:sq nation:german")
        t(f"as allied; place {hidden} hidden; as axis; start phase:PFPh")

    def seen(t, command):
        t.send(command)
        return t.last.text, choices(t), t.reply.screen and t.reply.screen.picture and t.reply.screen.picture()

    for command in ("panel", "panel pz", "panel pz show:hexes", "panel sq", "panel sq show:double", "panel lurk"):
        assert seen(twins[0], command) == seen(twins[1], command), command


def test_a_vehicle_reverses_turns_and_opens_up_by_taps(bare):
    bare(f"{TANKS}; put t A1; start phase:MPh; panel pz")
    tap(bare, "Turn, or hatches", "Open the hatches")
    bare("panel pz")
    tap(bare, "Reverse")
    bare(next(each for each in choices(bare) if each.label.endswith("Back into K10")).command)
    assert (bare["pz"].hex, bare.game.find("pz").gear, bare.has("pz", "ce")) == ("K10", "reverse", True)
    bare("panel pz")
    tap(bare, "Turn, or hatches", "Face northwest")
    assert "facing northwest" in bare("look pz").text


def test_a_vehicle_bypasses_by_taps(bare):
    bare(f"{TANKS}; terrain K8 woods; start phase:MPh; panel pz")
    tap(bare, "Bypass")
    assert [each.label for each in choices(bare) if each.role == "item"] == ["Go round K8 by L8", "Go round K8 by J8"]
    tap(bare, "Go round K8 by L8")
    assert (bare["pz"].hex, bare.game.find("pz").bypass) == ("K8", "L8")


def test_a_watch_is_set_and_ended_by_taps(bare):
    bare(f"{SQUADS}; place LMG K9 id:mg holder:sq; place 8-0 K9 nation:german; start side:allied; as axis; panel")
    tap(bare, "More", "Keep watch")
    assert [each.label for each in choices(bare) if each.role == "item"] == ["sq: keep watch"]
    tap(bare, "sq: keep watch")
    assert [len(watch.firers) for watch in bare.game.orders_of("axis").watches.values()] == [2]
    tap(bare, "sq: stand down", "Let my units fire by themselves")
    assert (bare.game.orders_of("axis").watches, bare.game.away) == ({}, {"axis"})
