import pytest

# The enemy in K2 can Interdict in K6, and no farther.
CAUGHT = "terrain K8 woods; place 4-6-7 K5 id:sq nation:german; mark sq broken; place 4-4-7 K2 id:ivan nation:russian"
LEADER = "place 8-1 K5 id:ldr nation:german"


def test_a10_711_a_leader_goes_along_unbroken_and_lends_his_drm(plain):
    plain(f"{CAUGHT}; {LEADER}; place LMG K5 id:lmg holder:ldr; start phase:RtPh; rout sq K6,K7,K8 with:ldr dice:4,3")
    assert [plain[id].hex for id in ("sq", "ldr", "lmg")] == ["K8"] * 3
    assert plain["ldr"].markers == []


def test_a10_711_he_dies_if_it_fails_and_the_rest_of_it_goes_on(plain):
    plain(f"{CAUGHT}; {LEADER}; start phase:RtPh; rout sq K6,K7,K8 with:ldr dice:5,4,2,2")
    assert ("ldr" in plain, plain["sq"].strength, plain["sq"].hex) == (False, "2-4-7", "K8")


@pytest.mark.parametrize(
    ("state", "why"), [("mark ldr pinned", "pinned"), ("put ldr K4", "is none"), ("mark ldr wounded", "3 MF")]
)
def test_a10_711_who_cannot_go_along(plain, state, why):
    plain(f"{CAUGHT}; {LEADER}; {state}; start phase:RtPh")
    plain.refuses("rout sq K6,K7,K8 with:ldr dice:2,3", "A10.711", saying=why)


@pytest.mark.parametrize(
    ("more", "goes"),
    [("put ivan K1", True), ("put ivan K1; place 2-4-7 K5 nation:german", False), ("put ivan K2", False)],
)
def test_unbidden_he_goes_if_he_would_be_left_alone_and_the_way_is_free(plain, more, goes):
    plain(f"{CAUGHT}; {LEADER}; {more}; start phase:RtPh; next dice:2,3")
    assert (plain["sq"].hex, plain["ldr"].hex) == ("K8", "K8" if goes else "K5")


def test_a10_41_breaks_by_choice_come_before_the_sides_routs(plain):
    plain(f"{CAUGHT}; place 4-6-7 K5 id:a; place 4-6-7 K5 id:b; place 4-6-7 K5 id:c; start phase:RtPh")
    plain("rout a K6,K7,K8 dice:2,3; rout sq,b K6,K7,K8 dice:2,3,2,3")
    assert plain["b"].hex == "K8"
    plain.refuses("rout c K6,K7,K8 dice:2,3", "A10.41", saying="too late")
    plain("next to:RPh dice:3,4,6,5,6,5,6,5,6,5; next to:RtPh dice:6,5,6,5,6,5,6,5; rout c K6,K7,K8 dice:2,3")
