"""Meta-learning the reward that `--exploration learned` uses."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Final

from safetensors.torch import save

from askless.agent.domain.load import load_domain
from askless.agent.policy.schedule import Schedule
from askless.agent.tensors import seeded
from askless.clients.simulated.task import ENVIRONMENTS, Task
from askless.reward_model.intrinsic.bonus import WEIGHTS
from askless.reward_model.intrinsic.candidates import SIZES
from askless.reward_model.intrinsic.meta import MetaLearner, MetaTuning
from askless.server.experiments.intrinsic.dialogue_cohort import KNOBS, DialogueCohort
from askless.server.experiments.intrinsic.meta_training import meta_train
from askless.server.learning.checkpoint import write_atomically
from askless.server.progress import progress

TUNING: Final = MetaTuning(
    lives=28,
    window=5,
    discount=0.5,
    trace=0.3,
    entropy=Schedule({0: 0.01, 400: 0.005}),
    learning_rate=Schedule({0: 5e-3, 150: 4e-3, 400: 5e-4}),
    short_life=30,
)


def learn_reward(domains: Sequence[str], updates: int, seed: int, out: Path) -> dict[str, Any]:
    """Meta-train on each domain's people and six environments, and write the reward's weights."""
    tasks = [
        Task(each, env, seed) for each in map(load_domain, domains) for env in (None, *ENVIRONMENTS)
    ]
    with seeded(seed):
        learner = MetaLearner(SIZES, KNOBS, TUNING)
    with progress("Updates", updates) as advance:
        record = meta_train(
            learner,
            lambda: DialogueCohort(tasks, TUNING.lives),
            updates,
            out / "meta-learner.safetensors",
            {"domains": list(domains), "seed": seed},
            advance,
        )
    write_atomically(out / WEIGHTS.name, save(learner.reward.state_dict()))
    return {"weights": str(out / WEIGHTS.name), **record}
