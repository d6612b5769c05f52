"""The debrief at a battle's end: the shots that decided it, each side's luck, and what was salvaged."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from math import sqrt
from typing import NamedTuple

from bot.views.plain.words import Words, sentence
from rules.core.lines import Line
from rules.core.outcomes import Became, CheckOutcome, Loss, Moved, Named, Outcome, SalvageOutcome, ShotOutcome
from rules.core.roll_kinds import MORALE_CHECKS, TASK_CHECKS, RollKind
from rules.core.sides import BYSTANDER, SIDES, Side
from rules.core.text import bold, one, plural, series
from storage.journal import Entry

MOST_SHOTS = 4
LUCKY, VERY_LUCKY = 1, 2  # These are in standard deviations.
_ROLLED_FOR_ITSELF = MORALE_CHECKS | TASK_CHECKS | {
    RollKind.RALLY, RollKind.SHOCK, RollKind.SURVIVAL, RollKind.WOUND, RollKind.REPAIR, RollKind.SCROUNGING,
}  # fmt: skip
_PURPOSES = {RollKind.TO_HIT: "to hit", RollKind.TO_KILL: "to kill"}
_OTHER_ATTACKS = {
    "closed-with": "{who} {deeds} in Close Combat.",
    "exploded": "{who} blew up, and the blast {deeds}.",
    "sniped": "a sniper {deeds} in {where}.",
    "mined": "mines {deeds} in {where}.",
}
# Each harm has its weight, and the verb that tells it.
_HARMS = {
    "wrecked": (4, "knocked out"),
    "burnt": (4, "set fire to"),
    "destroyed": (4, "destroyed"),
    "eliminated": (3, "wiped out"),
    "killed": (3, "killed"),
    "surrendered": (3, "forced the surrender of"),
    "caught": (3, "drove off"),
    "immobilized": (2, "immobilized"),
    "reduced": (2, "halved"),
    "broken": (1, "broke"),
}


class _Blow(NamedTuple):
    """A shot or another attack, and the worst that came of it for each victim."""

    clock: str
    attack: ShotOutcome | Became
    harm: dict[int, tuple[Named, str]]

    def can_harm(self, victim: Named) -> bool:
        """Whether harm to the counter is put down to this attack. An explosion falls on both sides."""
        attack = self.attack
        if isinstance(attack, ShotOutcome):
            return victim.side != attack.side
        if attack.state == "exploded":
            return victim.serial != attack.who[0].serial
        return not attack.who or (victim.side == attack.who[0].side) == (attack.state == "mined")

    @property
    def weight(self) -> int:
        return sum(_HARMS[harm][0] for _, harm in self.harm.values())


def debrief(entries: Sequence[Entry], own: Side | None) -> list[Line]:
    """The entries are one battle's, oldest first. It goes by what everyone may know, and is empty if nothing befell."""
    outcomes = [outcome for entry in entries for outcome in entry.outcomes_for(BYSTANDER)]
    blows = [blow for blow in _blows(entries) if blow.harm]
    deciding = sorted(sorted(range(len(blows)), key=lambda at: (blows[at].weight, at))[-MOST_SHOTS:])
    only_shots = all(isinstance(blows[at].attack, ShotOutcome) for at in deciding)
    texts = (
        [
            f"The {'shots' if only_shots else 'blows'} that decided it:",
            *(_told(blows[at], Words(own)) for at in deciding),
        ]
        if deciding
        else []
    )
    texts += (text for side in SIDES if (text := _luck(outcomes, side, own)))
    texts += (text for side in SIDES if (text := _salvage(outcomes, side, own)))
    return [Line(text) for text in (bold("Debrief"), *texts)] if texts else []


def _blows(entries: Sequence[Entry]) -> list[_Blow]:
    """A loss that comes later, as of a shocked tank, is put down to the last shot that harmed the unit."""
    blows: list[_Blow] = []
    last_harmed_by: dict[int, _Blow] = {}
    for entry in entries:
        blow = None
        for before, outcome in pairwise([None, *entry.outcomes_for(BYSTANDER)]):
            assert outcome
            if attack := _attack_begun_by(outcome, before):
                blows.append(blow := _Blow(entry.clock, attack, {}))
                if isinstance(attack, ShotOutcome) and attack.target and attack.result != "none":
                    last_harmed_by[attack.target.serial] = blow
            elif isinstance(outcome, Moved):
                blow = None
            for victim, harm in _harm_in(outcome):
                cause = blow or (last_harmed_by.get(victim.serial) if _follows_from_a_shot(outcome, entry) else None)
                if cause and cause.can_harm(victim):
                    cause.harm[victim.serial] = victim, harm
                    last_harmed_by[victim.serial] = cause
    return blows


def _attack_begun_by(outcome: Outcome, before: Outcome | None) -> ShotOutcome | Became | None:
    """The attack that the outcome opens, if any. Close Combat with a "?" in it is told by its DR alone."""
    if isinstance(outcome, ShotOutcome) or (isinstance(outcome, Became) and outcome.state in _OTHER_ATTACKS):
        return outcome
    if not (isinstance(outcome, CheckOutcome) and outcome.kind is RollKind.CC):
        return None
    match before:
        case Became(state="closed-with") | CheckOutcome(kind=RollKind.CC, faces=outcome.faces):
            return None
    return Became((), "closed-with")


