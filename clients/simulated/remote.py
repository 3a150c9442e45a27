"""Simulated users and raters who reach a server over its socket."""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from random import Random
from statistics import fmean
from threading import Event
from typing import Final
from urllib.parse import urljoin
from urllib.request import ProxyHandler, build_opener

import msgspec
from msgspec import Struct

from askless.agent.errors import InputError
from askless.clients.client import Client
from askless.clients.protocol import System
from askless.clients.simulated.multi.score import Score, Scored, average
from askless.clients.simulated.remote_participants import Participants
from askless.clients.simulated.rollout import SUCCESS_REWARD
from askless.clients.simulated.user import Population, SimulatedUser

_MOST_BEHIND: Final = 10
_PATIENCE_SECONDS: Final = 180


class Status(Struct):
    """What `/healthz` says. `backlog` counts the facts that the learner has yet to take in."""

    domain: str
    env: int | None
    policy: str
    learning: bool
    backlog: int


class Visit(Struct, frozen=True):
    success: bool
    turns: int
    asked: bool
    policy: str
    score: Score | None = None


def read_status(url: str) -> Status:
    """Ask the server whose socket is at `url` how it is."""
    if not url.startswith(("ws://", "wss://")):
        raise InputError(f"{url} is not a socket's URL, such as ws://127.0.0.1:8000/ws")
    try:
        address = urljoin(f"http{url.removeprefix('ws')}", "healthz")
        with build_opener(ProxyHandler({})).open(address, timeout=30) as response:
            return msgspec.json.decode(response.read(), type=Status)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot reach an Askless server at {url}: {error}") from error


def visit(client: Client, user: SimulatedUser, answer: Callable[[bool], bool]) -> Visit:
    """Hold one dialogue. If the server asks, `answer` turns the truth into a rating."""
    return _converse(client, client.start(), user, answer)


def _converse(
    client: Client, reply: System, user: SimulatedUser, answer: Callable[[bool], bool]
) -> Visit:
    while not user.done and reply.acts[0].intent != "bye":
        # At the turn limit the user still takes in the last answer, which can complete the goal.
        said = user.reply(reply.acts)
        if said is None or reply.final:
            break
        reply = client.say(said)
    asked = client.end().ask
    if asked:
        client.rate(answer(user.succeeded()))
    score = user.score() if isinstance(user, Scored) else None
    return Visit(user.succeeded(), reply.turn, asked, reply.policy, score)


def send_users(
    url: str,
    population: Population | Participants,
    answer: Callable[[bool, Random], bool],
    *,
    users: int,
    dialogues: int,
    seed: int,
    on_visit: Callable[[], object] = lambda: None,
) -> list[Visit]:
    """Hold `dialogues` over `users` sockets at once, and return them in the order they began.

    A user waits before each dialogue while the server's learner is behind.
    """
    numbers = iter(range(dialogues))
    visits: dict[int, Visit] = {}
    stop = Event()
    paced = read_status(url).learning

    def hold(client: Client, number: int) -> Visit:
        rng = Random(f"{seed} remote {number}")
        if isinstance(population, Participants):
            opening = client.take_part(population.study, f"simulated-{seed}-{number}")
            user = population.given(opening.goal or (), rng)
        else:
            opening, user = client.start(), population(rng)
        return _converse(client, opening, user, lambda truth: answer(truth, rng))

    def keep_visiting() -> None:
        try:
            with Client(url) as client:
                while not stop.is_set() and (number := next(numbers, None)) is not None:
                    if paced:
                        _wait_for_learner(url, stop)
                    visits[number] = hold(client, number)
                    on_visit()
        except BaseException:
            stop.set()
            raise

    with ThreadPoolExecutor(users) as pool:
        try:
            for job in [pool.submit(keep_visiting) for _ in range(min(users, dialogues))]:
                job.result()
        finally:
            stop.set()
    return [visits[number] for number in range(dialogues)]


def summarise(visits: Sequence[Visit]) -> dict[str, float]:
    success = fmean(visit.success for visit in visits)
    turns = fmean(visit.turns for visit in visits)
    scores = [visit.score for visit in visits if visit.score]
    return (average(scores) if scores else {}) | {
        "success": success,
        "reward": SUCCESS_REWARD * success - turns,
        "turns": turns,
        "questions": sum(visit.asked for visit in visits),
    }


def _wait_for_learner(url: str, stop: Event) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while read_status(url).backlog > _MOST_BEHIND and not stop.wait(0.1):
        if time.monotonic() > deadline:
            raise TimeoutError(f"The server's learner has been behind for {_PATIENCE_SECONDS} s")
