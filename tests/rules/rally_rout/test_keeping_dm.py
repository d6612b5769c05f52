"""What cover does for a broken unit's rally, and its choice to stay under DM (A10.61, A10.62)."""

import pytest

BROKEN = "place 4-4-7 K5 id:ivan nation:russian; mark ivan broken; mark ivan dm"


@pytest.mark.parametrize("keeps", [True, False])
def test_a10_62_a_unit_out_of_cover_may_keep_its_dm(plain, keeps):
    plain(f"{BROKEN}; start phase:RPh" + "; rally ivan keep-dm" * keeps)
    assert not plain("next").rolls
    assert plain.has("ivan", "dm") == keeps


@pytest.mark.parametrize(
    ("ground", "may"),
    [
        ("terrain K5 woods", False),
        ("terrain K5 wooden-building", False),
        ("place trench K5 id:pit side:allied; put ivan K5 inside:pit", False),
        ("place foxhole K5 id:pit side:allied; put ivan K5 inside:pit", True),
        ("terrain K5 brush", True),
        ("terrain K5 woods" + "; place 4-4-7 K5 nation:russian" * 2, False),
        ("terrain K5 woods" + "; place 4-4-7 K5 nation:russian" * 3, True),
    ],
)
def test_a10_62_dm_is_not_kept_in_good_cover(plain, ground, may):
    plain(f"{BROKEN}; {ground}; start phase:RPh")
    assert plain.send("rally ivan keep-dm").ok == may


def test_a10_62_keeping_dm_leaves_the_rally_to_be_tried(plain):
    plain(f"{BROKEN}; start side:allied phase:RPh; rally ivan keep-dm")
    plain.refuses("rally ivan keep-dm skip", "A10.62")
    plain("rally ivan dice:6,5; next")
    assert plain.has("ivan", "dm")


@pytest.mark.parametrize(
    ("fort", "inside", "rallies"), [("trench", 1, True), ("trench", 0, False), ("foxhole", 1, False)]
)
def test_a10_61_a_trench_helps_a_rally_and_a_foxhole_does_not(plain, fort, inside, rallies):
    plain(f"place {fort} K5 id:pit side:allied; place 4-4-7 K5 id:ivan nation:russian{' inside:pit' * inside}")
    plain("mark ivan broken; start side:allied phase:RPh; rally ivan dice:3,4")
    assert plain.has("ivan", "broken") != rallies
