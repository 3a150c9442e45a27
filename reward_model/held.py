"""What is kept of each episode in the replay, so that it can be scored again."""

from collections.abc import Iterable
from itertools import islice

import numpy as np
import torch
from msgspec import Struct
from torch import Tensor

from askless.agent.tensors import Tensors
from askless.reward_model.packing import pack, stack, unpack
from askless.reward_model.reading.reader import WIDTH
from askless.reward_model.reading.turns import Rows


class Facts(Struct, frozen=True, array_like=True, gc=False):
    """`truth` is the simulator's verdict where that may be used; `left` is walking away.

    `picks` counts each turn's picks, in a dialogue about several catalogues.
    """

    turns: int
    truth: bool | None
    warm_up: bool
    left: bool
    picks: tuple[int, ...] = ()


class Held:
    """Dialogues by name, oldest first. `rows` and `points` are kept only if they are used."""

    def __init__(self) -> None:
        self.facts: dict[str, Facts] = {}
        self.rows: dict[str, Rows] = {}
        self.points: dict[str, Rows] = {}

    def forget(self, dialogue: str) -> None:
        for kept in (self.facts, self.rows, self.points):
            kept.pop(dialogue, None)

    def points_of(self, dialogues: Iterable[str]) -> Tensor:
        return stack([self.points[dialogue] for dialogue in dialogues], WIDTH)

    def latest(self, count: int) -> list[str]:
        return list(islice(reversed(self.facts), count))

    def export(self) -> Tensors:
        lengths = {dialogue: len(rows) for dialogue, rows in self.rows.items()}
        rows = np.concatenate(list(self.rows.values()) or [np.zeros((0, 1), np.float32)])
        return {
            "facts": pack((self.facts, lengths, list(self.points))),
            "rows": torch.from_numpy(rows),
            "points": self.points_of(self.points),
        }

    def restore(self, tensors: Tensors) -> None:
        facts = unpack(tensors["facts"], tuple[dict[str, Facts], dict[str, int], list[str]])
        self.facts, lengths, placed = facts
        ends = np.cumsum(list(lengths.values()), dtype=np.intp)
        self.rows = dict(zip(lengths, np.split(tensors["rows"].numpy(), ends)[:-1], strict=True))
        self.points = dict(zip(placed, tensors["points"].numpy(), strict=True))
