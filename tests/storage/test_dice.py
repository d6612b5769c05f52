import hashlib
import hmac
import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.service.reply import narrate
from bot.views.dice_statistics import compare_with_chance
from rules.core.dice import Roll
from rules.damage import attacks
from tests.support.tables import entries


@pytest.fixture
def export(bare):
    bare("new; place Tiger K5 id:t; roll; roll count:100; eliminate t; undo; roll count:1; export game.json")
    return json.loads(Path("game.json").read_text("utf-8"))


def verify(export):
    Path("edited.json").write_text(json.dumps(export))
    result = CliRunner().invoke(main, ["verify", "edited.json"])
    return result.exit_code, result.output


def test_the_scheme_is_as_docs_dice_md_says(export):
    (chain,) = export["chains"]
    promised = chain["first_hash"]
    for draw in chain["draws"]:
        assert hashlib.sha256(draw["secret"].encode()).hexdigest() == promised
        for roll in draw["rolls"]:
            message = f"{chain['code']}:{roll['number']}:{draw.get('interaction', '')}"
            blocks = (hmac.digest(draw["secret"].encode(), f"{message}:{n}".encode(), "sha256") for n in range(9))
            faces = [byte % 6 + 1 for block in blocks for byte in block if byte < 252]
            assert faces[: len(roll["faces"])] == roll["faces"]
        promised = draw["next_hash"]
    assert verify(export)[0] == 0
    assert export["roll_count"] == 4  # the undone one too


def change_a_face(draws):
    draws[1]["rolls"][0]["faces"][50] = draws[1]["rolls"][0]["faces"][50] % 6 + 1


def swap_two(draws):
    draws[1], draws[2] = draws[2], draws[1]


def drop_and_renumber(draws):
    del draws[1]
    for draw in draws[1:]:
        draw["rolls"][0]["number"] -= 1


@pytest.mark.parametrize(
    ("tamper", "bad"),
    [
        (change_a_face, 2),
        (swap_two, 2),
        (drop_and_renumber, 2),
        (lambda draws: draws.pop(0), 1),
        (list.pop, 4),
    ],
)
def test_verify_names_the_first_bad_roll(export, tamper, bad):
    tamper(export["chains"][0]["draws"])
    status, output = verify(export)
    assert (status, output[:13]) == (1, f"Roll {bad} is bad")


def test_the_pending_secret_is_never_exported(bare, export):
    assert bare.record.secret not in json.dumps(export)


def test_a_sides_export_verifies_around_a_secret_roll(bare):
    bare("new; roll; as allied; roll secret; as axis; roll; export game.json")
    status, output = verify(json.loads(Path("game.json").read_text("utf-8")))
    assert status == 0
    assert "1 secret roll cannot be checked" in output


def test_table_dice_are_said_to_prove_nothing(t):
    t("roll dice:1,1; export game.json")
    assert "prove nothing" in verify(json.loads(Path("game.json").read_text("utf-8")))[1]


@pytest.mark.parametrize(("count", "unusual"), [(5, False), (29, False), (30, True)])
def test_stats_call_nothing_lucky_that_the_sample_cannot_show(count, unusual):
    _, table = compare_with_chance([Roll("MC", (1, 1), "axis")] * count + [Roll("MC", (3, 4), "allied")] * 50)
    assert table["axis"]["MC DR"] == {"count": count, "mean": 2, "expected": 7, "unusual": unusual}
    assert not table["allied"]["all DR"]["unusual"]


def test_stats_credit_each_roll_to_its_side(t):
    stats = t("place Tiger K5 id:t; tokill t 9 dice:3,3,1,2; stats").answer["stats"]
    assert (stats["allied"]["To Kill DR"]["mean"], stats["axis"]["survival DR"]["mean"]) == (6, 3)


