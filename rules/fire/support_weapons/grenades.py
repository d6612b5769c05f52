"""Smoke and WP grenades (A24.1, A24.3)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from rules.board import geometry
from rules.core.dates import in_span, read_dated
from rules.core.lines import Line
from rules.core.modifiers import Modifier, in_brackets, total
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.roll_kinds import RollKind
from rules.core.text import bold
from rules.engine.battlefield import SmokeCounter
from rules.engine.command import Answer
from rules.engine.drm import DrmTable, RollContext, cx, gather
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.telling import checked
from rules.fire.effects.terrain_damage import tell_of_wp
from rules.fire.line.fire_options import FireOptions
from rules.fire.line.line_of_fire import LineOfFire
from rules.fire.ordnance.explaining import listed
from rules.fire.ordnance.smoke_rounds import burn_with_grenade
from rules.fire.support_weapons.handling import is_within_a_throw
from rules.fire.support_weapons.spending import cannot_spend, spend
from rules.movement.vehicles.turning import hexspines_between
from rules.sight.concealment import lose_concealment
from rules.units.counters import Infantry, Vehicle
from rules.units.markers import Marker
from rules.units.nations import national
from rules.units.places import Locatable, location_of
from rules.units.ratings import rating_of

STOPS_ON = 6
CARRIES_UPHILL = 3  # A grenade gets up a level on a dr of this or less.
CHINESE_WITH_WP = "5-3-7"
GRENADE_DRM: DrmTable[RollContext] = (cx,)


def exponent_of(game: Game, unit: Infantry, *, wp: bool = False) -> int:
    """The highest dr on which the unit places smoke or WP, or 0 if it has no such grenades (A25.34, A25.46)."""
    rating = rating_of(unit, game.battle)
    if not rating or unit.type != "squad" or unit.has(Marker.UNARMED):
        return 0
    if not wp:
        return rating.smoke
    kinds = map(read_dated, national(unit.nation, "grenades").split())
    issued = any(kind == "wp" and in_span(game.month, dates, "A24.3") for kind, dates in kinds)
    return (
        max(rating.smoke - 1, 0) if issued and (unit.nation != "chinese" or rating.strength == CHINESE_WITH_WP) else 0
    )


@dataclass(frozen=True)
class Grenades:
    line: LineOfFire
    stack: Sequence[Infantry]  # The squad that throws is first.
    order: FireOptions

    @property
    def squad(self) -> Infantry:
        return self.stack[0]

    @property
    def wp(self) -> bool:
        return self.order.ammo == "wp"

    @property
    def _what(self) -> str:
        return "WP" if self.wp else "smoke"

    @property
    def _exponent(self) -> int:
        return exponent_of(self.line.game, self.squad, wp=self.wp)

    @property
    def _modifiers(self) -> list[Modifier]:
        return gather(GRENADE_DRM, RollContext(RollKind.SMOKE_PLACEMENT, self.line.game, [self.squad]))

    @property
    def need(self) -> int:
        """The highest Original dr that places the smoke."""
        return self._exponent - total(self._modifiers)

    @property
    def mf(self) -> int:
        return 1 if self.line.location == self.squad.location else 2

    @property
    def _uphill(self) -> bool:
        return self.line.rise > 0

    def refusals(self) -> Iterator[Refusal]:
        game, squad = self.line.game, self.squad
        yield from self.order.has_no_use_but("A grenade", "ammo", "assault")
        if not self._exponent:
            yield impossible(f"{squad} has no {self._what} grenades.", "A24.3" if self.wp else "A24.1")
            return
        if early := list(game.wrong_phase(f"{squad} throws grenades", squad.side, ("MPh",), "A24.1")):
            yield from early
            return
        if self.need < 1:
            yield forbidden(f"{squad} is CX, and with 1 added no dr would place its {self._what}.", "A4.51", "A24.1")
        if squad.activity.tried_grenades:
            yield forbidden(f"{squad} has had its one try at smoke in this MPh.", "A24.1")
        yield from cannot_spend(game, self.stack, self.mf, "A24.1", assault=self.order.assault)
        yield from self._cannot_land()
        for vehicle in game.at(self.line.location, Vehicle) if self.wp else ():
            self.line.need_figures(vehicle)

    def _cannot_land(self) -> Iterator[Refusal]:
        line, game = self.line, self.line.game
        if (terrain := game.terrain_at(line.hex)).name in ("water", "marsh"):
            yield forbidden(f"Smoke cannot be laid in the {terrain} in {line.hex}.", "A24.1")
        elif line.location != self.squad.location and not (is_within_a_throw(line) and line.rise <= 1):
            text = f"A grenade reaches only an ADJACENT Location, at most one level up, and not {line.location}."
            yield forbidden(text, "A24.1")
        if game.wind == "heavy":
            yield forbidden("No smoke stays in Heavy Winds.", "A24.11", "B25.63")
        elif game.wind == "breeze" and line.range == 1 and game.wind_toward is not None:
            way = geometry.side_towards(game.map.point(self.squad.hex), game.map.point(line.hex))
            if hexspines_between(way, game.wind_toward) > 1:
                yield forbidden(f"{line.hex} is upwind, so in a Mild Breeze no grenade may be thrown there.", "A24.1")

    def chances(self) -> dict[str, Fraction]:
        placed = Fraction(self.need, 6) * (Fraction(CARRIES_UPHILL, 6) if self._uphill else 1)
        return {"placed": placed, "none": 1 - placed}

    def explain(self) -> Answer:
        line = self.line
        text = f"{self.squad} would spend {self.mf} MF, and place {self._what} in {line.location}"
        lines = [Line(f"{text} on a dr of {bold(self.need)} or less. A {STOPS_ON} ends its MPh.", ("A24.1",))]
        lines += listed(self._modifiers)
        if self._uphill:
            lines.append(
                Line(f"Uphill, it falls back on the squad if a second dr is over {CARRIES_UPHILL}.", ("A24.1",))
            )
        if self.wp:
            lines.append(Line("All where it lands take a NMC, friends too.", ("A24.31",)))
        return Answer(lines, {"range": line.range, "need": self.need, "mf": self.mf})

    def resolve(self, play: Play) -> None:
        spend(play, self.stack, self.mf, assault=self.order.assault)
        lose_concealment(play, play.record(self.squad, tried_grenades=True))
        squad, roll = play[self.squad], play.dice(self.squad)(RollKind.SMOKE_PLACEMENT, 1)
        result = "placed" if roll.total <= self.need else "stopped" if roll.total == STOPS_ON else "none"
        play.answer |= {"need": self.need, "placed": result == "placed"}
        words = {"placed": "", "none": " It has none to hand.", "stopped": " It has none, and its MPh is over."}[result]
        sums = f"{roll.modified(total(self._modifiers))}{in_brackets(self._modifiers)}"
        text = f"{squad} spends {self.mf} MF to throw {self._what}, and needs {self._exponent} or less: {sums}.{words}"
        what = "white phosphorus" if self.wp else "smoke"
        play.say(squad, text, "A24.1", outcome=checked(RollKind.SMOKE_PLACEMENT, squad, roll, self.need, result, what))
        if result == "stopped":
            play.record(squad, move_over=True)
        elif result == "placed":
            self._land(play, self._where_it_lands(play))

    def _where_it_lands(self, play: Play) -> LineOfFire:
        squad = play[self.squad]
        if self._uphill:
            roll = play.dice(squad)(RollKind.SMOKE_PLACEMENT, 1)
            carries = roll.total <= CARRIES_UPHILL
            play.say(squad, f"Uphill: {roll}. It {'carries' if carries else 'rolls back'}.", "A24.1")
            if not carries:
                return LineOfFire(play.game, squad, squad.location)
        return LineOfFire(play.game, squad, self.line.location)

    def _land(self, play: Play, line: LineOfFire) -> None:
        place_grenade_smoke(play, line.location, wp=self.wp)
        if self.wp:
            burn_with_grenade(play, line)
            tell_of_wp(play, line.hex)


def place_grenade_smoke(play: Play, place: Locatable, *, wp: bool = False) -> None:
    """Puts down smoke that lasts only for this MPh (A24.11)."""
    location = location_of(place)
    counter = SmokeCounter(location.hex, play.game.side, wp, grenade=True, floor=location.floor)
    play.set(smoke=(*play.game.smoke, counter))
    what = "WP" if wp else "smoke"
    play.announce(f"{location} fills with {what} for this MPh: Hindrance +{counter.hindrance}.", "A24.11")
