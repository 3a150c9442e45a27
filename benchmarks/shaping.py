"""Trains the default learner with and without shaping on the benchmark's four tuning tasks.

Usage: python -m benchmarks.shaping PYDIAL_FOLDER OUT [SEEDS]
"""

import sys
from pathlib import Path

from askless.server.experiments.benchmark import DOMAINS, run_one
from askless.server.experiments.runner import run_jobs
from askless.server.reports.charts import Table
from askless.server.reports.intervals import estimate

TASKS = ((3, "SFR"), (4, "SFR"), (5, "LAP"), (6, "CR"))
SHAPINGS = ("adversarial", "none")
DIALOGUES, TEST_DIALOGUES = 400, 500


def main(data: str, out: str, seeds: str = "5") -> None:
    pairs = {
        f"env{env}-{name} {seed}": {"domain": f"{data}/{DOMAINS[name]}-rules.json"}
        | {"env": env, "seed": seed, "rater_error": 0.15}
        for seed in range(int(seeds))
        for env, name in TASKS
    }
    sizes = {"marks": [DIALOGUES], "test_dialogues": TEST_DIALOGUES}
    jobs = {
        f"{pair} {how}": {"settings": pairs[pair] | {"shaping": how}, **sizes}
        for pair in pairs
        for how in SHAPINGS
    }
    results = run_jobs(run_one, jobs, Path(out), workers=1)
    tested = {name: result["tests"][0] for name, result in results.items()}
    rows = []
    for measure, scale in (("success", 100), ("reward", 1)):
        on, off = ([tested[f"{pair} {how}"][measure] for pair in pairs] for how in SHAPINGS)
        gains = estimate([shaped - plain for shaped, plain in zip(on, off, strict=True)])
        means = (f"{estimate(each).mean * scale:.2f}" for each in (on, off))
        rows.append([measure, *means, gains.show(2, scale)])
    title = f"After {DIALOGUES} dialogues with 15% wrong ratings: {len(pairs)} pairs of runs"
    print(Table(title, ["", "Shaping", "None", "Gain, with its 95% interval"], rows).markdown())


if __name__ == "__main__":
    main(*sys.argv[1:])
