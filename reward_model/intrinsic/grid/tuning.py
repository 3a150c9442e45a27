"""Tuning a baseline's weights and its learner's rates by the cross-entropy method."""

from typing import Final

import torch
from torch import Tensor

from askless.reward_model.intrinsic.grid.environment import Grids
from askless.reward_model.intrinsic.grid.learner import KNOBS, Tables
from askless.reward_model.intrinsic.grid.rewards import BASELINES, Lives, live
from askless.reward_model.intrinsic.grid.worlds import World

_CANDIDATES: Final = 32
_ELITE: Final = 6


def live_baseline(name: str, grids: Grids, knobs: Tensor, tables: Tables | None = None) -> Lives:
    """`knobs`, one row or a row a life, are the learner's and then the baseline's own."""
    rows = knobs.expand(len(grids.ages), -1)
    reward = BASELINES[name][0](grids, rows[:, len(KNOBS) :])
    return live(grids, tables or Tables(grids), reward, rows[:, : len(KNOBS)])


def tune(name: str, world: World, start: Tensor, generations: int, tasks: int) -> Tensor:
    """Return the knobs with the best lifetime return, from the learner's knobs `start`.

    All the candidates of a generation meet the same `tasks`.
    """
    centre = torch.cat([start, torch.tensor(BASELINES[name][1])])
    spread = torch.cat([torch.ones_like(start), torch.full((len(centre) - len(start),), 2.0)])
    for _ in range(generations):
        candidates = centre + spread * torch.randn(_CANDIDATES, len(centre))
        grids = Grids(world, tasks, copies=_CANDIDATES)
        earned = live_baseline(name, grids, candidates.repeat_interleave(tasks, 0)).earned
        elite = candidates[earned.view(_CANDIDATES, -1).mean(1).topk(_ELITE).indices]
        # Measuring from the old centre keeps the search wide while it is still travelling.
        spread = spread.lerp((elite - centre).square().mean(0).sqrt(), 0.7)
        centre = elite.mean(0)
    return centre
