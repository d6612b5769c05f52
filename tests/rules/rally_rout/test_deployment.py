import pytest

SQUAD = "place 4-6-7 K5 id:sq nation:german; place LMG K5 id:lmg holder:sq; place 8-1 K5 id:ldr nation:german"
HALVES = "place 2-3-7 K5 id:a nation:{0} kind:half-squad; place 2-3-7 K5 id:b nation:{0} kind:half-squad"


def test_a1_31_a_squad_deploys_on_a_ntc_and_may_share_its_weapons_out(plain):
    plain(f"{SQUAD}; place MMG K5 id:mmg holder:sq; start")
    assert plain("odds deploy sq").answer["odds"] == {"deployed": "13/18", "none": "5/18"}
    plain("deploy sq give:mmg dice:5,3")
    assert [plain[id].strength for id in ("sq", "sq-2")] == ["2-4-7"] * 2
    assert [plain[id].holder for id in ("lmg", "mmg")] == ["sq", "sq-2"]
    plain.refuses("give lmg ldr", "A3.1")
    plain.refuses("recombine sq,sq-2", "A3.1")


def test_a1_31_a_failure_uses_up_the_squad_and_the_leader(plain):
    plain(f"{SQUAD}; place 4-6-7 K5 id:other; place 7-0 K5 id:cpl nation:german; start; deploy sq dice:5,4")
    assert "sq-2" not in plain
    plain.refuses("deploy sq cpl dice:1,2", saying="one try")
    plain.refuses("deploy other ldr dice:1,2", saying="one try")
    assert plain("deploy other dice:5,3").answer["result"] == "none"


@pytest.mark.parametrize(
    ("set_up", "why"),
    [
        (f"{SQUAD}; start phase:PFPh", "RPh"),
        (f"{SQUAD}; start side:allied", "Axis RPh"),
        (f"{SQUAD}; mark ldr broken; start", "has none"),
        (f"{SQUAD}; mark sq broken; start", "Good Order"),
        ("place 4-4-7 K5 id:sq nation:russian; place 8-1 K5 nation:russian; start side:allied", "may not Deploy"),
        ("place 2-4-7 K5 id:sq nation:german; start", "Only a squad"),
    ],
)
def test_a1_31_who_may_not_deploy(plain, set_up, why):
    plain(set_up)
    plain.refuses("deploy sq dice:1,2", "A1.31", saying=why)


@pytest.mark.parametrize(("dice", "result"), [("4,3", "deployed"), ("5,3", "none")])
def test_a25_71_finns_deploy_alone_on_a_1tc(plain, dice, result):
    plain("place 6-4-8 K5 id:sq nation:finnish; start")
    assert plain(f"deploy sq dice:{dice}").answer["result"] == result


def test_a2_52_a_squad_deploys_off_board(plain):
    plain("place 4-6-7 off id:sq; place 8-1 off nation:german; start; deploy sq dice:5,3")
    assert plain["sq-2"].hex == plain["sq"].hex


def test_a1_32_like_halves_make_the_weaker_squad_in_either_rph(plain):
    plain(f"{HALVES.format('german')}; place LMG K5 id:lmg holder:b; mark b cx; place 7-0 K5 nation:german")
    plain("place 2-4-7 K5 id:c nation:german; place 2-4-7 K5 id:d nation:german; start side:allied")
    plain.refuses("recombine a,c", "A1.32")
    plain("recombine a,b; recombine c,d")
    assert (plain["a"].strength, plain["c"].strength, plain["lmg"].holder) == ("4-4-7", "4-6-7", "a")
    assert plain.has("a", "cx") and "b" not in plain


@pytest.mark.parametrize(("nation", "joins"), [("finnish", True), ("german", False)])
def test_a1_32_only_finns_recombine_with_no_leader(plain, nation, joins):
    plain(f"{HALVES.format(nation)}; start")
    assert plain.send("recombine a,b").ok == joins


def test_a25_222_a_commissar_keeps_his_rph_for_the_broken(plain):
    plain(f"{HALVES.format('russian')}; place 9-0 K5 id:com nation:russian; place LMG K5 id:lmg holder:com")
    plain("place 4-4-7 K5 id:sq nation:russian; mark sq broken; start side:allied")
    plain.refuses("recombine a,b", "A25.222")
    plain.refuses("give lmg a", "A25.222")
    plain("rally sq dice:3,3")
    plain.refuses("give lmg a", "A3.1")


def test_a25_222_a_rally_that_was_declined_is_tried_once_the_commissar_is_back(plain):
    plain("place 9-0 K5 id:com nation:russian; place 4-4-7 K5 id:sq nation:russian; mark sq broken; mark com broken")
    plain("start side:allied; rally sq skip; next dice:2,3,5,4")
    assert plain["sq"].strength == "4-2-6"


def test_both_orders_are_reached_in_plain_words(plain):
    plain("place 6-4-8 K5 id:eino nation:finnish; start; split eino in two dice:1,2; next to:RPh dice:3,4")
    plain("rename eino-2 urho; merge eino and urho")
    assert (plain["eino"].strength, "urho" in plain) == ("6-4-8", False)


def test_a_concealed_leader_helps_and_both_are_seen(plain):
    plain(f"{SQUAD}; terrain K5 woods; mark sq concealed; mark ldr concealed; place 4-4-7 K2 nation:russian")
    assert plain("start phase:RPh; deploy sq dice:5,3").answer["result"] == "deployed"
    assert not any(plain.has(id, "concealed") for id in ("sq", "sq-2", "ldr"))


def test_a1_32_half_squads_recombine_only_in_the_same_shelter(plain):
    plain("place foxhole K5 id:fox side:axis; place 8-0 K5 nation:german; place 2-4-7 K5 id:out nation:german")
    plain("place 2-4-7 K5 id:a nation:german inside:fox; place 2-4-7 K5 id:b nation:german inside:fox; start phase:RPh")
    plain.refuses("recombine a,out", "A1.32")
    plain("recombine a,b")
    assert plain["a"].strength == "4-6-7"


@pytest.mark.parametrize(("order", "both"), [("a,b", False), ("b,a", False), ("a,b", True)])
def test_a1_32_a_squad_keeps_its_concealment_only_if_both_halves_had_it(plain, order, both):
    plain("place 2-4-7 K5 id:a nation:german concealed; place LMG K5 id:lmg holder:a")
    plain(f"place 2-4-7 K5 id:b nation:german{' concealed' * both}; place 8-1 K5 nation:german; start phase:RPh")
    plain(f"recombine {order}")
    squad = plain[order[0]]
    assert (squad.strength, plain["lmg"].holder) == ("4-6-7", order[0])
    assert squad.markers == plain["lmg"].markers == ["concealed"] * both


def test_a1_31_only_the_two_halves_share_weapons_out_after_a_deployment(plain):
    plain("place 4-6-7 K5 id:sq nation:german; place LMG K5 id:lmg holder:sq; place MMG K5 id:mmg holder:sq")
    plain("place 2-4-7 K5 id:hs nation:german; place 8-1 K5 nation:german; start phase:RPh; deploy sq dice:2,3")
    plain("give lmg sq-2; give mmg sq-2; give lmg sq")
    assert (plain["lmg"].holder, plain["mmg"].holder) == ("sq", "sq-2")
    plain.refuses("give mmg hs", "A3.1")
