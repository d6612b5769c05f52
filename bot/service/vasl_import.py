"""Laying the counters of a VASL save onto the table."""

from collections import Counter as Tally
from collections import defaultdict

from bot.service.laying_ground import still_laid
from bot.service.vasl_counters import counter_for, gun_type_of
from bot.views.roster import alike, entry, ids
from rules.board.layout import OFF
from rules.core.refusal import Refused
from rules.core.sides import SIDES, UNKNOWN_NATION, sides_of
from rules.core.text import code, plural, series
from rules.engine.limits import hex_is_full, table_is_full
from rules.engine.play import Play
from rules.engine.views import view
from rules.setup.placing import arrive
from rules.setup.putting import emplace
from rules.setup.strengths import assumptions
from rules.units.counters import Armed, Counter, Gun, Infantry, Vehicle, Weapon, holder_of, whereabouts
from rules.units.markers import Marker
from rules.units.weapons import SW_TYPES, model_of
from storage.readers.vasl.save import Piece, Save

Placed = list[tuple[Counter, Piece]]


def add_save(play: Play, save: Save) -> int:
    _lay_boards(play, save.boards)
    laying = _Laying(play)
    for piece in sorted(save.pieces, key=lambda piece: piece.hidden):
        holder = laying.lay(piece)
        for load in piece.holds:
            laying.lay(load, holder)
    placed = [(play[counter], piece) for counter, piece in laying.placed]
    play.events.clear()  # The rules wait for `start`, so that the players can still `supply` and `load`.
    _check_limits(play, placed)
    _report(play, save, placed)
    _take_armies(play, save)
    if laying.repeats:
        play.announce(f"I left out {plural(laying.repeats, 'counter')} that the table has already, by type and hex.")
    return len(placed)


class _Laying:
    """Each player may import the same save, to bring in their own hidden units, so no counter comes in twice."""

    def __init__(self, play: Play) -> None:
        self.play, self.sides, self.catalogue = play, sides_of(play.seats), play.scope.catalogue
        self.placed: Placed = []
        self.repeats = 0
        self.here: dict[tuple[object, ...], list[Counter]] = defaultdict(list)
        for counter in view(play.game, play.seats).counters.values():
            self.here[_likeness(counter, counter.hidden)].append(counter)

    def lay(self, piece: Piece, holder: Counter | None = None) -> Counter | None:
        """Gives the counter that stands for the piece, new or old, unless the importer may not know of it."""
        play = self.play
        counter = counter_for(piece, self.catalogue, play.game.types, self.sides[0])
        hidden = piece.hidden and not counter.has(Marker.BURNING)  # Smoke cannot be hidden.
        ours = counter.side in self.sides and (counter.nation != UNKNOWN_NATION or self.sides == SIDES)
        if piece.hidden and not ours:
            return None
        if twins := self.here[_likeness(counter, hidden)]:
            self.repeats += not hidden
            return twins.pop(0)
        self.placed.append((counter := arrive(play, counter, hidden), piece))
        if holder and self._can_hold(play[holder], counter):
            play.change(counter, holder=play[holder].id)
        if isinstance(counter, Gun):
            emplace(play, counter)
        if piece.ce is not None and isinstance(counter, Vehicle) and counter.figures.known.armor != "none":
            (play.mark if piece.ce else play.unmark)(counter, Marker.CE)
        return counter

    def _can_hold(self, unit: Counter, load: Counter) -> bool:
        """One that was on the table already may have changed sides, boarded a vehicle or taken a Gun."""
        busy = holder_of(unit) or any(isinstance(each, Gun) for each in self.play.game.held_by(unit))
        return unit.side == load.side and not (busy and isinstance(load, Gun))


def _likeness(counter: Counter, hidden: bool) -> tuple[object, ...]:
    strength = (counter.nation, counter.strength) if isinstance(counter, Infantry) else None
    return counter.type, strength, counter.kind, counter.side if hidden else None, counter.hex, hidden


def _take_armies(play: Play, save: Save) -> None:
    """What a player has given with `army` stands."""
    for side, army in save.armies:
        if side not in play.game.armies:
            play.set(armies=play.game.armies | {side: army})
            play.announce(f"{side.title()} ELR {army.elr}{f', sniper number {army.sniper}' if army.sniper else ''}.")


def _lay_boards(play: Play, boards: str) -> None:
    game = view(play.game, play.seats)
    if boards and boards != game.boards:
        if game.marked_hexes or play.game.has_hidden or any(counter.hex != OFF for counter in game.counters.values()):
            raise Refused(f"That save is on boards {boards}, and this game has things on another map. Use a new game.")
        play.set(boards=boards, alternate_grain=False, sheets=still_laid(game.sheets, boards))


