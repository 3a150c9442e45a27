"""What turns, success and failure pay."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Final

import numpy as np
from numpy.typing import NDArray

from askless.reward_model.held import Facts
from askless.reward_model.total import Terms

SUCCESS: Final = 20


@dataclass(frozen=True)
class Tariff:
    """`leaving` is the fine for a failure whose user walked away."""

    turns_cost: bool = True
    success: float = SUCCESS
    failure: float = 0
    leaving: float = 0

    def terms(self, facts: Sequence[Facts], successes: NDArray[np.float64] | None) -> Terms:
        """Return the terms for the dialogues' picks, end to end. A turn's last bears its cost."""
        ends = np.cumsum([sum(each.picks) for each in facts]) - 1

        def paid(
            places: NDArray[np.intp], amounts: NDArray[np.float64] | float
        ) -> NDArray[np.float32]:
            term = np.zeros(ends[-1] + 1, dtype=np.float32)
            term[places] = amounts
            return term

        terms = {"turn": paid(picks_by_turn(facts).cumsum() - 1, -1)} if self.turns_cost else {}
        if successes is not None:
            terms["success"] = paid(ends, self.success * successes + self.failure * (1 - successes))
            if self.leaving:
                left = [each.left for each in facts]
                terms["leaving"] = paid(ends, self.leaving * (successes - 1) * left)
        return terms


def picks_by_turn(facts: Sequence[Facts]) -> NDArray[np.intp]:
    return np.fromiter(chain.from_iterable(each.picks for each in facts), np.intp)
