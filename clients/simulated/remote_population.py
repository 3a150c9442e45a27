"""Picks the simulated users who fit a running server."""

from pathlib import Path

from askless.agent.domain.load import BUILT_IN, load_domain
from askless.agent.domain.multi import MultiDomain
from askless.agent.errors import InputError
from askless.clients.simulated.multi.typing import typing_visitors
from askless.clients.simulated.people import people
from askless.clients.simulated.remote import Status
from askless.clients.simulated.task import Task
from askless.clients.simulated.user import Population


def population_for(
    server: Status,
    *,
    domain: str | None = None,
    env: int | None = None,
    seed: int = 0,
    text: bool = False,
    corpus: Path | None = None,
) -> Population:
    """`domain` and `env` default to the server's. People who type `text` have no env."""
    if domain is None and server.domain not in BUILT_IN:
        raise InputError(f"The server talks about {server.domain}. Give its catalogue as --domain.")
    catalogue = load_domain(domain or server.domain)
    if catalogue.name != server.domain:
        raise InputError(f"The server talks about {server.domain}, not {catalogue.name}.")
    if text and (env or server.env):
        raise InputError("--text cannot be combined with --env: the benchmark's users do not type")
    if text and isinstance(catalogue, MultiDomain):
        return typing_visitors(catalogue)
    if text:
        return people(catalogue, text=True)
    return Task(catalogue, env or server.env, seed, corpus).users
