"""Small saved games in VASL's format.

    vsav([vehicle("PzKw IVH", at=pixel("K5")), marker("Low Ammo")], wreck("T-34 M43", "ru"), boards=["4"])

A list is a stack, from the bottom up, and stands where its first counter does.
"""

import io
import re
import zipfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count

from rules.board.layout import column_number
from rules.core.text import fold

ESC = "\x1b"
PASSWORD = "sesame-4711"
LABEL = "my-secret-plan"
Pixel = tuple[int, int]
Trait = tuple[str, str]  # its type and its state
OFF_BOARD = (100, 100)


@dataclass(frozen=True)
class Counter:
    name: str
    image: str
    traits: Sequence[Trait] = ()
    at: Pixel = OFF_BOARD
    map: str = "Main Map"


def pixel(hex: str, column: int = 0, row: int = 0, turned: bool = False) -> Pixel:
    """The centre of a hex, on the whole standard board at that place in the layout."""
    letters, number = re.findall(r"[A-Z]+|[0-9]+", hex)
    index = column_number(letters)
    x, y = index * 56.25, (2 * int(number) - 1 + index % 2) * 32.25
    x, y = (1800 - x, 645 - y) if turned else (x, y)
    return round(400 + 1800 * column + x), round(400 + 645 * row + y)


def join(delimiter: str, fields: Iterable[str]) -> str:
    escaped = (field.replace(delimiter, f"\\{delimiter}") for field in fields)
    return delimiter.join(f"'{field}'" if field.endswith("\\") else field for field in escaped)


def layer(level: int, images: Sequence[str] = (), names: Sequence[str] = ()) -> Trait:
    return join(";", ["emb2", *[""] * 15, join(",", images), join(",", names), "true"]), str(level)


def _arc(name: str, hexspine: int) -> Trait:
    return layer((hexspine - 2) % 6 + 1, names=[f"+ {name}{number}" for number in (3, 4, 5, 6, 1, 2)])


def _turned(hexspine: int) -> Trait:
    return "rotate;6;88,130;90,130", str((hexspine - 2) % 6)


def _hide(hidden: bool) -> Trait:
    return "hide;72,130;HIP", PASSWORD if hidden else "null"


def _conceal(nation: str, concealed: bool) -> Trait:
    return f"conceal;C;qmark;{nation}", f"{PASSWORD};" if concealed else "null;"


def vehicle(
    name: str,
    nation: str = "ge",
    at: Pixel = OFF_BOARD,
    *,
    image: str | None = None,
    vca: int = 2,
    tca: int | None = None,
    ce: bool | None = None,
    hidden: bool = False,
    concealed: bool = False,
    leaves_wreck: bool = True,
    traits: Sequence[Trait] = (),
    map: str = "Main Map",
) -> Counter:
    """`nation` is VASL's code. `vca` and `tca` are our hexspines."""
    own = [
        _turned(vca),
        _hide(hidden),
        _conceal(nation, concealed),
        _arc("vca", vca),
        ("label;76,130", LABEL),
    ]
    own += [] if tca is None else [_arc("tca", tca)]
    own += [] if ce is None else [layer(1 + ce, names=["+ BU", "+ CE"])]
    own += [("replace;Wreck;70,130", "")] * leaves_wreck
    return Counter(name, f"{nation}/veh/{fold(name)}" if image is None else image, [*traits, *own], at, map)


def wreck(name: str, nation: str = "ge", at: Pixel = OFF_BOARD, *, vca: int = 2, hidden: bool = False) -> Counter:
    return Counter(f"{name} Wreck", f"{nation}/veh/{fold(name)}b", [_turned(vca), _hide(hidden)], at)


def marker(name: str, at: Pixel = OFF_BOARD, *, side: str = "", hidden: bool = False) -> Counter:
    """Such as Blaze, Scrounged, Ammo, Low Ammo, Immob. or Motion. `side` is the image that shows."""
    return Counter(name, " ", [_hide(hidden), *[layer(1, [f"MS/{side}"])] * bool(side)], at)


def layered(name: str, *layers: str, at: Pixel = OFF_BOARD, hidden: bool = False) -> Counter:
    """A counter whose layers are showing, the topmost first. Each is its name, or `picture|name`."""
    faces = (each.rpartition("|") for each in layers)
    return Counter(name, " ", [_hide(hidden), *(layer(1, [image], [words]) for image, _, words in faces)], at)


