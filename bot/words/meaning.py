"""From a line of the grammar to the commands that it could mean. With more than one, the player is asked."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby, islice, product

from bot.words.edges import EDGES, to_an_edge
from bot.words.grammar import Match, matches, own_option, topic_of
from bot.words.nouns import (
    DIRECTIONS,
    AlreadyThere,
    NoneInSight,
    NotHere,
    Setting,
    can_see,
    counters_called,
    hexes_called,
    not_here,
    preferring,
    takes_orders,
    things_called,
)
from bot.words.routes import as_plotted, facings, paths, route_of
from rules.board.geometry import HEXSPINES
from rules.core.refusal import Refused
from rules.core.text import fold
from rules.engine.command import Action, Option
from rules.engine.judging import allowed
from rules.engine.language import Call, parse
from rules.engine.options import Choice, CounterOrHex, Flag, HexName, LocationName, Piece, Pieces
from rules.move_orders.wave_forming import wave_around
from rules.turn.foresight import foreseen
from rules.units.counters import Armed, Counter, Gun, Infantry, Vehicle, VehicleOrWreck, Weapon, Wreck, is_moving
from rules.units.markers import Marker
from rules.units.places import floor_of

Actors = tuple[Counter, ...]  # These act together.
MOST_MEANINGS = 40
MOST_MP_TO_TURN = 12
_WITHOUT_A_UNIT = ("hint", "look", "scan")  # These mean something else when they name a unit.


def meanings(setting: Setting, found: Sequence[Match]) -> tuple[Match, list[str]]:
    """The first match whose nouns fit, and its commands. Each is one command, or several with `;` between."""
    failures, addressed = [], set()
    for match in found:
        if "who" in match.slots and match.line.command.verb in ("move", "face", "shoot"):
            addressed.add(match.line.command)
        elif match.line.command in addressed and not _fires_the_ma(match):
            continue  # An order to a unit that cannot take it does not pass to the subject.
        try:
            return match, _commands(setting, match)
        except (AlreadyThere, NoneInSight):
            raise
        except Refused as refused:
            failures.append(refused)
    raise failures[0]


def _fires_the_ma(match: Match) -> bool:
    """Whether "the gun" is read as a vehicle's own, and not as a unit."""
    return "weapon:ma" in match.line.does


def _commands(setting: Setting, match: Match) -> list[str]:
    verb = match.line.command.verb
    if "term" in match.slots:
        return [str(Call(match.line.command, {"command": topic_of(setting, match.slots["term"]) or ""}))]
    if "order" in match.slots:
        asked, orders = meanings(setting, matches(setting, match.slots["order"]))
        if asked.line.command.verb == "move" and not {"route", "steps"} & {*asked.slots}:
            orders = preferring(orders, lambda order: is_allowed(setting, order))[:1]  # Any move shows whether it may.
        return [f"{verb} {order.partition(';')[0]}" for order in orders]
    groups, all_at_once = _actors(setting, match)
    options, failures = list[list[str]](), list[Refused]()
    for group in groups[:MOST_MEANINGS]:
        try:
            options.append(list(islice(_for_group(setting, match, group), MOST_MEANINGS)))
        except NotHere as failure:
            failures.append(failure)
    if not any(options):
        raise failures[0] if failures else not_here([])
    if all_at_once:
        return _together(setting, [each for each in options if each])
    commands = list(dict.fromkeys(command for each in options for command in each))[:MOST_MEANINGS]
    if len(groups) > 1 or (len(commands) > 1 and verb not in ("move", "face", "shoot")):
        return preferring(commands, lambda command: is_allowed(setting, command))
    return commands


