"""Bringing a player's file into a game. An import is one entry: all of it happens, or none."""

import dataclasses
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Annotated

from msgspec.structs import replace

from bot.commands.computer import AtLevel, PlayAs, set_up_for
from bot.commands.history import FileName
from bot.service.laying_ground import add_board, is_read_anew, lay_described_board, still_laid, take_for_scenario
from bot.service.reply import Reply
from bot.service.requests import unanswered
from bot.service.templates_import import add_templates
from bot.service.vasl_import import add_save
from bot.service.visit import TableCommand, Visit
from rules.board.sheet import MAX_SHEETS, Sheet
from rules.card.ready import whose_step
from rules.core.lines import Audience, Line
from rules.core.refusal import Refusal, Refused, impossible
from rules.core.sides import SIDES, sides_of
from rules.core.text import bold, code, plural, series
from rules.engine.campaign import Campaign
from rules.engine.language import Call
from rules.engine.options import Number
from rules.engine.play import Play
from rules.engine.serials import renumbered
from rules.engine.steps import Resume
from rules.scenario.director import muster, tell_briefing
from rules.scenario.lessons import ReviewScenario
from rules.scenario.survivors import with_roles
from rules.setup.defining import Define, add_types, give_listed_figures
from rules.turn.referee import carry_out
from rules.turn.sequence import Start
from rules.units.vehicle_type import VehicleType
from storage import shipped
from storage.boards import Boards
from storage.export import Export
from storage.readers.any_file import Contents
from storage.readers.boards.board_file import BoardFile
from storage.readers.campaign import CampaignFile
from storage.readers.scenario import ScenarioFile, read_turns
from storage.readers.script import at_place
from storage.readers.templates import TemplatesFile
from storage.readers.vasl.save import Save
from storage.readers.vehicles.adoption import Adoption, adopt
from storage.readers.vehicles.listing import Listing


def _cannot_act(visit: Visit, verb: str) -> Iterator[Refusal]:
    visit.need_play()
    yield from visit.unseated()
    yield from unanswered(visit)
    if visit.game.decision:
        yield from visit.scope.game.decisions[-1].refusals(verb, visit.seats)


def outside_set_up(visit: Visit, verb: str, what: str) -> Iterator[Refusal]:
    yield from _cannot_act(visit, verb)
    if visit.game.phase != "setup":
        yield impossible(f"{what} during set-up. Start a {code('new')} game for this one.", "A3")


class Import(TableCommand, verb="import", rolls=True):
    """Bring in a board, a VASL save, a vehicle or ordnance listing, a scenario or an export.

    A scenario may be a whole card, or the JSON that vasl-templates saves. Files come in during set-up, but a listing
    or a board that an earlier release read may come at any time. The reply says what came in and what did not.
    With `play` you take that side of a battle, and I take the other.
    Rolls: those of an action that was waiting for a figure.
    """

    file: Annotated[str, FileName("A VASL board such as bd04, or a .vsav, .vlog, .csv, .toml or exported .json file")]
    play: PlayAs = None
    level: AtLevel = None
    turns: Annotated[float | None, Number("For a vasl-templates file: how many turns, like 6 or 6.5")] = None

    def refusals(self, visit: Visit) -> Iterator[Refusal]:
        yield from _cannot_act(visit, Define.verb)  # A listing can give a figure that the game waits for.
        if not visit.visitor.fetch:
            yield impossible(f"In Discord a file comes only as the attachment of {code('/import')}.")

    def run(self, visit: Visit, call: Call) -> Reply:
        assert visit.visitor.fetch
        contents = visit.visitor.fetch(self.file)
        anew = isinstance(contents, BoardFile) and not contents.described and is_read_anew(visit.game, contents.sheet)
        if not (anew or isinstance(contents, Listing)) and (
            refusals := list(outside_set_up(visit, self.verb, "Files come in"))
        ):
            raise Refused(*refusals)
        logged = Call(Import, {"file": "file"}, call.dice)  # A path can name its owner.
        if (self.play or self.level) and not isinstance(contents, ScenarioFile | CampaignFile | Export):
            raise Refused(f"{code('play' if self.play else 'level')} is only for a battle, a campaign or an export.")
        if self.turns is not None:
            if not isinstance(contents, TemplatesFile):
                raise Refused(f"{code('turns')} is only for a vasl-templates file.")
            contents = dataclasses.replace(contents, turns=read_turns(self.turns))
        bring_in = partial(_bring_in, contents=contents, boards=visit.draft.store.boards)
        reply = set_up_for(visit, logged, bring_in, "action", lambda game: self.play, self.level)
        reply.discreet = True  # The attachment may hold hidden counters and passwords.
        return reply


def _bring_in(play: Play, contents: Contents, boards: Boards) -> None:
    if isinstance(contents, BoardFile):
        added = _add_board(play, contents)
    elif isinstance(contents, Listing):
        added = _add_listing(play, contents)
    elif isinstance(contents, Save):
        added = add_save(play, contents)
    elif isinstance(contents, TemplatesFile):
        added = add_templates(play, contents)
    else:
        _need_bare_table(play, contents)
        added = _take_up(play, contents) if isinstance(contents, Export) else open_scenario(play, contents, boards)
    play.answer["added"] = added


def _add_board(play: Play, file: BoardFile) -> int:
    (lay_described_board if file.described else add_board)(play, file.sheet)
    for note in file.notes:
        play.announce(note)
    return 1


