"""Runs many jobs in parallel, keeping each result so that an interrupted experiment resumes."""

import json
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeAlias
from urllib.parse import quote

from joblib import Parallel, delayed, effective_n_jobs, parallel_config

from askless.agent.errors import InputError
from askless.agent.tensors import use_one_thread
from askless.server.experiments.stamps import stamps
from askless.server.learning.checkpoint import write_atomically
from askless.server.progress import progress

Result: TypeAlias = dict[str, Any]


def run_jobs(
    work: Callable[..., Result],
    jobs: Mapping[str, dict[str, Any]],
    out: Path,
    *,
    workers: int = -1,
    ray: str | None = None,
) -> dict[str, Result]:
    """Return `work(**arguments)` for each named job; both sides must be plain JSON data.

    A result in `out` is reused only if the job has the same stamp.
    `workers` -1 means one for each core, and `ray` is the address of a Ray cluster to use.
    """
    out.mkdir(parents=True, exist_ok=True)
    marks = stamps(jobs)
    files = {name: out / f"{quote(name, safe=' +')[-200:]} {marks[name]}.json" for name in jobs}
    waiting = [delayed(_run)(work, name, jobs[name]) for name in jobs if not files[name].exists()]
    with _back_end(ray), progress("Runs", len(jobs), len(jobs) - len(waiting)) as advance:
        for name, result in _results(waiting, workers, streams=ray is None):
            kept = json.dumps({"arguments": jobs[name], "result": result})
            write_atomically(files[name], kept.encode())
            advance(1)
    return {name: json.loads(path.read_bytes())["result"] for name, path in files.items()}


def _results(calls: list[Any], workers: int, *, streams: bool) -> Iterator[tuple[str, Result]]:
    """Ray's back end returns results only all at once, so there they are asked for in waves."""
    parallel = Parallel(workers, return_as="generator" if streams else "list", batch_size=1)
    wave = max(1, len(calls) if streams else 4 * effective_n_jobs(workers))
    for start in range(0, len(calls), wave):
        yield from parallel(calls[start : start + wave])


def _run(work: Callable[..., Result], name: str, arguments: dict[str, Any]) -> tuple[str, Result]:
    use_one_thread()
    return name, work(**arguments)


@contextmanager
def _back_end(address: str | None) -> Iterator[None]:
    if address is None:
        yield
        return
    try:
        import ray
        from ray.util.joblib import register_ray
    except ImportError as error:
        raise InputError("--ray needs the optional extra: pip install 'askless[ray]'") from error
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    register_ray()
    cluster = ray.init(address=address, include_dashboard=False, log_to_driver=False)
    with cluster, parallel_config(backend="ray"):
        yield
