"""Measuring how far Infantry can go."""

DOWN = ["K2", "K3", "K4", "K5", "K6", "K7", "K8", "K9", "K10"]


def reach(t, ids, options=""):
    """How many hexes of Open Ground they can go down column K."""
    return sum(t(f"why move {ids} {','.join(DOWN[:far])} {options}").answer["allowed"] for far in range(1, 10))
