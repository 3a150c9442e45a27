"""Any Gymnasium environment with discrete actions, as vectors, masks and numbered actions."""

from math import prod
from typing import Any, Final, NamedTuple

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

import askless.clients.environment  # noqa: F401  (registers askless/Dialogue-v0)
from askless.agent.errors import InputError

_DEFAULT_LIMIT: Final = 1000
_MOST_ACTIONS: Final = 1024
_MOST_NUMBERS_AN_EPISODE: Final = 2**27
_UNBOUNDED: Final = 1e6


class Observations:
    """Flattens an observation, divides each number by its bound if it has one, and appends a 1.

    The 1 gives linear models their intercept.
    """

    def __init__(self, space: spaces.Space[Any]) -> None:
        flat = spaces.flatten_space(space)
        assert isinstance(flat, spaces.Box)
        bound = np.maximum(np.abs(flat.low.astype(float)), np.abs(flat.high.astype(float)))
        self._space, self._scale = space, np.where((bound > 0) & (bound < _UNBOUNDED), bound, 1)
        self.portable = len(bound)
        self.size = self.portable + 1

    def encode(self, observation: Any, /) -> NDArray[np.float32]:
        vector = np.ones(self.size, dtype=np.float32)
        vector[:-1] = spaces.flatten(self._space, observation) / self._scale
        return vector


class Sight(NamedTuple):
    state: NDArray[np.float32]
    mask: NDArray[np.bool_]


class Reply(NamedTuple):
    """`terminated` means that the task is over, `truncated` only that time ran out."""

    sight: Sight
    reward: float
    terminated: bool
    truncated: bool
    success: bool | None


class World:
    """`limit` replaces the environment's own limit on an episode's steps."""

    def __init__(self, name: str, limit: int | None = None) -> None:
        try:
            env = gymnasium.make(name, max_episode_steps=limit)
        except (gymnasium.error.Error, ImportError) as error:
            raise InputError(f"Cannot make the Gymnasium environment {name}: {error}") from error
        own_limit = env.spec and env.spec.max_episode_steps
        self.name, self.limit = name, own_limit or _DEFAULT_LIMIT
        self._env = env if own_limit else gymnasium.wrappers.TimeLimit(env, self.limit)
        self._moves = _moves(name, env.action_space)
        self.actions = len(self._moves)
        self._anything = np.ones(self.actions, dtype=bool)
        if not env.observation_space.is_np_flattenable:
            raise InputError(f"{name} has observations of no fixed size: {env.observation_space}")
        self.encoder = Observations(env.observation_space)
        if self.encoder.size * self.limit > _MOST_NUMBERS_AN_EPISODE:
            raise InputError(
                f"{name} has {self.encoder.portable} numbers a step for up to {self.limit} steps; "
                f"an episode may hold {_MOST_NUMBERS_AN_EPISODE:,} in all"
            )

    def reset(self, seed: int) -> Sight:
        return self._sight(*self._env.reset(seed=seed))

    def step(self, action: int) -> Reply:
        observation, reward, terminated, truncated, info = self._env.step(self._moves[action])
        success = bool(info["is_success"]) if "is_success" in info else None
        sight = self._sight(observation, info)
        return Reply(sight, float(reward), bool(terminated), bool(truncated), success)

    def _sight(self, observation: Any, info: dict[str, Any]) -> Sight:
        mask = self._anything
        if np.shape(given := info.get("action_mask", ())) == mask.shape and np.any(given):
            mask = np.array(given, dtype=bool)
        return Sight(self.encoder.encode(observation), mask)


def _moves(name: str, space: spaces.Space[Any]) -> list[Any]:
    """List every action. Each combination of several discrete choices counts as one."""
    if isinstance(space, spaces.MultiBinary):
        space = spaces.MultiDiscrete(np.full(space.shape, 2), dtype=np.int8)
    if not isinstance(space, spaces.Discrete | spaces.MultiDiscrete):
        raise InputError(f"--gym needs discrete actions, but those of {name} are {space}")
    sizes = np.ravel(space.n if isinstance(space, spaces.Discrete) else space.nvec).tolist()
    if prod(sizes) > _MOST_ACTIONS:
        raise InputError(f"{name} has {prod(sizes)} actions; the most is {_MOST_ACTIONS}")
    if isinstance(space, spaces.Discrete):
        return list(range(space.start, space.start + space.n))
    return [
        (space.start + np.reshape(move, space.shape)).astype(space.dtype)
        for move in np.ndindex(*sizes)
    ]
