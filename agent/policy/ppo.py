"""Proximal policy optimisation (Schulman et al. 2017), and REINFORCE as its plainest case."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from askless.agent.adam import Adam
from askless.agent.policy.learner import in_units
from askless.agent.policy.replay import Replay, Span, Steps, of_actions
from askless.agent.policy.returns import advantages
from askless.agent.policy.schedule import Schedule
from askless.agent.policy.softmax import SoftmaxActor, entropy
from askless.agent.tensors import Stateful


@dataclass(frozen=True, kw_only=True)
class PpoTuning:
    """One pass in one batch with `trace` 1 is REINFORCE with a learned baseline."""

    learning_rate: float
    passes: int
    batch: int
    trace: float
    discount: float
    entropy: float
    waiver: Schedule
    clip: float = 0.2


class Ppo(Stateful):
    def __init__(self, actor: SoftmaxActor, tuning: PpoTuning) -> None:
        super().__init__()
        self.actor, self._tuning = actor, tuning
        self.optimiser = Adam(actor.parameters(), tuning.learning_rate)

    def learn(self, replay: Replay, fresh: Sequence[Span]) -> None:
        tuning, steps = self._tuning, replay.steps.take(replay.places(fresh))
        with torch.no_grad():
            values = self.actor.evaluate(steps.states, steps.masks)[2]
        rewards = in_units(steps.rewards, tuning.waiver(replay.dialogues))
        gains = advantages(rewards, values, steps.last, tuning.discount, tuning.trace)
        for _ in range(tuning.passes):
            for rows in torch.randperm(len(gains)).chunk(1 + len(gains) // tuning.batch):
                self.optimiser.descend(
                    self.loss(steps.take(rows), gains[rows], (values + gains)[rows])
                )

    def loss(self, steps: Steps, gains: Tensor, returns: Tensor) -> Tensor:
        tuning = self._tuning
        log_chances, _, values = self.actor.evaluate(steps.states, steps.masks)
        ratio = of_actions(log_chances, steps).exp() / steps.chances
        gain = torch.minimum(ratio * gains, ratio.clamp(1 - tuning.clip, 1 + tuning.clip) * gains)
        return (
            (values - returns).square() / 2 - gain - tuning.entropy * entropy(log_chances)
        ).mean()
