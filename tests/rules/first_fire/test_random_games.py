"""Random games between two seats."""

import random

import pytest

from bot.views.rulebook import rulebook
from rules.core.sides import enemy_of
from storage.files import MAX_FILE
from tests.support.battles import an_order, lay_battle
from tests.support.random_games import assert_is_sound_and_stored, moves, random_games, table
from tests.support.random_play import SET_UP, dice, random_command
from tests.support.tables import Table


def way_on(t):
    """What the awaited side's own hints offer for moving the game along."""
    hints = t(f"as {t.game.waiting_for}; hint").answer["commands"]
    return [each for each in hints if each.startswith(("next", "pass", "resume"))] or [
        each for each in hints if each.startswith("move")
    ]


def meddle(t, rng):
    """Either side does anything at all."""
    t(f"as {rng.choice(['axis', 'allied', t.game.side, t.game.waiting_for])}")
    command = an_order(t, rng) if rng.random() < 0.7 else random_command(rng, t.last.state["counters"])
    if command and not command.startswith("ruling"):
        assert set(t.send(f"{command} {dice(rng) if t.game.table_dice else ''}").rules) <= rulebook().keys()


def play_on(t, rng):
    for _ in range(rng.randrange(6)):
        meddle(t, rng)
    if t.game.interrupted:
        t("as all; undo")
        return
    before, command = t.game, rng.choice([each for each in way_on(t) if "to:" not in each])
    t(f"{command} {dice(rng) if t.game.table_dice else ''}")
    assert t.game != before
    assert t.reply.public or t.game.waiting_for == before.waiting_for
    assert_is_sound_and_stored(t)


@random_games(40)
def test_the_awaited_side_can_always_move_the_game_on(desk, seeds):
    t = table(desk, f"{SET_UP}; start phase:MPh", seeds)
    for rng in moves(seeds):
        play_on(t, rng)


@pytest.mark.parametrize("board", ["village", "river", "ridge"])
def test_and_so_a_battle_between_two_seats_reaches_its_third_turn(desk, board, long):
    waits = 0
    for seed in range(20 if long else 2):
        rng = random.Random(f"{board}{seed}")
        t = lay_battle(desk, board, rng)
        t("as axis; ask 0; as allied; ask 0")  # Few shots at a "?" are good enough to be asked about otherwise.
        while t.game.turn < 3:
            play_on(t, rng)
            waits += t.game.waits_on_a_step
    assert waits


TANKS = """place T-34/85 K1 id:t vca:K2/L1; place 4-4-7 J2 id:r nation:russian;
    place PzKpfwIVH K9 id:pz vca:K8/L8; place PzKpfwIVH W9 id:b vca:W8/X8; start phase:MPh"""
SECRETS = {
    "axis": (
        "move pz K8,K7,K6,K5; move b W8,W7; stop b tca:V6/W6; fire b t dice:1,2; next",
        "move pz K8,K7,J6 mp:11 motion tca:w; plot clear; move pz K8,K7,L6",
    ),
    "allied": ("watch t hexes:A1,A2; watch r at:infantry; unwatch r", "look"),
}


@pytest.mark.parametrize("ground", ["plain", "none"])
@pytest.mark.parametrize("keeper", SECRETS)
def test_games_that_differ_only_in_plots_or_watches_look_alike(desk, ground, keeper):
    other, seen = enemy_of(keeper), []
    for secrets in SECRETS[keeper]:
        t, story = Table(desk), []
        t(f"new ground:{ground} dice:table date:7/1944; {TANKS}; as {keeper}")
        for command in secrets.split(";"):
            story += t(command) and t.reply.public
        goes_on = ["pass", "pass", "undo"] if other == "allied" else ["move pz K8,K7", "undo", "decline", "move b W8"]
        t(f"as {other}")
        for command in (*goes_on, "look", "log 99", "hint", "hint pz", "plot", "stats", "why resume", "examine pz"):
            reply = t.send(command)
            stamps = [t.reply.moment.stamp(verb).partition(":")[2] for verb in ("pass", "roll")]
            story.append((command, reply, t.reply.public, t.reply.buttons, t.reply.discreet, stamps))
        for command in ("panel", "panel pz", "panel t", "panel show:more"):
            story.append((t.send(command), t.terminal.choices(t.reply)))
        for command in ("map", "export"):
            story.append(t(command) and t.reply.files[0].make(MAX_FILE).replace(t.record.code.encode(), b""))
        seen.append(story)
    for one, twin in zip(*seen, strict=True):
        assert one == twin
