"""The record of a game: its log, its dice, and all of it as a file."""

from functools import partial
from itertools import islice
from typing import Annotated

from bot.service.catching_up import visible_entries
from bot.service.reply import Attachment, Reply
from bot.service.visit import TableCommand, Visit
from bot.views.dice_statistics import compare_with_chance
from rules.core.lines import Line
from rules.core.sides import SIDES, sides_of
from rules.core.text import bold, code
from rules.engine.language import Call
from rules.engine.options import Integer, Text
from storage.export import make_export, write_export
from storage.export_parts import write_parts
from storage.journal import in_hindsight


class FileName(Text):
    typed_as = "file"


GameCode = Annotated[str | None, Text("An earlier game here, by the code that its end gave")]


class Log(TableCommand, verb="log"):
    """Read what has happened lately, dice and all."""

    count: Annotated[int, Integer("How many entries; 10 by default", 1)] = 10
    writes = False

    def run(self, visit: Visit, call: Call) -> Reply:
        lines, heading = [], ""
        for entry, told, undone in reversed(list(islice(visible_entries(visit), self.count))):
            if entry.clock != heading:
                lines.append(Line(bold(heading := entry.clock)))
            author = f"{entry.seat.capitalize()}, later undone" if undone else entry.seat.capitalize()
            rules = tuple(rule for line in told for rule in line.rules)
            lines.append(Line(f"• {author}: {' '.join(line.text for line in told)}", rules))
        return Reply(lines)


class Stats(TableCommand, verb="stats"):
    """Compare each side's rolls over the whole game with what chance would give.

    Undone rolls count too. Nothing is called high or low unless the sample can show it.
    """

    game: GameCode = None
    writes = False

    def run(self, visit: Visit, call: Call) -> Reply:
        visit = visit.earlier(self.game)
        entries = reversed(list(in_hindsight(visit.draft.newest_first(visit.record))))
        rolls = [roll for entry, _ in entries for roll in entry.rolls_for(visit.sight) if not roll.typed]
        texts, table = compare_with_chance(rolls)
        return Reply.private(*texts, answer={"stats": table})


class ExportGame(TableCommand, verb="export"):
    """Get the game as a file, to verify its dice or to take it elsewhere.

    Until the game ends, a side's export holds its own view and the public rolls.
    """

    file: Annotated[str | None, FileName("In the terminal, where to write it")] = None
    game: GameCode = None
    writes = False

    def run(self, visit: Visit, call: Call) -> Reply:
        visit = visit.earlier(self.game)
        record, seats = visit.record, visit.sight
        export = make_export(record, visit.draft.newest_first(record), seats)
        name = self.file if self.file and visit.visitor.in_terminal else f"scrounger-{record.code}.json"
        what = "The whole game" if sides_of(seats) == SIDES else "The game as you may see it"
        text = f"{what}. {code('scrounger verify')} checks its dice, and {code('import')} sets it up elsewhere."
        file = Attachment(name, partial(write_export, export), make_parts=partial(write_parts, export))
        return Reply.private(text, files=[file])
