"""Looking through a unit's eyes, and the short orders."""

import json
from contextlib import closing
from pathlib import Path

import pytest

from bot.service.desk import Desk
from bot.views.compass import bearing
from rules.board.layout import lay_out
from tests.support.tables import Table, entries


@pytest.fixture
def field(plain):
    plain("place Panther K5 id:pz vca:e; place 4-6-7 H5 id:sq nation:german; place T-34/85 Q5 id:t34 vca:w")
    return plain


@pytest.fixture
def rivals(bare):
    """The Axis player and the Allied one, who has a hidden tank."""
    axis, allied = bare.user("1"), bare.user("2")
    axis("new ground:plain dice:table; place Panther K5 id:pz vca:e; place T-34/85 Q5 id:t34 vca:w")
    axis("terrain K6 woods; terrain L6 woods; terrain L7 woods; seat 2 allied")
    allied.send("agree")
    allied("place SU-152 N9 id:secret vca:e hidden")
    return axis, allied


def test_the_scene(field):
    field("terrain K4 woods; hexside K5 L5 wall; hexside K5 J5 road; terrain L4 open level:1; blaze K9")
    field("place Tiger K5 id:hulk wreck; place LMG K5 id:mg nation:german; place M4 M8 id:far wreck")
    assert field("look pz").text.splitlines() == [
        "You are pz, a PzKpfw VG, on the road in K5, facing east. Wall Advantage.",
        "A Blaze roars 4 hexes south, in K9.",
        "Enemy in sight: t34 (T-34/85) 6 hexes east, in Q5.",
        "Friends: sq (4-6-7 squad) 3 hexes west, in H5. Wrecks: far (M4 wreck) 4 hexes southeast, in M8.",
        "Here lie hulk (PzKpfw VIE wreck) and mg (German LMG).",
        "Ways on: north K4, woods; northeast L4, open, uphill; southeast L5, open beyond a wall; south K6, open; "
        "southwest J5, road; northwest J4, open.",
    ]


def test_what_is_behind_woods_is_not_seen_but_on_an_own_board_the_players_judge(field):
    assert "t34" not in field("terrain M5 woods; look pz").text
    assert "if your own board gives you a line of sight: t34" in field("ground none; look pz").text


def test_a_crowd_is_told_nearest_first_and_cut_short(field):
    field(";".join(f"place T-70 K{row} id:row{row}" for row in (10, 9, 8, 7, 6)))
    (line,) = [line for line in field("look pz").text.splitlines() if line.startswith("Enemy")]
    assert [part.split()[0] for part in line.partition(": ")[2].split("; ")] == ["row6", "row7", "row8", "row9", "and"]


@pytest.mark.parametrize(
    ("hex", "way"), [("K1", "north"), ("L4", "northeast"), ("Q5", "east"), ("L9", "south"), ("J5", "southwest")]
)
def test_bearings(hex, way):
    assert bearing(lay_out(), "K5", hex) == way


def test_an_id_wins_over_a_hex_and_a_wreck_shows_its_hex(t):
    t("place Tiger A1 id:k5; place Panther B2 id:hulk wreck; place squad off id:late")
    assert "You are k5" in t("look K5").text
    assert "The map ends here" in t.last.text
    assert t("look hulk").answer["terrain"] == "open"
    assert "off board" in t("look late").text
    t.refuses("go north", saying="off board")
    t.refuses("look B2 id:k5", saying="one thing")


def test_every_button_of_a_scene_is_accepted_whoever_is_the_subject_by_then(field):
    field("start phase:MPh; look pz")
    buttons = [each for each in field.reply.buttons if not each.startswith("map")]
    assert "go north id:pz" in buttons
    field("look sq")
    assert all(field(f"why {button}").answer["allowed"] for button in buttons)
    assert field("go north id:pz")["state"]["counters"]["pz"]["hex"] == "K4"


@pytest.mark.parametrize(
    ("where", "hex"),
    [("north", "K4"), ("S", "K6"), ("ne", "L4"), ("south-east", "L5"), ("n,ne,L2", "L2"), ("K7", "K7"), ("sq", "H5")],
)
def test_go(field, where, hex):
    field(f"start phase:MPh; look pz; go {where}")
    assert field["pz"].hex == hex


def test_east_follows_a_road_or_asks(field):
    field("start phase:MPh; look pz")
    field.refuses("go east", saying="No hex lies due east")
    assert field.reply.buttons == ["go northeast id:pz", "go southeast id:pz"]
    field("hexside K5 L5 road; go east")
    assert field["pz"].hex == "L5"


def test_go_is_refused_as_move_is_and_names_a_bad_word(field):
    field("put pz K1; start; look pz")
    field.refuses("go south", "A3")
    field.refuses("go north", saying="The map ends")
    field.refuses("go sideways", saying="no direction")
    assert not field("why go south").answer["allowed"]
    field.refuses("ruling go south reason:haste", saying="in full")


