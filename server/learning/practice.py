"""Training against simulated users in process, and testing against them."""

from dataclasses import dataclass
from random import Random
from statistics import fmean
from typing import Final

from msgspec import Struct

from askless.agent.dialogue.core import Policy
from askless.agent.dialogue.episode import Label
from askless.clients.simulated.rater import rate
from askless.clients.simulated.rollout import Encounter, simulate
from askless.clients.simulated.task import Task
from askless.server.learning.trainer import Trainer

_LARGEST_ROUND: Final = 25
_TEST_BATCH: Final = 100


class Outcome(Struct, frozen=True, array_like=True):
    """How a simulated dialogue really went, and whether its user was asked for a rating."""

    success: bool
    reward: int
    turns: int
    asked: bool = False


@dataclass(frozen=True)
class Round:
    outcomes: list[Outcome]
    terms: dict[str, float]


def practise(trainer: Trainer, most: int, *, warm_up: bool = False) -> Round:
    """Play a round of at most `most` dialogues and learn from it. Rounds grow with experience.

    In warm-up nobody is asked: the simulator's own verdict counts.
    """
    seen, rng = trainer.replay.dialogues, trainer.rng("practice")
    count = min(most, _LARGEST_ROUND, 1 + seen // 40)
    encounters = simulate(trainer.task, trainer.brain.policy("freely"), count, rng, f"at-{seen}")
    outcomes = []
    for number, each in enumerate(encounters, seen):
        episode = each.dialogue.episode(f"simulated-{number}", each.ending or "abandoned")
        truth = each.user.succeeded()
        trainer.add(episode, played=each.dialogue, truth=truth, warm_up=warm_up)
        reason = None if warm_up else trainer.rewards.question(episode, rng.random())
        if reason:
            verdict = rate(truth, trainer.settings.rater_error, rng)
            trainer.add_label(Label(episode.id, verdict, episode.id, reason), episode)
        outcomes.append(_outcome(each, asked=reason is not None))
    return Round(outcomes, trainer.learn())


def assess(task: Task, policy: Policy, count: int, seed: int) -> list[Outcome]:
    """Test a policy on users that no training run with any seed has met."""
    rng = Random(f"{seed} test")
    return [
        _outcome(each)
        for done in range(0, count, _TEST_BATCH)
        for each in simulate(task, policy, min(_TEST_BATCH, count - done), rng)
    ]


def summarise(outcomes: list[Outcome]) -> dict[str, float]:
    names = ("success", "reward", "turns")
    return {name: fmean(getattr(outcome, name) for outcome in outcomes) for name in names}


def _outcome(encounter: Encounter, *, asked: bool = False) -> Outcome:
    turns = len(encounter.dialogue.turns)
    return Outcome(encounter.user.succeeded(), encounter.reward(), turns, asked)
