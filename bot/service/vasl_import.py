"""Laying the counters of a VASL save onto the table."""

from msgspec.structs import replace

from bot.service.laying_ground import still_laid
from bot.service.vasl_artillery import lay_artillery
from bot.service.vasl_counters import counter_for
from bot.service.vasl_fortifications import lay_fortifications
from bot.service.vasl_prisoners import lay_prisoners
from bot.service.vasl_report import Placed, report
from bot.service.vasl_residual import lay_residual
from bot.service.vasl_smoke_and_rubble import lay_smoke_and_rubble
from rules.board.layout import OFF
from rules.core.refusal import Refused
from rules.core.sides import SIDES, UNKNOWN_NATION, side_of, sides_of
from rules.core.text import bold, code, plural
from rules.engine.game import Game
from rules.engine.limits import MAX_COUNTERS, hex_is_full, table_is_full
from rules.engine.play import Play
from rules.engine.views import view
from rules.movement.passengers import get_in, no_room
from rules.movement.towing import cannot_tow, hitch, is_ready_to_travel
from rules.setup.buildings import come_down
from rules.setup.placing import arrive
from rules.setup.putting import emplace
from rules.units.counters import Counter, Dummy, Gun, Infantry, Sniper, Vehicle, holder_of
from rules.units.markers import Marker
from rules.units.places import whereabouts
from rules.units.records import Knowledge
from storage.readers.vasl.dummies import SavedDummy
from storage.readers.vasl.save import Save, SavedPiece
from storage.readers.vasl.situation import SavedSituation


def add_save(play: Play, save: Save) -> int:
    _lay_boards(play, save.boards)
    laying = _Laying(play)
    for piece in sorted(save.pieces, key=lambda piece: piece.hidden):
        holder = laying.lay(piece)
        for load in piece.holds:
            laying.lay(load, holder)
    for saved in save.dummies[:MAX_COUNTERS]:
        laying.lay_dummy(saved)
    unhooked = [(gun, bar) for gun, piece in laying.placed if (bar := laying.hook(gun, piece))]
    afoot = [(unit, bar) for unit, piece in laying.placed if (bar := laying.load(unit, piece))]
    if play.game.battle:  # Otherwise the floors wait for the ground, or for `start`.
        come_down(play)
    placed = [(play[counter], piece) for counter, piece in laying.placed]
    play.events.clear()  # The rules wait for `start`, so that the players can still `supply` and `load`.
    _check_limits(play, placed)
    report(play, save, placed)
    for unit, (vehicle, why) in afoot:
        play.say([unit, vehicle], f"{unit} is stacked on {vehicle}, but comes in on foot. {why}", "D6.1")
    for gun, (vehicle, why) in unhooked:
        play.say([gun, vehicle], f"{gun} is stacked on {vehicle}, but comes in unhooked. {why}", "C10.1")
    for vehicle, piece in placed:
        _lay_leader(play, vehicle, piece.leader)
    lay_smoke_and_rubble(play, save.smoke_and_rubble, save.situation.side)
    lay_fortifications(play, save.fortifications, laying.earlier | laying.laid)
    lay_prisoners(play, save.prisoners[:MAX_COUNTERS], laying.earlier | laying.laid)
    lay_residual(play, save.residual)
    lay_artillery(play, save.shells)
    _lay_snipers(play, save)
    _take_the_situation(play, save.situation)
    if laying.repeats:
        play.announce(f"I left out {plural(laying.repeats, 'counter')} that came in already.")
    return len(placed)


