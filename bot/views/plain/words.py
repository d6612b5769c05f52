"""The plain words for each outcome. An outcome that has none here is told by its own line instead."""

from collections.abc import Sequence

from bot.views.moves import in_its_wake, way
from bot.views.plain.marks import MOUNTS_IN_WORDS
from bot.views.plain.phrases import (
    CHECKS,
    FATES,
    GAITS,
    HITS,
    IN_A_BLAST,
    NO_NEWS,
    ON_A_VEHICLE,
    ON_INFANTRY,
    POSITIONS,
    ROUNDS,
    STATES,
)
from rules.board.layout import OFF
from rules.core.outcomes import (
    OVERRUN,
    Became,
    CheckOutcome,
    Loss,
    Moved,
    Named,
    Outcome,
    SalvageOutcome,
    ShotOutcome,
)
from rules.core.roll_kinds import RollKind
from rules.core.sides import Side
from rules.core.text import bold, one, series
from rules.morale.ift_result import IftResult
from rules.units.markers import MGS
from rules.units.personnel import SMC


class Words:
    """The plain words for one reader. `own` is his side, if the game has one player."""

    def __init__(self, own: Side | None) -> None:
        self.own = own

    def of(self, outcome: Outcome) -> str | None:
        """Gives None if there are no words for it."""
        match outcome:
            case Moved():
                text: str | None = self._move(outcome)
            case ShotOutcome():
                text = self._shot(outcome)
            case CheckOutcome():
                text = self._check(outcome)
            case Loss():
                text = self.loss(outcome)
            case SalvageOutcome():
                found = f"{one(outcome.found)}, {bold(outcome.name)}" if outcome.name else outcome.found
                text = f"{outcome.who} comes away with {found}."
            case Became():
                text = self._became(outcome)
        return text and sentence(text)

    def whose(self, counters: Sequence[Named]) -> str:
        """The counters, and whether they are the reader's."""
        if not self.own or counters[0].kind == "wreck":
            return series(f"a {each}" if each.name == '"?"' else each for each in counters)
        owner = "your" if counters[0].side == self.own else "the enemy's"
        return f"{owner} {series(counters)}"

    def loss(self, loss: Loss) -> str:
        unit = loss.who
        owner = f"the {unit.side.title()}" if not self.own else "your" if unit.side == self.own else "the enemy"
        fate = FATES[loss.fate].format(hex=loss.hex)
        what = unit.name if unit.name.endswith(unit.type) else f"{unit.type} {unit.name}"
        if unit.type in SMC and loss.fate == "eliminated":
            fate = f"is killed in {loss.hex}"
        return bold(sentence(f"{owner} {what} {fate}."))

    def _move(self, move: Moved) -> str:
        who, s, here = self.whose(move.who), _s(move.who), move.path[-1]
        if move.path[1:]:
            rolling = ", and keeps rolling" if move.ending == "motion" else ""
            return f"{who} {GAITS[move.gait]}{s} {way(move)}{rolling}.{in_its_wake(move)}"
        if move.ending == "within":
            return f"{who} move{s} within {here}."
        doing = {"halted": "stop", "moving": "get", "motion": "keep"}.get(move.ending, "stay")
        how = {"moving": " under way", "motion": " rolling"}.get(move.ending, "")
        return f"{who} {doing}{s}{how} {'off the map' if here == OFF else f'in {here}'}.{in_its_wake(move)}"

    def _shot(self, shot: ShotOutcome) -> str | None:
        if shot.weapon == OVERRUN:
            opening = f"{self.whose(shot.who) if shot.who else 'The vehicle'} runs over {shot.target or shot.hex}."
        elif shot.weapon == "DC":
            doing = "is set off at" if shot.who[0].kind == "weapon" else "throws a demolition charge at"
            opening = f"{self.whose(shot.who)} {doing} {shot.target or shot.hex}."
        elif shot.who and shot.who[0].kind == "battery":
            opening = f"Shells from {shot.who[0]} come down on {shot.target} in {shot.hex}."
        elif shot.who:
            far = {0: "in the same hex", 1: "in the next hex"}.get(shot.range, f"{shot.range} hexes off")
            fires = f"{self.whose(shot.who)} fire{_s(shot.who)} {_fired(shot.weapon)}"
            opening = f"{fires}at {shot.target or shot.hex}, {far}."
        elif shot.target:
            opening = f"{self.whose([shot.target])} runs into the fire that is sweeping {shot.hex}."
        else:
            return None
        rolls = [_roll_of_a_shot(check, "It" if len(shot.who) == 1 else "The volley") for check in shot.rolls]
        return None if None in rolls else " ".join([opening, *filter(None, rolls)])

    def _check(self, check: CheckOutcome) -> str | None:
        who = check.who
        if check.result == "no-round" and who:
            looks = f"{self.whose([who])} reaches for {ROUNDS.get(check.what) or check.what}. It"
            return _rolled(looks, "have any", check, "there is none, and no shot is lost")
        if check.kind in (RollKind.TO_HIT, RollKind.IFT):
            return _on_another(check)
        roller, purpose, results = CHECKS.get(check.kind, ("", "", {}))
        if not who or (words := results.get(check.result)) is None:
            return None
        whose, crewed = self.whose([who]), who.kind in ("vehicle", "gun")
        names = {"who": who, "whose": whose, "what": check.what, **_pronouns(who)}
        names["unit"] = f"the crew of {who}" if who.kind == "vehicle" else who
        names["mender"] = f"the crew of {whose}" if crewed else f"the holder of {whose}"
        names["mended"] = f"the {MOUNTS_IN_WORDS.get(check.what, check.what.upper())}" if check.what else "it"
        return _rolled(roller.format(**names), purpose.format(**names), check, words.format(**names))

    def _became(self, change: Became) -> str | None:
        who, s, what = change.who, _s(change.who), change.what
        if change.state in NO_NEWS or (change.state == "unsupplied" and not who):  # One reason stands for all.
            return ""
        if not (words := STATES.get(change.state)):
            return None
        if change.state in ("blasted", "crew-blasted"):
            what = (ON_A_VEHICLE.get(what) or IN_A_BLAST[IftResult(what).kind]).format(who=who[0])
        names: dict[str, object] = {}
        if who:
            names = {"who": series(who), "whose": self.whose(who), "weapon": _weapon(who[0], what)}
            names |= {"first": self.whose(who[:1]), "last": who[-1]}
        return words.format(what=what, s=s, es=s and "es", **names)


