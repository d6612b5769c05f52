"""What each unit is worth, and the record of those that are lost or leave the map (A26.2)."""

from collections.abc import Iterator
from math import ceil

from msgspec.structs import replace

from rules.board.layout import OFF
from rules.core.sides import Side, enemy_of
from rules.crews.armor_leaders import is_lost_by
from rules.engine.events import CrewLost, Entered, Lost, Marked, Reduced
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.score_sheet import Counted, Fate
from rules.morale.prisoners import same_men
from rules.movement.vehicles.friendly_edges import friendly_edge
from rules.units.armor_leaders import INEXPERIENCED, leadership_of
from rules.units.categories import CATEGORIES, belongs, counts_as
from rules.units.counters import Armed, Counter, Dummy, Gun, Infantry, Prisoner, Vehicle
from rules.units.markers import Marker
from rules.units.ratings import rating_of

Scoring = Vehicle | Gun | Infantry
_MMC_VP = {"squad": 2, "crew": 2, "half-squad": 1}  # A26.211
_GUN_VP, _AF_FOR_A_VP = 2, 5  # A26.212
_HALF_A_SQUAD = {"units": 0.5, "infantry": 0.5, "squads": 0.5}


def scoring(counter: Counter) -> Scoring | None:
    """The counter as it scores, if it does. A prisoner scores as the Infantry that it was."""
    if isinstance(counter, Prisoner):
        return Infantry(**same_men(counter), markers=counter.markers)
    return counter if isinstance(counter, Scoring) and not isinstance(counter, Dummy) else None


def worth(counter: Scoring) -> int:
    """The counter's VP, with a vehicle's own crew but without its passengers (A26.21, A26.213)."""
    if isinstance(counter, Vehicle):
        return _worth_empty(counter) + _worth_of_crew(counter)
    if isinstance(counter, Gun):
        return _GUN_VP
    if counter.type == "leader":
        rating = rating_of(counter, battle=True)
        return 1 + max(-rating.leadership if rating else 0, 0)
    return _MMC_VP.get(counter.type, 0) + _worth_of_leader(counter)


def _worth_empty(vehicle: Vehicle) -> int:
    known = vehicle.figures.known  # No goal stops the game to ask for a figure.
    if known.drive == "motorcycle":
        return 0
    working_ma = bool(known.gun) and not vehicle.fault(vehicle.figures.ma)
    factors = [each for each in (*(known.hull_af or ()), *(known.turret_af or ())) if isinstance(each, int)]
    armored = known.armor in ("open", "closed")
    return 1 + working_ma + (max(ceil(max(factors, default=0) / _AF_FOR_A_VP), 1) if armored else 0)


def _worth_of_crew(vehicle: Vehicle) -> int:
    manned = vehicle.figures.known.cs_kind != "passengers" and not vehicle.has(Marker.ABANDONED)
    return _worth_of_men(vehicle) + _worth_of_leader(vehicle) if manned else 0


def _worth_of_men(vehicle: Vehicle) -> int:
    """The VP of the crew without its armor leader. A HS that mans a vehicle is still a HS (A26.213)."""
    return _MMC_VP[vehicle.crew.type if vehicle.crew else "crew"]


def _worth_of_leader(crew: Vehicle | Infantry) -> int:
    """The VP of a crew's armor leader. That of an Inexperienced crew is no leader, and has none (A26.211)."""
    return 1 - leadership_of(crew.leader) if crew.leader and crew.leader != INEXPERIENCED else 0


def counted(counter: Scoring, fate: Fate | None = None) -> Counted:
    numbers = {str(each): counts_as(counter, each) for each in CATEGORIES if belongs(counter, each)}
    numbers |= {as_a_group(counter.group): 1} if counter.group else {}
    return Counted(counter.side, counter.hex, worth(counter), numbers, fate, counter.hidden)


