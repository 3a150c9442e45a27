"""The published alternatives to GDPL's reward, for comparison."""

from collections.abc import Sequence
from typing import Final

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_sequence, pad_packed_sequence

from askless.agent.adam import Adam
from askless.agent.policy.actor import Actor
from askless.agent.policy.cloning import Demonstration
from askless.reward_model.adversarial import FLOOR, Guide, PickAdversary, logistic_loss
from askless.reward_model.reading.picks import ACTION, STATE, pick_rows
from askless.reward_model.reading.turns import Rows

_UNITS: Final = 32
_HUMAN: Final = 20
"""What ALDM pays for a dialogue that is surely a human's."""


class SessionAdversary(PickAdversary):
    """GDPL-sess: the same rewards, summed and paid at the end."""

    def shaping(self, dialogues: Sequence[Rows]) -> Rows:
        starts = np.cumsum([0, *map(len, dialogues[:-1])])
        return _at_the_ends(dialogues, np.add.reduceat(super().shaping(dialogues), starts))


class Untaught(PickAdversary):
    """A control: f stays 0, so every pick costs the same."""

    def learn(self, demonstrations: Sequence[Rows], own: Sequence[Rows]) -> None:
        pass


class Discriminator(PickAdversary):
    """GDPL-discr: D = exp f / (exp f + π(a | s)) by cross-entropy, and log D − log(1 − D) paid.

    It needs the chance that the `actor` now gives each human pick, so it keeps those `shown`.
    """

    def __init__(self, actor: Actor, shown: Sequence[Demonstration]) -> None:
        super().__init__()
        self._scores, self._shown = actor.scores, shown

    def learn(self, demonstrations: Sequence[Rows], own: Sequence[Rows]) -> None:
        places = torch.randint(len(self._shown), (len(demonstrations),)).tolist()
        human = [self._rows(self._shown[at]) for at in places]
        self.optimiser.descend(logistic_loss(self._logits([*human, *own]), sum(map(len, human))))

    @torch.no_grad()
    def shaping(self, dialogues: Sequence[Rows]) -> Rows:
        return self._logits(dialogues).clamp(FLOOR, -FLOOR).numpy()

    @torch.no_grad()
    def _rows(self, shown: Demonstration) -> Rows:
        logs = self._scores(shown.states, shown.masks).gather(1, shown.actions[:, None])
        return pick_rows(shown, logs[:, 0].exp(), 0)

    def _logits(self, dialogues: Sequence[Rows]) -> Tensor:
        chances = torch.from_numpy(np.concatenate([rows[:, -1] for rows in dialogues]))
        return self.values(dialogues) - chances.clamp(min=1e-6).log()


class Aldm(Guide):
    """ALDM (Liu and Lane 2018): a pooled BiLSTM's chance that a whole dialogue is a human's."""

    def __init__(self, rate: float = 1e-3) -> None:
        super().__init__()
        self.reader = nn.LSTM(STATE + ACTION, _UNITS, bidirectional=True)
        self.head = nn.Linear(2 * _UNITS, 1)
        self.optimiser = Adam(self.parameters(), rate, decay=0.01)

    def learn(self, demonstrations: Sequence[Rows], own: Sequence[Rows]) -> None:
        self.optimiser.descend(
            logistic_loss(self._logits([*demonstrations, *own]), len(demonstrations))
        )

    @torch.no_grad()
    def shaping(self, dialogues: Sequence[Rows]) -> Rows:
        return _at_the_ends(dialogues, _HUMAN * self._logits(dialogues).sigmoid().numpy())

    def _logits(self, dialogues: Sequence[Rows]) -> Tensor:
        pairs = [torch.from_numpy(rows[:, : STATE + ACTION]) for rows in dialogues]
        read, _ = self.reader(pack_sequence(pairs, enforce_sorted=False))
        states, _ = pad_packed_sequence(read, padding_value=-1.0)
        return self.head.forward(states.amax(0))[:, 0]


def _at_the_ends(dialogues: Sequence[Rows], rewards: Rows) -> Rows:
    ends = np.cumsum([len(rows) for rows in dialogues])
    paid = np.zeros(ends[-1], dtype=np.float32)
    paid[ends - 1] = rewards
    return paid
