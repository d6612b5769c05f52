"""The drm of a PF Check (C13.31)."""

from collections.abc import Iterator

from rules.core.modifiers import Modifier
from rules.engine.drm import DrmTable, cx, special_rules, worded
from rules.fire.line.cases import ShotContext
from rules.morale.traits import class_of
from rules.units.counters import Infantry, is_armored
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
        if check.actors[0].nation == "german":
            yield Modifier(-1, "1945", "C13.31")
        elif check.actors[0].nation == "romanian":
            yield Modifier(+1, "1945", "A25.85")


def axis_minor_class(check: ShotContext) -> Iterator[Modifier]:
    unit, target = check.actors[0], check.line.named
    if isinstance(unit, Infantry) and unit.nation in ("romanian", "hungarian"):
        quality = class_of(check.game, unit)
        if quality == "conscript":
            yield Modifier(+1, "Conscripts", "A25.85")
        elif (unit.nation, quality) == ("romanian", "elite") and target and is_armored(target):
            yield Modifier(-1, "elite, at an AFV", "A25.85")


PF_CHECK_DRM: DrmTable[ShotContext] = (
    few_men,
    no_afv,
    worded(cx, rule="C13.31"),
    last_year,
    axis_minor_class,
    special_rules,
)
