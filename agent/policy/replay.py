"""The most recent turns, kept as whole dialogues in a ring."""

import json
from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from askless.agent.tensors import Tensors


class Steps(NamedTuple):
    """One row a turn. `chances` are those the actions had when picked; `last` ends a dialogue.

    `rewards` are the sum of all terms and `extrinsic` is the same without `bonus` and `penalty`.
    """

    states: Tensor
    masks: Tensor
    actions: Tensor
    chances: Tensor
    last: Tensor
    rewards: Tensor
    extrinsic: Tensor
    bonus: Tensor
    penalty: Tensor

    def take(self, places: Tensor) -> "Steps":
        return Steps(*(column.index_select(0, places) for column in self))


def of_actions(values: Tensor, steps: Steps) -> Tensor:
    """From [turns, actions], keep each turn's entry for the action that was picked."""
    return values.gather(1, steps.actions[:, None])[:, 0]


class Span(NamedTuple):
    """A dialogue's place in the stream of all turns ever added."""

    dialogue: str
    start: int
    length: int


class Replay:
    """`revision` changes whenever turns already held are dropped or given new rewards."""

    def __init__(self, capacity: int, features: int, actions: int) -> None:
        # NumPy's zeros take up memory only once they are written to.
        def column(*shape: int, dtype: type = np.float32) -> Tensor:
            return torch.from_numpy(np.zeros((capacity, *shape), dtype=dtype))

        self.capacity = capacity
        self.steps = Steps(
            *(column(features), column(actions, dtype=bool), column(dtype=np.int64)),
            *(column(), column(dtype=bool), column(), column(), column(), column()),
        )
        self.spans: deque[Span] = deque()
        self.turns = self.dialogues = self.revision = 0

    def add(
        self,
        dialogue: str,
        states: NDArray[np.float32],
        masks: NDArray[np.bool_],
        actions: list[int],
        chances: list[float],
    ) -> tuple[Span, list[Span]]:
        """Return the dialogue's span and those it pushed out. Its rewards are set afterwards."""
        span = Span(dialogue, self.turns, len(actions))
        places = np.arange(span.start, span.start + span.length) % self.capacity
        given = (states, masks, actions, chances, places == places[-1], 0, 0, 0, 0)
        for column, values in zip(self.steps, given, strict=True):
            column.numpy()[places] = values
        self.spans.append(span)
        self.turns += span.length
        self.dialogues += 1
        dropped = []
        while self.spans[0].start < self.turns - self.capacity:
            dropped.append(self.spans.popleft())
            self.revision += 1
        return span, dropped

    def places(self, spans: Iterable[Span]) -> Tensor:
        """Return the rows of `steps` that hold the dialogues, in order."""
        turns = [np.arange(span.start, span.start + span.length) for span in spans]
        return torch.from_numpy(np.concatenate(turns) % self.capacity)

    def sample(self, *shape: int) -> Tensor:
        """Draw rows of `steps` uniformly."""
        return torch.randint(self.spans[0].start, self.turns, shape) % self.capacity

    def sample_spans(self, count: int) -> list[Span]:
        return [self.spans[at] for at in torch.randint(len(self.spans), (count,)).tolist()]

    def following(self, places: Tensor) -> Tensor:
        """Return each turn's successor; after a dialogue's last turn it is meaningless."""
        return (places + 1) % self.capacity

    def export(self) -> Tensors:
        held = min(self.turns, self.capacity)
        names = json.dumps([span.dialogue for span in self.spans]).encode()
        return {
            **{name: column[:held] for name, column in self.steps._asdict().items()},
            "names": torch.tensor(list(names), dtype=torch.uint8),
            "spans": torch.tensor([span[1:] for span in self.spans], dtype=torch.int64),
            "counts": torch.tensor([self.turns, self.dialogues, self.revision]),
        }

    def restore(self, tensors: Tensors) -> None:
        for name, column in self.steps._asdict().items():
            column[: len(tensors[name])] = tensors[name]
        names = json.loads(tensors["names"].numpy().tobytes())
        placed = zip(names, tensors["spans"].tolist(), strict=True)
        self.spans = deque(Span(name, *place) for name, place in placed)
        self.turns, self.dialogues, self.revision = tensors["counts"].tolist()
