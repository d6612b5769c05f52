"""Making a card's groups of counters, and handing out their weapons."""

import re
from collections import Counter as Tally
from collections.abc import Callable, Iterable, Sequence
from string import ascii_lowercase

from msgspec.structs import replace

from rules.board.layout import OFF
from rules.engine.card import Group
from rules.engine.game import Game
from rules.engine.play import Play, free_name
from rules.setup.counters import id_stem, infantry_stem, weapon_stem
from rules.units.counters import Armed, Counter, Dummy, Fortification, Gun, Infantry, Vehicle, Weapon, Wreck, holder_of
from rules.units.personnel import MMC, SMC
from rules.units.ratings import rating_of

_SO_MANY = re.compile(r"(?i)([0-9]{1,4}) ?[x×] ?(.+)")
Groups = dict[str, list[Counter]]


def so_many(item: str) -> tuple[int, str]:
    """The number and the type in an item such as `8 x 4-6-7`."""
    found = _SO_MANY.fullmatch(item.strip())
    return (int(found[1]), found[2]) if found else (1, item.strip())


def members_of(game: Game, group: Group) -> list[Counter]:
    """The group's counters, in the order of their ids."""
    own = (each for each in game.counters.values() if each.group == group.name and each.side == group.side)
    return sorted(own, key=lambda each: (len(each.name), each.name))


def take_from_save(play: Play, made: Groups) -> Groups:
    """The groups, with a save's counters for new ones: first those in a group's area, and then those off board."""
    groups = play.game.card.groups
    free = [each for each in play.game.counters.values() if each.saved_as]
    taken = {name: list(counters) for name, counters in made.items()}
    places: tuple[Callable[[Group, Counter], bool], ...] = (
        lambda group, each: each.hex in group.setup,
        lambda group, each: each.hex == OFF,
    )
    for lies_right in places if free else ():
        for name, counters in taken.items():
            for place, new in enumerate(counters):
                twins = (each for each in free if _make_of(each) == _make_of(new) and lies_right(groups[name], each))
                if not new.saved_as and (twin := next(twins, None)):
                    free.remove(twin)
                    counters[place] = _take(play, twin, new)
    return taken


def _make_of(counter: Counter) -> tuple[object, ...]:
    rating = rating_of(counter, battle=True) if isinstance(counter, Infantry) else None
    return counter.kind, counter.side, counter.type, rating and rating.name


def _take(play: Play, saved: Counter, new: Counter) -> Counter:
    """Keeps the save's counter, with what the card says of it. A stack off board tells nothing of who holds what."""
    play.remove(new, eliminated=False)
    changes: dict[str, object] = {"shortage": new.shortage, "markers": saved.markers | new.markers}
    if isinstance(new, Armed):
        changes |= {"elite": new.elite, "figures": new.figures}
    if isinstance(new, Vehicle) and new.leader:
        changes["leader"] = new.leader
    if saved.hex == OFF and holder_of(saved):
        changes |= {"holder": None} | ({"seat": 0, "rider": False} if isinstance(saved, Infantry) else {})
    return play.change(saved, **changes)


def enlist(play: Play, name: str, counters: Sequence[Counter]) -> None:
    """Makes the counters a group, and names them after it."""
    numbers = Tally[str]()
    for counter in counters:
        stem = _stem(name, counter)
        numbers[stem] += 1
        id = stem.replace("#", str(numbers[stem])) if "#" in stem else stem + _letter(numbers[stem])
        play.change(counter, group=name, name="")
        play.change(counter, name=free_name(play.game, id))
    card = play.game.card
    group = replace(card.groups[name], size=len(counters), dummies=sum(isinstance(each, Dummy) for each in counters))
    play.set(card=replace(card, groups=card.groups | {name: group}))
    if any(isinstance(each, Fortification) for each in counters):
        play.set(has_fortified=play.game.has_fortified | {group.side})
    if group.setup and (group.hip or group.hip_vehicles or any(isinstance(each, Gun) for each in counters)):
        play.set(has_hidden=play.game.has_hidden | {group.side})  # Nobody may learn whether it has hidden anything.


def _stem(group: str, counter: Counter) -> str:
    if isinstance(counter, Infantry):
        rating = rating_of(counter, battle=True)
        if counter.type == "leader" and rating:
            return f"{group}-{re.sub('[^0-9]', '', rating.strength)}"
        return f"{group}#" if counter.type in MMC else f"{group}-{infantry_stem(counter.type)}"
    if isinstance(counter, Armed):
        return f"{group}-{id_stem(counter.figures, isinstance(counter, Wreck))}"
    if isinstance(counter, Weapon):
        return f"{group}-{weapon_stem(counter.type.partition(' ')[2])}"
    return f"{group}-{counter.type}#"


def _letter(number: int) -> str:
    """What tells a group's later leaders of one grade from its first."""
    return "" if number == 1 else ascii_lowercase[number - 1] if number <= len(ascii_lowercase) else f"-{number}"


def share_out(play: Play, counters: Iterable[Counter], units: Iterable[Counter]) -> None:
    """Gives each Gun and weapon that nobody holds to the unit that suits it best, and has the least to carry."""
    able = [each for each in units if isinstance(each, Infantry) and not isinstance(each, Dummy)]
    loose = (play[each] for each in counters if isinstance(each, Weapon | Gun))
    for load in sorted((each for each in loose if not each.holder), key=lambda each: isinstance(each, Weapon)):
        fit = [unit for each in able if (unit := play[each]).uses_hip == load.uses_hip]
        if isinstance(load, Gun):
            crews = {gun.holder for gun in play.game.every(Gun)}
            fit = [unit for unit in fit if unit.serial not in crews and unit.holder in (None, load.tow)]
        if fit:
            play.change(load, holder=min(fit, key=lambda unit: _unsuited(play.game, unit, load)).serial)


def _unsuited(game: Game, unit: Infantry, load: Weapon | Gun) -> tuple[int, ...]:
    """How badly a unit suits a load. A Gun wants a crew, and any other weapon a MMC that has no Gun."""
    held = game.held_by(unit)
    wants_a_crew = isinstance(load, Gun) and unit.type != "crew"
    return unit.type in SMC, wants_a_crew, any(isinstance(each, Gun) for each in held), len(held)
