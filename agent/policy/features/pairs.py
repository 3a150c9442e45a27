"""A state and an action as one vector, from the features of several catalogues."""

from typing import Final

import torch
from torch import Tensor

from askless.agent.dialogue.multi.actions import TOPIC_KINDS, TOPIC_SLOT_KINDS
from askless.agent.policy.features.topics import TOPIC_FEATURES, TOPIC_SLOT_FEATURES

KINDS: Final = len(TOPIC_SLOT_KINDS) + len(TOPIC_KINDS)


def slot_and_kind(states: Tensor, actions: Tensor) -> tuple[Tensor, Tensor]:
    """Return the features of each action's slot, zeros if it has none, and its kind's number."""
    slots = states[:, TOPIC_FEATURES:-1].reshape(len(states), -1, TOPIC_SLOT_FEATURES)
    width, per_slot = slots.shape[1], len(TOPIC_SLOT_KINDS)
    has_slot = actions < width * per_slot
    chosen = slots[torch.arange(len(states)), (actions // per_slot).clamp(max=width - 1)]
    kinds = torch.where(has_slot, actions % per_slot, actions - (width - 1) * per_slot)
    return chosen * has_slot[:, None], kinds
