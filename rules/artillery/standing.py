"""Where a battery stands and what may be done next, in words that need no flowchart."""

from rules.artillery.choices import choices, choices_for_later, friends_in
from rules.artillery.drm import full_firepower
from rules.artillery.falling import MISSIONS
from rules.artillery.limits import as_command, cannot_call, is_unmanned, must_fall
from rules.artillery.observing import Observation, no_observer, observer_of
from rules.artillery.radio import highest_for_contact
from rules.board.layout import OFF
from rules.core.lines import EVERYONE, Audience, Line
from rules.core.text import code, series, some
from rules.engine.blasts import FFE_2, SR, blast_of, calling_side, shell_of
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.secret_orders import Request
from rules.units.counters import Artillery, Battery
from rules.units.markers import Marker


def next_call(game: Game, battery: Battery) -> str:
    """The next phase in which the battery may be called, after the present one."""
    attacking = game.side == battery.side
    if game.phase == "setup":
        return "your first Prep Fire or Defensive Fire Phase"
    if attacking and game.phase == "RPh":
        return "this turn's Prep Fire Phase"
    if not attacking and game.phase in ("RPh", "PFPh", "MPh"):
        return "this turn's Defensive Fire Phase"
    return "the Defensive Fire Phase of the enemy's turn" if attacking else "your next Prep Fire Phase"


def where_it_stands(game: Game, battery: Battery) -> str:
    """The battery's state, as everyone knows it."""
    if battery.has(Marker.SPENT):
        return f"{battery} has drawn its second red chit, and fires no more."
    if not (shell := shell_of(game, battery)):
        return (
            f"{battery} has nothing on the map. It needs a Spotting Round, a harmless trial shot, before it can fire."
        )
    where = "off the map" if shell.hex == OFF else f"in {shell.hex}"
    if shell.type == SR:
        return f"{battery} has a Spotting Round {where}. That harms nobody until it becomes Fire for Effect."
    danger = "" if shell.mission == "smoke" else f" It attacks whoever moves {_reach(shell)}."
    if shell.type == FFE_2:
        return f"{battery} is firing {MISSIONS[shell.mission]} {where}, and that will fall once more (FFE:2).{danger}"
    return f"The fire of {battery} {where} has fallen twice (FFE:C), and more takes a new black chit.{danger}"


def about_battery(game: Game, battery: Battery) -> list[str]:
    """The battery's figures and state, as far as the view `game` has them."""
    rounds = series([MISSIONS[each] for each in ("he", *battery.ammo)])
    texts = [f"It fires {rounds}, and its HE has {full_firepower(battery)} FP."]
    if battery.observer:
        texts.append("Its Offboard Observer looks from {}, at level {}.".format(*battery.observer))
    elif man := observer_of(game, battery):
        texts.append(f"Its Observer is {man}.")
    if battery.registered:
        texts.append(f"It is Pre-Registered on {series(battery.registered)}.")
    return [" ".join(texts), where_it_stands(game, battery)]


def _reach(ffe: Artillery) -> str:
    return "within two hexes of there" if ffe.mission == "harass" else "there, or next to there"


def _what_it_takes(game: Game, battery: Battery) -> str:
    shell, needs = shell_of(game, battery), []
    if man := observer_of(game, battery):
        needs.append(f"a DR of {highest_for_contact(game, battery)} or less by {man}, who then does nothing else")
    if not shell or shell.type not in (SR, FFE_2):
        red = "red, the next of which ends it" if battery.drew_red else "red"
        needs.append(f"a black chit, from {battery.black} black and {battery.red} {red}")
    return f" A call takes {', and '.join(needs)}." if needs else ""


def standing(game: Game, battery: Battery) -> list[str]:
    """All that the battery's own player should know now. `game` is his view."""
    texts, shell = [where_it_stands(game, battery)], shell_of(game, battery)
    if battery.has(Marker.SPENT):
        return texts
    blast = blast_of(game, shell) if shell and shell.type != SR and shell.mission != "smoke" else []
    if friends := friends_in(game, battery, blast):
        texts[0] += f" Beware: your own {some(friends)} {'are' if friends[1:] else 'is'} in the blast."
    unfit = next(no_observer(game, battery), None)
    texts[0] += f" {unfit.text}" if unfit else ""
    if any(cannot_call(game, battery)):
        return [f"{texts[0]} Its next call is in {next_call(game, battery)}."]
    if not is_unmanned(game, battery):
        texts[0] += _what_it_takes(game, battery)
        texts += _advice(game, battery, shell)
    for each in choices(game, battery):
        note = f" ({each.note})" if each.note else ""
        texts.append(f"• {code(as_command(game, battery, each.request))}: {each.label}{note}.")
    return texts


def _advice(game: Game, battery: Battery, shell: Artillery | None) -> list[str]:
    anywhere = code(as_command(game, battery, Request("<hex>")))
    if shell and not Observation(game, battery).sees_burst(shell):
        return [f"The Observer cannot see it, so it cannot stay. {anywhere} aims at any hex that he sees."]
    if must_fall(game, battery):
        return [f"This comes before your other attacks. {anywhere} moves it, by 3 hexes at most."]
    return [f"Call it before your other attacks, or not at all in this phase. {anywhere} aims at any hex in sight."]


def left_for_later(game: Game, battery: Battery) -> list[str]:
    request = game.orders_of(battery.side).calls.get(battery.serial)
    return [f"For your next DFPh you have left {code(as_command(game, battery, request))}."] if request else []


def _tell(play: Play, battery: Battery, texts: list[str]) -> None:
    """Tells the battery's side. Where that has no secrets, everyone may hear."""
    game, side = play.game, battery.side
    private = side in game.has_secrets
    for text in texts if side not in play.seating.computer else ():
        play.tell(Line(text, (), Audience(frozenset({side})) if private else EVERYONE, routine=True, kind="choices"))


def tell_standing(play: Play, battery: Battery) -> None:
    _tell(play, battery, standing(play.scope_of(battery.side).game, battery))


def _is_live(game: Game, battery: Battery) -> bool:
    return not battery.has(Marker.SPENT) and bool(shell_of(game, battery) or not any(no_observer(game, battery)))


def tell_of_batteries(play: Play) -> None:
    """Tells a side of its batteries as its PFPh or DFPh begins, and offers a call for later as its turn ends."""
    game = play.game
    for battery in (each for each in game.every(Battery) if _is_live(game, each)):
        if battery.side == calling_side(game) and battery.called_when != game.clock:
            tell_standing(play, battery)
        elif game.phase == "RPh" and battery.side == game.defender and not play.seating.one_player:
            _offer_later(play, battery)


def _offer_later(play: Play, battery: Battery) -> None:
    if battery.side in play.seating.computer or battery.serial in play.game.orders_of(battery.side).calls:
        return
    shell = shell_of(play.game, battery)
    sensible = choices_for_later(play.scope_of(battery.side).game, battery)
    example = sensible[0].request if sensible else Request("<hex>")
    order = code(f"{as_command(play.game, battery, example)} later")
    usual = "Otherwise I keep its fire going where that looks wise" if shell else "Otherwise it stays silent"
    text = f"The coming DFPh may not wait for you. You can leave {battery} a secret order for it, like {order}."
    play.whisper(battery.side, f"{text} {usual}.", "C1.2")
