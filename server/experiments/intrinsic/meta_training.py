"""Meta-training that can be interrupted and carried on."""

from collections.abc import Callable
from itertools import islice
from pathlib import Path
from random import Random
from statistics import fmean
from time import process_time
from typing import Any, Final

from askless.agent.errors import InputError
from askless.agent.tensors import seeded
from askless.reward_model.intrinsic.meta import Cohort, MetaLearner
from askless.server.learning.checkpoint import check_fit, read_checkpoint, write_checkpoint

_UPDATES_BETWEEN_SAVES: Final = 50


def meta_train(
    learner: MetaLearner,
    cohort: Callable[[], Cohort],
    updates: int,
    path: Path,
    settings: dict[str, Any],
    advance: Callable[[int], None] = lambda _: None,
) -> dict[str, Any]:
    """Train until there have been `updates` in all, carrying on from `path` with new lifetimes.

    Return the `cpu_seconds` spent in all and the `curve`: (updates, mean return a round) pairs.
    """
    record: dict[str, Any] = {"settings": settings, "cpu_seconds": 0.0, "curve": []}
    if path.exists():
        tensors, record = read_checkpoint(path)
        check_fit(path, record.get("settings", {}), settings)
        learner.restore(tensors)
    if (done := int(learner.updates)) > updates:
        raise InputError(
            f"{path} has had {done} updates already. Ask for at least as many to carry it on, "
            "or choose another --out."
        )
    path.parent.mkdir(parents=True, exist_ok=True)
    advance(done)
    with seeded(Random(f"{settings} {done}").getrandbits(63)):
        stream = islice(learner.improve(cohort()), updates - done)
        started = process_time() - record["cpu_seconds"]
        while earned := list(islice(stream, _UPDATES_BETWEEN_SAVES)):
            record["curve"].append([int(learner.updates), fmean(earned)])
            record["cpu_seconds"] = process_time() - started
            write_checkpoint(path, learner.export(), record)
            advance(len(earned))
    return {name: record[name] for name in ("cpu_seconds", "curve")}
