import pytest

from rules.board.geometry import distance
from rules.movement.infantry.grain import Grain

ALL = "a,b,c,d,e,f,ldr"
HEXES = dict(zip("abcdef", ["K10", "K10", "J9", "J9", "L9", "L9"], strict=True))
LINE = "; ".join(f"place 4-4-7 {hex} id:{id} nation:russian" for id, hex in HEXES.items())
WAVE = f"{LINE}; place 8-0 L9 id:ldr nation:russian; place 4-6-7 K2 id:sq nation:german"
START = "start side:allied phase:MPh"


def hexes(t):
    return " ".join(t[id].hex for id in ALL.split(",") if id in t)


def test_a25_232_all_go_at_the_pace_of_the_slowest(plain):
    plain(f"{WAVE}; terrain J8 brush; terrain K7 brush; {START}; move {ALL} K2 wave")
    assert hexes(plain) == "K4 K4 J3 J3 L3 L3 L3"
    plain.refuses("move a K3", "A25.232")


def test_a25_233_they_fill_the_enemys_hex_and_stay_there_while_the_rest_go_by(plain):
    plain(f"{WAVE}; remove sq; place 8-0 K6 nation:german; place 7-0 K6 nation:german; {START}; move {ALL} K6 wave")
    assert hexes(plain) == "K6 K6 K6 K6 L2 L2 L2"
    plain("next to:APh")
    plain.refuses("move c K5", "A25.234")


@pytest.mark.parametrize(
    ("change", "units", "why"),
    [
        ("look", "a,b,c,d,e,f", "a leader"),
        ("look", "a,b,c,d,e,ldr", "5 MMC in 3"),
        ("put c H9; put d H9", ALL, "cut off"),
        ("place 2-4-7 L8 nation:german", ALL, "ADJACENT"),
        ("place HMG K10 holder:a", ALL, "IPC"),
        ("mark a pinned", ALL, "pinned"),
        ("terrain K3 woods; terrain J2 woods; terrain L2 woods", ALL, "sees"),
        ("put sq A1", ALL, "see none"),
    ],
)
def test_a25_23_what_is_no_wave(plain, change, units, why):
    plain(f"{WAVE}; {change}; {START}")
    plain.refuses(f"move {units} K2 wave", saying=why)


def test_a25_23_each_impulse_is_a_step_with_more_morale_and_no_pins(plain):
    plain(f"{WAVE}; put sq K4; place MMG K4 id:mmg holder:sq; {START}; as allied; move {ALL} K4 wave; as axis")
    assert hexes(plain) == "K9 K9 J8 J8 L8 L8 L8"
    plain("fire mmg c dice:1,6,4,4,5,3")  # A 1MC, on which a 9 breaks them.
    assert (plain.has("c", "broken"), plain.has("d", "broken")) == (True, True)
    plain.refuses("fire mmg a", "A8.3")
    plain("pass; fire mmg a dice:2,6,4,4,5,3")  # A NMC, which an 8 passes with no pin.
    assert (plain["a"].markers, hexes(plain)) == (["wave"], "K8 K8 J8 J8 L7 L7 L7")


@pytest.mark.parametrize("seat", ["as allied", "as allied; plot careful"])
def test_losses_never_hold_a_waves_plot(plain, seat):
    plain(f"{WAVE}; put sq K4; place HMG K4 id:hmg holder:sq; {START}; {seat}; move {ALL} K4 wave; as axis")
    plain("fire sq,hmg a dice:1,2,6,1; pass")
    assert "a" not in plain and plain["c"].hex == "J7"


@pytest.mark.parametrize("unit", [(0, 8), (4, 0), (-3, 5), (2, -6)])
def test_a25_231_straight_ahead_keeps_a_unit_as_far_from_the_grain(unit):
    grain = Grain.nearest((0, 0), unit)
    assert grain.range_to(unit) <= 1
    for point in [(x, y) for x in range(-3, 4) for y in range(-5, 6) if (x + y) % 2 == 0]:
        ahead = grain.straight_ahead(point)
        assert ahead in grain.forward(point) and grain.range_to(ahead) == grain.range_to(point)
    assert distance(grain.straight_ahead(grain.approach[1]), (0, 0)) == 1


def test_a_wave_that_comes_in_draws_the_compulsory_shot(plain):
    plain(f"{WAVE}; put sq K6; terrain K6 stone-building; {START}")
    assert "A8.312" in plain(f"move {ALL} K6 wave dice:6,5,5,4,1,2,1,2,1,2").rules


