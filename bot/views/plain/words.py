"""The plain words for each outcome. An outcome that has none here is told by its own line instead."""

from collections.abc import Sequence

from bot.views.moves import way
from rules.board.layout import OFF
from rules.core.outcomes import (
    Became,
    CheckOutcome,
    Fate,
    Gait,
    Loss,
    Moved,
    Named,
    Outcome,
    SalvageOutcome,
    ShotOutcome,
    State,
)
from rules.core.roll_kinds import MORALE_CHECKS, TASK_CHECKS, RollKind
from rules.core.sides import Side
from rules.core.text import bold, one, series
from rules.morale.ift_result import IftResult

_GAITS: dict[Gait, str] = {
    "drive": "drive",
    "walk": "move",
    "assault": "creep",
    "double": "run",
    "advance": "advance",
    "rout": "flee",
    "crawl": "crawl",
}
_ROUNDS = {
    **dict.fromkeys(("AP", "HE"), ""),
    "APCR": "a special armor-piercing round",
    "APDS": "a special armor-piercing round",
    "HEAT": "a hollow-charge round",
    "PF": "a Panzerfaust",
    "WP": "white phosphorus",
    "smoke": "smoke",
}
_MOUNTS = {"ma": "main gun", "bmg": "bow machine gun", "cmg": "turret machine gun", "aamg": "roof machine gun"}

