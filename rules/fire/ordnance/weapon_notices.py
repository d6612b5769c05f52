"""What the bot leaves to the players of a RCL, a mortar or a gun with notes of its own (C9.4, C12.3)."""

from collections.abc import Iterator

from rules.core.text import code
from rules.fire.line.line_of_fire import LineOfFire
from rules.fire.ordnance.notices import Notice
from rules.units.counters import Crewed

ALWAYS_FAR_ENOUGH = 20  # From this range on, no mortar is asked for its least range.


def weapon_notices(line: LineOfFire, firer: Crewed) -> Iterator[Notice]:
    known = firer.figures.known
    if known.ma_notes:
        yield [firer], f"the notes of {firer} ({known.ma_notes}). Use {code('tk:')} or {code('drm:')}.", "C2.2"
    if known.gun_type == "RCL":  # C12.31, C12.4
        text = f"the backblast of {firer} makes friends in and just behind its hex TI, and on an 11 may start a Flame."
        yield [firer], f"{text} Apply that with {code('mark')} or {code('ift')}.", "C12.3"
    if firer.figures.mortar and not known.min_range and line.range < ALWAYS_FAR_ENOUGH:
        define = code(f'define "{firer.type}" min_range:…')
        yield [firer], f"the least range of {firer}, which may be more than this. Give it with {define}", "C9.4"
