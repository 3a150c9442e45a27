"""A policy in a Gymnasium environment: its file, and the episodes that it plays."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Final, Self

import numpy as np
import torch
from msgspec import Struct
from torch import Tensor

from askless.agent.errors import InputError
from askless.agent.policy.actor import Actor
from askless.server.learning.checkpoint import read_checkpoint, write_checkpoint
from askless.server.learning.gym.recipes import RECIPES
from askless.server.learning.gym.world import Sight, World

_TEST_BATCH: Final = 25


class Score(Struct, frozen=True, array_like=True):
    """An episode's return and length, and `is_success` if the environment reports it."""

    reward: float
    turns: int
    success: bool | None


@dataclass
class Playthrough:
    """`sights` ends with the one after the last action. `cut` is whether time ran out there."""

    sights: list[Sight]
    actions: list[int] = field(default_factory=list)
    chances: list[float] = field(default_factory=list)
    rewards: list[float] = field(default_factory=list)
    cut: bool = False
    success: bool | None = None

    def score(self) -> Score:
        return Score(sum(self.rewards), len(self.rewards), self.success)


@dataclass(frozen=True)
class Player:
    kind: str
    world: World
    actor: Actor

    @classmethod
    def untrained(cls, kind: str, world: World) -> Self:
        if kind not in RECIPES:
            raise InputError(
                f"--policy {kind} is for dialogue only; --gym takes {', '.join(RECIPES)}"
            )
        return cls(kind, world, RECIPES[kind].actor(world.encoder.size, world.actions))

    @classmethod
    def load(cls, path: Path, world: World) -> Self:
        tensors, facts = read_checkpoint(path)
        if "gym" not in facts:
            raise InputError(f"{path} holds a dialogue policy, which cannot play {world.name}")
        player = cls.untrained(facts["policy"], world)
        try:
            player.actor.load_state_dict(tensors)
        except RuntimeError as error:
            raise InputError(
                f"{path} holds a policy for {facts['gym']}, whose observations or actions differ "
                f"from those of {world.name}"
            ) from error
        return player

    def save(self, path: Path) -> None:
        facts = {"policy": self.kind, "gym": self.world.name}
        write_checkpoint(path, self.actor.state_dict(), facts)

    def explore(self, rng: Random) -> Playthrough:
        return self._play([self.world], rng, exploring=True)[0]

    def test(self, count: int, seed: int) -> dict[str, float | None]:
        """Return the mean scores of the best actions, in episodes that training never met."""
        rng, scores = Random(f"{seed} test"), list[Score]()
        worlds = [World(self.world.name, self.world.limit) for _ in range(min(count, _TEST_BATCH))]
        while left := count - len(scores):
            scores += [each.score() for each in self._play(worlds[:left], rng, exploring=False)]
        reported = any(score.success is not None for score in scores)
        return {
            "success": fmean(bool(score.success) for score in scores) if reported else None,
            "reward": fmean(score.reward for score in scores),
            "turns": fmean(score.turns for score in scores),
        }

    @torch.inference_mode()
    def _play(self, worlds: Sequence[World], rng: Random, *, exploring: bool) -> list[Playthrough]:
        """Play one episode in each world, side by side."""
        played = [Playthrough([world.reset(rng.getrandbits(32))]) for world in worlds]
        going = list(zip(worlds, played, strict=True))
        while going:
            states, masks = stack([each.sights[-1] for _, each in going])
            if exploring:
                rows = self.actor.exploring(states, masks, rng).tolist()
                picks = [rng.choices(list(enumerate(row)), row)[0] for row in rows]
            else:
                picks = [
                    (best, 1.0) for best in self.actor.scores(states, masks).argmax(1).tolist()
                ]
            going = [pair for pair, pick in zip(going, picks, strict=True) if _step(*pair, *pick)]
        return played


def stack(sights: Sequence[Sight]) -> tuple[Tensor, Tensor]:
    states, masks = zip(*sights, strict=True)
    return torch.from_numpy(np.array(states)), torch.from_numpy(np.array(masks))


def _step(world: World, played: Playthrough, action: int, chance: float) -> bool:
    """Take the action and say whether the episode goes on."""
    reply = world.step(action)
    played.sights.append(reply.sight)
    played.actions.append(action)
    played.chances.append(chance)
    played.rewards.append(reply.reward)
    played.cut, played.success = reply.truncated and not reply.terminated, reply.success
    return not (reply.terminated or reply.truncated)
