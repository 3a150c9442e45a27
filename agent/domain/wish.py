"""What a user can want of one slot."""

from typing import Final, TypeAlias

from msgspec import Struct

DONTCARE: Final = "dontcare"


class Filter(Struct, frozen=True):
    """A wish that is wider than one value. A cell must meet every part that is set."""

    any_of: tuple[str, ...] = ()
    none_of: tuple[str, ...] = ()
    at_least: float | None = None
    at_most: float | None = None
    all_of: tuple[str, ...] = ()


Wish: TypeAlias = str | Filter
"""One value, `DONTCARE`, or a filter."""

Constraints: TypeAlias = tuple[tuple[str, Wish], ...]
"""Pairs of slot and wish, all of which must hold."""
