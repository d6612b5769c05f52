import pytest


@pytest.fixture
def tank(plain):
    """It has 13 MP and normal ground pressure, is buttoned up, and faces K3 and L2."""
    plain("place PzKpfwIVH K2 id:pz vca:K3/L2; start phase:MPh")
    return plain
