"""The methods of GDPL's table, and one run of one."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from random import Random
from time import process_time
from typing import Any, Final

import numpy as np

from askless.agent.dialogue.acts import Acts
from askless.agent.dialogue.core import Policy
from askless.agent.domain.load import load_domain
from askless.agent.domain.multi import MultiDomain
from askless.agent.errors import InputError
from askless.agent.policy.handcrafted import Handcrafted
from askless.agent.policy.ppo import Ppo
from askless.agent.policy.recipes_multi import AS_REINFORCE, PPO
from askless.agent.policy.softmax import SoftmaxActor
from askless.agent.policy.uniform import Uniform
from askless.agent.tensors import seeded
from askless.clients.simulated.rollout import Encounter, simulate
from askless.clients.simulated.task import Task
from askless.reward_model.adversarial import Guide
from askless.reward_model.variants import Aldm, Discriminator, SessionAdversary, Untaught
from askless.server.experiments.runner import Result
from askless.server.learning.practice import assess, practise_until, summarise
from askless.server.learning.trainer import Trainer
from askless.server.settings import Settings

_HAND_SUCCESS: Final = 80
_HAND_FAILURE: Final = -40
"""What ConvLab-3's hand-written reward pays for success and failure, beside −1 a turn."""
_BY_HAND: Final = {"reward": "true", "shaping": "none", "exploration": "none"}
_IMITATING: Final = {"policy": "ppo", "reward": "none", "exploration": "none"}
_EXAMPLES: Final = 100


@dataclass(frozen=True)
class Method:
    """`guide` replaces the adversary, and `ppo` some of the learner's settings."""

    settings: Mapping[str, Any]
    baseline: bool = True
    learns: bool = True
    guide: Callable[[Trainer], Guide] | None = None
    ppo: Mapping[str, Any] = field(default_factory=dict)


METHODS: Final = {
    "handcrafted": Method({"policy": "handcrafted"}, baseline=False, learns=False),
    "cloning": Method(_IMITATING, baseline=False, learns=False),
    "gp-mbcm": Method({"policy": "gp-sarsa", **_BY_HAND}),
    "acer": Method({"policy": "acer", **_BY_HAND}),
    "ppo": Method({"policy": "ppo", **_BY_HAND}),
    "aldm": Method(_IMITATING, guide=lambda _: Aldm(), ppo={**AS_REINFORCE, "learning_rate": 2e-4}),
    # Discounted, a loss paid at the end would be worth putting off.
    "gdpl-sess": Method(
        _IMITATING,
        guide=lambda _: SessionAdversary(),
        ppo={"discount": 1.0, "trace": 0.95, "learning_rate": 2e-4},
    ),
    "gdpl-discr": Method(
        _IMITATING,
        guide=lambda t: Discriminator(t.brain.actor, t.shown),
        ppo={"learning_rate": 3e-4},
    ),
    "gdpl": Method(_IMITATING, baseline=False),
    "flat-cost": Method(_IMITATING, guide=lambda _: Untaught()),
    "gdpl-dqn": Method({"reward": "none"}, baseline=False),
    "unshaped": Method({"rater_error": 0.15, "shaping": "none"}, baseline=False),
    "default": Method({"rater_error": 0.15}, baseline=False),
}


@cache
def multiwoz(data: str) -> MultiDomain:
    domain = load_domain(data)
    if not isinstance(domain, MultiDomain) or not domain.multiwoz:
        raise InputError(f"--data is the folder of MultiWOZ's databases, which {data} is not")
    return domain


def run_method(
    method: str, data: str, corpus: str, seed: int, marks: Sequence[int], test_dialogues: int
) -> Result:
    """Test the policy as it stands after each number of training dialogues."""
    started, chosen = process_time(), METHODS[method]
    task = Task(multiwoz(data), None, seed, Path(corpus))
    settings = Settings(domain=data, corpus=Path(corpus), seed=seed, env=None, **chosen.settings)
    trainer = None if settings.policy == "handcrafted" else _trainer(task, settings, chosen)
    policy: Policy = trainer.brain.policy() if trainer else Handcrafted()
    tests, questions = [], 0
    for mark in marks if chosen.learns else marks[-1:]:
        if trainer and chosen.learns:
            questions += sum(outcome.asked for outcome in practise_until(trainer, mark))
        tests.append(
            summarise(assess(task, policy, test_dialogues, seed)) | {"questions": questions}
        )
    result = {"tests": tests, "cpu_seconds": process_time() - started}
    return result | {"examples": _examples(trainer)} if trainer and method == "gdpl" else result


def _trainer(task: Task, settings: Settings, method: Method) -> Trainer:
    trainer = Trainer(task, settings)
    if settings.reward == "true":
        trainer.rewards.tariff = replace(
            trainer.rewards.tariff, success=_HAND_SUCCESS, failure=_HAND_FAILURE
        )
    if method.guide and trainer.rewards.shaping:
        with seeded(settings.seed):
            trainer.rewards.shaping.guide = method.guide(trainer)
    if method.ppo and isinstance(actor := trainer.brain.actor, SoftmaxActor):
        trainer.learner = Ppo(actor, replace(PPO, **method.ppo))
    return trainer


def _examples(trainer: Trainer) -> dict[str, list[dict[str, Any]]]:
    """Return the turns of a random policy's first failure, and the trained one's on that goal."""
    task = trainer.task
    for number in range(_EXAMPLES):
        [bad] = simulate(task, Uniform(), 1, Random(number))
        if not bad.user.succeeded():
            break
    [good] = simulate(task, trainer.brain.policy(), 1, Random(number))
    return {"good": _rewarded(trainer, good, "good"), "bad": _rewarded(trainer, bad, "bad")}


def _rewarded(trainer: Trainer, played: Encounter, name: str) -> list[dict[str, Any]]:
    episode = played.dialogue.episode(name)
    trainer.add(episode)
    counts = trainer.rewards.picks_by_turn([name])
    rewards = np.add.reduceat(trainer.rewards.terms([name])["shaping"], counts.cumsum() - counts)
    return [
        {"user": _written(turn.heard[0].acts), "agent": _written(turn.acts), "reward": reward}
        for turn, reward in zip(episode.turns, rewards.tolist(), strict=True)
    ]


def _written(acts: Acts) -> str:
    items = ("=".join(filter(None, (act.slot, act.value))) for act in acts)
    said = " ".join(f"{act.intent}({item})" for act, item in zip(acts, items, strict=True))
    return f"{acts[0].domain}: {said}"
