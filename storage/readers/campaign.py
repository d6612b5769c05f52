"""A campaign file: several battles in one TOML file. docs/campaigns.md has the format."""

from dataclasses import dataclass, replace
from typing import Any

import msgspec

from rules.core.refusal import Refused, unknown
from rules.core.text import fold
from rules.engine.campaign import MAX_BATTLES, Company
from rules.engine.limits import MAX_COUNTERS
from rules.units.weapons import SW_CALLED
from storage.readers.scenario import ScenarioFile, scenario_from, tidied
from storage.readers.script import at_place
from storage.readers.toml_text import lower_keys, reading

TomlTable = dict[str, Any]
_KEYS = ("title", "briefing", "replacements", "battles")
# A veteran has these fields from its first battle.
_WHAT_IT_IS = ("type", "nation", "side", "kind", "aamg", "bmg", "cmg")


@dataclass(frozen=True)
class CampaignFile:
    title: str
    briefing: str
    battles: list[ScenarioFile]
    replacements: bool = False
    company: Company | None = None


class _Outline(msgspec.Struct):
    title: str
    battles: list[TomlTable]
    briefing: str = ""
    replacements: bool = False


def scenario_or_campaign(toml: TomlTable) -> ScenarioFile | CampaignFile:
    return campaign_from(toml) if "battles" in toml else scenario_from(toml)


def campaign_from(toml: TomlTable, company: Company | None = None) -> CampaignFile:
    with reading("campaign"):
        for key in sorted(toml.keys() - {*_KEYS}):
            mistake = unknown("campaign key", key, _KEYS)
            raise Refused(f"{mistake} A battle's own keys go below its [[battles]].")
        prose = tidied({key: value for key, value in toml.items() if key != "battles"})
        if not prose.get("title"):
            raise Refused('A campaign needs a title, on a line like title = "The Long Road" above its [[battles]].')
        outline = msgspec.convert(prose | {"battles": toml["battles"]}, _Outline)
    if not 2 <= len(outline.battles) <= MAX_BATTLES:
        raise Refused(f"A campaign has from 2 to {MAX_BATTLES} battles, and that one has {len(outline.battles)}.")
    battles: list[ScenarioFile] = []
    roster: dict[str, TomlTable] = {}
    placed = 0
    for number, table in enumerate(outline.battles, 1):
        with at_place(f"battle {number}"):
            battles.append(_battle(lower_keys(table), roster))
        placed += sum(
            call.command.verb in ("place", "dump", "define")
            for _, call in (*battles[-1].ground_steps, *battles[-1].counter_steps)
        )
        if placed > MAX_COUNTERS:
            raise Refused(f"That campaign is over the limit of {MAX_COUNTERS:,} counters and types.")
    return CampaignFile(outline.title, outline.briefing, battles, outline.replacements, company)


def _battle(table: TomlTable, roster: dict[str, TomlTable]) -> ScenarioFile:
    """Reads one battle of the campaign.

    `roster` has the counters of the earlier battles by id, and gains this one's.
    """
    with reading("battle"):
        counters = msgspec.convert(tidied({"counters": table.get("counters", [])}), dict[str, list[TomlTable]])[
            "counters"
        ]
    veterans = []
    for number, counter in enumerate(counters, 1):
        if "type" not in counter and "id" in counter:
            with at_place(f"counter {number}"):
                counter |= _stand_in(counter, roster)
            veterans.append(_id(counter))
    roster |= {_id(counter): counter for counter in counters if "id" in counter}
    file = scenario_from(table | {"counters": counters})
    if file.scenario.player or file.scenario.lessons:
        raise Refused("A campaign's battle is for either side, so it has no player and no lessons.")
    if file.card.groups:
        raise Refused("A campaign's battle begins by itself, so it has no groups. Use [[counters]].")
    if not (file.scenario.two_sided and file.scenario.turns):
        raise Refused("A campaign's battle must come to an end: give it turns, and goals that name their winner.")
    return replace(file, scenario=msgspec.structs.replace(file.scenario, veterans=frozenset(veterans)))


def _stand_in(veteran: TomlTable, roster: dict[str, TomlTable]) -> TomlTable:
    """What to place, so that a veteran's place is checked like any other long before it is known who survives."""
    id = _id(veteran)
    if id not in roster:
        raise unknown("counter in an earlier battle called", id, roster, "A fresh counter needs a type.")
    first = roster[id]
    if first.get("wreck") or "holder" in first or fold(str(first["type"])) in SW_CALLED:
        raise Refused(f"{id} cannot be a veteran: a wreck stays on its field, and a weapon goes with its holder.")
    if stated := [key for key in (*_WHAT_IT_IS, "wreck") if key in veteran]:
        raise Refused(f"{id} is a veteran, and stays what it was. Leave out {stated[0]}, or give it a type.")
    return {key: first[key] for key in _WHAT_IT_IS if key in first}


def _id(counter: TomlTable) -> str:
    return str(counter["id"]).lower()