def track(phase: str, side: str = "Axis") -> Counter:
    return layered("Phase Track Axis 1st", f"{side} +", f"+- {phase}", "Turn 2 ")


def squad(
    nation: str = "ge",
    at: Pixel = OFF_BOARD,
    *,
    shows: str = "4-6-7 1sq",
    over: Sequence[str] = (),
    concealed: bool = False,
    hidden: bool = False,
) -> Counter:
    """Any Infantry. It keeps the name of its best side. `over` names other layers, the topmost first."""
    layers = [layer(1, [f"{nation}/side"], [name]) for name in (*over, shows)]
    unused = layer(-1, [f"{nation}/{nation}248H"], ["2-4-8 Ehs"])
    return Counter("4-6-8 Esq", " ", [_hide(hidden), _conceal(nation, concealed), unused, *layers], at)


def weapon(
    name: str, nation: str = "ge", at: Pixel = OFF_BOARD, *, over: Sequence[str] = (), hidden: bool = False
) -> Counter:
    layers = [layer(1, [f"{nation}/side"], [each]) for each in over]
    return Counter(name, f"{nation}/{nation}{fold(name)}", [_hide(hidden), _conceal(nation, False), *layers], at)


def gun(
    name: str, nation: str = "ge", at: Pixel = OFF_BOARD, *, ca: int = 2, over: Sequence[str] = (), hidden: bool = False
) -> Counter:
    traits = [_turned(ca), _arc("ca", ca), *weapon(name, nation, over=over, hidden=hidden).traits]
    return Counter(name, f"{nation}/gun/picture", traits, at)


def board(name: str, column: int = 0, row: int = 0, crop: Sequence[int] = (), zoom: float = 1) -> str:
    """`name` is as VASL writes it: 04, or r04 when turned."""
    fields = ["bd", column, row, name, *crop, "VER", "6.0", *(("ZOOM", zoom) if zoom != 1 else ())]
    return "".join(f"{field}\t" for field in fields)


def _add(id: int, counter: Counter) -> str:
    kind = join(";", ["piece", "K", "D", counter.image, counter.name])
    state = f"{counter.map};{counter.at[0]};{counter.at[1]};1"
    for trait, value in reversed(counter.traits):
        kind, state = join("\t", [trait, kind]), join("\t", [value, state])
    return join("/", ["+", str(id), kind, state])


def game_text(
    *stacks: Counter | Sequence[Counter],
    boards: Sequence[str] = (),
    turn: object = 1,
    log: Sequence[str] = (),
) -> str:
    """`boards` are from `board`, or else bare names, which go in rows from the top."""
    ids, pieces = count(1), []
    for stack in stacks:
        members = {next(ids): counter for counter in ([stack] if isinstance(stack, Counter) else stack)}
        pieces += [_add(id, counter) for id, counter in members.items()]
        base = next(iter(members.values()))
        state = ";".join(map(str, [base.map, *base.at, *members, "@@1"]))
        pieces.append(f"+/{next(ids)}/stack/{state}")
    layout = "".join(name if "\t" in name else board(name, row=row) for row, name in enumerate(boards))
    commands = [join(ESC, pieces), f"INFO\tAxis\tAxis\t{turn}\t ? \t", layout or "bd\t"]
    return join(ESC, ["begin_save", *commands, "end_save", *(f"LOG\t{step}" for step in log)])


def pack(text: str | bytes, *, obfuscated: bool = True, module: str = "VASL") -> bytes:
    content = text.encode() if isinstance(text, str) else text
    if obfuscated:
        content = b"!VCSKa7" + content.translate(bytes(byte ^ 0xA7 for byte in range(256))).hex().encode()
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, data in (("savedGame", content), ("moduledata", f"<data><name>{module}</name></data>")):
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return file.getvalue()


def vsav(
    *stacks: Counter | Sequence[Counter],
    boards: Sequence[str] = (),
    turn: object = 1,
    log: Sequence[str] = (),
) -> bytes:
    """A .vsav, or with `log` a .vlog."""
    return pack(game_text(*stacks, boards=boards, turn=turn, log=log))
