"""Makes the weights that ship with the reward model, from the built-in catalogues alone."""

from collections.abc import Iterator, Sequence
from itertools import compress
from pathlib import Path
from random import Random
from typing import Final

import torch
from safetensors.torch import save

from askless.agent.dialogue.core import Choice, Policy
from askless.agent.dialogue.dialogue import Dialogue
from askless.agent.dialogue.episode import Episode
from askless.agent.domain.load import load_domain
from askless.agent.language.understanding import Understanding
from askless.agent.policy.handcrafted import Handcrafted
from askless.agent.tensors import seeded
from askless.clients.simulated.people import people
from askless.clients.simulated.rollout import Encounter, play
from askless.clients.simulated.task import Task
from askless.reward_model.reading.reader import Reader
from askless.reward_model.reading.turns import turn_rows
from askless.reward_model.success.opinion import guesses
from askless.server.learning.checkpoint import write_atomically
from askless.server.learning.practice import practise_until
from askless.server.learning.trainer import Trainer
from askless.server.settings import Settings

_CATALOGUES: Final = ("restaurants", "restaurants", "laptops", "cottages")
_ENVIRONMENTS: Final = (None, None, None, 1, 2, 3, 3, 4, 4, 4, 5, 6, 6)
_LEARNED_IN: Final = (3, 4, 6)
_LAPSES: Final = (0.0, 0.0, 0.1, 0.2, 0.3, 0.5, 0.7, 1.0)
_HASTES: Final = (0.0, 0.0, 0.0, 0.4)
"""Chances of hanging up after an offer: the likeliest way to fool a judge."""
_PLAIN: Final = {"reward": "true", "shaping": "none", "exploration": "none"}
_TYPING: Final = 0.2
_PER_POLICY: Final = 10
_HELD_OUT: Final = 0.05


class Wayward:
    """A good policy that lapses into habits of its own: anything from good to hopeless."""

    def __init__(self, good: Policy, rng: Random) -> None:
        self._good, self._lapses = good, rng.choice(_LAPSES)
        self._haste = rng.choice(_HASTES)
        self._habits: dict[str, float] = {}

    def choose(self, dialogues: Sequence[Dialogue], rng: Random) -> list[Choice]:
        choices = self._good.choose(dialogues, rng)
        for at, dialogue in enumerate(dialogues):
            allowed = list(compress(dialogue.actions.all, dialogue.mask()))
            bye = dialogue.actions.get("bye")
            if rng.random() < self._lapses:
                weights = [self._liking(action.kind, rng) for action in allowed]
                choices[at] = Choice(rng.choices(allowed, weights)[0])
            elif dialogue.last_offer and rng.random() < self._haste and bye in allowed:
                choices[at] = Choice(bye)
        return choices

    def _liking(self, kind: str, rng: Random) -> float:
        liking = self._habits.setdefault(kind, rng.lognormvariate(0, 1.5))
        return liking if kind.startswith("inform") else liking / 4


def simulated_dialogues(count: int, rng: Random) -> Iterator[tuple[Episode, bool]]:
    """Yield episodes with their true success, under both rule sets and every environment."""
    domains = {name: load_domain(name) for name in _CATALOGUES}
    tasks = [Task(domains[name], env) for name in _CATALOGUES for env in _ENVIRONMENTS]
    typists = {
        domain: (people(domain, text=True), Understanding(domain)) for domain in domains.values()
    }
    learned = {
        env: _learned(Task(domains["restaurants"], env), count // 100) for env in _LEARNED_IN
    }
    for _ in range(count // _PER_POLICY):
        task = rng.choice(tasks)
        users, understand = task.users, None
        if task.env is None and rng.random() < _TYPING:
            users, understand = typists[task.domain][0], typists[task.domain][1].hear
        good: Policy = Handcrafted()
        if task.env in learned and task.domain is domains["restaurants"]:
            good = learned[task.env]
        encounters = [
            Encounter(task.dialogue(), users(rng), understand) for _ in range(_PER_POLICY)
        ]
        play(encounters, Wayward(good, rng), "", rng)
        for each in encounters:
            yield each.dialogue.episode("", each.ending or "abandoned"), each.user.succeeded()


def _learned(task: Task, dialogues: int) -> Policy:
    """Learners take short cuts that the handcrafted policy never would."""
    trainer = Trainer(task, Settings.model_validate(_PLAIN))
    practise_until(trainer, dialogues)
    return trainer.brain.policy()


def pretrain_reader(out: Path, dialogues: int, seed: int) -> dict[str, float]:
    """Write the weights, and return the RNN's accuracy on dialogues that it was not shown."""
    out.parent.mkdir(parents=True, exist_ok=True)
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
