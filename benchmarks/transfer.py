"""Trains the default learner on one catalogue and tests it on others, in environment 3.

Usage: python -m benchmarks.transfer PYDIAL_FOLDER
"""

import resource
import sys
from pathlib import Path

from askless.agent.domain.load import load_domain
from askless.agent.policy.actor import LearnedPolicy
from askless.agent.policy.features.shared import SharedFeatures
from askless.agent.policy.handcrafted import Handcrafted
from askless.agent.tensors import use_one_thread
from askless.clients.simulated.task import Task
from askless.server.learning.practice import assess, practise_until, summarise
from askless.server.learning.trainer import Trainer
from askless.server.reports.charts import Table
from askless.server.reports.intervals import estimate
from askless.server.settings import Settings

SOURCE = "SFRestaurants"
TARGETS = ("CamRestaurants", "Laptops11", "CamHotels")
SEEDS, DIALOGUES = range(5), 4000


def task(name: str, seed: int) -> Task:
    return Task(load_domain(str(Path(sys.argv[1]) / f"{name}-rules.json")), 3, seed)


def main() -> None:
    use_one_thread()
    rewards: dict[str, list[list[float]]] = {name: [] for name in TARGETS}
    for seed in SEEDS:
        settings = Settings(env=3, seed=seed, reward="true", shaping="none")
        trainer = Trainer(task(SOURCE, seed), settings)
        practise_until(trainer, DIALOGUES)
        for name in TARGETS:
            other = task(name, seed)
            moved = LearnedPolicy(SharedFeatures(other.domain), trainer.brain.actor, "never")
            ours, fixed = (
                summarise(assess(other, policy, 500, seed))["reward"]
                for policy in (moved, Handcrafted())
            )
            rewards[name].append([ours, fixed, ours - fixed])
    rows = [
        [name, *(estimate(column).show(2) for column in zip(*found, strict=True))]
        for name, found in rewards.items()
    ]
    header = ["Tested on", f"Trained on {SOURCE}", "Handcrafted", "Gain"]
    print(Table(f"Reward, {len(SEEDS)} seeds, 95% intervals", header, rows).markdown())
    print(f"\nPeak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000:.0f} MB")


if __name__ == "__main__":
    main()
