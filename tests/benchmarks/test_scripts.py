"""The benchmarks still fit the product. Those that can be made tiny are run."""

from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SCRIPTS = sorted(path.relative_to(ROOT) for path in (ROOT / "benchmarks").rglob("[!_]*.py"))


@pytest.fixture
def shrunk(monkeypatch):
    def load(name, *arguments, **constants):
        module = import_module(f"benchmarks.{name}")
        monkeypatch.setattr("sys.argv", [name, *map(str, arguments)])
        for constant, value in constants.items():
            monkeypatch.setattr(module, constant, value)
        return module

    return load


@pytest.mark.parametrize("script", SCRIPTS, ids=str)
def test_a_benchmark_finds_all_that_it_imports(script):
    assert import_module(".".join(script.with_suffix("").parts)).__doc__


def test_a_catalogue_is_timed_in_each_format(shrunk, capsys):
    shrunk("catalogue", "--rows", 200).main()

    assert capsys.readouterr().out.count("loaded in") == 4


def test_the_estimator_is_set_beside_both_peers(shrunk, capsys):
    shrunk("estimator", "--labels", 30, TESTED=30, TIMED=3, VARIATIONAL_STEPS=2).main()

    assert capsys.readouterr().out.count("\n| 30 ") == 3


def test_a_load_gets_its_turns_answered(shrunk, server):
    scripts, pid = [["a cheap one", "Thai", "goodbye"]], server.process.pid
    latencies, _ = shrunk("serving.load").run_load(server.ws, pid, scripts, sockets=2, seconds=0.3)

    assert len(latencies) >= 3


@pytest.mark.parametrize(
    ("name", "constants", "row"),
    [
        ("training", {"DIALOGUES": 50, "DOMAINS": {"CR": "CamRestaurants"}}, "CR"),
        ("transfer", {"DIALOGUES": 5, "SEEDS": [0], "TARGETS": ["CamHotels"]}, "CamHotels"),
        ("fidelity", {"SEEDS": 1, "DIALOGUES": {"hdc": 30, "random": 5}}, "env6-LAP"),
        ("multiwoz", {"SEEDS": 1, "DIALOGUES": 5, "GOALS": 300}, "flood"),
    ],
)
def test_a_comparison_on_public_data_prints_its_table(shrunk, shared, capsys, name, constants, row):
    shrunk(name, shared / "data" / "pydial", **constants).main()

    assert f"| {row} " in capsys.readouterr().out


def test_shaping_is_compared_in_pairs_of_runs(shrunk, shared, tmp_path, capsys):
    shaping = shrunk("shaping", DIALOGUES=3, TEST_DIALOGUES=3, TASKS=[(3, "CR")])
    shaping.main(shared / "data" / "pydial", tmp_path, "2")

    assert "2 pairs of runs" in capsys.readouterr().out