class _Laying:
    """Lays one save onto the table.

    Each player may import the same save, to bring in their own hidden units, so no counter comes in twice.
    """

    def __init__(self, play: Play) -> None:
        self.play, self.sides, self.catalogue = play, sides_of(play.seats), play.scope.catalogue
        self.placed: Placed = []
        self.repeats = 0
        self.earlier = {each.saved_as: each for each in view(play.game, play.seats).counters.values() if each.saved_as}
        self.laid: dict[str, Counter] = {}  # These are by the keys of their pieces.

    def lay(self, piece: SavedPiece, holder: Counter | None = None) -> Counter | None:
        """Gives the counter that stands for the piece, new or old, unless the importer may not know of it."""
        play = self.play
        counter = counter_for(piece, self.catalogue, play.game.types, self.sides[0])
        hidden = piece.hidden and not counter.has(Marker.BURNING)  # Smoke cannot be hidden.
        ours = counter.side in self.sides and (counter.nation != UNKNOWN_NATION or self.sides == SIDES)
        if piece.hidden and not ours:
            return None
        if earlier := self.earlier.get(piece.key):
            self.repeats += not hidden
            return earlier
        if hidden and piece.concealed and play.game.battle and _may_be_concealed(counter, holder):
            counter = replace(counter, knowledge=Knowledge.CONCEALED)
        self.placed.append((counter := arrive(play, counter, hidden), piece))
        self.laid[piece.key] = counter
        if holder and self._can_hold(play[holder], counter):
            play.change(counter, holder=play[holder].serial)
        if isinstance(counter, Gun) and piece.limbered:
            play.mark(counter, Marker.LIMBERED)
        elif isinstance(counter, Gun) and not piece.in_the_open:
            emplace(play, counter)
        if piece.ce is not None and isinstance(counter, Vehicle) and counter.figures.known.armor != "none":
            (play.mark if piece.ce else play.unmark)(counter, Marker.CE)
        return counter

    def lay_dummy(self, saved: SavedDummy) -> None:
        if saved.side in self.sides and saved.key not in self.earlier and self.play.game.battle:
            side, hex, key = saved
            dummy = Dummy(name="dummy#", type="dummy", side=side, nation=side, hex=hex, saved_as=key)
            dummy = self.play.add(replace(dummy, knowledge=Knowledge.CONCEALED))
            self.play.say(dummy, f"{dummy}: a dummy, {whereabouts(dummy)}.", "A12.11")

    def _vehicle_under(self, counter: Counter, piece: SavedPiece) -> Vehicle | None:
        under = self.laid.get(piece.stacked_on) or self.earlier.get(piece.stacked_on)
        vehicle = under and self.play[under]
        return vehicle if isinstance(vehicle, Vehicle) and _together(self.play[counter], vehicle) else None

    def hook(self, gun: Counter, piece: SavedPiece) -> tuple[Counter, str] | None:
        """Hooks a Gun up to the vehicle that it is stacked on (C10.11).

        If it cannot, returns that vehicle and the reason.
        """
        play, gun = self.play, self.play[gun]
        if not (isinstance(gun, Gun) and (vehicle := self._vehicle_under(gun, piece))):
            return None
        order = code(f"load {gun.name} {vehicle.name}")
        if not play.game.battle:
            return vehicle, f"Guns are towed only in a battle. Once the boards are in, {order}."
        try:
            if refusal := next(cannot_tow(play.game, vehicle, gun), None):
                return vehicle, refusal.text
            if not is_ready_to_travel(gun):
                play.mark(gun, Marker.LIMBERED)
        except Refused as wanted:
            return vehicle, f"{wanted} Then {order}."
        hitch(play, gun, vehicle)
        return None

    def load(self, unit: Counter, piece: SavedPiece) -> tuple[Counter, str] | None:
        """Puts a unit aboard the vehicle that it is stacked on, inside if it fits.

        If it cannot, returns that vehicle and the reason.
        """
        play, unit, vehicle = self.play, self.play[unit], self._vehicle_under(unit, piece)
        if not (isinstance(unit, Infantry) and vehicle) or vehicle.has(Marker.ABANDONED):
            return None
        if (gun := play.game.gun_of(unit)) and gun.tow != vehicle.serial:
            return vehicle, f"It stays with {gun}."
        whys = []
        try:
            for rider in (False, True) if vehicle.armored else (False,):
                if not (refusal := next(no_room(play.game, vehicle, [unit], rider=rider), None)):
                    get_in(play, unit, vehicle, rider)
                    return None
                whys.append(refusal.text)
        except Refused as wanted:  # It takes a figure or the date to tell.
            return vehicle, f"{wanted} Then {code(f'load {unit.name} {vehicle.name}')}."
        return vehicle, whys[0 if vehicle.pp else -1]

    def _can_hold(self, unit: Counter, load: Counter) -> bool:
        """Whether the unit can take the weapon.

        A unit that was on the table already may have changed sides, moved, boarded a vehicle or taken a Gun.
        """
        busy = holder_of(unit) or any(isinstance(each, Gun) for each in self.play.game.held_by(unit))
        return _together(unit, load) and not (busy and isinstance(load, Gun))


