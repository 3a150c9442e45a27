"""The TUME paper's CartPole experiment: learning curves and plots of the latent space."""

from collections.abc import Sequence
from statistics import fmean
from time import process_time
from typing import Any, Final, NamedTuple

import torch

from askless.agent.exploration.tume import Tume
from askless.agent.policy.replay import Replay
from askless.agent.tensors import seeded
from askless.server.experiments.runner import Result
from askless.server.learning.gym.trainer import GymTrainer
from askless.server.learning.gym.world import World
from askless.server.reports.charts import Chart, Table
from askless.server.reports.intervals import Estimate, estimate, over_seeds
from askless.server.settings import checked_settings

_BASELINE: Final = "baseline"
_PUBLISHED: Final = {_BASELINE: 62, "vime": 129, "tume-no-penalty": 188, "tume": 193}
"""Chien, Liao and El Naqa 2020, section IV-A."""
_LATENT: Final = {"tume": "with gating", "tume-no-gating": "without gating"}
_STEP_LIMIT: Final = 200
_WINDOW: Final = 13
_DOTS: Final = 600


def balance(policy: str, exploration: str, seed: int, episodes: int) -> Result:
    started = process_time()
    trainer = GymTrainer(World("CartPole-v1", _STEP_LIMIT), policy, exploration, seed)
    returns = [trainer.practise()[0].reward for _ in range(episodes)]
    result: Result = {"returns": returns, "cpu_seconds": process_time() - started}
    if isinstance(trainer.bonus, Tume):
        with seeded(seed):
            result["latent"] = _latent_points(trainer.bonus, trainer.replay)
    return result


@torch.no_grad()
def _latent_points(tume: Tume, replay: Replay) -> dict[str, list[list[float]]]:
    """Draw z for steps from the replay, and give each action's on their two principal axes."""
    steps = replay.steps.take(replay.sample(_DOTS))
    belief = tume.belief(steps)
    z = torch.normal(belief.mean, belief.stddev)
    z -= z.mean(0)
    points = z @ torch.linalg.svd(z, full_matrices=False).Vh[:2].T
    pushes = enumerate(("push left", "push right"))
    return {name: points[steps.actions == action].tolist() for action, name in pushes}


class CartPole(NamedTuple):
    """A method is an `--exploration`, or `baseline` for none."""

    methods: Sequence[str]
    policy: str
    seeds: Sequence[int]
    episodes: int

    def jobs(self) -> dict[str, dict[str, Any]]:
        runs = [(method, seed) for seed in self.seeds for method in self.methods]
        if "tume" in self.methods:
            runs += [(method, self.seeds[0]) for method in _LATENT]
        return {f"{method} {seed}": self._job(method, seed) for method, seed in runs}

    def summary(self, results: dict[str, Result]) -> dict[str, dict[str, float | None]]:
        summary = {}
        for method in self.methods:
            late = estimate(self._returns(results, method, -_WINDOW))
            overall = estimate(self._returns(results, method, 0))
            summary[method] = {
                **{"return": late.mean, "return_margin": late.margin},
                **{"overall": overall.mean, "overall_margin": overall.margin},
                "published": _PUBLISHED.get(method),
            }
        return summary

    def table(self, results: dict[str, Result]) -> Table:
        rows = []
        for method in self.methods:
            late, overall = (self._returns(results, method, start) for start in (-_WINDOW, 0))
            seconds = fmean(results[f"{method} {seed}"]["cpu_seconds"] for seed in self.seeds)
            measured = [estimate(late).show(1), f"{min(late):.0f}", estimate(overall).show(1)]
            rows.append([method, *measured, str(_PUBLISHED.get(method, "")), f"{seconds:.1f}"])
        return Table(
            f"Mean return in {self.episodes} training episodes of --policy {self.policy} "
            f"({over_seeds(len(self.seeds))})",
            ["Method", f"Last {_WINDOW}", "Worst seed", "All", "Published", "CPU s a run"],
            rows,
        )

    def charts(self, results: dict[str, Result]) -> list[Chart]:
        curves: dict[str, dict[float, Estimate]] = {
            method: {
                end: estimate(self._returns(results, method, max(0, end - _WINDOW), end))
                for end in range(self.episodes, 0, -_WINDOW)
            }
            for method in self.methods
        }
        charts = [Chart(f"Mean of the last {_WINDOW} episodes", "episodes", "return", curves)]
        for method, title in _LATENT.items():
            if run := results.get(f"{method} {self.seeds[0]}"):
                dots = {
                    action: {x: Estimate(y, None) for x, y in points}
                    for action, points in run["latent"].items()
                }
                axes = "first principal axis", "second principal axis"
                charts.append(Chart(f"TUME's latent space {title}", *axes, dots, dots=True))
        return charts

    def _job(self, method: str, seed: int) -> dict[str, Any]:
        exploration = "none" if method == _BASELINE else method
        chosen = checked_settings(policy=self.policy, exploration=exploration, seed=seed)
        return {
            **chosen.model_dump(include={"policy", "exploration", "seed"}),
            "episodes": self.episodes,
        }

    def _returns(
        self, results: dict[str, Result], method: str, start: int, end: int | None = None
    ) -> list[float]:
        """Return each seed's mean over a stretch of episodes."""
        return [fmean(results[f"{method} {seed}"]["returns"][start:end]) for seed in self.seeds]
