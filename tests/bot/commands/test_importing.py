import json
import lzma
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from bot.cli import main
from storage.files import MAX_UNPACKED
from tests.support.random_play import SET_UP
from tests.support.saves import Counter, board, game_text, marker, pack, pixel, vehicle, vsav, wreck
from tests.support.tables import Table

CSV = "name,nation,weight,mp,drive,armor\nBadger,british,21.5,14,tracked,closed\n"


def test_a_vasl_save(t):
    stacks = [
        vehicle("PzKw VIE", at=pixel("K5"), vca=0, tca=1, ce=True),
        [wreck("T-34 M43", "ru", pixel("K6")), marker("Blaze", pixel("K6"))],
        vehicle("Land Dreadnought", "ru", pixel("C3")),
    ]
    Path("a.vsav").write_bytes(vsav(*stacks, boards=[board("4")], turn=3))
    reply = t("import a.vsav")
    assert reply.answer == {"added": 3}
    assert "takes it up at Turn 3, Axis RPh" in reply.text
    assert sorted((c.type, c.kind, c.side, c.hex, c.markers) for c in t.counters()) == [
        ("Land Dreadnought", "vehicle", "allied", "4C3", []),
        ("PzKpfw VIE", "vehicle", "axis", "4K5", ["ce"]),
        ("T-34 M43", "wreck", "allied", "4K6", ["burning"]),
    ]
    assert (t["afv1"].vca, t["afv1"].tca) == ("4K4/4L4", "4L4/4L5")
    assert t("import a.vsav").answer == {"added": 0}
    t("look; examine veh1; map; hint; start side:allied phase:MPh; hint")
    t.refuses("spend veh1 1", saying='define "Land Dreadnought" mp:')
    t('define "Land Dreadnought" mp:4; spend veh1 1')
    t.refuses("import a.vsav", saying="set-up")


def test_the_other_sides_hidden_pieces_leave_no_trace(desk, db):
    Path("plain.vsav").write_bytes(vsav(vehicle("PzKw VIE")))
    Path("secret.vsav").write_bytes(vsav(vehicle("SU-152", "ru", hidden=True), vehicle("PzKw VIE")))
    plain, secret = (Table(desk)(f"new dice:table; as axis; import {name}.vsav") for name in ("plain", "secret"))
    assert plain == secret
    t = Table(desk)
    t("new dice:table; as allied; import secret.vsav")
    assert t["allied1"].markers == ["hidden"]
    assert "SU-152" not in json.dumps(t("as axis; log"))


def test_types_belong_to_the_game_unless_the_host_installs_them(t, desk, db):
    Path("mine.csv").write_text(CSV)
    assert t("import mine.csv").answer == {"added": 1}
    other = Table(desk)
    t("place Badger K5")
    other("new")
    other.refuses("place Badger K5")
    assert "1 type added" in CliRunner().invoke(main, ["install", "mine.csv", "--db", str(db)]).output
    other("place Badger K5")


def test_an_export_comes_back_as_the_same_position(t, desk):
    t(f"{SET_UP}; place M4 A1 hidden; define Cat like:Tiger; start; replenish su; scrounge sq pz dice:2")
    t("next to:MPh; push t ht; export game.json")
    other = Table(desk)
    assert "new chain" in other("new dice:table; import game.json").text
    assert other.last.state == t.last.state
    assert other("next to:RPh; look").text.split("Lately")[0] == t("next to:RPh; look").text.split("Lately")[0]
    other.refuses("import game.json")


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("hex", "K0"),
        ("holder", "nobody"),
        ("holder", "sq"),
        ("markers", ["flying"]),
        ("type", "a\x02b"),
        ("vca", 9),
    ],
)
def test_an_altered_export_is_refused(panther, desk, field, value):
    panther("export game.json")
    export = json.loads(Path("game.json").read_text("utf-8"))
    next(each for each in export["position"]["counters"].values() if each["name"] == "sq")[field] = value
    Path("game.json").write_text(json.dumps(export))
    other = Table(desk)
    other("new")
    other.refuses("import game.json")


