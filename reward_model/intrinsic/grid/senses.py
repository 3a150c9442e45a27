"""What the learned reward is told of a grid world: only what the agent has been through."""

import torch
from torch import Tensor

from askless.reward_model.intrinsic.grid.environment import Grids, Walk
from askless.reward_model.intrinsic.grid.worlds import STRAIGHT, World
from askless.reward_model.intrinsic.networks import Sizes


class Senses:
    """A step is given as a change of place, and with `actions` as the action's number too."""

    def __init__(self, world: World, *, actions: bool = False) -> None:
        places = torch.tensor(world.places, dtype=torch.get_default_dtype())
        self._places = 2 * places / places.max() - 1
        self._stride = float(places.max()) / 2
        self._actions = torch.eye(len(STRAIGHT)) if actions else None
        self.sizes = Sizes(step=10 + len(STRAIGHT) * actions, summary=11, width=32)

    def steps(self, walk: Walk) -> Tensor:
        there = self._places.index_select(0, walk.targets)
        move = (there - self._places.index_select(0, walk.origins)) * self._stride
        facts = [
            *(2 * walk.rewards, walk.prized, walk.origins == walk.targets),
            *(2 * walk.visits.rsqrt(), walk.visits.log() / 3, walk.repeats.reciprocal()),
        ]
        actions = [] if self._actions is None else [self._actions[walk.actions]]
        return torch.cat([there, move, torch.stack(facts, dim=1), *actions], dim=1)

    def summaries(self, walk: Walk, grids: Grids) -> Tensor:
        """Say where each episode ended and for what, and how far on the life is."""
        last = walk.lengths.cumsum(0) - 1
        prized, earned = walk.prized[last], 2 * walk.earned
        end = self._places[walk.targets[last]]
        facts = [
            *(earned, prized, walk.lengths / grids.world.steps, grids.visits.sign().mean(1)),
            grids.ages / grids.world.episodes,
        ]
        ends = [end, end * prized[:, None], end * earned[:, None]]
        return torch.cat([*ends, torch.stack(facts, dim=1)], dim=1)
