"""Questions back, hidden counters, and the ways in which plain words reach the desk."""

import time
from typing import Annotated

import pytest

from rules.engine.command import COMMANDS, Action
from rules.engine.options import Flag, HexName, Piece
from rules.engine.scenario import Lesson, ScriptedOrder
from rules.units.counters import Infantry, Vehicle
from seeds import document
from tests.support.scenes import FIELD
from tests.support.tables import Table


@pytest.fixture
def field(bare):
    bare(FIELD.replace("\n", " "))
    return bare


@pytest.fixture
def two_tanks(field):
    field("place T-70 M1 id:boris vca:M2/N1; start phase:PFPh; look anton")
    field.refuses("attack the tank", saying="Which do you mean")
    return field


@pytest.mark.parametrize("answer", ["boris", "Boris!", "the T-70", "2", "the second one", "the one in M1", "M1"])
def test_a_question_back_takes_its_answer(two_tanks, answer):
    assert two_tanks(answer).answer["understood"] == ["fire anton boris"]


def test_a_question_outlasts_nonsense_a_vague_answer_and_a_new_terminal(two_tanks):
    two_tanks.refuses("xyzzy", saying="You could try")
    two_tanks.refuses("yes", saying="Which do you mean")
    again = Table(two_tanks.desk)
    again.terminal.visitor = two_tanks.terminal.visitor
    assert again("do ivan").answer["understood"] == ["fire anton ivan"]


@pytest.mark.parametrize("between", ["no", "inventory", "where am I"])
def test_a_question_lapses_with_the_next_command(two_tanks, between):
    two_tanks(between)
    assert two_tanks.send("boris").rolls == []


def test_it_is_what_was_last_spoken_of(two_tanks):
    assert two_tanks("examine boris; shoot it").answer["understood"] == ["fire anton boris"]


@pytest.mark.parametrize("phrase", ["attack the tank", "shoot ghost", "go to the T-70", "where is the enemy", "score"])
def test_a_hidden_counter_changes_no_reply(desk, phrase):
    replies = []
    for ghost in ("; place T-70 M1 id:ghost vca:M2/N1 hidden", "; place 4-4-7 Z9 id:other nation:russian hidden"):
        table = Table(desk)
        table(FIELD.replace("\n", " ") + f"; terrain M1 orchard{ghost}; start phase:PFPh; as axis; look anton")
        reply = table.send(phrase)
        replies.append((reply.ok, reply.answer.get("understood") or reply.text.replace("other", "ghost")))
    assert replies[0] == replies[1]


def test_a_doubtful_spelling_gives_no_order_unasked(field):
    field("start phase:PFPh; look anton")
    field.refuses("shout at ivan", saying="Do you mean")
    assert field("yes").rolls


@pytest.mark.parametrize("move", ["n", "go north", "move hans F4"])
@pytest.mark.parametrize(("phase", "ends"), [("RPh", "Rally Phase and the Prep Fire"), ("PFPh", "end the Prep Fire")])
def test_an_early_move_is_offered_with_the_phases_that_it_ends(field, move, phase, ends):
    field(f"start phase:{phase}; look hans")
    field.refuses(move, saying=ends)
    assert field.reply.buttons == ["do next to:MPh; move hans F4"]
    field("yes")
    assert (field.last.state["phase"], field["hans"].hex) == ("MPh", "F4")


def test_the_defender_is_offered_no_early_move(field):
    field("start; look ivan")
    assert "choose" not in field.refuses("go south").answer


def test_with_no_subject_a_move_asks_whose_it_is(field):
    field("start phase:MPh; as axis")
    field.refuses("n", saying="Which do you mean")
    assert field("the squad").answer["understood"] == ["move hans F4"]


def test_no_unit_moves_in_the_place_of_a_lost_one(field):
    field("start phase:MPh; as axis; look anton; eliminate anton burn")
    field.refuses("n", saying="Do you mean")


def test_again_repeats_a_direction(field):
    field("start phase:MPh; look hans; s; again")
    assert field["hans"].hex == "F7"


def test_a_refusal_stops_the_sentence_and_the_do(field):
    field("start phase:MPh; look hans")
    field.send("do go south then go to the river then go south; go south")
    assert field["hans"].hex == "F6"


