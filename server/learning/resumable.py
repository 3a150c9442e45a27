"""Training in a folder of its own, which can be interrupted and resumed."""

from collections.abc import Callable, Sized
from pathlib import Path
from time import monotonic
from typing import Any, Final, Generic, Protocol, TypeVar

import msgspec
import tomli_w

from askless.agent.errors import InputError
from askless.server.learning.checkpoint import check_fit, write_atomically
from askless.server.learning.run_folder import POLICY_FILE, SETTINGS_FILE, TRAINER_FILE

_SECONDS_BETWEEN_SAVES: Final = 15


class _Policy(Protocol):
    def save(self, path: Path) -> None: ...


class _Trainer(Protocol):
    @property
    def brain(self) -> _Policy: ...

    def save(self, path: Path, notes: dict[str, Any]) -> None: ...

    def restore(self, path: Path) -> dict[str, Any]: ...


class _History(Protocol):
    @property
    def outcomes(self) -> Sized: ...


T = TypeVar("T", bound=_Trainer)
H = TypeVar("H", bound=_History)


class Resumable(Generic[T, H]):
    """Opening a folder that holds a run with the same settings carries on from its checkpoint."""

    unit = "dialogues"

    def __init__(self, trainer: T, history: H, settings: dict[str, Any], folder: Path) -> None:
        self.trainer, self.history = trainer, history
        self._settings, self._folder = settings, folder
        if (folder / TRAINER_FILE).exists():
            self._resume()

    def play(self, most: int) -> None:
        """Train on up to `most` episodes, and add them to the history."""
        raise NotImplementedError

    def train(self, episodes: int, advance: Callable[[int], None]) -> None:
        """Train until `episodes` have been seen in all."""
        if (seen := len(self.history.outcomes)) > episodes:
            raise InputError(
                f"{self._folder} holds a run of {seen} {self.unit} already. "
                "Ask for at least as many to carry it on, or choose another --out."
            )
        self._folder.mkdir(parents=True, exist_ok=True)
        write_atomically(self._folder / SETTINGS_FILE, tomli_w.dumps(self._settings).encode())
        saved = monotonic()
        while (seen := len(self.history.outcomes)) < episodes:
            self.play(episodes - seen)
            advance(len(self.history.outcomes) - seen)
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
            check_fit(self._folder, notes["settings"], self._settings)
        except (KeyError, RuntimeError) as error:
            raise InputError(
                f"{self._folder / TRAINER_FILE} does not fit this trainer ({error}). "
                "Choose another --out to start afresh."
            ) from error
        except InputError as error:
            raise InputError(f"{error}. Choose another --out to start afresh.") from error
        self.history = msgspec.convert(notes["history"], type(self.history), str_keys=True)
