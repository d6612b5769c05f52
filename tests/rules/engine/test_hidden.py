import json
from pathlib import Path

import pytest

from bot.service.reply import narrate
from rules.core.text import plain
from storage.files import MAX_FILE
from tests.support.tables import entries


@pytest.fixture
def blind(t):
    t("place Tiger Q5 id:t; as allied; place SU-152 Q7 id:ambush hidden; expose ambush")
    return t


def channel(t):
    return plain(narrate(t.reply.public))


def test_the_channel_sees_only_that_a_side_acted_and_any_dice(blind):
    assert channel(blind) == "The Allied side has acted."
    blind("mark ambush ma-malfunctioned; start; repair ambush dice:4")
    assert channel(blind) == "The Allied side has acted.\nRolled for something hidden: dr 4."
    for command in ("log", "stats", "look", "hint"):
        assert not {"ambush", "repair", "Q7"} & set(blind(f"as axis; {command}").text.split())


@pytest.mark.parametrize(
    "event",
    [
        "unmark ambush hidden",
        "fire ambush dice:2,3",
        "as axis; move t Q6,Q7; as allied; pass all",
        "as axis; dump Q8 Wespe id:d; eliminate d burn dice:6,6",
    ],
)
def test_what_reveals_a_counter(blind, event):
    blind("look" if "dump" in event else "start phase:MPh")
    blind(event)
    assert "ambush (SU-152) is revealed in Q7" in channel(blind)
    assert blind("as axis").state["counters"]["ambush"]["hex"] == "Q7"
    blind.refuses("undo")


def test_both_sides_can_use_the_same_id(blind):
    blind("as axis; place Tiger A1 id:ambush hidden")
    assert blind["ambush"].hex == "A1"
    assert set(blind("as referee").state["counters"]) == {"t", "allied/ambush", "axis/ambush"}
    blind.refuses("examine ambush", saying="axis/ambush")
    blind("unmark axis/ambush hidden; as allied")
    assert (blind["ambush"].hex, blind["ambush-hidden"].hex) == ("A1", "Q7")


def test_a_hidden_supply_is_not_named(blind):
    blind("dump Q8 ambush id:cache hidden; start side:allied phase:PFPh")
    reply = blind("fire ambush supply:cache dice:5,5")
    assert reply.answer["benefit"]
    assert "cache" in reply.text
    assert "cache" not in channel(blind)
    assert "cache" not in json.dumps(blind("as axis; log"))


def test_a_ruling_on_a_hidden_counter_stays_private(blind):
    blind("start")
    blind.refuses("ruling move ambush Q8 reason:sneak", saying="referee")
    assert not blind.reply.public
    blind("as referee; ruling move ambush Q8 reason:sneak")
    assert channel(blind) == "The referee has acted."


def test_a_secret_roll_opens_when_the_game_ends(bare):
    bare("new; as allied; roll TC note:sniper secret")
    secret = entries(bare)[-1].draw.secret
    assert channel(bare) == "The Allied side has rolled in secret."
    assert secret not in bare.last.text
    assert "sniper" in bare("as referee; log").text
    assert "sniper" not in bare("as axis; log").text
    assert bare("stats").answer == {"stats": {}}
    bare("export")
    assert secret.encode() not in bare.reply.files[0].make(MAX_FILE)
    assert "sniper" in bare("as all; end; as axis; log").text


def test_a_revealed_counter_has_still_moved(blind):
    blind("dump Q9 ambush; start side:allied phase:MPh; move ambush Q8; unmark ambush hidden")
    assert blind.game.find("ambush").path == ["Q7", "Q8"]
    assert not blind("as all; next to:AFPh; fire ambush dice:2,3").answer["benefit"]


def test_naming_a_hidden_gun_keeps_a_public_supply_public(blind):
    blind("place ZIS-5 A1 id:zis; supply zis ambush")
    assert "zis is loaded" in channel(blind)
    assert blind.reply.discreet  # Discord would show the options of a public command
    blind("as axis; export")
    assert b"ambush" not in blind.reply.files[0].make(MAX_FILE)


@pytest.mark.parametrize("private", ["hint", "odds fire ambush", "fire ambush", "why fire ambush"])
def test_a_private_step_of_do_puts_no_button_on_the_public_message(blind, private):
    blind("start side:allied phase:PFPh")
    blind.send(f"do roll dice:1,2; {private}")
    assert "ambush" in blind.reply.own_buttons[0]
    assert "ambush" not in " ".join(blind.reply.buttons)


def test_a_do_that_stops_early_does_not_show_the_rest(blind):
    blind("roll dice:1,2")
    blind.send("do undo; place M4 A1 id:later hidden")
    assert (blind.reply.discreet, blind.reply.lines) == (True, blind.reply.public)


def test_a_blast_reveals_two_counters_with_one_id(blind):
    blind("place ZIS-5 A5 id:zis; supply zis ambush; place squad A4 id:a hidden; as axis; place squad A6 id:a hidden")
    assert len(blind("eliminate zis burn dice:3,3").answer["blast"]) == 2


def test_a_sides_export_holds_no_scenario_script(t):
    Path("s.toml").write_text(
        'title = "x"\ncounters = [{type = "M4", hex = "K5", id = "amb", hidden = true}]\n'
        'goals = [{text = "Out", when = "amb in K7"}]'
    )
    t("import s.toml; as axis; export")
    assert b"amb" not in t.reply.files[0].make(MAX_FILE)


