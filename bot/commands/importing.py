"""Bringing a player's file into a game. An import is one entry: all of it happens, or none."""

from collections.abc import Iterator
from typing import Annotated

from bot.commands.history import FileName
from bot.service.reply import Reply
from bot.service.visit import Sitting, TableCommand
from rules.core.refusal import Refusal, Refused, impossible
from rules.core.text import bold, code
from rules.engine.language import Call, parse
from rules.engine.options import Scope
from rules.engine.play import Play
from rules.engine.scenario import Scenario
from rules.turn import director
from rules.turn.referee import decree
from storage.readers.scenario import ScenarioFile


class Import(TableCommand, verb="import"):
    """Bring in a VASL save, a vehicle listing, a scenario or an export.

    In set-up. The reply says what came in and what did not.
    """

    file: Annotated[str, FileName("A .vsav, .vlog, .csv, .toml or exported .json file")]

    def refusals(self, sitting: Sitting) -> Iterator[Refusal]:
        sitting.need_play()
        yield from sitting.unseated()
        if sitting.game.phase != "setup":
            yield impossible(f"Files come in during set-up. Start a {code('new')} game for this one.", "A3")
        if not sitting.visit.fetch:
            yield impossible(f"In Discord a file comes only as the attachment of {code('/import')}.")

    def run(self, sitting: Sitting, call: Call) -> Reply:
        assert sitting.visit.fetch
        upload = sitting.visit.fetch(self.file)

        def bring_in(play: Play) -> None:
            rehearsal = upload.rehearse(Scope(play.game, play.seats, play.library))
            if isinstance(rehearsal, Refused):
                raise rehearsal
            play.take_over(rehearsal)
            if isinstance(upload.contents, ScenarioFile):
                open_scenario(play, upload.contents.scenario)

        reply = sitting.enact(Call(Import, {"file": "file"}, call.dice), bring_in)  # a path can name its owner
        reply.discreet = True  # the attachment may hold hidden counters and passwords
        return reply


def open_scenario(play: Play, scenario: Scenario) -> None:
    """Once it is set up."""
    play.say(bold(scenario.title))
    if scenario.briefing:
        play.say(scenario.briefing)
    if scenario.player:  # with nobody to seat, there is nothing to wait for
        decree(play, parse("start"))
        director.review(play, "")
    else:
        play.say(f"It is set up. {code('seat')} your players, and then {code('start')}.")