def open_scenario(play: Play, file: ScenarioFile | CampaignFile, boards: Boards) -> int:
    if isinstance(file, CampaignFile):
        _set_out_campaign(play, file, boards)
    else:
        _set_out(play, file, boards)
    added = len(play.game.counters)
    muster(play)
    tell_briefing(play)
    if play.game.card.setting_up:
        play.announce(whose_step(play.game))
    elif play.game.scenario and play.game.scenario.player:  # With nobody to seat, there is nothing to wait for.
        carry_out(play, Start(), ReviewScenario())
    return added


def _set_out(play: Play, file: ScenarioFile, boards: Boards) -> None:
    play.set(**file.settings)
    if isinstance(file.ground, Sheet):
        play.set(sheets={"": file.ground})
    elif file.ground == "none" or play.game.alternate_grain:
        play.set(sheets={})
    else:  # It takes whatever ground the table has for its map.
        play.set(sheets=still_laid(play.game.sheets, play.game.boards))
    if file.ground == "boards":
        take_for_scenario(play, boards)
    file.set_up(play)


def _set_out_campaign(play: Play, file: CampaignFile, boards: Boards) -> None:
    """Sets a campaign up.

    Every battle is set up now, so that none can turn out to have a mistake once the others have been fought.
    """
    bare, battles = play.checkpoint(), []
    for number, battle in enumerate(file.battles, 1):
        with at_place(f"battle {number}"):
            _set_out(play, battle, boards)
        battles.append(with_roles(play.game))
        play.go_back(bare)
        play.set(types=battles[-1].types)
    play.game = replace(
        battles[0],
        campaign=Campaign(file.title, replacements=file.replacements, company=file.company),
        later=tuple(battles[1:]),
    )
    if len(play.game.every_sheet) > MAX_SHEETS:
        raise Refused(f"That campaign is over the limit of {MAX_SHEETS} boards.")
    play.announce(bold(file.title))
    if file.briefing:
        play.announce(file.briefing)


def _need_bare_table(play: Play, contents: Contents) -> None:
    """Refuses a whole position on a table that has one. A card with groups may follow a VASL save of its boards."""
    game = play.game
    if sides_of(play.seats) != SIDES:
        raise Refused("That file sets up both sides, so the referee imports it, or you do before you seat anyone.")
    saved = game.counters and all(each.saved_as for each in game.counters.values()) and not game.card.groups
    if saved and isinstance(contents, ScenarioFile) and contents.card.groups:
        if (boards := contents.settings["boards"]) != game.boards:
            where, mend = f"boards {boards}" if boards else "its own map", code(f'boards = "{game.boards}"')
            raise Refused(
                f"That card is on {where}, and the save on {game.boards}. If they are one map, write {mend} "
                "in the card, and give its north as the save lies."
            )
    elif game.counters or game.marked_hexes or game.scenario:
        raise Refused(
            f"That file is a whole position, and this table is not bare. {code('end')}, and start a new game."
        )


def _take_up(play: Play, export: Export) -> int:
    position, table = export.position, play.game
    # Serials go on from this game's own, so that its log cannot take a new counter for an old one.
    position = renumbered(position, {each.serial: table.placed + each.serial for each in position.counters.values()})
    play.game = replace(position, table_dice=table.table_dice, ended=False, opened=False, types=table.types)
    play.set(placed=table.placed + position.placed, practice=table.practice or position.practice)
    if table.level != "normal":  # The table's level was asked for.
        play.set(level=table.level)
    if not table.table_dice:  # Faces that were typed for a plot have no place where I roll.
        play.change_orders(position.side, plot=position.plot.without_faces())
    add_types(play, position.types.values())
    seen = plural(len(position.counters) - len(position.hidden), "counter")
    play.announce(f"The exported game is set out again, at {bold(position.clock)}, with {seen} in view.")
    if not export.whole:
        play.announce("It was one side's export, so anything that was hidden from that side is not here.")
    play.announce("Its log and rolls stay in the file: this game's dice are a new chain.")
    return len(position.counters)


def _add_listing(play: Play, listing: Listing) -> int:
    adoption = adopt(listing, play.scope.catalogue, shipped.vehicle_types())
    in_set_up = play.game.phase == "setup"
    added = adoption.added if in_set_up else ()
    add_types(play, (*added, *adoption.filled))
    give_listed_figures(play, (*adoption.added, *adoption.known))
    if in_set_up:
        play.announce(f"{_counted(added, listing)} came in, for this game.")
    elif adoption.added:
        play.announce(f"New types come in during set-up, so I left out {_counted(adoption.added, listing)}.")
    if adoption.known:
        gains = f" It fills in missing figures for {len(adoption.filled)} of them." if adoption.filled else ""
        play.announce(f"I had {len(adoption.known)} of the file's types already, and keep my figures for those.{gains}")
    if not in_set_up:
        play.announce("Any counter that lacked a figure which the file gives now has it.")
    for detail in _details(listing, adoption):  # These are for the importer alone, so as not to flood the channel.
        play.tell(Line(detail, audience=Audience(play.seats)))
    if not in_set_up or play.game.interrupted:
        carry_out(play, Resume())
    return len(added)


def _counted(types: Sequence[VehicleType], listing: Listing) -> str:
    kinds = {"Gun type" if type.towed else "vehicle type" for type in listing.types}
    return plural(len(types), kinds.pop() if len(kinds) == 1 else "type")


def _details(listing: Listing, adoption: Adoption) -> Iterator[str]:
    yield from listing.notes
    yield from adoption.differences
    if adoption.daggers:
        daggers = series(f"{name} ({', '.join(columns)})" for name, columns in adoption.daggers.items())
        yield f"These figures carry a †, whose note the file lacks. Check them in Chapter H: {daggers}."
