"""A shot, as far as E10 cares: which B# applies, and what the DR does to the gun."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, Literal, Self

from rules.ammo.benefit import draw_on, no_benefit, share_prep_fire, supplies_for
from rules.core.dice import Dice, Roll
from rules.core.refusal import Refusal, impossible
from rules.core.sides import BYSTANDER
from rules.crews.harm import disable
from rules.engine.command import Action
from rules.engine.events import Fired
from rules.engine.game import Game
from rules.engine.options import Choice, Flag, Integer, Piece, Scope
from rules.engine.play import Play
from rules.engine.views import view
from rules.firing.ammunition import SMOKE_PHASES, cannot_load, depletion_number
from rules.firing.breakdown import Breakdown, Mishap, breakdown
from rules.firing.limits import cannot_fire, done, fire_marker, fire_phases, mounted
from rules.units.activity import Shot
from rules.units.counters import Counter, Supply, Vehicle
from rules.units.markers import AMMO_TYPES, DEPLETED, MALFUNCTIONED, MOUNTS, Ammo, Marker, Mount

WhichWeapon = Annotated[Mount, Choice("Which weapon; the MA by default", MOUNTS)]


class _SupplyOrNone(Piece):
    def read(self, word: str, name: str, scope: Scope) -> Any:
        return "none" if word.lower() == "none" else super().read(word, name, scope)

    def offers(self, scope: Scope) -> Iterable[str]:
        return [*map(scope.game.label, scope.game.supplies), "none"]


class Fire(Action, verb="fire", rules="E10.2 E10.21 D3.7 D3.71 C2.24 C8.9", rolls=True):
    """Fire a vehicle's weapon, and roll its DR.

    I rule on breakdown, Low Ammo, special ammunition and rate of fire; what it hits is yours to say. A supply's
    B12 benefit is used whenever it can be. Rolls: the DR.
    """

    id: Annotated[Vehicle, Piece("The vehicle", own=True, rule="D3.7")]
    weapon: WhichWeapon = "ma"
    ammo: Annotated[Ammo | None, Choice("The type of round", AMMO_TYPES)] = None
    area: Annotated[bool, Flag("It uses the Area Target Type")] = False
    intensive: Annotated[bool, Flag("Intensive Fire")] = False
    supply: Annotated[
        Supply | Literal["none"] | None,
        _SupplyOrNone("The supply to insist on, or none to decline the benefit", rule="E10.2", discreet=True),
    ] = None
    need: Annotated[int | None, Integer("The Original DR that hits")] = None
    depletion: Annotated[int | None, Integer("The round's Depletion Number, if I ask for it", 0, 12)] = None

    suggested_in = ("PFPh", "MPh", "DFPh", "AFPh")

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        game, vehicle, weapon = scope.game, self.id, self._weapon
        if weapon == "ma" and not vehicle.figures.ordnance:
            yield impossible(f"The MA of {vehicle} is a flamethrower. Roll its DR, and mark what happens.")
            return
        yield from cannot_fire(game, vehicle, weapon, self.intensive)
        if weapon != "ma" and (self.ammo or self.area):
            yield impossible(f"The {weapon.upper()} is a MG: it has no ammunition types or Area Target Type.", "C8.9")
        elif self.ammo:
            yield from cannot_load(game, vehicle, self.ammo, self.depletion)
        if isinstance(self.supply, Supply) and not self._could_benefit:
            yield impossible(f"A supply helps only a gun with a circled B#, not {self._round}.", "E10.2", "E10.1")
        elif isinstance(self.supply, Supply):
            yield from no_benefit(game, vehicle, self.supply)
        vehicle.figures.need("b", "rof", "pp", "cs_kind")
        if weapon == "ma":
            vehicle.figures.need("circled", "salvage")

    def resolve(self, play: Play) -> None:
        game = view(play.game, frozenset({self.id.side}))
        supply = self._supply(game)
        numbers = self._numbers(supply)
        limit = depletion_number(game, self.id, self.ammo, self.depletion) if self.ammo else None
        roll = play.dice(self.id)("firing", 2)
        result = numbers.result(roll.total)
        fired = limit is None or roll.total <= limit or result != "none"  # C8.9
        kept = not fired or self._keeps_rof(game, roll, result)
        play.answer |= {"result": result, "benefit": bool(supply), "fired": fired, "rof": kept}

        if self.ammo and not fired:
            play.mark(self.id, DEPLETED[self.ammo])
            text = f"{self.id} reaches for {self._round}: {roll}, above its Depletion Number of {limit}."
            play.say(self.id, f"{text} There is none, so the shot never happened.", "C8.9")
            return
        vehicle = play.reveal(self.id)
        play.emit(Fired(vehicle))
        self._tell_roll(play, vehicle, roll, numbers)
        if supply:
            draw_on(play, vehicle, supply)
        else:
            self._explain_no_benefit(play, vehicle)
        self._suffer(play, vehicle, result)
        if self.ammo and limit is not None and roll.total >= limit:
            play.mark(vehicle, DEPLETED[self.ammo])
            play.announce(f"That was the last of its {self._round} (Depletion Number {limit}).", "C8.9")
        if result in ("none", "low-ammo"):
            play.announce(
                "It keeps its rate of fire." if kept else "That weapon is done for this Player Turn.", "C2.24"
            )
        self._record(play, play[vehicle], kept)
        if supply:
            share_prep_fire(play, supply)

    def outcome(self, scope: Scope, dice: Dice) -> str:
        return self._numbers(self._supply(scope.game)).result(dice("firing", 2).total)

    @classmethod
    def next_shot(cls, vehicle: Vehicle) -> Self:
        """The next shot of its MA, whether or not that is allowed."""
        return cls(vehicle, intensive=done(vehicle, vehicle.figures.ma))

    @classmethod
    def ideas(cls, game: Game, counter: Counter) -> Iterator[Self]:
        if isinstance(counter, Vehicle) and game.phase in fire_phases(game, counter) and has_a_job(game, counter):
            yield cls.next_shot(counter)

    @property
    def _weapon(self) -> Mount:
        return mounted(self.id, self.weapon)

    @property
    def _round(self) -> str:
        if self.ammo:
            return self.ammo if self.ammo in ("smoke", "canister") else self.ammo.upper()
        return f"its {self.id.figures.ordnance if self._weapon == 'ma' else self._weapon.upper()}"

    @property
    def _could_benefit(self) -> bool:
        return self._weapon == "ma" and bool(self.id.circled_b)

    def _supply(self, game: Game) -> Supply | None:
        """The supply whose benefit this shot gets."""
        if self.supply == "none" or not self._could_benefit:
            return None
        willing = (each for each in supplies_for(game, self.id) if not any(no_benefit(game, self.id, each)))
        return self.supply or next(willing, None)

    def _numbers(self, supply: Supply | None) -> Breakdown:
        return breakdown(self.id, self._weapon, benefit=bool(supply), intensive=self.intensive)

    def _keeps_rof(self, game: Game, roll: Roll, result: Mishap) -> bool:
        vehicle, figures = self.id, self.id.figures
        if self._weapon != figures.ma or result in ("malfunction", "disabled"):
            return False
        area = (self.area or self.ammo in SMOKE_PHASES) and not any(each.name == "ma" for each in figures.salvage)
        hurried = self.intensive or game.phase == "AFPh" or vehicle.has(Marker.PINNED)
        return not (area or hurried) and roll.faces[0] <= figures.rof

    def _tell_roll(self, play: Play, vehicle: Vehicle, roll: Roll, numbers: Breakdown) -> None:
        if self.need is None:
            play.announce(f"{vehicle} fires {self._round}: {roll}.")
        else:
            hit = f"a {'turret' if roll.hits_turret else 'hull'} hit" if roll.total <= self.need else "a miss"
            play.announce(f"{vehicle} fires {self._round}: {roll}. It needed {self.need}: {hit}.", "C3.9")
        play.announce(f"{numbers}.", *((numbers.rule, "A19.131") if vehicle.shortage else (numbers.rule,)))

    def _explain_no_benefit(self, play: Play, vehicle: Vehicle) -> None:
        if self.supply == "none":
            play.announce("No supply benefit: it was declined.", "E10.2")
        elif self._could_benefit:
            game = view(play.game, BYSTANDER)  # Everyone hears this, so it goes by what all can see.
            if not (supplies := supplies_for(game, vehicle)):
                play.announce("No supply benefit: no supply of its ammunition is in reach.", "E10.2")
            elif not (reasons := list(no_benefit(game, game.vehicle(vehicle.id), supplies[0]))):
                play.announce(f"No supply benefit: {supplies[0]} is serving two others.", "E10.2")
            else:
                for reason in reasons:
                    play.announce(f"No supply benefit: {reason.text}", *reason.rules)

    def _suffer(self, play: Play, vehicle: Vehicle, result: Mishap) -> None:
        weapon = self._weapon
        if result == "low-ammo":
            play.mark(vehicle, Marker.LOW_AMMO)
            play.announce(f"The racks are nearly bare: {vehicle} has Low Ammo.", "D3.71")
        elif result == "malfunction":
            play.mark(vehicle, MALFUNCTIONED[weapon])
            play.announce(f"The {weapon.upper()} malfunctions, though the shot counts.", "D3.7")
        elif result == "disabled":
            play.announce(f"The {weapon.upper()} is disabled for good, though the shot counts.", "D3.7")
            disable(play, vehicle, weapon)

    def _record(self, play: Play, vehicle: Vehicle, kept: bool) -> None:
        game, did = play.game, vehicle.activity
        shot = Shot(self._weapon, game.phase, kept, self.intensive, self.ammo in SMOKE_PHASES, did.mp_spent)
        play.mark(play.unmark(vehicle, Marker.FIRST_FIRE), fire_marker(game, vehicle))
        play.record(vehicle, shots=(*did.shots, shot))
        if self._weapon == "ma":
            play.change(vehicle, rounds_fired=vehicle.rounds_fired + 1)


def has_a_job(game: Game, vehicle: Vehicle) -> bool:
    """In a solitaire scenario, only a gun that E10 concerns has anything to fire at."""
    return bool(vehicle.circled_b if game.scenario and game.scenario.player else vehicle.figures.gun)
