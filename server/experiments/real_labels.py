"""The success estimator on DSTC2's callers' own verdicts, from what the live system saw."""

from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Final

import numpy as np
import torch
from msgspec import Struct
from numpy.typing import NDArray
from scipy.stats import rankdata

from askless.agent.dialogue.episode import Label
from askless.agent.errors import InputError
from askless.reward_model.corpora.dstc2 import Call, has_calls, read_calls
from askless.reward_model.reading.reader import Reader
from askless.reward_model.reading.turns import Rows
from askless.reward_model.success.active import ActiveEstimator
from askless.reward_model.success.asking import Reason

_FOLDS: Final = 5
_RESAMPLES: Final = 500


class Ranking(Struct):
    """How well failures were told from successes. The 95% interval resamples callers."""

    auc: float
    interval: tuple[float, float]
    failure_precision: float
    questions: int

    def show_auc(self) -> str:
        return f"{self.auc:.3f} ({self.interval[0]:.3f} to {self.interval[1]:.3f})"


def measure_real_labels(data: Path, questions: int, seed: int) -> tuple[str, dict[str, Ranking]]:
    """Return how the calls were split, and a ranking for each way of choosing whom to ask."""
    calls = _rated(data, "train")
    if has_calls(data, "dev"):
        dev = _rated(data, "dev")
        folds = np.array([-1] * len(calls) + [0] * len(dev))
        calls, split = calls + dev, "the dev split"
    else:
        callers = sorted({call.caller for call in calls})
        Random(seed).shuffle(callers)
        folds = np.array([callers.index(call.caller) % _FOLDS for call in calls])
        split = f"{_FOLDS} folds split by caller"
    tested = [call for call, fold in zip(calls, folds, strict=True) if fold >= 0]
    if len({call.success for call in tested}) < 2:
        raise InputError(f"{data} needs both successful and failed calls to test on")
    points = Reader.pretrained().read([call.episode for call in calls])

    def ranking(
        teach: Callable[[list[tuple[Call, Rows]], int, Random], ActiveEstimator], most: int
    ) -> Ranking:
        chances, asked = np.zeros(len(calls)), []
        for fold in np.unique(folds[folds >= 0]):
            stream = [(calls[at], points[at]) for at in np.flatnonzero(folds != fold)]
            rng = Random(f"{seed} {fold}")
            rng.shuffle(stream)
            estimator = teach(stream, most, rng)
            chances[folds == fold] = estimator.opinion.chances(
                torch.from_numpy(points[folds == fold])
            ).numpy()
            asked.append(estimator.progress.labels)
        return _ranking(tested, chances[folds >= 0], max(asked))

    return split, {
        "active": ranking(_ask_actively, questions),
        "none": ranking(_ask_at_random, 0),
        "random": ranking(_ask_at_random, questions),
        "all": ranking(_ask_at_random, len(calls)),
    }


def auc(successes: NDArray[np.bool_], chances: NDArray[np.float64]) -> float:
    """Return the chance that a success is ranked above a failure, ties counting half."""
    good, bad = int(successes.sum()), int((~successes).sum())
    return float(rankdata(chances)[successes].sum() - good * (good + 1) / 2) / (good * bad)


def _rated(data: Path, split: str) -> list[Call]:
    return [call for call in read_calls(data, split) if call.success is not None]


def _ask_actively(stream: list[tuple[Call, Rows]], most: int, rng: Random) -> ActiveEstimator:
    """Calls go by once, as on a live server, until the questions are spent."""
    estimator = ActiveEstimator(prior=True)
    for call, point in stream:
        if estimator.progress.labels == most:
            break
        estimator.progress.dialogues += 1
        if reason := estimator.opinion.questions(point[None], [rng.random()])[0]:
            _tell(estimator, call, point, reason)
        estimator.fit()
    return estimator


def _ask_at_random(stream: list[tuple[Call, Rows]], most: int, rng: Random) -> ActiveEstimator:
    estimator = ActiveEstimator(prior=True)
    for call, point in stream[:most]:
        _tell(estimator, call, point, "audit")
    estimator.fit()
    return estimator


def _tell(estimator: ActiveEstimator, call: Call, point: Rows, reason: Reason) -> None:
    estimator.add_label(Label(call.episode.id, bool(call.success), call.caller, reason), point)


def _ranking(calls: Sequence[Call], chances: NDArray[np.float64], questions: int) -> Ranking:
    successes = np.array([bool(call.success) for call in calls])
    _, owners = np.unique([call.caller for call in calls], return_inverse=True)
    groups = [np.flatnonzero(owners == owner) for owner in range(owners.max() + 1)]
    rng = Random(0)
    samples = (np.concatenate(rng.choices(groups, k=len(groups))) for _ in range(_RESAMPLES))
    resampled = [auc(successes[at], chances[at]) for at in samples if np.ptp(successes[at] * 1)]
    low, high = np.quantile(resampled, [0.025, 0.975]).tolist()
    ranks = 1 + np.flatnonzero(~successes[np.argsort(chances, kind="stable")])
    precision = fmean(found / rank for found, rank in enumerate(ranks.tolist(), 1))
    return Ranking(auc(successes, chances), (low, high), precision, questions)
