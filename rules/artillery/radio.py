"""Radio Contact and Battery Access: gaining, keeping and losing each (C1.2, C1.21, C1.22)."""

from collections.abc import Sequence
from typing import Literal

from rules.artillery.observing import observer_of, radio_of
from rules.board.layout import OFF
from rules.core.dice import MoreDice
from rules.core.modifiers import Modifier, in_brackets, total
from rules.core.refusal import Refused, impossible
from rules.core.roll_kinds import RollKind
from rules.core.text import bold, code
from rules.engine.blasts import SR, shell_of
from rules.engine.events import CounterEvent, Entered
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.telling import checked
from rules.fire.firer.usage import record_infantry_shot
from rules.units.activity import InfantryShotRecord
from rules.units.counters import Battery, Infantry, Weapon
from rules.units.markers import NOT_IN_GOOD_ORDER, Marker
from rules.units.places import footing
from rules.units.weapons import model_of, printed_on

Colour = Literal["black", "red"]
USUAL_CONTACT, BREAKDOWN = 7, 12
ROLLS_OF_A_DR = 36


def contact_number(game: Game, radio: Weapon) -> int:
    return printed_on(radio, game.month).contact or USUAL_CONTACT


def maintenance(game: Game, battery: Battery) -> list[Modifier]:
    """The DRM for keeping a contact that the same Observer has already (C1.22, C1.61)."""
    man = observer_of(game, battery)
    if not (man and battery.has(Marker.CONTACT) and battery.called_by == man.serial):
        return []
    return [Modifier(-2 if battery.mortar else -1, "keeping contact", "C1.22")]


def highest_for_contact(game: Game, battery: Battery) -> int:
    """The highest Original DR that reaches the battery."""
    if not (radio := radio_of(game, battery)):
        return BREAKDOWN
    return min(contact_number(game, radio) - total(maintenance(game, battery)), BREAKDOWN - 1)


def roll_for_contact(play: Play, battery: Battery) -> bool:
    """Makes the Contact or Maintenance DR, which is all that the Observer does in this phase. Gives its success."""
    game = play.game
    radio, man = radio_of(game, battery), observer_of(game, battery)
    if not (radio and man):
        play.mark(battery, Marker.CONTACT)
        return True
    drm, roll = maintenance(game, battery), play.dice(battery)(RollKind.RADIO_CONTACT, 2)
    reached = roll.total <= highest_for_contact(game, battery)
    record_infantry_shot(play, man, InfantryShotRecord(game.phase, (radio.serial,)))
    play.change(battery, called_by=man.serial)
    (play.mark if reached else play.unmark)(battery, Marker.CONTACT)
    sums = f"{roll.modified(total(drm))}{in_brackets(drm)}, against {contact_number(game, radio)}"
    news = f"{battery} answers" if reached else f"There is {bold('no answer')} from {battery}"
    needs, result = highest_for_contact(game, battery), "passed" if reached else "failed"
    outcome = checked(RollKind.RADIO_CONTACT, battery, roll, needs, result)
    play.announce(f"Radio Contact: {sums}. {news}.", "C1.22" if drm else "C1.2", outcome=outcome)
    if roll.total == BREAKDOWN and model_of(radio) == "Phone":
        play.say(radio, f"On a 12, {radio} goes dead for good.", "C1.23")
        play.remove(radio)
    elif roll.total == BREAKDOWN:
        play.say(play.mark(radio, Marker.MALFUNCTIONED), f"On a 12, {radio} breaks down.", "C1.22")
    return reached


