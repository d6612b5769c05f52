"""A shot, as far as E10 cares: which B# applies, and what the DR does to the gun."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, Self

from rules.ammo.benefit import cannot_serve, supplies_for, take_place, unfit_for_benefit
from rules.core.dice import Dice, Roll
from rules.core.refusal import Refusal, forbidden, impossible
from rules.crews.harm import disable
from rules.engine.command import Action
from rules.engine.game import Game
from rules.engine.options import Choice, Flag, Integer, Piece, Scope, Text
from rules.engine.play import Play
from rules.engine.views import view
from rules.firing.breakdown import Breakdown, Mishap, breakdown, depletion_number
from rules.firing.limits import cannot_fire, done, fire_marker, fire_phases, mounted
from rules.units.counters import Counter, Shot
from rules.units.figures import AMMO_TYPES, WEAPONS

Weapon = Annotated[str, Choice("Which weapon; the MA by default", WEAPONS)]


class _SupplyOrNone(Text):
    """Gives an id and not a counter, so that drawing on a hidden supply leaves the shot itself public."""

    def read(self, word: str, name: str, scope: Scope) -> Any:
        return "none" if word.lower() == "none" else scope.game.find(word).id

    def offers(self, scope: Scope) -> Iterable[str]:
        return [*map(scope.game.label, scope.game.supplies), "none"]


class Fire(Action, verb="fire", rules="E10.2 E10.21 D3.7 D3.71 C2.24 C8.9", rolls=True):
    """Fire a vehicle's weapon, and roll its DR.

    I rule on breakdown, Low Ammo, special ammunition and rate of fire; what it hits is yours to say. A supply's
    B12 benefit is used whenever it can be. Rolls: the DR.
    """

    id: Annotated[Counter, Piece("The vehicle", ("vehicle",), own=True, rule="D3.7")]
    weapon: Weapon = "ma"
    ammo: Annotated[str | None, Choice("The type of round", AMMO_TYPES)] = None
    area: Annotated[bool, Flag("It uses the Area Target Type")] = False
    intensive: Annotated[bool, Flag("Intensive Fire")] = False
    supply: Annotated[str | None, _SupplyOrNone("The supply to insist on, or none to decline the benefit")] = None
    need: Annotated[int | None, Integer("The Original DR that hits")] = None
    depletion: Annotated[int | None, Integer("The round's Depletion Number, if I ask for it", 0, 12)] = None

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        game, vehicle, weapon = scope.game, self.id, self._weapon
        if weapon == "ma" and not vehicle.figures.gun:
            yield impossible(f"The MA of {vehicle} is a flamethrower. Roll its DR, and mark what happens.")
            return
        yield from cannot_fire(game, vehicle, weapon, self.intensive)
        if weapon != "ma" and (self.ammo or self.area):
            yield impossible(f"The {weapon.upper()} is a MG: it has no ammunition types or Area Target Type.", "C8.9")
        elif self.ammo:
            depletion_number(game, vehicle, self.ammo, self.depletion)
            if vehicle.has(f"no-{self.ammo}"):
                yield forbidden(f"{vehicle} has run out of {self.ammo.upper()}.", "C8.9")
        if self.supply not in (None, "none"):
            yield from self._no_benefit(game, game.counters[self.supply])
        vehicle.figures.need("b", "rof", "pp", "cs_kind", *["circled", "salvage"] * (weapon == "ma"))

    def resolve(self, play: Play) -> None:
        game = view(play.game, frozenset({self.id.side}))
        supply = self._supply(game)
        numbers = self._numbers(supply)
        roll = play.dice(self.id)("firing", 2)
        result = numbers.result(roll.total)
        limit = depletion_number(game, self.id, self.ammo, self.depletion) if self.ammo else None
        fired = limit is None or roll.total <= limit or result != "none"  # C8.9
        kept = not fired or self._keeps_rof(game, roll, result)
        play.answer |= {"result": result, "benefit": bool(supply), "fired": fired, "rof": kept}

        if not fired:
            play.mark(self.id, f"no-{self.ammo}")
            text = f"{self.id} reaches for {self._round}: {roll}, above its Depletion Number of {limit}."
            play.say(f"{text} There is none, so the shot never happened.", "C8.9")
            return
        vehicle = play.reveal(self.id)
        play.say(f"{vehicle} fires {self._round}: {roll}.{self._hit(roll)}", *["C3.9"] * (self.need is not None))
        self._explain(play, game, supply, numbers)
        self._suffer(play, result)
        if limit is not None and roll.total >= limit:
            play.mark(vehicle, f"no-{self.ammo}")
            play.say(f"That was the last of its {self._round} (Depletion Number {limit}).", "C8.9")
        if result in ("none", "low-ammo"):
            play.say("It keeps its rate of fire." if kept else "That weapon is done for this Player Turn.", "C2.24")
        self._record(play, kept, supply)

    def outcome(self, scope: Scope, dice: Dice) -> str:
        return self._numbers(self._supply(scope.game)).result(dice("firing", 2).total)

    @classmethod
    def ideas(cls, game: Game, counter: Counter) -> Iterator[Self]:
        if counter.kind != "vehicle" or game.phase not in fire_phases(game, counter):
            return
        solitaire = game.scenario and game.scenario.player  # there, only a gun that E10 concerns has a job
        if counter.circled_b if solitaire else counter.figures["gun"]:
            yield cls(counter, intensive=done(counter, counter.figures.ma))

    @property
    def _weapon(self) -> str:
        return mounted(self.id, self.weapon)

    @property
    def _round(self) -> str:
        if self.ammo:
            return self.ammo if self.ammo in ("smoke", "canister") else self.ammo.upper()
        return f"its {self.id.figures.gun if self._weapon == 'ma' else self._weapon.upper()}"

    def _no_benefit(self, game: Game, supply: Counter) -> Iterator[Refusal]:
        if self._weapon != "ma" or not self.id.circled_b:
            yield impossible(f"A supply helps only a gun with a circled B#, not {self._round}.", "E10.2", "E10.1")
        else:
            yield from unfit_for_benefit(game, self.id)
            yield from cannot_serve(game, self.id, supply)

    def _supply(self, game: Game) -> Counter | None:
        """The supply whose benefit this shot gets."""
        if self.supply == "none" or self._weapon != "ma" or not self.id.circled_b:
            return None
        if self.supply:
            return game.counters.get(self.supply)
        return next((s for s in supplies_for(game, self.id) if not any(self._no_benefit(game, s))), None)

    def _numbers(self, supply: Counter | None) -> Breakdown:
        return breakdown(self.id, self._weapon, benefit=bool(supply), intensive=self.intensive)

    def _keeps_rof(self, game: Game, roll: Roll, result: Mishap) -> bool:
        vehicle, figures = self.id, self.id.figures
        if self._weapon != figures.ma or result in ("malfunction", "disabled"):
            return False
        area = (self.area or self.ammo in ("smoke", "wp")) and not any(e.name == "ma" for e in figures.salvage)
        hurried = self.intensive or game.phase == "AFPh" or vehicle.has("pinned")
        return not (area or hurried) and roll.faces[0] <= int(figures["rof"] or 0)

    def _hit(self, roll: Roll) -> str:
        if self.need is None:
            return ""
        hit = f"a {'turret' if roll.hits_turret else 'hull'} hit" if roll.total <= self.need else "a miss"
        return f" It needed {self.need}: {hit}."

    def _explain(self, play: Play, game: Game, supply: Counter | None, numbers: Breakdown) -> None:
        play.say(f"{numbers}.", numbers.rule, *["A19.131"] * self.id.shortage)
        if supply:
            play.say(
                f"{supply} hands up the rounds, so the circled B# does not apply.",
                "E10.2",
                *["E10.6"] * (supply.kind == "dump"),
            )
        elif self.supply == "none":
            play.say("No supply benefit: it was declined.", "E10.2")
        elif self._weapon == "ma" and self.id.circled_b:
            # Any side may hear this, so it goes by the supplies that all can see.
            public = [each for each in supplies_for(game, self.id) if not each.hidden]
            reasons = list(self._no_benefit(game, public[0])) if public else []
            for reason in reasons or [forbidden("no supply of its ammunition is in reach.", "E10.2")]:
                play.say(f"No supply benefit: {reason.text}", *reason.rules)

    def _suffer(self, play: Play, result: Mishap) -> None:
        vehicle, weapon = play[self.id], self._weapon
        if result == "low-ammo":
            play.mark(vehicle, "low-ammo")
            play.say(f"The racks are nearly bare: {vehicle} has Low Ammo.", "D3.71")
        elif result == "malfunction":
            play.mark(vehicle, f"{weapon}-malfunctioned")
            play.say(f"The {weapon.upper()} malfunctions, though the shot counts.", "D3.7")
        elif result == "disabled":
            play.say(f"The {weapon.upper()} is disabled for good, though the shot counts.", "D3.7")
            disable(play, vehicle, weapon)

    def _record(self, play: Play, kept: bool, supply: Counter | None) -> None:
        game, vehicle = play.game, play[self.id]
        shot = Shot(self._weapon, game.phase, kept, self.intensive)
        play.mark(play.unmark(vehicle, "first-fire"), fire_marker(game, vehicle))
        play.note(vehicle, shots=(*vehicle.activity.shots, shot))
        play.change(vehicle, rounds_fired=vehicle.rounds_fired + (self._weapon == "ma"))
        if supply:
            take_place(play, vehicle, play[supply])
            if game.phase == "PFPh" and supply.kind == "vehicle" and not supply.has("prep-fire"):
                play.mark(supply, "prep-fire")
                play.say(f"{supply} is marked Prep Fire too, and cannot move in this MPh.", "E10.21")
