"""One row of numbers for each pick of a dialogue about several catalogues."""

from typing import Final

import torch
from torch import Tensor, nn

from askless.agent.policy.cloning import Demonstration
from askless.agent.policy.features.pairs import KINDS, slot_and_kind
from askless.agent.policy.features.topics import TOPIC_FEATURES, TOPIC_SLOT_FEATURES
from askless.reward_model.reading.turns import Rows

STATE: Final = TOPIC_FEATURES
ACTION: Final = TOPIC_SLOT_FEATURES + KINDS
PICK_COLUMNS: Final = (STATE, ACTION, ACTION, 1, 1)
"""The widths of: the state, the action, another allowed action drawn evenly, how many others
were allowed, and the chance that the action had."""


def pick_rows(shown: Demonstration, chances: Tensor | None, seed: int) -> Rows:
    states, masks, actions = shown
    others = masks.scatter(1, actions[:, None], False)
    draws = torch.rand(masks.shape, generator=torch.Generator().manual_seed(seed))
    columns = (
        states[:, :STATE],
        _described(states, actions),
        _described(states, (draws * others).argmax(1)),
        others.sum(1, keepdim=True),
        torch.ones(len(states), 1) if chances is None else chances[:, None],
    )
    return torch.cat(columns, 1).numpy()


def _described(states: Tensor, actions: Tensor) -> Tensor:
    slots, kinds = slot_and_kind(states, actions)
    return torch.cat([slots, nn.functional.one_hot(kinds, KINDS)], 1)