@pytest.mark.parametrize(
    ("name", "blob", "saying"),
    [
        ("a.vsav", vsav(vehicle("PzKw VIE"))[:200], "VASL"),
        ("a.csv", b"x" * ((10 << 20) + 1), "10 MiB"),
        ("a.xlsx", b"PK\x03\x04", "CSV"),
        ("a.png", b"\x89PNG\r\n\x1a\n\0", "kind of file"),
        ("a.json", b'{"format": "scrounger-export", "version": 99}', "newer release"),
        ("a.json", b'{"format": "scrounger-exp', "not a whole"),
        ("a.json", b'{"a":' + b"[" * 100_000, "export"),
        ("a.toml", b"a = " + b"[" * 100_000, "nested"),
        ("a.toml", b"a" + b".a" * 100_000 + b" = 1", "nested"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused(t, name, blob, saying):
    Path(name).write_bytes(blob)
    t.refuses(f"import {name}", saying=saying)


def test_paths_are_only_for_the_terminal(bare):
    Path("mine.csv").write_text(CSV)
    user = bare.user("1")
    user("new")
    user.refuses("do import mine.csv", saying="attachment")
    assert [file.name for file in user.terminal.send("do export mine.csv").files] == [
        f"scrounger-{bare.record.code}.json"
    ]


def imported(t, *stacks):
    Path("a.vsav").write_bytes(vsav(*stacks, boards=["4"]))
    return t("import a.vsav")


def test_a_save_from_vassal_3_8(t):
    text = game_text(vehicle("PzKw VIE", at=pixel("K5")), boards=["4"]).encode()
    Path("a.vsav").write_bytes(pack(lzma.compress(text), obfuscated=False))
    assert t("import a.vsav").answer == {"added": 1}
    Path("a.vsav").write_bytes(pack(lzma.compress(bytes(MAX_UNPACKED + 1), preset=0), obfuscated=False))
    t.refuses("import a.vsav", saying="limit")


def test_the_nation_comes_from_the_vehicle_and_not_from_its_concealment_counter(t):
    reply = imported(t, vehicle("Turan", "ge", image="hu/veh/turan"), vehicle("LCA", "ge", image="sh/veh/lca"))
    assert {counter.type: counter.nation for counter in t.counters()} == {"Turan": "hungarian", "LCA": "unknown"}
    (put,) = re.findall(r"`(put .* nation:)…`", reply.text)
    t(f"{put}british")
    assert [(counter.nation, counter.side) for counter in t.counters(type="LCA")] == [("british", "allied")]


@pytest.mark.parametrize("name", ["Wreck", "Burnt Out Wreck", "Dozer Wreck"])
def test_vasls_generic_wrecks_come_in(t, name):
    imported(t, Counter(name, "sh/wreck", at=pixel("K5")))
    assert [(counter.kind, counter.hex) for counter in t.counters()] == [("wreck", "4K5")]


def test_a_separate_ce_counter_opens_the_hatches(t):
    imported(t, [vehicle("PzKw VIE", at=pixel("K5"), ce=False), marker("CE")])
    assert t.counters()[0].markers == ["ce"]


def test_a_lent_vehicle_takes_its_makers_figures(t):
    Path("mine.csv").write_text(CSV)
    t("import mine.csv")
    imported(t, vehicle("Badger", "ru", image="br/veh/badger"))
    assert [(counter.nation, counter.figures.weight) for counter in t.game.counters.values()] == [("russian", 21.5)]


def test_the_rules_react_to_a_saves_markers_when_play_begins(t):
    markers = [marker(name) for name in ("Shock", "Motion")]
    imported(t, [vehicle("PzKw VIE", at=pixel("K5"), ce=True), *markers])
    t("start")
    assert t.counters()[0].markers == ["shocked"]


def test_a_listing_reaches_the_counters_of_a_save_that_came_first(t):
    Path("mine.csv").write_text(CSV)
    imported(t, vehicle("Badger", "br"))
    assert "21.5 tons" in t("import mine.csv; examine veh1").text
