from functools import cache

import pytest

from bot.commands import games
from storage.skirmishes import battles
from tests.support.tables import choice, tap

company_file = cache(battles.company)  # Painting its eight boards is slow.


@pytest.fixture
def company(bare, monkeypatch):
    monkeypatch.setattr(games, "company", company_file)
    bare("new company seed:1 play:both dice:table; start side:axis phase:PFPh")
    return bare


def decide(t, winner):
    """Wipes the loser out."""
    for name, each in list(t("look").state["counters"].items()):
        if each["side"] != winner and each["kind"] in ("infantry", "vehicle") and not t.game.scenario.outcome:
            t(f"remove {name}")
    assert t.game.scenario.winner == winner
    return t


def test_a_company_has_time_for_two_jobs_and_only_between_battles(company):
    company.refuses("refit rest", saying="between its battles")
    assert "refit scrounge" in decide(company, "axis").last.text
    company("refit rest")
    company.refuses("refit rest", saying="done already")
    company("refit replenish")
    company.refuses("refit scrounge", saying="no time left")


@pytest.mark.parametrize(("jobs", "short"), [("refit replenish; ", False), ("", True)])
def test_a_company_that_does_not_replenish_fights_under_a_shortage(company, jobs, short):
    company("mark anton low-ammo")
    decide(company, "axis")(f"{jobs}next")
    assert (company.game.find("adler").shortage, company.has("anton", "low-ammo")) == (short, short)
    assert not company.game.find("sokol").shortage


@pytest.mark.parametrize(("jobs", "dry"), [("refit replenish; ", False), ("", True)])
def test_a_second_shortage_running_empties_the_guns_and_weakens_the_squads(company, jobs, dry):
    decide(company, "axis")("next")
    assert not company.has("bruno", "no-ap")
    decide(company, "axis")(f"{jobs}next")
    assert (company.has("anton", "no-he"), company.has("bruno", "no-he", "no-ap")) == (dry, dry)
    assert company.game.side == ("allied" if dry else "axis")
    assert company["adler"].strength == ("4-4-7" if dry else "4-6-8")


def test_with_no_truck_replenishing_takes_all_the_time_and_brings_a_new_one(company):
    company("remove opel")
    decide(company, "axis")("refit replenish")
    company.refuses("refit rest", saying="no time left")
    company("next")
    assert company.has("opel", "ammo-supply")


def test_what_is_scrounged_between_battles_is_kept(company):
    decide(company, "axis")("refit scrounge dice:" + ",".join("1" + "234561" * 8))
    company("next")
    assert company.counters(kind="weapon", side="axis")


@pytest.mark.parametrize(("job", "squads"), [("rest", 4), ("replenish", 2)])
def test_rest_brings_the_infantry_back_to_strength(company, job, squads):
    company("eliminate adler; mark falke broken; check falke dice:5,6")
    decide(company, "axis")(f"refit {job}; next")
    assert len(company.counters(side="axis", strength="4-6-8")) == squads


@pytest.mark.parametrize(("how", "comes_back"), [("no-survivors", True), ("burn", False)])
def test_a_wreck_can_be_recovered_unless_it_has_burnt(company, how, comes_back):
    company(f"eliminate bruno {how}")
    assert decide(company, "axis").send("refit recover").ok == comes_back
    assert ("bruno" in company("next").state["counters"]) == comes_back


@pytest.mark.parametrize(("face", "battles"), [(3, "1 battle"), (4, "0 battles")])
def test_after_a_defeat_a_recovery_needs_a_3_and_replacements_fill_the_rest(company, face, battles):
    company("eliminate bruno no-survivors")
    decide(company, "allied")(f"refit recover dice:{face}; next")
    assert (
        company["adler"].strength == "4-6-7" and f"): {battles}" in company("company").text.partition("bruno")[2][:40]
    )


def test_a_kill_goes_on_the_firers_record(company):
    company(f"put sokol {company.game.map.around(company['falke'].hex)[0]}")
    company("mark sokol broken; fire falke sokol dice:1,2,6,6,6,6")
    assert "sokol" not in company and "falke (4-6-8 squad): 0 battles, 1 kill" in company("company").text


def test_a_company_is_disbanded_at_its_third_defeat(company):
    for _ in range(2):
        assert decide(company, "allied")("refit replenish; next").state["winner"] is None
    company("next to:PFPh")
    company(f"put sokol {company.game.map.around(company['falke'].hex)[0]}")
    company("mark sokol broken; fire falke sokol dice:1,2,6,6,6,6")
    assert decide(company, "allied").last.state["winner"] == "allied" and "disbanded" in company.last.text
    assert "Debrief" in company.last.text


def test_a_company_survives_an_export_between_its_battles(company):
    decide(company, "axis")("refit rest")
    before = company.game.campaign
    company("export game.json; end; new dice:table; import game.json")
    assert company.game.campaign == before


def test_the_panel_says_what_going_on_gives_up(company):
    assert "time for two of these" in decide(company, "axis")("panel").text
    assert "gives up the time" in choice(company, "Begin").note
    assert "Ammunition Shortage" in choice(company, "Begin").note
    tap(company, "Replenish", "Rest")
    assert choice(company, "Begin").note == ""
    assert "opel (Opel 6700, carries shells)" in tap(company, "My company").text


def test_the_panel_says_that_fetching_a_truck_takes_all_the_time(company):
    company("remove opel")
    decide(company, "axis")
    assert choice(company, "Replenish").note.startswith("takes all the time")
