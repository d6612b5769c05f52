"""What a roll is for."""

from enum import StrEnum


class RollKind(StrEnum):
    """Each value is the word that players read. It is stored and sealed as `Roll.purpose`, so it must not change."""

    # Fire
    TO_HIT = "To Hit"
    NEAR_MISS = "near miss"
    IMPROBABLE_HIT = "Improbable Hit"
    CRITICAL_HIT = "Critical Hit"
    TO_KILL = "To Kill"
    UNLIKELY_KILL = "Unlikely Kill"
    IFT = "IFT"
    RESIDUAL_FP = "Residual FP"
    BLIND_FIRE = "firing"
    PF_CHECK = "PF"
    REPAIR = "repair"
    WEAPON_DESTRUCTION = "weapon destruction"
    DC_POSITION = "DC Position"
    SMOKE_PLACEMENT = "smoke placement"
    SMOKE_DISPENSER = "smoke dispenser"
    RUBBLE = "rubble"

    # Offboard artillery
    RADIO_CONTACT = "Radio Contact"
    CHIT = "chit"
    ACCURACY = "Accuracy"
    ERROR = "Error"
    FFE = "FFE"

    # Morale
    MC = "Morale check"
    LLMC = "Leader Loss Morale Check"
    WP_CHECK = "WP check"
    FPF_CHECK = "Final Protective Fire check"
    INTERDICTION = "Interdiction"
    TC = "Task check"
    PTC = "PTC"
    LLTC = "Leader Loss Task Check"
    PAATC = "PAATC"
    IMMOBILIZATION_TC = "Immobilization check"
    RALLY = "Rally"
    DEPLOYMENT = "Deployment"
    WOUND = "wound"
    HEAT_OF_BATTLE = "Heat of Battle"
    LEADER_CREATION = "Leader Creation"

    # Snipers
    SNIPER = "sniper"
    SNIPER_LOCATION = "Random Location"
    SNIPER_CHECK = "Sniper Check"

    # Close Combat
    AMBUSH = "Ambush"
    CC = "CC"
    ATMM_CHECK = "ATMM"

    # Movement
    BOG = "Bog Check"
    BOG_REMOVAL = "Bog Removal"
    MECHANICAL_RELIABILITY = "Mechanical Reliability"
    MOTION_ATTEMPT = "Motion attempt"
    TEMPORARY_CREW = "Temporary Crew"
    BAIL_OUT = "Bail Out"
    MANHANDLING = "Manhandling"
    HD_MANEUVER = "HD Maneuver"
    RECOVERY = "Recovery"

    # Fortifications
    WIRE_EXIT = "Wire Exit"
    AT_MINE = "A-T Mine"
    ENTRENCHING = "Entrenching"
    CLEARANCE = "Clearance"

    # Wrecks and ammunition
    SHOCK = "shock"
    SURVIVAL = "survival"
    SCROUNGING = "scrounging"
    WEAPON_SELECTION = "weapon selection"
    REPLENISHMENT = "Ammunition"
    EXPLOSION = "explosion"

    # Wind and Blazes
    WIND_CHANGE = "Wind Change"
    WIND_DIRECTION = "Wind Direction"
    FLAME = "Flame"
    KINDLING = "Kindling"
    SPREADING_FIRE = "Spreading Fire"

    # The rest
    FIRST_MOVE = "first move"
    SET_UP_TC = "Task check before play"
    CONCEALMENT = "Concealment"
    SEARCH = "Search"
    SEARCH_CASUALTY = "Search Casualty"
    RANDOM_SELECTION = "Random Selection"
    BY_HAND = "other"  # A player made it with `roll`, and it means nothing to the rules.


MORALE_CHECKS = frozenset({RollKind.MC, RollKind.LLMC, RollKind.WP_CHECK, RollKind.FPF_CHECK, RollKind.INTERDICTION})
TASK_CHECKS = frozenset(
    {RollKind.TC, RollKind.PTC, RollKind.LLTC, RollKind.PAATC, RollKind.DEPLOYMENT, RollKind.IMMOBILIZATION_TC}
)
_ATTACKS = {RollKind.TO_HIT, RollKind.BLIND_FIRE, RollKind.IFT, RollKind.RESIDUAL_FP, RollKind.EXPLOSION}
# An Original DR of one of these kinds may equal the enemy's SAN (A14.1).
WAKE_A_SNIPER = MORALE_CHECKS | TASK_CHECKS | _ATTACKS | {RollKind.ENTRENCHING}
