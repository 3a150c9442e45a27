"""The learning curves of one Gymnasium run."""

from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import Final

from askless.server.learning.gym.run import GymHistory
from askless.server.reports.charts import Chart, write_report
from askless.server.reports.intervals import Estimate

_POINTS: Final = 100


def write_gym_curves(path: Path, title: str, history: GymHistory) -> None:
    returns = {"return": _line([score.reward for score in history.outcomes])}
    terms = {name: _line(sums) for name, sums in history.terms.items()}
    charts = [
        Chart("Return in training", "training episodes", "return", returns),
        Chart("Terms of the intrinsic reward", "training episodes", "sum per episode", terms),
    ]
    write_report(path, title, charts)


def _line(values: Sequence[float]) -> dict[float, Estimate]:
    """Each point is the mean of the episodes since the one before."""
    width = max(1, len(values) // _POINTS)
    ends = range(len(values), 0, -width)
    return {end: Estimate(fmean(values[max(0, end - width) : end]), None) for end in ends}
