import pytest


def benefit(t, id="su", options=""):
    return t(f"fire {id} {options} dice:2,3").answer["benefit"]


def test_e10_1_only_a_circled_b_gets_a_supply(t):
    t("place SU-122 K5 id:su; place SU-122 K7 id:short shortage; place ZIS-5 K6 id:truck; place squad K5 id:sq")
    for armed in ("su", "SU-122", "truck", "sq"):
        t.refuses(f"supply truck {armed}", "E10.1")
    t("supply truck short; place ZIS-5 K6 id:late; start")
    t.refuses("supply late SU-152", "E10.1")
    t("place ZIS-5 off id:fresh; supply fresh SU-152")


@pytest.mark.parametrize(
    ("pp", "gun", "fits"), [(14, "99", False), (15, "99", True), (19, "100", False), (20, "100", True)]
)
def test_e10_11_capacity(t, pp, gun, fits):
    t(f"define lorry like:Blitz pp:{pp}; define spg like:Wespe gun:{gun}; place lorry K5 id:v")
    if not fits:
        t.refuses("supply v spg", "E10.11")
    t(f"supply v spg ssr:{'no' if fits else 'yes'}")
    assert t.has("v", "ammo-supply")


def test_e10_11_dyo_cost(t):
    assert t("place ZIS-5 K5 id:v; supply v SU-152").answer == {"cost": 34}


def test_e10_12_no_passengers(battery):
    t = battery
    t("place leader K6 id:smc; place ZIS-5 K6 id:full; load smc full")
    t.refuses("supply full su", "E10.12")
    t("unload smc")
    t.refuses("load smc truck", "E10.12")
    assert t["truck"].pp == 0


def test_e10_12_the_counter_stays_aboard(battery):
    battery.refuses("unmark truck ammo-supply", "E10.12")
    battery.refuses("mark su ammo-supply", "E10.12")
    battery("start phase:MPh; move truck K7")
    assert battery.has("truck", "ammo-supply")


@pytest.mark.parametrize(
    ("script", "helped", "why"),
    [
        ("look", True, "truck"),
        ("put truck K5", True, "truck"),
        ("mark su low-ammo", True, "truck"),
        ("button su", False, "must be CE"),
        ("put truck K7", False, "not in or next to"),
        ("barrier K5 K6", False, "not Accessible"),
        ("put truck K6 side:axis", False, "no supply"),
    ],
)
def test_e10_2_the_benefit(battery, script, helped, why):
    reply = battery(f"{script}; start phase:PFPh; fire su dice:5,6")
    assert (reply.answer["benefit"], reply.answer["result"]) == (helped, "none" if helped else "low-ammo")
    assert why in reply.text
    assert ("B12" if helped else "Circled B10") in reply.text


def test_e10_2_declining_and_insisting(battery):
    battery("place SU-152 K9 id:far; expose far; start phase:PFPh")
    battery.refuses("fire far supply:truck dice:2,3", "E10.2")
    assert not benefit(battery, options="supply:none")
    assert not battery.has("truck", "prep-fire")


def test_e10_2_identical_armament(battery):
    t = battery
    t("define stubby like:SU-152 gun:152*; place stubby K7 id:odd; place ISU-152 K7 id:isu; expose odd; expose isu")
    t("start phase:PFPh")
    assert (benefit(t, "odd"), benefit(t, "isu")) == (False, True)


def test_e10_2_two_at_a_time(battery):
    t = battery
    for id in "bcd":
        t(f"place SU-152 K7 id:{id}; expose {id}")
    t("start phase:PFPh")
    assert [benefit(t, id) for id in ("su", "b", "c")] == [True, True, False]
    t("put b K9")
    assert benefit(t, "d")
    t("next to:RPh; next to:DFPh")
    assert benefit(t, "c")


def test_e10_21_prep_fire_holds_the_supply(battery):
    battery("start phase:PFPh; fire su dice:2,3; next")
    battery.refuses("move truck K7", "E10.21")
    battery.refuses("spend truck 1", "E10.21")
    battery("next to:RPh; next to:DFPh; fire su dice:2,3")
    assert battery["truck"].markers == ["ammo-supply"]


@pytest.mark.parametrize(
    ("script", "helped"),
    [
        ("look", False),
        ("next to:AFPh", True),
        ("move su L5; next to:AFPh", False),
        ("spend su 1 vca:e; next to:AFPh", True),
        ("move truck L5; next to:AFPh", True),
        ("next to:MPh", True),  # Defensive First Fire
    ],
)
def test_e10_21_no_benefit_in_bounding_fire(battery, script, helped):
    battery(f"start phase:MPh; {script}")
    assert benefit(battery) == helped


def test_e10_6_placing_a_dump(battery):
    t = battery
    assert t("dump K4 su id:pile").answer == {"cost": 25}
    t.refuses("dump K4 Tiger", "E10.1")
    t("start phase:MPh")
    t.refuses("dump K4 su", "E10.6")
    t.refuses("move pile K3")


def test_e10_6_a_dump_is_a_supply_like_any_other(battery):
    t = battery
    t("remove truck; dump K4 su id:pile; dump A1 su id:b; dump C1 su id:c; dump E1 su id:d; mark su low-ammo")
    t("start; ift b 8 dice:3,4; ift c 8 dice:3,3")
    assert (t["b"].markers, "c" in t) == (["ammo-supply"], False)
    assert "E10.5" in t("ift d 8 dice:1,2,6,6").rules
    t("next")
    assert benefit(t)
    t("next to:RPh; replenish su")
    t.pass_player_turns(4, "6,6")
    assert "pile" not in t
    assert not t.has("su", "low-ammo")
