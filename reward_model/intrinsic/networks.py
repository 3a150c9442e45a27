"""The two things that outlast a lifetime: the reward and the lifetime value.

Each has a recurrent memory that is blank at birth and takes in a summary of every round, a round
being the episodes between two updates of the policy. The paper's memory moves at every step.
"""

from typing import Final, NamedTuple

import torch
from torch import Tensor, nn

MEMORY: Final = 32


class Sizes(NamedTuple):
    """The numbers that describe a step and a round, and the width of the reward's layers."""

    step: int
    summary: int
    width: int


class Memory(nn.Module):
    def __init__(self, summary: int) -> None:
        super().__init__()
        self.reader = nn.Linear(summary, MEMORY)
        self.cell = nn.GRUCell(MEMORY, MEMORY)
        # Update gates start at a spread of time scales, so that some units hold on from the start.
        with torch.no_grad():
            self.cell.bias_hh[MEMORY : 2 * MEMORY] = torch.linspace(-1, 4, MEMORY)

    def forward(self, summaries: Tensor, memories: Tensor) -> Tensor:
        return self.cell.forward(self.reader(summaries).relu(), memories)


class RecurrentReward(nn.Module):
    """r = arctan f(step, memory of the earlier rounds)."""

    def __init__(self, sizes: Sizes) -> None:
        super().__init__()
        self.memory = Memory(sizes.summary)
        self.step = nn.Linear(sizes.step, sizes.width)
        self.recall = nn.Linear(MEMORY, 2 * sizes.width)
        self.out = nn.Linear(sizes.width, 1)
        with torch.no_grad():
            self.out.weight.mul_(0.1)
            self.out.bias.zero_()

    def forward(self, steps: Tensor, lives: Tensor, memories: Tensor) -> Tensor:
        """Reward `steps` [steps, numbers]. `lives` [steps] gives each one's row of `memories`."""
        # The memory scales each unit as well as shifting it: what to seek depends on the past.
        shift, scale = self.recall(memories).chunk(2, dim=1)
        hidden = (self.step(steps) + shift.index_select(0, lives)).relu_()
        weights = (self.out.weight + 0.1 * scale).index_select(0, lives)
        return torch.atan((hidden * weights).sum(1) + self.out.bias)


class LifetimeValue(nn.Module):
    """The discounted extrinsic return of the rest of a lifetime, across the ends of episodes."""

    def __init__(self, sizes: Sizes) -> None:
        super().__init__()
        self.memory = Memory(sizes.summary)
        self.out = nn.Sequential(nn.Linear(MEMORY, MEMORY), nn.ReLU(), nn.Linear(MEMORY, 1))

    def forward(self, memories: Tensor) -> Tensor:
        return torch.squeeze(self.out(memories), -1)
