"""A field with a DEFENDER who has a shot, and what the ATTACKER has plotted there."""

FIELD = "place 4-4-7 K3 id:r nation:russian; place 4-6-7 K8 id:a; place 4-6-7 M8 id:b"

MISSES = "dice:6,5"


def plot(t):
    return t("as axis; plot").answer["commands"]


def clock(t):
    return t.last.state["phase"], t.last.state["waiting"]
