"""Which version serves: makes versions, gates them, tries them out, and halts when in doubt."""

import time
from collections.abc import Callable
from typing import Final

from msgspec.structs import replace

from askless.clients.simulated.task import Task
from askless.server.learning.brain import Brain
from askless.server.learning.live import trial
from askless.server.learning.live.gate import CLOSE, Gate
from askless.server.learning.live.pupil import Pupil
from askless.server.learning.live.weights import weights_of
from askless.server.store.database import Database
from askless.server.store.notices import Release
from askless.server.store.records import ended_under, read_records
from askless.server.store.scope import scope_of
from askless.server.store.versions import Version, list_versions

_FEWEST_NEW: Final = 10
_MOST_NEW: Final = 10_000
_NEW_SHARE: Final = 0.04
_ERRATIC: Final = 0.25
"""The estimated share of wrong ratings: about 0.1 for honest answers, and over 0.3 for random."""
_HALT: Final = "Ratings no longer agree with plain signs of success."


class Releases:
    """`release` is the decision so far, and `unpublished` a version that it needs stored.

    Until a policy that passes the gate is live there is nothing to protect, so each version takes
    over at once. After that a version goes on trial, and takes over unless it is shown worse. One
    that gives up simulated success may suit people's taste, or may have been misled, so it has to
    be shown better. That is judged by the estimator which taught it, so it gets no trial while
    ratings are too erratic to have taught either of them anything.
    """

    def __init__(
        self,
        task: Task,
        database: Database,
        release: Release,
        live: Brain | None,
        say: Callable[[str], None],
    ) -> None:
        self._database, self._scope, self._say = database, scope_of(task), say
        self.release = release
        self.unpublished: Version | None = None
        self.gate = Gate(task)
        score = self.gate.score(live) if live else self.gate.handcrafted
        self._protecting = self.gate.passes(score)
        if live and release.best is None:
            self._make_live(release.live, score)
        with database.reading() as connection:
            versions = list_versions(connection, self._scope)
        self._count = len(versions)
        self._trial_score: float = next(
            (each["simulated"] for each in versions if each["name"] == release.trial), 0.0
        )
        self._made = versions[0]["created"] if versions else 0.0
        self.tried_at: int = versions[0]["dialogues"] if versions else 0

    def take_over(self, pupil: Pupil, score: float) -> None:
        """Make the pupil's policy live with no trial."""
        self._make_live(self._make(pupil, score), score)
        self._protecting = self.gate.passes(score)
        self._say(f"{self.release.live} is live, with {score:.0%} success on simulated users.")

    def review(self, pupil: Pupil, *, trustworthy: bool, wrong_ratings: float = 0.0) -> None:
        """Take the next step, given what the pupil has learned by now."""
        if self.release.halted:
            return
        if self._protecting and not trustworthy:
            safest = self.release.best[1] if self.release.best else self.release.live
            self.release = replace(self.release, live=safest, trial=None, halted=_HALT)
            self._say(f"Learning has halted, with {safest} live. {_HALT} See the console.")
            return
        erratic = wrong_ratings > _ERRATIC
        if self.release.trial and erratic and self._is_doubtful(self._trial_score):
            self._say(f"{self.release.trial} was withdrawn, as too many ratings seem to be wrong.")
            self.release = replace(self.release, trial=None)
        if self.release.trial:
            self._judge_trial(pupil, self.release.trial)
        due = min(_MOST_NEW, max(_FEWEST_NEW, _NEW_SHARE * pupil.dialogues))
        if not self.release.trial and pupil.dialogues - self.tried_at >= due:
            self._propose(pupil, erratic)

    def _propose(self, pupil: Pupil, erratic: bool) -> None:
        self.tried_at = pupil.dialogues
        score = self.gate.score(pupil.trainer.brain)
        if not self._protecting:
            self.take_over(pupil, score)
        elif self.gate.passes(score) and not (erratic and self._is_doubtful(score)):
            self._trial_score = score
            share = trial.DOUBTFUL_SHARE if self._is_doubtful(score) else trial.SHARE
            self.release = replace(self.release, trial=self._make(pupil, score), share=share)
        else:
            self._say(f"The gate stopped a version with {score:.0%} success on simulated users.")

    def _judge_trial(self, pupil: Pupil, name: str) -> None:
        with self._database.reading() as connection:
            ours = ended_under(connection, self._scope, name, self._made)
            if not trial.is_over(len(ours), time.time() - self._made):
                return
            theirs = ended_under(connection, self._scope, self.release.live, self._made)
            records = read_records(connection, ours + theirs)
        episodes = [records[dialogue].episode() for dialogue in ours + theirs]
        chances = pupil.trainer.rewards.judge().probabilities(episodes)
        new, old = chances[: len(ours)], chances[len(ours) :]
        doubtful = self._is_doubtful(self._trial_score)
        wins = trial.shown_worse(old, new) if doubtful else not trial.shown_worse(new, old)
        self.release = replace(self.release, trial=None)
        if wins:
            self._make_live(name, self._trial_score, lower_bar=doubtful)
        self._say(f"{name} {'is live' if wins else 'was withdrawn'} after {len(ours)} live chats.")

    def _is_doubtful(self, score: float) -> bool:
        return score < self.release.bar - CLOSE

    def _make_live(self, name: str, score: float, *, lower_bar: bool = False) -> None:
        release = self.release
        best = release.best if release.best and release.best[0] > score else (score, name)
        # A policy that has yet to catch up with the handcrafted one sets no bar.
        bar = score if self.gate.passes(score, CLOSE) else 0.0
        bar = bar if lower_bar else max(bar, release.bar)
        self.release = replace(release, live=name, trial=None, best=best, bar=bar)

    def _make(self, pupil: Pupil, score: float) -> str:
        self._count, self._made, self.tried_at = self._count + 1, time.time(), pupil.dialogues
        settings, brain = pupil.trainer.settings, pupil.trainer.brain
        is_tume = (brain.kind, settings.exploration) == ("shared-dqn", "tume")
        name = f"{'tume' if is_tume else brain.kind}-{self._count}"
        self.unpublished = Version(name, self._made, pupil.dialogues, score, weights_of(brain))
        return name
