"""Games that release 2 left in the middle of something.

For each game, expected.json has what that release gave: every seat's log and state, what each `undo` changed in the
state, and the state after some further commands.
"""

import json
import shutil
from contextlib import closing
from copy import deepcopy
from itertools import groupby
from pathlib import Path

import pytest

from bot.service.desk import Desk
from storage.readers.export import read_export
from storage.readers.position import check_position
from storage.verify import verify
from tests.support.paths import FROZEN
from tests.support.tables import Table

IN_PLAY = FROZEN / "2.0-in-play"
EXPECTED = json.loads((IN_PLAY / "expected.json").read_text("utf-8"))
# In "dice-rout" a squad now surrenders, where release 2 left that to the players. It has a test of its own.
GOING_ON = [name for name, game in EXPECTED.items() if game["then"]["commands"] != "look" and name != "dice-rout"]
# These are hidden in the open, in or with a vehicle that an enemy sees, which now reveals them (A12.2).
SEEN_IN_THE_OPEN = {"hidden": ("ambush-hidden", "axis/men", "mg"), "dice-shock": ("x",), "figure-order": ("x",)}
# The Axis men take their id with them into view, so their hidden namesake makes way.
RENAMED = {"hidden": {"axis/men": "men", "allied/men": "men-hidden"}}
# These are out of every enemy's sight as a Player Turn ends or a battle begins, and now gain a "?" (A12.12).
GAINING = {"melee": ("x", "y"), "campaign": ("eagle", "falke", "pak", "pak-crew", "lmg")}
every_game = pytest.mark.parametrize("name", EXPECTED)


KEYS = ("kind", "type", "strength", "side", "nation", "hex", "markers", "vca", "tca", "mp_spent", "pp", "holder")


class OldTable(Table):
    """Its states have only the keys of release 2. Those that counters have gained since must be empty."""

    def send(self, command):
        reply = super().send(command)
        for counter in reply.state["counters"].values() if reply.state else ():
            gained = {key: counter.pop(key) for key in counter.keys() - KEYS}
            assert counter["kind"] == "concealed" or not any(gained.values())
        return reply


@pytest.fixture(scope="module")
def migrated(tmp_path_factory):
    path = Path(shutil.copy(IN_PLAY / "games.db", tmp_path_factory.mktemp("release2")))
    Desk(path).close()
    return path


@pytest.fixture
def old(migrated, db):
    shutil.copy(migrated, db)
    with closing(Desk(db)) as desk:
        desk.store.database.writer.execute("PRAGMA synchronous=OFF")
        yield lambda name: OldTable(desk, name)


def imported(old, path, table_dice=True):
    t = old(None)
    t(f'new {"dice:table" * table_dice}; import "{path}"')
    return t


@pytest.fixture(params=["stored", "imported"])
def opened(request, old):
    """Opens a game from the database, or from its export."""
    if request.param == "stored":
        return old
    return lambda name: imported(old, IN_PLAY / f"{name}.json", old(name).game.table_dice)


def refereed(t):
    """Against the computer, only practice lets a player take the other seats, or undo a roll."""
    t.send("practice")
    return t


def without_repeats(states):
    """Taking back a plotted order leaves the state as it is."""
    return [state for state, _ in groupby(states)]


def state_after_going_on(name):
    """The state that release 2 came to, with just the differences that concealment makes."""
    state, ids = deepcopy(EXPECTED[name]["then"]["state"]), RENAMED.get(name, {})
    counters = state["counters"]
    for id in SEEN_IN_THE_OPEN.get(name, ()):
        counters[id]["markers"].remove("hidden")
    for id in GAINING.get(name, ()):
        counters[id]["markers"] = sorted([*counters[id]["markers"], "concealed"])
    for counter in counters.values():
        counter["holder"] = ids.get(counter["holder"], counter["holder"])
    return state | {"counters": {ids.get(id, id): counter for id, counter in counters.items()}}


def states_undone(name):
    state = EXPECTED[name]["seats"]["all"]["state"]
    yield state
    for change in EXPECTED[name]["undone"]:
        counters = {id: counter for id, counter in (state["counters"] | change["counters"]).items() if counter}
        yield (state := state | change | {"counters": counters})


@every_game
def test_each_seat_sees_the_log_and_the_position_as_before(old, name):
    t = old(name)
    for seat, before in EXPECTED[name]["seats"].items():
        if name != "computer" or seat == "allied":
            assert {"log": t(f"as {seat}; log 999").text, "state": t.last.state} == before


