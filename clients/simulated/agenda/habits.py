"""The chances of a user's behaviours, drawn afresh for each dialogue."""

from random import Random
from typing import Final, TypeAlias

from msgspec import Struct


class Habits(Struct, frozen=True, gc=False):
    """Pairs on one line of the table below are exclusive outcomes of one draw."""

    add_inform: float
    add_to_affirm: float
    greet: float
    relax: float
    announce_change: float
    add_request: float
    no_after_reqmore: float
    yes_after_reqmore: float
    speak_pending: float
    omit_dontcare_slot: float
    name_in_request: float
    informs_to_confirms: float
    affirm_pending: float
    overrule_correction: float
    confirm_unstated: float
    thank: float
    acknowledge: float
    reject_first_offer: float
    change_at_first_offer: float
    restate_when_asked: float
    shrug_when_asked: float
    correct_by_negate: float
    correct_by_deny: float


Ranges: TypeAlias = dict[str, tuple[float, float]]

STANDARD: Final[Ranges] = {
    "add_inform": (0.2, 0.7),
    "add_to_affirm": (0.2, 0.7),
    "greet": (0.3, 0.7),
    "relax": (0.5, 0.8),
    "announce_change": (0.4, 0.6),
    "add_request": (0.2, 0.4),
    "no_after_reqmore": (0.8, 0.9),
    "yes_after_reqmore": (0.2, 0.3),
    "speak_pending": (0.4, 0.6),
    "omit_dontcare_slot": (0.7, 0.9),
    "name_in_request": (0.01, 0.2),
    "informs_to_confirms": (0.01, 0.2),
    "affirm_pending": (0.01, 0.2),
    "overrule_correction": (0.01, 0.2),
    "confirm_unstated": (0.01, 0.3),
    **dict.fromkeys(("thank", "acknowledge"), (0.01, 0.2)),
    **dict.fromkeys(("reject_first_offer", "change_at_first_offer"), (0.01, 0.3)),
    **dict.fromkeys(("restate_when_asked", "shrug_when_asked"), (0.1, 0.4)),
    **dict.fromkeys(("correct_by_negate", "correct_by_deny"), (0.3, 0.5)),
}
UNFRIENDLY: Final[Ranges] = STANDARD | {
    "add_inform": (0.0, 0.4),
    "add_to_affirm": (0.0, 0.4),
    "greet": (0.1, 0.4),
    "relax": (0.2, 0.5),
    "announce_change": (0.2, 0.4),
}


def draw_habits(ranges: Ranges, rng: Random) -> Habits:
    return Habits(
        **{name: low + (high - low) * rng.random() for name, (low, high) in ranges.items()}
    )
