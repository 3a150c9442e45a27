"""A server's view of what the learner and the operators have decided."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Final

from safetensors import SafetensorError
from safetensors.torch import load
from sqlalchemy import Connection

from askless.agent.errors import InputError
from askless.agent.language.corpora.sentences import Sentence
from askless.agent.language.for_domain import AnyUnderstanding, understanding_for
from askless.clients.simulated.task import Task
from askless.reward_model.judge import Judge
from askless.reward_model.model import RewardModel
from askless.server.learning.brain import Brain
from askless.server.learning.live.origin import run_version
from askless.server.learning.live.weights import brain_from
from askless.server.live.storage import Storage
from askless.server.logs import log
from askless.server.settings import Settings
from askless.server.store import notices
from askless.server.store.notices import HANDCRAFTED, JUDGE, Controls, Progress, Release
from askless.server.store.scope import scope_of
from askless.server.store.versions import read_weights

_KEPT_BRAINS: Final = 32


class Board:
    """Call `refresh` before use, and whenever the store's notices may have changed."""

    def __init__(
        self, task: Task, settings: Settings, storage: Storage, corpus: Sequence[Sentence]
    ) -> None:
        self._task, self._storage, self._corpus = task, storage, corpus
        self._scope = scope_of(task)
        self._frozen = settings.frozen
        self._fixed = HANDCRAFTED if settings.policy == "handcrafted" else None
        if settings.run and settings.frozen:
            self._fixed = run_version(settings.run)
        self._revisions: dict[str, int] = {}
        self._brains: dict[str, Brain | None] = {}
        self._refreshing, self._loading = asyncio.Lock(), asyncio.Lock()
        self.controls, self.release, self.progress = Controls(), Release(), Progress()
        self.understanding = understanding_for(task.domain, corpus)
        self.judge = RewardModel(
            task.dialogue, reward=settings.reward, shaping="none", prior=not settings.no_warm_up
        ).judge()

    @property
    def live(self) -> str:
        return self._fixed or self.controls.pinned or self.release.live

    @property
    def frozen(self) -> bool:
        """Whether the served policy stays as it is, and so has no reason to explore."""
        controls = self.controls
        held = self._fixed or controls.pinned or self.release.halted
        return self._frozen or controls.frozen or bool(held)

    @property
    def has_heard_from_learner(self) -> bool:
        return Progress.__name__ in self._revisions

    def draw_version(self, rng: Random) -> str:
        """Choose the version for a new dialogue."""
        on_trial = None if self.frozen else self.release.trial
        return on_trial if on_trial and rng.random() < self.release.share else self.live

    async def brain(self, name: str) -> Brain | None:
        """Return a version's policy, or None if the handcrafted one has to answer for it."""
        if name in self._brains:
            return self._brains[name]
        async with self._loading:
            if name not in self._brains:
                if len(self._brains) >= _KEPT_BRAINS:
                    del self._brains[next(iter(self._brains))]
                self._brains[name] = await self._storage.read(self._load_brain, name)
            return self._brains[name]

    async def refresh(self) -> None:
        async with self._refreshing:
            await self._storage.read(self._read_notices)

    async def amend(self, change: Callable[[Controls], Controls]) -> None:
        await self._storage.write(notices.amend_controls, self._scope, change)
        await self.refresh()

    def understanding_with(self, examples: Mapping[str, str]) -> AnyUnderstanding:
        """Build one that also knows these sentences, or raise `InputError`. This is slow."""
        return understanding_for(self._task.domain, self._corpus, examples)

    def _read_notices(self, connection: Connection) -> None:
        scope, revisions = self._scope, notices.revisions(connection, self._scope)
        if revisions == self._revisions:
            return
        controls = notices.read_notice(connection, scope, Controls)
        if controls.examples != self.controls.examples:
            try:
                self.understanding = self.understanding_with(controls.examples)
            except InputError:
                fitting = self._fitting(list(controls.examples.items()))
                self.understanding = self.understanding_with(fitting)
        try:
            if revisions.get(JUDGE) != self._revisions.get(JUDGE):
                tensors = load(notices.read_bytes(connection, scope, JUDGE) or b"")
                self.judge = Judge.restored(tensors)
        except (SafetensorError, RuntimeError, KeyError) as error:
            log.warning("The stored success estimator cannot be used: %s", error)
        self.release = notices.read_notice(connection, scope, Release).under(controls)
        self.progress = notices.read_notice(connection, scope, Progress)
        self.controls, self._revisions = controls, revisions

    def _fitting(self, examples: Sequence[tuple[str, str]]) -> dict[str, str]:
        """Leave out the examples about what the catalogue has lost. Each try is slow, so halve."""
        try:
            understanding_for(self._task.domain, (), dict(examples))
        except InputError as error:
            if half := len(examples) // 2:
                return self._fitting(examples[:half]) | self._fitting(examples[half:])
            log.warning("An example from the console is unused: %s", error)
            return {}
        return dict(examples)

    def _load_brain(self, connection: Connection, name: str) -> Brain | None:
        weights = read_weights(connection, self._scope, name)
        try:
            return brain_from(weights, self._task.domain) if weights else None
        except InputError as error:
            log.warning("The handcrafted policy answers in place of %s: %s", name, error)
            return None
