"""Who comes out of a campaign's battle, and how each takes his place in a later one."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.board.layout import OFF
from rules.core.text import series
from rules.engine.campaign import Survivor
from rules.engine.game import Game
from rules.engine.play import Play
from rules.setup.renaming import Rename
from rules.units.activity import IDLE_INFANTRY, IDLE_VEHICLE
from rules.units.counters import Armed, Counter, Gun, Infantry, Vehicle, Weapon
from rules.units.markers import DEPLETED, DISABLED, Marker
from rules.units.ratings import rating_of

Veteran = Vehicle | Infantry | Gun
_IN_WORDS = {Marker.LOW_AMMO: "low on ammunition", Marker.AMMO_SUPPLY: "carries shells"}
LASTING = frozenset(
    {
        *(Marker.WOUNDED, Marker.UNARMED, Marker.GREEN, Marker.CAPTURED, Marker.LOW_AMMO),
        *(Marker.FANATIC, Marker.HEROIC),
        *DEPLETED.values(),
        *DISABLED.values(),
    }
)


def with_roles(battle: Game) -> Game:
    """The battle with a role for each unit.

    Each unit's name at set-up becomes its role. The crew of a veteran Gun is a veteran too.
    """
    assert battle.scenario
    counters = {
        serial: replace(each, role=each.name) if isinstance(each, Veteran) and each.kind != "dummy" else each
        for serial, each in battle.counters.items()
    }
    veterans = battle.scenario.veterans
    crews = {crew.name for gun in battle.every(Gun) if gun.name in veterans and (crew := battle.user_of(gun))}
    return replace(battle, counters=counters, scenario=replace(battle.scenario, veterans=veterans | crews))


def survivors_of(game: Game) -> Iterator[Survivor]:
    for unit in game.counters.values():
        if isinstance(unit, Veteran) and unit.role and _gets_away(game, unit):
            weapons = game.weapons_of(unit)
            yield Survivor(_rested(unit), tuple(_packed(weapon, serial) for serial, weapon in enumerate(weapons, 2)))


def _gets_away(game: Game, unit: Veteran) -> bool:
    """Whether the unit survives to the next battle.

    Only the side that holds the field can tow an Immobilized vehicle off it.
    """
    if isinstance(unit, Gun):
        return bool(unit.holder)
    won = game.scenario is not None and game.scenario.winner == unit.side
    return not unit.has(Marker.ABANDONED) and (won or not unit.has(Marker.IMMOBILIZED))


def _rested(unit: Veteran) -> Veteran:
    """The unit off board, with no serial of the battle that is over. Its serial is 1, and its weapons' follow."""
    unit = replace(unit, was_seen=False, hex=OFF, serial=1, crest=None, markers=unit.markers & LASTING)
    if isinstance(unit, Infantry):
        return replace(unit, holder=None, activity=IDLE_INFANTRY)
    unit = replace(unit, acquired=None, sa_acquired=None, sighted=None, spotter=None, activity=IDLE_VEHICLE)
    if isinstance(unit, Gun):
        return replace(unit, holder=None, tow=None)
    return replace(unit, bypass=None, hd_counter=None, towing=None, leader_shown=bool(unit.leader))


def _packed(weapon: Weapon, serial: int) -> Weapon:
    lasting = weapon.markers & {Marker.CAPTURED, Marker.DISMANTLED}
    return replace(weapon, hex=OFF, serial=serial, holder=1, markers=lasting, acquired=None, sighted=None, spotter=None)


