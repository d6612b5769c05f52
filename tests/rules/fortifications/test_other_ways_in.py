"""Fortifications in plain words, from VASL, through an export, and in the computer's hands."""

from pathlib import Path

import pytest

from tests.support.archives import archive
from tests.support.saves import layered, pixel, squad, vsav


@pytest.fixture
def works(plain):
    plain("place 4-6-7 K4 id:sq nation:german; place 4-4-7 A1 id:ivan nation:russian")
    plain("place foxhole K5 id:fox side:axis; place wire K4 id:coil side:allied; as axis")
    return plain


def test_plain_words_go_into_a_foxhole_and_out(works):
    works("start phase:MPh; get into the foxhole")
    assert works["sq"].inside == "fox"
    works("get out of the foxhole")
    assert (works["sq"].hex, works["sq"].inside) == ("K5", None)


@pytest.mark.parametrize(
    ("phase", "words", "said"), [("PFPh", "dig in", "Entrenching"), ("MPh", "cut the wire", "Clearance")]
)
def test_plain_words_set_a_squad_to_work(works, phase, words, said):
    works(f"start phase:{phase}")
    assert said in works.send(words).text


def test_a_save_brings_a_foxhole_and_the_squad_beneath_it(bare):
    at = pixel("K4")
    Path("game.vsav").write_bytes(vsav([squad(at=at), layered("Foxhole", "1S +")], boards=["04"]))
    Path("bd04").write_bytes(archive("04"))
    bare("new boards:4; import bd04; import game.vsav")
    assert [each.inside for each in bare.counters(kind="infantry")] == ["fox1"]
