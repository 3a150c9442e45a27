"""Keeps an adversary learning from the policy's latest dialogues and the good ones among them."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import Final

import numpy as np
import torch

from askless.agent.tensors import Tensors, nest, unnest
from askless.reward_model.adversarial import Guide
from askless.reward_model.packing import pack, unpack
from askless.reward_model.reading.turns import Rows

_OWN: Final = 200
_CANDIDATES: Final = 2000
"""The adversary sets this many of the latest dialogues against demonstrations among that many."""
_BATCH: Final = 16
_DIALOGUES_PER_STEP: Final = 5


class Shaping:
    """The `corpus` is the first demonstrations. The first fit takes `head_start` extra steps."""

    def __init__(self, guide: Guide, corpus: Sequence[Rows], head_start: int = 0) -> None:
        self.guide, self._corpus, self._head_start = guide, corpus, head_start
        self._rows: dict[str, Rows] = {}
        self._unseen = 0

    def add(self, dialogue: str, rows: Rows) -> None:
        self._rows[dialogue] = rows
        self._unseen += 1

    def forget(self, dialogue: str) -> None:
        self._rows.pop(dialogue, None)

    def fit(self, is_good: Callable[[str], bool]) -> bool:
        """Learn in proportion to what was added since last time, and say whether anything was."""
        unseen, self._unseen = self._unseen, 0
        if not (unseen and self._rows):
            return False
        latest = list(islice(reversed(self._rows.items()), _CANDIDATES))
        shown = [*self._corpus, *(rows for dialogue, rows in latest if is_good(dialogue))]
        if not shown:
            return False
        own = [rows for _, rows in latest[:_OWN]]
        for _ in range(1 + min(unseen, _OWN) // _DIALOGUES_PER_STEP + self._head_start):
            self.guide.learn(_some(shown), _some(own))
        self._head_start = 0
        return True

    def rewards(self, dialogues: Sequence[str]) -> Rows:
        return self.guide.shaping([self._rows[dialogue] for dialogue in dialogues])

    def export(self) -> Tensors:
        lengths = {dialogue: len(rows) for dialogue, rows in self._rows.items()}
        rows = np.concatenate(list(self._rows.values()) or [np.zeros((0, 1), np.float32)])
        facts = pack((lengths, self._unseen, self._head_start))
        own = {"facts": facts, "rows": torch.from_numpy(rows)}
        return nest({"guide": self.guide.export(), "own": own})

    def restore(self, tensors: Tensors) -> None:
        parts = unnest(tensors)
        self.guide.restore(parts["guide"])
        own = parts["own"]
        lengths, self._unseen, self._head_start = unpack(
            own["facts"], tuple[dict[str, int], int, int]
        )
        ends = np.cumsum(list(lengths.values()), dtype=np.intp)
        self._rows = dict(zip(lengths, np.split(own["rows"].numpy(), ends)[:-1], strict=True))


def _some(dialogues: Sequence[Rows]) -> list[Rows]:
    return [dialogues[at] for at in torch.randint(len(dialogues), (_BATCH,)).tolist()]
