"""Giving a game its ground, which makes it a battle."""

from rules.board.layout import OFF, Map, board_name, lay_out
from rules.board.sheet import MAX_SHEETS, Sheet
from rules.core.refusal import Refused
from rules.core.sides import sides_of
from rules.core.text import bold, code, series, some
from rules.engine.game import Game
from rules.engine.play import Play
from rules.units.counters import Hulk
from storage.boards import Boards
from storage.readers.boards.own import shipped_board, shipped_board_names
from storage.readers.script import check_script

GROUNDS = (*shipped_board_names(), "boards", "none")
_BATTLE = "This is a battle: I work out terrain, lines of sight and the cost of driving."


def lay_ground(play: Play, name: str, store: Boards) -> None:
    """`name` is one of GROUNDS."""
    if name == "none":
        play.set(sheets={})
        play.announce("This is an own board: terrain is as you type it, and lines of sight are yours to judge.")
    elif name == "boards":
        take_installed(play, store)
        report_boards(play)
    else:
        lay_own_board(play, shipped_board(name))


def lay_own_board(play: Play, sheet: Sheet) -> None:
    before = play.game
    play.set(sheets={"": sheet}, boards="", alternate_grain=False)
    if play.game.map is not before.map:
        _check_nothing_is_displaced(play, before)
    survey = sheet.survey
    play.announce(f"The ground is {bold(survey.name)}, of {survey.columns} by {survey.rows} hexes. {_BATTLE}")


def take_installed(play: Play, store: Boards) -> None:
    """A board that was imported into the game stays as it is."""
    game = play.game
    if not game.boards:
        raise Refused(f"This game names no boards. Begin one that does, like {code('new boards:2/4')}.")
    check_few_enough(game)
    names = {board.name: board_name(board.name) for board in game.map.boards if board.name not in game.sheets}
    installed = store.installed(names.values())
    play.set(sheets=game.sheets | {laid: installed[name] for laid, name in names.items() if name in installed})


def take_for_scenario(play: Play, imported: dict[str, Sheet], store: Boards) -> None:
    play.set(sheets=still_laid(imported, play.game.boards))
    take_installed(play, store)
    if missing := missing_boards(play.game):
        files, new = series(map(archive_name, missing)), code(f"new boards:{play.game.boards}")
        raise Refused(f"That scenario is a battle on boards that I lack. Begin with {new}, and import {files} first.")


def still_laid(sheets: dict[str, Sheet], boards: str) -> dict[str, Sheet]:
    """Those of these sheets that are in that layout."""
    return {board.name: sheets[board.name] for board in lay_out(boards).boards if boards and board.name in sheets}


def add_board(play: Play, sheet: Sheet) -> None:
    game, name = play.game, sheet.survey.name
    if not (laid := [board.name for board in game.map.boards if game.boards and board_name(board.name) == name]):
        named = f"this game is on {game.boards}" if game.boards else "this game names no boards"
        raise Refused(f"That is board {name}, and {named}. To play on it, begin with {code(f'new boards:{name}')}.")
    check_few_enough(game)
    play.set(sheets=game.sheets | dict.fromkeys(laid, sheet))
    play.announce(f"Board {name} came in.")
    report_boards(play)


def missing_boards(game: Game) -> list[str]:
    return [board.name for board in game.map.boards if board.name not in game.sheets]


def archive_name(board: str) -> str:
    return f"bd{board.zfill(2) if board.isdigit() else board}"


def report_boards(play: Play) -> None:
    if missing := missing_boards(play.game):
        files = series(code(archive_name(name)) for name in missing)
        play.announce(f"It is an own board until you {code('import')} VASL's {files}, which makes it a battle.")
    else:
        play.announce(f"I have the ground of every board. {_BATTLE}")


def check_few_enough(game: Game) -> None:
    if len(game.map.boards) > MAX_SHEETS:
        raise Refused(f"A battle has at most {MAX_SHEETS} boards, so this game can only be an own board.")


def _check_nothing_is_displaced(play: Play, before: Game) -> None:
    if before.has_hidden.difference(sides_of(play.seats)):
        raise Refused("The other side has hidden something, so only the referee can change the map now.")
    places = [*before.stacks, *(hulk.bypass for hulk in before.every(Hulk) if hulk.bypass), *before.marked_hexes]
    if lost := [hex for hex in dict.fromkeys(places) if hex != OFF and not _stays(hex, before.map, play.game.map)]:
        raise Refused(f"That board has no room for what is in {some(lost)}. Lay the ground first, in a new game.")
    check_script(play.game)


def _stays(hex: str, old: Map, new: Map) -> bool:
    return new.name(old.point(hex)) == hex
