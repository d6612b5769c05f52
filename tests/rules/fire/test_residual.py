"""Residual FP (A8.2)."""

import pytest

MISS = "drm:20 dice:4,5"


@pytest.fixture
def runner(plain):
    """A Russian squad that will run into K5. It is still set-up."""
    plain("place 6-2-8 K6 id:r")
    return plain


def left_by(t, order):
    t(f"start side:allied phase:MPh; move r K5; fire {order}")
    return t.game.residual.get("K5")


@pytest.mark.parametrize(
    ("units", "tired", "left"),
    [
        (["2-4-7"], False, 2),
        (["4-6-7", "2-4-7"], False, 6),
        (["4-6-7", "4-6-7", "2-4-7"], False, 8),
        (["4-6-7"] * 3, False, 12),
        (["4-6-7"] * 3, True, 8),
        (["8-3-8"] * 3, False, 12),
        (["8-3-8"] * 3, True, 12),
    ],
)
def test_it_is_half_the_column_and_never_over_12(runner, units, tired, left):
    runner("; ".join(f"place {each} K4 id:u{n} nation:german" for n, each in enumerate(units)))
    if tired:
        runner("mark u0 cx")
    assert (
        left_by(runner, f"{','.join(f'u{n}' for n in range(len(units)))} r {MISS}{',1,2' * ('8-3-8' in units)}") == left
    )


@pytest.mark.parametrize(
    ("script", "group", "left"),
    [
        ("place 9-2 K2 id:ldr nation:german", "sq,ldr", 4),
        ("place 6+1 K2 id:ldr nation:german", "sq,ldr", 2),
        ("terrain K5 stone-building", "sq", 4),
        ("terrain K5 stone-building; hexside K5 K4 hedge", "sq", 2),
        ("; ".join(["place 4-6-7 K2 nation:german"] * 3), "sq", 2),
    ],
)
def test_a_drm_from_outside_the_hex_takes_a_column_off(runner, script, group, left):
    runner(f"place 8-3-8 K2 id:sq; {script}")
    assert left_by(runner, f"{group} r {MISS}") == left


def test_cowering_leaves_less(runner):
    runner("place 4-6-7 K2 id:sq nation:german")
    assert left_by(runner, "sq r drm:9 dice:5,5") == 1


def test_an_atr_and_a_jammed_mg_leave_none(runner):
    runner("place 3-3-8 K2 id:hs nation:german; place 4-6-7 K2 id:sq nation:german; place ATR K2 id:atr holder:sq")
    runner("place LMG K2 id:lmg holder:sq; place 8-0 K2 id:ldr nation:german")
    assert left_by(runner, "hs,atr,lmg,ldr r drm:9 dice:6,6,1,6") == 1


def test_only_a_greater_one_replaces_it(runner):
    runner("place 4-6-7 K2 id:a nation:german; place 2-4-7 J2 id:b nation:german; place 8-3-8 L3 id:c")
    assert left_by(runner, f"a r {MISS}") == 2
    for id, left in (("b", 2), ("c", 4)):
        runner(f"fire {id} r {MISS}")
        assert runner.game.residual == {"K5": left}
    runner("next")
    assert not runner.game.residual


@pytest.mark.parametrize(
    ("script", "ammo", "left"), [("; expose pz", "he", 6), ("", "he", 4), ("; expose pz", "ap", None)]
)
def test_a_shell_leaves_it_and_solid_shot_does_not(runner, script, ammo, left):
    runner(f"place PzIVH K2 id:pz vca:K3/L2{script}")
    assert left_by(runner, f"pz r ammo:{ammo} dice:4,3,6,5,1,2") == left


def test_intensive_fire_leaves_none(runner):
    runner("terrain K5 brush; place PzIVH K2 id:pz vca:K3/L2; expose pz")
    assert left_by(runner, "pz r dice:6,5") is None
    assert runner("fire pz r intensive dice:2,3,6,5,1,2").answer["hit"] == "hit"
    assert not runner.game.residual


def test_a_mg_that_hits_armor_leaves_it(plain):
    plain("place 4-6-7 K2 id:sq nation:german; place MMG K2 id:mmg holder:sq; place T-70 K6 id:t vca:ne")
    plain("start side:allied phase:MPh; move t K5; fire mmg t dice:3,1,5,6")
    assert plain.game.residual == {"K5": 2}


@pytest.mark.parametrize(("change", "again"), [("", False), ("terrain K5 open; ", True)])
def test_it_attacks_again_in_one_hex_only_when_its_drm_falls(runner, change, again):
    runner(
        "terrain K5 woods; place 4-6-7 K2 id:sq nation:german; place 6-2-8 K6 id:s; place LMG K5 id:lmg nation:russian"
    )
    assert left_by(runner, f"sq r {MISS}") == 2
    assert "A8.22" in runner("pass; move s K5 dice:6,5").rules
    assert ("A8.22" in runner(f"pass; {change}give lmg s dice:1{',6,5' * again}").rules) == again