def _together(setting: Setting, options: list[list[str]]) -> list[str]:
    """One order for each unit that can obey. Where the units have a choice, all make the same one."""
    able = [kept for each in options if (kept := [order for order in each if is_allowed(setting, order)])] or options
    if all(len(each) == 1 for each in able):
        return ["; ".join(each[0] for each in able)]
    shots = [order for each in able for order in each if order.startswith("shoot")]
    if shots:
        by_target = groupby(sorted(shots, key=lambda order: order.split()[1]), lambda order: order.split()[1])
        return ["; ".join(orders) for _, orders in by_target]
    return ["; ".join(orders) for orders in islice(product(*able), MOST_MEANINGS)]


def is_allowed(setting: Setting, text: str) -> bool:
    """Whether the rules allow the order, as far as the speaker can see. A short order is judged as its plain form."""
    with suppress(Refused):
        call, scope = parse(text), foreseen(setting.scope)
        if call.command.verb == "shoot":
            call = parse(f"fire {call.words['id']} {call.words['target']}")
        elif call.command.verb == "go":
            unit = scope.game.find(call.words["id"])
            ways = paths(setting, unit, [(way, []) for way in call.words["where"].split(",")])
            call = parse(f"move {call.words['id']} {','.join(ways[0])}")
        command = call.command.read(call.words, scope)
        return not isinstance(command, Action) or allowed(command, scope)
    return False


def _actors(setting: Setting, match: Match) -> tuple[list[Actors], bool]:
    """Who could be meant to act, and whether all of them are."""
    line, subject = match.line, setting.subject
    option, verb = own_option(line.command), line.command.verb
    words = (option and match.texts(option.name)) or match.texts("who")
    if not words and (not option or (verb in _WITHOUT_A_UNIT and "id" not in line.nouns)):
        return [(subject,) if subject else ()], False
    if verb == "give" and "unit" not in match.slots:
        raise NotHere("Say who is to have it, as in: give the MG to the squad.")
    kinds = option.kind.kinds if option and isinstance(option.kind, Piece) else (Counter,)
    if verb == "shoot":
        kinds = (*kinds, Weapon)
    able = [each for each in setting.own if isinstance(each, kinds)]
    if words == ["it"] and setting.it in able:
        return [(setting.it,)], False
    if words and words not in (["me"], ["it"]):
        return _named_actors(setting, match, words, able)
    must = line.nouns.get(option.name, "") if option else ""
    return _unnamed_actors(setting, verb, kinds, able, must), False


def _unnamed_actors(
    setting: Setting, verb: str, kinds: tuple[type[Counter], ...], able: list[Counter], must: str
) -> list[Actors]:
    """Who could be meant by an order that names nobody: the subject if it suits, or else any unit that could."""
    game, subject = setting.game, setting.subject
    if subject and must in ("", "me"):
        stand_ins = [subject, game.gun_or_self(subject), game.holder_or_self(subject)]
        if suited := [each for each in stand_ins if isinstance(each, kinds)]:
            return [(suited[0],)]
        if verb in ("move", "face"):
            raise NotHere(f"{subject} is {subject.noun}, and cannot be told that.")
    found = counters_called(setting, subject, [], able, "" if must == "me" else must)
    if subject:
        found = [each for each in found if each.side == subject.side]
    if not (found := preferring(found, lambda each: takes_orders(game, each))):
        raise NotHere("You have no unit that could do that.")
    return [(each,) for each in found]


def _named_actors(
    setting: Setting, match: Match, words: Sequence[str], able: list[Counter]
) -> tuple[list[Actors], bool]:
    """Who could be meant by the words that name the actors, and whether all of them are."""
    game, subject = setting.game, setting.subject
    option, verb = own_option(match.line.command), match.line.command.verb
    parts = [list(part) for is_noun, part in groupby(words, lambda word: word not in ("and", ",")) if is_noun]
    each_part = [_own_called(setting, part, able) for part in parts]
    plural = any(
        word.typed.lower().endswith(("tanks", "squads", "units", "guns")) for word in match.slots.get("who", ())
    )
    if {"everyone", "stack"} & {*words} or plural:
        units = [each for found in each_part for each in found if takes_orders(game, each)]
        if "stack" in words:
            if not subject:
                raise NotHere("Which stack? Switch to one of its units first.")
            units = [each for each in units if each.location == subject.location]
        return _in_groups(
            option, verb, [each for each in units if not (isinstance(each, Infantry) and each.aboard)]
        ), True
    if len(parts) == 1:
        return [(each,) for each in each_part[0]], False
    if unclear := next((part for part, found in zip(parts, each_part, strict=True) if found[1:]), None):
        raise NotHere(f"More than one of your units is “{' '.join(unclear)}”. Name each by its id.")
    return _in_groups(option, verb, [found[0] for found in each_part]), True


