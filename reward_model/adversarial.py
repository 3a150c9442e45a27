"""The adversarial reward estimator of GDPL (Takanobu et al. 2019).

f(s, a, s') = g(s, a) + γ·h(s') − h(s) is trained to be high on demonstrations and low on the
policy's own steps. The released loss is linear in f, which lets f diverge; both of ours have a
finite optimum. The reward's −log π term is left out, since it pays for long dialogues.
"""

from collections.abc import Sequence
from typing import Final

import numpy as np
import torch
from torch import Tensor, nn

from askless.agent.adam import Adam
from askless.agent.tensors import Stateful
from askless.reward_model.reading.picks import ACTION, PICK_COLUMNS, STATE
from askless.reward_model.reading.turns import COLUMNS, HEARD, REPLY, STANDING, Rows

BOUND: Final = 0.25
"""The most that one turn's shaping can be, either way, in turn costs, with one catalogue."""
FLOOR: Final = -4.0
"""The least that f counts for in the reward of a pick."""
RIVALRY: Final = 0.03
"""λ, the weight of the policy's states. At 1 the estimator soon tells every simulated state from
a human one, all picks sink to the floor, and the policy learns only to say little."""
_UNITS: Final = 50
_DISCOUNT: Final = 0.99
_LARGEST_EXPONENT: Final = 5.0


class Guide(Stateful):
    """Learns a reward for each step from demonstrations. Dialogues are given as their rows."""

    def learn(self, demonstrations: Sequence[Rows], own: Sequence[Rows]) -> None:
        """Take one step towards telling the demonstrations from the policy's own dialogues."""
        raise NotImplementedError

    def shaping(self, dialogues: Sequence[Rows]) -> Rows:
        """Return the reward of the dialogues' steps, laid end to end."""
        raise NotImplementedError


class Adversary(Guide):
    """The networks g and h. They start by saying nothing."""

    def __init__(self, state: int, action: int, rate: float, decay: float) -> None:
        super().__init__()
        self.g, self.h = _network(state + action), _network(state)
        self.optimiser = Adam(self.parameters(), rate, decay=decay)

    def f(self, states: Tensor, goes_on: Tensor, *actions: Tensor) -> list[Tensor]:
        """Return f of each step, once for each of the `actions` put in its place."""
        potentials = self.h(states)
        following = _DISCOUNT * (potentials.roll(-1, 0) * goes_on)
        values = (self.g(torch.cat([states, each], 1)) + following - potentials for each in actions)
        return [value[:, 0] for value in values]


class TurnAdversary(Adversary):
    """For one catalogue. A state is the turn before and what the user has just said.

    The loss is logistic, and the shaping is squashed to within `BOUND`.
    """

    def __init__(self) -> None:
        super().__init__(len(COLUMNS) + len(HEARD), len(REPLY), rate=2e-3, decay=0.1)

    def learn(self, demonstrations: Sequence[Rows], own: Sequence[Rows]) -> None:
        values = self._values([*demonstrations, *own])
        self.optimiser.descend(logistic_loss(values, sum(map(len, demonstrations))))

    @torch.no_grad()
    def shaping(self, dialogues: Sequence[Rows]) -> Rows:
        return (BOUND * self._values(dialogues).tanh()).numpy()

    def _values(self, dialogues: Sequence[Rows]) -> Tensor:
        turns, goes_on = end_to_end(dialogues)
        states = torch.cat([(turns * goes_on).roll(1, 0), turns[:, : len(HEARD)]], 1)
        return self.f(states, goes_on, turns[:, len(HEARD) + len(STANDING) :])[0]


class PickAdversary(Adversary):
    """For several catalogues: maximum-entropy inverse RL over state-action pairs.

    It maximises E_human f − E_human Σ_a exp f − λ·E_policy Σ_a exp f. The optimum is
    exp f = π_human(a | s) / (1 + λ·p_policy(s) / p_human(s)): an action is worth its likelihood,
    less where the policy goes and people do not. The reward is `weight` × min(0, f + `slack`), so
    saying more never pays.
    """

    def __init__(self, weight: float = 1.0, slack: float = -0.5) -> None:
        super().__init__(STATE, ACTION, rate=5e-3, decay=0.02)
        self._weight, self._slack = weight, slack

    def learn(self, demonstrations: Sequence[Rows], own: Sequence[Rows]) -> None:
        rows, goes_on = end_to_end([*demonstrations, *own])
        states, taken, drawn, others, _ = torch.split(rows, list(PICK_COLUMNS), 1)
        value, other = self.f(states, goes_on, taken, drawn)
        # The action drawn stands for all those not taken, so no importance weight is needed.
        mass = _exp(value) + others[:, 0] * _exp(other)
        shown = sum(map(len, demonstrations))
        self.optimiser.descend((mass - value)[:shown].mean() + RIVALRY * mass[shown:].mean())

    @torch.no_grad()
    def shaping(self, dialogues: Sequence[Rows]) -> Rows:
        return (
            self._weight * (self.values(dialogues).clamp(min=FLOOR) + self._slack).clamp(max=0)
        ).numpy()

    def values(self, dialogues: Sequence[Rows]) -> Tensor:
        rows, goes_on = end_to_end(dialogues)
        return self.f(rows[:, :STATE], goes_on, rows[:, STATE : STATE + ACTION])[0]


def end_to_end(dialogues: Sequence[Rows]) -> tuple[Tensor, Tensor]:
    """Return all the rows, and a column that is 0 in each dialogue's last and 1 elsewhere."""
    rows = torch.from_numpy(np.concatenate(dialogues))
    goes_on = torch.ones(len(rows), 1)
    goes_on[np.cumsum([len(each) for each in dialogues]) - 1] = 0
    return rows, goes_on


def logistic_loss(logits: Tensor, shown: int) -> Tensor:
    """The first `shown` logits are the demonstrations'. Both classes weigh the same."""
    softplus = nn.functional.softplus
    return softplus(-logits[:shown]).mean() + softplus(logits[shown:]).mean()


def _exp(values: Tensor) -> Tensor:
    """The exponential, carried on as a straight line where it could overflow."""
    capped = values.clamp(max=_LARGEST_EXPONENT)
    return capped.exp() * (1 + values - capped)


def _network(inputs: int) -> nn.Sequential:
    output = nn.Linear(_UNITS, 1)
    nn.init.zeros_(output.weight)
    nn.init.zeros_(output.bias)
    return nn.Sequential(nn.Linear(inputs, _UNITS), nn.ReLU(), output)