def test_a25_2321_a_unit_that_has_strayed_does_not_stray_again(plain):
    walls = "; ".join(f"terrain {hex} water" for hex in ("J8", "K9", "I8", "J7"))
    plain(f"{WAVE}; {walls}; mark sq broken; {START}; move {ALL} K2 wave")
    assert plain["c"].hex == "I9"


def test_a25_233_the_overrun_of_a_lone_smc_is_left_to_the_players(plain):
    plain(f"{WAVE}; place 8-0 K6 nation:german; {START}")
    assert "A4.15" in plain(f"move {ALL} K6 wave").rules


def test_a25_2322_a_unit_does_not_enter_a_hex_beside_one_that_it_has_left(plain):
    plain(f"{WAVE}; put sq K4; terrain J8 water; terrain I9 water; {START}; as allied; move {ALL} K4 wave")
    plain("as all; put a J9; as axis; pass")  # Its one way on is K9, which is beside K10.
    assert (plain["a"].hex, plain["b"].hex) == ("J9", "K8")


def test_the_panel_and_plain_words_gather_the_widest_wave(plain):
    plain(f"{WAVE}; place 4-4-7 M10 id:odd nation:russian; mark sq broken; {START}")
    plain("panel ldr show:wave")
    assert "move ldr,a,b,c,d,e,f K2 wave" in str(plain.terminal.choices(plain.reply))
    assert "Do you mean" in plain.send("human wave at sq").text
    plain("yes")
    assert (plain["a"].hex, plain["odd"].hex) == ("K2", "M10")


def test_a25_232_a_wounded_leader_falls_out_without_slowing_the_rest(plain):
    plain(f"{WAVE}; mark ldr wounded; terrain K7 brush; {START}; move {ALL} K2 wave")
    assert (plain["ldr"].hex, plain.has("ldr", "pinned", "cx"), plain["a"].hex) == ("L6", True, "K3")


def test_a_wave_cannot_be_called_back(plain):
    plain(f"{WAVE}; put sq K4; {START}; as allied; move {ALL} K4 wave")
    plain("plot clear; as axis; pass")
    assert plain["a"].hex == "K8"


def test_a_reveal_holds_what_follows_a_wave_but_not_the_wave(plain):
    plain(f"{WAVE}; put sq K4; place 4-4-7 A10 id:last nation:russian; place 2-4-7 G8 id:hs nation:german hidden")
    plain(f"{START}; as allied; plot careful; move {ALL} K4 wave; move last A9; as axis; fire hs c dice:6,5; pass")
    assert (plain["a"].hex, plain["last"].hex) == ("K8", "A10")
    assert [order.command for order in plain.game.plot.held] == ["move last A9"]


@pytest.mark.parametrize("order", ["next", "move last A9"])
def test_a25_232_the_rest_of_a_held_wave_comes_before_any_other_order(plain, order):
    plain(f"{WAVE}; put sq K6; terrain K6 stone-building; place 4-4-7 A10 id:last nation:russian; {START}")
    plain(f"as allied; move {ALL} K6 wave; as axis; pass; pass; pass; as allied")  # Going in takes table dice.
    assert (plain["a"].hex, bool(plain.game.plot.held)) == ("K7", True)
    plain(f"{order} dice:6,5")
    assert (plain["a"].hex, plain["last"].hex, plain.game.phase, plain.game.plot.held) == ("K6", "A10", "MPh", ())
    assert order in [each.command for each in plain.game.plot.orders]


def test_a25_234_a_unit_that_takes_a_prisoner_leaves_the_wave(plain):
    plain(f"{WAVE}; put sq K6; mark sq broken; mark sq disrupted; {START}; move {ALL} K6 wave")
    assert (plain["sq-prisoner"].holder, plain["a"].hex, plain["b"].hex) == ("a", "K6", "K2")


@pytest.mark.parametrize(
    ("counter", "stops_in"), [("4-6-7 K6 nation:german concealed", "K6"), ("dummy K6 side:axis", "K3")]
)
def test_a12_15_a_wave_is_not_turned_back_by_what_it_finds(plain, counter, stops_in):
    plain(f"{WAVE}; mark sq broken; terrain K6 brush; place {counter} id:lurk; {START}")
    plain(f"move {ALL} K2 wave" + " dice:6,5,1,2,1,2" * (stops_in == "K6"))
    assert plain["a"].hex == stops_in and not plain.game.hidden
