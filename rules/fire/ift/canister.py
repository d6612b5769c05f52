"""Canister: one DR on the IFT against three hexes, and the hex before them (C8.4)."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from rules.ammo.benefit import bounding
from rules.board.layout import Hex
from rules.board.location import Location
from rules.core.dice import Dice, Roll, chances_of
from rules.core.lines import Line
from rules.core.refusal import Refusal, Refused, forbidden, impossible
from rules.core.roll_kinds import RollKind
from rules.core.sides import enemy_of
from rules.core.text import bold, code, series
from rules.damage.fire_attack import Victim
from rules.engine.command import Answer
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.views import view
from rules.fire.firer.discharge import Discharge
from rules.fire.firer.limits import pinned
from rules.fire.ift.direct import DirectFire, FirepowerShare
from rules.fire.ift.drm import IftContext
from rules.fire.line.acquisition import lose_acquisition
from rules.fire.line.clusters import Cluster, clusters_from
from rules.fire.line.dash import dashers, too_quick_to_turn_for
from rules.fire.line.earlier_shots import noted_in, out_of_turn
from rules.fire.line.elevation import too_steep
from rules.fire.line.fire_options import FireOptions, idle_options
from rules.fire.line.line_of_fire import LineOfFire, under_way
from rules.fire.line.pillboxes import proof_against_small_arms
from rules.fire.line.traverse import Traverse
from rules.fire.ordnance.explaining import column_of
from rules.units.counters import Crewed, Infantry, Vehicle
from rules.units.figures import calibre
from rules.units.places import Locatable, location_of

CANISTER_FP = {37: 12, 75: 20, 105: 24}
REACH = 3


def canister_fp(firer: Crewed) -> int | None:
    return CANISTER_FP.get(int(calibre(firer.figures.ordnance))) if firer.figures.ordnance else None


class CanisterLine(LineOfFire):
    """The line to one Location that canister sweeps. Friends there are struck too."""

    def victims(self, *, friends_too: bool = False) -> list[Victim]:
        return super().victims(friends_too=True)


@dataclass(frozen=True)
class CanisterShot:
    game: Game
    firer: Crewed
    target: Locatable
    order: FireOptions

    @cached_property
    def line(self) -> CanisterLine:
        return CanisterLine(self.game, self.firer, self.target)

    @cached_property
    def cluster(self) -> Cluster:
        """The cluster that is named, or else the one with no friends, no turning and the most enemies.

        The line to it runs through an adjacent target's hex, and not along its side.
        """
        hex, named = self.line.hex, set(self.order.cluster)
        reaching = [each for each in clusters_from(self.game, self.firer.hex) if hex in (*each.hexes, *each.on_the_way)]
        if not reaching:
            text = f"Canister reaches from 1 to {REACH} hexes, and {hex} is at {self.line.range}."
            raise Refused(impossible(text, "C8.4", "C8.41"))
        if not (fitting := [each for each in reaching if named <= set(each.hexes)]):
            ways = (code(f"cluster:{','.join(other for other in each.hexes if other != hex)}") for each in reaching)
            raise Refused(impossible(f"Canister is fired at a vertex. For {hex}, give {series(ways, 'or')}.", "C8.4"))
        through_it = [each for each in fitting if each.on_the_way == (hex,)]
        return min(through_it or fitting, key=self._drawbacks)

    @property
    def strikes_friends(self) -> bool:
        return self._drawbacks(self.cluster)[0]

    def _drawbacks(self, cluster: Cluster) -> tuple[bool, bool, int]:
        seen, side = view(self.game, frozenset({self.firer.side})), self.firer.side
        there = [
            each for place in self._swept(cluster) for each in seen.stack(place) if isinstance(each, Infantry | Vehicle)
        ]
        soft = [each for each in there if isinstance(each, Infantry) or each.exposed]
        friends = sum(each.side == side for each in soft)
        return bool(friends), self._traverse_for(cluster).turns, friends - (len(soft) - friends)

    def _swept(self, cluster: Cluster) -> list[Location]:
        """The ground-floor Locations that are at the target's level and in the firer's sight."""
        game, level = self.game, self._level
        on_the_way = cluster.on_the_way if level(self.line.hex) == level(self.firer.hex) else ()
        hexes = (hex for hex in (*cluster.hexes, *on_the_way) if level(hex) == level(self.line.hex))
        places = (place for hex in hexes for place in game.locations_in(hex) if not place.floor)
        open_to_it = (place for place in places if not any(proof_against_small_arms(game, self.firer, place)))
        return game.in_map_order(place for place in open_to_it if self.line.towards(place).sight.clear)

    def _level(self, hex: Hex) -> int:
        return self.game.ground.level(self.game.map.point(hex))

    def _traverse_for(self, cluster: Cluster) -> Traverse:
        return Traverse.towards(self.game, self.firer, ["ma"], cluster.bearing, by_the_hull=self.order.hull)

    @cached_property
    def traverse(self) -> Traverse:
        return self._traverse_for(self.cluster)

    @cached_property
    def discharge(self) -> Discharge:
        return self.order.discharge(self.game, self.firer, "ma", "canister", rof_lost=self.traverse.rof_lost)

    @cached_property
    def attack(self) -> DirectFire:
        """The attack on the target's own Location."""
        return self._attack_along(self.line)

    @cached_property
    def attacks(self) -> list[DirectFire]:
        """The attack on each Location, by column and row."""
        own = self.line.location
        places = self.game.in_map_order({own, *self._swept(self.cluster)})
        return [
            self.attack if place == own else self._attack_along(CanisterLine(self.game, self.firer, place))
            for place in places
        ]

    def _halvings(self, line: LineOfFire) -> Iterator[str]:
        game, firer, crew = self.game, self.firer, self.game.holder_or_self(self.firer)
        came_to_it = game.phase == "AFPh" and isinstance(crew, Infantry) and crew.activity.path
        near = line.hex in self.cluster.on_the_way
        for applies, why in (
            (line.bounding_first_fire or (isinstance(firer, Vehicle) and bounding(game, firer)), "Bounding Fire"),
            (came_to_it, "its crew has moved"),
            (under_way(firer), "not stopped"),
            (self.order.intensive, "Intensive Fire"),
            (pinned(game, firer), "pinned"),
            (line.location.pillbox, "a pillbox"),  # B30.112
            (near, "the hex on the way"),
            (near and self.cluster.on_the_way[1:], "along a hexside"),
        ):
            if applies:
                yield why

    def _attack_along(self, line: LineOfFire) -> DirectFire:
        changes = tuple((0.5, why) for why in self._halvings(line))
        context = IftContext(
            RollKind.IFT,
            self.game,
            [self.game.holder_or_self(self.firer)],
            line=line,
            weapons=("ma",),
            turning=self.traverse.case_a,
            own_drm=self.order.drm,
        )
        share = FirepowerShare("canister", canister_fp(self.firer) or 0, changes, dashers=dashers(line))
        return DirectFire(context, [share])

    def refusals(self) -> Iterator[Refusal]:
        line, firer, order = self.line, self.firer, self.order
        firer.figures.need("turret")
        yield from order.has_no_use_for("Canister", "area", "immobilize", "tk")
        yield from self.discharge.refusals()
        yield from idle_options(self.discharge, order)
        if line.hex in self.cluster.on_the_way and line.rise:
            yield forbidden(f"Canister sweeps the next hex only at the level of {firer}.", "C8.41")
        yield from out_of_turn(line, firer, "ma", order.intensive)
        yield from self.traverse.refusals()
        yield from too_quick_to_turn_for(line) if self.traverse.turns else ()
        yield from too_steep(line, firer, "ma")
        yield from self.attack.refusals()

    def chances(self) -> dict[str, Fraction]:
        attack, limit = self.attack, self.discharge.limit or 12
        struck = attack.struck(attack.first) if attack.first else None

        def effect(dice: Dice) -> str:
            roll = dice(RollKind.IFT, 2)
            result = attack.first_reading.result(roll, dice) if roll.total <= limit else "none"
            return struck.felt(result) if struck else result

        return self.traverse.allowing_for_bog(chances_of(effect))

    def _opening(self, verb: str) -> Line:
        hexes = series(self.cluster.hexes)
        return Line(f"{self.firer} {verb} canister at {self.line.target}, where {hexes} meet.", ("C8.4",))

    def explain(self) -> Answer:
        answer, others = self.attack.explain(self._opening("would fire")), []
        for attack in (each for each in self.attacks if each is not self.attack and each.victims):
            reading, friends = attack.first_reading, [each for each in attack.victims if each.side == self.firer.side]
            there = f"{attack.line.location} on {bold(column_of(reading))} FP, with a DRM of {reading.drm:+}"
            own = f" That strikes your own {series(friends)}." if friends else ""
            others.append(Line(f"The same DR attacks {there}.{own}", ("C8.4", "C8.41")))
        limit = [Line(f"Depletion Number {self.discharge.limit}.", ("C8.9",))] if self.discharge.limit else []
        return Answer([*answer.lines, *others, *self.traverse.explained(), *limit], answer.data)

    def resolve(self, play: Play) -> None:
        firer, discharge = self.firer, self.discharge
        for attack in self.attacks:
            attack.need_figures()
        play.answer["effect"] = "none"
        numbers, _ = discharge.numbers, discharge.limit  # Both read figures, which must come before the roll.
        if not self.traverse.gets_round(play):
            return
        roll = play.dice(firer)(RollKind.IFT, 2)
        if not discharge.goes_off(play, roll):
            return
        self.traverse.make(play)
        self._sweep(play, roll)
        lose_acquisition(play, firer)  # C6.5
        result = numbers.result(roll.total)
        shot = noted_in(self.line, firer, self.traverse.noted_in(discharge.shot(roll, result)))
        discharge.apply_to_firer(play, roll, result, shot)
        discharge.tell_of_rof(play, shot.kept_rof)
        if not shot.kept_rof and result in ("none", "low-ammo"):  # A8.23
            self.attack.leave_residual(play, roll, self.attack.shares)

    def _sweep(self, play: Play, roll: Roll) -> None:
        """Strikes each Location. One that seems empty is passed over only if nobody could be hidden there."""
        answer, opening = play.answer, self._opening("fires")
        unseen = enemy_of(self.firer.side) in self.game.has_hidden and not self.line.first_fire
        struck = [each for each in self.attacks if each is self.attack or each.victims or unseen]
        if struck[1:]:
            play.announce(opening.text, *opening.rules)
        for attack in struck:
            play.answer = answer if attack is self.attack else {}
            sweeps = Line(f"The canister sweeps {attack.line.location}.", ("C8.4",))
            attack.announce(play, sweeps if struck[1:] else opening, roll, [self.firer], "canister")
            attack.strike(play, roll)
        play.answer = answer


def fires_by_the_table(game: Game, firer: Crewed, target: Locatable) -> bool:
    """Whether the bot resolves this shot of canister. Other calibres and upper floors are left to the players."""
    return game.battle and bool(canister_fp(firer)) and not location_of(target).floor
