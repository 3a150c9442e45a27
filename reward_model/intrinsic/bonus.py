"""`--exploration learned`: a meta-learned reward, behind the exploration interface.

The reward scores every allowed action, and a turn is penalised by how far the one taken falls
short of the best. So no turn is ever paid for. And since every turn has an action with no penalty,
ending a chat early escapes none that could not be escaped anyway.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Final

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file
from torch import Tensor

from askless.agent.errors import InputError
from askless.agent.exploration.bonus import Bonus
from askless.agent.policy.features.encoder import Encoder
from askless.agent.policy.features.shared import SharedFeatures
from askless.agent.policy.features.vectors import FlatBelief, RankedBelief
from askless.agent.policy.replay import Replay, Span
from askless.agent.policy.schedule import Schedule
from askless.agent.tensors import Stateful
from askless.reward_model.intrinsic.candidates import SIZES, View, candidates, regrets, summary
from askless.reward_model.intrinsic.networks import MEMORY, RecurrentReward

WEIGHTS: Final = Path(__file__).with_name("dialogue.safetensors")

_VIEWS: Final = {SharedFeatures: View.STATE, FlatBelief: View.KIND, RankedBelief: View.KIND}
_STRENGTHS: Final = {
    View.STATE: Schedule({60: 3.0, 300: 0.0}),
    View.KIND: Schedule({600: 1.0, 2000: 0.0}),
    View.USAGE: Schedule({60: 0.1, 300: 0.0}),
}
"""The penalty fades to nothing, so that the extrinsic reward has the last word."""


class LearnedBonus(Stateful):
    """Its weights are fixed. What changes in a run is its memory and its count of each action."""

    memory: Tensor
    uses: Tensor

    def __init__(
        self, reward: RecurrentReward, actions: int, view: View, strength: Schedule
    ) -> None:
        super().__init__()
        self.reward, self._view, self._strength = reward, view, strength
        self.register_buffer("memory", torch.zeros(1, MEMORY))
        self.register_buffer("uses", torch.zeros(actions))

    @torch.no_grad()
    def assess(self, replay: Replay, fresh: Sequence[Span]) -> tuple[Tensor, Tensor]:
        penalties = []
        for age, span in enumerate(fresh, start=replay.dialogues - len(fresh) + 1):
            if not (strength := self._strength(age)):
                penalties.append(torch.zeros(span.length))
                continue
            steps = replay.steps.take(replay.places([span]))
            seen = steps.states.numpy(), steps.masks.numpy(), steps.actions.numpy()
            rows, turns, taken = candidates(*seen, self.uses.numpy(), self._view)
            scores = self.reward(rows, torch.zeros_like(turns), self.memory)
            penalties.append(strength * regrets(scores, turns)[taken])
            told = summary(float(steps.extrinsic.sum()), span.length, age)
            self.memory = self.reward.memory(told[None], self.memory)
        penalty = torch.cat(penalties)
        return torch.zeros_like(penalty), penalty


def learned_bonus(encoder: Encoder, actions: int, weights: Path | str = WEIGHTS) -> Bonus:
    """`weights` are a file from `askless experiment learn-reward`."""
    # Drawing initial weights must not shift the draws of whatever is built next.
    with torch.random.fork_rng(devices=[]):
        reward = RecurrentReward(SIZES)
    try:
        reward.load_state_dict(load_file(weights))
    except (SafetensorError, RuntimeError) as error:
        raise InputError(f"{weights} is not a {WEIGHTS.name} from `learn-reward`") from error
    view = _VIEWS.get(type(encoder), View.USAGE)
    return LearnedBonus(reward, actions, view, _STRENGTHS[view])
