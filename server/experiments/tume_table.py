"""Table I of the TUME paper: six methods under flat DQN, beside the published cells."""

import tomllib
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import Any, Final, NamedTuple

from askless.agent.errors import InputError
from askless.server.experiments.benchmark import Plan, Scores
from askless.server.reports.charts import Table
from askless.server.reports.intervals import Estimate, estimate, over_seeds

PUBLISHED: Final[dict[str, dict[str, list[float]]]] = tomllib.loads(
    Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")
)
_BASELINE: Final = "dqn"


def benchmark_method(method: str) -> str:
    """Return the benchmark's name for a column of the table."""
    if method not in PUBLISHED:
        raise InputError(
            f"Table I has no method {method}; it has {', '.join(PUBLISHED)}. "
            "`askless experiment benchmark` compares any others."
        )
    return method if method == _BASELINE else f"{_BASELINE}+{method}"


def benchmark_task(task: str) -> str:
    if task not in PUBLISHED[_BASELINE]:
        raise InputError(f"Table I has no task {task}; it has {', '.join(PUBLISHED[_BASELINE])}")
    return task


class TumeTable(NamedTuple):
    scores: Scores
    methods: Sequence[str]

    def summary(self) -> dict[str, dict[str, Any]]:
        """Give each method's means over the tasks, their margins, and the published means."""
        summary = {}
        for method in self.methods:
            means = {name: self._mean(method, name) for name in ("success", "reward", "turns")}
            success, reward = _published(method, self.scores.plan.tasks)
            summary[method] = {
                **{name: found.mean for name, found in means.items()},
                "margins": {name: found.margin for name, found in means.items()},
                "published": {"success": success / 100, "reward": reward},
            }
        return summary

    def tables(self) -> list[Table]:
        plan = self.scores.plan
        overall = [
            [method, *self._early(method), *self._cells(method, plan.tasks), self._gain(method)]
            for method in self.methods
        ]
        by_task = [
            [task, *("{} ({})".format(*self._cells(method, [task])) for method in self.methods)]
            for task in plan.tasks
        ]
        return [
            Table("Success % / reward (published)", ["Task", *self.methods], by_task),
            Table(
                f"Success % / reward, mean of {len(plan.tasks)} tasks "
                f"({over_seeds(len(plan.seeds))})",
                [
                    "Method",
                    *(f"After {mark}" for mark in plan.marks),
                    "Published",
                    "Reward less DQN's",
                ],
                overall,
            ),
        ]

    def _mean(self, method: str, measure: str, plan: Plan | None = None) -> Estimate:
        scores = self.scores._replace(plan=plan or self.scores.plan)
        return scores.mean(benchmark_method(method), scores.plan.tasks, -1, measure)

    def _early(self, method: str) -> list[str]:
        plan = self.scores.plan
        marks = range(len(plan.marks) - 1)
        return [self.scores.cell(benchmark_method(method), plan.tasks, at) for at in marks]

    def _cells(self, method: str, tasks: Sequence[str]) -> tuple[str, str]:
        success, reward = _published(method, tasks)
        return self.scores.cell(
            benchmark_method(method), tasks, -1
        ), f"{success:.1f} / {reward:.2f}"

    def _gain(self, method: str) -> str:
        """Methods meet the same test users under one seed, so the difference is taken by seed."""
        if method == _BASELINE or _BASELINE not in self.methods:
            return ""
        plans = [self.scores.plan._replace(seeds=[seed]) for seed in self.scores.plan.seeds]
        gains = [
            self._mean(method, "reward", plan).mean - self._mean(_BASELINE, "reward", plan).mean
            for plan in plans
        ]
        return estimate(gains).show(2)


def _published(method: str, tasks: Sequence[str]) -> tuple[float, float]:
    successes, rewards = zip(*(PUBLISHED[method][task] for task in tasks), strict=True)
    return fmean(successes), fmean(rewards)
