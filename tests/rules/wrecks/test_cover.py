import pytest


def cover(t, question):
    answer = t(f"cover {question}").answer
    return answer["tem"], answer["hindrance"]


def test_d10_3_a_wreck_gives_tem(panther):
    t = panther
    assert [cover(t, q) for q in ("sq K1", "K5 K1", "sq K5")] == [(1, 0), (1, 0), (0, 0)]
    t("terrain K5 stone-building")
    assert cover(t, "sq K1") == (3, 0)


@pytest.mark.parametrize(
    ("script", "tem"),
    [
        ("place Tiger K5", 1),
        ("place M4 K5", 0),
        ("place M4 K5 id:v; abandon v", 1),
        ("place Blitz K5", 0),
        ("place Blitz K5 wreck", 1),
        ("place Tiger K5 id:v wreck; mark v dug-in", 0),
        ("place Tiger K5 id:v; mark v motion", 0),
    ],
)
def test_d9_3_what_gives_tem(t, script, tem):
    t(f"place squad K5 id:sq nation:german; {script}")
    assert cover(t, "sq K1") == (tem, 0)


def test_d9_3_not_until_the_afph_is_over_but_for_survivors(t):
    t("place Tiger K4 id:t; place squad K5 id:sq; start phase:MPh; move t K5; eliminate t dice:1,1; next to:AFPh")
    assert [cover(t, q) for q in ("sq K1", "t-crew K1", "K8 K1")] == [(0, 0), (1, 0), (0, 0)]
    t("next")
    assert [cover(t, q) for q in ("sq K1", "K8 K1")] == [(1, 0), (0, 1)]


def test_d10_3_a_wreck_hinders_through_its_hex(panther):
    t = panther
    t("place Tiger K5 wreck")
    assert [cover(t, q)[1] for q in ("K8 K1", "K8 K5", "K5 K8", "L8 L1", "K4 K1")] == [1, 0, 0, 0, 0]
    t("place M4 K6")
    assert cover(t, "K8 K1")[1] == 2


def test_d9_4_along_a_hexside_only_the_worse_hex_counts(t):
    t("place Tiger L4 id:a wreck")
    assert cover(t, "M5 K5")[1] == 1
    t("place Tiger L5 id:b wreck")
    assert cover(t, "M5 K5")[1] == 1
    t("mark b burning")
    assert cover(t, "M5 K5")[1] == 2


def test_d9_4_in_bypass_only_its_hexside_counts(t):
    t("place Tiger K5 wreck bypass:L4")
    assert [cover(t, q)[1] for q in ("K8 K1", "M4 J5")] == [0, 1]


def test_d10_3_a_burning_wreck_gives_smoke(panther):
    t = panther
    t("mark pz burning")
    assert [cover(t, q) for q in ("sq K1", "K8 K1", "K8 K5", "sq K5")] == [(0, 2), (0, 2), (0, 3), (0, 3)]
    t("place Tiger K5 id:w wreck")
    assert [cover(t, q) for q in ("sq K1", "K8 K1")] == [(1, 2), (0, 3)]
    t("mark w burning; blaze K3")
    assert t("cover K8 K1").answer == {"tem": 0, "hindrance": 6, "blocked": True}


def test_d10_3_fire_lanes_and_heavy_winds(panther):
    t = panther
    t("mark pz burning")
    assert [cover(t, f"{q} fire-lane") for q in ("K8 K1", "sq K1")] == [(0, 1), (0, 0)]
    t("wind heavy")
    assert [cover(t, q) for q in ("K8 K1", "sq K1", "K8 K5")] == [(0, 1), (0, 0), (0, 0)]


@pytest.mark.parametrize("end", ["mark m immobilized", "eliminate m no-survivors"])
def test_d9_3_a_defender_that_was_in_motion_gives_none_until_the_afph_is_over(t, end):
    t(f"place M4 K5 id:m; place squad K5 id:sq; mark m motion; start phase:MPh; next; {end}")
    assert [cover(t, q) for q in ("sq K1", "K8 K1")] == [(0, 0), (0, 0)]
    t("next to:RtPh")
    assert cover(t, "sq K1") == (1, 0)
