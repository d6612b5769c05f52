import pytest


def test_d7_11_a_bow_ft_adds_its_whole_firepower_and_can_run_dry(plain):
    plain("define odd like:PzKpfwIVH ft_fp:24 ft_x:10; place odd K2 id:x vca:se; place PzIVH J2 id:pz vca:se")
    plain("place 4-4-7 K3 id:sq nation:russian; terrain K3 brush; start phase:MPh")
    assert plain("cost x K3 overrun").answer["fp"] == plain("cost pz K3 overrun").answer["fp"] + 24
    plain("move x K3 overrun dice:5,5,1,2,1,2")
    assert plain.has("x", "ft-disabled")


@pytest.fixture
def overrun(plain):
    plain('place PzIVH K2 id:pz vca:se; place "45mm PTP obr. 32" K3 id:gun vca:se; start phase:MPh')
    plain("move pz K3 overrun dice:6,5,1,2")
    return plain


@pytest.mark.parametrize(("dr", "left"), [(1, False), (6, True)])
def test_a9_74_an_afv_that_stays_rolls_for_the_gun_beneath_it(overrun, dr, left):
    overrun(f"next dice:{dr}")
    assert ("gun" in overrun) == left


def test_one_that_drives_on_does_not(overrun):
    assert overrun("move pz K4; next").rolls == []
