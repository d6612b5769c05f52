"""Who may claim Wall Advantage, who must, and who loses it (B9.32 to B9.324)."""

from collections.abc import Iterable, Iterator

from rules.board.shelter import hex_tem
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.text import series
from rules.engine.game import Game
from rules.engine.play import Play
from rules.fortifications.occupancy import entrenchment_of, fortified, wire_under
from rules.sight.corners import in_bypass
from rules.sight.line import at_rest
from rules.sight.lookouts import is_unbroken
from rules.sight.walls import share_a_wall, walls_at_hand, walls_of
from rules.units.counters import Counter, Dummy, Infantry, Unit, Vehicle, VehicleOrWreck, Wreck, holder_of
from rules.units.markers import Marker


def _ground_tem(game: Game, unit: Unit) -> int:
    if in_bypass(game, unit):
        return bool(isinstance(unit, Infantry) and unit.activity.bypass and unit.activity.bypass.in_woods)
    return hex_tem(game.ground, game.map.point(unit.hex), None, on_foot=isinstance(unit, Infantry)).value


def has_cover_of_its_own(game: Game, unit: Unit) -> bool:
    """Whether the unit could have a TEM within its hex, and so need not claim Wall Advantage (B9.323)."""
    hulks = (each for each in game.at(unit.location, VehicleOrWreck) if not each.hidden and at_rest(game, each))
    return bool(_ground_tem(game, unit)) or (isinstance(unit, Infantry) and any(map(_is_cold, hulks)))


def _is_cold(hulk: VehicleOrWreck) -> bool:
    return not hulk.has(Marker.BURNING) if isinstance(hulk, Wreck) else bool(hulk.has(Marker.ABANDONED))


def _is_fit(game: Game, unit: Unit) -> bool:
    return is_unbroken(game, unit) and not unit.has(Marker.UNARMED)


def why_not_at_the_wall(game: Game, unit: Unit) -> str | None:
    """What keeps the unit from Wall Advantage, other than an enemy who has it or its own state (B9.32)."""
    if not walls_at_hand(game, unit):
        return "is at no wall or hedge on its own level"
    if holder_of(unit):
        return "is aboard a vehicle"
    if isinstance(unit, Vehicle) and _ground_tem(game, unit):
        return "is a vehicle with the TEM of its hex"
    if fort := entrenchment_of(game, unit) or wire_under(game, unit):
        return f"is {'on' if fort.type == 'wire' else 'in'} {fort}"
    if game.terrain_at(unit.hex).bridge and not game.roadblocks:
        return "is on a bridge"
    if isinstance(unit, Infantry) and game.gun_of(unit) and fortified(game, unit.location):
        return "mans a Gun in a Fortified Location"
    enemies = (each for each in game.stack(unit.location) if each.side != unit.side and not each.uses_hip)
    if any(isinstance(each, Infantry) or (isinstance(each, Vehicle) and _is_fit(game, each)) for each in enemies):
        return "shares its Location with the enemy"
    return None


def _yields(holder: Counter, claimant: Counter) -> bool:
    """Whether a holder gives way: a hidden unit does to anyone, and a dummy to a real unit (B9.324)."""
    return holder.uses_hip or (isinstance(holder, Dummy) and not (isinstance(claimant, Dummy) or claimant.uses_hip))


def rivals_of(game: Game, unit: Counter, among: Iterable[Counter] | None = None) -> list[Counter]:
    """The enemies whose Wall Advantage denies it to the unit (B9.321). By default they are those who have it now."""
    if among is None:
        across = (each for hex in walls_at_hand(game, unit) for each in game.in_hex(hex))
        among = (each for each in across if each.has(Marker.WALL_ADVANTAGE))
    return [
        each for each in among if each.side != unit.side and share_a_wall(game, each, unit) and not _yields(each, unit)
    ]


def _has_a_friend_at_the_wall(unit: Unit, among: Iterable[Counter]) -> bool:
    return any((each.side, each.location) == (unit.side, unit.location) and not each.uses_hip for each in among)


def _precedence(game: Game, unit: Unit) -> tuple[bool, ...]:
    """Real units come first, then those who have Wall Advantage already, and last of all a mover (B9.41)."""
    moved = unit.activity.moving or (game.phase == "APh" and isinstance(unit, Infantry) and unit.activity.advanced)
    return not _is_fit(game, unit), unit.uses_hip, isinstance(unit, Dummy), not unit.has(Marker.WALL_ADVANTAGE), moved


def _rightful_holders(game: Game, able: list[Unit]) -> list[Unit]:
    holders: list[Unit] = []
    for unit in sorted(able, key=lambda each: _precedence(game, each)):
        claims = unit.has(Marker.WALL_ADVANTAGE) or not has_cover_of_its_own(game, unit)
        may = _is_fit(game, unit) or _has_a_friend_at_the_wall(unit, holders)
        if claims and may and not rivals_of(game, unit, holders):
            holders.append(unit)
    return holders


