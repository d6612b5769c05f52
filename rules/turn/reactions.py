"""Which rules react to which events, in order. No action needs to know of any of them."""

from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

from msgspec.structs import replace

from rules.ammo.benefit import give_up_places
from rules.ammo.explosion import explode
from rules.ammo.interruption import interrupt_work
from rules.ammo.replenishment import forget_turns_replenished
from rules.artillery.entering import meet_blast, open_up_in_blast, shift_in_blast
from rules.artillery.radio import carry_the_radio, drop_shell, lose_contact
from rules.blazes.blazes import bring_fires_down, consume_wrecks, note_new_fire
from rules.card.gifts import give_gifts_on_entering
from rules.concealment.detection import meet_the_unknown
from rules.concealment.dummies import call_the_bluff
from rules.concealment.leading import give_leaders_away
from rules.concealment.review import give_away_at_work, reveal_the_harmed, review_concealment, spot_hidden_guns
from rules.crews.abandoning import abandon_if_stranded
from rules.crews.armor_leaders import lose_leader, show_leader_by_a_roll
from rules.crews.harm import free_broken_infantry
from rules.crews.hatches import force_hatches_shut
from rules.damage.shock import keep_one_side_of_shock
from rules.engine.events import (
    AttackedInCc,
    Burned,
    CrewLost,
    Crossed,
    Descended,
    Entered,
    Event,
    Fired,
    GroundChanged,
    Intruded,
    LeftBehind,
    LeftBypass,
    LoadLeft,
    Lost,
    LostHeart,
    Marked,
    Reduced,
    Revealed,
    Reviewed,
    Rolled,
    Settled,
    Shifted,
    SpentMp,
    Stepped,
    SupplyGone,
    Unmarked,
    Walked,
    WentBerserk,
)
from rules.engine.play import Play
from rules.engineering.labor import lose_labor
from rules.engineering.mines import meet_mines, meet_mines_below
from rules.fire.effects.enemy_afv import judge_the_right_to_stay
from rules.fire.effects.fire_lanes import cancel_lanes, meet_lanes
from rules.fire.effects.residual import meet_residual
from rules.fire.line.acquisition import drop_unmanned, keep_acquisition, keep_acquisition_of_a_sw, track_target
from rules.fire.line.bore_sighting import keep_bore_sighting
from rules.fire.line.cut_off import judge_ways_down, judge_ways_past_a_fire
from rules.fire.line.encirclement import enter_or_leave_encirclement, shake_off_encirclement
from rules.fire.line.moving_in_view import lose_concealment_by_moving
from rules.fire.line.snap_shots import note_hexside_crossed
from rules.fire.support_weapons.placing import take_back_charge
from rules.first_fire.compulsory import call_for_compulsory_fire
from rules.first_fire.holding import upset_by_harm, upset_by_surprise
from rules.first_fire.watches import drop_lost_watchers, end_watch_on_moving
from rules.fortifications.obstacles import note_roadblocks
from rules.fortifications.occupancy import set_up_beneath_wire
from rules.melee.captured import tell_of_temporary_crew
from rules.melee.holding import end_melee, hold_the_revealed
from rules.melee.left_out import tell_of_infiltration, tell_of_leader_creation
from rules.morale.berserk import call_on_his_men, calm_after_advancing_fire, forget_the_target, go_berserk
from rules.morale.casualties import mark_dm_on_breaking
from rules.morale.left_out import tell_of_heat_of_battle
from rules.morale.prisoners import (
    bring_prisoners_along,
    capture_by_hand,
    free_by_hand,
    relieve_guards,
    tell_of_the_unarmed,
)
from rules.move_orders.leaving import note_way_out, note_who_must_go_on
from rules.movement.allotment import note_when_stuck, remember_motion, stop_if_immobile
from rules.movement.carrying.armored_assault import count_escorts_mf
from rules.movement.carrying.hooking import undo_coupling
from rules.movement.carrying.left_weapons import offer_recovery
from rules.movement.crowding import reveal_the_overstacked, warn_of_overstacking
from rules.movement.entry import note_entry
from rules.movement.infantry.cresting import drop_in_melee, level_the_crest, note_way_over_the_crest
from rules.movement.infantry.dash import cut_dash_short
from rules.movement.passengers import stop_boarding
from rules.movement.towing import part_crew_and_tow, share_the_fate_of_the_tow
from rules.movement.vehicles.motion_attempts import note_departure
from rules.movement.vehicles.platoons import close_ranks, keep_in_step
from rules.movement.vehicles.riders import bail_out_after_a_check
from rules.overruns.declaring import note_no_known_enemy
from rules.rally_rout.rally import tell_of_field_promotion
from rules.rally_rout.rout_phase import mark_dm_if_adjacent
from rules.rally_rout.surrender import surrender_in_the_heat
from rules.rally_rout.upkeep import catch_breath
from rules.scenario.company import credit_the_kill
from rules.scenario.control import judge_control_near
from rules.scenario.victory_points import (
    note_owner,
    score_a_crew,
    score_a_loss,
    score_a_reduction,
    score_an_armor_leader,
    score_an_exit,
)
from rules.setup.buildings import come_down
from rules.sight.discovery import note_search, reveal_fires
from rules.sight.fortifications import look_for_fortifications, reveal_fortified, reveal_shelter
from rules.sight.hull_down import keep_hd_counter
from rules.sight.smoke import clear_drift
from rules.sight.wall_advantage import review_wall_advantage
from rules.snipers.waking import wake_sniper
from rules.wrecks.creation import give_up_if_useless

