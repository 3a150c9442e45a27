"""On-line active reward learning as Su et al. (2016) published it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Final

from torch import Tensor

from askless.reward_model.success.asking import Undecided
from askless.reward_model.success.estimator import Estimator
from askless.reward_model.success.fitting import absorbed, fitted, refit_due, retuned
from askless.reward_model.success.ledger import Rating
from askless.reward_model.success.opinion import untaught

_THRESHOLD: Final = 0.85
_EASED_BY: Final = 50
_ALWAYS_TUNED_UNTIL: Final = 40
_TUNED_EVERY: Final = 20


class PublishedEstimator(Estimator):
    """An answer sets its dialogue's reward; otherwise the likelier verdict does."""

    def __init__(self) -> None:
        super().__init__(untaught(Undecided(1.0), "published"))

    def scores(self, dialogues: Sequence[str], points: Tensor) -> Tensor:
        return self._as_rated(dialogues, self.opinion.chances(points).round())

    def _learn(self, ratings: list[Rating], fresh: list[Rating]) -> None:
        progress, posterior = self.progress, self.opinion.posterior
        assert posterior is not None
        if refit_due(len(ratings), progress.labels - progress.fitted_at):
            points, seen = self.ledger.points(ratings), fresh[-1].tick
            posterior, _ = fitted(posterior.process, points, ratings, 0.0)
            progress.fitted_at = progress.labels
            if seen <= _ALWAYS_TUNED_UNTIL or seen - progress.tuned_at >= _TUNED_EVERY:
                process = retuned(posterior.process, points, ratings)
                posterior, _ = fitted(process, points, ratings, 0.0)
                progress.tuned_at = seen
        else:
            posterior = absorbed(posterior, self.ledger.points(fresh), fresh, 0.0)
        self.opinion = replace(self.opinion, posterior=posterior)

    def _settle(self) -> None:
        threshold = 1 - (1 - _THRESHOLD) * min(1, self.progress.dialogues / _EASED_BY)
        self.opinion = replace(self.opinion, rule=Undecided(threshold))
