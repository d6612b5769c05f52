import pytest

from bot.views.moves import with_moves_joined
from rules.core.text import plain as as_text


@pytest.fixture
def column(plain):
    for name, hex in zip("abc", ("K4", "K3", "K2"), strict=True):
        plain(f"place T-70 {hex} id:{name} vca:se; mark {name} radioless")
    return plain


def start(t):
    return t("start side:allied phase:MPh")


def each(t, field):
    return [t[name][field] for name in "abc"]


def test_d14_1_the_marker_comes_with_the_figure(plain):
    assert plain("place BT-42(r) K5 id:bt; place T-70 K6 id:t").ok
    assert (plain["bt"].markers, plain["t"].markers) == (["radioless"], [])


@pytest.mark.parametrize(("dice", "hex", "mp"), [("4,4", "K5", 2), ("4,5", "K4", 14)])
def test_d14_23_an_afv_alone_takes_one_ntc(column, dice, hex, mp):
    start(column)
    column(f"move a K5 dice:{dice}")
    assert (column["a"].hex, column["a"].mp_spent) == (hex, mp)
    reply = column.send("move a K6")
    assert (reply.ok, reply.rolls) == (hex == "K5", [])


def test_a_failed_afv_stops_and_only_unloads(plain):
    plain("place T-34/85 K4 id:a vca:se; mark a radioless; place 4-4-7 K4 id:sq nation:russian; load sq a rider")
    plain("mark a motion; start side:allied phase:MPh; move a K5 dice:6,5")
    assert (plain["a"].hex, plain["a"].markers) == ("K4", ["radioless"])
    plain.refuses("move a K5", "D14.23")
    plain("unload sq")
    assert plain["sq"].holder is None


@pytest.mark.parametrize(
    ("order", "rolls"),
    [("fire a sq dice:6,5", 1), ("smoke a dice:6,5", 1), ("spend a 1 tca:e", 0), ("abandon a", 0)],
)
def test_d14_23_an_afv_that_stays_put_takes_no_ntc(plain, order, rolls):
    plain("place T-34/85 K4 id:a vca:se; mark a radioless; place 4-6-7 L6 id:sq; start side:allied phase:MPh")
    reply = plain(order)
    assert (len(reply.rolls), "D14.23" in reply.rules) == (rolls, False)


@pytest.mark.parametrize(
    ("before", "order"),
    [
        ("fire a sq dice:6,5", "move a K5"),
        ("look", "spend a 1 vca:e"),
        ("place T-70 K5 id:w wreck", "push a w"),
    ],
)
def test_d14_23_any_way_of_moving_takes_the_ntc(plain, before, order):
    plain("place T-34/85 K4 id:a vca:se; mark a radioless; place 4-6-7 L6 id:sq; start side:allied phase:MPh")
    reply = plain(f"{before}; {order} dice:6,5")
    assert ("D14.23" in reply.rules, plain["a"].hex, plain["a"].vca) == (True, "K4", "K5/L4")
    plain.refuses("move a K5", "D14.23")


def test_d14_23_an_afv_that_began_its_mph_bogged_takes_no_ntc(column):
    column("mark a bogged")
    start(column)
    assert column("unbog a dice:1,1; move a K5").rolls == []


def test_d14_22_a_recalled_afv_needs_no_ntc(column):
    column("mark a recalled; unmark a stunned")
    start(column)
    assert column("move a K5").rolls == []


def test_d14_31_each_pays_for_the_dearest_move_of_an_impulse(column):
    column("place T-70 K5 id:w wreck")
    start(column)
    assert column("move a,b,c K5,K6").rolls == []
    assert (each(column, "hex"), each(column, "mp_spent")) == (["K6", "K5", "K4"], [5, 5, 5])


def test_d14_21_a_platoon_keeps_together_and_stops_together(column):
    start(column)
    column("move a,b,c K5")
    column.refuses("move a K6", "D14.21")
    column.refuses("move a,b K6", "D14.2")
    column("stop b")
    assert each(column, "mp_spent") == [3, 3, 3]
    column("move a,b,c K6; next")
    assert (each(column, "mp_spent"), each(column, "markers")) == ([6, 6, 6], [["radioless"]] * 3)