class Draws:
    """The chits of one call: those that a player says he drew, and then any more by the dice."""

    def __init__(self, play: Play, battery: Battery, typed: Sequence[Colour]) -> None:
        self.play, self.battery, self.typed, self.used = play, battery, typed, 0

    def for_access(self) -> bool:
        """Draws the chit that leaves the pile for good. Gives whether it is black."""
        play, battery = self.play, self.play[self.battery]
        colour, how = self._draw()
        if colour == "black":
            play.mark(play.change(battery, black=battery.black - 1), Marker.ACCESS)
            news = "The guns are free to fire"
        else:
            play.change(battery, red=battery.red - 1, drew_red=True)
            news = "The guns are busy elsewhere, and one more red chit will take them away for good"
        if colour == "red" and battery.drew_red:
            play.mark(battery, Marker.SPENT)
            news = f"That is the second, so {battery} is {bold('lost')} for the rest of the battle"
        play.announce(f"Battery Access: a {bold(colour)} chit{how}. {news}.", "C1.21", routine=colour == "black")
        return colour == "black"

    def extra(self, where: str) -> bool:
        """Draws the chit that goes back into the pile. Gives whether it is black."""
        if not self.play[self.battery].black + self.play[self.battery].red:
            return True
        colour, how = self._draw()
        why = f"The Observer can make out none of the enemy at {where}, so that takes an extra chit"
        news = "The guns go ahead" if colour == "black" else "The guns refuse"
        self.play.announce(f"{why}: {bold(colour)}{how}. {news}, and the chit goes back into the pile.", "C1.21")
        return colour == "black"

    def _draw(self) -> tuple[Colour, str]:
        battery = self.play[self.battery]
        if self.used < len(self.typed):
            colour, self.used = self.typed[self.used], self.used + 1
            if not getattr(battery, colour):
                raise Refused(impossible(f"The pile of {battery} has no {colour} chit left.", "C1.211"))
            return colour, ""
        pile, rolls = battery.black + battery.red, []
        while True:
            try:
                rolls.append(roll := self.play.dice(battery)(RollKind.CHIT, 2))
            except MoreDice as short:
                black, red = (code(f"chit:{','.join([*self.typed, each])}") for each in ("black", "red"))
                short.refusals.append(impossible(f"Or draw a chit yourself, and add {black} or {red}."))
                raise
            number = 6 * (roll.faces[0] - 1) + roll.faces[1] - 1
            if number < ROLLS_OF_A_DR - ROLLS_OF_A_DR % pile:
                faces = " and then ".join("+".join(map(str, each.faces)) for each in rolls)
                how = f", picked by {faces} from {battery.black} black and {battery.red} red"
                return "black" if number % pile < battery.black else "red", how


def take_off(play: Play, battery: Battery, why: str, rule: str) -> None:
    """Removes the battery's SR or FFE, if it has one. `why` begins the sentence that says so."""
    if shell := shell_of(play.game, battery):
        play.remove(shell, eliminated=False)
        what = "Spotting Round" if shell.type == SR else "fire"
        play.announce(f"{why} the {what} of {battery} is {bold('cancelled')}.", rule)


def give_up_contact(play: Play, battery: Battery, why: str, rule: str = "C1.22") -> None:
    """Applies a voluntary loss of contact (C1.22)."""
    play.unmark(battery, Marker.ACCESS, *(() if battery.observer else [Marker.CONTACT]))
    take_off(play, battery, why, rule)


def lose_contact(play: Play, event: CounterEvent) -> None:
    """Ends a contact whose Observer is out of Good Order, or is parted from his radio (C1.61)."""
    if not isinstance(event.counter, Weapon) and event.counter.type != "leader":
        return
    for battery in (each for each in play.game.every(Battery) if each.has(Marker.CONTACT) and each.radio):
        man = observer_of(play.game, battery)
        if battery.called_by and (not man or man.has(*NOT_IN_GOOD_ORDER)):
            play.announce(f"{play.unmark(battery, Marker.CONTACT)} has lost contact with its Observer.", "C1.61")


def carry_the_radio(play: Play, event: Entered) -> None:
    """Leaves a field phone where it was (C1.23), and ends the contact of a leader who routs along (C1.6)."""
    man, game = play.get(event.counter), play.game
    if not (isinstance(man, Infantry) and man.type == "leader" and event.origin) or event.by_hand:
        return
    for battery in (each for each in game.every(Battery) if observer_of(game, each) is man):
        if game.phase == "RtPh" and battery.has(Marker.CONTACT) and not man.has(Marker.BROKEN):
            give_up_contact(play, battery, "Its Observer has run, so")
        radio = radio_of(game, battery)
        if radio and model_of(radio) == "Phone" and game.phase != "setup" and event.origin.hex != OFF:
            play.change(radio, holder=None, portage=None, **footing(event.origin))
            play.say([man, radio], f"{man} leaves {radio} in {event.origin}, for a field phone cannot move.", "C1.23")
            lose_contact(play, event)


def drop_shell(play: Play, event: CounterEvent) -> None:
    """Takes the SR or FFE of a battery that has been removed by hand off the table with it."""
    if isinstance(event.counter, Battery) and (shell := shell_of(play.game, event.counter)):
        play.remove(shell, eliminated=False)
