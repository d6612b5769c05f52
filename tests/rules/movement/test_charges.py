"""A berserk unit's charge, and the shot that meets it (A15.43 to A15.46, A8.312)."""

import pytest

MAD = "place 4-4-7 K9 id:mad nation:russian; mark mad berserk"
START = "start side:allied phase:MPh"
MISS = "6,5"


def foe(hex, id="sq"):
    """A German squad that is broken, and so does not fire."""
    return f"place 4-6-7 {hex} id:{id}; mark {id} broken"


@pytest.mark.parametrize("order", ["move sane C8", "move t C8", "move mad K8 assault", "move mad O5", "move mad K8,K7"])
def test_no_other_move_is_made_while_a_charge_is_due(plain, order):
    plain(f"{MAD}; {foe('K5')}; {foe('O5', 'far')}; place 4-4-7 C9 id:sane nation:russian; place T-70 C9 id:t; {START}")
    plain.refuses(order, "A15.43")
    plain("move mad K5; move sane C8")
    assert (plain["mad"].hex, plain["mad"].mp_spent) == ("K5", 4)


def test_next_makes_the_charges_in_the_order_placed_and_at_the_first_of_equal_targets(plain):
    plain(f"{MAD}; place 4-4-7 Y9 id:two nation:russian; mark two berserk; {foe('M6')}; {foe('I6', 'b')}")
    reply = plain(f"{foe('Y7', 'c')}; {START}; next")
    assert (plain["mad"].hex, plain["two"].hex, reply.state["phase"]) == ("I6", "Y7", "DFPh")
    assert reply.text.index("mad charges") < reply.text.index("two charges")


def test_the_attacker_chooses_among_equal_targets(plain):
    plain(f"{MAD}; {foe('M6')}; {foe('I6', 'b')}; {START}; move mad M6")
    assert plain["mad"].hex == "M6"


@pytest.mark.parametrize(("setting", "spent"), [("look", 8), ("mark mad wounded", 3)])
def test_a_charge_goes_as_far_as_its_mf_allow(plain, setting, spent):
    plain(f"place 8-0 A5 id:mad nation:russian; mark mad berserk; {setting}; {foe('Y5')}; {START}; move mad Y5")
    assert plain["mad"].mp_spent == spent
    plain("next")
    assert plain.has("mad", "berserk")


def test_a_charge_takes_the_cheapest_way(plain):
    plain(f"{MAD}; {foe('K5')}; terrain K8 brush; terrain K7 brush; terrain K6 brush; {START}; move mad K5")
    assert (plain["mad"].hex, plain["mad"].mp_spent) == ("K5", 5)


def test_it_turns_on_a_nearer_enemy_that_comes_into_sight(plain):
    plain(f"{MAD}; {foe('K1')}; {foe('M6', 'near')}; terrain L7 woods; terrain L8 woods; {START}")
    plain.refuses("move mad M6", "A15.43")
    plain("move mad K1")
    assert plain["mad"].hex == "M6"


def test_it_charges_the_next_nearest_enemy_if_water_cuts_the_nearest_off(plain):
    moat = "; ".join(f"terrain {hex} water" for hex in ("K5", "K7", "J5", "J6", "L5", "L6"))
    plain(f"{MAD}; {foe('K6')}; {foe('Q9', 'far')}; {moat}; {START}")
    plain.refuses("move mad K6", saying="Q9")
    assert plain("move mad Q9").state["counters"]["mad"]["hex"] == "Q9"


def test_it_charges_where_it_last_saw_the_enemy_and_then_calms_down(plain):
    plain(f"place 4-4-7 K9 id:mad nation:russian; place 4-6-7 K5 id:sq; {START}; mark mad berserk; remove sq; next")
    assert (plain["mad"].hex, plain["mad"].markers) == ("K5", [])


def test_a_stack_charges_together_and_drops_all_but_its_light_weapons(plain):
    plain(f"{MAD}; place 4-4-7 K9 id:two nation:russian; mark two berserk; {foe('K5')}")
    plain(f"place MMG K9 id:mmg holder:mad; place LMG K9 id:lmg holder:mad; {START}")
    plain.refuses("move mad K5", "A15.43")
    plain("move mad,two K5")
    assert [plain[id].hex for id in ("mad", "two", "lmg", "mmg")] == ["K5", "K5", "K5", "K9"]


def test_it_stops_in_a_hex_where_it_finds_a_concealed_enemy(plain):
    plain(f"{MAD}; {foe('K3')}; terrain K6 orchard; place 4-6-7 K6 id:lurker concealed; {START}")
    plain("terrain J6 woods; terrain L6 woods; terrain J5 woods; terrain L5 woods; date 1/1944")
    plain(f"move mad K3 dice:{MISS},{MISS}")
    assert (plain["mad"].hex, plain["lurker"].markers) == ("K6", ["first-fire"])


