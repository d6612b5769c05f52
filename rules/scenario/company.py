"""A company between its battles: the work for which it has time, and its units' records."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import asdict, replace

from rules.core.outcomes import ShotOutcome
from rules.core.refusal import Refusal, impossible
from rules.core.roll_kinds import RollKind
from rules.core.sides import Side, enemy_of
from rules.core.text import bold, code
from rules.engine.campaign import JOBS, MOST_JOBS, Company, Job, ServiceRecord
from rules.engine.command import Action
from rules.engine.events import Lost
from rules.engine.game import Game
from rules.engine.options import Choice, Scope
from rules.engine.play import Play
from rules.fire.firer.ammunition import has_rounds
from rules.scenario.survivors import make_raw
from rules.setup.putting import start_short
from rules.units.counters import Counter, Infantry, Vehicle, VehicleOrWreck, Wreck
from rules.units.markers import DEPLETED, DISABLED, Marker
from rules.units.personnel import MMC
from rules.wrecks.scrounging import Scrounge, salvage

MOST_WEAPONS = 2  # A squad can fire no more than this (A7.351).
GRADES_LOST = 2  # A second Shortage running costs each squad this many grades.
GETS_IT_AWAY = 3  # A company that has lost the field recovers a vehicle on this dr or less.
_ALL_THE_TIME = "takes all the time, to fetch a new truck; "
_WHAT_IT_DOES: dict[Job, str] = {
    "scrounge": "each squad searches a wreck for weapons, or two if you hold the field",
    "recover": (
        "a vehicle that is lost or damaged, but not burnt, is as new; "
        "after a defeat, a lost one needs 3 or less on one die"
    ),
    "replenish": (
        "refills every gun and pouch. Skip it, and you fight short of ammunition; "
        "skip it twice running, and your guns are empty and your squads weaker"
    ),
    "rest": "wounds heal, and your Infantry is back at its first strength",
}


def company_of(game: Game) -> Company | None:
    return game.campaign.company if game.campaign else None


def change_company(play: Play, **changes: object) -> None:
    campaign = play.game.campaign
    assert campaign and campaign.company
    play.set(campaign=replace(campaign, company=replace(campaign.company, **changes)))


class Refit(Action, verb="refit", rules="D10.5 E10.3", rolls=True):
    """Spend your company's time between two battles.

    There is time for two of: `scrounge` the field, `recover` a vehicle, `replenish`, and `rest`. With no Ammo Vehicle,
    Replenishing takes all of it. Rolls: a dr for each search, or for a recovery after a defeat.
    """

    job: Annotated[Job, Choice("What to spend the time on", JOBS)]

    keeps_concealment = True

    def orders(self, scope: Scope) -> list[Side]:
        return [company.side] if (company := company_of(scope.game)) else []

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        game, company = scope.game, company_of(scope.game)
        if not (company and game.between_battles):
            yield impossible(f"Only a company refits, between its battles. {code('new company')} raises one.")
        elif self.job in company.jobs:
            yield impossible("That is done already.")
        elif sum(time_for(game, job) for job in (*company.jobs, self.job)) > MOST_JOBS:
            yield impossible(f"There is no time left for that. {code('next')} begins the next battle.")
        elif self.job == "scrounge" and not any(_searches(game, company)):
            yield impossible("No squad with a hand free can find a wreck that has a weapon left.", "D10.5")
        elif self.job == "recover" and not _recoverable(game, company):
            yield impossible("None of your vehicles is lost or damaged, and unburnt.")

    def resolve(self, play: Play) -> None:
        company = company_of(play.game)
        assert company
        change_company(play, jobs=(*company.jobs, self.job))
        if self.job == "scrounge":
            for unit, wreck in list(_searches(play.game, company)):
                Scrounge(play.reveal(unit), wreck).resolve(play)
        elif self.job == "recover":
            _recover(play, _recoverable(play.game, company)[0])
        else:
            play.announce("The company takes on ammunition." if self.job == "replenish" else "The company rests.")
        play.announce(what_next(play.game))


def time_for(game: Game, job: Job) -> int:
    company = company_of(game)
    has_a_truck = company and any(each.side == company.side for each in game.supplies)
    return MOST_JOBS if job == "replenish" and not has_a_truck else 1


def open_jobs(game: Game) -> list[Job]:
    return [job for job in JOBS if not any(Refit(job).refusals(Scope(game, frozenset())))]


def what_next(game: Game) -> str:
    """What the company still has time for."""
    company = company_of(game)
    if not (company and (jobs := open_jobs(game))):
        return f"{code('next')} begins the next battle."
    choices = (f"• {code(f'refit {job}')}: {what_it_does(game, job)}." for job in jobs)
    return "\n".join([f"There is time for {time_left(game, company)} of these, before {code('next')}:", *choices])


def time_left(game: Game, company: Company) -> str:
    """The number of jobs that the company still has time for, as a word."""
    return "two" if MOST_JOBS - sum(time_for(game, job) for job in company.jobs) > 1 else "one"


def what_it_does(game: Game, job: Job) -> str:
    return f"{_ALL_THE_TIME * (time_for(game, job) > 1)}{_WHAT_IT_DOES[job]}"


def _holds_the_field(game: Game, side: Side) -> bool:
    return bool(game.scenario and game.scenario.winner == side)


def _searches(game: Game, company: Company) -> Iterator[tuple[Infantry, VehicleOrWreck]]:
    """Who searches which wreck. Those with the fewest weapons take the richest, and the company's own are spared."""
    own = (each for each in game.every(Infantry, company.side) if each.role and each.type in MMC)
    units = sorted(
        (each for each in own if len(game.weapons_of(each)) < MOST_WEAPONS), key=lambda each: len(game.weapons_of(each))
    )
    dead = (each for each in game.every(VehicleOrWreck) if isinstance(each, Wreck) or each.has(Marker.ABANDONED))
    spared = _recoverable(game, company)
    wrecks = (each for each in dead if not each.has(Marker.BURNING, Marker.SCROUNGED) and each not in spared)
    richest = sorted((each for each in wrecks if salvage(game, each)), key=lambda each: -len(salvage(game, each)))
    return zip(units * (1 + _holds_the_field(game, company.side)), richest, strict=False)


