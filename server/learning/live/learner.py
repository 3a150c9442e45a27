"""The learner's loop."""

import os
import sys
import time
from collections.abc import Callable
from typing import Final, NoReturn

from msgspec.structs import replace
from safetensors.torch import save

from askless.agent.errors import InputError
from askless.clients.simulated.task import Task
from askless.server.learning.brain import Brain
from askless.server.learning.live.bulletin import Bulletin
from askless.server.learning.live.gate import CLOSE, MARGIN
from askless.server.learning.live.pupil import Pupil
from askless.server.learning.live.releases import Releases
from askless.server.learning.live.weights import brain_from
from askless.server.learning.run_folder import TRAINER_FILE
from askless.server.settings import Settings
from askless.server.store.database import Database
from askless.server.store.notices import Controls, Progress, Release, read_notice
from askless.server.store.publication import Publication
from askless.server.store.records import events_after, last_event, read_records
from askless.server.store.scope import scope_of
from askless.server.store.versions import read_weights

_WARM_UP: Final = ((400, CLOSE), (1000, MARGIN), (2000, MARGIN), (4000, MARGIN))
"""After so many simulated dialogues, take over if at most so far below the handcrafted policy."""
_FULL_WARM_UP: Final = 1000
_ROUND: Final = 100
_ROUND_SECONDS: Final = 0.25
_NICENESS: Final = 10
_FAR_BEHIND: Final = 4000
_SAVE_SECONDS: Final = 60
_JUDGE_EVERY: Final = 100


def learn_for_ever(
    task: Task, settings: Settings, database: Database, publish: Callable[[Publication], None]
) -> NoReturn:
    while True:
        learner, period = Learner(task, settings, database, publish), _ROUND_SECONDS
        learner.prepare()
        if sys.platform != "win32":
            # Replies come first when processors are short.
            os.nice(max(0, _NICENESS - os.nice(0)))
        while not learner.superseded:
            began = time.monotonic()
            period = _ROUND_SECONDS if learner.step() else min(1.0, 1.1 * period)
            time.sleep(max(0.0, began + period - time.monotonic()))


class Learner:
    """Lasts until an operator rolls back. It only reads the store; `publish` has things written."""

    def __init__(
        self,
        task: Task,
        settings: Settings,
        database: Database,
        publish: Callable[[Publication], None],
    ) -> None:
        self._task, self._settings, self._database = task, settings, database
        self._scope, self._send = scope_of(task), publish
        with database.reading() as connection:
            self._controls = read_notice(connection, self._scope, Controls)
            release = read_notice(connection, self._scope, Release).under(self._controls)
            self._bulletin = Bulletin(read_notice(connection, self._scope, Progress))
            weights = read_weights(connection, self._scope, release.live)
            self._old_news = last_event(connection)
        self._live = self._usable(weights)
        self._releases = Releases(task, database, release, self._live, self._bulletin.say)
        folder = settings.data_dir / "learning" / self._scope
        self._pupil = Pupil(task, settings, folder, self._controls.epoch)
        self._judged_at, self._saved, self._saved_cursor = 0, time.monotonic(), 0
        self.superseded = False

    def prepare(self) -> None:
        """Carry on from a checkpoint, or else from the live version and the latest dialogues."""
        pupil, say, run = self._pupil, self._bulletin.say, self._settings.run
        fits = self._live is not None and self._live.kind == self._settings.policy
        if not pupil.restore(self._old_news, say):
            from_run = run is not None and self._releases.release.live == self._controls.run
            if not (run and from_run and pupil.adopt(run / TRAINER_FILE, say)):
                pupil.begin(self._live if fits else None)
                if not self._settings.no_warm_up:
                    self._warm_up(take_over=not fits)
            pupil.cursor = max(0, self._old_news - _FAR_BEHIND)
            pupil.save()
            self._releases.tried_at = 0
        else:
            self._old_news = 0
        self._saved_cursor = pupil.cursor
        pupil.trainer.rewards.exclude(self._controls.excluded)
        self._publish()

    def step(self) -> bool:
        """Learn from the next events, and say whether there were any."""
        pupil, before = self._pupil, self._controls
        with self._database.reading() as connection:
            controls = self._controls = read_notice(connection, self._scope, Controls)
            events = events_after(connection, self._scope, pupil.cursor, _ROUND)
            records = read_records(connection, {e.dialogue for e in events}) if events else {}
            behind = last_event(connection) - pupil.cursor
        self.superseded = controls.epoch != before.epoch
        if self.superseded:
            return True
        if controls.excluded != before.excluded:
            pupil.trainer.rewards.exclude(controls.excluded)
        if events or controls != before:
            held = pupil.trainer.replay.dialogues
            terms = pupil.take(events, records, hurry=behind > _FAR_BEHIND)
            health = pupil.trainer.rewards.health()
            self._bulletin.note(pupil.dialogues, health, terms)
            if pupil.cursor <= self._old_news:
                # After a rollback, old dialogues alone are no reason for a new version.
                self._releases.tried_at = pupil.dialogues
            elif not controls.frozen and not controls.pinned:
                self._releases.review(
                    pupil, trustworthy=health.trustworthy, wrong_ratings=health.wrong_ratings
                )
            self._publish(new_dialogues=pupil.trainer.replay.dialogues - held)
        if pupil.cursor != self._saved_cursor and time.monotonic() - self._saved > _SAVE_SECONDS:
            self.save()
        return bool(events)

    def save(self) -> None:
        """Write a checkpoint. Without one, a restart has more of the store to catch up with."""
        self._pupil.save()
        self._saved, self._saved_cursor = time.monotonic(), self._pupil.cursor

    def _warm_up(self, *, take_over: bool) -> None:
        pupil, releases = self._pupil, self._releases
        self._bulletin.say("Warming up against simulated users.")
        if not take_over:
            pupil.warm_up(_FULL_WARM_UP)
            return
        for dialogues, margin in _WARM_UP:
            pupil.warm_up(dialogues)
            score = releases.gate.score(pupil.trainer.brain)
            if releases.gate.passes(score, margin):
                releases.take_over(pupil, score)
                self._publish()
                if dialogues >= _FULL_WARM_UP:
                    return
        self._bulletin.say(f"Warm-up did not pass the gate, so {releases.release.live} stays live.")

    def _publish(self, new_dialogues: int = 0) -> None:
        pupil, releases, judge = self._pupil, self._releases, None
        due = min(_JUDGE_EVERY, pupil.dialogues // 50)
        # The estimator is the bulk of what is sent, and on a busy site it changes every round.
        if not new_dialogues or pupil.dialogues - self._judged_at >= due:
            tensors = pupil.trainer.rewards.judge().export()
            judge = save({name: tensor.contiguous() for name, tensor in tensors.items()})
            self._judged_at = pupil.dialogues
        progress = replace(
            self._bulletin.progress, cursor=pupil.cursor, baseline=releases.gate.handcrafted
        )
        rewards = pupil.rewards_of_latest(new_dialogues)
        self._send(Publication(progress, releases.release, releases.unpublished, judge, rewards))
        releases.unpublished = None

    def _usable(self, weights: bytes | None) -> Brain | None:
        try:
            return brain_from(weights, self._task.domain) if weights else None
        except InputError as error:
            self._bulletin.say(f"The live policy cannot be used any more: {error}")
            return None
