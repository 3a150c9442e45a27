"""Turns a dialogue into the point that the success estimators work on."""

from collections.abc import Sequence
from pathlib import Path
from typing import Final, Self

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.torch import load_file
from scipy.special import expit, ndtri
from torch import Tensor, nn

from askless.agent.dialogue.episode import Ending, Episode
from askless.agent.tensors import Tensors, seeded
from askless.reward_model.reading.lockstep import lockstep
from askless.reward_model.reading.networks import (
    EMBEDDING,
    Autoencoder,
    SuccessRnn,
    batches,
    train,
)
from askless.reward_model.reading.statistics import NAMES, padded, statistics
from askless.reward_model.reading.turns import Rows, turn_rows

WEIGHTS: Final = Path(__file__).with_name("pretrained.safetensors")

GUESS: Final = 0
"""A point's first column: Φ⁻¹ of the chance of success that simulation gives it."""
TIME: Final = 1
CHANGED: Final = 2
"""The time, and whether taste had changed by then. Both are left for the estimator to fill."""
STATISTICS: Final = slice(3, 3 + len(NAMES))
EMBEDDED: Final = slice(STATISTICS.stop, STATISTICS.stop + EMBEDDING)
WIDTH: Final = EMBEDDED.stop

_SUREST_LOGIT: Final = 12.0
_BLUR: Final = 0.3


class Reader(nn.Module):
    """Statistics are centred. So is the embedding, which is scaled to a mean square norm of 1."""

    usual_statistics: Tensor
    usual_embedding: Tensor
    spread: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.autoencoder, self.rnn = Autoencoder(), SuccessRnn()
        self.calibration = nn.Linear(1, 1)
        self.register_buffer("usual_statistics", torch.zeros(len(NAMES)))
        self.register_buffer("usual_embedding", torch.zeros(EMBEDDING))
        self.register_buffer("spread", torch.tensor(1.0))

    @classmethod
    def restored(cls, tensors: Tensors) -> Self:
        with seeded(0):
            reader = cls()
        reader.load_state_dict(tensors)
        return reader

    @classmethod
    def pretrained(cls) -> Self:
        return cls.restored(load_file(WEIGHTS))

    @torch.inference_mode()
    def points(self, dialogues: Sequence[Rows], endings: Sequence[Ending]) -> Rows:
        """Return [dialogues, WIDTH]."""
        points = np.zeros((len(dialogues), WIDTH), dtype=np.float32)
        if not dialogues:
            return points
        rows, lengths = padded(dialogues)
        counted = statistics(rows, lengths, endings) - self.usual_statistics.numpy()
        last, embedded = self._states(rows, lengths)
        both = self.rnn.conclude(torch.from_numpy(last), torch.from_numpy(counted))
        logits = self._calibrated(both).numpy()
        points[:, GUESS] = ndtri(expit(logits.clip(-_SUREST_LOGIT, _SUREST_LOGIT)))
        points[:, STATISTICS] = counted
        points[:, EMBEDDED] = (embedded - self.usual_embedding.numpy()) / self.spread.item()
        return points

    def read(self, episodes: Sequence[Episode]) -> Rows:
        return self.points(list(map(turn_rows, episodes)), [each.ending for each in episodes])

    def learn_embedding(self, dialogues: Sequence[Rows], steps: int) -> None:
        coder = self.autoencoder
        train(coder, dialogues, lambda _, turns: coder.loss(turns), steps=steps, rate=1e-2)
        with torch.no_grad():
            embedded = torch.cat([coder.embed(turns) for _, turns in batches(dialogues)])
            self.usual_embedding = embedded.mean(0)
            self.spread = embedded.var(0, correction=0).sum().sqrt().clamp(min=0.1)

    def learn_success(
        self,
        dialogues: Sequence[Rows],
        endings: Sequence[Ending],
        successes: Sequence[bool],
        steps: int,
    ) -> None:
        counted = torch.from_numpy(statistics(*padded(dialogues), endings))
        self.usual_statistics = counted.mean(0)
        counted -= self.usual_statistics
        targets = torch.tensor(successes, dtype=torch.float32)

        def loss(places: Tensor, turns: Tensor) -> Tensor:
            logits = self.rnn.forward(_blurred(turns), _blurred(counted[places]))
            wanted = targets[places, None].expand_as(logits)
            return nn.functional.binary_cross_entropy_with_logits(logits, wanted)

        def miscalibration(places: Tensor, turns: Tensor) -> Tensor:
            logits = self._calibrated(self.rnn.forward(turns, counted[places]).detach())
            return nn.functional.binary_cross_entropy_with_logits(logits, targets[places])

        train(self.rnn, dialogues, loss, steps=steps, rate=8e-3, decay=0.3)
        # Blurred inputs leave the guess too timid, which would pay a policy for hanging up.
        train(self.calibration, dialogues, miscalibration, steps=steps // 4, rate=0.1)

    def _states(self, rows: Rows, lengths: NDArray[np.int64]) -> tuple[Rows, Rows]:
        """Return the success network's last states and the embeddings of `padded` dialogues."""
        steps, each = np.arange(rows.shape[1])[:, None], np.arange(len(rows))
        forwards, backwards = rows[each, steps], rows[each, lengths - 1 - steps]
        encoder = self.autoencoder.encoder
        directions = (self.rnn.reader, False), (encoder, False), (encoder, True)
        read, *halves = lockstep(directions, np.stack([forwards, forwards, backwards]))
        shares = ((steps < lengths) / lengths).astype(np.float32)[:, :, None]
        return read[lengths - 1, each], (np.concatenate(halves, axis=2) * shares).sum(0)

    def _calibrated(self, both: Tensor) -> Tensor:
        return self.calibration.forward(both.mean(1, keepdim=True))[:, 0]


def _blurred(inputs: Tensor) -> Tensor:
    """Noise keeps the network from leaning on regularities that only simulated users have."""
    return inputs + _BLUR * torch.randn_like(inputs)
