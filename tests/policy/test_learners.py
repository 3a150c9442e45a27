"""Every learner solves a task whose values are known, and its mechanisms matter."""

from dataclasses import replace
from random import Random

import pytest
import torch
from policy.toy import BARRED, MASKS, STATES, STOP, WAIT, add, train

from askless.agent.policy import recipes
from askless.agent.policy.acer import Acer, within_trust_region
from askless.agent.policy.dqn import Dqn, QActor
from askless.agent.policy.gp_sarsa import GaussianActor, GpSarsa
from askless.agent.policy.networks import FlatNetwork
from askless.agent.policy.ppo import Ppo
from askless.agent.policy.replay import Replay
from askless.agent.policy.schedule import Schedule
from askless.agent.policy.softmax import SoftmaxActor


def level(value):
    return Schedule({0: value})


EXACT = replace(
    recipes.SHARED_DQN,
    updates_per_turn=level(1),
    learning_rate=level(5e-3),
    weight_decay=level(0),
    epsilon=level(0.5),
    discount=level(0.9),
    waiver=level(0),
    follow=0.1,
    average=level(0.1),
)


@pytest.fixture(autouse=True)
def _seeded():
    torch.manual_seed(0)


def dqn_values(**changes):
    actor = QActor(FlatNetwork(2, (16,), 3, 1))
    return 10 * train(actor, Dqn(actor, replace(EXACT, **changes)), 30, Random(0))


def test_dqn_finds_the_true_values():
    assert dqn_values()[:, :2].flatten().tolist() == pytest.approx([1, 8, 0, 10], abs=0.2)


def test_dqn_whose_target_stands_still_never_sees_that_waiting_pays():
    assert dqn_values(follow=0.0)[0, WAIT] < 5


def test_waiver_lifts_the_turn_cost_but_adds_nothing_to_gains():
    values = dqn_values(waiver=level(3))
    assert values[:, :2].flatten().tolist() == pytest.approx([1, 9, 0, 10], abs=0.2)


@pytest.mark.parametrize(
    ("learner", "tuning"), [(Ppo, recipes.PPO), (Ppo, recipes.REINFORCE), (Acer, recipes.ACER)]
)
def test_policy_gradients_learn_to_wait_and_never_pick_what_is_masked(learner, tuning):
    actor = SoftmaxActor(FlatNetwork(2, (16,), 3, 2))
    chances = train(actor, learner(actor, replace(tuning, learning_rate=0.02)), 60, Random(0)).exp()
    assert chances[:, WAIT].min() > 0.9
    assert chances[:, BARRED].max() == 0


def test_ppo_clip_limits_how_far_one_batch_moves_the_policy():
    def moved(clip):
        torch.manual_seed(0)
        actor = SoftmaxActor(FlatNetwork(2, (16,), 3, 1))
        tuning = replace(recipes.PPO, learning_rate=2e-3, passes=200, clip=clip, entropy=0.0)
        return train(actor, Ppo(actor, tuning), 1, Random(0)).exp()[1, WAIT]

    assert moved(0.2) < 0.8 < 0.9 < moved(100)


def test_trust_region_shortens_only_steps_that_leave_it():
    steps, drift = torch.tensor([[4.0, 1.0], [0.5, 1.0]]), torch.tensor([[1.0, 0.0]] * 2)
    assert within_trust_region(steps, drift, 1.0).tolist() == [[1, 1], [0.5, 1]]


def test_gp_sarsa_equals_the_temporal_difference_process_of_its_paper():
    replay, actor = Replay(100, 2, 3), GaussianActor(2, 3, 3.0)
    learner = GpSarsa(actor, replace(recipes.GP_SARSA, noise=5.0, discount=0.9))
    for actions in [(WAIT, WAIT), (STOP,), (WAIT, STOP), (WAIT, WAIT)]:
        learner.learn(replay, [add(replay, actions)])

    steps = replay.steps.take(replay.places(replay.spans))
    kernel = steps.states @ steps.states.T * (steps.actions[:, None] == steps.actions)
    h = torch.eye(len(kernel)) - torch.diag(0.9 * ~steps.last[:-1], 1)
    expected = kernel @ h.T @ torch.linalg.solve(h @ kernel @ h.T + 25 * h @ h.T, steps.rewards)
    found = actor.scores(steps.states, steps.masks)[range(len(kernel)), steps.actions]
    assert torch.allclose(found, expected, atol=1e-4)


def test_gp_sarsa_forgets_rewards_that_were_corrected():
    replay, actor = Replay(100, 2, 3), GaussianActor(2, 3, 3.0)
    learner = GpSarsa(actor, recipes.GP_SARSA)
    learner.learn(replay, [add(replay, (STOP,))])
    replay.steps.rewards[0] = -20
    replay.revision += 1
    learner.learn(replay, [add(replay, (WAIT, WAIT))])
    assert actor.scores(STATES, MASKS)[0, STOP] < 0
