"""Actor-critic with experience replay (Wang et al. 2017; for dialogue, Weisz et al. 2018)."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass

import torch
from torch import Tensor

from askless.agent.adam import Adam
from askless.agent.policy.learner import in_units
from askless.agent.policy.replay import Replay, Span, Steps, of_actions
from askless.agent.policy.returns import retrace
from askless.agent.policy.schedule import Schedule
from askless.agent.policy.softmax import SoftmaxActor, entropy
from askless.agent.tensors import Stateful, blend


@dataclass(frozen=True, kw_only=True)
class AcerTuning:
    learning_rate: float
    updates_per_dialogue: float
    dialogues_per_batch: int
    discount: float
    entropy: float
    waiver: Schedule
    truncation: float = 5.0
    trust_region: float = 1.0
    averaging: float = 0.95


class Acer(Stateful):
    def __init__(self, actor: SoftmaxActor, tuning: AcerTuning) -> None:
        super().__init__()
        self.actor, self.averaged, self._tuning = actor, deepcopy(actor), tuning
        self.optimiser = Adam(actor.parameters(), tuning.learning_rate)

    def learn(self, replay: Replay, fresh: Sequence[Span]) -> None:
        tuning = self._tuning
        spans, waiver = list(fresh), tuning.waiver(replay.dialogues)
        for _ in range(max(1, round(tuning.updates_per_dialogue * len(fresh)))):
            self.optimiser.descend(self.loss(replay.steps.take(replay.places(spans)), waiver))
            blend(self.averaged, self.actor, 1 - tuning.averaging)
            spans = replay.sample_spans(tuning.dialogues_per_batch)

    def loss(self, steps: Steps, waiver: float) -> Tensor:
        tuning = self._tuning
        log_chances, offsets, value = self.actor.evaluate(steps.states, steps.masks)
        q = value[:, None] + offsets
        with torch.no_grad():
            chances = log_chances.exp()
            v = (chances * q).sum(1)
            rho = of_actions(chances, steps) / steps.chances
            rewards = in_units(steps.rewards, waiver)
            targets = retrace(rewards, of_actions(q, steps), v, rho, steps.last, tuning.discount)
            # Only the picked action's chance is stored, so the expectation in the bias correction
            # is estimated from that action: ρ·(1 − c/ρ)₊ = (ρ − c)₊.
            weight = rho.clamp(max=tuning.truncation) * (targets - v)
            weight += (rho - tuning.truncation).clamp(min=0) * (of_actions(q, steps) - v)
            ascent = weight[:, None] * (-chances).scatter_add(
                1, steps.actions[:, None], torch.ones_like(value[:, None])
            )
            drift = chances - self.averaged.scores(steps.states, steps.masks).exp()
            ascent = within_trust_region(ascent, drift, tuning.trust_region)
        gain = (ascent * log_chances.masked_fill(~steps.masks, 0)).sum(1)
        error = (of_actions(q, steps) - targets).square() / 2
        return (error - gain - tuning.entropy * entropy(log_chances)).mean()


def within_trust_region(ascent: Tensor, drift: Tensor, limit: float) -> Tensor:
    """Project each row so that ascent · drift ≤ limit; `drift` is the logits' KL gradient."""
    excess = ((ascent * drift).sum(1) - limit).clamp(min=0)
    return ascent - (excess / drift.square().sum(1).clamp(min=1e-12))[:, None] * drift
