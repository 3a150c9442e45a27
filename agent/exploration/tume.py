"""Transition uncertainty (TUME; Chien, Liao and El Naqa 2020).

An encoder gives one Gaussian q(z | s, a) for each action, and only the chosen action's is used.
From z a decoder predicts the next state and a critic the extrinsic return. The penalty is
max_k Q(s, k) − Q(s, a) over allowed actions.

The paper gives two bonuses, old and new being before and after learning from the transition:
KL(q_new(z | s, a) ‖ q_old(z | s, a)) in equation 5, and KL(q_new(z | s', a') ‖ q_old(z | s, a))
in Algorithm 1.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

import torch
from torch import Tensor
from torch.distributions import Normal, kl_divergence

from askless.agent.adam import Adam
from askless.agent.exploration.gating import Gated, Ungated
from askless.agent.policy.actor import FORBIDDEN
from askless.agent.policy.learner import REWARD_UNIT
from askless.agent.policy.networks import perceptron
from askless.agent.policy.replay import Replay, Span, Steps, of_actions
from askless.agent.policy.returns import discounted_returns
from askless.agent.policy.schedule import Schedule
from askless.agent.tensors import Stateful

_WINDOW: Final = 5


@dataclass(frozen=True, kw_only=True)
class TumeTuning:
    """As in the paper the bonus fades and the penalty grows. Each is at most its weight.

    `next_pair` picks Algorithm 1's bonus, and `stepwise` its order of updates. Otherwise each of
    a round's `updates` is on the fresh dialogues and some `replayed` ones.
    """

    bonus: Schedule
    penalty: Schedule | None
    latent: int = 8
    next_pair: bool = False
    stepwise: bool = False
    updates: int = 2
    replayed: int = 12
    learning_rate: float = 2e-3
    discount: float = 0.98
    prior_weight: float = 0.01


class Tume(Stateful):
    """`encoder` has 2 × `latent` outputs. The decoder predicts the first `predicted` features."""

    usual_change: Tensor

    def __init__(self, encoder: Gated | Ungated, predicted: int, tuning: TumeTuning) -> None:
        super().__init__()
        self.encoder = encoder
        self.decoder = perceptron([tuning.latent, 64, predicted])
        self.critic = perceptron([tuning.latent, 32, 1])
        self.register_buffer("usual_change", torch.tensor(0.0))
        self._predicted, self._tuning = predicted, tuning
        self.optimiser = Adam(self.parameters(), tuning.learning_rate)

    def assess(self, replay: Replay, fresh: Sequence[Span]) -> tuple[Tensor, Tensor]:
        tuning, steps = self._tuning, replay.steps.take(replay.places(fresh))
        change = (
            self._learn_by_step(steps) if tuning.stepwise else self._learn(replay, fresh, steps)
        )
        change = change.clamp_(min=0) * ~steps.last
        # The raw change shrinks by orders of magnitude in training; only its ratio matters.
        self.usual_change.lerp_(change.mean(), 0.1 if self.usual_change else 1.0)
        bonus = tuning.bonus(replay.dialogues) * (change / (change + self.usual_change + 1e-12))
        if tuning.penalty is None:
            return bonus, torch.zeros_like(bonus)
        return bonus, tuning.penalty(replay.dialogues) * self.regret(steps).tanh()

    def belief(self, steps: Steps) -> Normal:
        """Return q(z | s, a)."""
        mean, log_spread = self.encoder.chosen(steps.states, steps.actions).chunk(2, dim=1)
        return Normal(mean, (log_spread - 1).clamp(-5, 2).exp(), validate_args=False)

    @torch.no_grad()
    def regret(self, steps: Steps) -> Tensor:
        means = self.encoder.every(steps.states)[..., : self._tuning.latent]
        values = torch.where(steps.masks, self.critic(means)[..., 0], FORBIDDEN)
        return values.amax(1) - of_actions(values, steps)

    def loss(self, steps: Steps) -> Tensor:
        """Sum the decoder's, encoder's and critic's losses over whole dialogues."""
        belief = self.belief(steps)
        z = belief.rsample()
        return (self._model_losses(steps, belief, z) + self._critic_losses(steps, z)).mean()

    def _learn(self, replay: Replay, fresh: Sequence[Span], steps: Steps) -> Tensor:
        with torch.no_grad():
            old = self.belief(steps)
        for _ in range(self._tuning.updates):
            spans = [*fresh, *replay.sample_spans(self._tuning.replayed)]
            self.optimiser.descend(self.loss(replay.steps.take(replay.places(spans))))
        return self._change(steps, old)

    def _learn_by_step(self, steps: Steps) -> Tensor:
        """After each turn, update on its dialogue's last five transitions; then train the critic.

        The actor stays the same during a dialogue, so this can wait until the dialogue is over.
        """
        change, start = torch.zeros(len(steps.last)), 0
        for turn, last in enumerate(steps.last.tolist()):
            if last:
                start = turn + 1
                continue
            window = steps.take(torch.arange(max(start, turn + 1 - _WINDOW), turn + 2))
            window.last[-1] = True
            old = self.belief(window)
            self.optimiser.descend(self._model_losses(window, old, old.rsample()).mean())
            change[turn] = self._change(window, old)[-2]
        for _ in range(self._tuning.updates):
            self.optimiser.descend(self._critic_losses(steps, self.belief(steps).rsample()).mean())
        return change

    @torch.no_grad()
    def _change(self, steps: Steps, old: Normal) -> Tensor:
        new = self.belief(steps)
        if self._tuning.next_pair:
            new = Normal(new.mean.roll(-1, 0), new.stddev.roll(-1, 0), validate_args=False)
        return kl_divergence(new, old).sum(1)

    def _model_losses(self, steps: Steps, belief: Normal, z: Tensor) -> Tensor:
        following = steps.states[:, : self._predicted].roll(-1, 0)
        decoding: Tensor = (self.decoder(z) - following).square().sum(1) * ~steps.last / 2
        prior: Tensor = (belief.mean.square() + belief.variance - 1) / 2 - belief.stddev.log()
        return decoding + self._tuning.prior_weight * prior.sum(1)

    def _critic_losses(self, steps: Steps, z: Tensor) -> Tensor:
        returns = discounted_returns(steps.extrinsic, steps.last, self._tuning.discount)
        values: Tensor = self.critic(z)[:, 0]
        return (values - returns / REWARD_UNIT).square()
