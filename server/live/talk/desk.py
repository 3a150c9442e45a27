"""Answers and stores whatever is waiting, with one policy call per version and one commit."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Final

from msgspec.structs import replace

from askless.agent.dialogue.acts import Heard
from askless.agent.dialogue.core import Policy, respond
from askless.agent.dialogue.episode import Ending
from askless.agent.language.for_domain import AnySpeech
from askless.agent.language.speech import Speech
from askless.agent.policy.actor import when_serving
from askless.agent.policy.handcrafted import Handcrafted
from askless.server.learning.live.sparing import Sparing
from askless.server.live.board import Board
from askless.server.live.metrics import Metrics
from askless.server.live.storage import Storage
from askless.server.live.studies.task_card import was_met
from askless.server.live.talk.chat import Chat
from askless.server.live.talk.misses import was_missed
from askless.server.settings import Settings
from askless.server.store.journal import Change, commit_changes

_LARGEST_BATCH: Final = 256
_GATHER_SECONDS: Final = 0.005


class Stale(Exception):
    """Nothing was stored, as the chat was out of date. Load it again and retry."""


@dataclass(slots=True)
class _Job:
    chat: Chat | None
    heard: Heard | None = None
    text: str | None = None
    ending: Ending | None = None
    alone: bool = False
    change: Change | None = None
    done: asyncio.Future[None] = field(default_factory=asyncio.Future)


class Desk:
    """Each request returns once it is on disk, or raises `Stale` or `StoreError`."""

    def __init__(
        self,
        settings: Settings,
        storage: Storage,
        board: Board,
        speech: AnySpeech,
        metrics: Metrics,
    ) -> None:
        self._storage, self._board, self._speech, self._metrics = storage, board, speech, metrics
        self._explore = when_serving(settings.env)
        # Booking references are drawn from it, so with several catalogues it must never repeat.
        self._rng = Random(settings.seed if isinstance(speech, Speech) else None)
        self._waiting: list[_Job] = []
        self._worker: asyncio.Task[None] | None = None

    async def answer(self, chat: Chat, heard: Heard, text: str | None, *, alone: bool) -> None:
        """Add a turn, read from `text` if any. A retry goes `alone`, as it may spoil a batch."""
        await self._submit(_Job(chat, heard, text, alone=alone))

    async def close(self, chat: Chat, ending: Ending, *, alone: bool = False) -> None:
        await self._submit(_Job(chat, ending=ending, alone=alone))

    async def store(self, change: Change) -> None:
        await self._submit(_Job(None, change=change))

    async def drain(self) -> None:
        while self._worker:
            await asyncio.wait([self._worker])

    def _submit(self, job: _Job) -> asyncio.Future[None]:
        self._waiting.append(job)
        self._worker = self._worker or asyncio.create_task(self._work())
        return job.done

    async def _work(self) -> None:
        while batch := self._waiting[:_LARGEST_BATCH]:
            del self._waiting[:_LARGEST_BATCH]
            with self._metrics.batch_seconds.time():
                await self._commit(self._prepare(batch))
            # Replies go out first. A batch costs as much as five turns, so a busy server also lets
            # the next one gather.
            busy = len(batch) > 1 and len(self._waiting) < _LARGEST_BATCH
            await asyncio.sleep(_GATHER_SECONDS if busy else 0)
        self._worker = None

    def _prepare(self, batch: Sequence[_Job]) -> list[_Job]:
        """Work out each job's change. A fault fails only the job that has it."""
        groups: defaultdict[object, list[_Job]] = defaultdict(list)
        for job in batch:
            if job.chat:
                header = job.chat.header
                groups[id(job) if job.alone else (header.policy, not header.study)].append(job)
        for group in groups.values():
            try:
                self._advance(group)
            except Exception as error:  # noqa: BLE001
                for job in group:
                    job.change = None
                    _finish(job, error if len(group) == 1 else Stale())
        return [job for job in batch if job.change]

    def _advance(self, group: Sequence[_Job]) -> None:
        now = time.time()
        pairs = [(job, job.chat, job.chat.header) for job in group if job.chat]
        for job, chat, _ in pairs:
            if job.text is not None:
                job.heard = self._board.understanding.hear(job.text, chat.dialogue)
        if spoken := [(job.heard, chat) for job, chat, _ in pairs if job.heard is not None]:
            first = spoken[0][1]
            dialogues, heard = [chat.dialogue for _, chat in spoken], [each for each, _ in spoken]
            respond(dialogues, heard, self._policy(first), first.header.policy, self._rng)
        for job, chat, before in pairs:
            dialogue = chat.dialogue
            if job.heard is not None:
                turn = dialogue.turns[-1]
                turn.text, turn.reply = job.text, self._speech.say(turn.acts, dialogue)
                dialogue.observations.clear()
            ending = job.ending or dialogue.ending()
            chat.header = replace(before, updated=now, turns=len(dialogue.turns), ending=ending)
        self._conclude([chat for _, chat, _ in pairs if chat.header.ending and chat.header.turns])
        for job, chat, before in pairs:
            said = None if job.heard is None else chat.dialogue.turns[-1]
            missed = job.text is not None and was_missed(job.heard or (), chat.dialogue.domain)
            job.change = Change(before, chat.header, said, missed=missed)

    def _policy(self, chat: Chat) -> Policy:
        if chat.brain is None:
            return Handcrafted()
        steady = self._board.frozen or chat.header.study
        return Sparing(chat.brain.policy("never" if steady else self._explore))

    def _conclude(self, chats: Sequence[Chat]) -> None:
        """Decide whose users are asked for a rating. In a study everyone is."""
        for chat in chats:
            if chat.header.task is not None:
                met = was_met(chat.header.task, chat.dialogue)
                chat.header = replace(chat.header, ask="everyone", objective=met)
        if chats := [chat for chat in chats if not chat.rated and not chat.header.ask]:
            episodes = [
                c.dialogue.episode(c.header.id, c.header.ending or "abandoned") for c in chats
            ]
            reasons = self._board.judge.questions(episodes, [self._rng.random() for _ in chats])
            for chat, reason in zip(chats, reasons, strict=True):
                chat.header = replace(chat.header, ask=reason)

    async def _commit(self, jobs: Sequence[_Job]) -> None:
        changes = [job.change for job in jobs if job.change]
        try:
            written = await self._storage.write_small(commit_changes, changes)
        except Exception as error:  # noqa: BLE001
            for job in jobs:
                _finish(job, error)
            return
        for job, was_written in zip(jobs, written, strict=True):
            _finish(job, None if was_written else Stale())
        self._count([change for change, was in zip(changes, written, strict=True) if was])

    def _count(self, changes: Sequence[Change]) -> None:
        self._metrics.turns.inc(sum(change.turn is not None for change in changes))
        for change in changes:
            if change.rating:
                self._metrics.labels.inc()
            elif change.after.ending:
                self._metrics.dialogues.labels(change.after.ending).inc()
                self._metrics.questions.inc(change.after.ask is not None)


def _finish(job: _Job, error: Exception | None) -> None:
    if job.done.cancelled():
        return
    if error:
        job.done.set_exception(error)
    else:
        job.done.set_result(None)
