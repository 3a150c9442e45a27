"""Turns what the user gave as `--domain` into a domain."""

from pathlib import Path
from typing import Final

from askless.agent.domain.catalogue import Reading, read_catalogue
from askless.agent.domain.domain import Domain
from askless.agent.domain.domain_file import DomainFile, read_domain_file
from askless.agent.domain.pydial import RULES_SUFFIX, read_pydial
from askless.agent.errors import InputError

BUILT_IN: Final = ("restaurants", "laptops", "cottages")


def load_domain(source: str) -> Domain:
    return read_source(source).domain


def read_source(source: str) -> Reading:
    """Read a built-in name, a catalogue, a domain file or a PyDial rules file."""
    path = (
        Path(__file__).parent / "builtin" / f"{source}.toml" if source in BUILT_IN else Path(source)
    )
    if not path.is_file():
        raise InputError(
            f"There is no file '{source}'. Give a catalogue, a domain file, a PyDial "
            f"*{RULES_SUFFIX} or a built-in name: {', '.join(BUILT_IN)}."
        )
    if path.name.endswith(RULES_SUFFIX):
        domain = read_pydial(path)
        return Reading(domain, {slot: slot for slot in domain.slots}, {}, ())
    filed = path.suffix.lower() == ".toml"
    return read_described(read_domain_file(path) if filed else DomainFile(source))


def read_described(said: DomainFile) -> Reading:
    try:
        return read_catalogue(said)
    except InputError as error:
        raise InputError(f"Cannot use {said.catalogue}: {error}") from error