def test_the_only_unit_needs_no_look_and_several_do(field):
    field("start phase:MPh; away; as axis")
    field.refuses("go n", saying="Which unit")
    assert field.reply.buttons == ["look pz", "look sq"]
    field("eliminate sq; go n")
    assert field["pz"].hex == "K4"


def test_no_other_unit_takes_the_orders_of_one_that_is_lost(field):
    field("start phase:MPh; as axis; look pz; eliminate pz burn")
    field.refuses("go n", saying="lost")


def test_the_subject_follows_a_rename_and_outlasts_a_restart(field, db):
    field("start phase:MPh; look pz; rename pz cat")
    with closing(Desk(db)) as desk:
        later = Table(desk, field.terminal.visitor.channel.partition(":")[2])
        later("go north")
        assert later["cat"].hex == "K4"


def test_a_look_is_private_and_leaves_no_trace(rivals):
    axis, allied = rivals
    before, moment = len(entries(axis)), allied.reply.moment
    allied("look secret")
    assert (allied.reply.public, allied.reply.moment, len(entries(axis))) == ([], moment, before)
    assert "secret" not in axis("look pz").text + axis("look t34").text
    assert axis.last.answer == {"subject": None}
    axis.refuses("look secret", saying="no counter")


def test_each_side_has_its_own_subject_and_its_own_again(rivals):
    axis, allied = rivals
    axis("start phase:MPh side:allied; look pz")
    allied("look secret; go south")
    assert allied.reply.discreet
    assert "secret" not in json.dumps(axis.send("again")) + json.dumps(axis.send("why again"))
    allied.refuses("again", saying="The map ends to the south of N10")


def test_a_bystander_gives_no_short_orders(field):
    field("start phase:MPh")
    for command in ("go n", "wait", "again"):
        field.user("9").refuses(command, saying="no seat")


def test_shoot_is_fire(field):
    field("start phase:PFPh; look pz")
    assert field("odds shoot t34").answer == field("odds fire pz t34").answer
    field.refuses("shoot t34")
    assert field.reply.buttons[0] == "fire pz t34 dice:1"
    assert field("shoot t34 dice:2,3,1,2").answer["effect"] == "burn"


def test_infantry_shoots_with_what_it_holds_and_a_crew_with_its_gun(field):
    field('place LMG H5 id:mg holder:sq; place 6-2-8 H8 id:foe; place "PaK 40" K2 id:pak vca:e; start phase:PFPh')
    assert "fire sq,mg foe" in field("look sq; why shoot foe").text
    assert "fire pak t34" in field("look pak-crew; why shoot t34").text


def test_search_take_and_drop(panther):
    t = panther
    t("start")
    t.refuses("take", saying="No weapon is lying")
    t.refuses("drop", saying="holds no weapon")
    t("search dice:2")
    t.refuses("search", "D10.5", saying="picked over")
    t.refuses("drop", saying="Which one")
    t("drop lmg2")
    t.refuses("drop lmg2", saying="does not hold")
    assert (t["lmg1"].holder, t["lmg2"].holder) == ("sq", None)
    t("next to:RPh; take dice:5")
    assert t["lmg2"].holder == "sq"


def test_search_needs_a_wreck_and_take_needs_hands(field):
    field("start; look pz")
    field.refuses("search", saying="no wreck")
    field.refuses("take", saying="only Infantry")


def test_wait_moves_the_game_on(rivals):
    axis, _ = rivals
    axis("start")
    assert axis("wait").state["phase"] == "PFPh"
    assert axis("again").state["phase"] == "MPh"


def test_again_goes_on_in_the_same_direction_with_the_same_unit(field):
    field("start phase:MPh; look pz; go north; look sq; again; hint")
    field.send("go sideways")
    field("again")
    assert (field["pz"].hex, field["sq"].hex) == ("K2", "H5")
    field("move sq H6")
    field.refuses("again", saying="H6")


def test_again_never_reuses_typed_dice(field):
    field("start phase:PFPh; fire pz t34 dice:1,6,6,6 drm:9")
    field.refuses("again")
    assert [roll["faces"] for roll in field("again dice:5,6").rolls] == [[5, 6]]


def test_again_repeats_neither_nothing_nor_a_ruling(field):
    field("as axis")
    field.refuses("again", saying="none to repeat")
    field("as all; start; ruling move pz K4 reason:haste")
    field.refuses("again", saying="ruling")


def test_quit_ends_a_script_and_keeps_the_game(field, capsys):
    field.terminal.run_script(["start", "quit", "next"], as_json=True)
    assert [json.loads(line)["ok"] for line in capsys.readouterr().out.splitlines()] == [True, True]
    assert field.game.phase == "RPh"


def test_quit_in_discord_only_explains(rivals):
    axis, _ = rivals
    before = axis.record
    assert "quit" not in axis("quit").answer
    assert (axis.reply.buttons, axis.reply.public, axis.record) == (["look", "leave", "end"], [], before)


def test_an_export_holds_no_voice(field):
    field("start phase:MPh; look pz; go north; export out.json")
    assert "north" not in Path("out.json").read_text("utf-8")