def _check_limits(play: Play, placed: Placed) -> None:
    seen = view(play.game, play.seats)
    refusals = list(table_is_full(seen, adding=0))
    for hex in sorted({counter.hex for counter, _ in placed}):
        refusals += hex_is_full(seen, hex, adding=0)
    if refusals:
        raise Refused(refusals[0])


def _report(play: Play, save: Save, placed: Placed) -> None:
    seen = Tally(counter.kind for counter, _ in placed if not counter.hidden)
    counts = [plural(seen["vehicle"], "vehicle"), plural(seen["wreck"], "wreck")]
    nouns = {"gun": "Gun", "infantry": "Infantry unit", "weapon": "weapon"}
    counts += [plural(number, nouns[kind]) for kind, number in sorted(seen.items()) if kind in nouns]
    play.announce(f"From VASL: {series(counts)}{f', on boards {save.boards}' if save.boards else ''}.")
    if save.is_log:
        play.announce("That is a log, so this is its starting position; the moves in it were not replayed.")
    _list(play, placed)
    for counter, piece in placed:
        _ask_about(play, counter, piece)
    for hidden_by in (None, *SIDES):  # What is said of the counters in view must not depend on the others.
        _advise(play, [counter for counter, _ in placed if (counter.side if counter.hidden else None) == hidden_by])
    for note in save.notes:
        play.announce(note)
    if save.boards and not play.game.battle:
        ways = f"{code('import')} each board's file, or take the installed ones with {code('ground boards')}"
        play.announce(f"It is an own board for now. To make it a battle, {ways}.")
    if save.turn and save.turn > 1:
        play.announce(f"The save says turn {save.turn}; to take it up there, {code(f'start turn:{save.turn}')}.")


def _list(play: Play, placed: Placed) -> None:
    """Those that wait off board come under a heading, which keeps their lines short."""
    lots: dict[tuple[bool, str, bool, str], list[Counter]] = defaultdict(list)
    for counter, piece in placed:
        lots[counter.hidden, counter.side, counter.hex == OFF, piece.note].append(counter)
    for (hidden, side, off_board, note), counters in sorted(lots.items()):
        heading = f"{side.title()}{', hidden' if hidden else ''}{', off board' if off_board else ''}"
        play.say(counters, f"{heading}. {note}" if note else f"{heading}:")
        for group in alike(play.game, counters):
            play.say(group, f"• {entry(play.game, group)}{'' if off_board else f', {whereabouts(group[0])}'}")


def _advise(play: Play, counters: list[Counter]) -> None:
    if unlisted := [each for each in counters if isinstance(each, Armed) and each.figures.unlisted]:
        types = series(dict.fromkeys(each.type for each in unlisted))
        play.say(unlisted, f"I have no figures for the {types}, and will ask as each is needed.")
    assumed = {assumptions(play.game, each): each for each in counters if isinstance(each, Infantry)}
    for text in filter(None, assumed):
        play.say(assumed[text], text)
    if unruled := [each for each in counters if isinstance(each, Weapon) and model_of(each) not in SW_TYPES]:
        play.say(unruled, f"I keep track of {ids(unruled)}, but their rules are yours to apply.")
    if loose := [each for each in counters if isinstance(each, Weapon | Gun) and not each.holder]:
        play.say(loose, f"Weapons and Guns that nobody holds go to a unit with {code(f'give {loose[0].name} <unit>')}.")


def _ask_about(play: Play, counter: Counter, piece: Piece) -> None:
    """Asks for what the save does not say."""
    put = f"put {counter.name} {counter.hex}"
    if counter.nation == UNKNOWN_NATION:
        play.say(counter, f"I cannot tell whose {counter} is. Tell me with {code(f'{put} nation:…')}")
    if Marker.AMMO_SUPPLY in piece.markers:
        ask = code(f"supply {counter.name} <gun>")
        play.say(counter, f"{counter} has an Ammo counter, which does not say for what gun. Tell me with {ask}.")
    if isinstance(counter, Gun) and counter.figures.unlisted and not gun_type_of(piece):
        play.say(counter, f"{counter} does not show its type of Gun, so I take it as {counter.figures.known.gun_type}.")
    if Marker.LOW_AMMO in piece.markers - counter.markers:
        ask = f"If it has an Ammunition Shortage, say {code(f'{put} shortage')} and mark it again."
        play.say(counter, f"{counter} has no circled B#, so I left its Low Ammo off. {ask}", "D3.71")
