"""The phrases of the plain voice, for each gait, roll, state and fate."""

from rules.core.outcomes import Fate, Gait, State
from rules.core.roll_kinds import MORALE_CHECKS, TASK_CHECKS, RollKind
from rules.core.text import bold

GAITS: dict[Gait, str] = {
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
ROUNDS = {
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
ON_A_VEHICLE = {
    "burn": "a kill",
    "eliminated": "a kill",
    "immobilized": f"{{who}} is {bold('immobilized')}, and will not move again",
    "shocked": f"the crew of {{who}} is {bold('shocked')}, and may be dead",
    "stunned": "it rattles the crew",
    "possible-shock": "the armor only just holds",
    "none": "no harm done",
    "dud": "a dud",
}
ON_INFANTRY = {
    "KIA": "the fire is deadly",
    "K": "men fall",
    "MC": "the fire is close and heavy",
    "PTC": "the fire comes near",
    "none": "no harm done",
}
HITS = {
    "miss": "a miss",
    "hull-down": "it strikes only the cover that hides the hull",
    "hit": "a hit",
    "hull": "a hit on the hull",
    "turret": "a hit on the turret",
    "critical": f"a {bold('critical hit')}",
    "multiple": "two hits",
}
POSITIONS = {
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
CHECKS: dict[RollKind, tuple[str, str, dict[str, str]]] = {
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
    RollKind.RADIO_CONTACT: (
        "The Observer calls {whose}. He",
        "get through",
        {"passed": "the guns answer", "failed": f"there is {bold('no answer')}"},
    ),
    RollKind.ACCURACY: (
        "The guns of {whose} aim at {what}. The round",
        "land there",
        {"passed": f"it is {bold('on target')}", "failed": "it goes astray"},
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
    RollKind.CC: ("The attack", "tell on {who}", ON_A_VEHICLE | {"reduced": "men fall"}),
}
STATES: dict[State, str] = {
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
NO_NEWS: tuple[State, ...] = ("sniper-silent", "same-wind", "blast-around")
IN_A_BLAST = {"KIA": "it is deadly", "K": "men fall", "MC": "it strikes hard", "PTC": "it comes near"}
FATES: dict[Fate, str] = {
    "wrecked": "is knocked out in {hex}",
    "burnt": "goes up in flames in {hex}",
    "destroyed": "is destroyed in {hex}",
    "eliminated": "is wiped out in {hex}",
    "reduced": "loses half its men in {hex}",
    "surrendered": "surrenders in {hex}",
    "caught": "cannot get away from {hex}, and is lost",
}