# A reaction rolls no dice. One that must roll queues a step, before which the game can wait for a figure.
REACTIONS: dict[type[Event], tuple[Callable[[Play, Any], None], ...]] = {
    Marked: (
        judge_ways_down,
        keep_hd_counter,
        keep_bore_sighting,
        judge_control_near,
        capture_by_hand,
        undo_coupling,
        stop_boarding,
        score_an_armor_leader,
        lose_leader,
        cut_dash_short,
        reveal_fires,
        reveal_the_harmed,
        give_away_at_work,
        catch_breath,
        note_new_fire,
        free_broken_infantry,
        lose_contact,
        open_up_in_blast,
        mark_dm_on_breaking,
        go_berserk,
        shake_off_encirclement,
        cancel_lanes,
        keep_one_side_of_shock,
        take_back_charge,
        keep_acquisition_of_a_sw,
        keep_acquisition,
        end_melee,
        force_hatches_shut,
        stop_if_immobile,
        note_when_stuck,
        close_ranks,
        note_way_out,
        drop_in_melee,
        abandon_if_stranded,
        give_up_if_useless,
        interrupt_work,
        upset_by_harm,
    ),
    CrewLost: (score_a_crew,),
    WentBerserk: (call_on_his_men,),
    LostHeart: (surrender_in_the_heat,),
    Reduced: (
        score_a_reduction,
        reveal_the_harmed,
        relieve_guards,
        upset_by_harm,
    ),
    Revealed: (
        judge_ways_down,
        note_roadblocks,
        reveal_shelter,
        judge_control_near,
        call_the_bluff,
        hold_the_revealed,
        mark_dm_if_adjacent,
        upset_by_surprise,
    ),
    Unmarked: (
        judge_ways_down,
        keep_hd_counter,
        look_for_fortifications,
        judge_control_near,
        free_by_hand,
        remember_motion,
        forget_the_target,
        forget_turns_replenished,
        interrupt_work,
    ),
    Entered: (
        keep_hd_counter,
        keep_bore_sighting,
        score_an_exit,
        note_owner,
        note_entry,
        part_crew_and_tow,
        give_gifts_on_entering,
        judge_control_near,
        set_up_beneath_wire,
        note_roadblocks,
        lose_labor,
        reveal_fortified,
        look_for_fortifications,
        bring_prisoners_along,
        carry_the_radio,
        consume_wrecks,
        interrupt_work,
        give_up_places,
        track_target,
        keep_acquisition_of_a_sw,
        note_hexside_crossed,
        note_departure,
        close_ranks,
        note_way_over_the_crest,
        cancel_lanes,
        enter_or_leave_encirclement,
        judge_ways_down,
        judge_the_right_to_stay,
        count_escorts_mf,
        note_no_known_enemy,
        mark_dm_if_adjacent,
        end_melee,
        end_watch_on_moving,
        spot_hidden_guns,
        reveal_the_overstacked,
        warn_of_overstacking,
        note_search,
        call_for_compulsory_fire,
        tell_of_the_unarmed,
    ),
    SpentMp: (
        keep_in_step,
        keep_hd_counter,
        keep_bore_sighting,
        judge_control_near,
        stop_if_immobile,
        note_way_out,
        interrupt_work,
        keep_acquisition,
        meet_residual,
        cancel_lanes,
        meet_lanes,
        end_melee,
    ),
    Walked: (
        keep_bore_sighting,
        meet_residual,
        meet_lanes,
    ),
    LeftBypass: (judge_control_near, reveal_fortified),
    Stepped: (lose_concealment_by_moving,),
    Intruded: (meet_the_unknown,),
    Shifted: (shift_in_blast,),
    Descended: (meet_mines_below,),
    Crossed: (
        meet_mines,
        meet_blast,
    ),
    Fired: (
        keep_hd_counter,
        keep_bore_sighting,
        interrupt_work,
    ),
    AttackedInCc: (interrupt_work,),
    Lost: (
        judge_ways_down,
        note_roadblocks,
        score_a_loss,
        share_the_fate_of_the_tow,
        undo_coupling,
        credit_the_kill,
        judge_control_near,
        relieve_guards,
        calm_after_advancing_fire,
        tell_of_temporary_crew,
        drop_unmanned,
        close_ranks,
        note_way_out,
        keep_acquisition_of_a_sw,
        take_back_charge,
        cancel_lanes,
        consume_wrecks,
        clear_drift,
        interrupt_work,
        give_up_places,
        end_melee,
        drop_lost_watchers,
        lose_contact,
        drop_shell,
        note_search,
        upset_by_harm,
    ),
    LoadLeft: (judge_control_near, cancel_lanes, relieve_guards, give_up_if_useless, lose_contact, drop_unmanned),
    LeftBehind: (offer_recovery,),
    SupplyGone: (give_up_if_useless, interrupt_work, give_up_places),
    Burned: (explode,),
    Rolled: (
        show_leader_by_a_roll,
        wake_sniper,
    ),
    Settled: (
        give_leaders_away,
        bail_out_after_a_check,
        tell_of_heat_of_battle,
        tell_of_field_promotion,
        tell_of_leader_creation,
        tell_of_infiltration,
    ),
    Reviewed: (
        keep_hd_counter,
        keep_bore_sighting,
        reveal_fires,
        force_hatches_shut,
        stop_if_immobile,
        abandon_if_stranded,
        give_up_if_useless,
    ),
    GroundChanged: (
        look_for_fortifications,
        come_down,
        level_the_crest,
        bring_fires_down,
        judge_ways_past_a_fire,
        consume_wrecks,
        clear_drift,
        interrupt_work,
        give_up_places,
        note_search,
    ),
}


def react(play: Play) -> None:
    _react_to_events(play)
    game, settled = play.game, play.settled.get(play.seats)
    if settled and replace(game, secret_orders=settled.secret_orders, decisions=settled.decisions) == settled:
        return  # Most steps change only the plot, and then the review would find nothing new.
    _review(play)
    if play.game is game:
        play.settled[play.seats] = game


def _review(play: Play) -> None:
    review_wall_advantage(play)
    if play.game.has_secrets:
        before = play.game
        review_concealment(play)
        _react_to_events(play)
        if play.game is not before:
            review_wall_advantage(play)
    note_who_must_go_on(play)


def _react_to_events(play: Play) -> None:
    while play.events:
        event = play.events.popleft()
        with play.speaking_after(event.told) if isinstance(event, Settled) else nullcontext():
            for reaction in REACTIONS[type(event)]:
                reaction(play, event)
