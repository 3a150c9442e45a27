"""Transition uncertainty (TUME; Chien, Liao and El Naqa 2020).

An encoder gives one Gaussian q(z | s, a) for each action, and only the chosen action's is used.
From z a decoder predicts the next state and a critic the extrinsic return. The bonus is the
paper's equation 5, KL(q_new(z | s, a) ‖ q_old(z | s, a)), old and new being before and after
learning from the transition. The penalty is max_k Q(s, k) − Q(s, a) over allowed actions.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

import torch
from torch import Tensor
from torch.distributions import Normal, kl_divergence

from askless.agent.policy.actor import FORBIDDEN
from askless.agent.policy.learner import REWARD_UNIT
from askless.agent.policy.networks import ActionNetwork, perceptron
from askless.agent.policy.replay import Replay, Span, Steps, of_actions
from askless.agent.policy.returns import discounted_returns
from askless.agent.policy.schedule import Schedule
from askless.agent.tensors import Trainable

LATENT: Final = 8
_REPLAYED_DIALOGUES: Final = 12


@dataclass(frozen=True, kw_only=True)
class TumeTuning:
    """As in the paper the bonus fades and the penalty grows. Each is at most its weight."""

    bonus: Schedule = Schedule({0: 0.2, 400: 0.05, 2000: 0.02})  # noqa: RUF009
    penalty: Schedule = Schedule({0: 0.0, 2000: 0.2})  # noqa: RUF009
    updates: int = 2
    discount: float = 0.98
    prior_weight: float = 0.01


class Tume(Trainable):
    """`encoder` has 2 × `LATENT` outputs. The decoder predicts the first `predicted` features."""

    usual_change: Tensor

    def __init__(self, encoder: ActionNetwork, predicted: int, tuning: TumeTuning) -> None:
        super().__init__()
        self.encoder = encoder
        self.decoder = perceptron([LATENT, 64, predicted])
        self.critic = perceptron([LATENT, 32, 1])
        self.register_buffer("usual_change", torch.tensor(0.0))
        self._predicted, self._tuning = predicted, tuning
        self.optimiser = torch.optim.Adam(self.parameters(), lr=2e-3, fused=True)

    def assess(self, replay: Replay, fresh: Sequence[Span]) -> tuple[Tensor, Tensor]:
        steps = replay.steps.take(replay.places(fresh))
        with torch.no_grad():
            old = self.belief(steps)
        for _ in range(self._tuning.updates):
            spans = [*fresh, *replay.sample_spans(_REPLAYED_DIALOGUES)]
            self.descend(self.loss(replay.steps.take(replay.places(spans))))
        with torch.no_grad():
            change = kl_divergence(self.belief(steps), old).sum(1).clamp_(min=0) * ~steps.last
            # The raw change shrinks by orders of magnitude in training; only its ratio matters.
            self.usual_change.lerp_(change.mean(), 0.1 if self.usual_change else 1.0)
            surprise = change / (change + self.usual_change + 1e-12)
            regret = self.regret(steps).tanh()
        seen = replay.dialogues
        return self._tuning.bonus(seen) * surprise, self._tuning.penalty(seen) * regret

    def belief(self, steps: Steps) -> Normal:
        """Return q(z | s, a): the action gates all heads but its own."""
        heads, _ = self.encoder.forward(steps.states)
        mean, log_spread = heads[torch.arange(len(heads)), steps.actions].chunk(2, dim=1)
        return Normal(mean, (log_spread - 1).clamp(-5, 2).exp(), validate_args=False)

    def regret(self, steps: Steps) -> Tensor:
        means = self.encoder.forward(steps.states)[0][..., :LATENT]
        values = torch.where(steps.masks, self.critic(means)[..., 0], FORBIDDEN)
        return values.amax(1) - of_actions(values, steps)

    def loss(self, steps: Steps) -> Tensor:
        """Sum the decoder's, encoder's and critic's losses over whole dialogues."""
        belief = self.belief(steps)
        z = belief.rsample()
        following = steps.states[:, : self._predicted].roll(-1, 0)
        decoding: Tensor = (self.decoder(z) - following).square().sum(1) * ~steps.last / 2
        prior = (belief.mean.square() + belief.variance - 1) / 2 - belief.stddev.log()
        returns = discounted_returns(steps.extrinsic, steps.last, self._tuning.discount)
        valuing: Tensor = (self.critic(z)[:, 0] - returns / REWARD_UNIT).square()
        losses: Tensor = decoding + self._tuning.prior_weight * prior.sum(1) + valuing
        return losses.mean()
