import pytest

MISS, KILL = "6,5", "2,1,1,2"


@pytest.fixture
def pair(plain):
    """On the move, the CE PzKpfw IVH has a Gun Duel DRM of +4."""
    plain("place PzIVH K2 id:pz vca:K3/L2; expose pz; place T-34/85 K6 id:t vca:K5/L5")
    return plain


def turned(t):
    """Makes the T-34's Gun Duel DRM +3: it is BU, and its turret must turn two hexspines."""
    t("put t K6 tca:se; start phase:MPh")


def fired(t, id):
    return len(t.game.find(id).activity.shots)


@pytest.mark.parametrize(("drm", "place"), [(0, "first"), (1, "tie"), (2, "second")])
def test_c2_2401_aim_says_who_would_fire_first(pair, drm, place):
    turned(pair)
    assert pair(f"move pz K3; aim t pz drm:{drm}").answer["duel"] == place


@pytest.mark.parametrize("bar", ["terrain K6 woods; mark t concealed", "put pz K2 tca:nw", "mark pz ma-malfunctioned"])
def test_no_duel_with_the_concealed_or_out_of_arc_or_with_no_weapon(pair, bar):
    pair(f"{bar}; start phase:MPh; move pz K3")
    assert pair("aim t pz").answer["duel"] is None


def test_nobody_duels_unless_ordered_to_and_the_order_is_a_secret(pair):
    pair(f"start phase:MPh; move pz K3; fire t pz dice:{MISS}")
    assert fired(pair, "pz") == 0
    pair("undo; move pz K4 duel; as allied")
    assert "duel" not in pair("look").text.lower()


def test_the_lower_drm_fires_first_and_its_kill_voids_the_other_shot(pair):
    turned(pair)
    reply = pair(f"move pz K3 duel; fire t pz drm:2 dice:{KILL},6,6")
    assert (pair["t"].kind, reply.answer["fired"], reply.answer["duel"]) == ("wreck", False, "second")


def test_the_loser_fires_if_it_can_and_the_answer_is_the_defenders(pair):
    reply = pair(f"start phase:MPh; move pz K3 duel; fire t pz dice:{MISS},{KILL},6,6")
    assert (pair["t"].kind, reply.answer["hit"], fired(pair, "pz")) == ("wreck", "miss", 1)


@pytest.mark.parametrize(
    ("dice", "kinds"),
    [
        ("1,2,1,3,1,2,6,6", ("vehicle", "wreck")),
        ("1,4,1,2,1,2,6,6", ("wreck", "vehicle")),
        ("1,3,1,2,1,2,1,2,6,6,6,6", ("wreck", "wreck")),
    ],
)
def test_in_a_tie_the_lower_final_dr_fires_first_and_equals_fire_together(pair, dice, kinds):
    turned(pair)
    pair("move pz K3 duel")
    pair(f"fire t pz drm:1 dice:{dice}")
    assert (pair["pz"].kind, pair["t"].kind) == kinds


def test_a_plotted_shot_at_the_firer_duels_with_its_own_weapon(plain):
    plain("place PzIVH K2 id:pz vca:K3/L2; expose pz; place 4-4-7 K5 id:sq nation:russian; start phase:MPh")
    plain("as allied; as axis; spend pz 1; fire pz sq weapon:mg; as allied")
    reply = plain(f"fire sq pz dice:{MISS},{MISS}")
    assert (reply.answer["duel"], plain.game.plot.orders) == ("first", ())
    assert {shot.weapon for shot in plain.game.find("pz").activity.shots} == {"bmg", "cmg"}


@pytest.mark.parametrize("watch", [True, False])
def test_c5_33_a_watch_duels_a_shot_before_any_mp(pair, watch):
    pair("start phase:MPh" + "; watch t" * watch)
    pair(f"fire pz t dice:{MISS},{MISS}")
    assert (fired(pair, "pz"), bool(fired(pair, "t")), pair.game.movers) == (1, watch, [])


def test_a_second_duel_is_announced(pair):
    pair("start phase:MPh; spend pz 3; move pz K3 duel; fire t pz drm:5 dice:1,6,1,6")
    pair("place T-34/85 K6 id:u vca:K5/L5")
    assert "second Gun Duel" in pair(f"fire u pz dice:{MISS}").text


def test_a_fire_group_that_loses_the_duel_fires_with_those_who_are_left(plain):
    plain("place PzIVH K2 id:pz vca:K3/L2; expose pz; place 4-4-7 K5 id:a nation:russian")
    plain("place 4-4-7 K5 id:b nation:russian; mark a cx; mark b cx; mark a pinned; mark b encircled")
    plain("start phase:MPh; spend pz 1; move pz K3 duel")
    reply = plain("fire a,b pz dice:2,1,6,5,3,4,5,4,1,2")
    assert reply.answer["duel"] == "tie"
    assert (plain.has("a", "broken"), plain.has("a", "first-fire"), plain.has("b", "first-fire")) == (True, False, True)


def test_bore_sighting_is_no_part_of_the_gun_duel_drm(pair):
    pair("boresight t K3")
    turned(pair)
    assert pair("move pz K3; aim t pz drm:1").answer["duel"] == "tie"


@pytest.mark.parametrize(("drm", "place", "sums", "leader"), [(-1, "first", "+4", None), (0, "tie", "+3", "9-1")])
def test_d3_41_a_duel_shows_an_armor_leader_only_if_he_changes_who_fires_first(pair, drm, place, sums, leader):
    pair("put pz K2 leader:9-1")
    turned(pair)
    reply = pair(
        f"move pz K3 duel; fire t pz drm:{drm} dice:{'1,2,1,2,6,6' if place == 'first' else '6,5,1,2,1,2,6,6'}"
    )
    assert (reply.answer["duel"], f"pz at {sums}" in reply.text) == (place, True)
    before_his_loss = reply.text.partition("brews up")[0]
    assert ("9-1" in before_his_loss, pair["pz"].kind) == (bool(leader), "wreck")


@pytest.mark.parametrize(("target", "drm"), [("K6", 0), ("K6 vehicle", 0), ("K6", -9)])
def test_c5_33_a_concealed_watcher_duels_too(pair, target, drm):
    pair("terrain K6 woods; mark t concealed; start phase:MPh; as allied; watch t; as axis")
    assert "Gun Duel" in pair(f"fire pz {target} drm:{drm} dice:{MISS},{MISS},{MISS}").text
    assert (fired(pair, "pz"), bool(fired(pair, "t"))) == (1, True)


@pytest.mark.parametrize(("vca", "place"), [("K4/L4", "first"), ("K6/L5", "second")])
def test_canister_duels_as_if_it_were_ordnance(plain, vca, place):
    plain("terrain K5 woods")
    plain(f'place PzIVH K2 id:pz vca:K3/L2; expose pz; place "M3A1 37mm AT Gun" K5 id:gun vca:{vca}; start phase:MPh')
    reply = plain("move pz K3 duel; fire gun pz ammo:canister dice:3,3,3,3,3,3,3,3,3,3")
    assert (reply.answer["duel"], fired(plain, "pz"), fired(plain, "gun")) == (place, 1, 1)
