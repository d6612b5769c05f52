"""Laying the counters of a VASL save onto the table."""

from collections import Counter as Tally

from bot.service.laying_ground import still_laid
from rules.board.layout import OFF
from rules.core.refusal import Refused
from rules.core.sides import SIDES, UNKNOWN_NATION, Side, side_of, sides_of
from rules.core.text import code, plural, series
from rules.engine.limits import hex_is_full, table_is_full
from rules.engine.play import Play
from rules.engine.views import view
from rules.setup.counters import id_stem
from rules.setup.placing import arrive
from rules.units.columns import read_type
from rules.units.counters import Hulk, Vehicle, Wreck, whereabouts
from rules.units.figures import VehicleType
from rules.units.markers import Marker
from storage.readers.vasl.save import Piece, Save, match_type


def add_save(play: Play, save: Save) -> int:
    _lay_boards(play, save.boards)
    catalogue, sides = play.scope.catalogue, sides_of(play.seats)
    seen = view(play.game, play.seats)
    # Each player may import the same save, to bring in their own hidden units.
    here = Tally(_likeness(counter, counter.hidden) for counter in seen.every(Hulk))
    placed: list[tuple[Hulk, Piece]] = []
    repeats = 0
    for piece in sorted(save.pieces, key=lambda piece: piece.hidden):
        counter = _counter(piece, match_type(piece, catalogue) or _unlisted(piece), sides[0])
        hidden = piece.hidden and not counter.has(Marker.BURNING)  # Smoke cannot be hidden.
        ours = counter.side in sides and (counter.nation != UNKNOWN_NATION or sides == SIDES)
        if piece.hidden and not ours:
            continue
        if here[likeness := _likeness(counter, hidden)]:
            here[likeness] -= 1
            repeats += not hidden
            continue
        placed.append((counter := arrive(play, counter, hidden), piece))
        if piece.ce is not None and isinstance(counter, Vehicle) and counter.figures.known.armor != "none":
            (play.mark if piece.ce else play.unmark)(counter, Marker.CE)
    play.events.clear()  # The rules wait for `start`, so that the players can still `supply` and `load`.
    _check_limits(play, placed)
    _report(play, save, placed)
    if repeats:
        play.announce(f"I left out {plural(repeats, 'counter')} that the table has already, by type and hex.")
    return len(placed)


def _likeness(counter: Hulk, hidden: bool) -> tuple[object, ...]:
    return counter.type, counter.kind, counter.side if hidden else None, counter.hex, hidden


def _lay_boards(play: Play, boards: str) -> None:
    game = view(play.game, play.seats)
    if boards and boards != game.boards:
        if game.marked_hexes or play.game.has_hidden or any(counter.hex != OFF for counter in game.counters.values()):
            raise Refused(f"That save is on boards {boards}, and this game has things on another map. Use a new game.")
        play.set(boards=boards, alternate_grain=False, sheets=still_laid(game.sheets, boards))


def _unlisted(piece: Piece) -> VehicleType:
    return read_type(piece.name, {"nation": piece.nation} if piece.nation else {})


def _counter(piece: Piece, type: VehicleType, importer: Side) -> Hulk:
    kind, nation = Wreck if piece.wreck else Vehicle, piece.nation or type.known.nation
    markers = {marker for marker in piece.markers - {Marker.AMMO_SUPPLY} if kind.kind in marker.bearers}
    if type.known.circled is False:  # D3.71
        markers.discard(Marker.LOW_AMMO)
    return kind(
        id=id_stem(type, piece.wreck),
        type=type.name,
        side=side_of(nation) if nation else importer,
        nation=nation or UNKNOWN_NATION,
        hex=piece.hex,
        markers=frozenset(markers),
        figures=type,
        vca=piece.vca,
        tca=piece.vca if piece.wreck or piece.tca is None else piece.tca,
    )


def _check_limits(play: Play, placed: list[tuple[Hulk, Piece]]) -> None:
    seen = view(play.game, play.seats)
    refusals = list(table_is_full(seen, adding=0))
    for hex in sorted({counter.hex for counter, _ in placed}):
        refusals += hex_is_full(seen, hex, adding=0)
    if refusals:
        raise Refused(refusals[0])


def _report(play: Play, save: Save, placed: list[tuple[Hulk, Piece]]) -> None:
    seen = Tally(counter.kind for counter, _ in placed if not counter.hidden)
    boards = f", on boards {save.boards}" if save.boards else ""
    play.announce(f"From VASL: {plural(seen['vehicle'], 'vehicle')} and {plural(seen['wreck'], 'wreck')}{boards}.")
    if save.is_log:
        play.announce("That is a log, so this is its starting position; the moves in it were not replayed.")
    groups: dict[tuple[object, ...], list[Hulk]] = {}
    for counter, piece in placed:
        groups.setdefault((*_likeness(counter, counter.hidden), counter.side, piece.note), []).append(counter)
    for (*_, note), alike in groups.items():
        play.say(alike, f"• {series(alike)}: {_described(alike[0])} {note}".strip())
    for counter, piece in placed:
        _ask_about(play, counter, piece)
    for note in save.notes:
        play.announce(note)
    if save.boards and not play.game.battle:
        ways = f"{code('import')} each board's file, or take the installed ones with {code('ground boards')}"
        play.announce(f"It is an own board for now. To make it a battle, {ways}.")
    if save.turn and save.turn > 1:
        play.announce(f"The save says turn {save.turn}; to take it up there, {code(f'start turn:{save.turn}')}.")


def _described(counter: Hulk) -> str:
    what = f"{counter.type} wreck" if isinstance(counter, Wreck) else counter.type
    text = f"{'hidden ' if counter.hidden else ''}{what} {whereabouts(counter)}."
    if counter.figures.unlisted:
        return f"{text} I have no figures for it, and will ask as each is needed."
    return text


def _ask_about(play: Play, counter: Hulk, piece: Piece) -> None:
    """Asks for what the save does not say."""
    put = f"put {counter.name} {counter.hex}"
    if counter.nation == UNKNOWN_NATION:
        play.say(counter, f"I cannot tell whose {counter} is. Tell me with {code(f'{put} nation:…')}")
    if Marker.AMMO_SUPPLY in piece.markers:
        ask = code(f"supply {counter.name} <gun>")
        play.say(counter, f"{counter} has an Ammo counter, which does not say for what gun. Tell me with {ask}.")
    if Marker.LOW_AMMO in piece.markers - counter.markers:
        ask = f"If it has an Ammunition Shortage, say {code(f'{put} shortage')} and mark it again."
        play.say(counter, f"{counter} has no circled B#, so I left its Low Ammo off. {ask}", "D3.71")
