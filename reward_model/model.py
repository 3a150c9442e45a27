"""Everything that is derived from episodes and labels, behind one object."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Final

import numpy as np
import torch
from numpy.typing import NDArray

from askless.agent.dialogue.acts import Acts
from askless.agent.dialogue.benchmark import BenchmarkDialogue
from askless.agent.dialogue.dialogue import Dialogue
from askless.agent.dialogue.episode import Episode, Label
from askless.agent.tensors import Saveable, Tensors, nest, unnest
from askless.reward_model.adversarial import BOUND, Adversary
from askless.reward_model.health import WINDOW, Health, health
from askless.reward_model.held import Facts, Held
from askless.reward_model.judge import Judge
from askless.reward_model.packing import pack, unpack
from askless.reward_model.reading.reader import Reader
from askless.reward_model.reading.statistics import walked_away
from askless.reward_model.reading.turns import Rows, turn_rows
from askless.reward_model.success.active import ActiveEstimator
from askless.reward_model.success.asking import Reason
from askless.reward_model.success.estimator import AskEveryone, Estimator
from askless.reward_model.success.published import PublishedEstimator
from askless.reward_model.total import Terms

__all__ = ["RewardModel", "Terms"]

SUCCESS: Final = 20
_CORPUS_STEPS: Final = 400
_OWN: Final = 200
_CANDIDATES: Final = 2000
"""The adversary sets this many of the latest dialogues against demonstrations among that many."""
_BATCH: Final = 16
_DIALOGUES_PER_STEP: Final = 5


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
    """

    def __init__(
        self,
        new_dialogue: Callable[[Acts], Dialogue],
        *,
        reward: str,
        shaping: str,
        prior: bool,
        corpus: Sequence[Episode] = (),
    ) -> None:
        self._reward = reward
        self._told_truth = reward in ("true", "agreed")
        self._estimator = new_estimator(reward, prior)
        self._adversary = Adversary() if shaping == "adversarial" else None
        self._held = Held()
        self._unseen = 0
        dialogue = new_dialogue(())
        # The benchmark's score is fixed by its paper, and its users never walk away.
        benchmark = isinstance(dialogue, BenchmarkDialogue)
        self._leaving = 0.0 if benchmark else (1 + 2 * BOUND) * dialogue.turn_limit
        self._corpus = [turn_rows(episode) for episode in corpus]
        if corpus:
            self._reader.learn_embedding(self._corpus, _CORPUS_STEPS)

    @cached_property
    def _reader(self) -> Reader:
        return Reader.pretrained()

    def add(self, episode: Episode, *, truth: bool | None = None, warm_up: bool = False) -> None:
        """Hold an episode. `truth` is used only by `true` and `agreed`, or in warm-up."""
        if not episode.turns:
            return
        held, name = self._held, episode.id
        known = bool(truth) if warm_up or self._told_truth else None
        held.facts[name] = Facts(len(episode.turns), known, warm_up, walked_away(episode.ending))
        self._estimator.progress.dialogues += not warm_up
        self._unseen += 1
        if self._adversary or not self._told_truth:
            rows = turn_rows(episode)
            if self._adversary:
                held.rows[name] = rows
            if not self._told_truth:
                held.points[name] = self._reader.points([rows], [episode.ending])[0]

    def forget(self, dialogue: str) -> None:
        """Drop an episode that has left the replay. What its label taught is kept."""
        self._held.forget(dialogue)

    def question(self, episode: Episode, draw: float) -> Reason | None:
        """Return why the episode's user should be asked, or None. `draw` is uniform on [0, 1)."""
        if self._reward == "true" or not episode.turns:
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
        unseen, self._unseen = self._unseen, 0
        if self._adversary and unseen and (shown := self._demonstrations()):
            own = [self._held.rows[dialogue] for dialogue in self._held.latest(_OWN)]
            for _ in range(1 + min(unseen, _OWN) // _DIALOGUES_PER_STEP if own else 0):
                self._adversary.learn(_some(shown), _some(own))
            return True
        return changed

    def terms(self, dialogues: Sequence[str]) -> Terms:
        """Return each named extrinsic term for the dialogues' turns, laid end to end."""
        facts = [self._held.facts[dialogue] for dialogue in dialogues]
        ends = np.cumsum([each.turns for each in facts]) - 1
        turn = np.full(ends[-1] + 1, -1, dtype=np.float32)
        terms = {"turn": turn}
        if self._reward != "none":
            successes = self.successes(dialogues)
            terms["success"] = np.zeros_like(turn)
            terms["success"][ends] = SUCCESS * successes
            if self._leaving:
                # Walking away unhelped costs more than any number of turns that it could save.
                terms["leaving"] = np.zeros_like(turn)
                terms["leaving"][ends] = self._leaving * (successes - 1) * [f.left for f in facts]
        if self._adversary:
            terms["shaping"] = self._adversary.shaping([self._held.rows[d] for d in dialogues])
        return terms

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
        parts = {name: part.export() for name, part in self._parts().items()}
        # Points are only comparable under the weights that made them.
        reader = {} if self._told_truth else self._reader.state_dict()
        return nest({**parts, "reader": reader, "own": {"unseen": pack(self._unseen)}})

    def restore(self, tensors: Tensors) -> None:
        parts = unnest(tensors)
        for name, part in self._parts().items():
            part.restore(parts[name])
        self._unseen = unpack(parts["own"]["unseen"], int)
        if "reader" in parts:
            self._reader = Reader.restored(parts["reader"])

    def _parts(self) -> dict[str, Saveable]:
        adversary: dict[str, Saveable] = {"adversary": self._adversary} if self._adversary else {}
        return {"held": self._held, "estimator": self._estimator, **adversary}

    def _point(self, episode: Episode) -> Rows:
        point = self._held.points.get(episode.id)
        return self._reader.read([episode])[0] if point is None else point

    def _demonstrations(self) -> list[Rows]:
        """Return the corpus, known successes and well rated chats: never a mere prediction."""
        held, shown = self._held, list(self._corpus)
        for dialogue in held.latest(_CANDIDATES):
            rating = self._estimator.ledger.get(dialogue)
            if held.facts[dialogue].truth or (rating and rating.praises()):
                shown.append(held.rows[dialogue])
        return shown


def _some(dialogues: Sequence[Rows]) -> list[Rows]:
    return [dialogues[at] for at in torch.randint(len(dialogues), (_BATCH,)).tolist()]
