"""Random orders among concealed units and dummies."""

import random
import re

from bot.service.reply import narrate
from rules.core.text import plain as as_text
from storage.readers.position import check_position
from tests.support.random_play import dice, random_command

FIELD = """
    terrain K4 brush; terrain J4 woods; terrain K6 stone-building; terrain L5 brush; terrain L6 woods;
    terrain J6 orchard; place 4-6-7 K4 id:secret1 nation:german concealed; place LMG K4 id:secret2 holder:secret1;
    place dummy K4 id:secret3 side:axis; place PzIVH J4 id:secret4 vca:se concealed; place 4-6-7 J5 nation:german;
    place 4-4-7 K6 id:secret5 nation:russian concealed; place dummy L5 id:secret6 side:allied;
    place "45mm PTP obr. 32" L6 id:secret7 vca:nw concealed; place T-70 J6 id:secret8 vca:nw concealed; start
"""


def test_no_order_crashes_no_hint_is_refused_and_nothing_concealed_is_named(plain, long):
    rng = random.Random(1)
    plain(FIELD)
    for _ in range(600 if long else 40):
        plain(f"as {plain.game.waiting_for}")
        if rng.random() < 0.5:
            plain(f"{rng.choice(plain('hint').answer['commands'])} {dice(rng)}")
        elif not (order := random_command(rng, plain.last.state["counters"])).startswith("ruling"):
            plain.send(f"{order} {dice(rng)}")
        unknown = {each.name for each in plain.game.hidden if not each.was_seen} | {"secret3", "secret6"}
        assert unknown.isdisjoint(re.findall(r"[\w-]+", as_text(narrate(plain.reply.public))))
    check_position(plain.game)
