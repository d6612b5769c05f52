"""The order to fire, and the question of what it would do."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import Annotated, Any, Literal, Self

from rules.board.layout import OFF, Hex
from rules.board.location import Location
from rules.core.lines import Line
from rules.core.refusal import Refusal, Refused, impossible, read_choice
from rules.core.sides import BYSTANDER
from rules.core.text import code
from rules.engine.blasts import artillery_comes_first, end_the_calls
from rules.engine.command import COMMANDS, Action, Answer, Command, Question
from rules.engine.game import Game
from rules.engine.options import (
    Choice,
    CounterOrLocation,
    Flag,
    HexName,
    Integer,
    LocationName,
    OpenChoice,
    Path,
    Piece,
    Pieces,
    Scope,
)
from rules.engine.play import Play
from rules.engine.views import view
from rules.fire.commands.by_hand import REAR_MG, WAYS_OF_FIRING
from rules.fire.commands.duels import foresee_duel
from rules.fire.commands.groups import groups_in_a_hex, whole_hex
from rules.fire.commands.planning import (
    WEAPON_WORDS,
    Firer,
    Shot,
    can_be_at_a_vehicle,
    plan_shot,
    turns_a_hull,
    with_a_use_for_its_tactics,
)
from rules.fire.commands.readiness import may_fire
from rules.fire.commands.special_weapons import is_mortar, is_placed, spenders, uses_of_charges
from rules.fire.firer.limits import done, fire_phases
from rules.fire.firer.mounted import transport_of
from rules.fire.firer.opportunity import OpportunityFire
from rules.fire.line.fire_options import FireOptions
from rules.fire.line.line_of_fire import LineOfFire
from rules.fire.ordnance.explaining import in_words, kind_of
from rules.fire.ordnance.latw import LightWeapon
from rules.sight.line import Sight
from rules.sight.notices import shot_notices
from rules.units.counters import (
    Battery,
    Counter,
    Crewed,
    Infantry,
    Supply,
    Unit,
    Vehicle,
    Wreck,
    is_moving,
)
from rules.units.markers import AMMO_TYPES, Ammo
from rules.units.places import Locatable, hex_of


class _SupplyOrNone(Piece):
    def read(self, word: str, name: str, scope: Scope) -> Any:
        return "none" if word.lower() == "none" else super().read(word, name, scope)

    def offers(self, scope: Scope) -> Iterable[str]:
        return [*map(scope.game.label, scope.game.supplies), "none"]


class _Target(CounterOrLocation):
    def read(self, word: str, name: str, scope: Scope) -> Any:
        if len(parts := word.replace(",", " ").split()) == 2 and "," in word:
            for part in parts:
                super().read(part, name, scope)
            second = code(f"spray:{parts[1]}")
            raise Refused(impossible(f"Name one target. For Spraying Fire, add {second} to it.", "A7.34", "A9.5"))
        target = super().read(word, name, scope)
        return target.hex if target == Location(target.hex) else target


class _Weapons(OpenChoice):
    def read(self, word: str, name: str, scope: Scope) -> Any:
        words = word.replace(",", " ").split() or [word]
        if "rmg" in map(str.lower, words):
            raise Refused(REAR_MG)
        return tuple(dict.fromkeys(read_choice(each, "weapon", self.choices) for each in words))


class _Shooting(Command):
    id: Annotated[
        tuple[Firer, ...],
        Pieces("Who fires: a vehicle, Gun or weapon, a fire group like sq,lmg,ldr, or a hex", own=True, rule="D3.7"),
    ]
    target: Annotated[
        Locatable | None, _Target("What it fires at: a counter, a hex, or a floor like K5h1", positional=True)
    ] = None
    weapon: Annotated[
        tuple[str, ...],
        _Weapons("The MA by default; mg for all that bear, a list like bmg,cmg, sa, ife, pf or ft", WEAPON_WORDS),
    ] = ("ma",)
    ammo: Annotated[Ammo | None, Choice("The type of round; by default AP at armor, and otherwise HE", AMMO_TYPES)] = (
        None
    )
    area: Annotated[bool, Flag("It uses the Area Target Type")] = False
    intensive: Annotated[bool, Flag("Intensive Fire")] = False
    immobilize: Annotated[bool, Flag("Deliberate Immobilization")] = False
    vehicle: Annotated[
        bool, Flag('At a "?" or a hex, it uses the Vehicle Target Type, or a FT or DC attacks an AFV')
    ] = False
    supply: Annotated[
        Supply | Literal["none"] | None,
        _SupplyOrNone("The supply to insist on, or none to decline the benefit", rule="E10.2", discreet=True),
    ] = None
    drm: Annotated[int, Integer("Your own modifiers, in total, for the rules that I leave out", -99, 99)] = 0
    need: Annotated[int | None, Integer("With no target: the Original DR that hits")] = None
    depletion: Annotated[int | None, Integer("The round's Depletion Number, if I ask for it", 0, 12)] = None
    tk: Annotated[int | None, Integer("Your own Basic To Kill number against armor", 1, 99)] = None
    spotter: Annotated[
        Infantry | None, Piece("The unit that spots for a mortar", own=True, rule="C9.3", discreet=True)
    ] = None
    spray: Annotated[Location | None, LocationName("Spraying Fire: a second hex or floor, next to the target's")] = None
    snap: Annotated[bool, Flag("A Snap Shot at the hexside that the mover has just crossed")] = False
    lane: Annotated[Hex | None, HexName("Each MG then lays a Fire Lane as far as this hex")] = None
    residual: Annotated[bool, Flag("In First Fire, each MG gives up its ROF, and so leaves Residual FP")] = False
    cluster: Annotated[tuple[Hex, ...], Path("For canister: the other two hexes round the vertex")] = ()
    hull: Annotated[bool, Flag("A vehicle turns its hull to the target, and not just its turret")] = False
    assault: Annotated[bool, Flag("Grenades or a Placed DC begin an Assault Move")] = False
    desperation: Annotated[bool, Flag("A PF, PSK or BAZ fires from indoors with no +2, and its backblast strikes")] = (
        False
    )
    opportunity: Annotated[bool, Flag("In the PFPh, with no target: wait, and fire in full in the AFPh")] = False

    by_hand = WAYS_OF_FIRING

    def shot(self, game: Game) -> Shot:
        order = FireOptions(*(getattr(self, name) for name in FireOptions._fields))
        if not self.opportunity:
            shot = plan_shot(game, self.id, self.target, self.weapon, order, self.need)
            self._check_flags(game, shot, order)
            return with_a_use_for_its_tactics(game, shot, order)
        if self.target or order != FireOptions() or self.weapon != ("ma",) or self.need is not None:
            raise Refused(
                impossible("Opportunity Fire names only who will fire. The rest waits for the AFPh.", "A7.25")
            )
        return OpportunityFire(game, self.id)

    def _check_flags(self, game: Game, shot: Shot, order: FireOptions) -> None:
        """Refuses `vehicle`, `desperation`, `assault` or `hull` if the shot has no use for it."""
        if order.vehicle and not can_be_at_a_vehicle(shot):
            text = f"{code('vehicle')} is for a FT, a DC that is thrown, or a To Hit DR that is not Area fire."
            raise Refused(impossible(text, "C3.31"))
        if order.desperation and not isinstance(shot, LightWeapon):
            raise Refused(impossible(f"{code('desperation')} is for a PF, a PSK or a BAZ.", "C13.81"))
        if order.assault and not spenders(game, self.id, self.ammo):
            text = f"{code('assault')} is for a unit that begins its move by throwing smoke or Placing a DC."
            raise Refused(impossible(text, "A4.61"))
        if order.hull and not turns_a_hull(shot):
            text = f"{code('hull')} is for a vehicle's gun or MG, at a target outside its VCA. Leave that out."
            raise Refused(impossible(text, "C5.11"))

    def ground_notices(self, game: Game) -> Iterator[tuple[list[Counter], Line]]:
        """Each rule of the ground that the bot leaves out and that could change the shot, with whom it concerns."""
        target = self.target if isinstance(self.target, Counter) else None
        if self.target and hex_of(self.target) != OFF:
            for firer in self.id:
                for notice in shot_notices(Sight(view(game, BYSTANDER), firer, self.target), firer, target):
                    yield [firer, *filter(None, [target])], notice

    @classmethod
    def meant_by_a_hex(cls, there: list[Counter], words: Mapping[str, str], scope: Scope) -> Sequence[Counter]:
        """The best legal group in the hex against the target, or the vehicle, Gun or weapon that would do better."""
        game, firers = scope.game, [each for each in there if isinstance(each, Firer)]
        if "target" not in words or len(words["id"].replace(",", " ").split()) > 1:  # It is part of a wider group.
            units = [each for each in firers if isinstance(each, Infantry) and may_fire(game, each)]
            return whole_hex(game, units[0], cls._target(words, scope)) if units and "target" in words else firers
        wanted = Fire.read({**words, "id": game.label(firers[0])}, scope)
        groups = groups_in_a_hex(game, firers, cls._target(words, scope))
        best = ranked(scope, [replace(wanted, id=group) for group in groups])
        return best[0][0].id if best else next(iter(groups), firers[:1])

    @classmethod
    def _target(cls, words: Mapping[str, str], scope: Scope) -> Locatable:
        target: Locatable = cls.options()["target"].kind.read(words["target"], "target", scope)
        return target

    @classmethod
    def best_words(cls, name: str, words: Mapping[str, str], scope: Scope) -> list[str]:
        if name != "target" or "id" not in words:
            return []
        wanted = Fire.read({other: word for other, word in words.items() if other != name}, scope)
        targets = enemies_of(scope.game, wanted.id[0])[:MOST_WEIGHED]
        shots = ranked(scope, [replace(wanted, target=target) for target in targets])
        return [fire.words(scope.game)[name] for fire, _ in shots if isinstance(fire.target, Counter)]


class Fire(_Shooting, Action, verb="fire", rules="C3.3 E10.2 E10.21 D3.7 D3.71 C2.24 C8.9", rolls=True):
    """Fire at a target, and carry the shot through to its end.

    Of Infantry, exactly those that you name take part, and a leader who is named directs.
    I pick the Target Type and the round, turn the turret or hull, add up the modifiers, and apply the result. The
    same DR settles breakdown, Low Ammo, special ammunition and rate of fire, with a supply's B12 benefit whenever
    it can be had. On an own board you may leave the target out, and settle the effect yourselves. Rolls: a Bog Check
    for turning; a PF's dr; To Hit; an Improbable or Critical Hit's dr; Random Selection for a PF or a Critical Hit; To
    Kill or the IFT; each vehicle's checks and survival; Random Selection and Infantry's checks; any explosion.
    """

    keeps_concealment = True
    suggested_in = ("PFPh", "MPh", "DFPh", "AFPh")

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        yield from self.refusals_of(scope.game, self.shot(scope.game))

    def refusals_of(self, game: Game, shot: Shot) -> Iterator[Refusal]:
        yield from shot.refusals()
        if self._attacks:
            yield from artillery_comes_first(game, self.id[0].side)

    @property
    def _attacks(self) -> bool:
        return not (self.opportunity or self.ammo in ("smoke", "wp"))

    def refusals_for_dummies(self) -> Iterator[Refusal]:
        return replace(self, target=None).refusals_for_dummies() if self.target else super().refusals_for_dummies()

    def movers(self, game: Game) -> Sequence[Unit]:
        if stack := spenders(game, self.id, self.ammo):
            return stack
        vehicles = (firer if isinstance(firer, Vehicle) else transport_of(game, firer) for firer in self.id)
        return list({each.serial: each for each in vehicles if each}.values())

    def resolve(self, play: Play) -> None:
        self.carry_through(play, self.shot(play.game))

    def carry_through(self, play: Play, shot: Shot) -> None:
        notices = list(self.ground_notices(play.game))
        with play.on_behalf_of(self.id):
            shot.resolve(play)
        if self._attacks:
            end_the_calls(play, self.id[0].side)
        for about, notice in notices:
            play.give_notice(about, notice)

    def chances(self, scope: Scope) -> Mapping[str | None, Fraction]:
        return dict(self.shot(scope.game).chances().items())

    @classmethod
    def is_promising(cls, words: Mapping[str, str], game: Game) -> bool | None:
        return may_fire(game, game.find(words["id"])) if "id" in words and "target" not in words else None

    @classmethod
    def next_shot(cls, firer: Crewed, target: Counter | None = None) -> Self:
        """The order for the next shot of the firer's MA, whether or not that is allowed."""
        return cls((firer,), target, intensive=done(firer, "ma"))

    @classmethod
    def ideas(cls, game: Game, counter: Counter) -> Iterator[Self]:
        """Suggests another shot at what the counter has acquired. Any other target is chosen from `targets`."""
        yield from (cls((charge,), target) for charge, target in uses_of_charges(game, counter))
        if not isinstance(counter, Crewed) or game.phase not in fire_phases(game, counter):
            return
        if acquired := counter.acquired:
            for target in game.in_hex(acquired.hex):
                if target.serial == acquired.follows and not isinstance(target, Wreck):
                    yield cls.next_shot(counter, target)
        elif is_a_drill(game) and counter.circled_b:  # It shells an enemy beyond the table.
            yield cls.next_shot(counter)


