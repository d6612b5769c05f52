"""Laying a player's file onto the table. It is pure, and can be slow, so Discord does it away from the desk."""

from collections import Counter as Tally
from dataclasses import dataclass

from msgspec.structs import replace

from rules.board.layout import OFF
from rules.core.dice import Faces
from rules.core.refusal import Refused
from rules.core.sides import SIDES, Seats, side_of, sides_of
from rules.core.text import bold, code, plural, series
from rules.engine.options import Scope
from rules.engine.play import Line, Play
from rules.setup.defining import add_types
from rules.setup.marking import MARKERS
from rules.setup.placing import arrive, id_stem, whereabouts
from rules.units.counters import Counter, Kind
from rules.units.figures import VehicleType
from storage.export import Export
from storage.readers.any_file import Contents
from storage.readers.vasl.save import Piece, Save, match_type
from storage.readers.vehicles.adoption import adopt
from storage.readers.vehicles.listing import Listing


@dataclass
class Upload:
    contents: Contents
    _rehearsal: tuple[Scope, Play | Refused] | None = None

    def rehearse(self, table: Scope) -> Play | Refused:
        """What it would do to that whole position. The work is done again only if the position has changed."""
        if not self._rehearsal or self._rehearsal[0] != table:
            play = Play(table.game, _no_dice, table.seats, table.library)
            try:
                play.answer["added"] = _bring_in(play, self.contents)
                self._rehearsal = table, play
            except Refused as refused:
                self._rehearsal = table, refused
        return self._rehearsal[1]


def _no_dice(purpose: str, number: int, secret: Seats) -> Faces:
    raise Refused(f"Setting up must not call for the {purpose} roll.")


def _bring_in(play: Play, contents: Contents) -> int:
    if isinstance(contents, Listing):
        return _add_listing(play, contents)
    if isinstance(contents, Save):
        return _add_save(play, contents)
    _need_bare_table(play)
    if isinstance(contents, Export):
        _take_up(play, contents)
    else:
        contents.set_up(play)
    return len(play.game.counters)


def _need_bare_table(play: Play) -> None:
    if sides_of(play.seats) != SIDES:
        raise Refused("That file sets up both sides, so the referee imports it, or you do before you seat anyone.")
    if play.game.counters or play.game.terrain or play.game.barriers or play.game.blazes or play.game.scenario:
        raise Refused(
            f"That file is a whole position, and this table is not bare. {code('end')}, and start a new game."
        )


def _take_up(play: Play, export: Export) -> None:
    position = export.position
    play.game = replace(position, table_dice=play.game.table_dice, ended=False, types=play.game.types)
    add_types(play, position.types.values())
    seen = len(position.counters) - len(position.hidden)
    play.say(f"The exported game is set out again, at {bold(position.clock)}, with {plural(seen, 'counter')} in view.")
    if not export.whole:
        play.say("It was one side's export, so anything that was hidden from that side is not here.")
    play.say("Its log and rolls stay in the file: this game's dice are a new chain.")


def _add_listing(play: Play, listing: Listing) -> int:
    adoption = adopt(listing, [*play.game.types.values(), *play.library])
    add_types(play, adoption.added)
    known = f" I had {len(adoption.known)} already, and keep my figures for those." if adoption.known else ""
    play.say(f"{plural(len(adoption.added), 'vehicle type')} came in, for this game.{known}")
    daggers = series(f"{name} ({', '.join(columns)})" for name, columns in adoption.daggers.items())
    details = [*listing.notes, *adoption.differences]
    if adoption.daggers:
        details.append(f"These figures carry a †, whose note the file lacks. Check them in Chapter H: {daggers}.")
    for detail in details:  # for the importer alone, so as not to flood the channel
        play.tell(Line(detail, secret=play.seats))
    return len(adoption.added)