def test_d14_2_what_is_no_platoon(column):
    column("place T-70 K1 id:d vca:se; place ZIS-5 K5 id:truck vca:se; mark d motion")
    start(column)
    column.refuses("move a,c L4", "D14.21")
    column.refuses("move a,b,c,d L4", "D14.2")
    column.refuses("move truck,a K6", "D14.2")
    column.refuses("move c,d L2", saying="all stopped")
    column.refuses("move a,b L4 esb:1", saying="no use")
    column("move a L4 dice:1,1")
    column.refuses("move a,b L5", saying="has begun")


def test_d14_24_afv_with_radios_go_at_the_pace_of_the_slowest(plain):
    plain("place T-34/85 B5 id:a vca:e; place SU-152 A5 id:b vca:e")
    start(plain)
    slowest = plain.game.find("b").allotment
    assert slowest < plain.game.find("a").allotment
    path = [f"{letter}5" for letter in "CDEFGHIJKLMNOPQRSTUV"]
    plain.refuses(f"move a,b {','.join(path[:slowest])}", "D14.31", saying="b has")
    plain(f"move a,b {','.join(path[: slowest - 1])} dice:1,1; next")
    assert plain.has("a", "motion") and plain.has("b", "motion")


def test_one_dr_for_red_mp_and_one_for_bog_with_random_selection(plain):
    plain('place "T-34 M41" K4 id:a vca:se; place "T-34 M41" K3 id:b vca:se; terrain K5 woods; terrain K4 woods')
    start(plain)
    plain("move a,b K5 dice:6,6,2,5")
    assert (plain["a"].markers, plain["b"].markers) == ([], ["immobilized"])
    plain("undo; move a,b K5 dice:1,1,6,6,5,2")
    assert (plain["a"].markers, plain["b"].markers, plain["b"].hex) == (["bogged"], [], "K4")


def test_d14_22_a_gap_must_be_closed_and_the_last_afv_is_free(column):
    start(column)
    column("move a,b,c K5; eliminate b dice:6,6")
    column.refuses("move a K6", "D14.22")
    column("move c K4")
    assert column["a"].mp_spent == column["c"].mp_spent == 4
    column("mark c immobilized")
    assert column("move a K6,K7").rolls == []


def test_d14_212_a_platoon_comes_on_in_file(plain):
    plain("place T-70 off id:a; place T-70 off id:b; place T-70 off id:c")
    start(plain)
    plain("move a,b,c K1,K2")
    assert (each(plain, "hex"), each(plain, "mp_spent")) == (["K2", "K1", "off"], [2, 2, 2])
    plain("move a,b,c K3")
    assert each(plain, "hex") == ["K3", "K2", "K1"]


def test_d14_32_each_impulse_is_a_step_at_which_the_platoon_is_one_target(column):
    column('place "PaK 38" K9 id:gun vca:nw; start side:allied phase:MPh; as axis; as allied; move a,b,c K5,K6')
    assert (each(column, "mp_spent"), column.game.waiting_for) == ([1, 1, 1], "axis")
    column("as axis; pass; fire gun c drm:9 dice:1,6")
    assert each(column, "hex") == ["K5", "K4", "K3"]
    column.refuses("fire gun a dice:1,6", "C6.17")
    column("pass; fire gun a drm:9 dice:1,6")
    assert each(column, "hex") == ["K6", "K5", "K4"]


def test_cost_warns_of_the_ntc_until_it_is_passed(column):
    start(column)
    assert "D14.23" in column("cost a K5").rules
    assert "D14.23" not in column("move a K5 dice:1,2; cost a K6").rules


def test_the_defender_is_told_where_each_of_a_platoon_is(column):
    column("place PaK-40 K9 id:gun vca:K8/L8")
    start(column)
    assert "On the move are a in K4; b in K3." in column("as allied; move a,b K5").text


@pytest.mark.parametrize(("other", "told"), [("off", True), ("K9", False)])
def test_d14_212_one_that_comes_on_alone_is_told_of_its_platoon(plain, other, told):
    plain(f"place T-70 off id:a; place T-70 {other} id:b; mark a radioless; mark b radioless")
    start(plain)
    assert ("D14.212" in plain("move a K1").rules) == told


def test_a_platoons_move_is_told_with_all_its_members(column):
    start(column)
    column("move a,b,c K5,K6")
    assert "Behind it are b in K5 and c in K4." in as_text(with_moves_joined(column.reply.public)[0].text)
    assert "Behind it are b in K6 and c in K5." in column("voice plain; move a,b,c K7").text
