"""The computer as one of the players."""

import pytest

from tests.support.self_play import against_itself, against_random_hints, seeded_dice
from tests.support.tables import Table

BATTLES = ["crossroads", "salvage", "barrage"]


@pytest.fixture(autouse=True)
def seeded():
    with seeded_dice(7):
        yield


@pytest.mark.parametrize("battle", [*BATTLES, "campaign"])
def test_it_finishes_a_battle_against_itself_with_no_refusal(desk, battle):
    winner, refused, t = against_itself(desk, battle, 0)
    assert (winner in ("axis", "allied"), refused) == (True, 0)
    assert desk.store.load(t.record.id) == t.record
    for command in ("auto", "wait"):
        t.refuses(command, saying="decided")
    assert t("hint").answer["commands"][-2:] == ["end", "look"]


@pytest.mark.parametrize("side", ["axis", "allied"])
@pytest.mark.parametrize("battle", BATTLES)
def test_it_beats_a_player_who_picks_hints_at_random(desk, battle, side):
    assert against_random_hints(desk, battle, side, 0)[:2] == (side, 0)


def test_the_player_holds_only_his_own_side_and_the_next_game_is_his_again(bare):
    bare("new crossroads")
    assert (bare.last.state["waiting"], "Axis mission" in bare.last.text) == ("allied", False)
    bare("as all")
    bare.refuses("move ?F7 F6", saying="Axis side to do")
    bare("end; new; place Tiger K5 id:t; place M4 K9 id:m; start phase:MPh; move t K6; next to:RPh")
    assert bare.last.state["side"] == "allied"


def test_it_plots_its_mph_so_that_one_pass_sees_it_through(bare):
    bare("new ground:plain play:allied; place ZIS-5 K1 id:t vca:se; terrain A1 orchard; place M4 A1 hidden")
    bare("place 4-6-7 A10 id:a; place 4-6-7 W10 id:b; start phase:MPh")
    assert (bare.last.state["waiting"], bare["b"].hex, bare("plot").answer["commands"]) == ("allied", "W10", [])
    assert (bare("pass all").state["phase"], bare["b"].hex != "W10") == ("DFPh", True)


def test_it_first_fires_at_the_players_move_and_tells_it_shortly(bare):
    bare("new ground:plain play:axis; place 4-4-7 K2 id:r nation:russian; place 4-6-7 K7 id:sq; start phase:MPh")
    reply = bare("voice full; move sq K6,K5,K4,K3")
    first, shot = reply.text.split("\n")[:2]
    assert (first.startswith("sq moves from K7 to K"), shot.startswith("r fires at sq: IFT DR")) == (True, True)
    assert ("passes" not in reply.text, reply.state["waiting"], bare.reply.discreet) == (True, "axis", False)
    assert "Firepower" in bare("log 30").text


def test_every_roll_of_its_turn_is_in_the_story_which_fits_a_message(desk):
    t = Table(desk)
    t("new barrage play:both")
    while not t.last.state["winner"]:
        reply = t("auto")
        assert all("+".join(map(str, roll["faces"])) in reply.text for roll in reply.rolls)
        assert len(reply.text) < 4000


def test_undo_takes_back_the_players_action_with_its_answer(bare):
    bare("new crossroads practice; next to:MPh")
    before = bare.game
    bare("next to:RPh; undo")
    assert bare.game.with_orders("axis", news=()) == before
    bare("undo")
    bare.refuses("undo", saying="nothing to take back")


def test_in_discord_it_is_never_mentioned_and_a_friend_can_take_its_seat(bare):
    player, friend = bare.user("1"), bare.user("2")
    player("new salvage play:axis; next to:RPh")
    assert (player.reply.pings, player.record.reminder_due) == ([], None)
    assert "Allied: the computer" in player("look").text
    friend.send("join allied")
    assert friend.reply.pings == ["1"]
    player("agree")
    assert player.record.seats == {"axis": "1", "allied": "2"}


def test_one_who_has_left_it_can_sit_down_again(bare):
    player = bare.user("1")
    player("new crossroads play:axis; leave")
    player.refuses("join allied")
    player("join axis; end")


