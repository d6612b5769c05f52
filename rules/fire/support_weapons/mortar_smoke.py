"""The smoke and WP rounds of a mortar that is a SW (C8.5, C8.6, C8.9)."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from rules.core.dates import in_span
from rules.core.dice import Roll
from rules.core.refusal import Refusal, Refused, forbidden, impossible
from rules.core.roll_kinds import RollKind
from rules.core.text import code
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.telling import became, checked
from rules.fire.firer.ammunition import round_name, too_late_for_smoke
from rules.units.counters import Weapon
from rules.units.figures import UNLIMITED, Mortar
from rules.units.markers import DEPLETED, Ammo


@dataclass(frozen=True)
class MortarSmoke:
    game: Game
    mortar: Weapon
    figures: Mortar
    ammo: Ammo
    given: int | None  # The order gives this Depletion Number.

    @property
    def name(self) -> str:
        return round_name(self.ammo)

    @cached_property
    def _known(self) -> int | None:
        """The Depletion Number that the mortar's figures give, if they give one."""
        if self.figures.smoke is None:
            return None
        rounds = (each for each in self.figures.smoke if each.type == self.ammo)
        entry = next((each for each in rounds if in_span(self.game.month, each.dates, "C8.9")), None)
        if not entry and self.given is None:
            ask = f"If a special rule gives it that round, add the Depletion Number, like {code('depletion:7')}."
            raise Refused(impossible(f"{self.mortar} has no {self.name}. {ask}", "C8.9"))
        return entry.depletion if entry else None

    @cached_property
    def limit(self) -> int:
        """The Depletion Number, which an Ammunition Shortage lowers (A19.131)."""
        if (printed := self.given if self._known is None else self._known) is None:
            ask = f"If its counter has that round, add its Depletion Number, like {code('depletion:7')}."
            raise Refused(impossible(f"I do not know whether {self.mortar} has {self.name}. {ask}", "C8.9"))
        return printed if printed == UNLIMITED else printed - self.mortar.shortage

    def refusals(self) -> Iterator[Refusal]:
        if self.mortar.has(DEPLETED[self.ammo]):
            yield forbidden(f"{self.mortar} has run out of {self.name}.", "C8.9")
        if self._known is not None and self.given not in (None, self._known):
            yield impossible(f"That round has a Depletion Number of {self._known} already. Leave yours out.", "C8.9")
        yield from too_late_for_smoke(self.game, self.mortar, self.ammo)

    def find_none(self, play: Play, roll: Roll) -> None:
        """Applies a To Hit DR above the Depletion Number, after which the mortar has not fired."""
        mortar = play.mark(self.mortar, DEPLETED[self.ammo])
        play.answer |= {"fired": False, "rof": True}
        text = f"{mortar} reaches for {self.name}: {roll}, above its Depletion Number of {self.limit}."
        check = checked(RollKind.TO_HIT, mortar, roll, self.limit, "no-round", self.name)
        play.say(mortar, f"{text} There is none, so the shot never happened.", "C8.9", outcome=check)

    def use_up(self, play: Play, roll: Roll) -> None:
        if roll.total >= self.limit and self.mortar in play:
            mortar = play.mark(self.mortar, DEPLETED[self.ammo])
            text = f"That was the last of its {self.name} (Depletion Number {self.limit})."
            play.announce(text, "C8.9", outcome=became(mortar, "depleted", self.name))
