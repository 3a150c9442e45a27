"""Episodes that a time limit cut short, whose last step must not be learned as the end of the task.

The learners stop their returns at an episode's last step. So that step's reward is raised by the
discounted worth of the state it led to.
"""

import torch
from torch import Tensor

from askless.agent.policy.actor import Actor
from askless.agent.policy.replay import Replay, Span
from askless.agent.tensors import Tensors
from askless.server.learning.gym.recipes import Recipe


def steady_tail(rate: Tensor, discount: float) -> Tensor:
    """Return what an episode would go on to earn at this rate, for want of a value function."""
    return rate * discount / (1 - discount)


class Cuts:
    """Keeps the state after each cut episode, since its worth changes as the actor learns."""

    def __init__(self) -> None:
        self._rows: Tensors = {}

    def add(self, span: Span, rewards: Tensor, state: Tensor, mask: Tensor) -> None:
        row = {
            "turn": torch.tensor(span.start + span.length - 1),
            "reward": rewards[-1],
            "rate": rewards.mean(),
            "state": state,
            "mask": mask,
        }
        for name, value in row.items():
            self._rows[name] = torch.cat([self._rows.get(name, value[None][:0]), value[None]])

    @torch.no_grad()
    def bootstrap(self, replay: Replay, recipe: Recipe, actor: Actor) -> None:
        """Set the last reward of every cut episode in the replay, by today's estimates."""
        if not self._rows:
            return
        held = self._rows["turn"] >= replay.spans[0].start
        rows = self._rows = {name: column[held] for name, column in self._rows.items()}
        if recipe.worth:
            tails = recipe.discount * recipe.worth(actor, rows["state"], rows["mask"])
        else:
            tails = steady_tail(rows["rate"], recipe.discount)
        replay.steps.rewards[rows["turn"] % replay.capacity] = rows["reward"] + tails

    def export(self) -> Tensors:
        return self._rows

    def restore(self, tensors: Tensors) -> None:
        self._rows = tensors
