"""Each built-in `--exploration`, built to fit a policy's features, with its settings."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from math import ceil
from typing import Final

from askless.agent.exploration.bonus import Bonus
from askless.agent.exploration.counts import Counts
from askless.agent.exploration.curiosity import Curiosity
from askless.agent.exploration.dynamics import DynamicsTuning
from askless.agent.exploration.gating import Gated, Ungated
from askless.agent.exploration.tume import Tume, TumeTuning
from askless.agent.exploration.vime import Vime
from askless.agent.policy.features.encoder import Encoder
from askless.agent.policy.recipes import side_network
from askless.agent.policy.schedule import Schedule

_CURIOSITY_FEATURES: Final = 200


@dataclass(frozen=True, kw_only=True)
class Tunings:
    """The settings of every bonus for one kind of task. Schedules run over episodes seen."""

    tume: TumeTuning
    vime: DynamicsTuning
    curiosity: DynamicsTuning
    counts: Schedule


_FADING: Final = Schedule({0: 0.1, 400: 0.025, 2000: 0.01})
DIALOGUE: Final = Tunings(
    tume=TumeTuning(
        bonus=Schedule({0: 0.2, 400: 0.05, 2000: 0.02}), penalty=Schedule({0: 0.0, 2000: 0.2})
    ),
    vime=DynamicsTuning(weight=_FADING),
    curiosity=DynamicsTuning(weight=_FADING),
    counts=Schedule({0: 0.2, 2000: 0.1}),
)
_LASTING: Final = Schedule({600: 0.1, 2000: 0.025, 4000: 0.01})
FLAT_DIALOGUE: Final = replace(
    DIALOGUE,
    tume=replace(DIALOGUE.tume, bonus=Schedule({600: 0.2, 2000: 0.05, 4000: 0.02})),
    vime=DynamicsTuning(weight=_LASTING),
    curiosity=DynamicsTuning(weight=_LASTING),
)
"""Networks over the flat belief learn more slowly, so their bonuses fade later."""
GYMNASIUM: Final = Tunings(
    tume=TumeTuning(
        bonus=Schedule({0: 0.05, 130: 0.002}),
        penalty=Schedule({0: 0.0, 130: 1.0}),
        latent=3,
        updates=6,
        replayed=3,
        learning_rate=0.01,
        discount=0.95,
    ),
    vime=DynamicsTuning(weight=Schedule({0: 0.025, 130: 0.001})),
    curiosity=DynamicsTuning(weight=Schedule({0: 0.025, 130: 0.001})),
    counts=Schedule({0: 0.5}),
)


def _tume(
    encoder: Encoder,
    actions: int,
    tunings: Tunings,
    *,
    gating: bool = True,
    penalty: bool = True,
    next_pair: bool = False,
    stepwise: bool = False,
) -> Tume:
    tuning = replace(tunings.tume, next_pair=next_pair, stepwise=stepwise)
    outputs = 2 * tuning.latent
    return Tume(
        Gated(side_network(encoder, actions, outputs))
        if gating
        else Ungated(encoder.size, actions, outputs),
        encoder.portable,
        tuning if penalty else replace(tuning, penalty=None),
    )


def _vime(encoder: Encoder, actions: int, tunings: Tunings) -> Vime:
    return Vime(encoder.size, actions, encoder.portable, tunings.vime)


def _curiosity(encoder: Encoder, actions: int, tunings: Tunings) -> Curiosity:
    outputs = ceil(min(_CURIOSITY_FEATURES, 4 * encoder.size) / actions)
    return Curiosity(side_network(encoder, actions, outputs), actions, outputs, tunings.curiosity)


def _counts(encoder: Encoder, actions: int, tunings: Tunings) -> Counts:
    return Counts(encoder.size, tunings.counts)


BONUSES: Final[dict[str, Callable[[Encoder, int, Tunings], Bonus]]] = {
    "tume": _tume,
    "vime": _vime,
    "curiosity": _curiosity,
    "counts": _counts,
    "tume-no-penalty": partial(_tume, penalty=False),
    "tume-no-gating": partial(_tume, gating=False),
    "tume-no-gating-no-penalty": partial(_tume, gating=False, penalty=False),
    "tume-next-pair": partial(_tume, next_pair=True),
    "tume-algorithm-1": partial(_tume, next_pair=True, stepwise=True),
}
