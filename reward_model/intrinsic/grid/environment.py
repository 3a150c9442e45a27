"""Many lifetimes in one world, an episode at a time."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from askless.reward_model.intrinsic.grid.worlds import STRAIGHT, Moves, World


class Walk(NamedTuple):
    """One episode of each life, with a row a step. `lengths` and `earned` have a row a life.

    `visits` counts the life's arrivals at `targets` so far and `repeats` the episode's, both
    including this one.
    """

    lives: Tensor
    times: Tensor
    origins: Tensor
    actions: Tensor
    targets: Tensor
    visits: Tensor
    repeats: Tensor
    rewards: Tensor
    prized: Tensor
    lengths: Tensor
    earned: Tensor


class Grids:
    """With `copies`, that many lives in turn meet each task, for comparing settings fairly."""

    def __init__(self, world: World, tasks: int, moves: Moves = STRAIGHT, copies: int = 1) -> None:
        self.world, self.successors = world, world.successors(moves)
        self.prizes, self.worths = (part.repeat(copies, 1) for part in world.draw(world, tasks))
        self.ages = torch.zeros(tasks * copies, dtype=torch.int64)
        self.visits = torch.zeros(tasks * copies, len(world.places))
        self._periods = torch.full_like(self.ages, world.swap or world.episodes)

    def hurry(self) -> None:
        """Make swaps up to ten times as frequent, by life. They are too rare to meta-learn from."""
        if self.world.swap:
            self._periods = (self._periods * torch.logspace(-1, 0, len(self.ages))).ceil().long()

    def renew(self, ended: Tensor) -> None:
        self.prizes[ended], self.worths[ended] = self.world.draw(self.world, int(ended.sum()))
        self.ages[ended], self.visits[ended] = 0, 0

    def walk(self, chances: Tensor) -> Walk:
        """Play an episode by the policies `chances` [actions, lives, cells]."""
        count, cells = self.visits.shape
        path, actions, repeats = self._wander(chances)
        swapped = self.ages // self._periods % 2 == 1
        worths = torch.where(swapped[:, None], self.worths.flip(1), self.worths)
        pay = torch.zeros(count, cells).scatter_(1, self.prizes, worths)
        prized = torch.zeros(count, cells, dtype=torch.bool).scatter_(1, self.prizes, True)
        stops = prized.gather(1, path[:, 1:])
        stops[:, -1] = True
        lengths = torch.from_numpy(stops.numpy().argmax(1)) + 1
        lives, times = (torch.arange(self.world.steps) < lengths[:, None]).nonzero(as_tuple=True)
        taken = lives * self.world.steps + times
        origins, targets = path.take(taken + lives), path.take(taken + lives + 1)
        arrivals, repeats = lives * cells + targets, repeats.take(taken)
        visits, rewards = self.visits.take(arrivals) + repeats, pay.take(arrivals)
        self.visits.view(-1).index_add_(0, arrivals, torch.ones(len(arrivals)))
        self.ages += 1
        return Walk(
            *(lives, times, origins, actions.take(taken), targets, visits, repeats, rewards),
            *(prized.take(arrivals), lengths, rewards[lengths.cumsum(0) - 1]),
        )

    def _wander(self, chances: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Walk on to the step limit whatever is met. NumPy's small operations are the quicker."""
        (count, cells), steps = self.visits.shape, self.world.steps
        bounds = chances.detach()[:-1].cumsum(0).flatten(1).numpy()
        draws, successors = torch.rand(steps, count).numpy(), self.successors.numpy()
        path = np.full((steps + 1, count), self.world.cell("S"))
        actions, repeats = np.empty_like(path[1:]), np.empty_like(draws)
        tally, offsets = np.zeros(count * cells, draws.dtype), np.arange(count) * cells
        here = offsets + path[0]
        for time in range(steps):
            (bounds.take(here, axis=1) < draws[time]).sum(0, out=actions[time])
            path[time + 1] = successors[path[time], actions[time]]
            here = offsets + path[time + 1]
            tally[here] = repeats[time] = tally[here] + 1
        return _by_life(path), _by_life(actions), _by_life(repeats)


def _by_life(by_time: np.ndarray) -> Tensor:
    return torch.from_numpy(by_time.T.copy())
