"""Carrying an aimed shot from its To Hit DR to its last consequence."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.core.dice import Roll
from rules.core.roll_kinds import RollKind
from rules.core.text import bold
from rules.damage.damage import inflict, select_victims
from rules.damage.ift import Effect, IftAttack, roll_effect
from rules.damage.ift_targets import (
    SharedDice,
    destroy_weapons,
    put_passengers_under_dm,
    strike_aboard,
    strike_all,
    tell,
    unseat_riders,
)
from rules.damage.tables import DUD, ToKillNumber, VehicleResult, effect_on
from rules.damage.weapon_loss import loose_weapons_at_risk
from rules.engine.play import Play
from rules.engine.telling import checked, close_shot
from rules.fire.effects.harm import ift_target
from rules.fire.effects.hit import MISS, Hit
from rules.fire.effects.kill import best
from rules.fire.effects.telling import anyone_there, felt_under_it, shot_along
from rules.fire.effects.terrain_damage import TerrainDamage, effect_of_rubble
from rules.fire.line.encirclement import ORDNANCE_RANGE, count_one_attack
from rules.fire.ordnance.aimed import AimedShot
from rules.fire.ordnance.at_fortifications import demolishes, with_hidden_cover
from rules.fire.ordnance.explaining import TARGET_TYPES, column_of, tell_of_hit
from rules.fire.ordnance.near_miss import hit_instead
from rules.morale.crews import check_immobilization
from rules.morale.results import select, strike_infantry
from rules.sight.concealment import Case, lose_concealment
from rules.units.counters import Gun, Vehicle, Weapon
from rules.units.markers import STUCK, Marker

NO_SHOT = {"hit": "miss", "critical": False, "effect": "none"}


class Landing(NamedTuple):
    on_target: bool  # The shot hit its first target.
    critical: bool
    went_off: bool  # The shot hit something and was no Dud, so it can leave Residual FP (A8.2).


def land(play: Play, aimed: AimedShot, roll: Roll) -> Landing:
    """Tells where the To Hit DR lands, and applies every hit."""
    line = aimed.line
    if line.named:
        play.reveal(line.named)
    manner, rule = TARGET_TYPES[aimed.target_type]
    shot = shot_along(play, line, [line.firer], aimed.shot_targets[0].victim, aimed.round.name, aimed.chances)
    play.announce(
        f"{line.firer} fires {aimed.round.name} at {line.target}{manner}, at range {line.range}.", rule, outcome=shot
    )
    aimed = with_hidden_cover(play, aimed, roll, extra := SharedDice(play.dice(line.firer)))
    hits = aimed.hits(roll, extra)
    hits = hits if aimed.panzerfaust else _one_critical(play, aimed, hits)
    hits = _tell_of_hits(play, aimed, hits, roll, extra.rolls)
    play.answer |= {"hit": hits[0].location, "critical": hits[0].critical}
    on_target, critical, went_off, effect = hits[0].lands, hits[0].critical, any(hit.lands for hit in hits), "none"
    count_one_attack(play, line, valid=went_off and not aimed.smoke and line.range <= ORDNANCE_RANGE)
    if aimed.target_type == "vehicle" and on_target and aimed.immobilize:
        effect = _immobilize(play, aimed, hits[0])
    elif aimed.target_type == "vehicle" and on_target:
        effect, went_off = _to_kill(play, aimed, hits[0])
    elif aimed.target_type == "vehicle":
        went_off = _near_miss(play, aimed, roll)
    elif went_off and not aimed.smoke:
        if aimed.panzerfaust:
            hits = _one_critical(play, aimed, _one_victim(play, aimed, hits))
        effect = _on_the_ift(play, aimed, hits, roll)
    for mark, hit in zip(aimed.shot_targets, hits, strict=True):
        if mark.victim and hit.lands and not aimed.smoke:  # Any hit will do, even a Dud (D6.66).
            put_passengers_under_dm(play, mark.victim)
    play.answer["effect"] = effect
    close_shot(play, effect)
    return Landing(on_target, critical, went_off)


def _tell_of_hits(play: Play, aimed: AimedShot, hits: list[Hit], roll: Roll, drs: Sequence[Roll]) -> list[Hit]:
    """Tells each hit and miss, and reveals a vehicle that is hit (A12.2). Gives the hits as they turn out."""
    marks, reckoned = aimed.shot_targets, hits[0]
    hits = [_on_what_is_there(aimed, hits), *hits[1:]]
    seen_hit = any(hit.lands for mark, hit in zip(marks, hits, strict=True) if not (mark.victim and mark.victim.hidden))
    for mark, hit in zip(marks, hits, strict=True):
        if hit.lands and mark.victim and mark.victim.uses_hip and not seen_hit:
            play.reveal(mark.victim)  # The roll for its effect would give it away.
        elif hit.lands and isinstance(mark.victim, Vehicle) and (play.game.battle or aimed.target_type == "vehicle"):
            lose_concealment(play, mark.victim, Case.A)
        tell_of_hit(play, mark, hit, roll, drs, first=mark is marks[0])
    if reckoned.lands != hits[0].lands:
        play.announce(f"Whatever is there, it makes that a {'miss' if reckoned.lands else 'hit'}.", "A12.2")
    return hits


def _on_what_is_there(aimed: AimedShot, hits: list[Hit]) -> Hit:
    """The hit on the first target. For a "?" that is the hit on what it covers, whose size and cover count only now."""
    marks, at_a_vehicle = aimed.shot_targets, aimed.target_type == "vehicle"
    if marks[0].victim or aimed.smoke or not (at_a_vehicle or aimed.line.question_mark):
        return hits[0]
    under = [hit for mark, hit in zip(marks, hits, strict=True) if mark.victim and mark.victim.concealed]
    if at_a_vehicle:
        return hits[1] if hits[1:] else MISS
    agrees = not under or any(hit.lands for hit in under) == hits[0].lands
    return hits[0] if agrees else next((hit for hit in under if hit.lands), MISS)


def _near_miss(play: Play, aimed: AimedShot, roll: Roll) -> bool:
    """Lets a miss hit another vehicle of the stack (A5.132). Returns whether the round went off."""
    if not (
        (others := aimed.near_misses) and (hit_one := hit_instead(play, aimed.line, aimed.shot_targets[0].need, roll))
    ):
        return False
    stray = others[hit_one.serial]
    need = stray.shot_targets[0].need
    sure = need._replace(to_hit=need.final(roll) + 1, may_be_critical=False, may_be_multiple=False)
    hit = sure.hit(roll, play.dice(aimed.line.firer))
    play.say(hit_one, f"It strikes {f'{hit_one} instead' if hit.lands else f'the wall before {hit_one}'}.", "A5.132")
    if hit.lands:
        put_passengers_under_dm(play, hit_one)
    return hit.lands and _to_kill(play, stray, hit)[1]


def _one_critical(play: Play, aimed: AimedShot, hits: list[Hit]) -> list[Hit]:
    """Leaves a Critical Hit on only one of several targets, by Random Selection (C3.74)."""
    rivals = [mark.victim for mark, hit in zip(aimed.shot_targets, hits, strict=True) if hit.critical and mark.victim]
    if len(rivals) < 2:
        return hits
    rivals = sorted(
        (each if each.concealed else play.reveal(each) for each in rivals), key=lambda victim: victim.serial
    )
    chosen = {victim.serial for victim in select(play, rivals, 1, play.dice(aimed.line.firer))}
    spared = (bool(mark.victim and mark.victim.serial not in chosen) for mark in aimed.shot_targets)
    return [hit._replace(critical=False) if plain else hit for hit, plain in zip(hits, spared, strict=True)]


def _one_victim(play: Play, aimed: AimedShot, hits: list[Hit]) -> list[Hit]:
    """Leaves a PF's hit on a named unit that mans a weapon, or else on whom Random Selection picks (C13.31)."""
    line = aimed.line
    rivals = [mark.victim for mark, hit in zip(aimed.shot_targets, hits, strict=True) if hit.lands and mark.victim]
    if len(rivals) < 2:
        return hits
    if (named := line.named) and named in rivals and (isinstance(named, Gun) or line.game.weapons_of(named)):
        chosen = [named]
        play.say(named, f"The PF harms only {named}, who mans a weapon.", "C13.31")
    else:
        rivals.sort(key=lambda victim: victim.serial)
        chosen = select_victims(play, rivals, 1, line.firer, against=False, rule="C13.31")
    serials = {victim.serial for victim in chosen}
    kept = (bool(mark.victim and mark.victim.serial in serials) for mark in aimed.shot_targets)
    return [hit if keep else MISS for hit, keep in zip(hits, kept, strict=True)]


