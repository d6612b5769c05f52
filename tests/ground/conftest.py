import pytest


@pytest.fixture
def plain(bare):
    bare("new ground:plain dice:table date:7/1944")
    return bare


@pytest.fixture
def tank(plain):
    """It has 13 MP and normal ground pressure, is buttoned up, and faces K3 and L2."""
    plain("place PzKpfwIVH K2 id:pz vca:K3/L2; start phase:MPh")
    return plain
