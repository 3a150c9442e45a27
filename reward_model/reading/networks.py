"""The two networks that read a dialogue's turns, and how they are trained."""

from collections.abc import Callable, Sequence
from typing import Final

import numpy as np
import torch
from torch import Tensor, nn

from askless.agent.adam import Adam
from askless.reward_model.reading.statistics import NAMES
from askless.reward_model.reading.turns import COLUMNS, Rows

EMBEDDING: Final = 64
_UNITS: Final = 32
_BATCH: Final = 64


class Autoencoder(nn.Module):
    """Su et al. (2016): d is the mean over turns of a BiLSTM's joined states.

    An LSTM that is given d at every turn has to rebuild the turns.
    """

    def __init__(self) -> None:
        super().__init__()
        self.encoder = nn.LSTM(len(COLUMNS), EMBEDDING // 2, batch_first=True, bidirectional=True)
        self.decoder = nn.LSTM(EMBEDDING, _UNITS, batch_first=True)
        self.output = nn.Linear(_UNITS, len(COLUMNS))

    def embed(self, turns: Tensor) -> Tensor:
        """Map [dialogues, turns, COLUMNS] to [dialogues, EMBEDDING]."""
        states: Tensor = self.encoder.forward(turns)[0]
        return states.mean(1)

    def loss(self, turns: Tensor) -> Tensor:
        """Return the squared error of a rebuilt turn."""
        repeated = self.embed(turns)[:, None].expand(-1, turns.shape[1], -1)
        rebuilt: Tensor = self.output(self.decoder(repeated)[0])
        return (rebuilt - turns).square().sum(2).mean()


class SuccessRnn(nn.Module):
    """Predicts a simulated user's success twice: by an LSTM, and linearly from the statistics.

    The first is sharper in simulation, and the second carries over better to people.
    """

    def __init__(self) -> None:
        super().__init__()
        self.reader = nn.LSTM(len(COLUMNS), _UNITS, batch_first=True)
        self.head = nn.Sequential(nn.Linear(_UNITS + len(NAMES), 48), nn.Tanh(), nn.Linear(48, 1))
        self.plain = nn.Linear(len(NAMES), 1)

    def forward(self, turns: Tensor, statistics: Tensor) -> Tensor:
        """Return [dialogues, 2] logits."""
        return self.conclude(self.reader.forward(turns)[0][:, -1], statistics)

    def conclude(self, last: Tensor, statistics: Tensor) -> Tensor:
        """The same, from the LSTM's last states."""
        return torch.cat([self.head(torch.cat([last, statistics], 1)), self.plain(statistics)], 1)


def batches(dialogues: Sequence[Rows]) -> list[tuple[Tensor, Tensor]]:
    """Return shuffled pairs of places and their turns. Each has one length, so none is padded."""
    lengths = torch.tensor([len(rows) for rows in dialogues])
    order = torch.randperm(len(dialogues))
    groups = [
        places
        for length in sorted(set(lengths.tolist()))
        for places in order[lengths[order] == length].split(_BATCH)  # type: ignore[no-untyped-call]
    ]
    return [
        (groups[at], torch.from_numpy(np.array([dialogues[i] for i in groups[at].tolist()])))
        for at in torch.randperm(len(groups)).tolist()
    ]


def train(
    network: nn.Module,
    dialogues: Sequence[Rows],
    loss: Callable[[Tensor, Tensor], Tensor],
    *,
    steps: int,
    rate: float,
    decay: float = 0.0,
) -> None:
    """Descend `loss(places, turns)`, at a rate that falls to zero."""
    optimiser = Adam(network.parameters(), decay=decay)
    waiting: list[tuple[Tensor, Tensor]] = []
    for step in range(steps):
        waiting = waiting or batches(dialogues)
        places, turns = waiting.pop()
        optimiser.rate = rate * (1 - step / steps)
        # A rare length makes a small batch, which should count for no more than its dialogues.
        optimiser.descend(loss(places, turns) * len(places) / _BATCH)
