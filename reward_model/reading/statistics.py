"""A whole dialogue as a few dozen numbers in [0, 1]."""

from typing import Final

import numpy as np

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


def statistics(rows: Rows, ending: Ending) -> Rows:
    """Return the numbers that `NAMES` names."""
    events = rows[:, _EVENTS]
    offers = np.flatnonzero(rows[:, _OFFERS])
    aftermath = rows[offers[-1] + 1 if len(offers) else 0 :, _AFTERMATH]
    parts = (
        events.max(0),
        np.tanh(events.sum(0) / _OFTEN),
        rows[-1, _STANDING],
        np.tanh(aftermath.sum(0)),
        (rows[:, _CONFIDENCE].mean(), walked_away(ending), ending == "turn_limit"),
    )
    return np.concatenate(parts, dtype=np.float32)
