"""Each `--exploration`, built to fit a policy's features."""

from collections.abc import Callable
from typing import Final

from askless.agent.exploration.bonus import Bonus
from askless.agent.exploration.tume import LATENT, Tume, TumeTuning
from askless.agent.policy.features.encoder import Encoder
from askless.agent.policy.features.shared import GENERAL_FEATURES, SharedFeatures
from askless.agent.policy.networks import FlatNetwork, SlotSharedNetwork


def _tume(encoder: Encoder, actions: int) -> Tume:
    if isinstance(encoder, SharedFeatures):
        return Tume(SlotSharedNetwork(32, 64, 2 * LATENT), GENERAL_FEATURES, TumeTuning())
    return Tume(FlatNetwork(encoder.size, (64,), actions, 2 * LATENT), encoder.size, TumeTuning())


BONUSES: Final[dict[str, Callable[[Encoder, int], Bonus]]] = {"tume": _tume}