def _recoverable(game: Game, company: Company) -> list[VehicleOrWreck]:
    """The company's unburnt vehicles that would be left behind, or have a weapon disabled. The best is first."""
    own = (each for each in game.every(VehicleOrWreck, company.side) if each.role and not each.has(Marker.BURNING))
    damaged = (each for each in own if _is_left_behind(game, each) or each.has(*DISABLED.values()))
    return sorted(damaged, key=lambda each: (not _is_left_behind(game, each), -(each.figures.known.bpv or 0)))


def _is_left_behind(game: Game, vehicle: VehicleOrWreck) -> bool:
    stuck = vehicle.has(Marker.IMMOBILIZED) and not _holds_the_field(game, vehicle.side)
    return bool(isinstance(vehicle, Wreck) or vehicle.has(Marker.ABANDONED) or stuck)


def _recover(play: Play, vehicle: VehicleOrWreck) -> None:
    if _is_left_behind(play.game, vehicle) and not _holds_the_field(play.game, vehicle.side):
        roll = play.dice(vehicle)(RollKind.RECOVERY, 1)
        play.say(vehicle, f"A party goes back for {vehicle} by night: {roll}, against {GETS_IT_AWAY}.")
        if roll.total > GETS_IT_AWAY:
            play.say(vehicle, f"The enemy drives it off, and {vehicle} stays where it is.")
            return
    mended = vehicle.markers - {Marker.ABANDONED, Marker.IMMOBILIZED, Marker.SCROUNGED, *DISABLED.values()}
    play.say(play.swap(Vehicle(**asdict(replace(vehicle, markers=mended)))), f"The fitters put {vehicle} to rights.")


def draw_ammunition(play: Play, company: Company) -> None:
    """Fills the company's racks, or gives it an Ammunition Shortage if it has not Replenished (A19.131)."""
    short = "replenish" not in company.jobs
    change_company(play, short=short)
    for counter in play.game.every(Counter, company.side):
        if short and company.short:
            _go_without(play, counter)
        if not isinstance(counter, Wreck):
            counter = play.change(counter, shortage=short)
        if not short:
            play.unmark(counter, Marker.LOW_AMMO, *DEPLETED.values())
        with play.quietly():
            start_short(play, play[counter])
    if short:
        play.announce(f"The company has not Replenished, and fights under an {bold('Ammunition Shortage')}.", "A19.131")
    if short and company.short:
        _lose_the_initiative(play, company.side)


def _lose_the_initiative(play: Play, side: Side) -> None:
    """Has the enemy move first. A level battle goes to the side that moves second."""
    assert play.game.scenario
    play.set(first=enemy_of(side), side=enemy_of(side), scenario=replace(play.game.scenario, otherwise=side))
    play.announce("It is slow to set out, so the enemy moves first.")


def _go_without(play: Play, unit: Counter) -> None:
    """Empties a gun's racks, or weakens a squad, of a company that was short in its last battle too."""
    if isinstance(unit, Vehicle) and unit.figures.known.gun:
        play.mark(unit, *(marker for ammo, marker in DEPLETED.items() if has_rounds(play.game, unit, ammo)))
        remedy = " It can still Replenish from its truck, on the field." if unit.circled_b else ""
        play.say(unit, f"{unit} has no rounds left for its gun.{remedy}")
    elif isinstance(unit, Infantry) and unit.type in MMC:
        for _ in range(GRADES_LOST):
            make_raw(play, play[unit])
        if (strength := play[unit].strength) != unit.strength:
            play.say(unit, f"With its pouches all but empty, {unit} is only a {strength}.")


def enter_in_the_records(play: Play, company: Company, renewed: list[Counter]) -> None:
    """Begins the company's next battle. Each unit has one more behind it, but a replacement has none."""
    fresh = {each.role for each in renewed}
    roles = {each.role for each in play.game.every(Counter, company.side) if each.role} - fresh
    earlier = {role: company.records.get(role, ServiceRecord()) for role in sorted(roles)}
    change_company(
        play, jobs=(), records={role: replace(each, battles=each.battles + 1) for role, each in earlier.items()}
    )


def credit_the_kill(play: Play, event: Lost) -> None:
    """Credits an enemy's loss to those of the company who fired the last shot."""
    company, lost = company_of(play.game), event.counter
    if not (company and event.eliminated and lost.side != company.side and isinstance(lost, Vehicle | Infantry)):
        return
    shot = next((line.outcome for _, line, _ in play.said_lately() if isinstance(line.outcome, ShotOutcome)), None)
    firers = play.game.numbered(each.serial for each in shot.who) if shot and lost.kind != "dummy" else []
    records = {
        each.role: company.records.get(each.role, ServiceRecord())
        for each in firers
        if each.role and each.side == company.side
    }
    change_company(
        play, records=company.records | {role: replace(each, kills=each.kills + 1) for role, each in records.items()}
    )
