"""A Gymnasium run in its own folder."""

from pathlib import Path

import msgspec

from askless.server.learning.gym.player import Score
from askless.server.learning.gym.trainer import GymTrainer
from askless.server.learning.gym.world import World
from askless.server.learning.resumable import Resumable


class GymHistory(msgspec.Struct):
    """Every training episode's score, and its sum of each intrinsic term."""

    outcomes: list[Score] = []
    terms: dict[str, list[float]] = {}


class GymRun(Resumable[GymTrainer, GymHistory]):
    unit = "episodes"

    def __init__(self, gym: str, policy: str, exploration: str, seed: int, folder: Path) -> None:
        settings = {"gym": gym, "seed": seed, "policy": policy, "exploration": exploration}
        trainer = GymTrainer(World(gym), policy, exploration, seed)
        super().__init__(trainer, GymHistory(), settings, folder)

    def play(self, most: int) -> None:
        score, terms = self.trainer.practise()
        self.history.outcomes.append(score)
        for name, total in terms.items():
            self.history.terms.setdefault(name, []).append(total)