def as_a_group(name: str) -> str:
    """A group's key in `counts_as`, which a category of the same name cannot be taken for."""
    return f"group {name}"


def is_captured(counter: Counter) -> bool:
    """Whether the counter is a prisoner, or a vehicle or Gun of the side that did not begin with it (A26.222)."""
    if isinstance(counter, Vehicle | Gun):
        return counter.began_with not in (None, counter.side)
    return bool(counter.has(Marker.PRISONER))


def _as_a_prize(counter: Scoring, fate: Fate) -> Counted:
    """A captured counter as its first owner's loss. A vehicle's new crew is the captor's own."""
    record = counted(counter, fate)
    if isinstance(counter, Infantry):
        return record
    vp = _worth_empty(counter) if isinstance(counter, Vehicle) else record.vp
    return replace(record, side=enemy_of(counter.side), vp=vp)


def losses(game: Game, side: Side) -> Iterator[Counted]:
    """All of a side's that has been eliminated or captured. What is captured counts double once time is up."""
    held = filter(None, map(scoring, filter(is_captured, game.counters.values())))
    prizes = (_as_a_prize(each, "captured") for each in held if not each.has(Marker.EXITED))
    for each in (*game.score.gone.values(), *prizes):
        if each.side == side and each.fate != "exited":
            yield replace(each, vp=2 * each.vp) if each.fate == "captured" and game.score.final else each


def exits(game: Game, side: Side) -> Iterator[Counted]:
    """All of a side's that has earned Exit VP (A26.23)."""
    return (each for each in game.score.gone.values() if each.side == side and each.fate == "exited")


def cvp(game: Game, side: Side) -> int:
    """The side's Casualty VP (A26.22)."""
    return sum(each.vp for each in losses(game, enemy_of(side)))


def exit_vp(game: Game, side: Side) -> int:
    """The side's Exit VP. What it has captured and taken off counts too, and double once time is up (A26.23)."""
    taken_off = (each for each in game.score.gone.values() if each.side != side and each.fate == "captured")
    prizes = (each for each in taken_off if each.hex != OFF)  # Only those that left by the exit have its hex.
    return sum(each.vp for each in exits(game, side)) + sum(each.vp for each in prizes) * (1 + game.score.final)


def _note(play: Play, *records: Counted) -> None:
    score = play.game.score
    numbered = {str(number): each for number, each in enumerate(records, len(score.gone))}
    play.set(score=replace(score, gone=score.gone | numbered))


def _in_play(game: Game) -> bool:
    return game.battle and game.phase != "setup"


def score_a_loss(play: Play, event: Lost) -> None:
    """Records a counter that is eliminated (A26.221)."""
    counter = scoring(event.counter)
    if event.eliminated and counter and _in_play(play.game) and not counter.has(Marker.EXITED):
        _note(play, *_eliminated(counter))
        _tell_of_leader(play, counter, "is lost with it")


def _tell_of_leader(play: Play, crew: Scoring, fate: str) -> None:
    """Reveals an armor leader whose VP have been counted, so that both sides can check the score (A26.211)."""
    if isinstance(crew, Vehicle | Infantry) and (vp := _worth_of_leader(crew)):
        play.say(crew, f"The {crew.leader} armor leader of {crew} {fate}, and counts for {vp} VP.", "A26.211")


def _eliminated(counter: Scoring) -> Iterator[Counted]:
    if not is_captured(counter):
        yield counted(counter, "eliminated")
    elif isinstance(counter, Infantry):
        yield replace(record := counted(counter, "eliminated"), vp=record.vp * _times_over(counter))
    else:
        yield _as_a_prize(counter, "eliminated")
        yield from _captors_crew(counter, "eliminated")


def _times_over(unit: Infantry) -> int:
    """A prisoner who falls to his own side's attack counts twice, and any other loss once (A26.222)."""
    return 2 if unit.activity.under_own_fire else 1


