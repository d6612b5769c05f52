import pytest

from rules.board.layout import lay_out
from storage.readers.vasl.save import Save, read_save
from tests.support.saves import Pixel, board, pixel, vehicle, vsav

A_TO_Q, Q_TO_GG = (0, 0, 900, -1), (900, 0, 900, -1)


def read(boards: list[str], *spots: Pixel) -> Save:
    return read_save(vsav(*(vehicle(f"T{n:04}", at=at) for n, at in enumerate(spots)), boards=boards))


@pytest.mark.parametrize(
    ("boards", "at", "layout", "hex"),
    [
        (["00"], (681, 528), "00", "00F2"),
        (["02", "04"], pixel("K5", row=1), "2/4", "4K5"),
        (["02", "04"], pixel("B0", row=1), "2/4", "2B10"),
        ([board("04", 1), board("r02")], pixel("DD3", turned=True), "2!,4", "2DD3"),
        (["r"], pixel("C3"), "r", "rC3"),
        (["rr"], pixel("C3", turned=True), "r!", "rC3"),
        ([board("04", zoom=2)], (400 + 1125, 400 + 580), "4", "4K5"),
        ([board("04", crop=Q_TO_GG)], (400 + 112, 400 + 32), "4[Q-GG]", "4S1"),
        ([board("r04", crop=A_TO_Q)], (400 + 112, 400 + 32), "4![A-Q]", "4O10"),
        (["17z"], pixel("C3"), "17z", "17zC3"),
        (["BFPA"], pixel("C3"), "bfpa", "bfpaC3"),
        ([board("04", crop=A_TO_Q), board("02", 1)], (400 + 900 + 112, 432), "4[A-Q],2", "2C1"),
        ([board("04", crop=Q_TO_GG), board("02", 1)], (400 + 900 + 112, 432), "4[Q-GG],2", "2C1"),
        ([board("04", crop=Q_TO_GG), board("02", 0, 1, Q_TO_GG)], (512, 1077), "4[Q-GG]/2[Q-GG]", "2S1"),
        ([board("04", crop=Q_TO_GG), board("r02", 0, 1, Q_TO_GG)], (512, 1077), "4[Q-GG]/2![Q-GG]", "2EE10"),
        (["1a"], (400 + 113, 400 + 1258), "1a", "1aC20"),
        ([board("1a"), board("1b", 1)], (400 + 901 + 113, 432), "1a,1b", "1bS1"),
        (["c"], (400 + 338, 400 + 291), "c", "cC2"),
        (["04"], (390, 500), "4", "off"),
    ],
)
def test_hexes(boards: list[str], at: Pixel, layout: str, hex: str) -> None:
    save = read(boards, at)
    assert (save.boards, save.pieces[0].hex) == (layout, hex)
    assert not save.notes
    assert not save.pieces[0].note


@pytest.mark.parametrize(
    ("crop", "layout", "hex"), [((0, 129, -1, 258), "4", "4C3"), ((0, 0, 844, -1), "4[A-Q]", "4C1")]
)
def test_a_crop_that_cannot_be_kept_is_named(crop, layout, hex) -> None:
    save = read([board("04", crop=crop)], (400 + 112, 400 + 32))
    assert (save.boards, save.pieces[0].hex) == (layout, hex)
    assert "More of board 4 is in play" in save.notes[0]


@pytest.mark.parametrize("turned", [False, True])
def test_every_hex_of_a_board(turned: bool) -> None:
    map = lay_out("4!" if turned else "4")
    hexes = [str(map.name((x, y))) for x in range(33) for y in range(21) if (x + y) % 2]
    save = read(["r04" if turned else "04"], *(pixel(hex[1:], turned=turned) for hex in hexes))
    assert [piece.hex for piece in save.pieces] == hexes


def test_a_vehicle_on_a_hexside_is_pointed_out() -> None:
    x, y = pixel("K5")
    (piece,) = read(["04"], (x, y + 30)).pieces
    assert piece.hex == "4K5"
    assert "Bypass" in piece.note


def test_no_hex_is_guessed_on_or_beyond_an_unknown_board() -> None:
    save = read(["02", "RBv3", "04"], pixel("K5"), pixel("K5", row=1), pixel("K5", row=2))
    assert save.boards == "2"
    assert [piece.hex for piece in save.pieces] == ["2K5", "off", "off"]
    assert "“RBv3” and “4”" in save.notes[0]
    assert "not on a board whose hexes" in save.pieces[1].note


def test_a_board_used_twice_counts_once() -> None:
    save = read(["04", "r04"], pixel("K5"), pixel("K5", row=1))
    assert [piece.hex for piece in save.pieces] == ["4K5", "off"]


def test_boards_that_cannot_be_joined_keep_their_hexes_with_a_warning() -> None:
    save = read([board("02", crop=(0, 0, -1, 322)), board("04", row=1)], (512, 400 + 322 + 32))
    assert save.pieces[0].hex == "4C1"
    assert "ranges" in save.notes[0]
