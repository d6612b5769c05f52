"""A mistake in the text form gets the text form's own refusal, and is never read as some other order."""

import pytest

from bot.service.reply import Reply
from bot.terminal.script import to_json
from rules.core.refusal import Refused
from rules.engine.language import parse
from tests.support.scenes import SCENES

SLIPS = """roll d20; roll 2d6*3; roll 0d6; roll count:999; look K999; look id:nobody; look zork; examine nobody;
examine K999; put anton K999; put anton K6 K7; put anton K6 side:purple; put nobody K6; move anton K999; move nobody K6;
move anton K7 mp:lots; move anton K7 reverse:perhaps; move anton K7 speed:3; fire anton nobody; fire anton K999;
fire anton ivan ammo:jam; fire anton ivan weapon:bow; fire anton ivan dice:7,7; fire anton ivan drm:x; aim anton K999;
shoot K999; shoot ivan ammo:jam; go K999; go sideways; face anton vca:up; spend anton lots; spend anton 1 vca:K1/K2;
next to:lunch; next 3; start turn:0; start 99; mark anton sleepy; unmark anton 3; place Zork K5; place T-70 K999;
place T-70 K5 id:anton; place T-70 K5 nation:martian; terrain K5 lava; terrain K999 woods; hexside K5 K6 moat;
wind gale; date 13/1944; log many; log 0; range K5 K999; los anton K999; cover K999; map K999; scan sideways; scan 3;
rule Z99; help zork; voice loud; as nobody; ift hans lots; tokill ivan x; check hans kind:luck; check K999; ask 200;
load hans nobody; load hans K999; push anton nobody; push anton K7; give nobody hans; take K999; drop 3; search K999;
scrounge hans nobody; rally K999; rout hans K999; cc hans nobody; stop nobody; stop anton tca:up; watch anton range:far;
remind soon; army axis elr:9; pass until:never; hint nobody; targets K999; dump K999 for:anton; unload nobody;
repair anton weapon:7; new ground:moon; proof x; end 3; hold 3; undo 2; wait 2; cost anton K999"""


@pytest.mark.parametrize("slip", [each.strip() for each in SLIPS.split(";")])
def test_a_slip_keeps_its_own_refusal(bare, slip):
    bare(SCENES["driver"].replace("\n", " "))
    try:
        own = to_json(bare.desk.handle(bare.terminal.visitor, parse(slip)))["text"]
    except Refused as refused:
        own = to_json(Reply.refusing(refused.refusals))["text"]
    bare.refuses(slip, saying=own)
