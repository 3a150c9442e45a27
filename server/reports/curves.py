"""The learning curves of one training run."""

from itertools import accumulate
from pathlib import Path
from statistics import fmean
from typing import Final

from askless.server.learning.run import History
from askless.server.reports.charts import Chart, write_report
from askless.server.reports.intervals import Estimate

_WINDOW: Final = 150
_POINTS: Final = 200


def write_curves(path: Path, title: str, history: History) -> None:
    outcomes = history.outcomes
    ends = range(len(outcomes), 0, -max(1, len(outcomes) // _POINTS))

    def recent(name: str) -> Chart:
        values = [getattr(outcome, name) for outcome in outcomes]
        means = {end: fmean(values[max(0, end - _WINDOW) : end]) for end in ends}
        return _chart(f"True {name}, mean of the last {_WINDOW}", name, {name: means})

    asked = list(accumulate(int(outcome.asked) for outcome in outcomes))
    terms: dict[str, dict[int, float]] = {}
    for seen, means in history.terms.items():
        for name, mean in means.items():
            terms.setdefault(name, {})[seen] = mean
    charts = [
        recent("success"),
        recent("reward"),
        _chart("Ratings asked for", "questions", {"asked": {end: asked[end - 1] for end in ends}}),
        _chart("Terms of the training reward", "sum per dialogue", terms),
    ]
    write_report(path, title, charts)


def _chart(title: str, y_title: str, lines: dict[str, dict[int, float]]) -> Chart:
    points = {
        name: {float(x): Estimate(y, None) for x, y in line.items()} for name, line in lines.items()
    }
    return Chart(title, "training dialogues", y_title, points)
