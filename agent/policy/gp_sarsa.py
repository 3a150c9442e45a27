"""GP-SARSA (Gašić and Young 2014) with the kernel ⟨b, b'⟩·[a = a'].

With that kernel and complete dialogues the posterior is exactly that of Bayesian linear
regression on returns, one regression for each action, so no dictionary is needed.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Final

import torch
from torch import Tensor, nn

from askless.agent.policy.actor import FORBIDDEN, Actor
from askless.agent.policy.replay import Replay, Span
from askless.agent.policy.returns import discounted_returns
from askless.agent.tensors import Stateful

_DRAWS: Final = 16


@dataclass(frozen=True, kw_only=True)
class GpTuning:
    """`noise` is the returns' deviation; `boldness` widens the posterior when exploring."""

    noise: float
    boldness: float
    discount: float


class GaussianActor(Actor):
    """Action a's weights are Gaussian, with the mean `mean[a]` and covariance `covariance[a]`."""

    margin = 0.5
    mean: Tensor
    covariance: Tensor

    def __init__(self, features: int, actions: int, boldness: float) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(actions, features))
        self.register_buffer("covariance", torch.eye(features).repeat(actions, 1, 1))
        self._boldness = boldness

    def scores(self, states: Tensor, masks: Tensor) -> Tensor:
        return torch.where(masks, states @ self.mean.T, FORBIDDEN)

    def posterior(self, states: Tensor, masks: Tensor) -> tuple[Tensor, Tensor]:
        """Return each action's score and its standard deviation."""
        spread = ((states @ self.covariance) * states).sum(2).clamp(min=0).sqrt().T
        return self.scores(states, masks), spread

    def regressors(self, states: Tensor, actions: Tensor) -> tuple[Tensor, Tensor]:
        """Return each step's inputs, and the number of the regression that it teaches."""
        return states, actions

    def exploring(self, states: Tensor, masks: Tensor, rng: Random) -> Tensor:
        """Return how often each action wins among draws of Q; picking from that is one draw."""
        scores, spread = self.posterior(states, masks)
        generator = torch.Generator().manual_seed(rng.getrandbits(63))
        noise = torch.randn(_DRAWS, *spread.shape, generator=generator)
        winners = (scores + self._boldness * spread * noise).argmax(2)
        return nn.functional.one_hot(winners, spread.shape[1]).sum(0) / _DRAWS


class GpSarsa(Stateful):
    """Keeps XᵀX and Xᵀ·returns for each action, and recounts them when the replay is revised."""

    gram: Tensor
    moments: Tensor
    revision: Tensor

    def __init__(self, actor: GaussianActor, tuning: GpTuning) -> None:
        super().__init__()
        self.actor, self._tuning = actor, tuning
        self.register_buffer("gram", torch.zeros_like(actor.covariance, dtype=torch.float64))
        self.register_buffer("moments", torch.zeros_like(actor.mean, dtype=torch.float64))
        self.register_buffer("revision", torch.tensor(0))

    def learn(self, replay: Replay, fresh: Sequence[Span]) -> None:
        if self.revision != replay.revision:
            self.revision.fill_(replay.revision)
            self.gram.zero_()
            self.moments.zero_()
            fresh = replay.spans
        steps = replay.steps.take(replay.places(fresh))
        returns = discounted_returns(steps.rewards.double(), steps.last, self._tuning.discount)
        variance = self._tuning.noise**2
        inputs, actions = self.actor.regressors(steps.states, steps.actions)
        for action in set(actions.tolist()):
            taken = actions == action
            states = inputs[taken].double()
            self.gram[action] += states.T @ states
            self.moments[action] += states.T @ returns[taken]
            precision = self.gram[action] / variance + torch.eye(states.shape[1])
            covariance = torch.cholesky_inverse(torch.linalg.cholesky(precision))
            self.actor.covariance[action] = covariance
            self.actor.mean[action] = covariance @ self.moments[action] / variance
