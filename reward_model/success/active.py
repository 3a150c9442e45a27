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
from askless.reward_model.success.estimator import Estimator
from askless.reward_model.success.fitting import (
    absorbed,
    fitted,
    labels_of,
    refit_due,
    retuned,
    sites_of,
)
from askless.reward_model.success.ledger import Rating, column
from askless.reward_model.success.opinion import Basis, Opinion, guesses, new_process
from askless.reward_model.success.trust import trust

_BITS = 0.28
_EAGERNESS = 0.06
_THRIFT = 0.55
_UNINFORMED_BITS = 0.15
_AUDIT = 0.018
_EARLY_AUDIT = 2.5
_MOST_AUDIT = 0.5
_ALERTNESS = 1.4
_TUNE_AFTER = 0.12
_MOST_UNTUNED: Final = 200
_REBUILDING_ROUNDS: Final = 4
_PROLIFIC: Final = 8
_MOST_PROLIFIC: Final = 4


class ActiveEstimator(Estimator):
    """Without `prior` it knows nothing of success until it is told."""

    def __init__(self, *, prior: bool) -> None:
        super().__init__()
        self._basis: Basis = "informed" if prior else "uninformed"
        belief = self._belief([])
        untaught = Posterior.before(new_process(self._basis), self.ledger.points([]))
        self.opinion = self._untaught = Opinion(
            self._rule(belief), self._basis, untaught, belief=belief
        )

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
        return self._basis == "informed" and not self.progress.trust.trustworthy

    def _learn(self, ratings: list[Rating], fresh: list[Rating], revised: bool) -> None:
        progress, posterior = self.progress, self.opinion.posterior
        assert posterior is not None
        if revised or 2 * len(fresh) > max(len(ratings), _PROLIFIC):
            posterior = self._rebuilt(ratings)
        elif fresh and refit_due(len(ratings), progress.labels - progress.fitted_at):
            untuned = progress.labels - progress.tuned_at
            tune = untuned >= min(_MOST_UNTUNED, max(3, _TUNE_AFTER * len(ratings)))
            posterior = self._refitted(posterior.process, ratings, tune=tune)
        elif fresh:
            self._weigh(ratings)
            points = self.ledger.points(fresh)
            date(points, [progress.dialogues], [progress.alarms])
            posterior = absorbed(posterior, points, fresh, progress.flip)
        now = progress.dialogues, progress.alarms
        if fresh or revised:
            progress.surprise = timeline(ratings, progress.flip).surprise
            progress.trust = trust(ratings)
            self.opinion = replace(self.opinion, belief=self._belief(ratings))
        self.opinion = replace(
            self.opinion, rule=self._rule(self.opinion.belief), posterior=posterior, now=now
        )

    def _belief(self, ratings: list[Rating]) -> float | None:
        return belief_in_process(ratings, self.progress.flip) if self._basis == "informed" else None

    def _rule(self, belief: float | None) -> Informative:
        """Audits are frequent at first, and whenever answers have been going against forecasts."""
        progress = self.progress
        clarity = 1 - 2 * progress.flip
        usual = _AUDIT + _EARLY_AUDIT / (2 * _EARLY_AUDIT + progress.dialogues)
        audit = min(_MOST_AUDIT, usual * math.exp(_ALERTNESS * clarity * progress.surprise))
        bits = _UNINFORMED_BITS if belief is None else _BITS - _EAGERNESS * belief
        return Informative(bits / clarity**_THRIFT, audit, 1.0 if progress.trust.wary else audit)

    def _rebuilt(self, ratings: list[Rating]) -> Posterior:
        """Fit from nothing, so that no trace is left of a label that has gone."""
        self.progress.flip = raters.USUAL_FLIP
        for rating in ratings:
            rating.precision, rating.shift, rating.credit = 0.0, 0.0, 1.0
        posterior = self._refitted(new_process(self._basis), ratings, tune=False)
        for _ in range(_REBUILDING_ROUNDS if ratings else 0):
            posterior = self._refitted(posterior.process, ratings, tune=True)
        return posterior

    def _refitted(self, process: Process, ratings: list[Rating], *, tune: bool) -> Posterior:
        progress = self.progress
        self._weigh(ratings)
        alarms = timeline(ratings, progress.flip).alarms
        progress.alarms = max(alarms, default=0)
        points = self.ledger.points(ratings)
        date(points, [rating.tick for rating in ratings], alarms)
        if tune:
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

    def _weigh(self, ratings: list[Rating]) -> None:
        for rating, allowance in zip(ratings, raters.allowances(ratings), strict=True):
            rating.weight = allowance * rating.credit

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
