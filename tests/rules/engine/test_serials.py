"""A counter's serial, its Location, and renumbering."""

from msgspec.structs import replace

from rules.board.location import Location
from rules.engine.serials import renumbered
from rules.units.counters import Infantry


def test_renumbering_and_back_restores_a_position_in_mid_turn(plain):
    plain("place 4-6-7 K9 id:sq; place LMG K9 id:lmg holder:sq; place 4-4-7 K3 id:r nation:russian")
    plain("place PzIVH M9 id:pz vca:ne; place T-34/85 M1 id:t vca:se; start phase:MPh; as allied; watch t")
    plain("as axis; move sq K8,K7; move pz M8; as allied; fire r sq dice:6,5")
    game = plain.game
    moved = renumbered(game, {serial: serial + 10 for serial in game.counters})
    assert moved.find("lmg").holder == moved.find("sq").serial == 11
    assert moved.find("r").activity.volleys[0].moment[0] == 11
    assert (moved.plot.orders[-1].serials, moved.orders_of("allied").watches[15].firers) == ({14}, (15,))
    assert renumbered(moved, {serial: serial - 10 for serial in moved.counters}) == game


def test_a_weapon_that_was_fired_and_lost_still_counts_after_renumbering(plain):
    plain("place 4-6-7 K9 id:sq; place LMG K9 id:lmg holder:sq; place 4-4-7 K3 id:r nation:russian")
    plain("start phase:PFPh; fire sq,lmg r dice:6,5; remove lmg")
    (volley,) = renumbered(plain.game, {1: 1, 3: 2}).find("sq").activity.volleys
    assert (sorted(volley.used), volley.firers) == ([-1, 1], (1,))


def test_counters_on_two_floors_share_a_hex_but_no_location(plain):
    game = plain("place 4-6-7 K5 id:low; place 4-6-7 K5 id:high") and plain.game
    low, high = game.find("low"), replace(game.find("high"), floor=1)
    game = replace(game, counters={low.serial: low, high.serial: high})
    assert (game.at(low.location, Infantry), game.stack(high.location)) == ([low], [high])
    assert game.in_hex("K5") == [low, high]
    assert (str(high.location), game.accessible(high.location, Location("K6"))) == ("K5h1", False)
