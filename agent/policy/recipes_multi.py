"""Each `--policy` for several catalogues. A step is a pick, so a discount is per pick."""

from dataclasses import replace
from functools import partial
from typing import Any, Final

from askless.agent.domain.domain import Domain
from askless.agent.domain.multi import MultiDomain
from askless.agent.policy.acer import Acer, AcerTuning
from askless.agent.policy.committee import CommitteeActor
from askless.agent.policy.dqn import Dqn, DqnTuning, QActor
from askless.agent.policy.features.topics import TopicFeatures
from askless.agent.policy.gp_sarsa import GpSarsa, GpTuning
from askless.agent.policy.networks import TOPICS, FlatNetwork, SlotSharedNetwork
from askless.agent.policy.ppo import Ppo, PpoTuning
from askless.agent.policy.recipes import RECIPES, Recipe
from askless.agent.policy.schedule import Schedule
from askless.agent.policy.softmax import SoftmaxActor

# Nothing is waived: no mask lets the agent hang up, and a waiver would also forgive shaping.
_NO_WAIVER: Final = Schedule({0: 0.0})
DQN: Final = DqnTuning(
    batch=64,
    updates_per_turn=Schedule({100: 0.4, 400: 0.15, 1000: 0.08}),
    learning_rate=Schedule({0: 1e-3}),
    weight_decay=Schedule({0: 0.1}),
    epsilon=Schedule({0: 0.3, 300: 0.05}),
    discount=Schedule({100: 0.9, 400: 0.95}),
    waiver=_NO_WAIVER,
    follow=0.02,
    average=Schedule({0: 0.02, 400: 0.005, 2000: 0.002}),
)
PPO: Final = PpoTuning(
    learning_rate=1e-3,
    passes=3,
    batch=256,
    trace=0.8,
    discount=0.95,
    entropy=0.01,
    waiver=_NO_WAIVER,
)
AS_REINFORCE: Final[dict[str, Any]] = {"passes": 1, "batch": 2**16, "trace": 1.0}
ACER: Final = AcerTuning(
    learning_rate=1e-3,
    updates_per_dialogue=0.2,
    dialogues_per_batch=12,
    discount=0.95,
    entropy=0.01,
    waiver=_NO_WAIVER,
)
COMMITTEE: Final = GpTuning(noise=5.0, boldness=2.0, discount=0.95)


def _softmax(features: int, actions: int, outputs: int) -> SoftmaxActor:
    return SoftmaxActor(SlotSharedNetwork(32, 96, outputs, TOPICS))


MULTI_RECIPES: Final = {
    "shared-dqn": Recipe(
        TopicFeatures,
        lambda *_: QActor(SlotSharedNetwork(32, 96, 1, TOPICS)),
        partial(Dqn, tuning=DQN),
    ),
    "dqn": Recipe(
        TopicFeatures,
        lambda features, actions: QActor(FlatNetwork(features, (300, 100), actions, 1)),
        partial(Dqn, tuning=DQN),
    ),
    "ppo": Recipe(TopicFeatures, partial(_softmax, outputs=1), partial(Ppo, tuning=PPO)),
    "reinforce": Recipe(
        TopicFeatures,
        partial(_softmax, outputs=1),
        partial(Ppo, tuning=replace(PPO, **AS_REINFORCE)),
    ),
    "acer": Recipe(TopicFeatures, partial(_softmax, outputs=2), partial(Acer, tuning=ACER)),
    "gp-sarsa": Recipe(
        TopicFeatures,
        lambda *_: CommitteeActor(COMMITTEE.boldness),
        partial(GpSarsa, tuning=COMMITTEE),
    ),
}


def recipes_for(domain: Domain) -> dict[str, Recipe]:
    return MULTI_RECIPES if isinstance(domain, MultiDomain) else RECIPES
