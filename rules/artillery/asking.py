"""The question of what a battery's fire would do."""

from typing import Annotated

from rules.artillery.choices import friends_in
from rules.artillery.drm import Shelling
from rules.artillery.falling import CRITICAL, MISSIONS
from rules.artillery.observing import Observation
from rules.board.layout import OFF, Hex
from rules.board.location import Location
from rules.core.dice import Dice, chances_of
from rules.core.lines import Line
from rules.core.modifiers import Modifier, in_brackets, total
from rules.core.refusal import Refused, impossible
from rules.core.roll_kinds import RollKind
from rules.core.text import bold, some
from rules.damage.fire_attack import Victim
from rules.damage.ift import IftAttack, behind_armor
from rules.engine.blasts import SR, blast_around, shell_of
from rules.engine.command import Answer, Question
from rules.engine.game import Game
from rules.engine.options import Choice, CounterOrLocation, Piece, Scope
from rules.fire.ordnance.explaining import in_words
from rules.units.counters import Battery, Counter, Dump, Infantry, Wreck
from rules.units.places import location_of
from rules.units.records import Mission


class Observe(Question, verb="observe", rules="C1.3 C1.5 C1.52"):
    """Ask what a battery's fire would do to a unit or a hex, and how accurate it would be.

    `aim` gives the same for a battery. It is never refused for want of a line of sight.
    """

    id: Annotated[Battery, Piece("The battery", own=True, rule="C1.1")]
    target: Annotated[Counter | Location, CounterOrLocation("A counter, a hex, or a floor like K5h1")]
    ffe: Annotated[Mission | None, Choice("The mission, if not its present one", tuple(MISSIONS), noun="mission")] = (
        None
    )

    def answer(self, scope: Scope) -> Answer:
        game, location = scope.game, location_of(self.target)
        if location.hex == OFF:
            raise Refused(impossible("A battery fires only at what is on the map.", "C1.3"))
        shell, victim = shell_of(game, self.id), self._victim(game)
        mission = self.ffe or (shell.mission if shell and shell.type != SR else "he")
        line = Shelling(game, location, self.id, mission)
        lines, data = self._effect(line, victim)
        seen = Observation(game, self.id)
        accuracy = seen.accuracy(location.hex)[0] if seen.sees_into(location.hex) else 0
        return Answer([*lines, *self._outlook(seen, location.hex, mission)], data | {"accuracy": accuracy})

    def _victim(self, game: Game) -> Victim | None:
        """The counter that takes the attack: a Gun for its crew, and a holder for his weapon."""
        if not isinstance(self.target, Counter):
            return None
        counter = self.target if isinstance(self.target, Victim) else game.holder_or_self(self.target)
        return game.gun_or_self(counter) if isinstance(counter, Victim) else None

    def _effect(self, line: Shelling, victim: Victim | None) -> tuple[list[Line], dict[str, object]]:
        who = str(self.target) if victim else f"Infantry in {line.location}"
        if line.mission in ("smoke", "wp") or line.out_of_reach:
            burns = line.mission == "wp" and line.open_to_wp
            does = f"would give {who} a NMC" if burns else f"would not harm {who}"
            text = f"{MISSIONS[line.mission]} from {self.id} {does}."
            return [Line(text[0].upper() + text[1:], ("C1.71",))], {"column": 0, "drm": 0}
        attack, critical = (self._attack(line, victim, critical=each) for each in (False, True))
        modifiers = list(attack.modifiers)
        if attack.gunshield:
            modifiers.append(Modifier(attack.gunshield, "gunshield", "C11.4"))
        column, drm = attack.column.firepower if attack.column else 0, total(modifiers)

        def result(dice: Dice) -> str:
            roll = dice(RollKind.FFE, 2)
            return _real_effect(victim, (critical if roll.total == CRITICAL else attack).result(roll, dice))

        chances = chances_of(result)
        sums = f"{bold(f'{column} FP')} at {bold(f'{drm:+}')}{in_brackets(modifiers)}"
        lines = [
            Line(f"{MISSIONS[line.mission]} from {self.id} would fall on {who} with {sums}.", ("C1.5", "C1.52")),
            Line(f"Each time that it falls: {in_words(chances)}."),
        ]
        return lines, {"column": column, "drm": drm, "odds": {str(name): str(each) for name, each in chances.items()}}

    def _attack(self, line: Shelling, victim: Victim | None, *, critical: bool) -> IftAttack:
        if isinstance(victim, Infantry) and victim.aboard:
            struck = line.struck(line.game.vehicle(victim.holder))
            aboard = struck.aboard or struck.ift_attack
            return aboard if struck.soft or victim.rider else behind_armor(aboard)
        return line.struck(victim, critical=critical).ift_attack if victim else line.attack_on(None, critical=critical)

    def _outlook(self, seen: Observation, hex: Hex, mission: Mission) -> list[Line]:
        centre = seen.game.map.point(hex)
        if not seen.eye:
            texts = ["You know of no Observer for it on the map, so I cannot say how accurate it would be."]
        elif not seen.sees_into(hex):
            texts = [f"Its Observer cannot see {hex}, so he cannot aim there. A blast from next door would reach it."]
        else:
            need, drm = seen.accuracy(hex)
            lands = f"lands there {bold(need)} time{'s' if need > 1 else ''} in 6" if need else "is sure to stray"
            texts = [f"A first Spotting Round aimed at {hex} {lands}{in_brackets(drm)}."]
            if seen.needs_extra_chit(centre):
                texts.append("He can make out no enemy there, so it takes an extra chit.")
        if mission != "smoke" and (friends := friends_in(seen.game, self.id, blast_around(seen.game, centre, mission))):
            texts.append(f"Beware: its own side's {some(friends)} would be in the blast.")
        return [Line(" ".join(texts), ("C1.3",))]


def _real_effect(victim: Victim | None, effect: str) -> str:
    """The effect, or none if it would change nothing: a wreck only burns, and a dump never moves (D10.1, E10.6)."""
    idle = (isinstance(victim, Wreck) and effect != "burn") or (isinstance(victim, Dump) and effect == "immobilized")
    return "none" if idle else effect