def is_a_drill(game: Game) -> bool:
    """Whether the game is a solitaire scenario on an own board, whose enemy is a script and not there to be shot at."""
    return bool(game.scenario and game.scenario.player and not game.battle)


class Aim(_Shooting, Question, verb="aim", rules="C3.3"):
    """Ask what a shot would need, with every modifier and the chance of each result.

    It takes the options of `fire`, is refused as that would be, and rolls nothing. For a battery it is `observe`.
    """

    @classmethod
    def read(cls, words: Mapping[str, str], scope: Scope) -> Any:
        if not any(isinstance(each, Battery) for each in scope.game.called(words["id"])):
            return super().read(words, scope)
        if words.keys() != {"id", "target"}:
            raise Refused(impossible(f"Aim a battery at one counter or hex, like {code('aim arty K5')}."))
        return COMMANDS["observe"].read(words, scope)

    def answer(self, scope: Scope) -> Answer:
        fire = Fire(*(getattr(self, option.field) for option in self.options().values()))
        if self.target is None and not (self.opportunity or is_placed(self.id[0])):
            raise Refused(
                impossible(f"Aim at what? {code(f'targets {scope.game.label(self.id[0])}')} lists its choices.")
            )
        shot = fire.shot(scope.game)
        decision = scope.game.decision
        waiting = decision.refusals(Fire.verb, scope.seats) if decision else ()
        if refusals := list(waiting) or list(fire.refusals_of(scope.game, shot)):
            raise Refused(*refusals)
        answer, chances = shot.explain(), shot.chances()
        is_only_smoke = chances.keys() == {"none"} and self.ammo in ("smoke", "wp")
        verdict = [] if is_only_smoke else [Line(f"In all: {in_words(chances)}.")]
        place, duel = foresee_duel(scope.game, shot, self.id)
        first_fire = scope.game.battle and scope.game.phase == "MPh" and self.id[0].side == scope.game.defender
        return Answer(
            [*answer.lines, *verdict, *duel, *dict.fromkeys(notice for _, notice in self.ground_notices(scope.game))],
            answer.data
            | self._of_a_vehicle(scope.game)
            | {"odds": {k: str(v) for k, v in chances.items()}}
            | ({"duel": place} if first_fire else {}),
            [fire],
        )

    def _of_a_vehicle(self, game: Game) -> dict[str, bool]:
        if not isinstance(target := self.target, Vehicle | Wreck):
            return {}
        indirect = is_mortar(self.id[0])  # D4.2
        return {"hull_down": not indirect and LineOfFire(game, self.id[0], target).hull_down(target)}


