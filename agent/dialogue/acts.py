"""Dialogue acts: what a turn means."""

from typing import Final, Literal, TypeAlias

from msgspec import Struct

Op: TypeAlias = Literal["=", "!=", "<=", ">="]

NO_NAME: Final = "none"
"""The name that opens an `inform` when nothing matches."""
STAFF: Final = "staff"
"""The value of a `help` that asks for what only a shop's staff can do."""


class Act(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """One intent with at most one item. An act with no domain is about the current one."""

    intent: str
    slot: str | None = None
    value: str | None = None
    op: Op = "="
    domain: str | None = None


Acts: TypeAlias = tuple[Act, ...]


class Hypothesis(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """One reading of a user's turn. The confidences of a turn sum to at most one.

    In a dialogue about several catalogues, `typed` says that it was read from a person's text.
    """

    acts: Acts
    confidence: float
    typed: bool = False


Heard: TypeAlias = tuple[Hypothesis, ...]
