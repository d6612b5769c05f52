"""Commands in words. A verb with no wording here is labelled from its own name and options."""

from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction

from rules.core.phases import Phase
from rules.core.refusal import Refused
from rules.core.text import series
from rules.engine.language import Call, parse, split_commands
from rules.fire.commands.targets import chance_of_effect
from rules.fire.ordnance.explaining import kind_of, percent

PHASES_IN_WORDS: dict[Phase, str] = {
    "setup": "set-up",
    "RPh": "rally and repair",
    "PFPh": "opening fire",
    "MPh": "movement",
    "DFPh": "defensive fire",
    "AFPh": "fire after moving",
    "RtPh": "running for cover",
    "APh": "advancing one hex",
    "CCPh": "close combat",
}
# The first wording whose options are all given is used. {0} is the first option, and {last} the last hex of a path.
# {flag:.0} asks for that option, and shows nothing.
_WORDINGS = {
    "agree": ["Agree"],
    "aim": ["Aim at {target}"],
    "assemble": ["Put {0} together"],
    "away": ["Let my units fire by themselves"],
    "berserk": ["Charge at {hex}", "Charge"],
    "button": ["Close the hatches"],
    "call": [
        "Cancel it, and ask for {hex}{cancel:.0}",
        "Cancel the artillery{cancel:.0}",
        "Artillery: aim at {hex} and fire{ffe:.0}",
        "Artillery: aim at {hex}",
        "Artillery: fire for effect{ffe:.0}",
        "Artillery: carry on",
    ],
    "boresight": ["Bore Sight {1}"],
    "card": ["The whole card"],
    "cc": ["Withdraw to {withdraw}", "Attack {1} with a magnetic mine{atmm:.0}", "Attack {1} hand to hand"],
    "clear": ["Clear {1} away"],
    "decline": ["Decline"],
    "deploy": ["Split {0} in two"],
    "detonate": ["Set off {0}"],
    "end": ["End the game"],
    "mop": ["Mop Up the building"],
    "entrench": ["Dig a foxhole"],
    "erase": ["Erase the game"],
    "export": ["Export the game"],
    "expose": ["Open the hatches"],
    "fire": ["Fire at {target}, with a Fire Lane to {lane}", "Fire at {target}", "Fire a round"],
    "give": ["Pick up {0}"],
    "go": ["Send {id} {0}", "Go {0}"],
    "hint": ["Orders for {id}", "Advice"],
    "hook": ["Hook {0} up to {1}"],
    "hulldown": ["Go hull down"],
    "hunt": ["Hunt the sniper"],
    "join": ["Play the {0} side"],
    "limber": ["Unlimber {0}{off:.0}", "Limber {0}"],
    "load": ["Take over {1}{crew:.0}", "Ride on {1}{rider:.0}", "Get into {1}"],
    "look": ["Look through {0}'s eyes", "Look around"],
    "manhandle": ["Push {0} to {last}"],
    "map": ["Show the map"],
    "motion": ["Try to get {0} moving"],
    "move": [
        "Overrun {last}{overrun:.0}",
        "Search {search} with {0}",
        "Go round {last} by {bypass}",
        "Back into {last}{reverse:.0}",
        "Line the Crest of {last}, facing {crest}",
        "Move {0} to {last}",
    ],
    "new": ["Play {scenario}", "Lay a bare table"],
    "next": ["End the phase"],
    "offload": ["Unload the shells"],
    "panel": ["Open my panel"],
    "pass": ["Hold fire"],
    "plot": ["Read my plot"],
    "put": ["Put {0} in {hex}"],
    "push": ["Push {1} aside"],
    "rally": ["Try to rally"],
    "ready": ["I am set up"],
    "recombine": ["Join {0} into a squad"],
    "replenish": ["Take on shells"],
    "resume": ["Go on"],
    "rout": ["Run for cover with {with}", "Run for cover"],
    "scrounge": ["Search {1}"],
    "shoot": ["Fire at {0} with {id}", "Fire at {0}"],
    "smoke": ["Put smoke into {hex}", "Make smoke"],
    "spend": ["Turn {0} to face {vca}", "Turn the turret of {0} to {tca}"],
    "start": ["Start the battle"],
    "stats": ["Show the dice's record"],
    "stop": ["Stop here"],
    "targets": ["What {0} could fire at"],
    "transfer": ["Move the shells to {1}"],
    "unbog": ["Try to get free"],
    "unhook": ["Unhook {0}"],
    "unload": ["Let {0} get out"],
}
_KILLS = ("burn", "eliminated", "KIA")


def label_of(command: str) -> str:
    """The label for a command in the text form. Of several in a `do`, the last is the one that was wanted."""
    try:
        call = parse(command)
    except Refused:
        return command[:1].upper() + command[1:]
    if call.dice:
        return f"I rolled {call.dice.replace(',', ', ')}"
    if call.command.wraps:
        inner = label_of((split_commands(call.words["command"]) or [""])[-1])
        return inner if call.command.verb == "do" else f"{call.command.verb.title()}: {inner}"
    return _worded(call)


def _worded(call: Call) -> str:
    verb, words = call.command.verb, call.words
    if verb == "next" and "to" in words:
        phase = next((text for phase, text in PHASES_IN_WORDS.items() if phase.lower() == words["to"].lower()), "")
        return "On to the next turn" if words["to"].lower() == "rph" else f"On to {phase or words['to']}"
    if verb == "pass" and "until" in words:
        return "Let them all move" if words["until"] == "all" else "Wait for its last hex"
    if verb == "fire" and ("opportunity" in words or "snap" in words):
        return f"Snap Shot at {words.get('target')}" if "snap" in words else "Wait, and use Opportunity Fire"
    if words.get("marker") == "wall-advantage":
        return "Take the wall" if verb == "mark" else "Leave the wall for other cover"
    if verb == "away" and words:
        return "Ask me before each shot" if "off" in words.values() else _WORDINGS[verb][0]
    given = {name: words[name] for name in call.command.options() if name in words}
    values = [word.title() if verb == "join" else series(word.split(",")) for word in given.values()]
    last = {"last": words["hex"].rpartition(",")[2]} if "hex" in words else {}
    for wording in _WORDINGS.get(verb, ()):
        with suppress(IndexError, KeyError):
            return wording.format(*values, **given, **last)
    named = (name if word == "yes" else value for (name, word), value in zip(given.items(), values, strict=True))
    return " ".join([verb.title(), ", ".join(named)]).strip()


def odds_in_words(chances: Mapping[str, Fraction]) -> str:
    """A shot's chance of a kill, and of any effect."""
    kill = sum((chance for effect, chance in chances.items() if kind_of(effect) in _KILLS), Fraction())
    effect = chance_of_effect(chances)
    parts = [f"{percent(kill)} to kill"] if kill else []
    if percent(effect) != percent(kill) or not kill:
        parts.append(f"{percent(effect)} for some effect")
    return ", ".join(parts)