def _own_called(setting: Setting, words: list[str], able: list[Counter]) -> list[Counter]:
    subject, side = setting.subject, setting.side_of(setting.subject)
    if "enemy" in words or not (found := counters_called(setting, subject, words, able)):
        raise not_here(words, "unit of yours")
    if not any(word in setting.names for word in words):
        ours = [each for each in found if each.side == side]
        if not ours and len(words) == 1 and words[0] not in setting.type_words and setting.subject:
            raise not_here(words, "unit of yours")
        found = ours or found
    if subject and "everyone" not in words and ("other" in words or words == ["unit"]):
        return [each for each in found if each.serial != subject.serial] or found
    return [subject] if subject in found and subject and words[0] in ("my", "that") else found


def _in_groups(option: Option | None, verb: str, units: list[Counter]) -> list[Actors]:
    """Infantry that shares a Location acts as one, where the command allows it."""
    together = verb == "shoot" or bool(option and isinstance(option.kind, Pieces))
    groups: dict[object, Actors] = {}
    for unit in units:
        key = unit.location if together and isinstance(unit, Infantry | Weapon) else unit.serial
        groups[key] = (*groups.get(key, ()), unit)
    return list(groups.values())


def _for_group(setting: Setting, match: Match, group: Actors) -> Iterator[str]:
    game, line = setting.game, match.line
    ids, actor = ",".join(map(game.label, group)), group[0] if group else None
    if actor and line.command.verb == "move" and line.say:
        yield from _moves(setting, match, actor, ids)
        return
    if actor and "way" in match.slots:
        yield from _turns(setting, match, actor)
        return
    if _fires_the_ma(match) and not isinstance(actor, Vehicle):
        raise NotHere(f"{actor} has no such weapon.")
    command, own = line.command, own_option(line.command)
    values: dict[str, list[str]] = {}
    for name, option in command.options().items():
        if option is own:
            if name in match.slots or "who" in match.slots or _needs_a_unit(match):
                values[name] = [ids] if ids else []
        elif name in match.slots or name in line.nouns or _must_be_filled(option, line.does):
            values[name] = _values(setting, match, option, actor)
    if command.verb == "look" and "hex" in values:
        values.pop("id", None)
    if command.verb == "shoot" and isinstance(actor, Infantry) and values.get("weapon", ["pf"]) != ["pf"]:
        raise NotHere(f"{actor} has no such weapon.")
    fixed = line.does.partition(" ")[2]
    for chosen in product(*values.values()):
        words = dict(zip(values, chosen, strict=True))
        if command.verb == "shoot" and (group[1:] or isinstance(actor, Weapon)):
            yield str(parse(f"fire {ids} {words['target']}"))
        else:
            yield f"{Call(command, words)} {fixed}".strip()


def _needs_a_unit(match: Match) -> bool:
    verb = match.line.command.verb
    return verb not in _WITHOUT_A_UNIT or "id" in match.line.nouns


def _must_be_filled(option: Option, does: str) -> bool:
    return option.required and f" {option.name}:" not in does


