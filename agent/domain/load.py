"""Turns what the user gave as `--domain` into a domain."""

from pathlib import Path

from askless.agent.domain.domain import Domain
from askless.agent.domain.pydial import read_pydial


def load_domain(source: str) -> Domain:
    return read_pydial(Path(source))