def review_wall_advantage(play: Play) -> None:
    """Takes Wall Advantage from each unit that may not keep it, and gives it to each that must claim it."""
    game = play.game
    ground = game.ground
    near = [
        each
        for each in game.counters.values()
        if Marker.WALL_ADVANTAGE in each.markers or each.kept_from_wall or walls_of(ground, each.hex)
    ]
    able = [each for each in near if isinstance(each, Unit) and not why_not_at_the_wall(game, each)]
    holders = _rightful_holders(game, able)
    holding = {each.serial for each in holders}
    kept_out = {each.serial for each in able if each.uses_hip or rivals_of(game, each, holders)}
    for counter in near:
        if (counter.serial in kept_out) != counter.kept_from_wall:
            freed_at = game.clock if counter.kept_from_wall else ""
            play.change(counter, kept_from_wall=not counter.kept_from_wall, wall_freed_at=freed_at)
        if (counter.serial in holding) != (Marker.WALL_ADVANTAGE in counter.markers):
            play.change(counter, markers=counter.markers ^ {Marker.WALL_ADVANTAGE})
    for unit in holders:
        if unit.kept_from_wall and not (unit.has(Marker.WALL_ADVANTAGE) or unit.hidden):
            play.say(unit, f"{unit} now has Wall Advantage.", "B9.323")


def _stuck(unit: Unit) -> Iterator[Refusal]:
    if state := unit.has(Marker.PINNED, Marker.TI) or (isinstance(unit, Vehicle) and unit.immobile):
        yield forbidden(f"{unit} is marked {state}, so it neither claims nor gives up Wall Advantage.", "B9.322")


def cannot_claim(game: Game, unit: Unit) -> Iterator[Refusal]:
    """The refusals of a player's claim to Wall Advantage."""
    friends = (each for each in game.stack(unit.location) if each.has(Marker.WALL_ADVANTAGE))
    if unit.has(Marker.WALL_ADVANTAGE):
        return
    if why := why_not_at_the_wall(game, unit):
        yield impossible(f"{unit} {why}, so it cannot have Wall Advantage.", "B9.32")
    elif not (_is_fit(game, unit) or _has_a_friend_at_the_wall(unit, friends)):
        yield impossible(f"{unit} is broken or unarmed, so it can only share a friend's Wall Advantage.", "B9.32")
    elif rivals := rivals_of(game, unit):
        yield forbidden(f"Across that hexside, Wall Advantage is with {series(rivals)}.", "B9.321")
    elif game.phase != "setup":
        yield from _stuck(unit)
        its_move = game.side == unit.side and (
            game.phase == "APh" or (game.phase == "MPh" and not unit.activity.move_over)
        )
        if unit.uses_hip:
            yield forbidden(f"{unit} is hidden, so it could claim Wall Advantage only in set-up.", "B9.324")
        elif not (game.phase == "RPh" or its_move or unit.wall_freed_at == game.clock):
            when = "in a RPh, in its own MPh or APh, or as the enemy loses it"
            yield forbidden(f"{unit} may claim Wall Advantage only {when}.", "B9.322")


def cannot_give_up(game: Game, unit: Unit) -> Iterator[Refusal]:
    """The refusals of a player's forfeit of Wall Advantage."""
    if not has_cover_of_its_own(game, unit):
        yield impossible(f"{unit} has no TEM of its own in {unit.hex}, so it keeps Wall Advantage.", "B9.323")
    elif game.phase != "setup":
        yield from _stuck(unit)


def claim_the_wall(play: Play, unit: Unit) -> None:
    """Gives a unit Wall Advantage, unless a real unit under a "?" has it. A ruling takes it from a Known enemy."""
    rivals = rivals_of(play.game, unit)
    if any(each.hidden for each in rivals):
        play.tested_a_secret = True
        play.say(unit, f'The "?" across the hexside is a real unit, and denies {unit} Wall Advantage.', "B9.324")
        return
    for rival in rivals:
        play.unmark(rival, Marker.WALL_ADVANTAGE)
    play.mark(unit, Marker.WALL_ADVANTAGE)
    play.say(unit, f"{unit} claims Wall Advantage, and gives up the other cover of its hex.", "B9.32", "B9.31")


def faces_an_enemy(game: Game, unit: Counter) -> bool:
    """Whether an enemy is just across one of the unit's walls."""
    across = (each for hex in walls_at_hand(game, unit) for each in game.in_hex(hex))
    return any(isinstance(each, Unit) and each.side != unit.side for each in across)