def _values(setting: Setting, match: Match, option: Option, actor: Counter | None) -> list[str]:
    """The words that an option could take."""
    game, kind, words = setting.game, option.kind, match.texts(option.name)
    must = match.line.nouns.get(option.name, "")
    if isinstance(kind, Flag):
        return ["yes"]
    if isinstance(kind, Choice):
        said = {words[0], fold(match.slots[option.name][0].typed)}
        return [choice for choice in kind.choices if fold(choice) in said][:1]
    if not isinstance(kind, Piece | HexName):
        return [word.typed for word in match.slots[option.name]]
    if must == "me" and not words:
        units = [actor] if actor else [each for each in setting.own if takes_orders(game, each)]
        return [game.label(each) if isinstance(kind, Piece) else _place_of(kind, each) for each in units]
    must = "" if "me" in (must, *words) else must
    if not words and not must:
        if isinstance(kind, HexName):
            raise NotHere(f"Say where: {match.line.command.verb} needs a hex.")
        words = ["me"] if actor and match.line.command.verb == "examine" else []
    takes_a_hex = isinstance(kind, HexName | CounterOrHex)
    is_a_counter = bool(words) and (words[0] in setting.names or words[0] in setting.type_words)
    if takes_a_hex and not is_a_counter and (hexes := hexes_called(setting, actor, words)):
        return [_target_in(setting, actor, hex) for hex in hexes] if _is_a_plain_shot(match) else hexes
    kinds = kind.kinds if isinstance(kind, Piece) else (Counter,)
    found = things_called(setting, actor, words, kinds, must)
    if not found and words and must in ("loose", "friend"):
        found = things_called(setting, actor, words, kinds, "" if must == "loose" else must)
    if not must and option.name == "target":
        found = preferring(found, lambda each: each.side != setting.side_of(actor))
    if must == "enemy" and not any(word in setting.names for word in words):
        found = _targets(setting, actor, found, needs_sight=not words and match.line.command.verb == "shoot")
    elif must in ("wreck", "friend") and actor:
        found = preferring(found, lambda each: each.hex == actor.hex)
    if must == "enemy" and actor and match.line.command.verb == "shoot" and _are_friends(actor, found):
        raise NotHere(f"{found[0]} is on the same side as {actor}.")
    if not found:
        raise not_here(words, {"loose": "weapon", "held": "weapon", "friend": "unit of yours"}.get(must, must))
    return list(dict.fromkeys(game.label(each) if isinstance(kind, Piece) else _place_of(kind, each) for each in found))


def _place_of(kind: HexName, counter: Counter) -> str:
    return str(floor_of(counter)) if isinstance(kind, LocationName) else counter.hex


def _are_friends(actor: Counter, found: list[Counter]) -> bool:
    return bool(found) and all(each.side == actor.side and not isinstance(each, Wreck) for each in found)


def _is_a_plain_shot(match: Match) -> bool:
    return match.line.nouns.get("target") == "enemy" and "ammo" not in match.slots


def _target_in(setting: Setting, actor: Counter | None, hex: str) -> str:
    """A vehicle is fired at by name. Where one enemy vehicle is all that a hex holds, the hex stands for it."""
    match setting.game.in_hex(hex):
        case [Vehicle() as only] if only.side != setting.side_of(actor):
            return setting.game.label(only)
    return hex


def _targets(setting: Setting, actor: Counter | None, found: list[Counter], *, needs_sight: bool) -> list[Counter]:
    """In the MPh the DEFENDER fires at what moves. Fire at Infantry hits all in its Location, so one stands for all."""
    game = setting.game
    if needs_sight and not (found := [each for each in found if can_see(game, actor, each)]):
        raise NoneInSight(f"No enemy is in sight of {actor}.")
    if game.phase == "MPh" and actor and actor.side == game.defender:
        found = preferring(found, is_moving)
    stacks = {each.location if isinstance(each, Infantry) else each.serial: each for each in reversed(found)}
    return [each for each in found if each in stacks.values()]


