"""Laying the fortifications of a VASL save onto the table, once its units are there."""

from collections.abc import Mapping, Sequence

from rules.core.sides import sides_of
from rules.core.text import code, series, some
from rules.engine.limits import table_is_full
from rules.engine.play import Play
from rules.fortifications.sites import cannot_set_up_in, no_site
from rules.fortifications.types import PILLBOX, SHELTERS, TYPES
from rules.setup.fortifying import set_up_inside
from rules.units.counters import Counter, Fortification, Unit, holder_of
from storage.readers.vasl.fortifications import SavedFortification


def lay_fortifications(play: Play, saved: Sequence[SavedFortification], laid: Mapping[str, Counter]) -> None:
    """Lays each fortification that is not there yet, and puts into it the new counters that were stacked beneath."""
    if saved and not play.game.battle:
        titles = series(dict.fromkeys(TYPES[each.type].title for each in saved))
        again = f"They are for battles: {code('import')} the boards, and then this save again."
        play.announce(f"Left out fortifications: {titles} ({some(sorted({each.hex for each in saved}))}). {again}")
        return
    earlier = {each.saved_as: each for each in play.game.every(Fortification)}
    new = []
    for each in sorted(saved, key=lambda each: each.floor):
        if not (fort := earlier.get(each.key)) and (fort := _lay(play, each)):
            new.append(fort)
        beneath = (laid[key] for key in each.over if key in laid and not holder_of(play[laid[key]]))
        for counter in beneath if fort and fort.type in SHELTERS else ():
            if fort and not any(cannot_set_up_in(play.game, play[counter], fort)):
                set_up_inside(play, counter, fort)
    if new:
        play.announce(f"Fortifications: {some([f'{each} in {each.hex}' for each in new])}.")


def _lay(play: Play, saved: SavedFortification) -> Fortification | None:
    """Adds the fortification, for the side of any unit in view in its hex, or else for the importer's."""
    game = play.game
    there = (each.side for each in game.in_hex(saved.hex) if isinstance(each, Unit) and not each.hidden)
    side = next(there, sides_of(play.seats)[0])
    fort = Fortification(
        name=f"{TYPES[saved.type].stem}#",
        type=saved.type,
        side=side,
        nation=side,
        hex=saved.hex,
        floor=saved.floor,
        in_pillbox=saved.type == PILLBOX,
        factors=saved.factors,
        vca=saved.vca,
        saved_as=saved.key,
    )
    if refusal := next(no_site(game, fort), None) or next(table_is_full(game, 1), None):
        play.announce(f"Left out the {TYPES[fort.type].title} in {fort.hex}. {refusal.text}", *refusal.rules)
        return None
    return play.add(fort)
