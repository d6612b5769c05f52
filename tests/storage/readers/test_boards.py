"""VASL's archives: importing, installing, laying out and keeping them."""

import gzip
import itertools
import json
import random
import struct
from contextlib import closing
from hashlib import sha256
from importlib.resources import files
from pathlib import Path

import msgspec
import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.service.desk import Desk
from rules.board.sheet import Sheet
from storage.readers.boards.archive import read_archive
from storage.readers.boards.checks import read_sheet
from tests.support.archives import archive, members, painted, zipped
from tests.support.saves import board, vsav
from tests.support.tables import Table

WOOD = 'woods = "K5 K10 B10"\nroads = ["Q1 Q2 Q3 Q4 Q5 Q6 Q7 Q8 Q9 Q10"]\nwalls = "C3-C4"\n[level]\n1 = "W2 W3"'
ROAD_IN, BRUSH = 'roads = ["Q1 Q2"]', 'brush = "K5"'
RIDGE = files("seeds").joinpath("boards", "ridge.toml").read_text("utf-8")


def write(name, blob):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_bytes(blob)
    return name


def install(db, *paths):
    return CliRunner().invoke(main, ["install", *paths, "--db", str(db)])


def stored_boards(desk):
    return desk.store.database.read("SELECT count(*) FROM boards")[0][0]


@pytest.mark.parametrize("name", ["village", "river", "ridge"])
def test_an_archive_reads_back_as_its_board_was_described(name):
    description = files("seeds").joinpath("boards", f"{name}.toml").read_text("utf-8").replace('one-lane = "Q8"', "")
    written, read = painted(description).survey, read_archive(archive("07", description)).sheet.survey
    assert read.name == "7"
    assert read.plots == written.plots
    for facts in ("road", "border"):
        sides = [
            {key: getattr(side, facts) for key, side in s.hexsides.items() if getattr(side, facts)}
            for s in (read, written)
        ]
        inner = [{key: fact for key, fact in each.items() if 0 < key[0] < 64} for each in sides]
        assert inner[0] == inner[1]


def test_it_is_a_battle_once_every_board_is_in(bare):
    assert "`bd02` and `bd04`" in bare("new boards:2/4").text
    assert "`bd02`" in bare(f"import {write('bd04', archive('04', WOOD))}").text
    assert bare("los 4K2 4K8").answer["clear"]
    assert "This is a battle" in bare(f"import '{write('bd02 (1).zip', archive('02'))}'").text
    assert not bare("los 4K2 4K8").answer["clear"]
    hill = {"terrain": "open", "level": 1, "smoke": 0, "residual": 0, "fire": "none", "overstacked": False}
    assert bare("look 4W2").answer == hill | {"floors": 0, "stairwell": False, "lane": 0}
    assert "Wall towards 4C4" in bare("look 4C3").text
    assert bare("undo; los 4K2 4K8").answer["clear"]


def test_boards_join_at_a_seam(bare):
    bare(f"new boards:4/2; import {write('bd04', archive('04', WOOD))}")
    bare(f"import {write('bd02', archive('02', ROAD_IN))}")
    assert bare("look 2B0").answer["terrain"] == "woods"
    assert not bare("los 4K8 2K3").answer["clear"]
    bare("place Blitz 4Q9 id:truck vca:se; start phase:MPh; move truck 2Q2")
    assert bare["truck"].mp_spent == 2.5


@pytest.mark.parametrize("layout", ["4!", "2,4!", "2/4[E-Y]", "4![E-Y],2"])
def test_a_turned_or_cropped_board_gives_the_same_answers(desk, layout):
    write("bd04", archive("04", RIDGE))
    write("bd02", archive("02"))
    straight, laid, chance = Table(desk), Table(desk), random.Random(4)
    straight("new boards:4; import bd04")
    laid(f"new boards:{layout}; import bd04" + "; import bd02" * ("2" in layout))
    hexes = [f"4{column}{row}" for column, row in itertools.product("FGHIJKLMNOPQRSTUVWX", range(2, 10))]
    for _ in range(150):
        one, other = chance.sample(hexes, 2)
        assert laid(f"los {one} {other}").answer == straight(f"los {one} {other}").answer, (one, other)
    for hex in hexes[::7]:
        assert sorted(laid(f"look {hex}").text) == sorted(straight(f"look {hex}").text)


def test_a_line_that_grazes_a_picture_is_called_close(bare):
    bare("new ground:village")
    answers = [bare(f"los {one} U{row}").answer for one in ("K6", "L4", "J7") for row in range(1, 11)]
    close = [answer for answer in answers if answer["close"]]
    assert 0 < len(close) < 6


