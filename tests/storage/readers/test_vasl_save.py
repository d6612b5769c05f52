import io
import random
import traceback
import zipfile
from dataclasses import replace

import pytest

from rules.board.layout import lay_out
from rules.core.refusal import Refused
from rules.units.columns import read_type, read_type_name
from storage.files import MAX_FILE, MAX_UNPACKED
from storage.readers.vasl.save import SavedPiece, match_type, read_save
from tests.support.saves import (
    ESC,
    LABEL,
    PASSWORD,
    Counter,
    board,
    game_text,
    join,
    layer,
    marker,
    pack,
    pixel,
    squad,
    vehicle,
    vsav,
    wreck,
)

K5, L5 = pixel("K5"), pixel("L5")


def markers(*stacks: Counter | list[Counter]) -> dict[str, set[str]]:
    return {piece.name: set(piece.markers) for piece in read_save(vsav(*stacks, boards=["4"])).pieces}


def test_a_vehicle_and_a_wreck() -> None:
    tank = vehicle("Pz 1/2", at=K5, vca=0, tca=4, ce=True)
    save = read_save(vsav(tank, wreck("T-9", "ru", L5, vca=5), boards=["04"], turn=" 3 "))
    assert (save.boards, save.situation.turn, save.is_log) == ("4", 3, False)
    assert save.pieces == (
        SavedPiece("Pz 1/2", "pz12", "german", False, "4K5", 0, 4, True, frozenset(), False, "", "german"),
        SavedPiece("T-9", "t9b", "russian", True, "4L5", 5, 5, None, frozenset(), False, "", "russian"),
    )


def test_what_counts_as_a_vehicle() -> None:
    save = read_save(
        vsav(
            vehicle("Jeep", "am", leaves_wreck=False),
            vehicle("Lorry", "br", image="br/vehicles/lorry", leaves_wreck=False),
            vehicle("Stray", "ss", image="stray.gif"),
            vehicle("Gun", image="ge/gun/pak", leaves_wreck=False),
            vehicle("Lost", map="Casualties"),
            Counter("Dozer Wreck2", "sh/dozerb.png", map="Map0"),
        )
    )
    assert [(piece.name, piece.image, piece.nation) for piece in save.pieces] == [
        ("Dozer", "dozerb", None),
        ("Stray", "stray", None),
        ("Jeep", "jeep", "american"),
        ("Lorry", "lorry", "british"),
    ]
    assert any("1 vehicle in the Casualties bin" in note for note in save.notes)


def test_names_are_tidied_and_cut() -> None:
    assert [*markers(vehicle('\x02A;"' + "b" * 80), vehicle("?"))] == ["A;" + "b" * 58, "Unnamed vehicle"]


def test_long_trait_chains_and_awkward_labels() -> None:
    labels = [("label;76,130", text) for text in ("a\tb", "ends\\", "a/b;c", "") * 20]
    (piece,) = read_save(vsav(vehicle("Tank", at=K5, ce=False, traits=labels), boards=["4"])).pieces
    assert (piece.hex, piece.ce, piece.hidden) == ("4K5", False, False)


def test_a_log_gives_its_starting_position() -> None:
    save = read_save(vsav(vehicle("Tank"), turn="?", log=["-/1", "CHAT hello"]))
    assert (save.is_log, save.situation.turn, len(save.pieces)) == (True, 1, 1)


def test_a_save_need_not_be_obfuscated() -> None:
    assert read_save(pack(game_text(vehicle("Tank")), obfuscated=False)) == read_save(vsav(vehicle("Tank")))


@pytest.mark.parametrize(
    ("counter", "expected"),
    [
        (marker("Ammo"), {"ammo-supply"}),
        (marker("Low Ammo"), {"low-ammo"}),
        (marker("Immob."), {"immobilized"}),
        (marker("Aband."), {"abandoned"}),
        (marker("Bog", side="Mired"), {"mired"}),
        (marker("No Ammo", side="NoHEAT"), {"no-heat"}),
        (marker("MG Malf", side="DisBMG"), {"bmg-disabled"}),
        (marker("Blaze"), set()),
        (marker("Acq"), set()),
    ],
)
def test_marker_counters(counter: Counter, expected: set[str]) -> None:
    assert markers([vehicle("Tank"), counter]) == {"Tank": expected}


