"""Our estimator under wrong ratings, hidden tastes, drift and sabotage, beside its baselines."""

from collections.abc import Sequence
from statistics import fmean, median
from typing import Any, Final, NamedTuple

from msgspec.structs import asdict

from askless.agent.errors import InputError
from askless.clients.simulated.rater import Crowd
from askless.server.experiments.runner import Result
from askless.server.reports.charts import Table
from askless.server.reports.intervals import estimate, over_seeds

CASES: Final = {
    "truthful": (3, Crowd()),
    "wrong-15": (3, Crowd(0.15)),
    "wrong-30": (3, Crowd(0.3)),
    "masks-off": (4, Crowd(0.15)),
    "no-confirm": (3, Crowd(0.15, "no-confirm")),
    "some-confirm": (3, Crowd(0.15, "some-confirm")),
    "no-interrogation": (3, Crowd(0.15, "no-interrogation")),
    "drift": (3, Crowd(0.15, "some-confirm", taste_from=300)),
    "saboteur": (3, Crowd(silence=0.5, sabotage=0.2)),
    "complainers": (3, Crowd(0.15, silence=0.5, complaints=0.5)),
}
"""Each is an environment and the people who rate."""
OURS: Final = "active-gp"
_ORACLE: Final = "true"
_BASELINES: Final = ("offline-rnn", "ask-all", "su")


class Robustness(NamedTuple):
    """The baselines run on the first `baseline_seeds` of the seeds."""

    domain: str
    cases: Sequence[str]
    seeds: Sequence[int]
    baseline_seeds: int
    dialogues: int
    test_dialogues: int

    def jobs(self) -> dict[str, dict[str, Any]]:
        if unknown := [case for case in self.cases if case not in CASES]:
            raise InputError(f"There is no case {unknown[0]}; the cases are {', '.join(CASES)}")
        return dict(
            self._job(case, reward, seed)
            for rewards in ((OURS, _ORACLE), _BASELINES)
            for seed in self._seeds(rewards[0])
            for case in self.cases
            for reward in rewards
        )

    def summary(self, results: dict[str, Result]) -> dict[str, dict[str, Result]]:
        rewards = (OURS, _ORACLE, *(_BASELINES if self.baseline_seeds else ()))
        return {
            case: {reward: self._summarise(case, reward, results) for reward in rewards}
            for case in self.cases
        }

    def tables(self, results: dict[str, Result]) -> list[Table]:
        summary = self.summary(results)
        ours = [[case, *_our_cells(found[OURS], found[_ORACLE])] for case, found in summary.items()]
        others = [
            [case, *(_baseline_cell(found[reward]) for reward in _BASELINES)]
            for case, found in summary.items()
            if self.baseline_seeds
        ]
        header = (
            *("Case", "Oracle %", "Ours %", "Points below", "Worst seed", "Questions (most)"),
            *("Recall % (prior)", "Calibration (prior)", "Covered", "Width"),
        )
        scope = f"{self.dialogues} dialogues, {over_seeds(len(self.seeds))}"
        legend = "true success % / questions / recall of failures % / calibration error"
        baselines = f"Baselines on {len(self._seeds(_BASELINES[0]))} seeds: {legend}"
        tables = [Table(scope, header, ours), Table(baselines, ("Case", *_BASELINES), others)]
        return [table for table in tables if table.rows]

    def _seeds(self, reward: str) -> Sequence[int]:
        return self.seeds[: self.baseline_seeds] if reward in _BASELINES else self.seeds

    def _job(self, case: str, reward: str, seed: int) -> tuple[str, dict[str, Any]]:
        env, crowd = CASES[case]
        if reward in (_ORACLE, "offline-rnn"):
            # They hear no ratings, so cases that differ only in those share one run.
            crowd = Crowd(taste=crowd.taste, taste_from=crowd.taste_from)
            case = f"env{env}-{crowd.taste}-from-{crowd.taste_from}"
        return f"{case} {reward} {seed}", {
            "settings": {"domain": self.domain, "env": env, "seed": seed, "reward": reward},
            "crowd": asdict(crowd),
            "dialogues": self.dialogues,
            "test_dialogues": self.test_dialogues,
        }

    def _summarise(self, case: str, reward: str, results: dict[str, Result]) -> Result:
        runs, oracles = (
            [results[self._job(case, name, seed)[0]] for seed in self._seeds(reward)]
            for name in (reward, _ORACLE)
        )
        gaps = [best["success"] - run["success"] for run, best in zip(runs, oracles, strict=True)]
        found: Result = {
            "runs": len(runs),
            "success": fmean(run["success"] for run in runs),
            "below_oracle": estimate(gaps),
            "most_below_oracle": max(gaps),
            "questions": fmean(run["questions"] for run in runs),
            "most_questions": max(run["questions"] for run in runs),
        }
        if reward != _ORACLE:
            found |= {name: _pooled([run[name] for run in runs]) for name in ("estimator", "prior")}
            intervals = [(*run["interval"], run["live"]) for run in runs]
            found["covered"] = sum(low <= live <= high for low, high, live in intervals)
            found["width"] = median(high - low for low, high, _ in intervals)
        return found


def _pooled(accuracies: Sequence[Result]) -> Result:
    failures = sum(each["failures"] for each in accuracies)
    return {
        "recall": sum(each["caught"] for each in accuracies) / failures if failures else 1.0,
        "calibration_error": fmean(each["calibration_error"] for each in accuracies),
    }


def _our_cells(found: Result, oracle: Result) -> list[str]:
    own, prior = found["estimator"], found["prior"]
    return [
        f"{100 * oracle['success']:.1f}",
        f"{100 * found['success']:.1f}",
        found["below_oracle"].show(1, 100),
        f"{100 * found['most_below_oracle']:.1f}",
        f"{found['questions']:.0f} ({found['most_questions']})",
        f"{100 * own['recall']:.0f} ({100 * prior['recall']:.0f})",
        f"{own['calibration_error']:.2f} ({prior['calibration_error']:.2f})",
        f"{found['covered']} of {found['runs']}",
        f"{100 * found['width']:.0f}",
    ]


def _baseline_cell(found: Result) -> str:
    own = found["estimator"]
    return (
        f"{100 * found['success']:.1f} / {found['questions']:.0f} / "
        f"{100 * own['recall']:.0f} / {own['calibration_error']:.2f}"
    )
