"""Small cards for tests."""

from pathlib import Path

ARMIES = """
[armies]
axis = { nation = "german", elr = 3, exit = { edge = "east" } }
allied = { nation = "russian", elr = 2 }
"""


def group(name, side, counters, **keys):
    """A group's table. Each value is TOML."""
    lines = [f'name = "{name}"', f'side = "{side}"', f'counters = "{counters}"']
    return "\n".join(["[[groups]]", *lines, *(f"{key} = {value}" for key, value in keys.items()), ""])


def card(top="", *tables, ground="plain", armies=ARMIES):
    return "\n".join(['title = "A Card"', f'ground = "{ground}"', 'date = "7/1944"', top, armies, *tables])


def importing(text):
    """The command that imports this text, which it writes to the test's own folder."""
    Path("card.toml").write_text(text, "utf-8")
    return "import card.toml"


def lay(table, text, dice="table"):
    table(f"new dice:{dice}; {importing(text)}")
    return table


# The Germans set up first, in the east of the village.
FARM = card(
    'turns = 3\nfirst = "allied"\notherwise = "axis"',
    group("guard", "axis", "5 x 4-6-7, 9-1, LMG, 3 x ?", setup='"Q0-GG10"', hip=1),
    group("raid", "allied", "2 x 4-4-7, 8-0", setup='"A0-H10"'),
    ground="village",
)
# A German column comes on from the west in turn 1.
MARCH = card(
    """turns = 2.5
otherwise = "allied"
goals = [{ winner = "axis", when = "axis exit-vp >= 8", text = "They are through." }]""",
    group("post", "allied", "4-4-7", setup='"A0-GG10"'),
    group("column", "axis", "4-6-7, LMG, PzKpfw IVH", turn=1, enter='"A4-A6"'),
)