def test_wait_goes_on_to_a_campaigns_next_battle(bare):
    bare("new campaign play:axis")
    while "Battles won" not in bare("auto").text:
        pass
    assert "Battle 2 of 3" in bare("wait").text


def test_again_does_not_reach_past_a_short_order_that_was_refused(bare):
    bare("new crossroads; wait; look boris")
    for command in ("shoot F7", "again"):
        bare.refuses(command, saying="line of sight")


def test_auto_against_a_person_plots_and_stops(bare):
    axis, allied = bare.user("1"), bare.user("2")
    axis("new ground:plain; place 4-6-7 A10 id:a; place 4-6-7 W10 id:b; place ZIS-5 K1; seat 2 allied")
    allied("place M4 A1 hidden; start")
    allied.refuses("auto", saying="waiting for the Axis side")
    assert (axis("auto level:easy").state["waiting"], axis.reply.pings) == ("allied", ["2"])
    assert axis("plot").answer["commands"][-1] == "next"


@pytest.mark.parametrize("battle", BATTLES)
def test_whenever_auto_hands_the_game_over_the_channel_is_told_and_the_other_player_mentioned(bare, battle):
    seats = {"axis": "1", "allied": "2"}
    players = {side: bare.user(user) for side, user in seats.items()}
    t = players["axis"]
    t(f"new {battle} play:both; seat 2 allied; start")
    while not t.last.state["winner"]:
        side = t.last.state["waiting"]
        t = players[side]
        state = t("auto").state
        assert t.reply.public
        assert state["winner"] or t.reply.pings == [seats[state["waiting"]]] * (state["waiting"] != side)


def test_auto_that_only_starts_a_vehicle_still_has_something_to_tell(bare):
    axis = bare.user("1")
    axis("new ground:plain date:7/1944; place PzKpfwIVH K9 id:pz vca:K10/L9; place T-34/85 K1 vca:K2/L1")
    axis("seat 2 allied; start phase:MPh")
    axis("auto")
    assert (axis.last.state["waiting"], axis.reply.pings) == ("allied", ["2"])
    assert "gets under way in K9" in axis.reply.public[0].text


def test_an_export_is_taken_up_against_it(bare, desk):
    bare("new crossroads; auto; export mine.json")
    again = Table(desk)
    again("new; import mine.json play:allied")
    for _ in range(100):
        if again("auto").state["winner"]:
            break
    assert again.last.state["winner"]


@pytest.mark.parametrize(
    ("command", "saying"),
    [
        ("new play:axis", "only in a battle"),
        ("new crossroads play:axis dice:table", "table dice"),
        ("new crossroads play:axis referee", "referee plays no side"),
        ("new battery play:allied", "puzzle"),
    ],
)
def test_where_it_cannot_play(bare, command, saying):
    bare.refuses(command, saying=saying)


@pytest.mark.parametrize(
    ("new", "saying"), [("new", "only in a battle"), ("new ground:plain dice:table", "table dice")]
)
def test_nor_will_auto(bare, new, saying):
    bare(new)
    bare.refuses("auto", saying=saying)


def test_a_move_that_it_could_shoot_at_is_told_once(bare):
    bare("new ground:plain play:allied; place T-70 K1 vca:se side:axis; place M4 K10 id:t vca:ne")
    bare("start side:allied phase:MPh; move t K9,K8")
    assert bare.reply.public
    assert bare.reply.asides == []


def test_it_stops_plotting_at_the_limit_and_auto_says_what_it_plotted(bare, monkeypatch):
    monkeypatch.setattr("bot.service.computer.MOST_PLOTTED", 2)
    bare("new ground:plain; place T-34/85 K1 vca:se; place 4-4-7 K2 nation:russian")
    bare("; ".join(f"place PzIVH {hex} id:{hex}x vca:ne" for hex in ("K9", "EE9", "FF9", "GG9")))
    reply = bare("start phase:MPh; as axis; move k9x K8; auto")
    assert (len(bare.game.plot.orders), reply.answer.get("refused")) == (2, None)
    assert reply.text.startswith("I have plotted for you: `move k9x K8` and `move")
