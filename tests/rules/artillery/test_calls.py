"""Batteries, and calling them (C1.1 to C1.4)."""

from collections import Counter
from itertools import product

import pytest

from rules.artillery.radio import Draws
from rules.core.dice import DiceOwed, TypedDice
from rules.core.sides import ALL_SEATS
from rules.engine.play import Play

BLACK = "chit:black"


@pytest.fixture
def radio(plain):
    plain("place 8-0 K1 id:obs nation:german; place 4-4-7 K7 id:ivan nation:russian; battery 105 holder:obs ammo:both")
    return plain


def result(t, command):
    return t(command).answer["result"]


def to_the_dfph(t):
    t("next to:RPh dice:3,4; next to:DFPh")


@pytest.mark.parametrize(
    ("options", "date", "pile"),
    [
        ("nation:german", "7/1944", (8, 3)),
        ("nation:russian", "7/1944", (5, 2)),
        ("nation:british", "7/1944", (8, 2)),
        ("nation:italian", "7/1942", (7, 3)),
        ("nation:french", "5/1940", (6, 2)),
        ("nation:polish", "9/1939", (6, 3)),
        ("nation:romanian", "7/1942", (6, 3)),
        ("nation:chinese", "7/1942", (5, 2)),
        ("nation:american", "7/1944", (10, 3)),
        ("nation:american supply:normal", "7/1944", (9, 3)),
        ("nation:finnish", "12/1940", (6, 3)),
        ("nation:finnish", "12/1942", (7, 3)),
        ("nation:finnish", "9/1944", (8, 3)),
        ("nation:finnish", "10/1944", (7, 3)),
        ("nation:german supply:scarce", "7/1944", (8, 4)),
        ("nation:german supply:plentiful registered:K5,K6", "7/1944", (10, 3)),
        ("nation:partisan chits:6/2 registered:K5", "7/1944", (6, 2)),
    ],
)
def test_c1_211_the_draw_pile(plain, options, date, pile):
    plain(f"date {date}; battery 105 observer:K1 {options}")
    assert (plain["arty"].black, plain["arty"].red) == pile


@pytest.mark.parametrize(
    "options",
    [
        "nation:german",
        "observer:K1",
        "holder:ivan",
        "holder:obs observer:K1",
        "holder:obs level:2",
        "holder:obs mortar",
        "holder:obs chits:0/3",
        "nation:german observer:K1 phone",
        "nation:partisan observer:K1",
    ],
)
def test_a_battery_that_makes_no_sense_is_refused(radio, options):
    radio.refuses(f"battery 105 {options}")


def test_c1_1_a_battery_has_one_radio_which_any_leader_may_take(radio):
    radio("place 9-1 K1 id:boss nation:german; give arty-radio boss; place Radio K1 holder:obs; start phase:PFPh")
    radio(f"call arty {BLACK} dice:4,4")
    assert (radio.has("boss", "prep-fire"), radio.has("obs", "prep-fire")) == (True, False)
    radio("remove arty-radio")
    to_the_dfph(radio)
    radio.refuses(f"call arty {BLACK} dice:4,4", "C1.1")


def test_a_battery_takes_the_radio_that_its_leader_has(plain):
    plain("place 8-0 K1 id:obs nation:german; place Radio K1 id:set holder:obs; battery 80 holder:obs")
    assert len(plain.counters(kind="weapon")) == 1 and plain["arty-radio"].holder == "obs"


@pytest.mark.parametrize(
    ("battery", "contact", "dice", "reached"),
    [
        ("105", False, "4,4", True),
        ("105", False, "4,5", False),
        ("105", True, "4,5", True),
        ("105", True, "5,5", False),
        ("80 mortar", False, "4,5", False),
        ("80 mortar", True, "5,5", True),
        ("80 mortar", True, "5,6", False),
        ("105 phone", False, "5,6", True),
        ("105 phone", True, "6,6", False),
    ],
)
def test_c1_2_contact_and_its_maintenance(plain, battery, contact, dice, reached):
    plain(f"place 8-0 K1 id:obs nation:german; battery {battery} holder:obs")
    plain("place SR K6 battery:arty; start phase:PFPh" if contact else "start phase:PFPh")
    assert (result(plain, f"call arty {BLACK} dice:{dice}") != "no-contact") == reached == plain.has("arty", "contact")


