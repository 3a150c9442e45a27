"""A training run on dialogue, in its own folder."""

from pathlib import Path

import msgspec

from askless.agent.domain.load import BUILT_IN
from askless.clients.simulated.task import Task
from askless.server.learning.practice import Outcome, practise
from askless.server.learning.resumable import Resumable
from askless.server.learning.run_folder import RUN_SETTINGS
from askless.server.learning.trainer import Trainer
from askless.server.settings import Settings


class History(msgspec.Struct):
    """Every training dialogue's outcome, and each round's mean reward terms by dialogues seen."""

    outcomes: list[Outcome] = []
    terms: dict[int, dict[str, float]] = {}


class Run(Resumable[Trainer, History]):
    def __init__(self, task: Task, settings: Settings, folder: Path) -> None:
        kept = settings.model_dump(mode="json", include=set(RUN_SETTINGS), exclude_none=True)
        if settings.domain not in BUILT_IN:
            kept["domain"] = str(Path(settings.domain).resolve())
        if settings.corpus:
            kept["corpus"] = str(settings.corpus.resolve())
        super().__init__(Trainer(task, settings), History(), kept, folder)

    def play(self, most: int) -> None:
        played = practise(self.trainer, most)
        self.history.outcomes += played.outcomes
        self.history.terms[len(self.history.outcomes)] = played.terms
