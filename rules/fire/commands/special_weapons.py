"""Which kind of shot an order calls for, if it is for a mortar that is a SW, a FT, a DC or grenades."""

from collections.abc import Iterator, Sequence

from rules.board.layout import OFF
from rules.core.refusal import Refusal, Refused, impossible, not_built
from rules.core.text import code
from rules.engine.game import Game
from rules.fire.line.fire_options import FireOptions
from rules.fire.line.line_of_fire import LineOfFire
from rules.fire.line.spotting import line_of_a_mortar
from rules.fire.support_weapons.charges import ThrownCharge
from rules.fire.support_weapons.flamethrowers import InfantryFt, VehicleFt
from rules.fire.support_weapons.grenades import Grenades
from rules.fire.support_weapons.handling import line_of_a_throw
from rules.fire.support_weapons.mortars import LightMortar
from rules.fire.support_weapons.placing import Detonation, Placing
from rules.fire.support_weapons.spending import stack_with
from rules.units.counters import Counter, Crewed, Infantry, Weapon, is_armored
from rules.units.markers import Ammo
from rules.units.personnel import SMC
from rules.units.places import Locatable, location_of
from rules.units.weapons import IN_BATTLES_ONLY, lone_family, model_of, mortar_figures

SpecialShot = LightMortar | InfantryFt | VehicleFt | ThrownCharge | Placing | Detonation | Grenades
NeverWatched = ThrownCharge | Placing | Detonation | Grenades


def is_mortar(counter: Counter) -> bool:
    if isinstance(counter, Crewed):
        return counter.figures.mortar
    return isinstance(counter, Weapon) and lone_family(counter) == "MTR"


def fires_alone(game: Game, weapon: Weapon) -> Refusal:
    """The refusal of a mortar, FT or DC in a fire group, or on an own board."""
    what, rule = IN_BATTLES_ONLY[lone_family(weapon)]
    if not game.battle:
        instead = f"Roll for {weapon} with {code('roll')}, and any attack with {code('ift')}."
        return not_built(f"{what} on an own board", instead, rule)
    order = code(f"fire {game.label(weapon)} <target>")
    return impossible(
        f"{weapon} never joins a group. Name it alone, like {order}.", "A22.31" if model_of(weapon) == "FT" else rule
    )


def is_placed(counter: Counter) -> bool:
    return isinstance(counter, Weapon) and bool(counter.placement)


def harms_its_thrower(shot: object) -> bool:
    return isinstance(shot, ThrownCharge) and shot.harms_the_thrower


def uses_of_charges(game: Game, counter: Counter) -> Iterator[tuple[Weapon, Counter]]:
    """The unit's DC, with each enemy next to it on which it might be Placed."""
    if isinstance(counter, Infantry) and _in_its_own_mph(game, counter) and counter.hex != OFF:
        for charge in [each for each in game.weapons_of(counter) if model_of(each) == "DC"][:1]:
            near = (
                each for hex in game.map.around(counter.hex) for each in game.live_targets[game.defender].get(hex, ())
            )
            targets = {each.serial if is_armored(each) else each.location: each for each in near}
            yield from ((charge, target) for target in targets.values())


def plan_detonation(
    game: Game, group: Sequence[Counter], target: Locatable | None, order: FireOptions
) -> Detonation | None:
    """The blast, if the order is for a DC that lies Placed. That needs no target."""
    charge = group[0]
    if not (isinstance(charge, Weapon) and charge.placement):
        return None
    if group[1:] or (target and LineOfFire(game, charge, target).location != charge.location):
        sets_off = code(f"fire {game.label(charge)}")
        raise Refused(impossible(f"{charge} is Placed in {charge.location}. {sets_off} sets it off there.", "A23.4"))
    return Detonation(game, charge, charge.placement, order, target if isinstance(target, Counter) else None)


def plan_special(game: Game, group: Sequence[Counter], target: Locatable, order: FireOptions) -> SpecialShot | None:
    """The shot, if Infantry's order is for grenades or for a weapon that fires alone."""
    weapon = next((each for each in group if isinstance(each, Weapon) and lone_family(each)), None)
    if not weapon:
        return _grenades(game, group, target, order)
    if not game.battle:
        raise Refused(fires_alone(game, weapon))
    if not (user := game.user_of(weapon)):
        raise Refused(impossible(f"Nobody holds {weapon}.", "A4.43"))
    others = [each for each in group if each.serial not in (weapon.serial, user.serial)]
    line = (line_of_a_throw if model_of(weapon) == "DC" else LineOfFire)(game, weapon, target)
    line.at_a_vehicle |= order.vehicle
    if model_of(weapon) == "DC" and _in_its_own_mph(game, user):
        return Placing(line, weapon, stack_with(game, user, _on_foot(game, others, weapon)), order)
    helper = _helper(game, others, weapon)
    if figures := mortar_figures(weapon):
        return LightMortar(line_of_a_mortar(game, weapon, target, order.spotter), weapon, figures, user, helper, order)
    adds_its_own = user.type != "leader" and any(each.serial == user.serial for each in group)
    if adds_its_own or (helper and model_of(weapon) == "DC"):
        raise Refused(fires_alone(game, weapon))
    return (
        InfantryFt(line, order, weapon, user, helper)
        if model_of(weapon) == "FT"
        else ThrownCharge(line, weapon, user, order)
    )


def spenders(game: Game, group: Sequence[Counter], ammo: Ammo | None) -> list[Infantry]:
    """The stack that the order makes spend MF, if it is for grenades or to Place a DC."""
    charges = [each for each in group if isinstance(each, Weapon) and model_of(each) == "DC"]
    units = [each for each in (*filter(None, map(game.user_of, charges)), *group) if isinstance(each, Infantry)]
    if not (game.battle and units and (charges or ammo in ("smoke", "wp")) and _in_its_own_mph(game, units[0])):
        return []
    first = units[0] if charges else _thrower(units)
    return stack_with(game, first, units)


def _grenades(game: Game, group: Sequence[Counter], target: Locatable, order: FireOptions) -> Grenades | None:
    units = [each for each in group if isinstance(each, Infantry)]
    if order.ammo not in ("smoke", "wp") or len(units) < len(group):
        return None
    if not game.battle:
        instead = f"Roll for them with {code('roll')}, and allow for smoke with {code('drm:')}."
        raise Refused(not_built("smoke grenades on an own board", instead, "A24.1"))
    squad = _thrower(units)
    if (place := location_of(target)).pillbox:  # B30.34: the smoke lies outside it.
        target = place._replace(pillbox=False)
    return Grenades(line_of_a_throw(game, squad, target), stack_with(game, squad, units), order)


def _thrower(units: Sequence[Infantry]) -> Infantry:
    return next((each for each in units if each.type == "squad"), units[0])


def _in_its_own_mph(game: Game, unit: Infantry) -> bool:
    return game.phase == "MPh" and unit.side == game.side and not unit.holder


def _on_foot(game: Game, others: Sequence[Counter], weapon: Weapon) -> list[Infantry]:
    units = [each for each in others if isinstance(each, Infantry)]
    if len(units) < len(others):
        raise Refused(fires_alone(game, weapon))
    return units


def _helper(game: Game, others: Sequence[Counter], weapon: Weapon) -> Infantry | None:
    men = [each for each in _on_foot(game, others, weapon) if each.type in SMC]
    if len(others) > 1 or len(men) < len(others):
        raise Refused(fires_alone(game, weapon))
    return men[0] if men else None
