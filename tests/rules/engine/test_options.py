"""Every option that is accepted has its effect, for every kind of counter that takes the command."""

from itertools import cycle

import pytest

from rules.core.dice import Throw
from rules.core.refusal import Refused
from rules.core.sides import ALL_SEATS
from rules.engine.command import COMMANDS, Action
from rules.engine.judging import allowed
from rules.engine.language import Call, parse
from rules.engine.options import Choice, Flag, HexName, Integer, Number, Piece, Scope
from rules.turn.referee import apply
from storage import shipped

FIELD = """place PzIVH K5 id:pz vca:K4/L4; place T-34/85 K1 id:t vca:K2/L1; place "PaK 38" M5 id:gun vca:M4/N4;
    place 4-6-7 J5 id:sq; place LMG J5 id:lmg holder:sq; place 8-1 J5 id:ldr; place 4-6-7 L2 id:gren;
    place PSK L2 id:psk holder:gren; place 4-4-7 J2 id:r nation:russian; place "SPW 251/1" I6 id:ht vca:I5/J5;
    place 2-4-7 I6 id:hs nation:german;
    place T-70 L5 id:w wreck; place "sIG IB" G6 id:sig vca:G5/H5; place Blitz G7 id:opel;
    supply opel sig; place ZIS-5 I1 id:truck; terrain J8 woods; hexside K5 K4 road"""
MANNED = "place 2-2-8 M5 id:crew nation:german; give gun crew"
NEXT_MPH = "next to:RPh dice:3,4; next to:RPh dice:3,4; next to:MPh"
AROUND_A_CORNER = "terrain R7 woods; terrain R8 woods; place PzIVH R9 id:mover vca:R8/S9; place M4 S1 id:far vca:S2/T1"
SNIPER = """army allied sniper:7; place sniper S2 side:allied; place 4-6-7 S5 id:victim; place 4-6-7 S5 id:hunter"""
# Each is a phase, what is done first, and an order to which every other option is then added.
ORDERS = [
    *(("PFPh", "", f"fire {firer} {target}") for firer in ("pz", "gun", "sig") for target in ("t", "r")),
    *(
        ("PFPh", "", order)
        for order in ("fire sq,lmg r", "fire psk t", "fire gren t weapon:pf", "fire pz r weapon:cmg")
    ),
    *(
        ("PFPh", "", order)
        for order in ("tokill t 9", "ift r 8", "ift truck 8", "check sq", "check pz", "face pz vca:e")
    ),
    *(("MPh", "", order) for order in ("move pz K4", "move sq,ldr J4", "spend pz 1", "load hs ht", "push pz w")),
    *(("MPh", "", order) for order in ("abandon pz", "eliminate pz", "eliminate sq")),
    *(("MPh", "move pz K4", "stop pz"), ("MPh", "mark pz bogged", "unbog pz"), ("APh", "", "move sq J4")),
    *(("RPh", "mark sq broken", "rally sq"), ("RtPh", "mark sq broken; mark sq dm", "rout sq")),
    *(("CCPh", "put r J5", "cc sq r"), ("CCPh", "put r K5", "cc r pz")),
    *(("RPh", "mark pz ma-malfunctioned", "repair pz"), ("RPh", "mark lmg malfunctioned", "repair lmg")),
    *(("MPh", "", "smoke sq J4 grenade"), ("PFPh", "", "entrench sq"), ("RPh", "", "deploy sq")),
    ("RPh", f"{MANNED}; next to:MPh", "manhandle gun M4"),
    ("MPh", f"load hs ht; {NEXT_MPH}", "unload hs"),
    ("RPh", f"{MANNED}; put ht M5; next to:MPh; load gun ht; {NEXT_MPH}", "unhook gun"),
    ("PFPh", "battery 80 holder:ldr ammo:smoke; place SR J3 battery:arty", "call arty"),
    ("MPh", "mark sq berserk", "berserk sq"),
    ("MPh", f"{AROUND_A_CORNER}; move mover S9,S8,S7", "motion far"),
    ("PFPh", f"{SNIPER}; check gren tc dice:3,4,2,4,3,6,1", "hunt hunter"),
    *(("RPh", "", f"put {name} K7") for name in ("pz", "gun", "sq", "lmg", "w")),
    *(("RPh", "", f"place {type} K7") for type in ("PzIVH", '"PaK 38"', "4-6-7", "LMG", "squad")),
]
WORDS = {
    "vca": ["e", "nw", "sw"],
    "tca": ["e", "nw", "sw"],
    "mp": ["2", "4", "all"],
    "nation": ["russian"],
    "id": ["new"],
}
THROWS = ((1, 2, 3, 4), (3, 4, 2), (5, 6), (4, 5), (4, 1, 2, 6))


