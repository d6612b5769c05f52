"""What `look`, `examine`, a notice and the debrief say, in both voices."""

import re

import pytest

from bot.views.debrief import debrief
from bot.views.plain.telling import in_plain_words
from rules.core.lines import left_out
from rules.core.text import code
from rules.core.text import plain as as_text
from tests.support.cards import card, group, importing
from tests.support.tables import entries

SQUAD = "place 4-6-7 K5 id:hans nation:german"


@pytest.mark.parametrize(("voice", "what"), [("full", "1 concealed counter"), ("plain", "1 unknown counter")])
def test_a_question_mark_is_not_placed_twice_over(plain, voice, what):
    plain(f"{SQUAD}; place 4-4-7 K8 nation:russian concealed; start phase:PFPh; voice {voice}; as axis")
    assert f"• ?K8: {what}\n" in plain("look").text
    assert f"Enemy in sight: ?K8 ({what}) 3 hexes south.\n" in plain("look hans").text


@pytest.mark.parametrize(
    ("voice", "notes"), [("full", "CE, Wall Advantage."), ("plain", "Crew exposed, holding the wall or hedge.")]
)
def test_a_scene_has_its_markers_in_words(plain, voice, notes):
    plain(f"hexside K5 K6 wall; place Panther K5 id:pz vca:K4/L4; expose pz; mark pz wall-advantage; voice {voice}")
    assert f"facing northeast. {notes}" in plain("look pz").text


@pytest.mark.parametrize(
    ("counter", "says"),
    [
        ("Panther", "Its armor, front, side and rear, is 18, 6 and 6 on the hull, and 14, 6 and 6 on the turret."),
        ('"PaK 40"', "It fires again if the coloured die shows 2 or less."),
        ("ZIS-5", "It has no armor."),
        ("4-6-7 nation:german", "Firepower 4, range 6 and morale 7."),
        ("9-1 nation:german", "he helps the rolls of those with him by 1"),
        ("LMG nation:russian", "It jams on a roll of 11 or more."),
        ("MTR nation:british", "It may have a few smoke rounds."),
        ("PSK nation:italian", "takes the German figures"),
    ],
)
def test_examine_in_the_plain_voice_has_no_jargon(plain, counter, says):
    plain(f"place {counter} hex:K5 id:it; voice plain")
    figures = plain("examine it").text.partition("\n")[2]
    assert says in figures
    assert not re.search(r"\b(MP|AF|BPV|ROF|FP|PP|MA|CS|HS|[BC]MG|VCA|B1[012])\b", figures)


def test_a_notice_in_the_plain_voice_spells_out_all_but_its_commands():
    (line,) = in_plain_words([left_out(f"a dr for an ATMM, which is {code('drm:-2')}.", "A25.85")], None)
    rule = "a roll of one die for an anti-tank magnetic mine, which is `drm:-2`."
    assert as_text(line.text) == f"Left to you, for I do not play this rule: {rule}"


def told(t):
    return [as_text(line.text) for line in debrief(entries(t), None)]


@pytest.mark.parametrize(("option", "who"), [("", "hans"), ("concealed", "an attack")])
def test_the_debrief_traces_a_loss_in_close_combat(plain, option, who):
    plain(f"{SQUAD}; place 2-3-7 K5 id:ivan nation:russian {option}; start phase:CCPh; cc hans ivan")
    plain(f"next dice:1,2,{'6,5,' * 4}6")
    assert f"• Turn 1: {who} wiped out ivan in Close Combat." in told(plain)


def test_the_debrief_traces_the_losses_of_both_sides_to_an_explosion(plain):
    plain(f"{SQUAD}; place 4-4-7 K5 id:ivan nation:russian; place SU-152 A1 id:su; place ZIS-5 K5 id:truck")
    plain(f"supply truck su; start phase:PFPh; eliminate truck burn dice:1,1,{'1,' * 12}1")
    assert "• Turn 1: truck blew up, and the blast wiped out hans and ivan." in told(plain)


def test_no_phase_is_announced_once_the_battle_is_decided(bare):
    groups = group("a", "axis", "4-6-7", setup='"K2"'), group("b", "allied", "4-4-7", setup='"K9"')
    text = card('turns = 1\nfirst = "allied"\notherwise = "axis"', *groups)
    bare(f"new; {importing(text)} play:axis; auto; start")
    while not bare.last.state["winner"]:
        bare("pass all" if bare.game.waits_on_a_step else "next to:RPh" if bare.game.side == "axis" else "next")
    assert "Turn 1," not in bare.last.text.partition("Time is up")[2].partition("Debrief")[0]
