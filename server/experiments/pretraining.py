"""Makes the weights that ship with the reward model, from the built-in catalogues alone."""

from collections.abc import Iterator, Sequence
from itertools import compress
from pathlib import Path
from random import Random
from typing import Final

import torch
from safetensors.torch import save

from askless.agent.dialogue.core import Choice
from askless.agent.dialogue.dialogue import Dialogue
from askless.agent.dialogue.episode import Episode
from askless.agent.domain.load import load_domain
from askless.agent.policy.handcrafted import Handcrafted
from askless.agent.tensors import seeded
from askless.clients.simulated.rollout import simulate
from askless.clients.simulated.task import Task
from askless.reward_model.reading.reader import Reader
from askless.reward_model.reading.turns import turn_rows
from askless.reward_model.success.opinion import guesses
from askless.server.learning.checkpoint import write_atomically

_CATALOGUES: Final = ("restaurants", "restaurants", "laptops", "cottages")
_ENVIRONMENTS: Final = (None, None, None, 1, 2, 3, 3, 4, 4, 4, 5, 6)
_PER_POLICY: Final = 10
_HELD_OUT: Final = 0.05


class Wayward:
    """The handcrafted policy, with lapses into habits of its own: anything from good to hopeless."""

    def __init__(self, rng: Random) -> None:
        self._lapses = rng.choice((0.0, 0.1, 0.2, 0.3, 0.5, 0.7, 1.0))
        self._habits: dict[str, float] = {}

    def choose(self, dialogues: Sequence[Dialogue], rng: Random) -> list[Choice]:
        choices = Handcrafted().choose(dialogues, rng)
        for at, dialogue in enumerate(dialogues):
            if rng.random() < self._lapses:
                allowed = list(compress(dialogue.actions.all, dialogue.mask()))
                weights = [self._liking(action.kind, action.slot, rng) for action in allowed]
                choices[at] = Choice(rng.choices(allowed, weights)[0])
        return choices

    def _liking(self, kind: str, slot: str | None, rng: Random) -> float:
        liking = self._habits.setdefault(kind, rng.lognormvariate(0, 1.5))
        return liking if kind.startswith("inform") else liking / 4


def simulated_dialogues(count: int, rng: Random) -> Iterator[tuple[Episode, bool]]:
    """Yield episodes with their true success, under both rule sets and every environment."""
    domains = {name: load_domain(name) for name in _CATALOGUES}
    tasks = [Task(domains[name], env) for name in _CATALOGUES for env in _ENVIRONMENTS]
    for _ in range(count // _PER_POLICY):
        for each in simulate(rng.choice(tasks), Wayward(rng), _PER_POLICY, rng):
            yield each.dialogue.episode("", each.ending or "abandoned"), each.user.succeeded()


def pretrain(out: Path, dialogues: int, seed: int) -> dict[str, float]:
    """Write the weights, and return the RNN's accuracy on dialogues that it was not shown."""
    played = [
        (turn_rows(episode), episode.ending, success)
        for episode, success in simulated_dialogues(dialogues, Random(seed))
    ]
    cut = int(len(played) * _HELD_OUT)
    rows, endings, successes = zip(*played[cut:], strict=True)
    with seeded(seed):
        reader = Reader()
        reader.learn_embedding(rows, steps=dialogues // 10)
        reader.learn_success(rows, endings, successes, steps=dialogues // 10)
    write_atomically(out, save(reader.state_dict()))
    rows, endings, successes = zip(*played[:cut], strict=True)
    chances = guesses(torch.from_numpy(reader.points(rows, endings)))
    truths = torch.tensor(successes, dtype=torch.float64)
    return {
        "success": truths.mean().item(),
        "accuracy": (chances.round() == truths).double().mean().item(),
        "brier": (chances - truths).square().mean().item(),
    }
