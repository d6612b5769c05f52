"""A SMC's chance to Recover, in any phase, a weapon whose holder has just been lost or has routed (A4.44).

The game does not stop for it, so the chance stays open until the Player Turn ends.
"""

from rules.core.text import code, series
from rules.engine.events import LeftBehind
from rules.engine.play import Play
from rules.engine.steps import Step, when_the_order_is_done
from rules.morale.left_out import has_a_player
from rules.movement.carrying.manning import Give
from rules.units.counters import Gun, Infantry, Weapon, holder_of
from rules.units.personnel import SMC
from rules.units.serial import LastingSerial


def offer_recovery(play: Play, event: LeftBehind) -> None:
    game, unit = play.game, event.counter
    if not (game.battle and event.weapons) or game.phase == "setup" or holder_of(unit):
        return
    men = [each for each in game.at(unit.location, Infantry) if each.type in SMC and each.serial != unit.serial]
    if men := [man for man in men if has_a_player(play, man.side)]:
        serials = (tuple(each.serial for each in counters) for counters in (men, event.weapons))
        when_the_order_is_done(play, OfferRecovery(*serials))


class OfferRecovery(Step, frozen=True):
    """Gives the chance to each man who is still fit to take it."""

    name = "offer-recovery"
    men: tuple[LastingSerial, ...]
    weapons: tuple[LastingSerial, ...]

    def resolve(self, play: Play) -> None:
        game = play.game
        loose = [each for each in game.numbered(self.weapons) if isinstance(each, Weapon | Gun) and not each.holder]
        for man in (each for each in game.numbered(self.men) if isinstance(each, Infantry)):
            earlier = man.activity.may_recover
            man = play.record(man, may_recover=(*earlier, self.weapons))
            if not (weapons := [each for each in loose if not any(Give(each, man).refusals(play.scope))]):
                play.record(man, may_recover=earlier)
                continue
            order = code(f"give {game.label(weapons[0])} {game.label(man)}")
            text = f"{man} may try at once to pick up {series(weapons, 'or')}: {order}."
            play.say([man, *weapons], text, "A4.44")