def test_c1_22_a_12_breaks_the_radio_but_keeps_the_spotting_round(radio):
    radio("place SR K6 battery:arty; start phase:PFPh; call arty dice:6,6")
    assert (radio["arty-radio"].markers, radio["arty"].markers, radio["arty-sr"].hex) == (
        ["malfunctioned"],
        ["access"],
        "K6",
    )


def test_c1_23_a_field_phone_stays_where_it_is(plain):
    assert "C1.23" in plain("place 8-0 K1 id:obs nation:german; battery 105 holder:obs phone").rules
    plain("start phase:MPh; move obs K2")
    assert (plain["arty-radio"].hex, plain["arty-radio"].holder) == ("K1", None)


@pytest.mark.parametrize(("black", "red"), [(8, 3), (5, 2), (1, 1), (10, 3)])
def test_every_chit_of_a_pile_is_equally_likely(plain, black, red):
    plain(f"battery 105 nation:german observer:K1 chits:{black}/{red}")
    drawn = Counter()
    for faces in product(range(1, 7), repeat=2):
        play = Play(plain.game, TypedDice(faces), ALL_SEATS, ())
        try:
            drawn[Draws(play, plain.game.find("arty"), ()).for_access()] += 1
        except DiceOwed:
            drawn["again"] += 1
    assert (drawn[True] * red, drawn["again"]) == (drawn[False] * black, 36 % (black + red))


def test_c1_21_the_second_red_chit_takes_the_battery_away(radio):
    radio("start phase:PFPh")
    assert result(radio, "call arty K7 chit:red dice:3,3") == "no-access"
    assert radio["arty"].markers == ["contact"]
    to_the_dfph(radio)
    radio("call arty K7 chit:red dice:3,3; next to:RPh dice:3,4; next")
    assert (radio["arty"].red, radio.has("arty", "spent")) == (1, True)
    radio.refuses(f"call arty K7 {BLACK} dice:3,3,1", "C1.21")


def test_a_draw_that_is_lacking_or_impossible_says_what_to_do(plain):
    plain("battery 105 nation:german observer:K1 chits:2/0; start phase:PFPh")
    plain.refuses("call arty K5", saying="chit:black")
    plain.refuses("call arty K5 chit:red", "C1.211")


@pytest.mark.parametrize(
    ("enemy", "extra"),
    [
        ("place 4-4-7 K9 nation:russian", False),
        ("terrain K9 woods; place 4-4-7 K9 nation:russian concealed", True),
        ("terrain K9 woods; place dummy K9 side:allied", True),
        ("terrain K9 woods; place 4-4-7 K9 nation:russian hidden", False),
        ("place dummy K9 side:allied", False),
        ("terrain K8 woods; place 4-4-7 K9 nation:russian", True),
        ("terrain K8 woods; place 4-4-7 K10 nation:russian", False),
    ],
)
def test_c1_21_an_extra_chit_for_an_enemy_that_is_not_known(plain, enemy, extra):
    plain(f"battery 105 nation:german observer:K1 level:0; {enemy}; start phase:PFPh")
    assert result(plain, "call arty K8 chit:black,red dice:1") == ("no-access" if extra else "spotted")
    assert (plain["arty"].black, plain["arty"].red, plain.has("arty", "access")) == (7, 3, not extra)


@pytest.mark.parametrize(
    ("set_up", "accuracy"),
    [
        ("place 8-0 K1 id:o nation:german; battery 80 holder:o", 2),
        ("place 8-0 K1 id:o nation:british; battery 80 holder:o", 2),
        ("place 8-0 K1 id:o nation:russian; battery 80 holder:o", 1),
        ("place 8-0 K1 id:o nation:german; battery 80 holder:o; terrain K3 brush", 1),
        ("place 8-0 K1 id:o nation:german; battery 80 holder:o; terrain K3 woods", 0),
        ("battery 80 nation:german observer:K1", 1),
        ("battery 80 nation:german observer:K1 registered:K6; terrain K3 brush", 4),
    ],
)
def test_c1_3_accuracy(plain, set_up, accuracy):
    assert plain(f"{set_up}; aim arty K6").answer["accuracy"] == accuracy


