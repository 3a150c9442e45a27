"""The rewards that are compared, and whole lifetimes lived on one of them."""

from collections.abc import Callable
from typing import Final, NamedTuple, TypeAlias

import torch
from torch import Tensor

from askless.agent.policy.softmax import entropy
from askless.reward_model.intrinsic.grid.environment import Grids, Walk
from askless.reward_model.intrinsic.grid.learner import Rates, Tables
from askless.reward_model.intrinsic.grid.senses import Senses
from askless.reward_model.intrinsic.networks import MEMORY, RecurrentReward

Reward: TypeAlias = Callable[[Walk], Tensor]


def extrinsic(grids: Grids, knobs: Tensor) -> Reward:
    return lambda walk: walk.rewards


def counts(grids: Grids, knobs: Tensor) -> Reward:
    """Add β / √n(s′). `knobs` [lives, 1] are log β."""
    weights = knobs[:, 0].exp()
    return lambda walk: walk.rewards + weights.take(walk.lives) * walk.visits.rsqrt()


def curiosity(grids: Grids, knobs: Tensor) -> Reward:
    """Add β times a forward model's squared error. `knobs` are log β and the model's logit rate.

    The model is a table from (s, a) to the one-hot s′. Moves are certain, so each lesson shrinks
    its error by the same share, and the error is all that needs keeping.
    """
    weights, kept = knobs[:, 0].exp(), (1 - knobs[:, 1].sigmoid()).square()
    lessons = torch.zeros(len(knobs), *grids.successors.shape)

    def reward(walk: Walk) -> Tensor:
        pairs = (walk.lives * lessons.shape[1] + walk.origins) * lessons.shape[2] + walk.actions
        errors = kept.take(walk.lives) ** lessons.take(pairs)
        lessons.view(-1).index_add_(0, pairs, torch.ones(len(pairs)))
        return walk.rewards + weights.take(walk.lives) * errors

    return reward


def learned(grids: Grids, network: RecurrentReward, senses: Senses) -> Reward:
    """The learned reward alone: the extrinsic one is only among its inputs."""
    memories = torch.zeros(len(grids.ages), MEMORY)

    def reward(walk: Walk) -> Tensor:
        rewards = network.forward(senses.steps(walk), walk.lives, memories)
        memories[:] = network.memory(senses.summaries(walk, grids), memories)
        return rewards

    return reward


BASELINES: Final[dict[str, tuple[Callable[[Grids, Tensor], Reward], list[float]]]] = {
    "extrinsic": (extrinsic, []),
    "counts": (counts, [-3.5]),
    "curiosity": (curiosity, [-3.5, -1.0]),
}
"""Each baseline, and where the tuning of its own knobs starts."""


class Lives(NamedTuple):
    """`earned` and `entropy`, the policy's mean along the way, are [lives, episodes].

    `searched` [lives, cells] counts arrivals up to the end of the first episode that paid.
    """

    earned: Tensor
    entropy: Tensor
    searched: Tensor


@torch.no_grad()
def live(grids: Grids, tables: Tables, reward: Reward, knobs: Tensor) -> Lives:
    """Let the learners in `tables` live a lifetime on `reward`."""
    rates, count = Rates.of(knobs), len(grids.ages)
    earned, spread = torch.zeros(2, count, grids.world.episodes)
    searched, searching = torch.zeros_like(grids.visits), torch.ones(count, dtype=torch.bool)
    for episode in range(grids.world.episodes):
        logs = tables.log_chances()
        walk = grids.walk(logs.exp())
        tables.learn(walk, reward(walk), rates)
        earned[:, episode] = walk.earned
        met = entropy(logs.transpose(0, 1)).take(tables.places(walk)[0])
        spread[:, episode] = torch.zeros(count).index_add_(0, walk.lives, met) / walk.lengths
        searched[searching] = grids.visits[searching]
        searching &= walk.earned <= 0
    return Lives(earned, spread, searched)
