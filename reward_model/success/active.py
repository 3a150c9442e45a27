"""Our success estimator: a prior from simulation, corrected by few and fallible ratings."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Final

from torch import Tensor

from askless.reward_model.gp.ep import Projection, combine, marginals
from askless.reward_model.gp.posterior import Posterior, chance
from askless.reward_model.gp.process import Process
from askless.reward_model.success import raters
from askless.reward_model.success.asking import Informative
from askless.reward_model.success.averaging import averaged, belief_in_process
from askless.reward_model.success.drift import date, timeline
from askless.reward_model.success.estimator import Estimator, Progress
from askless.reward_model.success.fitting import (
    absorbed,
    fitted,
    labels_of,
    refit_due,
    retuned,
    sites_of,
)
from askless.reward_model.success.ledger import Rating, column
from askless.reward_model.success.opinion import guesses, untaught
from askless.reward_model.success.trust import trust

_BITS: Final = 0.236
_UNINFORMED_BITS: Final = 0.15
_THRIFT: Final = 0.3
"""The bar for asking rises as (1 − 2ε) to minus this power: noisy answers teach less."""
_AUDIT: Final = 0.02
_MOST_AUDIT: Final = 0.5
_ALERTNESS: Final = 1.4
_EARLY_AUDITS: Final = {True: 1.0, False: 2.5}
"""With and without a prior. The nth dialogue's share of audits is about this over n higher."""
_TUNE_AFTER: Final = 0.12
_MOST_UNTUNED: Final = 200
_PROLIFIC: Final = 8
_MOST_PROLIFIC: Final = 4


class ActiveEstimator(Estimator):
    """Without `prior` it knows nothing of success until it is told."""

    def __init__(self, *, prior: bool) -> None:
        self._prior = prior
        super().__init__(untaught(self._rule(Progress()), "informed" if prior else "uninformed"))

    def scores(self, dialogues: Sequence[str], points: Tensor) -> Tensor:
        """A rating moves its dialogue's chance by Bayes' rule, as far as its weight allows."""
        if self._ignoring_ratings():
            return guesses(points)
        scores, flip = self.opinion.chances(points).tolist(), self.progress.flip
        for at, rating in enumerate(map(self.ledger.get, dialogues)):
            if rating is not None:
                odds = (rating.likelihood(1, flip) / rating.likelihood(0, flip)) ** rating.weight
                scores[at] *= odds / (1 + scores[at] * (odds - 1))
        return column(scores)

    def approval(self, points: Tensor) -> Tensor:
        if self._ignoring_ratings():
            return super().approval(points)
        return (self.opinion.chances(points) / self._untaught.chances(points)).clamp(max=1)

    def _ignoring_ratings(self) -> bool:
        return self._prior and not self.progress.trust.trustworthy

    def _learn(self, ratings: list[Rating], fresh: list[Rating]) -> None:
        progress, posterior = self.progress, self.opinion.posterior
        assert posterior is not None
        allowances = raters.allowances(ratings)
        # With no prior to defend, caps only balance raters against one another.
        whole = 1.0 if self._prior else max(allowances)
        for rating, allowance in zip(ratings, allowances, strict=True):
            rating.weight = allowance / whole * rating.credit
        alarms, progress.surprise = timeline(ratings, progress.flip)
        alarmed, progress.alarms = alarms[-1] != progress.alarms, alarms[-1]
        if alarmed or refit_due(len(ratings), progress.labels - progress.fitted_at):
            points = self.ledger.points(ratings)
            date(points, [rating.tick for rating in ratings], alarms)
            posterior = self._refitted(posterior.process, points, ratings)
        else:
            points = self.ledger.points(fresh)
            date(points, [rating.tick for rating in fresh], alarms[-1:])
            posterior = absorbed(posterior, points, fresh, progress.flip)
        progress.trust = trust(ratings)
        self.opinion = replace(self.opinion, posterior=posterior, belief=self._belief(ratings))

    def _settle(self) -> None:
        now = self.progress.dialogues, self.progress.alarms
        self.opinion = replace(self.opinion, rule=self._rule(self.progress), now=now)

    def _belief(self, ratings: list[Rating]) -> float | None:
        return belief_in_process(ratings, self.progress.flip) if self._prior else None

    def _rule(self, progress: Progress) -> Informative:
        """Audits are frequent at first, and whenever answers have been going against forecasts."""
        clarity, early = 1 - 2 * progress.flip, _EARLY_AUDITS[self._prior]
        usual = _AUDIT + early / (2 * early + progress.dialogues)
        audit = min(_MOST_AUDIT, usual * math.exp(_ALERTNESS * clarity * progress.surprise))
        bits = (_BITS if self._prior else _UNINFORMED_BITS) / clarity**_THRIFT
        return Informative(bits, audit, 1.0 if progress.trust.wary else audit, self._prior)

    def _refitted(self, process: Process, points: Tensor, ratings: list[Rating]) -> Posterior:
        progress = self.progress
        untuned = progress.labels - progress.tuned_at
        if untuned >= min(_MOST_UNTUNED, max(3, _TUNE_AFTER * len(ratings))):
            process, progress.tuned_at = retuned(process, points, ratings), progress.labels
        posterior, at = fitted(process, points, ratings, progress.flip)
        self._hold_out_prolific_raters(at, ratings)
        # Before averaging: by the guess alone, an unlearned taste would pass for wrong ratings.
        progress.flip, progress.fitted_at = raters.flip_rate(ratings), progress.labels
        learned = column(rating.held_out for rating in ratings)
        chances = averaged(guesses(points), learned, self._belief(ratings))
        for rating, held_out in zip(ratings, chances.tolist(), strict=True):
            rating.held_out = held_out
        credits = raters.credits(ratings, progress.flip)
        for rating in ratings:
            rating.credit = credits[rating.label.rater]
        return posterior

    def _hold_out_prolific_raters(self, at: Projection, ratings: list[Rating]) -> None:
        """Judge their labels by other people's alone, or they would vouch for one another."""
        counts = Counter(rating.label.rater for rating in ratings).most_common(_MOST_PROLIFIC)
        for rater in (rater for rater, count in counts if count >= _PROLIFIC):
            own = [place for place, rating in enumerate(ratings) if rating.label.rater == rater]
            weights = labels_of(ratings, 0.0).weights
            weights[own] = 0
            others = combine(at.features, sites_of(ratings), weights)
            means, variances = marginals(at.features[own], others)
            chances = chance(at.means[own] + means, variances + at.residuals[own])
            for place, held_out in zip(own, chances.tolist(), strict=True):
                ratings[place].held_out = held_out
