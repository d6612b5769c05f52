"""A DRM, a special rule and a reaction to a roll are each one addition in one place."""

import pytest
from msgspec.structs import replace

from rules.core.dice import TypedDice
from rules.core.modifiers import Modifier
from rules.core.roll_kinds import RollKind
from rules.core.sides import ALL_SEATS
from rules.engine.events import Rolled
from rules.engine.language import parse
from rules.engine.options import Scope
from rules.engine.scenario import Scenario, SpecialRule
from rules.fire.ift import direct
from rules.turn.reactions import REACTIONS
from rules.turn.referee import apply

DUEL = "place 4-6-7 K2 id:g; place 4-4-7 K5 id:r nation:russian"
TANKS = "place PzKpfwIVH K2 id:pz vca:K3/L2; place T-34/85 K9 id:t34 vca:K8/L8"


def mud(shot):
    if shot.game.conditions == "mud":
        yield Modifier(+1, "mud", "E3.62")


@pytest.mark.parametrize(("conditions", "drm", "effect"), [("mud", 1, "PTC"), ("dry", 0, "NMC")])
def test_a_new_source_in_a_table_is_shown_cited_and_rolled_with(plain, monkeypatch, conditions, drm, effect):
    monkeypatch.setattr(direct, "IFT_DRM", (*direct.IFT_DRM, mud))
    aim = plain(f"{DUEL}; wind none ec:{conditions}; start phase:PFPh; aim g r")
    assert (aim.answer["drm"], "E3.62" in aim.rules) == (drm, bool(drm))
    assert plain("fire g r dice:2,4,1,2").answer["effect"] == effect


def words_under(table, rule, order):
    """What the order says in a scenario that has the special rule."""
    game = replace(table.game, scenario=Scenario("Test", special_rules=(SpecialRule("Text only"), rule)))
    scope, call = Scope(game, ALL_SEATS), parse(order)
    play = apply(scope, call.command.read(call.words, scope), TypedDice((5, 4) * 10))
    return " ".join(line.text for line in play.lines)


@pytest.mark.parametrize(
    ("kind", "position", "order"),
    [
        (RollKind.IFT, f"{DUEL}; start phase:PFPh", "fire g r"),
        (RollKind.TO_HIT, f"{TANKS}; start phase:PFPh", "fire pz t34"),
        (
            RollKind.TO_HIT,
            f"{TANKS}; place 4-6-7 K7 id:g; place PSK K7 id:psk; give psk g; start phase:PFPh",
            "fire psk t34",
        ),
        (RollKind.PF_CHECK, f"{TANKS}; place 4-6-7 K8 id:g; start phase:PFPh", "fire g t34 weapon:pf"),
        (RollKind.MC, f"{DUEL}; start", "check g"),
        (RollKind.TC, f"{TANKS}; start", "check pz tc"),
        (RollKind.RALLY, f"{DUEL}; mark g broken; start", "rally g"),
        (RollKind.CC, "place 4-6-7 K5 id:g; place 4-4-7 K5 id:r nation:russian; start phase:CCPh", "next"),
        (RollKind.CC, f"{TANKS}; place 4-6-7 K9 id:g; start phase:CCPh", "cc g t34"),
        (
            RollKind.AMBUSH,
            "terrain K5 woods; place 4-6-7 K4 id:g; place 4-4-7 K5 nation:russian; start phase:APh; move g K5; next",
            "next",
        ),
        (RollKind.BOG, f"{TANKS}; terrain K3 woods; start phase:MPh", "move pz K3"),
        (RollKind.BOG_REMOVAL, f"{TANKS}; mark pz bogged; start phase:MPh", "unbog pz"),
    ],
)
def test_a_special_rule_reaches_its_kind_of_roll_and_no_other(plain, kind, position, order):
    plain(position)
    others = tuple(set(RollKind) - {kind, RollKind.CC})  # CC follows an Ambush dr.
    assert "+1 special rule 2" in words_under(plain, SpecialRule("Fog", drm=+1, rolls=(kind,)), order)
    assert "special rule" not in words_under(plain, SpecialRule("Fog", drm=+1, rolls=others), order)


@pytest.mark.parametrize(
    ("limit", "applies"),
    [
        ({"side": "axis"}, True),
        ({"side": "allied"}, False),
        ({"turns": (1, 3)}, True),
        ({"turns": (2,)}, False),
        ({"range": 3}, True),
        ({"range": 4}, False),
    ],
)
def test_a_special_rule_is_narrowed_by_side_turn_and_range(plain, limit, applies):
    plain(f"{DUEL}; start phase:PFPh")
    rule = SpecialRule("Dusk", drm=+1, rolls=(RollKind.IFT,), **limit)
    assert ("special rule" in words_under(plain, rule, "fire g r")) == applies


@pytest.mark.parametrize(
    ("order", "kinds"),
    [
        ("check boss dice:6,6,1", [RollKind.MC, RollKind.WOUND]),
        ("next to:RPh dice:3,4", [RollKind.WIND_CHANGE]),
    ],
)
def test_a_reaction_hears_of_every_roll_with_its_kind(plain, monkeypatch, order, kinds):
    plain("place 8-1 K2 id:boss nation:german; start phase:PFPh")
    heard = []
    monkeypatch.setitem(REACTIONS, Rolled, (lambda play, event: heard.append(event.kind),))
    plain(order)
    assert heard == kinds


def test_a_reaction_to_a_check_speaks_before_the_next_check(t):
    t(f"{DUEL}; place 4-4-7 K5 id:r2 nation:russian; start phase:PFPh")
    text = t("fire g K5 dice:2,4,1,1,1,2").text
    assert text.index("Morale check for r:") < text.index("Heat of Battle for r.") < text.index("Morale check for r2:")
