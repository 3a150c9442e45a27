"""A whole dialogue as a few dozen numbers in [0, 1]."""

from collections.abc import Sequence
from typing import Final

import numpy as np
from numpy.typing import NDArray

from askless.agent.dialogue.episode import Ending
from askless.reward_model.reading.turns import COLUMNS, HEARD, REPLY, STANDING, Rows

_EVENTS: Final = [COLUMNS.index(name) for name in (*HEARD, *REPLY)]
_STANDING: Final = slice(len(HEARD), len(HEARD) + len(STANDING))
_OFFERS: Final = COLUMNS.index("offers")
_CONFIDENCE: Final = COLUMNS.index("confidence")
_AFTERMATH: Final = [
    COLUMNS.index(name)
    for name in ("inform", "negate", "reqalts", "overruled", "resolves", "finds_nothing")
]
_OFTEN: Final = 4

NAMES: Final = (
    *(f"ever {COLUMNS[at]}" for at in _EVENTS),
    *(f"often {COLUMNS[at]}" for at in _EVENTS),
    *(f"finally {name}" for name in STANDING),
    *(f"{COLUMNS[at]} since the last offer" for at in _AFTERMATH),
    *("mean confidence", "left", "ran out"),
)


def walked_away(ending: Ending) -> bool:
    return ending in ("abandoned", "timed_out")


def padded(dialogues: Sequence[Rows]) -> tuple[Rows, NDArray[np.int64]]:
    """Return [dialogues, turns, COLUMNS], with zeros after each one's end, and their lengths."""
    lengths = np.array([len(rows) for rows in dialogues])
    turns = np.zeros((len(dialogues), lengths.max(), len(COLUMNS)), dtype=np.float32)
    turns[np.arange(turns.shape[1]) < lengths[:, None]] = np.concatenate(dialogues)
    return turns, lengths


def statistics(turns: Rows, lengths: NDArray[np.int64], endings: Sequence[Ending]) -> Rows:
    """Return [dialogues, NAMES] for `padded` dialogues."""
    events, numbers = turns[:, :, _EVENTS], np.arange(1, turns.shape[1] + 1)
    since_offer = numbers > ((turns[:, :, _OFFERS] > 0) * numbers).max(1, keepdims=True)
    parts = (
        events.max(1),
        np.tanh(events.sum(1) / _OFTEN),
        turns[np.arange(len(turns)), lengths - 1, _STANDING],
        np.tanh((turns[:, :, _AFTERMATH] * since_offer[:, :, None]).sum(1)),
        (turns[:, :, _CONFIDENCE].sum(1) / lengths)[:, None],
        np.array([(walked_away(ending), ending == "turn_limit") for ending in endings]),
    )
    return np.concatenate(parts, axis=1, dtype=np.float32)
