"""Networks that map a state to some numbers for each action, and one for the state."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Final, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import linear

from askless.agent.dialogue.actions import GENERAL_KINDS, SLOT_KINDS
from askless.agent.dialogue.multi.actions import TOPIC_KINDS, TOPIC_SLOT_KINDS
from askless.agent.policy.features.shared import GENERAL_FEATURES, SLOT_FEATURES
from askless.agent.policy.features.topics import TOPIC_FEATURES, TOPIC_SLOT_FEATURES


class Layout(NamedTuple):
    """How many general features a state has, how many each slot, and how many kinds of action.

    In a `padded` state a slot counts only if its first feature is 1, and the last number is spare.
    """

    general: int
    slot: int
    slot_kinds: int
    general_kinds: int
    padded: bool = False


ONE_CATALOGUE: Final = Layout(GENERAL_FEATURES, SLOT_FEATURES, len(SLOT_KINDS), len(GENERAL_KINDS))
TOPICS: Final = Layout(
    TOPIC_FEATURES, TOPIC_SLOT_FEATURES, len(TOPIC_SLOT_KINDS), len(TOPIC_KINDS), padded=True
)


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

    def __init__(
        self, slot_width: int, general_width: int, outputs: int, layout: Layout = ONE_CATALOGUE
    ) -> None:
        super().__init__()
        self.slot_in = nn.Linear(layout.slot, slot_width)
        self.general_in = nn.Linear(layout.general + 2 * slot_width, general_width)
        self.general_mid = nn.Linear(general_width, general_width)
        self._split = [1, layout.general_kinds * outputs, slot_width]
        self.general_out = nn.Linear(general_width, sum(self._split))
        self.slot_mid = nn.Linear(slot_width, slot_width, bias=False)
        self.slot_out = nn.Linear(slot_width, layout.slot_kinds * outputs)
        self._outputs, self._layout = outputs, layout

    def forward(self, states: Tensor) -> tuple[Tensor, Tensor]:
        batch, layout = len(states), self._layout
        general = states[:, : layout.general]
        inputs = states[:, layout.general : -1 if layout.padded else None].reshape(-1, layout.slot)
        slots = _apply(self.slot_in, inputs).relu_()
        if layout.padded:
            slots = slots * inputs[:, :1]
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
