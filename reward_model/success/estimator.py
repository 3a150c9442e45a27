"""What all success estimators share, and the two that learn nothing."""

from collections.abc import Sequence
from typing import Final

import torch
from msgspec import Struct
from torch import Tensor

from askless.agent.dialogue.episode import Label
from askless.agent.tensors import Tensors, nest, unnest
from askless.reward_model.gp.posterior import chance
from askless.reward_model.packing import pack, unpack
from askless.reward_model.reading.turns import Rows
from askless.reward_model.success.asking import Everyone, Nobody
from askless.reward_model.success.averaging import averaged
from askless.reward_model.success.ledger import Ledger, Rating, column
from askless.reward_model.success.opinion import Opinion, guesses
from askless.reward_model.success.raters import USUAL_FLIP
from askless.reward_model.success.trust import Trust

_TRUSTING: Final = Trust(trustworthy=True, wary=False)
_BY_SIMULATION: Final = Opinion(Nobody())
_STEP: Final = 8
_STEPS: Final = 5


class Progress(Struct):
    """Counts of people's dialogues, questions and labels, and what the last fit found."""

    dialogues: int = 0
    questions: int = 0
    labels: int = 0
    fitted_at: int = 0
    tuned_at: int = 0
    flip: float = USUAL_FLIP
    alarms: int = 0
    surprise: float = 0.0
    trust: Trust = _TRUSTING


class Estimator:
    """The off-line RNN: it goes by simulation and asks nobody. Subclasses learn from labels."""

    def __init__(self, untaught: Opinion = _BY_SIMULATION) -> None:
        self.ledger = Ledger()
        self.progress = Progress()
        self.opinion = self._untaught = untaught

    def add_label(self, label: Label, point: Rows) -> None:
        guess = guesses(torch.from_numpy(point)[None]).item()
        self.ledger.add(Rating(label, self.progress.dialogues, guess), point)

    def fit(self) -> bool:
        """Take in the ledger's changes, and say whether scores may have changed.

        If a label was changed or withdrawn, all are learned again, so that it leaves no trace.
        """
        ledger = self.ledger
        ledger.trim()
        if revised := ledger.revised:
            ledger.start_over()
            self.progress = Progress(self.progress.dialogues, self.progress.questions)
            self.opinion = self._untaught
        ratings = ledger.counted()
        known = done = sum(rating.forecast is not None for rating in ratings)
        # Many labels at once go in by steps, since forecasts only show what earlier ones taught.
        while fresh := ratings[done : done + max(_STEP, done // _STEPS)]:
            self._forecast(fresh)
            done += len(fresh)
            self.progress.labels += len(fresh)
            self._learn(ratings[:done], fresh)
            self._settle()
        self._settle()
        return revised or done > known

    def scores(self, dialogues: Sequence[str], points: Tensor) -> Tensor:
        """Return the success, from 0 to 1, with which each dialogue is rewarded."""
        return self.opinion.chances(points)

    def approval(self, points: Tensor) -> Tensor:
        """Return the share of a simulated user's success that people would agree with."""
        return torch.ones(len(points), dtype=torch.float64)

    def export(self) -> Tensors:
        own = {"progress": pack(self.progress)}
        return nest({"ledger": self.ledger.export(), "opinion": self.opinion.export(), "own": own})

    def restore(self, tensors: Tensors) -> None:
        parts = unnest(tensors)
        self.ledger.restore(parts["ledger"])
        self.opinion = Opinion.restored(parts["opinion"])
        self.progress = unpack(parts["own"]["progress"], Progress)

    def _forecast(self, fresh: list[Rating]) -> None:
        points = self.ledger.points(fresh)
        learned = chance(*self.opinion.latent(points))
        forecasts = averaged(guesses(points), learned, self.opinion.belief).tolist()
        for rating, own, forecast in zip(fresh, learned.tolist(), forecasts, strict=True):
            rating.learned, rating.forecast, rating.held_out = own, forecast, forecast
            rating.forecast_after = self.progress.labels

    def _learn(self, ratings: list[Rating], fresh: list[Rating]) -> None:
        """Update the opinion. `fresh` are the last of `ratings`."""

    def _settle(self) -> None:
        """Update what in the opinion depends on `progress`."""

    def _as_rated(self, dialogues: Sequence[str], otherwise: Tensor) -> Tensor:
        """Return each dialogue's rating, taken at its word, if it has one."""
        pairs = zip(map(self.ledger.get, dialogues), otherwise.tolist(), strict=True)
        return column(rating.label.success if rating else other for rating, other in pairs)


class AskEveryone(Estimator):
    """Trusts every rating. A dialogue that has none gets the mean of the others."""

    def __init__(self) -> None:
        super().__init__(Opinion(Everyone()))

    def scores(self, dialogues: Sequence[str], points: Tensor) -> Tensor:
        verdicts = [rating.label.success for rating in self.ledger.counted()]
        usual = (sum(verdicts) + 1) / (len(verdicts) + 2)
        return self._as_rated(dialogues, torch.full((len(dialogues),), usual))
