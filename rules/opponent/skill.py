"""What the opponent knows how to do at each level. No level sees or rolls any better than another."""

from typing import NamedTuple

from rules.engine.game import Level


class Skill(NamedTuple):
    plans: bool  # It shares the objectives out, and weighs a move together with the advance that follows.
    counts: bool  # It keeps the score: it takes ground with vehicles at the end, and takes risks only when behind.
    thorough: bool  # It weighs more hexes, more enemies and more ways to fire.
    haste: float  # A small force races for its posts this keenly, where 1 is as keenly as pays.
    whim: float  # Its liking for a hex is off by up to this much, either way.


SKILLS: dict[Level, Skill] = {
    "easy": Skill(plans=False, counts=False, thorough=False, haste=0, whim=0.02),
    "normal": Skill(plans=True, counts=False, thorough=False, haste=0.15, whim=0.15),
    "hard": Skill(plans=True, counts=True, thorough=True, haste=1, whim=0.01),
}
