"""A seal ties each roll to all those before it."""

import copy
import hashlib
import json
import re
from pathlib import Path

import msgspec
import pytest
from click.testing import CliRunner
from hypothesis import assume, given
from hypothesis import strategies as st

from bot.cli import main
from bot.service.desk import Desk
from rules.core.refusal import Refused
from storage.dice_chain import faces_of, hash_of, small_print
from storage.export import MAX_ROLLS, make_export
from storage.readers.export import read_export
from storage.verify import verify
from tests.support.paths import FROZEN
from tests.support.tables import Table, entries

GAME = """
    new; place Tiger K5 id:t; roll; roll IFT count:3; tokill t 0; undo; as allied; place SU-152 Q7 id:su hidden;
    mark su ma-malfunctioned; as all; start; as allied; roll secret; repair su; as all;
    ruling tokill t 11 dice:4,4 reason:again; roll count:1
"""


def seal_in(text):
    return re.findall(r"seal ([0-9a-f]+)", text)[-1]


def digest(*parts):
    return hashlib.sha256(json.dumps(parts, separators=(",", ":")).encode()).hexdigest()


def reseal(export):
    """Works every seal out as docs/dice.md says, as a forger would."""
    seal = ""
    for chain in export["chains"]:
        seal = digest(seal, chain["code"], chain["first_hash"])
        for draw in chain["draws"]:
            tokens = [token(roll) for roll in draw["rolls"]]
            seal = draw["seal"] = digest(seal, tokens, draw.get("interaction", ""), draw["next_hash"])
    return export


def token(roll):
    what, thrown = [roll["for"], roll.get("side")], [roll["faces"], roll.get("typed", False)]
    if roll.get("secret"):
        return [roll["number"], roll.get("veil") or digest(roll["salt"], *what, *thrown)]
    if "veil" in roll or "salt" in roll:
        return [roll["number"], roll.get("veil") or digest(roll["salt"], *what), *thrown]
    return [roll["number"], *what, *thrown]


def last_seal(export):
    """None if it does not verify."""
    try:
        return seal_in("\n".join(verify(read_export(json.dumps(export).encode()))))
    except (Refused, IndexError):
        return None


@pytest.fixture(scope="module")
def exports(tmp_path_factory):
    """The whole game and the Axis side's view of it, and the last seal that the channel saw."""
    desk = Desk(tmp_path_factory.mktemp("seals") / "games.db")
    t = Table(desk)
    shown = seal_in(t(GAME).text)
    views = [make_export(t.record, entries(t)[::-1], frozenset(seats)) for seats in (("axis", "allied"), ("axis",))]
    desk.close()
    return [json.loads(msgspec.json.encode(view)) for view in views], shown


def test_the_seal_is_as_docs_dice_md_says_and_the_same_for_every_seat(exports):
    views, shown = exports
    for export in views:
        assert reseal(copy.deepcopy(export)) == export
        assert last_seal(export) == shown
    assert len(shown) * 4 >= 128


def change(draws, index, draw):
    roll = draw(st.sampled_from(draws[index]["rolls"]))
    field, values = draw(
        st.sampled_from(
            [
                ("faces", st.lists(st.integers(1, 6), min_size=1, max_size=3)),
                ("for", st.sampled_from(["other", "MC", "undisclosed"])),
                ("side", st.sampled_from(["axis", "allied"])),
                ("typed", st.just(not roll.get("typed"))),
                ("secret", st.just(not roll.get("secret"))),
            ]
        )
    )
    roll[field] = draw(values)


def drop(draws, index, draw):
    rolls = draws[index]["rolls"]
    rolls.pop(draw(st.integers(0, len(rolls) - 1)))
    if not rolls:
        del draws[index]


def move(draws, index, draw):
    draws.insert(draw(st.integers(0, len(draws) - 1)), draws.pop(index))


def roll_again(draws, index, draw):
    draws[index]["secret"] = f"{draw(st.integers(0, 999)):032x}"


