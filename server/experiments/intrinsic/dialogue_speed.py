"""How soon a learner succeeds on a catalogue, with and without the learned reward."""

from collections.abc import Sequence
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from askless.agent.domain.load import load_domain
from askless.server.experiments.runner import Result
from askless.server.reports.charts import Chart, Table
from askless.server.reports.intervals import estimate, over_seeds
from askless.server.settings import Settings

GOAL: Final = 0.9
_MARKS: Final = 15
_KEPT: Final = {"domain", "env", "seed", "policy"}


class Race(NamedTuple):
    """The same learner, on true success, with each exploration. The first is the reference."""

    settings: Settings
    explorations: Sequence[str]
    seeds: Sequence[int]
    dialogues: int
    test_dialogues: int

    def jobs(self) -> dict[str, dict[str, Any]]:
        """List the arguments of the benchmark's `run_one`."""
        load_domain(self.settings.domain)
        shared = self.settings.model_dump(include=_KEPT) | {"reward": "true", "shaping": "none"}
        return {
            _name(exploration, seed): {
                "settings": shared | {"seed": seed, "exploration": exploration},
                "marks": self.marks(),
                "test_dialogues": self.test_dialogues,
            }
            for seed in self.seeds
            for exploration in self.explorations
        }

    def marks(self) -> list[int]:
        return sorted({-(-self.dialogues * step // _MARKS) for step in range(1, _MARKS + 1)})

    def summary(self, results: dict[str, Result]) -> dict[str, dict[str, Any]]:
        """A run that never reaches the goal is counted as reaching it at the last test."""
        reference = self._needed(results, self.explorations[0])
        found = {}
        for name in self.explorations:
            success, needed = self._tests(results, name, "success"), self._needed(results, name)
            samples = {
                "dialogues": needed,
                "saved": reference - needed,
                "mean_success": success.mean(1),
                "success": success[:, -1],
                "reward": self._tests(results, name, "reward")[:, -1],
            }
            found[name] = {
                **{key: estimate(values.tolist()) for key, values in samples.items()},
                "never": int((success.max(1) < GOAL).sum()),
            }
        return found

    def table(self, results: dict[str, Result]) -> Table:
        rows = [
            [
                *(name, found["dialogues"].show(0), found["saved"].show(0), str(found["never"])),
                found["mean_success"].show(1, 100),
                f"{found['success'].show(1, 100)} / {found['reward'].show(1)}",
            ]
            for name, found in self.summary(results).items()
        ]
        header = [
            *("Exploration", f"Dialogues to {GOAL:.0%}", "Saved", "Runs that never did"),
            *("Mean success %", f"Success % / reward at {self.dialogues}"),
        ]
        return Table(f"{self.settings.policy}, {over_seeds(len(self.seeds))}", header, rows)

    def chart(self, results: dict[str, Result], measure: str) -> Chart:
        lines = {
            name: {
                float(mark): estimate(tests.tolist())
                for mark, tests in zip(
                    self.marks(), self._tests(results, name, measure).T, strict=True
                )
            }
            for name in self.explorations
        }
        return Chart(f"Test {measure}", "training dialogues", measure, lines)

    def _tests(self, results: dict[str, Result], name: str, measure: str) -> NDArray[np.float64]:
        runs = [results[_name(name, seed)]["tests"] for seed in self.seeds]
        return np.array([[test[measure] for test in run] for run in runs])

    def _needed(self, results: dict[str, Result], name: str) -> NDArray[np.float64]:
        reached = self._tests(results, name, "success") >= GOAL
        return np.array(np.where(reached, self.marks(), self.dialogues).min(1), dtype=np.float64)


def _name(exploration: str, seed: int) -> str:
    return f"{exploration} {seed}"
