"""What every rule needs: text, refusals, dice, modifiers, sides, phases and dates."""
