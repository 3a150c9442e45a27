"""Meta-learning a reward by differentiating through the updates of policies that learn from it.

With θ_{k+1} = θ_k + update(θ_k, r_η(round k)), the objective is Σ_k A_k log π_θk(round k), where
A_k is the advantage of round k in *lifetime* extrinsic return, held constant.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Final, NamedTuple, Protocol

import torch
from torch import Tensor, nn

from askless.agent.adam import Adam
from askless.agent.policy.returns import accumulate_back
from askless.agent.policy.schedule import Schedule
from askless.agent.tensors import Stateful
from askless.reward_model.intrinsic.networks import MEMORY, LifetimeValue, RecurrentReward, Sizes

_VALUE_RATE: Final = 3e-3


class Round(NamedTuple):
    """What a cohort did between two updates.

    `steps` has a row for each thing to reward, and `lives` says whose it is. The rest have a row a
    life. `log_chances` and `entropies` are summed over the round and are functions of the policies.
    """

    steps: Tensor
    lives: Tensor
    summaries: Tensor
    earned: Tensor
    log_chances: Tensor
    entropies: Tensor


class Cohort(Protocol):
    """Lifetimes side by side, each a policy on a task of its own. `ages` count rounds."""

    ages: Tensor
    rounds: int

    def play(self) -> Round: ...

    def learn(self, rewards: Tensor, knobs: Tensor) -> None:
        """Update the policies, differentiably, on the round just played, and age them."""

    def renew(self, ended: Tensor) -> None:
        """Give the marked lives a new task and a blank policy."""

    def detach(self) -> None:
        """Forget how the policies came about."""


@dataclass(frozen=True, kw_only=True)
class MetaTuning:
    """`discount` and `trace` are per round, and the graph is kept through `window` rounds.

    Half the batch lives to the end. The other half is cut short after `short_life` rounds on
    average, since most of what there is to learn lies early in life.
    """

    lives: int
    window: int
    discount: float
    trace: float
    entropy: Schedule
    learning_rate: Schedule
    short_life: float


class MetaLearner(Stateful):
    """`knobs` are the inner learner's settings, which the same gradient tunes."""

    updates: Tensor

    def __init__(self, sizes: Sizes, knobs: Tensor, tuning: MetaTuning) -> None:
        super().__init__()
        self.reward, self.value = RecurrentReward(sizes), LifetimeValue(sizes)
        self.knobs = nn.Parameter(knobs.clone())
        self.register_buffer("updates", torch.tensor(0))
        self.tuning = tuning
        self._reward_steps, self._value_steps = (
            Adam(weights, _VALUE_RATE, betas=(0.9, 0.99), clip=1.0)
            for weights in ([*self.reward.parameters(), self.knobs], self.value.parameters())
        )

    def improve(self, cohort: Cohort) -> Iterator[float]:
        """Update for as long as asked, yielding each window's mean extrinsic return a round."""
        for objective, value_error, earned in self.windows(cohort, staggered=True):
            self._reward_steps.rate = self.tuning.learning_rate(int(self.updates))
            self._reward_steps.descend(-objective)
            self._value_steps.descend(value_error)
            self.updates += 1
            yield earned

    def windows(self, cohort: Cohort, *, staggered: bool) -> Iterator[tuple[Tensor, Tensor, float]]:
        """Yield each window's objective, the value's squared error and the mean return a round.

        `staggered` ends the first lives at random ages, so that a batch soon holds every age.
        """
        tuning, count = self.tuning, len(cohort.ages)
        spans = torch.randint(cohort.rounds, (count,)) + 1 if staggered else self._spans(cohort)
        memories, value_memories = torch.zeros(2, count, MEMORY)
        while True:
            rows = []
            for _ in range(tuning.window):
                played = cohort.play()
                cohort.learn(self.reward(played.steps, played.lives, memories), self.knobs)
                before = value_memories
                memories = self.reward.memory(played.summaries, memories)
                value_memories = self.value.memory(played.summaries, value_memories)
                ended, alive = cohort.ages >= spans, cohort.ages < cohort.rounds
                rows.append((*played[3:], before, value_memories.detach(), ended, alive))
                if ended.any():
                    cohort.renew(ended)
                    spans = torch.where(ended, self._spans(cohort), spans)
                    memories = memories * ~ended[:, None]
                    value_memories = value_memories * ~ended[:, None]
            yield self._judge(*(torch.stack(column, dim=1) for column in zip(*rows, strict=True)))
            cohort.detach()
            memories, value_memories = memories.detach(), value_memories.detach()

    def _judge(self, *columns: Tensor) -> tuple[Tensor, Tensor, float]:
        """Each column is [lives, rounds]. A life that was only cut short is bootstrapped."""
        earned, log_chances, entropies, before, after, ended, alive = columns
        tuning = self.tuning
        # The network's output is a return per round, whatever the horizon.
        horizon = 1 / (1 - min(tuning.discount, 0.99))
        values = horizon * self.value(before)
        with torch.no_grad():
            errors = earned + tuning.discount * horizon * self.value(after) * alive - values
            carry = tuning.discount * tuning.trace * ~ended
            carry[:, -1] = 0
            advantages = accumulate_back(errors.flatten(), carry.flatten()).view_as(errors)
        objective = advantages * log_chances + tuning.entropy(int(self.updates)) * entropies
        value_error = ((values.detach() + advantages - values) / horizon).square()
        return objective.mean(), value_error.mean(), float(earned.mean())

    def _spans(self, cohort: Cohort) -> Tensor:
        drawn = torch.empty(len(cohort.ages)).exponential_() * self.tuning.short_life
        drawn[::2] = cohort.rounds
        return drawn.ceil().clamp(1, cohort.rounds).long()
