"""Everything that is derived from episodes and labels, behind one object."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Final

import numpy as np
from numpy.typing import NDArray

from askless.agent.dialogue.acts import Acts
from askless.agent.dialogue.benchmark import BenchmarkDialogue
from askless.agent.dialogue.dialogue import Dialogue
from askless.agent.dialogue.episode import Episode, Label
from askless.agent.dialogue.multi import MultiDialogue
from askless.agent.tensors import Saveable, Tensors, export_parts, nest, restore_parts, unnest
from askless.reward_model.adversarial import BOUND, PickAdversary, TurnAdversary
from askless.reward_model.health import WINDOW, Health, health
from askless.reward_model.held import Facts, Held
from askless.reward_model.judge import Judge
from askless.reward_model.reading.reader import Reader
from askless.reward_model.reading.statistics import walked_away
from askless.reward_model.reading.turns import Rows, turn_rows
from askless.reward_model.shaping import Shaping
from askless.reward_model.success.active import ActiveEstimator
from askless.reward_model.success.asking import Reason
from askless.reward_model.success.estimator import AskEveryone, Estimator
from askless.reward_model.success.published import PublishedEstimator
from askless.reward_model.tariff import SUCCESS, Tariff, picks_by_turn
from askless.reward_model.total import Terms

_CORPUS_STEPS: Final = 400
_HEAD_START: Final = 300
"""The adversary's extra steps when it first has a corpus's picks and some of the policy's."""


def new_estimator(reward: str, prior: bool) -> Estimator:
    if reward == "active-gp":
        return ActiveEstimator(prior=prior)
    if reward == "su":
        return PublishedEstimator()
    return AskEveryone() if reward in ("ask-all", "agreed") else Estimator()


