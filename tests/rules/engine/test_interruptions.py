"""Any step can stop its action for a side's choice."""

import pytest

from rules.core.lines import Audience, Line
from rules.core.sides import ALL_SEATS
from rules.engine.decisions import Interruption
from rules.engine.play import Play
from rules.engine.steps import Resume, wait_for
from rules.setup.marking import Mark, Unmark
from rules.turn.referee import carry_out
from rules.units.markers import Marker

ALLIED, AXIS = frozenset({"allied"}), frozenset({"axis"})


class MarkWanted(Interruption, frozen=True, tag="mark"):
    hex: str = ""

    def choices(self):
        return ("mark",)

    @property
    def prompt(self):
        return Line(f"Choose who is pinned in {self.hex}.", audience=self.audience, otherwise="The game waits.")


class Ask:
    def resolve(self, play):
        wait_for(play, MarkWanted("allied", Audience(ALLIED), play.seats, hex="K5"))


@pytest.fixture
def waiting(plain):
    """An action that waits for a `mark`, and will then take the CX marker off."""
    plain("place 4-6-7 K5 id:sq; mark sq cx")
    play = Play(plain.game, None, ALL_SEATS, {})
    carry_out(play, Ask(), Unmark(plain.game.find("sq"), Marker.CX))
    return play


def test_the_rest_of_an_action_waits_for_the_choice(waiting):
    squad = waiting.game.find("sq")
    assert (waiting.game.waiting_for, squad.markers) == ("allied", {Marker.CX})
    carry_out(waiting, Mark(squad, Marker.PINNED), Resume())
    assert (waiting.game.interrupted, waiting[squad].markers) == (None, {Marker.PINNED})


def test_any_other_order_is_refused_with_the_prompt(waiting):
    decision = waiting.game.interrupted
    assert not list(decision.refusals("mark", ALLIED))
    assert [each.text for each in decision.refusals("move", ALLIED)] == ["Choose who is pinned in K5."]
    assert [each.text for each in decision.refusals("move", AXIS)] == ["The game waits."]


def test_a_secret_choice_shows_others_only_who_is_awaited(waiting):
    own, enemys = (waiting.game.interrupted.as_seen_by(seats) for seats in (ALLIED, AXIS))
    assert (own.hex, own.then, enemys.hex, enemys.then, enemys.side) == ("K5", (), "", (), "allied")