# In each of these, {who} is the counter, and {what} is the check's or the state's own word.
_ON_A_VEHICLE = {
    "burn": "",
    "eliminated": "",
    "immobilized": f"{{who}} is {bold('immobilized')}, and will not move again",
    "shocked": f"the crew of {{who}} is {bold('shocked')}, and may be dead",
    "stunned": "it rattles the crew",
    "possible-shock": "the armor only just holds",
    "none": "no harm done",
    "dud": "a dud",
}
_ON_INFANTRY = {
    "KIA": "the fire is deadly",
    "K": "men fall",
    "MC": "the fire is close enough to shake them",
    "PTC": "it may keep their heads down",
    "none": "no harm done",
}
_HITS = {
    "miss": "a miss",
    "hull-down": "it strikes only the cover that hides the hull",
    "hit": "a hit",
    "hull": "a hit on the hull",
    "turret": "a hit on the turret",
    "critical": f"a {bold('critical hit')}",
    "multiple": "two hits",
}
_NERVE = {
    "held": "it holds",
    "failed": "it fails",
    "broken": f"it {bold('breaks')}, and cannot fight until it rallies",
    "pinned": f"it is {bold('pinned')} down for this turn",
    "shocked": f"it is {bold('shocked')}, and may be dead",
    "bailed-out": "it bails out",
}
# Each kind of check has the words before its numbers, and then those for each result.
_CHECKS: dict[RollKind, tuple[str, dict[str, str]]] = {
    **dict.fromkeys(MORALE_CHECKS | TASK_CHECKS, ("To keep its nerve {unit} needs", _NERVE)),
    RollKind.INTERDICTION: ("Fleeing under fire, {unit} needs", _NERVE),
    RollKind.FPF_CHECK: ("To keep its own nerve {unit} needs", _NERVE),
    RollKind.PAATC: ("To face the tank {unit} needs", _NERVE),
    RollKind.IMMOBILIZATION_TC: ("To stay aboard {unit} needs", _NERVE),
    RollKind.RALLY: ("To rally, {whose} needs", {"rallied": f"it {bold('rallies')}", "none": "it stays broken"}),
    RollKind.WOUND: (
        "{who} is hit. To live he needs",
        {"killed": f"he is {bold('killed')}", "wounded": "he is wounded"},
    ),
    RollKind.SURVIVAL: ("To get out alive {unit} needs", {"safe": "it does", "lost": "nobody does"}),
    RollKind.SHOCK: (
        "To come round, the crew of {whose} needs",
        {
            "recovered": f"it {bold('recovers')}",
            "unconfirmed": "there is no sign of life yet",
            "killed": "it never will",
        },
    ),
    RollKind.BOG: ("To get through, {who} needs", {"bogged": f"it {bold('bogs')} down"}),
    RollKind.REPAIR: (
        "To mend {weapon} takes",
        {"repaired": "it works again", "disabled": "it is ruined for good", "none": "no luck yet"},
    ),
    RollKind.PF_CHECK: (
        "To have a Panzerfaust to hand {whose} needs",
        {"found": "it has one", "none": "it has none", "pinned": f"it has none, and is {bold('pinned')} down"},
    ),
    RollKind.SCROUNGING: (
        "{whose} spends this turn searching the {what}. It needs",
        {"found": "a find", "empty": "but there is no weapon to take", "none": "nothing"},
    ),
    RollKind.CC: ("It needs", _ON_A_VEHICLE | {"reduced": "men fall"}),
}
_STATES: dict[State, str] = {
    "malfunctioned": f"{{weapon}} {bold('jams')}, and must be repaired.",
    "disabled": f"{{weapon}} is {bold('ruined')} for good.",
    "low-ammo": "{who} is now low on ammunition.",
    "depleted": "That was the last round of its kind.",
    "kept-rof": "{who} can fire again.",
    "cowered": "{who} flinch{es}, which weakens the fire.",
    "residual": "Fire goes on sweeping {what}.",
    "broken": f"{{who}} {bold('breaks')}, and cannot fight until it rallies.",
    "replaced": "{who} will not fight so well again.",
    "disrupted": "{who} is so shaken that it would surrender.",
    "stunned": f"The crew of {{who}} is {bold('stunned')} for this turn, and less sure afterwards.",
    "recalled": f"{{who}} is out of the fight, and must {bold('leave the field')}.",
    "buttoned-up": "{whose} closes its hatches.",
    "opened-up": "{whose} opens its hatches.",
    "pushing": "{whose} sets its nose against {what} and heaves. The wreck goes once all have moved.",
    "closed-with": "{whose} close{s} in on {what}, hand to hand.",
}
_FATES: dict[Fate, str] = {
    "wrecked": "is knocked out in {hex}",
    "burnt": "goes up in flames in {hex}",
    "destroyed": "is destroyed in {hex}",
    "eliminated": "is wiped out in {hex}",
    "reduced": "loses half its men in {hex}",
    "surrendered": "has no way out of {hex}, and surrenders",
    "caught": "cannot get away from {hex}, and is lost",
}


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
            return series(counters)
        owner = "your" if counters[0].side == self.own else "the enemy's"
        return f"{owner} {series(counters)}"

    def loss(self, loss: Loss) -> str:
        unit = loss.who
        owner = f"the {unit.side.title()}" if not self.own else "your" if unit.side == self.own else "the enemy"
        fate = _FATES[loss.fate].format(hex=loss.hex)
        if unit.type in ("leader", "hero") and loss.fate == "eliminated":
            fate = f"is killed in {loss.hex}"
        return bold(sentence(f"{owner} {unit.type} {unit.name} {fate}."))

    def _move(self, move: Moved) -> str:
        who, s, here = self.whose(move.who), _s(move.who), move.path[-1]
        if move.path[1:]:
            rolling = ", and keeps rolling" if move.ending == "motion" else ""
            return f"{who} {_GAITS[move.gait]}{s} {way(move)}{rolling}."
        doing = {"halted": "stop", "moving": "get", "motion": "keep"}.get(move.ending, "stay")
        how = {"moving": " under way", "motion": " rolling"}.get(move.ending, "")
        return f"{who} {doing}{s}{how} {'off the map' if here == OFF else f'in {here}'}."

    def _shot(self, shot: ShotOutcome) -> str | None:
        target = self.whose([shot.target]) if shot.target else shot.hex
        if shot.who:
            weapon = _ROUNDS.get(shot.weapon, f"its {shot.weapon}" if shot.weapon else "")
            weapon = _with_plain_mounts(weapon) if shot.weapon not in _ROUNDS else weapon
            far = {0: "in the same hex", 1: "next door"}.get(shot.range, f"{shot.range} hexes off")
            at = f"{shot.target}" if shot.target and self.own else target
            opening = f"{self.whose(shot.who)} fire{_s(shot.who)} {f'{weapon} ' if weapon else ''}at {at}, {far}."
        else:
            opening = (
                f"{target} run{_s([shot.target] if shot.target else [])} into the fire that is sweeping {shot.hex}."
            )
        rolls = [self._roll_of_a_shot(check) for check in shot.rolls]
        return None if None in rolls else " ".join([opening, *filter(None, rolls)])

    def _roll_of_a_shot(self, check: CheckOutcome) -> str | None:
        if check.kind is RollKind.TO_HIT:
            return _rolled("To hit it needs", check, _HITS.get(check.result))
        if check.kind is RollKind.TO_KILL:
            words = _ON_A_VEHICLE.get(check.result)
            return _rolled("To kill it needs", check, words and words.format(who=check.who))
        words = _effect(check)
        return _rolled("To do harm it needs", check, words if check.who or not words else "there is no sign of harm")

    def _check(self, check: CheckOutcome) -> str | None:
        who = check.who
        if check.result == "no-round" and who:
            looks = f"{self.whose([who])} reaches for {_ROUNDS.get(check.what) or check.what}. To have one it needs"
            return _rolled(looks, check, "there are none, so it has not fired yet")
        if check.kind in (RollKind.TO_HIT, RollKind.IFT):
            return _on_another(check)
        lead, results = _CHECKS.get(check.kind, ("", {}))
        if not who or (words := results.get(check.result)) is None:
            return None
        names = {"who": who, "whose": self.whose([who]), "what": check.what}
        names |= {"unit": f"the crew of {who}" if who.kind == "vehicle" else who, "weapon": _weapon(who, check.what)}
        return _rolled(lead.format(**names), check, words.format(**names))

    def _became(self, change: Became) -> str | None:
        if not (words := _STATES.get(change.state)):
            return None
        who, s = change.who, _s(change.who)
        names = {"who": series(who), "whose": self.whose(who), "weapon": _weapon(who[0], change.what)} if who else {}
        return words.format(what=change.what, s=s, es=s and "es", **names)