def _follows_from_a_shot(outcome: Outcome, entry: Entry) -> bool:
    """Whether it is a loss that an earlier shot has led to: a failure to rout, or a kill that is now confirmed."""
    if not isinstance(outcome, Loss):
        return False
    checks = (
        each for each in entry.outcomes_for(BYSTANDER) if isinstance(each, CheckOutcome) and each.who == outcome.who
    )
    return outcome.fate in ("surrendered", "caught") or any(each.kind is RollKind.SHOCK for each in checks)


def _harm_in(outcome: Outcome) -> Iterator[tuple[Named, str]]:
    match outcome:
        case Loss(who=who, fate=fate):
            yield who, fate
        case (
            ShotOutcome(target=Named() as who, result="immobilized")
            | CheckOutcome(who=Named() as who, kind=RollKind.CC, result="immobilized")
            | Became(who=(who,), state="blasted", what="immobilized")
        ):
            yield who, "immobilized"
        case (
            CheckOutcome(who=Named() as who, result="broken")
            | CheckOutcome(who=Named() as who, kind=RollKind.WOUND, result="killed")
        ):
            yield who, outcome.result
        case Became(who=(who,), state="broken"):
            yield who, "broken"


def _told(blow: _Blow, words: Words) -> str:
    attack, by_harm = blow.attack, dict[str, dict[Side, list[Named]]]()
    for victim, harm in blow.harm.values():
        by_harm.setdefault(_HARMS[harm][1], {}).setdefault(victim.side, []).append(victim)
    deeds = series(f"{verb} {series(map(words.whose, sides.values()))}" for verb, sides in by_harm.items())
    if isinstance(attack, ShotOutcome):
        text = _shot_told(attack, deeds, words)
    else:
        who = words.whose(attack.who) if attack.who else "an attack"
        text = _OTHER_ATTACKS[attack.state].format(who=who, deeds=deeds, where=attack.what)
    return f"• {blow.clock.partition(',')[0]}: {text}"


def _shot_told(shot: ShotOutcome, deeds: str, words: Words) -> str:
    firers = words.whose(shot.who) if shot.who else f"the fire that swept {shot.hex}"
    rolls = series(f"{check.total} {_PURPOSES.get(check.kind, 'to do harm')}" for check in shot.rolls)
    had = f" It had {_odds(shot.chance_of_effect)} of any effect" if shot.chances else ""
    how = f"{had}, and rolled {rolls}." if had and shot.rolls else f"{had}." if had else ""
    return f"{firers} {deeds} in {shot.hex}.{how}"


def _odds(chance: float) -> str:
    percent = min(max(round(100 * chance), 1), 99)
    return f"{'an' if percent in (8, 11, 18) or percent // 10 == 8 else 'a'} {percent}% chance"


def _luck(outcomes: Sequence[Outcome], side: Side, own: Side | None) -> str:
    shots = [
        (each.result != "none", each.chance_of_effect)
        for each in outcomes
        if isinstance(each, ShotOutcome) and each.side == side and each.chances
    ]
    checks = [
        (each.total <= each.needs, _chance_of(each))
        for each in outcomes
        if isinstance(each, CheckOutcome) and each.kind in _ROLLED_FOR_ITSELF and each.who and each.who.side == side
    ]
    tallies = [
        f"{sum(won for won, _ in tries)} of {plural(len(tries), noun)} {verb}, "
        f"against {sum(chance for _, chance in tries):.1f} with average dice"
        for tries, noun, verb in ((shots, "shot", "had an effect"), (checks, "other roll", "came off"))
        if tries
    ]
    return f"{_owner(side, own)} luck was {_verdict([*shots, *checks])}: {'; '.join(tallies)}." if tallies else ""


def _chance_of(check: CheckOutcome) -> float:
    throws = list(product(range(1, 7), repeat=len(check.faces)))
    return sum(sum(faces) <= check.needs for faces in throws) / len(throws)


def _verdict(tries: Sequence[tuple[bool, float]]) -> str:
    """Goes by how many standard deviations the successes lie from their expected number."""
    surplus = sum(won - chance for won, chance in tries)
    spread = sqrt(sum(chance * (1 - chance) for _, chance in tries))
    if abs(surplus) < max(LUCKY * spread, 0.5):
        return "about even"
    return f"{'very ' if abs(surplus) >= VERY_LUCKY * spread else ''}{'good' if surplus > 0 else 'bad'}"


def _salvage(outcomes: Sequence[Outcome], side: Side, own: Side | None) -> str:
    finds = [each for each in outcomes if isinstance(each, SalvageOutcome) and each.who.side == side]
    alike = Counter((each.who.name, each.found, bool(each.name)) for each in finds)
    listed = series(
        f"{plural(number, found) if counted and number > 1 else one(found) if counted else found} for {bold(finder)}"
        for (finder, found, counted), number in alike.items()
    )
    return f"{_owner(side, own)} salvage: {listed}." if finds else ""


def _owner(side: Side, own: Side | None) -> str:
    return sentence(side if not own else "your" if side == own else "the enemy's")