def bad_archives():
    good = members("04", WOOD)
    stream = gzip.decompress(good["LOSData"])
    huge = stream[:9] + struct.pack(">4i", 33, 10, 9000, 9000) + stream[25:]
    yield "no LOS data", zipped({"bd04.gif": b""})
    yield "damaged", zipped(good)[:-40]
    yield "wrapped", zipped({"bd04": zipped(good)})
    yield "damaged", b"<!DOCTYPE html>"
    yield "damaged", zipped(good | {"BoardMetadata.xml": "<board"})
    yield "damaged", zipped(good | {"LOSData": good["LOSData"][:-99]})
    yield "damaged", zipped(good | {"LOSData": gzip.compress(stream[:50_000], 1)})
    yield "over the limit", zipped(good | {"LOSData": gzip.compress(huge, 1)})
    yield "over the limit", zipped(good | {"LOSData": gzip.compress(bytes(40 << 20), 1)})
    yield "no BoardMetadata.xml", zipped({"LOSData": good["LOSData"]})
    yield "no LOS data", zipped({"bd04.gif": b"", "bd04": zipped({"data": ""})})
    yield "a form that I cannot read", zipped(good | {"LOSData": gzip.compress(stream[:4] + b"sr", 1)})
    yield "cannot lay out", zipped(members("04", "rows = 9"))
    yield "as a board's name", zipped(members(""))
    yield "this game is on 4", archive("05")


def test_a_bad_archive_is_refused_with_its_cause(bare):
    bare("new boards:4")
    for cause, blob in bad_archives():
        bare.refuses(f"import {write('bd04', blob)}", saying=cause)


def test_terrain_that_is_only_approximated_is_named(bare):
    write("bd04", zipped(members("04", WOOD, recode={72: 74})))
    assert "bocage as wall" in bare("new boards:4; import bd04").text


def test_a_game_keeps_its_ground_whatever_is_installed_later(desk, db):
    write("boards/bd04", archive("04", WOOD))
    write("boards/bd25", zipped({"data": ""}))
    write("boards/notes", b"")
    report = install(db, "boards").output
    assert "board 4 installed" in report
    assert "bd25: passed over" in report
    first, second, own = Table(desk, "first"), Table(desk), Table(desk)
    first("new boards:4")
    second("new boards:4!")
    own("new boards:4 ground:none")
    assert (first.game.battle, own.game.battle, stored_boards(desk)) == (True, False, 1)

    assert install(db, write("bd04", archive("04")), "boards/bd25").exit_code == 1
    assert install(db, "bd04").exit_code == 0
    assert own("ground boards; los 4K2 4K8").answer["clear"]
    with closing(Desk(db)) as restarted:
        assert not Table(restarted, "first")("los 4K2 4K8").answer["clear"]
    assert stored_boards(desk) == 2
    first("end; erase")
    second("end; erase")
    assert stored_boards(desk) == 1


def test_a_board_that_no_game_holds_leaves_memory_and_is_read_again(db):
    with closing(Desk(db)) as desk:
        t = Table(desk, "t")
        t(f"new boards:9; import {write('bd09', archive('09', BRUSH))}")
        digest = t.game.sheets["9"].digest
        t("ground none")
        assert Sheet.in_memory(digest) is None
        assert t("undo; los 9K2 9K8").answer["hindrance"] == 1


def test_an_export_carries_the_ground(bare, tmp_path):
    write("bd04", archive("04", WOOD, picture=True))
    bare("new boards:4!; import bd04; terrain 4C7 woods level:1; hexside 4C8 4C9 hedge; export game.json")
    with closing(Desk(tmp_path / "other.db")) as desk:
        elsewhere = Table(desk)
        elsewhere("new; import game.json")
        assert elsewhere.game == bare.game
        assert desk.store.load(elsewhere.record.id).game.sheets["4"].survey.picture


@pytest.mark.parametrize(
    "change",
    [
        lambda export: export["boards"].clear(),
        lambda export: export["boards"].update(dict.fromkeys(export["boards"], "AAAA")),
        lambda export: export["position"].update(boards="5"),
        lambda export: export["position"].update(boards="5", sheets={"5": export["position"]["sheets"]["4"]}),
        lambda export: export["position"]["sheets"].update({"": export["position"]["sheets"]["4"]}),
        lambda export: export["position"].update(hexsides={"4K5-4K7": "wall"}),
        lambda export: export["position"].update(levels={"4K5": 99}),
        lambda export: export["position"].update(wind_toward=6),
    ],
)
def test_an_export_whose_ground_was_altered_is_refused(bare, change):
    bare(f"new boards:4; import {write('bd04', archive('04', WOOD))}; export game.json; end; new")
    change(export := json.loads(Path("game.json").read_text()))
    bare.refuses(f"import {write('game.json', json.dumps(export).encode())}", saying="export")


def test_a_save_names_its_overlays_and_takes_installed_boards_only_when_told(bare, db):
    install(db, write("bd04", archive("04", WOOD)))
    changed = board("04") + "OVR\tX12\tK5\tK6\tSSR\tNoGrain\tOrchardOutOfSeason\t"
    text = bare(f"new; import {write('game.vsav', vsav(boards=[changed]))}").text
    assert all(name in text for name in ("X12", "K5-K6", "NoGrain", "OrchardOutOfSeason", "ground boards"))
    assert not bare.game.battle
    assert "This is a battle" in bare("ground boards").text