@every_game
def test_its_export_verifies_and_imports_and_so_does_a_new_one(old, name):
    refereed(old(name))("export again.json")
    exports = IN_PLAY / f"{name}.json", Path("again.json")
    then, now = (verify(read_export(path.read_bytes())) for path in exports)
    assert now == then
    for path in exports:
        assert imported(old, path).last.state == EXPECTED[name]["seats"]["all"]["state"]


@every_game
def test_undo_passes_through_the_states_that_it_did(old, name):
    t = refereed(old(name))
    states = [t("as all").state]
    while t.send("undo").ok:
        check_position(t.game)
        states.append(t.last.state)
    assert t.last.text == "There is nothing to take back."
    assert without_repeats(states) == without_repeats(states_undone(name))


@pytest.mark.parametrize("name", GOING_ON)
def test_play_goes_on_as_it_would_have(old, name):
    then, t = EXPECTED[name]["then"], old(name)
    assert t(f"{then['commands']}; as all").state == state_after_going_on(name)
    t("export again.json")
    assert verify(read_export(Path("again.json").read_bytes()))


@pytest.mark.parametrize("name", [name for name in GOING_ON if name not in ("request", "ruling", "first")])
def test_play_goes_on_from_an_export_as_it_would_have(old, name):
    then, t = EXPECTED[name]["then"], imported(old, IN_PLAY / f"{name}.json", old(name).game.table_dice)
    assert t(f"{then['commands']}; as all").state == state_after_going_on(name)


def test_the_interrupted_games_hold_these_steps(old):
    waits = (old(name).game.interrupted for name in EXPECTED if name.startswith(("dice-", "figure-")))
    assert {step.name for wait in waits for step in wait.then} == {
        *("rout-if-it-must", "lose-those-caught", "try-to-rally", "end-desperation", "roll-for-shock", "explode"),
        *("fight-in-hex", "end-fights", "tick-clocks", "do-upkeep", "begin-phase", "judge-goals", "run-plot"),
        *("residual-attack", "after-step", "fire-watch", "wait-or-go-on", "fire"),
    }


def test_an_interrupted_rout_goes_on_with_the_unit_that_was_next(opened):
    t = opened("dice-rout")
    assert t("resume dice:1,2").text.startswith("h has no way out")
    assert (t.game.phase, t["a"].hex, t["b"].hex, "h" in t) == ("APh", "K8", "K8", False)


def test_an_interrupted_watch_goes_on_after_the_explosion(opened):
    t = opened("figure-watch")
    assert "opel burns and blows up in K6" in t("define Mule cs:2").text
    assert (t.game.interrupted, "opel" in t) == (None, False)


def test_a_plot_and_watches_follow_their_counters_through_renames(old):
    t = old("plot")
    plot = ["move pz K8,K7", "move b W8", "fire pz ivan weapon:cmg", "next"]
    assert t("as axis; plot").answer["commands"] == plot
    assert "watches" not in t("look").text
    looked = t("as allied; rename ivan pavel; rename boris ivan; look").text
    assert ("pavel and lmg watch" in looked, "ivan watches" in looked) == (True, True)
    assert t("as axis; plot").answer["commands"][2] == "fire pz pavel weapon:cmg"


def test_a_held_plot_is_still_held_and_says_why(old, opened):
    assert opened("held-plot")("as axis; plot").answer["commands"] == ["move b W8", "next"]
    t = old("plot-lacks-dice")
    assert "lacks dice" not in t("as allied; look").text
    assert "`move b K6` lacks dice" in t("as axis; look").text


def test_the_first_counter_placed_still_holds_watches_and_is_looked_through(old):
    t = old("first")
    assert t("as axis; shoot sq").text.startswith("zero and lmg fire at sq")
    t("as all; undo")
    assert "zero and lmg fire at sq" in t("as allied; move sq K7; as axis; pass").text


def test_a_reveal_opens_the_history_of_that_counter_and_not_of_its_namesake(old):
    t = old("hidden")
    assert "marked bogged" not in t("as axis; log 99").text
    # A shocked tank is not in Good Order, so its LOS leaves its namesake hidden (A12.14).
    assert "marked bogged" in t("as allied; mark ambush shocked; unmark ambush hidden; as axis; log 99").text
    assert "C2" not in t.last.text
    assert not {"K9", "K9.", "K9,"} & set(t("as allied; log 99").text.split())


