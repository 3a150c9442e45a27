"""The actor of the policy-gradient learners."""

from random import Random

import torch
from torch import Tensor

from askless.agent.policy.actor import FORBIDDEN, Actor
from askless.agent.policy.networks import ActionNetwork


class SoftmaxActor(Actor):
    """The network's first output for each action is its logit; a second, if any, is its Q."""

    margin = 1.0

    def __init__(self, network: ActionNetwork) -> None:
        super().__init__()
        self.network = network

    def evaluate(self, states: Tensor, masks: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Return log π [batch, actions], the last output of each action, and V [batch]."""
        outputs, value = self.network.forward(states)
        logits = torch.where(masks, outputs[..., 0], FORBIDDEN)
        return logits.log_softmax(1), outputs[..., -1], value[:, 0]

    def scores(self, states: Tensor, masks: Tensor) -> Tensor:
        return self.evaluate(states, masks)[0]

    def exploring(self, states: Tensor, masks: Tensor, rng: Random) -> Tensor:
        return self.scores(states, masks).exp()


def entropy(log_chances: Tensor) -> Tensor:
    return -(log_chances.exp() * log_chances).sum(1)
