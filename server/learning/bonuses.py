"""Turns an `--exploration` into a bonus."""

from pathlib import Path

from askless.agent.exploration.bonus import Bonus
from askless.agent.exploration.choices import is_file
from askless.agent.exploration.plugin import Plugin
from askless.agent.exploration.recipes import BONUSES, DIALOGUE, FLAT_DIALOGUE, Tunings
from askless.agent.policy.features.encoder import Encoder
from askless.agent.policy.features.vectors import FlatBelief
from askless.reward_model.intrinsic.bonus import learned_bonus


def make_bonus(
    exploration: str, encoder: Encoder, actions: int, tunings: Tunings | None = None
) -> Bonus | None:
    """Without `tunings`, those for dialogue are used."""
    if exploration == "none":
        return None
    if exploration == "learned":
        return learned_bonus(encoder, actions)
    if is_file(exploration):
        return Plugin(Path(exploration), encoder, actions)
    for_dialogue = FLAT_DIALOGUE if isinstance(encoder, FlatBelief) else DIALOGUE
    return BONUSES[exploration](encoder, actions, tunings or for_dialogue)