def cover_the_tracks(export):
    """Numbers the rolls again, and makes the faces, the promises and the seals fit the secrets."""
    (chain,) = export["chains"]
    number, promise = 0, (chain, "first_hash")
    for draw in chain["draws"]:
        if "secret" in draw:
            promise[0][promise[1]] = hash_of(draw["secret"])
        for roll in draw["rolls"]:
            roll["number"] = number = number + 1
            if "secret" in draw and not roll.get("typed"):
                roll["faces"] = list(faces_of(draw["secret"], chain["code"], number, "", len(roll["faces"])))
        promise = draw, "next_hash"
    chain["last_hash"], export["roll_count"] = promise[0][promise[1]], number
    for roll in (roll for draw in chain["draws"] for roll in draw["rolls"] if roll.get("secret")):
        roll.setdefault("salt", "")
    return reseal(export)


@given(st.data(), st.sampled_from([change, drop, move, roll_again]), st.integers(0, 1), st.booleans())
def test_any_tampering_fails_or_changes_the_last_seal(exports, data, tamper, view, cunning):
    original, shown = exports[0][view], exports[1]
    export = copy.deepcopy(original)
    draws = export["chains"][0]["draws"]
    tamper(draws, data.draw(st.integers(0, len(draws) - 1)), data.draw)
    export = cover_the_tracks(export) if cunning else export
    assume(read(export) != read(original))
    assert last_seal(export) != shown


def read(export):
    return [{"salt": ""} | roll for draw in export["chains"][0]["draws"] for roll in draw["rolls"]]


def test_a_forgery_that_keeps_the_first_and_last_hashes_has_another_seal(bare):
    shown = seal_in(bare("new; roll; roll; roll; roll; roll").text)
    bare("export game.json")
    export = json.loads(Path("game.json").read_text("utf-8"))
    (chain,) = export["chains"]
    ends = chain["first_hash"], chain["last_hash"]
    for number, draw in enumerate(chain["draws"][1:], 2):
        secrets = (f"{n:032x}" for n in range(10**6))
        draw["secret"] = next(each for each in secrets if faces_of(each, chain["code"], number, "", 2) == (1, 1))
    cover_the_tracks(export)
    assert (chain["first_hash"], chain["last_hash"]) == ends
    assert last_seal(export) not in (None, shown)


def test_verify_prints_any_seal_on_request(bare):
    shown = [bare(command).text.splitlines()[-1].strip("[]") for command in ("new; roll", 'do "roll; roll"', "roll")]
    bare("export game.json")
    for options, line in ((["--roll", "1"], shown[0]), ([], shown[2])):
        assert CliRunner().invoke(main, ["verify", "game.json", *options]).output.splitlines()[-1] == line
    assert seal_in(CliRunner().invoke(main, ["verify", "game.json", "--roll", "3"]).output) == seal_in(shown[1])
    assert "no roll 5" in CliRunner().invoke(main, ["verify", "game.json", "--roll", "5"]).output


def test_a_version_1_export_is_not_said_to_be_sealed():
    output = CliRunner().invoke(main, ["verify", str(FROZEN / "1.0.json")]).output
    assert "may have been changed or dropped" in output
    assert not re.search("seal [0-9a-f]", output)


def test_the_small_print_is_one_short_line(bare):
    bare("new")
    assert len(bare('do "roll; roll; roll"').text.splitlines()) == 4
    assert len(small_print(MAX_ROLLS - 1, MAX_ROLLS, "f" * 64)) <= 60


def test_proof_gives_all_that_a_roll_follows_from(bare):
    faces = bare("new; roll; roll count:5").rolls[0]["faces"]
    promised, proof = bare("proof 1").answer["next_hash"], bare("proof").answer
    assert hash_of(proof["secret"]) == promised
    assert list(faces_of(proof["secret"], proof["chain"], 2, proof["id"], 5)) == faces
    assert bare("as allied; roll secret; as axis; proof").answer["secret"] == ""
    bare.refuses("proof 9", saying="3 rolls")
