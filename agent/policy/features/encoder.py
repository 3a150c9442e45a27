"""What every form of the state has in common."""

from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from askless.agent.dialogue.dialogue import Dialogue


class Encoder(Protocol):
    size: int
    portable: int
    """How many leading features keep their meaning wherever the same weights can be used."""

    def encode(self, dialogue: Dialogue) -> NDArray[np.float32]:
        """Describe a dialogue that has just heard its user."""


def observe(dialogue: Dialogue, encoder: Encoder) -> tuple[NDArray[np.float32], list[bool]]:
    """Return the features and the mask, and leave them with the dialogue for learning."""
    seen = encoder.encode(dialogue), dialogue.mask()
    dialogue.observations.append(seen)
    return seen
