"""Building a list whose items each have a condition."""

from typing import TypeVar

T = TypeVar("T")


def only_if(condition: bool, item: T) -> list[T]:
    """A list of the item alone if the condition holds, and otherwise an empty list."""
    return [item] if condition else []