def test_a_scenario_on_vasls_boards_needs_them(bare):
    write("s.toml", b'title = "T"\nboards = "4"\nground = "boards"')
    bare("new boards:4")
    bare.refuses("import s.toml", saying="bd04")
    bare(f"import {write('bd04', archive('04'))}; import s.toml")
    assert bare.game.battle


def test_the_ground_changes_only_in_set_up_and_displaces_nothing(bare):
    bare.refuses("new ground:village boards:4", saying="whole map")
    bare("new; place Tiger K15 id:t")
    bare.refuses("ground boards", saying="names no boards")
    bare.refuses("ground village", saying="K15")
    bare("put t K5; as allied; place T-70 A1 hidden; as axis")
    bare.refuses("ground village", saying="hidden")
    bare("as all; ground village; as axis")
    bare.refuses("ground none", saying="hidden")
    bare("as all; ground river; start")
    bare.refuses("ground none", saying="set-up")
    bare.refuses("look K11", saying="10 rows")


def test_a_road_crosses_a_seam_only_if_both_boards_have_it_and_halves_that_differ_are_named(bare):
    write("bd04", archive("04", WOOD))
    write("bd02", archive("02", 'stone = "Q1"\nwater = "B0"'))
    assert "halves differ in 4B10" in bare("new boards:04/02; import bd04; import bd02").text
    assert "Road" not in bare("look 2Q1").text


def test_boards_that_overlap_or_are_too_many_make_an_own_board(bare):
    assert "overlap" in bare("new boards:2[A-Q],1a/4").text
    bare.refuses(f"import {write('bd04', archive('04'))}", saying="overlap")
    assert "at most 12" in bare(f"end; new boards:{'/'.join(map(str, range(1, 14)))}").text


def test_installing_a_board_again_mends_a_damaged_copy(bare, db):
    install(db, write("bd08", archive("08", 'crag = "K5"')))
    bare.desk.store.database.write(lambda db: db.execute("UPDATE boards SET packed = substr(packed, 99)"))
    bare.refuses("new boards:8", saying="install it again")
    install(db, "bd08")
    assert bare("new boards:8; look K5").answer["terrain"] == "crag"


def test_a_scenario_that_says_nothing_of_ground_keeps_the_tables(bare):
    write("s.toml", b'title = "T"\nboards = "04"')
    bare(f"new boards:4; import {write('bd04', archive('04'))}; import s.toml")
    assert bare.game.battle


@pytest.mark.parametrize(
    ("word", "shape", "name"),
    [
        ("bd79", "", "79"),
        ("10z", "", "10z"),
        ("gSK", "", "gsk"),
        ("BFP-A", "", "bfpa"),
        ("g", "", "gz"),
        ("BFPDW1a", "columns = 17\nrows = 20", "bfpdw1a"),
        ("town", "columns = 15\nrows = 5", "dxtown"),
    ],
)
def test_a_board_of_a_usual_shape_comes_in_whatever_its_name(bare, word, shape, name):
    write("board.zip", archive(word, f'woods = "C3"\n{shape}'))
    assert "This is a battle" in bare(f"new boards:{name}; import board.zip").text
    assert bare(f"look {name}C3").answer["terrain"] == bare("look C3").answer["terrain"] == "woods"


def test_metadata_that_is_spoiled_after_its_first_tag_is_read_and_slopes_are_kept(bare):
    good = members("04", WOOD)
    spoiled = good | {"BoardMetadata.xml": '<boardMetadata name="04"><!-- a -- b -->'}
    assert read_archive(zipped(spoiled)).sheet.survey.name == "4"
    sloped = '<boardMetadata name="04"><slopes><slope hex="C7" hexsides="01"/></slopes></boardMetadata>'
    bare(f"new boards:4; import {write('bd04', zipped(good | {'BoardMetadata.xml': sloped}))}")
    assert "slope" in bare("cover C7 C9").text


def test_install_has_a_true_line_for_everything_in_a_folder(db):
    write("boards/bd04", archive("04"))
    write("boards/bd04.old", archive("04"))
    write("boards/BFP A", archive("BFPA"))
    write("boards/Old map", zipped({"data": ""}))
    write("boards/notes", b"")
    write("boards/overlays/ovr1", b"")
    lines = dict(line.removeprefix("boards/").split(": ", 1) for line in install(db, "boards").output.splitlines())
    causes = {"bd04": "board 4 installed.", "bd04.old": "in place of", "BFP A": "bfpa installed"}
    causes |= {"Old map": "no LOS data", "notes": "no board archive", "overlays": "folder"}
    assert {name: cause in lines[name] for name, cause in causes.items()} == dict.fromkeys(lines, True)


def test_a_board_stored_with_fewer_fields_opens_with_the_same_digest():
    survey = msgspec.msgpack.decode(painted(WOOD).packed)
    survey[5] = [ink[:3] for ink in survey[5]]
    survey[7] = {point: plot[:4] for point, plot in survey[7].items()}
    survey[8] = {key: side[:3] for key, side in survey[8].items()}
    sheet = read_sheet(packed := msgspec.msgpack.encode(survey))
    assert (sheet.digest, sheet.survey.plots) == (sha256(packed).hexdigest(), painted(WOOD).survey.plots)
