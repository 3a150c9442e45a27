"""The comparison of Su et al. (2016): GP-SARSA from scratch, on each source of success."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any, Final, NamedTuple

from askless.server.experiments.runner import Result
from askless.server.reports.charts import Chart, Table
from askless.server.reports.intervals import Estimate, estimate, over_seeds

REWARDS: Final = ("active-gp", "su", "ask-all", "agreed", "offline-rnn", "true")
_AVERAGED: Final = 150
"""The paper's moving average."""
_STEP: Final = 25


class ActiveReward(NamedTuple):
    domain: str
    env: int
    rater_error: float
    seeds: Sequence[int]
    dialogues: int
    test_dialogues: int

    def jobs(self) -> dict[str, dict[str, Any]]:
        plain = {"policy": "gp-sarsa", "exploration": "none", "shaping": "none"}
        return {
            f"{reward} {seed}": {
                "settings": {"domain": self.domain, "env": self.env, "seed": seed}
                | {"reward": reward, **plain},
                "crowd": {"error": self.rater_error},
                "dialogues": self.dialogues,
                "test_dialogues": self.test_dialogues,
            }
            for seed in self.seeds
            for reward in REWARDS
        }

    def summary(self, results: dict[str, Result]) -> dict[str, dict[str, Estimate]]:
        return {
            reward: {
                name: estimate([run[name] for run in self._runs(reward, results)])
                for name in ("success", "questions")
            }
            for reward in REWARDS
        }

    def table(self, results: dict[str, Result]) -> Table:
        title = (
            f"GP-SARSA after {self.dialogues} dialogues in environment {self.env}, with "
            f"{self.rater_error:.0%} wrong ratings ({over_seeds(len(self.seeds))})"
        )
        rows = [
            [reward, found["success"].show(1, 100), found["questions"].show(0)]
            for reward, found in self.summary(results).items()
        ]
        return Table(title, ("--reward", "True success %", "Questions"), rows)

    def charts(self, results: dict[str, Result]) -> list[Chart]:
        marks = [*range(_STEP, self.dialogues, _STEP), self.dialogues]
        by_dialogues: dict[str, dict[float, Estimate]] = {}
        by_questions: dict[str, dict[float, Estimate]] = {}
        for reward in REWARDS:
            runs = self._runs(reward, results)
            for mark in marks:
                lately = [fmean(run["successes"][:mark][-_AVERAGED:]) for run in runs]
                asked = fmean(sum(run["asked"][:mark]) for run in runs)
                by_dialogues.setdefault(reward, {})[mark] = estimate(lately)
                by_questions.setdefault(reward, {})[asked] = estimate(lately)
        measure = f"true success over the last {_AVERAGED} dialogues"
        return [
            Chart("Success against dialogues", "dialogues", measure, by_dialogues),
            Chart("Success against questions", "questions asked", measure, by_questions),
        ]

    def _runs(self, reward: str, results: dict[str, Result]) -> list[Result]:
        return [results[f"{reward} {seed}"] for seed in self.seeds]
