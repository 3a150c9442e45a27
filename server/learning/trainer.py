"""Episodes and labels in, a better policy out. Used in process and by the live learner."""

from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any, Final

import numpy as np
import torch
from torch import Tensor

from askless.agent.dialogue.core import repick
from askless.agent.dialogue.dialogue import Dialogue
from askless.agent.dialogue.episode import Episode, Label
from askless.agent.domain.multi import MultiDomain
from askless.agent.errors import InputError
from askless.agent.exploration.choices import fingerprint
from askless.agent.policy.cloning import Demonstration, clone
from askless.agent.policy.features.encoder import Encoder, observe
from askless.agent.policy.ppo import Ppo
from askless.agent.policy.recipes_multi import recipes_for
from askless.agent.policy.replay import Replay, Span
from askless.agent.policy.softmax import SoftmaxActor
from askless.agent.tensors import Saveable, export_parts, restore_parts, seeded
from askless.clients.simulated.task import Task
from askless.reward_model.corpora.demonstrations import demonstrations
from askless.reward_model.corpora.episodes import read_episodes
from askless.reward_model.corpora.several import read_recordings
from askless.reward_model.model import RewardModel
from askless.reward_model.reading.picks import pick_rows
from askless.reward_model.total import MOST_EXTRA, Terms, total
from askless.server.learning.bonuses import make_bonus
from askless.server.learning.brain import Brain, layout
from askless.server.learning.checkpoint import check_fit, read_checkpoint, write_checkpoint
from askless.server.settings import Settings

_MOST_TURNS: Final = 100_000
_MOST_NUMBERS: Final = 2**26
_RESCORE_AFTER: Final = 0.02
"""When the reward model has changed, rescore the replay once this share of it is new."""


