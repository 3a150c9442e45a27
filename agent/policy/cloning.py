"""Behaviour cloning: maximum likelihood of the picks in recorded dialogues."""

from collections.abc import Sequence
from typing import Final, NamedTuple

import torch
from torch import Tensor, nn

from askless.agent.adam import Adam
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
    optimiser = Adam(actor.parameters(), decay=0.01)
    for step, rows in enumerate(torch.randint(len(actions), (steps, _BATCH))):
        optimiser.rate = _LEARNING_RATE * (1 - 0.98 * step / steps)
        scores = actor.scores(states[rows], masks[rows])
        optimiser.descend(nn.functional.cross_entropy(scores, actions[rows]))
