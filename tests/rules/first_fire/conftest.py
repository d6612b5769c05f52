import pytest

from tests.support.self_play import seeded_dice

TANKS = "place T-34/85 K1 id:t vca:K2/L1; place PzKpfwIVH K9 id:pz vca:K8/L8; place PzKpfwIVH W9 id:b vca:W8/X8"


@pytest.fixture
def own(t):
    """On an own board, a T-34 looks down column K at one of two tanks. The Axis side is to move."""
    t(f"{TANKS}; start phase:MPh; as axis")
    return t


@pytest.fixture
def battle(plain):
    plain(f"{TANKS}; start phase:MPh; as axis")
    return plain


@pytest.fixture
def sentry(bare):
    """With the bot's dice. This T-34 has no rate of fire."""
    with seeded_dice(1):
        bare('new ground:plain date:7/1944; place "T-34 M41" K1 id:t vca:K2/L1; place PzKpfwIVH K9 id:pz vca:K8/L8')
        bare("start phase:MPh; as allied")
        yield bare


@pytest.fixture
def players(bare):
    """Users 1 and 2 play Axis and Allied on an own board."""
    axis, allied = bare.user("1"), bare.user("2")
    axis(f"new dice:table date:7/1944; {TANKS}; seat 2 allied; start phase:MPh")
    return axis, allied
