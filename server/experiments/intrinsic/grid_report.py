"""The grid experiment's plan, and its tables and plots."""

from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import Any, Final, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from askless.agent.errors import InputError
from askless.reward_model.intrinsic.grid.learner import KNOBS, Rates
from askless.reward_model.intrinsic.grid.rewards import BASELINES
from askless.reward_model.intrinsic.grid.worlds import WORLDS
from askless.server.experiments.intrinsic.grid_runs import RECIPES
from askless.server.experiments.runner import Result
from askless.server.reports.charts import Chart, Table
from askless.server.reports.heatmaps import Heatmaps
from askless.server.reports.intervals import Estimate, estimate, over_seeds

_METHODS: Final = ("learned", *BASELINES)
_TRANSFERS: Final = {
    "learned-permuted": "Learned reward, actions permuted",
    "learned-diagonal": "Learned reward, diagonal moves added",
    "policy-carried": "Policy carried over",
    "policy-permuted": "Policy carried over, actions permuted",
}
_RECOVERED: Final = 0.8
_POINTS: Final = 50


class GridPlan(NamedTuple):
    """`updates` and `lifetimes` are each task's own if None."""

    tasks: Sequence[str]
    seeds: Sequence[int]
    updates: int | None
    lifetimes: int | None
    generations: int
    reads_actions: bool

    def tuning_jobs(self) -> dict[str, dict[str, Any]]:
        if unknown := [task for task in self.tasks if task not in WORLDS]:
            raise InputError(f"There is no task {unknown[0]}; the tasks are {', '.join(WORLDS)}")
        return {task: {"task": task, "generations": self.generations} for task in self.tasks}

    def jobs(self, tuned: dict[str, Result], out: Path) -> dict[str, dict[str, Any]]:
        return {
            f"{task} {seed}": {
                "task": task,
                "seed": seed,
                "updates": self.updates or RECIPES[task].updates,
                "lifetimes": self.lifetimes or RECIPES[task].tested,
                "reads_actions": self.reads_actions,
                "baselines": {name: tuned[task][name]["knobs"] for name in BASELINES},
                "folder": str(out.resolve()),
            }
            for seed in self.seeds
            for task in self.tasks
        }

    def findings(self, results: dict[str, Result]) -> list["Findings"]:
        """`results` are those of both kinds of job."""
        return [
            Findings(task, [results[f"{task} {seed}"] for seed in self.seeds], results[task])
            for task in self.tasks
        ]


class Findings:
    """One task's results. Intervals are over `runs`, each a meta-training and its own lifetimes."""

    def __init__(self, task: str, runs: list[Result], tuned: dict[str, Result]) -> None:
        self.task, self._world, self._runs = task, WORLDS[task], runs
        self._tuned = {"learned": runs[0], **tuned}
        self._transfers = [name for name in _TRANSFERS if name in runs[0]["lives"]]

    def summary(self) -> dict[str, Any]:
        """Returns are per episode, and `late` is over the last fifth of life."""
        methods = {
            name: {
                "return": self._return(name)._asdict(),
                "late": self._return(name, late=True)._asdict(),
                "learned_lead": self._lead(name)._asdict(),
                "recovery": self._recovery(name),
            }
            for name in (*_METHODS, *self._transfers)
        }
        return {"methods": methods, "cpu_seconds": fmean(r["cpu_seconds"] for r in self._runs)}

    def tables(self) -> list[Table]:
        swaps = [f"Episodes to regain {_RECOVERED} after each swap"] if self._world.swap else []
        rows = [
            [
                _TRANSFERS.get(name, name.capitalize()),
                self._return(name).show(3),
                self._return(name, late=True).show(3),
                "" if name == "learned" else self._lead(name).show(3),
                *(", ".join(str(n or "never") for n in self._recovery(name)) for _ in swaps),
            ]
            for name in (*_METHODS, *self._transfers)
        ]
        title = f"{self.task}: return an episode ({over_seeds(len(self._runs))})"
        header = ["Method", "Whole life", "Last fifth", "Learned reward's lead", *swaps]
        return [Table(title, header, rows), self._settings()]

    def charts(self) -> list[Chart | Heatmaps]:
        world, task = self._world, self.task
        stride = world.episodes // _POINTS
        bins = [range(start, start + stride) for start in range(0, world.episodes, stride)]
        training = zip(*(run["curve"] for run in self._runs), strict=False)
        curve = {points[0][0]: estimate([earned for _, earned in points]) for points in training}
        charts: list[Chart | Heatmaps] = [
            self._chart("a lifetime", _METHODS, "earned", bins),
            self._chart("transfer", ["learned", *self._transfers], "earned", bins),
            Chart(f"{task}: meta-training", "updates", "return an episode", {"learned": curve}),
        ]
        if world.swap:
            near = range(2 * world.swap - 20, 2 * world.swap + 30)
            around = [range(episode, episode + 1) for episode in near]
            title = f"around the swap after episode {2 * world.swap}"
            return [*charts, *(self._chart(title, _METHODS, f, around) for f in _MEASURES)]
        maps = {name: self._map(name) for name in _METHODS}
        return [*charts, Heatmaps(f"{task}: visits a lifetime, until the first reward", maps)]

    def _of(self, method: str, field: str) -> NDArray[np.float64]:
        return np.array([run["lives"][method][field] for run in self._runs])

    def _return(self, method: str, *, late: bool = False) -> Estimate:
        start = self._world.episodes * 4 // 5 if late else 0
        return estimate(self._of(method, "earned")[:, start:].mean(1).tolist())

    def _lead(self, method: str) -> Estimate:
        leads = self._of("learned", "earned") - self._of(method, "earned")
        return estimate(leads.mean(1).tolist())

    def _recovery(self, method: str) -> list[int | None]:
        """Count the episodes from each swap to the first whose mean return is good again."""
        if not self._world.swap:
            return []
        phases = self._of(method, "earned").mean(0).reshape(-1, self._world.swap)[1:] >= _RECOVERED
        return [int(good.argmax()) + 1 if good.any() else None for good in phases]

    def _settings(self) -> Table:
        rows = []
        for name, tuned in self._tuned.items():
            knobs = torch.tensor(tuned["knobs"])
            rates, own = Rates.of(knobs[: len(KNOBS)]), knobs[len(KNOBS) :]
            cells = [f"{float(x):.3g}" for x in (*rates, *own[:1].exp(), *own[1:].sigmoid())]
            blanks = [""] * (2 - len(own))
            rows.append([name.capitalize(), *cells, *blanks, f"{tuned['cpu_seconds']:.0f}"])
        header = ["Method", "Actor", "Entropy", "Critic", "Discount", "Bonus", "Model", "CPU s"]
        return Table(f"{self.task}: tuned rates and weights (learned: first seed)", header, rows)

    def _chart(self, title: str, methods: Sequence[str], field: str, bins: list[range]) -> Chart:
        def line(values: NDArray[np.float64]) -> dict[float, Estimate]:
            return {at.stop: estimate(values[:, at].mean(1).tolist()) for at in bins}

        lines = {name: line(self._of(name, field)) for name in methods}
        return Chart(f"{self.task}: {title}", "episode", _MEASURES[field], lines)

    def _map(self, method: str) -> list[list[float | None]]:
        visits = dict(zip(self._world.places, self._of(method, "searched").mean(0), strict=True))
        side = range(len(self._world.plan.split()))
        return [[visits.get((y, x)) for x in side] for y in side]


_MEASURES: Final = {"earned": "return", "entropy": "the policy's entropy, in nats"}
