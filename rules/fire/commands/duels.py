"""Who may declare a Gun Duel, and who fires first in one (C2.2401)."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Literal, NamedTuple

from rules.core.dice import Roll
from rules.core.lines import Line
from rules.core.modifiers import Cause, Modifier, total
from rules.core.refusal import Refused
from rules.core.roll_kinds import RollKind
from rules.engine.drm import DrmTable, cx, gather
from rules.engine.game import Game
from rules.fire.commands.planning import Firer, Shot, plan_shot
from rules.fire.firer.mounted import transport_of
from rules.fire.ift.canister import CanisterShot
from rules.fire.ift.drm import IftContext
from rules.fire.ift.mg_at_armor import MgAtArmor
from rules.fire.ift.small_arms import SmallArms
from rules.fire.ift.vehicle_mg import VehicleMgFire
from rules.fire.line.arcs import in_turret
from rules.fire.line.cases import direction, heroes
from rules.fire.line.fire_options import FireOptions
from rules.fire.line.line_of_fire import LineOfFire
from rules.fire.ordnance.drm import (
    ANY_FIRERS_DRM,
    GUN_DRM,
    ToHitContext,
    acquired,
    advancing_or_bounding_fire,
    own_hex,
    pinned_firer,
)
from rules.fire.ordnance.latw import LightWeapon
from rules.fire.ordnance.main_armament import Ordnance
from rules.fire.support_weapons.attack import named_afv
from rules.fire.support_weapons.flamethrowers import Flamethrower, InfantryFt, VehicleFt
from rules.fire.support_weapons.mortars import LightMortar
from rules.units.counters import Counter, Crewed, Vehicle, Weapon, is_moving
from rules.units.markers import Marker

Aimed = Ordnance | LightWeapon | MgAtArmor | LightMortar
Direct = CanisterShot | SmallArms | VehicleMgFire | InfantryFt | VehicleFt
DuelShot = Aimed | Direct
Place = Literal["first", "second", "tie"]

# Infantry's fire on the IFT takes these, as if it were ordnance.
_ON_FOOT_DRM: DrmTable[ToHitContext] = (pinned_firer, cx, own_hex, direction, heroes, *ANY_FIRERS_DRM)


def line_of(shot: DuelShot) -> LineOfFire:
    return shot.aimed.line if isinstance(shot, Aimed) else shot.attack.context.line


def duel_drm(shot: DuelShot) -> int:
    return total(_cases(shot))


def _cases(shot: DuelShot) -> list[Modifier]:
    """The shot's Firer-Based and Acquisition DRM. Bore Sighting is neither."""
    if not isinstance(shot, Aimed):
        return _as_ordnance(shot.attack.context)
    aimed = shot.aimed
    return [*aimed.firers_cases, *acquired(replace(aimed.context, victim=aimed.line.named))]


def leaders_share(shot: DuelShot) -> int:
    """What an armor leader adds to the shot's Gun Duel DRM."""
    return total(each for each in _cases(shot) if each.cause is Cause.ARMOR_LEADER)


def _as_ordnance(fire: IftContext) -> list[Modifier]:
    """The Firer-Based DRM that fire on the IFT would have To Hit. What no turret holds counts as NT."""
    game, firer = fire.game, fire.actor
    shot = ToHitContext(
        RollKind.TO_HIT,
        game,
        sorted(fire.actors, key=lambda each: not each.has(Marker.PINNED)),  # A.5
        line=fire.line,
        weapons=("bmg",),
        turning=fire.turning,
        directed=fire.directed,
        heroes=fire.heroes,
    )
    if isinstance(firer, Crewed):
        turreted = all(weapon != "aamg" and in_turret(firer, weapon) for weapon in fire.weapons)
        return gather(GUN_DRM, replace(shot, weapons=fire.weapons) if turreted else shot)
    modifiers = gather(_ON_FOOT_DRM, shot)
    if vehicle := transport_of(game, firer):
        modifiers += advancing_or_bounding_fire(replace(shot, line=LineOfFire(game, vehicle, fire.line.target)))
    return modifiers


def first_roll(shot: DuelShot) -> RollKind:
    """The kind of DR by which a tie is broken."""
    if isinstance(shot, Aimed):
        return RollKind.TO_HIT
    return RollKind.TO_KILL if isinstance(shot, Flamethrower) and named_afv(shot.line) else RollKind.IFT


def final_dr(shot: DuelShot, roll: Roll) -> int:
    if isinstance(shot, Aimed):
        return shot.aimed.shot_targets[0].need.final(roll)
    return roll.total + (shot.attack.first_reading.drm if first_roll(shot) is RollKind.IFT else 0)


class Standoff(NamedTuple):
    """The two sides' Gun Duel DRM."""

    attacker: int
    defender: int

    @property
    def defenders_place(self) -> Place:
        return "tie" if self.attacker == self.defender else "first" if self.defender < self.attacker else "second"


def duellist_against(game: Game, shot: Shot, firers: Sequence[Counter]) -> Vehicle | None:
    """The moving vehicle that this shot is declared at, if the shot is of a kind that it may answer with a duel."""
    if not (game.battle and game.phase == "MPh" and isinstance(shot, DuelShot)) or game.overrun:  # D7.1, D7.2
        return None
    line = line_of(shot)
    if not line.first_fire or all(each.hidden for each in firers):
        return None
    return line.mover if isinstance(line.mover, Vehicle) and is_moving(line.named or line.mover) else None


def attackers_among(game: Game, firers: Sequence[Counter]) -> list[Counter]:
    """The units and Guns that make an attack, as they would be fired at. Leaders come last."""
    units = (game.gun_or_self(game.holder_or_self(each) if isinstance(each, Weapon) else each) for each in firers)
    targets = (transport_of(game, each) or each for each in sorted(units, key=lambda each: each.type == "leader"))
    return list({each.serial: each for each in targets}.values())


def targets_among(game: Game, firers: Sequence[Counter]) -> list[Counter]:
    """The Known units and Guns that make an attack, which are those that a moving vehicle may duel with."""
    return [each for each in attackers_among(game, firers) if not each.hidden]


def replies(game: Game, mover: Vehicle, firers: Sequence[Counter], weapon: str) -> Iterator[tuple[Counter, DuelShot]]:
    """The shots with this weapon that the mover could fire at those firers, each with its target."""
    for target in targets_among(game, firers):
        with suppress(Refused):
            shot = plan_shot(game, [mover], target, [weapon], FireOptions(), None)
            if isinstance(shot, DuelShot) and not any(shot.refusals()):
                yield target, shot


def foresee_duel(game: Game, shot: Shot, firers: Sequence[Firer]) -> tuple[Place | None, list[Line]]:
    """Where the DEFENDER's shot would come if the mover duelled, with its MA or else its MG, and a line on that."""
    if not ((mover := duellist_against(game, shot, firers)) and isinstance(shot, DuelShot)):
        return None, []
    shots = (reply for weapon in ("ma", "mg") for _, reply in replies(game, mover, firers, weapon))
    if not (reply := next(shots, None)):
        return None, []
    standoff = Standoff(duel_drm(reply), duel_drm(shot))
    order = {
        "first": "this shot comes first",
        "second": f"{mover} fires first",
        "tie": "the lower Final DR fires first",
    }
    sums = f"its {standoff.attacker:+} meets your {standoff.defender:+}"
    text = f"If {mover} declares a Gun Duel, {sums}, so {order[standoff.defenders_place]}."
    return standoff.defenders_place, [Line(text, ("C2.2401",))]
