"""The support weapons keep secrets, and the computer copes with them."""

import pytest

from tests.support.self_play import seeded_dice
from tests.support.tables import Table

ARMED = (
    "terrain K3 wooden-building; place 8-3-8 K2 id:sq nation:german; place DC K2 id:dc holder:sq;"
    "place FT K2 id:ft holder:sq; place 2-4-7 K1 id:hs nation:german; place MTR K1 id:mtr holder:hs"
)


@pytest.mark.parametrize(
    "orders",
    [
        ["aim ft K3", "aim dc K3", "aim mtr K3 spotter:sq", "fire mtr K3 spotter:sq dice:6,5", "look"],
        ["next", "aim dc K3", "fire dc K3", "examine dc", "look"],
        ["next", "smoke sq K3 dice:1", "look"],
    ],
)
def test_nothing_tells_what_is_hidden_in_the_target(desk, orders):
    def replies(hidden):
        t = Table(desk)
        t(f"new ground:plain dice:table date:7/1944; {ARMED}; as allied; {hidden}; as axis; start phase:PFPh")
        return [t(order) for order in orders]

    first, *others = map(
        replies,
        (
            "place 4-4-7 A9 nation:russian hidden",
            "place 4-4-7 K3 nation:russian hidden",
            "place T-34/85 K3 vca:ne hidden",
        ),
    )
    assert others == [first, first]


def test_the_computer_fires_them_and_gives_no_refused_order(bare):
    with seeded_dice("weapons"):
        bare(f"new ground:plain date:7/1944; {ARMED}; place 4-4-7 K3 id:ivan nation:russian")
        bare("place 4-4-7 H6 id:yuri nation:russian; start phase:PFPh")
        replies = [bare("auto") for _ in range(3)]
    told = " ".join(reply.text for reply in replies)
    assert "ft fires" in told and "mtr fires" in told
    assert not any(reply.answer.get("refused") for reply in replies)