def test_damage_layers() -> None:
    traits = [layer(2, ["", "mimmo 1 .gif"]), layer(3, ["", "mMA MLF.gif", "mMA_X_.gif"])]
    traits += [layer(1, ["", "mBMG malf s .gif"]), layer(-2, ["", "mCMG malf s .gif"])]
    assert markers(vehicle("Tank", traits=traits)) == {"Tank": {"immobilized", "ma-disabled"}}


def test_a_marker_belongs_to_the_nearest_fit_counter_under_it() -> None:
    stack = [
        wreck("W", at=K5),
        vehicle("A"),
        marker("Motion"),
        vehicle("B"),
        marker("Low Ammo"),
        marker("Blaze"),
    ]
    assert markers(stack) == {"W": {"burning"}, "A": {"motion"}, "B": {"low-ammo"}}


def test_a_marker_in_another_stack_of_the_hex() -> None:
    beside = (K5[0] + 9, K5[1])
    assert markers(wreck("W", at=K5), [squad(at=beside), marker("Scrounged")]) == {"W": {"scrounged"}, "4-6-7": set()}
    assert markers(vehicle("A", at=K5), [squad(at=beside), marker("Low Ammo")]) == {"A": set(), "4-6-7": set()}
    assert markers(vehicle("A", at=K5), vehicle("B", at=K5), marker("Immob.", beside)) == {
        "A": set(),
        "B": set(),
    }
    assert markers(vehicle("A"), marker("Immob.", (200, 200))) == {"A": set()}


def test_markers_on_nothing_are_reported() -> None:
    notes = read_save(vsav(marker("Blaze", K5), marker("Ammo", L5), marker("Motion", L5), boards=["4"])).notes
    assert ["Blaze in 4K5" in notes[0], "Ammo in 4L5" in notes[1], "motion in 4L5" in notes[2]] == [True] * 3


def test_hidden_counters_change_nothing_else() -> None:
    tank, motion, ammo = vehicle("Tank", at=K5), marker("Motion"), marker("Ammo", L5)
    plain = read_save(vsav([tank, motion], ammo, boards=["4"]))
    secret = read_save(
        vsav(
            vehicle("Lurker", "ru", L5, hidden=True),
            [tank, marker("Immob.", hidden=True), vehicle("Masked", "ru", concealed=True), motion],
            ammo,
            marker("Blaze", pixel("C3"), hidden=True),
            vehicle("Lost", hidden=True, map="Casualties"),
            squad(concealed=True),
            boards=["4"],
        )
    )
    assert replace(secret, pieces=tuple(piece for piece in secret.pieces if not piece.hidden)) == plain
    assert [(piece.name, piece.hex) for piece in secret.pieces[1:]] == [
        ("4-6-7", "off"),
        ("Lurker", "4L5"),
        ("Masked", "4K5"),
    ]
    assert secret.pieces[2].markers == {"ammo-supply"}
    assert PASSWORD not in repr(secret)
    assert LABEL not in repr(secret)


def zipped(name: str, content: bytes, method: int = zipfile.ZIP_DEFLATED) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        archive.writestr(name, content)
    return file.getvalue()


def nested(depth: int) -> bytes:
    text = "x"
    for _ in range(depth - 1):
        text = join(ESC, ["x", text])
    return pack(join(ESC, ["begin_save", text, "end_save"]))


def test_the_deepest_nesting() -> None:
    assert not read_save(nested(32)).pieces