class Dice:
    def __init__(self, faces):
        self.faces = cycle(faces)

    def __call__(self, purpose, number, audience):
        return Throw(tuple(next(self.faces) for _ in range(number)))

    def swap(self, faces):
        return ()


def words_for(name, kind, scope):
    if name in WORDS:
        return WORDS[name]
    if isinstance(kind, Piece):
        return list(kind.offers(scope))
    for kinds, words in ((Flag, ["yes", "no"]), (Integer | Number, ["2", "9"]), (HexName, ["L4", "J4", "K6"])):
        if isinstance(kind, kinds):
            return words
    return list(kind.choices) if isinstance(kind, Choice) else []


def results(call, scope):
    """What the order does with each of a few throws, or None if it is refused."""
    try:
        call = Call.of(call.command, call.words)
        action = call.command.read(call.words, scope)
        if not allowed(action, scope):
            return None
        plays = [apply(scope, action, Dice(faces)) for faces in THROWS]
    except Refused:
        return None
    return [(play.game, play.lines) for play in plays]


def without_effect(call, scope):
    """The options that are accepted with words that are not their default, and change nothing with any."""
    usual = results(call, scope)
    for name, option in call.command.options().items():
        if name in call.words:
            continue
        tried = (Call(call.command, {**call.words, name: word}) for word in words_for(name, option.kind, scope))
        accepted = [each for each in (results(other, scope) for other in tried) if each is not None]
        only_its_default = len(accepted) == 1 and isinstance(option.kind, Choice | Piece | Flag)
        if accepted and not only_its_default and all(each == usual for each in accepted):
            yield name


@pytest.mark.parametrize(("phase", "first", "order"), ORDERS)
def test_an_option_changes_the_result_or_is_refused(plain, phase, first, order):
    plain(f"{FIELD}; start phase:{phase}; {first}")
    scope = Scope(plain.game, ALL_SEATS, shipped.vehicle_types())
    assert set(without_effect(parse(order), scope)) <= {"bmg", "cmg"}  # To ask for a MG that it has is no mistake.
    plain(f"why {order}")
    assert results(parse(order), scope), plain.last.text


def test_the_check_finds_an_option_that_is_ignored(plain, monkeypatch):
    monkeypatch.setattr("rules.move_orders.on_foot.not_on_foot", lambda game, options: ())
    plain(f"{FIELD}; start phase:MPh")
    assert "reverse" in without_effect(parse("move sq J6"), Scope(plain.game, ALL_SEATS))


def test_every_action_that_rolls_and_has_options_is_tried():
    actions = (each for each in COMMANDS.values() if issubclass(each, Action) and each.rolls)
    with_options = {each.verb for each in actions if not all(option.required for option in each.options().values())}
    tested_apart = {"define", "next", "pass", "away", "scrounge", "give", "blaze", "mark", "replenish", "transfer"}
    tested_apart |= {"start", "hulldown"}  # These are orders for set-up.
    assert with_options - tested_apart <= {order.split()[0] for _, _, order in ORDERS}
