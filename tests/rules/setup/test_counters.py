from rules.engine import limits


def test_a3_the_sequence_of_play(bare):
    t = bare
    t("new first:allied")
    t.refuses("next", "A3")
    t("start turn:3 side:axis phase:APh")
    clocks = [tuple(t("next").state.values())[:3] for _ in range(3)]
    assert clocks == [(3, "axis", "CCPh"), (4, "allied", "RPh"), (4, "allied", "PFPh")]
    assert t("next PFPh").state["side"] == "axis"
    t.refuses("start", "A3")


def test_sides_nations_and_ids(t):
    t("place M4 K5; place squad K5 side:allied; place Tiger K6 side:allied; place squad K6 nation:finnish")
    assert [(id, c["side"], c["nation"]) for id, c in t.last.state["counters"].items()] == [
        ("afv1", "allied", "american"),
        ("sq1", "allied", "american"),
        ("afv2", "allied", "german"),
        ("sq2", "axis", "finnish"),
    ]


def test_the_limit_on_counters(t, monkeypatch):
    monkeypatch.setattr(limits, "MAX_COUNTERS", 2)
    t("place Tiger K5; place Tiger K5")
    t.refuses("place Tiger K5", saying="at most 2 counters")


def test_put_and_remove_take_their_load_along_or_leave_it(t):
    t("place Blitz K5 id:truck; place squad K5 id:sq; load sq truck; start")
    assert "By hand" in t("put truck A1 side:allied").text
    assert (t["sq"].hex, t["sq"].side, t["sq"].holder) == ("A1", "allied", "truck")
    t("remove truck")
    assert (t["sq"].hex, t["sq"].holder) == ("A1", None)


def test_d6_1_capacity(t):
    t('place "SPW 251/1" K5 id:ht; place Tiger K5 id:t')
    for id, type in zip("abcd", ("squad", "crew", "leader", "hs"), strict=True):
        t(f"place {type} K5 id:{id}")
    t("load a ht; load b ht; load c ht")
    t.refuses("load d ht", "D6.1")
    t.refuses("load d t", "D6.1")
    t("load d t rider; unload a")
    t.refuses("load a t rider", "D6.2")


def test_my_own_markers_are_free_only_in_set_up(panther):
    panther("mark pz scrounged; unmark pz scrounged; place Tiger K6 id:t; mark t abandoned; start")
    panther.refuses("mark pz scrounged", "D10.5")
    panther.refuses("mark t ce", "D5.33")
    panther.refuses("mark sq dug-in")
    panther("unmark t abandoned; mark sq ti; mark sq pinned; mark sq broken")
    assert panther["sq"].markers == ["broken"]


def test_examine_names_every_marker(battery):
    text = battery("mark truck bogged; mark truck hidden; examine truck").text
    assert "ammo-supply, bogged, hidden" in text


def test_define_never_replaces_and_a_rule_asks_for_what_is_missing(t):
    t.refuses("define panther weight:1", saying="never replaced")
    t.refuses("define Cat aka:Tiger", saying="taken")
    t.refuses("define Cat gun:75XL", saying="75LL")
    t("define Cat nation:german drive:tracked armor:closed mp:12; place Cat K5 id:cat; place Blitz K5 id:w wreck")
    t("start phase:MPh")
    t.refuses("push cat w", saying='define "Cat" weight:')
    t.refuses("tokill cat 5 dice:6,6", saying="cs:")
    t("define Cat weight:6; push cat w")
    t.refuses("define Cat weight:7", saying="never replaced")
