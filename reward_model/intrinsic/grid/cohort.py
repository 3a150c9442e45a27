"""Tabular learners in a grid world, as the meta-learner sees them."""

import torch
from torch import Tensor

from askless.agent.policy.softmax import entropy
from askless.reward_model.intrinsic.grid.environment import Grids, Walk
from askless.reward_model.intrinsic.grid.learner import Rates, Tables
from askless.reward_model.intrinsic.grid.senses import Senses
from askless.reward_model.intrinsic.meta import Round


class GridCohort:
    """A round is one episode."""

    _walk: Walk

    def __init__(self, grids: Grids, senses: Senses) -> None:
        self.grids, self.tables, self._senses = grids, Tables(grids), senses
        self.ages, self.rounds = grids.ages, grids.world.episodes

    def play(self) -> Round:
        logs = self.tables.log_chances()
        walk = self._walk = self.grids.walk(logs.detach().exp())
        cells, pairs = self.tables.places(walk)
        blank = torch.zeros(len(self.ages))
        return Round(
            self._senses.steps(walk),
            walk.lives,
            self._senses.summaries(walk, self.grids),
            walk.earned,
            blank.index_add(0, walk.lives, logs.take(pairs)),
            blank.index_add(0, walk.lives, entropy(logs.transpose(0, 1)).take(cells)),
        )

    def learn(self, rewards: Tensor, knobs: Tensor) -> None:
        self.tables.learn(self._walk, rewards, Rates.of(knobs))

    def renew(self, ended: Tensor) -> None:
        self.grids.renew(ended)
        tables, kept = self.tables, ~ended[:, None]
        tables.logits, tables.values = tables.logits * kept, tables.values * kept

    def detach(self) -> None:
        tables = self.tables
        tables.logits, tables.values = tables.logits.detach(), tables.values.detach()