def _immobilize(play: Play, aimed: AimedShot, hit: Hit) -> str:
    target = aimed.impact(hit).target
    if hit.location != "hull":
        play.say(target, "Only a hull hit could have stopped it.", "C5.72")
        return "none"
    play.say(target, f"{target} is {bold('immobilized')}.", "C5.72")
    inflict(play, target, "immobilized", checks=True)
    return "immobilized"


def _to_kill(play: Play, aimed: AimedShot, hit: Hit) -> tuple[VehicleResult, bool]:
    """Rolls To Kill. Returns the effect, and whether the round went off."""
    impact, line = aimed.impact(hit), aimed.line
    rolled = impact.to_kill_numbers.roll(play.dice(line.firer))
    for to_kill, roll in rolled:
        number, how = impact.elsewhere(turret=to_kill.turret).sum
        words, rule = to_kill.verdict(roll.total)
        where = f" on the {'turret' if to_kill.turret else 'hull'}" if hit.multiple else ""
        text = f"To Kill{where} {'' if number is None else f'{bold(number)} '}({how}): {roll}. {words}"
        needs = max((dr for dr in range(2, 13) if to_kill.result(dr) in ("burn", "eliminated")), default=0)
        felt = "dud" if roll.total == DUD else effect_on(impact.target, to_kill.result(roll.total))
        play.announce(text, rule, outcome=checked(RollKind.TO_KILL, impact.target, roll, needs, felt))
    to_kill, roll = best(rolled)
    if hit.multiple:
        play.announce(
            "The better hit stands." if rolled[1:] else "The second hit is on the hidden hull.", "C3.8", kind="sum"
        )
    target, result = impact.target, to_kill.result(roll.total)
    inflict(play, target, result, checks=True)
    if isinstance(target, Vehicle) and isinstance(play.get(target), Vehicle):
        _survive(play, aimed, target, to_kill, roll)
    return effect_on(target, result), roll.total != DUD


