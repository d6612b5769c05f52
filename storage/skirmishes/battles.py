"""A skirmish, or a company's run of them, as the scenario file that one could have typed."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import Any, NamedTuple

from rules.board.geometry import HEXSPINES, Point
from rules.core.lists import only_if
from rules.core.sides import SIDES, Side, enemy_of
from rules.core.text import series
from rules.engine.campaign import MAX_BATTLES, MOST_DEFEATS, Company
from storage.readers.campaign import CampaignFile, TomlTable, campaign_from
from storage.readers.scenario import ScenarioFile, scenario_from
from storage.skirmishes.ground import HOME, Field
from storage.skirmishes.lists import Force, Size, lists

_TIES = (
    ("{own} supplies alive more", "That is level, but only the {people} have shells for tomorrow."),
    ("{own} infantry hold more", "That is level, but the {people} come away with more weapons."),
    ("{own} cvp > {other} cvp", "That is level, but the {people} have lost less."),
)
_HOW_TIES_GO = (
    "If that is level after turn {turns}, it goes by who still has his Ammo Vehicle, then by weapons held, and then "
    "by losses."
)
_ADVICE = (
    "A squad that stops for a turn at a wreck may find machine guns. Your big gun never runs low beside its truck, "
    "with its hatches open; but a truck that burns blows up."
)
_LOW = " The gun is low on shells already, and two turns beside the truck would refill it."


class _Types(NamedTuple):
    """Which of the armies' pairs of tanks and of guns are fielded."""

    tank: int
    gun: int


def skirmish(seed: int, size: str) -> ScenarioFile:
    draw, scale = Random(f"{size} {seed}"), lists().sizes[size]
    battle = _Battle(draw, scale, dict.fromkeys(SIDES, scale.force), _types(draw))
    return scenario_from(battle.written(draw.choice(lists().places)))


def company(seed: int, side: Side) -> CampaignFile:
    draw, army, battles = Random(f"company {seed}"), lists().armies[side], list[TomlTable]()
    types = _types(draw)
    for enemy, place in zip(lists().company.enemies, draw.sample(lists().places, MAX_BATTLES), strict=True):
        battle = _Battle(draw, lists().sizes["small"], {side: lists().company.force, enemy_of(side): enemy}, types)
        battles.append(battle.written(place, company=side, veterans=bool(battles)))
    briefing = (
        f"One company has {len(battles)} battles to fight, against an enemy who grows stronger. It keeps its men, and "
        f"whatever they find. It is disbanded once it has lost {MOST_DEFEATS} of them."
    )
    title = f"{army.leaders[0].title()}'s Company"
    return campaign_from(
        {"title": title, "briefing": briefing, "replacements": True, "battles": battles}, Company(side)
    )


def _types(draw: Random) -> _Types:
    army = lists().armies["axis"]
    return _Types(draw.randrange(len(army.tanks)), draw.randrange(len(army.guns)))


class _Battle:
    def __init__(self, draw: Random, size: Size, forces: Mapping[Side, Force], types: _Types) -> None:
        self.draw, self.size, self.forces, self.types = draw, size, forces, types
        self.field = field = Field(draw, size.columns)
        self.kind, self.western = draw.choice(sorted(lists().objectives)), draw.choice(SIDES)
        self.objective = field.three_in_the_middle()
        self.wrecks = [field.free(range(HOME + 1, field.centre[0] - 1)) for _ in range(2)]
        most = max(forces.values(), key=lambda force: (force.squads, force.tanks))
        self.on_foot = [field.free(range(HOME - 1, HOME + 1)) for _ in range(most.squads)]
        self.vehicles = [field.free(range(2, HOME - 1))]
        self.truck = field.behind(self.vehicles[0])
        self.vehicles += [field.free(range(1, HOME - 1)) for _ in range(max(each.tanks for each in forces.values()))]
        if self.kind == "hamlet":
            field.lay("stone", self.objective[1:2])
            field.lay("wooden", self.objective[:1])
        elif self.kind == "hill":
            field.raise_a_hill()
            field.lay("shellholes", self.objective[:2])
        field.scatter_cover()

    def written(self, place: str, company: Side | None = None, *, veterans: bool = False) -> TomlTable:
        """The scenario's keys. In a company's later battles, its own counters are only places for its veterans."""
        objective, first = lists().objectives[self.kind], company or self.draw.choice(SIDES)
        title = objective.title.format(place=place)
        hexes = [*map(self.field.name, self.objective)]
        low = not company and self.draw.random() < 0.5
        counters = [
            each for side in SIDES for each in self._force(side, low=low, veterans=veterans and side == company)
        ]
        return {
            "title": title,
            "briefing": f"{objective.briefing} {_HOW_TIES_GO}".format(hexes=series(hexes), turns=self.size.turns),
            "missions": {
                side: f"You come from the {'west' if side == self.western else 'east'}. {_ADVICE}{_LOW * low}"
                for side in SIDES
            },
            "date": lists().date,
            "ground": self.field.described(title),
            "first": first,
            "turns": self.size.turns,
            "otherwise": enemy_of(first),
            "areas": {"objective": " ".join(hexes)},
            "counters": [*counters, *self._wrecks()],
            "supplies": [{"vehicle": army.trucks_name, "for": army.vehicles[0]} for army in lists().armies.values()],
            "goals": [_goal(side, *each) for each in ((objective.when, objective.text), *_TIES) for side in SIDES],
        }

    def _force(self, side: Side, *, low: bool, veterans: bool) -> Iterator[TomlTable]:
        army, force, west = lists().armies[side], self.forces[side], side == self.western

        def counter(type: str, id: str, point: Point, **more: Any) -> TomlTable:
            hex = self.field.name(point if west else self.field.opposite(point))
            return {"id": id, "hex": hex, **more} | ({} if veterans else {"type": type, "nation": army.nation})

        for name, grade, point in zip(army.leaders[: force.leaders], ("8-1", "8-0"), self.on_foot, strict=False):
            yield counter(grade, name, point)
        for number, (name, point) in enumerate(zip(army.squads[: force.squads], self.on_foot, strict=False)):
            yield counter(army.squad, name, point)
            if number < force.lmg:
                yield counter("LMG", f"{name}-lmg", point, holder=name)
        facing = "e" if west else "w"
        yield counter(
            army.guns[self.types.gun], army.vehicles[0], self.vehicles[0], vca=facing, markers=only_if(low, "low-ammo")
        )
        for name, point in zip(army.vehicles[1 : 1 + force.tanks], self.vehicles[1:], strict=False):
            yield counter(army.tanks[self.types.tank], name, point, vca=facing)
        yield counter(army.truck, army.trucks_name, self.truck, vca=facing)

    def _wrecks(self) -> Iterator[TomlTable]:
        """Each side's own wrecks on its half of the board, and any that are the objective."""
        owners = [(self.western, each) for each in self.wrecks]
        owners += [(enemy_of(self.western), self.field.opposite(each)) for each in self.wrecks]
        owners += [(self.draw.choice(SIDES), each) for each in self.objective if self.kind == "wrecks"]
        for side, point in owners:
            type, vca = self.draw.choice(lists().armies[side].wrecks), self.draw.choice(HEXSPINES)
            yield {"type": type, "hex": self.field.name(point), "vca": vca, "wreck": True}


def _goal(side: Side, when: str, text: str) -> TomlTable:
    words = {"own": side, "other": enemy_of(side), "people": lists().armies[side].people}
    return {"winner": side, "at_end": True, "when": when.format(**words), "text": text.format(**words)}
