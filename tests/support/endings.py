"""Passing turns until a scenario is decided."""

NEXT_TURN = "next to:RPh dice:" + "3,4," * 10


def play_out(t):
    while not t.game.scenario.outcome:
        t(NEXT_TURN)
    return t.last
