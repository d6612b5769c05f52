"""The plain words for each outcome. An outcome that has none here is told by its own line instead."""

from collections.abc import Sequence

from bot.views.moves import way
from bot.views.plain.marks import MOUNTS_IN_WORDS
from rules.board.layout import OFF
from rules.core.outcomes import (
    OVERRUN,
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
from rules.units.markers import MGS
from rules.units.personnel import SMC

_GAITS: dict[Gait, str] = {
    "drive": "drive",
    "walk": "move",
    "assault": "creep",
    "double": "run",
    "dash": "dart",
    "wave": "surge",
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

# In these, {who} is the counter, {whose} the same with its side, and {unit} the counter or its crew.
# {it} and {its} are "he" and "his" for one man. {what} is the outcome's own word.
_ON_A_VEHICLE = {
    "burn": "a kill",
    "eliminated": "a kill",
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
    "MC": "the fire is close and heavy",
    "PTC": "the fire comes near",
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
_POSITIONS = {
    "optimal": "it lies on the thinnest armor",
    "good": "it does",
    "poor": "it does not",
    "wide": "it falls wide",
}
_NERVE = {
    "held": "{it} holds",
    "failed": "{it} fails",
    "broken": f"{{it}} {bold('breaks')}, and cannot fight until {{it}} rallies",
    "pinned": f"{{it}} is {bold('pinned')} down for this turn",
    "shocked": f"it is {bold('shocked')}, and may be dead",
    "bailed-out": "it bails out",
}
# Each kind of check has the one who rolls, what the roll is to do, and the words for each result.
_CHECKS: dict[RollKind, tuple[str, str, dict[str, str]]] = {
    **dict.fromkeys(MORALE_CHECKS | TASK_CHECKS, ("{unit}", "keep {its} nerve", _NERVE)),
    RollKind.INTERDICTION: ("Out in the open, {unit}", "get away unhurt", _NERVE),
    RollKind.FPF_CHECK: ("Firing for {its} life, {unit}", "keep {its} nerve", _NERVE),
    RollKind.PAATC: ("{whose}", "face the tank", _NERVE),
    RollKind.IMMOBILIZATION_TC: ("{unit}", "stay aboard", _NERVE),
    RollKind.RALLY: ("{whose}", "rally", {"rallied": f"{{it}} {bold('rallies')}", "none": "{it} stays broken"}),
    RollKind.DEPLOYMENT: ("{whose}", "split in two", {"deployed": "it does", "none": "it stays whole"}),
    RollKind.WOUND: ("{who} is hit. He", "live", {"killed": f"he is {bold('killed')}", "wounded": "he is wounded"}),
    RollKind.SNIPER_CHECK: (
        "Hunting the sniper, {whose}",
        "find him",
        {"killed": "he is found", "pinned": "he has to keep his head down for this turn", "none": "no sign of him"},
    ),
    RollKind.SURVIVAL: ("{unit}", "get out alive", {"safe": "{it} does", "lost": "{it} does not"}),
    RollKind.SHOCK: (
        "The crew of {whose}",
        "come round",
        {"recovered": f"it {bold('recovers')}", "unconfirmed": "no sign of life yet", "killed": "it never will"},
    ),
    RollKind.BOG: ("{who}", "get through", {"bogged": f"it {bold('bogs')} down"}),
    RollKind.WIRE_EXIT: ("{whose}", "get through the wire", {"through": "{it} does", "caught": "{it} is hung up"}),
    RollKind.MANHANDLING: (
        "The crew heaves at {whose}. It",
        "move it",
        {"moves": "it rolls", "stops": "it rolls, but will go no farther", "fails": f"it {bold('does not budge')}"},
    ),
    RollKind.HD_MANEUVER: (
        "{whose} edges up to the crest. It",
        "hide its hull",
        {"passed": f"it is {bold('hull down')} towards {{what}}", "failed": "its hull still shows"},
    ),
    RollKind.ENTRENCHING: (
        "{whose} spends this turn digging. It",
        "finish a foxhole",
        {"dug": f"it is {bold('dug in')}", "none": "not yet, but the next try is easier"},
    ),
    RollKind.CLEARANCE: (
        "{whose}",
        "clear {what}",
        {
            "cleared": "it is gone",
            "hampered": "it is held in check for now",
            "none": "not yet, but the next try is easier",
        },
    ),
    RollKind.REPAIR: (
        "{mender}",
        "mend {mended}",
        {"repaired": "it works again", "disabled": "it is ruined for good", "none": "no luck yet"},
    ),
    RollKind.PF_CHECK: (
        "{whose}",
        "find a Panzerfaust",
        {"found": "{it} has one", "none": "none to hand", "pinned": f"none, and {{it}} is {bold('pinned')} down"},
    ),
    RollKind.SCROUNGING: (
        "{whose} spends this turn searching the {what}. It",
        "find anything",
        {"found": "a find", "empty": "but it has no weapon to give", "none": "nothing"},
    ),
    RollKind.REPLENISHMENT: ("{who}", "have shells left", {"more": "it has", "empty": f"it is {bold('empty')}"}),
    RollKind.MOTION_ATTEMPT: ("{whose}", "get moving in time", {"motion": "it does", "none": "it is too slow"}),
    RollKind.SMOKE_DISPENSER: ("{whose}", "make smoke", {"placed": "it does", "none": "nothing comes"}),
    RollKind.SMOKE_PLACEMENT: (
        "{whose}",
        "throw {what}",
        {"placed": "it does", "none": "it has none to hand", "stopped": "it has none, and moves no farther"},
    ),
    RollKind.CC: ("The attack", "tell on {who}", _ON_A_VEHICLE | {"reduced": "men fall"}),
}
_STATES: dict[State, str] = {
    "malfunctioned": f"{{weapon}} {bold('jams')}, and must be repaired.",
    "disabled": f"{{weapon}} is {bold('ruined')} for good.",
    "low-ammo": "{who} is now low on ammunition.",
    "depleted": "That was the last round of its kind.",
    "mined": f"{bold('Mines')} go off under {{whose}} in {{what}}.",
    "missed-mines": "There are mines in {what}, but {whose} come{s} to no harm.",
    "clearing": "{whose} set{s} to work on {what}.",
    "sheltered": "{whose} get{s} into {what}.",
    "unsheltered": "{whose} climb{s} out of {what}.",
    "demolished": f"{{who}} is {bold('destroyed')}.",
    "duel": f"{{first}} and {{last}} race to fire first, in a {bold('duel')}.",
    "kept-rof": "{who} can fire again.",
    "cowered": "{who} flinch{es}, which weakens the fire.",
    "residual": "The fire goes on sweeping {what} for the rest of this phase.",
    "opportunity": "{whose} will hold still, and fire at full strength once the enemy has had its shots.",
    "encircled": f"Fire comes from all round, which {bold('shakes')} {{who}} and makes it hard to get away.",
    "lane": "{whose} keeps firing along a line, and will hit whoever crosses {what}.",
    "lane-ended": "{who} no longer fires along its line.",
    "supplied": "{who} hands up the rounds.",
    "nobody-out": "Nobody gets out.",
    "broken": f"{{who}} {bold('breaks')}, and must rally before it can fight again.",
    "replaced": "{who} will not fight so well again.",
    "disrupted": "{who} is so shaken that it would surrender.",
    "pinned": f"{{who}} is {bold('pinned')} down for this turn.",
    "hero": f"In the heat of battle a {bold('hero')} steps out of {{first}}: {{last}}.",
    "heroic": f"In the heat of battle {{whose}} turns {bold('hero')}, and will never break.",
    "hardened": f"The fight has {bold('hardened')} {{whose}}, now a {{what}} in good heart.",
    "fanatic": f"The fight has made {{whose}} {bold('fanatic')}: steadier, and never to surrender.",
    "berserk": f"{{whose}} goes {bold('berserk')}, and must charge the nearest enemy.",
    "calmed": "{whose} is berserk no more.",
    "charging": "{whose} charge{s} at {what}.",
    "promoted": f"A {bold('new leader')} steps out of {{first}}: {{last}}, of grade {{what}}.",
    "guarding": "{first} now guards {last}.",
    "freed": "{whose} has no guard, and is free.",
    "sniped": f"A {bold('sniper')} fires into {{what}}.",
    "sniper-lost": f"A sniper is {bold('killed')}, so {{what}}.",
    "wave": "{whose} rise as one and charge at {what}. Nothing will pin them down.",
    "deployed": "{first} and {last} are now half-squads.{what}",
    "recombined": "{whose} join up, and are one squad again.",
    "stunned": f"The crew of {{who}} is {bold('stunned')} for this turn, and less sure afterwards.",
    "recalled": f"{{who}} is out of the fight, and must {bold('leave the field')}.",
    "buttoned-up": "{whose} closes its hatches.",
    "opened-up": "{whose} opens its hatches.",
    "pushing": "{whose} sets its nose against {what} and heaves. The wreck goes once all have moved.",
    "closed-with": "{whose} close{s} in on {what}, hand to hand.",
    "replenishing": "{first} begins to refill {last}. If either moves or fires before {what}, the work stops.",
    "shifting-ammo": "{first} begins to unload its shells. The work stops if it is disturbed before {what}.",
    "broken-off": f"The work of {{who}} on the shells is {bold('broken off')}, and this turn's share of it is lost.",
    "replenished": f"{{whose}} is {bold('refilled')} with shells.",
    "restocked": "It has its special rounds again.",
    "emptied": "{who} can refill no more guns, but has room for passengers.",
    "unsupplied": "No shells can be handed up to {who} for this shot, so a high roll could leave it short.",
    "exploded": f"The shells of {{whose}} {bold('explode')}, and leave no wreck. The blast rolls {{what}}; low kills.",
    "blasted": "The blast reaches {whose}: {what}.",
    "crew-blasted": "The blast reaches the crew of {whose}: {what}.",
    "wind": "The wind changes: {what}.",
    "wind-toward": "The wind blows toward the {what}.",
    "rubble": f"The building in {{what}} {bold('collapses')} into rubble.",
    "flame": f"A {bold('flame')} springs up in {{what}}, and may grow into a blaze.",
    "dc-placed": "{first} lays {last} in {what}. It explodes when the enemy has had his fire.",
    "dc-not-placed": "{who} is not laid after all, and will not explode.",
    "dc-dud": "{who} fails to explode, and is lost.",
    "own-blast": "The blast comes back on {whose}, and rolls {what}; low kills.",
    "out-of-fuel": f"{{weapon}} is {bold('out of fuel')} for good.",
    "gusts": "The wind comes in gusts. In this turn they spread any fire downwind.",
}
_NO_NEWS: tuple[State, ...] = ("sniper-silent", "same-wind", "blast-around")
_IN_A_BLAST = {"KIA": "it is deadly", "K": "men fall", "MC": "it strikes hard", "PTC": "it comes near"}
_FATES: dict[Fate, str] = {
    "wrecked": "is knocked out in {hex}",
    "burnt": "goes up in flames in {hex}",
    "destroyed": "is destroyed in {hex}",
    "eliminated": "is wiped out in {hex}",
    "reduced": "loses half its men in {hex}",
    "surrendered": "surrenders in {hex}",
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
        what = unit.name if unit.name.endswith(unit.type) else f"{unit.type} {unit.name}"
        if unit.type in SMC and loss.fate == "eliminated":
            fate = f"is killed in {loss.hex}"
        return bold(sentence(f"{owner} {what} {fate}."))

    def _move(self, move: Moved) -> str:
        who, s, here = self.whose(move.who), _s(move.who), move.path[-1]
        if move.path[1:]:
            rolling = ", and keeps rolling" if move.ending == "motion" else ""
            return f"{who} {_GAITS[move.gait]}{s} {way(move)}{rolling}."
        doing = {"halted": "stop", "moving": "get", "motion": "keep"}.get(move.ending, "stay")
        how = {"moving": " under way", "motion": " rolling"}.get(move.ending, "")
        return f"{who} {doing}{s}{how} {'off the map' if here == OFF else f'in {here}'}."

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
            looks = f"{self.whose([who])} reaches for {_ROUNDS.get(check.what) or check.what}. It"
            return _rolled(looks, "have any", check, "there is none, and no shot is lost")
        if check.kind in (RollKind.TO_HIT, RollKind.IFT):
            return _on_another(check)
        roller, purpose, results = _CHECKS.get(check.kind, ("", "", {}))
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
        if change.state in _NO_NEWS or (change.state == "unsupplied" and not who):  # One reason stands for all.
            return ""
        if not (words := _STATES.get(change.state)):
            return None
        if change.state in ("blasted", "crew-blasted"):
            what = (_ON_A_VEHICLE.get(what) or _IN_A_BLAST[IftResult(what).kind]).format(who=who[0])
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
        return _rolled(firer, "hit", check, _HITS.get(check.result))
    if check.kind is RollKind.DC_POSITION:
        return _rolled(firer, "land well", check, _POSITIONS.get(check.result))
    if check.kind is RollKind.TO_KILL:
        words = _ON_A_VEHICLE.get(check.result)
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
    return f"The {_total(check)} counts against {who} too{f': {effect}' if effect else ''}."


def _weapon(counter: Named, mount: str) -> str:
    return (
        f"the {MOUNTS_IN_WORDS.get(mount, mount.upper())} of {counter}"
        if mount and counter.kind == "vehicle"
        else str(counter)
    )


def _fired(weapon: str) -> str:
    """What a shot fires, with a space after it. The usual rounds go without saying."""
    if weapon in _ROUNDS or not weapon:
        return f"{words} " if (words := _ROUNDS.get(weapon)) else ""
    mounts = [mount for mount in MGS if mount.upper() in weapon]
    if mounts[1:]:
        return "its machine guns "
    return f"its {MOUNTS_IN_WORDS.get(mounts[0], 'machine gun')} " if mounts else f"{weapon} "


def _s(subjects: Sequence[Named]) -> str:
    """The ending of a verb that has these subjects."""
    return "" if subjects[1:] else "s"
