"""Each phrase of phrases.txt becomes the command that is written beside it."""

from pathlib import Path

import pytest

from rules.engine.language import parse, split_commands
from tests.support.scenes import SCENES
from tests.support.tables import entries


def phrases():
    scene = ""
    for line in Path(__file__).with_name("phrases.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            scene = line.strip("[]")
        elif line and not line.startswith("#"):
            yield scene, *line.split(" => ")


@pytest.mark.parametrize(("scene", "phrase", "meant"), list(phrases()))
def test_a_phrase_becomes_its_command(bare, scene, phrase, meant):
    bare(SCENES[scene].replace("\n", " "))
    before = bare.game
    reply = bare.send(phrase)
    if meant in ("?", "!"):
        assert (reply.ok, bare.game, "choose" in reply.answer) == (False, before, meant == "?"), reply.text
    else:
        as_typed = entries(bare)[-1].command if bare.game != before else phrase
        understood = reply.answer.get("understood") or [str(parse(as_typed))]
        assert understood == [str(parse(each)) for each in split_commands(meant)], reply.text
