"""Attacks that destroy a fortification (B26.51, B26.52, B28.62, B29.5, B30.92)."""

from rules.board import geometry
from rules.board.layout import Hex
from rules.board.location import Location
from rules.core.dice import Roll
from rules.core.text import bold, code
from rules.damage.tables import IFT, column_for
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.telling import became
from rules.fortifications.occupancy import fortification_in, fortified
from rules.fortifications.types import MINEFIELDS, PILLBOX, ROADBLOCK, TYPES, WIRE
from rules.morale.casualties import kill
from rules.morale.ift_result import IftResult
from rules.units.counters import Fortification, Infantry

ROADBLOCK_TEM, PLACED_BONUS = 2, 2  # B29.5, B30.92
HE_OF_70MM, HE_OF_100MM = 12, 20  # These are firepowers.
CONCRETE = 5  # A pillbox with this CA TEM is one of the game's gray ones.


def _result(fp: float, dr: int) -> IftResult:
    return column_for(fp).against_infantry(dr) if fp >= IFT[0].firepower else IftResult.NONE


def _kia(fp: float, dr: int) -> int:
    """The number of the KIA that a DR gives, or 0."""
    result = _result(fp, dr)
    return result.number if result.kind == "KIA" else 0


def _destroy(play: Play, fort: Fortification, why: str, rule: str) -> None:
    text = f"{why}: {fort} is {bold('destroyed')}{', with all in it' if fort.type == PILLBOX else ''}."
    play.say(fort, text, rule, outcome=became(fort, "demolished"))
    contents = [each for each in play.game.stack(fort.location) if each is not fort] if fort.type == PILLBOX else []
    for unit in (each for each in contents if isinstance(each, Infantry) and each in play):
        kill(play, play.reveal(unit), rule)
    for each in (*contents, fort):
        if each in play:
            play.remove(each)


def wreck_pillbox(play: Play, location: Location, roll: Roll, fp: float, tem: int, *, placed: bool = False) -> bool:
    """Destroys the pillbox if the Original DR of a DC or of Direct Fire is a KIA whose number reaches its TEM."""
    box = fortification_in(play.game, location.hex, PILLBOX) if location.pillbox else None
    if not (box and (kia := _kia(fp, roll.total)) and kia + PLACED_BONUS * placed >= tem):
        return False
    _destroy(play, play.reveal(box), f"That is an Original {kia}KIA{', and Placed' if placed else ''}", "B30.92")
    return True


def cave_in_pillbox(play: Play, hex: Hex, full_fp: float) -> bool:
    """Destroys the hex's pillbox by a Critical Hit of Indirect Fire, if the shell is heavy enough."""
    box = fortification_in(play.game, hex, PILLBOX)
    if not box or full_fp < (HE_OF_100MM if box.factors[1] >= CONCRETE else HE_OF_70MM):
        return False
    _destroy(play, play.reveal(box), "The Critical Hit comes through its roof", "B30.92")
    return True


def blow_wire(play: Play, hex: Hex, roll: Roll, fp: float, rule: str = "B26.51") -> None:
    """Removes wire on an Original KIA of a Placed DC, or of a FFE."""
    if _kia(fp, roll.total) and (wire := fortification_in(play.game, hex, WIRE)):
        _destroy(play, wire, "That is an Original KIA", rule)


def tell_of_breach(play: Play, location: Location) -> None:
    """Tells the players that an attack may have opened a way into a Fortified Location that they know of."""
    if (fort := fortified(play.game, location)) and not fort.hidden:
        how = f"I keep no Breaches, so {code('put')} units through any."
        play.leave_to_players(fort, f"a Placed DC, or a Final KIA of HE, may Breach {fort}. {how}", "B23.9221")


def roadblocks_at(game: Game, hex: Hex) -> list[Fortification]:
    return [each for each in game.every(Fortification) if each.type == ROADBLOCK and hex in (each.hex, each.across)]


def roadblock_in_line(game: Game, origin: Hex, hex: Hex) -> Fortification | None:
    """The hex's own roadblock, if Direct Fire crosses its hexside just before or just after the centre."""
    start, centre = game.map.point(origin), game.map.point(hex)
    for block in (each for each in roadblocks_at(game, hex) if each.hex == hex and origin != hex):
        across = game.map.point(block.across or hex)
        opposite = geometry.minus(centre, geometry.minus(across, centre))
        if any(geometry.touches_hexside(start, centre, centre, side) for side in (across, opposite)):
            return block
    return None


def blow_roadblock(play: Play, block: Fortification, roll: Roll, fp: float, drm: int = ROADBLOCK_TEM) -> None:
    """Removes a roadblock on a Final KIA of HE. Direct Fire has paid its TEM To Hit, and has a `drm` of 0."""
    if block in play and _kia(fp, roll.total + drm):
        _destroy(play, block, "That is a KIA against the roadblock", "B29.5")


def churn_up(play: Play, hex: Hex, roll: Roll, fp: float) -> None:
    """Applies the DR of a HE Concentration to the hex's wire, mines and roadblocks."""
    blow_wire(play, hex, roll, fp, "B26.52")
    for block in roadblocks_at(play.game, hex):
        blow_roadblock(play, block, roll, fp)
    result = _result(fp, roll.total)
    for mines in (each for each in play.game.in_hex(hex, Fortification) if each.type in MINEFIELDS and each.factors):
        weaker = [each for each in TYPES[mines.type].factors if each < mines.factors[0]]
        if result.kind == "KIA" or (result.kind == "K" and not weaker):
            _destroy(play, mines, f"That is an Original {result}", "B28.62")
        elif result.kind == "K":
            play.change(mines, factors=(weaker[-1],), secret_strength=True)
            play.set(has_fortified=play.game.has_fortified | {mines.side})
            play.whisper(mines.side, f"The shells leave {mines} a strength of {weaker[-1]}.", "B28.62")
