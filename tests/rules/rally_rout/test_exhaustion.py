"""When CX comes off before the MPh (A4.51)."""

import pytest


@pytest.mark.parametrize("order", ["fire sq opportunity", "entrench sq dice:6,5"])
def test_a4_51_cx_comes_off_a_unit_that_gives_up_its_mph(plain, order):
    plain("place 4-6-7 K5 id:sq nation:german; place 4-6-7 K5 id:other nation:german; mark sq cx; mark other cx")
    plain(f"start phase:PFPh; {order}")
    assert (plain.has("sq", "cx"), plain.has("other", "cx")) == (False, True)
