import hashlib
import hmac
import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.views.dice_statistics import compare_with_chance
from rules.core.dice import Roll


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
