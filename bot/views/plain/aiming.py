"""What a shot would do, in plain words."""

from fractions import Fraction

from bot.views.plain.chances import chances_in_plain_words, risks_in_plain_words
from rules.core.lines import Line
from rules.core.text import bold, code, series
from rules.engine.command import Answer
from rules.engine.game import Game
from rules.fire.commands.orders import Fire
from rules.fire.ordnance.explaining import percent


def aim_in_plain_words(game: Game, answer: Answer) -> list[Line]:
    """The answer to `aim` without its sums. Its one next step is the shot."""
    (fire,), data = answer.next_steps, answer.data
    assert isinstance(fire, Fire)
    far = {0: "in the same hex", 1: "in the next hex"}.get(data["range"], f"{data['range']} hexes off")
    verb = "throw smoke at" if "need" in data else "be laid on" if "mf" in data else "fire at"
    texts = [f"{series(fire.id)} would {verb} {fire.target}, {far}." if fire.target else f"{fire.id[0]} would explode."]
    if "hit_chance" in data:
        side = f", and would meet its {data['facing']} armor" if data.get("facing") and data["range"] else ""
        texts.append(f"The shot hits {bold(percent(Fraction(data['hit_chance'])))} of the time{side}.")
    chances = fire.shot(game).chances()
    if fire.ammo not in ("smoke", "wp") or chances.keys() != {"none"}:
        texts.append(f"In all: {chances_in_plain_words(chances)}{risks_in_plain_words(fire, game)}.")
    notices = [Line(line.text) for line in answer.lines if line.kind == "notice"]
    return [Line(" ".join(texts)), *notices, Line(f"After {code('voice full')}, I give all the sums.")]
