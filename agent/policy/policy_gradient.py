"""The actor of TUME's Algorithm 1: one step on −R · log π(a | s), with no value function."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch

from askless.agent.policy.learner import in_units
from askless.agent.policy.replay import Replay, Span, of_actions
from askless.agent.policy.returns import discounted_returns
from askless.agent.policy.schedule import Schedule
from askless.agent.policy.softmax import SoftmaxActor
from askless.agent.tensors import Trainable


@dataclass(frozen=True, kw_only=True)
class GradientTuning:
    learning_rate: float
    discount: float
    waiver: Schedule


class PolicyGradient(Trainable):
    """R is the discounted return, less its mean over the fresh turns."""

    def __init__(self, actor: SoftmaxActor, tuning: GradientTuning) -> None:
        super().__init__()
        self.actor, self._tuning = actor, tuning
        self.optimiser = torch.optim.Adam(actor.parameters(), tuning.learning_rate, fused=True)

    def learn(self, replay: Replay, fresh: Sequence[Span]) -> None:
        tuning, steps = self._tuning, replay.steps.take(replay.places(fresh))
        rewards = in_units(steps.rewards, tuning.waiver(replay.dialogues))
        returns = discounted_returns(rewards, steps.last, tuning.discount)
        log_chances = of_actions(self.actor.scores(steps.states, steps.masks), steps)
        self.descend(-((returns - returns.mean()) * log_chances).mean())
