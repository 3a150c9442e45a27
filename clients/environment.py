"""The dialogue tasks as Gymnasium environments."""

from collections.abc import Callable
from random import Random
from typing import Any, Final

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from askless.agent.dialogue.core import Choice, answer
from askless.agent.domain.domain import Domain
from askless.agent.domain.load import load_domain
from askless.agent.domain.multi import MOST_PARTS, MultiDomain
from askless.agent.errors import InputError
from askless.agent.policy.features.encoder import Encoder
from askless.agent.policy.features.shared import SharedFeatures
from askless.agent.policy.features.topics import TopicFeatures
from askless.agent.policy.features.vectors import FlatBelief
from askless.clients.simulated.rollout import SUCCESS_REWARD, Encounter
from askless.clients.simulated.task import ENVIRONMENTS, Task

Observation = NDArray[np.float32]
_FEATURES: Final[dict[str, tuple[Callable[[Domain], Encoder], float]]] = {
    "flat": (FlatBelief, 1.0),
    "shared": (SharedFeatures, 8.0),
}
"""Each form of the state, with the largest value in it."""


class DialogueEnv(gymnasium.Env[Observation, np.int64]):
    """One step is one turn: the reward is −1, plus 20 at the end of a successful dialogue.

    `info["action_mask"]` and `action_masks()` give the allowed actions. An agent that picks
    another loses the turn: it says `repeat`. The turn limit is part of the task, which is scored
    there, so episodes terminate and are never truncated. `noise_seed` settles which words are
    confused.

    With several catalogues a step is a pick, the one that ends a turn costs 1, and a forbidden one
    says `reqmore`. The state then has one form, whatever `features` is.
    """

    def __init__(
        self,
        domain: str = "restaurants",
        env: int | None = None,
        features: str = "flat",
        noise_seed: int = 0,
    ) -> None:
        if env is not None and env not in ENVIRONMENTS:
            raise InputError(f"env is 1 to 6, or None for the default users, not {env!r}")
        if features not in _FEATURES:
            raise InputError(f"features is one of {', '.join(_FEATURES)}, not {features!r}")
        self._task = Task(load_domain(domain), env, noise_seed)
        encoder, self._high = _FEATURES[features]
        self._idle = "repeat"
        if isinstance(self._task.domain, MultiDomain):
            encoder, self._high, self._idle = TopicFeatures, float(MOST_PARTS), "reqmore"
        self._encoder = encoder(self._task.domain)
        self.actions = self._task.dialogue().actions
        self.action_space = spaces.Discrete(len(self.actions.all))
        self.observation_space = spaces.Box(0.0, self._high, (self._encoder.size,))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._rng = Random(int(self.np_random.integers(2**63)))
        while True:
            self._encounter = Encounter(self._task.dialogue(), self._task.users(self._rng))
            if self._encounter.ending is None:
                return self._listen(), {"action_mask": self.action_masks()}

    def step(self, action: np.int64) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        encounter = self._encounter
        if encounter.ending is not None:
            raise gymnasium.error.ResetNeeded("The dialogue is over; call reset()")
        picked = self.actions.all[action] if self._mask[action] else self.actions.get(self._idle)
        if not answer(encounter.dialogue, Choice(picked), "gymnasium", self._rng):
            return self._look(), 0.0, False, False, {"action_mask": self.action_masks()}
        encounter.advance()
        if encounter.ending is None:
            return self._listen(), -1.0, False, False, {"action_mask": self.action_masks()}
        success = encounter.user.succeeded()
        info = {"action_mask": self.action_masks(), "is_success": success}
        return self._observe(), SUCCESS_REWARD * success - 1.0, True, False, info

    def action_masks(self) -> NDArray[np.int8]:
        return np.array(self._mask, dtype=np.int8)

    def _listen(self) -> Observation:
        self._encounter.dialogue.hear(self._encounter.heard)
        return self._look()

    def _look(self) -> Observation:
        dialogue = self._encounter.dialogue
        self.actions, self._mask = dialogue.actions, dialogue.mask()
        self._observation = self._encoder.encode(dialogue)
        return self._observe()

    def _observe(self) -> Observation:
        return self._observation.clip(0.0, self._high)


gymnasium.register("askless/Dialogue-v0", entry_point=f"{__name__}:DialogueEnv")
