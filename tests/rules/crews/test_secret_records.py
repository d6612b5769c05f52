"""Games that differ only in an armor leader or a Bore Sighted hex look alike to the enemy, until a roll uses that."""

import pytest

from storage.files import MAX_FILE
from tests.support.tables import Table

FIELD = """new ground:plain dice:table date:7/1944; place PzIVH K2 id:pz vca:K3/L2; place PaK-40 M2 id:gun vca:L2/M3;
    place T-34/85 K7 id:t vca:K6/L6; place 4-4-7 K5 id:sq nation:russian; expose pz"""
RECORDS = (
    "put pz K2 leader:none; boresight gun L9",
    "put pz K2 leader:9-1; boresight gun K6",
    "put pz K2 leader:6+1; boresight gun L8; boresight pz K6",
)
QUESTIONS = ("look", "examine pz", "examine gun", "aim t pz", "odds fire sq pz", "log 99")


def seen_by_the_enemy(desk, record, script):
    t, story = Table(desk), []
    t(f"{FIELD}; as axis; {record}")
    for side, command in script:
        t(f"as {side}; {command}")
        story += [t.reply.public, t("as allied").state, *((each, t.send(each)) for each in QUESTIONS)]
    export = t("export") and t.reply.files[0].make(MAX_FILE).replace(t.record.code.encode(), b"")
    return [*story, export.splitlines()]


@pytest.mark.parametrize(
    "script",
    [
        [("all", "start phase:PFPh"), ("axis", "fire pz sq weapon:mg dice:6,5"), ("axis", "fire gun t dice:6,5")],
        [("all", "start phase:MPh"), ("axis", "move pz K3 duel"), ("allied", "fire t pz dice:1,2,5,6")],
        [("all", "start side:allied phase:MPh"), ("allied", "move t K6")],
    ],
)
def test_a_side_record_does_not_show(desk, script):
    first, *twins = (seen_by_the_enemy(desk, record, script) for record in RECORDS)
    for twin in twins:
        for one, other in zip(first, twin, strict=True):
            assert one == other