MOST_WEIGHED = 60  # No more targets than this, the nearest, are weighed for one firer.
_WORTH = {"burn": 1, "eliminated": 1, "KIA": 1, "K": 0.7, "immobilized": 0.5, "shocked": 0.5, "stunned": 0.3, "MC": 0.3}
_WORTH |= {"hit": 0.2, "possible-shock": 0.15, "PTC": 0.1, "placed": 0, "none": 0}


def enemies_of(game: Game, firer: Counter) -> list[Counter]:
    """The enemies that the firer might fire at, the nearest first."""
    if firer.hex == OFF:
        return []
    first_fire = game.phase == "MPh" and firer.side == game.defender
    enemies: list[Counter] = [
        each
        for each in game.counters.values()
        if each.side != firer.side and each.hex != OFF and not each.uses_hip
        if (is_moving(each) if first_fire else game.stands_alone(each))
    ]
    return sorted(enemies, key=lambda enemy: game.map.range(firer.hex, enemy.hex))


Chances = dict[str, Fraction]


def worth(chances: Mapping[str, Fraction]) -> float:
    """How much harm a shot can be expected to do, where 1 is a certain kill."""
    return sum(float(chance) * _WORTH[kind_of(effect)] for effect, chance in chances.items())


def ranked(scope: Scope, orders: Iterable[Fire]) -> list[tuple[Fire, Chances]]:
    """The orders that are allowed, each with its chances, the best first."""
    shots = []
    for fire in () if scope.game.interrupted else orders:
        with suppress(Refused):
            if not any((shot := fire.shot(scope.game)).refusals()):
                shots.append((fire, shot.chances()))
    return sorted(shots, key=lambda shot: -worth(shot[1]))
