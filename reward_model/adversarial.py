"""The adversarial reward estimator of GDPL (Takanobu et al. 2019), bounded for use as shaping.

f(s, a, s') = g(s, a) + γ·h(s') − h(s) is trained to be high on demonstrations and low on the
policy's turns. The paper's loss is linear in f, which lets f diverge; ours is logistic. Its
−log π term is left out, since it pays for long dialogues.
"""

from collections.abc import Sequence
from typing import Final

import numpy as np
import torch
from torch import Tensor, nn

from askless.agent.tensors import Trainable
from askless.reward_model.reading.turns import COLUMNS, HEARD, REPLY, STANDING, Rows

BOUND: Final = 0.25
"""The most that one turn's shaping can be, either way, in turn costs."""
_STATE: Final = len(COLUMNS) + len(HEARD)
_UNITS: Final = 50
_DISCOUNT: Final = 0.99


class Adversary(Trainable):
    """A state is the turn before and what the user has just said. It starts by saying nothing."""

    def __init__(self) -> None:
        super().__init__()
        self.g, self.h = _network(_STATE + len(REPLY)), _network(_STATE)
        self.optimiser = torch.optim.AdamW(self.parameters(), 2e-3, weight_decay=0.1, fused=True)

    def learn(self, demonstrations: Sequence[Rows], own: Sequence[Rows]) -> None:
        """Take one step towards telling the demonstrations' turns from the policy's own."""
        values = self._values([*demonstrations, *own])
        shown = sum(map(len, demonstrations))
        softplus = nn.functional.softplus
        self.descend(softplus(-values[:shown]).mean() + softplus(values[shown:]).mean())

    @torch.no_grad()
    def shaping(self, dialogues: Sequence[Rows]) -> Rows:
        """Return the shaping of the dialogues' turns, laid end to end."""
        return (BOUND * self._values(dialogues).tanh()).numpy()

    def _values(self, dialogues: Sequence[Rows]) -> Tensor:
        turns = torch.from_numpy(np.concatenate(dialogues))
        goes_on = torch.ones(len(turns), 1)
        goes_on[np.cumsum([len(rows) for rows in dialogues]) - 1] = 0
        states = torch.cat([(turns * goes_on).roll(1, 0), turns[:, : len(HEARD)]], 1)
        actions = turns[:, len(HEARD) + len(STANDING) :]
        potentials = self.h(states)
        following = potentials.roll(-1, 0) * goes_on
        values: Tensor = (
            self.g(torch.cat([states, actions], 1)) + _DISCOUNT * following - potentials
        )
        return values[:, 0]


def _network(inputs: int) -> nn.Sequential:
    output = nn.Linear(_UNITS, 1)
    nn.init.zeros_(output.weight)
    nn.init.zeros_(output.bias)
    return nn.Sequential(nn.Linear(inputs, _UNITS), nn.ReLU(), output)
