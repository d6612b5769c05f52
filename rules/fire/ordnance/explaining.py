"""A shot in words: its sums before it is fired, and its hits afterwards."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from rules.core.dice import Roll, merged
from rules.core.lines import Line
from rules.core.modifiers import Modifier, in_brackets
from rules.core.roll_kinds import RollKind
from rules.core.text import bold, series
from rules.damage.ift import IftAttack
from rules.engine.command import Answer
from rules.engine.play import Play
from rules.engine.telling import checked
from rules.fire.effects.charts import TargetType
from rules.fire.effects.hit import Hit
from rules.fire.ordnance.aimed import AimedShot, ShotTarget
from rules.morale.ift_result import IftResult
from rules.units.counters import is_armored

TARGET_TYPES: dict[TargetType, tuple[str, str]] = {
    "vehicle": ("", "C3.31"),
    "infantry": ("", "C3.32"),
    "area": (", as Area fire", "C3.33"),
}
_NAMES = {
    **{"burn": "burns", "eliminated": "eliminated", "immobilized": "immobilized", "shocked": "shocked"},
    **{"stunned": "stunned", "possible-shock": "possible shock", "KIA": "KIA", "K": "Casualty Reduction"},
    **{"MC": "morale check", "PTC": "PTC", "hit": "a hit on any vehicle", "placed": "smoke there", "none": "no effect"},
}


def percent(chance: Fraction) -> str:
    return (
        "under 1%"
        if 0 < chance < Fraction(1, 200)
        else "over 99%"
        if Fraction(199, 200) <= chance < 1
        else f"{float(chance):.0%}"
    )


def kind_of(effect: str) -> str:
    """An IFT result without its number, or any other result as it is."""
    return effect.kind if isinstance(effect, IftResult) else effect


def in_words(chances: Mapping[str, Fraction]) -> str:
    kinds = merged((kind_of(effect), chance) for effect, chance in chances.items())
    return ", ".join(f"{name} {bold(percent(kinds[kind]))}" for kind, name in _NAMES.items() if kind in kinds)


def listed(modifiers: Iterable[Modifier]) -> list[Line]:
    return [Line(f"• {each}", each.rules) for each in modifiers]


def column_of(ift_attack: IftAttack) -> int:
    return ift_attack.column.firepower if ift_attack.column else 0


def explain(aimed: AimedShot) -> Answer:
    """Explains the shot's sums.

    The chance of each effect is left out, for that can hang on more than the shot itself.
    """
    line, (victim, modifiers, need) = aimed.line, aimed.shot_targets[0]
    manner, rule = TARGET_TYPES[aimed.target_type]
    basic, *changes = aimed.to_hit
    how = f" ({basic.value} {basic.why}, {', '.join(map(str, changes))})" if changes else f" ({basic.why})"
    ending = ", by [Case]:" if modifiers else "."
    lands = sum((chance for hit, chance in aimed.hit_chances().items() if hit.lands), Fraction(0))
    lines = [
        Line(f"{line.firer} would fire {aimed.round.name} at {line.target}{manner}, at range {line.range}.", (rule,)),
        Line(
            f"To Hit {bold(need.to_hit)}{how}, with a DRM of {bold(f'{need.drm:+}')}{ending}",
            tuple(dict.fromkeys(each.rule for each in aimed.to_hit)),
        ),
        *listed(modifiers),
    ]
    for applies, text, cited in (
        (need.lower_die_twice, "• the lower die counts twice, for it is not stopped [C4]", "C5.35"),
        (need.hull_down, f"{victim} is hull down, so only its turret can be hit.", "D4.2"),
        (
            aimed.near_misses,
            f"A miss by less than {len(aimed.near_misses) + 1} may hit another vehicle there.",
            "A5.132",
        ),
        (need.improbable, "Only an Improbable Hit can land.", "C3.6"),
        (need.may_be_multiple and not aimed.area, "Doubles are two hits.", "C3.8"),
    ):
        lines += [Line(text, (cited,))] if applies else []
    lines.append(Line(f"It hits {bold(percent(lands))} of the time.", ("C3.3",)))
    data: dict[str, Any] = {"range": line.range, "drm": need.drm, "to_hit": need.to_hit, "hit_chance": str(lands)}
    if aimed.target_type == "vehicle" and victim and not aimed.immobilize:
        _explain_the_kill(aimed, lines, data)
    elif aimed.target_type != "vehicle" and not aimed.smoke:
        ift_attack = aimed.struck(victim, Hit("hull")).ift_attack if victim else aimed.ift_attack(None, Hit("hit"))
        data["column"] = column_of(ift_attack)
        shield = f" Short of a K, the gunshield adds {ift_attack.gunshield}." if ift_attack.gunshield else ""
        lines.append(
            Line(f"A hit attacks on {bold(data['column'])} FP{in_brackets(ift_attack.modifiers)}.{shield}", ("C.6",))
        )
    if others := [f"{mark.victim} ({mark.need.drm:+})" for mark in aimed.shot_targets[1:]]:
        lines.append(Line(f"The same roll can hit {series(others)}.", (rule,)))
    return Answer(lines, data)


def _explain_the_kill(aimed: AimedShot, lines: list[Line], data: dict[str, Any]) -> None:
    hull, turret = aimed.impact(Hit("hull")), aimed.impact(Hit("turret"))
    data |= {"facing": hull.facing_if_known, "kill": hull.sum[0], "kill_turret": turret.sum[0]}
    places = [(" on the hull", hull), (" on the turret", turret)] if is_armored(hull.target) else [("", hull)]
    for where, impact in places[aimed.shot_targets[0].need.hull_down and len(places) > 1 :]:
        number, how = impact.sum
        lines.append(Line(f"To Kill{where} {'' if number is None else f'{bold(number)} '}({how}).", ("C7.11",)))
    if aimed.line.reaction_fire and is_armored(hull.target):
        lines.append(Line("Reaction Fire always strikes its rear.", ("D7.22",)))
    elif aimed.line.range == 0 and is_armored(hull.target):
        lines.append(Line("Those are for its front. In one hex, the coloured die picks the facing.", ("D3.2",)))


def tell_of_hit(play: Play, mark: ShotTarget, hit: Hit, roll: Roll, drs: Sequence[Roll], *, first: bool) -> None:
    victim, modifiers, need = mark
    added = [*map(str, modifiers), *([f"{min(roll.faces):+} the lower die again [C4]"] if need.lower_die_twice else [])]
    sums = roll.modified(need.final(roll) - roll.total)
    rules = [rule for each in modifiers for rule in each.rules]
    if need.lower_die_twice:
        rules.append("C5.35")
    if first:
        text = f"To Hit {bold(need.to_hit)}{f', with {series(added)}' if added else ''}: {sums}."
        text += "".join(f" {dr.purpose} {dr}." for dr in drs)
    else:
        text, rules = f"For {victim}, the same roll makes {bold(need.final(roll))}.", []
    words, rule = _outcome(mark, hit, roll)
    needs = min(need.to_hit - (need.final(roll) - roll.total), need.highest_dr)
    check = checked(RollKind.TO_HIT, victim, roll, needs, _result(mark, hit, roll), further=drs if first else ())
    play.say(victim or [], f"{text} {words}", *dict.fromkeys([rule, *rules]), outcome=check)


def _result(mark: ShotTarget, hit: Hit, roll: Roll) -> str:
    if not hit.lands:
        return "hull-down" if mark.need.hull_down and mark.need.hits_on(roll) else "miss"
    where = hit.location if mark.victim and is_armored(mark.victim) else "hit"
    return "critical" if hit.critical else "multiple" if hit.multiple else where


def _outcome(mark: ShotTarget, hit: Hit, roll: Roll) -> tuple[str, str]:
    need = mark.need
    if roll.total > need.highest_dr:
        return "The round is wasted.", "C3.3"
    if not hit.lands:
        hull = need.hull_down and need.final(roll) <= need.to_hit
        return ("That is the hull, which is hidden: a miss.", "D4.2") if hull else ("A miss.", "C3.3")
    where = f" on the {hit.location}" if need.has_a_hull and mark.victim and is_armored(mark.victim) else ""
    if hit.critical:
        return f"A {bold('Critical Hit')}{where}!", "C3.7"
    if hit.multiple:
        return f"{bold('Two hits')}{where and f', the first{where}'}.", "C3.8"
    return f"A {bold('hit')}{where}.", "C3.6" if need.improbable else "C3.9" if where else "C3.3"
