"""What the learned reward is told of a dialogue. No input names a slot or a value.

There is a row for each action that was allowed at each turn, in three blocks: how the action has
been used, its kind, and the shared features of the state and of the action's slot. A view hides
the blocks that a policy's features or a Gymnasium environment cannot supply.
"""

from enum import IntEnum
from typing import Final, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from askless.agent.dialogue.actions import GENERAL_KINDS, SLOT_KINDS
from askless.agent.policy.features.shared import GENERAL_FEATURES, SLOT_FEATURES
from askless.reward_model.intrinsic.networks import Sizes

KINDS: Final = len(SLOT_KINDS) + len(GENERAL_KINDS)
_USAGE: Final = 6


class View(IntEnum):
    """How many of a row's leading numbers are shown."""

    USAGE = _USAGE
    KIND = _USAGE + KINDS
    STATE = _USAGE + KINDS + GENERAL_FEATURES + SLOT_FEATURES


SIZES: Final = Sizes(step=View.STATE, summary=4, width=64)


class Candidates(NamedTuple):
    """`rows` [candidates, `View.STATE`], each one's turn, and whether it was taken."""

    rows: Tensor
    turns: Tensor
    taken: Tensor


def candidates(
    states: NDArray[np.float32],
    masks: NDArray[np.bool_],
    actions: NDArray[np.int64],
    uses: NDArray[np.float32],
    view: View,
) -> Candidates:
    """Describe one episode. `uses` counts each action in the lifetime before it, and is updated."""
    picked = np.zeros(masks.shape, dtype=np.float32)
    picked[np.arange(len(actions)), actions] = 1
    turns, options = np.nonzero(masks | (picked > 0))
    earlier = (picked.cumsum(0) - picked)[turns, options]
    rows = np.zeros((len(turns), View.STATE), dtype=np.float32)
    rows[:, :_USAGE] = np.column_stack(
        [
            *(turns / (turns + 8), earlier > 0, earlier / (earlier + 3)),
            (turns > 0) & (options == actions[turns - 1]),
            *((1 + uses[options]) ** -0.5, uses[options] / (1 + uses.sum())),
        ]
    )
    uses += picked.sum(0)
    slots = (masks.shape[1] - len(GENERAL_KINDS)) // len(SLOT_KINDS)
    slot, kind = np.divmod(options, len(SLOT_KINDS))
    on_slot = slot < slots
    if view >= View.KIND:
        kinds = np.where(on_slot, kind, options - (slots - 1) * len(SLOT_KINDS))
        rows[np.arange(len(rows)), _USAGE + kinds] = 1
    if view >= View.STATE:
        rows[:, View.KIND : -SLOT_FEATURES] = states[turns, :GENERAL_FEATURES]
        by_slot = states[:, GENERAL_FEATURES:].reshape(len(states), slots, SLOT_FEATURES)
        rows[on_slot, -SLOT_FEATURES:] = by_slot[turns[on_slot], slot[on_slot]]
    return Candidates(*map(torch.from_numpy, (rows, turns, options == actions[turns])))


def summary(earned: float, turns: int, age: int) -> Tensor:
    """Describe a finished episode, the lifetime's `age`th, to the memory."""
    return torch.tensor(
        [np.tanh(earned / 20), earned > 0, turns / (turns + 8), age / (age + 30)]
    ).float()


def regrets(scores: Tensor, turns: Tensor) -> Tensor:
    """Return how far each candidate scores below the best of its turn."""
    best = torch.zeros(int(turns[-1]) + 1).scatter_reduce(
        0, turns, scores, "amax", include_self=False
    )
    return best[turns] - scores
