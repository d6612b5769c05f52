"""Passing phases at a table with fires."""


def faces(*totals):
    """The faces of one DR for each total."""
    return ",".join(f"{total // 2},{total - total // 2}" for total in totals)


def end_afph(t, *totals, then=""):
    """It must take just these DRs, and then these drs."""
    typed = ",".join(filter(None, (faces(*totals), then)))
    reply = t(f"next to:RtPh {typed and 'dice:'}{typed}")
    assert ",".join(str(face) for roll in reply.rolls for face in roll["faces"]) == typed
    return reply


def next_turn(t, wind="3,4"):
    return t(f"next to:RPh dice:{wind}")


def flames(t):
    return t.game.fires.flames
