"""Giving a game its ground, which makes it a battle."""

from collections.abc import Iterator
from itertools import combinations

from rules.board.layout import OFF, Map, board_name, lay_out
from rules.board.sheet import EDITION, MAX_SHEETS, Sheet
from rules.core.refusal import Refused
from rules.core.sides import sides_of
from rules.core.text import bold, code, series, some
from rules.engine.game import Game
from rules.engine.play import Play
from rules.setup.buildings import come_down
from rules.units.counters import VehicleOrWreck
from storage.boards import Boards
from storage.readers.boards.described import built_in_map, built_in_map_names
from storage.readers.script import check_script

GROUNDS = (*built_in_map_names(), "boards", "none")
_BATTLE = "This is a battle: I work out terrain, lines of sight and the cost of driving."


def lay_ground(play: Play, name: str, store: Boards) -> None:
    """Gives the game its ground. `name` is one of GROUNDS."""
    if name == "none":
        back = f" {code('undo')} brings its ground back." if play.game.sheets else ""
        _set_sheets(play, {})
        play.announce(f"This is an own board: terrain is as you type it, and lines of sight are yours to judge.{back}")
    elif name == "boards":
        _take_installed(play, store)
        _report_boards(play)
    else:
        lay_described_board(play, built_in_map(name))


def offer_installed(play: Play, store: Boards) -> None:
    """Gives a new game whichever of its boards are installed, unless its layout can be no battle."""
    if why_not := next(_unfit_for_battle(play.game.map), None):
        play.announce(why_not)
    else:
        lay_ground(play, "boards", store)


def lay_described_board(play: Play, sheet: Sheet) -> None:
    before = play.game
    _set_sheets(play, {"": sheet})
    play.set(boards="", alternate_grain=False)
    if play.game.map is not before.map:
        _check_nothing_is_displaced(play, before)
    survey = sheet.survey
    play.announce(f"The ground is {bold(survey.name)}, of {survey.columns} by {survey.rows} hexes. {_BATTLE}")


def add_board(play: Play, sheet: Sheet) -> None:
    game, name = play.game, sheet.survey.name
    if not (laid := [board.name for board in game.map.boards if game.boards and board_name(board.name) == name]):
        named = f"this game is on {game.boards}" if game.boards else "this game names no boards"
        raise Refused(f"That is board {name}, and {named}. To play on it, begin with {code(f'new boards:{name}')}.")
    _check_fit_for_battle(game.map)
    _set_sheets(play, game.sheets | dict.fromkeys(laid, sheet))
    other = game.sheets.get(laid[0], sheet) != sheet
    play.announce(f"Board {name} came in{', in place of another version' if other else ''}.")
    _report_boards(play)


def is_read_anew(game: Game, sheet: Sheet) -> bool:
    """Whether the sheet is of a board that an earlier release brought into the game. It may come in at any time."""
    laid = (old for name, old in game.sheets.items() if name and board_name(name) == sheet.survey.name)
    return any(old.survey.edition < EDITION for old in laid)


def take_for_scenario(play: Play, store: Boards) -> None:
    _take_installed(play, store)
    if missing := _missing_boards(play.game):
        files, new = series(map(_archive_name, missing)), code(f"new boards:{play.game.boards}")
        raise Refused(f"That scenario is a battle on boards that I lack. Begin with {new}, and import {files} first.")


def still_laid(sheets: dict[str, Sheet], boards: str) -> dict[str, Sheet]:
    """Those of these sheets that serve in that layout."""
    map = lay_out(boards)
    if any(_unfit_for_battle(map)):
        return {}
    return {board.name: sheets[board.name] for board in map.boards if board.name in sheets}


def _set_sheets(play: Play, sheets: dict[str, Sheet]) -> None:
    if not play.game.sheets.items() <= sheets.items():
        _check_nobody_relies_on_it(play)
    play.set(sheets=sheets)
    if not sheets:
        come_down(play)


def _take_installed(play: Play, store: Boards) -> None:
    """Lays the installed boards. A board that was imported into the game stays as it is."""
    game = play.game
    if not game.boards:
        raise Refused(f"This game names no boards. Begin one that does, like {code('new boards:2/4')}.")
    _check_fit_for_battle(game.map)
    found = {name: store.installed(board_name(name)) for name in _missing_boards(game)}
    play.set(sheets=game.sheets | {name: sheet for name, sheet in found.items() if sheet})
    if old := [name for name, sheet in found.items() if sheet and sheet.survey.edition < EDITION]:
        files = series(dict.fromkeys(code(_archive_name(board_name(name))) for name in old))
        play.announce(
            f"An earlier release installed {files}, so I know nothing there of paved roads, paths, bocage,"
            " stairwells, rowhouses or factories."
            f" To mend that, {code('import')} VASL's file into this game, or have the host install it again."
        )


def _missing_boards(game: Game) -> list[str]:
    return [board.name for board in game.map.boards if board.name not in game.sheets]


def _archive_name(board: str) -> str:
    return f"bd{board.zfill(2) if board.isdigit() and int(board) else board}"


def _report_boards(play: Play) -> None:
    if missing := _missing_boards(play.game):
        files = series(code(_archive_name(name)) for name in missing)
        play.announce(f"It is an own board until you {code('import')} VASL's {files}, which makes it a battle.")
        return
    play.announce(f"I have the ground of every board. {_BATTLE}")
    come_down(play)
    if hexes := play.game.ground.mismatched_seams():
        check = f"I go by the half with more in it; {code('look')} shows that, and {code('terrain')} changes it"
        play.announce(f"The two halves differ in {some(hexes)}. {check}.")


def _unfit_for_battle(map: Map) -> Iterator[str]:
    if len(map.boards) > MAX_SHEETS:
        yield f"A battle has at most {MAX_SHEETS} boards, so this game can only be an own board."
    for one, other in combinations(map.boards, 2):
        if one.overlaps(other):
            yield f"Boards {one.name} and {other.name} overlap, so this game can only be an own board."


def _check_fit_for_battle(map: Map) -> None:
    if why_not := next(_unfit_for_battle(map), None):
        raise Refused(why_not)


def _check_nobody_relies_on_it(play: Play) -> None:
    if play.game.has_secrets.difference(sides_of(play.seats)):
        raise Refused("The other side has hidden something, so only the referee can change the ground now.")


def _check_nothing_is_displaced(play: Play, before: Game) -> None:
    _check_nobody_relies_on_it(play)
    places = [
        *before.stacks,
        *(vehicle.bypass for vehicle in before.every(VehicleOrWreck) if vehicle.bypass),
        *before.marked_hexes,
    ]
    if lost := [hex for hex in dict.fromkeys(places) if hex != OFF and not _stays(hex, before.map, play.game.map)]:
        raise Refused(f"That board has no {some(lost)}, where you have put something. Lay the ground first.")
    check_script(play.game)


def _stays(hex: str, old: Map, new: Map) -> bool:
    return new.name(old.point(hex)) == hex
