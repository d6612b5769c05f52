"""Setting a fight up, and ending the CCPh."""

DUEL = "place 4-6-7 K5 id:sq nation:german; place 4-4-7 K5 id:foe nation:russian"
MISS = "6,5"


def end_ccph(t, *rolls):
    """Ends the phase, and checks that CC asked for just these faces. The spare ones are for the Wind Change DR."""
    faces = [int(face) for roll in rolls for face in roll.split(",")]
    reply = t(f"next dice:{','.join(map(str, [*faces, 3, 4]))}")
    fought = [roll for roll in t.reply.rolls if roll.purpose in ("Ambush", "CC", "Random Selection", "wound")]
    assert [face for roll in fought for face in roll.faces] == faces, reply.text
    return reply
