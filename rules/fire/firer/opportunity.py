"""Opportunity Fire: Infantry gives up its Prep Fire and its move, and fires in full in the AFPh (A7.25)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from rules.board.layout import OFF
from rules.core.refusal import Refusal, Refused, forbidden, impossible, not_built
from rules.core.text import code, series
from rules.crews.readiness import busy
from rules.engine.command import Answer
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.telling import became
from rules.sight.concealment import lose_concealment
from rules.units.counters import Counter, Infantry
from rules.units.markers import FIRE_MARKERS, NOT_IN_GOOD_ORDER, Marker


@dataclass(frozen=True)
class OpportunityFire:
    """The order, in the PFPh, that makes units Opportunity Firers. A weapon stands for whoever holds it."""

    game: Game
    group: Sequence[Counter]

    @property
    def units(self) -> list[Infantry]:
        holders = (each if isinstance(each, Infantry) else self.game.holder_or_self(each) for each in self.group)
        return list({each.serial: each for each in holders if isinstance(each, Infantry)}.values())

    def refusals(self) -> Iterator[Refusal]:
        game = self.game
        if not game.battle:
            instead = f"Hold the unit still, and use {code('ift')} in the AFPh."
            yield not_built("Opportunity Fire on an own board", instead, "A7.25")
            return
        for each in self.group:
            if not isinstance(each, Infantry) and not isinstance(game.holder_or_self(each), Infantry):
                yield impossible(f"Opportunity Fire is for Infantry and what it holds, and not for {each}.", "A7.25")
        for unit in self.units:
            yield from game.wrong_phase(f"{unit} declares Opportunity Fire", unit.side, ("PFPh",), "A7.25")
            yield from self._cannot_wait(unit)

    def _cannot_wait(self, unit: Infantry) -> Iterator[Refusal]:
        if unit.holder or unit.hex == OFF:
            yield forbidden(f"{unit} must be on foot and on the map for Opportunity Fire.", "A7.25")
        if state := unit.has(*NOT_IN_GOOD_ORDER, Marker.UNARMED):
            yield forbidden(f"{unit} is marked {state}, and must be armed and in Good Order.", "A7.25")
        if unit.has(Marker.OPPORTUNITY):
            yield impossible(f"{unit} is an Opportunity Firer already.", "A7.25")
        elif unit.has(*FIRE_MARKERS) or unit.activity.volleys:
            yield forbidden(f"{unit} has fired in this Player Turn.", "A7.25")
        yield from busy(self.game, unit, "A7.25")

    def chances(self) -> dict[str, Fraction]:
        return {"none": Fraction(1)}

    def explain(self) -> Answer:
        raise Refused(impossible(f"Opportunity Fire has no target yet. {code('aim')} in the AFPh.", "A7.25"))

    def resolve(self, play: Play) -> None:
        for unit in self.units:
            for each in (unit, *play.game.held_by(unit)):
                play.mark(each, Marker.OPPORTUNITY)
            lose_concealment(play, unit)
        units = [play[unit] for unit in self.units]
        for told in filter(None, ([each for each in units if each.hidden == hidden] for hidden in (False, True))):
            text = f"Opportunity Fire for {series(told)}: no Prep Fire and no move, and then full fire in the AFPh."
            play.say(told, text, "A7.25", outcome=became(told, "opportunity"))
