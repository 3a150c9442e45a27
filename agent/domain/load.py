"""Turns what the user gave as `--domain` into a domain."""

from functools import partial
from pathlib import Path
from typing import Final

from askless.agent.domain.catalogue import Reading, read_catalogue
from askless.agent.domain.domain import Domain
from askless.agent.domain.domain_file import DomainFile, read_domain_file, read_toml
from askless.agent.domain.multi_file import read_multi_file
from askless.agent.domain.multiwoz import read_multiwoz
from askless.agent.domain.pydial import RULES_SUFFIX, read_pydial
from askless.agent.errors import InputError

BUILT_IN: Final = ("restaurants", "laptops", "cottages", "hotels", "town")


def load_domain(source: str) -> Domain:
    return read_source(source).domain


def read_source(source: str) -> Reading:
    """Read a built-in name, a catalogue, a domain file, PyDial's rules or MultiWOZ's folder."""
    path = _path_of(source)
    if path.is_dir():
        domain = read_multiwoz(path)
        parts = {name: _as_it_is(part.domain) for name, part in domain.parts.items()}
        return Reading(domain, {}, {}, (), parts)
    if _is_toml(path) and "domains" in (filed := read_toml(path)):
        return read_multi_file(path, filed, partial(_read_listed, path.parent))
    return _read_one(source)


def read_described(said: DomainFile) -> Reading:
    try:
        return read_catalogue(said)
    except InputError as error:
        raise InputError(f"Cannot use {said.catalogue}: {error}") from error


def _read_listed(folder: Path, source: str) -> Reading:
    return _read_one(source if source in BUILT_IN else str(folder / source))


def _read_one(source: str) -> Reading:
    path = _path_of(source)
    if not path.is_file():
        raise InputError(
            f"There is no file '{source}'. Give a catalogue, a domain file, a PyDial "
            f"*{RULES_SUFFIX} or a built-in name: {', '.join(BUILT_IN)}."
        )
    if path.name.endswith(RULES_SUFFIX):
        return _as_it_is(read_pydial(path))
    return read_described(read_domain_file(path) if _is_toml(path) else DomainFile(source))


def _path_of(source: str) -> Path:
    built_in = Path(__file__).parent / "builtin" / f"{source}.toml"
    return built_in if source in BUILT_IN else Path(source)


def _is_toml(path: Path) -> bool:
    return path.suffix.lower() == ".toml" and path.is_file()


def _as_it_is(domain: Domain) -> Reading:
    return Reading(domain, {slot: slot for slot in domain.slots}, {}, ())
