"""Random commands, made from the commands' own declarations, so that a new action is tried without being told of."""

import random

from rules.engine.command import COMMANDS, Action, Question
from rules.engine.language import Call
from rules.engine.options import Choice, Flag, HexName, Integer, NewId, Number, Piece, TypeName

HEXES = ["K4", "K5", "K5", "K6", "K6", "K7", "L5", "J5", "J4", "J6", "L6", "H3"]
TYPES = [
    "SU-152",
    "sIG IB",
    "ZIS-5",
    "Blitz",
    "Panther",
    "SPW 251/2",
    "SPW 251/1",
    "Kfz 1",
    "M12 GMC",
    "squad",
    "hero",
    "PaK 38",
    "FlaK 38",
    "PSK",
    "9-1",
    "6-2-8",
]
WORDS = {
    "vca": ["e", "nw", "K4/L4"],
    "tca": ["se", "w"],
    "mp": ["2", "all", "1.5"],
    "when": ["7/1943"],
    "supply": ["none", "zis", "opel"],
    "name": ["a", "b"],
}
NONSENSE = ["", "nobody", "-1", "1e9", "**@everyone**", '"', "A0", "\\", "off"]
BATTLE = """
    ground plain; terrain J4 woods; terrain L4 stone-building; terrain K3 open level:1; terrain L6 stream;
    terrain J6 woods-road; hexside K6 J6 road; hexside K5 K6 road; hexside K4 K5 hedge; terrain M5 marsh;
    army axis sniper:6; army allied sniper:7; place 4-4-7 N2 id:mad nation:russian; mark mad berserk;
    place 4-6-7 N6 id:warder; place 2-3-7 N6 id:pow nation:russian; mark pow prisoner;
    place 8-0 H2 id:obs nation:german; battery 80 holder:obs ammo:both registered:K7;
    battery 76 id:guns nation:russian observer:M1 level:2; place FFEC I5 battery:guns
"""
SET_UP = """
    place SU-152 K5 id:su; place SU-152 L5 id:su2; place ISU-152 J5 id:isu; place ZIS-5 K6 id:zis;
    place GAZ-MM K6 id:gaz; supply zis su; expose su; expose su2; expose isu; mark su low-ammo; mark su2 low-ammo;
    mark isu low-ammo; place "sIG IB" K4 id:sig; place Blitz K4 id:opel; supply opel sig; mark sig low-ammo;
    dump K7 su id:pile; place Panther K5 id:pz wreck; place "SPW 251/2" K4 id:ht wreck; place Tiger K4 id:t;
    place squad K5 id:sq nation:german; mark sq unarmed; place squad K4 id:foe nation:russian;
    place "PaK 38" H3 id:pak vca:se; place 5-4-8 J4 id:gren; place PSK J4 id:psk holder:gren; place 9-1 J4 id:boss;
    place T-34/85 L6 id:t34 vca:nw; place 6-2-8 K7 id:smg; place ATR K7 id:atr holder:smg;
    place FT J4 id:ft holder:gren; place MTR K7 id:mtr holder:smg; place DC K7 id:dc holder:smg;
    put su K5 vca:nw; put su2 L5 vca:w; put isu J5 vca:ne; put sig K4 vca:se; put t K4 vca:sw; put pz K5 vca:e
"""
VERBS = [verb for verb, command in COMMANDS.items() if issubclass(command, Action | Question) and verb != "start"]
VERBS += ["fire"] * 6


def dice(rng):
    faces = random.Random(rng.randrange(10**6)).choices([1, 1, 2, 3, 4, 5, 6, 6], k=60)
    return f"dice:{','.join(map(str, faces))}"


def with_any_dice(t, command, rng, dice=dice):
    """Gives a command that must be accepted. An attack that is only declared takes no dice."""
    reply = t.send(f"{command} {dice(rng)}")
    if not reply.ok and "A11.31" in reply.rules:
        return t(command)
    assert reply.ok, f"{command}: {reply.text}"
    return reply


def random_command(rng, counters):
    """`counters` is the JSON state's."""
    command = COMMANDS[rng.choice(VERBS)]
    words = {
        name: _word(rng, name, option.kind, counters)
        for name, option in command.options().items()
        if option.required or rng.random() < (0.8 if option.kind.positional else 0.15)
    }
    text = str(Call(command, words))
    return f"ruling {text} reason:test" if rng.random() < 0.2 else text


def _word(rng, name, kind, counters):
    if rng.random() < 0.02:
        return rng.choice(NONSENSE)
    if isinstance(kind, Piece):
        kinds = [each.kind for each in kind.kinds]
        return rng.choice([id for id, counter in counters.items() if counter["kind"] in kinds] or ["nobody"])
    for kinds, choices in (
        (Choice, getattr(kind, "choices", ())),
        (Flag, ["yes"]),
        (Integer | Number, ["0", "1", "4", "8", "12"]),
        (HexName, HEXES),
        (TypeName, TYPES),
        (NewId, ["x", "y", "ambush", "allied1", "su-crew", "zis-dump"]),
    ):
        if isinstance(kind, kinds):
            return rng.choice(choices)
    return rng.choice(WORDS.get(name, ["3"]))
