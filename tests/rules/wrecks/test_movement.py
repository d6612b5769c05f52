import pytest


def test_d10_2_infantry_pays_only_for_smoke(panther):
    t = panther
    t("place squad K4 id:foot; place cavalry K4 id:horse; place Tiger K5 id:w wreck")
    assert t("cost horse K5").answer["extra"] == 0
    t("mark pz burning; mark w burning; start phase:MPh")
    assert [t(f"move {unit} K5").answer["extra"] for unit in ("foot", "horse")] == [1, 1]
    assert t("wind heavy; cost foot K5").answer["extra"] == 0


@pytest.mark.parametrize(
    ("terrain", "how", "each"),
    [
        ("open", "", 1),
        ("open", "road", 2),
        ("woods", "", 2),
        ("woods-road", "", 2),
        ("woods-road", "road", 4),
        ("bridge", "", 4),
        ("sunken-road", "", 4),
        ("elevated-road", "", 4),
        ("woods", "bypass:L4", 2),
        ("open", "reverse", 4),
    ],
)
def test_d10_2_extra_cost_by_terrain(panther, terrain, how, each):
    t = panther
    t(f'terrain K5 {terrain}; place Tiger K4 id:t; place M4 K5; define bike like:"Kfz 1" drive:motorcycle')
    t("place bike K5; place bike K4 id:mc; dump K5 SU-152")
    assert t(f"cost t K5 {how}").answer == {"extra": 2 * each, "blocked": False}
    assert t("cost mc K5").answer["extra"] == 0


def test_d10_2_wrecks_do_not_overstack(panther):
    assert not panther("place Tiger K5; place squad K5; place hs K5; place crew K5; look K5").answer["overstacked"]
    assert panther("place hs K5; look K5").answer["overstacked"]


def test_d10_2_bypass_is_blocked_from_either_hex(t):
    t("place Tiger K5 wreck bypass:L4; place Tiger K4 id:t; start phase:MPh")
    t.refuses("move t K5 bypass:L4", "D10.2", "D2.31")
    t.refuses("move t L4 bypass:K5", "D10.2", "D2.31")
    t("move t K5 bypass:J4")
    assert t["t"].mp_spent == 1 + 2 + 2


@pytest.mark.parametrize(("terrain", "rule"), [("one-lane-bridge", "B6.431"), ("sunken-lane", "B4.43")])
@pytest.mark.parametrize("blocker", ["Tiger K5 wreck", "Blitz K5"])
def test_d10_2_narrow_ways_are_closed(t, terrain, rule, blocker):
    t(f'terrain K5 {terrain}; place {blocker}; place Tiger K4 id:t; place "Kfz 1" K4 id:car; place squad K4 id:sq')
    assert t("start phase:MPh; cost t K5").answer["blocked"]
    t.refuses("move t K5", "D10.2", rule)
    t("move car K5; move sq K5")


@pytest.mark.parametrize(
    ("type", "move", "spent"),
    [
        ("Tiger", "K5,K6", 3),
        ("Tiger", "K5,K6 road", 3),
        ("SPW 251/1", "K5,K6 road", 2),
        ("PSW 222", "K5", 4),
        ("PSW 222", "K5 reverse", 7),
        ("Blitz", "K5 reverse", 13),
        ("Blitz", "K9 mp:6½", 7.5),
        ("Blitz", "K5 mp:3 reverse", 4),
        ("Blitz", "K5 mp:all", 28),
        ("cart", "K5,K6 road", 2),
    ],
)
def test_d2_1_what_a_move_costs(t, type, move, spent):
    t(f'define cart like:Blitz drive:wagon mp:8; place "{type}" K4 id:v; start phase:MPh; move v {move}')
    assert t["v"].mp_spent == spent


def test_d2_1_the_allotment_and_what_i_cannot_price(t):
    t("terrain K5 woods; place Tiger K4 id:t; place Tiger off id:late; start phase:MPh")
    t.refuses("move t K5", saying="mp:")
    t.refuses("move t K9", saying="not next to")
    t.refuses("move t K5 mp:12", "D2.1", saying="13 MP")
    t("move t K5 mp:12 esb:1; move late A1")
    assert t["late"].mp_spent == 1