def test_a_hidden_load_goes_with_its_vehicle(opened):
    t = opened("hidden")
    t("as axis; put ambush K8")
    assert [(t[id].hex, t[id].holder) for id in ("men", "mg")] == [("K8", "ambush"), ("K8", "men")]
    t("as allied")
    assert {counter.hex for counter in t.counters()} == {"K2", "C2", "A9"}


@pytest.mark.parametrize("name", ["plot", "hidden"])
def test_one_sides_export_verifies_and_sets_out_what_that_side_saw(old, name):
    path = IN_PLAY / f"{name}-allied.json"
    assert verify(read_export(path.read_bytes()))
    t = imported(old, path)
    assert t.last.state == EXPECTED[name]["seats"]["allied"]["state"]
    assert not t.game.plot.orders


@pytest.mark.parametrize("serial", ["x", 1])
def test_an_old_export_with_a_bad_or_shared_serial_is_refused(t, serial):
    data = json.loads((IN_PLAY / "plot.json").read_text("utf-8"))
    for counter in data["position"]["counters"].values():
        counter["serial"] = serial
    Path("bad.json").write_text(json.dumps(data))
    t.refuses("import bad.json", saying="altered or damaged")


def test_resting_veterans_come_back_with_their_names_loads_and_markers(opened):
    t = opened("campaign")
    assert "eagle" not in t("look").state["counters"]
    t(EXPECTED["campaign"]["then"]["commands"])
    assert (t["lmg"].holder, t["pak"].holder, t["eagle"].hex) == ("eagle", "pak-crew", "E5")
    assert t.has("su", "low-ammo")
    assert t.has("lisa", "hidden")


def test_an_imported_board_keeps_its_ground(opened):
    t = opened("board")
    assert (t("los 4K2 4K8").answer["clear"], t("los 4Q2 4Q8").answer["clear"]) == (False, True)


def test_acquisition_first_fire_and_residual_fp_still_count(opened):
    t = opened("volleys")
    assert "acquired C2 -1" in t("examine pak").text
    t.refuses("fire sq a dice:6,5", "A8.3", saying="has had its shots")
    assert "2 Residual FP in K6 falls on b" in t("pass; move b K6 dice:6,5").text


def test_an_order_that_an_undo_left_with_the_enemy_is_dropped(opened):
    t = opened("crossed")
    assert t("as axis; plot").text == "You have no plot."
    assert "t34 A2" not in t("look").text


def test_the_author_of_such_an_order_is_told(old):
    assert "plotted orders void" not in old("crossed")("as axis; look").text
    assert "plotted orders void" in old("crossed")("as allied; look").text


def test_undo_names_the_phase_that_an_old_next_reached(old):
    t = old("melee")
    assert t("undo; undo; undo").text.startswith("Taken back: “Turn 1, Allied RPh: Rally.”")


def test_a_heavy_weapon_that_has_moved_still_cannot_fire_in_the_afph(opened):
    t = opened("carried")
    t.refuses("fire a,mmg sq dice:6,4", "A4.41")
    t("fire b,mmg2 sq dice:6,4; next to:RPh dice:3,4; next to:RPh dice:3,4; next to:AFPh; fire a,mmg sq dice:6,4")


def test_a_failed_recovery_is_not_tried_again_in_that_phase(opened):
    t = opened("recovered")
    t.refuses("give mmg a dice:1", "A4.44", saying="has tried")
    assert t("next to:RPh dice:3,4; give mmg a dice:1").state["counters"]["mmg"]["holder"] == "a"


def test_a_repair_is_still_the_units_one_action_of_the_rph(opened):
    t = opened("repaired")
    t.refuses("give lmg a dice:1", "A3.1", saying="tried a repair")
    t("next to:MPh; give lmg a dice:1")


def test_a_vehicle_that_has_just_bogged_has_ended_its_mph(opened):
    opened("bogged").refuses("spend pz 4 tca:se", "D8.21")


def test_a_game_against_the_computer_is_played_out(old):
    t = old("computer")
    for _ in range(200):
        if t("auto").state["winner"]:
            break
    assert t.last.state["winner"]


def test_the_files_that_release_2_documented_open_and_play(old):
    scenario, board, campaign = (
        imported(old, IN_PLAY / f"documented-{kind}.toml", table_dice=False)
        for kind in ("scenario", "board", "campaign")
    )
    assert "A mortar coughs" in scenario("next to:RPh; next to:PFPh").text
    assert not board("los C1 C5").answer["clear"]
    campaign("start")
    for _ in range(200):
        if campaign("auto").state["winner"]:
            break
    assert len(campaign.game.campaign.results) == 2
