"""A battle's boards, as the map's background: each one's own picture, or else our drawing of its pixels."""

import io

from PIL import Image, ImageChops, ImageDraw

from bot.views.map.artwork import LEVEL_ZERO, NAMES, render
from bot.views.map.pen import PAPER
from bot.views.map.window import Window
from rules.board.layout import Board
from rules.board.sheet import Sheet
from rules.engine.game import Game
from storage.readers.boards.checks import PICTURE_FORMATS


def paint_boards(game: Game, window: Window) -> Image.Image:
    laid = {board: game.sheets[board.name] for point in window.hexes.values() for board in game.map.boards_under(point)}
    typed, typed_pen = _blank(window)
    for hex in window.hexes.keys() & game.terrain.keys():
        typed_pen.polygon(window.corners(hex, 1.01), 255)
    if typed.getbbox() or not all(sheet.survey.picture for sheet in laid.values()):
        image = render(*_terrain_and_levels(game, window, laid), window.scale, game.ground.season, window.origin)
    else:
        image = Image.new("RGB", window.size)
    beyond = Image.new("L", window.size, 255)
    for board, sheet in laid.items():
        area = _area(window, board)
        beyond.paste(0, mask=area)
        if sheet.survey.picture:
            picture = Image.open(io.BytesIO(sheet.survey.picture), formats=PICTURE_FORMATS).convert("RGB")
            placed = _placed(picture, window, board, sheet, Image.Resampling.BICUBIC)
            image.paste(placed, mask=ImageChops.subtract(area, typed))
    image.paste(PAPER, mask=beyond)
    return image


def _terrain_and_levels(game: Game, window: Window, laid: dict[Board, Sheet]) -> tuple[Image.Image, Image.Image]:
    """Two grey pictures that hold, for each pixel, the number of its terrain and its level."""
    (terrain, terrain_pen), (levels, level_pen) = _blank(window), _blank(window, LEVEL_ZERO)
    for board, sheet in laid.items():
        survey, area = sheet.survey, _area(window, board)
        pixels = Image.frombuffer("L", (survey.width, survey.height), sheet.pixels)
        inks = _placed(pixels, window, board, sheet, Image.Resampling.NEAREST)
        unused = [0] * (256 - len(survey.inks))
        terrain.paste(inks.point([NAMES.index(ink.terrain) for ink in survey.inks] + unused), mask=area)
        levels.paste(inks.point([LEVEL_ZERO + ink.level for ink in survey.inks] + unused), mask=area)
    for hex in window.hexes.keys() & game.terrain.keys():
        kind, point = game.terrain_at(hex), window.hexes[hex]
        level_pen.polygon(window.corners(hex, 1.01), LEVEL_ZERO + game.ground.bank(point))
        terrain_pen.polygon(window.corners(hex, 1.01), 0)
        if kind.name != "road":  # Its road is drawn hexside by hexside.
            terrain_pen.polygon(window.corners(hex, 0.86 if kind.building else 1.01), NAMES.index(kind.name))
    return terrain, levels


def _blank(window: Window, shade: int = 0) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = Image.new("L", window.size, shade)
    return image, ImageDraw.Draw(image)


def _area(window: Window, board: Board) -> Image.Image:
    area, pen = _blank(window)
    left, top = window.pixel((board.left, board.top))
    right, bottom = window.pixel((board.right, board.bottom))
    pen.rectangle((round(left), round(top), round(right) - 1, round(bottom) - 1), 255)
    return area


def _placed(image: Image.Image, window: Window, board: Board, sheet: Sheet, how: Image.Resampling) -> Image.Image:
    """An image of a whole board, scaled, turned and moved to where the window has it."""
    (x, y), (far_x, far_y) = (sheet.pixel(board.on_sheet(window.spot(pixel))) for pixel in ((0, 0), (1, 1)))
    return image.transform(window.size, Image.Transform.AFFINE, (far_x - x, 0, x, 0, far_y - y, y), how)