def test_d2_4_stopping_and_motion(t):
    t("place Tiger A1 id:a; place Tiger C1 id:b; place Tiger E1 id:c; place Tiger G1 id:d; start phase:MPh")
    t("move a A2; move b C2 motion; move c E2 mp:11; move d G2 mp:all; next")
    assert [(t[id].mp_spent, t.has(id, "motion")) for id in "abcd"] == [
        (3, False),
        (2, True),
        (12, True),
        (12, False),
    ]
    t("next to:PFPh; next to:PFPh")
    t.refuses("fire b dice:3,3", "D2.4")
    t("next; move b C3; next")
    assert [(t[id].mp_spent, t.has(id, "motion")) for id in "bc"] == [(2, False), (1, False)]


def test_a_refusal_gives_every_failing_condition(t):
    t("place Tiger K4 id:t; mark t bogged; blaze K5; start")
    t.refuses("move t K5", "D10.2", "A3", "D.7", "B25.4")


def test_d10_4_a_wreck_outlasts_the_turns(panther):
    panther("mark pz burning; terrain K5 woods; start")
    assert "B25.14" in panther("next to:RtPh").rules
    panther.pass_player_turns(4)
    assert panther.has("pz", "burning")


def test_d10_41_a_blaze_removes_wrecks(panther):
    t = panther
    t("place Tiger K5 id:t; place Tiger K6 id:near wreck; start; blaze K5")
    assert ("pz" in t, "near" in t, "t" in t) == (False, True, True)
    assert "D10.41" in t("eliminate t no-survivors").rules
    assert "t" not in t


def test_d10_42_who_can_push(t):
    t("define heavy like:Tiger weight:31; define enough like:Tiger weight:27.9; define short like:Tiger weight:27.8")
    t("place heavy K5 id:w wreck; mark w burning; place enough K5 id:a; place short K5 id:b; place squad K5 id:sq")
    t('place GAZ-MM M5 id:small wreck; place "PSW 233" M5 id:car; place "SdKfz 7" M5 id:soft')
    t('place "SPW 251/1" M5 id:ht; start')
    t.refuses("push a w", "D10.42", "A3")
    t("next to:MPh")
    t.refuses("push b w", "D10.42", saying="needs 27.9")
    for pusher in ("car", "soft", "sq"):
        t.refuses(f"push {pusher} small", "D10.42")
    t("push a w; push ht small; next")
    assert t.counters(kind="wreck") == []


def test_d10_42_pushing_costs_half_the_allotment(t):
    t("terrain K5 one-lane-bridge; place Blitz K5 id:w wreck; place M4 K4 id:m4; terrain M5 sunken-lane")
    t("place Blitz M5 id:stuck wreck; place M4 M5 id:lane; place M4 A1 id:two")
    t("place Blitz A1 id:x wreck; place Blitz A1 id:y wreck; place Blitz A1 id:z wreck; start side:allied phase:MPh")
    t("push m4 w; push two x; push two y")
    assert (t["m4"].hex, t["m4"].mp_spent, t["two"].mp_spent) == ("K5", 1 + 1 + 4 + 6.5, 13)
    t.refuses("push two z", "D10.42", "D2.1")
    t.refuses("push lane stuck", "D10.42", "B4.43")


@pytest.mark.parametrize("mishap", ["mark t bogged", "mark t stunned", "abandon t", "eliminate t burn"])
def test_d10_42_the_pusher_must_stay_mobile(panther, mishap):
    panther(f"place Tiger K5 id:t; start phase:MPh; push t pz; {mishap}; next")
    assert "pz" in panther


def test_d2_4_motion_that_is_reported_or_cannot_be_paid_off_stays(t):
    t("place Tiger A1 id:a; place Tiger C1 id:b; mark b motion; start phase:MPh")
    t.refuses("move a A2,A3,A4,A5,A6,A7,A8,A9,A10,A11,A12,A13 mp:all", "D2.1")
    t("move a A2; mark a motion; spend b 12; next")
    assert [(t[id].mp_spent, t[id].markers) for id in "ab"] == [(2, ["motion"]), (12, ["motion"])]
