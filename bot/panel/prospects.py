"""What each of a player's units could do, in this phase and in those that are left of the Player Turn."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

from msgspec.structs import replace

from rules.board.layout import OFF
from rules.core.phases import PHASES, Phase
from rules.core.refusal import Refused
from rules.core.text import some
from rules.engine.blasts import artillery_comes_first
from rules.engine.command import COMMANDS, Action
from rules.engine.judging import allowed, allowed_ideas
from rules.engine.options import Scope
from rules.fire.commands.orders import Chances, Fire, is_a_drill, worth
from rules.fire.commands.planning import Firer
from rules.fire.commands.readiness import may_fire
from rules.fire.commands.targets import best_shots, chance_of_effect, good_enough, has_a_shot, in_sight
from rules.fire.ordnance.explaining import percent
from rules.move_orders.move import Move
from rules.movement.movers import could_move
from rules.opponent.situation import SMALL_FORCE
from rules.turn import hints
from rules.units.counters import Counter, Infantry, Unit, Weapon
from rules.units.markers import Marker

MOST_NAMED = 4
FIRE, MOVE, ADVANCE, MOVE_ON, LEAVE = "fire", "move", "advance", "move further", "leave its Gun"
# No phase is stopped at for these, and nothing is lost if they are left undone.
_OPTIONAL = ("stop", "expose", "load", "unload", MOVE_ON, LEAVE)
_DONE_BY_UPKEEP = ("rally", "rout", "cc")
_IN_WORDS = {
    "call": "be called",
    "cc": "fight hand to hand",
    "deploy": "split in two",
    "entrench": "dig in",
    "expose": "open its hatches",
    "give": "pick a weapon up",
    "load": "get aboard",
    "push": "push a wreck",
    "scrounge": "search a wreck",
}


@dataclass(frozen=True)
class Prospects:
    scope: Scope  # This is the player's view, at the point where his next order would be carried out.
    _verbs: dict[tuple[int, Phase], list[str]] = field(default_factory=dict)
    _scopes: dict[Phase, Scope] = field(default_factory=dict)

    @cached_property
    def units(self) -> list[Counter]:
        """The counters that get a choice of their own. A SW's orders are among its holder's."""
        return [each for each in hints.own_counters(self.scope) if not isinstance(each, Weapon)]

    @cached_property
    def calls_the_phases(self) -> bool:
        game = self.scope.game
        return game.side in hints.commanded(self.scope) and not game.decision and game.phase != "setup"

    @cached_property
    def rest_of_the_turn(self) -> tuple[Phase, ...]:
        """The present phase, and the later ones that are the player's to go on to."""
        phase = self.scope.game.phase
        return PHASES[PHASES.index(phase) :] if self.calls_the_phases else (phase,)

    @cached_property
    def on_offer(self) -> tuple[Phase, ...]:
        """The phases whose orders are offered now. Until the MPh, an order ends the phases before its own."""
        phases = self.rest_of_the_turn
        return phases[: phases.index("MPh") + 1] if "MPh" in phases else phases[:1]

    def scope_in(self, phase: Phase) -> Scope:
        """The same position in a later phase. Upkeep is left out, since its dice are not known."""
        scope = self.scope
        if phase == scope.game.phase:
            return scope
        if phase not in self._scopes:
            game = replace(scope.game, phase=phase, passed=False)
            self._scopes[phase] = Scope(game, scope.seats, scope.library, scope.seating)
        return self._scopes[phase]

    def with_its_weapons(self, unit: Counter) -> list[Counter]:
        return [unit, *self.scope.game.weapons_of(unit)]

    def deeds(self, unit: Counter, phase: Phase) -> Iterator[Action]:
        """The unit's allowed orders other than moves and aimed shots, from each action's own ideas."""
        scope = self.scope_in(phase)
        left_out = (Move,) if is_a_drill(scope.game) else (Move, Fire)
        actions = [each for each in hints.suggesting(phase) if each not in left_out]
        if scope is not self.scope:  # What can be done now is not offered again for later.
            actions = [each for each in actions if self.scope.game.phase not in each.suggested_in or each is Fire]
        for counter in self.with_its_weapons(unit):
            yield from allowed_ideas(scope, actions, counter)

    def verbs(self, unit: Counter, phase: Phase) -> list[str]:
        """What the unit could do in that phase."""
        if (key := (unit.serial, phase)) not in self._verbs:
            self._verbs[key] = []
            with suppress(Refused):  # A unit that lacks a figure keeps what was found before that.
                for verb in self._find_verbs(unit, phase):
                    self._verbs[key].append(verb)
        return self._verbs[key]

    def _find_verbs(self, unit: Counter, phase: Phase) -> Iterator[str]:
        scope = self.scope_in(phase)
        if self._can_move(scope, unit):
            mans_a_gun = isinstance(unit, Infantry) and scope.game.gun_of(unit)
            has_set_out = isinstance(unit, Unit) and [hex for hex in unit.path if hex != OFF][1:]
            yield LEAVE if mans_a_gun else ADVANCE if phase == "APh" else MOVE_ON if has_set_out else MOVE
        if any(self._can_fire(scope, each) for each in self.with_its_weapons(unit)):
            yield FIRE
        yield from dict.fromkeys(deed.verb for deed in self.deeds(unit, phase))

    @cached_property
    def _is_large(self) -> bool:
        """Whether there are too many units to try each one's orders."""
        return len(self.units) > SMALL_FORCE

    def _can_move(self, scope: Scope, unit: Counter) -> bool:
        game = scope.game
        if not could_move(game, unit) or game.decision or unit.has(Marker.TI):
            return False
        if game.phase == "MPh" and unit.has(Marker.PREP_FIRE, Marker.OPPORTUNITY):
            return False
        ideas = list(Move.ideas(game, unit))
        return self._is_large or not ideas or any(allowed(idea, scope) for idea in ideas)

    def _can_fire(self, scope: Scope, counter: Counter) -> bool:
        game = scope.game
        if not isinstance(counter, Firer) or is_a_drill(game) or not may_fire(game, counter):
            return False
        if any(artillery_comes_first(game, counter.side)):
            return False
        return any(in_sight(game, counter)) if self._is_large else has_a_shot(scope, counter)

    def could(self, unit: Counter) -> list[str]:
        """What is on offer for the unit now, in words."""
        verbs = dict.fromkeys(verb for phase in self.on_offer for verb in self.verbs(unit, phase))
        if verbs.keys() > {"stop"}:  # A vehicle stops by itself as the MPh ends.
            del verbs["stop"]
        return [self._fire_in_words(unit) if verb == FIRE else _IN_WORDS.get(verb, verb) for verb in verbs]

    def _fire_in_words(self, unit: Counter) -> str:
        chances = [] if self._is_large else [chance_of_effect(chances) for _, chances in self.shots(unit)]
        return f"{FIRE} (at best {percent(max(chances))})" if chances else FIRE

    def phase_for(self, unit: Counter, *verbs: str) -> Phase | None:
        """The first phase on offer in which the unit could do one of those."""
        return next((phase for phase in self.on_offer if {*verbs} & {*self.verbs(unit, phase)}), None)

    def firers(self, unit: Counter, phase: Phase) -> list[Firer]:
        game = self.scope_in(phase).game
        return [each for each in self.with_its_weapons(unit) if isinstance(each, Firer) and may_fire(game, each)]

    def shots(self, unit: Counter) -> list[tuple[Fire, Chances]]:
        """The unit's shots that are on offer and could have an effect, the best first."""
        if is_a_drill(self.scope.game) or not (phase := self.phase_for(unit, FIRE)):
            return []
        shots = (shot for firer in self.firers(unit, phase) for shot in best_shots(self.scope_in(phase), firer))
        return sorted(good_enough(shots, 0), key=lambda shot: -worth(shot[1]))

    def has_yet_to_act(self, unit: Counter) -> bool:
        return any(verb not in _OPTIONAL for phase in self.on_offer for verb in self.verbs(unit, phase))

    def next_stop(self) -> Phase | None:
        """The next phase of this Player Turn in which the player has something to do."""
        for phase in self.rest_of_the_turn[1:]:
            if any(verb not in _OPTIONAL for unit in self.units for verb in self.verbs(unit, phase)):
                return phase
        return None

    def given_up(self, until: Phase | None, only: Phase | None = None) -> str:
        """What the player gives up by going on to that phase, or with None by ending all that are his to end."""
        phases = self.rest_of_the_turn
        ended = phases[: phases.index(until)] if until else phases
        doers: dict[str, dict[int, str]] = {}
        for phase in [only] if only else ended:
            for unit in self.units:
                for verb in self.verbs(unit, phase):
                    if verb not in (*_OPTIONAL, *_DONE_BY_UPKEEP) and not _will_keep(verb, until):
                        on_the_move = (verb, phase) == (FIRE, "MPh") and until
                        doing = "fire on the move" if on_the_move else _IN_WORDS.get(verb, verb)
                        doers.setdefault(doing, {})[unit.serial] = unit.name
        return "; ".join(
            f"{some(list(names.values()), MOST_NAMED)} could still {verb}" for verb, names in doers.items()
        )


def _will_keep(verb: str, until: Phase | None) -> bool:
    """Whether the order can just as well be given in that phase. A shot cannot, for its odds are worse there."""
    action = COMMANDS.get(verb)
    return bool(action and issubclass(action, Action) and action is not Fire and until in action.suggested_in)
