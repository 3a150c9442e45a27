"""The 18-task dialogue benchmark (Casanueva et al. 2017): learners from scratch on true success."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from statistics import fmean
from time import process_time
from typing import Any, Final, NamedTuple

from askless.agent.domain.load import load_domain
from askless.agent.errors import InputError
from askless.agent.policy.handcrafted import Handcrafted
from askless.clients.simulated.task import ENVIRONMENTS, Task
from askless.server.experiments.runner import Result
from askless.server.learning.practice import assess, practise_until, summarise
from askless.server.learning.trainer import Trainer
from askless.server.reports.charts import Chart, Table
from askless.server.reports.intervals import Estimate, estimate, over_seeds
from askless.server.settings import Settings, checked_settings

DOMAINS: Final = {"CR": "CamRestaurants", "SFR": "SFRestaurants", "LAP": "Laptops11"}
_BUILT_IN: Final = ("restaurants", "laptops", "cottages")
_RULES: Final = {"people": None} | {f"env{env}": env for env in ENVIRONMENTS}


def all_tasks(data: Path | None) -> list[str]:
    return [f"env{env}-{name}" for env in ENVIRONMENTS for name in (DOMAINS if data else _BUILT_IN)]


class Plan(NamedTuple):
    """A method is a `--policy`, with `+` and an `--exploration` if it is to have one.

    A task is `people` or an environment such as `env3`, a hyphen, and one of `DOMAINS` or any
    `--domain`.
    """

    data: Path | None
    tasks: Sequence[str]
    methods: Sequence[str]
    seeds: Sequence[int]
    marks: Sequence[int]
    test_dialogues: int

    def jobs(self) -> dict[str, dict[str, Any]]:
        """Check the plan and list its runs."""
        jobs = {}
        for seed in self.seeds:
            for method in self.methods:
                for task in self.tasks:
                    settings = self._settings(task, method, seed)
                    _domain(settings.domain)
                    jobs[_name(task, method, seed)] = {
                        "settings": settings.model_dump(exclude_unset=True, include=_CHOSEN),
                        "marks": self.marks,
                        "test_dialogues": self.test_dialogues,
                    }
        return jobs

    def _settings(self, task: str, method: str, seed: int) -> Settings:
        rules, _, domain = task.partition("-")
        if rules not in _RULES or not domain:
            raise InputError(
                f"There is no task {task}. Give one of {', '.join(_RULES)}, a hyphen and a "
                f"catalogue, which may be {', '.join(DOMAINS)} or any --domain."
            )
        if domain in DOMAINS:
            if self.data is None:
                raise InputError(f"The task {task} needs --data, PyDial's rules and databases")
            domain = str(self.data.resolve() / f"{DOMAINS[domain]}-rules.json")
        policy, _, exploration = method.partition("+")
        return checked_settings(
            domain=domain,
            env=_RULES[rules],
            seed=seed,
            policy=policy,
            exploration=exploration or "none",
            reward="true",
            shaping="none",
        )


_CHOSEN: Final = {"domain", "env", "seed", "policy", "exploration", "reward", "shaping"}
_domain = cache(load_domain)


def run_one(settings: dict[str, Any], marks: Sequence[int], test_dialogues: int) -> Result:
    """Train once, testing whenever a mark's number of dialogues has been seen."""
    chosen = Settings(**settings)
    task = Task(_domain(chosen.domain), chosen.env, chosen.seed)
    if chosen.policy == "handcrafted":
        tested = summarise(assess(task, Handcrafted(), test_dialogues, chosen.seed))
        return {"tests": [tested] * len(marks), "cpu_seconds": 0.0}
    trainer, tests, spent = Trainer(task, chosen), [], 0.0
    for mark in marks:
        started = process_time()
        practise_until(trainer, mark)
        spent += process_time() - started
        tests.append(summarise(assess(task, trainer.brain.policy(), test_dialogues, chosen.seed)))
    return {"tests": tests, "cpu_seconds": spent}


class Scores(NamedTuple):
    """A plan's results. Intervals are over seeds, each seed being averaged over the tasks first."""

    plan: Plan
    results: dict[str, Result]

    def summary(self) -> dict[str, Any]:
        plan = self.plan
        return {
            method: {
                str(mark): {
                    measure: self.mean(method, plan.tasks, at, measure)._asdict()
                    for measure in ("success", "reward", "turns")
                }
                for at, mark in enumerate(plan.marks)
            }
            for method in plan.methods
        }

    def tables(self) -> list[Table]:
        plan, marks = self.plan, range(len(self.plan.marks))
        overall = [
            [method, *(self.cell(method, plan.tasks, at) for at in marks), *self._extremes(method)]
            for method in plan.methods
        ]
        by_task = [
            [task, *(self.cell(method, [task], -1) for method in plan.methods)]
            for task in plan.tasks
        ]
        scope = f"{plan.test_dialogues} test dialogues, {over_seeds(len(plan.seeds))}"
        after = [f"After {mark}" for mark in plan.marks]
        return [
            Table(f"Success % / reward after {plan.marks[-1]}", ["Task", *plan.methods], by_task),
            Table(
                f"Success % / reward, mean of {len(plan.tasks)} tasks ({scope})",
                ["Method", *after, "Worst final run", "CPU s a run, mean (most)"],
                overall,
            ),
        ]

    def charts(self) -> list[Chart]:
        plan = self.plan
        groups = {"All tasks": plan.tasks, **{task: [task] for task in plan.tasks}}
        return [
            Chart(title, "training dialogues", measure, self._curves(tasks, measure), log_x=True)
            for title, tasks in groups.items()
            for measure in ("success", "reward")
        ]

    def _curves(self, tasks: Sequence[str], measure: str) -> dict[str, dict[float, Estimate]]:
        marks = list(enumerate(self.plan.marks))
        return {
            method: {mark: self.mean(method, tasks, at, measure) for at, mark in marks}
            for method in self.plan.methods
        }

    def mean(self, method: str, tasks: Sequence[str], at: int, measure: str) -> Estimate:
        def score(task: str, seed: int) -> float:
            return float(self.results[_name(task, method, seed)]["tests"][at][measure])

        return estimate([fmean(score(task, seed) for task in tasks) for seed in self.plan.seeds])

    def cell(self, method: str, tasks: Sequence[str], at: int) -> str:
        success, reward = (self.mean(method, tasks, at, name) for name in ("success", "reward"))
        return f"{success.show(1, 100)} / {reward.show(2)}"

    def _extremes(self, method: str) -> tuple[str, str]:
        plan = self.plan
        runs = [self.results[_name(t, method, seed)] for t in plan.tasks for seed in plan.seeds]
        seconds = [run["cpu_seconds"] for run in runs]
        worst = min(run["tests"][-1]["success"] for run in runs)
        return f"{worst:.1%}", f"{fmean(seconds):.0f} ({max(seconds):.0f})"


def _name(task: str, method: str, seed: int) -> str:
    return f"{task} {method} {seed}"
