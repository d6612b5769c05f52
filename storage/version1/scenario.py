"""A script that was written for release 1, turned into today's."""

import re

from msgspec.structs import replace

from rules.engine.scenario import Scenario

_AT = re.compile(r"""(?i)(^/?(?:tokill|ift|cc|eliminate|kill)\b.*?) at: ?(?:"[^"]*"|'[^']*'|\S+)""")


def convert_scenario(scenario: Scenario) -> Scenario:
    """Converts a script.

    An attack could name a hex that its target had left, with `at:`. It now falls on the target where it is.
    """
    orders = tuple(replace(order, commands=_without_at(order.commands)) for order in scenario.orders)
    lessons = tuple(
        replace(
            each, command=_AT.sub(r"\1", each.command), before=_without_at(each.before), also=_without_at(each.also)
        )
        for each in scenario.lessons
    )
    return replace(scenario, orders=orders, lessons=lessons)


def _without_at(commands: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(_AT.sub(r"\1", command) for command in commands)
