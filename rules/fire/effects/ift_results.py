"""The IFT is in rules.damage.ift."""

from rules.damage.ift import Reading, Table, effect_chances, roll_effect

__all__ = ["Reading", "Table", "effect_chances", "roll_effect"]
