"""The Close Combat Table (A11.11)."""

from typing import Literal, NamedTuple

from seeds import chart

CcResult = Literal["eliminated", "reduced", "none"]


class OddsColumn(NamedTuple):
    odds: str
    kill: int

    def fate(self, final: int) -> CcResult:
        return "eliminated" if final < self.kill else "reduced" if final == self.kill else "none"

    def reached_by(self, attack: float, defence: int) -> bool:
        ours, theirs = map(int, self.odds.lstrip("<>").split("-"))
        margin = attack * theirs - defence * ours
        return margin > 0 if self.odds.startswith(">") else margin >= 0 or self.odds.startswith("<")


COLUMNS = tuple(OddsColumn(row["odds"], int(row["kill"])) for row in chart("close-combat"))


def column_for(attack: float, defence: int) -> OddsColumn:
    return next(column for column in reversed(COLUMNS) if column.reached_by(attack, defence))
