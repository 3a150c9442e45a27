"""Picks the simulated users who fit a running server."""

from pathlib import Path

from askless.agent.domain.load import BUILT_IN, load_domain
from askless.agent.domain.multi import MultiDomain
from askless.agent.errors import InputError
from askless.clients.simulated.multi.typing import typing_visitors
from askless.clients.simulated.people import people
from askless.clients.simulated.remote import Status
from askless.clients.simulated.remote_participants import Participants
from askless.clients.simulated.task import Task
from askless.clients.simulated.user import Population


def population_for(
    server: Status,
    *,
    domain: str | None = None,
    env: int | None = None,
    seed: int = 0,
    text: bool = False,
    study: str | None = None,
    corpus: Path | None = None,
) -> Population | Participants:
    """`domain` and `env` default to the server's. People who type have no env."""
    if domain is None and server.domain not in BUILT_IN:
        raise InputError(f"The server talks about {server.domain}. Give its catalogue as --domain.")
    catalogue = load_domain(domain or server.domain)
    if catalogue.name != server.domain:
        raise InputError(f"The server talks about {server.domain}, not {catalogue.name}.")
    if (text or study) and (env or server.env):
        flag = "--study" if study else "--text"
        raise InputError(f"{flag} cannot be combined with --env: the benchmark's users do not type")
    if study:
        return Participants(study, catalogue)
    if text and isinstance(catalogue, MultiDomain):
        return typing_visitors(catalogue)
    if text:
        return people(catalogue, text=True)
    return Task(catalogue, env or server.env, seed, corpus).users
