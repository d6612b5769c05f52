"""Towed Guns, armor leaders and Bore Sighting on a card, and in the computer's hands."""

from rules.engine.language import written
from rules.engine.options import Scope
from rules.engine.views import view
from rules.opponent.player import advise
from rules.scenario.victory_points import exit_vp
from storage.readers.position import check_position
from tests.support.cards import ARMIES, card, group, lay

POST = group("post", "allied", "4-4-7", setup='"K1-K9"')
COLUMN = group("col", "axis", "PzKpfw IVH leader:9-1, PzKpfw IVH, SPW 251/1, PaK 38, 2-2-8", turn=1, enter='"A4-A6"')
ARRIVING = card("turns = 5", POST, COLUMN, armies=ARMIES.replace('"east"', '"west"'))


def advice(t, side, only=None):
    seats = frozenset({side})
    return advise(Scope(view(t.game, seats), seats), side, only).action


def test_a2_5_a_gun_comes_on_in_tow_and_scores_with_its_vehicle(bare):
    t = lay(bare, ARRIVING)
    t("put post1 K5; ready; start; next to:MPh dice:3,4; move col-ht1 A5")
    assert (t["col-gun1"].hex, t["col-gun1"].tow, t["col1"].holder) == ("A5", "col-ht1", "col-ht1")
    t("move col-ht1 off")
    assert exit_vp(t.game, "axis") == 5 + 2 + 2


def test_d3_41_its_owner_may_move_a_cards_armor_leader(bare):
    t = lay(bare, ARRIVING)
    t("as axis; put col-afv2 off leader:9-1")
    assert (t["col-afv1"].leader, t["col-afv2"].leader) == (None, "9-1")


def test_the_computer_unhooks_a_gun_that_has_a_target(bare):
    t = lay(bare, ARRIVING)
    t("put post1 K5; ready; start; next to:MPh dice:3,4; move col-ht1 A5")
    for verb in ("stop", "unhook"):
        order = advice(t, "axis", t.game.find("col-ht1"))
        assert order.verb == verb
        t(written(order, t.game))
    check_position(t.game)
    assert (t["col-gun1"].tow, t["col-gun1"].holder) == (None, "col1")


def test_c6_41_only_the_scenario_defender_sights_and_the_computer_does(bare):
    guard = group("guard", "axis", "PaK 38, 2-2-8", setup='"Q1-Q9"')
    raid = group("raid", "allied", "T-34/85", setup='"A1-A9"')
    t = lay(bare, card('turns = 5\ndefender = "axis"\nfirst = "allied"', guard, raid))
    t("put guard-gun1,guard1 Q5")
    order = advice(t, "axis")
    assert order.verb == "boresight" and 0 < t.game.map.range("Q5", order.hex) <= 16
    t(f"boresight guard-gun1 {order.hex}")
    assert advice(t, "axis").verb == "ready"
    t("ready; put raid-afv1 A5")
    t.refuses("boresight raid-afv1 D5", "C6.41")
