"""The part of a learner that acts: all that a server needs of it."""

from collections.abc import Sequence
from random import Random
from typing import Final, Literal, TypeAlias

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from askless.agent.dialogue.core import Choice
from askless.agent.dialogue.dialogue import Dialogue
from askless.agent.policy.features.encoder import Encoder, observe

Explore: TypeAlias = Literal["never", "gently", "freely"]
"""`gently` is for people: at most once a dialogue, and only among nearly best actions."""

FORBIDDEN: Final = -1e9
_GENTLE_CHANCE: Final = 0.1


def when_serving(env: int | None) -> Explore:
    """The benchmark's users are simulated, so a server explores on them as in training."""
    return "gently" if env is None else "freely"


class Actor(nn.Module):
    """Scores actions. One whose score is within `margin` of the best is nearly as good."""

    margin: float

    def scores(self, states: Tensor, masks: Tensor) -> Tensor:
        """Return [batch, actions], with `FORBIDDEN` where the mask is false."""
        raise NotImplementedError

    def exploring(self, states: Tensor, masks: Tensor, rng: Random) -> Tensor:
        """Return each action's chance of being picked in training."""
        raise NotImplementedError


class LearnedPolicy:
    def __init__(self, encoder: Encoder, actor: Actor, explore: Explore) -> None:
        self._encoder, self._actor, self._explore = encoder, actor, explore

    @torch.inference_mode()
    def choose(self, dialogues: Sequence[Dialogue], rng: Random) -> list[Choice]:
        features, allowed = zip(*(observe(each, self._encoder) for each in dialogues), strict=True)
        states, masks = torch.from_numpy(np.array(features)), torch.from_numpy(np.array(allowed))
        if self._explore == "freely":
            chances = self._actor.exploring(states, masks, rng).numpy()
        else:
            chances = self._careful(self._actor.scores(states, masks).numpy(), dialogues)
        totals = chances.cumsum(1, dtype=np.float64)
        draws = np.array([rng.random() for _ in dialogues]) * totals[:, -1]
        picked, best = (totals > draws[:, None]).argmax(1).tolist(), chances.argmax(1).tolist()
        return [
            Choice(dialogue.actions.all[at], chances.item(row, at), at != best[row])
            for row, (dialogue, at) in enumerate(zip(dialogues, picked, strict=True))
        ]

    def _careful(
        self, scores: NDArray[np.float32], dialogues: Sequence[Dialogue]
    ) -> NDArray[np.float64]:
        chances = np.zeros(scores.shape)
        if self._explore == "gently":
            near = scores >= scores.max(1, keepdims=True) - self._actor.margin
            unspent = np.array([not _has_explored(dialogue) for dialogue in dialogues])
            chances += _GENTLE_CHANCE * unspent[:, None] * near / near.sum(1, keepdims=True)
        chances[np.arange(len(scores)), scores.argmax(1)] += 1 - chances.sum(1)
        return chances


def _has_explored(dialogue: Dialogue) -> bool:
    return any(pick.explored for turn in dialogue.turns for pick in turn.picks)
