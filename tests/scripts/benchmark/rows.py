"""The rows of the benchmark's tables, in Markdown."""

HEADING = "| Measure | Scrounger | Against | Ratio | Target |\n|---|--:|--:|--:|---|"


def row(what, ours, theirs, target=None, *, at_least=False):
    ratio = ours / theirs
    met = target is None or (ratio >= target if at_least else ratio <= target)
    goal = f"{'≥' if at_least else '≤'} {target}{'' if met else ', missed'}" if target else ""
    figures = " | ".join(f"{figure:,.{2 if figure < 40 else 0}f}" for figure in (ours, theirs, ratio))
    print(f"| {what} | {figures} | {goal} |", flush=True)
