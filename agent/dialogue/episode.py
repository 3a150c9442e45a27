"""The facts that are kept of a dialogue. Beliefs and rewards are derived from them."""

from typing import Literal, TypeAlias

from msgspec import Struct

from askless.agent.dialogue.actions import Action
from askless.agent.dialogue.acts import Acts, Heard

Ending: TypeAlias = Literal["goodbye", "abandoned", "timed_out", "turn_limit"]


class Pick(Struct, frozen=True, omit_defaults=True, gc=False):
    """An action, the chance it had of being picked, and the policy version that picked it."""

    action: Action
    probability: float
    policy: str
    explored: bool = False


class Turn(Struct, omit_defaults=True, gc=False):
    """What was heard and the agent's answer. `text` and `reply` are their words, if any."""

    heard: Heard
    picks: tuple[Pick, ...]
    acts: Acts
    text: str | None = None
    reply: str | None = None


class Episode(Struct, frozen=True, omit_defaults=True):
    """A finished dialogue. `carried` are constraints that it took over from an earlier one."""

    id: str
    turns: tuple[Turn, ...]
    ending: Ending
    carried: Acts = ()


class Label(Struct, frozen=True):
    """Someone's verdict on a dialogue. Predictions are never labels.

    `reason` is why it was given: the estimator was `unsure`, it was a random `audit`, `everyone`
    is asked, it came `unasked`, or it was `imported`. `time` is in seconds since the epoch.
    """

    dialogue: str
    success: bool
    rater: str
    reason: Literal["unsure", "audit", "everyone", "unasked", "imported"]
    time: float = 0.0
