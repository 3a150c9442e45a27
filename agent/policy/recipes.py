"""Each `--policy` as its features, its actor and its learning algorithm, with their settings."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Final

from askless.agent.domain.domain import Domain
from askless.agent.policy.acer import Acer, AcerTuning
from askless.agent.policy.actor import Actor
from askless.agent.policy.dqn import Dqn, DqnTuning, QActor
from askless.agent.policy.features.encoder import Encoder
from askless.agent.policy.features.shared import SharedFeatures
from askless.agent.policy.features.topics import TopicFeatures
from askless.agent.policy.features.vectors import FlatBelief, RankedBelief
from askless.agent.policy.gp_sarsa import GaussianActor, GpSarsa, GpTuning
from askless.agent.policy.learner import Learner
from askless.agent.policy.networks import TOPICS, ActionNetwork, FlatNetwork, SlotSharedNetwork
from askless.agent.policy.policy_gradient import GradientTuning, PolicyGradient
from askless.agent.policy.ppo import Ppo, PpoTuning
from askless.agent.policy.schedule import Schedule
from askless.agent.policy.softmax import SoftmaxActor

SHARED_DQN: Final = DqnTuning(
    batch=64,
    updates_per_turn=Schedule({100: 2.0, 400: 0.8, 1000: 0.4}),
    learning_rate=Schedule({0: 1e-3}),
    weight_decay=Schedule({400: 1.2, 1000: 0.2}),
    epsilon=Schedule({0: 0.3, 300: 0.02}),
    discount=Schedule({100: 0.9, 400: 0.95, 1000: 0.97}),
    waiver=Schedule({60: 1.0, 200: 0.3, 1000: 0.2}),
    follow=0.02,
    average=Schedule({0: 0.02, 400: 0.005, 2000: 0.001}),
)
_WAIVER: Final = Schedule({600: 0.8, 2000: 0.2})
FLAT_DQN: Final = DqnTuning(
    batch=64,
    updates_per_turn=Schedule({0: 0.3, 1000: 0.08}),
    learning_rate=Schedule({0: 1e-3}),
    weight_decay=Schedule({0: 0.5}),
    epsilon=Schedule({0: 0.3, 1000: 0.02}),
    discount=Schedule({100: 0.9, 1000: 0.98}),
    waiver=Schedule({0: 0.6}),
    follow=0.05,
    average=Schedule({0: 0.02, 2000: 0.005}),
)
PPO: Final = PpoTuning(
    learning_rate=2.5e-3,
    passes=4,
    batch=128,
    trace=0.6,
    discount=0.95,
    entropy=0.02,
    waiver=_WAIVER,
)
REINFORCE: Final = replace(PPO, learning_rate=2e-3, passes=1, batch=2**16, trace=1.0)
ACER: Final = AcerTuning(
    learning_rate=1e-3,
    updates_per_dialogue=0.3,
    dialogues_per_batch=12,
    discount=0.95,
    entropy=0.02,
    waiver=_WAIVER,
)
ACTOR: Final = GradientTuning(learning_rate=Schedule({0: 2e-3}), discount=0.95, waiver=_WAIVER)
GP_SARSA: Final = GpTuning(noise=5.0, boldness=2.0, discount=0.95)


@dataclass(frozen=True)
class Recipe:
    """`actor` is given the numbers of features and of actions, and `learner` that actor."""

    encoder: Callable[[Domain], Encoder]
    actor: Callable[[int, int], Actor]
    learner: Callable[[Any], Learner]


def side_network(encoder: Encoder, actions: int, outputs: int) -> ActionNetwork:
    """Return a small network over the encoder's features, for a model beside the policy."""
    if isinstance(encoder, SharedFeatures):
        return SlotSharedNetwork(32, 64, outputs)
    if isinstance(encoder, TopicFeatures):
        return SlotSharedNetwork(32, 64, outputs, TOPICS)
    return FlatNetwork(encoder.size, (64,), actions, outputs)


def _softmax(features: int, actions: int, outputs: int) -> SoftmaxActor:
    return SoftmaxActor(FlatNetwork(features, (130, 50), actions, outputs))


RECIPES: Final = {
    "shared-dqn": Recipe(
        SharedFeatures,
        lambda *_: QActor(SlotSharedNetwork(32, 96, 1)),
        partial(Dqn, tuning=SHARED_DQN),
    ),
    "dqn": Recipe(
        FlatBelief,
        lambda features, actions: QActor(FlatNetwork(features, (300, 100), actions, 1)),
        partial(Dqn, tuning=FLAT_DQN),
    ),
    "ppo": Recipe(FlatBelief, partial(_softmax, outputs=1), partial(Ppo, tuning=PPO)),
    "reinforce": Recipe(FlatBelief, partial(_softmax, outputs=1), partial(Ppo, tuning=REINFORCE)),
    "actor": Recipe(
        FlatBelief, partial(_softmax, outputs=1), partial(PolicyGradient, tuning=ACTOR)
    ),
    "acer": Recipe(FlatBelief, partial(_softmax, outputs=2), partial(Acer, tuning=ACER)),
    "gp-sarsa": Recipe(
        RankedBelief,
        partial(GaussianActor, boldness=GP_SARSA.boldness),
        partial(GpSarsa, tuning=GP_SARSA),
    ),
}
