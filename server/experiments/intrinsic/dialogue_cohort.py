"""Lifetimes of dialogue: linear policies, each learning a catalogue and a kind of user."""

from collections.abc import Sequence
from random import Random
from typing import Final

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from askless.agent.dialogue.actions import SLOT_KINDS
from askless.agent.dialogue.core import Choice
from askless.agent.dialogue.dialogue import Dialogue
from askless.agent.policy.features.encoder import observe
from askless.agent.policy.features.shared import GENERAL_FEATURES, SLOT_FEATURES, SharedFeatures
from askless.clients.simulated.rollout import SUCCESS_REWARD, Encounter, play
from askless.clients.simulated.task import Task
from askless.reward_model.intrinsic.candidates import (
    KINDS,
    Candidates,
    View,
    candidates,
    regrets,
    summary,
)
from askless.reward_model.intrinsic.meta import Round

KNOBS: Final = torch.tensor([1.5])
"""The log of the factor from a predicted penalty to a logit."""

_WAIVER: Final = 0.6
"""The share of the turn cost that the objective forgives, lest hanging up be the first lesson."""
_KEPT: Final = 0.8
_RIDGE: Final = 0.3
_VIEWS: Final = (View.STATE, View.STATE, View.KIND, View.STATE, View.STATE, View.KIND, View.USAGE)
_FEATURES: Final = 1 + GENERAL_FEATURES + SLOT_FEATURES


class LinearPolicies:
    """Each dialogue has weights [kinds, 1 + features] for the state and for an action's slot."""

    def __init__(self, dialogues: Sequence[Dialogue], weights: NDArray[np.float32]) -> None:
        self._weights = dict(zip(map(id, dialogues), weights, strict=True))

    def choose(self, dialogues: Sequence[Dialogue], rng: Random) -> list[Choice]:
        return [self._choose(dialogue, rng) for dialogue in dialogues]

    def _choose(self, dialogue: Dialogue, rng: Random) -> Choice:
        state, mask = observe(dialogue, SharedFeatures(dialogue.domain))
        weights, kinds = self._weights[id(dialogue)], len(SLOT_KINDS)
        by_kind = weights[:, 0] + weights[:, 1:-SLOT_FEATURES] @ state[:GENERAL_FEATURES]
        slots = state[GENERAL_FEATURES:].reshape(-1, SLOT_FEATURES)
        by_slot = by_kind[:kinds] + slots @ weights[:kinds, -SLOT_FEATURES:].T
        logits = np.where(mask, np.concatenate([by_slot.ravel(), by_kind[kinds:]]), -np.inf)
        odds = np.exp(logits - logits.max()).tolist()
        [at] = rng.choices(range(len(odds)), odds)
        return Choice(dialogue.actions.all[at], odds[at] / sum(odds), False)


class DialogueCohort:
    """A round is one dialogue. The learners see every feature, whatever the reward's view."""

    rounds = 60

    def __init__(self, tasks: Sequence[Task], lives: int) -> None:
        self._choices, self._rng = tasks, Random(int(torch.randint(2**62, ())))
        self.ages = torch.zeros(lives, dtype=torch.int64)
        self.weights, self._sums = torch.zeros(2, lives * KINDS, _FEATURES)
        self._spreads = torch.zeros(lives * KINDS, _FEATURES, _FEATURES)
        self._births = [self._birth() for _ in range(lives)]
        views = torch.tensor([_VIEWS[life % len(_VIEWS)] for life in range(lives)])
        self._shown = (torch.arange(View.STATE) < views[:, None]).float()

    def play(self) -> Round:
        met = self.met = [Encounter(t.dialogue(), t.users(self._rng)) for t, _ in self._births]
        dialogues = [each.dialogue for each in met]
        play(
            met,
            LinearPolicies(dialogues, self.weights.detach().view(len(met), KINDS, -1).numpy()),
            "",
            self._rng,
        )
        self.ages += 1
        found = [_candidates(d, uses) for d, (_, uses) in zip(dialogues, self._births, strict=True)]
        rows, times, taken = map(torch.cat, zip(*found, strict=True))
        lives = torch.repeat_interleave(torch.tensor([len(each.rows) for each in found]))
        lengths = torch.tensor([len(each.turns) for each in dialogues])
        turns = self._turns = times + (lengths.cumsum(0) - lengths)[lives]

        self._features = torch.cat([torch.ones(len(rows), 1), rows[:, View.KIND :]], dim=1)
        self._kinds = lives * KINDS + rows[:, View.USAGE : View.KIND].argmax(1)
        logits = (self.weights.index_select(0, self._kinds) * self._features).sum(1)
        logits = -regrets(logits, turns)
        logs = (
            logits - torch.zeros(int(lengths.sum())).index_add(0, turns, logits.exp()).log()[turns]
        )

        earned, blank = [each.reward() for each in met], torch.zeros(len(met))
        told = map(summary, earned, lengths.tolist(), self.ages.tolist())
        return Round(
            rows * self._shown.index_select(0, lives),
            lives,
            torch.stack(list(told)),
            (torch.tensor(earned) + _WAIVER * lengths) / SUCCESS_REWARD,
            blank.index_add(0, lives[taken], logs[taken]),
            blank.index_add(0, lives, -logs.exp() * logs),
        )

    def learn(self, rewards: Tensor, knobs: Tensor) -> None:
        """Refit each policy's logits to the penalties that its allowed actions would have had.

        This is ridge regression, one for each kind of action, on dialogues that fade with age.
        A sampled policy gradient in its place leaves the meta-gradient too noisy to follow.
        """
        targets = -regrets(rewards, self._turns)
        order, counts = self._kinds.argsort(stable=True), self._kinds.bincount().tolist()
        self._spreads *= _KEPT
        for kind, block in enumerate(torch.split(self._features[order], counts)):
            self._spreads[kind].addmm_(block.T, block)
        self._sums = (_KEPT * self._sums).index_add(
            0, self._kinds, targets[:, None] * self._features
        )
        factors = torch.linalg.cholesky(self._spreads + _RIDGE * torch.eye(_FEATURES))
        self.weights = knobs[0].exp() * torch.cholesky_solve(self._sums[..., None], factors)[..., 0]

    def renew(self, ended: Tensor) -> None:
        for life in ended.nonzero()[:, 0].tolist():
            self._births[life] = self._birth()
        kept = ~ended.repeat_interleave(KINDS)[:, None]
        self.ages[ended], self._spreads[~kept[:, 0]] = 0, 0
        self.weights, self._sums = self.weights * kept, self._sums * kept

    def detach(self) -> None:
        self.weights, self._sums = self.weights.detach(), self._sums.detach()

    def _birth(self) -> tuple[Task, NDArray[np.float32]]:
        task = self._rng.choice(self._choices)
        return task, np.zeros(len(task.dialogue().actions.all), dtype=np.float32)


def _candidates(dialogue: Dialogue, uses: NDArray[np.float32]) -> Candidates:
    states, masks = map(np.array, zip(*dialogue.observations, strict=True))
    picked = [turn.picks[0].action for turn in dialogue.turns]
    actions = np.array([dialogue.actions.index(each.kind, each.slot) for each in picked])
    return candidates(states, masks, actions, uses, View.STATE)
