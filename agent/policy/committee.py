"""The Bayesian committee of GP-SARSA policies (GP-MBCM; Gašić et al. 2015).

Each catalogue's member learns from that catalogue's picks alone, with the kernel
⟨x, x'⟩·[kind = kind'], x being the general features and those of the action's slot. All M members
judge every action: precision = Σ 1/σᵢ² − (M − 1)/k(x, x), and mean = Σ (μᵢ/σᵢ²) / precision.
"""

from typing import Final

import torch
from torch import Tensor

from askless.agent.domain.multi import MOST_PARTS
from askless.agent.policy.actor import FORBIDDEN
from askless.agent.policy.features.pairs import KINDS, slot_and_kind
from askless.agent.policy.features.topics import TOPIC_FEATURES, TOPIC_SLOT_FEATURES
from askless.agent.policy.gp_sarsa import GaussianActor

_INPUTS: Final = 1 + TOPIC_FEATURES + TOPIC_SLOT_FEATURES


def combine(means: Tensor, variances: Tensor, prior: Tensor) -> tuple[Tensor, Tensor]:
    """Return the committee's mean and variance from its members', which are [members, points]."""
    precision = (1 / variances).sum(0) - (len(means) - 1) / prior
    return (means / variances).sum(0) / precision, 1 / precision


class CommitteeActor(GaussianActor):
    """Regression number `member × KINDS + kind` is that member's for that kind of action."""

    def __init__(self, boldness: float) -> None:
        super().__init__(_INPUTS, MOST_PARTS * KINDS, boldness)

    def regressors(self, states: Tensor, actions: Tensor) -> tuple[Tensor, Tensor]:
        slots, kinds = slot_and_kind(states, actions)
        inputs = torch.cat([torch.ones(len(states), 1), states[:, :TOPIC_FEATURES], slots], 1)
        return inputs, states[:, -1].long() * KINDS + kinds

    def scores(self, states: Tensor, masks: Tensor) -> Tensor:
        return self.posterior(states, masks)[0]

    def posterior(self, states: Tensor, masks: Tensor) -> tuple[Tensor, Tensor]:
        rows, actions = masks.nonzero(as_tuple=True)
        inputs, regressions = self.regressors(states[rows], actions)
        kinds, taught = regressions % KINDS, self.mean.any(1).view(-1, KINDS)
        means, variances = torch.zeros(len(rows)), inputs.square().sum(1)
        for kind in set(kinds.tolist()):
            # A member that has no data of this kind is the prior, and drops out of the formula.
            members = taught[:, kind].nonzero()[:, 0] * KINDS + kind
            if len(members):
                at = (kinds == kind).nonzero()[:, 0]
                x = inputs[at]
                spreads = ((x @ self.covariance[members]) * x).sum(2).clamp(min=1e-6)
                means[at], variances[at] = combine(self.mean[members] @ x.T, spreads, variances[at])
        return (
            torch.full(masks.shape, FORBIDDEN).index_put_((rows, actions), means),
            torch.zeros(masks.shape).index_put_((rows, actions), variances.sqrt()),
        )
