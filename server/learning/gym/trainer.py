"""Plays an episode, adds the bonus and learns, over and over."""

from pathlib import Path
from random import Random
from typing import Any, Final

import torch

from askless.agent.errors import InputError
from askless.agent.exploration.choices import fingerprint
from askless.agent.exploration.recipes import GYMNASIUM
from askless.agent.policy.replay import Replay, Span
from askless.agent.tensors import Saveable, export_parts, restore_parts, seeded
from askless.server.learning.bonuses import make_bonus
from askless.server.learning.checkpoint import check_fit, read_checkpoint, write_checkpoint
from askless.server.learning.gym.player import Player, Playthrough, Score, stack
from askless.server.learning.gym.recipes import RECIPES
from askless.server.learning.gym.truncation import Cuts, steady_tail
from askless.server.learning.gym.world import World

_MOST_STEPS: Final = 100_000
_MOST_NUMBERS: Final = 2**26


class GymTrainer:
    def __init__(self, world: World, policy: str, exploration: str, seed: int) -> None:
        size, self._seed = world.encoder.size, seed
        with seeded(seed):
            self.brain = Player.untrained(policy, world)
            self._recipe = RECIPES[policy]
            self.learner = self._recipe.learner(self.brain.actor)
            self.bonus = make_bonus(exploration, world.encoder, world.actions, GYMNASIUM)
        capacity = max(world.limit, min(_MOST_STEPS, _MOST_NUMBERS // size))
        self.replay, self._cuts = Replay(capacity, size, world.actions), Cuts()
        self._fit = {
            "gym": world.name,
            "policy": policy,
            "exploration": fingerprint(exploration),
            "features and actions": [size, world.actions],
        }

    def practise(self) -> tuple[Score, dict[str, float]]:
        """Learn from one more episode. Return its score and the sum of each intrinsic term."""
        rng = Random(f"{self._seed} {self.replay.dialogues}")
        played = self.brain.explore(rng)
        with seeded(rng.getrandbits(63)):
            span = self._add(played)
            self._cuts.bootstrap(self.replay, self._recipe, self.brain.actor)
            self.learner.learn(self.replay, [span])
        places, steps = self.replay.places([span]), self.replay.steps
        bonus, penalty = float(steps.bonus[places].sum()), float(steps.penalty[places].sum())
        return played.score(), {"bonus": bonus, "penalty": penalty}

    def save(self, path: Path, notes: dict[str, Any]) -> None:
        tensors = export_parts(self._parts())
        write_checkpoint(path, tensors, {"fit": self._fit, "notes": notes})

    def restore(self, path: Path) -> dict[str, Any]:
        tensors, facts = read_checkpoint(path)
        check_fit(path, facts.get("fit", {}), self._fit)
        restore_parts(self._parts(), tensors)
        return dict(facts["notes"])

    def _add(self, played: Playthrough) -> Span:
        replay, steps = self.replay, self.replay.steps
        (states, masks), rewards = stack(played.sights), torch.tensor(played.rewards)
        if not (states.isfinite().all() and rewards.isfinite().all()):
            raise InputError(
                f"{self.brain.world.name} gave an observation or reward that is not finite"
            )
        seen = states[:-1].numpy(), masks[:-1].numpy()
        span, _ = replay.add(f"episode-{replay.dialogues}", *seen, played.actions, played.chances)
        places = replay.places([span])
        steps.extrinsic[places] = rewards
        if played.cut:
            steps.extrinsic[places[-1]] += steady_tail(rewards.mean(), GYMNASIUM.tume.discount)
        if self.bonus:
            steps.bonus[places], steps.penalty[places] = self.bonus.assess(replay, [span])
        steps.rewards[places] = rewards = rewards + steps.bonus[places] - steps.penalty[places]
        if played.cut:
            self._cuts.add(span, rewards, states[-1], masks[-1])
        return span

    def _parts(self) -> dict[str, Saveable]:
        bonus: dict[str, Saveable] = {"bonus": self.bonus} if self.bonus else {}
        return {"learner": self.learner, "replay": self.replay, "cuts": self._cuts, **bonus}
