import pytest

from rules.melee.table import COLUMNS, column_for

# Each is the least FP that reaches the column against 24.
TABLE = [
    ("<1-8", 0.5), ("1-8", 3), ("1-6", 4), ("1-4", 6), ("1-2", 12), ("1-1", 24), ("3-2", 36),
    ("2-1", 48), ("3-1", 72), ("4-1", 96), ("6-1", 144), ("8-1", 192), ("10-1", 240), (">10-1", 240.5),
]  # fmt: skip


def test_a11_11_every_column_its_kill_number_and_where_it_begins():
    assert len(COLUMNS) == len(TABLE)
    for kill, (odds, least) in enumerate(TABLE):
        assert column_for(least, 24) == (odds, kill)
        assert column_for(least - 0.5, 24).kill == max(kill - 1, 0)


@pytest.mark.parametrize(("final", "fate"), [(4, "eliminated"), (5, "reduced"), (6, "none")])
def test_a11_11_below_kills_and_equal_reduces(final, fate):
    assert column_for(4, 4).fate(final) == fate
