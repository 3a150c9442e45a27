"""Trains the default learner with and without shaping on the benchmark's four tuning tasks.

Usage: python benchmarks/shaping.py PYDIAL_FOLDER OUT [SEEDS]
"""

import sys
from pathlib import Path

from askless.agent.domain.load import load_domain
from askless.clients.simulated.task import Task
from askless.server.experiments.benchmark import DOMAINS
from askless.server.experiments.charts import Table
from askless.server.experiments.intervals import estimate
from askless.server.experiments.runner import run_jobs
from askless.server.learning.practice import assess, practise, summarise
from askless.server.learning.trainer import Trainer
from askless.server.settings import Settings

TASKS = ((3, "SFR"), (4, "SFR"), (5, "LAP"), (6, "CR"))
SHAPINGS = ("adversarial", "none")
DIALOGUES, TEST_DIALOGUES = 400, 500


def run(domain: str, env: int, seed: int, shaping: str) -> dict[str, float]:
    task = Task(load_domain(domain), env, seed)
    trainer = Trainer(task, Settings(env=env, seed=seed, shaping=shaping, rater_error=0.15))
    while left := DIALOGUES - trainer.replay.dialogues:
        practise(trainer, left)
    return summarise(assess(task, trainer.brain.policy(), TEST_DIALOGUES, seed))


def main(data: str, out: str, seeds: str = "5") -> None:
    pairs = {
        f"env{env}-{name} {seed}": {"domain": f"{data}/{DOMAINS[name]}-rules.json"}
        | {"env": env, "seed": seed}
        for seed in range(int(seeds))
        for env, name in TASKS
    }
    jobs = {f"{pair} {how}": pairs[pair] | {"shaping": how} for pair in pairs for how in SHAPINGS}
    results = run_jobs(run, jobs, Path(out), workers=1)
    rows = []
    for measure, scale in (("success", 100), ("reward", 1)):
        on, off = ([results[f"{pair} {how}"][measure] for pair in pairs] for how in SHAPINGS)
        gains = estimate([shaped - plain for shaped, plain in zip(on, off, strict=True)])
        means = (f"{estimate(each).mean * scale:.2f}" for each in (on, off))
        rows.append([measure, *means, gains.show(2, scale)])
    title = f"After {DIALOGUES} dialogues with 15% wrong ratings: {len(pairs)} pairs of runs"
    print(Table(title, ["", "Shaping", "None", "Gain, with its 95% interval"], rows).markdown())


if __name__ == "__main__":
    main(*sys.argv[1:])
