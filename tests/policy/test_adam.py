from copy import deepcopy

import pytest
import torch
from torch import nn
from torch.nn.utils import parameters_to_vector

from askless.agent.adam import Adam
from askless.agent.tensors import Stateful, seeded


class Fit(Stateful):
    def __init__(self, **options):
        super().__init__()
        with seeded(0):
            self.layer, self.idle = nn.Linear(3, 2), nn.Linear(1, 1)
        self.optimiser = Adam(self.parameters(), 0.05, decay=0.3, **options)

    def loss(self, step):
        return (self.layer(torch.arange(3.0) + step) - 1).square().sum()


@pytest.mark.parametrize("clip", [None, 0.5])
def test_steps_are_those_of_torchs_adamw(clip):
    ours, theirs = Fit(clip=clip), Fit()
    reference = torch.optim.AdamW(theirs.parameters(), 0.05, weight_decay=0.3)
    for step in range(10):
        ours.optimiser.descend(ours.loss(step))
        reference.zero_grad()
        theirs.loss(step).backward()
        nn.utils.clip_grad_norm_(theirs.parameters(), clip or torch.inf)
        reference.step()
    torch.testing.assert_close(*(parameters_to_vector(fit.parameters()) for fit in (ours, theirs)))


def test_owner_that_is_restored_carries_on_exactly():
    first, second = Fit(), Fit()
    first.optimiser.descend(first.loss(0))
    second.restore(deepcopy(first.export()))
    for fit in (first, second):
        fit.optimiser.descend(fit.loss(1))
    assert torch.equal(first.layer.weight, second.layer.weight)
