"""The comparison of Takanobu et al. (2019) on MultiWOZ, with the published figures beside it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Final

from askless.agent.errors import InputError
from askless.agent.language.corpora.multiwoz import multiwoz_files
from askless.server.experiments.gdpl_runs import METHODS, multiwoz
from askless.server.experiments.runner import Result
from askless.server.experiments.wizards import score_wizards
from askless.server.reports.charts import Chart, Table
from askless.server.reports.intervals import Estimate, estimate

_COLUMNS: Final = {
    "turns": ("Turns", 2, 1),
    "f1": ("Inform F1 %", 1, 100),
    "match": ("Match %", 1, 100),
    "success": ("Success %", 1, 100),
    "acts_per_turn": ("Acts a turn", 2, 1),
    "hang_ups": ("Hang-ups %", 1, 100),
}
_PUBLISHED: Final = {
    "gp-mbcm": (2.99, 0.1904, 0.4429, 0.289),
    "acer": (10.49, 0.7798, 0.6283, 0.508),
    "ppo": (9.83, 0.8334, 0.6909, 0.591),
    "aldm": (12.47, 0.812, 0.626, 0.612),
    "gdpl-sess": (7.49, 0.8839, 0.7756, 0.764),
    "gdpl-discr": (7.86, 0.9321, 0.8043, 0.805),
    "gdpl": (7.64, 0.9497, 0.839, 0.865),
    "human": (7.37, 0.6689, 0.9529, 0.75),
}
"""The first four columns, from Takanobu et al. 2019 as tabulated in Geishauser 2020."""
PUBLISHED: Final = {
    name: dict(zip(_COLUMNS, row, strict=False)) for name, row in _PUBLISHED.items()
}
_GOOD: Final = 0.9


@dataclass(frozen=True)
class Comparison:
    """Baselines run on the first `baseline_seeds` of the `seeds`."""

    data: Path
    corpus: Path
    methods: Sequence[str]
    seeds: Sequence[int]
    baseline_seeds: int
    marks: Sequence[int]
    test_dialogues: int

    def jobs(self) -> dict[str, dict[str, Any]]:
        if unknown := [name for name in self.methods if name not in METHODS]:
            raise InputError(f"There is no method {unknown[0]}. Choose from {', '.join(METHODS)}.")
        multiwoz(str(self.data))
        return {
            f"{method} {seed}": {
                "method": method,
                "data": str(self.data.resolve()),
                "corpus": str(self.corpus.resolve()),
                "seed": seed,
                "marks": self.marks,
                "test_dialogues": self.test_dialogues,
            }
            for method in self.methods
            for seed in self._seeds(method)
        }

    def summary(self, results: Mapping[str, Result]) -> dict[str, dict[str, Any]]:
        """Return each method's means, and under `runs` each seed's final figures."""
        methods: dict[str, dict[str, Any]] = {}
        for method in self.methods:
            runs = [self._final(run) for run in self._runs(method, results)]
            means = {name: found.mean for name, found in _estimates(runs).items()}
            methods[method] = means | {"runs": runs}
        if multiwoz_files(self.corpus):
            methods["human"] = dict(score_wizards(multiwoz(str(self.data)), self.corpus))
        for method in PUBLISHED.keys() & methods.keys():
            methods[method]["published"] = PUBLISHED[method]
        return methods

    def table(self, summary: Mapping[str, dict[str, Any]]) -> Table:
        rows = []
        for method, figures in summary.items():
            found = _estimates(
                figures.get("runs") or [{n: figures[n] for n in _COLUMNS if n in figures}]
            )
            cells = [
                found[n].show(*form) if n in found else "" for n, (_, *form) in _COLUMNS.items()
            ]
            published = PUBLISHED.get(method, {})
            theirs = (Estimate(v, None).show(*_COLUMNS[n][1:]) for n, v in published.items())
            rows.append(
                [method, str(len(figures.get("runs", ())) or ""), *cells, ", ".join(theirs)]
            )
        title = (
            f"MultiWOZ after {self.marks[-1]} dialogues: final policies on "
            f"{self.test_dialogues} test goals, with 95% intervals over seeds"
        )
        headings = [heading for heading, _, _ in _COLUMNS.values()]
        return Table(title, ["Method", "Seeds", *headings, "Published (first four)"], rows)

    def curves(self, results: Mapping[str, Result]) -> list[Chart]:
        if len(self.marks) < 2:
            return []
        learners = [method for method in self.methods if METHODS[method].learns]

        def line(method: str, name: str) -> dict[float, Estimate]:
            tests = zip(*(run["tests"] for run in self._runs(method, results)), strict=True)
            found = zip(self.marks, map(_estimates, tests), strict=True)
            return {mark: figures[name] for mark, figures in found if name in figures}

        return [
            Chart(title, "training dialogues", name, {m: line(m, name) for m in learners}, True)
            for name, title in (("success", "Success"), ("f1", "Inform F1"))
        ]

    def examples(self, results: Mapping[str, Result]) -> list[Table | Chart]:
        """Return GDPL's learned reward along a good and a bad dialogue about one goal."""
        if "gdpl" not in self.methods:
            return []
        examples = self._runs("gdpl", results)[0]["examples"]
        names = {"good": "Good: GDPL's policy", "bad": "Bad: random picks"}
        lines = {
            names[name]: {float(at): Estimate(t["reward"], None) for at, t in enumerate(turns, 1)}
            for name, turns in examples.items()
        }
        tables = [
            Table(
                names[name],
                ("User", "Agent", "Reward"),
                [(turn["user"], turn["agent"], f"{turn['reward']:.1f}") for turn in turns],
            )
            for name, turns in examples.items()
        ]
        return [Chart("The learned reward of each turn", "turn", "reward", lines), *tables]

    def _final(self, run: Result) -> dict[str, float]:
        """With several tests, `dialogues_to_90` is the first from which success stays at 90%."""
        tests = run["tests"]
        final = {**tests[-1], "cpu_seconds": run["cpu_seconds"]}
        if len(tests) > 1 and tests[-1]["success"] >= _GOOD:
            short = [at for at, test in enumerate(tests) if test["success"] < _GOOD]
            final["dialogues_to_90"] = self.marks[max(short, default=-1) + 1]
        return final

    def _seeds(self, method: str) -> Sequence[int]:
        return self.seeds[: self.baseline_seeds] if METHODS[method].baseline else self.seeds

    def _runs(self, method: str, results: Mapping[str, Result]) -> list[Result]:
        return [results[f"{method} {seed}"] for seed in self._seeds(method)]


def _estimates(runs: Sequence[Mapping[str, float]]) -> dict[str, Estimate]:
    """A figure that any run lacks is left out."""
    names = [name for name in runs[0] if all(name in run for run in runs)]
    return {name: estimate([run[name] for run in runs]) for name in names}
