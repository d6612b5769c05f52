"""Markers: how players report what other rules did."""

from collections.abc import Iterator
from typing import Annotated

from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.sides import Side
from rules.core.text import code
from rules.crews.harm import disable, recall, stun
from rules.engine.command import Action
from rules.engine.game import Game
from rules.engine.options import Choice, Piece, Scope
from rules.engine.play import Play
from rules.units.counters import KINDS, Counter, Kind
from rules.units.figures import AMMO_TYPES, WEAPONS

_VEHICLE: tuple[Kind, ...] = ("vehicle",)
_HULK: tuple[Kind, ...] = ("vehicle", "wreck")
_UNIT: tuple[Kind, ...] = ("vehicle", "infantry")
FAULTS = tuple(f"{weapon}-{fault}" for weapon in WEAPONS for fault in ("malfunctioned", "disabled"))
DEPLETED = tuple(f"no-{ammo}" for ammo in AMMO_TYPES)
FIRE_MARKERS = ("prep-fire", "first-fire", "final-fire", "bounding-fire")

# Each marker, and the kinds of counter that can bear it.
MARKERS: dict[str, tuple[Kind, ...]] = {
    **dict.fromkeys(("broken", "berserk", "melee", "pinned"), _UNIT),
    **dict.fromkeys(("unarmed", "green"), ("infantry",)),
    "ti": (*_UNIT, "weapon", "dump"),
    **dict.fromkeys(("motion", "immobilized", "bogged", "mired", "shocked", "stunned", "stun+1"), _VEHICLE),
    **dict.fromkeys(("recalled", "low-ammo", "ce", "abandoned", *DEPLETED), _VEHICLE),
    **dict.fromkeys(FIRE_MARKERS, _UNIT),
    **dict.fromkeys(("dug-in", "disabled", "scrounged", *FAULTS), _HULK),
    "burning": ("wreck",),
    "dm": ("weapon",),
    "captured": ("weapon", *_HULK),
    "ammo-supply": ("vehicle", "dump"),
    "hidden": KINDS,
}
# The markers that only the bot places in play: the command that does, and the rule.
_OWNED = {
    "ce": ("expose or button", "D5.33"),
    "abandoned": ("abandon", "D5.4"),
    **dict.fromkeys(FIRE_MARKERS, ("fire", "A3")),
    "prep-fire": ("fire", "D.3 A3"),
    "burning": ("eliminate with burn", "D10.1"),
    "scrounged": ("scrounge", "D10.5"),
    "green": ("scrounge", "D10.5 A20.552"),
    "dm": ("scrounge", "D10.52 A9.8"),
    "captured": ("scrounge", "D10.52 A21.11"),
}


class _Marking(Action):
    id: Annotated[Counter, Piece("The counter")]
    marker: Annotated[str, Choice("The marker", tuple(MARKERS))]

    def orders(self, scope: Scope) -> list[Side]:
        return [self.id.side] if self.marker == "hidden" else []

    @property
    def name(self) -> str:
        """Where a MG is the MA, the marker goes by the MG's name."""
        if self.marker.startswith("ma-") and self.id.kind in _HULK:
            return self.id.figures.ma + self.marker.removeprefix("ma")
        return self.marker

    def owned(self, game: Game) -> Iterator[Refusal]:
        if self.marker in _OWNED and game.phase != "setup":
            command, rules = _OWNED[self.marker]
            yield forbidden(f"In play I keep the {self.marker} marker myself; use {command}.", *rules.split())


class Mark(_Marking, verb="mark"):
    """Report what another rule did to a counter.

    I apply what follows from it under D10 and E10. In play, the markers that I keep myself are refused.
    """

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        counter, marker = self.id, self.marker
        if marker == "ammo-supply":
            yield impossible(f"An Ammo Vehicle is made with {code('supply')}.", "E10.12", "E10.1")
            return
        yield from self.owned(scope.game)
        if counter.kind not in MARKERS[marker]:
            rules = _OWNED[marker][1].split() if marker in _OWNED else ()
            yield impossible(f"The {marker} marker does not go on {counter}, which is {counter.kind}.", *rules)
        elif marker == "hidden" and counter.holder:
            yield impossible(f"{counter} is hidden only along with {scope.game.counters[counter.holder]}.")
        elif marker == "motion" and counter.immobile:
            yield impossible(f"{counter} is {counter.immobile}, so it cannot be in Motion.", "D2.4", "D.7")
        elif marker == "immobilized":
            counter.figures.need("armor", "gun", "mgs", "leaves", "cs_kind")
        elif scope.game.phase == "setup":
            return
        elif marker == "low-ammo" and not counter.circled_b:
            yield forbidden(f"{counter} has no circled B#, so it never has Low Ammo.", "D3.71")
        elif marker in FAULTS and (weapon := self.name.partition("-")[0]) not in counter.figures.weapons:
            yield forbidden(f"{counter} has no {weapon.upper()}.", "D3.7")

    def resolve(self, play: Play) -> None:
        counter, marker = self.id, self.name
        if marker == "stunned":
            return stun(play, counter)
        if marker in counter.all_markers:
            return play.say(f"{counter} is marked {marker} already.")
        if marker == "recalled":
            return recall(play, counter, "is called away")
        play.say(f"{counter} is marked {marker}.")
        if marker == "hidden":
            play.hide(counter)
        elif marker.endswith("-disabled"):
            disable(play, counter, marker.partition("-")[0])
        else:
            play.mark(counter, marker)
        if marker == "motion" and counter.activity.under_way:
            play.note(counter, stays_in_motion=True)
        return None


class Unmark(_Marking, verb="unmark"):
    """Report that a marker has come off a counter.

    `unmark <id> hidden` reveals it, and `unmark <id> abandoned` reports a new crew.
    """

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        counter = self.id
        if self.marker != "abandoned":
            yield from self.owned(scope.game)
        if self.name not in counter.all_markers:
            yield impossible(f"{counter} is not marked {self.name}.")
        elif self.marker == "ammo-supply":
            text = f"The Ammo Supply stays with {counter} until it runs out, or is transferred or offloaded."
            yield Refusal(text, ("E10.12", "E10.4"), waivable=counter.kind == "vehicle")

    def resolve(self, play: Play) -> None:
        counter = self.id
        if self.marker == "hidden":
            play.reveal(counter)
            return
        play.say(f"{counter} is no longer marked {self.name}.")
        play.unmark(counter, self.name)
        if self.marker == "ammo-supply":
            play.note(play.change(counter, supply=None, turns_unloaded=0), changed_role=True)
        elif self.marker == "abandoned" and counter.figures.open_top:
            play.mark(counter, "ce")