def take_places(play: Play, places: list[Counter], survivors: list[Survivor], *, rested: bool) -> list[Counter]:
    """Puts each veteran in the place of the stand-in that the battle was set up with.

    Infantry that is `rested` has the stand-in's strength again. Returns the veterans who have come.
    """
    come: list[tuple[Counter, Survivor]] = []
    for place in places:
        # A squad that has split comes back as both its halves.
        own = [each for each in survivors if belongs_in(place, each.unit)]
        stand_in = play[place]
        if not own:
            _strike_off(play, place)
        if own and rested and isinstance(stand_in, Infantry):
            own = [_made_whole(stand_in, own)]
        for survivor in own:
            unit = _in_place(stand_in, survivor.unit)
            first = survivor is own[0]
            come.append((play.swap(unit) if first else _beside(play, unit, survivor.unit.name), survivor))
    for veteran, survivor in come:
        _keep_name(play, play[veteran], survivor.unit.name)
    for veteran, survivor in come:
        for weapon in survivor.weapons:
            holder = play[veteran]
            _beside(
                play, replace(weapon, knowledge=holder.knowledge, hex=holder.hex, holder=holder.serial), weapon.name
            )
    return [play[veteran] for veteran, _ in come]


def _made_whole(stand_in: Infantry, parts: list[Survivor]) -> Survivor:
    """One unit from what is left of it, as strong as it began unless it has become better."""
    unit = parts[0].unit
    assert isinstance(unit, Infantry)
    now, first = rating_of(unit, battle=True), rating_of(stand_in, battle=True)
    better = (
        now and first and now.type == first.type and (now.morale, -now.leadership) > (first.morale, -first.leadership)
    )
    whole = unit if better else replace(unit, type=stand_in.type, strength=stand_in.strength, printed=stand_in.printed)
    healed = whole.markers - {Marker.WOUNDED, Marker.UNARMED, Marker.GREEN}
    return Survivor(replace(whole, markers=healed), tuple(weapon for part in parts for weapon in part.weapons))


def make_raw(play: Play, stand_in: Counter) -> None:
    """Makes a stand-in the replacement for a lost veteran. Infantry is one grade worse (A19.13)."""
    rating = rating_of(stand_in, battle=True) if isinstance(stand_in, Infantry) else None
    if rating and rating.replaced_by not in ("", "split", "disrupted"):
        play.change(stand_in, strength=rating.replaced_by, printed=None)


def belongs_in(place: Counter, unit: Veteran) -> bool:
    return (place.role, place.side, place.kind) == (unit.role, unit.side, unit.kind)


def _keep_name(play: Play, veteran: Counter, name: str) -> None:
    """Gives a veteran back the name that it was given in play, unless its side can see a namesake.

    The goals follow the name.
    """
    if not any(each.side == veteran.side or not each.hidden for each in play.game.called(name)):
        with play.quietly():
            Rename(veteran, name).resolve(play)


def _beside(play: Play, counter: Counter, name: str) -> Counter:
    """Adds a copy of the counter under that name."""
    return play.add(replace(counter, name=name), hidden=counter.hidden)


def _strike_off(play: Play, place: Counter) -> None:
    for passenger in play.game.passengers(play[place]):
        play.change(passenger, seat=0, rider=False)
    play.remove(place)


def _in_place(place: Counter, unit: Veteran) -> Counter:
    place = replace(place, markers=place.markers | unit.markers)
    if isinstance(unit, Infantry):
        return replace(place, type=unit.type, strength=unit.strength, printed=unit.printed)
    assert isinstance(place, Armed)
    place = replace(place, figures=unit.figures, elite=place.elite or unit.elite)
    place = replace(place, shortage=place.shortage or unit.shortage)
    if isinstance(place, Vehicle) and isinstance(unit, Vehicle) and unit.supply and not place.supply:
        return replace(place, supply=replace(unit.supply, turns_unloaded=0))
    return place


def described(game: Game, unit: Counter) -> str:
    """A veteran, with what it brings from its last battle."""
    facts = [f"{unit.strength} {unit.type}" if isinstance(unit, Infantry) and unit.strength else unit.type]
    kept = (marker for marker in unit.all_markers if marker in LASTING or marker is Marker.AMMO_SUPPLY)
    facts += (_IN_WORDS.get(marker, marker.replace("-", " ")) for marker in kept)
    if weapons := game.weapons_of(unit):
        facts.append(f"with {series(weapons)}")
    return f"{unit} ({', '.join(facts)})"
