"""What follows from any change to the position, whichever action made it."""

from rules.ammo.benefit import give_up_places
from rules.ammo.clock import interrupt
from rules.ammo.explosion import explode_all
from rules.crews.harm import abandon
from rules.engine.play import Play
from rules.units.counters import Counter
from rules.wrecks.blazes import consume_wrecks
from rules.wrecks.creation import TO_BE_WRECKED, write_off


def settle(play: Play) -> None:
    """Runs after every action, and after every phase that ends."""
    explode_all(play)
    before = play.settled.counters
    for id, counter in play.game.counters.items():
        was = before.get(id)
        if counter is not was and id in play:
            _follow_up(play, was, play[id])
    for vehicle in [counter for counter in play.game.counters.values() if "immobilized" in counter.markers]:
        _give_up_for_lost(play, vehicle)
    consume_wrecks(play)
    interrupt(play)
    give_up_places(play)
    play.settled = play.game


def _follow_up(play: Play, was: Counter | None, counter: Counter) -> None:
    def newly(marker: str) -> bool:
        return marker in counter.markers and not (was and marker in was.markers)

    if counter.kind == "infantry" and newly("broken") and (lost := counter.has("ti", "pinned")):
        play.unmark(counter, "ti", "pinned")
        play.say(f"Broken, {counter} is no longer {'TI' if lost == 'ti' else lost}.", "A4.8")
    if was and was.has("motion") and play.settled.phase == "MPh":
        play.note(counter, was_in_motion=True)
    if counter.kind != "vehicle":
        return
    if counter.turns_replenished and was and was.has("low-ammo") and not counter.has("low-ammo"):
        play.change(counter, turns_replenished=0)
    if not counter.markers:
        return
    pinned_inside = counter.has("pinned") and counter.figures.given.get("armor") == "closed"
    if counter.has("ce") and (pinned_inside or counter.has("shocked", "stunned", "abandoned")):
        play.unmark(counter, "ce")
        play.say(f"{counter} is forced to button up.", "D5.33")
    if counter.immobile and (counter.in_motion or counter.activity.under_way):
        play.note(play.unmark(counter, "motion"), under_way=False, stays_in_motion=False)
        play.say(f"Immobile, {counter} comes to a stop.", "D2.4", "D.7")
    manned = not counter.has("abandoned")
    stranded = counter.has("recalled") and counter.has("immobilized", "bogged", "mired")
    crewed = counter.figures.given.get("cs_kind") in ("crew", "red")
    if manned and stranded and any(map(newly, ("recalled", "immobilized", "bogged", "mired"))):
        abandon(play, counter, "D5.341")
    elif manned and crewed and newly("immobilized") and play.game.phase != "setup":
        play.say(f"The crew of {counter} must take a task check, or abandon it.", "D5.5")
    if newly("immobilized") and counter.supply:
        play.say(f"{counter} stays in play, and goes on supplying from where it stands.", "E10.4")


def _give_up_for_lost(play: Play, vehicle: Counter) -> None:
    """D8.1, but for an Ammo Vehicle (E10.4)."""
    figures = vehicle.figures
    if not set(TO_BE_WRECKED) <= figures.given.keys():
        return
    if not (figures.armored or figures.weapons or vehicle.supply or play.game.held_by(vehicle)):
        play.say(f"Immobilized, unarmed, unarmored and empty, {vehicle} is of no more use.", "D8.1")
        write_off(play, vehicle)
