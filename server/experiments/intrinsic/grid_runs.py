"""The jobs of the grid experiment: tuning a baseline, and meta-learning and testing a reward."""

from pathlib import Path
from time import process_time
from typing import Final, NamedTuple

import torch
from torch import Tensor

from askless.agent.policy.schedule import Schedule
from askless.agent.tensors import seeded
from askless.reward_model.intrinsic.grid.cohort import GridCohort
from askless.reward_model.intrinsic.grid.environment import Grids
from askless.reward_model.intrinsic.grid.learner import KNOBS, Tables
from askless.reward_model.intrinsic.grid.rewards import BASELINES, Lives, learned, live
from askless.reward_model.intrinsic.grid.senses import Senses
from askless.reward_model.intrinsic.grid.tuning import live_baseline, tune
from askless.reward_model.intrinsic.grid.worlds import DIAGONAL, PERMUTED, STRAIGHT, WORLDS, Moves
from askless.reward_model.intrinsic.meta import MetaLearner, MetaTuning
from askless.server.experiments.intrinsic.meta_training import meta_train
from askless.server.experiments.runner import Result

_TUNING_SEED: Final = 100


class Recipe(NamedTuple):
    """`tuned` and `tested` count lifetimes.

    The learner's rates start at `knobs` in meta-training and at `searched` for the baselines.
    """

    meta: MetaTuning
    knobs: list[float]
    updates: int
    tuned: int
    tested: int
    searched: Tensor = KNOBS


RECIPES: Final = {
    "empty-rooms": Recipe(
        MetaTuning(
            lives=96,
            window=8,
            discount=0.9,
            trace=0.6,
            entropy=Schedule({0: 0.001}),
            learning_rate=Schedule({0: 8e-3, 500: 5e-3, 2000: 3e-4}),
            short_life=15,
        ),
        [1.5, -4.0, -2.0, 0.5],
        updates=2000,
        tuned=24,
        tested=400,
    ),
    "random-abc": Recipe(
        MetaTuning(
            lives=128,
            window=8,
            discount=0.97,
            trace=0.6,
            entropy=Schedule({0: 0.05, 600: 0.03, 1500: 0.01}),
            learning_rate=Schedule({0: 8e-3, 1000: 6e-3, 2400: 3e-4}),
            short_life=100,
        ),
        [1.5, -2.0, -3.0, 0.0],
        updates=2400,
        tuned=200,
        tested=5000,
    ),
    "non-stationary-abc": Recipe(
        MetaTuning(
            lives=128,
            window=8,
            discount=0.9,
            trace=0.6,
            entropy=Schedule({0: 0.03, 800: 0.02}),
            learning_rate=Schedule({0: 5e-3, 300: 3e-3, 1800: 2e-4}),
            short_life=1000,
        ),
        [2.0, 0.0, -7.0, 0.0],
        updates=1800,
        tuned=8,
        tested=100,
        # From the usual start the search settles for a learner that forgets too slowly.
        searched=torch.tensor([2.0, 0.0, -7.0, 1.0]),
    ),
}


def tune_baselines(task: str, generations: int) -> Result:
    """The searches for the bonuses start from the rates found without one."""
    start, found = RECIPES[task].searched, {}
    for name in BASELINES:
        started = process_time()
        with seeded(_TUNING_SEED):
            knobs = tune(name, WORLDS[task], start, generations, RECIPES[task].tuned)
        found[name] = {"knobs": knobs.tolist(), "cpu_seconds": process_time() - started}
        start = knobs if name == "extrinsic" else start
    return found


def learn_and_compare(
    task: str,
    seed: int,
    updates: int,
    lifetimes: int,
    reads_actions: bool,
    baselines: dict[str, list[float]],
    folder: str,
) -> Result:
    """Meta-learn a reward. Then let every method live through the same new `lifetimes`."""
    world, recipe = WORLDS[task], RECIPES[task]
    senses = Senses(world, actions=reads_actions)
    with seeded(seed):
        learner = MetaLearner(senses.sizes, torch.tensor(recipe.knobs), recipe.meta)

    def cohort() -> GridCohort:
        grids = Grids(world, recipe.meta.lives)
        grids.hurry()
        return GridCohort(grids, senses)

    def fresh(moves: Moves = STRAIGHT) -> Grids:
        with seeded(seed):
            return Grids(world, lifetimes, moves)

    def taught(moves: Moves) -> Lives:
        grids = fresh(moves)
        return live(grids, Tables(grids), learned(grids, learner.reward, senses), learner.knobs)

    def carried(moves: Moves) -> Lives:
        tables.logits, tables.values = inherited
        return live_baseline("extrinsic", fresh(moves), knobs["extrinsic"], tables)

    settings = {"task": task, "seed": seed, "reads_actions": reads_actions}
    path = Path(folder, f"{task} {seed}.safetensors")
    training = meta_train(learner, cohort, updates, path, settings)
    knobs = {name: torch.tensor(values) for name, values in baselines.items()}
    with seeded(seed + 2**32 // 2):
        lives = {"learned": taught(STRAIGHT), "learned-permuted": taught(PERMUTED)}
        if not reads_actions:
            lives["learned-diagonal"] = taught(DIAGONAL)
        tables = Tables(fresh())
        for name, values in knobs.items():
            lives[name] = live_baseline(
                name, fresh(), values, tables if name == "extrinsic" else None
            )
        inherited = tables.logits, tables.values
        lives |= {"policy-carried": carried(STRAIGHT), "policy-permuted": carried(PERMUTED)}
    means = {
        name: {field: values.mean(0).tolist() for field, values in each._asdict().items()}
        for name, each in lives.items()
    }
    return {**training, "knobs": learner.knobs.tolist(), "lives": means}