def test_a_hidden_counter_of_ones_own_does_not_hide_an_attack_on_a_visible_one(t):
    t("place ZIS-5 K6 id:truck; place Blitz K6 id:decoy wreck hidden; start; as axis; ift decoy,truck 4 dice:2,2")
    assert "4 FP at truck: DR 2+2 = 4, against 5" in channel(t)
    assert "decoy" not in channel(t)


def test_a_hidden_scout_that_finds_an_enemy_is_seen_too(blind):
    blind("as axis; place squad Q6 id:scout hidden; start phase:MPh; move scout Q7")
    assert "scout (squad) is revealed in Q7" in channel(blind)
    assert "ambush (SU-152) is revealed in Q7" in channel(blind)


def test_a_reveal_opens_what_was_done_in_play_but_not_the_set_up(blind):
    blind("start side:allied phase:PFPh; put ambush A9; put ambush C3")
    assert "A9" not in blind("as axis; log").text
    log = blind("as allied; fire ambush dice:2,3; as axis; log").text
    assert ("A9" in log, "in Q7." in log) == (True, False)


def test_a_types_figure_reaches_a_hidden_twin(t):
    t("as allied; define Croc nation:british armor:closed; place Croc K5 id:one; place Croc A1 id:two hidden; start")
    t("as axis; define Croc cs:6; as allied")
    assert [counter.figures.cs for counter in t.game.counters.values()] == [6, 6]


def test_a_burning_wreck_cannot_hide(blind):
    blind("start; eliminate ambush burn")
    assert blind("as axis; cover Q9 Q6").answer == blind("as allied; cover Q9 Q6").answer
    assert blind.last.answer["hindrance"] == 2


def test_a_hidden_enemy_on_a_one_lane_bridge_stops_a_tank_short(blind):
    blind("terrain Q7 one-lane-bridge; away; as axis; start phase:MPh; move t Q6,Q7,Q8")
    assert (blind["t"].hex, blind["ambush"].hex) == ("Q6", "Q7")


def test_a_shot_that_reveals_its_firer_shows_its_dr_once(blind):
    reply = blind("start side:allied phase:PFPh; fire ambush dice:2,3")
    assert (channel(blind).count("2+3"), reply.text.count("2+3")) == (1, 1)


@pytest.mark.parametrize("twin", ["look", "place Croc A1"])
def test_a_wait_for_a_figure_does_not_name_the_type_nor_does_its_answer(t, twin):
    t(f"define Croc nation:british armor:closed drive:tracked; {twin}; as allied; place Croc K5 id:h hidden")
    t("mark h motion; start side:allied phase:MPh; next")
    said = channel(t)
    t("define Croc mp:8")
    assert (t.game.phase, t.reply.discreet, "Croc" in said + channel(t)) == ("DFPh", True, False)


def test_a_move_that_has_run_into_something_hidden_cannot_be_taken_back_alone(t):
    t("define Croc nation:british armor:closed; place Tiger K4 id:t; place Croc A1; place Croc K6 hidden")
    assert "Croc" not in t("start phase:MPh; as axis; move t K5,K6").text
    t.refuses("undo", saying="waits for")


@pytest.mark.parametrize("ruling", ["", "ruling reason:test"])
def test_a_want_of_table_dice_does_not_give_a_hidden_counter_away(blind, ruling):
    blind("as axis; dump Q7 Wespe id:d; start")
    blind.refuses("eliminate d burn", saying="explosion DR")
    blind.send(f"{ruling} eliminate d burn dice:4,5")
    if ruling:
        blind("as allied; agree; as axis")
    assert (blind.game.interrupted.faces, "d" in blind, "ambush" in blind) == ((4, 5), False, False)
    assert "resume dice:4,5" in blind("look").text
    blind.refuses("next", saying="more dice")
    blind.refuses("undo", saying="waits for")
    blind.refuses("resume dice:4,5", saying="survival DR")
    assert [roll["faces"] for roll in blind("resume dice:4,5,6,6").rolls] == [[4, 5], [6, 6]]
    assert (blind["ambush"].kind, blind.record.tally.rolled) == ("wreck", 2)
    blind.refuses("resume", saying="no action")


@pytest.mark.parametrize(("way", "told"), [("put z W8", "from A1 to W8, by hand"), ("move z A2", "from A1 to A2")])
def test_a_passenger_that_is_revealed_shows_how_it_was_carried(t, way, told):
    t("as allied; place ZIS-5 A1 id:z hidden; place squad A1 id:sq hidden; load sq z; start side:allied phase:MPh")
    log = t(f"{way}; unload sq; unmark sq hidden; as axis; log").text
    assert (told in log, "ZIS" in log) == (True, False)


def test_hidden_decoys_in_other_hexes_do_not_draw_fire(t):
    t("place ZIS-5 K5 id:truck; as allied; place ZIS-5 A1 id:a hidden; place ZIS-5 A2 id:b hidden; start")
    assert t("ift truck,a,b 4 dice:1,3,6,6,6").answer["results"]["truck"] == "eliminated"


def test_a_figure_for_a_type_that_only_hidden_counters_have_is_given_in_private(t):
    t("define Croc nation:british armor:closed; as allied; place Croc K5 id:h hidden; start; define Croc mp:8")
    assert channel(t) == "The Allied side has acted."
