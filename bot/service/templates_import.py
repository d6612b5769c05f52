"""Taking a scenario's name, armies and texts from a vasl-templates file."""

from rules.core.refusal import Refused
from rules.core.sides import SIDES, sides_of
from rules.core.text import bold, code, halves, plural
from rules.engine.play import Play
from rules.engine.scenario import Scenario, SpecialRule
from storage.readers.scenario import with_turns
from storage.readers.set_up import run, step
from storage.readers.templates import TemplatesFile


def add_templates(play: Play, file: TemplatesFile) -> int:
    """Gives the game the file's card. It adds no counter."""
    if sides_of(play.seats) != SIDES:
        raise Refused("That file is for both sides, so the referee imports it, or you do before you seat anyone.")
    if (old := play.game.scenario) and (old.goals or old.orders or old.lessons or play.game.card.groups):
        raise Refused(f"This game has a scenario already. {code('end')}, and start a new game.")
    scenario = Scenario(file.title, victory=file.victory, special_rules=tuple(map(SpecialRule, file.special_rules)))
    play.set(scenario=with_turns(scenario, file.turns) if file.turns else scenario, date=file.date or play.game.date)
    run(play, (step(f"the {side} army", "army", {"side": side, **army}) for side, army in file.armies.items()))
    length = f"{halves(file.turns)} turns" if file.turns else "no turn limit"
    play.announce(f"{bold(file.title)}: {length}, and {plural(len(file.special_rules), 'special rule')}.")
    if not file.turns:
        play.announce(
            f"The file does not give its length. To set that, {code('import')} it again with {code('turns:')}"
        )
    yours = "Its special rules and Victory Conditions are only text, so they are yours to apply"
    play.announce(f"{code('card')} shows it. {yours}. The {play.game.first.title()} side moves first.")
    return 0