def _moves(setting: Setting, match: Match, unit: Counter, ids: str) -> Iterator[str]:
    line, words = match.line, match.texts("route") or match.texts("steps") or match.texts("ground")
    leads = line.route in ("toward", "along road") and words[:1] != ["toward"]
    if line.route in EDGES:
        yield from to_an_edge(setting, unit, ids, line.route, words)
        return
    route = route_of(setting, [*line.route.split(), *words] if leads or not words else words)
    route = route or route_of(setting, [*line.route.split(), *words])  # The words may give only a number of hexes.
    if words and not route:
        raise NotHere("Say where to: a direction, a hex, or something that can be seen.")
    if setting.game.phase == "RtPh" and isinstance(unit, Infantry) and unit.has(Marker.BROKEN):
        yield from _routs(setting, unit, ids, route)
        return
    if setting.game.phase == "CCPh" and unit.has(Marker.MELEE):  # The only way out of a Melee is to withdraw.
        yield from (f"cc {ids} withdraw:{path[-1]}" for path in paths(setting, unit, route))
        return
    flags, on_wheels = line.does.split()[1:], isinstance(unit, Vehicle)
    if on_wheels and route and all(how == "back" for how, _ in route):
        flags = ["reverse"]
    flags = [flag for flag in flags if flag == "overrun" or (flag == "reverse") == on_wheels]
    if "wave" in flags and isinstance(unit, Infantry):
        ids = ",".join(map(setting.game.label, wave_around(setting.game, unit))) or ids
    found = paths(setting, unit, route)
    if len(found) == 1 and not flags and "," not in ids and all(how in DIRECTIONS for how, _ in route):
        yield f"go {','.join(how for how, _ in route)} id:{ids}"  # So `again` goes the same way again.
    else:
        yield from (" ".join(["move", ids, ",".join(path), *flags]) for path in found)


def _routs(setting: Setting, unit: Infantry, ids: str, route: list[tuple[str, list[str]]]) -> list[str]:
    """A broken unit moves only by routing. Told just to get away or to cover, it finds its own path."""
    if all(how in ("away", "back") or noun == ["cover"] for how, noun in route):
        return [f"rout {ids}"]
    return [f"rout {ids} {','.join(path)}" for path in paths(setting, unit, route)]


def _turns(setting: Setting, match: Match, unit: Counter) -> Iterator[str]:
    game, turret = setting.game, match.line.turret and isinstance(unit, VehicleOrWreck)
    unit = as_plotted(setting, unit)
    assert isinstance(unit, Armed)
    now = unit.tca if turret and unit.tca is not None else unit.vca
    for hexspine in facings(setting, unit, now, match.texts("way")):
        id, facing = game.label(unit), f"{'tca' if turret else 'vca'}:{HEXSPINES[hexspine]}"
        if game.phase != "MPh" or isinstance(unit, Gun) or unit.side != game.side:
            yield f"face {id} {facing}"
        elif hexspine == now:
            raise NotHere(f"{unit} faces that way already.")
        else:
            orders = [f"spend {id} {mp} {facing}" for mp in range(1, MOST_MP_TO_TURN + 1)]
            yield next((order for order in orders if is_allowed(setting, order)), orders[2])


def with_subject(setting: Setting, match: Match) -> Setting:
    """The setting for the rest of a sentence that began by naming one unit."""
    with suppress(Refused):
        groups, _ = _actors(setting, match)
        if "who" in match.slots and len(groups) == 1 and len(groups[0]) == 1:
            return replace(setting, subject=groups[0][0])
    return setting


def is_sure(setting: Setting, match: Match) -> bool:
    """Whether the order may be given unasked: no unit is moved, or stands in for a lost one, by a guess."""
    groups, all_at_once = _actors(setting, match)
    option = own_option(match.line.command)
    is_named = "who" in match.slots or bool(option and option.name in match.slots)
    if match.line.confirm or (setting.bereft and option and not is_named and match.line.command.rolls):
        return False
    if match.line.route == "cover" and isinstance(groups[0][0], Vehicle) and "route" not in match.slots:
        return False  # Woods and buildings can bog a vehicle.
    return all_at_once or len(groups) == 1 or match.line.command.verb not in ("move", "face")
