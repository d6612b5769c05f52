"""Fire to and from a corner, a Crest and a foxhole (B9.33, B9.42, B20.94, D2.32)."""

import pytest

from rules.board import geometry
from rules.board.shelter import hexside_tem


@pytest.mark.parametrize(
    ("hex", "third", "firer", "tem"),
    [
        *(("Q4", "R4", firer, tem) for firer, tem in (("P4", 1), ("O5", 1), ("O4", 0), ("R4", 0))),
        *(("Q5", "R4", firer, tem) for firer, tem in (("P4", 1), ("O4", 1), ("O5", 0))),
        *(("Q5", "P4", firer, tem) for firer, tem in (("R4", 1), ("P3", 1), ("O3", 0), ("O4", 0), ("O5", 0))),
    ],
)
def test_b9_42_ex_a_hedge_covers_a_corner_only_along_itself_or_from_across_it(plain, hex, third, firer, tem):
    plain("hexside Q4 Q5 hedge")
    point = plain.game.map.point
    corner = geometry.corner_between(point(hex), point("Q5" if hex == "Q4" else "Q4"), point(third))
    assert hexside_tem(plain.game.ground, point(hex), point(firer), corner=corner).value == tem


@pytest.mark.parametrize(("floor", "tem"), [(1, 2), (2, 1), (3, 0)])
def test_b9_33_ex_a_foxhole_is_less_cover_from_above(plain, floor, tem):
    plain(
        "terrain K4 stone-building floors:3; place foxhole K5 id:fox; place 4-4-7 K5 id:ivan nation:russian inside:fox"
    )
    assert plain(f"cover ivan K4h{floor}").answer["tem"] == tem


@pytest.fixture(params=["gully", "stream"])
def crest(plain, request):
    plain(f"terrain K5 {request.param}; place 4-6-7 K5 id:sq nation:german crest:K4")
    return plain


def test_b20_94_a_dc_is_halved_outside_its_crests_front(crest):
    crest("place DC K5 id:dc holder:sq; place 4-4-7 K4 nation:russian; place 4-4-7 K6 nation:russian; start phase:PFPh")
    assert [crest(f"aim dc {hex}").answer["fp"] for hex in ("K4", "K6")] == [30, 15]


def test_a_step_within_a_hex_is_not_told_as_a_stop(plain):
    plain("terrain K5 woods; place 4-6-7 K4 id:sq nation:german; start phase:MPh; voice plain; move sq K5 bypass:J4")
    assert "moves within K5" in plain("move sq K5").text


def test_b20_94_a_latw_has_two_more_to_hit_outside_its_crests_front(crest):
    crest("place PSK K5 id:psk holder:sq; place T-34/85 K3 id:ahead vca:K4/L3; place T-34/85 K7 id:behind vca:K6/L6")
    crest("start phase:PFPh")
    assert [crest(f"aim psk {tank}").answer["drm"] for tank in ("ahead", "behind")] == [0, 2]


def test_d2_32_a_concealed_vehicle_in_bypass_is_seen_at_its_corner(plain):
    plain("terrain K5 woods; place PzIVH K5 id:pz vca:K4/L4 bypass:L4 concealed")
    plain("place T-34/85 K8 id:t34 vca:K7/L7; start side:allied phase:PFPh; as allied")
    assert not plain("los t34 ?K5").answer["clear"]
    assert plain("los K1 ?K5").answer["clear"]
    plain("as all; place 4-4-7 K1 id:ivan nation:russian; as allied")
    assert plain("aim ivan ?K5").answer["drm"] == 0
