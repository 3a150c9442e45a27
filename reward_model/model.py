"""Everything that is derived from episodes and labels, behind one object."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from askless.agent.dialogue.acts import Acts
from askless.agent.dialogue.dialogue import Dialogue
from askless.agent.dialogue.episode import Episode, Label
from askless.agent.tensors import Tensors

Terms = dict[str, NDArray[np.float32]]


class RewardModel:
    """`new_dialogue(carried)` gives a fresh dialogue, through which episodes can be retraced."""

    def __init__(
        self, new_dialogue: Callable[[Acts], Dialogue], *, reward: str, shaping: str, prior: bool
    ) -> None:
        self._held: dict[str, tuple[int, bool]] = {}

    def add(self, episode: Episode, *, truth: bool | None = None, warm_up: bool = False) -> None:
        """Hold an episode. `truth` may be used only by `true` and `agreed`, or in warm-up."""
        self._held[episode.id] = len(episode.turns), bool(truth)

    def forget(self, dialogue: str) -> None:
        """Drop an episode that has left the replay. What its label taught is kept."""
        del self._held[dialogue]

    def question(self, episode: Episode, draw: float) -> str | None:
        """Return why the episode's user should be asked, or None. `draw` is uniform on [0, 1)."""
        return None

    def add_label(self, label: Label, episode: Episode) -> None:
        """Take in a verdict; a later one on the same dialogue replaces it."""

    def fit(self) -> bool:
        """Learn from what was added since last time, and say whether past scores changed."""
        return False

    def terms(self, dialogues: Sequence[str]) -> Terms:
        """Return each named extrinsic term for the dialogues' turns, laid end to end."""
        lengths, truths = zip(*(self._held[dialogue] for dialogue in dialogues), strict=True)
        success = np.zeros(sum(lengths), dtype=np.float32)
        success[np.cumsum(lengths) - 1] = 20 * np.array(truths)
        return {"turn": np.full_like(success, -1), "success": success}

    def export(self) -> Tensors:
        return {}

    def restore(self, tensors: Tensors) -> None:
        pass