def test_what_cannot_be_read_gets_orders_that_work(field):
    field("start phase:MPh; look hans")
    field.refuses("dance wildly", saying="I don't know the word “dance”")
    offered = field.reply.buttons
    assert len(offered) == 3 and all(field(f"why {each}").answer["allowed"] for each in offered)


@pytest.fixture
def hitch():
    class Hitch(Action, verb="hitch"):
        """Hitch a lift."""

        unit: Annotated[Infantry, Piece("Who", own=True)]
        vehicle: Annotated[Vehicle, Piece("With what")]
        hex: Annotated[str | None, HexName("Where to")] = None
        gently: Annotated[bool, Flag("With care")] = False

        def resolve(self, play):
            play.say(self.unit, "Done.")

    yield
    del COMMANDS["hitch"]


@pytest.mark.parametrize(
    ("phrase", "meant"),
    [
        ("hitch onto the german tank", "hitch hans anton"),
        ("please hitch the squad to the T-34 gently", "hitch hans ivan gently"),
        ("hans, hitch on anton to the woods", "hitch hans anton hex:F3"),
    ],
)
def test_a_new_command_needs_no_line_of_grammar(field, hitch, phrase, meant):
    assert field(f"start; look hans; {phrase}").answer["understood"] == [meant]


def test_kill_in_a_scenarios_script_still_reports_a_kill():
    assert ScriptedOrder("RPh", ("Kill pz burn", "move killer K5")).commands == ("eliminate pz burn", "move killer K5")
    assert Lesson("Now.", "kill pz", before=("kill sq",)).before == ("eliminate sq",)


def test_score_follows_the_position(bare):
    text = bare("new crossroads; practice; as referee; score").text
    assert "turn 1 of 5" in text and "If time ran out now: The Axis side wins." in text
    reply = bare("put grom K7; score")
    assert "If time ran out now: The Allied side wins." in reply.text and "grom in K7" in reply.text
    assert list(reply.answer["goals"].values()) == [False, False, False, True, False, False]


@pytest.mark.parametrize("words", ["hans, ", "hans and ", "tank in woods and ", "can i "])
def test_a_long_sentence_that_means_nothing_is_refused_quickly(field, words):
    began = time.process_time()
    field.refuses(words * (38 // len(words.replace(",", " ,").split())) + "zork")
    assert time.process_time() - began < 2


@pytest.mark.parametrize("phase", ["RPh", "MPh"])
def test_in_the_plain_voice_a_move_that_is_too_far_is_offered_in_part(bare, phase):
    bare(f"new ground:plain; voice plain; place 4-6-7 F9 id:hans; start phase:{phase}")
    bare.refuses("hans, go to F1", saying="`move hans F5`, which is on the way?")
    bare("yes")
    assert (bare.last.state["phase"], bare["hans"].hex) == ("MPh", "F5")
    assert "choose" not in bare.refuses("hans, go to F1").answer


def test_in_the_full_voice_a_move_that_is_too_far_is_only_refused(bare):
    bare("new ground:plain; place 4-6-7 F9 id:hans; start phase:MPh")
    assert "choose" not in bare.refuses("move hans F1").answer


def test_examine_gives_a_nickname_but_no_other_spelling(field):
    assert "Also known as the Panther." in field("examine hulk").text
    assert "Also known" not in field("examine anton").text


def test_no_reading_by_key_words_changes_the_game(field):
    field("start phase:MPh; look anton")
    before = field.game
    for entry in document("words/questions.toml")["question"]:
        reply = field.send(entry["means"].format(thing="ivan", term="MPh"))
        assert (field.game, reply.rolls, "You could try" in reply.text) == (before, [], False), entry


def test_the_gun_of_infantry_is_no_tanks(field):
    field("start phase:PFPh; look hans")
    field.refuses("shoot ivan with the gun")


@pytest.mark.parametrize("order", ["remove pz", "mark the panzer immobilized"])
def test_a_referees_tool_asks_before_it_acts_on_a_noun(field, order):
    field("start")
    before = field.game
    field.refuses(order, saying="Do you mean")
    field("yes")
    assert field.game.counters != before.counters


def test_a_referees_tool_does_not_ask_about_an_id(field):
    field("start; please remove hans")
    assert not field.game.called("hans")


def test_the_unit_that_is_to_hide_is_the_one_that_moves(field):
    field("start phase:MPh; look anton; hide the squad in the woods")
    assert (field["hans"].hex, field["anton"].hex) == ("F3", "K8")