def _may_be_concealed(counter: Counter, holder: Counter | None) -> bool:
    """Only a unit and what it holds has a "?" (A12.11). Anything else that VASL masks comes in hidden."""
    return isinstance(counter, Vehicle | Infantry) or bool(holder and holder.concealed)


def _together(one: Counter, other: Counter) -> bool:
    return (one.side, one.location, one.knowledge) == (other.side, other.location, other.knowledge)


def _lay_leader(play: Play, vehicle: Counter, grade: str | None) -> None:
    """Gives a vehicle its Armor Leader. One that the save has in view is no secret."""
    if not (grade and isinstance(vehicle, Vehicle)):
        return
    if vehicle.figures.known.armor == "none":
        play.say(vehicle, f"I left out the {grade} armor leader on {vehicle}, which is unarmored.", "D3.41")
        return
    play.set(keeps_a_record=play.game.keeps_a_record | {vehicle.side})
    play.change(vehicle, leader=grade, leader_shown=not vehicle.hidden)
    text = f"{vehicle} has a {grade} armor leader."
    if vehicle.hidden:
        play.confide(vehicle.side, text, "D3.41")
    else:
        play.say(vehicle, text, "D3.41")


def _lay_snipers(play: Play, save: Save) -> None:
    for nation, hex in save.snipers:
        if hex != OFF and not play.game.every(Sniper, side := side_of(nation)):
            sniper = play.add(Sniper(name=f"{side}-sniper", type="sniper", side=side, nation=nation, hex=hex))
            play.announce(f"The {side.title()} sniper, {sniper}, is in {hex}.", "A14.2")


def _take_the_situation(play: Play, situation: SavedSituation) -> None:
    """Takes the save's turn, phase and weather. What the players have given already stands."""
    game = play.game
    for side, army in situation.armies:
        if side not in game.armies:
            play.set(armies=play.game.armies | {side: army})
            play.announce(f"{side.title()} ELR {army.elr}{f', sniper number {army.sniper}' if army.sniper else ''}.")
    if situation.conditions not in (None, game.conditions) and game.conditions == Game().conditions:
        play.set(conditions=situation.conditions)
        play.announce(f"The Environmental Conditions are {situation.conditions}.", "B25.5")
    if situation.wind and game.wind == "none":
        play.set(wind=situation.wind)
        direction = code(f"wind {situation.wind} toward:…")
        play.announce(f"The wind is set to {situation.wind}. Give its direction with {direction}", "B25.63")
    if situation.first == "allied" != game.first:  # A save says Axis unless its players have changed that.
        play.set(first="allied", side="allied")
        play.announce("The Allied side moves first.", "A3")
    at = situation.turn, situation.side, situation.phase
    if at != (1, situation.first, "RPh") and at != game.saved_at:
        play.set(saved_at=at)
        clock = bold(replace(game, turn=at[0], side=at[1], phase=at[2]).clock)
        play.announce(f"{code('start')} takes it up at {clock}, as saved; {code('start turn:1')} begins afresh.", "A3")
        if situation.phase == "MPh":
            play.announce("A save holds no MF or MP, so I take it that nobody has moved yet in this MPh.", "A3.3")


def _lay_boards(play: Play, boards: str) -> None:
    game = view(play.game, play.seats)
    if boards and boards != game.boards:
        if game.marked_hexes or play.game.has_secrets or any(counter.hex != OFF for counter in game.counters.values()):
            raise Refused(f"That save is on boards {boards}, and this game has things on another map. Use a new game.")
        play.set(boards=boards, alternate_grain=False, sheets=still_laid(game.sheets, boards))


def _check_limits(play: Play, placed: Placed) -> None:
    seen = view(play.game, play.seats)
    refusals = list(table_is_full(seen, adding=0))
    for hex in sorted({counter.hex for counter, _ in placed}):
        refusals += hex_is_full(seen, hex, adding=0)
    if refusals:
        raise Refused(refusals[0])
