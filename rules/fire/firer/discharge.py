"""A shot from the firer's end: which B# applies, and what the DR does to the weapon (E10.2, D3.7, C8.9)."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from rules.ammo.benefit import draw_on, no_benefit, share_prep_fire, supplies_for
from rules.concealment.guns import lose_concealment_by_firing
from rules.core.dice import Roll
from rules.core.refusal import Refusal, impossible, not_built
from rules.core.roll_kinds import RollKind
from rules.core.sides import BYSTANDER
from rules.core.text import code
from rules.crews.harm import disable
from rules.engine.events import Fired
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.telling import became, checked
from rules.engine.views import view
from rules.fire.firer.ammunition import SMOKE_PHASES, cannot_load, depletion_number, round_name
from rules.fire.firer.breakdown import Breakdown, Mishap, breakdown
from rules.fire.firer.limits import cannot_fire, handicaps, mark_fired, pinned, sustains
from rules.fire.firer.usage import is_advancing_fire
from rules.units.activity import ShotRecord
from rules.units.counters import Crewed, Gun, Supply, Vehicle
from rules.units.markers import DEPLETED, GUNS, MALFUNCTIONED, Ammo, Marker, Mount


@dataclass(frozen=True)
class Discharge:
    game: Game  # The game is the position as the firer's side sees it.
    firer: Crewed
    weapon: Mount
    ammo: Ammo | None = None
    area: bool = False
    intensive: bool = False
    wanted_supply: Supply | Literal["none"] | None = None
    depletion: int | None = None
    rof_lost: int = 0

    def refusals(self) -> Iterator[Refusal]:
        game, firer, weapon = self.game, self.firer, self.weapon
        if weapon == "ft" or (weapon == "ma" and firer.figures.gun == "ft"):
            yield not_built(
                "flamethrowers on an own board", f"Resolve its shot with {code('ift')} or {code('tokill')}.", "D3.6"
            )
            return
        yield from cannot_fire(game, firer, weapon, self.intensive)
        if weapon not in GUNS and (self.ammo or self.area):
            yield impossible(f"The {weapon.upper()} is a MG: it has no ammunition types or Area Target Type.", "C8.9")
        elif self.ammo:
            yield from cannot_load(game, firer, self.ammo, self.depletion)
        if isinstance(self.wanted_supply, Supply) and isinstance(firer, Vehicle) and self._could_benefit:
            yield from no_benefit(game, firer, self.wanted_supply)
        elif isinstance(self.wanted_supply, Supply):
            what = "a towed Gun" if isinstance(firer, Gun) else self.round
            yield impossible(f"A supply helps only a gun with a circled B#, not {what}.", "E10.2", "E10.1")
        firer.figures.need("b", "rof", *(("pp", "cs_kind") if isinstance(firer, Vehicle) else ()))
        if weapon == "ma":
            firer.figures.need("circled", "salvage")

    @property
    def round(self) -> str:
        if self.ammo:
            return round_name(self.ammo)
        return f"its {self.firer.figures.gun if self.weapon == 'ma' else self.weapon.upper()}"

    @cached_property
    def supply(self) -> Supply | None:
        """The supply whose benefit this shot gets."""
        game, firer = self.game, self.firer
        if self.wanted_supply == "none" or not (isinstance(firer, Vehicle) and self._could_benefit):
            return None
        willing = (each for each in supplies_for(game, firer) if not any(no_benefit(game, firer, each)))
        return self.wanted_supply or next(willing, None)

    @cached_property
    def numbers(self) -> Breakdown:
        lowered = 2 * len(handicaps(self.game, self.firer))
        return breakdown(
            self.firer,
            self.weapon,
            benefit=bool(self.supply),
            intensive=self.intensive,
            lowered=lowered,
            sustained=self.sustained,
        )

    @property
    def sustained(self) -> bool:
        return sustains(self.game, self.firer, self.weapon)

    @cached_property
    def limit(self) -> int | None:
        """The round's Depletion Number."""
        return depletion_number(self.game, self.firer, self.ammo, self.depletion) if self.ammo else None

    @property
    def rof(self) -> int:
        """The highest coloured die that keeps its rate of fire (C2.24)."""
        figures = self.firer.figures
        area = (self.area or self.ammo in SMOKE_PHASES) and not figures.mortar
        hurried = (
            self.intensive
            or self.sustained
            or is_advancing_fire(self.game, self.firer)
            or pinned(self.game, self.firer)
        )
        if self.weapon != figures.ma or area or hurried:
            return 0
        return max(figures.rof - self.rof_lost - len(handicaps(self.game, self.firer)), 0)

    def goes_off(self, play: Play, roll: Roll, *, to_hit_afar: bool = False) -> bool:
        """Whether the shot is fired.

        A round that proves not to be there is no shot at all, unless the DR also harms the gun (C8.9).
        Only a To Hit DR at another hex can leave an Emplaced Gun its "?" (A12.34).
        """
        result = self.numbers.result(roll.total)
        fired = self.limit is None or roll.total <= self.limit or result != "none"
        kept = not fired or self.keeps_rof(roll, result)
        play.answer |= {"result": result, "benefit": bool(self.supply), "fired": fired, "rof": kept}
        if self.ammo and not fired:
            play.mark(self.firer, DEPLETED[self.ammo])
            text = f"{self.firer} reaches for {self.round}: {roll}, above its Depletion Number of {self.limit}."
            check = checked(RollKind.TO_HIT, self.firer, roll, self.limit or 0, "no-round", self.round)
            play.say(self.firer, f"{text} There is none, so the shot never happened.", "C8.9", outcome=check)
        else:
            play.emit(Fired(lose_concealment_by_firing(play, self.firer, roll if to_hit_afar else None)))
        return fired

    def keeps_rof(self, roll: Roll, result: Mishap) -> bool:
        return result not in ("malfunction", "disabled") and roll.faces[0] <= self.rof

    def tell_numbers(self, play: Play) -> None:
        numbers = self.numbers
        play.announce(
            f"{numbers}.", *((numbers.rule, "A19.131") if self.firer.shortage else (numbers.rule,)), kind="ledger"
        )

    def shot(self, roll: Roll, result: Mishap) -> ShotRecord:
        smoke, mp_spent = self.ammo in SMOKE_PHASES, self.firer.activity.mp_spent
        return ShotRecord(self.weapon, self.game.phase, self.keeps_rof(roll, result), self.intensive, smoke, mp_spent)

    def apply_to_firer(self, play: Play, roll: Roll, result: Mishap, shot: ShotRecord) -> None:
        """Applies all that the shot does to the firer, and to its supply."""
        firer, supply = play[self.firer], self.supply
        if isinstance(firer, Vehicle) and supply:
            draw_on(play, firer, supply)
        elif isinstance(firer, Vehicle):
            self._explain_no_benefit(play, firer)
        mark_fired(play, firer)
        play.record(firer, shots=(*firer.activity.shots, shot))
        if self.weapon == "ma":
            play.change(firer, rounds_fired=firer.rounds_fired + 1)
        self.suffer(play, firer, result)
        if self.ammo and self.limit is not None and roll.total >= self.limit and firer in play:
            play.mark(firer, DEPLETED[self.ammo])
            play.announce(
                f"That was the last of its {self.round} (Depletion Number {self.limit}).",
                "C8.9",
                outcome=became(firer, "depleted", self.round),
            )
        if supply and supply in play:
            share_prep_fire(play, supply)

    def tell_of_rof(self, play: Play, kept: bool) -> None:
        if self.firer in play and not play[self.firer].fault(self.weapon):
            if kept:
                play.announce("It keeps its rate of fire.", "C2.24", outcome=became(play[self.firer], "kept-rof"))
            else:
                play.announce("That weapon is done for this Player Turn.", "C2.24", kind="ledger")

    @property
    def _could_benefit(self) -> bool:
        return self.weapon == "ma" and bool(self.firer.circled_b)

    def _explain_no_benefit(self, play: Play, vehicle: Vehicle) -> None:
        if self.wanted_supply == "none":
            play.announce("No supply benefit: it was declined.", "E10.2")
        elif self._could_benefit and not vehicle.hidden:
            game = view(play.game, BYSTANDER)  # Everyone hears this, so it goes by what all can see.
            if not (supplies := supplies_for(game, vehicle)):
                play.announce("No supply benefit: no supply of its ammunition is in reach.", "E10.2", kind="ledger")
            elif not (reasons := list(no_benefit(game, game.vehicle(vehicle.serial), supplies[0]))):
                text = f"No supply benefit: {supplies[0]} is serving two others."
                play.announce(text, "E10.2", outcome=became(vehicle, "unsupplied"))
            else:
                for reason in reasons:
                    alone = became(vehicle if reason is reasons[0] else (), "unsupplied")
                    play.announce(f"No supply benefit: {reason.text}", *reason.rules, outcome=alone)

    def suffer(self, play: Play, firer: Crewed, result: Mishap) -> None:
        weapon, name = self.weapon, firer if isinstance(firer, Gun) else f"The {self.weapon.upper()}"
        if result == "low-ammo":
            play.mark(firer, Marker.LOW_AMMO)
            play.announce(
                f"The racks are nearly bare: {firer} has Low Ammo.", "D3.71", outcome=became(play[firer], "low-ammo")
            )
        elif result == "malfunction":
            play.mark(firer, MALFUNCTIONED[weapon])
            play.announce(
                f"{name} malfunctions, though the shot counts.",
                "D3.7",
                outcome=became(play[firer], "malfunctioned", weapon),
            )
        elif result == "disabled":
            play.announce(
                f"{name} is disabled for good, though the shot counts.",
                "D3.7",
                outcome=became(play[firer], "disabled", weapon),
            )
            disable(play, firer, weapon)
