"""On-line active reward learning as Su et al. (2016) published it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Final

from torch import Tensor

from askless.reward_model.success.asking import Undecided
from askless.reward_model.success.estimator import Estimator
from askless.reward_model.success.fitting import absorbed, fitted, refit_due, retuned
from askless.reward_model.success.ledger import Rating
from askless.reward_model.success.opinion import Opinion, new_process

_THRESHOLD: Final = 0.85
_EASED_BY: Final = 50
_ALWAYS_TUNED_UNTIL: Final = 40
_TUNED_EVERY: Final = 20


class PublishedEstimator(Estimator):
    """An answer sets its dialogue's reward; otherwise the likelier verdict does."""

    def __init__(self) -> None:
        super().__init__()
        posterior, _ = fitted(new_process("published"), self.ledger.points([]), [], 0.0)
        self.opinion = Opinion(Undecided(1.0), "published", posterior)

    def scores(self, dialogues: Sequence[str], points: Tensor) -> Tensor:
        return self._as_rated(dialogues, self.opinion.chances(points).round())

    def _learn(self, ratings: list[Rating], fresh: list[Rating], revised: bool) -> None:
        progress, posterior = self.progress, self.opinion.posterior
        assert posterior is not None
        seen = progress.dialogues
        if revised or (fresh and refit_due(len(ratings), progress.labels - progress.fitted_at)):
            points = self.ledger.points(ratings)
            posterior, _ = fitted(posterior.process, points, ratings, 0.0)
            progress.fitted_at = progress.labels
            due = seen <= _ALWAYS_TUNED_UNTIL or seen - progress.tuned_at >= _TUNED_EVERY
            if ratings and due:
                process = retuned(posterior.process, points, ratings)
                posterior, _ = fitted(process, points, ratings, 0.0)
                progress.tuned_at = seen
        elif fresh:
            posterior = absorbed(posterior, self.ledger.points(fresh), fresh, 0.0)
        threshold = 1 - (1 - _THRESHOLD) * min(1, seen / _EASED_BY)
        self.opinion = replace(self.opinion, rule=Undecided(threshold), posterior=posterior)
