from random import Random

import pytest
import torch
from policy.toy import MASKS, STATES, WAIT, train

from askless.agent.policy.networks import FlatNetwork
from askless.agent.policy.policy_gradient import GradientTuning, PolicyGradient
from askless.agent.policy.schedule import Schedule
from askless.agent.policy.softmax import SoftmaxActor


def scores_before_and_after(rounds, **changes):
    torch.manual_seed(0)
    actor = SoftmaxActor(FlatNetwork(2, (32,), 3, 1))
    before = actor.scores(STATES, MASKS).detach()
    tuning = GradientTuning(
        learning_rate=Schedule({0: 0.1}), discount=0.95, waiver=Schedule({0: 0}), **changes
    )
    return before, train(actor, PolicyGradient(actor, tuning), rounds, Random(0))


def test_actor_learns_to_wait_for_the_larger_reward():
    assert scores_before_and_after(30)[1][:, WAIT].exp().min() > 0.9


@pytest.mark.parametrize(("trust", "held"), [(0.01, True), (100, False)])
def test_large_step_is_shortened(trust, held):
    before, after = scores_before_and_after(1, trust=trust)
    assert ((before.exp() * (before - after)).sum(1).mean() < 0.02) == held
