"""Players type and read `dm` both for Desperation Morale and for a dismantled weapon."""

import pytest

from rules.units.markers import Marker
from storage.version2.counters import convert_counter


@pytest.fixture
def squad(plain):
    plain("place 4-6-7 K5 id:sq nation:german; place MMG K5 id:mg holder:sq; mark sq broken")
    return plain


@pytest.mark.parametrize(("id", "marker"), [("sq", Marker.DM), ("mg", Marker.DISMANTLED)])
def test_dm_is_the_marker_that_fits_the_counter(squad, id, marker):
    assert "is marked dm" in squad(f"mark {id} dm").text
    assert squad.game.find(id).markers - {Marker.BROKEN} == {marker}
    look = squad(f"examine {id}")
    assert ("dm" in squad[id].markers, "dm" in look.answer["markers"], "dismantled" in look.text) == (True, True, False)
    squad(f"unmark {id} dm")
    assert not squad.game.find(id).has(marker)


@pytest.mark.parametrize(("kind", "marker"), [("infantry", Marker.DM), ("weapon", Marker.DISMANTLED)])
def test_version_2_had_one_marker_for_both(kind, marker):
    old = {"kind": kind, "id": "x", "markers": ["dm", "ti"]}
    assert convert_counter(old, lambda id: None)["markers"] == [marker, Marker.TI]
