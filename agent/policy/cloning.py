"""Behaviour cloning: maximum likelihood of the picks in recorded dialogues."""

from collections.abc import Sequence
from typing import Final, NamedTuple

import torch
from torch import Tensor, nn

from askless.agent.policy.actor import Actor

_STEPS: Final = 1500
_BATCH: Final = 128
_LEARNING_RATE: Final = 3e-3


class Demonstration(NamedTuple):
    """One dialogue's picks, a row each, as a policy would have seen them."""

    states: Tensor
    masks: Tensor
    actions: Tensor


def clone(actor: Actor, demonstrations: Sequence[Demonstration], steps: int = _STEPS) -> None:
    """Train an actor whose scores are logits. Draws come from torch."""
    states, masks, actions = map(torch.cat, zip(*demonstrations, strict=True))
    optimiser = torch.optim.AdamW(actor.parameters(), _LEARNING_RATE, fused=True)
    fading = torch.optim.lr_scheduler.LinearLR(optimiser, 1.0, 0.02, steps)
    for rows in torch.randint(len(actions), (steps, _BATCH)):
        loss = nn.functional.cross_entropy(actor.scores(states[rows], masks[rows]), actions[rows])
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
        fading.step()
