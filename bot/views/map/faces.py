"""What a counter shows of itself, and which counter of a stack is on top."""

from typing import NamedTuple

from bot.views.map.pen import INK, SIDE_COLOURS, SIDE_INKS
from bot.views.map.silhouettes import silhouette_of
from rules.ammo.clock import turns_needed
from rules.board.layout import Hex
from rules.engine.game import Game
from rules.fortifications.occupancy import shelter_of, wire_under
from rules.fortifications.types import FOXHOLE, PILLBOX, TRENCH, factors_of
from rules.morale.prisoners import prisoners_of
from rules.units.counters import (
    Armed,
    Counter,
    Dummy,
    Dump,
    Fortification,
    Gun,
    Infantry,
    Placeholder,
    Prisoner,
    Sniper,
    Vehicle,
    Weapon,
    Wreck,
    holder_of,
)
from rules.units.markers import Marker
from rules.units.ratings import rating_of

# The gravest come first, for a counter has room for few. The key under the map spells out every marker.
BADGES = {
    Marker.BURNING: "FIRE",
    Marker.ABANDONED: "ABN",
    Marker.MELEE: "MELEE",
    Marker.DM: "DM",
    Marker.DISMANTLED: "DM",
    Marker.BROKEN: "BRK",
    Marker.BERSERK: "BSK",
    Marker.UK: "UK",
    Marker.SHOCKED: "SHK",
    Marker.STUNNED: "STUN",
    Marker.RECALLED: "RCL",
    Marker.IMMOBILIZED: "IMM",
    Marker.MIRED: "MIRED",
    Marker.BOGGED: "BOG",
    Marker.MA_DISABLED: "NO MA",
    Marker.MA_MALFUNCTIONED: "MALF",
    Marker.MALFUNCTIONED: "MALF",
    Marker.PINNED: "PIN",
    Marker.TI: "TI",
    Marker.ENCIRCLED: "ENC",
    Marker.HIDDEN: "HIP",
    Marker.CONCEALED: "?",
    Marker.FINAL_FIRE: "FINAL",
    Marker.FIRST_FIRE: "1ST",
    Marker.PREP_FIRE: "PREP",
    Marker.BOUNDING_FIRE: "BFF",
    Marker.OPPORTUNITY: "OPP",
    Marker.LOW_AMMO: "LOW",
    Marker.AMMO_SUPPLY: "AMMO",
    Marker.MOTION: "MOT",
    Marker.HULL_DOWN: "HD",
    Marker.LIMBERED: "LIMB",
    Marker.WAVE: "WAVE",
    Marker.CX: "CX",
    Marker.HEROIC: "HERO",
    Marker.FANATIC: "FAN",
    Marker.PRISONER: "GUARD",
    Marker.UNARMED: "UNARM",
    Marker.SCROUNGED: "SCR",
    Marker.CE: "CE",
    Marker.WALL_ADVANTAGE: "WA",
    Marker.CAPTURED: "CAPT",
    Marker.RADIOLESS: "NO RAD",
}
_SHELTERS = {FOXHOLE: "FOX", TRENCH: "TRN", PILLBOX: "BOX"}
_TOP_FIRST = (Vehicle, Gun, Infantry, Dummy, Placeholder, Prisoner, Dump, Weapon, Fortification, Wreck, Sniper)
_WESTWARD = (3, 4, 5)  # These are hexspines.


class CounterPicture(NamedTuple):
    silhouette: str
    leftwards: bool
    strength: str
    fill: str
    ink: str
    edge: str


def face_of(game: Game, counter: Counter) -> CounterPicture:
    """Broken Infantry is white, which shows even where there is no room for a badge."""
    colours = SIDE_COLOURS[counter.side], SIDE_INKS[counter.side], SIDE_INKS[counter.side]
    if isinstance(counter, Infantry) and counter.has(Marker.BROKEN):
        colours = "white", INK, SIDE_COLOURS[counter.side]
    leftwards = isinstance(counter, Armed) and counter.vca in _WESTWARD
    return CounterPicture(silhouette_of(counter), leftwards, _strength(game, counter), *colours)


def _strength(game: Game, counter: Counter) -> str:
    if isinstance(counter, Placeholder):
        return f"×{counter.count}"
    if isinstance(counter, Infantry):
        rating = rating_of(counter, game.battle)
        return rating.strength if rating else ""
    if isinstance(counter, Sniper):
        return f"SAN {game.army(counter.side).sniper}"
    if isinstance(counter, Fortification):
        return factors_of(counter)
    if isinstance(counter, Armed):
        known = counter.figures.known
        return (known.gun or "").upper() or ("MG" if any(not each.optional for each in known.mgs or ()) else "")
    return counter.type.removeprefix(f"{counter.nation.title()} ") if isinstance(counter, Weapon) else ""


def badges_of(game: Game, counter: Counter) -> list[str]:
    """Short words for the counter's state, the gravest first. A Gun has its crew's too."""
    if isinstance(counter, Dummy):
        return []
    crew = game.user_of(counter) if isinstance(counter, Gun) else None
    borne = {*counter.all_markers, *(crew.all_markers if crew else ())}
    if prisoners_of(game, crew or counter):  # Prisoners are not drawn, so their Guard has the badge.
        borne.add(Marker.PRISONER)
    words = dict(BADGES)
    for work in game.work_of(counter)[:1]:
        borne.add(Marker.TI)
        words[Marker.TI] = f"TI:{turns_needed(game, work)}"
    placed = ["PLACED"] if isinstance(counter, Weapon) and counter.placement else []
    towing = ["TOW"] if isinstance(counter, Vehicle) and counter.towing else []
    floor = [f"h{counter.floor}"] if counter.floor else ["CREST"] if counter.crest else []
    marked = (word for marker, word in words.items() if marker in borne)
    return [*floor, *placed, *marked, *towing, *_footing(game, counter)]


def _footing(game: Game, counter: Counter) -> list[str]:
    """The badge for a unit that is in a shelter or on wire, whose own counter lies beneath it in the stack."""
    if fort := shelter_of(game, counter):
        return [_SHELTERS[fort.type]] if fort.type in _SHELTERS else []
    return ["WIRE"] if wire_under(game, counter) else []


def stack_in(game: Game, hex: Hex) -> list[Counter]:
    """A hex's counters, the top one first. What is carried is left out, and a Gun stands for its crew."""
    crews = {gun.holder for gun in game.in_hex(hex, Gun)}
    stack = [
        each for each in game.in_hex(hex) if isinstance(each, Gun) or not (holder_of(each) or each.serial in crews)
    ]
    return sorted(stack, key=_depth)


def _depth(counter: Counter) -> tuple[int, bool, bool]:
    return _TOP_FIRST.index(type(counter)), Marker.BROKEN in counter.markers, counter.type != "squad"