@pytest.mark.parametrize(("way", "hex"), list(enumerate(["K4", "M5", "M7", "K8", "I7", "I5"], 1)))
def test_c1_31_error_goes_up_on_a_1_and_so_on_clockwise(radio, way, hex):
    radio(f"start phase:PFPh; call arty K6 {BLACK} dice:3,3,3,{way},2")
    assert radio["arty-sr"].hex == hex


def test_c1_321_a_round_off_the_map_must_be_corrected_and_is_never_accurate(radio):
    radio(f"start phase:PFPh; call arty K7 {BLACK} dice:3,3,3,4,6")
    assert radio["arty-sr"].hex == "off"
    to_the_dfph(radio)
    radio.refuses("call arty dice:3,3", "C1.335")
    radio.refuses("call arty K9 ffe:he dice:3,3,1,6", "C1.335")
    assert len(radio("call arty K9 dice:3,3,1,6").rolls) == 2
    assert radio["arty-sr"].hex == "K3"


def test_c1_322_a_battery_is_called_once_and_before_any_other_attack(radio):
    radio("place 4-6-7 K4 id:sq; battery 80 id:b nation:german observer:A1; start phase:PFPh")
    radio(f"call arty {BLACK} dice:3,3")
    radio.refuses(f"call arty K7 {BLACK} dice:3,3,1", "C1.322")
    radio("fire sq ivan dice:5,6")
    radio.refuses(f"call b {BLACK}", "C1.2")


@pytest.mark.parametrize(("mission", "allowed"), [("smoke", True), ("he", False)])
def test_c8_5_a_gun_may_fire_smoke_after_a_call_but_not_after_he(radio, mission, allowed):
    radio('place "PzKpfw IVH" A2 id:pz vca:se; place SR M5 battery:arty; start phase:PFPh')
    radio(f"call arty ffe:{mission} dice:3,3")
    assert radio("why fire pz B5 ammo:smoke").answer["allowed"] == allowed


def test_c1_333_a_burst_behind_woods_is_converted_only_beside_a_known_enemy(radio):
    radio("terrain K5 woods; place SR K6 battery:arty; start phase:PFPh")
    radio.refuses("call arty ffe:he dice:3,3", "C1.333")
    assert result(radio, "call arty dice:3,3") == "spotted"
    radio("undo; put ivan K5")
    assert result(radio, "call arty ffe:he dice:3,3,6,6,1,2") == "fired"


def test_c1_332_a_corrected_round_that_strays_out_of_sight_is_not_converted(radio):
    radio("terrain K5 woods; put ivan A9; place SR M4 battery:arty; start phase:PFPh")
    assert result(radio, "call arty K5 ffe:he dice:3,3,3,4,6") == "spotted"
    assert radio["arty-sr"].hex == "K6"


@pytest.mark.parametrize(("start", "rolls"), [("Q7", 3), ("R7", 3), ("W7", 3), ("X7", 2)])
def test_c1_3_a_long_correction_that_converts_is_less_accurate(radio, start, rolls):
    radio(f"put ivan A9; place SR {start} battery:arty; start phase:PFPh")
    dice = "3,3,3,1,1" if rolls == 3 else "3,3,1,1"
    assert len(radio(f"call arty K7 ffe:he dice:{dice}").rolls) == rolls
    radio("undo; call arty K7 ffe:he dice:3,3,2,1,1")
    assert (radio["arty-ffe"].hex == "K7") == (start == "Q7")


def test_c1_4_ex_a_correction_of_four_hexes_errs_by_two_at_most(radio):
    radio("place T-70 K3 id:w wreck; eliminate w burn; place SR O6 battery:arty; start phase:PFPh")
    assert len(radio("call arty K6 dice:3,4,4,6").rolls) == 2
    assert radio["arty-sr"].hex == "K8"