@pytest.mark.parametrize(
    ("typed", "purpose", "total"),
    [
        ("roll 2d6", "other", 7),
        ("roll 2d6+1", "other", 8),
        ("roll 2D6 + 1", "other", 8),
        ("roll 3d6-2", "other", 10),
        ("roll d6", "other", 3),
        ("roll DR", "other", 7),
        ("roll dr", "other", 3),
        ("roll IFT +2", "IFT", 9),
        ("roll +1", "other", 8),
        ("roll -1", "other", 6),
        ("roll MC 2d6+1 the squad in K5", "MC", 8),
        ("roll 2d6 for the sniper", "other", 7),
        ("DR", "other", 7),
        ("dr", "other", 3),
        ("DR+2", "other", 9),
        ("roll IFT+2", "IFT", 9),
        ("roll IFT 8 +2", "IFT", 9),
        ("roll 1MC +1", "MC", 8),
        ("roll sniper dr", "other", 3),
        ("roll 2d6 for the 4-6-7", "other", 7),
        ("roll 2d6 - rally K5", "other", 7),
        ("roll 2d6+1, then +2", "other", 8),
        ("roll 2d6 // x", "other", 7),
    ],
)
def test_dice_as_players_write_them(t, typed, purpose, total):
    reply = t(f"{typed} dice:3,4,5")
    assert (reply.rolls[0]["for"], reply.answer["total"]) == (purpose, total)


@pytest.mark.parametrize(
    ("typed", "saying"), [("roll d20", "six-sided"), ("roll 2d6*3", "roll"), ("roll 0d6", "count")]
)
def test_dice_that_cannot_be_rolled(t, typed, saying):
    t.refuses(f"{typed} dice:3,4", saying=saying)


def test_a_trailing_comment_is_a_note(bare):
    assert "“the squad in K5”" in bare("roll 2d6+1 # the squad in K5").text


def test_a_ruling_takes_typed_faces_in_any_game_and_says_so(bare):
    bare("new; place Tiger K5 id:t; start")
    bare.refuses("tokill t 10 dice:1,2", saying="I roll the dice here")
    reply = bare("ruling tokill t 10 dice:3,4 reason:undone")
    assert "(typed)" in reply.text.splitlines()[2]
    assert [roll.typed for roll in entries(bare)[-1].rolls] == [True, False]  # The bot rolled the crew's survival.
    assert "To Kill" not in bare("stats").text
    bare("export game.json")
    assert "1 roll were typed" in verify(json.loads(Path("game.json").read_text("utf-8")))[1]


def test_a_figure_that_is_missed_after_the_roll_waits_for_its_owner(t):
    t("place SU-152 A1 id:su; place ZIS-5 K6 id:truck; supply truck su")
    t("as allied; define Mystery nation:russian; place Mystery K6 id:m hidden; as all; start")
    reply = t("as axis; ift truck 36 dice:1,2,6,6,6,6")
    assert (reply.rolls[0]["faces"], "truck" in t, "Mystery" in reply.text) == ([1, 2], False, False)
    assert "Mystery" not in t.refuses("next", saying="waits for the Allied side").text
    t("as allied")
    t.refuses("mark su pinned")
    assert 'define "Mystery"' in t("hint").text
    reply = t("define Mystery armor:closed rear_af:8 cs:5 dice:1,2")
    assert (reply.rolls[0]["for"], t.has("m", "burning")) == ("explosion", True)
    t("as axis; next")


def test_a_bug_after_the_roll_does_not_throw_the_roll_away(bare, monkeypatch):
    bare("new; place Tiger K5 id:t")
    before = bare.game
    monkeypatch.setattr(attacks, "inflict", lambda *_, **__: 1 / 0)
    reply = bare.terminal.send("tokill t 9")
    assert (reply.ok, bare.game, bare.record.tally.rolled) == (False, before, 1)
    assert str(reply.rolls[0]) in narrate(reply.public)


def test_survival_is_asked_for_first_if_there_is_a_passenger(t):
    t("define Lorry nation:russian mp:20 drive:truck armor:none pp:20 cs_kind:passengers; place Lorry K4 id:t")
    t("place squad K4 id:sq nation:russian; load sq t; start side:allied phase:MPh; move t K5,K6")
    t.refuses("ift t 36 dice:4,4", saying="cs:")
    assert t("unload sq; ift t 36 dice:4,4").answer["result"] == "eliminated"
