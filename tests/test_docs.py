import re

import pytest

from bot.commands.catalog import TOPICS
from bot.views.rulebook import rulebook
from rules.board.terrain import CHART
from rules.damage import attacks
from rules.engine import events
from rules.engine.command import COMMANDS
from rules.engine.events import Rolled
from rules.fire.ift import direct, drm
from rules.melee import orders, vehicles
from rules.snipers import attack, waking
from rules.turn.reactions import REACTIONS
from tests.scripts.manual import PAGES, clauses, is_the_heart
from tests.support.paths import DOCS, ROOT

README = (ROOT / "README.md").read_text("utf-8")


def source(*folders):
    return "\n".join(path.read_text("utf-8") for folder in folders for path in (ROOT / folder).rglob("*.py"))


@pytest.mark.parametrize("name", PAGES)
def test_the_generated_pages_are_current(name):
    assert (DOCS / name).read_text("utf-8") == PAGES[name](), "run python -m tests.scripts.manual"


def test_every_rule_that_is_enforced_or_announced_is_cited_by_the_code_and_has_a_test():
    tests = set(re.findall(r"def (test_\w+)", source("tests")))
    charts = "".join(path.read_text("utf-8") for path in (ROOT / "seeds/charts").iterdir())
    cited = set(re.findall(r"\b[A-E]\d*(?:\.\d+)?\b", source("rules", "bot", "storage") + charts))
    applied = [clause for clause in clauses() if clause.status in ("enforced", "announced")]
    assert [clause.rule for clause in applied if clause.rule not in cited] == []
    assert [(clause.rule, clause.test) for clause in applied if clause.test not in tests] == []
    assert {clause.command for clause in clauses()} - {"", *COMMANDS} == set()


def test_every_clause_of_d10_and_e10_is_enforced_and_has_a_test_under_its_number():
    for clause in filter(is_the_heart, clauses()):
        assert (clause.status, clause.command in COMMANDS) == ("enforced", True), clause.rule
        assert clause.test.startswith(f"test_{clause.rule.lower().replace('.', '_')}")


def test_every_rule_that_is_cited_can_be_looked_up():
    cited = re.findall(r'"((?:[A-E]\d*\.\d+ ?|A3 ?)+)"', source("rules", "bot"))
    assert {rule for rules in cited for rule in rules.split()} - rulebook().keys() == set()
    assert {terrain.rule for terrain in CHART.values()} <= rulebook().keys()


def test_a_rule_says_whether_the_bot_applies_it(bare):
    assert "Left to you" not in bare("rule A7.2").text
    assert "See A7.21, A7.22" in bare.last.text
    assert "It cannot come up here" in bare("rule B6.332").text


def test_every_command_is_listed_and_explained(bare):
    assert {command.verb for commands in TOPICS.values() for command in commands} == COMMANDS.keys()
    for verb in COMMANDS:
        assert bare(f"help {verb}").text.startswith(f"`{verb}")
    assert "Our reading, not official" in bare("rule d10.42").text


def test_ci_runs_the_readmes_test_command():
    (command,) = re.findall(r"^.*pytest$", README, re.M)
    assert command in (ROOT / ".ci/run").read_text("utf-8")


def test_links_lead_somewhere():
    for page in (ROOT / "README.md", *DOCS.glob("*.md")):
        for link in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / link).exists(), f"{page.name}: {link}"


def architecture_example(name, *modules):
    """Runs the example that defines this name, with the names that those modules import."""
    examples = re.findall(r"```python\n(.*?)```", (DOCS / "architecture.md").read_text("utf-8"), re.S)
    names = {key: value for module in modules for key, value in vars(module).items()}
    exec(next(each for each in examples if f" {name}(" in each), names)
    return names[name]


def test_the_command_that_the_architecture_adds_works(t, monkeypatch):
    monkeypatch.setitem(COMMANDS, "floor", None)  # This takes it out again afterwards.
    architecture_example("Floor", attacks, orders, vehicles)
    counters = t("place Tiger K5 id:t; start phase:MPh; floor t dice:4,6").state["counters"]
    assert counters["t"]["markers"] == ["immobilized"]
    t("undo; floor t dice:4,5; spend t 14")
    t.refuses("floor t", "D2.5")


@pytest.mark.parametrize(("turn", "expected"), [(7, 0), (8, 1)])
def test_the_drm_that_the_architecture_adds_works(t, monkeypatch, turn, expected):
    monkeypatch.setattr(direct, "IFT_DRM", (*direct.IFT_DRM, architecture_example("dusk", drm)))
    t(f"place 4-6-7 K5 id:hans; place 6-2-8 K7 id:ivan; start turn:{turn} phase:PFPh")
    assert t("aim hans ivan").answer["drm"] == expected


def test_the_reaction_that_the_architecture_adds_works(t, monkeypatch):
    added = architecture_example("tell_of_boxcars", waking, attack, events)
    monkeypatch.setitem(REACTIONS, Rolled, (*REACTIONS[Rolled], added))
    t("place 4-6-7 K5 id:hans; place 6-2-8 K7 id:ivan; start phase:PFPh")
    assert "far wide" in t("fire hans ivan dice:6,6").text
    assert "far wide" not in t("undo; fire hans ivan dice:6,5").text


def test_hosting_warns_of_what_discord_does_not_explain():
    hosting = " ".join((DOCS / "hosting.md").read_text("utf-8").split())
    assert hosting.index("**Install Link** to **None**") < hosting.index("**Public Bot** off")
    assert "archived thread" in hosting
    assert re.search(r"find .* -mtime \+\d+ -delete", hosting)