def sentence(text: str) -> str:
    """The text with a capital, unless it begins with a counter's name."""
    return text[0].upper() + text[1:]


def _roll_of_a_shot(check: CheckOutcome, firer: str) -> str | None:
    if check.kind is RollKind.TO_HIT:
        return _rolled(firer, "hit", check, HITS.get(check.result))
    if check.kind is RollKind.DC_POSITION:
        return _rolled(firer, "land well", check, POSITIONS.get(check.result))
    if check.kind is RollKind.TO_KILL:
        words = ON_A_VEHICLE.get(check.result)
        return _rolled(firer, "kill", check, words and words.format(who=check.who))
    if not check.who:
        return f"{firer} rolls {_total(check)} for effect, but nobody is seen there."
    return _rolled(firer, "do harm", check, _effect(check))


def _rolled(roller: str, purpose: str, check: CheckOutcome, result: str | None) -> str | None:
    """A roll, with the number that it needed."""
    if result is None:
        return None
    dice = len(check.faces)
    if check.needs >= 6 * dice:
        needs = f"cannot fail to {purpose}"
    elif check.needs < dice:
        needs = f"has next to no hope to {purpose}"
    else:
        needs = f"needs {check.needs}{' or less' if check.needs > dice else ''} to {purpose}"
    return f"{roller} {needs}, and rolls {_total(check)}: {result}."


def _total(check: CheckOutcome) -> str:
    return f"{bold(check.total)}{' (typed)' if check.typed else ''}"


def _pronouns(counter: Named) -> dict[str, object]:
    return {"it": "he", "its": "his"} if counter.type in SMC else {"it": "it", "its": "its"}


def _effect(check: CheckOutcome) -> str | None:
    if check.result in ON_A_VEHICLE:
        return ON_A_VEHICLE[check.result].format(who=check.who)
    return ON_INFANTRY[IftResult(check.result).kind]


def _on_another(check: CheckOutcome) -> str | None:
    """What a shot's roll does to someone other than its target."""
    who = f"the crew of {check.who}" if check.what else check.who
    if check.kind is RollKind.TO_HIT:
        return "" if check.result in ("miss", "hull-down") else f"It hits {who or 'the hex'}."
    if check.result == "none" or not check.who:
        return ""
    effect = _effect(check) if check.result in ON_A_VEHICLE else ""
    return f"The {_total(check)} counts against {who} too{f': {effect}' if effect else ''}."


def _weapon(counter: Named, mount: str) -> str:
    return (
        f"the {MOUNTS_IN_WORDS.get(mount, mount.upper())} of {counter}"
        if mount and counter.kind == "vehicle"
        else str(counter)
    )


def _fired(weapon: str) -> str:
    """What a shot fires, with a space after it. The usual rounds go without saying."""
    if weapon in ROUNDS or not weapon:
        return f"{words} " if (words := ROUNDS.get(weapon)) else ""
    mounts = [mount for mount in MGS if mount.upper() in weapon]
    if mounts[1:]:
        return "its machine guns "
    return f"its {MOUNTS_IN_WORDS.get(mounts[0], 'machine gun')} " if mounts else f"{weapon} "


def _s(subjects: Sequence[Named]) -> str:
    """The ending of a verb that has these subjects."""
    return "" if subjects[1:] else "s"
