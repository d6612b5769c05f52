"""The drm of a PF Check (C13.31)."""

from collections.abc import Iterator

from rules.core.modifiers import Modifier
from rules.engine.drm import DrmTable, cx, special_rules, worded
from rules.fire.line.cases import ShotContext
from rules.units.counters import is_armored
from rules.units.personnel import SMC


def few_men(check: ShotContext) -> Iterator[Modifier]:
    type = check.actors[0].type
    if type in ("half-squad", "crew"):
        yield Modifier(+1, f"a {type}", "C13.31")
    elif type in SMC:
        yield Modifier(+2, "a SMC", "C13.31")


def no_afv(check: ShotContext) -> Iterator[Modifier]:
    if not (check.line.named and is_armored(check.line.named)):
        yield Modifier(+1, "not at an AFV", "C13.31")


def last_year(check: ShotContext) -> Iterator[Modifier]:
    if check.game.month and check.game.month[0] >= 1945:
        yield Modifier(-1, "1945", "C13.31")


PF_CHECK_DRM: DrmTable[ShotContext] = (
    few_men,
    no_afv,
    worded(cx, rule="C13.31"),
    last_year,
    special_rules,
)
