"""D10.5 to D10.52: scrounging."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple, Self

from rules.board.layout import OFF
from rules.core.dice import Dice
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.text import fold, series
from rules.crews.harm import busy
from rules.engine.command import Action
from rules.engine.game import Game
from rules.engine.options import Piece, Scope
from rules.engine.play import Play
from rules.units.counters import MMC, Counter
from rules.units.figures import MGS, WEAPONS, calibre

HIGHEST_SUCCESS = 3


class Find(NamedTuple):
    mount: str  # as `salvage` names it
    type: str  # the counter that it becomes (D10.52)


def removable(game: Game, hulk: Counter) -> list[Find]:
    """D10.51: the weapons that could be taken from it if they work, in `salvage` order."""
    figures, finds = hulk.figures, []
    for entry in figures.salvage:
        mount = figures.ma if entry.name == "ma" else entry.name
        if (mount in WEAPONS and mount not in figures.weapons) or not entry.holds(game.date, "D10.51"):
            continue
        if mount in MGS:
            finds.append(Find(mount, "British LMG" if hulk.nation == "american" else f"{hulk.nation.title()} LMG"))
        elif mount == "ma" and figures.gun:
            finds.append(Find(mount, f"{calibre(figures.gun):g}mm mortar"))
        elif mount != "ma":
            finds.append(Find(mount, mount))
    return finds


def salvage(game: Game, hulk: Counter) -> list[Find]:
    return [find for find in removable(game, hulk) if not hulk.fault(find.mount)]


class Scrounge(Action, verb="scrounge", rules="D10.5 D10.51 D10.52", rolls=True):
    """Search a wreck or abandoned vehicle for weapons.

    An Infantry MMC in its hex may try once, in its own RPh. A dr of 1 to 3 is the number of weapons found, and
    from an AFV also rearms one unarmed unit. Whatever the dr, the scrounger is TI for the Player Turn.
    Rolls: the dr; if there is a choice, a dr for each weapon; ties again.
    """

    unit: Annotated[Counter, Piece("The scrounging MMC", ("infantry",), own=True, rule="D10.5")]
    target: Annotated[Counter, Piece("The wreck or abandoned vehicle", ("wreck", "vehicle"), rule="D10.5")]
    rearm: Annotated[
        Counter | None,
        Piece("The unarmed unit that gets the small arms", ("infantry",), own=True, rule="D10.5"),
    ] = None

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        game, unit, target, rearm = scope.game, self.unit, self.target, self.rearm
        yield from game.wrong_phase(f"{unit} may scrounge", unit.side, ("RPh",), "D10.5")
        if unit.type not in MMC:
            yield forbidden(f"{unit} is a {unit.type}; it takes an Infantry squad, half-squad or crew.", "D10.5")
        for marker, state in (("broken", "broken"), ("berserk", "berserk"), ("melee", "in Melee")):
            if unit.has(marker):
                yield forbidden(f"{unit} is {state}.", "D10.5")
        yield from busy(game, unit, "D10.5")
        if unit.holder:
            yield forbidden(f"{unit} is aboard {game.counters[unit.holder]}, and must get down first.", "D10.5")
        if unit.hex != target.hex or unit.hex == OFF:
            yield forbidden(f"{unit} is in {unit.hex}, and must be with {target} in {target.hex}.", "D10.5")
        if target.kind == "vehicle" and not target.has("abandoned"):
            yield forbidden(f"{target} is manned: it gives up nothing, not even small arms.", "D10.5")
        if target.has("burning"):
            yield forbidden(f"{target} is burning.", "D10.5")
        if target.has("scrounged"):
            yield forbidden(f"{target} has been picked over already.", "D10.5")
        if target.has("disabled"):
            yield forbidden(f"{target} bears a Disabled counter.", "D10.5", "D6.631")
        if rearm and not (rearm.has("unarmed") and rearm.side == unit.side):
            yield impossible(f"Small arms go to an unarmed friendly unit, and {rearm} is not one.", "D10.5")
        elif rearm and rearm.hex != unit.hex:
            yield forbidden(f"{rearm} is in {rearm.hex}, too far to be handed small arms.", "D10.5")
        target.figures.need("armor")
        salvage(game, target)

    def resolve(self, play: Play) -> None:
        unit, target, dice = self.unit, self.target, play.dice(self.unit)
        there, roll = salvage(play.game, target), dice("scrounging", 1)
        lucky = roll.total <= HIGHEST_SUCCESS
        hulk = f"the {'dead' if target.kind == 'wreck' else 'abandoned'} {target.type}"
        luck = "a find" if lucky and there else "but no weapon comes out of it" if lucky else "no luck"
        play.say(f"{unit} climbs over {hulk} in {target.hex}. {roll}: {luck}.", "D10.5", *["D10.51"] * lucky)
        for find in _choose(play, there, roll.total if lucky else 0, dice):
            self._take(play, find)
        play.mark(unit, "ti")
        mounts = [find.mount for find in removable(play.game, target) if find.mount in WEAPONS]
        play.unmark(target, *(f"{mount}-malfunctioned" for mount in mounts))
        play.mark(target, "scrounged", *(f"{mount}-disabled" for mount in mounts))
        play.say(f"{unit} is TI until the Player Turn ends, with any finds. {target} is picked clean.", "D10.5")
        recipient = play[self.rearm or unit]
        if lucky and recipient.has("unarmed"):
            _hand_out_small_arms(play, recipient, target)

    def outcome(self, scope: Scope, dice: Dice) -> str:
        dr = dice("scrounging", 1).total
        return str(min(dr, len(salvage(scope.game, self.target))) if dr <= HIGHEST_SUCCESS else 0)

    @classmethod
    def ideas(cls, game: Game, counter: Counter) -> Iterator[Self]:
        if game.phase == "RPh" and counter.side == game.side and counter.type in MMC and not counter.has("ti"):
            for hulk in game.at(counter.hex, "wreck", "vehicle"):
                if hulk.kind == "wreck" or hulk.has("abandoned"):
                    units = [u for u in game.at(counter.hex, "infantry") if u.side == counter.side]
                    unarmed = None if counter.has("unarmed") else next((u for u in units if u.has("unarmed")), None)
                    yield cls(counter, hulk, unarmed)

    def _take(self, play: Play, find: Find) -> None:
        unit, hulk = self.unit, self.target
        dm, captured = find.mount == "ma", unit.side != hulk.side
        weapon = play.spawn(
            unit,
            f"{'lmg' if find.mount in MGS else 'mtr' if dm else fold(find.mount)}#",
            kind="weapon",
            type=find.type,
            nation=hulk.nation,
            holder=unit.id,
            markers=frozenset(["ti", *["dm"] * dm, *["captured"] * captured]),
        )
        source = f"The {find.mount.upper()} comes out as" if find.mount in WEAPONS else "They find"
        state = ", dismantled" * dm + ", captured" * captured
        play.say(f"{source} {weapon}: {find.type}{state}.", "D10.52", *["A9.8"] * dm, *["A21.11"] * captured)


def _choose(play: Play, finds: list[Find], number: int, dice: Dice) -> list[Find]:
    """That many of them at random. A tie for the last place is rolled again among the tied."""
    if not 0 < number < len(finds) or len({find.type for find in finds}) == 1:
        return finds[:number]
    rolled = [(find, dice("weapon selection", 1)) for find in finds]
    play.say(f"Which? {series(f'{find.type} {roll}' for find, roll in rolled)}.", "D10.5", "A.9")
    last = sorted(roll.total for _, roll in rolled)[-number]
    sure = [find for find, roll in rolled if roll.total > last]
    return sure + _choose(play, [find for find, roll in rolled if roll.total == last], number - len(sure), dice)


def _hand_out_small_arms(play: Play, unit: Counter, hulk: Counter) -> None:
    if not hulk.armored:
        play.say(f"{unit} stays unarmed: only an AFV carries small arms.", "D10.5")
    elif unit.type != "squad":
        play.mark(play.unmark(unit, "unarmed"), "green")
        play.say(f"Small arms from {hulk} rearm {unit}, as Green or Conscript.", "D10.5", "A20.552")
    else:
        half = {"kind": "infantry", "type": "half-squad", "holder": unit.holder, "seat": unit.seat}
        armed = play.spawn(unit, f"{unit.name}-a", markers=unit.markers - {"unarmed"} | {"green"}, **half)
        rest = play.spawn(unit, f"{unit.name}-b", markers=unit.markers, **half)
        for weapon in play.game.held_by(unit):
            play.change(weapon, holder=armed.id)
        play.remove(unit)
        text = f"There are small arms for half of {unit}: {armed} is armed, as Green or Conscript, and {rest} is not."
        play.say(text, "D10.5", "A20.552")