def _survive(play: Play, aimed: AimedShot, vehicle: Vehicle, to_kill: ToKillNumber, roll: Roll) -> None:
    """Applies what a hit does to those in a vehicle that it has not destroyed (D5.5, D.8, A9.611)."""
    newly_stopped = play[vehicle].has(Marker.IMMOBILIZED) and not vehicle.has(Marker.IMMOBILIZED)
    if vehicle.has(*STUCK) and not newly_stopped and to_kill.result(5) in ("burn", "eliminated", "shocked"):
        check_immobilization(play, vehicle)
    if roll.total != DUD:
        ift_attack, dice = IftAttack("infantry", aimed.round.fp), play.dice(aimed.line.firer)
        struck = ift_target(aimed.line, vehicle, ift_attack)._replace(soft=to_kill.soft, overhead=False)
        on_foot = strike_aboard(play, struck, roll)
        dropped = strike_infantry(play, on_foot, dice, roll.side)
        unseat_riders(play, on_foot)
        destroy_weapons(play, [struck], dropped, roll, dice)


def _on_the_ift(play: Play, aimed: AimedShot, hits: list[Hit], to_hit: Roll) -> str:
    """Gives the effect on the first mark."""
    line, first = aimed.line, aimed.shot_targets[0]
    roll, *other = roll_effect(play.dice(line.firer), twice=any(hit.multiple for hit in hits))
    play.announce(
        f"Effect: {roll}{f', the better of a Multiple Hit; the other was {other[0]}' if other else ''}.",
        "C3.8" if other else "C.6",
        kind="sum" if hits[0].lands else "idle",  # Only a roll against the first target becomes part of the shot.
    )
    ift_attack = aimed.ift_attack(first.victim, hits[0])
    play.answer["column"] = column_of(ift_attack)
    if demolishes(play, aimed, hits, to_hit, roll):
        return effect_of_rubble(play, first.victim)
    damage = _terrain_damage(aimed, hits, roll)
    if damage and damage.makes_rubble(play):
        return effect_of_rubble(play, first.victim)
    effect: Effect = "none"
    if not first.victim and hits[0].lands:
        effect = ift_attack.result(roll, play.dice(line.firer))
        tell(play, anyone_there(line), None, ift_attack, roll, effect, other)
    struck = [
        aimed.struck(mark.victim, hit)
        for mark, hit in zip(aimed.shot_targets, hits, strict=True)
        if mark.victim and hit.lands and mark.victim in play
    ]
    lying = line.game.at(line.location, Weapon) if aimed.mortar and hits[0].lands else ()
    loose = loose_weapons_at_risk(line.game, lying, aimed.ift_attack(None, hits[0]), roll) if lying else ()
    results = strike_all(play, struck, roll, play.dice(line.firer), other, loose=loose)
    effect = results.get(first.victim.serial, "none") if first.victim else felt_under_it(play, line, effect, results)
    if damage:
        damage.tell_of_bridge(play)
        damage.roll_for_flame(play)
    return effect


def _terrain_damage(aimed: AimedShot, hits: list[Hit], roll: Roll) -> TerrainDamage | None:
    """What the Effects DR of HE or HEAT may do to the target's hex. Solid shot does nothing to it."""
    line, round = aimed.line, aimed.round
    if round.projectile not in ("he", "heat"):
        return None
    fp = 2 * round.fp if any(hit.critical for hit in hits) else aimed.firepower
    return TerrainDamage.by_shell(
        line.location, line.firer.side, roll, fp, full_fp=round.fp, heat=round.projectile == "heat"
    )
