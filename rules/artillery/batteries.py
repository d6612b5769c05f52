"""Setting up a battery, with its radio and its Draw Pile (C1.1, C1.211)."""

import re
from collections.abc import Iterator
from typing import Annotated, Literal, get_args

from rules.board.layout import OFF, Hex
from rules.core.dates import LATEST, in_span, read_dated
from rules.core.refusal import Refusal, Refused, impossible, not_built, read_choice
from rules.core.sides import SIDES, Side, side_of
from rules.core.text import code, quoted, series
from rules.engine.command import Action
from rules.engine.game import Game
from rules.engine.limits import table_is_full
from rules.engine.options import Choice, Flag, HexName, Integer, Nation, NewId, Path, Piece, Scope, Text
from rules.engine.play import Play
from rules.units.counters import Battery, Infantry, Weapon
from rules.units.ids import name_after
from rules.units.nations import national
from rules.units.places import footing
from rules.units.records import Mission
from rules.units.weapons import model_of

Supply = Literal["plentiful", "normal", "scarce"]
LARGEST_PILE = 36  # One DR must be able to pick any chit.


class _Ammo(Text):
    def read(self, word: str, name: str, scope: Scope) -> tuple[str, ...]:
        named = {read_choice(each, name, ("smoke", "wp", "both", "he")) for each in word.replace(",", " ").split()}
        return tuple(each for each in ("smoke", "wp") if named & {each, "both"})

    def offers(self, scope: Scope) -> list[str]:
        return ["smoke", "wp", "smoke,wp"]


class _Pile(Text):
    def read(self, word: str, name: str, scope: Scope) -> tuple[int, int]:
        pile = re.fullmatch(r"([0-9]{1,2})b?/([0-9]{1,2})r?", word.lower())
        if not (pile and int(pile[1]) and int(pile[1]) + int(pile[2]) <= LARGEST_PILE):
            text = f"{name} is the black and then the red, like 6/2, with at least one black and {LARGEST_PILE} at most"
            raise Refused(f"{text} in all; {quoted(word)} won't do.")
        return int(pile[1]), int(pile[2])

    def write(self, value: tuple[int, int], game: Game) -> str:
        return f"{value[0]}/{value[1]}"


