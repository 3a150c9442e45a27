"""The actor of TUME's Algorithm 1: one step on −R · log π(a | s), with no value function."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

import torch
from torch import Tensor

from askless.agent.adam import Adam
from askless.agent.policy.learner import in_units
from askless.agent.policy.replay import Replay, Span, of_actions
from askless.agent.policy.returns import discounted_returns
from askless.agent.policy.schedule import Schedule
from askless.agent.policy.softmax import SoftmaxActor
from askless.agent.tensors import Stateful

_BASELINE_RATE: Final = 0.3


@dataclass(frozen=True, kw_only=True)
class GradientTuning:
    """A step that moves the policy by a mean KL of more than `trust` is shortened to about that."""

    learning_rate: Schedule
    discount: float
    waiver: Schedule
    trust: float = 0.01


class PolicyGradient(Stateful):
    """R is the discounted return, less its running mean over earlier rounds."""

    baseline: Tensor

    def __init__(self, actor: SoftmaxActor, tuning: GradientTuning) -> None:
        super().__init__()
        self.actor, self._tuning = actor, tuning
        self.register_buffer("baseline", torch.tensor(torch.nan))
        # With so few and so large steps, Adam's usual momentum carries a good policy off a cliff.
        self.optimiser = Adam(actor.parameters(), betas=(0.5, 0.999))

    def learn(self, replay: Replay, fresh: Sequence[Span]) -> None:
        tuning, steps = self._tuning, replay.steps.take(replay.places(fresh))
        self.optimiser.rate = tuning.learning_rate(replay.dialogues)
        rewards = in_units(steps.rewards, tuning.waiver(replay.dialogues))
        returns = discounted_returns(rewards, steps.last, tuning.discount)
        log_chances = self.actor.scores(steps.states, steps.masks)
        before = [weights.detach().clone() for weights in self.actor.parameters()]
        baseline = returns.mean() if self.baseline.isnan() else self.baseline
        self.optimiser.descend(-((returns - baseline) * of_actions(log_chances, steps)).mean())
        self.baseline = baseline.lerp(returns.mean(), _BASELINE_RATE)
        with torch.no_grad():
            after = self.actor.scores(steps.states, steps.masks)
            moved = (log_chances.exp() * (log_chances - after)).sum(1).mean()
            if moved > tuning.trust:
                for weights, old in zip(self.actor.parameters(), before, strict=True):
                    weights.lerp_(old, 1 - (tuning.trust / moved).sqrt())
