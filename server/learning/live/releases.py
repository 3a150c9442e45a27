"""Which version serves: makes versions, gates them, tries them out, and halts when in doubt."""

import time
from collections.abc import Callable
from typing import Final

from msgspec.structs import replace

from askless.clients.simulated.task import Task
from askless.server.learning.brain import Brain
from askless.server.learning.live import trial
from askless.server.learning.live.gate import Gate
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
_HALT: Final = "Ratings no longer agree with plain signs of success."


class Releases:
    """`release` is the decision so far, and `unpublished` a version that it needs stored.

    Until a policy that passes the gate is live there is nothing to protect, so each version takes
    over at once.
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
        self._protecting = live is None or self.gate.passes(self.gate.score(live.policy()))
        with database.reading() as connection:
            versions = list_versions(connection, self._scope)
        self._count = len(versions)
        self._made = versions[0]["created"] if versions else 0.0
        self.tried_at: int = versions[0]["dialogues"] if versions else 0

    def take_over(self, pupil: Pupil, score: float) -> None:
        """Make the pupil's policy live with no trial."""
        self.release = replace(self.release, live=self._make(pupil, score), trial=None)
        self._protecting = self.gate.passes(score)
        self._say(f"{self.release.live} is live, with {score:.0%} success on simulated users.")

    def review(self, pupil: Pupil, *, trustworthy: bool) -> None:
        """Take the next step, given what the pupil has learned by now."""
        if self.release.halted:
            return
        if self._protecting and not trustworthy:
            self.release = replace(self.release, trial=None, halted=_HALT)
            self._say(f"Learning has halted. {_HALT} See the console.")
            return
        if self.release.trial:
            self._judge_trial(pupil, self.release.trial)
        due = min(_MOST_NEW, max(_FEWEST_NEW, _NEW_SHARE * pupil.dialogues))
        if not self.release.trial and pupil.dialogues - self.tried_at >= due:
            self._propose(pupil)

    def _propose(self, pupil: Pupil) -> None:
        self.tried_at = pupil.dialogues
        score = self.gate.score(pupil.trainer.brain.policy())
        if not self._protecting:
            self.take_over(pupil, score)
        elif self.gate.passes(score):
            self.release = replace(self.release, trial=self._make(pupil, score))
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
        worse = trial.shown_worse(chances[: len(ours)], chances[len(ours) :])
        self.release = replace(self.release, live=self.release.live if worse else name, trial=None)
        self._say(f"{name} {'was withdrawn' if worse else 'is live'} after {len(ours)} live chats.")

    def _make(self, pupil: Pupil, score: float) -> str:
        self._count, self._made, self.tried_at = self._count + 1, time.time(), pupil.dialogues
        settings, brain = pupil.trainer.settings, pupil.trainer.brain
        is_tume = (brain.kind, settings.exploration) == ("shared-dqn", "tume")
        name = f"{'tume' if is_tume else brain.kind}-{self._count}"
        self.unpublished = Version(name, self._made, pupil.dialogues, score, weights_of(brain))
        return name
