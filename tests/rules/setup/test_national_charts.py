"""The charts of units, weapons and nations, each held whole, and the ways in which their rows must agree."""

import pytest

from rules.core.dates import read_dated
from rules.core.sides import NATIONS
from rules.units.nations import national
from rules.units.ratings import RATINGS, charted
from seeds import chart

# A row is a name, kind, class, broken morale, smoke exponent, HS, <replacement and >hardening. After the name,
# _ is underlined morale, ! Assault Fire, * Spraying Fire, ^ Self-Rally and % a Commissar.
UNITS = {
    "german": """SS8-3-8_!* sq e 9 s3 SS3-3-8 <split >fanatic; SS6-5-8_!* sq e 9 s2 SS3-4-8 <split >fanatic;
        SS5-4-8_!* sq e 9 s2 SS2-3-8 <split >fanatic; SS4-6-8_* sq e 9 s2 SS2-4-8 <split >fanatic;
        SS4-4-7_* sq e 8 SS2-3-7 <split >fanatic; 8-3-8_!* sq e 8 s3 3-3-8 <split >fanatic;
        4-6-8* sq e 8 s2 2-4-8 <4-6-7 >fanatic; 5-4-8!* sq e 8 s2 2-3-8 <4-4-7 >fanatic;
        4-6-7* sq 1 7 s1 2-4-7 <4-4-7 >4-6-8; 5-3-7!* sq 2 7 s1 2-3-7 <4-3-6 >fanatic;
        4-4-7* sq 2 7 2-3-7 <4-3-6 >4-6-7; 4-3-6* sq c 5 2-3-6 <disrupted >4-4-7;
        SS3-3-8_ hs e 8 <disrupted >fanatic; SS3-4-8_ hs e 8 <disrupted >fanatic;
        SS2-3-8_ hs e 8 <disrupted >fanatic; SS2-4-8_ hs e 8 <disrupted >fanatic;
        SS2-3-7_ hs e 7 <disrupted >fanatic; 3-3-8_ hs e 7 <disrupted >fanatic;
        2-4-8 hs e 7 <2-4-7 >fanatic; 2-3-8 hs e 7 <2-3-7 >fanatic; 2-4-7 hs 1 6 <2-3-7 >2-4-8;
        2-3-7 hs 2 6 <2-3-6 >2-4-7; 2-3-6 hs c 4 <disrupted >2-3-7; 2-2-8^ cr e 8; 1-2-7^ vc 7""",
    "russian": """6-2-8!* sq e 8 3-2-8 <5-2-7 >fanatic; 4-5-8 sq e 8 2-4-8 <4-4-7 >fanatic;
        4-4-7 sq 1 7 2-3-7 <4-2-6 >4-5-8; 5-2-7!* sq 1 7 2-2-7 <4-2-6 >6-2-8;
        4-2-6 sq c 5 2-2-6 <disrupted >4-4-7@..12/19405-2-7@1/1941..; 3-2-8 hs e 7 <2-2-7 >fanatic;
        2-4-8 hs e 7 <2-3-7 >fanatic; 2-3-7 hs 1 6 <2-2-6 >2-4-8; 2-2-7 hs 1 6 <2-2-6 >3-2-8;
        2-2-6 hs c 4 <disrupted >2-3-7@..12/19402-2-7@1/1941..; 2-2-8^ cr e 8; 1-2-7^ vc 7;
        10-0^% ldr e 10; 9-0^% ldr e 9; 8+1^% ldr e 8""",
    "american": """7-4-7_!* sq e 8 s3 3-3-7 <split >fanatic; 6-6-7! sq e 8 s3 3-4-7 <6-6-6 >fanatic;
        6-6-6! sq 1 8 s3 3-4-6 <5-4-6 >6-6-7; 5-4-6! sq 2 7 s2 2-3-6 <5-3-6 >6-6-6;
        5-3-6! sq g 7 s2 2-2-6 <disrupted >5-4-6; 3-3-7_ hs e 7 <disrupted >fanatic;
        3-4-7 hs e 7 <3-4-6 >fanatic; 3-4-6 hs 1 7 <2-3-6 >3-4-7; 2-3-6 hs 2 6 <2-2-6 >3-4-6;
        2-2-6 hs g 6 <disrupted >2-3-6; 2-2-7^ cr e 8; 1-2-6^ vc 7""",
    "british": """6-4-8_!* sq e 8 s2 3-3-8 <split >fanatic; 4-5-8 sq e 8 s2 2-4-8 <4-5-7 >fanatic;
        4-5-7 sq 1 7 s2 2-4-7 <4-4-7 >4-5-8; 4-4-7 sq 2 7 2-3-7 <4-3-6 >4-5-7;
        4-3-6 sq g 6 2-2-6 <disrupted >4-4-7; 3-3-8_ hs e 7 <disrupted >fanatic;
        2-4-8 hs e 7 <2-4-7 >fanatic; 2-4-7 hs 1 6 <2-3-7 >2-4-8; 2-3-7 hs 2 6 <2-2-6 >2-4-7;
        2-2-6 hs g 5 <disrupted >2-3-7; 2-2-8^ cr e 8; 1-2-7^ vc 7""",
    "finnish": """8-3-8_!*^ sq e 8 3-3-8 <split >fanatic; 6-4-8!*^ sq 1 8 2-4-8 <5-3-8 >fanatic;
        5-4-8!*^ sq 1 8 2-3-8 <4-4-7 >fanatic; 4-4-7!^ sq 2 7 2-3-7 <4-3-7 >5-4-8;
        5-3-8!*^ sq g 8 Green2-3-8 <disrupted >6-4-8; 4-3-7 sq c 6 2-2-7 <disrupted >4-4-7;
        3-3-8_^ hs e 7 <disrupted >fanatic; 2-4-8^ hs 1 7 <Green2-3-8 >fanatic;
        2-3-8^ hs 1 7 <2-3-7 >fanatic; 2-3-7^ hs 2 6 <2-2-7 >2-3-8;
        Green2-3-8^ hs g 7 <disrupted >2-4-8; 2-2-7 hs c 5 <disrupted >2-3-7; 2-2-8^ cr e 8;
        1-2-7^ vc 7; 10-1^ ldr e 10 <10-0 >fanatic; 10-0^ ldr e 10 <9-1 >10-1; 9-1^ ldr e 9 <9-0 >10-0;
        9-0^ ldr e 9 <8-0 >9-1; 8-0^ ldr e 8 <8+1 >9-0; 8+1^ ldr e 8 <disrupted >8-0""",
    "italian": """4-4-7 sq e 7 s1 2-4-7 <3-4-6 >fanatic; 3-4-7 sq 1 6 1-3-7 <3-3-6 >4-4-7;
        3-4-6 sq 1 5 1-3-6 <3-3-6 >4-4-7; 3-3-6 sq c 5 1-2-6 <disrupted >3-4-6;
        2-4-7 hs e 6 <1-3-6 >fanatic; 1-3-7 hs 1 5 <1-2-6 >2-4-7; 1-3-6 hs 1 4 <1-2-6 >2-4-7;
        1-2-6 hs c 4 <disrupted >1-3-6; 2-2-7^ cr e 7; 1-2-6^ vc 5""",
    "french": """4-5-8 sq e 7 s1 2-4-8 <4-5-7 >fanatic; 4-5-7 sq 1 6 2-3-7 <4-3-7 >4-5-8;
        4-3-7 sq g 6 2-2-7 <disrupted >4-5-7; 2-4-8 hs e 6 <2-3-7 >fanatic; 2-3-7 hs 1 5 <2-2-7 >2-4-8;
        2-2-7 hs g 5 <disrupted >2-3-7; 2-2-8^ cr e 7; 1-2-7^ vc 6""",
    "allied-minor": """4-5-8 sq e 7 s1 2-4-8 <4-5-7 >fanatic; 4-5-7 sq 1 6 2-3-7 <4-3-7 >4-5-8;
        4-3-7 sq g 6 2-2-7 <disrupted >4-5-7; 2-4-8 hs e 6 <2-3-7 >fanatic; 2-3-7 hs 1 5 <2-2-7 >2-4-8;
        2-2-7 hs g 5 <disrupted >2-3-7; 2-2-8^ cr e 7; 1-2-7^ vc 6""",
    "polish": """4-5-8! sq e 8 s1 2-4-8 <4-5-7 >fanatic; 4-5-7! sq 1 7 2-3-7 <4-3-7 >4-5-8;
        2-4-8 hs e 7 <2-3-7 >fanatic; 2-3-7 hs 1 6 <2-2-7 >2-4-8; 2-2-8^ cr e 8""",
    "axis-minor": """4-4-7 sq e 7 s1 2-4-7 <3-4-7 >fanatic; 5-3-7! sq 1 6 s1 2-2-7 <3-3-6 >fanatic;
        3-4-7 sq 1 6 1-3-7 <3-3-6 >4-4-7; 3-3-6 sq c 5 1-2-6 <disrupted >3-4-7;
        2-4-7 hs e 6 <1-3-7 >fanatic; 2-2-7 hs 1 5 <1-2-6 >fanatic; 1-3-7 hs 1 5 <1-2-6 >2-4-7;
        1-2-6 hs c 4 <disrupted >1-3-7; 2-2-7^ cr e 7; 1-2-6^ vc 5""",
    "partisan": """3-3-7_ sq 6 1-2-7 <split >fanatic; 5-2-7_!* sq 7 2-2-7 <split >fanatic; 1-2-7_ hs 5 >fanatic;
        2-2-7_ hs 6 >fanatic; 2-2-8^ cr 8; 1-2-7^ vc 7; 10-0^% ldr 10; 9-0^% ldr 9""",
    "chinese": """5-3-7* sq e 8 s2 2-2-7 <3-3-7 >fanatic; 4-4-7 sq e 7 s1 2-3-7 <3-3-7 >fanatic;
        3-3-7 sq 1 6 1-2-7 <3-3-6 >4-4-7; 3-3-6 sq c 5 1-2-6 <disrupted >3-3-7;
        2-2-7 hs e 7 <1-2-7 >fanatic; 2-3-7 hs e 6 <1-2-7 >fanatic; 1-2-7 hs 1 5 <1-2-6 >2-3-7;
        1-2-6 hs c 4 <disrupted >1-2-7; 2-2-7^ cr e 7; 1-2-6^ vc 5""",
    "any": """10-3^ ldr e 10 <10-2 >fanatic; 10-2^ ldr e 10 <9-2 >10-3; 9-2^ ldr e 9 <9-1 >10-2;
        9-1^ ldr e 9 <8-1 >9-2; 8-1^ ldr e 8 <8-0 >9-1; 8-0^ ldr e 8 <7-0 >8-1; 7-0^ ldr e 7 <6+1 >8-0;
        6+1^ ldr e 6 <disrupted >7-0; 1-4-9 hero e 9""",
}
KINDS = {"squad": "sq", "half-squad": "hs", "crew": "cr", "vehicle-crew": "vc", "leader": "ldr", "hero": "hero"}
WEAPONS = {
    "german": """LMG* fp3 to8 rof1 b12 pp1 r1; LMG(f)* fp2 to6 rof1 b11 pp1 r1;
        MMG* fp5 to12 rof2 b12 pp3 dm2 r2; HMG* fp7 to16 rof3 b12 pp4 dm2 r3; ATR fp1 to12 b12 pp1 r1;
        MTR to13 rof3 b12 pp5 dm3 r1 mm50* from2; DC fp30 to1 x12 pp1; FT fp24 to1 x10 pp1;
        Radio b12 pp1 r1 c8; Phone x12 c11""",
    "russian": """LMG* fp2 to6 rof1 b11 pp1 r1; LMG(b)* fp2 to7 rof1 b12 pp1 r1; MMG* fp4 to10 rof2 b11 pp5 r2;
        MMG(a)* fp4 to10 rof2 b12 pp3 dm2 r2; HMG* fp6 to12 rof3 b12 pp5 r3;
        .50HMG* fp8 to16 rof3 b12 pp5 dm3 r2; ATR fp1 to12 b12 pp1 r1;
        MTR to20 rof3 b12 pp4 dm2 r1 mm50* from3; 37mmMTR to4 rof2 b12 pp1 r1 mm37 from1;
        DC fp30 to1 x12 pp1; FT fp24 to1 x10 pp1;
        Radio b12 pp1 r1 c6@..6/19427@7/1942..6/19438@7/1943..; Phone x12 c11""",
    "american": """LMG* fp2 to6 rof1 b11 pp1 r1; MMG* fp4 to10 rof2 b12 pp3 dm2 r2;
        HMG* fp6 to12 rof3 b12 pp5 dm3 r3; .50HMG* fp8 to16 rof3 b12 pp5 dm3 r2;
        ATR fp1 to12 b12 pp1 r1; MTR to45 rof3 b12 pp5 dm3 r1 mm60* from3;
        M19MTR to18 rof3 b11 pp4 dm2 r1 mm60* from2; DC fp30 to1 x12 pp1; FT fp24 to1 x10 pp1;
        Radio b12 pp1 r1 c8; Phone x12 c11""",
    "british": """LMG* fp2 to7 rof1 b12 pp1 r1; MMG* fp4 to12 rof2 b12 pp4 dm2 r2;
        MMG(a)* fp4 to10 rof2 b12 pp3 dm2 r2; HMG* fp6 to14 rof3 b12 pp5 dm3 r3;
        HMG(a)* fp6 to12 rof3 b12 pp5 dm3 r3; .50HMG* fp8 to16 rof3 b12 pp5 dm3 r2;
        ATR fp1 to12 b12 pp1 r1; MTR to11 rof2 b12 pp4 dm2 r1 mm51 from2;
        AirborneMTR to8 rof2 b11 pp4 dm2 r1 mm51 from2; MTR(a) to45 rof3 b12 pp5 dm3 r1 mm60* from3;
        DC fp30 to1 x12 pp1; FT fp24 to1 x10 pp1; Radio b12 pp1 r1 c8; Phone x12 c11""",
    "finnish": """LMG* fp3 to8 rof1 b12 pp1 r1; 2-8LMG* fp2 to8 rof1 b11 pp1 r1; LMG(r)* fp2 to6 rof1 b11 pp1 r1;
        MMG* fp5 to12 rof2 b12 pp3 dm2 r2; MMG(r)* fp4 to10 rof2 b11 pp5 r2;
        HMG* fp7 to16 rof3 b12 pp4 dm2 r3; HMG(r)* fp6 to12 rof3 b12 pp5 dm3 r3;
        ATR fp1 to12 b12 pp1 r1; MTR to13 rof3 b12 pp5 dm3 r1 mm50* from2;
        MTR(r) to20 rof3 b11 pp4 dm2 r1 mm50* from3; 47mmMTR to4 rof2 b12 pp2 r1 mm47 from1;
        DC fp30 to1 x12 pp1; FT fp24 to1 x10 pp1; Radio b12 pp1 r1 c8; Phone x12 c11""",
    "italian": """LMG* fp2 to5 rof1 b11 pp1 r1; MMG* fp4 to10 rof2 b11 pp4 dm2 r2;
        HMG* fp6 to12 rof3 b11 pp5 dm3 r3; ATR fp1 to12 b12 pp1 r1;
        MTR to13 rof2 b11 pp4 dm2 r1 mm45* from2; DC fp30 to1 x12 pp1; FT fp24 to1 x10 pp1;
        Radio b12 pp1 r1 c8; Phone x12 c11""",
    "french": """LMG* fp2 to6 rof1 b11 pp1 r1; MMG* fp4 to11 rof2 b12 pp4 dm2 r2;
        HMG* fp6 to12 rof3 b11 pp5 dm3 r3; ATR fp1 to12 b12 pp1 r1;
        MTR to42 rof3 b12 pp5 dm3 r1 mm60* from3; 50mmMTR to11 rof2 b12 pp2 r1 mm50 from2;
        DC fp30 to1 x12 pp1; FT fp24 to1 x10 pp1; Radio b12 pp1 r1 c7; Phone x12 c11""",
    "allied-minor": """LMG* fp2 to6 rof1 b11 pp1 r1; MMG* fp4 to11 rof2 b12 pp4 dm2 r2;
        HMG* fp6 to12 rof3 b12 pp5 dm3 r3; .50HMG* fp8 to14 rof2 b12 pp5 dm3 r2;
        ATR fp1 to12 b12 pp1 r1; MTR to20 rof2 b11 pp4 dm2 r1 mm46* from3;
        50mmMTR to14 rof2 b11 pp3 r1 mm50* from4; DC fp30 to1 x12 pp1; FT fp24 to1 x10 pp1;
        Radio b12 pp1 r1 c7; Phone x12 c11""",
    "axis-minor": """LMG* fp2 to7 rof1 b11 pp1 r1; LMG(f)* fp2 to6 rof1 b11 pp1 r1; LMG(g)* fp3 to8 rof1 b12 pp1 r1;
        LMG(i)* fp2 to5 rof1 b11 pp1 r1; MMG* fp4 to10 rof2 b11 pp4 dm2 r2;
        HMG* fp6 to12 rof3 b11 pp5 dm3 r3; ATR fp1 to12 b12 pp1 r1;
        MTR to13 rof3 b11 pp5 dm3 r1 mm50* from2; MTR(f) to11 rof2 b11 pp2 r1 mm50 from2;
        60mmMTR to42 rof3 b12 pp5 dm3 r1 mm60* from3; MTR(r) to20 rof3 b12 pp4 dm2 r1 mm50* from3;
        DC fp30 to1 x12 pp1; FT fp24 to1 x10 pp1; Radio b12 pp1 r1 c7; Phone x12 c11""",
    "chinese": """LMG* fp2 to7 rof1 b11 pp1 r1; MMG* fp4 to10 rof2 b12 pp4 dm2 r2;
        HMG* fp6 to12 rof3 b11 pp5 dm3 r3; .50HMG* fp8 to16 rof3 b12 pp5 dm3 r2;
        ATR fp1 to12 b11 pp1 r1; MTR to45 rof3 b11 pp5 dm3 r1 mm60* from3;
        40mmMTR to6 rof1 b11 pp2 r1 mm40 from1; 45mmMTR to13 rof2 b11 pp4 dm2 r1 mm45* from2;
        MTR(g) to13 rof3 b11 pp5 dm3 r1 mm50* from2; MTR(j) to13 rof2 b11 pp4 dm2 r1 mm50* from2;
        MTR(r) to20 rof3 b11 pp5 dm3 r1 mm50* from3; DC fp30 to1 x12 pp1; FT fp24 to1 x10 pp1;
        Radio b12 pp1 r1 c6@..6/19427@7/1942..6/19438@7/1943..; Phone x12 c11""",
}
TAGS = {
    "firepower": "fp",
    "range": "to",
    "rof": "rof",
    "b": "b",
    "x": "x",
    "pp": "pp",
    "dismantled_pp": "dm",
    "repair": "r",
    "calibre": "mm",
    "min_range": "from",
    "contact": "c",
}
TRAITS = {
    "german": """guns black; vehicles black; afv_morale 8; unarmored_morale 7; squad 4-6-7; deploys all;
        heat_of_battle 0; leader_creation -1; grenades smoke; panzerfaust 10/1943..; black 8; red 3;
        accuracy 2""",
    "ss": """like german; never_disrupted russian""",
    "russian": """guns red; vehicles red; afv_morale 8; unarmored_morale 7; squad 4-4-7; deploys no;
        heat_of_battle 2; leader_creation 1; black 5; red 2; accuracy 1""",
    "american": """guns red@..12/1943 black@1/1944..; vehicles red@..12/1943 black@1/1944..; afv_morale 7;
        unarmored_morale 6; squad 6-6-6; deploys all; heat_of_battle 0; leader_creation -1;
        grenades smoke wp; black 9; red 3; plentiful yes; accuracy 2""",
    "british": """guns black; vehicles black; afv_morale 8; unarmored_morale 7; squad 4-5-7;
        no_cowering elite 1st; deploys all; heat_of_battle -1; leader_creation -1;
        grenades smoke wp@1/1944..; black 8; red 2; accuracy 2""",
    "anzac": """like british; stealthy all""",
    "finnish": """guns red; vehicles red; afv_morale 8; unarmored_morale 8; squad 6-4-8;
        no_cowering elite 1st 2nd green none; deploys all; stealthy elite 1st; heat_of_battle -1;
        leader_creation no; panzerfaust 7/1944..; black 6@..12/1940 7@1/1941..; red 3;
        plentiful 1/1943..9/1944; accuracy 1""",
    "italian": """guns red; vehicles red; afv_morale 7; unarmored_morale 7; squad 3-4-6; deploys elite;
        paatc 1st conscript none; lax 1st conscript none; heat_of_battle 3;
        surrenders_on_10 1st conscript none; leader_creation 1; grenades smoke; black 7; red 3;
        accuracy 1""",
    "french": """guns black; vehicles red; afv_morale 8; unarmored_morale 7; squad 4-5-7; deploys all;
        heat_of_battle 1; leader_creation 0; grenades smoke; black 6; red 2; accuracy 1""",
    "allied-minor": """guns red; vehicles red; afv_morale 8; unarmored_morale 7; squad 4-5-7; deploys all;
        paatc 1st green none; heat_of_battle 2; leader_creation 0; grenades smoke; black 6; red 3;
        accuracy 1""",
    "belgian": """like allied-minor""",
    "danish": """like allied-minor""",
    "dutch": """like allied-minor""",
    "greek": """like allied-minor""",
    "norwegian": """like allied-minor""",
    "polish": """like allied-minor""",
    "yugoslavian": """like allied-minor""",
    "axis-minor": """guns red; vehicles red; afv_morale 7; unarmored_morale 7; squad 3-4-7; deploys all;
        paatc 1st conscript none; heat_of_battle 3; surrenders_on_10 1st conscript none;
        leader_creation 0; grenades smoke; black 6; red 3; accuracy 1""",
    "bulgarian": """like axis-minor""",
    "croatian": """like axis-minor""",
    "slovakian": """like axis-minor""",
    "hungarian": """like axis-minor; panzerfaust 6/1944..""",
    "romanian": """like axis-minor; paatc 1st@..6/1943 conscript none; panzerfaust 3/1944..""",
    "partisan": """guns red; vehicles red; afv_morale 7; unarmored_morale 7; weapons_like russian; squad 3-3-7;
        deploys all; stealthy all; heat_of_battle 1; never_disrupted all; leader_creation 0; accuracy 1""",
    "chinese": """guns red; vehicles red; afv_morale 7; unarmored_morale 7; squad 3-3-7; deploys no;
        paatc 1st conscript; heat_of_battle 0; leader_creation 1; grenades smoke wp; black 5; red 2;
        accuracy 1""",
    "japanese": """guns black; vehicles black; afv_morale 8; unarmored_morale 7; black 5; red 2; accuracy 1""",
}


