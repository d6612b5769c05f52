"""The installed `scrounger play`. Set SCROUNGER_EXE to try another installation."""

import json
import os
import re
import subprocess
import sysconfig
from pathlib import Path

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.document import Document
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from bot.terminal.prompt import CommandCompleter, play_at_prompt
from tests.support.paths import ROOT
from tests.support.transcript import exchanges

EXE = os.environ.get("SCROUNGER_EXE") or str(Path(sysconfig.get_path("scripts"), "scrounger"))
TRANSCRIPTS = {path.stem: path.read_text("utf-8") for path in (ROOT / "tests/transcripts").glob("*.txt")}


@pytest.mark.parametrize("name", TRANSCRIPTS)
def test_a_transcript_plays_as_written(name, db):
    expected = exchanges(TRANSCRIPTS[name])
    script = "\ufeff# As Notepad saves it\r\n\r\n" + "".join(f"{command}\r\n" for command, _ in expected)
    Path("script.txt").write_bytes(script.encode())
    done = subprocess.run([EXE, "play", "script.txt", "--db", db], capture_output=True, encoding="utf-8", check=True)
    assert exchanges(done.stdout) == expected


def test_the_readme_quotes_its_transcript():
    assert re.search(r"```text\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.S)[1] in TRANSCRIPTS["readme"]


def test_json_is_flushed_at_once_and_the_game_outlives_the_process(db):
    command = [EXE, "play", "--json", "--db", db, "--table", "ours"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for line, ok in ((b"new", True), (b"place Tiger K5 id:t", True), (b"\xff\xfe", False)):
            process.stdin.write(line + b"\n")
            process.stdin.flush()
            assert json.loads(process.stdout.readline())["ok"] == ok
        process.kill()
    reply = json.loads(subprocess.run(command, input=b"look", capture_output=True, check=True).stdout)
    assert list(reply) == ["ok", "text", "rules", "rolls", "answer", "state", "choices"]
    empty = "strength bypass crest inside factors vca tca san group tow leader sighted holder"
    assert reply["state"]["counters"]["t"] == {
        **{"kind": "vehicle", "type": "PzKpfw VIE", "side": "axis", "nation": "german", "hex": "K5", "floor": 0},
        **{"markers": [], "mp_spent": 0, "pp": 0, **dict.fromkeys(empty.split())},
    }


def test_the_prompt_offers_the_tutorial_and_takes_numbers(bare, db, capsys):
    with create_pipe_input() as keys, create_app_session(keys, DummyOutput()):
        keys.send_text("1\r1\r1\rquit\r")
        play_at_prompt(bare.terminal, db.with_suffix(".history"))
    assert "Step 2 of 15" in capsys.readouterr().out
    assert "+quit" in db.with_suffix(".history").read_text()
    assert db.with_suffix(".history").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("scrou", "scrounge"),
        ("scrounge ", "sq"),
        ("scrounge sq p", "pz"),
        ("place t34/8", "T-34/85"),
        ('place "SPW 251/2', '"SPW 251/2"'),
        ("place Tiger K5 wr", "wreck"),
        ("place Tiger K5 side:al", "allied"),
    ],
)
def test_completion(panther, typed, first):
    assert next(CommandCompleter(panther.terminal).get_completions(Document(typed), None)).text == first