def _captors_crew(prize: Scoring, fate: Fate) -> Iterator[Counted]:
    if isinstance(prize, Vehicle) and (vp := _worth_of_crew(prize)):
        yield Counted(prize.side, prize.hex, vp, {}, fate)


def score_an_armor_leader(play: Play, event: Marked) -> None:
    """Records an armor leader who is eliminated while his vehicle stays in play (A26.211)."""
    vehicle = play.get(event.counter)
    if is_lost_by(event) and isinstance(vehicle, Vehicle) and _in_play(play.game) and (vp := _worth_of_leader(vehicle)):
        _note(play, Counted(vehicle.side, vehicle.hex, vp, {}, "eliminated", vehicle.hidden))
        _tell_of_leader(play, vehicle, "is lost")


def score_a_crew(play: Play, event: CrewLost) -> None:
    """Records a crew that is eliminated while its vehicle stays in play (A26.213)."""
    if isinstance(vehicle := event.counter, Vehicle) and _in_play(play.game):
        _note(play, Counted(vehicle.side, vehicle.hex, _worth_of_men(vehicle), {}, "eliminated", vehicle.hidden))


def score_a_reduction(play: Play, event: Reduced) -> None:
    half = event.counter
    if _in_play(play.game) and isinstance(half, Infantry):
        vp = _MMC_VP["half-squad"] * _times_over(half)
        _note(play, replace(counted(half, "eliminated"), vp=vp, counts_as=_HALF_A_SQUAD))


def score_an_exit(play: Play, event: Entered) -> None:
    """Marks whatever has left the map, with all that it carries, and records what that earns or costs (A2.6)."""
    mover, game = play.get(event.counter), play.game
    if not (mover and event.counter.hex == OFF and event.origin and _in_play(game)) or event.by_hand:
        return
    edge = event.origin.hex
    by_its_exit = edge in game.card.exits.get(mover.side, ())
    party = [mover, *play.carried(mover)]
    prisoners = [each for each in game.every(Prisoner) if each.holder in {unit.serial for unit in party}]
    # A20.53: a Guard may take prisoners off its own edge. With no card to name that, any edge is taken on trust.
    is_friendly = bool(prisoners) and edge in (friendly_edge(game, mover.side) or [edge])
    escorted = {serial for each in prisoners if is_friendly for serial in (each.serial, each.holder)}
    for counter in (*party, *prisoners):
        if play[counter].has(Marker.EXITED):  # A Gun that is pushed off has gone ahead of its crew.
            continue
        play.mark(counter, Marker.EXITED)
        unit, excused = scoring(counter), bool(mover.has(Marker.RECALLED)) or counter.serial in escorted
        if unit and (records := _having_left(replace(unit, hex=edge), by_its_exit=by_its_exit, excused=excused)):
            _note(play, *records)
            _tell_of_leader(play, unit, "leaves with it")


def _having_left(counter: Scoring, *, by_its_exit: bool, excused: bool) -> list[Counted]:
    """The records of a counter that has left the map. One that is `excused` is no casualty (A26.221, A26.23)."""
    if not (by_its_exit or excused):
        return list(_eliminated(counter))
    earns = by_its_exit and not counter.has(Marker.BROKEN, Marker.RECALLED)
    if not is_captured(counter):
        return [counted(counter, "exited")] if earns else []
    prize = _as_a_prize(counter, "captured")
    return [prize, *_captors_crew(counter, "exited")] if earns else [replace(prize, hex=OFF)]


def note_owners(play: Play) -> None:
    """Notes whose each vehicle and Gun is as play begins, so that a capture can be told."""
    for counter in play.game.every(Armed) if play.game.battle else ():
        play.change(counter, began_with=counter.side)


def note_owner(play: Play, event: Entered) -> None:
    counter = play.get(event.counter)
    if isinstance(counter, Armed) and not counter.began_with and _in_play(play.game):
        play.change(counter, began_with=counter.side)
