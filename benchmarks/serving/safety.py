"""What bad ratings do to a good live policy, and how often honest ones halt learning.

Masks are off (env 4), so nothing but the safeguards keeps the policy from harm.

python -m benchmarks.serving.safety harm|halts FIRST_SEED RUNS
"""

import shutil
import sys
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tests.rig.site import Site

HOSTILE = {
    "inverted": lambda rng, truth, intents: not truth,
    "random": lambda rng, truth, intents: rng.random() < 0.5,
}
HONEST = {
    "20% wrong": lambda rng, truth, intents: truth != (rng.random() < 0.2),
    "dislike confirming": lambda rng, truth, intents: truth and "confirm" not in intents,
}


@contextmanager
def copy_of(warm, seed):
    with TemporaryDirectory() as scratch:
        folder = shutil.copytree(warm, Path(scratch, "data"))
        with Site(folder, env=4, seed=seed).start_learner() as site:
            yield site


def harm(warm, seeds):
    for name, answer in HOSTILE.items():
        for seed in seeds:
            with copy_of(warm, seed) as site:
                scores, rater = [site.served_success()], partial(answer, Random(seed))
                while len(scores) <= 6 and not site.board.release.halted:
                    site.visits(100, rater)
                    scores.append(site.served_success())
                path = " ".join(f"{score:.1%}" for score in scores)
                alerted = "alerted" if "Nearly all ratings" in site.news() else "no alert"
                end = "halted" if site.board.release.halted else alerted
                print(f"{name}, seed {seed}, each 100 dialogues: {path}; {end}", flush=True)


def halts(warm, seeds):
    for name, answer in HONEST.items():
        count = 0
        for seed in seeds:
            with copy_of(warm, seed) as site:
                site.visits(300, partial(answer, Random(seed)))
                count += bool(site.board.release.halted)
        print(f"{name}: halted in {count} of {len(seeds)} runs of 300 dialogues", flush=True)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        Site(warm := Path(scratch, "warm"), env=4).start_learner().close()
        first, runs = map(int, sys.argv[2:])
        {"harm": harm, "halts": halts}[sys.argv[1]](warm, range(first, first + runs))
