"""Each `--policy` with its settings for Gymnasium. No cost is waived: that is for dialogue."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Final

from torch import Tensor, nn

from askless.agent.policy.acer import Acer, AcerTuning
from askless.agent.policy.actor import Actor
from askless.agent.policy.dqn import Dqn, DqnTuning, QActor
from askless.agent.policy.gp_sarsa import GaussianActor, GpSarsa, GpTuning
from askless.agent.policy.learner import REWARD_UNIT, Learner
from askless.agent.policy.networks import ActionNetwork, FlatNetwork
from askless.agent.policy.policy_gradient import GradientTuning, PolicyGradient
from askless.agent.policy.ppo import Ppo, PpoTuning
from askless.agent.policy.schedule import Schedule
from askless.agent.policy.softmax import SoftmaxActor

_HIDDEN: Final = (64, 64)
_DISCOUNT: Final = 0.98
_NOTHING: Final = Schedule({0: 0.0})
DQN: Final = DqnTuning(
    batch=64,
    updates_per_turn=Schedule({200: 0.5, 400: 0.2}),
    learning_rate=Schedule({0: 1e-3}),
    weight_decay=_NOTHING,
    epsilon=Schedule({0: 1.0, 100: 0.05}),
    discount=Schedule({0: _DISCOUNT}),
    waiver=_NOTHING,
    follow=0.02,
    average=Schedule({0: 0.02}),
)
PPO: Final = PpoTuning(
    learning_rate=1e-3,
    passes=4,
    batch=128,
    trace=0.9,
    discount=_DISCOUNT,
    entropy=0.001,
    waiver=_NOTHING,
)
REINFORCE: Final = replace(PPO, learning_rate=3e-3, passes=1, batch=2**27, trace=1.0)
ACER: Final = AcerTuning(
    learning_rate=1e-3,
    updates_per_dialogue=4,
    dialogues_per_batch=4,
    discount=_DISCOUNT,
    entropy=0.001,
    waiver=_NOTHING,
)
GP_SARSA: Final = GpTuning(noise=5.0, boldness=2.0, discount=_DISCOUNT)
ACTOR: Final = GradientTuning(
    learning_rate=Schedule({0: 0.015, 130: 0.002}), discount=0.95, waiver=_NOTHING
)


@dataclass(frozen=True)
class Recipe:
    """`worth` gives the actor's V(s) in reward, from states and masks, if it estimates one."""

    actor: Callable[[int, int], Actor]
    learner: Callable[[Any], Learner]
    worth: Callable[[Any, Tensor, Tensor], Tensor] | None
    discount: float = _DISCOUNT


class _TanhNetwork(ActionNetwork):
    """The TUME paper's actor: one tanh layer.

    Observations seldom come near their bounds, so they are magnified. Otherwise the biases learn
    faster than the weights, and the policy leans to one action.
    """

    def __init__(self, features: int, actions: int) -> None:
        super().__init__()
        self.hidden, self.out = nn.Linear(features - 1, 32), nn.Linear(32, actions)

    def forward(self, states: Tensor) -> tuple[Tensor, Tensor]:
        logits = self.out(self.hidden(4 * states[:, :-1]).tanh())
        return logits[..., None], logits.new_zeros(len(states), 1)


def _softmax(features: int, actions: int, outputs: int = 1) -> SoftmaxActor:
    return SoftmaxActor(FlatNetwork(features, _HIDDEN, actions, outputs))


def _best_q(actor: Actor, states: Tensor, masks: Tensor, unit: float = REWARD_UNIT) -> Tensor:
    return unit * actor.scores(states, masks).amax(1)


def _value_head(actor: SoftmaxActor, states: Tensor, masks: Tensor) -> Tensor:
    return REWARD_UNIT * actor.evaluate(states, masks)[2]


def _expected_q(actor: SoftmaxActor, states: Tensor, masks: Tensor) -> Tensor:
    log_chances, offsets, value = actor.evaluate(states, masks)
    return REWARD_UNIT * (value + (log_chances.exp() * offsets).sum(1))


RECIPES: Final = {
    "dqn": Recipe(
        lambda features, actions: QActor(FlatNetwork(features, _HIDDEN, actions, 1)),
        partial(Dqn, tuning=DQN),
        _best_q,
    ),
    "ppo": Recipe(_softmax, partial(Ppo, tuning=PPO), _value_head),
    "reinforce": Recipe(_softmax, partial(Ppo, tuning=REINFORCE), _value_head),
    "acer": Recipe(partial(_softmax, outputs=2), partial(Acer, tuning=ACER), _expected_q),
    "gp-sarsa": Recipe(
        partial(GaussianActor, boldness=GP_SARSA.boldness),
        partial(GpSarsa, tuning=GP_SARSA),
        partial(_best_q, unit=1),
    ),
    "actor": Recipe(
        lambda features, actions: SoftmaxActor(_TanhNetwork(features, actions)),
        partial(PolicyGradient, tuning=ACTOR),
        None,
        ACTOR.discount,
    ),
}