@pytest.mark.parametrize(("counter", "near", "far"), [("SR", "CC7", "DD7"), ("FFE2", "N7", "O7")])
def test_c1_4_how_far_a_correction_goes(radio, counter, near, far):
    radio(f"place {counter} K7 battery:arty; start phase:PFPh")
    assert [radio(f"why call arty {hex}").answer["allowed"] for hex in (near, far, "K7")] == [True, False, False]


def test_c1_334_unseen_fire_may_not_fall_again_but_may_be_cancelled(radio):
    radio("terrain K3 woods; place FFE2 K5 battery:arty; start phase:PFPh")
    radio.refuses("call arty dice:3,3", "C1.334")
    radio.refuses("call arty K2 cancel dice:3,3", "C1.35")
    assert result(radio, "call arty cancel dice:3,3") == "cancelled"
    assert ("arty-ffe" in radio, radio["arty"].markers) == (False, ["contact"])


def test_c1_336_a_cancelled_round_is_asked_for_afresh_with_no_new_chit(radio):
    radio("place SR A9 battery:arty; start phase:PFPh; call arty K7 cancel dice:3,3,3,1,5")
    assert (radio["arty-sr"].hex, radio["arty"].black) == ("K2", 8)


@pytest.mark.parametrize(
    ("order", "counter", "hex"),
    [
        ("chit:black dice:3,3", "arty-sr", "K5"),
        ("M5 chit:black dice:3,3,1", "arty-sr", "M5"),
        ("ffe:harass chit:black dice:3,3,6,6", "arty-ffe", "K5"),
        ("cancel chit:black dice:3,3", None, None),
        ("ffe:he chit:red dice:3,3", None, None),
    ],
)
def test_c1_34_a_ffe_c_takes_a_new_chit_whatever_is_asked(radio, order, counter, hex):
    radio(f"place FFEC K5 battery:arty; start phase:PFPh; call arty {order}")
    assert {id: radio[id].hex for id in ("arty-sr", "arty-ffe") if id in radio} == ({counter: hex} if hex else {})
    assert radio["arty"].black + radio["arty"].red == 10


def test_c1_7_a_mission_keeps_its_type(radio):
    radio("place FFE2 K5 battery:arty ffe:harass; start phase:PFPh")
    radio.refuses("call arty ffe:he dice:3,3,6,6", "C1.7")
    assert result(radio, "call arty ffe:harass dice:3,3,6,6") == "fired"


def test_c1_731_pre_registered_fire_is_secret_and_only_for_its_first_observer(plain):
    plain("place 8-0 K1 id:obs nation:german; place 9-1 K1 id:boss nation:german")
    plain("battery 70 holder:obs registered:M6; start phase:PFPh")
    assert ["M6" in plain(f"as {side}; examine arty").text for side in ("allied", "axis")] == [False, True]
    assert "M6" not in plain("as allied; log 99").text
    plain("as all")
    plain.refuses(f"call arty M5 ffe:he {BLACK} dice:3,3,1", "C1.731")
    plain(f"call arty M6 ffe:he {BLACK} dice:3,3,5,4,5")
    assert (plain["arty-ffe"].hex, plain["arty-ffe"].type) == ("M9", "FFE:2")
    plain('undo; ruling "give arty-radio boss" reason:test')
    plain.refuses(f"call arty M6 ffe:he {BLACK} dice:3,3,1", "C1.731")


def test_c1_6_the_observer_does_nothing_else_and_keeps_his_question_mark(plain):
    plain("terrain K1 woods; terrain K3 brush; place 8-0 K1 id:obs nation:german concealed; battery 70 holder:obs")
    plain("place 4-6-7 K1 id:sq; place 4-4-7 K7 id:ivan nation:russian; start phase:PFPh")
    plain(f"as axis; call arty K7 {BLACK} dice:3,3,1")
    assert plain.has("obs", "concealed")
    assert not {"obs", "K1", "K3", "brush"} & set(" ".join(line.text for line in plain.reply.public).split())
    plain.refuses("fire sq,obs ivan dice:5,6")
    plain("next")
    plain.refuses("move obs K2")


