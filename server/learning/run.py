"""A training run in its own folder, which can be interrupted and resumed."""

from collections.abc import Callable
from pathlib import Path
from time import monotonic
from typing import Final

import msgspec
import tomli_w

from askless.agent.domain.load import BUILT_IN
from askless.agent.errors import InputError
from askless.clients.simulated.task import Task
from askless.server.learning.checkpoint import write_atomically
from askless.server.learning.practice import Outcome, practise
from askless.server.learning.run_folder import (
    POLICY_FILE,
    RUN_SETTINGS,
    SETTINGS_FILE,
    TRAINER_FILE,
)
from askless.server.learning.trainer import Trainer
from askless.server.settings import Settings

_SECONDS_BETWEEN_SAVES: Final = 15


class History(msgspec.Struct):
    """Every training dialogue's outcome, and each round's mean reward terms by dialogues seen."""

    outcomes: list[Outcome] = []
    terms: dict[int, dict[str, float]] = {}


class Run:
    """Opening a folder that holds a run with the same settings carries on from its checkpoint."""

    def __init__(self, task: Task, settings: Settings, folder: Path) -> None:
        self.trainer = Trainer(task, settings)
        self.history = History()
        self._folder = folder
        self._settings = settings.model_dump(
            mode="json", include=set(RUN_SETTINGS), exclude_none=True
        )
        if settings.domain not in BUILT_IN:
            self._settings["domain"] = str(Path(settings.domain).resolve())
        if settings.corpus:
            self._settings["corpus"] = str(settings.corpus.resolve())
        if (folder / TRAINER_FILE).exists():
            self._resume()

    def train(self, dialogues: int, advance: Callable[[int], None]) -> None:
        """Train until `dialogues` have been seen in all."""
        history = self.history
        if len(history.outcomes) > dialogues:
            raise InputError(
                f"{self._folder} holds a run of {len(history.outcomes)} dialogues already. "
                "Ask for at least as many to carry it on, or choose another --out."
            )
        self._folder.mkdir(parents=True, exist_ok=True)
        write_atomically(self._folder / SETTINGS_FILE, tomli_w.dumps(self._settings).encode())
        saved = monotonic()
        while (left := dialogues - len(history.outcomes)) > 0:
            played = practise(self.trainer, left)
            history.outcomes += played.outcomes
            history.terms[len(history.outcomes)] = played.terms
            advance(len(played.outcomes))
            if monotonic() - saved > _SECONDS_BETWEEN_SAVES:
                self._save()
                saved = monotonic()
        self._save()

    def _save(self) -> None:
        notes = {"settings": self._settings, "history": msgspec.to_builtins(self.history)}
        self.trainer.save(self._folder / TRAINER_FILE, notes)
        self.trainer.brain.save(self._folder / POLICY_FILE)

    def _resume(self) -> None:
        try:
            notes = self.trainer.restore(self._folder / TRAINER_FILE)
            for name in RUN_SETTINGS:
                if (old := notes["settings"].get(name)) != (new := self._settings.get(name)):
                    raise InputError(f"{self._folder} holds a run with {name} {old}, not {new}")
        except InputError as error:
            raise InputError(f"{error}. Choose another --out to start afresh.") from error
        self.history = msgspec.convert(notes["history"], History, str_keys=True)
