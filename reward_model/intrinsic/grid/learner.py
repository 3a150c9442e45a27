"""The inner learner: a tabular actor-critic whose update is a differentiable formula.

The actor steps its logits directly, like a natural policy gradient. The plain gradient vanishes
once a policy is sure of itself, and no reward can then turn it round quickly.
"""

from typing import Final, NamedTuple, Self

import torch
from torch import Tensor

from askless.reward_model.intrinsic.grid.environment import Grids, Walk

KNOBS: Final = torch.tensor([2.0, -3.0, -2.0, 1.0])
"""Where a baseline's tuning starts: rates of 7.4, 0.05 and 0.12, and a discount of 0.87."""


class Rates(NamedTuple):
    """Each is [lives, 1], or [1, 1] for all alike."""

    actor: Tensor
    entropy: Tensor
    critic: Tensor
    discount: Tensor

    @classmethod
    def of(cls, knobs: Tensor) -> Self:
        """Map unbounded numbers, [4] or [lives, 4], to settings that are in range."""
        actor, entropy, critic, discount = knobs.reshape(-1, len(KNOBS), 1).unbind(1)
        return cls(actor.exp(), entropy.sigmoid(), critic.sigmoid(), 0.5 + discount.sigmoid() / 2)


class Tables:
    """A softmax policy [actions, lives, cells] and a critic [lives, cells], blank at birth."""

    def __init__(self, grids: Grids) -> None:
        self.values = torch.zeros_like(grids.visits)
        self.logits = torch.zeros(grids.successors.shape[1], *self.values.shape)

    def log_chances(self) -> Tensor:
        return self.logits.log_softmax(0)

    def learn(self, walk: Walk, rewards: Tensor, rates: Rates) -> None:
        """Add G − V(s) to the logit of each action taken, and move V towards G.

        A visited cell's logits also shrink by the share `entropy`, which is the natural gradient
        of an entropy bonus. Each cell's terms are averaged over the episode's visits to it.
        """
        cells, pairs = self.places(walk)
        visits = _tally(self.values, cells, torch.ones(len(cells)))
        returns = _returns(walk, rewards, rates.discount)
        errors = returns - self.values.take(cells)
        by_action = _tally(self.logits, pairs, errors / visits.take(cells))
        self.logits = self.logits * (1 - rates.entropy * visits.sign()) + rates.actor * by_action
        self.values = self.values + rates.critic * by_action.sum(0)

    def places(self, walk: Walk) -> tuple[Tensor, Tensor]:
        """Return where each step is in the flattened critic and in the flattened policy."""
        cells = walk.lives * self.values.shape[1] + walk.origins
        return cells, walk.actions * self.values.numel() + cells


def _returns(walk: Walk, r_t: Tensor, discount: Tensor) -> Tensor:
    """Return G_t = Σ_k γ^k r_{t+k} within each episode, in a form that can be differentiated."""
    steps = int(walk.lengths.max())
    places, weights = walk.lives * steps + walk.times, discount ** torch.arange(steps)
    padded = _tally(torch.empty(len(walk.lengths), steps), places, r_t)
    return ((padded * weights).flip(1).cumsum(1).flip(1) / weights).take(places)


def _tally(like: Tensor, places: Tensor, amounts: Tensor) -> Tensor:
    return torch.zeros(like.numel()).index_add_(0, places, amounts).view_as(like)
