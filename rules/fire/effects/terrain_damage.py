"""What an attack on the IFT does to the ground: rubble (B24.11) and Flames (B25.12, B25.13).

Every attack that can do either makes a `TerrainDamage`. It calls `makes_rubble` straight after its DR, and unless that
ends the attack, `roll_for_flame` after all else in that Location.
"""

from dataclasses import dataclass
from typing import Self

from rules.blazes.collapse import collapse
from rules.blazes.drm import FLAME_DRM, FireContext
from rules.blazes.flames import set_flame
from rules.blazes.fuel import fuel
from rules.board.layout import Hex
from rules.board.location import Location
from rules.core.dice import Roll
from rules.core.lines import EVERYONE
from rules.core.modifiers import Modifier, in_brackets, total
from rules.core.roll_kinds import RollKind
from rules.core.sides import Side
from rules.core.text import bold, code
from rules.damage.ift import Effect
from rules.damage.tables import IFT, column_for
from rules.engine.drm import gather
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.telling import became
from rules.fire.effects.demolition import roadblocks_at, tell_of_breach
from rules.fortifications.obstacles import in_view
from rules.fortifications.types import PILLBOX, WIRE
from rules.morale.ift_result import IftResult
from rules.units.counters import Counter, Dump, Vehicle, Wreck
from rules.units.places import hex_of

RUBBLES_FROM = 12  # This is the firepower of 70mm HE, the least that can bring a building down (B24.11).
WP_DRM = {"dry": -1, "very-dry": 0}


@dataclass(frozen=True)
class TerrainDamage:
    location: Location
    side: Side  # This side attacks, and rolls.
    original: IftResult  # The Original DR gives this result in the attack's column.
    heavy: bool = False  # The attack can bring a building down.
    flamethrower: bool = False

    @classmethod
    def by_shell(
        cls, location: Location, side: Side, roll: Roll, fp: float, *, full_fp: int, heat: bool = False
    ) -> Self:
        """The damage of HE, HEAT or a DC that attacks with `fp`. `full_fp` is its firepower before any halving."""
        return cls(location, side, _original(roll, fp), heavy=heat or full_fp >= RUBBLES_FROM)

    @classmethod
    def by_flamethrower(cls, location: Location, side: Side, roll: Roll, fp: float) -> Self:
        return cls(location, side, _original(roll, fp), flamethrower=True)

    @property
    def hex(self) -> Hex:
        return self.location.hex

    def makes_rubble(self, play: Play) -> bool:
        """Rolls for rubble, if the attack could make any, and brings the building down on all who are in it."""
        terrain = play.game.terrain_at(self.hex)
        drm = [Modifier(+1, "stone", "B24.11")] if terrain.name == "stone-building" else []
        possible = self.heavy and self.original.kind == "KIA" and self.original.number > total(drm)
        if self.original.kind == "KIA" and not self.flamethrower:
            tell_of_breach(play, self.location)
        if not (play.game.battle and terrain.building and possible):
            return False
        roll = play.roll_freely(RollKind.RUBBLE, 1, self.side, EVERYONE)
        sums = f"An Original {self.original} shakes the {terrain}: {roll.modified(total(drm))}{in_brackets(drm)}."
        if roll.total + total(drm) > self.original.number:
            play.announce(f"{sums} It stands.", "B24.11", kind="idle")
            return False
        play.announce(f"{sums} {self.hex} is {bold('rubble')}.", "B24.11", outcome=became((), "rubble", self.hex))
        collapse(play, self.hex, "stone-rubble" if drm else "wooden-rubble")
        return True

    def roll_for_flame(self, play: Play) -> None:
        """Rolls for a Flame, if the attack could start one."""
        game, rule = play.game, "B25.12" if self.flamethrower else "B25.13"
        if not (game.battle and self.original.kind in (("KIA", "K") if self.flamethrower else ("KIA",))):
            return
        drm = gather(FLAME_DRM, FireContext(RollKind.KINDLING, game, (), hex=self.hex))
        if not (number := _kindling_number(game, self.location, total(drm))):
            return
        roll = play.roll_freely(RollKind.KINDLING, 2, self.side, EVERYONE)
        sums = f"A Flame in {self.location} takes {number} or more: {roll.modified(total(drm))}{in_brackets(drm)}."
        if roll.total + total(drm) < number:
            play.announce(f"{sums} Nothing catches.", rule, kind="idle")
            return
        set_flame(play, self.location)
        play.announce(f"{sums} A {bold('Flame')} springs up.", rule, outcome=became((), "flame", str(self.location)))

    def tell_of_bridge(self, play: Play) -> None:
        if play.game.battle and self.original.kind == "KIA" and play.game.terrain_at(self.hex).bridge:
            how = f"If that is still a KIA, it falls with all on it: use {code('terrain')} and {code('eliminate')}."
            text = f"that DR attacks the bridge in {self.hex} too, at +3, or +2 if wooden. {how}"
            play.leave_to_players((), text, "B6.33")


def effect_of_rubble(play: Play, victim: Counter | None) -> Effect:
    """The effect that an attack is said to have had on a victim over which it has brought a building down."""
    if isinstance(victim, Vehicle | Dump):
        return "none" if isinstance(play.get(victim), Vehicle) else "eliminated"
    return "none" if isinstance(victim, Wreck) else IftResult("1KIA")


def could_be_damaged(game: Game, hex: Hex) -> bool:
    """Whether heavy HE could collapse, demolish or kindle anything in the hex."""
    if in_view(game, hex, WIRE, PILLBOX) or roadblocks_at(game, hex):
        return True
    drm = gather(FLAME_DRM, FireContext(RollKind.KINDLING, game, (), hex=hex))
    return game.battle and bool(game.terrain_at(hex).building or _kindling_number(game, hex, total(drm)))


def wp_kindles_on(game: Game, hex: Hex) -> int | None:
    """The lowest Original DR on which WP starts a Flame in the hex, if any does (A24.32)."""
    if not (game.battle and game.conditions in WP_DRM and (burnable := fuel(game, hex))):
        return None
    drm = WP_DRM[game.conditions] - 2 * burnable.roofed
    return number - drm if (number := _kindling_number(game, hex, drm)) else None


def tell_of_wp(play: Play, hex: Hex) -> None:
    if number := wp_kindles_on(play.game, hex):
        text = f"a DR of {number} or more sets a Flame in {hex}. Report it with {code(f'blaze {hex} flame')}."
        play.leave_to_players((), text, "A24.32")


def _original(roll: Roll, fp: float) -> IftResult:
    return column_for(fp).against_infantry(roll.total) if fp >= IFT[0].firepower else IftResult.NONE


def _kindling_number(game: Game, place: Location | Hex, drm: int) -> int | None:
    """The hex's Kindling Number, if it is not ablaze and a DR with that DRM could reach the number."""
    burnable = fuel(game, hex_of(place))
    return (
        burnable.kindle if burnable and str(place) not in game.blazes and (burnable.kindle or 99) <= 12 + drm else None
    )