def expected(table):
    return {nation: [row.split() for row in rows.split(";")] for nation, rows in table.items()}


def by_nation(rows):
    found = {}
    for nation, cells in rows:
        found.setdefault(nation, []).append([cell.replace(" ", "") for cell in cells if cell])
    return found


def test_the_chart_of_units():
    def cells(each, hardens_to):
        flags = zip(
            "_!*^%",
            (each.underlined, each.assault_fire, each.spraying_fire, each.self_rally, each.commissar),
            strict=True,
        )
        return [
            each.name + "".join(flag for flag, has in flags if has),
            *(KINDS[each.kind], each.quality[:1], str(each.broken_morale), each.smoke and f"s{each.smoke}"),
            *(each.reduces_to, each.replaced_by and f"<{each.replaced_by}", hardens_to and f">{hardens_to}"),
        ]

    rows = zip(RATINGS, chart("units"), strict=True)
    assert by_nation((each.nation, cells(each, row["hardens_to"])) for each, row in rows) == expected(UNITS)


def test_the_chart_of_weapons():
    def cells(row):
        figures = (tag + row[column] for column, tag in TAGS.items() if row[column])
        return [row["type"] + "*" * bool(row["spraying_fire"]), *figures]

    assert by_nation((row["nation"], cells(row)) for row in chart("weapons")) == expected(WEAPONS)


