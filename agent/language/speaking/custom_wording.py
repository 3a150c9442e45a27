"""The wording that a domain file may set, and its checks."""

from collections.abc import Mapping
from string import Formatter
from typing import Final

from askless.agent.domain.domain import Domain
from askless.agent.errors import InputError

_OF_DOMAIN: Final[Mapping[str, tuple[str, ...]]] = {
    "greeting": (),
    "anything_else": (),
    "goodbye": (),
}
_OF_COLUMN: Final = {"ask": (), "describe": ("value", "noun"), "answer": ("value", "name")}
_OF_FLAG: Final = {"ask": (), "yes": (), "no": ()}


def check_wording(domain: Domain) -> None:
    """Refuse unknown keys and placeholders, naming those that can be used."""
    _check("The wording", domain.wording, _OF_DOMAIN)
    for slot in domain.slots.values():
        where = f"The wording of the column {slot.label!r}"
        _check(where, slot.wording, _OF_FLAG if slot.kind == "flag" else _OF_COLUMN)
        describe = slot.wording.get("describe", "{noun} {value}")
        if (
            not (describe.startswith("{noun} ") or describe.endswith(" {noun}"))
            or describe.count("{noun}") > 1
        ):
            raise InputError(f"{where}: 'describe' must begin or end with {{noun}}")


def _check(where: str, wording: Mapping[str, str], known: Mapping[str, tuple[str, ...]]) -> None:
    for key, text in wording.items():
        if key not in known:
            raise InputError(f"{where} has the unknown key {key!r}; use {', '.join(known)}")
        try:
            fields = [field[1:] for field in Formatter().parse(text) if field[1] is not None]
        except ValueError as error:
            raise InputError(f"{where}: {key!r} has unbalanced braces") from error
        allowed = " and ".join(f"{{{name}}}" for name in known[key]) or "no placeholder"
        if any(name not in known[key] or spec or conversion for name, spec, conversion in fields):
            raise InputError(f"{where}: {key!r} takes {allowed}, but is {text!r}")
        if not text.strip():
            raise InputError(f"{where}: {key!r} is empty")
        if known[key] and ("value", "", None) not in fields:
            raise InputError(f"{where}: {key!r} must hold {{value}}")
