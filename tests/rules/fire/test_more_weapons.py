"""Secondary armament (D1.34), canister (C8.4) and Bore Sighting (C6.4)."""

import pytest

from rules.fire.line.clusters import CORNERS

TWIN = "define Twin like:M4 gun:37LL sa:B75; place Twin K8 id:lee vca:K7/L7; place PzIVH K4 id:pz vca:K5/L4"
GUN = 'place "M3A1 37mm AT Gun" K8 id:gun vca:K7/L7'
PAK = 'place "PaK 40" K2 id:gun vca:K3/L2; place T-34/85 K6 id:tank vca:K5/L5'


def squads(*hexes, nation="german"):
    return "; ".join(
        f"place {'4-6-7' if nation == 'german' else '6-6-6'} {hex} id:at-{hex} nation:{nation}" for hex in hexes
    )


def test_d1_34_the_sa_is_a_gun_of_its_own(plain):
    plain(f"{TWIN}; start side:allied phase:PFPh; fire lee pz dice:6,4")
    assert [plain("aim lee pz weapon:sa").answer[key] for key in ("kill", "drm")] == [6, 1]
    assert plain("fire lee pz weapon:sa dice:1,6,6,5").answer["rof"] is False
    assert plain("aim lee pz weapon:sa intensive").answer["drm"] == 1 + 2 - 1
    assert "SA acquired K4 -1" in plain("examine lee").text


def test_d1_34_a_bow_sa_turns_the_hull(plain):
    plain(f"{TWIN}; place PzIVH O8 id:far vca:N7/N8; start side:allied phase:PFPh")
    assert [plain(f"aim lee far weapon:{weapon}").answer["drm"] for weapon in ("ma", "sa")] == [2, 4]


def test_d3_7_it_is_recalled_only_when_both_guns_are_disabled(plain):
    plain(f"{TWIN}; mark lee sa-malfunctioned; mark lee ma-malfunctioned; start side:allied phase:RPh")
    plain("repair lee dice:6")
    assert not plain.has("lee", "recalled")
    plain("repair lee weapon:sa dice:6")
    assert plain.has("lee", "sa-disabled") and plain.has("lee", "recalled")


def test_c8_4_a_ring_of_vertices_has_thirty_clusters():
    assert len(CORNERS) == 30


@pytest.mark.parametrize(
    ("target", "options", "fp"),
    [("K6", "", 12), ("K5", "", 12), ("K7", "cluster:K6,K5", 6), ("K7", "cluster:L5,M6", 3)],
)
def test_c8_41_the_hex_on_the_way_takes_half_or_a_quarter(plain, target, options, fp):
    plain(f"{GUN}; {squads(target)}; start side:allied phase:PFPh")
    assert plain(f"aim gun {target} ammo:canister {options}").answer["fp"] == fp


def test_c8_4_it_reaches_three_hexes_round_a_vertex(plain):
    plain(f"{GUN}; {squads('K4', 'K6')}; start side:allied phase:PFPh")
    plain.refuses("aim gun K4 ammo:canister", "C8.4")
    plain.refuses("aim gun K6 ammo:canister cluster:J5,L5", "C8.4")


def test_c8_4_the_bot_takes_the_most_enemies_and_no_friends(plain):
    plain(f"{GUN}; {squads('K6', 'L5', 'K5')}; start side:allied phase:PFPh")
    plain("fire gun K6 ammo:canister dice:3,4,3,4,3,4,3,4")
    assert all(plain.has(f"at-{hex}", "broken") for hex in ("k5", "k6", "l5"))
    plain(f"undo; {squads('L5', nation='american').replace('at-L5', 'friend')}")
    assert "L5" not in plain("aim gun K6 ammo:canister").text


@pytest.mark.parametrize("hex", ["K7", "L7", "J8"])
def test_c8_41_canister_at_an_adjacent_target_takes_a_line_through_its_hex(plain, hex):
    plain(f"{GUN}; {squads(hex, 'L6')}; start side:allied phase:PFPh")
    assert plain(f"aim gun {hex} ammo:canister").answer["fp"] == 6


def test_c8_9_above_its_depletion_number_there_is_no_canister(plain):
    plain(f"{GUN}; {squads('K6')}; start side:allied phase:PFPh")
    assert plain("fire gun K6 ammo:canister dice:4,4").answer["fired"] is False
    assert plain.has("gun", "no-canister") and not plain.has("gun", "prep-fire")


def test_c6_4_case_m_does_not_add_to_case_n(plain):
    plain(f"{PAK}; start phase:PFPh")
    usual = plain("aim gun tank").answer["drm"]
    plain("undo; boresight gun K6; start phase:PFPh")
    assert plain("aim gun tank").answer["drm"] == usual - 2
    plain("fire gun tank dice:1,6,6,6")
    assert plain("aim gun tank").answer["drm"] == usual - 2


def test_c6_42_it_is_secret_and_within_sight_and_range(plain):
    plain(f"{PAK}; terrain K7 woods; boresight gun K7")
    for hex in ("K2", "K9", "CC2"):
        plain.refuses(f"boresight gun {hex}", "C6.42")
    assert "Sighted" not in plain("as allied; log 99; examine gun").text
    assert plain["gun"].sighted is None


@pytest.mark.parametrize(
    ("weapon", "allowed"), [("LMG", False), ("MMG", True), ("HMG", True), ("MTR", True), ("ATR", False)]
)
def test_c6_41_only_some_sw_are_sighted(plain, weapon, allowed):
    plain(f"place 4-6-7 K2 id:sq nation:german; place {weapon} K2 id:sw holder:sq")
    assert plain.send("boresight sw K6").ok == allowed


def test_c6_44_a_mg_gains_only_alone_and_in_first_fire(plain):
    plain("place 4-6-7 K2 id:sq nation:german; place MMG K2 id:mg holder:sq; boresight mg K6")
    plain("place 4-4-7 K7 id:ivan nation:russian; start side:allied phase:MPh; move ivan K6")
    assert [plain(f"aim {who} ivan").answer["drm"] for who in ("mg", "sq,mg")] == [-4, -2]
    plain("next")
    assert plain("aim mg ivan").answer["drm"] == 0


@pytest.mark.parametrize(
    ("phase", "order", "kept"),
    [("PFPh", "face pz tca:K3/J2", "K6"), ("PFPh", "face pz vca:K3/J2", None), ("MPh", "move pz K3", None)],
)
def test_c6_43_it_is_lost_by_moving_or_turning_the_hull(plain, phase, order, kept):
    plain(f"place PzIVH K2 id:pz vca:K3/L2; boresight pz K6; start phase:{phase}; {order}")
    assert plain["pz"].sighted == kept


@pytest.mark.parametrize(
    ("firer", "options", "sighted"),
    [("PzIVH", "", True), ("PzIVH", "hull", False), ('"StuG IIIG"', "", False), ('"PaK 40"', "", True)],
)
def test_c6_43_the_shot_for_which_a_hull_turns_is_not_bore_sighted(plain, firer, options, sighted):
    plain(f"place {firer} K3 id:a vca:K4/L3; place T-34/85 E3 id:t vca:F2/F3; boresight a E3; start phase:PFPh")
    assert ("C6.4" in plain(f"aim a t {options}").rules) == sighted