def test_the_chart_of_nations():
    found = {
        row["nation"]: [[column, *cell.split()] for column, cell in row.items() if cell and column != "nation"]
        for row in chart("nations")
    }
    assert found == expected(TRAITS)
    assert set(found) - set(NATIONS) == {"ss"}


def test_a_name_gives_its_units_figures():
    for each in RATINGS:
        leader = f"{each.morale}{each.leadership:+}".replace("+0", "-0")
        assert each.strength == (leader if each.kind == "leader" else f"{each.firepower}-{each.range}-{each.morale}")


def test_whatever_a_unit_becomes_is_in_its_nations_chart():
    for each, row in zip(RATINGS, chart("units"), strict=True):
        assert not each.reduces_to or charted(each.nation, each.reduces_to, "half-squad"), each
        better = [read_dated(word)[0] for word in row["hardens_to"].split() if word != "fanatic"]
        worse = [each.replaced_by] if each.replaced_by not in ("", "split", "disrupted") else []
        assert all(charted(each.nation, name, each.type) for name in (*better, *worse)), each


@pytest.mark.parametrize("nation", [nation for nation in NATIONS if national(nation, "squad")])
def test_bare_infantry_of_a_charted_nation_has_its_charts_strength(plain, nation):
    for at, type in enumerate(("squad", "half-squad", "crew"), start=1):
        plain(f"place {type} K{at} id:u{at} nation:{nation}")
        assert charted(nation, plain[f"u{at}"].strength, type)
        assert "My chart has no" not in plain(f"examine u{at}").text


