"""Everything that is derived from episodes and labels, behind one object."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import chain
from typing import Final

import numpy as np
import torch
from numpy.typing import NDArray

from askless.agent.dialogue.acts import Acts
from askless.agent.dialogue.benchmark import BenchmarkDialogue
from askless.agent.dialogue.dialogue import Dialogue
from askless.agent.dialogue.episode import Episode, Label
from askless.agent.dialogue.multi import MultiDialogue
from askless.agent.tensors import Saveable, Tensors, nest, unnest
from askless.reward_model.adversarial import BOUND, Guide, PickAdversary, TurnAdversary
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
_HEAD_START: Final = 300
"""The adversary's extra steps when it first has a corpus's picks and some of the policy's."""
_SELF_TAUGHT: Final = {"weight": 0.25, "slack": 1.5}
"""With only the policy's own good dialogues to go by, their usual picks cost nothing."""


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
        self._unseen = 0
        dialogue = new_dialogue(())
        self._by_picks = isinstance(dialogue, MultiDialogue)
        self.guide: Guide | None = None
        """What gives the shaping. It may be replaced before anything is added."""
        if shaping == "adversarial":
            scale = {} if shown else _SELF_TAUGHT
            self.guide = PickAdversary(**scale) if self._by_picks else TurnAdversary()
        self.stakes = (0, -SUCCESS) if self.guide and shown else (SUCCESS, 0)
        """What success and failure pay. The agent cannot see how many errands are left, so a prize
        at the end blurs what a corpus says of each pick; a fine for failure does not. With no
        corpus, the discount on the prize is all that keeps turns short."""
        # The benchmark's score is fixed by its paper, and its users never walk away.
        benchmark = isinstance(dialogue, BenchmarkDialogue)
        self._leaving = 0.0 if benchmark else (1 + 2 * BOUND) * dialogue.turn_limit
        read = [turn_rows(e) for e in corpus] if self._estimates or not self._by_picks else []
        self._corpus = list(shown) if self._by_picks else read
        if read and self._estimates:
            self._reader.learn_embedding(read, _CORPUS_STEPS)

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
        counts = tuple(len(turn.picks) for turn in episode.turns) if self._by_picks else ()
        held.facts[name] = Facts(
            len(episode.turns), known, warm_up, walked_away(episode.ending), counts
        )
        self._estimator.progress.dialogues += not warm_up
        self._unseen += 1
        if self.guide:
            held.rows[name] = turn_rows(episode) if picks is None else picks
        if self._estimates:
            rows = held.rows[name] if self.guide and picks is None else turn_rows(episode)
            held.points[name] = self._reader.points([rows], [episode.ending])[0]

    def forget(self, dialogue: str) -> None:
        """Drop an episode that has left the replay. What its label taught is kept."""
        self._held.forget(dialogue)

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
        unseen, self._unseen = self._unseen, 0
        if self.guide and unseen and (shown := self._demonstrations()):
            own = [self._held.rows[dialogue] for dialogue in self._held.latest(_OWN)]
            steps = 1 + min(unseen, _OWN) // _DIALOGUES_PER_STEP
            if self._by_picks and self._corpus and not self.guide.optimiser.state:
                steps += _HEAD_START
            for _ in range(steps if own else 0):
                self.guide.learn(_some(shown), _some(own))
            return True
        return changed

    def terms(self, dialogues: Sequence[str]) -> Terms:
        """Return each named extrinsic term for the dialogues' steps, laid end to end."""
        facts = [self._held.facts[dialogue] for dialogue in dialogues]
        ends = np.cumsum([sum(each.picks) or each.turns for each in facts]) - 1
        turn = np.zeros(ends[-1] + 1, dtype=np.float32)
        turn[np.cumsum(self.picks_by_turn(dialogues)) - 1] = -1
        # The shaping of picks is never positive, so alone it needs no cost to end a dialogue.
        terms = {} if self._by_picks and self._reward == "none" else {"turn": turn}
        if self._reward != "none":
            successes = self.successes(dialogues)
            terms["success"] = np.zeros_like(turn)
            terms["success"][ends] = self.stakes[0] * successes + self.stakes[1] * (1 - successes)
            if self._leaving:
                # Walking away unhelped costs more than any number of turns that it could save.
                terms["leaving"] = np.zeros_like(turn)
                terms["leaving"][ends] = self._leaving * (successes - 1) * [f.left for f in facts]
        if self.guide:
            terms["shaping"] = self.guide.shaping([self._held.rows[d] for d in dialogues])
        return terms

    def picks_by_turn(self, dialogues: Sequence[str]) -> NDArray[np.intp]:
        """Return how many steps each turn of the dialogues has."""
        facts = [self._held.facts[dialogue] for dialogue in dialogues]
        if not self._by_picks:
            return np.ones(sum(each.turns for each in facts), dtype=np.intp)
        return np.fromiter(chain.from_iterable(each.picks for each in facts), np.intp)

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
        adversary: dict[str, Saveable] = {"adversary": self.guide} if self.guide else {}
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
