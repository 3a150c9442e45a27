import gymnasium
import numpy as np
import pytest
import torch
from gymnasium import spaces

from askless.agent.errors import InputError
from askless.server.learning.gym.player import Player, stack
from askless.server.learning.gym.recipes import RECIPES
from askless.server.learning.gym.run import GymRun
from askless.server.learning.gym.trainer import GymTrainer
from askless.server.learning.gym.truncation import Cuts
from askless.server.learning.gym.world import World


class Toy(gymnasium.Env):
    """Starts in cell 0. `rule` gives the next cell, the reward and whether the task is over."""

    def __init__(self, rule, cells, actions):
        self.observation_space, self.action_space = spaces.Discrete(cells), actions
        self.rule = rule

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.cell = 0
        return 0, {}

    def step(self, action):
        assert self.action_space.contains(action)
        self.cell, reward, over = self.rule(self.cell, action)
        return self.cell, reward, over, False, {}


@pytest.fixture
def toy(monkeypatch):
    def register(rule, limit, cells=1, actions=None):
        kwargs = {"rule": rule, "cells": cells, "actions": actions or spaces.Discrete(2)}
        spec = gymnasium.envs.registration.EnvSpec("Toy-v0", Toy, max_episode_steps=limit)
        spec.kwargs = kwargs
        monkeypatch.setitem(gymnasium.registry, "Toy-v0", spec)
        return World("Toy-v0")

    return register


def trained(world, policy, episodes, exploration="none", seed=0):
    trainer = GymTrainer(world, policy, exploration, seed)
    return trainer, [trainer.practise()[0].reward for _ in range(episodes)]


@pytest.mark.parametrize("policy", RECIPES)
def test_time_limit_is_not_learned_as_the_end_of_the_task(policy, toy, monkeypatch):
    # Staying pays 4 for ever and leaving 6 once, but only one step is ever seen.
    world = toy(lambda cell, leave: (0, 4.0 + 2 * leave, bool(leave)), limit=1)
    assert trained(world, policy, 100)[0].brain.test(1, 0)["reward"] == 4
    monkeypatch.setattr(Cuts, "bootstrap", lambda *_: None)
    assert trained(world, policy, 100)[0].brain.test(1, 0)["reward"] == 6


def test_counts_lead_to_a_distant_reward_that_is_otherwise_missed(toy):
    def corridor(cell, action):
        after = cell + (action == int("011010011001"[cell]))
        return after, 10.0 * (after == 12), after == 12

    world = toy(corridor, limit=12, cells=13)
    assert max(trained(world, "actor", 150, "counts")[1]) == 10
    assert max(trained(world, "actor", 150, "none")[1]) == 0


@pytest.mark.parametrize(
    ("space", "moves"),
    [
        (spaces.Discrete(3, start=-1), 3),
        (spaces.MultiDiscrete([2, 3], start=[1, 0]), 6),
        (spaces.MultiBinary(2), 4),
    ],
)
def test_every_action_of_a_discrete_space_can_be_taken(space, moves, toy):
    taken = set()
    world = toy(lambda cell, action: (0, len(taken.add(str(action)) or ""), False), 9, 1, space)
    world.reset(0)
    for action in range(world.actions):
        world.step(action)
    assert len(taken) == world.actions == moves


def test_environment_with_no_limit_of_its_own_is_given_one(toy):
    world = toy(lambda *_: (0, 1.0, False), limit=None)
    assert Player.untrained("dqn", world).test(1, 0)["turns"] == 1000


def test_masks_and_success_are_read_from_the_info():
    trainer, _ = trained(World("askless/Dialogue-v0"), "dqn", 3)
    steps = trainer.replay.steps.take(torch.arange(trainer.replay.turns))
    assert steps.masks.gather(1, steps.actions[:, None]).all()
    assert not steps.masks.all()
    assert trainer.brain.test(1, 0)["success"] is not None


def test_observations_are_scaled_by_their_bounds():
    world = World("MountainCar-v0")
    assert world.encoder.encode(np.array([-0.6, 0.07])).tolist() == pytest.approx([-0.5, 1, 1])
    assert stack([World("Blackjack-v1").reset(0)])[0].sum() == 4


@pytest.mark.filterwarnings("ignore:.*NaN")
def test_reward_that_is_not_a_number_is_refused(toy):
    with pytest.raises(InputError, match="not finite"):
        trained(toy(lambda *_: (0, np.nan, True), 5), "dqn", 1)


@pytest.mark.parametrize("policy", ["dqn", "actor"])
def test_resumed_run_ends_exactly_as_an_unbroken_one(policy, toy, tmp_path):
    toy(lambda cell, action: (action, action - 0.5, False), limit=6, cells=2)
    runs = []
    for folder, episodes in (("whole", 6), ("parts", 3), ("parts", 6)):
        runs.append(GymRun("Toy-v0", policy, "tume", 0, tmp_path / folder))
        runs[-1].train(episodes, lambda _: None)
    assert runs[0].history == runs[2].history
    weights = [run.trainer.brain.actor.state_dict() for run in runs]
    torch.testing.assert_close(weights[0], weights[2], rtol=0, atol=0)
    with pytest.raises(InputError, match="seed was 0, not 1"):
        GymRun("Toy-v0", policy, "tume", 1, tmp_path / "parts")
    with pytest.raises(InputError, match="exploration was tume, not counts"):
        GymRun("Toy-v0", policy, "counts", 0, tmp_path / "parts")
