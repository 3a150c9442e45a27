"""Double duelling DQN (van Hasselt et al. 2016; Wang et al. 2016)."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from random import Random
from typing import Final

import torch
from torch import Tensor, nn

from askless.agent.adam import Adam
from askless.agent.policy.actor import FORBIDDEN, Actor
from askless.agent.policy.learner import REWARD_UNIT, in_units
from askless.agent.policy.networks import ActionNetwork
from askless.agent.policy.replay import Replay, Span
from askless.agent.policy.schedule import Schedule
from askless.agent.tensors import Stateful, blend

_STEPS_PER_TARGET: Final = 8


@dataclass(frozen=True, kw_only=True)
class DqnTuning:
    """Schedules run over dialogues seen. `follow` and `average` are rates per update."""

    batch: int
    updates_per_turn: Schedule
    learning_rate: Schedule
    weight_decay: Schedule
    epsilon: Schedule
    discount: Schedule
    waiver: Schedule
    follow: float
    average: Schedule


class QActor(Actor):
    """Q(s, a) = V(s) + A(s, a) − mean of A over allowed actions, in tens of reward."""

    margin = 0.5 / REWARD_UNIT
    epsilon: Tensor

    def __init__(self, network: ActionNetwork) -> None:
        super().__init__()
        self.network = network
        self.register_buffer("epsilon", torch.tensor(1.0))

    def scores(self, states: Tensor, masks: Tensor) -> Tensor:
        outputs, value = self.network.forward(states)
        advantage = outputs[..., 0]
        shares = masks / masks.sum(1, keepdim=True).clamp_(min=1)
        offset = value - (advantage * shares).sum(1, keepdim=True)
        return torch.where(masks, advantage + offset, FORBIDDEN)

    def exploring(self, states: Tensor, masks: Tensor, rng: Random) -> Tensor:
        chances = self.epsilon * masks / masks.sum(1, keepdim=True)
        best = self.scores(states, masks).argmax(1, keepdim=True)
        return chances.scatter_add_(1, best, (1 - self.epsilon).expand(len(best), 1))


class Dqn(Stateful):
    """The actor holds a running average of the weights that are trained."""

    def __init__(self, actor: QActor, tuning: DqnTuning) -> None:
        super().__init__()
        self.actor, self.online, self.target = actor, deepcopy(actor), deepcopy(actor)
        self._tuning = tuning
        self.optimiser = Adam(self.online.parameters())

    def learn(self, replay: Replay, fresh: Sequence[Span]) -> None:
        tuning, seen = self._tuning, replay.dialogues
        self.optimiser.rate = tuning.learning_rate(seen)
        self.optimiser.decay = tuning.weight_decay(seen)
        turns = sum(span.length for span in fresh)
        updates = max(1, round(tuning.updates_per_turn(seen) * turns))
        for done in range(0, updates, _STEPS_PER_TARGET):
            count = min(_STEPS_PER_TARGET, updates - done)
            self._update(replay, count)
            blend(self.target, self.online, 1 - (1 - tuning.follow) ** count)
            blend(self.actor, self.online, 1 - (1 - tuning.average(seen)) ** count)
        self.actor.epsilon.fill_(tuning.epsilon(seen))

    def _update(self, replay: Replay, count: int) -> None:
        """Take `count` steps. Their targets are worked out together, which is much cheaper."""
        tuning, seen = self._tuning, replay.dialogues
        places = replay.sample(count * tuning.batch)
        now, after = replay.steps.take(places), replay.steps.take(replay.following(places))
        with torch.no_grad():
            best = self.online.scores(after.states, after.masks).argmax(1, keepdim=True)
            future = self.target.scores(after.states, after.masks).gather(1, best)[:, 0]
            rewards = in_units(now.rewards, tuning.waiver(seen))
            targets = rewards + tuning.discount(seen) * future.masked_fill_(now.last, 0)
        columns = (now.states, now.masks, now.actions[:, None], targets[:, None])
        for states, masks, actions, target in zip(*(c.chunk(count) for c in columns), strict=True):
            taken = self.online.scores(states, masks).gather(1, actions)
            self.optimiser.descend(nn.functional.huber_loss(taken, target))
