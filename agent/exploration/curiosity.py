"""Curiosity (ICM; Pathak et al. 2017), which the TUME paper calls CME.

An inverse model names the action from the features φ(s) and φ(s'), so φ keeps what the agent can
change. A forward model predicts φ(s') from φ(s) and the action, and its error is the surprise.
"""

from typing import Final

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, one_hot

from askless.agent.adam import Adam
from askless.agent.exploration.bonus import Transitions
from askless.agent.exploration.dynamics import DynamicsBonus, DynamicsTuning
from askless.agent.policy.networks import ActionNetwork, perceptron

_FORWARD_SHARE: Final = 0.2


class Curiosity(DynamicsBonus):
    """φ is all that `network` gives: `outputs` numbers for each of the `actions`."""

    def __init__(
        self, network: ActionNetwork, actions: int, outputs: int, tuning: DynamicsTuning
    ) -> None:
        super().__init__(tuning)
        self.network, self._actions = network, actions
        features = actions * outputs
        self.inverse = perceptron([2 * features, 64, actions])
        self.predictor = perceptron([features + actions, 64, features])
        self.optimiser = Adam(self.parameters(), 1e-3)

    @torch.no_grad()
    def surprise(self, transitions: Transitions) -> Tensor:
        return self._error(*self.features(transitions), transitions.actions)

    def loss(self, transitions: Transitions, held: int) -> Tensor:
        now, after = self.features(transitions)
        logits = self.inverse(torch.cat([now, after], dim=1))
        naming = cross_entropy(logits, transitions.actions, reduction="none")
        predicting = self._error(now, after, transitions.actions)
        return (torch.lerp(naming, predicting, _FORWARD_SHARE) * transitions.known).mean()

    def features(self, transitions: Transitions) -> tuple[Tensor, Tensor]:
        """Return φ(s) and φ(s')."""
        both = torch.cat([transitions.states, transitions.following])
        now, after = self.network.forward(both)[0].flatten(1).chunk(2)
        return now, after

    def _error(self, now: Tensor, after: Tensor, actions: Tensor) -> Tensor:
        predicted: Tensor = self.predictor(torch.cat([now, one_hot(actions, self._actions)], dim=1))
        return (predicted - after).square().mean(1)
