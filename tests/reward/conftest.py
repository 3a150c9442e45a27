from random import Random

import pytest

from askless.agent.policy.handcrafted import Handcrafted
from askless.agent.tensors import seeded
from askless.clients.simulated.rollout import simulate
from askless.clients.simulated.task import Task
from askless.reward_model.model import RewardModel
from askless.server.experiments.pretraining import Wayward


@pytest.fixture(scope="session")
def played(restaurants):
    """Pairs of episode and true success, from good and bad policies in environment 3."""
    task, rng = Task(restaurants, 3), Random(0)
    encounters = [
        each for _ in range(300) for each in simulate(task, Wayward(Handcrafted(), rng), 2, rng)
    ]
    return [
        (each.dialogue.episode(f"chat-{at}"), each.user.succeeded())
        for at, each in enumerate(encounters)
    ]


@pytest.fixture
def new_model(restaurants):
    def make(reward="active-gp", *, shaping="none", prior=True, env=3, **more):
        with seeded(0):
            dialogue = Task(restaurants, env).dialogue
            return RewardModel(dialogue, reward=reward, shaping=shaping, prior=prior, **more)

    return make