def test_c1_61_a_broken_observer_loses_contact_but_the_fire_still_falls(radio):
    radio("place FFE2 K7 battery:arty; start phase:PFPh; mark obs broken")
    assert radio["arty"].markers == ["access"]
    radio.refuses("call arty cancel dice:3,3", "C1.61")
    reply = radio("call arty dice:6,6,1,2")
    assert (reply.answer, radio["arty-ffe"].type) == ({"result": "no-contact", "effects": {"ivan": "PTC"}}, "FFE:C")


def test_the_odds_of_a_call(radio):
    odds = radio("start phase:PFPh; odds call arty K7").answer["odds"]
    assert odds == {"no-contact": "5/18", "no-access": "13/66", "on-target": "52/297", "astray": "104/297"}


def test_each_phase_says_where_the_battery_stands_and_offers_only_what_is_allowed(radio):
    assert "`call arty K7`" in radio("place 4-6-7 K5 id:sq; start; next").text
    text = radio(f"call arty K7 {BLACK} dice:3,3,3,1,1").text
    assert "Spotting Round in K6" in text and "Defensive Fire Phase" in text
    to_the_dfph(radio)
    reply = radio("hint arty")
    assert "your own sq would be in the blast" in reply.text
    assert all(radio(f"why {each}").answer["allowed"] for each in reply.answer["commands"] if "call" in each)
    assert "Fire for Effect on K6" in str(radio("panel arty") and radio.terminal.choices(radio.reply))


@pytest.mark.parametrize(
    ("words", "command"),
    [
        ("call in artillery on ivan", "call arty ivan"),
        ("fire for effect", "call arty ffe:he"),
        ("correct the spotting round to K8", "call arty K8"),
        ("correct to K8, and fire for effect", "call arty K8 ffe:he"),
        ("call artillery on K8 and fire for effect", "call arty K8 ffe:he"),
        ("correct to K8, and hold fire", "call arty K8"),
        ("cancel the barrage", "call arty cancel"),
        ("cancel the fire mission", "call arty cancel"),
        ("call for a spotting round on K8", "call arty K8"),
        ("radio for a fire mission on K8", "call arty K8"),
        ("call in a smoke mission", "call arty ffe:smoke"),
    ],
)
def test_plain_words_reach_a_battery(radio, words, command):
    assert f"`why {command}`" in radio(f"place SR K6 battery:arty; start phase:PFPh; why {words}").text


@pytest.mark.parametrize("words", ["radio", "call in", "ask for"])
def test_a_verb_alone_asks_for_no_fire_mission(radio, words):
    radio("place SR K6 battery:arty; start phase:PFPh")
    assert "I took that as `call arty ffe:" not in radio.send(words).text


@pytest.mark.parametrize(("crest", "seen"), [("", False), ("put ivan K7 crest:K6", True)])
def test_b20_91_fire_is_called_on_a_gully_only_if_someone_there_is_at_its_crest(plain, crest, seen):
    plain("place 8-0 K1 id:obs nation:german; battery 105 holder:obs; terrain K7 gully; terrain J7 gully")
    plain(f"place 4-4-7 K7 id:ivan nation:russian; {crest}; start phase:PFPh")
    assert plain.send("call arty K7 chit:black dice:3,3,1").ok == seen


@pytest.mark.parametrize(("crest", "seen"), [("", False), ("put obs K1 crest:K2", True)])
def test_b20_91_an_observer_sees_out_of_a_gully_from_its_crest(plain, crest, seen):
    plain("place 8-0 K1 id:obs nation:german; battery 105 holder:obs; terrain K1 gully; terrain J1 gully")
    plain(f"{crest}; start phase:PFPh")
    assert plain.send("call arty K7 chit:black dice:3,3,1").ok == seen


def test_the_plain_voice_tells_a_call_without_its_sums(radio):
    said = radio("voice plain; start phase:PFPh; call arty K7 chit:black dice:3,3,1").text
    assert "He needs 8 or less to get through, and rolls 6" in said
    assert "The guns of arty aim at K7" in said


def test_the_observers_page_of_the_panel_leads_to_his_battery(radio):
    radio("start phase:PFPh; panel obs")
    assert "panel arty" in str(radio.terminal.choices(radio.reply))
