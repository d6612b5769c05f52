import pytest

from rules.engine.language import parse, split_commands, unfinished


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("/Place   “pzkpfw ivh”  k5  ID:Pz", {"type": "pzkpfw ivh", "hex": "k5", "id": "Pz"}),
        ("place hex:K5 Tiger WRECK", {"type": "Tiger", "hex": "K5", "wreck": "yes"}),
        ("place hidden Tiger K5", {"type": "Tiger", "hex": "K5", "hidden": "yes"}),
        ("place type: Tiger hex: K5", {"type": "Tiger", "hex": "K5"}),
        ("mark x hidden", {"id": "x", "marker": "hidden"}),
        ("move t K5, K6 road:no", {"id": "t", "hex": "K5, K6", "road": "no"}),
        ("roll secret", {"secret": "yes"}),
        ("roll MC note:it's", {"for": "MC", "note": "it's"}),
        ("cover a K1 fire_lane", {"target": "a", "from": "K1", "fire-lane": "yes"}),
        (r"import C:\games\a.vsav", {"file": r"C:\games\a.vsav"}),
        ('ruling place "T-34 M43" K5 reason:"a; b"', {"command": 'place "T-34 M43" K5', "reason": "a; b"}),
        ('why command:"fire su"', {"command": "fire su"}),
    ],
)
def test_the_text_form(text, words):
    call = parse(text)
    assert call.words == words
    assert parse(str(call)) == call


def test_semicolons_split_commands_but_not_quotes():
    assert split_commands('roll note:"a; b" ;; look;next') == ['roll note:"a; b"', "look", "next"]


def test_an_unfinished_command_says_what_is_being_typed():
    assert unfinished('place "T-3')[2:] == ("type", '"T-3')
    assert unfinished("place Tiger K5 side:al")[1:3] == ({"type": "Tiger", "hex": "K5", "side": "al"}, "side")
    assert unfinished("place Tiger K5 wr")[2:] == (None, "wr")


@pytest.mark.parametrize(
    ("command", "saying"),
    [
        ("scrunge sq pz", "Do you mean `scrounge sq pz`?"),
        ("place Panthr K5", "Did you mean Panther?"),
        ("place T-34 K5", "T-34 M41, T-34 M43, T-34/85"),
        ("place Tiger K5 wrek:yes", "Did you mean wreck?"),
        ("place PzKpfw IVH K5", "quotes"),
        ('place "Tiger K5', "never closed"),
        ("place Tiger K5 id:a id:b", "twice"),
        ("place Tiger K5 id:pz", "already"),
        (f"place Tiger K5 id:{'a' * 33}", "up to 32"),
        ("tokill pz", "needs tk"),
        ("examine pzz", "Did you mean pz?"),
        ("look; look", "do"),
        *[(f"tokill pz {n} dice:1,2", "0 to 999") for n in ("1000", "-1", "1e1", "nan", "1_0", "٣", "9.5")],
        ("roll drm:100 dice:1,2", "-99 to 99"),
        ("roll count:101", "1 to 100"),
        ("roll dice:0,7", "1 to 6"),
        (f"roll dice:{'1,' * 101}", "100 dice"),
        (f"move sq {'K5,' * 101}", "100 hexes"),
        (f"roll note:{'x' * 2000}", "2,000 characters"),
        ("roll for:x", "kind of roll"),
        ("why why look", "inside another"),
        ("do do look", "inside another"),
        ("do " + "look;" * 21, "20 questions"),
        ("new", "already"),
    ],
)
def test_bad_input_names_its_cause_and_changes_nothing(panther, command, saying):
    panther.refuses(command, saying=saying)


def test_table_dice_too_few_and_too_many(panther):
    panther("start")
    panther.refuses("scrounge sq pz", saying="scrounging dr")
    assert panther.reply.buttons[3] == "scrounge sq pz dice:4"
    assert "ignored: 5 and 6" in panther("scrounge sq pz dice:4,5,6").text


def test_the_bots_dice_refuse_typed_ones(bare):
    assert len(bare("roll count:100").rolls[0]["faces"]) == 100
    bare("new")
    bare.refuses("roll dice:1,1", saying="dice:table")


def test_do_stops_at_the_first_refusal(t):
    reply = t.send("do place Tiger K5 id:a; place Nothing K6; place Tiger K7 id:b")
    assert (list(reply.state["counters"]), reply.answer["stopped"]) == (["a"], "place Nothing K6")
    t.refuses("do place Nothing K6; place Tiger K7")


def test_why_gives_every_reason_and_does_nothing(panther):
    panther("mark sq broken; start phase:MPh")
    reply = panther("why scrounge sq pz")
    assert (reply.answer, reply.rules) == ({"allowed": False}, ["D10.5", "A3"])
    assert "broken" in reply.text
    assert panther("why move sq K6").answer == {"allowed": True}
    assert panther["sq"].hex == "K5"


@pytest.mark.parametrize("typed", ["PzIVH", '"Pz IV H"', '"Panzer IVH"', '"PzKw IVH"', "pz4h"])
def test_players_spellings_of_a_type(t, typed):
    assert t(f"place {typed} K5 id:t").state["counters"]["t"]["type"] == "PzKpfw IVH"


def test_a_nickname_finds_a_type_from_a_listing(t):
    t('define "JgdPz VI" nation:german; define M26 nation:american; place Jagdtiger A1; place Pershing A2')
    assert [counter.type for counter in t.counters()] == ["JgdPz VI", "M26"]


def test_an_ambiguous_type_gets_the_right_choices(t):
    t('define "PzKpfw IVZ" nation:german')
    reply = t.refuses('place "Panzer IV" K5')
    assert ("PzKpfw IVH" in reply.text, "PzKpfw IVZ" in reply.text, "PzKpfw VG" in reply.text) == (True, True, False)


def test_players_spellings_of_a_hex_and_of_bu(bare):
    bare("new boards:1/20; place Tiger 01K5 id:t; expose t; mark t BU")
    assert (bare["t"].hex, bare["t"].markers) == ("1K5", [])


def test_other_names_that_players_use(t):
    t('place "SdKfz 251/1" A1; place "Opel Blitz" A2; place Tiger K5 id:t; unmark t BU')
    assert ([counter.type for counter in t.counters()][:2], t["t"].markers) == (["SPW 251/1", "Opel 6700"], ["ce"])
    t.refuses("place T-34/76 K5", saying="T-34 M41 or T-34 M43")
