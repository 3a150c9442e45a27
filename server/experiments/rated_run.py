"""One training run on ratings, and how it went. The reward experiments are lists of these."""

from functools import cache
from statistics import fmean
from time import process_time
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from askless.agent.domain.load import load_domain
from askless.clients.simulated.rater import Crowd
from askless.clients.simulated.task import Task
from askless.reward_model.health import WINDOW
from askless.reward_model.model import RewardModel
from askless.server.experiments.runner import Result
from askless.server.learning.practice import Outcome, meet, practise
from askless.server.learning.trainer import Trainer
from askless.server.settings import Settings

_BINS: Final = 10
_domain = cache(load_domain)


def rated_run(
    settings: dict[str, Any], crowd: dict[str, Any], dialogues: int, test_dialogues: int
) -> Result:
    """Train, then test the policy and the estimator on new users with the crowd's final taste."""
    started, chosen, people = process_time(), Settings(**settings), Crowd(**crowd)
    task = Task(_domain(chosen.domain), chosen.env, chosen.seed)
    trainer = Trainer(task, chosen, prior=not chosen.no_warm_up)
    outcomes: list[Outcome] = []
    while left := dialogues - len(outcomes):
        outcomes += practise(trainer, left, crowd=people).outcomes

    tests = list(meet(task, trainer.brain.policy(), test_dialogues, chosen.seed))
    episodes = [each.dialogue.episode("", each.ending or "abandoned") for each in tests]
    truths = np.array(
        [each.user.succeeded() and people.accepts(each.dialogue.turns, dialogues) for each in tests]
    )
    frozen = RewardModel(task.dialogue, reward="offline-rnn", shaping="none", prior=True)
    health = trainer.rewards.health()
    return {
        "success": float(truths.mean()),
        "questions": sum(outcome.asked for outcome in outcomes),
        "estimator": _accuracy(trainer.rewards.judge().probabilities(episodes), truths),
        "prior": _accuracy(frozen.judge().probabilities(episodes), truths),
        "live": fmean(outcome.success for outcome in outcomes[-WINDOW:]),
        "interval": health.success and (health.success.low, health.success.high),
        "trustworthy": health.trustworthy,
        "successes": [int(outcome.success) for outcome in outcomes],
        "asked": [int(outcome.asked) for outcome in outcomes],
        "cpu_seconds": process_time() - started,
    }


def _accuracy(probabilities: list[float], truths: NDArray[np.bool_]) -> dict[str, float]:
    """Count the failures and those that were caught, and give the expected calibration error."""
    chances = np.array(probabilities)
    gaps = np.bincount((chances * _BINS).astype(int), chances - truths)
    return {
        "failures": int((~truths).sum()),
        "caught": int((chances[~truths] < 0.5).sum()),
        "calibration_error": float(np.abs(gaps).sum()) / len(truths),
    }
