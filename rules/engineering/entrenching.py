"""Digging a foxhole (B27.11)."""

from collections.abc import Iterator
from typing import Annotated, Self

from rules.board.layout import OFF
from rules.core.dice import Dice
from rules.core.modifiers import Modifier, in_brackets, total
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.roll_kinds import RollKind
from rules.core.sides import enemy_of
from rules.core.text import series
from rules.crews.readiness import busy
from rules.engine.command import Action
from rules.engine.drm import DrmTable, cx, gather, own_drm, special_rules
from rules.engine.game import Game
from rules.engine.limits import table_is_full
from rules.engine.options import Drm, Pieces, Scope
from rules.engine.play import Play
from rules.engine.telling import checked
from rules.engineering.labor import LaborContext, cannot_work, foreman, labor, not_fresh, note_labor
from rules.fortifications.occupancy import entrenchment_of, fortification_in, put_inside, squad_equivalents, wire_under
from rules.fortifications.sites import wrong_ground
from rules.fortifications.types import ENTRENCHMENTS, FOXHOLE, HIGHEST_CAPACITY, capacity, described
from rules.sight.discovery import step_into_view
from rules.sight.line import is_blocked
from rules.units.counters import Counter, Fortification, Infantry
from rules.units.ids import MAX_ID
from rules.units.markers import Marker
from rules.units.personnel import MMC
from rules.units.places import footing

DIGS_ON = 5


def short_handed(work: LaborContext) -> Iterator[Modifier]:
    if squad_equivalents(work.workers) < 1:
        yield Modifier(+1, "less than a squad", "B27.11")


def russians(work: LaborContext) -> Iterator[Modifier]:
    if all(unit.nation == "russian" for unit in work.workers):
        yield Modifier(-1, "Russian", "A25.21")


ENTRENCHING_DRM: DrmTable[LaborContext] = (short_handed, foreman, labor, cx, russians, special_rules, own_drm)


class Entrench(Action, verb="entrench", rules="B27.11 B24.8 A25.21", rolls=True):
    """Try to dig a foxhole, in its own PFPh.

    One squad tries, or two half-squads or crews; one alone has +1. A leader who is named adds his DRM, and may help
    each attempt in his Location. A Final DR of 5 or less puts them all in a new foxhole, or makes an old one larger.
    All are TI, and a failure earns Labor for the next try.
    Rolls: the Entrenching DR.
    """

    id: Annotated[tuple[Infantry, ...], Pieces("Who digs, with any leader: sq,ldr", own=True, rule="B27.11")]
    drm: Drm = 0

    suggested_in = ("PFPh",)

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        game, first = scope.game, self.id[0]
        yield from game.wrong_phase(f"{first} may entrench", first.side, ("PFPh",), "B27.11")
        yield from (unable := list(cannot_work(game, self.id, "B27.11")))
        yield from not_fresh(self.id, "B27.11")
        if squad_equivalents(self._work(game).workers) > 1:
            yield forbidden("An attempt is one squad's. Give each squad its own order.", "B27.11")
        for unit in self.id:
            if not (unit.type == "leader" and unit.activity.dug):
                yield from busy(game, unit, "B27.11")
                yield from _cannot_dig(game, unit)
        if not unable:
            yield from _no_room_to_dig(game, first)

    def resolve(self, play: Play) -> None:
        work, party = self._work(play.game), self.id
        for unit in party:
            step_into_view(play, play.record(play.mark(unit, Marker.TI), dug=True))
        party, modifiers = tuple(play[unit] for unit in party), gather(ENTRENCHING_DRM, work)
        roll = play.dice(party[0], about=party)(RollKind.ENTRENCHING, 2)
        done = roll.total + total(modifiers) <= DIGS_ON
        again = note_labor(play, work, done=done)
        digger = work.workers[0]
        result = f"That makes {_dig(play, digger, party)}." if done else f"No foxhole yet.{again}"
        sums = f"{roll.modified(total(modifiers))}{in_brackets(modifiers)}, against {DIGS_ON}"
        check = checked(RollKind.ENTRENCHING, digger, roll, DIGS_ON - total(modifiers), "dug" if done else "none")
        rules = dict.fromkeys(["B27.11", *(rule for each in modifiers for rule in each.rules)])
        play.say(party, f"Entrenching by {series(party)}, now TI: {sums}. {result}", *rules, outcome=check)

    def outcome(self, scope: Scope, dice: Dice) -> str | None:
        final = dice(RollKind.ENTRENCHING, 2).total + total(gather(ENTRENCHING_DRM, self._work(scope.game)))
        return "entrenched" if final <= DIGS_ON else "none"

    def _work(self, game: Game) -> LaborContext:
        return LaborContext(RollKind.ENTRENCHING, game, self.id, task="foxhole", own_drm=self.drm)

    @classmethod
    def ideas(cls, game: Game, counter: Counter) -> Iterator[Self]:
        """Digging is worth a thought for a unit that has begun to, or that has no cover and no enemy to fire at."""
        if not (game.battle and isinstance(counter, Infantry) and counter.type in MMC) or game.gun_of(counter):
            return
        if counter.labor or (not game.terrain_at(counter.hex).tem and _in_a_lull(game, counter)):
            yield cls((counter,))


def _in_a_lull(game: Game, unit: Infantry) -> bool:
    hexes = (hex for hex in game.live_targets[enemy_of(unit.side)] if hex != OFF)
    return unit.hex != OFF and all(is_blocked(game, unit.hex, hex) for hex in hexes)


def _cannot_dig(game: Game, unit: Infantry) -> Iterator[Refusal]:
    if wire := wire_under(game, unit):
        yield forbidden(f"{unit} is on {wire}, and must get beneath it first.", "B27.11", "B26.4")
    elif entrenchment_of(game, unit) or unit.in_pillbox:
        yield forbidden(f"{unit} must come out of its shelter to dig.", "B27.11")


def _no_room_to_dig(game: Game, unit: Infantry) -> Iterator[Refusal]:
    yield from wrong_ground(game, FOXHOLE, unit.hex)
    if not (old := fortification_in(game, unit.hex, *ENTRENCHMENTS)):
        yield from table_is_full(game, 1)
    elif capacity(old) == HIGHEST_CAPACITY:
        yield impossible(f"{old} holds {HIGHEST_CAPACITY} squads, and a hex has room for no more.", "B27.12", "B27.51")


def _dig(play: Play, digger: Infantry, party: tuple[Infantry, ...]) -> str:
    """Puts the party in a new foxhole or a larger one, and gives that in words."""
    name = f"{digger.name[: MAX_ID - 11]}-foxhole"
    if old := fortification_in(play.game, digger.hex, *ENTRENCHMENTS):
        old = old if all(play[unit].hidden for unit in party) else play.reveal(old)
        hole = play.change(old, factors=(min(capacity(old) + 1, HIGHEST_CAPACITY),) if old.factors else ())
    elif play[digger].concealed:  # Everyone sees the new foxhole, so its name must not tell a second player who dug it.
        name = name if play.seating.one_player else "foxhole#"
        place = {"side": digger.side, "nation": digger.nation, **footing(digger.location)}
        hole = play.add(Fortification(name=name, type=FOXHOLE, factors=(1,), **place))
    else:
        hole = play.spawn(digger, Fortification, name, type=FOXHOLE, factors=(1,), inside=None)
    for unit in party:
        if (gun := play.game.gun_of(play[unit])) and gun.figures.mortar:
            put_inside(play, gun, hole)
        put_inside(play, unit, hole)
    return f"{hole} a {described(hole)}, with {series(party)} in it"
