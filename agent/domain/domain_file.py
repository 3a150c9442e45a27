"""The schema of a domain file: what the owner says about a catalogue."""

import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal, TypeAlias, get_args

import msgspec
from msgspec import Meta, Struct

from askless.agent.domain.slot import Kind, Role
from askless.agent.errors import InputError

Text: TypeAlias = Annotated[str, Meta(min_length=1)]


class ColumnEntry(Struct, frozen=True, forbid_unknown_fields=True):
    """What is left unset is inferred. An empty `separator` keeps cells whole."""

    role: Role | None = None
    kind: Kind | None = None
    label: Text | None = None
    unit: str | None = None
    separator: str | None = None
    synonyms: tuple[Text, ...] = ()
    values: dict[str, tuple[Text, ...]] = {}
    wording: dict[str, str] = {}


class DomainFile(Struct, frozen=True, forbid_unknown_fields=True):
    """A bare catalogue is read as a domain file that says nothing but its path."""

    catalogue: Text
    name: Text | None = None
    table: Text | None = None
    encoding: Text = "utf-8-sig"
    decimal: Literal[".", ","] | None = None
    noun: Text | None = None
    plural: str = ""
    description: str = ""
    columns: dict[str, ColumnEntry] = {}
    wording: dict[str, str] = {}
    examples: dict[str, str] = {}

    @property
    def lists_public_columns(self) -> bool:
        return any(entry.role != "private" for entry in self.columns.values())


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except ValueError as error:
        raise InputError(f"{path} is not TOML in UTF-8: {error}") from error


def read_domain_file(path: Path) -> DomainFile:
    """Read the file, and resolve its catalogue's path from the folder that it is in."""
    filed, where = read_toml(path), ""
    if "domains" in filed:
        raise InputError(f"{path} lists several catalogues, where one is needed")
    try:
        if isinstance(columns := filed.get("columns"), dict):
            for heading, entry in columns.items():
                where = f"column '{heading}': "
                msgspec.convert(entry, ColumnEntry)
        where = ""
        said = msgspec.convert(filed, DomainFile)
    except msgspec.ValidationError as error:
        key = str(error).rpartition("$.")[2].rstrip("`")
        allowed = {"role": get_args(Role), "kind": get_args(Kind)}.get(key)
        hint = f". Use one of {', '.join(allowed)}." if allowed else ""
        raise InputError(f"{path}: {where}{error}{hint}") from error
    return msgspec.structs.replace(said, catalogue=str(path.parent / said.catalogue))
