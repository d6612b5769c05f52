"""Snipers are left to the players, who are told when a roll wakes one (A14.1)."""

from rules.core.dice import Roll
from rules.core.sides import Side, enemy_of
from rules.engine.play import Play


def tell_of_sniper(play: Play, roll: Roll, roller: Side) -> None:
    game, enemy = play.game, enemy_of(roller)
    if roll.total == game.army(enemy).sniper and game.phase in ("PFPh", "MPh", "DFPh", "AFPh"):
        play.announce(f"That {roll.total} is the {enemy.title()} sniper number. His attack is yours to roll.", "A14.1")
