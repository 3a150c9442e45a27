"""A trainer that follows the store's event log and survives restarts."""

from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate, islice, pairwise
from pathlib import Path
from typing import Final, TypeVar

import numpy as np
from msgspec import MsgspecError, Struct, convert
from msgspec.structs import asdict

from askless.agent.errors import InputError
from askless.clients.simulated.task import Task
from askless.server.learning.brain import Brain
from askless.server.learning.practice import practise_until
from askless.server.learning.trainer import Trainer
from askless.server.logs import log
from askless.server.settings import Settings
from askless.server.store.facts import Record
from askless.server.store.records import Event

_T = TypeVar("_T")

CHECKPOINT: Final = "learner.safetensors"
_PREVIOUS: Final = "learner.previous.safetensors"
_UNUSABLE: Final = (OSError, RuntimeError, LookupError, TypeError, ValueError, MsgspecError)


class _Notes(Struct):
    epoch: int
    cursor: int
    dialogues: int


class Pupil:
    """`cursor` is the last event taken in, and `dialogues` counts the live ones so far."""

    def __init__(self, task: Task, settings: Settings, folder: Path, epoch: int) -> None:
        self._task, self._settings, self._folder, self._epoch = task, settings, folder, epoch
        self.trainer = self._new_trainer(None)
        self.cursor = self.dialogues = 0

    def restore(self, last_event: int, say: Callable[[str], None]) -> bool:
        """Carry on from the newest checkpoint that can be used, and say whether there was one."""
        for path in (self._folder / CHECKPOINT, self._folder / _PREVIOUS):
            if path.exists() and (notes := self._load(path, _Notes, say)) is not None:
                if notes.epoch != self._epoch:
                    break
                if notes.cursor > last_event:
                    say(f"{path} is ahead of the store, which must have been replaced.")
                    break
                if path.name == _PREVIOUS:
                    say(f"Fell back to the last good checkpoint, {path}.")
                    path.replace(self._folder / CHECKPOINT)
                self.cursor, self.dialogues = notes.cursor, notes.dialogues
                return True
        return False

    def adopt(self, path: Path, say: Callable[[str], None]) -> bool:
        """Carry on from a training run, replay and all, and say whether it fitted."""
        return self._load(path, dict, say) is not None

    def begin(self, brain: Brain | None) -> None:
        self.trainer = self._new_trainer(brain)

    def warm_up(self, until: int) -> None:
        practise_until(self.trainer, until, warm_up=True)

    def take(
        self, events: Sequence[Event], records: Mapping[str, Record], *, hurry: bool
    ) -> dict[str, float]:
        """Learn from events, in a `hurry` only from rated dialogues. Return the reward's terms."""
        trainer = self.trainer
        for event in events:
            record = records.get(event.dialogue)
            if event.kind == "deleted":
                trainer.rewards.forget_labels([event.dialogue])
            elif record and record.header.ending and record.turns:
                # One odd dialogue, an imported one say, must not stop learning for good.
                try:
                    self._take_in(record, event.kind == "ended", hurry)
                except (LookupError, ValueError) as error:
                    log.warning("Dialogue %s cannot be learned from: %r", event.dialogue, error)
            self.cursor = event.number
        return trainer.learn()

    def rewards_of_latest(self, count: int) -> dict[str, dict[str, list[float]]]:
        """Return each reward term in each turn of the dialogues that were added last."""
        replay = self.trainer.replay
        spans = list(islice(reversed(replay.spans), count))
        if not spans:
            return {}
        places, steps = replay.places(spans), replay.steps
        terms = self.trainer.rewards.terms([span.dialogue for span in spans])
        terms |= {"bonus": steps.bonus[places].numpy(), "penalty": steps.penalty[places].numpy()}
        # A step of the replay is a pick, and a turn may have several.
        picks = self.trainer.rewards.picks_by_turn([span.dialogue for span in spans])
        firsts = picks.cumsum() - picks
        rounded = {
            name: np.add.reduceat(values.astype(float), firsts).round(2).tolist()
            for name, values in terms.items()
        }
        cuts = firsts.searchsorted([0, *accumulate(span.length for span in spans)]).tolist()
        return {
            span.dialogue: {name: each[start:end] for name, each in rounded.items()}
            for span, (start, end) in zip(spans, pairwise(cuts), strict=True)
        }

    def save(self) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        path = self._folder / CHECKPOINT
        fresh = path.with_suffix(".new")
        self.trainer.save(fresh, asdict(_Notes(self._epoch, self.cursor, self.dialogues)))
        if path.exists():
            path.replace(self._folder / _PREVIOUS)
        fresh.replace(path)

    def _take_in(self, record: Record, just_ended: bool, hurry: bool) -> None:
        header, verdict, episode = record.header, record.verdict(), record.episode()
        if just_ended and (verdict or not hurry):
            self.trainer.add(episode)
            self.dialogues += 1
            if header.ask:
                self.trainer.rewards.note_question(header.id, header.ask)
        # A rating given while the dialogue was open waits for its end.
        if verdict and just_ended == (verdict.time < header.updated):
            self.trainer.add_label(verdict.label(), episode)

    def _load(self, path: Path, layout: type[_T], say: Callable[[str], None]) -> _T | None:
        trainer = self._new_trainer(None)
        try:
            notes = convert(trainer.restore(path), layout)
        except InputError as error:
            say(str(error))
            return None
        except _UNUSABLE as error:
            say(f"Cannot carry on from {path}, unreadable or of another release: {error!r:.200}")
            return None
        self.trainer = trainer
        return notes

    def _new_trainer(self, brain: Brain | None) -> Trainer:
        return Trainer(self._task, self._settings, brain=brain, prior=not self._settings.no_warm_up)
