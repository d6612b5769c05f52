"""`score`, and the answers that the plain voice gives in its own words."""

import pytest

from tests.support.scenes import FIELD
from tests.support.tables import Table

SET_UP = FIELD.replace("\n", " ")
QUESTIONS = [
    *("panel", "panel anton", "panel hans", "panel hans show:hexes", "hint", "hint anton", "look", "score"),
    *("aim at the tank", "what can I shoot", "where is the enemy", "hans, take cover", "hans, retreat", "xyzzy"),
]


def test_score_gives_each_fact_once_and_speaks_to_the_reader(bare):
    bare("new crossroads practice; as referee; unmark anton concealed; unmark bruno concealed")
    text = bare("unmark dora concealed; unmark stug concealed; as allied; score").text
    assert text.count("Axis AFV in Good Order: 4") == text.count("Allied AFV in Good Order in K8") == 1
    assert "You win at once: The last German tank" in text
    assert "You lose at once: The last Russian tank" in text


def test_score_does_not_claim_a_tie_break_that_is_not_needed(bare):
    bare("new crossroads practice; as referee; put boris K8; remove anton; as allied")
    text = bare("score").text
    assert "The Russians hold the crossroads. So it stands now." in text
    assert "the Russians have more tanks left. An earlier goal comes first." in text


def test_aim_gives_the_chances_without_the_sums_and_the_same_data(bare):
    bare(f"{SET_UP}; start phase:PFPh")
    full, _, told = map(bare, ["aim anton ivan", "voice plain", "aim anton ivan"])
    assert told.text.startswith("anton would fire at ivan, 7 hexes off. The shot hits 72% of the time, and would meet")
    assert "to destroy it" in told.text
    assert "DRM" in full.text
    assert "DRM" not in told.text
    assert (told.answer, told.rules) == (full.answer, full.rules)


@pytest.mark.parametrize("shot", ["hans yuri", "hans F6", "anton yuri", "anton yuri weapon:cmg", "anton K4 ammo:smoke"])
def test_every_kind_of_shot_can_be_aimed_in_plain_words(bare, shot):
    bare(f"{SET_UP}; place 4-4-7 H6 id:yuri nation:russian; start phase:PFPh; voice plain")
    text = bare(f"aim {shot}").text
    assert " would fire at " in text
    assert ("In all" in text) == ("smoke" not in shot)


@pytest.mark.parametrize(
    ("voice", "told"), [("plain", "crew exposed, main gun jammed"), ("full", "ce, ma-malfunctioned")]
)
def test_markers_are_told_in_the_games_voice(bare, voice, told):
    assert told in bare(f"{SET_UP}; expose anton; mark anton ma-malfunctioned; voice {voice}; look").text


def test_a_hint_says_what_each_command_does_and_in_the_tutorial_gives_the_step(bare):
    assert "`next`: End the phase" in bare("new crossroads; hint").text
    bare("end")
    bare("new tutorial")
    assert bare("what now").text.endswith("To go on: `drive the panther to D4`")


@pytest.mark.parametrize("working", [True, False])
def test_a_shot_that_would_break_off_replenishment_says_so(battery, working):
    battery("place Panther K1 id:pz vca:se; mark su low-ammo; start; voice plain")
    battery(f"{'replenish su; ' * working}next to:PFPh")
    assert ("stops the work on its shells" in battery("aim su pz").text) == working


def answers(table):
    replies = map(table.send, QUESTIONS)
    return [(reply.ok, reply.text, reply.get("choices")) for reply in replies]


@pytest.mark.parametrize("phase", ["PFPh", "MPh"])
def test_no_answer_depends_on_where_a_counter_is_hidden(desk, phase):
    seen = []
    for ghost in ("T-70 G4 id:ghost vca:sw", "4-4-7 F3 id:other nation:russian"):
        table = Table(desk)
        table(
            f"{SET_UP}; terrain G4 orchard; place {ghost} hidden; start phase:{phase}; voice plain; as axis; look anton"
        )
        seen.append(answers(table))
    assert seen[0] == seen[1]


def test_no_answer_depends_on_the_enemys_plot(desk):
    seen = []
    for plot in ("K2,K3,K4", "K2,L2,M3"):
        table = Table(desk)
        table(f"{SET_UP}; start side:allied phase:MPh; voice plain; as allied; move ivan {plot}")
        table("as axis; look anton")
        assert table.game.waits_on_a_step
        seen.append(answers(table))
    assert seen[0] == seen[1]
