"""A snapshot of the success estimator, for the process that serves."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import torch

from askless.agent.dialogue.episode import Episode
from askless.agent.tensors import Tensors, nest, unnest
from askless.reward_model.reading.reader import Reader
from askless.reward_model.success.asking import Reason
from askless.reward_model.success.opinion import Opinion


@dataclass(frozen=True)
class Judge:
    """It never changes, whatever the model that it came from goes on to learn."""

    reader: Reader
    opinion: Opinion

    def questions(self, episodes: Sequence[Episode], draws: Sequence[float]) -> list[Reason | None]:
        """Return why each episode's user should be asked, or None. Draws are uniform on [0, 1)."""
        reasons = self.opinion.questions(self.reader.read(episodes), draws) if episodes else []
        return [why if each.turns else None for why, each in zip(reasons, episodes, strict=True)]

    def probabilities(self, episodes: Sequence[Episode]) -> list[float]:
        """Return the chance that each dialogue was a success."""
        if not episodes:
            return []
        return self.opinion.chances(torch.from_numpy(self.reader.read(episodes))).tolist()

    def question(self, episode: Episode, draw: float) -> Reason | None:
        return self.questions([episode], [draw])[0]

    def probability(self, episode: Episode) -> float:
        return self.probabilities([episode])[0]

    def export(self) -> Tensors:
        return nest({"reader": self.reader.state_dict(), "opinion": self.opinion.export()})

    @classmethod
    def restored(cls, tensors: Tensors) -> Self:
        parts = unnest(tensors)
        return cls(Reader.restored(parts["reader"]), Opinion.restored(parts["opinion"]))