def test_a_unit_that_goes_berserk_as_it_moves_charges_with_the_rest_of_8_mf(plain):
    plain("place 4-4-7 A9 id:mad nation:russian; place 4-6-7 Y9 id:sq; " + START)
    plain("move mad B9,C9; check mad dice:1,1,3,4; next")
    assert (plain["mad"].hex[0], plain["mad"].mp_spent) == ("I", 8)


def test_all_that_may_join_the_compulsory_shot_do(plain):
    plain(f"{MAD}; terrain K5 stone-building; place 4-6-7 K5 id:sq; place LMG K5 id:lmg holder:sq")
    plain(f"place 8-1 K5 id:ldr nation:german; place 2-4-7 K5 id:hs nation:german; mark hs broken; {START}")
    reply = plain(f"move mad K5 dice:{MISS},1,2")
    assert "sq and lmg, under ldr, fire at mad" in reply.text and "Firepower 21" in reply.text


def test_a_smc_draws_no_compulsory_shot(plain):
    plain(f"place 8-0 K9 id:mad nation:russian; mark mad berserk; place 4-6-7 K5 id:sq; {START}")
    assert plain("move mad K5").rolls == []


@pytest.mark.parametrize(("dice", "berserk"), [("1,2,6,6", False), (MISS, True)])
def test_advancing_fire_that_kills_the_last_enemy_there_calms_it(plain, dice, berserk):
    plain(f"{MAD}; place 2-4-7 K5 id:hs nation:german; mark hs broken; {START}; move mad K5; next to:AFPh")
    plain(f"fire mad hs dice:{dice}")
    assert plain.has("mad", "berserk") == berserk


def test_the_overrun_of_a_lone_smc_and_a_massacre_are_left_to_the_players(plain):
    plain(f"{MAD}; place 8-0 K5 id:ldr nation:german; place 4-4-7 A1 id:guard nation:russian")
    plain("place 2-4-7 A1 id:pow nation:german; mark pow prisoner; " + START)
    assert "A4.152" in plain("move mad K5").rules
    assert "A20.4" in plain("mark guard berserk; put guard A1; remove ldr; next to:AFPh").rules


def test_a_hint_advises_the_charge(plain):
    plain(f"{MAD}; {foe('K5')}; place 4-4-7 C9 id:sane nation:russian; {START}; as allied")
    assert "berserk mad" in plain("hint").text


def test_a_unit_that_goes_berserk_under_first_fire_charges_ahead_of_the_plot(bare):
    bare("new ground:plain dice:table date:7/1944 first:allied; place 4-6-7 A1 id:sq")
    bare("place 4-4-7 A6 id:mad nation:russian; place MMG A6 id:mmg holder:mad; place 4-4-7 Y7 id:c nation:russian")
    bare("start phase:MPh; as allied; move mad A5,B5; move c Y6; as axis; fire sq mad dice:3,5,1,1,3,4")
    bare("mark sq broken; pass until:all")
    assert [bare[id].hex for id in ("mad", "mmg", "c")] == ["A1", "A5", "Y6"]


def across_the_marsh(t, goal):
    """The one dry way from K9 leads past a house in K7, over which the unit looks from two floors up."""
    marsh = "; ".join(f"terrain {hex} marsh" for hex in ("J6", "J7", "L6", "L7"))
    t(f"{marsh}; terrain K7 stone-building; terrain K9 stone-building floors:2 stairwell; {foe(goal)}")
    return t


def test_a15_431_a_charge_uses_bypass_to_save_mf(plain):
    across_the_marsh(plain, "K3")(f"place 4-4-7 K9h2 id:mad nation:russian; mark mad berserk; {START}")
    reply = plain("move mad K3")
    assert (plain["mad"].hex, plain["mad"].mp_spent, "1 for K7 (Bypass)" in reply.text) == ("K3", 8, True)


def test_a15_431_a_charge_that_halts_in_bypass_goes_on_from_there(plain):
    across_the_marsh(plain, "K3")("place 4-4-7 K9h2 id:mad nation:russian; mark mad berserk")
    plain(f"unmark sq broken; {START}; as allied; berserk mad")
    assert (plain["mad"].hex, plain["mad"].bypass) == ("K7", "J6")
    plain("as axis; pass; pass; pass")
    assert (plain["mad"].hex, plain["mad"].mp_spent) == ("K4", 7)


def test_a15_431_a_charge_never_ends_in_bypass(plain):
    across_the_marsh(plain, "K3")("place 8-0 K9h1 id:mad nation:russian; mark mad berserk; mark mad wounded")
    plain(f"terrain K3 open level:2; {START}; move mad K3")
    assert (plain["mad"].hex, plain["mad"].bypass) == ("K8", None)


def test_a15_431_a_charge_keeps_out_of_bypass_where_that_saves_nothing(plain):
    plain(f"{MAD}; {foe('M6')}; terrain K7 woods; {START}")
    assert "Bypass" not in plain("move mad M6").text
