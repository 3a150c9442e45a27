"""Each `--exploration`, built to fit a policy's features."""

from collections.abc import Callable
from typing import Final

from askless.agent.exploration.bonus import Bonus
from askless.agent.exploration.tume import LATENT, Tume, TumeTuning
from askless.agent.policy.features.encoder import Encoder
from askless.agent.policy.recipes import side_network


def _tume(encoder: Encoder, actions: int) -> Tume:
    return Tume(side_network(encoder, actions, 2 * LATENT), encoder.portable, TumeTuning())


BONUSES: Final[dict[str, Callable[[Encoder, int], Bonus]]] = {"tume": _tume}
