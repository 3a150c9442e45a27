"""The description of one catalogue column."""

from typing import Final, Literal, TypeAlias

from msgspec import Struct

NAME: Final = "name"
"""The slot that names an item, whatever its column is called in the file."""

Role: TypeAlias = Literal["name", "search", "answer", "private"]
Kind: TypeAlias = Literal["category", "number", "flag", "text"]


class Slot(Struct, frozen=True, kw_only=True):
    """A column that the agent may talk about.

    `name` is used in acts and `label` in sentences. `values` are those a user can ask for, and are
    empty for a column that only answers questions. A flag's values are "yes" and "no".
    """

    name: str
    label: str
    kind: Kind = "category"
    values: tuple[str, ...] = ()
    unit: str = ""
    synonyms: tuple[str, ...] = ()
    value_synonyms: dict[str, tuple[str, ...]] = {}
    wording: dict[str, str] = {}
