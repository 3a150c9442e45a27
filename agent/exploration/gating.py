"""TUME's encoder, with action gating and without. Each gives a Gaussian's parameters."""

import torch
from torch import Tensor, nn
from torch.nn.functional import one_hot

from askless.agent.policy.networks import ActionNetwork, perceptron


class Gated(nn.Module):
    """The network has a head for each action, and the chosen action gates all but its own."""

    def __init__(self, network: ActionNetwork) -> None:
        super().__init__()
        self.network = network

    def every(self, states: Tensor) -> Tensor:
        """Return [turns, actions, outputs]."""
        return self.network.forward(states)[0]

    def chosen(self, states: Tensor, actions: Tensor) -> Tensor:
        """Return [turns, outputs]."""
        return self.every(states)[torch.arange(len(states)), actions]


class Ungated(nn.Module):
    """The ablation: one head, which is given the action beside the state."""

    def __init__(self, features: int, actions: int, outputs: int) -> None:
        super().__init__()
        self.layers = perceptron([features + actions, 64, outputs])
        self._actions = actions

    def every(self, states: Tensor) -> Tensor:
        each = torch.arange(self._actions)[:, None].expand(-1, len(states))
        return torch.stack([self.chosen(states, actions) for actions in each], dim=1)

    def chosen(self, states: Tensor, actions: Tensor) -> Tensor:
        out: Tensor = self.layers(torch.cat([states, one_hot(actions, self._actions)], dim=1))
        return out
