"""Variational information maximising exploration (VIME; Houthooft et al. 2016).

A network with independent Gaussian weights predicts the next state. The surprise is the KL
between its posteriors after and before one transition, to second order: ½ Σ g² / H, where g is
the gradient of that transition's expected loss, H_μ = 1 / σ² and H_ρ = 2 · sigmoid(ρ)² / σ².

The paper samples weights. With one hidden layer the expectation over them has a closed form, and
so has each transition's sum, which lets a whole round be scored with one backward pass.
"""

import math
from typing import Final, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import one_hot, pad, softplus

from askless.agent.adam import Adam
from askless.agent.exploration.bonus import Transitions
from askless.agent.exploration.dynamics import DynamicsBonus, DynamicsTuning

_HIDDEN: Final = 32
_PRIOR_SPREAD: Final = 0.5
_FIRST_RHO: Final = -3.0
_NOISE: Final = 0.5
"""The deviation of each feature of the next state about its prediction."""


class Moments(NamedTuple):
    mean: Tensor
    variance: Tensor

    def with_constant(self) -> "Moments":
        return Moments(pad(self.mean, (0, 1), value=1.0), pad(self.variance, (0, 1)))

    def rectified(self) -> "Moments":
        """Return the moments of max(0, x) for Gaussian x."""
        spread = self.variance.sqrt()
        ratio = self.mean / spread
        positive = torch.special.ndtr(ratio)
        edge = spread * (-ratio.square() / 2).exp() / math.sqrt(2 * math.pi)
        mean = self.mean * positive + edge
        square = (self.mean.square() + self.variance) * positive + self.mean * edge
        return Moments(mean, (square - mean.square()).clamp(min=0))


class BayesianLayer(nn.Module):
    """Weights are N(μ, σ²) with σ = softplus(ρ). The last row holds the biases."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.mu = nn.Parameter(torch.randn(inputs + 1, outputs) / math.sqrt(3 * inputs))
        self.rho = nn.Parameter(torch.full((inputs + 1, outputs), _FIRST_RHO))

    def forward(self, given: Moments) -> Moments:
        x, u = given.with_constant()
        variance = u @ self.mu.square() + (x.square() + u) @ softplus(self.rho).square()
        return Moments(x @ self.mu, variance)

    def divergence(self) -> Tensor:
        """Return the KL from the prior."""
        spread, mean = softplus(self.rho) / _PRIOR_SPREAD, self.mu / _PRIOR_SPREAD
        return ((mean.square() + spread.square() - 1) / 2 - spread.log()).sum()

    @torch.no_grad()
    def gain(self, given: Moments, a: Tensor, b: Tensor) -> Tensor:
        """Return each row's ½ Σ g² / H. `a` and `b` are its gradients at the output's moments.

        For an input of mean x and variance u, g_μ = a·x + 2b·μ·u and g_σ = 2b·σ·(x² + u).
        """
        (x, u), mu, variance = given.with_constant(), self.mu, softplus(self.rho).square()
        by_output = (
            a.square() * (x.square() @ variance)
            + 4 * a * b * ((x * u) @ (variance * mu))
            + 4 * b.square() * (u.square() @ (variance * mu.square()))
            + 2 * b.square() * ((x.square() + u).square() @ variance.square())
        )
        return by_output.sum(1) / 2


class Vime(DynamicsBonus):
    """Reads all `features` and the action, and predicts the first `predicted` features."""

    def __init__(self, features: int, actions: int, predicted: int, tuning: DynamicsTuning) -> None:
        super().__init__(tuning)
        self.first = BayesianLayer(features + actions, _HIDDEN)
        self.second = BayesianLayer(_HIDDEN, predicted)
        self._actions, self._predicted = actions, predicted
        self.optimiser = Adam(self.parameters(), 5e-3)

    def surprise(self, transitions: Transitions) -> Tensor:
        given, hidden, active, out = self._layers(transitions)
        slopes = torch.autograd.grad(self._misfit(out, transitions).sum(), [*hidden, *out])
        return self.first.gain(given, *slopes[:2]) + self.second.gain(active, *slopes[2:])

    def loss(self, transitions: Transitions, held: int) -> Tensor:
        """Return the negative variational bound, per transition."""
        divergence = self.first.divergence() + self.second.divergence()
        return self.misfit(transitions).mean() + divergence / held

    def misfit(self, transitions: Transitions) -> Tensor:
        """Return each row's −E log p(s' | s, a) over the weights, up to a constant."""
        return self._misfit(self._layers(transitions)[-1], transitions)

    def _layers(self, transitions: Transitions) -> tuple[Moments, Moments, Moments, Moments]:
        x = torch.cat([transitions.states, one_hot(transitions.actions, self._actions)], dim=1)
        given = Moments(x, torch.zeros_like(x))
        hidden = self.first.forward(given)
        active = hidden.rectified()
        return given, hidden, active, self.second.forward(active)

    def _misfit(self, out: Moments, transitions: Transitions) -> Tensor:
        errors = (out.mean - transitions.following[:, : self._predicted]).square() + out.variance
        return errors.sum(1) * transitions.known / (2 * _NOISE**2)
