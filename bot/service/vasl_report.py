"""What the players are told of the counters that a VASL save has brought in."""

from collections import Counter as Tally
from collections import defaultdict

from bot.service.vasl_counters import gun_type_of
from bot.views.roster import alike, entry, ids
from rules.board.layout import OFF
from rules.core.lines import Audience, Line
from rules.core.sides import SIDES, UNKNOWN_NATION, sides_of
from rules.core.text import code, plural, series
from rules.engine.play import Play
from rules.setup.strengths import guessed_figures, rules_left_out
from rules.units.counters import Armed, Counter, Gun, Infantry, Vehicle, Weapon
from rules.units.markers import Marker
from rules.units.places import floor_of, whereabouts
from rules.units.weapons import borrowing, family_of, model_of
from storage.readers.vasl.save import Save, SavedPiece

Placed = list[tuple[Counter, SavedPiece]]


def report(play: Play, save: Save, placed: Placed) -> None:
    seen = Tally(counter.kind for counter, _ in placed if not counter.hidden)
    counts = [plural(seen["vehicle"], "vehicle"), plural(seen["wreck"], "wreck")]
    nouns = {"gun": "Gun", "infantry": "Infantry unit", "weapon": "weapon"}
    counts += [plural(number, nouns[kind]) for kind, number in sorted(seen.items()) if kind in nouns]
    play.announce(f"From VASL: {series(counts)}{f', on boards {save.boards}' if save.boards else ''}.")
    if save.is_log:
        play.announce("That is a log, so this is its starting position; the moves in it were not replayed.")
    _list(play, placed)
    for hidden_by in (None, *SIDES):  # What is said of the counters in view must not depend on the others.
        lot = [(counter, piece) for counter, piece in placed if (counter.side if counter.hidden else None) == hidden_by]
        _ask_about(play, lot)
        _advise(play, [counter for counter, _ in lot])
    for note in save.notes:
        play.announce(note)
    for seats, note in save.secret_notes:
        if seats <= set(sides_of(play.seats)):
            play.tell(Line(f"Of the hidden counters: {note}", audience=Audience(seats)))
    if save.boards and not play.game.battle:
        ways = f"{code('import')} each board's file, or take the installed ones with {code('ground boards')}"
        play.announce(f"It is an own board for now. To make it a battle, {ways}.")


def _list(play: Play, placed: Placed) -> None:
    """Lists the counters that came in.

    Those that wait off board come under a heading, which keeps their lines short.
    """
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
    vehicles = [each for each in counters if isinstance(each, Vehicle)]
    if plain := [each for each in vehicles if any(mg.optional for mg in each.figures.known.mgs or ())]:
        cure = f"For one that has it, {code('remove')} that, and {code('place')} it with {code('aamg')} or the like."
        play.say(plain, f"A save does not tell of an optional MG, so none is fitted on {ids(plain)}. {cure}")
    assumed = {guessed_figures(play.game, each): each for each in counters if isinstance(each, Infantry)}
    for text in filter(None, assumed):
        play.say(assumed[text], text)
    notices = ((rules_left_out(play.game, each), each) for each in counters)
    for notice, counter in {notice.text: (notice, each) for notice, each in notices if notice}.values():
        play.give_notice(counter, notice)
    weapons = [each for each in counters if isinstance(each, Weapon)]
    for text, weapon in {borrowing(each): each for each in weapons if borrowing(each)}.items():
        play.say(weapon, text)
    if unruled := [each for each in weapons if not family_of(model_of(each))]:
        play.say(unruled, f"I keep track of {ids(unruled)}, but their rules are yours to apply.")
    if loose := [each for each in counters if isinstance(each, Weapon | Gun) and not each.holder]:
        play.say(loose, f"Weapons and Guns that nobody holds go to a unit with {code(f'give {loose[0].name} <unit>')}.")


def _ask_about(play: Play, placed: Placed) -> None:
    """Asks for what the save does not say, once for all the counters that it bears on."""
    if lot := [counter for counter, _ in placed if counter.nation == UNKNOWN_NATION]:
        ask = code(f"put {lot[0].name} {floor_of(lot[0])} nation:…")
        play.say(lot, f"I cannot tell whose {ids(lot)} {'are' if lot[1:] else 'is'}. Tell me with {ask}")
    if lot := [counter for counter, piece in placed if Marker.AMMO_SUPPLY in piece.markers]:
        ask = code(f"supply {lot[0].name} <gun>")
        play.say(lot, f"The Ammo counter of {ids(lot)} does not say for what gun. Tell me with {ask}.")
    guns = [(counter, piece) for counter, piece in placed if isinstance(counter, Gun) and counter.figures.unlisted]
    if lot := [gun for gun, piece in guns if not gun_type_of(piece)]:
        play.say(lot, f"The counter of {ids(lot)} does not show its type of Gun, so I take it as ART.")
    if lot := [counter for counter, piece in placed if Marker.LOW_AMMO in piece.markers - counter.markers]:
        put = code(f"put {lot[0].name} {floor_of(lot[0])} shortage")
        ask = f"If it has an Ammunition Shortage, say {put} and mark it again."
        play.say(lot, f"I left the Low Ammo off {ids(lot)}, whose gun has no circled B#. {ask}", "D3.71")