def _add_save(play: Play, save: Save) -> int:
    _lay_boards(play, save.boards)
    catalogue, sides = [*play.game.types.values(), *play.library], sides_of(play.seats)
    # Each player may import the same save, to bring in their own hidden units.
    here = Tally((c.type, c.kind, c.side, c.hex, c.hidden) for c in play.game.counters.values())
    placed: list[tuple[Counter, Piece]] = []
    repeats = 0
    for piece in sorted(save.pieces, key=lambda piece: piece.hidden):
        type = match_type(piece, catalogue) or _unlisted(piece)
        if not (nation := piece.nation or type.given.get("nation")):
            if not piece.hidden or sides == SIDES:
                play.tell(Line(f"A {piece.name} was left out: I cannot tell whose it is.", secret=play.seats))
            continue
        counter = _counter(piece, type, nation)
        if here[likeness := (counter.type, counter.kind, counter.side, counter.hex, piece.hidden)]:
            here[likeness] -= 1
            repeats += not piece.hidden
        elif not piece.hidden or counter.side in sides:
            placed.append((counter := arrive(play, counter, piece.hidden), piece))
            if piece.ce is not None and not piece.wreck and type.given.get("armor") != "none":
                (play.mark if piece.ce else play.unmark)(counter, "ce")
    _report(play, save, placed)
    if repeats:
        play.say(f"I left out {plural(repeats, 'counter')} that the table has already, by type and hex.")
    return len(placed)


def _lay_boards(play: Play, boards: str) -> None:
    game = play.game
    if boards and boards != game.boards:
        if game.terrain or game.barriers or game.blazes or any(c.hex != OFF for c in game.counters.values()):
            raise Refused(f"That save is on boards {boards}, and this game has things on another map. Use a new game.")
        play.set(boards=boards, alternate_grain=False)


def _unlisted(piece: Piece) -> VehicleType:
    return VehicleType.read(piece.name, {"nation": piece.nation} if piece.nation else {})


def _counter(piece: Piece, type: VehicleType, nation: str) -> Counter:
    kind: Kind = "wreck" if piece.wreck else "vehicle"
    return Counter(
        id_stem(type, piece.wreck),
        kind,
        type.name,
        side_of(nation),
        nation,
        piece.hex,
        markers=frozenset(m for m in piece.markers - {"ammo-supply", "hidden"} if kind in MARKERS.get(m, ())),
        figures=type,
        vca=piece.vca,
        tca=piece.vca if piece.wreck or piece.tca is None else piece.tca,
    )


def _report(play: Play, save: Save, placed: list[tuple[Counter, Piece]]) -> None:
    seen = Tally(counter.kind for counter, _ in placed if not counter.hidden)
    boards = f", on boards {save.boards}" if save.boards else ""
    play.say(f"From VASL: {plural(seen['vehicle'], 'vehicle')} and {plural(seen['wreck'], 'wreck')}{boards}.")
    if save.is_log:
        play.say("That is a log, so this is its starting position; the moves in it were not replayed.")
    groups: dict[tuple[object, ...], list[Counter]] = {}
    for counter, piece in placed:
        key = counter.type, counter.kind, counter.side, counter.hex, counter.hidden, piece.note
        groups.setdefault(key, []).append(counter)
    for (*_, note), (first, *others) in groups.items():
        what = f"{'hidden ' * first.hidden}{first.type}{' wreck' * (first.kind == 'wreck')} {whereabouts(first)}"
        unlisted = " I have no figures for it, and will ask as each is needed." * (
            first.figures.given.keys() <= {"nation"}
        )
        play.say(f"• {series([first, *others])}: {what}.{unlisted} {note}".strip())
    for counter, piece in placed:
        if "ammo-supply" in piece.markers:
            ask = code(f"supply {counter.name} <gun>")
            play.say(f"{counter} has an Ammo counter, which does not say for what gun. Tell me with {ask}.")
    for note in save.notes:
        play.say(note)
    if save.turn and save.turn > 1:
        play.say(f"The save says turn {save.turn}; to take it up there, {code(f'start turn:{save.turn}')}.")