class RewardModel:
    """`new_dialogue(carried)` gives a fresh dialogue, which tells the rule set.

    `prior` is whether our estimator starts from what simulation taught. A `corpus` of human
    dialogues retrains the embedding and gives the adversary its first demonstrations. Labels,
    exclusions and deletions take effect at the next `fit`.

    With several catalogues a step is a pick and not a turn. The adversary then reads the rows of
    picks: those given to `add`, and as demonstrations those that are `shown`.
    """

    def __init__(
        self,
        new_dialogue: Callable[[Acts], Dialogue],
        *,
        reward: str,
        shaping: str,
        prior: bool,
        corpus: Sequence[Episode] = (),
        shown: Sequence[Rows] = (),
    ) -> None:
        self._reward = reward
        self._told_truth = reward in ("true", "agreed")
        self._estimator = new_estimator(reward, prior)
        self._estimates = not self._told_truth and reward != "none"
        self._held = Held()
        dialogue = new_dialogue(())
        self.tariff = _tariff(dialogue, reward, imitates=bool(shown) and shaping != "none")
        self.shaping = None if shaping == "none" else _shaping(dialogue, corpus, shown)
        if corpus and self._estimates:
            self._reader.learn_embedding(list(map(turn_rows, corpus)), _CORPUS_STEPS)

    @cached_property
    def _reader(self) -> Reader:
        return Reader.pretrained()

    def add(
        self,
        episode: Episode,
        *,
        truth: bool | None = None,
        warm_up: bool = False,
        picks: Rows | None = None,
    ) -> None:
        """Hold an episode. `truth` is used only by `true` and `agreed`, or in warm-up."""
        if not episode.turns:
            return
        held, name = self._held, episode.id
        known = bool(truth) if warm_up or self._told_truth else None
        counts = tuple(len(turn.picks) for turn in episode.turns)
        held.facts[name] = Facts(counts, known, warm_up, walked_away(episode.ending))
        self._estimator.progress.dialogues += not warm_up
        if self._estimates or (self.shaping and picks is None):
            rows = turn_rows(episode)
        if self._estimates:
            held.points[name] = self._reader.points([rows], [episode.ending])[0]
        if self.shaping:
            self.shaping.add(name, rows if picks is None else picks)

    def forget(self, dialogue: str) -> None:
        """Drop an episode that has left the replay. What its label taught is kept."""
        self._held.forget(dialogue)
        if self.shaping:
            self.shaping.forget(dialogue)

    def question(self, episode: Episode, draw: float) -> Reason | None:
        """Return why the episode's user should be asked, or None. `draw` is uniform on [0, 1)."""
        if self._reward in ("true", "none") or not episode.turns:
            return None
        return self._estimator.opinion.questions(self._point(episode)[None], [draw])[0]

    def note_question(self, dialogue: str, reason: str) -> None:
        """Count a question, answered or not. Silence says nothing about the dialogue."""
        self._estimator.progress.questions += 1

    def add_label(self, label: Label, episode: Episode) -> None:
        """Take in a verdict; a later one on the same dialogue replaces it."""
        if episode.turns:
            self._estimator.add_label(label, self._point(episode))

    def exclude(self, raters: Iterable[str]) -> None:
        """Set whose labels do not count, now or later. Anyone left out is admitted again."""
        self._estimator.ledger.exclude(raters)

    def forget_labels(self, dialogues: Iterable[str]) -> None:
        self._estimator.ledger.withdraw(dialogues)

    def fit(self) -> bool:
        """Learn from what was added since last time, and say whether past scores changed."""
        changed = self._estimator.fit()
        return bool(self.shaping and self.shaping.fit(self._is_good)) or changed

    def terms(self, dialogues: Sequence[str]) -> Terms:
        """Return each named extrinsic term for the dialogues' picks, laid end to end."""
        successes = None if self._reward == "none" else self.successes(dialogues)
        terms = self.tariff.terms([self._held.facts[each] for each in dialogues], successes)
        return terms | {"shaping": self.shaping.rewards(dialogues)} if self.shaping else terms

    def picks_by_turn(self, dialogues: Sequence[str]) -> NDArray[np.intp]:
        """Return how many picks each turn of the dialogues has."""
        return picks_by_turn([self._held.facts[dialogue] for dialogue in dialogues])

    def successes(self, dialogues: Sequence[str]) -> NDArray[np.float64]:
        """Return the success, from 0 to 1, with which each held dialogue is rewarded."""
        facts = [self._held.facts[dialogue] for dialogue in dialogues]
        truths = np.array([bool(each.truth) for each in facts], dtype=np.float64)
        if self._told_truth:
            return truths
        points = self._held.points_of(dialogues)
        scores = self._estimator.scores(dialogues, points).numpy()
        if warm := [at for at, each in enumerate(facts) if each.warm_up]:
            scores[warm] = truths[warm] * self._estimator.approval(points[warm]).numpy()
        return scores

    def judge(self) -> Judge:
        return Judge(self._reader, self._estimator.opinion)

    def health(self) -> Health:
        held = self._held
        live = (d for d in held.latest(WINDOW) if d in held.points and not held.facts[d].warm_up)
        return health(self._estimator, held.points_of(live))

    def export(self) -> Tensors:
        # Points are only comparable under the weights that made them.
        reader = {} if self._told_truth else self._reader.state_dict()
        return export_parts(self._parts()) | nest({"reader": reader})

    def restore(self, tensors: Tensors) -> None:
        restore_parts(self._parts(), tensors)
        if reader := unnest(tensors).get("reader"):
            self._reader = Reader.restored(reader)

    def _parts(self) -> dict[str, Saveable]:
        shaping: dict[str, Saveable] = {"shaping": self.shaping} if self.shaping else {}
        return {"held": self._held, "estimator": self._estimator, **shaping}

    def _point(self, episode: Episode) -> Rows:
        point = self._held.points.get(episode.id)
        return self._reader.read([episode])[0] if point is None else point

    def _is_good(self, dialogue: str) -> bool:
        """A demonstration is a known success or a well rated chat: never a mere prediction."""
        rating = self._estimator.ledger.get(dialogue)
        return bool(self._held.facts[dialogue].truth or (rating and rating.praises()))


def _tariff(dialogue: Dialogue, reward: str, *, imitates: bool) -> Tariff:
    if isinstance(dialogue, BenchmarkDialogue):
        # The benchmark's score is fixed by its paper, and its users never walk away.
        return Tariff()
    # Walking away unhelped costs more than any number of turns that it could save.
    leaving = (1 + 2 * BOUND) * dialogue.turn_limit
    # The shaping of picks is never positive, so alone it needs no cost to end a dialogue.
    turns_cost = reward != "none" or not isinstance(dialogue, MultiDialogue)
    # The agent cannot see how many errands are left, so a prize at the end blurs what a corpus
    # says of each pick; a fine does not. With no corpus, only the prize's discount curbs picks.
    success, failure = (0, -SUCCESS) if imitates else (SUCCESS, 0)
    return Tariff(turns_cost, success, failure, leaving)


def _shaping(dialogue: Dialogue, corpus: Sequence[Episode], picks: Sequence[Rows]) -> Shaping:
    if not isinstance(dialogue, MultiDialogue):
        return Shaping(TurnAdversary(), list(map(turn_rows, corpus)))
    if picks:
        return Shaping(PickAdversary(), picks, _HEAD_START)
    # With only the policy's own good dialogues to go by, their usual picks cost nothing.
    return Shaping(PickAdversary(weight=0.25, slack=1.5), ())