def test_a19_13_no_figure_rises_in_a_replacement_and_none_falls_in_battle_hardening():
    def figures(rating):
        return rating.firepower, rating.range, rating.morale

    classes = ["elite", "1st", "2nd", "green", "conscript"]
    for each in (each for each in RATINGS if each.kind in ("squad", "half-squad")):
        steps = [(each, charted(each.nation, each.replaced_by, each.type))] if "-" in each.replaced_by else []
        names = (read_dated(word)[0] for word in each.hardens_to.split() if "-" in word)
        steps += [(charted(each.nation, name, each.type), each) for name in names]
        for better, worse in steps:
            assert all(one >= other for one, other in zip(figures(better), figures(worse), strict=True)), each
            assert classes.index(better.quality) < classes.index(worse.quality), each


def test_a25_72_finns_harden_back_up_the_way_that_they_are_replaced():
    replaced = [
        each for each in RATINGS if each.nation == "finnish" and each.replaced_by not in ("", "split", "disrupted")
    ]
    assert [charted("finnish", each.replaced_by, each.type).hardens_to for each in replaced] == [
        each.name for each in replaced
    ]


@pytest.mark.parametrize(
    ("unit", "stealthy"),
    [("4-5-8 nation:australian", True), ("4-3-6 nation:anzac", False), ("4-5-8 nation:british", False)],
)
def test_a25_44_anzac_troops_are_stealthy_unless_green(plain, unit, stealthy):
    assert ("Stealthy" in plain(f"place {unit} K5 id:sq; examine sq").text) == stealthy
