import pytest


@pytest.fixture
def duel(plain):
    """Range 7, front to front, both BU. The TH# of pz is 9, its DRM +1, and its Final TK# 6. It is still set-up."""
    plain("place PzKpfwIVH K2 id:pz vca:K3/L2; place T-34/85 K9 id:t34 vca:K8/L8")
    return plain
