import json

import pytest
from rig.server import ENVIRONMENT, askless

from askless.server.reports.intervals import estimate


@pytest.fixture(scope="module")
def benchmark(shared):
    def run(out, *flags, check=True):
        plan = ["--tasks", "env3-CR", "--policies", "handcrafted,dqn+tume", "--seeds", 2]
        sizes = ["--dialogues", "5,15", "--test-dialogues", 30]
        places = ["--data", shared / "data" / "pydial", "--out", out]
        return askless("experiment", "benchmark", *places, *plan, *sizes, *flags, check=check)

    return run


@pytest.fixture(scope="module")
def finished(benchmark, tmp_path_factory):
    out = tmp_path_factory.mktemp("benchmark")
    return out, json.loads(benchmark(out, "--workers", 2, "--json").stdout)["methods"]


def test_experiment_ends_in_a_table_with_intervals_and_a_report(finished):
    out, methods = finished
    handcrafted, learner = (methods[name]["15"]["success"] for name in ("handcrafted", "dqn+tume"))
    assert handcrafted["mean"] > 0.85 > learner["mean"]
    assert learner["margin"] is not None
    assert "env3-CR" in (out / "report.html").read_text()


def test_interrupted_experiment_runs_only_what_is_missing(benchmark, finished):
    out, methods = finished
    next(out.glob("env3-CR dqn+tume 1 *.json")).unlink()
    kept = {path: path.stat().st_mtime_ns for path in out.glob("*.json")}
    assert json.loads(benchmark(out, "--workers", 1, "--json").stdout)["methods"] == methods
    assert kept == {path: path.stat().st_mtime_ns for path in kept}


def test_ray_cluster_gives_the_same_results(benchmark, finished, tmp_path, monkeypatch):
    # Keeps the cluster on the loopback address.
    monkeypatch.setitem(ENVIRONMENT, "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
    on_ray = benchmark(tmp_path, "--ray", "local", "--json")
    assert json.loads(on_ray.stdout)["methods"] == finished[1]


def test_unknown_task_is_refused_by_name(benchmark, tmp_path):
    assert "no task env9-CR" in benchmark(tmp_path, "--tasks", "env9-CR", check=False).stderr


def test_interval_is_students():
    assert estimate([1, 2, 3, 4, 5]) == pytest.approx((3, 1.9632), abs=1e-4)
