"""A battle with a little of every arm, and orders for it from the bot's own hints."""

from tests.support.tables import Table

FORCES = {
    "german": ["PzKpfwIVH", '"SPW 251/1"', '"sIG IB"', '"PaK 38"', "4-6-7", "4-6-7", "8-3-8", "9-1", "Blitz"],
    "russian": ["T-34/85", "SU-152", '"45mm PTP obr. 32"', "4-4-7", "6-2-8", "4-2-6", "8-0", "ZIS-5"],
}

COLUMNS = {"german": "MNOP", "russian": "PQRS"}


def lay_battle(desk, board, rng):
    t = Table(desk)
    t(f"new ground:{board} dice:table date:7/1944; wind breeze toward:se ec:very-dry; army axis elr:2 sniper:3")
    for nation, types in FORCES.items():
        for number, type in enumerate(types):
            id, hex = f"{nation[0]}{number}", f"{rng.choice(COLUMNS[nation])}{rng.randint(3, 7)}"
            facing = "" if type[0].isdigit() else f"vca:{'e' if nation == 'german' else 'w'}"
            hidden = "hidden" if nation == "russian" and rng.random() < 0.2 else ""
            if t.send(f"place {type} {hex} id:{id} nation:{nation} {facing} {hidden}").ok and type.count("-") == 2:
                t(f"place {rng.choice(['LMG', 'MMG', 'ATR'])} {hex} holder:{id}")
    t("supply r7 r1; supply g8 g2; start")
    return t


def an_order(t, rng):
    """A hint that is not `next`, followed through any list that it opens."""
    commands = [each for each in t("hint").answer["commands"] if not each.startswith("next")]
    while commands and (command := rng.choice(commands)).startswith(("hint", "targets")):
        commands = [each for each in t(command).answer["commands"] if not each.startswith(("next", "hint", "look"))]
    return command if commands and command != "look" else None
