"""A MG that gives up its ROF in order to leave Residual FP (A8.23)."""

import pytest

SET_UP = "place 4-6-7 K2 id:sq nation:german; place MMG K2 id:mmg holder:sq; place 6-2-8 K6 id:r"


@pytest.fixture
def mover(plain):
    plain(f'{SET_UP}; place "5cm PaK 38" K1 id:gun vca:K2/L1; start side:allied phase:MPh; move r K5')
    return plain


@pytest.mark.parametrize(("option", "left", "spent"), [("", 2, False), ("residual", 4, True)])
def test_a8_23_a_mg_may_give_up_its_rof_for_residual_fp(mover, option, left, spent):
    assert mover(f"fire sq,mmg r {option} drm:9 dice:2,6").answer["rof"] != spent
    assert (mover.game.residual, mover.has("mmg", "first-fire")) == ({"K5": left}, spent)


@pytest.mark.parametrize("order", ["sq r residual", "mmg r residual snap", "mmg r residual lane:K9"])
def test_a8_23_there_is_nothing_to_give_up_without_rof_and_residual_fp(mover, order):
    mover.refuses(f"aim {order}", "A8.23")


def test_a8_23_only_first_fire_leaves_residual_fp(plain):
    plain(f"{SET_UP}; start phase:PFPh")
    plain.refuses("aim mmg r residual", "A8.23")


def test_a8_23_a_gun_that_would_give_up_its_rof_is_told_how(mover):
    mover.refuses("aim gun r residual", "A8.23", saying="I do not handle")