class Trainer:
    """Call `add` and `add_label` as facts arrive, then `learn`; `brain` is the policy so far.

    Training starts from `brain` if one is given. `prior` is whether the success estimator starts
    with what it knows from simulation. On MultiWOZ, the picks of a corpus are the `shown` ones, and
    a fresh policy-gradient actor begins by cloning them.
    """

    def __init__(
        self, task: Task, settings: Settings, *, brain: Brain | None = None, prior: bool = True
    ) -> None:
        self.task, self.settings = task, settings
        actions = len(task.dialogue().actions.all)
        with seeded(settings.seed):
            self.brain = brain or Brain.untrained(settings.policy, task.domain)
            encoder = self.brain.encoder
            self.shown = _shown(task, encoder, settings)
            if self.shown and brain is None and isinstance(self.brain.actor, SoftmaxActor):
                clone(self.brain.actor, self.shown)
            self.learner = recipes_for(task.domain)[self.brain.kind].learner(self.brain.actor)
            self.bonus = make_bonus(settings.exploration, encoder, actions)
            self._exploration = fingerprint(settings.exploration)
            self.rewards = RewardModel(
                task.dialogue,
                reward=settings.reward,
                shaping=settings.shaping,
                prior=prior,
                corpus=read_episodes(settings.corpus) if settings.corpus else (),
                shown=[pick_rows(each, None, at) for at, each in enumerate(self.shown)],
            )
        self.replay = Replay(min(_MOST_TURNS, _MOST_NUMBERS // encoder.size), encoder.size, actions)
        self._fresh: list[Span] = []
        self._rescored_at = 0
        self._stale = self._relabelled = False

    def rng(self, purpose: str) -> Random:
        """Return draws that depend only on the seed and progress, so that runs resume exactly."""
        return Random(f"{self.settings.seed} {purpose} {self.replay.dialogues}")

    def add(
        self,
        episode: Episode,
        *,
        played: Dialogue | None = None,
        truth: bool | None = None,
        warm_up: bool = False,
    ) -> None:
        """Take in a finished dialogue. `played` is that dialogue, if this brain has just held it.

        One with no turns, or with an action on a slot that the catalogue has lost, is passed over.
        """
        dialogue = played or self.task.dialogue(episode.carried)
        picks = [pick for turn in episode.turns for pick in turn.picks]
        actions = [at for pick in picks if (at := dialogue.place(pick.action)) is not None]
        if not picks or len(actions) < len(picks):
            return
        if played is None:
            for _ in repick(dialogue, episode.turns):
                observe(dialogue, self.brain.encoder)
        states, masks = map(np.array, zip(*dialogue.observations, strict=True))
        # The handcrafted policy may ignore masks, and an edited catalogue may change them.
        masks[np.arange(len(actions)), actions] = True
        chances = [pick.probability for pick in picks]
        span, dropped = self.replay.add(episode.id, states, masks, actions, chances)
        self._fresh.append(span)
        rows = None
        if self.rewards.shaping and isinstance(self.task.domain, MultiDomain):
            own = Demonstration(*map(torch.as_tensor, (states, masks, actions)))
            rows = pick_rows(own, torch.tensor(chances), span.start)
        self.rewards.add(episode, truth=truth, warm_up=warm_up, picks=rows)
        for old in dropped:
            self.rewards.forget(old.dialogue)

    def add_label(self, label: Label, episode: Episode) -> None:
        self.rewards.add_label(label, episode)
        self._relabelled |= all(span.dialogue != label.dialogue for span in self._fresh)

    def learn(self) -> dict[str, float]:
        """Learn from all that was added. Return each reward term's mean sum per new dialogue."""
        replay = self.replay
        fresh = [span for span in self._fresh if span.start >= replay.spans[0].start]
        self._fresh = []
        with seeded(self.rng("learn").getrandbits(63)):
            self._stale |= self.rewards.fit()
            due = replay.dialogues - self._rescored_at >= _RESCORE_AFTER * len(replay.spans)
            looks_back = self.bonus is not None or not isinstance(self.learner, Ppo)
            if replay.spans and looks_back and (self._relabelled or (self._stale and due)):
                self._score(replay.spans)
                replay.revision += 1
                self._rescored_at, self._stale, self._relabelled = replay.dialogues, False, False
            if not fresh:
                return {}
            terms = self._score(fresh)
            if self.bonus:
                places = replay.places(fresh)
                steps = replay.steps
                bonus, steps.penalty[places] = self.bonus.assess(replay, fresh)
                steps.bonus[places] = self._shared_out(bonus, fresh)
                terms = self._score(fresh)
            self.learner.learn(replay, fresh)
        return {name: float(values.sum()) / len(fresh) for name, values in terms.items()}

    def save(self, path: Path, notes: dict[str, Any]) -> None:
        """Write everything, after `learn`. `restore` returns the caller's `notes`."""
        tensors = export_parts(self._parts())
        progress = [self._rescored_at, self._stale]
        write_checkpoint(path, tensors, {"fit": self._fit(), "progress": progress, "notes": notes})

    def restore(self, path: Path) -> dict[str, Any]:
        """Carry on exactly from a checkpoint, or raise `InputError` if it is of something else."""
        tensors, facts = read_checkpoint(path)
        check_fit(path, facts.get("fit", {}), self._fit())
        restore_parts(self._parts(), tensors)
        self._rescored_at, self._stale = facts["progress"]
        return dict(facts["notes"])

    def _shared_out(self, bonus: Tensor, spans: Sequence[Span]) -> Tensor:
        """A turn of several picks earns their mean bonus, so that saying more never pays."""
        counts = torch.from_numpy(self.rewards.picks_by_turn([span.dialogue for span in spans]))
        shares = counts.repeat_interleave(counts)
        return torch.where(shares > 1, bonus.clamp(max=MOST_EXTRA) / shares, bonus)

    def _score(self, spans: Sequence[Span]) -> Terms:
        places, steps = self.replay.places(spans), self.replay.steps
        terms = self.rewards.terms([span.dialogue for span in spans])
        steps.extrinsic[places] = torch.from_numpy(total(terms))
        terms |= {"bonus": steps.bonus[places].numpy(), "penalty": steps.penalty[places].numpy()}
        steps.rewards[places] = torch.from_numpy(total(terms))
        return terms

    def _parts(self) -> dict[str, Saveable]:
        bonus: dict[str, Saveable] = {"bonus": self.bonus} if self.bonus else {}
        return {"learner": self.learner, "replay": self.replay, "rewards": self.rewards, **bonus}

    def _fit(self) -> dict[str, object]:
        chosen = self.settings.model_dump(include={"env", "reward", "shaping"})
        chosen["exploration"] = self._exploration
        return {"policy": self.brain.kind, "catalogue": layout(self.task.domain), **chosen}


def _shown(task: Task, encoder: Encoder, settings: Settings) -> list[Demonstration]:
    domain, corpus = task.domain, settings.corpus
    if not isinstance(domain, MultiDomain) or corpus is None:
        return []
    shown = demonstrations(domain, encoder, read_recordings(corpus)) if domain.multiwoz else []
    if not shown and settings.reward == "none":
        raise InputError(
            f"--reward none needs demonstrations, and {corpus} has none about {domain.name}"
        )
    return shown
