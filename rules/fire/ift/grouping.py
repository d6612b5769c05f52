"""Who may, and who must, fire together, and who may direct them (A7.5)."""

from collections.abc import Iterator, Sequence

from rules.board.location import Location
from rules.core.refusal import Refusal, forbidden
from rules.engine.game import Game
from rules.fire.firer.usage import cannot_use
from rules.fire.ift.fire_groups import Member, are_linked, strength_of
from rules.fire.ift.mounted_groups import party_of
from rules.units.activity import InfantryShotRecord
from rules.units.counters import Counter, Infantry
from rules.units.markers import FIRE_MARKERS, Marker


def no_chain(game: Game, users: Sequence[Counter]) -> Iterator[Refusal]:
    """Refuses a group whose Locations are not a chain (A7.5), or that has a berserk unit and several (A7.54)."""
    first, *apart = dict.fromkeys(user.location for user in users)
    if apart:
        for user in users:
            if user.has(Marker.BERSERK):
                yield forbidden(f"{user} is berserk, and fires only with those in its own hex.", "A7.54")
    joined = [first]
    if apart and any(each.pillbox for each in (*apart, *joined)):
        yield forbidden("Those in a pillbox form no fire group with anyone outside it.", "A7.5", "B30.6")
        return
    while linked := [each for each in apart if any(are_linked(game, each, other) for other in joined)]:
        joined, apart = joined + linked, [each for each in apart if each not in linked]
    if apart:
        yield forbidden(
            f"A fire group is a chain of ADJACENT Locations, and {apart[0]} is cut off from {first}.", "A7.5"
        )


def misplaced(users: Sequence[Infantry], directors: Sequence[Infantry]) -> Iterator[Refusal]:
    """Refuses direction that lacks a leader in one of the group's Locations, or has one too many (A7.531)."""
    locations, led = {user.location for user in users}, [man.location for man in directors]
    if led and (set(led) != locations or len(led) > len(locations)):
        yield forbidden("To be directed, a group needs just one leader in each of its Locations.", "A7.53", "A7.531")


def cannot_direct(game: Game, leader: Infantry, firers: set[int]) -> Iterator[Refusal]:
    """Refuses a leader who is unfit, or who has directed others than the firers with these serials (A7.53)."""
    strength_of(game, leader)
    yield from cannot_use(game, leader, ())
    earlier = leader.activity.volleys
    if state := leader.has(Marker.PINNED, Marker.BERSERK):
        yield forbidden(f"{leader} is {state}, and directs nothing.", "A7.53", "A7.831")
    elif (earlier or leader.has(*FIRE_MARKERS)) and not (
        earlier and not earlier[0].used and firers <= set(earlier[0].firers)
    ):
        yield forbidden(f"{leader} has had his turn, and may direct again only those that he did.", "A7.53")


def should_have_grouped(game: Game, members: Sequence[Member]) -> Iterator[Refusal]:
    """Refuses a second attack from one hex on one target (A7.55).

    A MG's later shots in the phase are exempt, and so is a second shot at a mover for its second MF.
    """
    line = members[0].line

    def is_the_same(volley: InfantryShotRecord) -> bool:
        return (volley.phase, volley.moment) == (game.phase, line.moment) and Location(
            line.hex, line.location.floor
        ) in volley.floors_fired_at

    for member in members:
        own = [each for each in member.user.activity.volleys if member.counter.serial in each.used]
        by_rof = member.firearm and not member.repeat and any(each.phase == game.phase for each in own)
        if by_rof or any(map(is_the_same, own)):
            continue
        friends = (each for each in game.at(member.user.location, Infantry) if each.side == member.user.side)
        friends = (each for each in friends if party_of(game, each) == party_of(game, member.user))  # D6.64
        if any(is_the_same(each) for unit in friends for each in _shots_that_bind(unit)):
            text = f"{line.location} has been fired at from {member.user.location}"
            yield forbidden(f"{text}, and {member.counter} had to join in then.", "A7.55")
            return


def _shots_that_bind(unit: Infantry) -> Iterator[InfantryShotRecord]:
    """The unit's attacks on the IFT, without those that were only a MG's later shots in a phase."""
    volleys = unit.activity.volleys
    for number, volley in enumerate(volleys):
        earlier = {serial for each in volleys[:number] if each.phase == volley.phase for serial in each.used}
        if volley.firers and (unit.serial in volley.used or set(volley.used) - earlier):
            yield volley
