"""A counter's markers in plain words. A marker with none here is plain enough as it is."""

from rules.units.markers import DEPLETED, DISABLED, MALFUNCTIONED, Marker

MOUNTS_IN_WORDS = {
    "ma": "main gun",
    "sa": "second gun",
    "bmg": "bow machine gun",
    "cmg": "turret machine gun",
    "aamg": "roof machine gun",
    "ft": "flamethrower",
}
MARKERS_IN_WORDS: dict[Marker, str] = {
    Marker.CONCEALED: 'under a "?"',
    Marker.QUIET: "posing as a dummy",
    Marker.CONTACT: "in radio contact",
    Marker.ACCESS: "cleared to fire",
    Marker.SPENT: "gone for good",
    Marker.MELEE: "fighting hand to hand",
    Marker.HEROIC: "a hero",
    Marker.PRISONER: "a prisoner",
    Marker.DM: "hard to rally (DM)",
    Marker.CX: "out of breath (CX)",
    Marker.TI: "busy (TI)",
    Marker.WAVE: "swept along in a Human Wave",
    Marker.CE: "crew exposed",
    Marker.UK: "perhaps knocked out (UK)",
    Marker.LIMBERED: "packed for travel (limbered)",
    Marker.HULL_DOWN: "only its turret shows (hull down)",
    Marker.MOTION: "still rolling",
    Marker.PAST_STUN: "once stunned",
    Marker.LOW_AMMO: "low on ammunition",
    Marker.AMMO_SUPPLY: "carries shells",
    Marker.MALFUNCTIONED: "jammed",
    Marker.OPPORTUNITY: "waiting to fire (Opportunity Fire)",
    Marker.ENCIRCLED: "under fire from all round (Encircled)",
    Marker.PREP_FIRE: "has fired (Prep Fire)",
    Marker.FIRST_FIRE: "has fired (First Fire)",
    Marker.FINAL_FIRE: "has fired (Final Fire)",
    Marker.BOUNDING_FIRE: "has fired on the move",
    **{marker: f"no {ammo.upper()} rounds" for ammo, marker in DEPLETED.items()},
    **{marker: f"{MOUNTS_IN_WORDS[mount]} jammed" for mount, marker in MALFUNCTIONED.items()},
    **{marker: f"{MOUNTS_IN_WORDS[mount]} out of action" for mount, marker in DISABLED.items()},
}
