"""The actor of TUME's Algorithm 1: one step on −R · log π(a | s), with no value function."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

import torch
from torch import Tensor

from askless.agent.policy.learner import in_units
from askless.agent.policy.replay import Replay, Span, of_actions
from askless.agent.policy.returns import discounted_returns
from askless.agent.policy.schedule import Schedule
from askless.agent.policy.softmax import SoftmaxActor
from askless.agent.tensors import Trainable

_BASELINE_RATE: Final = 0.3


@dataclass(frozen=True, kw_only=True)
class GradientTuning:
    learning_rate: float
    discount: float
    waiver: Schedule


class PolicyGradient(Trainable):
    """R is the discounted return, less its running mean over earlier rounds."""

    baseline: Tensor

    def __init__(self, actor: SoftmaxActor, tuning: GradientTuning) -> None:
        super().__init__()
        self.actor, self._tuning = actor, tuning
        self.register_buffer("baseline", torch.tensor(torch.nan))
        # With so few and so large steps, Adam's usual momentum carries a good policy off a cliff.
        self.optimiser = torch.optim.Adam(
            actor.parameters(), tuning.learning_rate, betas=(0.5, 0.999), fused=True
        )

    def learn(self, replay: Replay, fresh: Sequence[Span]) -> None:
        tuning, steps = self._tuning, replay.steps.take(replay.places(fresh))
        rewards = in_units(steps.rewards, tuning.waiver(replay.dialogues))
        returns = discounted_returns(rewards, steps.last, tuning.discount)
        log_chances = of_actions(self.actor.scores(steps.states, steps.masks), steps)
        baseline = returns.mean() if self.baseline.isnan() else self.baseline
        self.descend(-((returns - baseline) * log_chances).mean())
        self.baseline = baseline.lerp(returns.mean(), _BASELINE_RATE)
