"""Training against simulated users in process, and testing against them."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from statistics import fmean
from typing import TYPE_CHECKING, Final

from msgspec import Struct

from askless.agent.dialogue.core import Policy
from askless.agent.dialogue.episode import Label
from askless.clients.simulated.multi.score import Score, Scored, average
from askless.clients.simulated.rater import Crowd, rate
from askless.clients.simulated.rollout import SUCCESS_REWARD, Encounter, simulate
from askless.clients.simulated.task import Task

if TYPE_CHECKING:
    from askless.server.learning.trainer import Trainer

_LARGEST_ROUND: Final = 25
_TEST_BATCH: Final = 100


class Outcome(Struct, frozen=True, array_like=True):
    """How a simulated dialogue really went, and whether its user was asked for a rating.

    A test dialogue about several catalogues also has a `score`.
    """

    success: bool
    reward: int
    turns: int
    asked: bool = False
    score: Score | None = None


@dataclass(frozen=True)
class Round:
    outcomes: list[Outcome]
    terms: dict[str, float]


def practise(
    trainer: "Trainer", most: int, *, warm_up: bool = False, crowd: Crowd | None = None
) -> Round:
    """Play a round of at most `most` dialogues and learn from it. Rounds grow with experience.

    In warm-up nobody is asked: the simulator's own verdict counts. Otherwise the `crowd` rates,
    by default with the settings' share of wrong answers and no other fault.
    """
    crowd = crowd or Crowd(trainer.settings.rater_error)
    seen, rng = trainer.replay.dialogues, trainer.rng("practice")
    policy, outcomes = trainer.brain.policy("freely"), list[Outcome]()
    # `agreed` may discard a whole round, and the next would then repeat its draws.
    while trainer.replay.dialogues == seen and len(outcomes) < most:
        count = min(most - len(outcomes), _LARGEST_ROUND, 1 + seen // 40)
        for each in simulate(trainer.task, policy, count, rng, f"at-{seen}"):
            outcomes.append(_take_in(trainer, each, None if warm_up else crowd, rng))
    return Round(outcomes, trainer.learn())


def practise_until(trainer: "Trainer", dialogues: int, *, warm_up: bool = False) -> list[Outcome]:
    """Play rounds until the trainer has learned from that many dialogues in all."""
    outcomes: list[Outcome] = []
    while (left := dialogues - trainer.replay.dialogues) > 0:
        outcomes += practise(trainer, left, warm_up=warm_up).outcomes
    return outcomes


def meet(task: Task, policy: Policy, count: int, seed: int) -> Iterator[Encounter]:
    """Let a policy talk to users that no training run with any seed has met."""
    rng = Random(f"{seed} test")
    for done in range(0, count, _TEST_BATCH):
        yield from simulate(task, policy, min(_TEST_BATCH, count - done), rng)


def assess(task: Task, policy: Policy, count: int, seed: int) -> list[Outcome]:
    """Test a policy on the users that it would `meet`."""
    return [_tested(each) for each in meet(task, policy, count, seed)]


def summarise(outcomes: list[Outcome]) -> dict[str, float]:
    names = ("success", "reward", "turns")
    means = {name: fmean(getattr(outcome, name) for outcome in outcomes) for name in names}
    scores = [outcome.score for outcome in outcomes if outcome.score]
    return means | average(scores) if scores else means


def _tested(played: Encounter) -> Outcome:
    if not isinstance(played.user, Scored):
        return _outcome(played, played.user.succeeded())
    score = played.user.score()
    return _outcome(played, score.success, score=score)


def _take_in(trainer: "Trainer", played: Encounter, crowd: Crowd | None, rng: Random) -> Outcome:
    """Give the trainer a dialogue and any rating of it. There is no crowd in warm-up."""
    number, dialogue = trainer.replay.dialogues, played.dialogue
    episode = dialogue.episode(f"simulated-{number}", played.ending or "abandoned")
    truth = played.user.succeeded() and (crowd is None or crowd.accepts(episode.turns, number))
    if crowd is None or trainer.settings.reward == "true":
        trainer.add(episode, played=dialogue, truth=truth, warm_up=crowd is None)
        return _outcome(played, truth)
    if trainer.settings.reward == "agreed":
        if rate(truth, crowd.error, rng) == truth:
            trainer.add(episode, played=dialogue, truth=truth)
        return _outcome(played, truth, asked=True)
    trainer.add(episode, played=dialogue)
    if reason := trainer.rewards.question(episode, rng.random()):
        trainer.rewards.note_question(episode.id, reason)
        if answer := crowd.answer(episode.id, truth, rng):
            trainer.add_label(Label(episode.id, *answer, reason), episode)
    elif not truth and rng.random() < crowd.complaints:
        trainer.add_label(Label(episode.id, False, episode.id, "unasked"), episode)
    return _outcome(played, truth, asked=reason is not None)


def _outcome(
    encounter: Encounter, success: bool, *, asked: bool = False, score: Score | None = None
) -> Outcome:
    turns = len(encounter.dialogue.turns)
    return Outcome(success, SUCCESS_REWARD * success - turns, turns, asked, score)