def sentence(text: str) -> str:
    """The text with a capital, unless it begins with a counter's name."""
    return text[0].upper() + text[1:]


def needed(check: CheckOutcome) -> str:
    """The number that a roll needed."""
    if check.needs < len(check.faces):
        return "a miracle"
    if check.needs >= 6 * len(check.faces):
        return "any roll at all"
    return f"{check.needs}" if check.needs == len(check.faces) else f"{check.needs} or less"


def _rolled(lead: str, check: CheckOutcome, result: str | None) -> str | None:
    if result is None:
        return None
    rolls = "the roll is" if check.kind is RollKind.REPAIR else "rolls"
    typed = " (typed)" if check.typed else ""
    return f"{lead} {needed(check)}, and {rolls} {bold(check.total)}{typed}{f': {result}' if result else ''}."


def _effect(check: CheckOutcome) -> str | None:
    if check.result in _ON_A_VEHICLE:
        return _ON_A_VEHICLE[check.result].format(who=check.who)
    return _ON_INFANTRY[IftResult(check.result).kind]


def _on_another(check: CheckOutcome) -> str | None:
    """What a shot's roll does to someone other than its target."""
    who = f"the crew of {check.who}" if check.what else check.who
    if check.kind is RollKind.TO_HIT:
        return "" if check.result in ("miss", "hull-down") else f"It hits {who or 'the hex'}."
    if check.result == "none" or not check.who:
        return ""
    effect = _effect(check) if check.result in _ON_A_VEHICLE else ""
    return f"The roll of {bold(check.total)} reaches {who}{f': {effect}' if effect else ''}."


def _weapon(counter: Named, mount: str) -> str:
    return (
        f"the {_MOUNTS.get(mount, mount.upper())} of {counter}" if mount and counter.kind == "vehicle" else str(counter)
    )


def _with_plain_mounts(weapons: str) -> str:
    return " ".join(
        _MOUNTS.get(word.rstrip(",").lower(), word.rstrip(",")) + "," * word.endswith(",") for word in weapons.split()
    )


def _s(subjects: Sequence[Named]) -> str:
    """The ending of a verb that has these subjects."""
    return "" if subjects[1:] else "s"