REFUSALS = [
    ("no VASL saved game", b""),
    ("no VASL saved game", b"name,weight\n"),
    ("no VASL saved game", zipped("sheet.xml", b"")),
    ("another VASSAL module", pack(game_text(), module="Chess")),
    ("not packed as VASL", zipped("savedGame", b"", zipfile.ZIP_BZIP2)),
    ("damaged", vsav(vehicle("Tank"))[:-30]),
    ("damaged", pack(game_text(vehicle("Tank"))[:-5])),
    ("damaged", zipped("savedGame", b"!VCSKzz")),
    ("damaged", pack(f"begin_save{ESC}+/1/hide\tpiece;;;x;A Wreck/null{ESC}end_save")),
    ("damaged", vsav(boards=[board("4", zoom=0)])),
    ("10 MiB", b"PK" + bytes(MAX_FILE)),
    ("32 MiB", zipped("savedGame", bytes(MAX_UNPACKED + 1))),
    ("32 deep", nested(33)),
    ("2,000 counters", vsav([wreck("Tank")] * 2001)),
    ("100 boards", vsav(boards=["4"] * 101)),
    ("far more than", pack("begin_save" + ESC * 60_000)),
    ("in one place", vsav([marker("Blaze")] * 1001)),
]


@pytest.mark.parametrize(("message", "blob"), REFUSALS, ids=[message for message, _ in REFUSALS])
def test_refusals(message: str, blob: bytes) -> None:
    with pytest.raises(Refused, match=message) as refusal:
        read_save(blob)
    assert refusal.value.__context__ is None


def mangle(content: bytes, chance: random.Random, scraps: list[bytes]) -> bytes:
    mangled = bytearray(content)
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(mangled))
        mangled[at : at + chance.choice((0, 1, 1, 4, 30))] = chance.choice(scraps)
    return bytes(mangled)


@pytest.mark.parametrize("seed", range(4))
def test_mangled_saves_are_read_or_refused_and_leak_nothing(seed: int) -> None:
    chance = random.Random(seed)
    text = game_text(
        [vehicle("Tank", at=K5, tca=1, ce=True), marker("Bog", side="Mired")],
        [wreck("Hulk", "ru", (2300, 500)), marker("Blaze")],
        vehicle("Lurker", at=L5, hidden=True, concealed=True),
        boards=[board("r04"), board("1b", 1, crop=(0, 0, 450, -1), zoom=1.5)],
    ).encode()
    scraps = [b"", b"\x1b", b"\t", b"\\", b"/", b";", b",", b"'", b"-", b"0", b"9" * 9, b"\xff", b"bd\t"]
    for _ in range(200):
        for blob in (pack(mangle(text, chance, scraps)), mangle(pack(text), chance, [chance.randbytes(1)])):
            try:
                save = read_save(blob)
            except Refused:
                output = traceback.format_exc()
            else:
                output = repr(save)
                for piece in save.pieces:
                    assert lay_out(save.boards).read(piece.hex) == piece.hex
                    assert read_type_name(piece.name) == piece.name
            assert PASSWORD not in output
            assert LABEL not in output


CATALOGUE = [
    read_type("PzKpfw IX", {"nation": "german", "aka": "pz9"}),
    read_type("Badger LT", {"nation": "american", "aka": "Badger|bdglt"}),
    read_type("Badger ht", {"nation": "american", "aka": "Badger|bdght"}),
    read_type("Truck", {"nation": "finnish"}),
    read_type("Truck (Axis Minor)", {"nation": "axis-minor", "aka": "Truck"}),
]


@pytest.mark.parametrize(
    ("counter", "expected"),
    [
        (vehicle("PzKw IX"), "PzKpfw IX"),
        (vehicle("Neuner", image="ge/veh/pz9.png"), "PzKpfw IX"),
        (Counter("Neuner Wreck", "ge/veh/pz9b"), "PzKpfw IX"),
        (vehicle("PzKw IX", "ru"), None),
        (vehicle("Badger", "am"), None),
        (vehicle("Badger", "am", image="am/veh/bdght"), "Badger ht"),
        (vehicle("Badger LT", "am", image="am/veh/bdght"), "Badger LT"),
        (vehicle("Truck", "fi"), "Truck"),
        (vehicle("Truck", "hu"), "Truck (Axis Minor)"),
        (Counter("Truck Wreck", ""), None),
        (vehicle("PzKw IXa"), None),
    ],
)
def test_match_type(counter: Counter, expected: str | None) -> None:
    type = match_type(read_save(vsav(counter)).pieces[0], CATALOGUE)
    assert (type and type.name) == expected
