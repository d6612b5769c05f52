"""DM from an ADJACENT enemy that loses its "?" (A10.62)."""

import pytest


@pytest.fixture
def broken(plain):
    plain("terrain K5 woods; place 4-6-7 K5 id:sq nation:german; mark sq broken")
    plain("place 4-4-7 K7 id:ivan nation:russian concealed")
    return plain


def test_a10_62_an_adjacent_enemy_brings_dm_only_once_it_is_known(broken):
    broken("start side:allied phase:MPh; move ivan K6")
    assert not broken.has("sq", "dm")
    broken("unmark ivan concealed")
    assert broken.has("sq", "dm")


@pytest.mark.parametrize(("path", "dm"), [("K6,K7,K8", True), ("L6,K7,K8", False)])
def test_a10_62_so_does_one_that_is_revealed_as_it_passes(broken, path, dm):
    broken(f"place 4-6-7 K5 nation:german; start side:allied phase:MPh; move ivan {path}")
    assert broken.has("sq", "dm") is dm
