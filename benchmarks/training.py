"""Times simulation and training in environment 3, and flat DQN beside Stable-Baselines3's.

Usage: python -m benchmarks.training PYDIAL_FOLDER
"""

import sys
from pathlib import Path
from time import process_time

from stable_baselines3 import DQN

from askless.agent.domain.load import load_domain
from askless.agent.policy.handcrafted import Handcrafted
from askless.agent.tensors import use_one_thread
from askless.clients.environment import DialogueEnv
from askless.clients.simulated.task import Task
from askless.server.experiments.benchmark import DOMAINS
from askless.server.learning.practice import assess, practise_until
from askless.server.learning.trainer import Trainer
from askless.server.reports.charts import Table
from askless.server.settings import Settings
from benchmarks.clock import cpu_seconds

DIALOGUES = 4000
SEED = 7


def simulate(source: str) -> float:
    """Return handcrafted dialogues per CPU second, from cold caches."""
    task = Task(load_domain(source), 3, SEED)
    return DIALOGUES / cpu_seconds(assess, task, Handcrafted(), DIALOGUES, SEED)


def train(source: str) -> tuple[float, Trainer]:
    settings = Settings(
        env=3, seed=SEED, policy="dqn", exploration="none", reward="true", shaping="none"
    )
    trainer = Trainer(Task(load_domain(source), 3, SEED), settings)
    started = process_time()
    practise_until(trainer, DIALOGUES)
    return process_time() - started, trainer


def train_peer(source: str, ours: Trainer) -> float:
    """Give Stable-Baselines3 the same layers, batch size, turns and number of updates."""
    turns = ours.replay.turns
    updates = int(ours.learner.optimiser.steps.max())
    rounds = 250
    model = DQN(
        "MlpPolicy",
        DialogueEnv(source, 3),
        policy_kwargs={"net_arch": [300, 100]},
        batch_size=64,
        buffer_size=turns,
        learning_starts=0,
        train_freq=turns // rounds,
        gradient_steps=updates // rounds,
        seed=SEED,
    )
    return cpu_seconds(model.learn, turns)


def main() -> None:
    use_one_thread()
    rows = []
    for short, name in DOMAINS.items():
        source = str(Path(sys.argv[1]) / f"{name}-rules.json")
        rate = simulate(source)
        flat, trainer = train(source)
        peer = train_peer(source, trainer)
        rows.append([short, f"{rate:.0f}", *(f"{time:.1f}" for time in (flat, peer))])
    header = ["Domain", "Handcrafted dialogues/s", "Flat DQN s", "Stable-Baselines3 s"]
    print(Table(f"CPU time on one core, {DIALOGUES} dialogues", header, rows).markdown())


if __name__ == "__main__":
    main()