class MakeBattery(Action, verb="battery", rules="C1.1 C1.211"):
    """Give a side a battery of offboard artillery.

    A leader, its `holder`, gets its radio or field phone, and `call` then fires it. Or it has an Offboard Observer, who
    looks from a hex and a `level`, and never loses contact. Its chits are its nation's, with one more black for
    plentiful ammunition, one for any Pre-Registered hex, and one more red for scarce.
    """

    calibre: Annotated[int, Integer("Its calibre in mm, like 105", 50, 460)]
    id: Annotated[str | None, NewId("A short name for it; arty if you give none")] = None
    holder: Annotated[Infantry | None, Piece("The leader who gets its radio", discreet=True)] = None
    phone: Annotated[bool, Flag("He gets a field phone, and no radio")] = False
    observer: Annotated[Hex | None, HexName("Or the hex of its Offboard Observer")] = None
    level: Annotated[int | None, Integer("The Offboard Observer's level", -1, 6)] = None
    nation: Annotated[str | None, Nation("Its nation, if it has no holder")] = None
    ammo: Annotated[tuple[Mission, ...], _Ammo("What it has besides HE: smoke, wp or both")] = ()
    supply: Annotated[Supply | None, Choice("Its ammunition, if not its nation's", get_args(Supply))] = None
    chits: Annotated[tuple[int, int] | None, _Pile("A special rule's whole pile, black first, like 6/2")] = None
    mortar: Annotated[bool, Flag("It is battalion mortars, which keep contact more easily")] = False
    registered: Annotated[tuple[Hex, ...], Path("Its secret Pre-Registered hexes", discreet=True)] = ()

    @property
    def conceals(self) -> bool:
        return bool(self.registered or (self.holder and self.holder.hidden))

    def orders(self, scope: Scope) -> list[Side]:
        return [self._allegiance[0]] if self.conceals else []

    @property
    def _allegiance(self) -> tuple[Side, str]:
        if self.holder:
            return self.holder.side, self.holder.nation
        if not self.nation:
            raise Refused(f"Whose is the battery? Add its nation, like {code('nation:german')}.")
        return side_of(self.nation), self.nation

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        if not scope.game.battle:
            raise Refused(not_built("artillery on an own board", f"Use {code('roll')} and {code('ift')}.", "C1.1"))
        if bool(self.holder) == bool(self.observer):
            either = f"a leader with a radio, like {code('holder:ldr1')}, or an Offboard Observer"
            raise Refused(impossible(f"A battery has either {either}, like {code('observer:K1 level:2')}.", "C1.2"))
        yield from table_is_full(scope.game, 3)
        yield from self._wrong_observer()
        if self.mortar and not 70 <= self.calibre < 100:
            yield impossible("Battalion mortars are of 70mm to 99mm.", "C1.22")
        if OFF in self.registered:
            yield impossible("A Pre-Registered hex must be on the map.", "C1.73")
        self._pile(scope.game)

    def _wrong_observer(self) -> Iterator[Refusal]:
        if not (holder := self.holder):
            if self.phone:
                yield impossible("An Offboard Observer has no field phone.", "C1.63")
            return
        if holder.type != "leader":
            yield impossible(f"Only a leader can use a radio, and {holder} is none.", "C1.2")
        if self.level is not None:
            yield impossible(f"level is for an Offboard Observer: {holder} looks from where he is.", "C1.63")
        if self.nation not in (None, holder.nation):
            yield impossible(f"The battery takes the nation of {holder}, so leave its own out.", "C1.211")

    def _pile(self, game: Game) -> tuple[int, int]:
        if self.chits:
            return self.chits
        nation, date = self._allegiance[1], game.month or LATEST
        dated = map(read_dated, national(nation, "black").split())
        if not (black := next((int(count) for count, dates in dated if in_span(date, dates, "C1.211")), 0)):
            remedy = f"Place a leader of a nation, like {code('nation:german')}, or add" if nation in SIDES else "Add"
            raise Refused(f"My chart has no {nation.title()} Draw Pile. {remedy} one, like {code('chits:6/3')}.")
        usual = national(nation, "plentiful")  # A25.33, A25.78
        plentiful = usual == "yes" or bool(usual and in_span(date, read_dated(f"yes@{usual}")[1], "C1.211"))
        supply = self.supply or ("plentiful" if plentiful else "normal")
        red = int(national(nation, "red")) + (supply == "scarce")
        return black + (supply == "plentiful") + bool(self.registered), red

    def resolve(self, play: Play) -> None:
        (side, nation), (black, red), game = self._allegiance, self._pile(play.game), play.game
        battery = Battery(
            name=self.id or "arty",
            type=f"{self.calibre}mm {'mortars' if self.mortar else 'battery'}",
            side=side,
            nation=nation,
            hex=OFF,
            calibre=self.calibre,
            black=black,
            red=red,
            ammo=self.ammo,
            mortar=self.mortar,
            registered=tuple(dict.fromkeys(self.registered)),
            registered_by=self.holder.serial if self.holder and self.registered else None,
        )
        battery = play.add(battery)
        rounds = series(["HE", *("WP" if each == "wp" else each for each in self.ammo)])
        text = f"{battery}: {side.title()} {battery.type}, off board, with {rounds}."
        play.announce(f"{text} Its Draw Pile has {black} black chits and {red} red.", "C1.211")
        if self.holder:
            radio = _hand_radio(play, battery, play[self.holder], "Phone" if self.phone else "Radio")
            play.change(battery, radio=radio.serial)
            play.say([radio, self.holder], f"{self.holder} has {radio}, and is its Observer.", "C1.2")
            if self.phone:
                cut = "a FFE's Original KIA, or an enemy's Original 2, between it and its board edge cuts its line"
                play.leave_to_players(radio, f"{cut}. If so, {code('remove')} it.", "C1.23")
        elif self.observer:
            level = game.ground.level(game.map.point(self.observer)) if self.level is None else self.level
            play.change(battery, observer=(self.observer, level))
            play.announce(f"Its Offboard Observer looks from {self.observer}, at level {level}.", "C1.63")
        if self.registered:
            play.set(has_registered=game.has_registered | {side})
            play.whisper(side, f"{battery} is Pre-Registered on {series(battery.registered)}.", "C1.73")


def _hand_radio(play: Play, battery: Battery, holder: Infantry, model: str) -> Weapon:
    """Gives the leader the battery's radio or phone: one that has no battery yet, or else a new one."""
    name = name_after(battery, "radio")
    if spare := _spare_radio(play.game, holder, model):
        place = footing(holder.location, holder.inside)
        spare = play.change(spare, holder=holder.serial, group=holder.group, knowledge=holder.knowledge, **place)
        return spare if play.game.called(name) else play.rename(spare, name)
    type = f"{holder.nation.title()} {model}"
    return play.spawn(holder, Weapon, name, type=type, holder=holder.serial, group=holder.group)


def _spare_radio(game: Game, holder: Infantry, model: str) -> Weapon | None:
    """A radio with no battery that the leader holds, or else one from a VASL save that nobody has a claim to."""
    taken = {battery.radio for battery in game.every(Battery)}
    spares = [each for each in game.every(Weapon, holder.side) if model_of(each) == model and each.serial not in taken]
    own = (each for each in spares if each.holder == holder.serial)
    loose = (each for each in spares if each.saved_as and (not each.holder or (holder.group and not each.group)))
    return next(own, None) or next(loose, None)
