"""Networks that map a state to some numbers for each action, and one for the state."""

from collections.abc import Sequence
from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn.functional import linear

from askless.agent.dialogue.actions import GENERAL_KINDS, SLOT_KINDS
from askless.agent.policy.features.shared import GENERAL_FEATURES, SLOT_FEATURES


def perceptron(sizes: Sequence[int]) -> nn.Sequential:
    """Return linear layers of the given sizes, input first, with ReLUs between them."""
    layers = [part for pair in pairwise(sizes) for part in (nn.Linear(*pair), nn.ReLU())]
    return nn.Sequential(*layers[:-1])


class ActionNetwork(nn.Module):
    """Maps states [batch, features] to outputs [batch, actions, outputs] and values [batch, 1]."""

    def forward(self, states: Tensor) -> tuple[Tensor, Tensor]:
        raise NotImplementedError


class FlatNetwork(ActionNetwork):
    def __init__(self, features: int, hidden: Sequence[int], actions: int, outputs: int) -> None:
        super().__init__()
        self.layers = perceptron([features, *hidden, actions * outputs + 1])
        self._shape = (-1, actions, outputs)

    def forward(self, states: Tensor) -> tuple[Tensor, Tensor]:
        out = self.layers(states)
        return out[:, 1:].reshape(self._shape), out[:, :1]


class SlotSharedNetwork(ActionNetwork):
    """All slots pass through the same layers, so the weights fit any number of them.

    The slots are pooled into a general state, which scores the general actions and feeds back
    into the scores of each slot's actions.
    """

    def __init__(self, slot_width: int, general_width: int, outputs: int) -> None:
        super().__init__()
        self.slot_in = nn.Linear(SLOT_FEATURES, slot_width)
        self.general_in = nn.Linear(GENERAL_FEATURES + 2 * slot_width, general_width)
        self.general_mid = nn.Linear(general_width, general_width)
        self._split = [1, len(GENERAL_KINDS) * outputs, slot_width]
        self.general_out = nn.Linear(general_width, sum(self._split))
        self.slot_mid = nn.Linear(slot_width, slot_width, bias=False)
        self.slot_out = nn.Linear(slot_width, len(SLOT_KINDS) * outputs)
        self._outputs = outputs

    def forward(self, states: Tensor) -> tuple[Tensor, Tensor]:
        batch = len(states)
        general = states[:, :GENERAL_FEATURES]
        slots = _apply(
            self.slot_in, states[:, GENERAL_FEATURES:].reshape(-1, SLOT_FEATURES)
        ).relu_()
        by_state = slots.view(batch, -1, slots.shape[1])
        general = torch.cat([general, by_state.sum(1) / 4, by_state.amax(1)], dim=1)
        general = _apply(self.general_mid, _apply(self.general_in, general).relu_()).relu_()
        value, scores, feedback = torch.split(_apply(self.general_out, general), self._split, dim=1)
        by_state = (_apply(self.slot_mid, slots).view_as(by_state) + feedback[:, None]).relu_()
        slot_scores = _apply(self.slot_out, by_state.view_as(slots)).view(batch, -1)
        return torch.cat([slot_scores, scores], dim=1).view(batch, -1, self._outputs), value


def _apply(layer: nn.Linear, inputs: Tensor) -> Tensor:
    # At these sizes a module's call machinery costs as much as its arithmetic.
    return linear(inputs, layer.weight, layer.bias)
