"""The record of a game: its log, its dice, and all of it as a file."""

from collections.abc import Iterator
from itertools import islice
from typing import Annotated

from bot.service.reply import Attachment, Reply
from bot.service.visit import Sitting, TableCommand
from bot.views.dice_statistics import luck_report
from rules.core.sides import SIDES, sides_of
from rules.core.text import bold, code
from rules.engine.language import Call
from rules.engine.options import Integer, Text
from rules.engine.play import Line
from storage.export import write_export
from storage.journal import Entry


class FileName(Text):
    typed_as = "file"


GameCode = Annotated[str | None, Text("An earlier game here, by the code that its end gave")]


def visible_entries(sitting: Sitting) -> Iterator[tuple[Entry, list[Line], bool]]:
    """Newest first: each entry that the visitor may know of, its lines, and whether it was undone."""
    undone = set()
    for entry in sitting.store.entries(sitting.record.id, backwards=True):
        undone.add(entry.undoes)
        if lines := entry.told_to(sitting.sight):
            yield entry, lines, entry.tally.seq in undone


class Log(TableCommand, verb="log"):
    """Read what has happened lately, dice and all."""

    count: Annotated[int, Integer("How many entries; 10 by default", 1)] = 10
    writes = False

    def run(self, sitting: Sitting, call: Call) -> Reply:
        lines, heading = [], ""
        for entry, told, undone in reversed(list(islice(visible_entries(sitting), self.count))):
            if entry.clock != heading:
                lines.append(Line(bold(heading := entry.clock)))
            author = entry.seat.capitalize() + ", later undone" * undone
            rules = tuple(rule for line in told for rule in line.rules)
            lines.append(Line(f"• {author}: {' '.join(line.text for line in told)}", rules))
        return Reply(lines)


class Stats(TableCommand, verb="stats"):
    """Compare each side's rolls over the whole game with what chance would give.

    Undone rolls count too. Nothing is called high or low unless the sample can show it.
    """

    game: GameCode = None
    writes = False

    def run(self, sitting: Sitting, call: Call) -> Reply:
        sitting = sitting.earlier(self.game)
        entries = sitting.store.entries(sitting.record.id)
        texts, table = luck_report([roll for entry in entries for roll in entry.rolls_for(sitting.sight)])
        return Reply.private(*texts, answer={"stats": table})


class ExportGame(TableCommand, verb="export"):
    """Get the game as a file, to verify its dice or to take it elsewhere.

    Until the game ends, a side's export holds its own view and the public rolls.
    """

    file: Annotated[str | None, FileName("In the terminal, where to write it")] = None
    game: GameCode = None
    writes = False

    def run(self, sitting: Sitting, call: Call) -> Reply:
        sitting = sitting.earlier(self.game)
        record, seats = sitting.record, sitting.sight
        entries = list(sitting.store.entries(record.id))
        name = self.file if self.file and sitting.visit.in_terminal else f"scrounger-{record.code}.json"
        what = "The whole game" if sides_of(seats) == SIDES else "The game as you may see it"
        text = f"{what}. {code('scrounger verify')} checks its dice, and {code('import')} sets it up elsewhere."
        return Reply.private(text, files=[Attachment(name, lambda: write_export(record, entries, seats))])
